//! Loading texels for sixteen lanes, without a gather instruction and without a check for each.
//!
//! A hardware gather takes longer than all the rest of a pixel's work. Plain loads of four
//! neighbouring texels do better, since neighbouring pixels mostly want neighbouring texels.
//! Indices are clamped as one vector, which is what makes the unchecked loads here sound.

use super::lanes::*;

/// Holds indices where `length` texels from each lie inside `texels`.
#[inline(always)]
fn confine<S: Isa>(texels: &[u32], indices: Ints<S>, length: usize) -> [u32; LANES] {
    let last = texels.len().checked_sub(length).expect("every picture has a border");
    let confined = indices.cast_unsigned().min(last as u32).to_array();
    // Keeps the indices in memory. Loading them from there is quicker than extracting lanes.
    *std::hint::black_box(&confined)
}

/// # Safety
/// `index + 4` is at most `texels.len()`.
#[inline(always)]
unsafe fn quad<S: Isa>(simd: S, texels: &[u32], index: usize) -> Quad<S> {
    // SAFETY: the caller's promise.
    Quad::from_slice(simd, unsafe { texels.get_unchecked(index..index + 4) })
}

/// The texel at each index.
#[inline(always)]
pub fn single<S: Isa>(texels: &[u32], indices: Ints<S>) -> Words<S> {
    let mut found = [0; LANES];
    for (texel, index) in found.iter_mut().zip(confine(texels, indices, 1)) {
        // SAFETY: `confine` leaves the index inside the slice.
        *texel = unsafe { *texels.get_unchecked(index as usize) };
    }
    Words::load_array(indices.simd, found)
}

/// The four texels from each index on: every lane's first, then every lane's second, and so on.
#[inline(always)]
pub fn runs<S: Isa>(texels: &[u32], indices: Ints<S>) -> [Words<S>; 4] {
    let simd = indices.simd;
    let mut runs = [Quad::splat(simd, 0); LANES];
    for (run, index) in runs.iter_mut().zip(confine(texels, indices, 4)) {
        // SAFETY: `confine` leaves four texels from the index on.
        *run = unsafe { quad(simd, texels, index as usize) };
    }
    simd.transpose(&runs)
}

/// Sixteen 4×4 windows on a column-major picture.
pub struct Windows<'a> {
    texels: &'a [u32],
    stride: usize,
    /// Each leaves room in `texels` for its window.
    corners: [u32; LANES],
}

impl<'a> Windows<'a> {
    /// `corners` are the indices of the windows' top-left texels.
    #[inline(always)]
    pub fn new<S: Isa>(texels: &'a [u32], stride: u32, corners: Ints<S>) -> Self {
        let stride = stride as usize;
        Self { texels, stride, corners: confine(texels, corners, 3 * stride + 4) }
    }

    /// Window `n`, with the texel at `(column, row)` in lane `4 * column + row`.
    #[inline(always)]
    pub fn load<S: Isa>(&self, simd: S, n: usize) -> Words<S> {
        let mut columns = [Quad::splat(simd, 0); 4];
        for (column, texels) in columns.iter_mut().enumerate() {
            // SAFETY: `new` left three strides and four texels from each corner on.
            *texels = unsafe { quad(simd, self.texels, self.corners[n] as usize + column * self.stride) };
        }
        join(&columns, 0, 1)
    }
}
