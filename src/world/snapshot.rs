//! A running world as bytes, and back.

use super::ambient::Ambient;
use super::body::{Body, BodyId};
use super::compile::blueprint::Blueprint;
use super::crowd::Crowd;
use super::event::{Event, Target};
use super::ids::{LightId, ThingId};
use super::lights::Lights;
use super::mover::{Motion, Mover, Slide};
use super::solid::{Address, Anchor, Solid};
use super::state::World;
use super::terrain::Terrain;
use super::things::Things;
use crate::codec::{self, Codec, Reader, Writer, by_fields, by_proxy, by_variants, ensure};
use crate::error::Result;
use crate::grid::Side;
use crate::limits;
use crate::map::{Cell, Map, Placing, Storey};
use crate::texture::Texture;

by_fields!(ThingId { 0 });
by_fields!(BodyId { 0 });
by_fields!(LightId { 0 });
by_fields!(super::mover::MoverId { 0 });
by_fields!(Body { x, y, z, velocity, radius, height, jostles, reports_touches, on_ground });
by_fields!(Address { cell, storey });
by_fields!(Slide { pushed, arriving, under, under_top, further });
by_fields!(Mover { motion, travel, previous, outbound, pause, goal });
by_proxy!(Side as u8: |&side| side as u8, |number| Self::ALL.get(usize::from(number)).copied());
by_variants!(Anchor { 0 Cell(address), 1 Shape(number) });
by_variants!(Motion { 0 Door, 1 Lift(length), 2 Slide(slide) });
by_variants!(Target { 0 Cell(x, y), 1 Thing(id), 2 Body(id), 3 Shape(number) });
by_variants!(Event { 0 Touched { body, target }, 1 Landed { body, speed }, 2 Moved { mover, from, to } });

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

impl Codec for World {
    fn write(&self, writer: &mut Writer) {
        let Terrain { blueprint, movers, locks, blend, .. } = &self.terrain;
        writer.put(&blueprint.storeys).list(&blueprint.shapes).put(&blueprint.defaults(0));
        writer.put(&blueprint.bare).put(&blueprint.shape_ceilings).put(movers).put(locks).put(blend);
        writer.put(&self.name).put(&self.start).put(&self.atmosphere).put(&self.sky).put(&self.time);
        writer
            .put(&self.ambient.usual_levels())
            .put(&self.lights.all)
            .put(&self.things.all)
            .put(&self.bodies.all);
        writer.put(&self.things.riders).put(&self.events).put(&self.repaints.0);
    }

    fn read(reader: &mut Reader) -> Result<Self> {
        let mut terrain = terrain(reader)?;
        let (name, start, atmosphere) = (reader.get()?, reader.get()?, reader.get()?);
        let (sky, time, usual): (_, f64, Vec<u8>) = (reader.get()?, reader.get()?, reader.get()?);
        ensure(time.is_finite() && usual.len() == terrain.blueprint.storeys.len())?;
        let lights = reader.get()?;
        let (ambient, lights) = terrain.as_lit(|terrain| {
            Ok::<_, crate::Error>((
                Ambient::new(&terrain.blueprint, &usual),
                Lights::restored(lights, terrain)?,
            ))
        })?;
        let (things, bodies) = (Things::new(terrain.bounds()), Crowd::default());
        let (backdrop, events, repaints) = (Solid::backdrop(&sky), Vec::new(), Default::default());
        let mut world = Self {
            terrain,
            things,
            bodies,
            ambient,
            lights,
            atmosphere,
            sky,
            backdrop,
            name,
            start,
            time,
            events,
            repaints,
        };
        world.check_settings()?;
        (world.things.all, world.bodies.all) = (reader.get()?, reader.get()?);
        (world.things.riders, world.events) = (reader.get()?, reader.get()?);
        world.things.all.values().try_for_each(|thing| world.check_thing(thing))?;
        let is_live = |(&thing, ride): (_, &super::things::Ride)| {
            world.things.all.get(thing).is_some() && world.bodies.all.get(ride.body).is_some()
        };
        ensure(world.things.all.len() <= limits::THINGS && world.things.riders.iter().all(is_live))?;
        world.things.all.keys().into_iter().for_each(|key| world.things.file(key, &world.terrain));
        world.bodies.file_all();
        reader
            .get::<Vec<(Texture, Texture)>>()?
            .iter()
            .for_each(|(texture, shown)| world.repaint(texture, shown));
        Ok(world)
    }
}

fn terrain(reader: &mut Reader) -> Result<Terrain> {
    let mut storeys: Vec<Storey> = reader.get()?;
    ensure((1..=limits::STOREYS + 1).contains(&storeys.len()) && storeys[0].cells.origin == [0; 2])?;
    let grid = storeys[0].cells.bounds();
    for (number, Storey { base, cells }) in storeys.iter().enumerate() {
        ensure(limits::COORDINATE.contains(base) && grid.with(cells.bounds()) == grid)?;
        let placing = if number == 0 { Placing::Ground } else { Placing::Storey };
        cells.kinds.iter().try_for_each(|cell| cell.validate(placing))?;
    }
    let ground = Map::from_cells(storeys.remove(0).cells);
    ensure(storeys.is_sorted_by(|lower, higher| lower.base < higher.base))?;
    let (shapes, defaults): (_, Cell) = reader.get()?;
    let map = Map { storeys, shapes, defaults, ..ground };
    if !map.shapes.is_empty() {
        map.defaults.check_ranges()?;
    }
    let mut blueprint = Blueprint::new(&map).map_err(|fault| fault.cause)?;
    let shape_ceilings: Vec<f64>;
    (blueprint.bare, shape_ceilings) = reader.get()?;
    let is_height = |height: &f64| *height == f64::NEG_INFINITY || limits::COORDINATE.contains(height);
    ensure(shape_ceilings.len() == map.shapes.len() && shape_ceilings.iter().all(is_height))?;
    // A push wall may have slid to where no map could have put it, so faults are let be.
    let mut terrain = Terrain::compiled(blueprint, Some(shape_ceilings)).0;
    (terrain.movers, terrain.locks) = reader.get()?;
    for (&anchor, Mover { motion, travel, previous, .. }) in &terrain.movers {
        let is_sound = match (anchor, motion) {
            (Anchor::Shape(shape), Motion::Door) => {
                map.shapes.get(shape as usize).is_some_and(|it| it.leaf().is_some())
            }
            (Anchor::Shape(shape), _) => (shape as usize) < map.shapes.len(),
            (Anchor::Cell(address), _) if !terrain.blueprint.has(address) => false,
            (Anchor::Cell(address), Motion::Slide(slide)) => {
                slide.under.validate(if address.storey == 0 { Placing::Ground } else { Placing::Storey })?;
                terrain.blueprint.cell(address).is_some() && limits::COORDINATE.contains(&slide.under_top)
            }
            (Anchor::Cell(_), _) => true,
        };
        ensure(is_sound && [travel, previous].iter().all(|share| (0.0..=1.0).contains(*share)))?;
    }
    let blend: f32 = reader.get()?;
    ensure((0.0..=1.0).contains(&blend))?;
    terrain.set_blend(blend);
    Ok(terrain)
}
