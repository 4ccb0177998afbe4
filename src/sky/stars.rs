//! The stars of a starry painting. They are points, which no magnified texel could be.

use std::f64::consts::TAU;
use std::sync::OnceLock;

use super::painting::{self, Painting};
use crate::color;

/// Star number n is in the nth of so many equal parts of the circle, clockwise from north.
pub const COUNT: usize = 16384;

pub struct Star {
    /// Its bearing, as a unit vector.
    pub east: f32,
    pub north: f32,
    pub slope: f32,
    /// From 1 for the faintest to 2.
    pub size: f32,
    /// What it adds to red, green and blue.
    pub light: [f32; 3],
}

impl Painting {
    /// All [`COUNT`] of the one that is starry.
    pub fn stars(&self) -> &[Star] {
        static STARS: OnceLock<Vec<Star>> = OnceLock::new();
        STARS.get_or_init(|| (0..COUNT as u32).map(|number| self.star(number)).collect())
    }

    fn star(&self, number: u32) -> Star {
        /// That of the highest mountain.
        const LEAST_SLOPE: f64 = 0.22;
        let [along, up, rank, warmth] = [0, 1, 2, 3].map(|salt| scattered(4 * number + salt));
        let laps = (f64::from(number) + along) / COUNT as f64;
        let (east, north) = libm::sincos(laps * TAU);
        let slope = LEAST_SLOPE + 4.0 * up / (1.3 - up);
        // They fade into the haze, and wherever the moon or a cloud is bright.
        let behind =
            self.finest().texel((laps * f64::from(painting::WIDTH)) as i32, painting::row(slope) as i32);
        let darkness = ((120.0 - f64::from(color::unpack(behind)[1])) / 70.0).clamp(0.0, 1.0);
        let rare = libm::pow(rank, 9.0);
        let level =
            (45.0 + 90.0 * rank * rank + 260.0 * rare) * darkness * ((slope - LEAST_SLOPE) * 6.0).min(1.0);
        Star {
            east: east as f32,
            north: north as f32,
            slope: slope as f32,
            size: (1.0 + rare * rare) as f32,
            light: [0.7 + 0.3 * warmth, 0.85, 1.0 - 0.45 * warmth * warmth]
                .map(|share| (share * level) as f32),
        }
    }
}

/// From 0 to 1, with no pattern.
fn scattered(number: u32) -> f64 {
    let stir = |bits: u32| (bits ^ bits >> 15).wrapping_mul(0x9e37_79b1);
    f64::from(stir(stir(stir(number + 1)))) / 4_294_967_296.0
}
