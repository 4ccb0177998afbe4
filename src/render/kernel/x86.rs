//! The operations of [`Isa`] that AVX2 and AVX-512 have an instruction for.

use std::arch::x86_64::*;

use fearless_simd::{Avx2, Avx512, kernel, u32x8};

use super::lanes::*;

kernel!(
    #[inline(always)]
    fn lookup_512(simd: Avx512, table: Words<Avx512>, index: Words<Avx512>) -> Words<Avx512> {
        _mm512_permutexvar_epi32(index.into(), table.into()).simd_into(simd)
    }
);

kernel!(
    #[inline(always)]
    fn mul_high_512(simd: Avx512, a: Words<Avx512>, b: Words<Avx512>) -> Words<Avx512> {
        _mm512_mulhi_epu16(a.into(), b.into()).simd_into(simd)
    }
);

kernel!(
    #[inline(always)]
    fn lookup_256(simd: Avx2, table: Words<Avx2>, index: u32x8<Avx2>) -> u32x8<Avx2> {
        let ((low, high), index) = (table.split(), index.into());
        let low = _mm256_castsi256_ps(_mm256_permutevar8x32_epi32(low.into(), index));
        let high = _mm256_castsi256_ps(_mm256_permutevar8x32_epi32(high.into(), index));
        let is_high = _mm256_castsi256_ps(_mm256_slli_epi32::<28>(index));
        _mm256_castps_si256(_mm256_blendv_ps(low, high, is_high)).simd_into(simd)
    }
);

kernel!(
    #[inline(always)]
    fn mul_high_256(simd: Avx2, a: u32x8<Avx2>, b: u32x8<Avx2>) -> u32x8<Avx2> {
        _mm256_mulhi_epu16(a.into(), b.into()).simd_into(simd)
    }
);

/// Defines a 4×4 transpose within each 128 bits of four vectors.
macro_rules! transpose_blocks {
    ($name:ident, $isa:ident, $vector:ty, $low32:ident, $high32:ident, $low64:ident, $high64:ident) => {
        kernel!(
            #[inline(always)]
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

#[inline(always)]
fn prefetch(address: *const u32) {
    // SAFETY: every x86-64 CPU has the instruction, and it never faults, whatever the address.
    unsafe { _mm_prefetch::<_MM_HINT_T1>(address.cast()) }
}

impl Isa for Avx512 {
    #[inline(always)]
    fn lookup(self, table: Words<Self>, index: Words<Self>) -> Words<Self> {
        lookup_512(self, table, index)
    }

    #[inline(always)]
    fn mul_high(self, a: Words<Self>, b: Words<Self>) -> Words<Self> {
        mul_high_512(self, a, b)
    }

    #[inline(always)]
    fn transpose(self, runs: &[Quad<Self>; LANES]) -> [Words<Self>; 4] {
        transpose_512(self, [join(runs, 0, 4), join(runs, 1, 4), join(runs, 2, 4), join(runs, 3, 4)])
    }

    #[inline(always)]
    fn prefetch(self, address: *const u32) {
        prefetch(address);
    }
}

impl Isa for Avx2 {
    #[inline(always)]
    fn lookup(self, table: Words<Self>, index: Words<Self>) -> Words<Self> {
        let (left, right) = index.split();
        lookup_256(self, table, left).combine(lookup_256(self, table, right))
    }

    #[inline(always)]
    fn mul_high(self, a: Words<Self>, b: Words<Self>) -> Words<Self> {
        let (a, b) = (a.split(), b.split());
        mul_high_256(self, a.0, b.0).combine(mul_high_256(self, a.1, b.1))
    }

    #[inline(always)]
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

    #[inline(always)]
    fn prefetch(self, address: *const u32) {
        prefetch(address);
    }
}
