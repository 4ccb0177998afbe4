//! The panorama. A screen column is one texture column, but the rows follow an arctangent, so
//! they are found exactly every few pixels and stepped in between.

use std::f32::consts::{PI, TAU};

use super::{Brush, Track, follow};
use crate::render::kernel::lanes::*;
use crate::render::view::View;
use crate::sky::rotated::Rotated;

/// `sink` is taken off each ray's rise.
#[cfg_attr(optimized, inline(always))]
pub fn draw<S: Isa>(brush: &mut Brush<S>, image: &Rotated, sink: Floats<S>) {
    let Brush { view, direction: [east, south], length, filter, span, .. } = *brush;
    let column = (atan2(east, -south) * (1.0 / TAU) + 0.5) * image.width as f32;
    let height = image.height as f32;
    // A chord of n pixels strays from the curve by at most 0.026 · height · (n / focal)² texels.
    // This keeps that under a twentieth of a texel.
    let chord = ((1.38 * view.focal / height.sqrt()) as i32).clamp(1, 64);

    let mut pen = brush.canvas.pen(&span);
    let mut anchor = pen.rows().start / chord * chord;
    let mut row = image_row(view, anchor, sink, length) * height;
    let mut next = image_row(view, anchor + chord, sink, length) * height;
    while !pen.rows().is_empty() {
        // Found a chord early, so that its long chain of arithmetic runs beside the painting.
        let after = image_row(view, anchor + 2 * chord, sink, length) * height;
        let track = Track { column, row, anchor, step: (next - row).max(0.0) / chord as f32 };
        let until = pen.rows().end.min(anchor + chord);
        follow(&mut pen, until, image, &track, filter);
        (anchor, row, next) = (anchor + chord, next, after);
    }
}

/// How far down the image a screen row looks, from 0 to 1.
#[cfg_attr(optimized, inline(always))]
fn image_row<S: Isa>(view: &View, row: i32, sink: Floats<S>, length: Floats<S>) -> Floats<S> {
    atan2(sink - view.rise(row), length) * (1.0 / PI) + 0.5
}
