//! What a level, or a whole game, has come to.

use super::finds::Finds;
use super::level::Level;
use crate::codec::record;

/// Each count of what the player has done comes with how many there were to do.
#[derive(Clone, Copy, Default)]
pub struct Tally {
    pub ticks: u32,
    pub kills: usize,
    pub enemies: usize,
    pub taken: usize,
    pub items: usize,
    pub found: usize,
    pub secrets: usize,
}

record!(Tally { ticks, kills, enemies, taken = 0, items = 0, found = 0, secrets = 0 });

impl Level {
    /// For when a trigger has been set off.
    pub(super) fn find_secret(&mut self, trigger: usize) {
        if self.finds.hidden.remove(&trigger) {
            self.finds.found = self.finds.found.saturating_add(1);
            self.announce("You found a secret!".into());
            self.cue_own("secret", None);
        }
    }

    /// For when a wall has been pushed. Where secrets are counted, only those are told of.
    pub(super) fn find_push_wall(&mut self) {
        if Tally::of(self).secrets == 0 {
            self.announce("You found a secret!".into());
        }
    }
}

impl Tally {
    pub fn of(level: &Level) -> Self {
        let ((kills, enemies), &Finds { ref untaken, taken, ref hidden, found }) =
            (level.kills(), &level.finds);
        let (items, secrets) = (taken.saturating_add(untaken.len()), found.saturating_add(hidden.len()));
        Self { ticks: level.played, kills, enemies, taken, items, found, secrets }
    }

    pub fn with(self, other: Self) -> Self {
        let sum = |count: fn(Self) -> usize| count(self).saturating_add(count(other));
        Self {
            ticks: self.ticks.saturating_add(other.ticks),
            kills: sum(|it| it.kills),
            enemies: sum(|it| it.enemies),
            taken: sum(|it| it.taken),
            items: sum(|it| it.items),
            found: sum(|it| it.found),
            secrets: sum(|it| it.secrets),
        }
    }

    /// Lines of one width, without the counts of which there was nothing to do.
    pub fn table(self) -> String {
        let counts = [
            ("Kills", self.kills, self.enemies),
            ("Items", self.taken, self.items),
            ("Secrets", self.found, self.secrets),
        ];
        let counts = counts.into_iter().filter(|(.., all)| *all > 0);
        let rows = counts
            .map(|(name, done, all)| (name, format!("{done}/{all}")))
            .chain([("Time", clock(self.ticks))]);
        rows.map(|(name, value)| format!("{name:7} {value:>10}")).collect::<Vec<_>>().join("\n")
    }
}

/// As `3:07`, or `1:03:07`.
pub fn clock(ticks: u32) -> String {
    let (hours, minutes, seconds) = (ticks / 216_000, ticks / 3600 % 60, ticks / 60 % 60);
    if hours > 0 { format!("{hours}:{minutes:02}:{seconds:02}") } else { format!("{minutes}:{seconds:02}") }
}
