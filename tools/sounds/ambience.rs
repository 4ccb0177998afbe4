//! Loops that belong to a place.

use crate::clip::Clip;
use crate::instruments::burst;
use crate::signal::{Filter, Noise, Oscillator, sine, strike, wander};

pub fn wind() -> Clip {
    const SECONDS: f64 = 4.0;
    let mut noise = Noise(100);
    let [mut rush, mut whistle, mut soften]: [Filter; 3] = Default::default();
    Clip::seamless(SECONDS, |t| {
        let lap = t / SECONDS;
        let gust = 0.6 * sine(lap) + 0.3 * sine(2.0 * lap + 0.3) + 0.15 * sine(5.0 * lap);
        let rush = rush.band(noise.white(), 330.0 + 110.0 * gust, 1.1);
        let whistle = whistle.band(noise.white(), 680.0 + 130.0 * gust, 16.0);
        soften.low(rush + 1.3 * whistle, 1600.0) * (1.0 + 0.28 * gust)
    })
}

pub fn fire() -> Clip {
    const SECONDS: f64 = 3.0;
    let mut noise = Noise(101);
    let [mut flame, mut hiss]: [Filter; 2] = Default::default();
    let mut clip = Clip::seamless(SECONDS, |t| {
        let flame = flame.low(noise.white(), 240.0) * (1.0 + 0.35 * wander(11.0 * t, 102));
        2.0 * flame + hiss.band(0.05 * noise.white() + noise.dust(140.0), 2600.0, 1.2)
    });
    for seed in 0..42 {
        let (centre, size) = (noise.between(900.0, 3400.0), noise.between(0.3, 1.0));
        let pop = burst(&[centre, 0.7 * centre], 0.008 + 0.02 * size, seed);
        clip.add(noise.between(0.0, SECONDS), size * size, &pop);
    }
    clip
}

/// A stream is a crowd of bubbles, each of which rises in pitch as it fades.
pub fn water() -> Clip {
    const SECONDS: f64 = 3.0;
    let (mut noise, mut filter) = (Noise(103), Filter::default());
    let mut clip = Clip::seamless(SECONDS, |t| {
        0.9 * filter.band(noise.white(), 900.0 + 250.0 * wander(7.0 * t, 104), 0.8)
    });
    for _ in 0..260 {
        let (root, mut wave) = (noise.between(18.0, 44.0), Oscillator::default());
        let (pitch, life) = (root * root, 0.45 / root);
        let bubble =
            Clip::new(6.0 * life, |t| wave.sine(pitch * (1.0 + 0.13 * t / life)) * strike(t, 0.003, life));
        clip.add(noise.between(0.0, SECONDS), noise.between(0.1, 1.0), &bubble.faded(life));
    }
    clip
}

pub fn hum() -> Clip {
    /// Hertz and strength. Each fits the loop a whole number of times, and near pairs beat.
    const PARTIALS: [(f64, f64); 9] = [
        (55.0, 0.7),
        (110.0, 1.0),
        (110.5, 0.3),
        (165.0, 0.5),
        (220.0, 0.4),
        (221.0, 0.2),
        (330.0, 0.16),
        (331.5, 0.1),
        (660.5, 0.04),
    ];
    // Scattering the phases keeps the peaks of the partials apart.
    Clip::new(2.0, |t| PARTIALS.iter().map(|(pitch, gain)| gain * sine(pitch * t + 3.7 * gain)).sum())
}
