//! The numbers on lines and sectors that hold from a level's start: light, harm and scrolling.

use rustc_hash::FxHashMap;

use super::records::{Level, Linedef, Sector};
use super::units::TICS;
use crate::map::{CellKey, Wave};
use crate::math::{self, Point};

/// Doom's 0 to 255, which counts in steps of 16.
pub fn brightness(light: i32) -> f64 {
    f64::from(light.clamp(0, 255) / 16) / 16.0
}

/// What a sector's number says.
pub struct Nature {
    /// Doom's own part of it.
    pub kind: u16,
    /// In health a second.
    pub damage: u32,
    pub is_secret: bool,
}

/// Boom has bits for harm and secrets above Doom's numbers. ZDoom has those higher, and Doom's numbers from 64 up.
pub fn nature(level: &Level, sector: &Sector) -> Nature {
    let special = sector.special;
    let (kind, bits) = match (level.is_hexen, special & 0xff) {
        (false, _) => (special & 31, special >> 5),
        (true, low @ 64..) => (low - 64, special >> 8),
        (true, low) => (if low == 0 { 0 } else { u16::MAX }, special >> 8),
    };
    let blow = match kind {
        7 => 5,
        5 => 10,
        4 | 11 | 16 => 20,
        _ => [0, 5, 10, 20][usize::from(bits & 3)],
    };
    // A blow comes once in 32 tics.
    let damage = sector.damage.unwrap_or(f64::from(blow) / 32.0) * TICS;
    Nature { kind, damage: damage.round().clamp(0.0, 1e6) as u32, is_secret: kind == 9 || bits & 4 != 0 }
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
        let high = own(number);
        let strobe = |tics| Some((Wave::Strobe, if low == high { 0 } else { low }, tics));
        let wave = match nature(level, &level.sectors[number]).kind {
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
pub fn wall_scroll(level: &Level, line: &Linedef, offset: Point) -> Point {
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

/// Whether a line's special needs nothing to set it off.
pub fn is_standing(level: &Level, line: &Linedef) -> bool {
    matches!(
        (level.is_hexen, line.special),
        (false, 48 | 85 | 250..=255) | (true, 100..=103 | 118 | 121 | 181 | 225)
    )
}

/// Has Boom's lines set the flats and the walls of their tags moving, by a 32nd of their own length each tic.
pub fn scroll(level: &mut Level) {
    let mut sums = FxHashMap::<(i32, u16), Point>::default();
    let is_driver =
        |line: &Linedef| !level.is_hexen && matches!(line.special, 250..=254) && line.args[0] != 0;
    for line in level.lines.iter().filter(|line| is_driver(line)) {
        let ([from, to], sum) = (level.ends(line), sums.entry((line.args[0], line.special)).or_default());
        *sum = math::advanced(*sum, math::sub(to, from), 1.0 / 32.0).map(|it| it.clamp(-1024.0, 1024.0));
    }
    for sector in level.sectors.iter_mut().filter(|_| !sums.is_empty()) {
        // A picture moves against its scroll, and south is down it.
        let pace = |special| sums.get(&(sector.tag, special)).map(|&[east, north]| [0.0 - east, north]);
        let carry = pace(253).or(pace(252));
        sector.flats[0].scroll = carry.or(pace(251)).unwrap_or_default();
        (sector.flats[1].scroll, sector.carries) = (pace(250).unwrap_or_default(), carry.is_some());
    }
    for line in level.lines.iter().filter(|line| line.special != 254) {
        let Some((&pace, side)) = sums.get(&(line.id, 254)).zip(line.sides[0]) else { continue };
        let ends @ [from, to] = level.ends(line);
        let along = math::sub(to, from).map(|it| it / math::length(ends));
        let scroll = [-math::dot(pace, along), math::dot(pace, [along[1], -along[0]])];
        level.sides[side].parts.iter_mut().for_each(|part| part.scroll = scroll);
    }
}
