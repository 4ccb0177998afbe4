//! Stepping down texture columns, a vector of them at once.
//!
//! Texels are fetched four at a time for each column, and then serve as many screen rows as stay
//! within those four. Each of those rows costs one add, and a choice among four registers.

use super::lanes::*;

/// The bits of fraction in a place among four texels. The two above them number the texels.
pub const PLACE_BITS: u32 = 30;

/// How many screen rows one fetch serves, if no column moves more than `step` texels in a row.
/// Blending also reads the texel below.
#[inline(always)]
pub fn run_rows(step: f32, is_blended: bool) -> i32 {
    let texels = if is_blended { 1.99 } else { 2.99 };
    (texels / step).min(1000.0) as i32 + 1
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
