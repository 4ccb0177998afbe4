//! Writing to a strip of the frame that is sixteen columns wide.
//!
//! Rows are contiguous and strips are not, so threads cannot be handed strips as slices. This
//! is the one place where a frame is reached through a pointer.

use std::marker::PhantomData;
use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::kernel::cache;
use super::kernel::lanes::*;
use super::span::Span;

/// No CPU foresees stores that stride down a frame, so each row is asked for twice: into the outer
/// cache while the strip before it is drawn, and into the inner one this many rows early.
const ROWS_AHEAD: usize = 6;
/// A larger frame does not stay in cache. Its rows go straight to memory, which saves reading them first.
const CACHED_PIXELS: usize = 4 << 20;

/// A frame being shared out in strips, each of them once.
pub struct Strips<'a> {
    pixels: *mut u32,
    width: usize,
    height: usize,
    threads: usize,
    /// The first column that has not been handed out.
    next: AtomicUsize,
    frame: PhantomData<&'a mut [u32]>,
}

// SAFETY: it holds the frame's only borrow, and `claim` gives no pixel to two threads.
unsafe impl Sync for Strips<'_> {}

impl<'a> Strips<'a> {
    pub fn new(pixels: &'a mut [u32], width: usize, threads: usize) -> Self {
        let height = pixels.len() / width;
        Self {
            pixels: pixels.as_mut_ptr(),
            width,
            height,
            threads,
            next: AtomicUsize::new(0),
            frame: PhantomData,
        }
    }

    /// Takes the next band of strips, with the column at which each starts. Bands are wide at
    /// first, since threads contend for the cache lines where two meet, and narrow at the end, so
    /// that the threads finish together.
    pub fn claim(&self) -> impl ExactSizeIterator<Item = (usize, Strip<'_>)> {
        let end = |first: usize| {
            let strips = (self.width - first) / LANES / (3 * self.threads);
            self.width.min(first + strips.max(1) * LANES)
        };
        let (Ok(first) | Err(first)) = self.next.fetch_update(Relaxed, Relaxed, |first| Some(end(first)));
        (first..end(first)).step_by(LANES).map(|column| {
            let (corner, columns) = (self.pixels.wrapping_add(column), LANES.min(self.width - column));
            (column, Strip { corner, stride: self.width, columns, height: self.height, frame: PhantomData })
        })
    }
}

/// Up to sixteen columns of a frame, which nothing else can reach.
pub struct Strip<'a> {
    corner: *mut u32,
    stride: usize,
    columns: usize,
    height: usize,
    frame: PhantomData<&'a mut [u32]>,
}

impl Strip<'_> {
    /// Lets `draw` fill the strip. A narrow one, at the frame's edge, is drawn in `spare` and copied.
    #[cfg_attr(optimized, inline(always))]
    pub fn paint(self, simd: impl Isa, spare: &mut Vec<[u32; LANES]>, draw: impl FnOnce(Canvas)) {
        let Self { corner, stride, columns, height, .. } = self;
        let streams = stride * height > CACHED_PIXELS
            && stride.is_multiple_of(LANES)
            && corner.cast::<Stored>().is_aligned();
        let canvas = if columns == LANES {
            Canvas { corner, stride, height, streams, strip: PhantomData }
        } else {
            spare.resize(height, [0; LANES]);
            Canvas {
                corner: spare.as_mut_ptr().cast(),
                stride: LANES,
                height,
                streams: false,
                strip: PhantomData,
            }
        };
        draw(canvas);
        if streams {
            simd.finish_streaming();
        }
        for (row, pixels) in spare.iter().enumerate().take(if columns == LANES { 0 } else { height }) {
            // SAFETY: the strip has `columns` pixels in each of its `height` rows.
            unsafe { corner.add(row * stride).copy_from_nonoverlapping(pixels.as_ptr(), columns) };
        }
    }
}

/// `height` rows of exactly sixteen pixels, `stride` apart, which nothing else can reach.
pub struct Canvas<'a> {
    corner: *mut u32,
    stride: usize,
    height: usize,
    /// Whether whole rows bypass the cache. If so, each starts on a 64-byte boundary.
    streams: bool,
    strip: PhantomData<&'a mut [u32]>,
}

