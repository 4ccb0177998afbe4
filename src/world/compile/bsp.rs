//! Cutting a cell into convex polygons along the segments that cross it.

use crate::grid::{Compass, Footprint};
use crate::math::{self, Plane, Point};
use crate::world::plot::Edge;

/// A point this near a line is on it, so outlines that share an edge leave no sliver.
pub const SNAP: f64 = 1e-7;
/// The cell's own sides are the first [`Partition::lines`].
pub const SIDES: [Compass; 4] = [Compass::North, Compass::West, Compass::South, Compass::East];
/// Walks of the tree are recursive.
const DEEPEST: u32 = 200;

/// Part of something that runs in a plane. `source` is the caller's name for that.
#[derive(Clone, Copy)]
pub struct Segment {
    pub ends: [Point; 2],
    pub plane: Plane,
    pub source: u32,
}

/// A corner of a polygon, and the side that starts there. The plane faces outwards.
#[derive(Clone, Copy)]
pub struct Corner {
    pub point: Point,
    pub plane: Plane,
    pub line: usize,
}

pub struct Tree {
    pub polygon: Vec<Corner>,
    /// What lies behind a line's plane, and what lies in front of it.
    pub cut: Option<Box<(Plane, usize, [Tree; 2])>>,
}

pub struct Partition {
    /// The segments that lie on each line.
    pub lines: Vec<Vec<Segment>>,
    /// The work that it has taken, and that it may take.
    pub steps: u64,
    most_steps: u64,
}

/// The part of a line that is within `margin` of a cell, unless that has no length.
pub fn clip(line: [Point; 2], cell: Footprint, margin: f64) -> Option<[Point; 2]> {
    let sides = SIDES.map(|side| Edge::of_side(cell, side).plane);
    let inside =
        sides.iter().try_fold(line, |line, side| Plane { offset: side.offset + margin, ..*side }.clip(line));
    inside.filter(|&line| math::length(line) > 4.0 * SNAP)
}

/// 0 on the plane.
fn side(plane: Plane, point: Point) -> f64 {
    Some(plane.distance(point)).filter(|distance| distance.abs() > SNAP).unwrap_or(0.0)
}

impl Partition {
    /// There is none if that takes too long.
    pub fn new(cell: Footprint, mut segments: Vec<Segment>, most_steps: u64) -> Option<(Self, Tree)> {
        let (mut partition, mut polygon) = (Self { lines: Vec::new(), steps: 0, most_steps }, Vec::new());
        for Edge { ends, plane, .. } in SIDES.map(|side| Edge::of_side(cell, side)) {
            polygon.push(Corner { point: ends[0], plane, line: partition.take_line(plane, &mut segments) });
        }
        let tree = partition.split(polygon, segments, 0)?;
        Some((partition, tree))
    }

    /// Cuts a polygon in two along a plane that no segment lies in.
    pub fn crease(&mut self, polygon: &[Corner], plane: Plane) -> Tree {
        let line = self.take_line(plane, &mut Vec::new());
        let halves =
            [plane, plane.reversed()].map(|side| Tree { polygon: behind(polygon, side, line), cut: None });
        Tree { polygon: polygon.into(), cut: Some(Box::new((plane, line, halves))) }
    }

    fn take_line(&mut self, plane: Plane, segments: &mut Vec<Segment>) -> usize {
        let is_on = |segment: &mut Segment| segment.ends.iter().all(|&end| side(plane, end) == 0.0);
        self.lines.push(segments.extract_if(.., is_on).collect());
        self.lines.len() - 1
    }

    fn split(&mut self, polygon: Vec<Corner>, mut segments: Vec<Segment>, depth: u32) -> Option<Tree> {
        loop {
            self.steps += 8 * segments.len() as u64;
            if depth == DEEPEST || self.steps > self.most_steps {
                return None;
            }
            let divides = |plane: Plane| {
                [1.0, -1.0]
                    .iter()
                    .all(|sign| polygon.iter().any(|corner| side(plane, corner.point) * sign > 0.0))
            };
            let Some(first) = segments.first() else { return Some(Tree { polygon, cut: None }) };
            if !divides(first.plane) {
                // It only grazes the polygon.
                segments.remove(0);
                continue;
            }
            let plane = choose(&segments, divides);
            let line = self.take_line(plane, &mut segments);
            let mut half = |outward: Plane| {
                let within = segments.iter().filter_map(|segment| {
                    let [first, second] = segment.ends.map(|end| side(outward, end));
                    let ends = if first.max(second) <= 0.0 {
                        Some(segment.ends)
                    } else {
                        outward.clip(segment.ends)
                    };
                    Some(Segment { ends: ends.filter(|_| first.min(second) < 0.0)?, ..*segment })
                });
                self.split(behind(&polygon, outward, line), within.collect(), depth + 1)
            };
            let sides = [half(plane)?, half(plane.reversed())?];
            return Some(Tree { polygon, cut: Some(Box::new((plane, line, sides))) });
        }
    }
}

/// A plane that leaves few segments on either side. The first segment's `divides` the polygon.
fn choose(segments: &[Segment], divides: impl Fn(Plane) -> bool) -> Plane {
    /// From so many on, a cut along an axis is tried too. A curve's own sides would peel off one at a time.
    const MANY: usize = 8;
    let count = segments.len();
    if count == 1 {
        return segments[0].plane;
    }
    let along_axes = [0, 1].into_iter().filter(|_| count >= MANY).map(|axis| {
        let mut middles: Vec<f64> =
            segments.iter().map(|segment| math::between(segment.ends, 0.5)[axis]).collect();
        let offset = *middles.select_nth_unstable_by(count / 2, f64::total_cmp).1;
        Plane { normal: if axis == 0 { [1.0, 0.0] } else { [0.0, 1.0] }, offset }
    });
    let cost = |plane: &Plane| {
        let reaches = |sign: f64| {
            segments
                .iter()
                .filter(|segment| segment.ends.iter().any(|&end| side(*plane, end) * sign > 0.0))
                .count()
        };
        let (front, back) = (reaches(1.0), reaches(-1.0));
        (front.max(back), front + back)
    };
    let own = [0, count / 2, count - 1].map(|number| segments[number].plane);
    own.into_iter().chain(along_axes).filter(|&plane| divides(plane)).min_by_key(cost).unwrap_or(own[0])
}

/// The part of a polygon that is behind a plane, which divides it.
fn behind(polygon: &[Corner], plane: Plane, line: usize) -> Vec<Corner> {
    let mut part = Vec::with_capacity(polygon.len() + 1);
    for (corner, next) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
        let (here, there) = (side(plane, corner.point), side(plane, next.point));
        if here <= 0.0 {
            part.push(if here == 0.0 && there > 0.0 { Corner { plane, line, ..*corner } } else { *corner });
        }
        if here * there < 0.0 {
            let mut point = math::between([corner.point, next.point], here / (here - there));
            // A cut along an axis is exact.
            for axis in (0..2).filter(|&axis| plane.normal[1 - axis] == 0.0) {
                point[axis] = plane.offset * plane.normal[axis];
            }
            part.push(if here < 0.0 { Corner { point, plane, line } } else { Corner { point, ..*corner } });
        }
    }
    part
}

/// A point well inside a polygon.
pub fn middle(polygon: &[Corner]) -> Point {
    polygon.iter().fold([0.0; 2], |sum, corner| math::advanced(sum, corner.point, 1.0 / polygon.len() as f64))
}
