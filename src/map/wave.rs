//! How a sector's light comes and goes.

/// A way in which a cell's light goes between `light` and `low_light`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Wave {
    /// It fades down and up again evenly, once in a period.
    Pulse,
    /// It is low, but for a flash of a seventh of a second in each period.
    Strobe,
    /// It is high, and drops for a moment at random, about once in a period.
    Blink,
    /// It takes a new level at random in each period, as a flame does.
    Flicker,
}

impl Wave {
    pub(crate) const ALL: [Self; 4] = [Self::Pulse, Self::Strobe, Self::Blink, Self::Flicker];
    pub(crate) const NAMES: [&str; 4] = ["pulse", "strobe", "blink", "flicker"];

    /// From 0, for the low light, to 1. Times are in seconds, and `seed` sets random waves apart.
    pub(crate) fn share(self, time: f64, period: f64, seed: u32) -> f64 {
        /// In seconds.
        const FLASH: f64 = 1.0 / 7.0;
        let (beat, into) = ((time / period).floor(), time.rem_euclid(period));
        let random = || noise(u64::from(seed) << 32, beat);
        match self {
            Self::Pulse => (2.0 * into / period - 1.0).abs(),
            Self::Strobe => f64::from(into < FLASH.min(period / 2.0)),
            Self::Blink => f64::from(
                !(0.0..FLASH.min(period / 2.0)).contains(&(into - period * (0.05 + 0.8 * random()))),
            ),
            Self::Flicker => random(),
        }
    }
}

/// A number from 0 to 1 for each whole `beat`.
pub(super) fn noise(seed: u64, beat: f64) -> f64 {
    let scatter = |bits: u64| (bits ^ bits >> 31).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (scatter(scatter(seed.wrapping_add(beat as i64 as u64))) >> 56) as f64 / 255.0
}
