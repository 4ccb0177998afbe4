//! Writing to some rows of the frame, a few columns at a time.

use std::ops::Range;

use super::lanes::*;

/// One value for each column of a group.
pub type Group<T> = [T; WIDEST];

/// Whole rows of the frame. There are few enough for columns to be drawn without leaving the cache.
pub struct Band<'a> {
    pub pixels: &'a mut [u32],
    pub width: usize,
    pub rows: Range<i32>,
}

impl Band<'_> {
    /// In every band but the last.
    pub const ROWS: usize = 32;
}

/// The pixels to draw in a group of sixteen columns.
#[derive(Clone)]
pub struct Clip {
    /// A multiple of sixteen.
    pub left: usize,
    /// A column that is not drawn has the top [`Clip::NOWHERE`] and the bottom 0.
    pub tops: Group<u32>,
    pub bottoms: Group<u32>,
    /// The rows that any column has, and those that all sixteen have.
    pub rows: Range<i32>,
    pub full_rows: Range<i32>,
}

impl Clip {
    pub const NOWHERE: u32 = 1 << 30;

    /// Its rows in a band.
    pub fn rows_in(&self, band: &Band) -> Range<i32> {
        self.rows.start.max(band.rows.start)..self.rows.end.min(band.rows.end)
    }
}

/// One vector's columns of a [`Clip`], in one band.
pub struct Target<'a, S: Isa> {
    simd: S,
    /// From the first column's pixel in the row `first_row`.
    pixels: &'a mut [u32],
    first_row: i32,
    width: usize,
    tops: Words<S>,
    bottoms: Words<S>,
    /// As a clip's, but within the band.
    pub rows: Range<i32>,
    full_rows: Range<i32>,
}

impl<'a, S: Isa> Target<'a, S> {
    /// The columns from `lane` on, unless they have no pixel in the band.
    #[inline(always)]
    pub fn new(simd: S, band: &'a mut Band, clip: &Clip, lane: usize) -> Option<Self> {
        let (tops, bottoms): (Words<S>, Words<S>) =
            (simd.load(&clip.tops[lane..]), simd.load(&clip.bottoms[lane..]));
        let (mut rows, mut full_rows) = (band.rows.clone(), band.rows.clone());
        if clip.full_rows.start > rows.start || clip.full_rows.end < rows.end {
            rows = rows.start.max(tops.reduce_min() as i32)..rows.end.min(bottoms.reduce_max() as i32);
            full_rows = rows.start.max(tops.reduce_max() as i32)..rows.end.min(bottoms.reduce_min() as i32);
        }
        let pixels = band.pixels.get_mut(clip.left + lane..).filter(|_| !rows.is_empty())?;
        Some(Self {
            simd,
            pixels,
            first_row: band.rows.start,
            width: band.width,
            tops,
            bottoms,
            rows,
            full_rows,
        })
    }

    /// Whether it has a pixel in some rows.
    #[inline(always)]
    pub fn meets(&self, rows: &Range<i32>) -> bool {
        rows.start < self.rows.end && self.rows.start < rows.end
    }

    /// Draws some of the band's rows, from the top down. `colors` is called once for each.
    #[inline(always)]
    pub fn put(&mut self, rows: Range<i32>, mut colors: impl FnMut() -> Words<S>) {
        if rows.start < self.full_rows.start || rows.end > self.full_rows.end || rows.is_empty() {
            return self.blend(
                rows,
                #[inline(always)]
                |_| colors(),
            );
        }
        let first = (rows.start - self.first_row) as usize * self.width;
        let pixels = &mut self.pixels[first..][..(rows.len() - 1) * self.width + S::LANES];
        let mut row = pixels.as_mut_ptr();
        for _ in rows {
            prefetch(row.wrapping_add(2 * WIDEST));
            // SAFETY: `pixels` reaches to the end of the last row's vector.
            colors().store_slice(unsafe { std::slice::from_raw_parts_mut(row, S::LANES) });
            row = row.wrapping_add(self.width);
        }
    }

    /// As [`Target::put`], but `colors` is given the pixels that are there.
    #[inline(always)]
    pub fn blend(&mut self, rows: Range<i32>, mut colors: impl FnMut(Words<S>) -> Words<S>) {
        let (simd, mut at) = (self.simd, (rows.start - self.first_row) as usize * self.width);
        let row = simd.words(rows.start as u32);
        // Both are negative in the columns that have the row.
        let (mut before_top, mut past_bottom) = (self.tops - row - 1, row - self.bottoms);
        for _ in rows {
            let inside = before_top & past_bottom;
            update(
                simd,
                &mut self.pixels[at..],
                #[inline(always)]
                |below| simd.by_sign(inside, colors(below), below),
            );
            (at, before_top, past_bottom) = (at + self.width, before_top - 1, past_bottom + 1);
        }
    }
}

/// Changes the first vector of `pixels`, or as much of one as there is.
#[inline(always)]
pub fn update<S: Isa>(simd: S, pixels: &mut [u32], change: impl FnOnce(Words<S>) -> Words<S>) {
    if let Some(vector) = pixels.get_mut(..S::LANES) {
        return change(simd.load(vector)).store_slice(vector);
    }
    let mut spare = [0; WIDEST];
    copy_start(pixels, &mut spare);
    change(simd.load(&spare)).store_slice(&mut spare[..S::LANES]);
    copy_start(&spare, pixels);
}

#[cold]
#[inline(always)]
fn copy_start(from: &[u32], to: &mut [u32]) {
    // Volatile, it does not become a call, for which the caller would keep no vector in a register.
    // SAFETY: both are references.
    to.iter_mut().zip(from).for_each(|(to, from)| *to = unsafe { std::ptr::read_volatile(from) });
}

/// Asks for a cache line early. It is only a hint: the address need not be valid, and other CPUs ignore it.
#[inline(always)]
pub fn prefetch(_address: *const u32) {
    // SAFETY: every x86-64 CPU has the instruction, and it never faults.
    #[cfg(target_arch = "x86_64")]
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(_address.cast());
    }
}
