//! A saved game is refused or plays on, whatever is changed in its state.
#![no_main]

mod common;
mod tampering;

use std::sync::LazyLock;

use base64::prelude::*;
use common::{Slot, play, press};
use skycaster::Assets;
use skycaster::game::{Game, Key, Session};
use tampering::Unpacked;

const GAME: &str = include_str!("../samples/save.toml");
const STATE: &str = "state = '''";

struct Sample {
    game: Game,
    /// The text before the state.
    heading: String,
    state: Unpacked,
}

static SAMPLE: LazyLock<Sample> = LazyLock::new(|| {
    let game = Game::load(&Assets::memory([("a.toml", GAME.as_bytes())]), "a.toml").unwrap();
    let (mut session, slot) = (Session::new(&game, 0, None).unwrap(), Slot::default());
    session.set_storage(Box::new(slot.clone()));
    play(&mut session);
    press(&mut session, Key::Function(5));
    let text = String::from_utf8(slot.0.lock().unwrap().clone()).unwrap();
    let (heading, code) = text.split_once(STATE).unwrap();
    let bytes = BASE64_STANDARD.decode(code.replace(['\n', '\''], "")).unwrap();
    Sample { game, heading: heading.into(), state: Unpacked::of(&bytes) }
});

libfuzzer_sys::fuzz_target!(|changes: &[u8]| {
    let Sample { game, heading, state } = &*SAMPLE;
    let code = BASE64_STANDARD.encode(state.changed(changes));
    let (mut session, slot) = (Session::new(game, 0, None).unwrap(), Slot::default());
    session.set_storage(Box::new(slot.clone()));
    *slot.0.lock().unwrap() = format!("{heading}{STATE}{code}'''").into();
    if press(&mut session, Key::Function(9)).is_empty() {
        play(&mut session);
    }
});
