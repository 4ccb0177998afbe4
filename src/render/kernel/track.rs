//! The straight lines that screen columns follow down a sky's image.
//!
//! A sky does not repeat downwards, so its rows are plain fixed-point texels. They count from the
//! screen's top and not from a surface's, so that what hides part of the sky cannot shift the rest.

use super::band::Group;
use super::column::Pace;
use super::lanes::*;
use crate::render::view::View;
use crate::sky::Filter;
use crate::sky::rotated::Rotated;

/// Fraction bits in an image's row. That leaves room for ±16384 rows.
pub const FRACTION: u32 = 17;
pub const ONE: f32 = (1 << FRACTION) as f32;

/// The rays of a vector of columns, seen from above in the sky's own frame.
pub struct Bearing<S: Isa> {
    pub east: Floats<S>,
    pub north: Floats<S>,
    pub length: Floats<S>,
}

/// The lines of a vector of columns, in texels.
pub struct Track<S: Isa> {
    pub column: Floats<S>,
    /// A level ray sees this row, and one that rises by 1 sees `per_rise` rows higher.
    pub level_row: Floats<S>,
    pub per_rise: Floats<S>,
}

/// A group's [`Track`]s in fixed point.
#[derive(Clone, Default)]
#[repr(align(64))]
pub struct Tracks {
    /// The index of the texel in row 0, and the weight of the next column in 128ths.
    pub starts: Group<u32>,
    pub across: Group<u32>,
    /// The image's row in the screen's first, and what each screen row adds. Both may wrap around.
    pub rows: Group<u32>,
    pub steps: Group<u32>,
    /// The screen rows between which each is on the image, or for a strip, on that and its margins.
    pub tops: Group<u32>,
    pub bottoms: Group<u32>,
    pub pace: Pace,
}

/// Blending runs between the centres of texels, which are half a texel in.
pub fn centering(filter: Filter) -> f32 {
    if filter == Filter::Nearest { 0.0 } else { 0.5 }
}

/// Rows in fixed point. Whole rows that do not fit wrap around, as the sums of them do.
#[inline(always)]
fn fixed<S: Isa>(simd: S, rows: Floats<S>) -> Words<S> {
    let below = rows.floor();
    let whole = below.max(-1e9).min(1e9).to_int::<Ints<S>>().cast_unsigned();
    (whole << FRACTION) + simd.whole((rows - below) * ONE + 0.5, ONE)
}

impl Tracks {
    /// Sets the vector from `lane` on. `ends` are the rows of the image for `tops` and `bottoms`.
    #[inline(always)]
    pub fn set<S: Isa>(
        &mut self,
        lane: usize,
        view: &View,
        (image, filter): (&Rotated, Filter),
        track: &Track<S>,
        ends: [f32; 2],
    ) {
        let (simd, anchor, centering) = (track.column.token(), view.height / 2, centering(filter));
        // In 256ths, counted from the border's texel, so that rounding towards zero rounds down.
        let column = simd.whole((track.column + (1.0 - centering)) * 256.0, (image.width * 256 + 255) as f32);
        simd.store((column >> 8) * image.stride + (image.origin - image.stride), &mut self.starts[lane..]);
        simd.store(((column & 255) + 1) >> 1, &mut self.across[lane..]);

        let (row, step) =
            (track.level_row - track.per_rise * view.rise(anchor) as f32, track.per_rise * view.pixel as f32);
        simd.store(fixed(simd, row - centering) - fixed(simd, step) * anchor as u32, &mut self.rows[lane..]);
        simd.store(fixed(simd, step), &mut self.steps[lane..]);
        for (end, rows) in ends.into_iter().zip([&mut self.tops, &mut self.bottoms]) {
            simd.store(
                simd.whole(((-row + end) / step).ceil() + anchor as f32, view.height as f32),
                &mut rows[lane..],
            );
        }
    }
}
