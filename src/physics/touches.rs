//! Telling what a body has touched.

use super::obstacles::{Bounds, Obstacle, SKIN};
use crate::grid::Area;
use crate::world::body::BodyKey;
use crate::world::{Body, BodyId, Event, Target, World};

/// Adds the touches of a body that has just moved among some obstacles. `intent` is the velocity that it had.
pub fn report(world: &mut World, key: BodyKey, body: &Body, intent: [f64; 3], near: &[Obstacle]) {
    /// Deeper than a box can rest from what has stopped it.
    const PRESS: f64 = 4.0 * SKIN;
    let (bounds, first) = (Bounds::of_body(body), world.events.len());
    let pressing = |axis: usize| bounds.moved(axis, PRESS.copysign(intent[axis]));
    let presses = [intent[0] != 0.0, intent[1] != 0.0, intent[2] > 0.0];
    let is_pressed = |other: &&Obstacle| (0..3).any(|axis| presses[axis] && other.overlaps(&pressing(axis)));
    let mut events = std::mem::take(&mut world.events);
    let World { things, bodies, terrain, .. } = &*world;
    let mut tell = |target| {
        let event = Event::Touched { body: BodyId(key), target };
        if !events[first..].contains(&event) {
            events.push(event);
        }
    };
    near.iter().filter(is_pressed).for_each(|other| tell(other.target));
    for (other, thing) in things.within(Area::around([body.x, body.y], body.radius)) {
        let obstacle = Obstacle::of_thing(other, thing, terrain);
        let z = obstacle.bounds.min[2].max(bounds.min[2]).midpoint(obstacle.bounds.max[2].min(bounds.max[2]));
        // One that is set into a wall is touched where it sticks out.
        let is_at_hand = |middle| world.is_at_hand([body.x, body.y, z], middle) || world.is_solid(middle);
        if !things.riders.contains_key(&other)
            && obstacle.overlaps(&bounds)
            && (thing.flat || is_at_hand([thing.x, thing.y, z]))
        {
            tell(obstacle.target);
        }
    }
    let mut overlapping = Vec::new();
    bodies.each_within(bounds.footprint(), |other, its| {
        overlapping.extend((other != key && Bounds::of_body(its).overlaps(&bounds)).then_some(other));
    });
    overlapping.sort_unstable();
    overlapping.into_iter().for_each(|other| tell(Target::Body(BodyId(other))));
    world.events = events;
}
