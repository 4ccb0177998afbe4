//! What the numbers on lines and sectors mean.

use super::TICS;
use super::records::{Activation, Level, Line};
use crate::map::{CellKey, Wave};
use crate::math::Point;

/// Doom's 0 to 255, which counts in steps of 16.
pub fn brightness(light: i32) -> f64 {
    f64::from(light.clamp(0, 255) / 16) / 16.0
}

/// For each sector, the keys of its light.
pub fn lights(level: &Level) -> Vec<Vec<CellKey>> {
    let own = |sector: usize| level.sectors[sector].light.clamp(0, 255);
    let mut darkest: Vec<i32> = (0..level.sectors.len()).map(own).collect();
    for line in &level.lines {
        if let [Some(one), Some(other)] = level.sectors_of(line) {
            (darkest[one], darkest[other]) = (darkest[one].min(own(other)), darkest[other].min(own(one)));
        }
    }
    let keys = |(number, low): (usize, i32)| {
        let (high, special) = (own(number), level.sectors[number].special);
        let strobe = |tics| Some((Wave::Strobe, if low == high { 0 } else { low }, tics));
        // The higher bits are for damage and secrets, and ZDoom has Doom's numbers from 64 up.
        let wave = match if level.is_hexen { (special & 0xff).saturating_sub(64) } else { special & 31 } {
            1 => Some((Wave::Blink, low, 37)),
            2 | 4 | 13 => strobe(20),
            3 | 12 => strobe(40),
            8 => Some((Wave::Pulse, low, ((high - low) / 4).max(2))),
            17 => Some((Wave::Flicker, (low + 16).max(high - 48).min(high), 4)),
            _ => None,
        };
        let mut keys = vec![CellKey::Light(brightness(high)), CellKey::Wave(wave.map(|wave| wave.0))];
        if let Some((_, low, tics)) = wave {
            keys.extend([CellKey::LowLight(brightness(low)), CellKey::Period(f64::from(tics) / TICS)]);
        }
        keys
    };
    darkest.into_iter().enumerate().map(keys).collect()
}

/// The texels a tic by which the front of a line scrolls. `offset` is that of its textures.
pub fn wall_scroll(level: &Level, line: &Line, offset: Point) -> Point {
    let speed = f64::from(line.args[0].clamp(-4096, 4096)) / 64.0;
    match (level.is_hexen, line.special) {
        (false, 48) => [1.0, 0.0],
        (false, 85) => [-1.0, 0.0],
        (false, 255) | (true, 225) => [-offset[0], offset[1]].map(|it| it.clamp(-1024.0, 1024.0)),
        (true, 100) => [speed, 0.0],
        (true, 101) => [-speed, 0.0],
        (true, 102) => [0.0, speed],
        (true, 103) => [0.0, -speed],
        _ => [0.0; 2],
    }
}

/// How a line ends the level, and whether by the secret way.
pub fn exit(level: &Level, line: &Line) -> Option<(Activation, bool)> {
    match (level.is_hexen, line.special) {
        (false, 11 | 51) => Some((Activation::Use, line.special == 51)),
        (false, 52 | 124) => Some((Activation::Cross, line.special == 124)),
        (false, 197 | 198) => Some((Activation::Shoot, line.special == 198)),
        (true, 74 | 75 | 243 | 244) => Some((line.activation?, line.special == 244)),
        _ => None,
    }
}
