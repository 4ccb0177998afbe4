//! Colour arithmetic on sixteen pixels. Channels are worked in 16 bits: red and blue in the
//! halves of one word, alpha and green in the halves of another.

use super::lanes::*;

/// What each channel is multiplied by, where [`Tint::ONE`] leaves it as it is.
#[derive(Clone, Copy)]
pub struct Tint<S: Isa> {
    pub red_blue: Words<S>,
    pub alpha_green: Words<S>,
}

impl<S: Isa> Tint<S> {
    pub const ONE: f32 = 32768.0;

    /// Each channel times a fraction, given in 65536ths in both halves.
    #[inline(always)]
    pub fn scaled(self, fraction: Words<S>) -> Self {
        let simd = fraction.simd;
        Self {
            red_blue: simd.mul_high(self.red_blue, fraction),
            alpha_green: simd.mul_high(self.alpha_green, fraction),
        }
    }
}

/// Lights and fogs texels, for one screen row after another.
#[derive(Clone, Copy)]
pub struct Shader<S: Isa> {
    tint: Tint<S>,
    /// What a row adds to `tint`, wrapping in each half.
    slope: Tint<S>,
    /// The fog's share of the pixel.
    haze: Words<S>,
}

impl<S: Isa> Shader<S> {
    /// Goes evenly from one tint to another in `rows` steps. With none, it stays at the first.
    #[inline(always)]
    pub fn new(from: Tint<S>, to: Tint<S>, rows: u32, haze: Words<S>) -> Self {
        let share = haze.simd.words(0xffff_u32.checked_div(rows).unwrap_or(0) * 0x1_0001);
        let (first, last) = (from.scaled(share), to.scaled(share));
        let red_blue = (halves(last.red_blue) - halves(first.red_blue)).bitcast();
        let alpha_green = (halves(last.alpha_green) - halves(first.alpha_green)).bitcast();
        Self { tint: from, slope: Tint { red_blue, alpha_green }, haze }
    }

    #[inline(always)]
    pub fn next(&mut self, texels: Words<S>) -> Words<S> {
        let (simd, Self { tint, slope, haze }) = (texels.simd, *self);
        self.tint.red_blue = (halves(tint.red_blue) + halves(slope.red_blue)).bitcast();
        self.tint.alpha_green = (halves(tint.alpha_green) + halves(slope.alpha_green)).bitcast();
        // With a channel in the high byte, the product is half the result, again in the high byte.
        let red_blue = halves(simd.mul_high((halves(texels) << 8).bitcast(), tint.red_blue));
        let alpha_green = halves(simd.mul_high(texels & 0xff00_ff00, tint.alpha_green));
        let lit: Channels<S> =
            high_bytes(red_blue.saturating_add(red_blue), alpha_green.saturating_add(alpha_green)).bitcast();
        lit.saturating_add(haze.to_bytes()).bitcast()
    }
}

#[inline(always)]
fn high_bytes<S: Isa>(red_blue: Halves<S>, alpha_green: Halves<S>) -> Words<S> {
    ((red_blue >> 8) | (alpha_green & 0xff00)).bitcast()
}

/// `256 * from + weight * (to - from)` for each channel. `weight` is up to 256, in both halves.
#[inline(always)]
pub fn mix_wide<S: Isa>(from: Words<S>, to: Words<S>, weight: Words<S>) -> Tint<S> {
    let (from, to, weight) = (halves(from), halves(to), halves(weight));
    let rest = Halves::splat(from.simd, 256) - weight;
    let red_blue = (from & 0xff) * rest + (to & 0xff) * weight;
    let alpha_green = (from >> 8) * rest + (to >> 8) * weight;
    Tint { red_blue: red_blue.bitcast(), alpha_green: alpha_green.bitcast() }
}

/// The colours `weight` 256ths of the way from `from` to `to`. `weight` is in both halves.
#[inline(always)]
pub fn mix<S: Isa>(from: Words<S>, to: Words<S>, weight: Words<S>) -> Words<S> {
    let Tint { red_blue, alpha_green } = mix_wide(from, to, weight);
    high_bytes(halves(red_blue), halves(alpha_green))
}

/// `colors` laid over the pixels `below`, by their alpha.
#[inline(always)]
pub fn over<S: Isa>(colors: Words<S>, below: Words<S>) -> Words<S> {
    mix(below, colors, twice(((colors >> 24) + (colors >> 31)).cast_signed())) & crate::color::RGB
}
