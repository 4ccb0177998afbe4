//! The one walk across the grid, shared by drawing, sight, shots and light.
//!
//! A textbook DDA follows one ray. A [`Beam`] follows a thin fan of rays, so that sixteen screen
//! columns share one walk; a single ray is a fan of no width. It advances along its *major* axis
//! one slice of cells at a time, and lists the cells of each slice nearest first. It may list a
//! cell that no ray crosses, but never misses one: callers intersect their own rays with each.

use crate::math::Axis;

/// A rectangle of cells. Both corners are `[x, y]` and belong to it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Area {
    pub min: [i32; 2],
    pub max: [i32; 2],
}

impl Area {
    /// A whole grid.
    pub fn of_size(width: usize, height: usize) -> Self {
        Self { min: [0, 0], max: [width as i32 - 1, height as i32 - 1] }
    }

    /// The cells that a square touches.
    pub fn around([x, y]: [f64; 2], radius: f64) -> Self {
        Self { min: [floor(x - radius), floor(y - radius)], max: [floor(x + radius), floor(y + radius)] }
    }

    pub fn cell(x: i32, y: i32) -> Self {
        Self { min: [x, y], max: [x, y] }
    }

    pub fn grown(self, margin: i32) -> Self {
        Self { min: self.min.map(|at| at - margin), max: self.max.map(|at| at + margin) }
    }

    /// The cells of `bounds` nearest to this area's. It is never empty.
    #[inline]
    pub fn clamped(self, bounds: Self) -> Self {
        let clamp = |at: [i32; 2]| [0, 1].map(|axis| at[axis].max(bounds.min[axis]).min(bounds.max[axis]));
        Self { min: clamp(self.min), max: clamp(self.max) }
    }

    /// The blocks of `1 << shift` cells a side that the area touches.
    #[inline]
    pub fn blocks(self, shift: u32) -> Self {
        Self { min: self.min.map(|at| at >> shift), max: self.max.map(|at| at >> shift) }
    }

    pub fn overlaps(self, other: Self) -> bool {
        (0..2).all(|axis| self.min[axis] <= other.max[axis] && other.min[axis] <= self.max[axis])
    }

    /// Every `(x, y)`, in rows.
    #[inline]
    pub fn cells(self) -> impl Iterator<Item = (i32, i32)> {
        (self.min[1]..=self.max[1]).flat_map(move |y| (self.min[0]..=self.max[0]).map(move |x| (x, y)))
    }
}

/// The cell that holds a coordinate. Unlike `f64::floor`, it needs no library call on any CPU.
#[inline(always)]
pub fn floor(at: f64) -> i32 {
    let whole = at as i32;
    whole.saturating_sub(i32::from(f64::from(whole) > at))
}

/// A fan of rays from one point, none more than about 45° from one compass direction.
pub struct Beam {
    major: Axis,
    /// +1 or −1: the way the rays go along the major axis.
    step: i32,
    /// `[major, minor]`.
    origin: [f64; 2],
    /// The least and greatest minor distance that a ray moves for each unit of major distance.
    slopes: [f64; 2],
    /// The major coordinate of the next slice.
    slice: i32,
    /// Slices left before the far edge of the bounds.
    remaining: i32,
    /// The first and last minor coordinate within the bounds.
    sides: [i32; 2],
}

/// The ground that a beam covers in its next few slices.
pub struct Reach {
    pub area: Area,
    /// Major distances from the origin.
    pub near: f64,
    pub far: f64,
}

impl Beam {
    /// Widens the fan by more than the rounding error of rays that are followed in `f32`.
    const SLACK: f64 = 1e-6;

    /// Starts at `origin`'s slice, or where the fan enters `bounds`.
    #[inline(always)]
    pub fn new(origin: [f64; 2], major: Axis, forwards: bool, slopes: [f64; 2], bounds: Area) -> Self {
        let (a, b) = (major.index(), major.other().index());
        let home = floor(origin[a]);
        let (slice, remaining) = if forwards {
            let first = home.max(bounds.min[a]);
            (first, (bounds.max[a] + 1).saturating_sub(first))
        } else {
            let first = home.min(bounds.max[a]);
            (first, first.saturating_sub(bounds.min[a] - 1))
        };
        let (step, sides) = (if forwards { 1 } else { -1 }, [bounds.min[b], bounds.max[b]]);
        let mut beam = Self { major, step, origin: [origin[a], origin[b]], slopes, slice, remaining, sides };
        beam.narrow(slopes);
        beam
    }

