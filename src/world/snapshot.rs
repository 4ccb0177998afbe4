//! A running world as bytes, and back.

use std::collections::{BTreeMap, BTreeSet};
use std::mem::take;
use std::sync::Arc;

use super::ambient::Ambient;
use super::body::{Body, BodyId, BodyKey};
use super::compile::blueprint::Blueprint;
use super::crowd::Crowd;
use super::event::{Event, Target};
use super::ids::{LightId, ThingId};
use super::lights::{LightKey, Lights};
use super::mover::{Motion, Mover, MoverId, Slide};
use super::piston::Piston;
use super::solid::{Address, Anchor, Solid};
use super::state::World;
use super::terrain::Terrain;
use super::things::{Ride, ThingKey, Things};
use crate::arena::Arena;
use crate::codec::{self, Codec, Reader, Writer, by_proxy, ensure, record, variants};
use crate::error::Result;
use crate::grid::Compass;
use crate::limits;
use crate::map::moves::Moved;
use crate::map::physique::Physique;
use crate::map::rules::Rules;
use crate::map::{Atmosphere, Cell, Light, Map, Placing, Shape, Start, Storey, Thing};
use crate::old_rules::Edition;
use crate::sky::Sky;
use crate::texture::Texture;

by_proxy!(ThingId as ThingKey: |it| it.0, |it| Some(Self(it)));
by_proxy!(BodyId as BodyKey: |it| it.0, |it| Some(Self(it)));
by_proxy!(LightId as LightKey: |it| it.0, |it| Some(Self(it)));
by_proxy!(MoverId as Anchor: |it| it.0, |it| Some(Self(it)));
record!(Body {
    x, y, z, velocity, radius, height, step = Physique::USUAL.step, jump_height = Physique::USUAL.jump, jostles,
    reports_touches, on_ground, wedged = 0, slope = Physique::USUAL.slope,
});
record!(Address { cell, storey });
record!(Slide { pushed, arriving, under, under_top, further });
record!(Mover { motion, travel, previous, outbound, pause, goal });
by_proxy!(Compass as u8: |&side| side as u8, |number| Self::ALL.get(usize::from(number)).copied());
variants!(Anchor { Cell(address), Shape(number) });
variants!(Motion { Door, Lift(length), Slide(slide), Stalled(slide) });
variants!(Target { Cell(x, y), Thing(id), Body(id), Shape(number) });
variants!(Event { Touched { body, target }, Landed { body, speed }, Moved { mover, from, to } });

impl World {
    /// All of the world as bytes, with its textures and its sky unless those are built in.
    ///
    /// ```
    /// use skycaster::{Body, Map, World};
    ///
    /// let mut world = World::new(&Map::new(8, 8)?)?;
    /// let id = world.add_body(Body::new(1.5, 1.5, 3.0))?;
    /// world.tick();
    /// let mut restored = World::from_bytes(&world.to_bytes())?;
    /// world.tick();
    /// restored.tick();
    /// assert_eq!(restored.body(id), world.body(id));
    /// # Ok::<(), skycaster::Error>(())
    /// ```
    pub fn to_bytes(&self) -> Vec<u8> {
        codec::pack(|writer| self.write(writer))
    }

    /// The world that [`to_bytes`](Self::to_bytes) was given, on any platform. It goes on exactly as
    /// that one would, and the same ids name the same parts. Its textures are copies, so only the
    /// built-in ones equal those that the program still holds.
    ///
    /// # Errors
    /// If the bytes are damaged, are of a later version, or hold more than 4 GiB.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        codec::unpack(bytes, Self::read)
    }
}

/// All that is stored of a world. Its solids, its indexes and its baked light are made again from this.
struct Snapshot {
    /// The ground first.
    storeys: Vec<Storey>,
    shapes: Vec<Shape>,
    defaults: Cell,
    bare: BTreeSet<Address>,
    shape_ceilings: Vec<f64>,
    movers: BTreeMap<Anchor, Mover>,
    locks: BTreeMap<Anchor, Option<String>>,
    moved: Moved,
    pistons: Vec<Piston>,
    blend: f32,
    name: String,
    start: Start,
    atmosphere: Atmosphere,
    sky: Sky,
    time: f64,
    /// For each storey, the ambient level that most of it has.
    usual_light: Vec<u8>,
    /// Each with whether its shares are kept.
    lights: Arena<'l', (Light, bool)>,
    things: Arena<'t', Thing>,
    bodies: Arena<'b', Body>,
    riders: BTreeMap<ThingKey, Ride>,
    events: Vec<Event>,
    repaints: Vec<(Texture, Texture)>,
    edition: Edition,
    rules: Arc<Rules>,
}

record!(Snapshot {
    storeys, shapes, defaults, bare, shape_ceilings, movers, locks, blend, name, start, atmosphere, sky, time,
    usual_light, lights, things, bodies, riders, events, repaints, edition = Edition::SECOND, rules = Arc::default(),
    moved = Moved::new(), pistons = Vec::new(),
});

impl Codec for World {
    fn write(&self, writer: &mut Writer) {
        Snapshot::of(self).write(writer);
    }

    fn read(reader: &mut Reader) -> Result<Self> {
        Snapshot::read(reader)?.into_world()
    }
}

