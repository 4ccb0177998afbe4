//! The world's point lights. Each is baked alone, so moving one costs only its own reach.
//!
//! That needs what each light adds to be kept. Once those *shares* take too much memory, further
//! lights are *pooled*: only their sum is kept, and a change bakes all of them that reach its place.

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::baking::{self, Change, Share};
use super::lightmaps::{Lightmaps, Samples, Square};
use super::terrain::Terrain;
use crate::arena::{Arena, ArenaKey};
use crate::codec::ensure;
use crate::error::Result;
use crate::grid::Area;
use crate::limits;
use crate::map::Light;

pub type LightKey = ArenaKey<'l'>;

/// The cells that lights with shares may reach between them: steady ones, and those that are not.
/// Each takes about 250 bytes.
const KEPT_CELLS: [usize; 2] = [1 << 18, UNSTEADY_CELLS];
/// Lights that flicker or pulse need their shares, so past this they burn steadily.
pub const UNSTEADY_CELLS: usize = 1 << 19;
/// The cells that are baked in one step, and the fewest that are worth other threads.
const BATCH_CELLS: usize = 1 << 15;
const PARALLEL_CELLS: usize = 1 << 9;

#[derive(Clone, Default)]
pub struct Lights {
    pub all: Arena<'l', Baked>,
    /// What the steady ones with shares add up to, and what the pooled ones do.
    kept: Lightmaps,
    pooled: Lightmaps,
    /// The lights that flicker or pulse on each square, with the places of their shares.
    unsteady: FxHashMap<Square, Vec<(LightKey, usize)>>,
    /// How much of [`KEPT_CELLS`] is taken.
    kept_cells: [usize; 2],
    /// Those whose shares are still for an earlier terrain, or are yet to be baked. The last is done first.
    #[cfg_attr(not(feature = "game"), allow(dead_code))]
    stale: Vec<LightKey>,
}

#[derive(Clone)]
pub struct Baked {
    pub light: Light,
    /// What it adds to each square that it reaches, unless it is pooled. A pooled light burns steadily.
    shares: Option<Vec<Share>>,
}

/// How many of a level's cells a light may reach.
pub fn cells_reached(light: &Light, bounds: Area) -> usize {
    baking::reach(light).clamped(bounds).size().into_iter().product()
}

/// That number, and which of [`KEPT_CELLS`] it counts towards.
fn cost(light: &Light, terrain: &Terrain) -> (usize, usize) {
    (cells_reached(light, terrain.bounds()), usize::from(!light.is_steady()))
}

impl Lights {
    /// `progress` is told the fraction done.
    pub fn insert(&mut self, lights: &[Light], terrain: &Terrain, progress: &dyn Fn(f64)) -> Vec<LightKey> {
        let mut add = |&light| {
            let baked = self.admit(light, terrain);
            self.all.insert(baked)
        };
        let keys: Vec<_> = lights.iter().map(&mut add).collect();
        self.bake(&keys, None, terrain, progress);
        keys
    }

    /// Each light, with whether its shares are kept.
    pub fn stored(&self) -> Arena<'l', (Light, bool)> {
        self.all.map(|baked| (baked.light, baked.shares.is_some()))
    }

    /// Bakes the lights of a snapshot.
    pub fn restored(stored: &Arena<'l', (Light, bool)>, terrain: &Terrain) -> Result<Self> {
        let all = stored.map(|&(light, is_kept)| Baked { light, shares: is_kept.then(Vec::new) });
        let mut lights = Self { all, ..Self::default() };
        for Baked { light, shares } in lights.all.values() {
            light.validate()?;
            let (cells, class) = cost(light, terrain);
            lights.kept_cells[class] += cells * usize::from(shares.is_some());
            ensure(lights.kept_cells[class] <= KEPT_CELLS[class] && lights.all.len() <= limits::LIGHTS)?;
        }
        lights.bake(&lights.all.keys(), None, terrain, &|_| {});
        Ok(lights)
    }

