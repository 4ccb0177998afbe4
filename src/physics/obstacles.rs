//! The world as boxes that a body cannot enter.

use crate::grid::{self, Area, Footprint};
use crate::map::Thing;
use crate::math::add;
use crate::world::body::BodyKey;
use crate::world::terrain::{Pose, Spot, Terrain};
use crate::world::{Body, World, things};

/// Boxes that overlap by no more than this are only touching. It absorbs rounding.
pub const SKIN: f64 = 1e-6;

/// The highest step from height `z`. Heights are kept as `f32`, so far from 0 they are rounded by more than [`SKIN`].
pub fn highest_step(z: f64) -> f64 {
    Body::STEP + z.abs() * f64::from(f32::EPSILON)
}

/// An axis-aligned box, as `[x, y, z]` corners.
#[derive(Clone, Copy, Debug)]
pub struct Bounds {
    pub min: [f64; 3],
    pub max: [f64; 3],
}

impl Bounds {
    pub fn prism(Footprint { min, max }: Footprint, bottom: f64, top: f64) -> Self {
        Self { min: [min[0], min[1], bottom], max: [max[0], max[1], top] }
    }

    /// The whole of a cell, at every height.
    pub fn of_cell(x: i32, y: i32) -> Self {
        Self::prism(Footprint::of_cell(x, y), f64::NEG_INFINITY, f64::INFINITY)
    }

    fn upright([x, y, z]: [f64; 3], radius: f64, height: f64) -> Self {
        Self { min: [x - radius, y - radius, z], max: [x + radius, y + radius, z + height] }
    }

    pub fn of_body(body: &Body) -> Self {
        Self::upright([body.x, body.y, body.z], body.radius, body.height)
    }

    pub fn of_thing(thing: &Thing, terrain: &Terrain) -> Self {
        Self::upright([thing.x, thing.y, things::base(thing, terrain, Pose::Now)], thing.radius, thing.height)
    }

    pub fn moved(mut self, axis: usize, distance: f64) -> Self {
        self.min[axis] += distance;
        self.max[axis] += distance;
        self
    }

    pub fn overlaps_on(&self, other: &Self, axis: usize) -> bool {
        self.min[axis] + SKIN < other.max[axis] && other.min[axis] + SKIN < self.max[axis]
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        (0..3).all(|axis| self.overlaps_on(other, axis))
    }
}

pub fn any_body_in(world: &World, bounds: Bounds) -> bool {
    world.bodies.values().any(|body| Bounds::of_body(body).overlaps(&bounds))
}

/// Fills `found` with every box within `reach` of a body's sides, but for the body `except`.
pub fn gather(world: &World, body: &Body, reach: f64, except: BodyKey, found: &mut Vec<Bounds>) {
    let reach = body.radius + reach;
    found.clear();
    fixed_boxes(world, Area::around([body.x, body.y], reach), found);
    let is_near =
        |other: &Body| (other.x - body.x).abs().max((other.y - body.y).abs()) < reach + other.radius;
    let others = world.bodies.iter().filter(|&(key, other)| key != except && is_near(other));
    found.extend(others.map(|(_, other)| Bounds::of_body(other)));
}

/// Adds the terrain and the solid things of an area.
fn fixed_boxes(world: &World, area: Area, found: &mut Vec<Bounds>) {
    area.cells().for_each(|(x, y)| cell_boxes(&world.terrain, x, y, found));
    let solid = world.things.within(area).filter(|(_, thing)| thing.solid);
    found.extend(solid.map(|(_, thing)| Bounds::of_thing(thing, &world.terrain)));
}

fn cell_boxes(terrain: &Terrain, x: i32, y: i32, found: &mut Vec<Bounds>) {
    let (cell, origin) = ((x, y), grid::corner((x, y)));
    let plot = terrain.plot(cell, Pose::Now);
    for piece in &plot.pieces {
        let (footprint, solids) = (piece.bounds.moved(origin), &piece.stack.solids);
        if solids.is_empty() {
            found.push(Bounds::prism(footprint, f64::NEG_INFINITY, f64::INFINITY));
        }
        found.extend(solids.iter().map(|solid| {
            Bounds::prism(footprint, solid.bottom.into(), terrain.top(solid, cell, Pose::Now).into())
        }));
    }
    for leaf in &plot.leaves {
        if let Some(ends) = leaf.shut_part(terrain.travel(cell, Pose::Now)) {
            let [min, max] = ends.map(|end| add(end, origin));
            found.push(Bounds::prism(Footprint { min, max }, leaf.bottom.into(), leaf.top.into()));
        }
    }
}

impl World {
    /// Whether a body would be clear of the terrain, void and solid things. Other bodies do not count.
    pub fn fits(&self, body: &Body) -> bool {
        let (body, mut found) = (body.tamed(), Vec::new());
        fixed_boxes(self, Area::around([body.x, body.y], body.radius), &mut found);
        !found.iter().any(|other| other.overlaps(&Bounds::of_body(&body)))
    }

    /// The height at which something small at (x, y, z) would come to rest: the highest floor or
    /// roof that is no more than a step above `z`. There is none in void or deep in a wall.
    pub fn rest_height(&self, x: f64, y: f64, z: f64) -> Option<f64> {
        let Spot { cell, stack } = self.terrain.spot([x, y], Pose::Now);
        let mut tops = stack.solids.iter().rev().map(|solid| self.terrain.top(solid, cell, Pose::Now).into());
        tops.find(|&height| height <= z + highest_step(z) + SKIN)
    }
}
