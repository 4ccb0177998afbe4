//! The sky column: one `atan2` a column, and one add a pixel.
//!
//! The strip is a cylinder around the eye. A screen column looks along one bearing, so it shows
//! one column of the strip, and its pixels are evenly spaced down that. The strip was rotated 90°
//! at load, so that column is contiguous in memory. `docs/architecture.md` has a diagram.
//!
//! Every kernel runs this code, on a vector of neighbouring columns.

use std::f32::consts::TAU;
use std::ops::Range;

use super::band::Target;
use super::column::{self, Run};
use super::lanes::*;
use super::track::{Bearing, Track};
use crate::sky::rotated::Rotated;

/// Once a frame: the way down a strip that goes round `repeat` times.
#[inline(always)]
pub fn aim<S: Isa>(simd: S, strip: &Rotated, repeat: f32, horizon: f32, bearing: &Bearing<S>) -> Track<S> {
    let (width, height) = (strip.width as f32, strip.height as f32);
    let laps = simd.atan2(bearing.east, bearing.north) * (repeat / TAU);
    // Texels are square, so the cylinder's radius in texels is its circumference over 2π.
    let radius = simd.floats(repeat * width / TAU);
    Track {
        column: (laps - laps.floor()) * width,
        level_row: simd.floats(horizon * height),
        per_rise: radius / bearing.length,
    }
}

/// Draws the rows that one fetch serves: four texels down each column, and a place among them.
#[inline(always)]
pub fn draw<S: Isa>(simd: S, target: &mut Target<S>, mut rows: Range<i32>, run: Run<S>) {
    let Run { texels: [mut upper, mut lower, mut third, fourth], place, step, pair_rows } = run;
    if pair_rows < column::FEW_ROWS {
        let mut place = place;
        return target.put(
            rows,
            #[inline(always)]
            || {
                let colors = column::nearest(simd, &run.texels, place);
                place += step;
                colors
            },
        );
    }
    // Where texels are tall, many rows see only two of them, and the add's carry chooses.
    let (mut place, step) = (place << 1, step << 1);
    while !rows.is_empty() {
        let end = rows.end.min(rows.start + pair_rows);
        target.put(
            rows.start..end,
            #[inline(always)]
            || {
                let colors = simd.by_sign(place, lower, upper);
                place += step;
                colors
            },
        );
        // The columns that have carried move on by a texel.
        [upper, lower, third] = [
            simd.by_sign(place, lower, upper),
            simd.by_sign(place, third, lower),
            simd.by_sign(place, fourth, third),
        ];
        (rows.start, place) = (end, place << 1 >> 1);
    }
}