    /// Some `lights` for a new terrain, with the shares that they have here in the old one. None is baked yet. It gives
    /// nothing if the old light is of no use, or if any light would be pooled.
    #[cfg(feature = "game")]
    pub fn carried_over(&self, lights: &[Light], [old, new]: [&Terrain; 2]) -> Option<Self> {
        let plan = |terrain: &Terrain| (terrain.bounds().size(), terrain.blueprint.coverage.is_empty());
        (plan(old) == plan(new) && self.all.values().all(|baked| baked.shares.is_some())).then_some(())?;
        let (mut own, mut wanted) = (self.clone(), lights.to_vec());
        let reformed = new.bounds().cells().filter(|&cell| !new.has_form_of(old, cell));
        let moved = old.movers.keys().map(|&mover| old.area_of(mover).grown(1));
        let changes: Vec<_> = reformed.map(|(x, y)| Area::cell(x, y)).chain(moved).collect();
        for (key, Baked { light, .. }) in self.all.iter() {
            let Some(place) = wanted.iter().position(|other| other == light) else {
                own.remove(key, new);
                continue;
            };
            wanted.remove(place);
            let is_changed = changes.iter().any(|area| area.overlaps(baking::reach(light)));
            own.stale.extend((is_changed && !self.stale.contains(&key)).then_some(key));
        }
        for light in wanted {
            let baked = Some(own.admit(light, new)).filter(|baked| baked.shares.is_some())?;
            own.stale.push(own.all.insert(baked));
        }
        Some(own)
    }

    /// Bakes one of the lights that were carried over stale, and says whether there was any.
    #[cfg(feature = "game")]
    pub fn refresh(&mut self, terrain: &Terrain) -> bool {
        let Some(key) = self.stale.pop() else { return false };
        if self.all.get(key).is_some() {
            self.replace(key, self.all[key].light, terrain);
        }
        true
    }

    /// `key` is live.
    pub fn replace(&mut self, key: LightKey, light: Light, terrain: &Terrain) {
        let stale = self.release(key, terrain);
        self.all[key] = self.admit(light, terrain);
        self.bake(&[key], None, terrain, &|_| {});
        self.pool_again(stale, terrain);
    }

    pub fn remove(&mut self, key: LightKey, terrain: &Terrain) -> Option<Light> {
        self.all.get(key)?;
        let (stale, baked) = (self.release(key, terrain), self.all.remove(key));
        self.pool_again(stale, terrain);
        baked.map(|baked| baked.light)
    }

    /// Bakes again every light whose reach `is_changed`.
    pub fn update(&mut self, is_changed: impl Fn(Area) -> bool, terrain: &Terrain) {
        let near = self.all.iter().filter(|(_, baked)| is_changed(baking::reach(&baked.light)));
        let (kept, pooled): (Vec<_>, Vec<_>) =
            near.map(|(key, _)| key).partition(|&key| self.all[key].shares.is_some());
        kept.iter().for_each(|&key| self.apply(key, -1));
        self.bake(&kept, None, terrain, &|_| {});
        self.pool_again(
            pooled.iter().map(|&key| baking::reach(&self.all[key].light)).reduce(Area::with),
            terrain,
        );
    }

    /// Bakes again only the squares that some changes can have put into shadow or taken out of it.
    pub fn follow(&mut self, changes: &[Change], terrain: &Terrain) {
        if changes.is_empty() {
            return;
        }
        let mut pooled = None;
        for key in self.all.keys() {
            let (light, reach) = (self.all[key].light, baking::reach(&self.all[key].light));
            let near: Vec<_> = changes.iter().copied().filter(|change| change.is_within(reach)).collect();
            if near.is_empty() {
                continue;
            }
            let Some(mut shares) = self.all[key].shares.take() else {
                pooled = Some(reach.with(pooled.unwrap_or(reach)));
                continue;
            };
            let rebaked = baking::rebake(&light, &near, terrain);
            for place in (0..shares.len()).rev() {
                if rebaked.replaces(&shares[place].square) {
                    self.count(key, place, &shares.swap_remove(place), -1);
                    let users = shares.get(place).and_then(|moved| self.unsteady.get_mut(&moved.square));
                    users.into_iter().flatten().filter(|user| user.0 == key).for_each(|user| user.1 = place);
                }
            }
            for share in rebaked.shares {
                self.count(key, shares.len(), &share, 1);
                shares.push(share);
            }
            self.all[key].shares = Some(shares);
        }
        self.pool_again(pooled, terrain);
    }

    pub fn are_dark(&self) -> bool {
        self.kept.is_empty() && self.pooled.is_empty() && self.unsteady.is_empty()
    }

