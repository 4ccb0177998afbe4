//! Writing to some rows of the frame, a few columns at a time.

use std::marker::PhantomData;
use std::ops::Range;

use super::lanes::*;

/// One value for each column of a group.
pub type Group<T> = [T; WIDEST];

/// Whole rows of the frame. There are few enough for columns to be drawn without leaving the cache.
pub struct Band<'a> {
    pub pixels: &'a mut [u32],
    /// At least a group's.
    pub width: usize,
    pub rows: Range<i32>,
}

impl Band<'_> {
    /// In every band but the last.
    pub const ROWS: usize = 64;

    /// The numbers of the bands that some rows are in.
    pub fn reached(rows: &Range<i32>) -> Range<usize> {
        rows.start as usize / Self::ROWS..(rows.end as usize).div_ceil(Self::ROWS)
    }

    /// Has `paint` draw the rows of `pixels`, of which the first is row `top` of the frame. It gets
    /// a wider copy if they are narrower than a group.
    pub fn with(pixels: &mut [u32], width: usize, top: i32, paint: impl FnOnce(&mut Band)) {
        let rows = top..top + (pixels.len() / width) as i32;
        if width >= WIDEST {
            return paint(&mut Band { pixels, width, rows });
        }
        let wider = &mut [0; Self::ROWS * WIDEST][..rows.len() * WIDEST];
        paint(&mut Band { pixels: wider, width: WIDEST, rows });
        for (row, wider) in pixels.chunks_mut(width).zip(wider.chunks(WIDEST)) {
            row.copy_from_slice(&wider[..width]);
        }
    }
}

/// The pixels to draw in a group of sixteen columns, all of which are in a band's width.
#[derive(Clone)]
pub struct Clip {
    pub left: i32,
    /// A column that is not drawn has the top `i16::MAX` and the bottom 0.
    pub tops: Group<i16>,
    pub bottoms: Group<i16>,
    /// The first column that is drawn, and the last, counted from `left`.
    pub lanes: [u32; 2],
    /// The rows that any column has, and those that all sixteen have.
    pub rows: Range<i32>,
    pub full_rows: Range<i32>,
}

impl Clip {
    /// Its rows in a band.
    pub fn rows_in(&self, band: &Band) -> Range<i32> {
        self.rows.start.max(band.rows.start)..self.rows.end.min(band.rows.end)
    }

    /// The first lane of each vector that has a column to draw.
    #[inline(always)]
    pub fn vectors<S: Isa>(&self) -> impl Iterator<Item = usize> + use<S> {
        let [first, last] = self.lanes.map(|lane| lane as usize % WIDEST / S::LANES);
        (first..last + 1).map(|vector| vector * S::LANES % WIDEST)
    }
}

/// One vector's columns of a [`Clip`], in one band.
pub struct Target<'a, S: Isa> {
    /// Where the first column's pixel in row 0 would be. A vector fits in each row of `band`.
    origin: *mut u32,
    width: usize,
    band: Range<i32>,
    tops: Words<S>,
    bottoms: Words<S>,
    /// As a clip's, but within the band.
    pub rows: Range<i32>,
    full_rows: Range<i32>,
    pixels: PhantomData<&'a mut [u32]>,
}

impl<'a, S: Isa> Target<'a, S> {
    /// The columns from `lane` on.
    #[inline(always)]
    pub fn new(simd: S, band: &'a mut Band, clip: &Clip, lane: usize) -> Self {
        let (left, width) = (clip.left as usize + lane, band.width);
        assert!(left < width && S::LANES <= width - left && band.rows.len() * width == band.pixels.len());
        let (tops, bottoms) = (widen(simd, &clip.tops[lane..]), widen(simd, &clip.bottoms[lane..]));
        let (mut rows, mut full_rows) = (band.rows.clone(), band.rows.clone());
        if clip.full_rows.start > rows.start || clip.full_rows.end < rows.end {
            rows = rows.start.max(tops.reduce_min() as i32)..rows.end.min(bottoms.reduce_max() as i32);
            full_rows = rows.start.max(tops.reduce_max() as i32)..rows.end.min(bottoms.reduce_min() as i32);
        }
        let origin =
            band.pixels.as_mut_ptr().wrapping_add(left).wrapping_sub(band.rows.start as usize * width);
        Self { origin, width, band: band.rows.clone(), tops, bottoms, rows, full_rows, pixels: PhantomData }
    }

