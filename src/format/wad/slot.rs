//! What a level's name says: its place among Doom's levels, and its sky.

use crate::files::wad::Name;

/// The episode and the number of `E2M3`. `MAP07` is in episode 0.
pub fn slot(name: Name) -> Option<(u8, u32)> {
    let (episode, digits) = match name.bytes() {
        [b'E', episode @ b'1'..=b'9', b'M', digits @ ..] => (episode - b'0', digits),
        [b'M', b'A', b'P', digits @ ..] => (0, digits),
        _ => return None,
    };
    Some((episode, str::from_utf8(digits).ok()?.parse().ok()?))
}

pub fn sky(level: Name) -> Name {
    let number = match slot(level) {
        Some((episode @ 1..=4, _)) => episode,
        Some((0, 12..=20)) => 2,
        Some((0, 21..)) => 3,
        _ => 1,
    };
    Name::new(format!("SKY{number}"))
}
