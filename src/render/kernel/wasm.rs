//! The operations of [`Isa`] that simd128 does best in a way of its own.

use std::arch::wasm32::*;

use fearless_simd::WasmSimd128;

use super::lanes::*;

impl Isa for WasmSimd128 {
    #[inline(always)]
    fn mul_high(self, a: Halves<Self>, b: Halves<Self>) -> Halves<Self> {
        let (low, high) =
            (u32x4_extmul_low_u16x8(a.into(), b.into()), u32x4_extmul_high_u16x8(a.into(), b.into()));
        u16x8_shuffle::<1, 3, 5, 7, 9, 11, 13, 15>(low, high).simd_into(self)
    }

    /// No one instruction gives a product's high half, but that of two bytes fits in a half whole.
    #[inline(always)]
    fn scale_bytes(self, bytes: Halves<Self>, [low, high]: [Halves<Self>; 2]) -> [Halves<Self>; 2] {
        let scaled =
            |byte: Halves<Self>, factor: Halves<Self>| byte * (factor >> 8) + ((byte * (factor & 0xff)) >> 8);
        [scaled(bytes & 0xff, low), scaled(bytes >> 8, high)]
    }

    /// simd128's own `min` and `max` take eight instructions each on x86, to pass a NaN on.
    #[inline(always)]
    fn whole(self, value: Floats<Self>, most: f32) -> Words<Self> {
        let held = f32x4_pmin(f32x4_splat(most), f32x4_pmax(f32x4_splat(0.0), value.into()));
        i32x4_trunc_sat_f32x4(held).simd_into(self)
    }
}
