//! The nearest room for a body that is inside something.
//!
//! The search starts where the body is, and from each place that is taken goes just out of each side of
//! what is in the way there. Nearer places are tried first.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashSet;

use super::obstacles::{self, Bounds, Footing, Obstacle, SKIN};
use crate::grid::Area;
use crate::math;
use crate::world::pose::Pose;
use crate::world::trace::Ray;
use crate::world::{Body, Target, ThingId, World};

/// The places that one search may try, which is some 30 cells into solid rock.
const PATIENCE: usize = 60_000;
/// Taken places that are nearer each other than this lead to the same others, in units.
const GRAIN: f64 = 1.0 / 32.0;
/// How much further a body goes rather than through a wall, in units.
const DETOUR: f64 = 6.0;

/// One who needs room.
#[derive(Clone, Copy)]
pub struct Lodger<'a> {
    pub body: Body,
    /// The thing that it is, if the world has no body for it. That cannot jostle, so it keeps clear of bodies.
    pub thing: Option<ThingId>,
    /// Whether it had got onto a roof by itself. Otherwise no roof is room for it.
    pub is_on_roof: bool,
    /// The cells whose solids have only just come, and so do not part it from what was its own room.
    pub is_new: &'a dyn Fn((i32, i32)) -> bool,
}

/// A place where a body fits.
#[derive(Clone, Copy)]
pub struct Room {
    pub feet: [f64; 3],
    /// The height that it would fall to there.
    pub floor: f64,
    /// Whether nothing parts it from where the body was.
    #[cfg_attr(not(feature = "game"), allow(dead_code))]
    pub is_adjoining: bool,
}

