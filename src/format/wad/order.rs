//! What a level's name says: its sky, and where its exits lead.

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

fn is_secret(level: Name) -> bool {
    matches!(slot(level), Some((0, 31 | 32) | (1.., 9)))
}

/// The places among a WAD's levels that the usual exit and the secret one lead to. There is none after the last.
pub fn exits(levels: &[Name], place: usize) -> [Option<usize>; 2] {
    let (own, usual_ones) = (slot(levels[place]), || (0..levels.len()).filter(|&it| !is_secret(levels[it])));
    let usual = match own.filter(|_| is_secret(levels[place])) {
        Some((episode, _)) => {
            // Doom goes on after the level that has the secret exit.
            let back = [16, 4, 6, 7, 3].get(usize::from(episode)).copied().unwrap_or(4);
            usual_ones().find(|&it| slot(levels[it]) >= Some((episode, back)))
        }
        None => usual_ones().find(|&it| it > place),
    };
    let hidden =
        own.map(|(episode, number)| (episode, if episode > 0 { 9 } else { 31 + u32::from(number == 31) }));
    let secret = levels.iter().position(|&level| hidden.is_some() && slot(level) == hidden);
    [usual, secret.filter(|&it| it != place).or(usual)]
}
