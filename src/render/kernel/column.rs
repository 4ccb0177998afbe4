//! Stepping down texture columns, a vector of them at once.
//!
//! Texels are fetched four at a time for each column, and then serve as many screen rows as stay
//! within those four. Each of those rows costs one add, and a choice among four registers.

use super::lanes::*;

/// The bits of fraction in a place among four texels. The two above them number the texels.
pub const PLACE_BITS: u32 = 30;

/// It takes this many rows to repay a loop of their own.
pub const FEW_ROWS: i32 = 6;

/// How many screen rows stay within some texels.
#[derive(Clone, Copy, Default)]
pub struct Pace {
    /// Within the four of one fetch.
    pub run_rows: i32,
    /// Within two, and the row after those too.
    pub pair_rows: i32,
}

/// Four texels down each lane's column, and the way through them.
#[derive(Clone, Copy)]
pub struct Run<S: Isa> {
    pub texels: [Words<S>; 4],
    /// The first row's place, which is in the first texel, and what each row adds.
    pub place: Words<S>,
    pub step: Words<S>,
    pub pair_rows: i32,
}

impl Pace {
    /// No column moves more than `step` texels in a row. Blending also reads the texel below.
    #[inline(always)]
    pub fn new(step: f32, is_blended: bool) -> Self {
        let rows = (0.995 / step).min(1000.0);
        Self { run_rows: (rows * if is_blended { 2.0 } else { 3.0 }) as i32 + 1, pair_rows: rows as i32 }
    }
}

/// The texel that contains each lane's place.
#[inline(always)]
pub fn nearest<S: Isa>(
    simd: S,
    &[first, second, third, fourth]: &[Words<S>; 4],
    place: Words<S>,
) -> Words<S> {
    let odd = place + place;
    simd.by_sign(place, simd.by_sign(odd, fourth, third), simd.by_sign(odd, second, first))
}

/// A blend of each lane's texel and the one below it.
#[inline(always)]
pub fn blended<S: Isa>(
    simd: S,
    &[first, second, third, fourth]: &[Words<S>; 4],
    place: Words<S>,
) -> Words<S> {
    // Of two neighbours, one is the first or third texel and one the second or fourth.
    let even = simd.by_sign(place + (1 << PLACE_BITS), third, first);
    let odd = simd.by_sign(place, fourth, second);
    // The odd one's weight rises across an even texel, and falls across an odd one.
    simd.mix(even, odd, ((place + place).cast_signed() >> 24).abs().cast_unsigned())
}