    /// Follows only the rays between two slopes, given in either order.
    #[inline(always)]
    pub fn narrow(&mut self, [one, other]: [f64; 2]) {
        let (low, high) = if one < other { (one, other) } else { (other, one) };
        self.slopes = [low - Self::SLACK, high + Self::SLACK];
    }

    /// How many slices are left.
    #[inline(always)]
    pub fn remaining(&self) -> i32 {
        self.remaining
    }

    #[inline(always)]
    pub fn advance(&mut self, slices: i32) {
        self.slice += slices * self.step;
        self.remaining -= slices;
    }

    /// What the next `slices` cover. The area is empty where the fan is outside the bounds.
    #[inline(always)]
    pub fn reach(&self, slices: i32) -> Reach {
        let (near, far, [low, high]) = self.extent(slices);
        let last = self.slice + (slices - 1) * self.step;
        let area =
            Area { min: self.place(self.slice.min(last), low), max: self.place(self.slice.max(last), high) };
        Reach { area, near, far }
    }

    /// The cells of the next slice, in an order in which every ray meets them.
    #[inline(always)]
    pub fn cells(&self) -> SliceCells {
        let (_, _, [low, high]) = self.extent(1);
        // Rays only move away from the origin's line, so go outwards from it on each side.
        let middle = floor(self.origin[1]).max(low).min(high);
        SliceCells {
            major: self.major,
            slice: self.slice,
            next: middle,
            middle,
            high,
            left: high.saturating_sub(low).saturating_add(1),
        }
    }

    #[inline(always)]
    fn extent(&self, slices: i32) -> (f64, f64, [i32; 2]) {
        let edge = f64::from(self.slice + i32::from(self.step < 0));
        let start = (edge - self.origin[0]) * f64::from(self.step);
        let (near, far) = (if start > 0.0 { start } else { 0.0 }, start + f64::from(slices));
        let [least, most] = self.slopes;
        let low = self.origin[1] + least * if least < 0.0 { far } else { near };
        let high = self.origin[1] + most * if most < 0.0 { near } else { far };
        (
            near,
            far,
            [floor(low - Self::SLACK).max(self.sides[0]), floor(high + Self::SLACK).min(self.sides[1])],
        )
    }

    #[inline(always)]
    fn place(&self, major: i32, minor: i32) -> [i32; 2] {
        if self.major == Axis::X { [major, minor] } else { [minor, major] }
    }
}

/// The cells of one slice, as `(x, y)`: from `middle` up to `high`, then down from `middle`.
pub struct SliceCells {
    major: Axis,
    slice: i32,
    next: i32,
    middle: i32,
    high: i32,
    left: i32,
}

impl Iterator for SliceCells {
    type Item = (i32, i32);

    #[inline(always)]
    fn next(&mut self) -> Option<(i32, i32)> {
        if self.left <= 0 {
            return None;
        }
        let minor = self.next;
        self.left -= 1;
        self.next = match minor {
            _ if minor < self.middle => minor - 1,
            _ if minor == self.high => self.middle - 1,
            _ => minor + 1,
        };
        Some(if self.major == Axis::X { (self.slice, minor) } else { (minor, self.slice) })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_beam_lists_every_cell_of_every_ray_in_order() {
        let mut random = fastrand::Rng::with_seed(1);
        let bounds = Area::of_size(12, 9);
        for _ in 0..500 {
            let origin = [random.f64() * 20.0 - 4.0, random.f64() * 20.0 - 4.0];
            let slopes = [random.f64() * 2.0 - 1.0, random.f64() * 2.0 - 1.0];
            let forwards = random.bool();
            let mut beam = Beam::new(origin, Axis::X, forwards, slopes, bounds);
            let mut listed = Vec::new();
            while beam.remaining() > 0 {
                listed.extend(beam.cells());
                beam.advance(1);
            }
            let slope = slopes[0] + (slopes[1] - slopes[0]) * random.f64();
            let places: Vec<usize> = (0..2000)
                .map(|n| f64::from(n) / 100.0)
                .map(|run| {
                    (floor(origin[0] + if forwards { run } else { -run }), floor(origin[1] + run * slope))
                })
                .filter(|&(x, y)| bounds.overlaps(Area::cell(x, y)))
                .map(|cell| listed.iter().position(|&other| other == cell).expect("the cell is listed"))
                .collect();
            assert!(places.is_sorted());
        }
    }
}
