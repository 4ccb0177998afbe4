//! The loop for clouds, one row at a time. They are soft, so they are filtered only at knots.

use super::fetch::{LONGEST, Texels};
use super::lanes::*;
use super::shade::{self, Pair, Tint};
use crate::color;
use crate::texture::mips::Mip;

/// The fewest and the most pixels from one knot to the next.
pub const SPACING: [u32; 2] = [8, 16];

/// The clouds of one row.
pub struct CloudRow<'a> {
    pub texels: &'a [u32],
    pub mip: Mip,
    pub tint: Tint,
    /// One of [`SPACING`].
    pub spacing: u32,
    /// East and south in 2³²ths of a copy: at the knot in column 0, and what each knot adds.
    pub places: [[u32; 2]; 2],
    /// Likewise, how far right the ray goes for each unit of depth.
    pub aside: [f32; 2],
    /// The square of the depth, where 1 is that at which nothing is left.
    pub thinning: f32,
}

/// Lays clouds over at most [`LONGEST`] pixels, the first of which is in column `left`.
#[inline(always)]
pub fn draw<S: Isa>(simd: S, row: &CloudRow, left: u32, pixels: &mut [u32]) {
    let (shift, mut knots) = (row.spacing.ilog2(), [0; LONGEST / SPACING[0] as usize + 3 * WIDEST]);
    let (first, last) = (left >> shift, ((left + pixels.len() as u32) >> shift) + 1);
    for knot in (first..last + 1).step_by(S::LANES) {
        simd.store(colors(simd, row, simd.ramp() + knot), &mut knots[(knot - first) as usize..]);
    }
    // Vectors start on multiples of their width, so one that is no wider than the spacing has no knot inside it.
    let lead = (left as usize).next_multiple_of(S::LANES) - left as usize;
    let (head, body) = pixels.split_at_mut(lead.min(pixels.len()));
    let mut column = (left - (first << shift)) as usize;
    lay_over_few(simd, &knots, shift, column, head);
    column += head.len();
    let mut vectors = body.chunks_exact_mut(S::LANES);
    for vector in &mut vectors {
        shade::over(simd, between(simd, &knots, shift, column), simd.load(vector)).store_slice(vector);
        column += S::LANES;
    }
    lay_over_few(simd, &knots, shift, column, vectors.into_remainder());
}

/// For fewer pixels than a vector has, none of which is past the next multiple of its width.
#[inline(always)]
fn lay_over_few<S: Isa>(simd: S, knots: &[u32], shift: u32, column: usize, pixels: &mut [u32]) {
    if !pixels.is_empty() {
        let mut spare = [0; WIDEST];
        spare[..pixels.len()].copy_from_slice(pixels);
        simd.store(shade::over(simd, between(simd, knots, shift, column), simd.load(&spare)), &mut spare);
        pixels.copy_from_slice(&spare[..pixels.len()]);
    }
}

/// The colours from a column on, which is counted from the first knot. Knots are `1 << shift` apart.
#[inline(always)]
fn between<S: Isa>(simd: S, knots: &[u32], shift: u32, column: usize) -> Words<S> {
    let knots = &knots[column >> shift..][..S::LANES + 1];
    let place = (simd.ramp() + (column as u32 & ((1 << shift) - 1))) << (7 - shift);
    if S::LANES <= SPACING[0] as usize {
        return simd.mix(simd.words(knots[0]), simd.words(knots[1]), place & 127);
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
