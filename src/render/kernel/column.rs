//! Stepping down sixteen texture columns at once: for walls, sprites and the sky.
//!
//! Each lane's row is a fixed-point number with one add a pixel. Texels are fetched four at a
//! time, and then serve as many screen rows as stay within those four.

use super::lanes::*;
use super::{fetch, shade};

/// Fraction bits in a texture row. That leaves room for ±16384 rows.
pub const FRACTION: u32 = 17;
const ONE: i32 = 1 << FRACTION;

/// Texture rows in fixed point. Whole rows that do not fit wrap around, as the sums of them do.
#[inline(always)]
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
    #[inline(always)]
    fn wrap(&self, row: Ints<S>) -> Ints<S> {
        row.cast_unsigned().min((row - self.period).cast_unsigned()).cast_signed()
    }

    #[inline(always)]
    fn indices(&self) -> Ints<S> {
        self.starts + (self.row >> FRACTION)
    }
}

/// Counts off the screen rows that one fetch serves.
struct Cursor<'a, S: Isa> {
    columns: Columns<'a, S>,
    /// Screen rows to a fetch, and how many of the current one's are left.
    rows: u32,
    left: u32,
    /// `rows` steps.
    leap: Ints<S>,
    /// The place among the four fetched texels: two whole bits, at the top, and thirty of fraction.
    place: Ints<S>,
    place_step: Ints<S>,
}

impl<'a, S: Isa> Cursor<'a, S> {
    /// A fetch serves until some lane may have moved on by more than `texels`.
    #[inline(always)]
    fn new(columns: Columns<'a, S>, texels: u32) -> Self {
        let fastest = columns.step.cast_unsigned().reduce_max().max(1);
        let rows = if S::PLAIN { 1 } else { texels * ONE as u32 / fastest + 1 };
        let mut leap = columns.step * rows as i32;
        // Only a picture of a few texels is passed more than once in a leap.
        while (leap.simd_ge(columns.period) & columns.period.simd_gt(0)).any_true() {
            leap = columns.wrap(leap);
        }
        Self { columns, rows, left: 0, leap, place: columns.row, place_step: columns.step << (30 - FRACTION) }
    }

    /// Moves to the next screen row. If that needs a fetch, gives the indices to fetch from.
    #[inline(always)]
    fn advance(&mut self) -> Option<Ints<S>> {
        if self.left > 0 {
            self.left -= 1;
            self.place += self.place_step;
            return None;
        }
        let indices = self.columns.indices();
        self.left = self.rows - 1;
        self.place = (self.columns.row & (ONE - 1)) << (30 - FRACTION);
        self.columns.row = self.columns.wrap(self.columns.row + self.leap);
        Some(indices)
    }

    /// Whether the place is in the last two texels, and whether it is in the second or fourth.
    #[inline(always)]
    fn bits(&self) -> (Mask<S>, Mask<S>) {
        (self.place.simd_lt(0), (self.place + self.place).simd_lt(0))
    }
}

/// Gives, for one screen row after another, the texel that contains each lane's point.
pub struct Nearest<'a, S: Isa> {
    cursor: Cursor<'a, S>,
    run: [Words<S>; 4],
}

impl<'a, S: Isa> Nearest<'a, S> {
    #[inline(always)]
    pub fn new(columns: Columns<'a, S>) -> Self {
        Self { cursor: Cursor::new(columns, 3), run: [columns.row.simd.words(0); 4] }
    }

    #[inline(always)]
    pub fn next(&mut self) -> Words<S> {
        if let Some(indices) = self.cursor.advance() {
            if S::PLAIN {
                return fetch::single(self.cursor.columns.texels, indices);
            }
            self.run = fetch::runs(self.cursor.columns.texels, indices);
        }
        let ((far, odd), [first, second, third, fourth]) = (self.cursor.bits(), self.run);
        far.select(odd.select(fourth, third), odd.select(second, first))
    }
}

/// Gives, for one screen row after another, a blend of each lane's texel, the one below it, and
/// those two's neighbours on the right.
pub struct Bilinear<'a, S: Isa> {
    cursor: Cursor<'a, S>,
    stride: i32,
    /// The weight of the right-hand column, in 256ths, in both halves.
    across: Words<S>,
    /// Already blended across.
    run: [Words<S>; 4],
}

impl<'a, S: Isa> Bilinear<'a, S> {
    #[inline(always)]
    pub fn new(columns: Columns<'a, S>, stride: u32, across: Ints<S>) -> Self {
        let run = [across.simd.words(0); 4];
        Self { cursor: Cursor::new(columns, 2), stride: stride as i32, across: twice(across), run }
    }

    #[inline(always)]
    pub fn next(&mut self) -> Words<S> {
        if let Some(indices) = self.cursor.advance() {
            let texels = self.cursor.columns.texels;
            let (left, right) = (fetch::runs(texels, indices), fetch::runs(texels, indices + self.stride));
            for row in 0..4 {
                self.run[row] = shade::mix(left[row], right[row], self.across);
            }
        }
        let ((far, odd), [first, second, third, fourth]) = (self.cursor.bits(), self.run);
        let above = far.select(third, odd.select(second, first));
        let below = far.select(fourth, odd.select(third, second));
        shade::mix(above, below, twice((self.cursor.place >> 22) & 255))
    }
}
