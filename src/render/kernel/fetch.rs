//! Loading texels, without a gather instruction and without a check for each.
//!
//! A hardware gather takes three times as long as plain loads. Indices are clamped a vector at a
//! time, which is what makes the unchecked loads here sound.

use fearless_simd::u32x4;

use super::lanes::*;

/// Indices in memory. It is aligned because a store that straddles two cache lines cannot hand
/// its lanes to the loads that follow.
#[repr(align(64))]
struct Indices([u32; WIDEST]);

/// Holds indices where `length` texels from each lie inside `texels`.
#[inline(always)]
fn confine<S: Isa>(_: S, texels: &[u32], indices: Words<S>, length: usize) -> Indices {
    let last = texels.len().checked_sub(length).expect("every picture has a border");
    let mut stored = Indices([0; WIDEST]);
    indices.min(last as u32).store_slice(&mut stored.0[..S::LANES]);
    // Lanes are quicker to read from memory than from a register.
    std::hint::black_box(&mut stored.0[..S::LANES]);
    stored
}

/// The texel at each index.
#[inline(always)]
pub fn single<S: Isa>(simd: S, texels: &[u32], indices: Words<S>) -> Words<S> {
    let Indices(indices) = &confine(simd, texels, indices, 1);
    // SAFETY: `confine` leaves each index inside the slice.
    Words::<S>::from_fn(
        simd,
        #[inline(always)]
        |lane| unsafe { *texels.get_unchecked(indices[lane] as usize) },
    )
}

/// Fills `list` with `count` texels and up to a vector more, whose indices come a vector at a time.
#[inline(always)]
pub fn list<S: Isa>(
    _: S,
    texels: &[u32],
    list: &mut [u32],
    count: usize,
    mut indices: impl FnMut() -> Words<S>,
) {
    let last = texels.len().checked_sub(1).expect("every picture has a texel") as u32;
    let list = &mut list[..count.next_multiple_of(S::LANES)];
    for vector in list.chunks_exact_mut(S::LANES) {
        indices().min(last).store_slice(vector);
    }
    for entry in list.chunks_exact_mut(S::LANES).flatten() {
        // SAFETY: each entry has just been held inside the slice. Volatile, it does not become a gather.
        *entry = unsafe { texels.as_ptr().add(*entry as usize).read_volatile() };
    }
}

/// The four texels from each index on: every lane's first, then every lane's second, and so on.
#[inline(always)]
pub fn quads<S: Isa>(simd: S, texels: &[u32], indices: Words<S>) -> [Words<S>; 4] {
    // SAFETY: `confine` leaves four texels from each index on.
    unsafe { quads_at(simd, texels, &confine(simd, texels, indices, 4)) }
}

/// The [`quads`] at each index, blended with those `stride` further on, which weigh `weight` 128ths.
#[inline(always)]
pub fn mixed_quads<S: Isa>(
    simd: S,
    texels: &[u32],
    indices: Words<S>,
    stride: u32,
    weight: Words<S>,
) -> [Words<S>; 4] {
    let indices = confine(simd, texels, indices, stride as usize + 4);
    // SAFETY: `confine` leaves a stride and four texels from each index on.
    let [mut mixed, further] =
        unsafe { [quads_at(simd, texels, &indices), quads_at(simd, &texels[stride as usize..], &indices)] };
    for (texels, further) in mixed.iter_mut().zip(further) {
        *texels = simd.mix(*texels, further, weight);
    }
    mixed
}

/// # Safety
/// Each lane's index leaves four texels in `texels`.
#[inline(always)]
unsafe fn quads_at<S: Isa>(simd: S, texels: &[u32], Indices(indices): &Indices) -> [Words<S>; 4] {
    simd.transpose(
        #[inline(always)]
        |lane| {
            let index = indices[lane] as usize;
            // SAFETY: the caller's promise.
            u32x4::from_slice(simd, unsafe { texels.get_unchecked(index..index + 4) })
        },
    )
}
