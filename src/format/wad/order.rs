//! Where a level's exits lead.

use super::effect::Onward;
use super::slot::slot;
use crate::files::wad::Name;
use crate::map::trigger::Action;

/// The exits of one level. The default is for a level that is read without the rest of its WAD.
#[derive(Default)]
pub struct Exits<'a> {
    /// All the WAD's levels, and this one's place among them.
    pub levels: &'a [Name],
    pub place: usize,
    /// The game's entries, from that of the WAD's first level on.
    pub entries: &'a [String],
    /// If this is a secret level, the place of the first other that has a secret exit.
    pub way_in: Option<usize>,
}

pub fn is_secret(level: Name) -> bool {
    matches!(slot(level), Some((0, 31 | 32) | (1.., 9)))
}

impl Exits<'_> {
    pub fn to(&self, onward: Onward) -> Action {
        if self.levels.is_empty() {
            return Action::Exit(None);
        }
        match self.destination(onward).unwrap_or(self.levels.len()) {
            next if next == self.place + 1 => Action::Exit(None),
            next => self.entries.get(next).map_or(Action::Win, |entry| Action::Exit(Some(entry.clone()))),
        }
    }

    /// A place among the WAD's levels. There is none after the last.
    fn destination(&self, onward: Onward) -> Option<usize> {
        let Self { levels, place, way_in, .. } = *self;
        let (own, usual_ones) =
            (slot(levels[place]), || (0..levels.len()).filter(|&it| !is_secret(levels[it])));
        let usual = match own.filter(|_| is_secret(levels[place])) {
            Some((episode, _)) => {
                // Doom goes on after the level that has the secret exit, which in its own WADs is a fixed one.
                let back = [16, 4, 6, 7, 3].get(usize::from(episode)).copied().unwrap_or(4);
                let fixed = usual_ones().find(|&it| slot(levels[it]) >= Some((episode, back)));
                fixed.or_else(|| usual_ones().find(|&it| way_in.is_some_and(|way_in| it > way_in)))
            }
            None => usual_ones().find(|&it| it > place),
        };
        let wanted = match onward {
            Onward::Usual => None,
            Onward::Secret => own.map(|(episode, number)| {
                (episode, if episode > 0 { 9 } else { 31 + u32::from(number == 31) })
            }),
            Onward::To(number) => Some((0, number)),
            Onward::End => return None,
        };
        let found = levels.iter().position(|&level| wanted.is_some() && slot(level) == wanted);
        found.filter(|&it| it != place).or(usual)
    }
}
