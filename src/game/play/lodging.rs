//! Room for the player and the sleepers, as things are spawned, teleported and moved.

use super::actor::State;
use super::level::Level;
use super::vector::{self, Point};
use crate::grid::Area;
use crate::physics::{Lodger, Sleeper, Tenants};
use crate::world::pose::Pose;
use crate::{Body, Cell, Event, ThingId};

/// How far from its place a creature is spawned, if that is taken, in units.
const SPREAD: f64 = 2.0;

impl Level {
    /// The living that have no body.
    pub(super) fn sleepers(&self) -> Vec<Sleeper> {
        let bodiless = self.actors.iter().filter(|actor| actor.body.is_none());
        bodiless.filter_map(|actor| Some((actor.id, actor.shape(&self.world)?))).collect()
    }

    /// Tells the sleepers where the world has put their things.
    pub(super) fn follow_sleepers(&mut self) {
        for actor in self.actors.iter_mut().filter(|it| it.body.is_none() && it.state != State::Dead) {
            let Some(thing) = self.world.thing(actor.id) else { continue };
            if [thing.x, thing.y] != [actor.thing.x, actor.thing.y] {
                [thing, &actor.thing].into_iter().for_each(|it| self.paths.forget_thing(it, &self.rules));
            }
            (actor.thing.x, actor.thing.y, actor.thing.z) = (thing.x, thing.y, thing.z);
            actor.was = vector::base(&self.world, thing);
        }
    }

    /// Doors, lifts and push walls wait only for bodies, so a walker that is asleep gives way to them.
    pub(super) fn dodge_movers(&mut self) {
        let moved = self.world.events().iter().filter_map(|event| match event {
            Event::Moved { mover, .. } => Some(self.world.terrain.area_of(mover.0).grown(1)),
            _ => None,
        });
        let areas: Vec<_> = moved.filter(|_| self.edition().makes_room()).collect();
        if areas.is_empty() {
            return;
        }
        let mut has_moved = false;
        for actor in self.actors.iter().filter(|it| it.body.is_none() && it.role.kind.speed > 0.0) {
            let own = Area::around([actor.thing.x, actor.thing.y], actor.thing.radius);
            let shape = areas.iter().any(|area| area.overlaps(own)).then(|| actor.shape(&self.world));
            let Some(lodger) = shape.flatten().map(|body| Lodger::asleep(&self.world, (actor.id, body)))
            else {
                continue;
            };
            if let Some(room) = (!lodger.fits(&self.world)).then(|| lodger.room(&self.world)).flatten() {
                self.world.lodge(actor.id, room);
                has_moved = true;
            }
        }
        if has_moved {
            self.follow_sleepers();
        }
    }

    /// Makes room for a thing that has just been spawned, and says whether there is any. A walker goes to the
    /// nearest, and for anything else that is solid the others do.
    pub(super) fn admit(&mut self, id: ThingId) -> bool {
        let Some(thing) = self.world.thing(id).filter(|_| self.edition().makes_room()) else { return true };
        let newcomer = self.actors.last().filter(|actor| actor.id == id && actor.role.kind.speed > 0.0);
        if let Some(body) = newcomer.and_then(|actor| actor.shape(&self.world)) {
            return self.admit_walker(id, body);
        } else if !thing.solid {
            return true;
        }
        let area = Area::around([thing.x, thing.y], thing.radius.max(thing.width() / 2.0));
        let walks = |(other, _): &Sleeper| {
            self.world
                .thing(*other)
                .and_then(|it| self.rules.kinds.get(&it.kind))
                .is_some_and(|it| it.speed > 0.0)
        };
        let tenants =
            Tenants::of(&self.world, &[area], &self.sleepers().into_iter().filter(walks).collect::<Vec<_>>());
        let has_room = tenants.check(&self.world, &|_| false).is_ok();
        if has_room {
            tenants.rehouse(&mut self.world, &|_| false);
            self.follow_sleepers();
        }
        has_room
    }

    fn admit_walker(&mut self, id: ThingId, body: Body) -> bool {
        let lodger = Lodger::asleep(&self.world, (id, body));
        if lodger.fits(&self.world) {
            return true;
        }
        let near = lodger.room_within(&self.world, SPREAD).filter(|room| room.is_adjoining);
        // In a crush they all wake, since only bodies can share a spot until they have jostled apart.
        if near.is_none() {
            self.rouse_around(&body);
        }
        let awake = self.actors.last().and_then(|actor| actor.body);
        let Some(room) = near.or_else(|| Lodger::new(&self.world, body).room(&self.world)) else {
            return false;
        };
        match awake.and_then(|id| self.world.body_mut(id)) {
            Some(body) => *body = body.at(room.feet),
            None => self.world.lodge(id, room),
        }
        self.follow_sleepers();
        true
    }

    /// Takes the player to a point, or to the nearest room. Walkers that are asleep there wake and give way.
    pub(super) fn teleport(&mut self, feet: Point, heading: Option<f64>) {
        if self.edition().makes_room() {
            self.rouse_around(&self.world.start_body().at(feet));
        }
        self.player.teleport(&mut self.world, feet, heading);
    }

    /// Where a body starts to look for room at a point on a floor. If a ceiling has shut that floor, it is just
    /// under that. If the point is on a wall that `is_sunk`, it is at the wall's foot.
    pub(super) fn indoors(&self, point @ [x, y, z]: Point, is_sunk: impl Fn(&Cell) -> bool) -> Point {
        /// More than any rounding, in units.
        const UNDER: f64 = 0.01;
        let stack = self.world.terrain.spot([x, y], Pose::Now).stack;
        let sector = stack.sectors.iter().rfind(|it| it.storey == 0 || it.base <= z + UNDER);
        let Some(sector) = sector.filter(|_| self.edition().makes_room()) else { return point };
        match stack.air(sector.storey, Pose::Now) {
            Some([floor, ceiling]) if floor >= ceiling => [x, y, f64::from(floor) - UNDER],
            None if sector.keys.wall.is_some() && is_sunk(&sector.keys) => {
                [x, y, sector.base + sector.keys.floor_height]
            }
            _ => point,
        }
    }

    /// Wakes the walkers that a body overlaps, and those that they do.
    fn rouse_around(&mut self, body: &Body) {
        let mut woken = vec![*body];
        while let Some(body) = woken.pop() {
            let overlaps = |other: &Body| {
                (body.x - other.x).abs().max((body.y - other.y).abs()) < body.radius + other.radius
                    && (body.z - other.z).abs() < body.height.max(other.height)
            };
            for number in 0..self.actors.len() {
                let actor = &self.actors[number];
                let is_asleep = actor.state == State::Asleep && actor.role.kind.speed > 0.0;
                if let Some(other) = is_asleep.then(|| actor.shape(&self.world)).flatten().filter(overlaps) {
                    self.rouse(number);
                    woken.push(other);
                }
            }
        }
    }
}
