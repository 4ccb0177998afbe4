//! Colour arithmetic. Channels are worked in 16 bits: red and blue in the halves of one word,
//! alpha and green in the halves of another.

use super::lanes::*;
use crate::color;

/// What light and fog do to a texel: each channel is multiplied by a tint, and a haze is added.
/// It holds the tint's two words, then the haze's.
#[derive(Clone, Copy, PartialEq)]
pub struct Shade([u32; 4]);

impl Shade {
    /// The tint that changes nothing. Tints are below twice this.
    pub const ONE: u32 = 1 << 15;
    /// The haze that adds one level to a channel.
    pub const LEVEL: u32 = 1 << 7;

    /// Both are red, green and blue. `opacity` is the tint of alpha.
    pub fn new(tint: [u32; 3], opacity: u32, haze: [u32; 3]) -> Self {
        Self([tint[0] << 16 | tint[2], opacity << 16 | tint[1], haze[0] << 16 | haze[2], haze[1]])
    }
}

/// A [`Shade`] in each lane.
#[derive(Clone, Copy)]
pub struct Shader<S: Isa> {
    simd: S,
    parts: [Halves<S>; 4],
}

impl<S: Isa> Shader<S> {
    #[inline(always)]
    pub fn new(simd: S, Shade(words): &Shade) -> Self {
        let mut parts = [simd.halves(simd.words(0)); 4];
        for (part, &word) in parts.iter_mut().zip(words) {
            *part = simd.halves(simd.words(word));
        }
        Self { simd, parts }
    }

    /// `share` 65536ths of the way to another, less this one. The sums wrap, so it may be negative.
    #[inline(always)]
    pub fn towards(mut self, other: &Self, share: Halves<S>) -> Self {
        for (part, other) in self.parts.iter_mut().zip(other.parts) {
            *part = self.simd.mul_high(other, share) - self.simd.mul_high(*part, share);
        }
        self
    }

    /// What each of `steps` adds on the way to another.
    #[inline(always)]
    pub fn slope(self, other: &Self, steps: u32) -> Self {
        self.towards(other, Halves::<S>::splat(self.simd, (0xffff / steps) as u16))
    }

    #[inline(always)]
    pub fn times(mut self, factor: Halves<S>) -> Self {
        for part in &mut self.parts {
            *part *= factor;
        }
        self
    }

    #[inline(always)]
    pub fn plus(mut self, slope: &Self) -> Self {
        for (part, slope) in self.parts.iter_mut().zip(slope.parts) {
            *part += slope;
        }
        self
    }

    /// As [`Shader::plus`], where the haze stays as it is.
    #[inline(always)]
    pub fn add_tint(&mut self, slope: &Self) {
        self.parts[0] += slope.parts[0];
        self.parts[1] += slope.parts[1];
    }

    #[inline(always)]
    pub fn apply(&self, texels: Words<S>) -> Words<S> {
        let Self { simd, parts: [tint_red_blue, tint_alpha_green, haze_red_blue, haze_green] } = *self;
        let texels = simd.halves(texels);
        let red_blue = simd.mul_high(texels << 8, tint_red_blue).saturating_add(haze_red_blue);
        let alpha_green = simd.mul_high(texels & 0xff00, tint_alpha_green).saturating_add(haze_green);
        // Doubled, each has its level in its high byte, and what is too bright stops at white.
        ((red_blue.saturating_add(red_blue) >> 8) | (alpha_green.saturating_add(alpha_green) & 0xff00))
            .bitcast()
    }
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
