//! The operations of [`Isa`] that AVX2 and AVX-512 have an instruction for.

use std::arch::asm;
use std::arch::x86_64::*;

use fearless_simd::{Avx2, Avx512, kernel, u32x8};

use super::lanes::*;

kernel!(
    #[cfg_attr(optimized, inline(always))]
    fn lookup_512(simd: Avx512, table: Words<Avx512>, index: Words<Avx512>) -> Words<Avx512> {
        _mm512_permutexvar_epi32(index.into(), table.into()).simd_into(simd)
    }
);

/// What a window's row and column, in the halves of a word, each add to an index.
const WINDOW_STRIDES: i32 = 4 << 16 | 1;

kernel!(
    #[cfg_attr(optimized, inline(always))]
    fn pick_512(simd: Avx512, window: Words<Avx512>, place: Words<Avx512>) -> Words<Avx512> {
        let index =
            _mm512_madd_epi16(_mm512_srli_epi16::<14>(place.into()), _mm512_set1_epi32(WINDOW_STRIDES));
        _mm512_permutexvar_epi32(index, window.into()).simd_into(simd)
    }
);

kernel!(
    #[cfg_attr(optimized, inline(always))]
    fn lookup_256(
        simd: Avx2,
        table: Words<Avx2>,
        index: u32x8<Avx2>,
        in_high_half: u32x8<Avx2>,
    ) -> u32x8<Avx2> {
        let ((low, high), index) = (table.split(), index.into());
        let low = _mm256_castsi256_ps(_mm256_permutevar8x32_epi32(low.into(), index));
        let high = _mm256_castsi256_ps(_mm256_permutevar8x32_epi32(high.into(), index));
        // Only the top bit of `in_high_half` counts.
        _mm256_castps_si256(_mm256_blendv_ps(low, high, _mm256_castsi256_ps(in_high_half.into())))
            .simd_into(simd)
    }
);

kernel!(
    #[cfg_attr(optimized, inline(always))]
    fn pick_256(simd: Avx2, window: Words<Avx2>, place: u32x8<Avx2>) -> u32x8<Avx2> {
        let index =
            _mm256_madd_epi16(_mm256_srli_epi16::<14>(place.into()), _mm256_set1_epi32(WINDOW_STRIDES));
        lookup_256(simd, window, index.simd_into(simd), place)
    }
);

/// Defines [`Isa::mul_high`] for one register. The intrinsic for it is spelt as widen, multiply and
/// narrow, and the compiler cannot put those together again once it has moved one out of a loop.
macro_rules! mul_high {
    ($name:ident, $isa:ident, $vector:ty, $raw:ty, $class:ident) => {
        kernel!(
            #[cfg_attr(optimized, inline(always))]
            fn $name(simd: $isa, a: $vector, b: $vector) -> $vector {
                let (a, b): ($raw, $raw) = (a.into(), b.into());
                let product: $raw;
                // SAFETY: `simd` proves that the CPU has the instruction, which touches only these registers.
                unsafe {
                    asm!("vpmulhuw {}, {}, {}", lateout($class) product, in($class) a, in($class) b,
                        options(pure, nomem, nostack, preserves_flags));
                }
                product.simd_into(simd)
            }
        );
    };
}

mul_high!(mul_high_512, Avx512, Words<Avx512>, __m512i, zmm_reg);
mul_high!(mul_high_256, Avx2, u32x8<Avx2>, __m256i, ymm_reg);

kernel!(
    #[cfg_attr(optimized, inline(always))]
    fn by_sign_256(
        simd: Avx2,
        sign: u32x8<Avx2>,
        negative: u32x8<Avx2>,
        otherwise: u32x8<Avx2>,
    ) -> u32x8<Avx2> {
        let (negative, otherwise) =
            (_mm256_castsi256_ps(negative.into()), _mm256_castsi256_ps(otherwise.into()));
        _mm256_castps_si256(_mm256_blendv_ps(otherwise, negative, _mm256_castsi256_ps(sign.into())))
            .simd_into(simd)
    }
);

/// Both weights of a mix as the bytes of a half. They are negated, since a byte holds −128 but not 128.
#[cfg_attr(optimized, inline(always))]
fn negated_weights<S: Isa>(weight: Ints<S>) -> Words<S> {
    let lowest_bytes = Quad::load_array(weight.simd, [0, 0x0404_0404, 0x0808_0808, 0x0c0c_0c0c]);
    let spread =
        weight.cast_unsigned().swizzle_dyn_within_blocks(Words::block_splat(lowest_bytes).to_bytes());
    ((halves(spread) ^ 0xff80) + 0x100).bitcast()
}

