//! Cells, their sides, and the one walk of a ray across them, shared by sight, shots and light.

use crate::math::{Axis, Point, add};

/// A rectangle on the ground. It includes `min` and excludes `max`.
#[derive(Clone, Copy, PartialEq)]
pub struct Footprint {
    pub min: Point,
    pub max: Point,
}

/// The side of a cell that faces one of the four compass points, in the order of [`Cell::wall`](crate::Cell::wall).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Compass {
    North,
    East,
    South,
    West,
}

impl Footprint {
    pub const UNIT: Self = Self { min: [0.0; 2], max: [1.0; 2] };

    pub fn of_cell(x: i32, y: i32) -> Self {
        Self::UNIT.moved(corner((x, y)))
    }

    /// The smallest that has some points.
    pub fn around(points: impl IntoIterator<Item = Point>) -> Self {
        let none = Self { min: [f64::INFINITY; 2], max: [f64::NEG_INFINITY; 2] };
        points.into_iter().fold(none, |Self { min, max }, [x, y]| Self {
            min: [min[0].min(x), min[1].min(y)],
            max: [max[0].max(x), max[1].max(y)],
        })
    }

    /// The cells that it touches.
    pub fn area(self) -> Area {
        Area { min: self.min.map(floor), max: self.max.map(floor) }
    }

    /// Whether it and another have a point in common.
    #[cfg(feature = "game")]
    #[inline]
    pub fn overlaps(self, other: Self) -> bool {
        (0..2).all(|axis| self.min[axis] <= other.max[axis] && other.min[axis] <= self.max[axis])
    }

    #[inline]
    pub fn moved(self, by: Point) -> Self {
        Self { min: add(self.min, by), max: add(self.max, by) }
    }
}

impl Compass {
    pub const ALL: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

    /// The side that a ray meets when it travels along `axis`.
    pub fn met(axis: Axis, forwards: bool) -> Self {
        match (axis, forwards) {
            (Axis::X, true) => Self::West,
            (Axis::X, false) => Self::East,
            (Axis::Y, true) => Self::North,
            (Axis::Y, false) => Self::South,
        }
    }

    /// The side that most nearly looks along `normal`.
    pub fn facing([east, south]: Point) -> Self {
        if east.abs() > south.abs() {
            Self::met(Axis::X, east < 0.0)
        } else {
            Self::met(Axis::Y, south < 0.0)
        }
    }

    /// The axis that passes through it.
    pub fn across(self) -> Axis {
        if matches!(self, Self::East | Self::West) { Axis::X } else { Axis::Y }
    }

    /// The step to the neighbouring cell.
    pub fn outward(self) -> [i32; 2] {
        [[0, -1], [1, 0], [0, 1], [-1, 0]][self as usize]
    }
}

/// A rectangle of cells. Both corners are `[x, y]` and belong to it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Area {
    pub min: [i32; 2],
    pub max: [i32; 2],
}

impl Area {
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

    pub fn footprint(self) -> Footprint {
        Footprint { min: self.min.map(f64::from), max: self.max.map(|last| f64::from(last + 1)) }
    }

    /// The smallest that has both.
    pub fn with(self, other: Self) -> Self {
        let min = [0, 1].map(|axis| self.min[axis].min(other.min[axis]));
        Self { min, max: [0, 1].map(|axis| self.max[axis].max(other.max[axis])) }
    }

    /// Its width and height.
    pub fn size(self) -> [usize; 2] {
        [0, 1].map(|axis| (self.max[axis] - self.min[axis] + 1) as usize)
    }

    pub fn overlaps(self, other: Self) -> bool {
        (0..2).all(|axis| self.min[axis] <= other.max[axis] && other.min[axis] <= self.max[axis])
    }

    /// Every `(x, y)`, in rows.
    #[inline]
    pub fn cells(self) -> impl Iterator<Item = (i32, i32)> {
        // Ranges that leave out their ends make much simpler loops.
        let along = move |axis: usize| i64::from(self.min[axis])..i64::from(self.max[axis]) + 1;
        along(1).flat_map(move |y| along(0).map(move |x| (x as i32, y as i32)))
    }
}

