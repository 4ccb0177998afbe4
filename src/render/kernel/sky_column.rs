//! The sky column: one `atan2` a column, and one add a pixel.
//!
//! The strip is a cylinder around the eye. A screen column looks along one bearing, so it shows
//! one column of the strip, and its pixels are evenly spaced down that. The strip was rotated 90°
//! at load, so that column is contiguous in memory. `docs/architecture.md` has a diagram.

use std::f64::consts::TAU;

use super::band::Target;
use super::column;
use super::fetch::Texels;
use super::lanes::*;
use super::track::{Track, Tracks};
use crate::sky::rotated::Rotated;

/// The way down a strip that goes round `repeat` times, for the column whose rays go `east` and
/// `south` by a total of `length`.
pub fn aim(strip: &Rotated, repeat: f64, horizon: f64, [east, south]: [f64; 2], length: f64) -> Track {
    let (width, height) = (f64::from(strip.width), f64::from(strip.height));
    let laps = (f64::from(libm::atan2f(east as f32, -south as f32)) / TAU + 1.0) * repeat;
    // Texels are square, so the cylinder's radius in texels is its circumference over 2π.
    let radius = repeat * width / TAU;
    Track {
        column: (laps - f64::from(laps as i32)) * width,
        level_row: horizon * height,
        per_rise: radius / length,
    }
}

/// Draws a vector of screen columns. Every kernel runs this loop.
#[inline(always)]
pub fn draw<S: Isa>(simd: S, target: &mut Target<S>, strip: &Texels<S>, tracks: &Tracks<S>) {
    for rows in tracks.runs(target.rows.clone()) {
        let (indices, mut place) = tracks.at(rows.start);
        let texels = strip.quads(indices);
        target.put(
            rows,
            #[inline(always)]
            || {
                let colors = column::nearest(simd, &texels, place);
                place += tracks.place_step;
                colors
            },
        );
    }
}