/// Defines [`Isa::mix`] for one register: pair the bytes up, multiply and add each pair, and pack.
macro_rules! mix {
    ($name:ident, $isa:ident, $vector:ty, [$low8:ident, $high8:ident, $low32:ident, $high32:ident],
     [$dot:ident, $scale:ident, $splat:ident, $pack:ident]) => {
        kernel!(
            #[cfg_attr(optimized, inline(always))]
            fn $name(simd: $isa, from: $vector, to: $vector, weights: $vector) -> $vector {
                let (from, to, weights) = (from.into(), to.into(), weights.into());
                let low = $dot($low8(from, to), $low32(weights, weights));
                let high = $dot($high8(from, to), $high32(weights, weights));
                // In 32768ths, this divides by −128.
                $pack($scale(low, $splat(-256)), $scale(high, $splat(-256))).simd_into(simd)
            }
        );
    };
}

mix!(
    mix_512,
    Avx512,
    Words<Avx512>,
    [_mm512_unpacklo_epi8, _mm512_unpackhi_epi8, _mm512_unpacklo_epi32, _mm512_unpackhi_epi32],
    [_mm512_maddubs_epi16, _mm512_mulhrs_epi16, _mm512_set1_epi16, _mm512_packus_epi16]
);
mix!(
    mix_256,
    Avx2,
    u32x8<Avx2>,
    [_mm256_unpacklo_epi8, _mm256_unpackhi_epi8, _mm256_unpacklo_epi32, _mm256_unpackhi_epi32],
    [_mm256_maddubs_epi16, _mm256_mulhrs_epi16, _mm256_set1_epi16, _mm256_packus_epi16]
);

/// Defines a 4×4 transpose within each 128 bits of four vectors.
macro_rules! transpose_blocks {
    ($name:ident, $isa:ident, $vector:ty, $low32:ident, $high32:ident, $low64:ident, $high64:ident) => {
        kernel!(
            #[cfg_attr(optimized, inline(always))]
            fn $name(simd: $isa, rows: [$vector; 4]) -> [$vector; 4] {
                let [a, b, c, d] = [rows[0].into(), rows[1].into(), rows[2].into(), rows[3].into()];
                let (ab_low, ab_high, cd_low, cd_high) =
                    ($low32(a, b), $high32(a, b), $low32(c, d), $high32(c, d));
                [
                    $low64(ab_low, cd_low).simd_into(simd),
                    $high64(ab_low, cd_low).simd_into(simd),
                    $low64(ab_high, cd_high).simd_into(simd),
                    $high64(ab_high, cd_high).simd_into(simd),
                ]
            }
        );
    };
}

transpose_blocks!(
    transpose_512,
    Avx512,
    Words<Avx512>,
    _mm512_unpacklo_epi32,
    _mm512_unpackhi_epi32,
    _mm512_unpacklo_epi64,
    _mm512_unpackhi_epi64
);
transpose_blocks!(
    transpose_256,
    Avx2,
    u32x8<Avx2>,
    _mm256_unpacklo_epi32,
    _mm256_unpackhi_epi32,
    _mm256_unpacklo_epi64,
    _mm256_unpackhi_epi64
);

/// Defines [`Isa::stream`] for one register. The intrinsic for it forbids even the same thread to
/// read the memory before a fence, as sprites do. The instruction allows that.
macro_rules! stream {
    ($name:ident, $feature:literal, $raw:ty, $class:ident) => {
        /// # Safety
        /// `to` can be written, and is aligned to the register's size.
        #[inline]
        #[target_feature(enable = $feature)]
        unsafe fn $name(pixels: $raw, to: *mut u32) {
            // SAFETY: the caller's promise.
            unsafe { asm!("vmovntdq [{}], {}", in(reg) to, in($class) pixels, options(nostack, preserves_flags)) }
        }
    };
}

stream!(stream_512, "avx512f", __m512i, zmm_reg);
stream!(stream_256, "avx", __m256i, ymm_reg);

#[cfg_attr(optimized, inline(always))]
fn store_fence() {
    // SAFETY: every x86-64 CPU has the instruction.
    unsafe { _mm_sfence() }
}

