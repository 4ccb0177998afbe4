//! Stepping down sixteen texture columns at once: for walls, sprites and the sky.
//!
//! Each lane's row is a fixed-point number with one add a pixel. Texels are fetched four at a
//! time, and then serve as many screen rows as stay within those four.

use super::fetch;
use super::lanes::*;
use super::shade::Shader;

/// Fraction bits in a texture row. That leaves room for ±16384 rows.
pub const FRACTION: u32 = 17;
const ONE: i32 = 1 << FRACTION;
/// In screen rows. A run that touches a ragged end of its span is slower all through.
pub const LONGEST_RUN: i32 = 64;

/// Texture rows in fixed point. Whole rows that do not fit wrap around, as the sums of them do.
#[cfg_attr(optimized, inline(always))]
pub fn fixed<S: Isa>(rows: Floats<S>) -> Ints<S> {
    let below = rows.floor();
    (whole(below, -1e9, 1e9) << FRACTION) + whole((rows - below) * ONE as f32 + 0.5, 0.0, ONE as f32)
}

/// Where each lane reads a column-major picture.
#[derive(Clone, Copy)]
pub struct Columns<'a, S: Isa> {
    pub texels: &'a [u32],
    /// The index of row 0 of each lane's column.
    pub starts: Ints<S>,
    /// The row for the next pixel, in fixed point.
    pub row: Ints<S>,
    /// What a pixel down the screen adds to `row`. It is not negative.
    pub step: Ints<S>,
    /// The picture's height in fixed point if it repeats, and then above `row` and `step`. Otherwise 0.
    pub period: Ints<S>,
}

impl<S: Isa> Columns<'_, S> {
    /// Brings a row that is less than two periods down back into the first.
    #[cfg_attr(optimized, inline(always))]
    fn wrap(&self, row: Ints<S>) -> Ints<S> {
        row.cast_unsigned().min((row - self.period).cast_unsigned()).cast_signed()
    }
}

/// Goes down [`Columns`] one fetch at a time.
pub struct Cursor<'a, S: Isa> {
    columns: Columns<'a, S>,
    /// The screen rows that each [`Run`] serves.
    pub rows: i32,
    /// `rows` steps.
    leap: Ints<S>,
}

impl<'a, S: Isa> Cursor<'a, S> {
    /// A fetch serves `most` rows, or until some lane may have moved on by more than `texels`.
    #[cfg_attr(optimized, inline(always))]
    fn new(columns: Columns<'a, S>, texels: u32, most: i32) -> Self {
        let fastest = columns.step.cast_unsigned().reduce_max().max(1);
        let rows = most.min((texels * ONE as u32 / fastest + 1) as i32);
        let mut leap = columns.step * rows;
        // Only a picture of a few texels is passed more than once in a leap.
        while (leap.simd_ge(columns.period) & columns.period.simd_gt(0)).any_true() {
            leap = columns.wrap(leap);
        }
        Self { columns, rows, leap }
    }

    /// For [`Run::nearest`].
    #[cfg_attr(optimized, inline(always))]
    pub fn nearest(columns: Columns<'a, S>, most: i32) -> Self {
        Self::new(columns, 3, most)
    }

    /// For [`Run::blended`], which also reads the texel below.
    #[cfg_attr(optimized, inline(always))]
    pub fn blended(columns: Columns<'a, S>) -> Self {
        Self::new(columns, 2, LONGEST_RUN)
    }

    /// The texels for the next `rows` screen rows.
    #[cfg_attr(optimized, inline(always))]
    pub fn next(&mut self) -> Run<S> {
        let (indices, place, step) = self.leap();
        Run { texels: fetch::runs(self.columns.texels, indices), place, step }
    }

    /// As [`Cursor::next`], but mixed with the columns on the right, which are `stride` further on.
    /// `across` is their weight, in 128ths.
    #[cfg_attr(optimized, inline(always))]
    pub fn next_across(&mut self, stride: u32, across: Ints<S>) -> Run<S> {
        let (indices, place, step) = self.leap();
        let [mut texels, right] = fetch::run_pairs(self.columns.texels, indices, stride);
        for (left, right) in texels.iter_mut().zip(right) {
            *left = across.simd.mix(*left, right, across);
        }
        // Half of the least weight, so that `Run::blended` rounds to the nearest.
        Run { texels, place: place + (1 << 22), step }
    }

    /// Moves on by a run, and gives that run's indices, place and step.
    #[cfg_attr(optimized, inline(always))]
    fn leap(&mut self) -> (Ints<S>, Ints<S>, Ints<S>) {
        let Columns { starts, row, step, .. } = self.columns;
        self.columns.row = self.columns.wrap(row + self.leap);
        (starts + (row >> FRACTION), (row & (ONE - 1)) << (30 - FRACTION), step << (30 - FRACTION))
    }
}

/// Four texels down each lane's column, and the way through them.
pub struct Run<S: Isa> {
    pub texels: [Words<S>; 4],
    /// Two whole bits, at the top, and thirty of fraction.
    place: Ints<S>,
    step: Ints<S>,
}

impl<S: Isa> Run<S> {
    /// Moves on a row. The signs say whether that row was in the last two texels, and in the second or fourth.
    #[cfg_attr(optimized, inline(always))]
    fn advance(&mut self) -> (Ints<S>, Ints<S>) {
        let place = self.place;
        self.place += self.step;
        (place, place + place)
    }

    /// For one screen row after another, the texel that contains each lane's point.
    #[cfg_attr(optimized, inline(always))]
    pub fn nearest(&mut self) -> Words<S> {
        let (simd, (far, odd), [first, second, third, fourth]) =
            (self.place.simd, self.advance(), self.texels);
        simd.by_sign(far, simd.by_sign(odd, fourth, third), simd.by_sign(odd, second, first))
    }

    /// For one screen row after another, a blend of each lane's texel and the one below it.
    #[cfg_attr(optimized, inline(always))]
    pub fn blended(&mut self) -> Words<S> {
        let (simd, (far, odd), [first, second, third, fourth]) =
            (self.place.simd, self.advance(), self.texels);
        // Of two neighbours, one is the first or third texel and one the second or fourth.
        let (even_texel, odd_texel) =
            (simd.by_sign(far + (1 << 30), third, first), simd.by_sign(far, fourth, second));
        // The odd one's weight rises across an even texel, and falls across an odd one.
        simd.mix(even_texel, odd_texel, (odd >> 24).abs())
    }

    /// Shades the four texels, which is less work than shading every pixel that shows them.
    #[cfg_attr(optimized, inline(always))]
    pub fn shaded(mut self, shader: &Shader<S>) -> Self {
        for texel in &mut self.texels {
            *texel = shader.apply(*texel);
        }
        self
    }
}
