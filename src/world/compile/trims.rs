//! What outlines do to the faces that lie on them.

use super::blueprint::Blueprint;
use super::bsp::{Corner, SIDES, SNAP, Segment};
use super::coverage::EdgeId;
use crate::math::{self, Point, dot};
use crate::world::plot::Edge;
use crate::world::side::Trim;

/// The edges of a polygon, divided wherever an outline on them starts or ends. `lines` has the
/// segments on each line, and `outline` says which edge of a shape a segment is part of.
pub fn edges(
    blueprint: &Blueprint,
    polygon: &[Corner],
    lines: &[Vec<Segment>],
    outline: impl Fn(&Segment) -> Option<EdgeId>,
    trims: &mut Vec<Trim>,
) -> Vec<Edge> {
    let mut edges = Vec::with_capacity(polygon.len());
    for (&Corner { point, plane, line }, next) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
        let place = |at: Point| dot(plane.right(), math::sub(at, point));
        // Along a grid line, only a shape with textures of its own counts.
        let counts = |id: &EdgeId| line >= SIDES.len() || blueprint.shapes[id.shape as usize].is_dressed();
        let on_line = lines[line]
            .iter()
            .filter_map(|segment| Some((outline(segment).filter(counts)?, segment.ends.map(place))));
        let (on_line, length) = (on_line.collect::<Vec<_>>(), place(next.point));
        let mut stops: Vec<f64> = on_line
            .iter()
            .flat_map(|(_, ends)| *ends)
            .filter(|at| (SNAP..length - SNAP).contains(at))
            .collect();
        stops.sort_unstable_by(f64::total_cmp);
        stops.dedup_by(|later, earlier| *later - *earlier < SNAP);
        let mut from = point;
        for to in stops.iter().map(|&at| math::advanced(point, plane.right(), at)).chain([next.point]) {
            let (middle, first) = (place(from).midpoint(place(to)), trims.len());
            let here = on_line.iter().filter(|(_, [one, other])| (*one < middle) != (*other < middle));
            add(blueprint, here.map(|&(id, _)| id), plane.right(), trims);
            edges.push(Edge { ends: [from, to], plane, trims: [first as u32, trims.len() as u32] });
            from = to;
        }
    }
    edges
}

/// Adds one trim for each storey among some edges that coincide: the last with a texture, or else the last.
fn add(blueprint: &Blueprint, coinciding: impl Iterator<Item = EdgeId>, right: Point, trims: &mut Vec<Trim>) {
    let first = trims.len();
    for edge in coinciding {
        let (shape, distances) =
            (&blueprint.shapes[edge.shape as usize], &blueprint.coverage.distances[edge.shape as usize]);
        let ([from, to], distance) = (shape.edge(edge.number as usize), distances[edge.number as usize]);
        let is_front = dot(right, math::sub(to, from)) > 0.0;
        // Each face of a line counts from its own left end. An outline's `u` runs on unbroken.
        let start = match is_front {
            true => distance,
            false if shape.is_line() => distances[distances.len() - 1] - distance,
            false => -distance,
        };
        let trim = Trim { storey: blueprint.storey(shape.base), edge, is_front, u: start - dot(right, from) };
        match trims[first..].iter_mut().find(|earlier| earlier.storey == trim.storey) {
            Some(earlier)
                if shape.is_dressed() || !blueprint.shapes[earlier.edge.shape as usize].is_dressed() =>
            {
                *earlier = trim;
            }
            Some(_) => {}
            None => trims.push(trim),
        }
    }
}
