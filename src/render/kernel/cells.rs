//! The loop for a flat's depths and labels.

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
