//! A game's text as its saves hold it. It is worked out once, since a large game has tens of megabytes of it.

use std::io::Read;
use std::sync::OnceLock;

use flate2::Compression;
use flate2::read::{DeflateDecoder, DeflateEncoder};

use super::document::{self, Document};
use crate::format::script::Script;
use crate::{Result, limits};

/// A longer text is deflated, under the key `packed`. A shorter one stays readable.
const PLAIN_BYTES: usize = 256 << 10;

pub struct Transcript {
    pub script: Script,
    /// Its keys in a save, and its [`checksum`].
    stored: OnceLock<(String, u32)>,
}

impl Transcript {
    pub fn new(script: Script) -> Self {
        Self { script, stored: OnceLock::new() }
    }

    pub fn stored(&self) -> &(String, u32) {
        self.stored.get_or_init(|| {
            let mut keys = document::script_keys(&self.script);
            if keys.len() > PLAIN_BYTES {
                let mut packed = Vec::new();
                let mut encoder = DeflateEncoder::new(keys.as_bytes(), Compression::default());
                encoder.read_to_end(&mut packed).expect("memory can be read");
                keys = document::bytes_key("packed", &packed);
            }
            (keys, checksum(&self.script))
        })
    }

    /// Whether a save holds this very text. A packed one is told without unpacking it, if this release packed it.
    pub fn is_in(&self, save: &Document) -> bool {
        let is_own = |packed: &str| self.stored().0.split("'''\n").nth(1) == Some(packed);
        save.text("packed").is_ok_and(is_own) || script_of(save).is_ok_and(|script| script == self.script)
    }
}

/// The text that a save holds.
pub fn script_of(save: &Document) -> Result<Script> {
    if !save.table.contains_key("packed") {
        return save.script();
    }
    let (packed, mut keys) = (save.bytes("packed")?, String::new());
    let read = DeflateDecoder::new(&packed[..]).take(limits::PACK_BYTES).read_to_string(&mut keys);
    let table = read.ok().and_then(|_| keys.parse().ok());
    Document { table: table.ok_or_else(|| save.sort.damaged("`packed` is no game's text"))?, ..*save }
        .script()
}

/// A save's state names triggers by their numbers, so it fits only the very text that it was saved with.
pub fn checksum(script: &Script) -> u32 {
    let mut crc = flate2::Crc::new();
    let lines = script.game.iter().chain(&script.levels).flat_map(|text| text.lines());
    lines.for_each(|line| crc.update(line.trim_end().as_bytes()));
    crc.sum()
}
