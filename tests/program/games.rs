//! `new`, and games in the commands that take a map.

use serde_json::Value;

use crate::desk::{BLUE, Desk, GREEN, ROOM, middle};

#[test]
fn a_new_game_passes_a_strict_check_and_overwrites_nothing() {
    let desk = Desk::new();
    assert!(desk.run("new mine").out.contains("game.toml"));
    let lines = desk.run("check --strict --json mine/game.toml").out;
    assert_eq!(lines.lines().filter_map(|line| serde_json::from_str::<Value>(line).ok()).count(), 2);

    desk.write("other/cellar.toml", "precious");
    desk.refuses("new other", "overwrites nothing");
    assert!(!desk.path("other/game.toml").exists() && desk.read("other/cellar.toml") == b"precious");
}

#[test]
fn a_command_that_needs_one_level_takes_the_first_or_the_one_asked_for() {
    let desk = Desk::new();
    desk.write("game.toml", "version = 1\n[game]\nlevels = ['room.toml', 'deep/blue.toml']\n");
    desk.write("deep/blue.toml", ROOM.replace("#00ff00", "#0000ff"));
    assert_eq!(middle(&desk.view("game.toml")), GREEN);
    assert_eq!(middle(&desk.view("game.toml --level 2")), BLUE);
    desk.run("convert game.toml --level 2 -o alone.toml");
    assert_eq!(middle(&desk.view("alone.toml")), BLUE);
    desk.refuses("render game.toml --level 3 -o view.png", "no level 3");
}

#[test]
fn a_commands_name_is_always_the_command() {
    let desk = Desk::new();
    for name in ["new", "pack"] {
        desk.write(name, ROOM);
        desk.exits(2, name);
        desk.refuses(&format!("./{name}"), "no display");
    }
    assert!(desk.exits(2, "pakc").err.contains("did you mean `pack`"));
}
