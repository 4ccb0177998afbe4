//! The loops for depths and labels.

use std::marker::PhantomData;

use super::lanes::*;

/// One row of a flat, on a grid.
pub struct Row {
    /// The bits of its depth.
    pub depth: u32,
    /// A cell that none of its points is west or north of, and the grid's last cell.
    pub corner: [u32; 2],
    pub last: [u32; 2],
    /// Its first pixel's point from that corner, and what each pixel adds.
    pub start: [f32; 2],
    pub step: [f32; 2],
    /// The label of cell (0, 0). A column adds 1 to it, and a row 4096.
    pub first_label: u32,
}

#[inline(always)]
pub fn draw<S: Isa>(simd: S, row: &Row, depths: &mut [u32], labels: &mut [u32]) {
    let most = [(row.last[0] - row.corner[0]) as f32, (row.last[1] - row.corner[1]) as f32];
    let (base, length) = (row.first_label + row.corner[0] + (row.corner[1] << 12), labels.len());
    if length >= S::LANES && most == [0.0; 2] {
        for first in (0..length).step_by(S::LANES).map(|first| first.min(length - S::LANES)) {
            simd.store(simd.words(row.depth), &mut depths[first..]);
            simd.store(simd.words(base), &mut labels[first..]);
        }
        return;
    }
    for first in (0..length).step_by(S::LANES) {
        // The last vector overlaps the one before it, so as to be whole.
        let first = first.min(length.saturating_sub(S::LANES));
        let at = simd.to_floats(simd.ramp() + first as u32);
        let x = simd.whole((at * row.step[0] + row.start[0]).max(0.0), most[0]);
        let y = simd.whole((at * row.step[1] + row.start[1]).max(0.0), most[1]);
        let (depth, label) = (simd.words(row.depth), x + (y << 12) + base);
        if length < S::LANES {
            depths.fill(row.depth);
            return simd.store_first(label, length, labels);
        }
        simd.store(depth, &mut depths[first..]);
        simd.store(label, &mut labels[first..]);
    }
}

/// Copies to memory without reading it into the cache first. What it has written stays borrowed until it ends.
pub struct Stream<'a>(PhantomData<fn(&'a ()) -> &'a ()>);

/// Lends out a [`Stream`], and then waits for its stores.
pub fn streaming<'a>(write: impl FnOnce(&mut Stream<'a>)) {
    write(&mut Stream(PhantomData));
}

impl<'a> Stream<'a> {
    #[cfg(target_arch = "x86_64")]
    pub fn copy(&mut self, from: &[u32], to: &'a mut [u32]) {
        use std::arch::x86_64::{__m128i, _mm_stream_si128};
        let (head, vectors, tail) = bytemuck::pod_align_to_mut::<u32, __m128i>(to);
        let (first, rest) = from.split_at(head.len());
        let (quads, last) = rest.as_chunks::<4>();
        head.copy_from_slice(first);
        tail.copy_from_slice(last);
        for (vector, &quad) in vectors.iter_mut().zip(quads) {
            // SAFETY: every x86-64 CPU has the instruction. Nothing can touch the vector before the fence in `drop`.
            unsafe { _mm_stream_si128(vector, bytemuck::cast(quad)) };
        }
    }

    #[cfg(not(target_arch = "x86_64"))]
    pub fn copy(&mut self, from: &[u32], to: &'a mut [u32]) {
        to.copy_from_slice(from);
    }
}

#[cfg(target_arch = "x86_64")]
impl Drop for Stream<'_> {
    fn drop(&mut self) {
        // SAFETY: every x86-64 CPU has the instruction.
        unsafe { std::arch::x86_64::_mm_sfence() };
    }
}
