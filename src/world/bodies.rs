//! The bodies of a running world.

use super::body::{Body, BodyId};
use super::ids::ThingId;
use super::state::World;
use super::things::Ride;
use crate::error::{Error, ErrorKind, Result, check_range};
use crate::limits;

impl World {
    /// Puts a body into the world. If it is in a solid or in void, the next tick moves it to the nearest
    /// room: up onto a floor, or else aside, and never onto a roof. With no room anywhere, it stays still.
    ///
    /// # Errors
    /// If its position or size is out of range.
    pub fn add_body(&mut self, body: Body) -> Result<BodyId> {
        for (name, at) in [("x", body.x), ("y", body.y), ("z", body.z)] {
            check_range(name, at, limits::COORDINATE)?;
        }
        body.check_size()?;
        Ok(BodyId(self.bodies.insert(body)))
    }

    /// A body, unless it has been removed.
    pub fn body(&self, id: BodyId) -> Option<&Body> {
        self.bodies.all.get(id.0)
    }

    /// A body to steer or to place, unless it has been removed.
    pub fn body_mut(&mut self, id: BodyId) -> Option<&mut Body> {
        self.bodies.lend(id.0)
    }

    /// Takes a body out of the world, unless it has been removed already. What rode on it stays where it is.
    pub fn remove_body(&mut self, id: BodyId) -> Option<Body> {
        let riders = self.things.riders.iter().filter(|(_, ride)| ride.body == id.0).map(|(&thing, _)| thing);
        riders.collect::<Vec<_>>().into_iter().for_each(|thing| self.things.seat(thing, None, &self.terrain));
        self.bodies.remove(id.0)
    }

    /// Every body, in the order in which a tick moves them.
    ///
    /// ```
    /// let mut world = skycaster::World::new(&skycaster::Map::new(8, 8)?)?;
    /// let id = world.add_body(skycaster::Body::new(1.5, 1.5, 0.0))?;
    /// assert_eq!(world.bodies().map(|(id, _)| id).collect::<Vec<_>>(), [id]);
    /// # Ok::<(), skycaster::Error>(())
    /// ```
    pub fn bodies(&self) -> impl Iterator<Item = (BodyId, &Body)> {
        self.bodies.all.iter().map(|(key, body)| (BodyId(key), body))
    }

    /// Has a thing ride on a body, or with `None` get off. Each tick, and [`interpolate`](Self::interpolate),
    /// then put it at the body's feet. A rider stops nothing, even if it is solid, since the body does.
    ///
    /// ```
    /// use skycaster::{Body, Map, Texture, Thing, World};
    ///
    /// let mut world = World::new(&Map::new(8, 8)?)?;
    /// let mut body = Body::new(1.5, 1.5, 0.0);
    /// body.velocity[0] = 6.0;
    /// let (body, imp) = (world.add_body(body)?, world.add_thing(Thing::new(Texture::builtin("imp")?, 0.0, 0.0))?);
    /// world.ride(imp, Some(body))?;
    /// world.tick();
    /// assert_eq!(world.thing(imp).map(|imp| imp.x), Some(1.6));
    /// # Ok::<(), skycaster::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the thing or the body has been removed.
    pub fn ride(&mut self, thing: ThingId, body: Option<BodyId>) -> Result<()> {
        let removed = |what| Error::new(format!("that {what} has been removed")).of_kind(ErrorKind::NotFound);
        self.thing(thing).ok_or_else(|| removed("thing"))?;
        let ride = |id: BodyId| self.body(id).map(|body| Ride { body: id.0, from: body.tamed().feet() });
        let ride = body.map(|id| ride(id).ok_or_else(|| removed("body"))).transpose()?;
        self.things.seat(thing.0, ride, &self.terrain);
        ride.into_iter().for_each(|ride| self.things.place(thing.0, ride.from, &self.terrain));
        Ok(())
    }

    /// Puts each rider `blend` of the way from where its body began the last tick to where that is now.
    pub(crate) fn place_riders(&mut self, blend: f64) {
        let place = |(&thing, Ride { body, from }): (&_, &Ride)| {
            let to = self.bodies.all[*body].tamed().feet();
            (thing, [0, 1, 2].map(|axis| to[axis] - (to[axis] - from[axis]) * (1.0 - blend)))
        };
        for (thing, feet) in self.things.riders.iter().map(place).collect::<Vec<_>>() {
            self.things.place(thing, feet, &self.terrain);
        }
    }
}
