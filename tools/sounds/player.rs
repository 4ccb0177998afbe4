//! The player's footfalls and rewards.

use crate::clip::Clip;
use crate::instruments::{burst, celesta, crackle, horn, thump};
use crate::reverb::hall;
use crate::score::pitch;
use crate::signal::{Filter, Noise, Oscillator, glide, sine, swell};

/// The heel, and then the sole.
pub fn step() -> Clip {
    Clip::silence(0.15)
        .with(0.0, 0.7, thump(85.0, 0.09))
        .with(0.0, 0.7, burst(&[420.0, 220.0], 0.09, 1))
        .with(0.035, 0.2, burst(&[1100.0, 600.0], 0.1, 2))
}

pub fn land() -> Clip {
    Clip::silence(0.28)
        .with(0.0, 1.0, thump(62.0, 0.24))
        .with(0.0, 0.8, burst(&[600.0, 160.0], 0.2, 3))
        .with(0.04, 0.5, thump(90.0, 0.12))
        .with(0.02, 0.15, crackle(2200.0, 400.0, 0.2, 4))
}

/// Rings `notes`, `gap` seconds apart, so that all have faded at `seconds`.
fn arpeggio(notes: &[&str], gap: f64, seconds: f64) -> Clip {
    notes.iter().zip(0..).fold(Clip::silence(seconds), |clip, (note, index)| {
        let start = gap * f64::from(index);
        clip.with(start, 1.0, celesta(pitch(note), seconds - start))
    })
}

pub fn pickup() -> Clip {
    arpeggio(&["A4", "E5", "A5"], 0.04, 0.28)
}

pub fn chime() -> Clip {
    arpeggio(&["D5", "A5", "D6", "F#6"], 0.07, 0.75).map(hall(0.6, 0.4))
}

/// Two plates of armour, whose partials are those of a flat piece of metal.
pub fn clank() -> Clip {
    let plate = |root: f64| {
        let ring =
            |t: f64, ratio: f64| sine(root * ratio * t) * libm::exp(-(12.0 + 3.0 * ratio) * t) / ratio.sqrt();
        Clip::new(0.35, |t| [1.0, 1.59, 2.14, 2.92, 4.06].iter().map(|&ratio| ring(t, ratio)).sum())
    };
    Clip::silence(0.45)
        .with(0.0, 0.7, thump(120.0, 0.1))
        .with(0.0, 0.8, plate(520.0))
        .with(0.0, 0.4, crackle(3500.0, 600.0, 0.2, 6))
        .with(0.09, 1.0, plate(690.0))
}

/// A power takes hold: a fifth that climbs an octave and opens out, with a bell at the top.
pub fn surge() -> Clip {
    const SECONDS: f64 = 0.9;
    let (mut voices, mut filter) =
        ([1.0, 1.007, 1.5].map(|ratio| (ratio, Oscillator::default())), Filter::default());
    let rise = Clip::new(SECONDS, |t| {
        let root = glide(&[73.4, 146.8, 146.8], t / SECONDS);
        let chord = voices.iter_mut().map(|(ratio, wave)| wave.saw(root * *ratio)).sum();
        filter.low(chord, glide(&[200.0, 3000.0, 900.0], t / SECONDS)) * swell(t, 0.3, 0.5, SECONDS)
    });
    rise.with(0.0, 1.0, thump(58.0, 0.3)).with(0.4, 1.0, celesta(pitch("D6"), 0.6)).map(hall(0.6, 0.4))
}

pub fn teleport() -> Clip {
    const SECONDS: f64 = 0.75;
    let mut voices = [1.0, 1.5, 2.01].map(|ratio| (ratio, Oscillator::default()));
    let (mut noise, mut filter) = (Noise(5), Filter::default());
    let rise = Clip::new(SECONDS, |t| {
        let root = glide(&[160.0, 620.0, 1300.0], t / SECONDS) * (1.0 + 0.06 * sine(21.0 * t));
        let chord: f64 = voices.iter_mut().map(|(ratio, wave)| wave.sine(root * *ratio) / *ratio).sum();
        (chord + 3.0 * filter.band(noise.white(), 3.0 * root, 3.0)) * swell(t, 0.08, 0.2, SECONDS)
    });
    rise.with(0.0, 1.2, thump(70.0, 0.25)).map(hall(0.6, 0.6))
}

/// A fanfare that ends on a chord of D major.
pub fn win() -> Clip {
    let mut clip = Clip::silence(1.35);
    for (note, start) in [("A3", 0.0), ("D4", 0.13), ("F#4", 0.26)] {
        clip.add(start, 1.0, &horn(pitch(note), 0.13));
    }
    for (note, gain) in [("D3", 0.45), ("A3", 0.35), ("F#4", 0.4), ("A4", 0.45), ("D5", 0.7)] {
        clip.add(0.42, gain, &horn(pitch(note), 0.7).faded(0.4));
    }
    clip.with(0.42, 0.5, celesta(pitch("D6"), 0.9)).map(hall(0.7, 0.5))
}
