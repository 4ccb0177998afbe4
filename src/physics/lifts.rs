//! Lifts: floors that move, and carry what stands on them.

use super::obstacles::{self, Bounds, SKIN, any_body_in};
use crate::grid::{self, Area, Footprint};
use crate::map::{Cell, Thing};
use crate::world::mover::{Motion, Mover};
use crate::world::terrain::{Pose, Terrain};
use crate::world::{Body, World};

/// Units a second.
const SPEED: f64 = 1.5;
/// Ticks between stepping onto a lift and its start.
const BOARDING: u32 = 20;

/// Starts each resting lift that a body stands on.
pub fn board(world: &mut World) {
    for body in world.bodies.values().filter(|body| body.on_ground) {
        let (x, y) = (grid::floor(body.x), grid::floor(body.y));
        let is_underfoot = |cell: &Cell| {
            cell.lift.is_some() && cell.wall.is_none() && (cell.floor_height - body.z).abs() < 0.01
        };
        if world.terrain.cells.get(x, y).is_some_and(is_underfoot) {
            world
                .terrain
                .movers
                .entry((x, y))
                .or_insert(Mover { pause: BOARDING, ..Mover::new(Motion::Lift) });
        }
    }
}

pub fn tick(world: &mut World, x: i32, y: i32) {
    let floor = |terrain: &Terrain| terrain.ground(grid::corner((x, y)), Pose::Now).map_or(0.0, f64::from);
    let Some(&Cell { floor_height, lift: Some(end), .. }) = world.cell(x, y) else { return };
    let before: f64 = floor(&world.terrain);
    let held = any_body_in(world, Bounds::prism(Footprint::of_cell(x, y), before, before + 1.0));
    let Some(lift) = world.terrain.movers.get_mut(&(x, y)) else { return };
    lift.cycle(SPEED / (end - floor_height).abs().max(SKIN), held);
    if !carry_riders(world, x, y, floor(&world.terrain))
        && let Some(lift) = world.terrain.movers.get_mut(&(x, y))
    {
        // It would crush someone, so it turns back.
        (lift.travel, lift.outbound, lift.pause) =
            (lift.previous, !lift.outbound, u32::from(lift.previous == 0.0));
    }
}

/// Raises the bodies that a lift's floor, or a solid thing on it, has moved into. If one has no
/// room, none is moved.
fn carry_riders(world: &mut World, x: i32, y: i32, floor: f64) -> bool {
    let is_cargo =
        |thing: &Thing| thing.solid && thing.z.is_none() && [thing.x, thing.y].map(grid::floor) == [x, y];
    let cargo = world.things.within(Area::cell(x, y)).filter(|(_, thing)| is_cargo(thing));
    let mut moved: Vec<_> = cargo.map(|(_, thing)| Bounds::of_thing(thing, &world.terrain)).collect();
    moved.push(Bounds::prism(Footprint::of_cell(x, y), f64::NEG_INFINITY, floor));
    let (mut riders, mut near) = (Vec::new(), Vec::new());
    for (key, body) in &world.bodies {
        let bounds = Bounds::of_body(body);
        let tops = moved.iter().filter(|part| part.overlaps(&bounds)).map(|part| part.max[2]);
        let Some(z) = tops.reduce(f64::max) else { continue };
        obstacles::gather(world, body, 0.0, key, &mut near);
        // More than a step is no ride: cargo that overhangs the edge is coming down on the body.
        if z - body.z > Body::STEP || near.iter().any(|other| other.overlaps(&bounds.moved(2, z - body.z))) {
            return false;
        }
        riders.push((key, z));
    }
    riders.into_iter().for_each(|(key, z)| world.bodies[key].z = z);
    true
}
