//! Loading texels, without a gather instruction and without a check for each.
//!
//! A hardware gather takes three times as long as plain loads. Indices are clamped a vector at a
//! time, which is what makes the unchecked loads here sound.

use fearless_simd::u32x4;

use super::lanes::*;

/// A picture's texels, ready for fetches of four.
#[derive(Clone, Copy)]
pub struct Texels<'a, S: Isa> {
    texels: &'a [u32],
    /// In each lane, the last index that has `stride` and four more texels from it on.
    last: Words<S>,
    stride: usize,
}

impl<'a, S: Isa> Texels<'a, S> {
    /// `stride` is how far on [`Texels::mixed_quads`] finds the next column.
    #[inline(always)]
    pub fn new(simd: S, texels: &'a [u32], stride: u32) -> Self {
        let last = texels.len().checked_sub(stride as usize + 4).expect("every picture has a border");
        Self { texels, last: simd.words(last as u32), stride: stride as usize }
    }

    /// The four texels from each index on: every lane's first, then every lane's second, and so on.
    #[inline(always)]
    pub fn quads(&self, indices: Words<S>) -> [Words<S>; 4] {
        self.quads_beside(&self.confined(indices), false)
    }

    /// The quads at each index, blended with those of the next column, which weigh `weight` 128ths.
    #[inline(always)]
    pub fn mixed_quads(&self, indices: Words<S>, weight: Words<S>) -> [Words<S>; 4] {
        let indices = self.confined(indices);
        let (mut mixed, next) = (self.quads_beside(&indices, false), self.quads_beside(&indices, true));
        for (texels, next) in mixed.iter_mut().zip(next) {
            *texels = weight.token().mix(*texels, next, weight);
        }
        mixed
    }

    #[inline(always)]
    fn confined(&self, indices: Words<S>) -> Spilled {
        indices.token().spill(indices.min(self.last))
    }

    /// `indices` are [`Texels::confined`].
    #[inline(always)]
    fn quads_beside(&self, indices: &Spilled, is_next: bool) -> [Words<S>; 4] {
        let simd = self.last.token();
        simd.transpose(
            #[inline(always)]
            |lane| {
                let index = indices.lane(lane) as usize + if is_next { self.stride } else { 0 };
                // SAFETY: no index is past `last`.
                u32x4::from_slice(simd, unsafe { self.texels.get_unchecked(index..index + 4) })
            },
        )
    }
}

/// Fills `list` with `count` texels and up to a vector more, whose indices come a vector at a time.
/// Meanwhile it asks the cache for the pixels that are `wanted` next.
#[inline(always)]
pub fn list<S: Isa>(
    _: S,
    texels: &[u32],
    list: &mut [u32],
    count: usize,
    wanted: *const u32,
    mut indices: impl FnMut() -> Words<S>,
) {
    let last = texels.len().checked_sub(1).expect("every picture has a texel") as u32;
    let (list, mut wanted) = (&mut list[..count.next_multiple_of(S::LANES)], wanted);
    for vector in list.chunks_exact_mut(S::LANES) {
        indices().min(last).store_slice(vector);
    }
    for vector in list.chunks_exact_mut(S::LANES) {
        for (lane, entry) in vector.iter_mut().enumerate() {
            if lane % 4 == 0 {
                prefetch(wanted);
                wanted = wanted.wrapping_add(WIDEST);
            }
            // SAFETY: each entry has just been held inside the slice. Volatile, it does not become a gather.
            *entry = unsafe { texels.as_ptr().add(*entry as usize).read_volatile() };
        }
    }
}
