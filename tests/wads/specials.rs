//! What lines and sectors do, beyond letting the player out.

use skycaster::game::Outcome;

use super::*;
use crate::trials::Press::*;
use crate::trials::{self, HIGH, SHUT, course, door, press, teleport, wins};

fn start(level: &Level) -> Player {
    play(&load(&pwad(level, Format::Doom)), 0)
}

/// The middle of a room of a row, on the grid.
fn middle(room: u32) -> [f64; 2] {
    [2.0 + 2.0 * f64::from(room), 2.0]
}

/// In Doom's units.
fn floor(player: &mut Player, room: u32) -> i32 {
    let [x, y] = middle(room);
    (player.ground(x, y) * 64.0 / 1.2).round() as i32
}

fn keys(player: &mut Player, room: u32) -> skycaster::Cell {
    let [x, y] = middle(room);
    player.session.view().0.cell_at(x, y, 1.5).unwrap().1.clone()
}

fn told(level: &Level) -> String {
    let problems = Game::inspect(&beside_iwad(&pwad(level, Format::Doom), ""), "a.wad").1;
    problems.iter().map(|problem| problem.message()).collect::<Vec<_>>().join("\n")
}

#[test]
fn a_line_slopes_a_floor_up_to_its_neighbour() {
    let mut level = Level::row(&[0, 0, 48, 48].map(|floor| Sector::new(floor, 160)));
    (level.east_of(1).special, level.east_of(1).args[0], level.east_of(2).special) = (181, 1, 243);
    let wad = pwad(&level, Format::Udmf);
    assert_eq!(floor(&mut play(&load(&wad), 0), 1), 24);
    assert!(wins(&wad, &[Walk(70)]));
    level.sectors[1].heights[1] = 40;
    assert_eq!(floor(&mut play(&load(&pwad(&level, Format::Hexen)), 0), 1), 0);
}

#[test]
fn a_switch_shows_that_it_is_thrown_and_a_button_comes_back() {
    for (special, at_last) in [(103, GREEN), (61, RED)] {
        let mut level = course(special, SHUT);
        level.sectors[1].heights[1] = 0;
        level.east_of(0).sides[0].as_mut().unwrap().textures[0] = "SW1LAMP";
        let walls = [("SW1LAMP", 1), ("SW2LAMP", 2)].map(|(name, it)| (name, wad::patch([8, 8], |_, _| it)));
        let mut player = play(&load(&pwad(&level, Format::Doom).walls(&walls)), 0);
        let ahead = |player: &mut Player| draw(player.session.view().0, true)[16 * 64 + 32];
        assert_eq!(ahead(&mut player), RED);
        assert_eq!(ahead(press(&mut player, &[Use])), GREEN);
        assert_eq!(ahead(press(&mut player, &[Wait(40)])), at_last);
    }
}

#[test]
fn a_lock_names_its_key() {
    assert!(press(&mut start(&door(27)), &[Use]).words().contains("yellow key"));
}

#[test]
fn a_perpetual_lift_goes_on_until_it_is_stopped() {
    let mut level = course(53, HIGH);
    (level.east_of(1).special, level.east_of(1).args[0]) = (163, 1);
    let mut player = start(&level);
    assert_eq!(floor(press(&mut player, &[Walk(8), Wait(100)]), 2), 0);
    assert_eq!(floor(press(&mut player, &[Wait(170), Walk(30)]), 2), 64);
    assert_eq!(floor(press(&mut player, &[Use, Wait(150)]), 2), 64);
}

#[test]
fn a_crusher_can_be_stopped() {
    let mut level = course(49, [0, 128]);
    (level.east_of(1).special, level.east_of(1).args[0]) = (57, 1);
    let mut player = start(&level);
    assert_eq!(press(&mut player, &[Use, Walk(26), Wait(400), Walk(90)]).status().outcome, Outcome::Won);
}

#[test]
fn a_donut_levels_its_pillar_and_its_ring_with_what_is_beyond() {
    let mut level = course(9, [-16, 128]);
    (level.sectors[1], level.sectors[2].tag) = (Sector { tag: 1, ..Sector::new(24, 128) }, 0);
    (level.sectors[2].special, level.sectors[3].heights[0]) = (5, 8);
    // The pillar's first line leads to its ring.
    level.lines.sort_by_key(|line| line.ends != [[256, 128], [256, 0]]);
    let mut player = start(&level);
    assert_eq!(keys(&mut player, 2).damage, Some(11));
    press(&mut player, &[Use, Wait(60)]);
    assert_eq!((floor(&mut player, 1), floor(&mut player, 2), keys(&mut player, 2).damage), (8, 8, Some(0)));
}