    /// What they all add to a square at a time.
    pub fn at(&self, square: &Square, time: f64) -> Samples<u32> {
        let mut sums = self.kept.get(square).copied().unwrap_or_default();
        if let Some(pooled) = self.pooled.get(square) {
            sums.as_flattened_mut()
                .iter_mut()
                .zip(pooled.as_flattened())
                .for_each(|(sum, part)| *sum += part);
        }
        for &(key, place) in self.unsteady.get(square).into_iter().flatten() {
            let Baked { light, shares: Some(shares) } = &self.all[key] else { continue };
            let share = (light.share_at(time) * 256.0) as u32;
            for (sum, &part) in sums.as_flattened_mut().iter_mut().zip(shares[place].samples.as_flattened()) {
                *sum += (u32::from(part) * share) >> 8;
            }
        }
        sums
    }

    /// A light that is yet to be baked, with room for its shares if there is any.
    fn admit(&mut self, light: Light, terrain: &Terrain) -> Baked {
        let (cells, class) = cost(&light, terrain);
        let is_kept = self.kept_cells[class] + cells <= KEPT_CELLS[class];
        self.kept_cells[class] += cells * usize::from(is_kept);
        Baked { light, shares: is_kept.then(Vec::new) }
    }

    /// Takes a light's shares away. For a pooled one, gives the area that has yet to lose its light.
    fn release(&mut self, key: LightKey, terrain: &Terrain) -> Option<Area> {
        let Baked { light, shares: Some(_) } = self.all[key] else {
            return Some(baking::reach(&self.all[key].light));
        };
        let (cells, class) = cost(&light, terrain);
        self.kept_cells[class] -= cells;
        self.apply(key, -1);
        None
    }

    fn pool_again(&mut self, area: Option<Area>, terrain: &Terrain) {
        let Some(area) = area else { return };
        self.pooled.clear(area);
        let near =
            self.all.iter().filter(|(_, it)| it.shares.is_none() && baking::reach(&it.light).overlaps(area));
        self.bake(&near.map(|(key, _)| key).collect::<Vec<_>>(), Some(area), terrain, &|_| {});
    }

    /// Adds the light of some that give none so far, in an area or everywhere.
    fn bake(&mut self, keys: &[LightKey], area: Option<Area>, terrain: &Terrain, progress: &dyn Fn(f64)) {
        let (area, mut done) = (area.unwrap_or(terrain.bounds().grown(1)), 0);
        while done < keys.len() {
            let (first, mut cells) = (done, 0);
            while done < keys.len() && cells < BATCH_CELLS {
                (done, cells) = (done + 1, cells + cost(&self.all[keys[done]].light, terrain).0);
            }
            let (batch, bake) =
                (&keys[first..done], |&key: &LightKey| baking::bake(&self.all[key].light, area, terrain));
            let baked: Vec<_> = match cells >= PARALLEL_CELLS && batch.len() > 1 {
                true => batch.par_iter().map(bake).collect(),
                false => batch.iter().map(bake).collect(),
            };
            for (&key, mut shares) in batch.iter().zip(baked) {
                if let Some(kept) = &mut self.all[key].shares {
                    shares.shrink_to_fit();
                    *kept = shares;
                    self.apply(key, 1);
                } else {
                    shares.iter().for_each(|share| self.pooled.apply(share.square, &share.samples, 1));
                }
            }
            progress(done as f64 / keys.len() as f64);
        }
    }

    /// Adds a light's shares with `sign` 1, or takes them away with −1.
    fn apply(&mut self, key: LightKey, sign: i32) {
        let shares = self.all[key].shares.take();
        shares.iter().flatten().enumerate().for_each(|(place, share)| self.count(key, place, share, sign));
        self.all[key].shares = shares;
    }

    /// As `apply`, for the share at one place in a light's list.
    fn count(&mut self, key: LightKey, place: usize, Share { square, samples }: &Share, sign: i32) {
        if self.all[key].light.is_steady() {
            return self.kept.apply(*square, samples, sign);
        }
        let lights = self.unsteady.entry(*square).or_default();
        if sign > 0 {
            lights.push((key, place));
        } else {
            lights.retain(|&(other, _)| other != key);
        }
        if lights.is_empty() {
            self.unsteady.remove(square);
        }
    }
}
