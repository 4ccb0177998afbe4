//! The player's size and speeds, with those that `[player]` leaves out filled in.

use super::rules::Player;

/// Units a second, each second.
pub const GRAVITY: f64 = 12.0;
/// The most units a second that a body moves along an axis.
pub const FASTEST: f64 = 60.0;

/// In units, and units a second.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Physique {
    pub width: f64,
    pub height: f64,
    pub eye: f64,
    pub step: f64,
    pub jump: f64,
    pub walk: f64,
    pub run: f64,
}

impl Physique {
    pub const USUAL: Self =
        Self { width: 0.4, height: 0.7, eye: 0.5, step: 0.35, jump: 0.5, walk: 2.8, run: 4.6 };

    /// The highest ledge that a jump and then a step get onto.
    pub fn climb(&self) -> f64 {
        self.jump + self.step
    }

    /// The widest gap in level ground that a running jump clears.
    pub fn leap(&self) -> f64 {
        let seconds_to_fall = |height: f64| (2.0 * height / GRAVITY).sqrt();
        self.width + self.run * (seconds_to_fall(self.jump) + seconds_to_fall(self.climb()))
    }

    /// How much further its sides are from its centre than usual. All that it reaches for is so much further.
    pub fn girth(&self) -> f64 {
        ((self.width - Self::USUAL.width) / 2.0).max(0.0)
    }
}

impl Player {
    /// As [`physique`](Self::physique), at the pace of one who holds every power of speed.
    pub fn physique_at_best(&self) -> Physique {
        let (physique, haste) = (self.physique(), self.speed.values().map(|it| it.max(1.0)).product::<f64>());
        Physique { run: (physique.run * haste.min(1e6)).min(FASTEST), ..physique }
    }

    /// If only one of the height and the eye is given, the other gives way so that the eye is in the body.
    pub fn physique(&self) -> Physique {
        const BROW: f64 = 0.05;
        let (usual, &Self { width, step, jump, walk, run, .. }) = (Physique::USUAL, self);
        let height = self.height.unwrap_or(usual.height.max(self.eye.unwrap_or(0.0) + BROW));
        let eye = if height > usual.eye { usual.eye } else { height * usual.eye / usual.height };
        Physique { width, height, eye: self.eye.unwrap_or(eye), step, jump, walk, run: run.max(walk) }
    }
}
