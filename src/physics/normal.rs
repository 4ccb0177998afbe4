//! Which way a surface looks where a ray has met it.

use super::obstacles::{Bounds, Obstacle};
use crate::grid::Compass;
use crate::math::{self, Incline, Plane};
use crate::world::plot::Edge;
use crate::world::pose::Pose;
use crate::world::terrain::Terrain;

/// How near a face a point is on it, and how far from an edge its two sides are told apart.
const NEAR: f64 = 1e-7;
const STEP: f64 = 1e-5;

/// A face's normal, and how far a point is from its plane.
type Face = ([f64; 3], f64);

fn upright(plane: Plane, [x, y, _]: [f64; 3]) -> Face {
    ([plane.normal[0], plane.normal[1], 0.0], plane.distance([x, y]))
}

fn level(bottom: Incline, top: Incline, [x, y, z]: [f64; 3]) -> [Face; 2] {
    [(top.normal(), z - top.at([x, y])), (bottom.normal().map(|part| -part), z - bottom.at([x, y]))]
}

/// The normals of the faces that have the point, and that look towards the ray.
fn met(faces: impl Iterator<Item = Face>, direction: [f64; 3]) -> impl Iterator<Item = [f64; 3]> {
    faces
        .filter(move |&(normal, gap)| gap.abs() < NEAR && math::dot3(normal, direction) < 0.0)
        .map(|(normal, _)| normal)
}

pub fn of_obstacle(obstacle: &Obstacle, point: [f64; 3], direction: [f64; 3]) -> Option<[f64; 3]> {
    let (Bounds { min, max }, footprint) = (obstacle.bounds, obstacle.bounds.footprint());
    let sides = obstacle
        .slants()
        .iter()
        .copied()
        .chain(Compass::ALL.map(|side| Edge::of_side(footprint, side).plane));
    met(
        sides.map(|plane| upright(plane, point)).chain(level(
            Incline::level(min[2]),
            Incline::level(max[2]),
            point,
        )),
        direction,
    )
    .next()
}

/// There is none for a ray that starts inside a solid.
pub fn of_cell(
    terrain: &Terrain,
    cell: (i32, i32),
    point: [f64; 3],
    direction: [f64; 3],
) -> Option<[f64; 3]> {
    let plot = terrain.plot(cell, Pose::Now);
    let moved = |plane: Plane| upright(plane.moved(plot.origin(cell)), point);
    let solids = plot.pieces.iter().flat_map(|piece| {
        let solids = terrain[piece.stack].solids.iter();
        let levels =
            solids.flat_map(|solid| level(solid.underside().plane(), solid.upside(Pose::Now).plane(), point));
        levels.chain(piece.edges.iter().map(|edge| moved(edge.plane)))
    });
    let leaves = plot
        .leaves
        .iter()
        .filter(|leaf| !leaf.is_barrier)
        .flat_map(|leaf| [moved(leaf.plane), moved(leaf.plane.reversed())]);
    // Where solids meet, some of their faces are buried.
    let is_bare = |normal: &[f64; 3]| {
        let sinking = math::dot3(*normal, direction);
        let front =
            [0, 1, 2].map(|axis| point[axis] + STEP * (direction[axis] + normal[axis] * (1.0 - sinking)));
        !is_solid(terrain, front)
    };
    let mut normals = met(leaves.chain(solids), direction).peekable();
    let first = normals.peek().copied();
    normals.find(is_bare).or(first)
}

pub fn is_solid(terrain: &Terrain, [x, y, z]: [f64; 3]) -> bool {
    terrain
        .spot([x, y], Pose::Now)
        .stack
        .solids
        .iter()
        .any(|solid| (solid.underside().at([x, y])..solid.upside(Pose::Now).at([x, y])).contains(&z))
}
