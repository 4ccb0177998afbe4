//! The one fixed-point rule for texture coordinates.
//!
//! A coordinate is a `u32` that counts 2³² to one copy of the picture. So adding wraps around
//! exactly as the picture repeats, whatever its size or mip level.

use super::lanes::*;
use crate::math;

/// A picture has 2¹³ texels a side at most, which leaves this many bits for a place in a texel.
const FRACTION_BITS: u32 = 19;

/// The coordinate of a place, or of a step, that is given in copies of the picture.
pub fn from_copies(copies: f64) -> u32 {
    math::nearest(copies * (1_u64 << 32) as f64) as u32
}

/// The texel that contains a coordinate in a picture of `size` texels, and the fraction of it in 2³²ths.
#[inline(always)]
pub fn split<S: Isa>(_: S, coordinate: Words<S>, size: Words<S>) -> (Words<S>, Words<S>) {
    let texels = (coordinate >> (32 - FRACTION_BITS)) * size;
    (texels >> FRACTION_BITS, texels << (32 - FRACTION_BITS))
}

/// As [`from_copies`], rounded down. Each number is finite.
#[inline(always)]
pub fn from_vector<S: Isa>(_: S, copies: Floats<S>) -> Words<S> {
    ((copies - copies.floor()) * (1 << 30) as f32).to_int::<Ints<S>>().cast_unsigned() << 2
}
