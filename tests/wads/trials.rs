//! Small levels with the keys to press in them, for Skycaster and for dsda-doom.

use skycaster::game::{Key, Outcome};

use super::*;
use crate::player::{FIRE, USE};
use crate::wad::BLOCKS;
use Press::*;

/// Times are in Doom's tics.
#[derive(Clone, Copy, Debug)]
pub enum Press {
    Walk(u32),
    Wait(u32),
    Use,
    Fire,
}

pub struct Trial {
    pub name: String,
    pub map: &'static str,
    pub level: Level,
    pub presses: Vec<Press>,
    pub wins: bool,
}

pub fn press<'a>(player: &'a mut Player, presses: &[Press]) -> &'a mut Player {
    for press in presses {
        match *press {
            Walk(tics) => player.hold(Key::Up, tics * 60 / 35),
            Wait(tics) => player.wait(tics * 60 / 35),
            Use => player.tap(USE).wait(2),
            Fire => player.hold(FIRE, 10),
        };
    }
    player
}

pub fn wins(wad: &Wad, presses: &[Press]) -> bool {
    press(&mut play(&load(wad), 0), presses).status().outcome == Outcome::Won
}

/// Five rooms. The third has these heights and the tag 1, and the way into the last is an exit. The line just before
/// the start has a special for that tag.
pub fn course(special: u16, [floor, ceiling]: [i16; 2]) -> Level {
    let mut level = Level::hall(5);
    level.sectors[2] = Sector { tag: 1, ..Sector::new(floor, ceiling) };
    level.things[0].at = [96, 64];
    (level.east_of(0).special, level.east_of(0).args[0], level.east_of(3).special) = (special, 1, 52);
    level
}

pub const SHUT: [i16; 2] = [0, 0];
pub const HIGH: [i16; 2] = [64, 128];
pub const PIT: [i16; 2] = [-64, 128];

/// A [`course`] whose third room is a door with a special of its own.
pub fn door(special: u16) -> Level {
    let mut level = course(0, SHUT);
    (level.east_of(1).special, level.things[0].at) = (special, [224, 64]);
    level
}

/// A [`course`] that is shut, with a teleport's mark beyond that.
pub fn teleport(special: u16) -> Level {
    let mut level = course(special, SHUT);
    (level.sectors[2].tag, level.sectors[3].tag) = (0, 1);
    level.thing(14, [448, 64]);
    level
}

/// A course with two steps to build, before a floor that is too high without them.
fn stairs(special: u16, rise: i16) -> Level {
    let mut level = course(special, [0, 128]);
    level.sectors[4] = Sector { flats: ["RED", "WHITE"], ..Sector::new(2 * rise + 24, 128) };
    level
}

