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

/// The most texels in a [`List`].
pub const LONGEST: usize = 2048;

/// Indices or texels, with room for a loop to run a vector too far.
pub type List = [u32; LONGEST + WIDEST];

/// The indices of some texels.
pub struct Listed<'a> {
    texels: &'a [u32],
    /// All inside `texels`. There is a vector more than was asked for.
    indices: &'a [u32],
    /// The pixels that they are for. Fetching asks the cache for those, a few lines at a time.
    pub wanted: *const u32,
}

impl<'a> Listed<'a> {
    /// Lists `count` indices, which `next` gives a vector at a time.
    #[inline(always)]
    pub fn new<S: Isa>(
        simd: S,
        texels: &'a [u32],
        list: &'a mut List,
        count: usize,
        mut next: impl FnMut() -> Words<S>,
    ) -> Self {
        let last = texels.len().checked_sub(1).expect("every picture has a texel") as u32;
        let indices = &mut list[..count.next_multiple_of(S::LANES) + S::LANES];
        let (listed, spare) = indices.split_at_mut(indices.len() - S::LANES);
        for vector in listed.chunks_exact_mut(S::LANES) {
            next().min(last).store_slice(vector);
        }
        simd.words(0).store_slice(spare);
        Self { texels, indices, wanted: std::ptr::null() }
    }

    /// The vector of texels from one on.
    #[inline(always)]
    pub fn fetch<S: Isa>(&mut self, simd: S, first: usize) -> Words<S> {
        for _ in 0..S::LANES / 4 {
            prefetch(self.wanted);
            self.wanted = self.wanted.wrapping_add(WIDEST);
        }
        let indices = &self.indices[first..first + S::LANES];
        // SAFETY: `new` held each index inside the slice. Volatile, the loads do not become a gather.
        Words::<S>::from_fn(
            simd,
            #[inline(always)]
            |lane| unsafe { self.texels.as_ptr().add(indices[lane] as usize).read_volatile() },
        )
    }

    #[inline(always)]
    pub fn fetch_all<S: Isa>(&mut self, simd: S, texels: &mut List) {
        for (number, vector) in texels[..self.indices.len() - S::LANES].chunks_exact_mut(S::LANES).enumerate()
        {
            self.fetch(simd, number * S::LANES).store_slice(vector);
        }
    }
}
