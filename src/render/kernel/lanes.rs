//! Vectors with one lane for each of sixteen neighbouring screen columns.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_4, PI};

pub use fearless_simd::prelude::*;
use fearless_simd::{Fallback, f32x16, i32x16, mask32x16, u8x64, u16x32, u32x4, u32x16};

pub const LANES: usize = 16;

pub type Floats<S> = f32x16<S>;
pub type Ints<S> = i32x16<S>;
/// Pixels, texels, or pairs of 16-bit numbers.
pub type Words<S> = u32x16<S>;
pub type Halves<S> = u16x32<S>;
pub type Channels<S> = u8x64<S>;
pub type Mask<S> = mask32x16<S>;
pub type Quad<S> = u32x4<S>;

/// A vector in memory, to be read lane by lane. It is aligned because a store that straddles two
/// cache lines cannot hand its lanes to the loads that follow.
#[repr(align(64))]
pub struct Stored(pub [u32; LANES]);

impl Stored {
    /// Stores half a vector at a time, as Intel's CPUs cannot hand on the upper lanes of a whole one
    /// either. Each `black_box` keeps a half in memory, where lanes are quicker to read than in a register.
    #[cfg_attr(optimized, inline(always))]
    pub fn new<S: Isa>(words: Words<S>) -> Self {
        let (mut stored, (left, right)) = (Self([0; LANES]), words.split());
        left.store_slice(&mut stored.0[..LANES / 2]);
        std::hint::black_box(&mut stored.0[..LANES / 2]);
        right.store_slice(&mut stored.0[LANES / 2..]);
        std::hint::black_box(&mut stored);
        stored
    }
}

/// An instruction set, with the few operations that are worth writing for each.
pub trait Isa: Simd {
    /// Whether the lanes are only a loop, so that the sky is as well drawn one column at a time.
    const PLAIN: bool = false;

    /// `table[index % 16]` in each lane.
    #[cfg_attr(optimized, inline(always))]
    fn lookup(self, table: Words<Self>, index: Words<Self>) -> Words<Self> {
        table.swizzle_dyn(((index & 15) * 0x0404_0404 + 0x0302_0100).to_bytes())
    }

    /// Picks from a 4×4 window, by the top two bits of each half of `place`: the column above, the row below.
    #[cfg_attr(optimized, inline(always))]
    fn pick(self, window: Words<Self>, place: Words<Self>) -> Words<Self> {
        self.lookup(window, ((place >> 28) & 12) | ((place >> 14) & 3))
    }

    /// `negative` in the lanes where `sign` is, and `otherwise` in the rest.
    #[cfg_attr(optimized, inline(always))]
    fn by_sign(self, sign: Ints<Self>, negative: Words<Self>, otherwise: Words<Self>) -> Words<Self> {
        sign.simd_lt(0).select(negative, otherwise)
    }

    /// Each byte `weight` 128ths of the way from `from` to `to`, rounded. `weight` is from 0 to 128.
    #[cfg_attr(optimized, inline(always))]
    fn mix(self, from: Words<Self>, to: Words<Self>, weight: Ints<Self>) -> Words<Self> {
        let (from, to, weight) = (halves(from), halves(to), halves(twice(weight)));
        let rest = Halves::splat(self, 128) - weight;
        let low = (from & 0xff) * rest + (to & 0xff) * weight + 64;
        let high = (from >> 8) * rest + (to >> 8) * weight + 64;
        ((low >> 7) | ((high << 1) & 0xff00)).bitcast()
    }

    /// `(a * b) >> 16` in each 16-bit half.
    #[cfg_attr(optimized, inline(always))]
    fn mul_high(self, a: Words<Self>, b: Words<Self>) -> Words<Self> {
        (((a & 0xffff) * (b & 0xffff)) >> 16) | (((a >> 16) * (b >> 16)) & 0xffff_0000)
    }

    /// Turns one run of four texels for each lane into four vectors: every first, every second…
    #[cfg_attr(optimized, inline(always))]
    fn transpose(self, runs: &[Quad<Self>; LANES]) -> [Words<Self>; 4] {
        let (even_low, odd_low) = join(runs, 0, 1).deinterleave(join(runs, 4, 1));
        let (even_high, odd_high) = join(runs, 8, 1).deinterleave(join(runs, 12, 1));
        let ((first, third), (second, fourth)) =
            (even_low.deinterleave(even_high), odd_low.deinterleave(odd_high));
        [first, second, third, fourth]
    }

    /// Stores a row without bringing it into the cache.
    ///
    /// # Safety
    /// `row` starts on a 64-byte boundary, and no other thread sees it before [`Isa::finish_streaming`].
    #[cfg_attr(optimized, inline(always))]
    unsafe fn stream(self, pixels: Words<Self>, row: &mut [u32; LANES]) {
        pixels.store_array(row);
    }

