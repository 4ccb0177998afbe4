//! Texels for floors and ceilings, where a screen row is a straight line across the texture.
//!
//! Mip-mapping keeps sixteen neighbouring pixels within a few texels of each other. So one 4×4
//! window, which is one vector, usually holds all that a row needs, and a permute picks them out.

use super::fetch::{self, Windows};
use super::lanes::*;
use crate::texture::mips::{Level, PAD};

/// Fraction bits in a texture coordinate. With two whole bits, a place in a window is 16 bits.
const FRACTION: u32 = 14;

/// One texture coordinate on sixteen screen rows. Here, unusually, a lane is a row.
#[derive(Clone, Copy)]
pub struct Line<S: Isa> {
    /// In the leftmost column, in fixed point.
    start: Ints<S>,
    /// What each column to the right adds.
    step: Ints<S>,
}

impl<S: Isa> Line<S> {
    /// Both are in texels.
    #[inline(always)]
    pub fn new(start: Floats<S>, step: Floats<S>) -> Self {
        const ONE: f32 = (1 << FRACTION) as f32;
        // The bounds leave room to add fifteen steps.
        Self { start: whole(start * ONE, -1e9, 1e9), step: whole((step * ONE).round_ties_even(), -7e7, 7e7) }
    }

    /// The first texel that each row touches, and whether four from there on hold the whole row
    /// within a level of `size` texels and its padding.
    #[inline(always)]
    fn window(&self, size: u32) -> (Ints<S>, Mask<S>) {
        let end = self.start + (self.step << 4) - self.step;
        let (first, last) = (self.start.min(end) >> FRACTION, self.start.max(end) >> FRACTION);
        (first, (last - first).simd_lt(4) & (first + PAD as i32).cast_unsigned().simd_le(size + PAD))
    }

    /// The texel in each column of one row. Those beyond the padding are off the cell, and not drawn.
    #[inline(always)]
    fn across(&self, row: usize, size: u32) -> Ints<S> {
        let columns: Ints<S> = self.step.simd.ramp().to_int();
        let texel = (columns * self.step[row] + self.start[row]) >> FRACTION;
        texel.max(-(PAD as i32)).min((size + PAD - 1) as i32)
    }
}

/// Up to sixteen screen rows on one level of a texture.
pub struct Plane<'a, S: Isa> {
    pub texels: &'a [u32],
    pub level: Level,
    pub u: Line<S>,
    pub v: Line<S>,
}

impl<'a, S: Isa> Plane<'a, S> {
    /// The texels of one row, fetched one by one.
    #[inline(always)]
    pub fn row(&self, row: usize) -> Words<S> {
        let Level { start, width, height, stride } = self.level;
        let indices = self.u.across(row, width) * stride as i32 + self.v.across(row, height) + start as i32;
        fetch::single(self.texels, indices)
    }

    /// The quick way to the same texels, if each of the first `rows` fits in a window.
    #[inline(always)]
    pub fn windowed(&self, rows: usize) -> Option<Windowed<'a>> {
        let Level { start, width, height, stride } = self.level;
        let ((left, u_fits), (top, v_fits)) = (self.u.window(width), self.v.window(height));
        if S::PLAIN || ((u_fits & v_fits).to_bitmask().trailing_ones() as usize) < rows {
            return None;
        }
        Some(Windowed {
            windows: Windows::new(self.texels, stride, left * stride as i32 + top + start as i32),
            starts: pair(self.u.start - (left << FRACTION), self.v.start - (top << FRACTION)),
            steps: pair(self.u.step, self.v.step),
        })
    }
}

#[inline(always)]
fn pair<S: Isa>(u: Ints<S>, v: Ints<S>) -> [u32; LANES] {
    ((v << 16) | (u & 0xffff)).cast_unsigned().to_array()
}

/// For each row, its window and its line within that, with `u` and `v` in the halves of a word.
pub struct Windowed<'a> {
    windows: Windows<'a>,
    starts: [u32; LANES],
    steps: [u32; LANES],
}

impl Windowed<'_> {
    #[inline(always)]
    pub fn row<S: Isa>(&self, simd: S, row: usize) -> Words<S> {
        let columns = halves(twice(simd.ramp().to_int()));
        let place: Words<S> =
            (halves(simd.words(self.steps[row])) * columns + halves(simd.words(self.starts[row]))).bitcast();
        simd.lookup(
            self.windows.load(simd, row),
            ((place >> (FRACTION - 2)) & 12) | (place >> (FRACTION + 16)),
        )
    }
}
