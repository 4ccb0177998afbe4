//! Any text gives a printable error, or a recording whose first second replays.
#![no_main]

use skycaster::Assets;
use skycaster::game::{Recording, Session};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let replay = || {
        let recording = Recording::load(&Assets::memory([("a.rec", bytes.to_vec())]), "a.rec")?;
        let game = recording.game()?;
        if game.levels().iter().all(|map| map.width() * map.height() <= 4096) {
            let mut session = Session::replay(&recording, &game)?;
            (0..60).try_for_each(|_| session.step().map(drop))?;
        }
        Ok::<(), skycaster::Error>(())
    };
    if let Err(error) = replay() {
        assert!(error.to_string().chars().all(|c| c == '\n' || !c.is_control()));
    }
});
