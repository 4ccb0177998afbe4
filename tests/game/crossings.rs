//! Triggers on crossing a line.

use skycaster::game::Game;

use crate::player::{Player, USE, files, level, trigger};

const HI: &str = "{ say = 'hi' }";
/// It runs southwards, so its front is to the west.
const LINE: &str = "x = {}\n[[shapes]]\nname = 'it'\npoints = [[3, 1], [3, 2]]\n";

#[test]
fn each_crossing_fires_once_from_the_side_that_is_asked_for() {
    for (keys, there, back) in [
        ("", "hi", "hi hi"),
        ("from = 'west'", "hi", "hi"),
        ("from = 'front'", "hi", "hi"),
        ("from = 'east'", "", "hi"),
        ("from = 'back'", "", "hi"),
        ("from = 'north'", "", ""),
        ("by = 'enemies'", "", ""),
        ("unless = { health = 100 }", "", ""),
    ] {
        let rest = LINE.to_owned() + &trigger("cross", "it", &format!("repeat = true\n{keys}"), HI);
        let mut player = Player::new(">.x.", &rest);
        assert_eq!([2, 4, 1].map(|column| player.walk_to(column).said()), ["", there, back], "{keys}");
    }
}

#[test]
fn a_door_and_a_low_pane_are_lines_and_another_storey_s_is_not_crossed() {
    for (rest, said) in [
        ("x = { door = 'gate', name = 'it' }", "hi"),
        ("x = { pane = 'fence', ceiling_height = 0.1, name = 'it' }", "hi"),
        ("x = {}\n[[shapes]]\nname = 'it'\ndoor = 'gate'\npoints = [[2.4, 1], [2.6, 2]]", "hi"),
        (&format!("{LINE}base = 2"), ""),
        (&LINE.replace("[3, 2]", "[3, 1.4]"), ""),
    ] {
        let mut player =
            Player::new(">x..", &(rest.to_owned() + &trigger("cross", "it", "repeat = true", HI)));
        assert_eq!((player.tap(USE).wait(30).walk_to(4).column(), &*player.said()), (4, said), "{rest}");
    }
}

#[test]
fn an_enemy_sets_one_off_if_that_is_asked_for_and_is_the_one_who_teleports() {
    let rest = "r = { thing = 'rat' }\np = { name = 'pen' }\n".to_owned()
        + LINE
        + "[kinds.rat]\nsprite = 'crawler'\nhealth = 9\nspeed = 3\ndistance = 0.5";
    for (keys, column) in [("", 2), ("by = 'enemies'", 7), ("by = 'anyone'", 7)] {
        let mut player =
            Player::new(">.x.r#p", &(rest.clone() + &trigger("cross", "it", keys, "{ teleport = 'pen' }")));
        let rat = player.wait(120).places("rat")[0][0];
        assert!((rat as u32).max(2) == column && player.column() == 1, "{keys}: {rat}");
    }
}

#[test]
fn only_a_line_can_be_crossed() {
    for (rest, told) in [
        ("x = { name = 'it' }".to_owned() + &trigger("cross", "it", "", HI), "no line"),
        (
            "x = { name = 'it' }".to_owned() + &trigger("enter", "it", "from = 'west'", HI),
            "only a trigger on `cross`",
        ),
    ] {
        let error = Game::load(&files(&[("game.toml", &level(">x", &rest))]), "game.toml").unwrap_err();
        assert!(error.to_string().contains(told), "{error}");
    }
}

#[test]
fn a_line_is_bumped_only_where_it_stops_the_player() {
    for (x, said) in [(3, ""), (4, "hi")] {
        let line = format!("[[shapes]]\npoints = [[{x}, 1], [{x}, 1.4]]\nname = 'bell'\n");
        let mut player = Player::new(">..", &(line + &trigger("bump", "bell", "from = 'west'", HI)));
        assert_eq!(player.hold(skycaster::game::Key::Up, 90).said(), said);
    }
}
