//! The last step for every sound: no offset, clean ends, a set peak and 16 bits.

use std::f64::consts::PI;

use crate::clip::Clip;
use crate::signal::{Filter, RATE, ease, sine};

/// In hertz. Anything lower uses up headroom without being heard.
const LOWEST: f64 = 35.0;

pub struct Track {
    pub rate: u32,
    pub samples: Vec<i16>,
}

fn track(clip: Clip, rate: f64, peak: f64) -> Track {
    let quantise = |sample: f64| (sample * peak * f64::from(i16::MAX)).round() as i16;
    Track { rate: rate as u32, samples: clip.normalised().0.into_iter().map(quantise).collect() }
}

/// A sound that plays once, from silence to silence.
pub fn effect(clip: Clip, peak: f64) -> Track {
    let mut filter = Filter::default();
    let mut clip = clip.map(|sample| filter.high(sample, LOWEST)).faded(0.05);
    for (index, sample) in clip.0.iter_mut().enumerate() {
        *sample *= ease(0.0, 0.001, index as f64 / RATE);
    }
    track(clip, RATE, peak)
}

/// A loop, at half the rate to halve its size.
pub fn endless(clip: Clip, peak: f64) -> Track {
    let mut filter = Filter::default();
    track(halved(&clip.map_round(|sample| filter.high(sample, LOWEST))), RATE / 2.0, peak)
}

/// Every other sample of a loop, after a windowed sinc has removed what would alias.
fn halved(clip: &Clip) -> Clip {
    /// In samples, each way.
    const REACH: usize = 32;
    /// In cycles a sample.
    const CUTOFF: f64 = 0.22;
    let weight = |tap: usize| {
        let offset = tap.abs_diff(REACH) as f64;
        let sinc = if tap == REACH { 2.0 * CUTOFF } else { sine(CUTOFF * offset) / (PI * offset) };
        sinc * ease(REACH as f64, 0.0, offset)
    };
    let weights: Vec<f64> = (0..2 * REACH).map(weight).collect();
    let length = clip.0.len();
    let around = |centre: usize| {
        let taps = weights.iter().zip(centre + length - REACH..);
        taps.map(|(weight, index)| weight * clip.0[index % length]).sum()
    };
    Clip((0..length).step_by(2).map(around).collect())
}
