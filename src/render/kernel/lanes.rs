//! Vectors as wide as the instruction set has them: four, eight or sixteen pixels.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_4, PI};

pub use fearless_simd::prelude::*;
use fearless_simd::{Fallback, u32x4};

/// The most lanes that any vector has.
pub const WIDEST: usize = 16;

pub type Floats<S> = <S as Simd>::f32s;
pub type Ints<S> = <S as Simd>::i32s;
/// Pixels, texels, or pairs of 16-bit numbers.
pub type Words<S> = <S as Simd>::u32s;
pub type Halves<S> = <S as Simd>::u16s;

const RAMP: [u32; WIDEST] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];

/// A vector in memory, where its lanes are quicker to read than in a register. It is aligned
/// because a store that straddles two cache lines cannot hand its lanes to the loads that follow.
#[repr(align(64))]
pub struct Spilled(pub [u32; WIDEST]);

impl Spilled {
    #[inline(always)]
    pub fn lane(&self, lane: usize) -> u32 {
        // SAFETY: it is a reference. Volatile, the lane does stay in memory.
        unsafe { std::ptr::read_volatile(&self.0[lane]) }
    }
}

/// Asks for a cache line early. It is only a hint: the address need not be valid, and other CPUs ignore it.
#[inline(always)]
pub fn prefetch(_address: *const u32) {
    // SAFETY: every x86-64 CPU has the instruction, and it never faults.
    #[cfg(target_arch = "x86_64")]
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(_address.cast());
    }
}

/// An instruction set, with the few operations that are worth writing for each. As they stand
/// here, they suit any with 128-bit vectors.
pub trait Isa: Simd {
    const LANES: usize = <Words<Self> as SimdBase<Self>>::LEN;

    /// Whether texels are gathered in memory, because putting them into lanes one by one costs more.
    const FETCHES_AHEAD: bool = false;

    /// The lanes of `table` that the top bytes of `index` number. Each is below [`Isa::LANES`].
    #[inline(always)]
    fn permute(self, table: Words<Self>, index: Words<Self>) -> Words<Self> {
        let top_bytes = (self.ramp() * 0x0404_0404 + 0x0303_0303).to_bytes();
        let bytes = (index.swizzle_dyn_within_blocks(top_bytes) << 2) | 0x0302_0100;
        table.swizzle_dyn_within_blocks(bytes.to_bytes())
    }

    /// What [`Isa::pick`] takes for the lanes with these numbers, from 0 to 3.
    #[inline(always)]
    fn picks(self, lanes: Words<Self>) -> Words<Self> {
        lanes * 0x0404_0404 + 0x0302_0100
    }

    /// For each lane, one from its own block of four.
    #[inline(always)]
    fn pick(self, table: Words<Self>, picks: Words<Self>) -> Words<Self> {
        table.swizzle_dyn_within_blocks(picks.to_bytes())
    }

    /// A vector of blocks, each of which `quad` gives for the number of its first lane.
    #[inline(always)]
    fn join(self, quad: impl Fn(usize) -> u32x4<Self>) -> Words<Self> {
        Words::<Self>::block_splat(quad(0))
    }

    /// The mean of each pair of bytes, rounded up.
    #[inline(always)]
    fn mean(self, a: Words<Self>, b: Words<Self>) -> Words<Self> {
        (a | b) - (((a ^ b) >> 1) & 0x7f7f_7f7f)
    }

    /// `negative` in the lanes where the top bit of `sign` is set, and `otherwise` in the rest.
    #[inline(always)]
    fn by_sign(self, sign: Words<Self>, negative: Words<Self>, otherwise: Words<Self>) -> Words<Self> {
        sign.cast_signed().simd_lt(0).select(negative, otherwise)
    }

    /// Each byte `weight` 128ths of the way from `from` to `to`, rounded. `weight` is from 0 to 128.
    #[inline(always)]
    fn mix(self, from: Words<Self>, to: Words<Self>, weight: Words<Self>) -> Words<Self> {
        self.mix_by(from, to, self.weights(weight))
    }

    /// A weight in the form that [`Isa::mix_by`] takes.
    #[inline(always)]
    fn weights(self, weight: Words<Self>) -> Words<Self> {
        self.twice(weight).bitcast()
    }

    #[inline(always)]
    fn mix_by(self, from: Words<Self>, to: Words<Self>, weights: Words<Self>) -> Words<Self> {
        let (from, to, weight) = (self.halves(from), self.halves(to), self.halves(weights));
        let rest = Halves::<Self>::splat(self, 128) - weight;
        let low = (from & 0xff) * rest + (to & 0xff) * weight + 64;
        let high = (from >> 8) * rest + (to >> 8) * weight + 64;
        ((low >> 7) | ((high << 1) & 0xff00)).bitcast()
    }

    /// `(a * b) >> 16`.
    #[inline(always)]
    fn mul_high(self, a: Halves<Self>, b: Halves<Self>) -> Halves<Self> {
        let (low, high) = a.widening_mul(b);
        (low >> 16).narrow(high >> 16)
    }

    /// The low byte of each half times its factor in 256ths, and then the high byte times its own.
    #[inline(always)]
    fn scale_bytes(self, bytes: Halves<Self>, [low, high]: [Halves<Self>; 2]) -> [Halves<Self>; 2] {
        [self.mul_high(bytes << 8, low), self.mul_high(bytes & 0xff00, high)]
    }

