//! Stretches of sound: making them, mixing them and closing them into loops.

use libm::tanh;

use crate::signal::{RATE, ease, sine};

/// Mono samples at [`RATE`], of any loudness.
pub struct Clip(pub Vec<f64>);

pub fn samples_in(seconds: f64) -> usize {
    (seconds * RATE).round() as usize
}

impl Clip {
    /// Calls `source` with the time of each sample, in order.
    pub fn new(seconds: f64, mut source: impl FnMut(f64) -> f64) -> Self {
        Self((0..samples_in(seconds)).map(|index| source(index as f64 / RATE)).collect())
    }

    pub fn silence(seconds: f64) -> Self {
        Self::new(seconds, |_| 0.0)
    }

    /// A loop of noise, whose overrun fades into its start at constant power.
    pub fn seamless(seconds: f64, source: impl FnMut(f64) -> f64) -> Self {
        const OVERLAP: f64 = 0.4;
        let mut clip = Self::new(seconds + OVERLAP, source);
        let overrun = clip.0.split_off(samples_in(seconds));
        for (index, (start, end)) in clip.0.iter_mut().zip(&overrun).enumerate() {
            let quarter = 0.25 * index as f64 / overrun.len() as f64;
            *start = *start * sine(quarter) + end * sine(0.25 - quarter);
        }
        clip
    }

    /// Mixes in `other` from `time`. What passes the end comes round to the start, as a loop needs.
    pub fn add(&mut self, time: f64, gain: f64, other: &Self) {
        let (start, length) = (samples_in(time), self.0.len());
        for (index, sample) in other.0.iter().enumerate() {
            self.0[(start + index) % length] += gain * sample;
        }
    }

    /// Mixes in `other` from `time`, with its peak at `peak`, and grows to hold it.
    pub fn with(mut self, time: f64, peak: f64, other: Self) -> Self {
        self.0.resize(self.0.len().max(samples_in(time) + other.0.len()), 0.0);
        self.add(time, peak, &other.faded(0.02).normalised());
        self
    }

    /// Scales the peak to 1.
    pub fn normalised(self) -> Self {
        let peak = self.0.iter().fold(f64::MIN_POSITIVE, |peak, sample| sample.abs().max(peak));
        self.map(|sample| sample / peak)
    }

    /// Squashes the peaks, which adds grit and body. A `drive` of 1 is mild.
    pub fn driven(self, drive: f64) -> Self {
        self.normalised().map(|sample| tanh(drive * sample))
    }

    /// Brings the last `seconds` down to silence.
    pub fn faded(mut self, seconds: f64) -> Self {
        for (index, sample) in self.0.iter_mut().rev().enumerate() {
            *sample *= ease(0.0, seconds, index as f64 / RATE);
        }
        self
    }

    pub fn map(self, process: impl FnMut(f64) -> f64) -> Self {
        Self(self.0.into_iter().map(process).collect())
    }

    /// Like `map`, for a loop: a first lap fills the memory of `process`, so that no seam is left.
    pub fn map_round(self, mut process: impl FnMut(f64) -> f64) -> Self {
        for &sample in &self.0 {
            process(sample);
        }
        self.map(process)
    }
}
