//! The world's things, filed by place so that a frame or a step meets only those nearby.

use slotmap::SlotMap;

use super::skyline::{Clearance, Skyline};
use super::terrain::{Terrain, clearance};
use crate::grid::{self, Area};
use crate::map::Thing;

slotmap::new_key_type! {
    pub struct ThingKey;
}

#[derive(Clone)]
pub struct Things {
    pub all: SlotMap<ThingKey, Thing>,
    /// One for each size of thing so far.
    pub tiers: Vec<Tier>,
    /// How many cells past the edge of the grid a sprite may reach.
    pub overhang: i32,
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
    pub skyline: Skyline,
}

/// Enough of a thing to rule it out without looking it up.
#[derive(Clone, Copy)]
pub struct Entry {
    pub key: ThingKey,
    pub center: [f64; 2],
    pub half_width: f32,
    /// The highest that it can reach, even on a lift.
    top: f32,
}

impl Tier {
    fn new(bounds: Area, shift: u32) -> Self {
        let [width, height] = bounds.max.map(|last| last as usize + 1);
        let [across, down] = bounds.blocks(shift).max.map(|last| last as usize + 1);
        let skyline = Skyline::new(width, height, shift);
        Self { shift, bounds, places: vec![0; across * down], lists: vec![Vec::new()], skyline }
    }

    #[inline(always)]
    fn offset(&self, x: i32, y: i32) -> usize {
        (y * ((self.bounds.max[0] >> self.shift) + 1) + x) as usize
    }

    /// The things that may reach over a cell. Those that overhang the grid are filed at its edge.
    #[inline(always)]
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
        Self { all: SlotMap::with_key(), tiers: Vec::new(), overhang: 0, bounds }
    }

    /// Files a thing of `all` under the blocks that it touches, however it is turned.
    pub fn file(&mut self, key: ThingKey, terrain: &Terrain) {
        let thing = &self.all[key];
        let ground = || {
            terrain.at_rest(grid::floor(thing.x), grid::floor(thing.y)).map(|block| clearance(&block).floor)
        };
        let top = thing.z.map_or_else(|| ground().unwrap_or(0.0), |z| z as f32) + thing.height as f32;
        let entry = Entry { key, center: [thing.x, thing.y], half_width: (thing.width() / 2.0) as f32, top };
        self.overhang = self.overhang.max(entry.half_width as i32 + 1);
        let (tier, blocks) = self.place(key);
        for (x, y) in blocks.cells() {
            tier.list_mut(x, y).push(entry);
            let before = tier.skyline.over(Area::cell(x << tier.shift, y << tier.shift));
            if top > before.top {
                tier.skyline.update(Area::cell(x, y), |_, _| Clearance::above(top));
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
            tier.skyline.update(Area::cell(x, y), |_, _| Clearance::above(top));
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

    /// Whether any thing may reach over a cell.
    #[inline(always)]
    pub fn any_near(&self, x: i32, y: i32) -> bool {
        self.tiers.iter().any(|tier| !tier.near(x, y).is_empty())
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
pub fn base(thing: &Thing, terrain: &Terrain, blend: f32) -> f64 {
    thing.z.unwrap_or_else(|| {
        terrain.block_at([thing.x, thing.y], blend).map_or(0.0, |block| block.floor.into())
    })
}
