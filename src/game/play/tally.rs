//! What a level, or a whole game, has come to.

use super::level::Level;

#[derive(Clone, Copy, Default)]
pub struct Tally {
    pub ticks: u32,
    /// How many enemies are dead, and how many there have been.
    pub kills: usize,
    pub enemies: usize,
}

impl Tally {
    pub fn of(level: &Level) -> Self {
        let (kills, enemies) = level.kills();
        Self { ticks: level.played, kills, enemies }
    }

    pub fn with(self, other: Self) -> Self {
        Self {
            ticks: self.ticks.saturating_add(other.ticks),
            kills: self.kills.saturating_add(other.kills),
            enemies: self.enemies.saturating_add(other.enemies),
        }
    }
}
