//! Changing a running world: its textures, things and lights.

use super::ids::{LightId, ThingId};
use super::lights::LightKey;
use super::pose::Pose;
use super::state::World;
use crate::error::{Error, ErrorKind, Result, check_range};
use crate::limits;
use crate::map::{Light, Thing};
use crate::texture::Texture;

impl World {
    /// Draws the pictures of `shown` wherever this world has `texture`, however that is placed. That
    /// is cheap enough to do on every frame. Repainting a texture with itself undoes it.
    ///
    /// A sprite keeps its size. A door or pane hides, shades and stops rays as its new pictures do, so
    /// the lights are baked again if it gains or loses its holes.
    ///
    /// ```
    /// use skycaster::{Cell, Frame, Map, Renderer, Texture, World};
    ///
    /// let (screen, mut map) = (Texture::from_color(0), Map::new(8, 8)?);
    /// map.set_cell(4, 2, Some(Cell::wall(screen.clone())))?;
    /// let (mut world, mut view) = (World::new(&map)?, Frame::new(64, 64)?);
    /// // On each frame, the monitor shows what a second camera sees.
    /// Renderer::new().render(&world, &skycaster::Camera::new(1.5, 6.5, 2.0), &mut view);
    /// world.repaint(&screen, &view.to_texture()?);
    /// # Ok::<(), skycaster::Error>(())
    /// ```
    pub fn repaint(&mut self, texture: &Texture, shown: &Texture) {
        let was_opaque = self.terrain.repaints.shown(texture).is_opaque();
        self.terrain.repaints.set(texture, shown);
        if was_opaque != shown.is_opaque() {
            self.terrain.as_lit(|terrain| {
                let has_leaf = |cell| {
                    let leaves = &terrain.plot(cell, Pose::Lit).leaves;
                    leaves.iter().any(|leaf| leaf.texture.pictures_id() == texture.pictures_id())
                };
                self.lights.update(|reach| reach.cells().any(has_leaf), terrain);
            });
        }
    }

    /// Every thing. Until one is removed, they come in the order of the map, and then of adding.
    pub fn things(&self) -> impl Iterator<Item = (ThingId, &Thing)> {
        self.things.all.iter().map(|(key, thing)| (ThingId(key), thing))
    }

    /// A thing, unless it has been removed.
    pub fn thing(&self, id: ThingId) -> Option<&Thing> {
        self.things.all.get(id.0)
    }

    /// Puts a sprite into the world.
    ///
    /// # Errors
    /// If it is off the grid, a value is out of range, or there are 100,000 things already.
    pub fn add_thing(&mut self, thing: Thing) -> Result<ThingId> {
        check_room("things", self.things.all.len(), limits::THINGS)?;
        self.check_thing(&thing)?;
        let key = self.things.all.insert(thing);
        self.things.file(key, &self.terrain);
        Ok(ThingId(key))
    }

    /// Moves or changes a thing.
    ///
    /// # Errors
    /// If it has been removed, or for what [`World::add_thing`] refuses. It is then left as it was.
    pub fn set_thing(&mut self, id: ThingId, thing: Thing) -> Result<()> {
        self.thing(id)
            .ok_or_else(|| Error::new("that thing has been removed").of_kind(ErrorKind::NotFound))?;
        self.check_thing(&thing)?;
        self.things.unfile(id.0);
        self.things.all[id.0] = thing;
        self.things.file(id.0, &self.terrain);
        Ok(())
    }

    /// Takes a thing out of the world, unless it has been removed already.
    pub fn remove_thing(&mut self, id: ThingId) -> Option<Thing> {
        self.thing(id)?;
        self.things.unfile(id.0);
        self.things.riders.remove(&id.0);
        self.things.all.remove(id.0)
    }

    pub(super) fn check_thing(&self, thing: &Thing) -> Result<()> {
        check_range("x", thing.x, 0.0..=self.width() as f64)?;
        check_range("y", thing.y, 0.0..=self.height() as f64)?;
        thing.validate()
    }

    /// Every light. Until one is removed, they come in the order of the map, and then of adding.
    pub fn lights(&self) -> impl Iterator<Item = (LightId, &Light)> {
        self.lights.all.iter().map(|(key, baked)| (LightId(key), &baked.light))
    }

    /// A light, unless it has been removed.
    pub fn light(&self, id: LightId) -> Option<&Light> {
        self.lights.all.get(id.0).map(|baked| &baked.light)
    }

    /// Puts a light into the world, and bakes it with its shadows.
    ///
    /// # Errors
    /// If a value is out of range, or there are 4,096 lights already.
    pub fn add_light(&mut self, light: Light) -> Result<LightId> {
        Ok(LightId(self.add_lights(&[light], &|_| {})?[0]))
    }

    pub(super) fn add_lights(&mut self, lights: &[Light], progress: &dyn Fn(f64)) -> Result<Vec<LightKey>> {
        for (number, light) in lights.iter().enumerate() {
            check_room("lights", self.lights.all.len() + number, limits::LIGHTS)?;
            light.validate()?;
        }
        Ok(self.lights.insert(lights, &self.terrain, progress))
    }

    /// Moves or changes a light, and bakes it again. That costs the cube of its radius, so keep
    /// a light that moves on every tick to a radius of 3 or 4.
    ///
    /// # Errors
    /// If it has been removed, or a value is out of range. It is then left as it was.
    pub fn set_light(&mut self, id: LightId, light: Light) -> Result<()> {
        self.light(id)
            .ok_or_else(|| Error::new("that light has been removed").of_kind(ErrorKind::NotFound))?;
        light.validate()?;
        self.lights.replace(id.0, light, &self.terrain);
        Ok(())
    }

    /// Takes a light out of the world, unless it has been removed already.
    pub fn remove_light(&mut self, id: LightId) -> Option<Light> {
        self.lights.remove(id.0, &self.terrain)
    }
}

/// Fails unless one more fits beside `count`.
fn check_room(what: &str, count: usize, limit: usize) -> Result<()> {
    if count < limit {
        Ok(())
    } else {
        Err(Error::too_large(format!("a world holds at most {limit} {what}")))
    }
}