impl Isa for Avx512 {
    #[cfg_attr(optimized, inline(always))]
    fn lookup(self, table: Words<Self>, index: Words<Self>) -> Words<Self> {
        lookup_512(self, table, index)
    }

    #[cfg_attr(optimized, inline(always))]
    fn pick(self, window: Words<Self>, place: Words<Self>) -> Words<Self> {
        pick_512(self, window, place)
    }

    #[cfg_attr(optimized, inline(always))]
    fn mix(self, from: Words<Self>, to: Words<Self>, weight: Ints<Self>) -> Words<Self> {
        mix_512(self, from, to, negated_weights(weight))
    }

    #[cfg_attr(optimized, inline(always))]
    fn mul_high(self, a: Words<Self>, b: Words<Self>) -> Words<Self> {
        mul_high_512(self, a, b)
    }

    #[cfg_attr(optimized, inline(always))]
    fn transpose(self, runs: &[Quad<Self>; LANES]) -> [Words<Self>; 4] {
        transpose_512(self, [join(runs, 0, 4), join(runs, 1, 4), join(runs, 2, 4), join(runs, 3, 4)])
    }

    #[cfg_attr(optimized, inline(always))]
    unsafe fn stream(self, pixels: Words<Self>, row: &mut [u32; LANES]) {
        // SAFETY: `self` proves that the CPU has AVX-512, and the caller that the row is aligned.
        unsafe { stream_512(pixels.into(), row.as_mut_ptr()) }
    }

    #[cfg_attr(optimized, inline(always))]
    fn finish_streaming(self) {
        store_fence();
    }
}

impl Isa for Avx2 {
    #[cfg_attr(optimized, inline(always))]
    fn lookup(self, table: Words<Self>, index: Words<Self>) -> Words<Self> {
        let (left, right) = index.split();
        lookup_256(self, table, left, left << 28).combine(lookup_256(self, table, right, right << 28))
    }

    #[cfg_attr(optimized, inline(always))]
    fn pick(self, window: Words<Self>, place: Words<Self>) -> Words<Self> {
        let (left, right) = place.split();
        pick_256(self, window, left).combine(pick_256(self, window, right))
    }

    #[cfg_attr(optimized, inline(always))]
    fn by_sign(self, sign: Ints<Self>, negative: Words<Self>, otherwise: Words<Self>) -> Words<Self> {
        let (a, b, c) = (sign.cast_unsigned().split(), negative.split(), otherwise.split());
        by_sign_256(self, a.0, b.0, c.0).combine(by_sign_256(self, a.1, b.1, c.1))
    }

    #[cfg_attr(optimized, inline(always))]
    fn mix(self, from: Words<Self>, to: Words<Self>, weight: Ints<Self>) -> Words<Self> {
        let (a, b, c) = (from.split(), to.split(), negated_weights(weight).split());
        mix_256(self, a.0, b.0, c.0).combine(mix_256(self, a.1, b.1, c.1))
    }

    #[cfg_attr(optimized, inline(always))]
    fn mul_high(self, a: Words<Self>, b: Words<Self>) -> Words<Self> {
        let (a, b) = (a.split(), b.split());
        mul_high_256(self, a.0, b.0).combine(mul_high_256(self, a.1, b.1))
    }

    #[cfg_attr(optimized, inline(always))]
    fn transpose(self, runs: &[Quad<Self>; LANES]) -> [Words<Self>; 4] {
        let (a, b) = (join(runs, 0, 4).split(), join(runs, 1, 4).split());
        let (c, d) = (join(runs, 2, 4).split(), join(runs, 3, 4).split());
        let (left, right) =
            (transpose_256(self, [a.0, b.0, c.0, d.0]), transpose_256(self, [a.1, b.1, c.1, d.1]));
        [
            left[0].combine(right[0]),
            left[1].combine(right[1]),
            left[2].combine(right[2]),
            left[3].combine(right[3]),
        ]
    }

    #[cfg_attr(optimized, inline(always))]
    unsafe fn stream(self, pixels: Words<Self>, row: &mut [u32; LANES]) {
        let (left, right) = pixels.split();
        // SAFETY: `self` proves that the CPU has AVX2, and the caller that the row is aligned.
        unsafe {
            stream_256(left.into(), row.as_mut_ptr());
            stream_256(right.into(), row[LANES / 2..].as_mut_ptr());
        }
    }

    #[cfg_attr(optimized, inline(always))]
    fn finish_streaming(self) {
        store_fence();
    }
}
