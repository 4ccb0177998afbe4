//! The player's size and speeds.

use skycaster::game::{Game, Key, Side};
use skycaster::{Map, World};

use crate::player::{Player, files, game, level};

const JUMP: Key = Key::Character(' ');

fn warnings(rows: &str, rest: &str) -> Vec<String> {
    let problems = Game::inspect(&files(&[("game.toml", &level(rows, rest))]), "game.toml").1;
    problems.iter().map(ToString::to_string).collect()
}

#[test]
fn the_width_and_the_eye_are_those_of_the_map_or_of_its_game() {
    let keys = "[player]\nwidth = 0.9\nheight = 2\neye = 1.75";
    for mut player in [Player::new(">..", keys), Player::of(&game(keys, &[level(">..", "")]))] {
        assert_eq!(player.status().camera.z, 1.75);
        assert!((player.hold(Key::Up, 120).x() - 3.55).abs() < 1e-6);
        player.tap(Key::Function(5)).tap(Key::Function(9)).wait(5);
        assert_eq!(player.status().camera.z, 1.75);
    }
    let map = Map::parse(&level(">", keys), "a.toml").unwrap();
    let world = World::new(&map).unwrap();
    assert_eq!((world.start_camera().z, world.start_body().radius), (1.75, 0.45));
}

#[test]
fn what_the_player_gets_past_is_what_check_says() {
    let legend = "s = { floor_height = 0.6 }\nl = { ceiling = 'stone', ceiling_height = 0.5, top = 4 }\n\
        h = { floor_height = 1.9 }\n[defaults]\ntop = 9\n[player]";
    for (rows, keys, passes) in [
        (">.s.E", "jump = 0", false),
        (">.s.E", "jump = 0\nstep = 0.6", true),
        (">.s.E", "jump = 0.6\nstep = 0", true),
        (">.s.E", "jump = 0.55\nstep = 0", false),
        (">.h.E", "", false),
        (">.h.E", "jump = 2", true),
        (">.l.E", "", false),
        (">.l.E", "height = 0.5", true),
    ] {
        let rest = format!("{legend}\n{keys}");
        let mut player = Player::new(rows, &rest);
        player.controls.set(JUMP, true);
        assert_eq!(player.hold(Key::Up, 240).x() > 4.0, passes, "{rows} {keys}");
        assert_eq!(!warnings(rows, &rest).concat().contains("the exit"), passes, "{rows} {keys}");
    }
}

#[test]
fn running_is_never_slower_than_walking() {
    for (keys, speeds) in [("walk = 1\nrun = 7", [1.0, 7.0]), ("walk = 6", [6.0, 6.0]), ("", [2.8, 4.6])] {
        for (is_running, speed) in [false, true].into_iter().zip(speeds) {
            let mut player = Player::new(">...............", &format!("[player]\n{keys}"));
            player.controls.set(Key::Shift(Side::Left), is_running);
            let from = player.hold(Key::Up, 60).x();
            assert!((player.hold(Key::Up, 60).x() - from - speed).abs() < 1e-3, "{keys}");
        }
    }
}

#[test]
fn the_chosen_start_has_room_for_the_player() {
    let rest = "l = { ceiling = 'stone' }\n[player]\nheight = 1.5";
    assert_eq!(Player::new("llll.", rest).x(), 5.5);
}

#[test]
fn a_bad_size_is_an_error_at_its_line() {
    for keys in ["width = 0", "height = -1", "step = nan", "jump = 'high'", "run = 99", "eye = 2\nheight = 1"]
    {
        let line = level(">", "[player]").lines().count() + 1;
        let told = warnings(">", &format!("[player]\n{keys}"));
        assert!(told.len() == 1 && told[0].contains(&format!("game.toml:{line}:")), "{told:?}");
    }
}
