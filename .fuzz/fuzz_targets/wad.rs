//! Any bytes give a printable error, or a game that can be played, saved and loaded.
#![no_main]

mod common;

use common::{Slot, assert_saves_and_loads, play};
use skycaster::Assets;
use skycaster::game::{Game, Session};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    match Game::load(&Assets::memory([("a.wad", bytes.to_vec())]), "a.wad") {
        Err(error) => assert!(error.to_string().chars().all(|c| c == '\n' || !c.is_control())),
        Ok(game) if game.levels().iter().all(|map| map.width() * map.height() <= 4096) => {
            let mut session = Session::new(&game, 0, None).expect("bad data never gets as far as play");
            session.set_storage(Box::new(Slot::default()));
            play(&mut session);
            assert_saves_and_loads(&mut session);
        }
        Ok(_) => {}
    }
});
