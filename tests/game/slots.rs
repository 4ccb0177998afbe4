//! Several saved games.

use skycaster::game::Key::{Down, Enter, Escape, Function, Up};
use skycaster::game::{Key, Storage};
use skycaster::{Frame, Renderer};

use crate::player::{Player, game, level};
use crate::shelf::Shelf;

const SAVE: [Key; 3] = [Escape, Down, Enter];
const LOAD: [Key; 4] = [Escape, Down, Down, Enter];

/// In a game of three levels, of which the second has green walls.
fn start(shelf: &Shelf) -> Player {
    let named = |name: &str| level(">....E", "").replace("[map]", &format!("[map]\nname = '{name}'"));
    let levels = [named("Yard"), named("Cellar").replace("'stone'", "'#00ff00'"), named("Roof")];
    let mut player = Player::of(&game("", &levels));
    player.session.set_storage(Box::new(shelf.clone()));
    player
}

fn place(player: &Player) -> (usize, u32) {
    (player.status().level, player.column())
}

/// What follows the stem in the name of each file.
fn endings(shelf: &Shelf) -> Vec<String> {
    shelf.clone().names().iter().map(|name| name.split_once('.').unwrap().1.into()).collect()
}

#[test]
fn each_slot_keeps_its_own_game_and_shows_its_level_and_time() {
    let shelf = Shelf::default();
    let mut player = start(&shelf);
    player.taps(&LOAD).sees("LOAD » Back There is no saved game.").taps(&[Escape, Escape]);
    player.walk_to(2).taps(&SAVE).sees("SAVE » 1 Empty 2 Empty").tap(Enter).sees("Saved.");
    player.walk_to(3).tap(Function(5)).walk_to(6).walk_to(4).wait(3600);
    player.taps(&SAVE).sees("1 Yard 0:00 » 2 Empty").tap(Enter);
    assert_eq!(endings(&shelf), ["1.save", "2.save", "auto.save", "save"]);

    start(&shelf)
        .taps(&LOAD)
        .sees("Quick Yard 0:01 Auto Cellar 0:02 1 Yard 0:00 » 2 Cellar 1:04 Back Saved 1 hour ago");
    let loaded = [0, 1, 2, 3].map(|ups| place(start(&shelf).taps(&LOAD).taps(&vec![Up; ups]).tap(Enter)));
    assert_eq!(loaded, [(1, 4), (0, 2), (1, 1), (0, 3)]);
    assert_eq!(place(start(&shelf).tap(Function(9))), (0, 3));
}

#[test]
fn a_slot_is_saved_over_only_after_a_question() {
    let shelf = Shelf::default();
    start(&shelf).walk_to(2).taps(&SAVE).tap(Enter);
    let mut player = start(&shelf);
    player
        .walk_to(4)
        .taps(&SAVE)
        .taps(&[Up, Enter])
        .sees("REPLACE? Yes, replace » No")
        .tap(Enter)
        .sees("» 1 Yard");
    assert_eq!(start(&shelf).taps(&LOAD).tap(Enter).column(), 2);
    player.taps(&[Enter, Up, Enter]).sees("Saved.");
    assert_eq!((start(&shelf).taps(&LOAD).tap(Enter).column(), endings(&shelf).len()), (4, 1));
}

#[test]
fn starting_restarting_and_winning_replace_no_save() {
    let shelf = Shelf::default();
    let mut player = start(&shelf);
    let before = player.walk_to(6).walk_to(6).status();
    let files = shelf.0.lock().unwrap().clone();
    player.walk_to(6).wait(60).tap(Enter).wait(60).sees("Yard");
    start(&shelf).walk_to(3).taps(&[Escape, Down, Down, Down, Enter, Up, Enter]).wait(9);
    assert!(*shelf.0.lock().unwrap() == files && endings(&shelf) == ["auto.save"]);
    assert_eq!(start(&shelf).taps(&LOAD).tap(Enter).wait(20).status(), before);
}

#[test]
fn a_new_game_keeps_the_auto_save_of_one_that_got_further() {
    let shelf = Shelf::default();
    start(&shelf).walk_to(6).walk_to(6);
    assert_eq!(endings(&shelf), ["auto.save"]);
    start(&shelf).walk_to(6).taps(&LOAD).sees("Auto Cellar").sees("Kept Roof");
}

#[test]
fn two_running_copies_never_undo_each_other() {
    let shelf = Shelf::default();
    let [mut first, mut second] = [(); 2].map(|()| start(&shelf));
    // Both find the first slot empty.
    first.walk_to(2).taps(&SAVE);
    second.walk_to(3).taps(&SAVE).tap(Enter).walk_to(6).walk_to(6);
    first.tap(Enter).walk_to(6);
    assert_eq!(endings(&shelf), ["1.save", "1.save.bak", "auto.save", "auto.save.bak"]);
    let mut third = start(&shelf);
    third.taps(&LOAD).sees("Auto Cellar").sees("Kept Roof").sees("Kept Yard");
    let chosen = (0..5).any(|_| third.tap(Down).words().contains("» Kept Yard"));
    assert!(chosen && place(third.tap(Enter)) == (0, 3));
}

#[test]
fn the_menu_shows_the_chosen_save_s_picture_in_a_window_and_in_a_terminal() {
    let shelf = Shelf::default();
    start(&shelf).tap(Function(5)).walk_to(6);
    let greens = |player: &mut Player| {
        [false, true].map(|is_terminal| {
            let (renderer, mut frame) = (Renderer::new(), Frame::new(320, 200).unwrap());
            match is_terminal {
                true => drop(player.session.draw_for_terminal(&renderer, &mut frame)),
                false => player.session.draw(&renderer, &mut frame),
            }
            let is_green = |[_, red, green, _]: [u8; 4]| red < 20 && green > 100;
            frame.pixels().iter().filter(|pixel| is_green(pixel.to_be_bytes())).count() > 500
        })
    };
    let mut player = start(&shelf);
    assert_eq!(greens(player.taps(&LOAD).sees("» Auto")), [true; 2]);
    assert_eq!(greens(player.tap(Up)), [false; 2]);
}

#[test]
fn a_save_with_no_label_or_a_damaged_one_is_listed_and_loads() {
    let mut shelf = Shelf::default();
    start(&shelf).walk_to(3).tap(Function(5));
    let name = shelf.names().remove(0);
    let text = shelf.text(&name);
    let label = text.lines().nth(1).unwrap();
    for other in [
        "",
        "label = 7",
        &label.replace("ticks = ", "ticks = -"),
        &label.replace("picture = '", "picture = 'AAAA"),
    ] {
        shelf.write(&name, text.replace(label, other).as_bytes()).unwrap();
        assert_eq!(start(&shelf).taps(&LOAD).sees("» Quick").tap(Enter).column(), 3);
    }
}
