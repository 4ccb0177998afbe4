//! Runs of rows in sixteen columns, and the list of those that are still open.

use super::kernel::lanes::*;

/// In each lane, the rows from `top` up to but not including `bottom`. Both are whole numbers or
/// infinite, and a lane is empty unless `top < bottom`.
#[derive(Clone, Copy)]
pub struct Span<S: Isa> {
    pub top: Floats<S>,
    pub bottom: Floats<S>,
}

impl<S: Isa> Span<S> {
    /// Every row above `row`.
    #[cfg_attr(optimized, inline(always))]
    pub fn above(row: Floats<S>) -> Self {
        Self { top: row.simd.floats(f32::NEG_INFINITY), bottom: row }
    }

    /// Every row from `row` down.
    #[cfg_attr(optimized, inline(always))]
    pub fn below(row: Floats<S>) -> Self {
        Self { top: row, bottom: row.simd.floats(f32::INFINITY) }
    }

    /// The lanes that are not empty.
    #[cfg_attr(optimized, inline(always))]
    pub fn lanes(&self) -> Mask<S> {
        self.top.simd_lt(self.bottom)
    }

    #[cfg_attr(optimized, inline(always))]
    pub fn is_empty(&self) -> bool {
        self.lanes().all_false()
    }

    /// The rows that are in both.
    #[cfg_attr(optimized, inline(always))]
    pub fn within(&self, other: Self) -> Self {
        Self { top: self.top.max(other.top), bottom: self.bottom.min(other.bottom) }
    }

    /// Empties every lane but these.
    #[cfg_attr(optimized, inline(always))]
    pub fn only(&self, lanes: Mask<S>) -> Self {
        Self { top: lanes.select(self.top, self.top.simd.floats(f32::INFINITY)), bottom: self.bottom }
    }

    /// The two as one span, if they touch in every lane that has both. They do not overlap.
    #[cfg_attr(optimized, inline(always))]
    pub fn joined(&self, other: &Self) -> Option<Self> {
        let (mine, theirs) = (self.lanes(), other.lanes());
        let both = Self { top: self.top.min(other.top), bottom: self.bottom.max(other.bottom) };
        let is_apart = self.top.max(other.top).simd_gt(self.bottom.min(other.bottom));
        if (mine & theirs & is_apart).any_true() {
            return None;
        }
        Some(Self::select(theirs, Self::select(mine, both, *other), *self))
    }

    #[cfg_attr(optimized, inline(always))]
    fn select(lanes: Mask<S>, chosen: Self, otherwise: Self) -> Self {
        Self {
            top: lanes.select(chosen.top, otherwise.top),
            bottom: lanes.select(chosen.bottom, otherwise.bottom),
        }
    }

    #[cfg_attr(optimized, inline(always))]
    pub fn store(&self) -> StoredSpan {
        StoredSpan { top: self.top.to_array(), bottom: self.bottom.to_array() }
    }
}

/// A [`Span`] in memory that outlives a frame, and so belongs to no instruction set.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct StoredSpan {
    top: [f32; LANES],
    bottom: [f32; LANES],
}

impl StoredSpan {
    #[cfg_attr(optimized, inline(always))]
    pub fn load<S: Isa>(&self, simd: S) -> Span<S> {
        Span {
            top: Floats::load_array_ref(simd, &self.top),
            bottom: Floats::load_array_ref(simd, &self.bottom),
        }
    }
}

/// The rows whose rays have met no solid yet. A column can have several such stretches: one
/// over a bridge and one under it. What is open when the walk ends is sky.
pub struct Stretches {
    /// None is wholly empty, and none overlaps another.
    spans: Vec<StoredSpan>,
}

impl Stretches {
    pub fn new() -> Self {
        Self { spans: Vec::with_capacity(64) }
    }

    #[cfg_attr(optimized, inline(always))]
    pub fn reset<S: Isa>(&mut self, open: Span<S>) {
        self.spans.clear();
        self.spans.push(open.store());
    }

    #[cfg_attr(optimized, inline(always))]
    pub fn spans(&self) -> &[StoredSpan] {
        &self.spans
    }

    /// From each lane's highest open row to its lowest.
    #[cfg_attr(optimized, inline(always))]
    pub fn hull<S: Isa>(&self, simd: S) -> Span<S> {
        let mut hull = Span { top: simd.floats(f32::INFINITY), bottom: simd.floats(f32::NEG_INFINITY) };
        for span in &self.spans {
            let span = span.load(simd);
            hull = Span::select(
                span.lanes(),
                Span { top: hull.top.min(span.top), bottom: hull.bottom.max(span.bottom) },
                hull,
            );
        }
        hull
    }

    /// Closes the rows of `solid`, and hands each part of it that was open to `show`.
    #[cfg_attr(optimized, inline(always))]
    pub fn cover<S: Isa>(&mut self, solid: Span<S>, mut show: impl FnMut(&Span<S>)) {
        for index in (0..self.spans.len()).rev() {
            let open = self.spans[index].load(solid.top.simd);
            let seen = open.within(solid);
            let hit = seen.lanes();
            if hit.all_false() {
                continue;
            }
            let (above, below) = (open.within(Span::above(seen.top)), open.within(Span::below(seen.bottom)));
            let rest = Span::select(hit, Span::select(above.lanes(), above, below), open);
            let parted = below.only(hit & above.lanes());
            if rest.is_empty() {
                self.spans.swap_remove(index);
            } else {
                self.spans[index] = rest.store();
            }
            if !parted.is_empty() {
                self.spans.push(parted.store());
            }
            show(&seen);
        }
    }
}