    /// Turns four texels for each lane into four vectors: every lane's first, every lane's second…
    #[inline(always)]
    fn transpose(self, quad: impl Fn(usize) -> u32x4<Self>) -> [Words<Self>; 4] {
        let (a, b) = (Words::<Self>::block_splat(quad(0)), Words::<Self>::block_splat(quad(1)));
        let (c, d) = (Words::<Self>::block_splat(quad(2)), Words::<Self>::block_splat(quad(3)));
        let ((ac_low, ac_high), (bd_low, bd_high)) = (a.interleave(c), b.interleave(d));
        let ((first, second), (third, fourth)) = (ac_low.interleave(bd_low), ac_high.interleave(bd_high));
        [first, second, third, fourth]
    }

    #[inline(always)]
    fn floats(self, value: f32) -> Floats<Self> {
        Floats::<Self>::splat(self, value)
    }

    #[inline(always)]
    fn words(self, value: u32) -> Words<Self> {
        Words::<Self>::splat(self, value)
    }

    /// A vector from the start of a slice.
    #[inline(always)]
    fn load<V: SimdBase<Self>>(self, from: &[V::Element]) -> V {
        V::from_slice(self, &from[..V::LEN])
    }

    /// The vector of a group that starts at `lane`.
    #[inline(always)]
    fn lanes(self, group: &[u32; WIDEST], lane: usize) -> Words<Self> {
        self.load(&group[lane & (WIDEST - Self::LANES)..])
    }

    #[inline(always)]
    fn store(self, words: Words<Self>, to: &mut [u32]) {
        words.store_slice(&mut to[..Self::LANES]);
    }

    /// Stores only the first `count` lanes, which are fewer than all.
    #[inline(always)]
    fn store_first(self, words: Words<Self>, count: usize, to: &mut [u32]) {
        match to.get_mut(..Self::LANES) {
            Some(to) => self.by_sign(self.ramp() - count as u32, words, self.load(to)).store_slice(to),
            None => to[..count].copy_from_slice(&words.as_slice()[..count]),
        }
    }

    #[inline(always)]
    fn spill(self, words: Words<Self>) -> Spilled {
        let mut spilled = Spilled([0; WIDEST]);
        const { assert!(size_of::<Words<Self>>() <= size_of::<Spilled>()) };
        // SAFETY: a vector is only its lanes, and `Spilled` is as large and as aligned as the widest.
        // Volatile, the store is not taken apart into one for each lane.
        unsafe { spilled.0.as_mut_ptr().cast::<Words<Self>>().write_volatile(words) };
        spilled
    }

    /// Each is below 2³¹.
    #[inline(always)]
    fn to_floats(self, words: Words<Self>) -> Floats<Self> {
        words.cast_signed().to_float()
    }

    /// 0, 1, 2…
    #[inline(always)]
    fn ramp(self) -> Words<Self> {
        self.load(&RAMP)
    }

    #[inline(always)]
    fn halves(self, words: Words<Self>) -> Halves<Self> {
        words.bitcast()
    }

    /// A number from 0 to 65535 in both halves of each lane.
    #[inline(always)]
    fn twice(self, value: Words<Self>) -> Halves<Self> {
        self.halves(value | (value << 16))
    }

    /// Rounds towards zero, after holding the value from 0 to `most`, which an `i32` can take.
    #[inline(always)]
    fn whole(self, value: Floats<Self>, most: f32) -> Words<Self> {
        value.max(0.0).min(most).to_int::<Ints<Self>>().cast_unsigned()
    }

    /// `atan2(y, x)` in radians, to within 3e-7. `x` and `y` are not both zero.
    #[inline(always)]
    fn atan2(self, y: Floats<Self>, x: Floats<Self>) -> Floats<Self> {
        // Fold the circle down to within 22.5° of zero, where eight terms of the series are enough.
        let (small, large) = (y.abs().min(x.abs()), y.abs().max(x.abs()));
        let past_middle = small.simd_gt(large * 0.414_213_57);
        let z = past_middle.select(small - large, small) / past_middle.select(small + large, large);
        let (square, mut series) = (z * z, self.floats(0.0));
        for odd in [15.0, 13.0, 11.0, 9.0, 7.0, 5.0, 3.0, 1.0] {
            series = self.floats(1.0 / odd) - square * series;
        }
        let angle = z * series + past_middle.select(self.floats(FRAC_PI_4), self.floats(0.0));
        let angle = y.abs().simd_gt(x.abs()).select(-angle + FRAC_PI_2, angle);
        x.simd_lt(0.0).select(-angle + PI, angle).copysign(y)
    }
}

impl Isa for Fallback {
    const FETCHES_AHEAD: bool = true;

    #[inline(always)]
    fn permute(self, table: Words<Self>, index: Words<Self>) -> Words<Self> {
        u32x4::from_fn(self, |lane| table[(index[lane] >> 24) as usize % 4])
    }

    #[inline(always)]
    fn pick(self, table: Words<Self>, picks: Words<Self>) -> Words<Self> {
        u32x4::from_fn(self, |lane| table[(picks[lane] >> 2) as usize % 4])
    }
}

#[cfg(target_arch = "aarch64")]
impl Isa for fearless_simd::Neon {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn atan2_is_accurate_all_the_way_round() {
        let simd = Fallback::new();
        for step in -3140..=3140 {
            let (y, x) = (f64::from(step) / 1000.0).sin_cos();
            let (y, x) = (y as f32, x as f32);
            let error =
                f64::from(simd.atan2(simd.floats(y), simd.floats(x))[0]) - f64::from(y).atan2(x.into());
            assert!(error.abs() < 3e-7, "{step}: {error}");
        }
    }
}
