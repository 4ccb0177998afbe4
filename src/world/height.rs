//! The top or the bottom of a solid, which may be level or slope.

use std::cell::Cell;

use super::compile::bsp::SNAP;
use crate::math::{self, Incline, Plane, Point};

/// How a sloped face rises over its own lowest point. So moving that point moves all of it.
#[derive(Clone, Copy, PartialEq)]
pub struct Tilt {
    pub plane: Incline,
    /// The most that it rises anywhere within its cell or its shape.
    pub rise: f32,
}

#[derive(Clone, Copy)]
pub struct Height<'a> {
    /// At its lowest. It may be infinite.
    pub low: f32,
    pub tilt: Option<&'a Tilt>,
}

/// The convex piece of ground that a stack is being made for. Over it, each two heights must keep one order.
/// If they do not, it notes where they cross, and is then cut there.
pub struct Tract<'a> {
    corners: &'a [Point],
    crease: Cell<Option<Plane>>,
    is_local: Cell<bool>,
}

impl Height<'_> {
    /// In units. Two sloped heights that are this near are one.
    pub const NEAR: f64 = 1e-6;

    pub const fn level(low: f32) -> Self {
        Self { low, tilt: None }
    }

    #[inline]
    pub fn at(self, point: Point) -> f64 {
        self.tilt.map_or(self.low.into(), |tilt| f64::from(self.low) + tilt.plane.at(point))
    }

    #[inline]
    pub fn peak(self) -> f32 {
        self.tilt.map_or(self.low, |tilt| self.low + tilt.rise)
    }

    /// There is none if it is level.
    #[inline]
    pub fn slope(self) -> Option<Incline> {
        self.tilt.map(|tilt| Incline { offset: tilt.plane.offset + f64::from(self.low), ..tilt.plane })
    }

    pub fn plane(self) -> Incline {
        self.slope().unwrap_or(Incline::level(self.low.into()))
    }

    /// The lowest and the highest that it is at some points.
    pub fn range(self, points: impl Iterator<Item = Point>) -> [f64; 2] {
        if self.tilt.is_none() {
            return [self.low.into(); 2];
        }
        let heights = points.map(|point| self.at(point));
        heights.fold([f64::INFINITY, f64::NEG_INFINITY], |[low, high], z| [low.min(z), high.max(z)])
    }
}

impl<'a> Tract<'a> {
    /// Without corners, it is of use only so long as it is not [local](Self::is_local).
    pub fn new(corners: &'a [Point]) -> Self {
        Self { corners, crease: Cell::new(None), is_local: Cell::new(false) }
    }

    /// Whether any answer has depended on where it lies.
    pub fn is_local(&self) -> bool {
        self.is_local.get()
    }

    pub fn crease(&self) -> Option<Plane> {
        self.crease.get()
    }

    /// A point inside it, which what is being made will depend on.
    pub fn middle(&self) -> Point {
        self.is_local.set(true);
        let share = 1.0 / self.corners.len() as f64;
        self.corners.iter().fold([0.0; 2], |sum, &corner| math::advanced(sum, corner, share))
    }

    /// Asks for it to be cut along a plane, if that runs through it.
    pub fn bend(&self, plane: Plane) {
        let reaches =
            |sign: f64| self.corners.iter().any(|&corner| sign * plane.distance(corner) > 4.0 * SNAP);
        self.crease.set(self.crease().or((reaches(1.0) && reaches(-1.0)).then_some(plane)));
    }

    /// The corner at which one height is furthest below another, if it is below that anywhere.
    pub fn where_below(&self, one: Height, other: Height) -> Option<Point> {
        if one.low >= other.peak() {
            return None;
        }
        self.is_local.set(true);
        let near = Height::NEAR * f64::from(one.low.abs().min(other.low.abs())).max(1.0);
        let gaps = self.corners.iter().map(|&corner| (other.at(corner) - one.at(corner), corner));
        gaps.filter(|&(gap, _)| gap > near).max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, corner)| corner)
    }

    /// Whether one height is below another, though they may meet at an edge.
    pub fn is_below(&self, one: Height, other: Height) -> bool {
        if one.tilt.or(other.tilt).is_none() || one.peak() < other.low {
            return one.low < other.low;
        }
        let is_below = self.where_below(one, other).is_some();
        if is_below && self.where_below(other, one).is_some() {
            one.plane().less(other.plane()).contour(0.0).into_iter().for_each(|crossing| self.bend(crossing));
        }
        is_below
    }
}
