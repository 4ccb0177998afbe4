//! Moving bodies: sliding, steps and gravity.

use super::obstacles::{self, Bounds, Obstacle, SKIN, highest_step, sweep};
use super::{easing, slide, touches};
use crate::map::physique::GRAVITY;
use crate::math::{self, Point};
use crate::world::{Body, BodyId, Event, Target, World};

/// How fast a body edges out of others, in units a second.
const JOSTLE_SPEED: f64 = 1.5;
/// More than rounding and the skin can add to a move.
const SLACK: f64 = 1e-3;

pub fn tick(world: &mut World) {
    let mut near = Vec::new();
    for key in world.bodies.all.keys() {
        let mut body @ Body { velocity: intent, on_ground: was_on_ground, .. } = world.bodies.all[key];
        let mut strides = [intent[0] * World::TICK, intent[1] * World::TICK];
        let nudge = if body.jostles { 2.0 * JOSTLE_SPEED * World::TICK } else { 0.0 };
        let stride_reach = strides[0].abs() + strides[1].abs();
        // Only easing aside takes a body further than its stride, which is rare even in a crowd.
        let reach = [stride_reach + body.radius + nudge, stride_reach + nudge + SLACK];
        obstacles::gather(world, &body, reach, key, &mut near);
        let is_blocking = |other: &Obstacle| !(body.jostles && matches!(other.target, Target::Body(_)));
        let can_ease_aside = easing::may_go_aside(&body, near.iter().filter(|other| is_blocking(other)));
        if can_ease_aside {
            obstacles::gather(world, &body, [reach[0]; 2], key, &mut near);
        }
        if can_ease_aside || body.jostles {
            obstacles::sort(&mut near);
        }
        if body.jostles {
            strides =
                math::advanced(strides, jostle(&body, key.index, &mut near), JOSTLE_SPEED * World::TICK);
        }
        easing::ease_out(&mut body, &near, can_ease_aside);
        // Whatever it is still inside cannot hold it, or it would never get out.
        let bounds = Bounds::of_body(&body);
        let mut kept = 0;
        for place in 0..near.len() {
            near.swap(kept, place);
            kept += usize::from(!near[kept].overlaps(&bounds));
        }
        near.truncate(kept);
        let has_slants = near.iter().any(|other| other.slants.is_some());
        if has_slants || body.reports_touches {
            obstacles::sort(&mut near);
        }
        if has_slants {
            slide::walk(&mut body, strides, &near);
        } else {
            // One axis at a time: what blocks one leaves the other free. Rules 1 depend on these sums.
            stride(&mut body, 0, strides[0], &near);
            stride(&mut body, 1, strides[1], &near);
        }
        fall(&mut body, &near);
        world.bodies.set(key, body);
        if body.on_ground && !was_on_ground && intent[2] < 0.0 {
            world.events.push(Event::Landed { body: BodyId(key), speed: -intent[2] });
        }
        if body.reports_touches {
            touches::report(world, key, &body, intent, &near);
        }
    }
}

/// Takes the bodies that one overlaps out of its obstacles, and gives the way out from among them.
fn jostle(body: &Body, rank: u32, near: &mut Vec<Obstacle>) -> Point {
    let (bounds, mut way) = (Bounds::of_body(body), [0.0; 2]);
    for other in
        near.extract_if(.., |other| matches!(other.target, Target::Body(_)) && other.overlaps(&bounds))
    {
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

fn shift(body: &mut Body, axis: usize, distance: f64) {
    *[&mut body.x, &mut body.y, &mut body.z][axis] += distance;
}

/// Walks along one axis, over a step if that gets further.
fn stride(body: &mut Body, axis: usize, distance: f64, near: &[Obstacle]) {
    let bounds = Bounds::of_body(body);
    let level = sweep(&bounds, axis, distance, near);
    if level != distance {
        let rise = sweep(&bounds, 2, highest_step(body.step, body.z), near);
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
