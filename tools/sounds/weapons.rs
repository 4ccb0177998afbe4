//! Shots and blows.

use crate::clip::Clip;
use crate::instruments::{burst, clank, crackle, thump};
use crate::reverb::hall;
use crate::signal::{Filter, Noise, Oscillator, glide, sine, strike, swell, wander};

pub fn zap() -> Clip {
    let mut wave = Oscillator::default();
    let bolt = Clip::new(0.34, |t| {
        let phase = wave.advance(glide(&[1500.0, 480.0, 240.0, 150.0], t / 0.34));
        // A modulator that is out of tune makes it glassy.
        sine(phase + 0.3 * strike(t, 0.001, 0.12) * sine(1.41 * phase)) * strike(t, 0.003, 0.085)
    });
    bolt.with(0.0, 0.4, burst(&[4500.0, 1200.0], 0.2, 30))
        .with(0.0, 0.5, thump(110.0, 0.14))
        .with(0.02, 0.2, crackle(4000.0, 500.0, 0.28, 31))
        .map(hall(0.35, 0.4))
}

/// The shot, and then the breech.
pub fn bang() -> Clip {
    Clip::silence(0.62)
        .with(0.0, 1.0, burst(&[3500.0, 1200.0], 0.1, 32))
        .with(0.0, 1.0, burst(&[1300.0, 400.0, 180.0], 0.45, 33))
        .with(0.0, 0.8, thump(58.0, 0.28))
        .driven(3.5)
        .with(0.42, 0.13, clank(700.0, 0.06))
        .with(0.5, 0.17, clank(520.0, 0.08))
        .map(hall(0.5, 0.4))
}

pub fn whoosh() -> Clip {
    let (mut noise, mut air, mut flame) = (Noise(34), Filter::default(), Filter::default());
    let rush = Clip::new(0.55, |t| {
        let air = air.band(noise.white(), glide(&[300.0, 1400.0, 800.0, 450.0, 280.0], t / 0.55), 1.8);
        let flame = 2.2 * flame.low(noise.white(), 220.0) * (1.0 + 0.5 * wander(40.0 * t, 35));
        (air + flame) * swell(t, 0.09, 0.12, 0.55)
    });
    rush.normalised().with(0.08, 0.25, crackle(2600.0, 120.0, 0.42, 36))
}

pub fn boom() -> Clip {
    let (mut noise, mut filter) = (Noise(37), Filter::default());
    let rumble = Clip::new(1.1, |t| {
        let cutoff = glide(&[1100.0, 330.0, 190.0, 130.0, 100.0], t / 1.1);
        filter.low(noise.white(), cutoff) * strike(t, 0.006, 0.4)
    });
    rumble
        .normalised()
        .with(0.0, 0.6, thump(44.0, 0.6))
        .with(0.0, 0.5, burst(&[2400.0, 500.0], 0.25, 38))
        .driven(3.0)
        .with(0.12, 0.15, crackle(1500.0, 110.0, 0.9, 39))
        .map(hall(0.8, 0.4))
        .faded(0.4)
}

/// A lunge, teeth that meet, and a crunch.
pub fn bite() -> Clip {
    Clip::silence(0.24)
        .with(0.0, 0.3, burst(&[900.0, 2600.0], 0.08, 40))
        .with(0.05, 0.8, clank(1150.0, 0.035))
        .with(0.05, 0.7, thump(150.0, 0.08))
        .with(0.055, 0.9, crackle(1700.0, 1100.0, 0.16, 41))
        .with(0.07, 0.5, burst(&[1000.0, 400.0], 0.15, 42))
        .driven(1.8)
}

pub fn thud() -> Clip {
    Clip::silence(0.28)
        .with(0.0, 1.0, thump(68.0, 0.27))
        .with(0.0, 1.3, burst(&[700.0, 220.0], 0.2, 43))
        .driven(2.0)
}