impl Lodger<'_> {
    /// It is taken to have reached whatever is under it now.
    pub fn new(world: &World, body: Body) -> Self {
        let (body, mut near) = (body.tamed(), Vec::new());
        obstacles::fixed(world, Area::around([body.x, body.y], body.radius), &mut near);
        let is_on_roof = roof_under(&Bounds::of_body(&body), &near).is_some();
        Self { body, thing: None, is_on_roof, is_new: &|_| false }
    }

    /// The obstacles of the cells that it would be in.
    fn gather(&self, world: &World, body: &Body, near: &mut Vec<Obstacle>) {
        near.clear();
        obstacles::fixed(world, Area::around([body.x, body.y], body.radius), near);
        if let Some(own) = self.thing {
            near.retain(|other| other.target != Target::Thing(own));
            let footprint = Bounds::of_body(body).footprint();
            world
                .bodies
                .each_within(footprint, |key, other| near.push(Obstacle::of_body(key, &other.tamed())));
            obstacles::sort(near);
        }
    }

    pub fn fits(&self, world: &World) -> bool {
        let mut near = Vec::new();
        self.gather(world, &self.body, &mut near);
        self.hindrance(&Bounds::of_body(&self.body), &near).is_none()
    }

    /// What it would be in at a place, or else a roof that it would be over and has not reached.
    fn hindrance<'a>(&self, bounds: &Bounds, near: &'a [Obstacle]) -> Option<&'a Obstacle> {
        let roof = || roof_under(bounds, near).filter(|_| !self.is_on_roof);
        near.iter().find(|other| other.overlaps(bounds)).or_else(roof)
    }

    fn may_stand_on(&self, other: &Obstacle) -> bool {
        self.is_on_roof || other.footing != Footing::Roof
    }

    /// Where it is if it fits there, or else the nearest room, or else that nearest to the map's start.
    pub fn room(&self, world: &World) -> Option<Room> {
        self.room_within(world, f64::INFINITY).or_else(|| {
            let home = Self { body: self.body.at(world.start_body().feet()), ..*self };
            home.room_within(world, f64::INFINITY).map(|room| Room { is_adjoining: false, ..room })
        })
    }

    /// It rises with a floor that is at its feet, but gets onto nothing else that it could not have stepped onto.
    pub fn room_within(&self, world: &World, mut furthest: f64) -> Option<Room> {
        let (own, [width, height]) = (self.body, world.terrain.bounds().footprint().max);
        let stepped = own.z + own.step.min(own.height / 2.0) + SKIN;
        let is_buried = self.is_parted(world, &own.at([own.x, own.y, own.z + SKIN]));
        let mut places = vec![[own.x.clamp(0.0, width), own.y.clamp(0.0, height), own.z]];
        let mut pending = BinaryHeap::from([Reverse((0, 0))]);
        let (mut seen, mut near, mut beyond) = (FxHashSet::default(), Vec::new(), None);
        for _ in 0..PATIENCE {
            let Some(Reverse((_, number))) = pending.pop() else { break };
            let (feet @ [x, y, z], body) = (places[number], own.at(places[number]));
            if self.distance(feet) > furthest {
                break;
            }
            let bounds = Bounds::of_body(&body);
            self.gather(world, &body, &mut near);
            let Some(other) = self.hindrance(&bounds, &near) else {
                let Some(support) = obstacles::support(&bounds, &near) else { continue };
                let (floor, is_floor) = (support.levelled(&bounds).max[2], support.footing == Footing::Floor);
                let is_adjoining = [x, y] == [own.x, own.y] || !is_buried && !self.is_parted(world, &body);
                let room = Room { feet, floor, is_adjoining };
                if is_adjoining && (is_floor || floor <= stepped) || is_buried && is_floor {
                    return Some(room);
                } else if is_floor && beyond.is_none() {
                    (beyond, furthest) = (Some(room), furthest.min(self.distance(feet) + DETOUR));
                }
                continue;
            };
            if !seen.insert(feet.map(|at| (at / GRAIN).round() as i32)) {
                continue;
            }
            let Bounds { min: [.., bottom], max: [.., top] } = other.levelled(&bounds);
            let aside =
                other.sides().map(|side| math::advanced([x, y], side.normal, -bounds.clearance(side)));
            let aside = aside.filter(|[x, y]| (0.0..=width).contains(x) && (0.0..=height).contains(y));
            let is_carried = other.footing == Footing::Floor && bottom <= own.z + SKIN;
            // Feet that are on a slope leave some of the body in it.
            let underfoot = other.slopes.as_ref().map_or(top, |slopes| slopes.top.at([x, y]).min(top));
            let over =
                (is_carried || underfoot <= stepped && self.may_stand_on(other)).then_some([x, y, top]);
            let is_overhead = bottom > z || !self.may_stand_on(other) && bottom.is_finite();
            let under = is_overhead.then_some([x, y, bottom - own.height]);
            for place in aside.map(|[x, y]| [x, y, z]).chain(over).chain(under) {
                // The bits of numbers that are not negative are in their order.
                pending.push(Reverse((self.distance(place).to_bits(), places.len())));
                places.push(place);
            }
        }
        beyond
    }

    /// Straight up counts for no more than its radius, so that a floor under its middle carries it.
    fn distance(&self, [x, y, z]: [f64; 3]) -> f64 {
        let (aside, up) = (math::length([[self.body.x, self.body.y], [x, y]]), z - self.body.z);
        if aside == 0.0 && up > 0.0 { up.min(self.body.radius) } else { aside + up.abs() }
    }

    /// Whether some of the terrain that is not new lies between its middle and that of a body.
    fn is_parted(&self, world: &World, other: &Body) -> bool {
        let Body { x, y, z, height, .. } = self.body;
        let direction = [other.x - x, other.y - y, other.z - z];
        let ray = Ray { origin: [x, y, z + height / 2.0], direction, range: 1.0 };
        let is_in_cell = |x, y| {
            let mut is_met = false;
            obstacles::of_cell(&world.terrain, (x, y), Pose::Now, |it, _| {
                is_met |= it.on_ray(&ray).is_some()
            });
            (is_met && !(self.is_new)((x, y))).then_some(())
        };
        world.terrain.cells().offset(x.floor() as i32, y.floor() as i32).is_none()
            || ray.find_cell(&world.terrain, is_in_cell).is_some()
    }
}

/// The roof that a box is over, whatever stands on that or reaches up through it.
fn roof_under<'a>(bounds: &Bounds, near: &'a [Obstacle]) -> Option<&'a Obstacle> {
    let support = obstacles::support(bounds, near.iter().filter(|other| other.footing != Footing::Ledge));
    support.filter(|support| support.footing == Footing::Roof)
}
