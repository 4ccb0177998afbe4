//! Texels for floors and ceilings, where a screen row is a straight line across the texture.
//!
//! Mip-mapping keeps sixteen neighbouring pixels within a few texels of each other. So one 4×4
//! window, which is one vector, usually holds all that a row needs, and a permute picks them out.
//! Further off, each half of the row has a window, and beyond that each pixel is fetched alone.

use super::fetch::{self, Windows};
use super::lanes::*;
use super::levels::Levels;
use crate::texture::mips::PAD;

/// Fraction bits in a texture coordinate. With two whole bits, a place in a window is 16 bits.
const FRACTION: u32 = 14;
/// The longest steps for which sixteen pixels fit one window, and eight do. Wherever it starts,
/// a line that is three texels long touches no more than four.
const WHOLE_STEP: i32 = (3 << FRACTION) / 15;
const HALF_STEP: i32 = (3 << FRACTION) / 7;
const _: () = assert!(15 * HALF_STEP < (PAD << FRACTION) as i32, "a row must stay within the border");

/// A level surface as a strip of the screen sees it. Pairs are `[x, y]`.
pub struct Plane<'a, S: Isa> {
    pub texels: &'a [u32],
    /// Where the eye is over the texture, in units.
    pub eye: [f32; 2],
    /// Each column's ray, and what the next column's adds to it.
    pub direction: [Floats<S>; 2],
    pub spread: [f32; 2],
}

/// Sixteen screen rows of a [`Plane`]. Here, unusually, a lane is a row.
#[derive(Clone, Copy)]
pub struct Rows<S: Isa> {
    pub depth: Floats<S>,
    pub levels: Levels<S>,
}

/// One texture coordinate along each of sixteen rows, in fixed point.
#[derive(Clone, Copy)]
struct Line<S: Isa> {
    /// In the leftmost column.
    start: Ints<S>,
    /// What each column to the right adds.
    step: Ints<S>,
}

/// How to fetch the texels of some [`Rows`].
#[expect(clippy::large_enum_variant, reason = "it is only ever a local, and a box would allocate")]
pub enum Fetch<'a> {
    Whole(Windowed<'a>),
    Halves([Windowed<'a>; 2]),
    Singly,
}

impl<'a, S: Isa> Plane<'a, S> {
    /// The texels of one row, fetched one by one.
    #[cfg_attr(optimized, inline(always))]
    pub fn row(&self, rows: &Rows<S>, n: usize) -> Words<S> {
        let Levels { start, width, height, stride } = &rows.levels;
        let (column, row) = (self.texel(0, rows.depth[n], width[n]), self.texel(1, rows.depth[n], height[n]));
        fetch::single(self.texels, column * stride[n] + row + start[n])
    }

    /// Rounding may give `size` itself, which the level's border makes the same as 0.
    #[cfg_attr(optimized, inline(always))]
    fn texel(&self, axis: usize, depth: f32, size: i32) -> Ints<S> {
        (fraction(self.direction[axis] * depth + self.eye[axis]) * size as f32).to_int()
    }

    /// The quickest way that suits each of the first `count` rows.
    #[cfg_attr(optimized, inline(always))]
    pub fn plan(&self, rows: &Rows<S>, count: i32) -> Fetch<'a> {
        let lines =
            [self.line(0, rows.depth, rows.levels.width), self.line(1, rows.depth, rows.levels.height)];
        let counted = rows.depth.simd.ramp().simd_lt(count as f32);
        let step = lines[0].step.abs().max(lines[1].step.abs());
        if (step.simd_gt(WHOLE_STEP) & counted).all_false() {
            Fetch::Whole(self.windowed(rows, lines, [0, 15]))
        } else if (step.simd_gt(HALF_STEP) & counted).all_false() {
            Fetch::Halves([self.windowed(rows, lines, [0, 7]), self.windowed(rows, lines, [8, 15])])
        } else {
            Fetch::Singly
        }
    }

    #[cfg_attr(optimized, inline(always))]
    fn line(&self, axis: usize, depth: Floats<S>, size: Ints<S>) -> Line<S> {
        let size: Floats<S> = (size << FRACTION).to_float();
        Line {
            start: (fraction(depth * self.direction[axis][0] + self.eye[axis]) * size).to_int(),
            step: whole((depth * self.spread[axis] * size).round_ties_even(), -1e6, 1e6),
        }
    }

    /// Windows for the screen columns from one to another.
    #[cfg_attr(optimized, inline(always))]
    fn windowed(&self, rows: &Rows<S>, [u, v]: [Line<S>; 2], columns: [i32; 2]) -> Windowed<'a> {
        let Levels { start, stride, .. } = rows.levels;
        let (left, top) = (u.least(columns), v.least(columns));
        Windowed {
            windows: Windows::new(self.texels, left * stride + top + start, stride),
            starts: pair(u.start - (left << FRACTION), v.start - (top << FRACTION)),
            steps: pair(u.step, v.step),
        }
    }
}

impl<S: Isa> Line<S> {
    /// The least texel that is met between two screen columns. It may be in the level's border.
    #[cfg_attr(optimized, inline(always))]
    fn least(&self, [first, last]: [i32; 2]) -> Ints<S> {
        (self.start + (self.step * first).min(self.step * last)) >> FRACTION
    }
}

#[cfg_attr(optimized, inline(always))]
fn pair<S: Isa>(u: Ints<S>, v: Ints<S>) -> Stored {
    Stored(((u << 16) | (v & 0xffff)).cast_unsigned().to_array())
}

/// For each row, its window and its line within that, with `u` and `v` in the halves of a word.
pub struct Windowed<'a> {
    windows: Windows<'a>,
    starts: Stored,
    steps: Stored,
}

impl Windowed<'_> {
    #[cfg_attr(optimized, inline(always))]
    pub fn row<S: Isa>(&self, simd: S, n: usize) -> Words<S> {
        let columns = halves(twice(simd.ramp().to_int()));
        let place = halves(simd.words(self.steps.0[n])) * columns + halves(simd.words(self.starts.0[n]));
        simd.pick(self.windows.load(simd, n), place.bitcast())
    }
}
