//! The moving parts of a level.

use crate::clip::Clip;
use crate::instruments::{burst, clank, crackle, thump};
use crate::signal::{Filter, Noise, Oscillator, glide, swell, wander};

/// Something heavy that is dragged: noise around `centre` hertz, which catches `judder` times a second.
fn scrape(centre: f64, judder: f64, seconds: f64, seed: u64) -> Clip {
    let (mut noise, mut rumble, mut rasp) = (Noise(seed), Filter::default(), Filter::default());
    Clip::new(seconds, |t| {
        let (hiss, grip) = (noise.white(), 0.6 + 0.4 * wander(judder * t, seed));
        let rasp = rasp.band(hiss, centre * (1.0 + 0.25 * wander(9.0 * t, seed + 1)), 2.0);
        (1.3 * rumble.low(hiss, 170.0) + rasp * grip) * grip * swell(t, 0.06, seconds - 0.12, seconds)
    })
}

/// A hinge: slow slips, each of which rings the wood.
fn creak(seconds: f64) -> Clip {
    let (mut slips, mut low, mut high) = (Oscillator::default(), Filter::default(), Filter::default());
    Clip::new(seconds, |t| {
        let slip = slips.saw(glide(&[45.0, 95.0, 70.0], t / seconds) * (1.0 + 0.12 * wander(40.0 * t, 10)));
        (low.band(slip, 480.0, 9.0) + high.band(slip, 1130.0, 12.0)) * swell(t, 0.08, 0.6 * seconds, seconds)
    })
}

pub fn door() -> Clip {
    Clip::silence(0.5)
        .with(0.0, 0.5, clank(520.0, 0.08))
        .with(0.02, 0.7, scrape(500.0, 35.0, 0.42, 11))
        .with(0.04, 0.55, creak(0.36))
        .with(0.37, 0.8, thump(80.0, 0.12))
}

/// A winch, and the links of its chain.
pub fn lift() -> Clip {
    let (mut wave, mut filter) = (Oscillator::default(), Filter::default());
    let winch = Clip::new(0.8, |t| {
        let turning = wave.saw(glide(&[48.0, 72.0, 76.0, 74.0, 55.0], t / 0.8));
        0.45 * filter.low(turning, 420.0) * swell(t, 0.1, 0.6, 0.8)
    });
    let mut noise = Noise(12);
    let start = winch.with(0.0, 0.7, thump(70.0, 0.15)).with(0.0, 0.3, scrape(900.0, 25.0, 0.78, 13));
    (0..9).fold(start, |clip, link| {
        clip.with(
            0.03 + 0.075 * f64::from(link),
            noise.between(0.2, 0.4),
            clank(noise.between(600.0, 700.0), 0.07),
        )
    })
}

pub fn grind() -> Clip {
    Clip::silence(1.0)
        .with(0.0, 1.0, scrape(420.0, 45.0, 0.98, 14))
        .with(0.02, 0.35, scrape(1100.0, 70.0, 0.92, 16))
        .with(0.05, 0.3, crackle(1800.0, 180.0, 0.9, 18))
        .with(0.85, 0.5, thump(58.0, 0.14))
        .driven(1.3)
}

/// A handle that is tried twice against its bolt.
pub fn locked() -> Clip {
    [(0.0, 310.0), (0.14, 262.0)].into_iter().fold(Clip::silence(0.33), |clip, (start, pitch)| {
        clip.with(start, 0.8, clank(pitch, 0.16)).with(start, 0.7, thump(105.0, 0.11)).with(
            start,
            0.4,
            burst(&[2000.0, 900.0], 0.04, 19),
        )
    })
}

/// The catch lets go, and the lever hits its stop.
pub fn switch() -> Clip {
    Clip::silence(0.32)
        .with(0.0, 0.5, burst(&[3000.0, 1800.0], 0.03, 20))
        .with(0.0, 0.4, clank(900.0, 0.06))
        .with(0.1, 0.8, clank(410.0, 0.21))
        .with(0.1, 0.8, thump(95.0, 0.16))
        .with(0.1, 0.6, burst(&[2200.0, 700.0], 0.06, 21))
}
