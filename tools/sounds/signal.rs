//! Sources, filters and envelopes. Times are in seconds, and frequencies in hertz.
//!
//! Transcendental functions come from `libm`, because the platform's own may
//! round differently and the sounds must be the same on every computer.

use std::f64::consts::{PI, TAU};

use libm::{exp, pow, sin, tan};

/// Samples a second, while a sound is being made.
pub const RATE: f64 = 22_050.0;

/// A sine wave, of a phase in whole cycles.
pub fn sine(cycles: f64) -> f64 {
    sin(TAU * cycles)
}

/// Eases from 0 at `from` to 1 at `to`; `from` may be the larger.
pub fn ease(from: f64, to: f64, time: f64) -> f64 {
    let t = ((time - from) / (to - from)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

/// Rises over `attack`, and falls to 1/e in each `decay`.
pub fn strike(time: f64, attack: f64, decay: f64) -> f64 {
    ease(0.0, attack, time) * exp(-time / decay)
}

/// Rises over `attack`, holds until `release`, and is silent at `end`.
pub fn swell(time: f64, attack: f64, release: f64, end: f64) -> f64 {
    ease(0.0, attack, time) * ease(end, release, time)
}

/// Slides through positive `values`, which are spread evenly over `progress` from 0 to 1.
/// Equal times cover equal ratios, which is how pitch is heard.
pub fn glide(values: &[f64], progress: f64) -> f64 {
    let place = progress.clamp(0.0, 1.0) * (values.len() - 1) as f64;
    let index = (place as usize).min(values.len() - 2);
    values[index] * pow(values[index + 1] / values[index], place - index as f64)
}

/// A repeatable stream of random numbers, from a seed.
pub struct Noise(pub u64);

impl Noise {
    /// From `low` up to `high`.
    pub fn between(&mut self, low: f64, high: f64) -> f64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let bits = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        low + (high - low) * (bits >> 11) as f64 / (1u64 << 53) as f64
    }

    pub fn white(&mut self) -> f64 {
        self.between(-1.0, 1.0)
    }

    /// Silence, but for about `density` impulses a second.
    pub fn dust(&mut self, density: f64) -> f64 {
        if self.between(0.0, RATE) < density { self.white() } else { 0.0 }
    }
}

/// A smooth random curve from -1 to 1, which takes a new course at each whole `place`.
pub fn wander(place: f64, seed: u64) -> f64 {
    let knot = |index: u64| Noise((seed << 32) + index).white();
    let (from, to) = (knot(place as u64), knot(place as u64 + 1));
    from + (to - from) * ease(0.0, 1.0, place.fract())
}

/// A wave whose frequency may change from one sample to the next.
#[derive(Default)]
pub struct Oscillator {
    cycles: f64,
}

impl Oscillator {
    pub fn advance(&mut self, frequency: f64) -> f64 {
        self.cycles += frequency / RATE;
        self.cycles
    }

    pub fn sine(&mut self, frequency: f64) -> f64 {
        sine(self.advance(frequency))
    }

    /// A sawtooth whose jump is rounded over two samples, against aliasing.
    pub fn saw(&mut self, frequency: f64) -> f64 {
        let (phase, step) = (self.advance(frequency).fract(), frequency / RATE);
        let (after, before) = ((1.0 - phase / step).max(0.0), (1.0 - (1.0 - phase) / step).max(0.0));
        2.0 * phase - 1.0 + after * after - before * before
    }
}

/// A two-pole state-variable filter, which stays stable while it is swept.
#[derive(Default)]
pub struct Filter {
    state: [f64; 2],
}

impl Filter {
    /// The low and band outputs.
    fn run(&mut self, input: f64, frequency: f64, q: f64) -> (f64, f64) {
        let gain = tan(PI * frequency.min(0.45 * RATE) / RATE);
        let band = (self.state[0] + gain * (input - self.state[1])) / (1.0 + gain * (gain + 1.0 / q));
        let low = self.state[1] + gain * band;
        self.state = [2.0 * band - self.state[0], 2.0 * low - self.state[1]];
        (low, band / q)
    }

    pub fn low(&mut self, input: f64, cutoff: f64) -> f64 {
        self.run(input, cutoff, 0.7).0
    }

    pub fn high(&mut self, input: f64, cutoff: f64) -> f64 {
        let (low, band) = self.run(input, cutoff, 0.7);
        input - low - band
    }

    /// Passes `centre` unchanged, in a band that is `centre / q` wide.
    pub fn band(&mut self, input: f64, centre: f64, q: f64) -> f64 {
        self.run(input, centre, q).1
    }
}
