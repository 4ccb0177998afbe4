//! Lifts: floors that move, and carry what stands on them.

use super::obstacles::{self, Bounds, Obstacle, SKIN};
use crate::MoverId;
use crate::grid::{Area, Footprint};
use crate::map::Thing;
use crate::world::mover::{Motion, Mover};
use crate::world::solid::{Anchor, Lift, Solid};
use crate::world::terrain::{Pose, Spot, Terrain};
use crate::world::{Body, World};

/// Units a second.
const SPEED: f64 = 1.5;
/// Ticks between stepping onto a lift and its start.
const BOARDING: u32 = 20;

pub fn motion(lift: Lift) -> Motion {
    Motion::Lift((lift.end - lift.rest).abs())
}

/// Starts each resting lift that a body stands on, unless it is locked or parked.
pub fn board(world: &mut World) {
    for body in world.bodies.all.values().filter(|body| body.on_ground) {
        let Spot { cell, stack } = world.terrain.spot([body.x, body.y], Pose::Rest);
        let mut lifts =
            stack.solids.iter().filter_map(|solid| Some((solid.lift?, solid.mover(cell)?, solid)));
        let rise = |solid: &Solid| solid.tilts[1].as_ref().map_or(0.0, |tilt| f64::from(tilt.rise));
        if let Some((lift, id, _)) =
            lifts.find(|(lift, _, solid)| (-0.01..0.01 + rise(solid)).contains(&(body.z - lift.rest)))
            && !world.terrain.movers.contains_key(&id)
            && world.mover(MoverId(id)).is_none_or(|lift| lift.lock.is_none() && !lift.is_parked)
        {
            world.terrain.movers.insert(id, Mover { pause: BOARDING, ..Mover::new(motion(lift)) });
        }
    }
}

/// The parts of a lift that are under or over a body.
fn parts(terrain: &Terrain, id: Anchor, body: &Body) -> impl Iterator<Item = Obstacle> {
    Area::around([body.x, body.y], body.radius).cells().flat_map(move |cell| {
        let plot = terrain.plot(cell, Pose::Rest);
        plot.pieces.iter().flat_map(move |piece| {
            let own = terrain[piece.stack].solids.iter().filter(move |solid| solid.mover(cell) == Some(id));
            own.map(move |solid| Obstacle::of_solid(cell, piece, plot.origin(cell), solid, Pose::Now))
        })
    })
}

/// `length` is from one end of the lift's way to the other.
pub fn tick(world: &mut World, id: Anchor, length: f64) {
    let held = world.bodies.any_within(world.terrain.area_of(id).footprint(), |body| {
        let bounds = Bounds::of_body(body);
        parts(&world.terrain, id, body).filter(|part| !part.is_beside(&bounds)).any(|part| {
            let top = part.levelled(&bounds).max[2];
            Bounds::prism(bounds.footprint(), top, top + 1.0).overlaps_on(&bounds, 2)
        })
    });
    let Some(lift) = world.terrain.movers.get_mut(&id) else { return };
    lift.cycle(SPEED / length.max(SKIN), held);
    world.terrain.place_lift(id);
    if !carry_riders(world, id)
        && let Some(lift) = world.terrain.movers.get_mut(&id)
    {
        // It would crush someone, so it turns back.
        (lift.travel, lift.outbound, lift.pause) =
            (lift.previous, !lift.outbound, u32::from(lift.previous == 0.0));
        world.terrain.place_lift(id);
    }
}

/// Raises the bodies that a lift's floor, or a solid thing on it, has moved into. If one has no
/// room, none is moved.
fn carry_riders(world: &mut World, id: Anchor) -> bool {
    let terrain = &world.terrain;
    let is_cargo = |thing: &Thing| {
        let Spot { cell, stack } = terrain.spot([thing.x, thing.y], Pose::Rest);
        thing.z.is_none() && stack.floors().next().is_some_and(|(floor, _)| floor.mover(cell) == Some(id))
    };
    let cargo = world.things.obstacles(terrain.area_of(id)).filter(|(_, thing)| is_cargo(thing));
    let cargo: Vec<_> = cargo.map(|(key, thing)| Obstacle::of_thing(key, thing, terrain)).collect();
    let (mut riders, mut near) = (Vec::new(), Vec::new());
    let corners = cargo.iter().flat_map(|load| [load.bounds.footprint().min, load.bounds.footprint().max]);
    let (Footprint { min, max }, mut aboard) = (terrain.area_of(id).footprint(), Vec::new());
    world
        .bodies
        .each_within(Footprint::around(corners.chain([min, max])), |key, body| aboard.push((key, *body)));
    for &(key, ref body) in &aboard {
        let bounds = Bounds::of_body(body);
        let moved = cargo.iter().cloned().chain(parts(terrain, id, body));
        let tops = moved.filter(|part| part.overlaps(&bounds)).map(|part| part.levelled(&bounds).max[2]);
        let Some(z) = tops.reduce(f64::max) else { continue };
        obstacles::gather(world, body, [0.0; 2], key, &mut near);
        // More than a step is no ride: cargo that overhangs the edge is coming down on the body.
        if z - body.z > Body::STEP || near.iter().any(|other| other.overlaps(&bounds.moved(2, z - body.z))) {
            return false;
        }
        riders.push((key, z));
    }
    riders.into_iter().for_each(|(key, z)| world.bodies.all[key].z = z);
    true
}