    /// Makes what this thread has streamed visible to others.
    #[cfg_attr(optimized, inline(always))]
    fn finish_streaming(self) {}

    #[cfg_attr(optimized, inline(always))]
    fn floats(self, value: f32) -> Floats<Self> {
        Floats::splat(self, value)
    }

    #[cfg_attr(optimized, inline(always))]
    fn ints(self, value: i32) -> Ints<Self> {
        Ints::splat(self, value)
    }

    #[cfg_attr(optimized, inline(always))]
    fn words(self, value: u32) -> Words<Self> {
        Words::splat(self, value)
    }

    /// 0, 1, 2 … 15.
    #[cfg_attr(optimized, inline(always))]
    fn ramp(self) -> Floats<Self> {
        Floats::load_array(self, [0., 1., 2., 3., 4., 5., 6., 7., 8., 9., 10., 11., 12., 13., 14., 15.])
    }
}

impl Isa for Fallback {
    const PLAIN: bool = true;

    #[cfg_attr(optimized, inline(always))]
    fn lookup(self, table: Words<Self>, index: Words<Self>) -> Words<Self> {
        Words::from_fn(self, |lane| table[index[lane] as usize % LANES])
    }
}

#[cfg(target_arch = "aarch64")]
impl Isa for fearless_simd::Neon {}

/// Four quads, `apart` places from each other, as one vector.
#[cfg_attr(optimized, inline(always))]
pub fn join<S: Isa>(quads: &[Quad<S>], first: usize, apart: usize) -> Words<S> {
    quads[first]
        .combine(quads[first + apart])
        .combine(quads[first + 2 * apart].combine(quads[first + 3 * apart]))
}

#[cfg_attr(optimized, inline(always))]
pub fn halves<S: Isa>(words: Words<S>) -> Halves<S> {
    words.bitcast()
}

/// Rounds towards zero, after holding the value between two bounds that an `i32` can take.
#[cfg_attr(optimized, inline(always))]
pub fn whole<S: Isa>(value: Floats<S>, low: f32, high: f32) -> Ints<S> {
    value.max(low).min(high).to_int()
}

/// What a finite value has beyond the whole number below it. Rounding may make that 1.
#[cfg_attr(optimized, inline(always))]
pub fn fraction<S: Isa>(value: Floats<S>) -> Floats<S> {
    value - value.floor()
}

/// A number from 0 to 65535 in both halves of each lane.
#[cfg_attr(optimized, inline(always))]
pub fn twice<S: Isa>(value: Ints<S>) -> Words<S> {
    (value | (value << 16)).cast_unsigned()
}

/// `atan2(y, x)` in radians, to within 3e-7. `x` and `y` are not both zero.
#[cfg_attr(optimized, inline(always))]
pub fn atan2<S: Isa>(y: Floats<S>, x: Floats<S>) -> Floats<S> {
    // Fold the circle down to within 22.5° of zero, where eight terms of the series are enough.
    let (small, large) = (y.abs().min(x.abs()), y.abs().max(x.abs()));
    let past_middle = small.simd_gt(large * 0.414_213_57);
    let z = past_middle.select(small - large, small) / past_middle.select(small + large, large);
    let (square, mut series) = (z * z, y.simd.floats(0.0));
    for odd in [15.0, 13.0, 11.0, 9.0, 7.0, 5.0, 3.0, 1.0] {
        series = y.simd.floats(1.0 / odd) - square * series;
    }
    let angle = z * series + past_middle.select(y.simd.floats(FRAC_PI_4), y.simd.floats(0.0));
    let angle = y.abs().simd_gt(x.abs()).select(-angle + FRAC_PI_2, angle);
    x.simd_lt(0.0).select(-angle + PI, angle).copysign(y)
}

/// Runs `$body` as a function of its own, compiled for `$simd`'s instruction set.
///
/// Vector code must be inlined into such a function, which is why all of it is `inline(always)`
/// in an optimised build. These seams keep the functions small enough for their loops to stay in registers.
macro_rules! vectorized {
    ($simd:expr, $body:expr) => {
        $simd.vectorize(
            #[cfg_attr(optimized, inline(always))]
            || $body,
        )
    };
}
pub(crate) use vectorized;

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn atan2_is_accurate_all_the_way_round() {
        let simd = Fallback::new();
        for step in -3140..=3140 {
            let (y, x) = (f64::from(step) / 1000.0).sin_cos();
            let (y, x) = (y as f32, x as f32);
            let error = f64::from(atan2(simd.floats(y), simd.floats(x))[0]) - f64::from(y).atan2(x.into());
            assert!(error.abs() < 3e-7, "{step}: {error}");
        }
    }
}
