//! What moves a body against its will: the bodies that it overlaps, and gravity.

use super::obstacles::{Bounds, Obstacle, SKIN, highest_step, sweep};
use crate::map::physique::GRAVITY;
use crate::math::{self, Point};
use crate::world::{Body, World};

/// How fast a body edges out of others, in units a second.
pub const JOSTLE_SPEED: f64 = 1.5;

/// Takes the bodies that one overlaps out of its obstacles, and gives the way out from among them.
pub fn jostle(body: &Body, rank: u32, near: &mut Vec<Obstacle>) -> Point {
    let (bounds, mut way) = (Bounds::of_body(body), [0.0; 2]);
    for other in near.extract_if(.., |other| other.is_body() && other.overlaps(&bounds)) {
        let apart = [0, 1].map(|axis| {
            bounds.min[axis] + bounds.max[axis] - other.bounds.min[axis] - other.bounds.max[axis]
        });
        // Two on the very same spot part along a line of their own.
        let parting = f64::from(rank + other.rank()) * 137.5 + if rank < other.rank() { 180.0 } else { 0.0 };
        way = math::add(way, unit(apart).unwrap_or_else(|| math::forward(parting)));
    }
    unit(way).unwrap_or_default()
}

fn unit(vector: Point) -> Option<Point> {
    let length = math::dot(vector, vector).sqrt();
    (length > SKIN).then(|| vector.map(|part| part / length))
}

pub fn fall(body: &mut Body, near: &[Obstacle]) {
    let bounds = Bounds::of_body(body);
    // A walker follows stairs and lifts down, where falling would make it skip.
    if body.on_ground && body.velocity[2] <= 0.0 {
        let deepest = -highest_step(body.step, body.z) - SKIN;
        let drop = sweep(&bounds, 2, deepest, near);
        if drop > deepest {
            (body.z, body.velocity[2]) = (body.z + drop, 0.0);
            return;
        }
    }
    body.velocity[2] -= GRAVITY * World::TICK;
    let wanted = body.velocity[2] * World::TICK;
    let moved = sweep(&bounds, 2, wanted, near);
    body.z += moved;
    body.on_ground = moved != wanted && wanted < 0.0;
    if moved != wanted {
        body.velocity[2] = 0.0;
    }
}
