//! A sound's file, built in or loaded.

use std::fmt;
use std::path::{Path, PathBuf};

use crate::error::Result;
use crate::files::{Assets, Bytes};
use crate::limits;

/// Without the game nothing is played, so only the names are compiled in.
macro_rules! built_in {
    ($($name:literal)*) => {
        #[cfg(feature = "game")]
        const BUILT_IN: &[(&str, &[u8])] = &[$(($name, include_bytes!(concat!("../../textures/sounds/", $name, ".ogg")))),*];
        #[cfg(not(feature = "game"))]
        const BUILT_IN: &[(&str, &[u8])] = &[$(($name, &[])),*];
    };
}

built_in! {
    "step" "land" "hurt" "die" "pickup" "chime" "teleport" "win" "door" "lift" "grind" "locked" "switch"
    "zap" "bang" "whoosh" "boom" "bite" "thud" "growl" "yelp" "groan" "chitter" "squeak" "roar"
    "screech" "clank" "surge"
    "wind" "fire" "water" "hum" "dirge" "march" "lullaby"
}

/// A WAV, Ogg Vorbis, MP3 or FLAC file. A clone shares its bytes.
#[derive(Clone)]
pub struct Sound {
    pub origin: Origin,
    pub bytes: Bytes,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Origin {
    BuiltIn(&'static str),
    File(PathBuf),
}

impl Sound {
    pub fn names() -> impl Iterator<Item = &'static str> {
        BUILT_IN.iter().map(|(name, _)| *name)
    }

    pub fn built_in(name: &str) -> Option<Self> {
        let (name, bytes) = BUILT_IN.iter().find(|(known, _)| *known == name)?;
        Some(Self { origin: Origin::BuiltIn(name), bytes: Bytes::new(*bytes) })
    }

    pub fn load(assets: &Assets, path: &Path) -> Result<Self> {
        let bytes = Bytes::new(assets.bytes(path, limits::SOUND_BYTES)?);
        #[cfg(feature = "game")]
        super::decode::Decoder::new(&bytes).map_err(|cause| cause.about(path))?;
        Ok(Self { origin: Origin::File(assets.real_path(path)), bytes })
    }
}

impl fmt::Debug for Sound {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Sound({:?})", self.origin)
    }
}
