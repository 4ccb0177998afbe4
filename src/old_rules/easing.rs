//! How rules 1 and 2 free a body from what it overlaps.

use crate::physics::obstacles::{Bounds, Obstacle, SKIN};
use crate::world::Body;

/// The most ways out of a solid that are tried on each axis. A cell may have thousands of pieces.
const MOST_WAYS: usize = 200;

/// The moves along an axis that would take a box just out of another.
fn ways_out(bounds: &Bounds, other: &Obstacle, axis: usize) -> [f64; 2] {
    [other.bounds.max[axis] - bounds.min[axis], other.bounds.min[axis] - bounds.max[axis]]
}

/// Whether a body overlaps something, and is in nothing so deep that no move aside could free it.
pub fn may_go_aside<'a>(body: &Body, near: impl Iterator<Item = &'a Obstacle>) -> bool {
    let (bounds, mut overlaps, mut is_wedged) = (Bounds::of_body(body), false, false);
    for other in near.filter(|other| other.overlaps(&bounds)) {
        if other.slants.is_some() {
            return true;
        }
        let [[east, west], [south, north]] = [ways_out(&bounds, other, 0), ways_out(&bounds, other, 1)];
        (overlaps, is_wedged) =
            (true, is_wedged | (east.min(-west).min(south).min(-north) > body.radius + 4.0 * SKIN));
    }
    overlaps && !is_wedged
}

/// Frees a body that was placed in a solid, by the shortest move that leaves it clear: up onto
/// it, or aside by no more than its radius.
pub fn ease_out(body: &mut Body, near: &[Obstacle], may_go_aside: bool) {
    let bounds = Bounds::of_body(body);
    let inside = || near.iter().filter(|other| other.overlaps(&bounds));
    let (mut best, mut last) = (None::<(f64, [f64; 3])>, None);
    let mut consider = |way: [f64; 3]| {
        let length = way.iter().map(|part| part.abs()).sum::<f64>();
        if last.replace(way) != Some(way) && best.is_none_or(|(least, _)| length < least) {
            let moved = bounds.moved(0, way[0]).moved(1, way[1]).moved(2, way[2]);
            best = if near.iter().any(|other| other.overlaps(&moved)) { best } else { Some((length, way)) };
        }
    };
    if may_go_aside && inside().next().is_some() {
        let [across, down] = [0, 1].map(|axis| {
            let ways = inside().flat_map(|other| ways_out(&bounds, other, axis));
            ways.filter(|way| way.abs() <= body.radius + SKIN)
                .take(MOST_WAYS)
                .chain([0.0])
                .collect::<Vec<_>>()
        });
        across.iter().for_each(|&east| down.iter().for_each(|&south| consider([east, south, 0.0])));
        for &plane in inside().flat_map(Obstacle::slants) {
            let ([east, south], depth) = (plane.normal, -bounds.clearance(plane));
            if depth <= body.radius * (east.abs() + south.abs()) + SKIN {
                consider([east * depth, south * depth, 0.0]);
            }
        }
    }
    let underfoot = inside().filter(|other| other.bounds.min[2] <= body.z && other.bounds.max[2].is_finite());
    underfoot.for_each(|other| consider([0.0, 0.0, other.bounds.max[2] - body.z]));
    if let Some((_, [east, south, up])) = best {
        (body.x, body.y, body.z) = (body.x + east, body.y + south, body.z + up);
    }
}
