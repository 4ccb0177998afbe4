//! The world's things, filed by place so that a frame or a step meets only those nearby.

use slotmap::SlotMap;

use super::pyramid::{Block, Pyramid, Summary};
use super::terrain::{Pose, Terrain};
use crate::grid::Area;
use crate::map::Thing;

slotmap::new_key_type! {
    pub struct ThingKey;
}

#[derive(Clone)]
pub struct Things {
    pub all: SlotMap<ThingKey, Thing>,
    /// One for each size of thing so far.
    pub tiers: Vec<Tier>,
    bounds: Area,
}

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
    /// The highest that it can reach, even on a lift.
    top: f32,
}

impl Tier {
    fn new(bounds: Area, shift: u32) -> Self {
        let [across, down] = bounds.blocks(shift).max.map(|last| last as usize + 1);
        let tops = Pyramid::new(bounds, shift);
        Self { shift, bounds, places: vec![0; across * down], lists: vec![Vec::new()], tops }
    }

    fn offset(&self, x: i32, y: i32) -> usize {
        (y * ((self.bounds.max[0] >> self.shift) + 1) + x) as usize
    }

    /// The things that may reach over a cell. Those that overhang the grid are filed at its edge.
    pub fn near(&self, x: i32, y: i32) -> &[Entry] {
        let [x, y] = Area::cell(x, y).clamped(self.bounds).blocks(self.shift).min;
        &self.lists[self.places[self.offset(x, y)] as usize]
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
        Self { all: SlotMap::with_key(), tiers: Vec::new(), bounds }
    }

    /// Files a thing of `all` under the blocks that it touches, however it is turned.
    pub fn file(&mut self, key: ThingKey, terrain: &Terrain) {
        let thing = &self.all[key];
        let ground = terrain.spot([thing.x, thing.y], Pose::Rest).piece.stack.floors().next();
        let feet =
            thing.z.map_or_else(|| ground.map_or(0.0, |(ground, _)| ground.top_range()[1]), |z| z as f32);
        let top = feet + thing.height as f32;
        let entry = Entry {
            key,
            center: [thing.x, thing.y],
            half_width: thing.width() / 2.0,
            is_flat: thing.flat,
            top,
        };
        let (tier, blocks) = self.place(key);
        for (x, y) in blocks.cells() {
            tier.list_mut(x, y).push(entry);
            if top > tier.tops.get(Block { shift: tier.shift, x, y }).0 {
                tier.tops.update(Area::cell(x, y), |_| Top(top));
            }
        }
    }

    /// Undoes [`Things::file`]. The thing has not changed since.
    pub fn unfile(&mut self, key: ThingKey) {
        let (tier, blocks) = self.place(key);
        for (x, y) in blocks.cells() {
            let list = tier.list_mut(x, y);
            list.retain(|entry| entry.key != key);
            let top = list.iter().map(|entry| entry.top).fold(f32::NEG_INFINITY, f32::max);
            tier.tops.update(Area::cell(x, y), |_| Top(top));
        }
    }

    /// A thing's tier, and its blocks there.
    fn place(&mut self, key: ThingKey) -> (&mut Tier, Area) {
        let thing = &self.all[key];
        let reach = (thing.width() / 2.0).max(if thing.solid { thing.radius } else { 0.0 });
        // Sizes go up by fours, which keeps the tiers few.
        let shift = ((2.0 * reach).ceil() as u32).next_power_of_two().ilog2() | 1;
        let index = self.tiers.iter().position(|tier| tier.shift == shift).unwrap_or_else(|| {
            self.tiers.push(Tier::new(self.bounds, shift));
            self.tiers.len() - 1
        });
        (&mut self.tiers[index], Area::around([thing.x, thing.y], reach).clamped(self.bounds).blocks(shift))
    }

    /// The things that may reach into an area. Some come more than once.
    pub fn within(&self, area: Area) -> impl Iterator<Item = (ThingKey, &Thing)> {
        let area = area.clamped(self.bounds);
        self.tiers
            .iter()
            .flat_map(move |tier| {
                area.blocks(tier.shift).cells().flat_map(|(x, y)| tier.near(x << tier.shift, y << tier.shift))
            })
            .map(|entry| (entry.key, &self.all[entry.key]))
    }
}

/// The height of a thing's feet.
pub fn base(thing: &Thing, terrain: &Terrain, pose: Pose) -> f64 {
    thing.z.unwrap_or_else(|| terrain.ground([thing.x, thing.y], pose).map_or(0.0, f64::from))
}
