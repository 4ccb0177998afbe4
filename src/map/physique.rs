//! The player's size and speeds, with those that `[player]` leaves out filled in.

/// Units a second, each second.
pub const GRAVITY: f64 = 12.0;
/// The most units a second that a body moves along an axis.
pub const FASTEST: f64 = 60.0;
/// What a body's steepest slope may be.
pub const SLOPE: std::ops::RangeInclusive<f64> = 0.1..=2.0;

/// In units, and units a second.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Physique {
    pub width: f64,
    pub height: f64,
    pub eye: f64,
    pub step: f64,
    /// The steepest floor that it walks up, as a rise in each unit.
    pub slope: f64,
    pub jump: f64,
    pub walk: f64,
    pub run: f64,
}

impl Physique {
    pub const USUAL: Self =
        Self { width: 0.4, height: 0.7, eye: 0.5, step: 0.35, slope: 1.0, jump: 0.5, walk: 2.8, run: 4.6 };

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
