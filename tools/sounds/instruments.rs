//! Notes and blows, for both the music and the effects.
//!
//! A pitched instrument takes a frequency in hertz and the seconds for which it is held.

use libm::exp;

use crate::clip::Clip;
use crate::signal::{Filter, Noise, Oscillator, ease, glide, sine, strike, swell};

/// A struck body. Each partial is a ratio to `pitch`, a strength, and a share of `seconds` to fade in.
fn struck(pitch: f64, seconds: f64, partials: &[(f64, f64, f64)]) -> Clip {
    let ring = |t: f64| {
        let partial = |&(ratio, gain, life): &(f64, f64, f64)| {
            gain * sine(pitch * ratio * t) * strike(t, 0.003, life * seconds / 4.0)
        };
        partials.iter().map(partial).sum()
    };
    Clip::new(seconds, ring).faded(0.3 * seconds)
}

/// Its partials are in tune, so that it can play a melody.
pub fn celesta(pitch: f64, seconds: f64) -> Clip {
    struck(pitch, seconds, &[(1.0, 1.0, 1.0), (2.0, 0.3, 0.6), (3.0, 0.08, 0.4), (4.0, 0.16, 0.2)])
}

/// A church bell, with its minor third.
pub fn bell(pitch: f64, seconds: f64) -> Clip {
    let partials = [
        (0.5, 0.5, 1.2),
        (1.0, 0.8, 1.0),
        (1.19, 0.5, 0.8),
        (1.5, 0.2, 0.6),
        (2.0, 0.7, 0.6),
        (3.0, 0.3, 0.3),
    ];
    struck(pitch, seconds, &partials)
}

/// An iron bar, whose partials are out of tune.
pub fn clank(pitch: f64, seconds: f64) -> Clip {
    let partials = [(1.0, 1.0, 1.0), (1.58, 0.7, 0.8), (2.76, 0.8, 0.6), (4.13, 0.5, 0.4), (5.4, 0.4, 0.3)];
    struck(pitch, seconds, &partials)
}

pub fn harp(pitch: f64, seconds: f64) -> Clip {
    let partials = [(1.0, 1.0, 1.2), (2.0, 0.5, 0.7), (3.0, 0.25, 0.5), (4.0, 0.12, 0.3), (5.0, 0.06, 0.2)];
    struck(pitch, seconds + 1.0, &partials)
}

/// A soft wind instrument, whose vibrato grows as a note is held.
pub fn flute(pitch: f64, seconds: f64) -> Clip {
    let mut wave = Oscillator::default();
    Clip::new(seconds + 0.15, |t| {
        let phase = wave.advance(pitch * (1.0 + 0.005 * ease(0.15, 0.8, t) * sine(4.8 * t)));
        let tone =
            sine(phase) + 0.3 * sine(2.0 * phase) + 0.22 * sine(3.0 * phase) + 0.05 * sine(5.0 * phase);
        tone * swell(t, 0.09, seconds - 0.1, seconds + 0.15) * exp(-0.15 * t)
    })
}

/// A slow, dull section, slightly out of tune with itself.
pub fn strings(pitch: f64, seconds: f64) -> Clip {
    let mut players = [(0.9965, 0.5), (1.0, 1.0), (1.0041, 0.5)].map(|part| (part, Oscillator::default()));
    let mut filter = Filter::default();
    Clip::new(seconds + 0.35, |t| {
        let section: f64 =
            players.iter_mut().map(|((tune, gain), wave)| *gain * wave.saw(pitch * *tune)).sum();
        filter.low(section, 500.0 + 2.0 * pitch) * swell(t, 0.35, seconds - 0.1, seconds + 0.35)
    })
}

/// Brass, which is brightest just after the start of a note.
pub fn horn(pitch: f64, seconds: f64) -> Clip {
    let (mut wave, mut filter) = (Oscillator::default(), Filter::default());
    Clip::new(seconds + 0.05, |t| {
        let buzz = wave.saw(pitch * (1.0 + 0.005 * ease(0.15, 0.5, t) * sine(5.5 * t)));
        let brightness = 2.2 + 3.5 * strike(t, 0.05, 0.25);
        filter.low(buzz, pitch * brightness) * swell(t, 0.025, seconds - 0.06, seconds + 0.05)
    })
}

/// A plucked bass, with enough harmonics to be heard on small speakers.
pub fn bass(pitch: f64, seconds: f64) -> Clip {
    let (mut wave, mut filter) = (Oscillator::default(), Filter::default());
    let pluck = |t: f64| filter.low(wave.saw(pitch), 350.0 + 1100.0 * exp(-t / 0.06)) * strike(t, 0.005, 0.5);
    Clip::new(seconds, pluck).faded(0.04)
}

/// A drum or a heavy blow, whose pitch drops to `pitch`.
pub fn thump(pitch: f64, seconds: f64) -> Clip {
    let mut wave = Oscillator::default();
    let blow = |t: f64| wave.sine(pitch * (1.0 + 1.6 * exp(-t / 0.025))) * strike(t, 0.002, seconds / 4.0);
    Clip::new(seconds, blow).faded(0.3 * seconds)
}

/// A burst of noise, in a wide band that slides through `centres`.
pub fn burst(centres: &[f64], seconds: f64, seed: u64) -> Clip {
    let (mut noise, mut filter) = (Noise(seed), Filter::default());
    let puff = |t: f64| {
        filter.band(noise.white(), glide(centres, t / seconds), 0.9) * strike(t, 0.002, seconds / 4.0)
    };
    Clip::new(seconds, puff).faded(0.3 * seconds).normalised()
}

/// Grit or embers: `density` ticks a second around `centre` hertz, dying away.
pub fn crackle(centre: f64, density: f64, seconds: f64, seed: u64) -> Clip {
    let (mut noise, mut filter) = (Noise(seed), Filter::default());
    Clip::new(seconds, |t| filter.band(noise.dust(density), centre, 2.0) * ease(seconds, 0.0, t))
}
