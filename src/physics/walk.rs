//! Moving bodies: sliding, steps and gravity.

use super::forces::{JOSTLE_SPEED, fall, jostle};
use super::obstacles::{self, Bounds, Obstacle, SKIN, SLACK, sweep};
use super::room::Lodger;
use super::{currents, slide, slopes, touches};
use crate::math;
use crate::old_rules;
use crate::world::body::BodyKey;
use crate::world::{Body, BodyId, Event, World};

/// The ticks between two searches for a body that has no room anywhere.
const WEDGED_TICKS: u32 = 60;

pub fn tick(world: &mut World) {
    let mut near = Vec::new();
    for key in world.bodies.all.keys() {
        let mut body @ Body { velocity: intent, on_ground: was_on_ground, .. } = world.bodies.all[key];
        if world.edition().makes_room() {
            advance(world, key, &mut body, &mut near);
        } else {
            old_rules::walking::advance(world, key, &mut body, &mut near);
        }
        world.bodies.set(key, body);
        if body.on_ground && !was_on_ground && intent[2] < 0.0 {
            world.events.push(Event::Landed { body: BodyId(key), speed: -intent[2] });
        }
        if body.reports_touches {
            touches::report(world, key, &body, intent, &near);
        }
    }
}

/// Moves a body by a tick, and leaves in `near` what it may have touched.
fn advance(world: &World, key: BodyKey, body: &mut Body, near: &mut Vec<Obstacle>) {
    let stride = currents::stride(&world.terrain, body);
    let reach = stride[0].abs() + stride[1].abs() + (JOSTLE_SPEED + slopes::SLIP_SPEED) * World::TICK + SLACK;
    obstacles::gather(world, body, [reach; 2], key, near);
    let bounds = Bounds::of_body(body);
    if near.iter().any(|other| !other.is_body() && other.overlaps(&bounds)) {
        let Some(room) = (body.wedged == 0).then(|| Lodger::new(world, *body).room(world)).flatten() else {
            (body.wedged, body.velocity[2]) = (body.wedged.checked_sub(1).unwrap_or(WEDGED_TICKS), 0.0);
            return near.clear();
        };
        *body = body.at(room.feet);
        obstacles::gather(world, body, [reach; 2], key, near);
    }
    body.wedged = 0;
    obstacles::sort(near);
    if !body.jostles {
        stack(body, near);
    }
    let stride = math::advanced(stride, jostle(body, key.index, near), JOSTLE_SPEED * World::TICK);
    if near.iter().any(|other| other.slopes.is_some()) {
        return slopes::advance(body, stride, near);
    }
    slide::walk(body, stride, near);
    fall(body, near);
}

/// Puts a body on top of the pile of those that its middle is in, if nothing else is on the way up.
fn stack(body: &mut Body, near: &[Obstacle]) {
    let (fixed, bodies) = near.split_at(near.partition_point(|other| !other.is_body()));
    let mut top = body.z;
    while let Some(under) = bodies
        .iter()
        .find(|other| other.overlaps(&Bounds::of_body(&Body { z: top, radius: 2.0 * SKIN, ..*body })))
    {
        top = under.bounds.max[2];
    }
    if sweep(&Bounds::of_body(body), 2, top - body.z, fixed) == top - body.z {
        body.z = top;
    }
}
