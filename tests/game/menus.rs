//! The menu, saved games and settings.

use skycaster::game::Key::{Down, Enter, Escape, Function, Right, Up};
use skycaster::game::{Key, Request, Storage};

use crate::player::{FIRE, Player, trigger};
use crate::shelf::Shelf;

/// In a level with a fight, a door, and a trigger that waits.
fn player(shelf: &Shelf) -> Player {
    let rest = "r = { thing = 'enemy' }\nG = { door = 'gate', name = 'gate' }\nx = { name = 'den' }"
        .to_owned()
        + &trigger(
            "start",
            "",
            "",
            "{ wait = 2 }, { open = 'gate' }, { spawn = 'enemy', at = 'den' }, { say = 'hi' }",
        );
    let mut player = Player::new(">.....r/...r.../###G###/x.....r", &rest);
    player.session.set_storage(Box::new(shelf.clone()));
    player
}

#[test]
fn the_menu_holds_the_game_still_and_can_restart_or_quit() {
    let mut player = player(&Shelf::default());
    let before = player.walk_to(2).status();
    player.tap(Escape).sees("PAUSED » Resume Save Load Restart Settings Quit").hold(FIRE, 300);
    assert_eq!((player.session.is_paused(), player.status()), (true, before));
    assert!(!player.tap(Escape).session.is_paused());
    assert_eq!(
        player.taps(&[Escape, Down, Down, Down, Enter]).sees("RESTART? Yes, restart » No").column(),
        2
    );
    assert_eq!(player.tap(Enter).sees("» Restart").column(), 2);
    assert_eq!(player.taps(&[Enter, Up, Enter]).x(), 1.5);
    player.taps(&[Function(11), Function(10), Escape, Up, Enter]);
    assert_eq!(player.requests, [Request::FullScreen, Request::Quit, Request::Quit]);
}

#[test]
fn saving_loading_and_playing_on_ends_as_never_stopping_does() {
    for ticks in [1, 50, 130, 200] {
        let shelf = Shelf::default();
        let ends = [(ticks, 5), (0, 9)].map(|(ticks, key)| {
            let mut player = player(&shelf);
            if ticks > 0 {
                player.hold(FIRE, ticks);
            }
            player.tap(Function(key)).hold(Up, 40).hold(FIRE, 150).wait(150);
            (player.status(), format!("{:.4?}", player.places("enemy")))
        });
        assert_eq!(ends[0], ends[1]);
        assert_eq!((ends[0].0.enemies, ends[0].0.messages.len()), (4, 1));
    }
}

#[test]
fn a_damaged_save_is_refused_by_name_and_the_game_goes_on() {
    let mut shelf = Shelf::default();
    player(&shelf).tap(Function(9)).sees("There is no saved game.").tap(Function(5)).sees("Saved.");
    let (name, bytes) = shelf.0.lock().unwrap().pop_first().unwrap();
    let text = String::from_utf8(bytes).unwrap();
    let (head, tail) = text.split_at(text.len() - 40);
    for damaged in [
        String::new(),
        head.into(),
        format!("{head}AAAA{tail}"),
        text.replace("hi", "ho"),
        text.replacen("skycaster-save = 2", "skycaster-save = 99", 1),
        text.replacen("rules = 3", "rules = 99", 1),
    ] {
        shelf.write(&name, damaged.as_bytes()).unwrap();
        let mut player = player(&shelf);
        assert_eq!(player.walk_to(3).tap(Function(9)).column(), 3, "{damaged:.200}");
        assert!(
            matches!(&player.requests[..], [Request::Log(line)] if line.starts_with(&format!("error: {name}: ")))
        );
    }
}

#[test]
fn settings_are_kept_for_the_next_session() {
    let shelf = Shelf::default();
    let mut first = player(&shelf);
    first.taps(&[Escape, Up, Up, Enter, Down, Down, Right]).sees("Field of view < 85° >");
    first.taps(&[Down, Down, Enter, Enter, Key::Character('i')]).sees("Forward I Up W Z");
    let mut next = player(&shelf);
    assert_eq!(next.hold(Key::Character('i'), 30).column(), 2);
    assert_eq!(next.session.view().1.fov, 85.0);
}

#[test]
fn a_wrong_setting_is_told_and_the_others_count() {
    let mut shelf = Shelf::default();
    shelf.write("settings.toml", b"fov = 900\nmouse_speed = 2").unwrap();
    let mut player = player(&shelf);
    player.controls.look(100.0, 0.0);
    let camera = player.wait(1).session.view().1;
    assert_eq!((camera.fov, camera.heading.round()), (80.0, 120.0));
    let warning = "warning: settings.toml: `fov` must be a number from 40 to 130";
    assert_eq!(player.requests, [Request::Log(warning.into())]);
}

#[test]
fn f5_and_f9_work_in_the_menu() {
    let mut player = player(&Shelf::default());
    player.walk_to(2).taps(&[Escape, Function(5)]).sees("Saved.").sees("PAUSED").tap(Escape).walk_to(1);
    assert_eq!(player.taps(&[Escape, Function(9)]).column(), 2);
    assert!(!player.session.is_paused());
}