#[test]
fn a_floor_takes_the_flat_and_the_harm_of_its_model() {
    let mut level = course(37, HIGH);
    (level.sectors[1].flats[0], level.sectors[1].special) = ("GREEN", 7);
    let mut player = start(&level);
    assert_eq!(keys(press(&mut player, &[Walk(8), Wait(20)]), 2).damage, Some(0));
    let (changed, model) = (keys(press(&mut player, &[Wait(60)]), 2), keys(&mut player, 1));
    assert_eq!((changed.floor, changed.damage), (model.floor, Some(5)));
    assert!((85..95).contains(&player.count("health")), "{}", player.items());
}

#[test]
fn a_floor_rises_by_its_shortest_texture_each_time() {
    let mut player = start(&course(176, [0, 128]));
    assert_eq!(floor(press(&mut player, &[Use, Use, Wait(20)]), 2), 8);
    assert_eq!(floor(press(&mut player, &[Use, Wait(20)]), 2), 16);
}

#[test]
fn lines_set_lights() {
    for (special, light) in [(35, 0.125), (13, 0.9375), (104, 0.25), (12, 0.75)] {
        let mut level = course(special, [0, 128]);
        (1..4).zip([64, 128, 192]).for_each(|(sector, light)| level.sectors[sector].light = light);
        assert_eq!(keys(press(&mut start(&level), &[Walk(12)]), 2).light, light, "{special}");
    }
}

#[test]
fn a_secret_is_found_by_a_teleport_and_not_from_what_it_encloses() {
    let mut level = teleport(39);
    level.sectors[3].special = 9;
    press(&mut start(&level), &[Walk(14), Wait(2)]).sees("secret");

    let mut ring = Level::row(&[Sector { special: 9, ..Sector::new(0, 128) }]);
    ring.room(&[[40, 40], [40, 88], [88, 88], [88, 40]], Sector::new(0, 128));
    for line in &mut ring.lines[4..] {
        (line.sides[1], line.flags) = (Some(wad::Side { sector: 0, textures: ["-"; 3], offset: [0; 2] }), 4);
    }
    let mut player = start(&ring);
    assert!(!player.wait(5).words().contains("secret"));
    press(&mut player, &[Walk(12)]).sees("secret");
}

#[test]
fn a_secret_is_found_by_walking_in() {
    let mut level = course(0, SHUT);
    level.sectors[1].special = 9;
    let mut player = start(&level);
    assert!(!player.wait(5).words().contains("secret"));
    press(&mut player, &[Walk(12)]).sees("secret");
}

#[test]
fn a_monster_opens_a_door_and_takes_a_teleport() {
    let mut level = teleport(126);
    // It wakes beyond the line, which faces it.
    level.east_of(0).flip();
    (level.things[0].at, level.thing(3002, [220, 64]).angle) = ([32, 64], 180);
    let mut player = start(&level);
    assert!(press(&mut player, &[Wait(20), Fire, Wait(100)]).places("demon")[0][0] > middle(2)[0]);

    // It sees the player under the door, which only it can use.
    let mut level = course(0, [0, 48]);
    (level.east_of(1).special, level.things[0].at) = (1, [448, 64]);
    level.thing(3002, [200, 64]);
    let mut player = start(&level);
    let [x, y] = middle(2);
    let world = press(&mut player, &[Wait(20), Fire, Wait(100)]).session.view().0;
    assert!(world.cast_ray([x + 1.1, y, 1.5], [-1.0, 0.0, 0.0], 1.0, skycaster::Probe::Shot).is_none());
}

#[test]
fn check_follows_lines_to_the_exit_and_lists_what_it_does_not_know() {
    for trial in trials::all().iter().filter(|it| it.wins && it.map == "MAP01").step_by(4) {
        assert!(!told(&trial.level).contains("be reached"), "{}", trial.name);
    }
    for level in [course(0, SHUT), course(3, SHUT), door(26), teleport(125), course(19, [0, 40])] {
        assert!(told(&level).contains("the exit of MAP01 cannot be reached"));
    }
    let mut level = course(999, [0, 128]);
    level.east_of(1).special = 400;
    assert!(
        told(&level).contains("not known: 2, first line 2, with 999, in MAP01 (all their numbers: 400, 999)")
    );
}

#[test]
fn a_packed_level_plays_as_its_wad_did() {
    for trial in trials::all().iter().step_by(5) {
        let game = load(&Wad::default().level(trial.map, &trial.level, Format::Doom));
        let packed = load_from(&Assets::memory([("a.zip", game.pack().unwrap())]), "a.zip", |_| {});
        let [own, its] = [game, packed].map(|game| press(&mut play(&game, 0), &trial.presses).status());
        assert_eq!(
            (own.outcome, own.camera, own.items),
            (its.outcome, its.camera, its.items),
            "{}",
            trial.name
        );
    }
}
