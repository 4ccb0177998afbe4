//! How a lift carries bodies under rules 1 and 2.

use crate::grid::Footprint;
use crate::map::Thing;
use crate::physics::obstacles::{self, Bounds, Obstacle, lift_parts};
use crate::world::pose::Pose;
use crate::world::solid::Anchor;
use crate::world::terrain::Spot;
use crate::world::{Body, World};

/// Raises the bodies that a lift's floor, or a solid thing on it, has moved into. If one has no
/// room, none is moved.
pub fn carry_riders(world: &mut World, id: Anchor) -> bool {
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
        let moved = cargo.iter().cloned().chain(lift_parts(terrain, id, body));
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
