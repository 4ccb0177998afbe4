//! What only Hexen's and UDMF's levels can say.

use skycaster::game::Key;

use super::*;
use crate::trials::Press::*;
use crate::trials::{HIGH, PIT, SHUT, course, press, wins};
use crate::wad::{ON_SHOT, ON_USE};

/// A [`course`] in Hexen's numbers, whose first line opens the third room unless it is given another special.
fn hexen_course(heights: [i16; 2]) -> Level {
    let mut level = course(11, heights);
    (level.east_of(0).args, level.east_of(3).special) = ([1, 64, 0, 0, 0], 243);
    level
}

/// In UDMF, with each of some pieces of its text replaced.
#[track_caller]
fn edited(level: &Level, edits: &[[&str; 2]]) -> Wad {
    let mut wad = pwad(level, Format::Udmf);
    let mut text = String::from_utf8(wad.bytes_of("TEXTMAP").clone()).unwrap();
    for [old, new] in edits {
        assert!(text.contains(old), "{old}");
        text = text.replace(old, new);
    }
    *wad.bytes_of("TEXTMAP") = text.into();
    wad
}

#[test]
fn hexens_specials_open_the_way() {
    let rows: [(u16, [u8; 5], [i16; 2]); 11] = [
        (11, [1, 64, 0, 0, 0], SHUT),
        (12, [1, 64, 150, 0, 0], SHUT),
        (62, [1, 32, 105, 0, 0], HIGH),
        (20, [1, 32, 64, 0, 0], HIGH),
        (25, [1, 32, 0, 0, 0], PIT),
        (41, [1, 32, 100, 0, 0], SHUT),
        (70, [0, 2, 0, 0, 0], SHUT),
        (200, [1, 32, 0, 2, 0], HIGH),
        (201, [1, 32, 100, 0, 8], SHUT),
        (203, [1, 32, 24, 1, 0], HIGH),
        (13, [1, 64, 150, 2, 0], SHUT),
    ];
    for (place, (special, args, heights)) in rows.into_iter().enumerate() {
        let (flag, first) = [(0, Walk(8)), (ON_USE, Use), (ON_SHOT, Fire)][place % 3];
        let mut level = course(special, heights);
        (level.east_of(0).args, level.east_of(3).special, level.sectors[3].tag) = (args, 243, 2);
        level.east_of(0).flags |= flag;
        level.thing(14, [448, 64]);
        for format in [Format::Hexen, Format::Udmf] {
            let has_won = wins(&pwad(&level, format), &[Wait(20), first, Wait(30), Walk(90)]);
            assert_eq!(has_won, special != 13, "{special} in {format:?}");
        }
    }
}

#[test]
fn a_door_opens_when_it_is_walked_into() {
    let mut level = hexen_course(SHUT);
    level.east_of(0).special = 0;
    let line = level.east_of(1);
    (line.special, line.args, line.flags) = (11, [0, 64, 0, 0, 0], line.flags | 4 << 10);
    let wad = pwad(&level, Format::Hexen);
    assert!(wins(&wad, &[Walk(120)]));
    assert!(Game::inspect(&beside_iwad(&wad, ""), "a.wad").1.is_empty());
}

#[test]
fn each_way_of_setting_off_a_line_works() {
    let mut level = hexen_course(SHUT);
    level.east_of(0).flags |= ON_USE;
    let wad = edited(&level, &[["playeruse = true;", "playeruse = true; impact = true;"]]);
    for (first, opens) in [(Use, true), (Fire, true), (Wait(1), false)] {
        assert_eq!(wins(&wad, &[Wait(20), first, Wait(30), Walk(90)]), opens, "{first:?}");
    }
    level.east_of(0).flip();
    for (flags, opens) in [("playeruse = true;", false), ("playeruse = true; playeruseback = true;", true)] {
        let wad = edited(&level, &[["playeruse = true;", flags]]);
        assert_eq!(wins(&wad, &[Wait(20), Use, Wait(30), Walk(90)]), opens);
    }
}

#[test]
fn a_sector_answers_to_each_of_its_tags() {
    assert!(wins(&edited(&hexen_course(SHUT), &[[" id = 1;", " id = 7; moreids = \"5 1\";"]]), &[Walk(90)]));
}

#[test]
fn a_line_can_block_the_player_alone() {
    for (flag, passes) in [(0, true), (0x4000, false), (0x8000, false)] {
        let mut level = hexen_course([0, 128]);
        level.east_of(2).flags |= flag;
        assert_eq!(wins(&pwad(&level, Format::Hexen), &[Walk(90)]), passes);
    }
}

#[test]
fn a_thing_s_special_is_set_off_as_it_is_taken_or_killed() {
    // A clip, and a barrel.
    for (number, first) in [(2007, Walk(20)), (2035, Fire)] {
        let mut level = hexen_course(SHUT);
        level.east_of(0).special = 0;
        level.thing(number, [230, 64]);
        let own = format!("type = {number};");
        let wad = edited(&level, &[[&own, &format!("{own} special = 11; arg0 = 1; arg1 = 64;")]]);
        let presses = [&[Wait(20)], &[first, Wait(20)].repeat(4)[..], &[Walk(90)]].concat();
        assert!(wins(&wad, &presses) && !wins(&pwad(&level, Format::Udmf), &presses), "{number}");
    }
}

#[test]
fn a_teleport_with_no_fog_turns_the_player_as_its_argument_says() {
    for (manner, heading) in [(0, 90.0), (2, 180.0), (3, 0.0)] {
        let mut level = hexen_course(SHUT);
        (level.east_of(0).special, level.east_of(0).args, level.sectors[3].tag) =
            (71, [0, manner, 2, 0, 0], 2);
        level.thing(14, [448, 64]).angle = 90;
        let mut player = play(&load(&pwad(&level, Format::Hexen)), 0);
        let eye = press(&mut player, &[Walk(14)]).status().camera;
        assert!(
            eye.x > 7.0 && ((eye.heading - heading + 180.0).rem_euclid(360.0) - 180.0).abs() < 1e-6,
            "{eye:?}"
        );
    }
}

#[test]
fn a_crusher_does_the_harm_that_its_line_says() {
    for (blow, health) in [(0, 100..101), (1, 50..99), (20, 0..1)] {
        let mut level = hexen_course([0, 128]);
        (level.east_of(0).special, level.east_of(0).args, level.sectors[1].tag) =
            (43, [2, 32, blow, 0, 0], 2);
        let mut player = play(&load(&pwad(&level, Format::Hexen)), 0);
        let left = press(&mut player, &[Walk(12), Wait(100)]).count("health");
        assert!(health.contains(&left), "{blow}: {left}");
    }
}

#[test]
fn a_ramp_of_45_degrees_is_walked_up_and_things_hover_over_it() {
    let mut level = Level::row(&[0, 0, 128, 128].map(|floor| Sector::new(floor, 300)));
    (level.east_of(1).special, level.east_of(1).args[0]) = (181, 1);
    level.thing(2007, [192, 64]);
    let game = load(&edited(&level, &[["type = 2007;", "type = 2007; height = 8;"]]));
    let z = game.levels()[0].things[0].z.unwrap();
    assert!((z - 72.0 * 1.2 / 64.0).abs() < 1e-9, "{z}");
    assert!(play(&game, 0).hold(Key::Up, 150).x() > 7.0);
}
