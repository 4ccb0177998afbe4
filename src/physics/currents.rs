//! Floors that carry, and water that slows.

use super::obstacles::{self, Bounds};
use super::{slide, slopes};
use crate::grid::Area;
use crate::math::{self, Point};
use crate::world::height::Height;
use crate::world::pose::Pose;
use crate::world::solid::Solid;
use crate::world::terrain::Terrain;
use crate::world::{Body, Target, ThingId, World, things};

/// The share of its speed that a body keeps in water.
const WADING: f64 = 0.6;
/// In units a second, along each axis.
const FASTEST_CARRY: f64 = 30.0;
/// In units. Feet that are this near a floor are on it.
const NEAR: f64 = 0.01;

fn solid_under(terrain: &Terrain, [x, y, z]: [f64; 3]) -> Option<&Solid> {
    let stack = terrain.spot([x, y], Pose::Now).stack;
    stack.solids.get(stack.gap_at([x, y], (z + NEAR) as f32).checked_sub(1)?)
}

/// Whether a body's feet count as on a floor that is under its middle. A box rests on its uphill edge, so on a
/// slope or at the foot of one its middle is off the floor.
fn is_on(terrain: &Terrain, floor: &Solid, body: &Body) -> bool {
    let gap = (body.z - floor.upside(Pose::Now).at([body.x, body.y])).abs();
    let holds_it_up = |top: Height| {
        (f64::from(top.low) - NEAR..=f64::from(top.peak()) + NEAR).contains(&body.z)
            && top.slope().is_some_and(|plane| gap <= NEAR + 2.0 * body.radius * plane.steepness())
    };
    let pieces = Area::around([body.x, body.y], body.radius)
        .cells()
        .flat_map(|cell| &terrain.plot(cell, Pose::Now).pieces);
    let mut solids = pieces.flat_map(|piece| &terrain[piece.stack].solids);
    gap <= NEAR || solids.any(|solid| holds_it_up(solid.upside(Pose::Now)))
}

/// How far a floor carries something in a tick, if its feet are on that.
fn drift(terrain: &Terrain, floor: &Solid, body: &Body) -> Option<Point> {
    let carry = floor.carry?;
    is_on(terrain, floor, body)
        .then(|| carry.map(|speed| speed.clamp(-FASTEST_CARRY, FASTEST_CARRY) * World::TICK))
}

/// How far a body would go in a tick, if nothing were in its way.
pub fn stride(terrain: &Terrain, body: &Body) -> Point {
    let own = [body.velocity[0] * World::TICK, body.velocity[1] * World::TICK];
    let may_differ = terrain.has_water() || terrain.has_conveyors();
    let Some(floor) = may_differ.then(|| solid_under(terrain, body.feet())).flatten() else { return own };
    let wades = floor.water.as_ref().is_some_and(|water| body.z + NEAR < water.height.into());
    let own = if wades { own.map(|part| part * WADING) } else { own };
    drift(terrain, floor, body).map_or(own, |drift| math::add(own, drift))
}

impl World {
    /// The middle of a body's feet, or the floor under that if a slope holds the body just over it.
    #[cfg(feature = "game")]
    pub(crate) fn underfoot(&self, body: &Body) -> [f64; 3] {
        let floor = solid_under(&self.terrain, body.feet()).filter(|floor| is_on(&self.terrain, floor, body));
        let z = floor.map(|floor| floor.upside(Pose::Now).at([body.x, body.y]));
        [body.x, body.y, z.filter(|z| body.z - z > NEAR).unwrap_or(body.z)]
    }

    /// Where a floor takes something that lies on it in a tick, unless that is nowhere. It climbs no step. If it
    /// is a `solid` thing, bodies stop it too.
    pub(crate) fn conveyed(&self, feet: [f64; 3], radius: f64, solid: Option<ThingId>) -> Option<[f64; 3]> {
        /// Of what is left of one that is partly in a wall, in units.
        const CORE: f64 = 0.01;
        let whole =
            Body { radius, height: 0.1, step: 0.0, on_ground: true, ..Body::new(0.0, 0.0, 0.0).at(feet) };
        let stride = drift(&self.terrain, solid_under(&self.terrain, feet)?, &whole)?;
        let (area, mut near) =
            (Area::around([whole.x, whole.y], radius + stride[0].abs() + stride[1].abs()), Vec::new());
        obstacles::fixed(self, area, &mut near);
        near.retain(|other| Some(other.target) != solid.map(Target::Thing));
        let core = Body { radius: CORE, z: whole.z + 2.0 * CORE, ..whole };
        let is_clear = |body: &Body| near.iter().all(|other| !other.overlaps(&Bounds::of_body(body)));
        let mut body = [whole, core].into_iter().find(is_clear)?;
        match near.iter().any(|other| other.slopes.is_some()) {
            true => slopes::advance(&mut body, stride, &near),
            false => slide::walk(&mut body, stride, &near),
        }
        let there = Bounds::of_body(&Body { radius, ..body });
        let floor = self.rest_height(body.x, body.y, whole.z)?;
        if let Some(thing) = solid.and_then(|id| self.thing(id)) {
            let way = Bounds::prism(there.footprint(), floor.min(whole.z), floor.max(whole.z) + thing.height);
            (!obstacles::any_body_in(self, way)).then_some(())?;
        }
        ([body.x, body.y] != [whole.x, whole.y]).then_some([body.x, body.y, floor])
    }
}

/// Takes along the things that stand on floors that carry, and says whether any of those is solid.
pub fn carry_things(world: &mut World) -> bool {
    let mut has_moved_solids = false;
    for key in world.terrain.has_conveyors().then(|| world.things.all.keys()).into_iter().flatten() {
        let thing = &world.things.all[key];
        let (feet, is_solid) =
            ([thing.x, thing.y, things::base(thing, &world.terrain, Pose::Now)], thing.solid);
        let conveyed = world.conveyed(feet, thing.radius, is_solid.then_some(ThingId(key)));
        if let Some([x, y, z]) = conveyed.filter(|_| !world.things.riders.contains_key(&key)) {
            // On the lowest floor it has no height of its own, so that it rides a lift.
            let z = Some(z).filter(|&z| world.ground(x, y).is_none_or(|ground| (z - ground).abs() > NEAR));
            world.things.unfile(key);
            let thing = &mut world.things.all[key];
            (thing.x, thing.y, thing.z) = (x, y, z);
            world.things.file(key, &world.terrain);
            has_moved_solids |= is_solid;
        }
    }
    has_moved_solids
}