pub fn all() -> Vec<Trial> {
    let mut all = Vec::new();
    let mut add = |name: &str, level: Level, presses: &[Press], wins: bool| {
        all.push(Trial { name: name.into(), map: "MAP01", level, presses: presses.into(), wins });
    };
    // Each way of setting a line off, with the time for what it starts.
    let ways = |way: char, tics: u32| match way {
        'W' => [Walk(8), Wait(tics), Walk(90)],
        'S' => [Use, Wait(tics), Walk(90)],
        _ => [Fire, Wait(tics), Walk(90)],
    };
    let opening: [(&str, [i16; 2], u32, &str); 13] = [
        ("door", SHUT, 40, "W2 W4 W86 W90 W108 W109 S29 S61 S63 S103 S111 S112 G46"),
        ("lift", HIGH, 20, "W10 W88 W120 W121 S21 S62 S122 S123"),
        ("floor to the lowest", HIGH, 70, "W37 W38 W82 S23 S60 W219 S221"),
        ("floor to the highest", HIGH, 70, "W19 W36 S102 S71"),
        ("floor that jumps up", PIT, 5, "W19"),
        ("floor to the next", PIT, 130, "W22 W119 W130 S18 S20 S131 G47"),
        ("floor by 24", [-40, 128], 50, "W58 W59 S15 S14"),
        ("ceiling", [0, 16], 70, "W40 S166"),
        ("elevator", [64, 192], 20, "W231 S237"),
        ("generalised floor", HIGH, 30, "W24728 S24730 G24732"),
        ("generalised ceiling", SHUT, 30, "W16472"),
        ("generalised door", SHUT, 30, "W15392 S15394"),
        ("generalised lift", HIGH, 20, "W13448"),
    ];
    for (name, heights, tics, numbers) in opening {
        add(&format!("{name} left alone"), course(0, heights), &[Walk(120)], false);
        for word in numbers.split(' ') {
            let (way, special) = (word.chars().next().unwrap(), word[1..].parse().unwrap());
            let presses = [&[Wait(20)], &ways(way, tics)[..]].concat();
            add(&format!("{name} {word}"), course(special, heights), &presses, true);
        }
    }
    for word in "W3 W16 W110 S42 S50 W5 W56 S101 G24 S41 W44 S140".split(' ') {
        let (way, special) = (word.chars().next().unwrap(), word[1..].parse().unwrap());
        let presses = [&[Wait(20)], &ways(way, 130)[..]].concat();
        add(&format!("shutting {word}"), course(special, [0, 128]), &presses, false);
    }
    add("a switch is not crossed", course(103, SHUT), &ways('W', 70), false);
    add("a crossing is not used", door(2), &[Wait(2), Use, Walk(100)], false);
    add("a door shuts again", course(4, SHUT), &ways('W', 300), false);
    add("a lift goes back", course(10, HIGH), &ways('W', 160), false);
    add("a door opens after 30 seconds", course(16, [0, 128]), &ways('W', 1200), true);
    for special in [1, 31, 117, 118] {
        add(&format!("door D{special}"), door(special), &[Wait(2), Use, Walk(100)], true);
    }
    add("a door is used twice", door(1), &[Wait(2), Use, Wait(70), Use, Wait(70), Walk(100)], false);
    add(
        "a door is used three times",
        door(1),
        &[Wait(2), Use, Wait(70), Use, Wait(20), Use, Walk(100)],
        true,
    );
    add("a door opens on a body", door(1), &[Wait(2), Use, Wait(70), Walk(10), Wait(400), Walk(100)], true);
    let mut far = door(1);
    far.things[0].at = [180, 64];
    add("a door is out of reach", far, &[Wait(2), Use, Walk(100)], false);
    let mut backwards = door(0);
    let line = backwards.east_of(1);
    (line.special, line.args[0]) = (103, 1);
    line.flip();
    add("a switch is used from behind", backwards, &[Wait(2), Use, Walk(100)], false);
    for (special, key, wins) in [(26, 5, true), (26, 40, true), (27, 6, true), (33, 38, true), (28, 5, false)]
    {
        let mut level = door(special);
        level.thing(key, [230, 64]);
        add(&format!("lock {special} with {key}"), level, &[Walk(10), Use, Walk(100)], wins);
    }
    for special in [39, 97, 207, 125] {
        add(&format!("teleport {special}"), teleport(special), &[Walk(90)], special != 125);
    }
    for (angle, wins) in [(90, false), (270, true)] {
        // The exit is to the north of the mark.
        let mut level = teleport(207);
        level.east_of(3).special = 0;
        level.things[1].angle = angle;
        level.room(&[[384, 128], [384, 256], [512, 256], [512, 128]], Sector::new(0, 128));
        level.lines.iter_mut().find(|line| line.ends == [[384, 128], [512, 128]]).unwrap().special = 52;
        add(&format!("silent teleport to a mark at {angle}"), level, &[Walk(90)], wins);
    }
    let mut occupied = teleport(97);
    occupied.thing(3002, [448, 64]);
    add("telefrag", occupied, &[Walk(90)], true);
    let mut seam = course(244, [0, 128]);
    (seam.sectors[2].tag, seam.east_of(2).args[0]) = (0, 1);
    seam.east_of(2).flip();
    seam.east_of(1).flags |= BLOCKS;
    add("teleport to a line", seam, &[Walk(60)], true);
    for (special, rise, way) in [(7, 8, 'S'), (8, 8, 'W'), (127, 16, 'S'), (0, 8, 'S')] {
        add(
            &format!("stairs {special}"),
            stairs(special, rise),
            &[&[Wait(2)], &ways(way, 80)[..]].concat(),
            special > 0,
        );
    }
    add("a crusher is passed in time", course(25, [0, 128]), &[Walk(90)], true);
    add("a crusher kills", course(25, [0, 128]), &[Walk(26), Wait(400), Walk(90)], false);
    for (special, presses) in
        [(11, [Wait(2), Use]), (51, [Wait(2), Use]), (124, [Wait(2), Walk(20)]), (197, [Wait(20), Fire])]
    {
        add(&format!("exit {special}"), course(special, SHUT), &[presses[0], presses[1], Wait(20)], true);
    }
    let mut belt = course(0, [0, 128]);
    belt.sectors.iter_mut().for_each(|sector| sector.tag = 2);
    let driver = belt.lines.iter_mut().find(|line| line.ends == [[0, 128], [128, 128]]).unwrap();
    (driver.special, driver.args[0]) = (253, 2);
    add("conveyor", belt, &[Wait(200)], true);
    for (special, wins) in [(11, true), (16, false)] {
        let mut level = course(0, SHUT);
        level.sectors[0].special = special;
        add(&format!("floor of type {special}"), level, &[Wait(260)], wins);
    }
    for (tics, wins) in [(900, true), (1150, false)] {
        let mut level = course(0, [0, 128]);
        level.sectors[2].special = 10;
        add(&format!("timed door after {tics}"), level, &[Wait(tics), Walk(90)], wins);
    }
    for (map, boss, heights, wins) in [
        ("MAP07", 67, HIGH, true),
        ("MAP06", 67, HIGH, false),
        ("MAP01", 72, SHUT, true),
        ("MAP01", 88, HIGH, true),
    ] {
        // The player lands on it, in the second room.
        let mut level = course(39, heights);
        (level.sectors[1].tag, level.sectors[2].tag) = (1, 666);
        level.sectors[1].heights[1] = if boss == 72 { 72 } else { 128 };
        level.thing(14, [192, 64]);
        level.thing(boss, [204, 64]);
        let presses = vec![Walk(8), Wait(250), Walk(90)];
        all.push(Trial { name: format!("boss {boss} in {map}"), map, level, presses, wins });
    }
    all
}

#[test]
fn each_trial_is_won_or_lost_as_it_should_be() {
    let is_wrong =
        |it: &Trial| wins(&Wad::default().level(it.map, &it.level, Format::Doom), &it.presses) != it.wins;
    assert_eq!(all().into_iter().filter(is_wrong).map(|trial| trial.name).collect::<Vec<_>>(), [""; 0]);
}
