//! Lifts: floors that move, and carry what stands on them.

use super::obstacles::{Bounds, SKIN, lift_parts};
use super::shifting;
use crate::world::World;
use crate::world::mover::{Motion, Mover};
use crate::world::pose::Pose;
use crate::world::solid::{Anchor, Lift, Solid};
use crate::world::terrain::Spot;
use crate::{MoverId, old_rules};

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

/// `length` is from one end of the lift's way to the other.
pub fn tick(world: &mut World, id: Anchor, length: f64) {
    let held = world.bodies.any_within(world.terrain.area_of(id).footprint(), |body| {
        let bounds = Bounds::of_body(body);
        lift_parts(&world.terrain, id, body).filter(|part| !part.is_beside(&bounds)).any(|part| {
            let top = part.levelled(&bounds).max[2];
            Bounds::prism(bounds.footprint(), top, top + 1.0).overlaps_on(&bounds, 2)
        })
    });
    let Some(lift) = world.terrain.movers.get_mut(&id) else { return };
    lift.cycle(SPEED / length.max(SKIN), held);
    let is_stopped = if world.edition().shifts_lifts() {
        let (previous, travel) = (world.terrain.movers[&id].previous, world.terrain.movers[&id].travel);
        previous != travel && !shifting::shift_mover(world, id, [previous, travel])
    } else {
        world.terrain.place_lift(id);
        !old_rules::lifting::carry_riders(world, id)
    };
    if is_stopped && let Some(lift) = world.terrain.movers.get_mut(&id) {
        // It would crush someone, so it turns back.
        (lift.travel, lift.outbound, lift.pause) =
            (lift.previous, !lift.outbound, u32::from(lift.previous == 0.0));
        world.terrain.place_lift(id);
    }
}
