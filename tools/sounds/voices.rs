//! Cries: a buzzing throat, heard through the resonances of a mouth.

use crate::clip::Clip;
use crate::reverb::hall;
use crate::signal::{Filter, Noise, Oscillator, glide, sine, swell, wander};

/// The first three resonances of a man's mouth, in hertz.
type Vowel = [f64; 3];

const AH: Vowel = [730.0, 1100.0, 2450.0];
const UH: Vowel = [600.0, 1200.0, 2400.0];
const EH: Vowel = [540.0, 1800.0, 2500.0];
const OH: Vowel = [480.0, 820.0, 2400.0];
const OO: Vowel = [320.0, 800.0, 2250.0];

#[derive(Clone, Copy)]
struct Throat {
    /// Relative to a man's. A bigger one resonates lower.
    size: f64,
    /// From 0 to 1: how unevenly it vibrates.
    rasp: f64,
    /// The strength of the hiss, beside a buzz of 1.
    breath: f64,
    seed: u64,
}

const MAN: Throat = Throat { size: 1.0, rasp: 0.25, breath: 0.3, seed: 50 };
const DEMON: Throat = Throat { size: 1.2, rasp: 0.8, breath: 0.6, seed: 60 };
const VERMIN: Throat = Throat { size: 0.42, rasp: 0.35, breath: 0.35, seed: 70 };
const GIANT: Throat = Throat { size: 1.55, rasp: 1.0, breath: 1.0, seed: 80 };

impl Throat {
    /// Slides through `pitches` and `vowels` together.
    fn cry(self, seconds: f64, pitches: &[f64], vowels: [Vowel; 3]) -> Clip {
        let (mut folds, mut flap, mut noise) =
            (Oscillator::default(), Oscillator::default(), Noise(self.seed));
        let mut mouth: [Filter; 3] = Default::default();
        let mut chest = Filter::default();
        let cry = Clip::new(seconds, |t| {
            let progress = t / seconds;
            let pitch = glide(pitches, progress) * (1.0 + 0.13 * self.rasp * wander(90.0 * t, self.seed));
            // Weakening every other pulse gives the undertone of a snarl.
            let undertone = 1.0 + 0.6 * self.rasp * sine(flap.advance(pitch / 2.0));
            let rattle = 1.0 + 0.5 * self.rasp * wander(55.0 * t, self.seed + 1);
            let source = (folds.saw(pitch) + self.breath * noise.white()) * undertone * rattle;
            let mut sound = 0.2 * chest.low(source, 300.0 / self.size);
            for (index, (filter, gain)) in mouth.iter_mut().zip([1.0, 0.9, 0.5]).enumerate() {
                let centre = glide(&vowels.map(|vowel| vowel[index]), progress) / self.size;
                sound += gain * filter.band(source, centre, 6.0);
            }
            sound * swell(progress, 0.1, 0.4, 1.0)
        });
        cry.driven(1.0 + 1.5 * self.rasp)
    }
}

pub fn hurt() -> Clip {
    MAN.cry(0.25, &[150.0, 170.0, 130.0, 95.0], [UH, UH, OO])
}

pub fn die() -> Clip {
    Throat { rasp: 0.4, ..MAN }
        .cry(0.95, &[190.0, 235.0, 185.0, 120.0, 65.0], [AH, AH, OO])
        .map(hall(0.7, 0.4))
}

pub fn growl() -> Clip {
    DEMON.cry(0.7, &[62.0, 88.0, 98.0, 66.0], [OO, AH, OH])
}

pub fn yelp() -> Clip {
    Throat { rasp: 0.5, ..DEMON }.cry(0.25, &[210.0, 390.0, 300.0, 170.0], [EH, AH, UH])
}

pub fn groan() -> Clip {
    Throat { rasp: 0.6, ..DEMON }.cry(0.85, &[185.0, 150.0, 105.0, 68.0, 42.0], [AH, OH, OO])
}

pub fn chitter() -> Clip {
    let mut noise = Noise(VERMIN.seed);
    (0..8).fold(Clip::silence(0.45), |clip, index| {
        let pitch = noise.between(620.0, 980.0);
        let throat = Throat { breath: 1.0, seed: VERMIN.seed + index, ..VERMIN };
        let chirp = throat.cry(0.05, &[pitch, 1.35 * pitch, 0.8 * pitch], [EH, EH, UH]);
        clip.with(0.05 * index as f64 + noise.between(0.0, 0.012), noise.between(0.6, 1.0), chirp)
    })
}

pub fn squeak() -> Clip {
    VERMIN.cry(0.22, &[950.0, 1600.0, 1400.0, 800.0], [EH, AH, UH])
}

/// A bird of prey's cry, which falls away into its own echo.
pub fn screech() -> Clip {
    Throat { size: 0.55, rasp: 0.9, breath: 0.8, seed: 90 }
        .cry(0.6, &[700.0, 1250.0, 1150.0, 980.0, 620.0], [EH, AH, EH])
        .map(hall(0.6, 0.35))
}

/// Two throats, out of tune with each other, sound bigger than one.
pub fn roar() -> Clip {
    GIANT
        .cry(1.1, &[48.0, 78.0, 84.0, 70.0, 44.0], [OH, AH, OH])
        .with(0.04, 0.6, DEMON.cry(0.95, &[85.0, 131.0, 139.0, 112.0, 70.0], [OH, AH, OO]))
        .map(hall(0.8, 0.5))
}
