//! The world's things, filed by place so that a frame or a step meets only those nearby.

use std::collections::BTreeMap;

use super::body::BodyKey;
use super::pose::Pose;
use super::pyramid::{Block, Pyramid, Summary};
use super::terrain::Terrain;
use crate::arena::{Arena, ArenaKey};
use crate::codec::record;
use crate::grid::Area;
use crate::map::Thing;
use crate::sorting::Inserted;
use crate::{limits, math};

pub type ThingKey = ArenaKey<'t'>;

#[derive(Clone)]
pub struct Things {
    pub all: Arena<'t', Thing>,
    /// Both the things and their bodies are live.
    pub riders: BTreeMap<ThingKey, Ride>,
    /// One for each size of thing so far, smallest first.
    pub tiers: Vec<Tier>,
    bounds: Area,
}

#[derive(Clone, Copy)]
pub struct Ride {
    pub body: BodyKey,
    /// The body's feet as the last tick began.
    pub from: [f64; 3],
}

record!(Ride { body, from });

/// The things of about one size, filed in blocks so large that each touches at most four.
#[derive(Clone)]
pub struct Tier {
    /// Blocks are `1 << shift` cells a side.
    shift: u32,
    bounds: Area,
    /// For each block, its place in `lists`. Blocks that never held a thing share the first, empty list.
    places: Vec<u32>,
    lists: Vec<Vec<Entry>>,
    pub tops: Pyramid<Top>,
    /// How many of its entries are obstacles.
    obstacles: usize,
}

/// The highest that any thing of a block can reach.
#[derive(Clone, Copy)]
pub struct Top(pub f32);

impl Summary for Top {
    const EMPTY: Self = Self(f32::NEG_INFINITY);

    fn with(self, other: Self) -> Self {
        Self(self.0.max(other.0))
    }
}

/// Enough of a thing to rule it out without looking it up.
#[derive(Clone, Copy)]
pub struct Entry {
    pub key: ThingKey,
    pub center: [f64; 2],
    pub half_width: f64,
    pub is_flat: bool,
    /// Whether it stops bodies and shots.
    is_obstacle: bool,
    /// The highest that it can reach, even on a lift.
    top: f32,
}

impl Tier {
    fn new(bounds: Area, shift: u32) -> Self {
        let [across, down] = bounds.blocks(shift).max.map(|last| last as usize + 1);
        let tops = Pyramid::new(bounds, shift);
        Self { shift, bounds, places: vec![0; across * down], lists: vec![Vec::new()], tops, obstacles: 0 }
    }

    fn offset(&self, x: i32, y: i32) -> usize {
        (y * ((self.bounds.max[0] >> self.shift) + 1) + x) as usize
    }

    /// The things that may reach over a cell. Those that overhang the grid are filed at its edge.
    pub fn near(&self, x: i32, y: i32) -> &[Entry] {
        let [x, y] = Area::cell(x, y).clamped(self.bounds).blocks(self.shift).min;
        &self.lists[self.places[self.offset(x, y)] as usize]
    }

    fn within(&self, area: Area) -> impl Iterator<Item = &Entry> {
        area.clamped(self.bounds)
            .blocks(self.shift)
            .cells()
            .flat_map(|(x, y)| self.near(x << self.shift, y << self.shift))
    }

    fn list_mut(&mut self, x: i32, y: i32) -> &mut Vec<Entry> {
        let offset = self.offset(x, y);
        if self.places[offset] == 0 {
            self.places[offset] = self.lists.len() as u32;
            self.lists.push(Vec::new());
        }
        &mut self.lists[self.places[offset] as usize]
    }
}

impl Things {
    pub fn new(bounds: Area) -> Self {
        Self { all: Arena::default(), riders: BTreeMap::new(), tiers: Vec::new(), bounds }
    }

    /// Files a thing of `all` under the blocks that it touches, however it is turned.
    pub fn file(&mut self, key: ThingKey, terrain: &Terrain) {
        let thing = &self.all[key];
        let stack = terrain.spot([thing.x, thing.y], Pose::Rest).stack;
        let ground = stack.floors().next().map_or(0.0, |(ground, _)| ground.top_range()[1]);
        let feet = thing.z.map_or_else(|| ground.max(stack.stirred.unwrap_or(ground)), |z| z as f32);
        let top = feet + thing.billboard().top as f32;
        let entry = Entry {
            key,
            center: [thing.x, thing.y],
            half_width: thing.billboard().reach(),
            is_flat: thing.flat,
            is_obstacle: thing.solid && !self.riders.contains_key(&key),
            top,
        };
        let (tier, blocks) = self.blocks(key);
        for (x, y) in blocks.cells() {
            // In the order of the keys, so that a restored world meets them as this one does.
            let list = tier.list_mut(x, y);
            list.insert(list.partition_point(|other| other.key < key), entry);
            tier.obstacles += usize::from(entry.is_obstacle);
            if top > tier.tops.get(Block { shift: tier.shift, x, y }).0 {
                tier.tops.update(Area::cell(x, y), |_| Top(top));
            }
        }
    }