impl Snapshot {
    fn of(world: &World) -> Self {
        let Terrain { blueprint, movers, locks, blend, repaints, .. } = &world.terrain;
        Self {
            storeys: blueprint.storeys.clone(),
            shapes: blueprint.shapes.to_vec(),
            defaults: blueprint.defaults(0),
            bare: blueprint.bare.clone(),
            shape_ceilings: blueprint.shape_ceilings.clone(),
            movers: movers.clone(),
            locks: locks.clone(),
            moved: Moved::clone(&blueprint.moved),
            pistons: world.terrain.machinery.pistons.clone(),
            blend: *blend,
            name: world.name.clone(),
            start: world.start,
            atmosphere: world.atmosphere,
            sky: world.sky.clone(),
            time: world.time,
            usual_light: world.ambient.usual_levels(),
            lights: world.lights.stored(),
            things: world.things.all.clone(),
            bodies: world.bodies.all.clone(),
            riders: world.things.riders.clone(),
            events: world.events.clone(),
            repaints: repaints.0.clone(),
            edition: world.edition(),
            rules: world.rules.clone(),
        }
    }

    fn into_world(mut self) -> Result<World> {
        let mut terrain = self.take_terrain()?;
        let Self { name, start, atmosphere, sky, time, usual_light, events, rules, .. } = self;
        ensure(time.is_finite() && usual_light.len() == terrain.blueprint.storeys.len())?;
        let (ambient, lights) = terrain.as_lit(|terrain| {
            (Ambient::new(&terrain.blueprint, &usual_light), Lights::restored(&self.lights, terrain))
        });
        let mut world = World {
            things: Things::new(terrain.bounds()),
            bodies: Crowd::default(),
            lights: lights?,
            is_floodlit: false,
            disturbed: None,
            backdrop: Solid::backdrop(&sky),
            rules,
            terrain,
            ambient,
            atmosphere,
            sky,
            name,
            start,
            time,
            events,
        };
        world.check_settings()?;
        (world.things.all, world.things.riders, world.bodies.all) = (self.things, self.riders, self.bodies);
        world.things.all.values().try_for_each(|thing| world.check_thing(thing))?;
        let is_live = |(&thing, ride): (_, &Ride)| {
            world.things.all.get(thing).is_some() && world.bodies.all.get(ride.body).is_some()
        };
        ensure(world.things.all.len() <= limits::THINGS && world.things.riders.iter().all(is_live))?;
        world.things.all.keys().into_iter().for_each(|key| world.things.file(key, &world.terrain));
        world.bodies.file_all();
        Ok(world)
    }

    fn take_map(&mut self) -> Result<Map> {
        let mut storeys = take(&mut self.storeys);
        ensure((1..=limits::STOREYS + 1).contains(&storeys.len()) && storeys[0].cells.origin == [0; 2])?;
        let grid = storeys[0].cells.bounds();
        for (number, Storey { base, cells }) in storeys.iter().enumerate() {
            ensure(limits::COORDINATE.contains(base) && grid.with(cells.bounds()) == grid)?;
            let placing = if number == 0 { Placing::Ground } else { Placing::Storey };
            cells.kinds.iter().try_for_each(|cell| cell.validate(placing))?;
        }
        let ground = Map::from_cells(storeys.remove(0).cells);
        ensure(storeys.is_sorted_by(|lower, higher| lower.base < higher.base))?;
        if !self.shapes.is_empty() {
            self.defaults.check_ranges()?;
        }
        Ok(Map { storeys, shapes: take(&mut self.shapes), defaults: take(&mut self.defaults), ..ground })
    }

    fn take_terrain(&mut self) -> Result<Terrain> {
        let map = self.take_map()?;
        let mut blueprint = Blueprint::new(&map, self.edition).map_err(|fault| fault.cause)?;
        (blueprint.bare, blueprint.moved) = (take(&mut self.bare), take(&mut self.moved).into());
        let is_height = |height: &f64| *height == f64::NEG_INFINITY || limits::COORDINATE.contains(height);
        ensure(self.shape_ceilings.len() == map.shapes.len() && self.shape_ceilings.iter().all(is_height))?;
        // A push wall may have slid to where no map could have put it, so faults are let be.
        let mut terrain = Terrain::compiled(blueprint, Some(take(&mut self.shape_ceilings))).0;
        (terrain.movers, terrain.locks) = (take(&mut self.movers), take(&mut self.locks));
        for (&anchor, Mover { motion, travel, previous, .. }) in &terrain.movers {
            let is_sound = match (anchor, motion) {
                (Anchor::Shape(shape), Motion::Door) => {
                    map.shapes.get(shape as usize).is_some_and(|it| it.leaf().is_some())
                }
                (Anchor::Shape(shape), _) => (shape as usize) < map.shapes.len(),
                (Anchor::Cell(address), _) if !terrain.blueprint.has(address) => false,
                (Anchor::Cell(address), Motion::Slide(slide) | Motion::Stalled(slide)) => {
                    slide.under.validate(if address.storey == 0 {
                        Placing::Ground
                    } else {
                        Placing::Storey
                    })?;
                    terrain.blueprint.cell(address).is_some() && limits::COORDINATE.contains(&slide.under_top)
                }
                (Anchor::Cell(_), _) => true,
            };
            ensure(is_sound && [travel, previous].iter().all(|share| (0.0..=1.0).contains(*share)))?;
        }
        ensure((0.0..=1.0).contains(&self.blend))?;
        ensure(self.pistons.iter().all(Piston::is_sound))?;
        (terrain.machinery.pistons, terrain.machinery.is_stale) = (take(&mut self.pistons), true);
        terrain.fit_machinery();
        terrain.set_blend(self.blend);
        self.repaints.iter().for_each(|(texture, shown)| terrain.repaints.set(texture, shown));
        Ok(terrain)
    }
}
