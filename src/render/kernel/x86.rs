//! The operations of [`Isa`] that SSE4.2, AVX2 and AVX-512 have an instruction for.

use std::arch::asm;
use std::arch::x86_64::*;

use fearless_simd::{Avx2, Avx512, Sse4_2, kernel, u32x4};

use super::lanes::*;

/// Defines a method of [`Isa`] whose body may use the instruction set's intrinsics.
macro_rules! method {
    ($isa:ident, fn $name:ident($($argument:ident: $vector:ident),*) -> $result:ident $body:block) => {
        #[inline(always)]
        fn $name(self, $($argument: $vector<Self>),*) -> $result<Self> {
            kernel!(
                #[inline(always)]
                fn $name(simd: $isa, $($argument: $vector<$isa>),*) -> $result<$isa> {
                    $(let $argument = $argument.into();)*
                    $body.simd_into(simd)
                }
            );
            $name(self, $($argument),*)
        }
    };
}

/// Defines a method of [`Isa`] as one instruction, whose last operands are the arguments.
///
/// Given an intrinsic, the compiler takes a multiplication's high half apart and cannot put it
/// together again, and turns a blend into slower things, such as a masked store.
macro_rules! instruction {
    ($isa:ident, $raw:ty, $class:ident, fn $name:ident($($argument:ident),*): $vector:ident = $text:literal) => {
        method!($isa, fn $name($($argument: $vector),*) -> $vector {
            let result: $raw;
            $(let $argument: $raw = $argument;)*
            // SAFETY: the token proves that the CPU has the instruction, which touches only these registers.
            unsafe {
                asm!($text, lateout($class) result, $(in($class) $argument,)* options(pure, nomem, nostack, preserves_flags));
            }
            result
        });
    };
}

/// Defines [`Isa::mix_by`]: pair the bytes up, multiply and add each pair, and pack.
macro_rules! mix {
    ($isa:ident, [$low8:ident, $high8:ident, $low32:ident, $high32:ident],
     [$dot:ident, $scale:ident, $splat:ident, $pack:ident]) => {
        #[inline(always)]
        fn weights(self, weight: Words<Self>) -> Words<Self> {
            negated_weights(self, weight)
        }

        #[inline(always)]
        fn mix_by(self, from: Words<Self>, to: Words<Self>, weights: Words<Self>) -> Words<Self> {
            kernel!(
                #[inline(always)]
                fn mix(simd: $isa, from: Words<$isa>, to: Words<$isa>, weights: Words<$isa>) -> Words<$isa> {
                    let (from, to, weights) = (from.into(), to.into(), weights.into());
                    let low = $dot($low8(from, to), $low32(weights, weights));
                    let high = $dot($high8(from, to), $high32(weights, weights));
                    // In 32768ths, this divides by −128.
                    $pack($scale(low, $splat(-256)), $scale(high, $splat(-256))).simd_into(simd)
                }
            );
            mix(self, from, to, weights)
        }
    };
}

/// Both weights of a mix as the bytes of a half. They are negated, since a byte holds −128 but not 128.
#[inline(always)]
fn negated_weights<S: Isa>(simd: S, weight: Words<S>) -> Words<S> {
    let lowest_bytes = u32x4::load_array(simd, [0, 0x0404_0404, 0x0808_0808, 0x0c0c_0c0c]);
    let spread = weight.swizzle_dyn_within_blocks(Words::<S>::block_splat(lowest_bytes).to_bytes());
    ((simd.halves(spread) ^ 0xff80) + 0x100).bitcast()
}

/// Defines [`Isa::transpose`] by a 4×4 transpose within each 128 bits. `$join` puts together the
/// quads of every fourth lane.
macro_rules! transpose {
    ($isa:ident, [$low32:ident, $high32:ident, $low64:ident, $high64:ident], $join:ident) => {
        #[inline(always)]
        fn transpose(self, quad: impl Fn(usize) -> u32x4<Self>) -> [Words<Self>; 4] {
            kernel!(
                #[inline(always)]
                fn transpose(simd: $isa, rows: [Words<$isa>; 4]) -> [Words<$isa>; 4] {
                    let [a, b, c, d] = [rows[0].into(), rows[1].into(), rows[2].into(), rows[3].into()];
                    let (ab_low, ab_high) = ($low32(a, b), $high32(a, b));
                    let (cd_low, cd_high) = ($low32(c, d), $high32(c, d));
                    [
                        $low64(ab_low, cd_low).simd_into(simd),
                        $high64(ab_low, cd_low).simd_into(simd),
                        $low64(ab_high, cd_high).simd_into(simd),
                        $high64(ab_high, cd_high).simd_into(simd),
                    ]
                }
            );
            transpose(self, [$join(&quad, 0), $join(&quad, 1), $join(&quad, 2), $join(&quad, 3)])
        }
    };
}

