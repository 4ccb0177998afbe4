//! The manual's examples, and what loading says of a mistake.

use skycaster::game::{Game, Key};

use crate::player::{Player, files, level};
use crate::shelf::Shelf;

/// The first TOML under a heading of a page in `docs/`.
pub fn example(page: &str, heading: &str) -> String {
    let text = std::fs::read_to_string(format!("docs/{page}.md")).unwrap().replace("\r\n", "\n");
    let section = text.split_once(&format!("# {heading}\n")).expect("the page has that heading").1;
    section.split_once("```toml\n").unwrap().1.split_once("```").unwrap().0.into()
}

/// All that `check` says of a map.
pub fn problems(map: &str) -> Vec<String> {
    Game::inspect(&files(&[("game.toml", map)]), "game.toml").1.iter().map(ToString::to_string).collect()
}

/// A player in a [`level`] of an example, in which `check` finds no fault.
#[track_caller]
pub fn playing(page: &str, heading: &str, rows: &str, legend: &str) -> Player {
    let rest = format!("{legend}\n{}", example(page, heading));
    assert_eq!(problems(&level(rows, &rest)), [""; 0]);
    Player::new(rows, &rest)
}

/// Expects one error, with some words in it, at the last line of `rest`.
#[track_caller]
pub fn is_refused(rows: &str, rest: &str, words: &str) {
    let map = level(rows, rest);
    let (told, place) = (problems(&map), format!("game.toml:{}:", map.lines().count()));
    assert!(told.len() == 1 && told[0].contains(&place) && told[0].contains(words), "{rest}\n{told:?}");
    assert!(Game::load(&files(&[("game.toml", &map)]), "game.toml").is_err());
}

/// Expects a game to end the same, with some kinds in the same places, if it is saved and loaded all along.
#[track_caller]
pub fn survives_saving(rows: &str, rest: &str, kinds: &[&str]) {
    let ends = [true, false].map(|saves| {
        let mut player = Player::new(rows, rest);
        player.session.set_storage(Box::new(Shelf::default()));
        for _ in 0..12 {
            player.wait(47);
            if saves {
                player.tap(Key::Function(5)).wait(30).tap(Key::Function(9));
            } else {
                player.wait(1);
            }
        }
        // Things are drawn between two ticks, by a clock that loading sets back a few nanoseconds.
        (player.status(), kinds.iter().map(|kind| format!("{:.4?}", player.places(kind))).collect::<Vec<_>>())
    });
    assert_eq!(ends[0], ends[1]);
}
