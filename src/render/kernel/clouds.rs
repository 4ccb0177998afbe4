//! The loops for clouds. They are soft, so they are filtered only at knots, a few rows and columns apart.

use std::ops::Range;

use super::fetch::Texels;
use super::lanes::*;
use super::shade::{self, Pair, Tint};
use crate::color;
use crate::texture::mips::Mip;

/// The fewest and the most columns from one knot to the next.
pub const SPACING: [usize; 2] = [8, 16];
/// The room that a row of knots needs past its last.
pub const SPARE: usize = 2 * WIDEST;

/// Where one row of knots lies in the clouds.
pub struct CloudRow<'a> {
    pub texels: &'a [u32],
    pub mip: Mip,
    pub tint: Tint,
    /// East and south in 2³²ths of a copy: at the knot in column 0, and what each knot adds.
    pub places: [[u32; 2]; 2],
    /// Likewise, how far right the ray goes for each unit of depth.
    pub aside: [f32; 2],
    /// The square of the depth, where 1 is that at which nothing is left.
    pub thinning: f32,
}

/// Some columns of a row that lies between two rows of knots.
pub struct CloudSpan<'a> {
    /// Each starts with the knot in column 0.
    pub knots: [&'a [u32]; 2],
    /// The lower one's, in 128ths.
    pub weight: u32,
    /// One of [`SPACING`].
    pub spacing: usize,
    pub columns: Range<usize>,
}

/// The knots that some columns lie between.
pub fn knots_of(columns: &Range<usize>, spacing: usize) -> Range<usize> {
    columns.start >> spacing.ilog2()..((columns.end - 1) >> spacing.ilog2()) + 2
}

/// Works out some knots of a row.
#[inline(always)]
pub fn find<S: Isa>(simd: S, row: &CloudRow, wanted: Range<usize>, knots: &mut [u32]) {
    for knot in wanted.step_by(S::LANES) {
        simd.store(colors(simd, row, simd.ramp() + knot as u32), &mut knots[knot..]);
    }
}

/// `pixels` starts with the span's row. `knots` is working memory for one more row of those.
#[inline(always)]
pub fn draw<S: Isa, const SPACING: usize>(simd: S, span: &CloudSpan, knots: &mut [u32], pixels: &mut [u32]) {
    let (CloudSpan { knots: [upper, lower], columns, .. }, weight) = (span, simd.words(span.weight));
    for knot in knots_of(columns, SPACING).step_by(S::LANES) {
        simd.store(
            simd.mix(simd.load(&upper[knot..]), simd.load(&lower[knot..]), weight),
            &mut knots[knot..],
        );
    }
    // Vectors start on multiples of their width, so one that is no wider than the spacing has no knot inside it.
    let mut column = columns.start - columns.start % S::LANES;
    while column < columns.end {
        if column >= columns.start && column + WIDEST <= columns.end && column.is_multiple_of(WIDEST) {
            let (knots, group) = (&knots[column / SPACING..][..SPARE], &mut pixels[column..][..WIDEST]);
            if knots[..=WIDEST / SPACING].iter().fold(0, |all, knot| all | knot) >> 24 != 0 {
                for (lane, vector) in (0..).step_by(S::LANES).zip(group.chunks_exact_mut(S::LANES)) {
                    let colors = between::<S, SPACING>(simd, knots, lane);
                    shade::over(simd, colors, simd.load(vector)).store_slice(vector);
                }
            }
            column += WIDEST;
            continue;
        }
        let own = columns.start.max(column)..columns.end.min(column + S::LANES);
        let colors = between::<S, SPACING>(simd, knots, column);
        if let Some(vector) = pixels.get_mut(column..column + S::LANES) {
            let (places, below) = (simd.ramp() + column as u32, simd.load(vector));
            let is_own = (places - own.end as u32) & !(places - own.start as u32);
            simd.by_sign(is_own, shade::over(simd, colors, below), below).store_slice(vector);
        } else {
            let (mut spare, lanes) = ([0; WIDEST], own.start - column..own.end - column);
            spare[lanes.clone()].copy_from_slice(&pixels[own.clone()]);
            simd.store(shade::over(simd, colors, simd.load(&spare)), &mut spare);
            pixels[own].copy_from_slice(&spare[lanes]);
        }
        column += S::LANES;
    }
}

/// The colours from a column on, which is counted from the first knot.
#[inline(always)]
fn between<S: Isa, const SPACING: usize>(simd: S, knots: &[u32], column: usize) -> Words<S> {
    let knots = &knots[column / SPACING..][..S::LANES + 1];
    let place = (simd.ramp() + (column % SPACING) as u32) << (7 - SPACING.ilog2());
    if S::LANES <= SPACING {
        return simd.mix(simd.words(knots[0]), simd.words(knots[1]), place);
    }
    let index = place >> 7 << 24;
    simd.mix(simd.permute(simd.load(knots), index), simd.permute(simd.load(&knots[1..]), index), place & 127)
}

/// The tinted colours at some knots, whose alpha is the cover.
#[inline(always)]
fn colors<S: Isa>(simd: S, row: &CloudRow, knots: Words<S>) -> Words<S> {
    let (Mip { start, width, height, stride }, [east, south]) = (row.mip, row.places);
    let (column, across) = split::<S>(knots * east[1] + east[0], width);
    let (line, down) = split::<S>(knots * south[1] + south[0], height);
    let next = (column + 1).simd_eq(width).select(simd.words(0), column + 1);
    let texels = Texels::new(simd, row.texels, 0);
    let (left, right) =
        (texels.quads(column * stride + line + start), texels.quads(next * stride + line + start));
    let texel = simd.mix(simd.mix(left[0], left[1], down), simd.mix(right[0], right[1], down), across);

    let aside = simd.to_floats(knots) * row.aside[1] + row.aside[0];
    let rest = (-((aside * aside + 1.0) * row.thinning) + 1.0).max(0.0);
    let cover = simd.whole((rest * rest * 1.1).min(1.0) * simd.to_floats(texel >> 24) + 0.5, 255.0);
    let tinted = shade::apply(simd, texel, Pair::splat(simd, row.tint), Pair::splat(simd, [0x40_0040, 0x40]));
    (tinted & color::RGB) | (cover << 24)
}

/// A texel's number, and the 128ths of the way from its middle to the next one's.
#[inline(always)]
fn split<S: Isa>(copies: Words<S>, size: u32) -> (Words<S>, Words<S>) {
    // In 65536ths of a texel, which is `copies * size >> 16` without its overflow.
    let copies = copies - (1 << 31) / size;
    let texels = (copies >> 16) * size + (((copies & 0xffff) * size) >> 16);
    (texels >> 16, (((texels >> 8) & 255) + 1) >> 1)
}
