//! Loading texels for sixteen lanes, without a gather instruction and without a check for each.
//!
//! A hardware gather takes longer than all the rest of a pixel's work. Plain loads of four
//! neighbouring texels do better, since neighbouring pixels mostly want neighbouring texels.
//! Indices are clamped as one vector, which is what makes the unchecked loads here sound.

use super::lanes::*;

/// The last index that has `length` texels from it on.
#[cfg_attr(optimized, inline(always))]
fn last_start(texels: &[u32], length: usize) -> u32 {
    texels.len().checked_sub(length).expect("every picture has a border") as u32
}

/// Holds indices where `length` texels from each lie inside `texels`.
#[cfg_attr(optimized, inline(always))]
fn confine<S: Isa>(texels: &[u32], indices: Ints<S>, length: usize) -> Stored {
    Stored::new(indices.cast_unsigned().min(last_start(texels, length)))
}

/// # Safety
/// `index + 4` is at most `texels.len()`.
#[cfg_attr(optimized, inline(always))]
unsafe fn quad<S: Isa>(simd: S, texels: &[u32], index: usize) -> Quad<S> {
    // SAFETY: the caller's promise.
    Quad::from_slice(simd, unsafe { texels.get_unchecked(index..index + 4) })
}

/// The texel at each index.
#[cfg_attr(optimized, inline(always))]
pub fn single<S: Isa>(texels: &[u32], indices: Ints<S>) -> Words<S> {
    let mut found = [0; LANES];
    for (texel, index) in found.iter_mut().zip(confine(texels, indices, 1).0) {
        // SAFETY: `confine` leaves the index inside the slice.
        *texel = unsafe { *texels.get_unchecked(index as usize) };
    }
    Words::load_array(indices.simd, found)
}

/// The four texels from each index on: every lane's first, then every lane's second, and so on.
#[cfg_attr(optimized, inline(always))]
pub fn runs<S: Isa>(texels: &[u32], indices: Ints<S>) -> [Words<S>; 4] {
    // SAFETY: `confine` leaves four texels from each index on.
    unsafe { runs_at(indices.simd, texels, &confine(texels, indices, 4)) }
}

/// The [`runs`] at each index, and those `stride` further on.
#[cfg_attr(optimized, inline(always))]
pub fn run_pairs<S: Isa>(texels: &[u32], indices: Ints<S>, stride: u32) -> [[Words<S>; 4]; 2] {
    let (simd, indices) = (indices.simd, confine(texels, indices, stride as usize + 4));
    // SAFETY: `confine` leaves a stride and four texels from each index on.
    unsafe { [runs_at(simd, texels, &indices), runs_at(simd, &texels[stride as usize..], &indices)] }
}

/// # Safety
/// Each index leaves four texels in `texels`.
#[cfg_attr(optimized, inline(always))]
unsafe fn runs_at<S: Isa>(simd: S, texels: &[u32], indices: &Stored) -> [Words<S>; 4] {
    let mut runs = [Quad::splat(simd, 0); LANES];
    for (run, &index) in runs.iter_mut().zip(&indices.0) {
        // SAFETY: the caller's promise.
        *run = unsafe { quad(simd, texels, index as usize) };
    }
    simd.transpose(&runs)
}

/// Sixteen 4×4 windows on a column-major picture.
pub struct Windows<'a> {
    texels: &'a [u32],
    /// With its stride, each leaves room in `texels` for its window.
    corners: Stored,
    strides: Stored,
}

impl<'a> Windows<'a> {
    /// `corners` are the indices of the windows' top-left texels.
    #[cfg_attr(optimized, inline(always))]
    pub fn new<S: Isa>(texels: &'a [u32], corners: Ints<S>, strides: Ints<S>) -> Self {
        let last = last_start(texels, 4);
        let strides = strides.cast_unsigned().min(last / 3);
        let corners = corners.cast_unsigned().min(strides.simd.words(last) - (strides + strides + strides));
        Self { texels, corners: Stored(corners.to_array()), strides: Stored(strides.to_array()) }
    }

    /// Window `n`, with the texel at `(column, row)` in lane `4 * column + row`.
    #[cfg_attr(optimized, inline(always))]
    pub fn load<S: Isa>(&self, simd: S, n: usize) -> Words<S> {
        let (corner, stride) = (self.corners.0[n] as usize, self.strides.0[n] as usize);
        let mut columns = [Quad::splat(simd, 0); 4];
        for (column, texels) in columns.iter_mut().enumerate() {
            // SAFETY: `new` left three strides and four texels from each corner on.
            *texels = unsafe { quad(simd, self.texels, corner + column * stride) };
        }
        join(&columns, 0, 1)
    }
}
