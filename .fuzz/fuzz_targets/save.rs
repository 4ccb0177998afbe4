//! A saved game is refused or plays on, whatever is changed in its state. Each three bytes of the input
//! are a place and a value. The checksum is mended, or nothing would get past it.
#![no_main]

mod common;

use std::io::{Read, Write};
use std::sync::LazyLock;

use base64::prelude::*;
use common::{Slot, play, press};
use skycaster::Assets;
use skycaster::game::{Game, Key, Session};

const GAME: &str = include_str!("../samples/save.toml");
const STATE: &str = "state = '''";

struct Sample {
    game: Game,
    /// The text before the state, and the state's bytes before its checksum.
    heading: String,
    signature: Vec<u8>,
    state: Vec<u8>,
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
    let is_sum = |&at: &usize| bytes[at..at + 4] == checksum(&bytes[at + 4..]);
    let (at, mut state) = ((0..64).find(is_sum).unwrap(), Vec::new());
    flate2::read::DeflateDecoder::new(&bytes[at + 4..]).read_to_end(&mut state).unwrap();
    Sample { game, heading: heading.into(), signature: bytes[..at].into(), state }
});

fn checksum(bytes: &[u8]) -> [u8; 4] {
    let mut crc = flate2::Crc::new();
    crc.update(bytes);
    crc.sum().to_le_bytes()
}

libfuzzer_sys::fuzz_target!(|changes: &[u8]| {
    let (Sample { game, heading, signature, .. }, mut state) = (&*SAMPLE, SAMPLE.state.clone());
    for &[low, high, value] in changes.as_chunks().0 {
        state[usize::from(u16::from_le_bytes([low, high])) % SAMPLE.state.len()] = value;
    }
    let mut encoder = flate2::write::DeflateEncoder::new(Vec::new(), flate2::Compression::none());
    encoder.write_all(&state).unwrap();
    let packed = encoder.finish().unwrap();
    let code = BASE64_STANDARD.encode([signature, &checksum(&packed)[..], &packed].concat());
    let (mut session, slot) = (Session::new(game, 0, None).unwrap(), Slot::default());
    session.set_storage(Box::new(slot.clone()));
    *slot.0.lock().unwrap() = format!("{heading}{STATE}{code}'''").into();
    if press(&mut session, Key::Function(9)).is_empty() {
        play(&mut session);
    }
});
