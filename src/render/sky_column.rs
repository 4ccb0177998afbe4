//! The sky column: one `atan2` a column, and one add a pixel.
//!
//! The strip is a cylinder around the eye. A screen column looks along one bearing, so it shows
//! one column of the strip, and its pixels are evenly spaced down that. The strip was rotated 90°
//! at load, so that column is contiguous in memory. `docs/architecture.md` has a diagram.

use std::f32::consts::TAU;
use std::ops::Range;

use super::kernel::column::FRACTION;
use super::kernel::lanes::*;
use super::sky::{Brush, Track};
use crate::sky::rotated::Rotated;

/// The plain loop, which the scalar kernel runs. `row` and `step` are in fixed point, counted
/// from the top of `texels`. The SIMD kernels do the same adds for sixteen columns at once.
#[cfg_attr(optimized, inline(always))]
pub fn draw_column(texels: &[u32], mut row: i32, step: i32, rows: Range<i32>, mut put: impl FnMut(i32, u32)) {
    for y in rows {
        put(y, texels[((row >> FRACTION) as usize).min(texels.len() - 1)]);
        row = row.wrapping_add(step);
    }
}

/// Fills a span with a strip that goes round `repeat` times.
#[cfg_attr(optimized, inline(always))]
pub fn draw_strip<S: Isa>(brush: &mut Brush<S>, strip: &Rotated, repeat: f32, horizon: f32) {
    let (width, height) = (strip.width as f32, strip.height as f32);

    let [east, south] = brush.direction;
    let laps = atan2(east, -south) * (repeat / TAU);
    let column = fraction(laps) * width;

    // Texels are square, so the cylinder's radius in texels is its circumference over 2π.
    let radius = brush.length.simd.floats(repeat * width / TAU) / brush.length;
    let track = Track::linear(brush.view, column, radius.simd.floats(horizon * height), radius);

    // Each margin fades to one colour, which then goes on for ever.
    let fade = (strip.margin - Rotated::LEAST_MARGIN / 2) as f32;
    let [above, within, below] = track.cut(&brush.span, -fade, height + fade);
    brush.fill(&above, strip.texel(0, -(strip.margin as i32)));
    brush.columns(&within, strip, &track);
    brush.fill(&below, strip.texel(0, (strip.height + strip.margin - 1) as i32));
}
