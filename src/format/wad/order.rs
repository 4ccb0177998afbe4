//! Where a level's exits lead.

use super::slot::slot;
use crate::files::wad::Name;
use crate::map::trigger::Action;

fn is_secret(level: Name) -> bool {
    matches!(slot(level), Some((0, 31 | 32) | (1.., 9)))
}

/// The places among a WAD's levels that the usual exit and the secret one lead to. There is none after the last.
fn destinations(levels: &[Name], place: usize) -> [Option<usize>; 2] {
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

/// What the usual exit and the secret one do. A WAD's `levels` are all among a game's `entries`, from `first` on.
pub fn exits(levels: &[Name], place: usize, entries: &[String], first: usize) -> [Action; 2] {
    destinations(levels, place).map(|next| match next.unwrap_or(levels.len()) {
        next if next == place + 1 => Action::Exit(None),
        next => entries.get(first + next).map_or(Action::Win, |entry| Action::Exit(Some(entry.clone()))),
    })
}
