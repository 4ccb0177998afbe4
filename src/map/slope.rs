//! Heights that differ from place to place.

use crate::codec::variants;
use crate::error::{Error, Result, check_range};
use crate::grid::Footprint;
use crate::limits;
use crate::math::{self, Incline, Plane, Point};

/// What takes the place of a [`Cell`](super::Cell)'s `floor_height`, `ceiling_height` or `top`.
///
/// Its *box* is the cell, or for a [`Shape`](super::Shape) the rectangle round its corners.
///
/// ```
/// use skycaster::{Cell, Map, Slope, World};
///
/// let (mut map, mut ramp) = (Map::new(8, 8)?, Cell::default());
/// ramp.floor_slope = Some(Slope::WestToEast([0.0, 0.5]).into());
/// map.set_cell(2, 1, Some(ramp))?;
/// assert_eq!(World::new(&map)?.ground(2.5, 1.5), Some(0.25));
/// # Ok::<(), skycaster::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Slope {
    /// The heights at the west and the east side of its box.
    WestToEast([f64; 2]),
    /// The heights at the north and the south side of its box.
    NorthToSouth([f64; 2]),
    /// The plane through three points, each `[x, y, z]`. They may lie anywhere on the map, or off it.
    Through([[f64; 3]; 3]),
    /// The heights at the north-west, north-east, south-west and south-east corners of its box. That makes two
    /// triangles, which meet along the more level diagonal.
    Corners([f64; 4]),
}

variants!(Slope { WestToEast(heights), NorthToSouth(heights), Through(points), Corners(heights) });

impl Slope {
    /// The keys that can slope.
    pub(crate) const KEYS: [&str; 3] = ["floor_height", "ceiling_height", "top"];

    fn heights(&self) -> impl Iterator<Item = f64> {
        let (numbers, first, step) = match self {
            Self::WestToEast(heights) | Self::NorthToSouth(heights) => (&heights[..], 0, 1),
            Self::Corners(heights) => (&heights[..], 0, 1),
            Self::Through(points) => (points.as_flattened(), 2, 3),
        };
        numbers.iter().copied().skip(first).step_by(step)
    }

    /// The least of the heights that it is given by.
    pub(crate) fn lowest(&self) -> f64 {
        self.heights().fold(f64::INFINITY, f64::min)
    }

    /// Its lowest and its highest within an outline.
    pub(crate) fn range(&self, outline: &[Point]) -> [f64; 2] {
        let extend = |[low, high]: [f64; 2], z: f64| [low.min(z), high.max(z)];
        let nothing = [f64::INFINITY, f64::NEG_INFINITY];
        if let Self::Corners(_) = self {
            return self.heights().fold(nothing, extend);
        }
        let plane = self.plane(Footprint::around(outline.iter().copied()), outline[0]);
        outline.iter().map(|&corner| plane.at(corner)).fold(nothing, extend)
    }

    /// Its height at a point, when it is that of a cell or a shape with this outline.
    pub(crate) fn at(&self, outline: &[Point], point: Point) -> f64 {
        self.plane(Footprint::around(outline.iter().copied()), point).at(point)
    }

    /// The diagonal of its box along which it bends, unless it is one plane.
    pub(crate) fn crease(&self, Footprint { min, max }: Footprint) -> Option<Plane> {
        let Self::Corners([nw, ne, sw, se]) = *self else { return None };
        let ends = if (nw - se).abs() <= (ne - sw).abs() {
            [min, max]
        } else {
            [[min[0], max[1]], [max[0], min[1]]]
        };
        ((nw + se - ne - sw).abs() > 1e-9 && min[0] < max[0]).then(|| Plane::through(ends))
    }

    /// The plane that it has at a point, given its box.
    pub(crate) fn plane(&self, footprint @ Footprint { min, max }: Footprint, point: Point) -> Incline {
        let through = |corner: Point, z: f64, rises: Point| {
            let gradient = [0, 1].map(|axis| rises[axis] / (max[axis] - min[axis]).max(1e-9));
            Incline { gradient, offset: z - math::dot(gradient, corner) }
        };
        match *self {
            Self::WestToEast([west, east]) => through(min, west, [east - west, 0.0]),
            Self::NorthToSouth([north, south]) => through(min, north, [0.0, south - north]),
            Self::Corners([nw, ne, sw, se]) => {
                // A crease runs from west to east, so its front is to the south.
                let crease = self.crease(footprint);
                let is_south = crease.is_some_and(|crease| crease.distance(point) > 0.0);
                match (crease.is_some_and(|crease| crease.normal[0] < 0.0), is_south) {
                    (true, true) => through(min, nw, [se - sw, sw - nw]),
                    (true, false) => through(min, nw, [ne - nw, se - ne]),
                    (false, true) => through(max, se, [se - sw, se - ne]),
                    (false, false) => through(min, nw, [ne - nw, sw - nw]),
                }
            }
            Self::Through([[x, y, z], one, other]) => {
                let [one, other] = [one, other].map(|point| [point[0] - x, point[1] - y, point[2] - z]);
                let cross = |a: usize, b: usize| one[a] * other[b] - one[b] * other[a];
                let gradient = [cross(2, 1) / cross(0, 1), cross(0, 2) / cross(0, 1)];
                Incline { gradient, offset: z - math::dot(gradient, [x, y]) }
            }
        }
    }

    /// `key` is the one that it is given for.
    pub(crate) fn validate(&self, key: &str) -> Result<()> {
        self.heights().try_for_each(|z| check_range(key, z, limits::COORDINATE))?;
        let Self::Through(points) = self else { return Ok(()) };
        points.as_flattened().iter().try_for_each(|&at| check_range(key, at, limits::COORDINATE))?;
        let [first, one, other] = points.map(|[x, y, _]| [x, y]);
        let ([east, south], way) = (math::sub(one, first), math::sub(other, first));
        if math::dot([-south, east], way).abs()
            <= 1e-9 * math::length([first, one]) * math::length([first, other])
        {
            let message =
                format!("the three points of `{key}` are in a line on the map, so they give no plane");
            return Err(Error::new(message).about_keys(&[key]));
        }
        Ok(())
    }
}
