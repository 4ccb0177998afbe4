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

    /// The same in every lane. Red, green and blue are each from 0 to 2.
    #[cfg_attr(optimized, inline(always))]
    pub fn even(simd: S, light: [f32; 3]) -> Self {
        let [red, green, blue] = light.map(|channel| u32::from((channel * Self::ONE) as u16).min(0xff00));
        Self { red_blue: simd.words(red << 16 | blue), alpha_green: simd.words(green) }
    }

    /// Each channel times a fraction, given in 65536ths in both halves.
    #[cfg_attr(optimized, inline(always))]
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
    #[cfg_attr(optimized, inline(always))]
    pub fn new(from: Tint<S>, to: Tint<S>, rows: u32, haze: Words<S>) -> Self {
        let share = haze.simd.words(0xffff_u32.checked_div(rows).unwrap_or(0) * 0x1_0001);
        let (first, last) = (from.scaled(share), to.scaled(share));
        let red_blue = (halves(last.red_blue) - halves(first.red_blue)).bitcast();
        let alpha_green = (halves(last.alpha_green) - halves(first.alpha_green)).bitcast();
        Self { tint: from, slope: Tint { red_blue, alpha_green }, haze }
    }

    /// Shades one row, and moves on to the next.
    #[cfg_attr(optimized, inline(always))]
    pub fn next(&mut self, texels: Words<S>) -> Words<S> {
        let colors = self.apply(texels);
        self.skip(1);
        colors
    }

    #[cfg_attr(optimized, inline(always))]
    pub fn skip(&mut self, rows: i32) {
        let Self { tint, slope, .. } = *self;
        self.tint.red_blue = (halves(tint.red_blue) + halves(slope.red_blue) * rows as u16).bitcast();
        self.tint.alpha_green =
            (halves(tint.alpha_green) + halves(slope.alpha_green) * rows as u16).bitcast();
    }

    #[cfg_attr(optimized, inline(always))]
    pub fn apply(&self, texels: Words<S>) -> Words<S> {
        // Each product is half of what it should be, so one factor or the result is doubled.
        let (simd, Self { tint, haze, .. }) = (texels.simd, *self);
        let red_blue = halves(simd.mul_high((texels + texels) & 0x01fe_01fe, tint.red_blue)).min(255);
        let alpha_green = halves(simd.mul_high(texels, tint.alpha_green));
        let lit: Channels<S> = (red_blue | (alpha_green.saturating_add(alpha_green) & 0xff00)).bitcast();
        lit.saturating_add(haze.to_bytes()).bitcast()
    }
}

/// A cheaper [`Shader`] for sixteen rows that each have one tint, and none above [`Tint::ONE`].
pub struct RowShader {
    /// In 65536ths.
    red_blue: Stored,
    green: Stored,
    haze: Stored,
}

impl RowShader {
    /// In these a lane is a row.
    #[cfg_attr(optimized, inline(always))]
    pub fn new<S: Isa>(tint: Tint<S>, haze: Words<S>) -> Self {
        let (red_blue, green) = (halves(tint.red_blue), halves(tint.alpha_green));
        let red_blue: Words<S> = red_blue.saturating_add(red_blue).bitcast();
        let green: Words<S> = green.saturating_add(green).bitcast();
        Self {
            red_blue: Stored(red_blue.to_array()),
            green: Stored(green.to_array()),
            haze: Stored(haze.to_array()),
        }
    }

    /// The tint and the haze are shares of one whole, so their sum cannot overflow.
    #[cfg_attr(optimized, inline(always))]
    pub fn apply<S: Isa>(&self, n: usize, texels: Words<S>) -> Words<S> {
        let simd = texels.simd;
        let red_blue = simd.mul_high(texels & 0xff_00ff, simd.words(self.red_blue.0[n]));
        (red_blue | (simd.mul_high(texels, simd.words(self.green.0[n])) & 0xff00)) + self.haze.0[n]
    }
}

/// `256 * from + weight * (to - from)` for each channel. `weight` is up to 256, in both halves.
#[cfg_attr(optimized, inline(always))]
pub fn mix_wide<S: Isa>(from: Words<S>, to: Words<S>, weight: Words<S>) -> Tint<S> {
    let (from, to, weight) = (halves(from), halves(to), halves(weight));
    let rest = Halves::splat(from.simd, 256) - weight;
    let red_blue = (from & 0xff) * rest + (to & 0xff) * weight;
    let alpha_green = (from >> 8) * rest + (to >> 8) * weight;
    Tint { red_blue: red_blue.bitcast(), alpha_green: alpha_green.bitcast() }
}

/// `colors` laid over the pixels `below`, by their alpha.
#[cfg_attr(optimized, inline(always))]
pub fn over<S: Isa>(colors: Words<S>, below: Words<S>) -> Words<S> {
    colors.simd.mix(below, colors, (((colors >> 24) + 1) >> 1).cast_signed()) & crate::color::RGB
}

/// As [`over`], for colours that are each wholly opaque or wholly clear.
#[cfg_attr(optimized, inline(always))]
pub fn stamp<S: Isa>(colors: Words<S>, below: Words<S>) -> Words<S> {
    colors.simd.by_sign(colors.cast_signed(), colors & crate::color::RGB, below)
}

/// Whether every alpha is 0.
#[cfg_attr(optimized, inline(always))]
pub fn are_clear<S: Isa>(&[a, b, c, d]: &[Words<S>; 4]) -> bool {
    (a | b | c | d).simd_lt(1 << 24).all_true()
}

/// Whether every alpha is 0 or 255, which one more makes 1 or 0.
#[cfg_attr(optimized, inline(always))]
pub fn are_cut_out<S: Isa>(&[a, b, c, d]: &[Words<S>; 4]) -> bool {
    const ONE: u32 = 1 << 24;
    ((a + ONE) | (b + ONE) | (c + ONE) | (d + ONE)).simd_lt(2 * ONE).all_true()
}
