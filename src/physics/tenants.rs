//! Keeping those who are in a place out of the solids that a change puts there.

use super::obstacles::{self, Bounds};
use super::room::{Lodger, Room};
use crate::error::{Error, ErrorKind, Result};
use crate::grid::Area;
use crate::map::Thing;
use crate::world::body::BodyKey;
use crate::world::pose::Pose;
use crate::world::{Body, ThingId, World, things};

/// The radius and the height of the middle of a sleeper, in units.
const CORE: f64 = 0.1;

/// A creature that is only a thing so far, and the room that it takes up.
pub type Sleeper = (ThingId, Body);

/// Those who were clear of the terrain before a change.
#[derive(Default)]
pub struct Tenants {
    bodies: Vec<(BodyKey, Lodger<'static>)>,
    sleepers: Vec<(ThingId, Lodger<'static>)>,
}

/// Whether a change has reached a cell.
type Changed<'a> = &'a dyn Fn((i32, i32)) -> bool;

impl Tenants {
    /// Those in some areas or between them.
    pub fn of(world: &World, areas: &[Area], sleepers: &[Sleeper]) -> Self {
        let whole = areas.iter().copied().reduce(Area::with).filter(|_| world.edition().makes_room());
        let Some(whole) = whole else { return Self::default() };
        let is_tenant = |body: &Body| {
            let body = body.tamed();
            let (area, bounds) = (Area::around([body.x, body.y], body.radius), Bounds::of_body(&body));
            let is_clear = |cell| {
                let mut is_clear = true;
                obstacles::of_cell(&world.terrain, cell, Pose::Now, |it, _| {
                    is_clear &= !it.overlaps(&bounds)
                });
                is_clear
            };
            area.overlaps(whole) && area.cells().all(is_clear)
        };
        let mut bodies = Vec::new();
        world.bodies.each_within(whole.footprint(), |key, body| {
            bodies.extend(is_tenant(body).then(|| (key, Lodger::new(world, *body))));
        });
        // A map may stand a sleeper partly in a wall. Its middle still has to stay clear.
        let lodger = |&(thing, body): &Sleeper| {
            let core = Body { radius: body.radius.min(CORE), height: body.height.min(CORE), ..body };
            Some((thing, Lodger::asleep(world, (thing, [body, core].into_iter().find(is_tenant)?))))
        };
        Self { bodies, sleepers: sleepers.iter().filter_map(lodger).collect() }
    }

    /// Fails if the world as it is now has no room for one of them.
    pub fn check(&self, world: &World, is_new: Changed) -> Result<()> {
        let mut all = self.bodies.iter().map(|it| it.1).chain(self.sleepers.iter().map(|it| it.1));
        match all.all(|lodger| Lodger { is_new, ..lodger }.room(world).is_some()) {
            true => Ok(()),
            false => Err(Error::new("that would leave a body with no room").of_kind(ErrorKind::NoRoom)),
        }
    }

    /// Moves each that no longer fits to the nearest room.
    pub fn rehouse(&self, world: &mut World, is_new: Changed) {
        for &(key, lodger) in &self.bodies {
            let lodger = Lodger { is_new, ..lodger };
            if let Some((room, body)) = lodger.room(world).zip(world.bodies.lend(key)) {
                *body = body.at(room.feet);
            }
        }
        for &(thing, lodger) in &self.sleepers {
            let lodger = Lodger { is_new, ..lodger };
            // One with no height of its own has followed the floor under its middle.
            let base = world.thing(thing).map(|thing| things::base(thing, &world.terrain, Pose::Now));
            if let Some(room) =
                (base != Some(lodger.body.z) || !lodger.fits(world)).then(|| lodger.room(world)).flatten()
            {
                world.lodge(thing, room);
            }
        }
    }
}

impl Lodger<'_> {
    pub fn asleep(world: &World, (thing, body): Sleeper) -> Self {
        Self { thing: Some(thing), ..Self::new(world, body) }
    }
}

impl World {
    /// Stands a thing on the floor of a room. On the lowest it has no height of its own, so that it rides a lift.
    pub(crate) fn lodge(&mut self, id: ThingId, Room { feet: [x, y, _], floor, .. }: Room) {
        let z = Some(floor).filter(|&floor| Some(floor) != self.ground(x, y));
        let _ = self.thing(id).cloned().map(|thing| self.set_thing(id, Thing { x, y, z, ..thing }));
    }
}

/// Whether some areas have a cell.
pub fn within(areas: &[Area]) -> impl Fn((i32, i32)) -> bool {
    |(x, y)| areas.iter().any(|area| area.overlaps(Area::cell(x, y)))
}
