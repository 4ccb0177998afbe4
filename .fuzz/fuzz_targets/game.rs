//! Any text gives problems, or a game that can be played, saved and loaded. A line `---` starts the
//! next file, so with none it is a lone map, whose shapes are compiled and walked among.
#![no_main]

mod common;

use common::{Slot, assert_saves_and_loads, play};
use skycaster::game::{Game, Session};
use skycaster::{Assets, Problem};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let texts = text.split("\n---\n").map(|text| text.as_bytes().to_vec());
    let assets = Assets::memory(["game.toml", "yard.toml", "cellar.toml"].into_iter().zip(texts));
    let (game, problems) = Game::inspect(&assets, "game.toml");
    assert!(problems.iter().all(|it| it.to_string().chars().all(|c| c == '\n' || !c.is_control())));
    let Some(game) = game.filter(|_| !problems.iter().any(Problem::is_error)) else { return };
    if game.levels().iter().all(|map| map.width() * map.height() <= 4096) {
        let mut session = Session::new(&game, 0, None).expect("bad data never gets as far as play");
        session.set_storage(Box::new(Slot::default()));
        play(&mut session);
        assert_saves_and_loads(&mut session);
    }
});
