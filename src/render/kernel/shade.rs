//! Colour arithmetic. Channels are worked in 16 bits: red and blue in the halves of one word,
//! alpha and green in the halves of another.

use super::lanes::*;
use crate::color;

/// What each channel of a texel is multiplied by, as those two words.
pub type Tint = [u32; 2];

/// The factor that changes nothing. Factors are below twice this.
pub const ONE: u32 = 1 << 15;

pub fn tint([red, green, blue]: [u32; 3]) -> Tint {
    [red << 16 | blue, green]
}

#[derive(Clone, Copy)]
pub struct Fog {
    /// In 128ths of a level.
    color: Tint,
    /// That at which a surface is half fog.
    distance: f32,
}

impl Fog {
    pub const NONE: Self = Self { color: [0; 2], distance: 1e30 };

    pub fn new(color: u32, distance: f64) -> Self {
        let [red, green, blue, _] = color::unpack(color).map(|channel| u32::from(channel) << 7);
        Self { color: tint([red, green, blue]), distance: distance as f32 }
    }

    /// The share of a surface that shows, in 65536ths in both halves. Its ray goes `aside` for each
    /// unit of `depth`.
    #[inline(always)]
    pub fn clarity<S: Isa>(&self, simd: S, depth: Floats<S>, aside: Floats<S>) -> Halves<S> {
        let distance = depth * (aside * aside + 1.0).sqrt();
        simd.twice(simd.whole(simd.floats(self.distance * 65535.0) / (distance + self.distance), 65535.0))
    }

    /// What the fog adds to each channel. Half a level more makes [`apply`] round to the nearest.
    #[inline(always)]
    pub fn haze<S: Isa>(&self, simd: S, clarity: Halves<S>) -> Pair<S> {
        Pair::splat(simd, self.color).scaled(!clarity) + Pair::splat(simd, [0x40_0040, 0x40])
    }
}

/// Both words in each lane: a tint, a haze, or a change in one. Sums wrap, so a change may be negative.
#[derive(Clone, Copy)]
pub struct Pair<S: Isa>(pub [Halves<S>; 2]);

impl<S: Isa> Pair<S> {
    #[inline(always)]
    pub fn splat(simd: S, [red_blue, alpha_green]: Tint) -> Self {
        Self([simd.halves(simd.words(red_blue)), simd.halves(simd.words(alpha_green))])
    }

    /// Times a number of 65536ths.
    #[inline(always)]
    pub fn scaled(self, share: Halves<S>) -> Self {
        let (simd, Self([red_blue, alpha_green])) = (share.token(), self);
        Self([simd.mul_high(red_blue, share), simd.mul_high(alpha_green, share)])
    }

    /// Times a whole number.
    #[inline(always)]
    pub fn times(self, factor: Halves<S>) -> Self {
        Self([self.0[0] * factor, self.0[1] * factor])
    }

    /// The change that goes `share` 65536ths of the way to another, and never past it.
    #[inline(always)]
    pub fn towards(self, other: Self, share: Halves<S>) -> Self {
        let (Self(from), Self(to)) = (self.scaled(share), other.scaled(share));
        Self([to[0] - from[0], to[1] - from[1]])
    }
}

impl<S: Isa> std::ops::Add for Pair<S> {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self([self.0[0] + other.0[0], self.0[1] + other.0[1]])
    }
}

/// Multiplies each channel of some texels by a tint, and adds a haze.
#[inline(always)]
pub fn apply<S: Isa>(simd: S, texels: Words<S>, Pair(tint): Pair<S>, Pair(haze): Pair<S>) -> Words<S> {
    let [red_blue, alpha_green] = simd.scale_bytes(simd.halves(texels), tint);
    let (red_blue, alpha_green) = (red_blue.saturating_add(haze[0]), alpha_green.saturating_add(haze[1]));
    // Doubled, each has its level in its high byte, and what is too bright stops at white.
    ((red_blue.saturating_add(red_blue) >> 8) | (alpha_green.saturating_add(alpha_green) & 0xff00)).bitcast()
}

/// `colors` laid over the pixels `below`, by their alpha.
#[inline(always)]
pub fn over<S: Isa>(simd: S, colors: Words<S>, below: Words<S>) -> Words<S> {
    simd.mix(below, colors, ((colors >> 24) + 1) >> 1) & color::RGB
}

/// Whether every alpha is 0.
#[inline(always)]
pub fn are_clear<S: Isa>(_: S, &[a, b, c, d]: &[Words<S>; 4]) -> bool {
    ((a | b | c | d) >> 24).simd_eq(0).all_true()
}

/// Whether every alpha is 0 or 255, which one more makes 1 or 0.
#[inline(always)]
pub fn are_cut_out<S: Isa>(_: S, &[a, b, c, d]: &[Words<S>; 4]) -> bool {
    const LEVEL: u32 = 1 << 24;
    (((a + LEVEL) | (b + LEVEL) | (c + LEVEL) | (d + LEVEL)) >> 25).simd_eq(0).all_true()
}
