//! What outlines do to the faces that lie on them.

use super::blueprint::Blueprint;
use super::bsp::{Corner, SIDES, SNAP, Segment};
use super::coverage::EdgeId;
use crate::math::{self, Point, dot};
use crate::world::plot::{Edge, Trim};

/// The edges of a polygon, divided wherever an outline on them starts or ends. `lines` has the
/// segments on each line, and `outline` says which edge of an area a segment is part of.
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
        // Along a grid line, only a shape with `outline` counts.
        let counts =
            |id: &EdgeId| line >= SIDES.len() || !blueprint.shapes[id.shape as usize].outline.is_empty();
        let on_line = lines[line]
            .iter()
            .filter_map(|segment| Some((outline(segment).filter(counts)?, segment.ends.map(place))));
        let (on_line, length) = (on_line.collect::<Vec<_>>(), place(next.point));
        let mut stops: Vec<f64> = on_line
            .iter()
            .flat_map(|(_, ends)| *ends)
            .filter(|at| (SNAP..length - SNAP).contains(at))
            .collect();
        stops.sort_by(f64::total_cmp);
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
    for EdgeId { shape: id, number } in coinciding {
        let (shape, number) = (&blueprint.shapes[id as usize], number as usize);
        let [from, to] = shape.edge(number);
        let distance = blueprint.coverage.distances[id as usize][number];
        let trim = Trim {
            storey: blueprint.storey(shape.base),
            texture: shape.outline.get(number).or(shape.outline.first()).cloned(),
            u: distance.copysign(dot(right, math::sub(to, from))) - dot(right, from),
        };
        match trims[first..].iter_mut().find(|earlier| earlier.storey == trim.storey) {
            Some(earlier) if trim.texture.is_some() || earlier.texture.is_none() => *earlier = trim,
            Some(_) => {}
            None => trims.push(trim),
        }
    }
}
