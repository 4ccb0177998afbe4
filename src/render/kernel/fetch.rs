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

/// Indices that [`Texels::confined`] has held inside a picture. They are for that one alone.
pub struct Confined(Spilled);

impl<'a, S: Isa> Texels<'a, S> {
    /// `stride` is how far on [`Texels::mixed_quads`] finds the next column.
    #[inline(always)]
    pub fn new(simd: S, texels: &'a [u32], stride: u32) -> Self {
        let last = texels.len().checked_sub(stride as usize + 4).expect("every picture has a border");
        Self { texels, last: simd.words(last as u32), stride: stride as usize }
    }

    /// Asks the cache for what a vector a little further right will read, where this one ends at `index`.
    #[inline(always)]
    pub fn ask_ahead(&self, index: u32) {
        for column in S::LANES / 2..S::LANES + 1 {
            let texel = self.texels.as_ptr().wrapping_add(index as usize).wrapping_add(column * self.stride);
            prefetch(texel);
            prefetch(texel.wrapping_add(WIDEST));
        }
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
    pub fn confined(&self, indices: Words<S>) -> Confined {
        Confined(indices.token().spill(indices.min(self.last)))
    }

    /// For each block of four lanes, the four texels from the index in one of them on. Then those a stride further.
    #[inline(always)]
    pub fn blocks(&self, Confined(indices): &Confined, lane: usize) -> [Words<S>; 2] {
        let simd = self.last.token();
        let mut starts = [0; WIDEST / 4];
        for (block, start) in starts.iter_mut().enumerate().take(S::LANES / 4) {
            *start = indices.lane(4 * block + lane) as usize;
        }
        // What is two cache lines on is wanted a few groups later.
        prefetch(self.texels.as_ptr().wrapping_add(starts[0] + 2 * WIDEST));
        [
            simd.join(
                #[inline(always)]
                // SAFETY: no index is past `last`.
                |first| unsafe { self.four(starts[first / 4]) },
            ),
            simd.join(
                #[inline(always)]
                // SAFETY: likewise.
                |first| unsafe { self.four(starts[first / 4] + self.stride) },
            ),
        ]
    }

    #[inline(always)]
    fn quads_beside(&self, Confined(indices): &Confined, is_next: bool) -> [Words<S>; 4] {
        self.last.token().transpose(
            #[inline(always)]
            |lane| self.quad(indices, lane, is_next),
        )
    }

    #[inline(always)]
    fn quad(&self, confined: &Spilled, lane: usize, is_next: bool) -> u32x4<S> {
        let index = confined.lane(lane) as usize + if is_next { self.stride } else { 0 };
        // SAFETY: no index is past `last`.
        unsafe { self.four(index) }
    }

    /// # Safety
    /// `index` is no more than a stride past `last`.
    #[inline(always)]
    unsafe fn four(&self, index: usize) -> u32x4<S> {
        // SAFETY: by the caller's promise.
        u32x4::load_array(self.last.token(), unsafe {
            self.texels.as_ptr().add(index).cast::<[u32; 4]>().read()
        })
    }
}

/// The most texels in a [`List`].
pub const LONGEST: usize = 2048;

/// Indices or texels, with room for a loop to run a vector too far.
pub type List = [u32; LONGEST + WIDEST];

/// Some texels on their way to being shaded.
pub struct Listed<'a> {
    texels: &'a [u32],
    /// Indices inside `texels`, or if the instruction set [fetches ahead](Isa::FETCHES_AHEAD), the
    /// texels at those. There is a vector more than was asked for.
    entries: &'a [u32],
    /// The pixels that they are for. Fetching asks the cache for those, a few lines at a time.
    wanted: *const u32,
}

impl<'a> Listed<'a> {
    /// Lists `count` texels, whose indices `next` gives a vector at a time.
    #[inline(always)]
    pub fn new<S: Isa>(
        simd: S,
        texels: &'a [u32],
        (list, mut wanted): (&'a mut List, *const u32),
        count: usize,
        mut next: impl FnMut() -> Words<S>,
    ) -> Self {
        let last = texels.len().checked_sub(1).expect("every picture has a texel") as u32;
        let entries = &mut list[..count.next_multiple_of(S::LANES) + S::LANES];
        let (listed, spare) = entries.split_at_mut(entries.len() - S::LANES);
        for vector in listed.chunks_exact_mut(S::LANES) {
            next().min(last).store_slice(vector);
        }
        simd.words(0).store_slice(spare);
        if S::FETCHES_AHEAD {
            for vector in listed.chunks_exact_mut(S::LANES) {
                ask_for::<S>(&mut wanted);
                // SAFETY: each has just been held inside the slice.
                vector.iter_mut().for_each(|entry| *entry = unsafe { texel(texels, *entry) });
            }
        }
        Self { texels, entries, wanted }
    }

    /// The vector of texels from one on.
    #[inline(always)]
    pub fn fetch<S: Isa>(&mut self, simd: S, first: usize) -> Words<S> {
        let entries = &self.entries[first..first + S::LANES];
        if S::FETCHES_AHEAD {
            return simd.load(entries);
        }
        ask_for::<S>(&mut self.wanted);
        Words::<S>::from_fn(
            simd,
            #[inline(always)]
            // SAFETY: `new` held each index inside the slice.
            |lane| unsafe { texel(self.texels, entries[lane]) },
        )
    }

    #[inline(always)]
    pub fn fetch_all<S: Isa>(&mut self, simd: S, texels: &mut List) {
        let vectors = texels[..self.entries.len() - S::LANES].chunks_exact_mut(S::LANES);
        for (number, vector) in vectors.enumerate() {
            self.fetch(simd, number * S::LANES).store_slice(vector);
        }
    }
}

/// Asks the cache for four pixels for each texel of a vector, and moves past them.
#[inline(always)]
fn ask_for<S: Isa>(pixels: &mut *const u32) {
    for _ in 0..S::LANES / 4 {
        prefetch(*pixels);
        *pixels = pixels.wrapping_add(WIDEST);
    }
}

/// # Safety
/// `index` is inside `texels`.
#[inline(always)]
unsafe fn texel(texels: &[u32], index: u32) -> u32 {
    // SAFETY: by the caller's promise. Volatile, the loads do not become a gather.
    unsafe { texels.as_ptr().add(index as usize).read_volatile() }
}
