//! Moving bodies: sliding, steps and gravity.

use super::obstacles::{self, Bounds, Obstacle, SKIN, highest_step, sweep};
use super::slide;
use crate::world::{Body, World};

/// Units a second, each second.
const GRAVITY: f64 = 12.0;
/// The most ways out of a solid that are tried on each axis. A cell may have thousands of pieces.
const MOST_WAYS: usize = 200;

pub fn tick(world: &mut World) {
    let mut near = Vec::new();
    for key in world.bodies.keys().collect::<Vec<_>>() {
        let mut body = world.bodies[key];
        let strides = [body.velocity[0] * World::TICK, body.velocity[1] * World::TICK];
        obstacles::gather(world, &body, strides[0].abs() + strides[1].abs() + body.radius, key, &mut near);
        ease_out(&mut body, &near);
        // Whatever it is still inside cannot hold it, or it would never get out.
        near.retain(|other| !other.overlaps(&Bounds::of_body(&body)));
        if near.iter().any(|other| other.slants.is_some()) {
            slide::walk(&mut body, strides, &near);
        } else {
            // One axis at a time: what blocks one leaves the other free. Rules 1 depend on these sums.
            stride(&mut body, 0, strides[0], &near);
            stride(&mut body, 1, strides[1], &near);
        }
        fall(&mut body, &near);
        world.bodies[key] = body;
    }
}

fn shift(body: &mut Body, axis: usize, distance: f64) {
    *[&mut body.x, &mut body.y, &mut body.z][axis] += distance;
}

/// Walks along one axis, over a step if that gets further.
fn stride(body: &mut Body, axis: usize, distance: f64, near: &[Obstacle]) {
    let bounds = Bounds::of_body(body);
    let level = sweep(&bounds, axis, distance, near);
    if level != distance {
        let rise = sweep(&bounds, 2, highest_step(body.z), near);
        // The lowest way through, so that a step is taken even under a low ceiling.
        let ahead = bounds.moved(axis, distance);
        let steps =
            near.iter().filter(|other| other.overlaps(&ahead)).map(|other| other.bounds.max[2] - body.z);
        let climb = steps.filter(|&climb| climb <= rise + SKIN).fold(0.0, f64::max);
        let raised = sweep(&bounds.moved(2, climb), axis, distance, near);
        if raised.abs() > level.abs() + SKIN {
            body.z += climb;
            return shift(body, axis, raised);
        }
    }
    shift(body, axis, level);
}

fn fall(body: &mut Body, near: &[Obstacle]) {
    let bounds = Bounds::of_body(body);
    // A walker follows stairs and lifts down, where falling would make it skip.
    if body.on_ground && body.velocity[2] <= 0.0 {
        let deepest = -highest_step(body.z) - SKIN;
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

/// Frees a body that was placed in a solid, by the shortest move that leaves it clear: up onto
/// it, or aside by no more than its radius.
fn ease_out(body: &mut Body, near: &[Obstacle]) {
    let bounds = Bounds::of_body(body);
    let inside = || near.iter().filter(|other| other.overlaps(&bounds));
    if inside().next().is_none() {
        return;
    }
    let aside = |axis: usize| {
        let ways = inside().flat_map(move |other| {
            [other.bounds.max[axis] - bounds.min[axis], other.bounds.min[axis] - bounds.max[axis]]
        });
        ways.filter(|way| way.abs() <= body.radius + SKIN).take(MOST_WAYS).chain([0.0])
    };
    let sideways = aside(0).flat_map(|east| aside(1).map(move |south| [east, south, 0.0]));
    let outwards = inside().flat_map(Obstacle::slants).map(|&plane| (plane.normal, -bounds.clearance(plane)));
    let outwards =
        outwards.filter(|([east, south], depth)| *depth <= body.radius * (east.abs() + south.abs()) + SKIN);
    let sideways = sideways.chain(outwards.map(|([east, south], depth)| [east * depth, south * depth, 0.0]));
    let underfoot = inside().filter(|other| other.bounds.min[2] <= body.z && other.bounds.max[2].is_finite());
    let upwards = underfoot.map(|other| [0.0, 0.0, other.bounds.max[2] - body.z]);
    let is_clear = |way: &[f64; 3]| {
        let moved = bounds.moved(0, way[0]).moved(1, way[1]).moved(2, way[2]);
        !near.iter().any(|other| other.overlaps(&moved))
    };
    let length = |way: &[f64; 3]| way.iter().map(|part| part.abs()).sum::<f64>();
    if let Some(way) = sideways.chain(upwards).filter(is_clear).min_by(|a, b| length(a).total_cmp(&length(b)))
    {
        (0..3).for_each(|axis| shift(body, axis, way[axis]));
    }
}