impl Canvas<'_> {
    #[cfg_attr(optimized, inline(always))]
    pub fn row(&mut self, row: i32) -> &mut [u32; LANES] {
        assert!((row as usize) < self.height);
        // SAFETY: the row exists, and the borrow of `self` keeps this the only reference to it.
        unsafe { &mut *self.corner.add(row as usize * self.stride).cast() }
    }

    /// Starts writing a span that is on the canvas and not empty, from its highest row down.
    #[cfg_attr(optimized, inline(always))]
    pub fn pen<S: Isa>(&mut self, span: &Span<S>) -> Pen<'_, S> {
        let (lanes, height) = (span.lanes(), self.height as f32);
        let top = whole(span.only(lanes).top, 0.0, height);
        let bottom = whole(lanes.select(span.bottom, span.top.simd.floats(0.0)), 0.0, height);
        let (row, end) = (top.reduce_min(), bottom.reduce_max());
        let at = self.corner.wrapping_add(row as usize * self.stride);
        Pen {
            at,
            stride: self.stride,
            streams: self.streams,
            row,
            end,
            top,
            bottom,
            full: top.reduce_max()..bottom.reduce_min(),
            canvas: PhantomData,
        }
    }
}

/// Writes the rows of a span in order, leaving alone the pixels that are outside it.
pub struct Pen<'a, S: Isa> {
    /// The start of `row`.
    at: *mut u32,
    stride: usize,
    streams: bool,
    /// `0 <= row`, and `end` is at most the canvas's height.
    row: i32,
    end: i32,
    top: Ints<S>,
    bottom: Ints<S>,
    /// The rows that every lane has.
    full: Range<i32>,
    canvas: PhantomData<&'a mut [u32]>,
}

impl<S: Isa> Pen<'_, S> {
    /// The rows still to write.
    #[cfg_attr(optimized, inline(always))]
    pub fn rows(&self) -> Range<i32> {
        self.row..self.end
    }

    /// Replaces the next `count` rows, or as many as are left. `paint` is told each one's number, from 0.
    #[cfg_attr(optimized, inline(always))]
    pub fn put(&mut self, count: i32, mut paint: impl FnMut(usize) -> Words<S>) {
        let count = count.min(self.end - self.row);
        if self.row < self.full.start || self.row + count > self.full.end {
            return self.blend(
                count,
                #[cfg_attr(optimized, inline(always))]
                |n, _| paint(n),
            );
        }
        for n in 0..count {
            let (pixels, streams) = (paint(n as usize), self.streams);
            // SAFETY: `count` is no more than the rows that are left. Rows that stream are aligned,
            // and `Strip::paint` finishes the streaming.
            unsafe {
                if streams {
                    pixels.simd.stream(pixels, self.take_row());
                } else {
                    self.prefetch();
                    pixels.store_array(self.take_row());
                }
            }
        }
    }

    /// As [`Pen::put`], but `paint` is also given what the row holds now.
    #[cfg_attr(optimized, inline(always))]
    pub fn blend(&mut self, count: i32, mut paint: impl FnMut(usize, Words<S>) -> Words<S>) {
        let simd = self.top.simd;
        // Rows below each lane's top. Counting from the least number lets one comparison test both ends.
        let (mut depth, length) =
            (-self.top + self.row + i32::MIN, (self.bottom - self.top).max(0) + i32::MIN);
        for n in 0..count.min(self.end - self.row) {
            self.prefetch();
            // SAFETY: the loop takes no more than the rows that are left.
            let target = unsafe { self.take_row() };
            let before = Words::load_array_ref(simd, target);
            depth.simd_lt(length).select(paint(n as usize, before), before).store_array(target);
            depth += 1;
        }
    }

    /// Leaves the next `count` rows as they are.
    #[cfg_attr(optimized, inline(always))]
    pub fn skip(&mut self, count: i32) {
        let count = count.min(self.end - self.row).max(0);
        self.row += count;
        self.at = self.at.wrapping_add(count as usize * self.stride);
    }

    #[cfg_attr(optimized, inline(always))]
    fn prefetch(&self) {
        cache::want_later(self.at.wrapping_add(LANES));
        cache::want_soon(self.at.wrapping_add(ROWS_AHEAD * self.stride));
    }

    /// # Safety
    /// A row is left.
    #[cfg_attr(optimized, inline(always))]
    unsafe fn take_row(&mut self) -> &mut [u32; LANES] {
        let at = self.at;
        (self.row, self.at) = (self.row + 1, at.wrapping_add(self.stride));
        // SAFETY: the row is on the canvas, which is borrowed for as long as the pen lives.
        unsafe { &mut *at.cast() }
    }
}