#[inline(always)]
fn join_two(quad: impl Fn(usize) -> u32x4<Avx2>, lane: usize) -> Words<Avx2> {
    quad(lane).combine(quad(lane + 4))
}

#[inline(always)]
fn join_four(quad: impl Fn(usize) -> u32x4<Avx512>, lane: usize) -> Words<Avx512> {
    quad(lane).combine(quad(lane + 4)).combine(quad(lane + 8).combine(quad(lane + 12)))
}

impl Isa for Sse4_2 {
    method!(
        Sse4_2,
        fn mean(a: Words, b: Words) -> Words {
            _mm_avg_epu8(a, b)
        }
    );
    method!(
        Sse4_2,
        fn by_sign(sign: Words, negative: Words, otherwise: Words) -> Words {
            let [sign, negative] = [_mm_castsi128_ps(sign), _mm_castsi128_ps(negative)];
            _mm_castps_si128(_mm_blendv_ps(_mm_castsi128_ps(otherwise), negative, sign))
        }
    );
    method!(
        Sse4_2,
        fn mul_high(a: Halves, b: Halves) -> Halves {
            let (mut product, by): (__m128i, __m128i) = (a, b);
            // SAFETY: as for `instruction`, which cannot say that this one changes an operand.
            unsafe {
                asm!("pmulhuw {}, {}", inlateout(xmm_reg) product, in(xmm_reg) by, options(pure, nomem, nostack, preserves_flags));
            }
            product
        }
    );
    mix!(
        Sse4_2,
        [_mm_unpacklo_epi8, _mm_unpackhi_epi8, _mm_unpacklo_epi32, _mm_unpackhi_epi32],
        [_mm_maddubs_epi16, _mm_mulhrs_epi16, _mm_set1_epi16, _mm_packus_epi16]
    );
}

impl Isa for Avx2 {
    #[inline(always)]
    fn join(self, quad: impl Fn(usize) -> u32x4<Self>) -> Words<Self> {
        join_two(quad, 0)
    }

    instruction!(Avx2, __m256i, ymm_reg, fn mean(a, b): Words = "vpavgb {}, {}, {}");
    method!(
        Avx2,
        fn permute(table: Words, index: Words) -> Words {
            _mm256_permutevar8x32_epi32(table, _mm256_srli_epi32::<24>(index))
        }
    );
    instruction!(Avx2, __m256i, ymm_reg, fn by_sign(sign, negative, otherwise): Words = "vblendvps {0}, {3}, {2}, {1}");
    instruction!(Avx2, __m256i, ymm_reg, fn mul_high(a, b): Halves = "vpmulhuw {}, {}, {}");
    mix!(
        Avx2,
        [_mm256_unpacklo_epi8, _mm256_unpackhi_epi8, _mm256_unpacklo_epi32, _mm256_unpackhi_epi32],
        [_mm256_maddubs_epi16, _mm256_mulhrs_epi16, _mm256_set1_epi16, _mm256_packus_epi16]
    );
    transpose!(
        Avx2,
        [_mm256_unpacklo_epi32, _mm256_unpackhi_epi32, _mm256_unpacklo_epi64, _mm256_unpackhi_epi64],
        join_two
    );
}

impl Isa for Avx512 {
    const FETCHES_AHEAD: bool = true;

    #[inline(always)]
    fn join(self, quad: impl Fn(usize) -> u32x4<Self>) -> Words<Self> {
        join_four(quad, 0)
    }

    instruction!(Avx512, __m512i, zmm_reg, fn mean(a, b): Words = "vpavgb {}, {}, {}");
    method!(
        Avx512,
        fn permute(table: Words, index: Words) -> Words {
            _mm512_permutexvar_epi32(_mm512_srli_epi32::<24>(index), table)
        }
    );
    instruction!(Avx512, __m512i, zmm_reg, fn mul_high(a, b): Halves = "vpmulhuw {}, {}, {}");

    /// Half a vector at a time, as Intel's CPUs cannot hand on the upper lanes of a whole one.
    #[inline(always)]
    fn spill(self, words: Words<Self>) -> Spilled {
        let (mut spilled, (low, high)) = (Spilled([0; WIDEST]), words.split());
        low.store_slice(&mut spilled.0[..WIDEST / 2]);
        // Reading a lane in between keeps the two stores apart.
        spilled.lane(0);
        high.store_slice(&mut spilled.0[WIDEST / 2..]);
        spilled
    }

    mix!(
        Avx512,
        [_mm512_unpacklo_epi8, _mm512_unpackhi_epi8, _mm512_unpacklo_epi32, _mm512_unpackhi_epi32],
        [_mm512_maddubs_epi16, _mm512_mulhrs_epi16, _mm512_set1_epi16, _mm512_packus_epi16]
    );
    transpose!(
        Avx512,
        [_mm512_unpacklo_epi32, _mm512_unpackhi_epi32, _mm512_unpacklo_epi64, _mm512_unpackhi_epi64],
        join_four
    );
}