    /// Undoes [`Things::file`]. The thing has not changed since.
    pub fn unfile(&mut self, key: ThingKey) {
        let (tier, blocks) = self.blocks(key);
        for (x, y) in blocks.cells() {
            let list = tier.list_mut(x, y);
            let entry = list.remove(list.partition_point(|other| other.key < key));
            let top = list.iter().map(|entry| entry.top).fold(f32::NEG_INFINITY, f32::max);
            tier.obstacles -= usize::from(entry.is_obstacle);
            if top < entry.top {
                tier.tops.update(Area::cell(x, y), |_| Top(top));
            }
        }
    }

    /// Files again the things of an area whose ground has changed.
    pub fn refile(&mut self, area: Area, terrain: &Terrain) {
        for key in self.within(area).map(|(key, _)| key).inserted::<std::collections::BTreeSet<_>>() {
            self.unfile(key);
            self.file(key, terrain);
        }
    }

    /// Starts or ends a live thing's ride.
    pub fn seat(&mut self, key: ThingKey, ride: Option<Ride>, terrain: &Terrain) {
        self.unfile(key);
        self.riders.remove(&key);
        self.riders.extend(ride.map(|ride| (key, ride)));
        self.file(key, terrain);
    }

    /// Stands a live thing at a point, or as near to it as the grid allows.
    pub fn place(&mut self, key: ThingKey, [x, y, z]: [f64; 3], terrain: &Terrain) {
        let [width, height] = self.bounds.footprint().max;
        let feet = (
            math::tame(x, 0.0, 0.0..=width),
            math::tame(y, 0.0, 0.0..=height),
            Some(math::tame(z, 0.0, limits::COORDINATE)),
        );
        if feet != (self.all[key].x, self.all[key].y, self.all[key].z) {
            self.unfile(key);
            let thing = &mut self.all[key];
            (thing.x, thing.y, thing.z) = feet;
            self.file(key, terrain);
        }
    }

    /// A thing's tier, and its blocks there.
    fn blocks(&mut self, key: ThingKey) -> (&mut Tier, Area) {
        let thing = &self.all[key];
        let reach = thing.billboard().reach().max(thing.radius);
        // Sizes go up by fours, which keeps the tiers few.
        let shift = ((2.0 * reach).ceil() as u32).next_power_of_two().ilog2() | 1;
        let index = self.tiers.partition_point(|tier| tier.shift < shift);
        if self.tiers.get(index).is_none_or(|tier| tier.shift != shift) {
            self.tiers.insert(index, Tier::new(self.bounds, shift));
        }
        (&mut self.tiers[index], Area::around([thing.x, thing.y], reach).clamped(self.bounds).blocks(shift))
    }

    /// The things that may reach into an area. Some come more than once.
    pub fn within(&self, area: Area) -> impl Iterator<Item = (ThingKey, &Thing)> {
        self.entries(area).map(|entry| (entry.key, &self.all[entry.key]))
    }

    /// Those of [`Things::within`] that stop bodies and shots.
    pub fn obstacles(&self, area: Area) -> impl Iterator<Item = (ThingKey, &Thing)> {
        let entries =
            self.tiers.iter().filter(|tier| tier.obstacles > 0).flat_map(move |tier| tier.within(area));
        entries.filter(|entry| entry.is_obstacle).map(|entry| (entry.key, &self.all[entry.key]))
    }

    fn entries(&self, area: Area) -> impl Iterator<Item = &Entry> {
        self.tiers.iter().flat_map(move |tier| tier.within(area))
    }
}

/// The height of a thing's feet.
pub fn base(thing: &Thing, terrain: &Terrain, pose: Pose) -> f64 {
    thing.z.unwrap_or_else(|| terrain.ground([thing.x, thing.y], pose).map_or(0.0, f64::from))
}