/// The cell that holds a coordinate. Unlike `f64::floor`, it needs no library call on any CPU.
pub fn floor(at: f64) -> i32 {
    let whole = at as i32;
    whole.saturating_sub(i32::from(f64::from(whole) > at))
}

/// The cell that holds a point. One that is not a number is off every grid.
#[inline]
pub fn cell_at([x, y]: Point) -> (i32, i32) {
    let cell = |at: f64| if at.is_nan() { -1 } else { floor(at) };
    (cell(x), cell(y))
}

/// A cell's north-west corner.
pub fn corner((x, y): (i32, i32)) -> Point {
    [x.into(), y.into()]
}

/// All four of a cell's, clockwise from that one.
pub fn corners(cell: (i32, i32)) -> [Point; 4] {
    let [x, y] = corner(cell);
    [[x, y], [x + 1.0, y], [x + 1.0, y + 1.0], [x, y + 1.0]]
}

/// The first answer that `visit` gives, asked of the cells of `bounds` on a ray, nearest first.
/// The ray ends after `range` lengths of `direction`.
///
/// It goes along its *major* axis one row or column of cells at a time. It may ask about a cell
/// that the ray only grazes, but never misses one, so callers intersect the ray with each.
pub fn walk<T>(
    origin: Point,
    direction: Point,
    range: f64,
    bounds: Area,
    mut visit: impl FnMut(i32, i32) -> Option<T>,
) -> Option<T> {
    /// Widens the ray by more than any rounding error.
    const SLACK: f64 = 1e-6;
    let major = usize::from(direction[0].abs() < direction[1].abs());
    let (minor, run) = (1 - major, direction[major]);
    let slope = if run == 0.0 { 0.0 } else { direction[minor] / run.abs() };
    let (least, most) = (slope - SLACK, slope + SLACK);
    let (home, first, last) = (floor(origin[major]), bounds.min[major], bounds.max[major]);
    let (mut line, step) = if run >= 0.0 { (home.max(first), 1) } else { (home.min(last), -1) };
    while (first..=last).contains(&line) {
        let start = (f64::from(line + i32::from(step < 0)) - origin[major]) * f64::from(step);
        let (near, far) = (start.max(0.0), start + 1.0);
        if near > range * run.abs() {
            break;
        }
        let low = floor(origin[minor] + least * if least < 0.0 { far } else { near } - SLACK);
        let high = floor(origin[minor] + most * if most < 0.0 { near } else { far } + SLACK);
        let (low, high) = (low.max(bounds.min[minor]), high.min(bounds.max[minor]));
        if low <= high {
            // The ray only moves away from the origin's line, so go outwards from it on each side.
            let middle = floor(origin[minor]).clamp(low, high);
            for other in (middle..high + 1).chain((low..middle).rev()) {
                let found = if major == 0 { visit(line, other) } else { visit(other, line) };
                if found.is_some() {
                    return found;
                }
            }
        }
        line += step;
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_walk_lists_every_cell_of_a_ray_in_order() {
        let mut random = fastrand::Rng::with_seed(1);
        let bounds = Area { min: [0, 0], max: [11, 8] };
        for _ in 0..500 {
            let origin = [random.f64() * 20.0 - 4.0, random.f64() * 20.0 - 4.0];
            let direction = [random.f64() * 2.0 - 1.0, random.f64() * 2.0 - 1.0];
            let mut listed = Vec::new();
            walk(origin, direction, 20.0, bounds, |x, y| {
                listed.push((x, y));
                None::<()>
            });
            let places: Vec<usize> = (0..2000)
                .map(|n| [0, 1].map(|axis| floor(origin[axis] + direction[axis] * f64::from(n) / 100.0)))
                .filter(|&[x, y]| bounds.overlaps(Area::cell(x, y)))
                .map(|[x, y]| listed.iter().position(|&cell| cell == (x, y)).expect("the cell is listed"))
                .collect();
            assert!(places.is_sorted());
        }
    }
}
