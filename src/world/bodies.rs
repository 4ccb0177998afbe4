//! The bodies of a running world.

use super::body::{Body, BodyId};
use super::state::World;
use crate::error::{Result, check_range};
use crate::limits;

impl World {
    /// Puts a body into the world. If it overlaps a solid, the next tick moves it aside by up to
    /// its radius, or up onto the solid. One that neither frees, as in void, falls through.
    ///
    /// # Errors
    /// If its position or size is out of range.
    pub fn add_body(&mut self, body: Body) -> Result<BodyId> {
        for (name, at) in [("x", body.x), ("y", body.y), ("z", body.z)] {
            check_range(name, at, limits::COORDINATE)?;
        }
        check_range("radius", body.radius, limits::SOLID_RADIUS)?;
        check_range("height", body.height, limits::THING_HEIGHT)?;
        Ok(BodyId(self.bodies.insert(body)))
    }

    /// A body, unless it has been removed.
    pub fn body(&self, id: BodyId) -> Option<&Body> {
        self.bodies.get(id.0)
    }

    /// A body to steer or to place, unless it has been removed.
    pub fn body_mut(&mut self, id: BodyId) -> Option<&mut Body> {
        self.bodies.get_mut(id.0)
    }

    /// Takes a body out of the world, unless it has been removed already.
    pub fn remove_body(&mut self, id: BodyId) -> Option<Body> {
        self.bodies.remove(id.0)
    }
}
