//! Things that the player works: a lever and a teleporter.

use crate::joinery::forged;
use crate::masonry::stone;
use crate::math::{TAU, atan2, cos, hypot, repeat, sin, to_stroke};
use crate::palette::*;
use crate::relief::{Texel, mottle};

/// A lever on an iron plate. `throw` is -1 for up and 1 for down, and `signal` colours its knob and lamps.
fn lever(x: f32, y: f32, throw: f32, signal: Ramp) -> Texel {
    let (dx, dy) = (x - 32.0, y - 32.0);
    let inset = (17.0 - dx.abs()).min(25.0 - dy.abs()).min((37.5 - dx.abs() - dy.abs()) * 0.7);
    let knob = dy - 15.0 * throw;
    let lamp = hypot(dx.abs() - 10.0, (dy.abs() - 8.0).max(0.0));
    if hypot(dx, knob) < 5.8 {
        Texel::glowing(signal, 0.98 - 0.095 * hypot(dx + 1.8, knob + 1.8), 9.0)
    } else if dx.abs() < 2.0 && (0.0..15.0).contains(&(dy * throw)) {
        Texel::new(STEEL, 0.74 - 0.1 * dx, 7.0)
    } else if dx.abs() < 6.0 && dy.abs() < 3.0 {
        Texel::new(GOLD, 0.58 - 0.06 * dy, 5.0)
    } else if dx.abs() < 3.0 && dy.abs() < 18.0 {
        Texel::new(IRON, 0.04, 2.0)
    } else if lamp < 1.6 {
        Texel::glowing(signal, 0.72 - 0.02 * dy.abs(), 3.0)
    } else if lamp < 2.6 {
        Texel::new(signal, 0.14, 3.0)
    } else if inset > 2.0 {
        forged(x, y, IRON, 3.2).lightened(-0.1).riveted(dx.abs() - 10.5, dy.abs() - 17.5, 1.5, STEEL)
    } else if inset > 0.0 {
        forged(x, y, GOLD, 4.2).lightened(0.06)
    } else {
        stone(x, y)
    }
}

pub fn switch(x: f32, y: f32) -> Texel {
    lever(x, y, -1.0, CRIMSON)
}

pub fn switch_on(x: f32, y: f32) -> Texel {
    lever(x, y, 1.0, VENOM)
}

/// A circle of runes round a star, inlaid in one slab.
pub fn pad(x: f32, y: f32) -> Texel {
    /// Each is drawn with +y away from the centre.
    const RUNES: [&[(f32, f32)]; 4] = [
        &[(-2.5, -2.0), (0.0, 2.5), (2.5, -2.0)],
        &[(-2.5, 2.5), (0.0, 0.0), (2.5, 2.5), (0.0, 0.0), (0.0, 3.0), (0.0, -3.0)],
        &[(-1.5, -3.0), (-1.5, 3.0), (-1.5, 2.0), (2.0, 0.0), (-1.5, -2.0)],
        &[(0.0, 2.5), (2.5, 0.0), (0.0, -2.5), (-2.5, 0.0), (0.0, 2.5)],
    ];
    let (dx, dy) = (x - 32.0, y - 32.0);
    let (radius, angle) = (hypot(dx, dy), atan2(dy, dx));
    let sector = (angle / TAU * 12.0).round().rem_euclid(12.0) as usize;
    let rune = to_stroke(repeat(angle, TAU / 12.0) * radius, radius - 22.5, RUNES[sector % 4]);
    let point = |index: u8| f32::from(index) * TAU * 3.0 / 8.0;
    let star = [0, 1, 2, 3, 4, 5, 6, 7, 8].map(|index| (16.0 * cos(point(index)), 16.0 * sin(point(index))));
    let line = rune.min((radius - 16.8).abs()).min(to_stroke(dx, dy, &star) + 0.2).min(radius - 2.5);
    let grain = 0.06 * mottle(x, y, (16, 16), 341);
    match radius {
        _ if dx.abs().max(dy.abs()) > 31.0 => Texel::new(BASALT, 0.2, 0.0),
        30.2.. => Texel::new(BASALT, 0.48 + grain, 1.5).riveted(dx.abs() - 26.0, dy.abs() - 26.0, 2.2, GOLD),
        27.8.. => forged(x, y, GOLD, 2.6).lightened(0.08),
        _ if line < 0.8 => Texel::glowing(VORTEX, 0.92 - 0.22 * line.max(0.0), 1.0),
        _ if line < 1.6 => Texel::glowing(VORTEX, 0.16, 1.0),
        _ => Texel::new(SLATE, 0.14 + grain, 1.0),
    }
}
