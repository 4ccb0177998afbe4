//! The colour of a sky in any one direction, for conversion. The renderer has its own, faster way.

use std::f64::consts::{PI, TAU};

use image::{Rgb, RgbImage};

use super::painting::{self, Painting};
use super::rotated::Rotated;
use super::texels::unpack;
use super::{Layout, Sky, Texels, cube};
use crate::{limits, math};

/// East, up and north, of any length.
pub type Direction = [f64; 3];

/// A sky as it stands at time zero, seen from its centre.
pub struct Sampler<'a> {
    texels: &'a Texels,
    /// What is drawn in place of a strip. A cube shows all that its own painting does.
    painting: Option<&'a Painting>,
    repeat: f64,
    horizon: f64,
    /// The sine and cosine of `rotate`.
    turn: (f64, f64),
}

impl<'a> Sampler<'a> {
    pub fn new(sky: &'a Sky) -> Self {
        let finite_or = |value: f64, default| if value.is_finite() { value } else { default };
        let [east, south] = math::forward(finite_or(sky.rotate, 0.0));
        Self {
            texels: sky.texels(),
            painting: sky.painting().filter(|_| sky.layout() == Layout::Strip),
            repeat: sky.repeat.clamp(*limits::SKY_REPEAT.start(), *limits::SKY_REPEAT.end()).into(),
            horizon: finite_or(sky.horizon, 0.5),
            turn: (east, -south),
        }
    }

    /// How many texels lie along the horizon.
    pub fn texels_around(&self) -> f64 {
        match self.texels {
            Texels::Strip(strip) => f64::from(strip.width) * self.repeat,
            Texels::Cube(faces) => f64::from(faces[0].width) * 4.0,
            Texels::Panorama(dome) => dome.width.max(2 * dome.height).into(),
        }
    }

    /// How many samples to a radian miss none of the texels.
    pub fn samples_per_radian(&self) -> f64 {
        match self.texels {
            // At a face's middle a radian spans half its width, and at its corners three times that.
            Texels::Cube(faces) => f64::from(faces[0].width) * 1.5,
            _ if self.painting.is_some() => f64::from(painting::WIDTH) * self.repeat / TAU,
            // Texels are narrower away from the horizon.
            _ => self.texels_around() / TAU * 1.5,
        }
    }

    /// Red, green and blue from 0 to 255, filtered bilinearly.
    pub fn color(&self, [east, up, north]: Direction) -> [f32; 3] {
        let (sin, cos) = self.turn;
        let (east, north) = (east * cos - north * sin, north * cos + east * sin);
        let level = (east * east + north * north).sqrt().max(1e-12);
        let shifted_up = up - 2.0 * (self.horizon - 0.5) * level;
        let turns = || libm::atan2(east, north) / TAU;
        if let Some(painting) = self.painting {
            let slope = up / level * self.repeat - (self.horizon - 0.5) * TAU / 4.0;
            return painting.color(turns() * self.repeat, slope);
        }
        match self.texels {
            Texels::Strip(strip) => {
                let rise = up / level * self.texels_around() / TAU / f64::from(strip.height);
                bilinear(strip, (turns() * self.repeat).rem_euclid(1.0), self.horizon - rise)
            }
            Texels::Cube(faces) => {
                let (face, [s, t, depth]) = cube::project([east, shifted_up, north]);
                bilinear(&faces[face], 0.5 + 0.5 * s / depth, 0.5 + 0.5 * t / depth)
            }
            Texels::Panorama(dome) => {
                bilinear(dome, 0.5 + turns(), 0.5 - libm::atan2(shifted_up, level) / PI)
            }
        }
    }
}

impl Painting {
    /// `turns` are clockwise from north.
    fn color(&self, turns: f64, slope: f64) -> [f32; 3] {
        let (finest, column) = (self.finest(), turns * f64::from(painting::WIDTH));
        blended(column - 0.5, painting::row(slope) - 0.5, |column, row| finest.texel(column, row))
    }

    /// One face of a cube that has as many texels round the horizon.
    pub(super) fn face(&self, face: usize) -> RgbImage {
        const SIDE: u32 = painting::WIDTH / 4;
        let centred = |texel: u32| f64::from(2 * texel + 1) / f64::from(SIDE) - 1.0;
        RgbImage::from_fn(SIDE, SIDE, |x, y| {
            let [east, up, north] = cube::point(face, centred(x), centred(y), 1.0);
            let slope = up / (east * east + north * north).sqrt();
            Rgb(self.color(libm::atan2(east, north) / TAU, slope).map(|level| (level + 0.5) as u8))
        })
    }
}

/// `across` and `down` are fractions of the image. `down` may be anything, and stops at the margin's end.
fn bilinear(image: &Rotated, across: f64, down: f64) -> [f32; 3] {
    let margin = f64::from(image.margin);
    let height = f64::from(image.height);
    let x = across * f64::from(image.width) - 0.5;
    let y = (down * height - 0.5).clamp(-margin, height + margin - 2.0);
    blended(x, y, |column, row| image.texel(column, row))
}

/// `x` and `y` count from the middle of the first texel.
fn blended(x: f64, y: f64, texel: impl Fn(i32, i32) -> u32) -> [f32; 3] {
    let (column, row) = (x.floor(), y.floor());
    let blend = |from: [f32; 3], to: [f32; 3], weight: f64| {
        [0, 1, 2].map(|channel| from[channel] + (to[channel] - from[channel]) * weight as f32)
    };
    let [left, right] = [column as i32, column as i32 + 1].map(|column| {
        let [upper, lower] =
            [row as i32, row as i32 + 1].map(|row| unpack(texel(column, row)).0.map(f32::from));
        blend(upper, lower, y - row)
    });
    blend(left, right, x - column)
}
