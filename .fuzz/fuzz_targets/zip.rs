//! Any bytes give a game or a printable error.
#![no_main]

use skycaster::Assets;
use skycaster::game::Game;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Err(error) = Game::load(&Assets::memory([("a.zip", bytes.to_vec())]), "a.zip") {
        assert!(error.to_string().chars().all(|c| c == '\n' || !c.is_control()));
    }
});
