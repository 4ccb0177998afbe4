//! Heights summed up over ever larger blocks, so that rays can skip what they cannot touch.

use crate::grid::Area;

/// Bounds on the solids of an area. A ray is clear above `top`, and between `floor` and `ceiling`.
#[derive(Clone, Copy, PartialEq)]
pub struct Clearance {
    pub floor: f32,
    pub ceiling: f32,
    pub top: f32,
}

impl Clearance {
    pub const EMPTY: Self = Self::above(f32::NEG_INFINITY);

    pub const fn above(top: f32) -> Self {
        Self { floor: top, ceiling: f32::INFINITY, top }
    }

    #[inline(always)]
    pub fn with(self, other: Self) -> Self {
        // No height is NaN, and a plain comparison is one instruction where `f32::max` is four.
        let higher = |a: f32, b: f32| if a > b { a } else { b };
        let ceiling = if self.ceiling < other.ceiling { self.ceiling } else { other.ceiling };
        Self { floor: higher(self.floor, other.floor), ceiling, top: higher(self.top, other.top) }
    }

    /// Whether rays that stay between two heights touch nothing.
    #[inline(always)]
    pub fn admits(self, low: f64, high: f64) -> bool {
        low > self.top.into() || low > self.floor.into() && high < self.ceiling.into()
    }
}

/// A pyramid of [`Clearance`]s. Each level's blocks are twice as wide as those below.
#[derive(Clone)]
pub struct Skyline {
    /// The lowest level's blocks are `1 << shift` cells a side.
    shift: u32,
    bounds: Area,
    levels: Vec<Level>,
}

#[derive(Clone)]
struct Level {
    bounds: Area,
    blocks: Vec<Clearance>,
}

impl Level {
    #[inline(always)]
    fn offset(&self, x: i32, y: i32) -> usize {
        (y * (self.bounds.max[0] + 1) + x) as usize
    }

    /// The clearance of an area of at most 2×2 blocks.
    #[inline(always)]
    fn over(&self, Area { min, max }: Area) -> Clearance {
        let row = |y| self.blocks[self.offset(min[0], y)].with(self.blocks[self.offset(max[0], y)]);
        row(min[1]).with(row(max[1]))
    }
}

impl Skyline {
    /// An empty skyline for a grid of that many cells.
    pub fn new(width: usize, height: usize, shift: u32) -> Self {
        let bounds = Area::of_size(width, height);
        let last = width.max(height).next_power_of_two().ilog2().max(shift);
        let levels = (shift..=last).map(|shift| bounds.blocks(shift)).map(|bounds| {
            let count = (bounds.max[0] + 1) * (bounds.max[1] + 1);
            Level { bounds, blocks: vec![Clearance::EMPTY; count as usize] }
        });
        Self { shift, bounds, levels: levels.collect() }
    }

    /// Replaces some of the lowest level's blocks, and the sums above them.
    pub fn update(&mut self, mut blocks: Area, clearance: impl Fn(i32, i32) -> Clearance) {
        for index in 0..self.levels.len() {
            let (below, above) = self.levels.split_at_mut(index);
            let level = &mut above[0];
            blocks.cells().for_each(|(x, y)| {
                let offset = level.offset(x, y);
                level.blocks[offset] = match below.last() {
                    None => clearance(x, y),
                    Some(below) => below.over(
                        Area { min: [2 * x, 2 * y], max: [2 * x + 1, 2 * y + 1] }.clamped(below.bounds),
                    ),
                };
            });
            blocks = blocks.blocks(1);
        }
    }

    /// Bounds that hold for an area of cells. Cells off the grid count as the nearest on it.
    #[inline(always)]
    pub fn over(&self, area: Area) -> Clearance {
        let area = area.clamped(self.bounds);
        // The smallest blocks of which two in a row always span the area.
        let span = (area.max[0] - area.min[0]).max(area.max[1] - area.min[1]).max(1) as u32;
        let index =
            (span.next_power_of_two().ilog2().saturating_sub(self.shift) as usize).min(self.levels.len() - 1);
        self.levels[index].over(area.blocks(self.shift + index as u32))
    }
}