    /// Draws some of the band's rows, from the top down. `colors` is called once for each.
    #[inline(always)]
    pub fn put(&mut self, rows: Range<i32>, mut colors: impl FnMut() -> Words<S>) {
        if rows.start < self.full_rows.start || rows.end > self.full_rows.end {
            return self.blend(
                rows,
                #[inline(always)]
                |_| colors(),
            );
        }
        // SAFETY: `full_rows` are within the band.
        unsafe {
            self.each_row(
                rows,
                #[inline(always)]
                |pixels| colors().store_slice(pixels),
            )
        }
    }

    /// The `count` rows from `top` on, if all of its columns have them.
    #[inline(always)]
    pub fn whole(&mut self, top: i32, count: usize) -> Option<Whole<'_>> {
        let is_whole =
            self.full_rows.start <= top && i64::from(top) + count as i64 <= self.full_rows.end.into();
        let next = self.origin.wrapping_add((top as usize).wrapping_mul(self.width));
        is_whole.then_some(Whole {
            next,
            width: self.width,
            left: count,
            lanes: S::LANES,
            pixels: PhantomData,
        })
    }

    /// Draws the rows from `top` on, except those that it does not have.
    #[inline(always)]
    pub fn put_rows<const N: usize>(&mut self, top: i32, colors: [Words<S>; N]) {
        let end = top + N as i32;
        let rows = top.max(self.rows.start)..end.min(self.rows.end);
        let mut colors = colors.get((rows.start - top) as usize..).unwrap_or_default().iter();
        self.blend(
            rows,
            #[inline(always)]
            |below| colors.next().copied().unwrap_or(below),
        );
    }

    /// As [`Target::put`], but `colors` is given the pixels that are there.
    #[inline(always)]
    pub fn blend(&mut self, rows: Range<i32>, mut colors: impl FnMut(Words<S>) -> Words<S>) {
        assert!(self.band.start <= rows.start && rows.end <= self.band.end);
        let (simd, row) = (self.tops.token(), rows.start as u32);
        // Both are negative in the columns that have the row.
        let (mut before_top, mut past_bottom) = (self.tops - (row + 1), simd.words(row) - self.bottoms);
        // SAFETY: checked above.
        unsafe {
            self.each_row(
                rows,
                #[inline(always)]
                |pixels| {
                    let below = simd.load(pixels);
                    simd.by_sign(before_top & past_bottom, colors(below), below).store_slice(pixels);
                    (before_top, past_bottom) = (before_top - 1, past_bottom + 1);
                },
            );
        }
    }

    /// # Safety
    /// `rows` are within the band.
    #[inline(always)]
    unsafe fn each_row(&mut self, rows: Range<i32>, mut draw: impl FnMut(&mut [u32])) {
        let mut pixels = self.origin.wrapping_add(rows.start as usize * self.width);
        for _ in rows {
            prefetch(pixels.wrapping_add(4 * WIDEST));
            // SAFETY: by the caller's promise, and the check in `new`, the vector is in the band's pixels.
            draw(unsafe { &mut *std::ptr::slice_from_raw_parts_mut(pixels, S::LANES) });
            pixels = pixels.wrapping_add(self.width);
        }
    }
}

/// Rows of a [`Target`] that are drawn with no mask, from the top down.
pub struct Whole<'a> {
    /// There are `left` rows of `lanes` pixels from here on, each `width` after the last.
    next: *mut u32,
    left: usize,
    lanes: usize,
    width: usize,
    pixels: PhantomData<&'a mut [u32]>,
}

impl Whole<'_> {
    #[inline(always)]
    pub fn put<S: Isa, const N: usize>(&mut self, colors: [Words<S>; N]) {
        self.left = self.left.checked_sub(N).expect("it has the rows");
        for colors in &colors {
            prefetch(self.next.wrapping_add(4 * WIDEST));
            // SAFETY: the row is one of a target's `full_rows`, which are within its band.
            colors.store_slice(unsafe { &mut *std::ptr::slice_from_raw_parts_mut(self.next, self.lanes) });
            self.next = self.next.wrapping_add(self.width);
        }
    }
}

#[inline(always)]
fn widen<S: Isa>(simd: S, rows: &[i16]) -> Words<S> {
    let rows = &rows[..S::LANES];
    Words::<S>::from_fn(
        simd,
        #[inline(always)]
        |lane| u32::from(rows[lane] as u16),
    )
}
