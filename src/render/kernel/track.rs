//! The straight lines that screen columns follow down a sky's image.
//!
//! A sky does not repeat downwards, so its rows are plain fixed-point texels. They count from the
//! screen's top and not from a surface's, so that what hides part of the sky cannot shift the rest.

use std::ops::Range;

use super::band::Group;
use super::column::PLACE_BITS;
use super::lanes::*;
use crate::math;
use crate::render::view::{View, first_row};
use crate::sky::Filter;
use crate::sky::rotated::Rotated;

/// Fraction bits in an image's row. That leaves room for ±16384 rows.
pub const FRACTION: u32 = 17;
pub const ONE: f64 = (1 << FRACTION) as f64;

/// One column's line, in texels.
pub struct Track {
    pub column: f64,
    /// A level ray sees this row, and one that rises by 1 sees `per_rise` rows higher.
    pub level_row: f64,
    pub per_rise: f64,
}

/// Which columns of an image a group of screen columns shows.
#[derive(Default)]
pub struct ImageColumns {
    /// The index of the texel in row 0, and the weight of the next column in 128ths.
    pub starts: Group<u32>,
    pub across: Group<u32>,
}

/// A group's [`Track`]s in fixed point.
#[derive(Default)]
pub struct TrackGroup {
    pub columns: ImageColumns,
    /// The image's row in the screen's first, and what each screen row adds. Both may wrap around.
    rows: Group<u32>,
    steps: Group<u32>,
    /// The screen rows between which the track is in the image or its margins.
    tops: Group<i32>,
    bottoms: Group<i32>,
    /// As [`run_rows`](super::column::run_rows) gives it.
    pub run_rows: i32,
}

/// A vector of [`Track`]s.
pub struct Tracks<S: Isa> {
    pub starts: Words<S>,
    pub rows: Words<S>,
    pub steps: Words<S>,
    /// Those of [`TrackGroup`], and the image's rows that stand for all that is beyond them.
    pub ends: Option<[(Ints<S>, i32); 2]>,
    pub run_rows: i32,
    /// What a screen row adds to a place in a run.
    pub place_step: Words<S>,
}

/// Blending runs between the centres of texels, which are half a texel in.
pub fn centering(filter: Filter) -> f64 {
    if filter == Filter::Nearest { 0.0 } else { 0.5 }
}

/// The first and last row of an image with its margins at which four texels can be read.
fn end_rows(image: &Rotated) -> [i32; 2] {
    [-(image.margin as i32), (image.height + image.margin - Rotated::LEAST_MARGIN) as i32]
}

impl Track {
    /// The first screen row that shows this row of the image or a lower one, from 0 to the frame's height.
    pub fn screen_row(&self, view: &View, row: f64) -> i32 {
        let row = view.level_row + (row - self.level_row) * (view.focal / self.per_rise);
        first_row(row.clamp(0.0, view.height.into()))
    }
}

impl ImageColumns {
    /// `column` is from 0 to the image's width.
    pub fn set(&mut self, lane: usize, image: &Rotated, column: f64, filter: Filter) {
        let fine =
            math::nearest((column - centering(filter)) * 256.0 - 0.5).clamp(-256, image.width as i32 * 256);
        self.starts[lane] = (image.origin as i32 + (fine >> 8) * image.stride as i32) as u32;
        self.across[lane] = ((fine & 255) as u32).div_ceil(2);
    }
}

impl TrackGroup {
    pub fn set(&mut self, lane: usize, view: &View, image: &Rotated, track: &Track, filter: Filter) {
        let (anchor, centering) = (view.height / 2, centering(filter));
        let row = math::nearest((track.level_row - centering - track.per_rise * view.rise(anchor)) * ONE);
        let step = math::nearest(track.per_rise * view.pixel * ONE);
        self.columns.set(lane, image, track.column, filter);
        (self.rows[lane], self.steps[lane]) =
            (row.wrapping_sub(step.wrapping_mul(anchor)) as u32, step as u32);
        let [first, last] = end_rows(image).map(|row| track.screen_row(view, f64::from(row) + centering));
        (self.tops[lane], self.bottoms[lane]) = (first, last);
    }

    #[inline(always)]
    pub fn vector<S: Isa>(&self, simd: S, image: &Rotated, lane: usize) -> Tracks<S> {
        let (steps, [first, last]): (Words<S>, _) = (simd.load(&self.steps[lane..]), end_rows(image));
        Tracks {
            starts: simd.load(&self.columns.starts[lane..]),
            rows: simd.load(&self.rows[lane..]),
            steps,
            ends: Some([(simd.load(&self.tops[lane..]), first), (simd.load(&self.bottoms[lane..]), last)]),
            run_rows: self.run_rows,
            place_step: steps << (PLACE_BITS - FRACTION),
        }
    }
}

impl<S: Isa> Tracks<S> {
    /// Cuts some screen rows into those that one fetch serves.
    #[inline(always)]
    pub fn runs(&self, mut rows: Range<i32>) -> impl Iterator<Item = Range<i32>> + use<S> {
        let length = self.run_rows;
        std::iter::from_fn(move || {
            let run = rows.start..rows.end.min(rows.start + length);
            rows.start = run.end;
            (!run.is_empty()).then_some(run)
        })
    }

    /// The indices of the texels that a screen row shows, and its places in runs that start with them.
    #[inline(always)]
    pub fn at(&self, row: i32) -> (Words<S>, Words<S>) {
        let (simd, fixed) = (self.starts.token(), self.rows + self.steps * row as u32);
        let mut texel = fixed.cast_signed() >> FRACTION;
        if let Some([(tops, first), (bottoms, last)]) = self.ends {
            // Each margin of a strip ends in four rows of one colour, which goes on for ever.
            let (first, last) = (Ints::<S>::splat(simd, first), Ints::<S>::splat(simd, last));
            texel = tops
                .simd_gt(row)
                .select(first, bottoms.simd_gt(row).select(texel.max(first).min(last), last));
        }
        (self.starts + texel.cast_unsigned(), fixed << (32 - FRACTION) >> (32 - PLACE_BITS))
    }
}
