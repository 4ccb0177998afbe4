//! The world's point lights. Each is baked alone, so moving one costs only its own reach.

use rustc_hash::FxHashMap;
use slotmap::SlotMap;

use super::baking::{self, Share};
use super::lightmaps::{Lightmaps, Samples, Square};
use super::terrain::Terrain;
use crate::grid::Area;
use crate::map::Light;

slotmap::new_key_type! {
    pub struct LightKey;
}

#[derive(Clone, Default)]
pub struct Lights {
    pub all: SlotMap<LightKey, Baked>,
    /// What the steady ones add up to.
    maps: Lightmaps,
    /// The lights that flicker or pulse on each square, with the places of their shares.
    unsteady: FxHashMap<Square, Vec<(LightKey, usize)>>,
}

/// A light, and what it adds to each square that it reaches.
#[derive(Clone)]
pub struct Baked {
    pub light: Light,
    shares: Vec<Share>,
}

impl Lights {
    pub fn insert(&mut self, light: Light, terrain: &Terrain) -> LightKey {
        let key = self.all.insert(Baked { light, shares: baking::bake(&light, terrain) });
        self.apply(key, 1);
        key
    }

    /// `key` is live.
    pub fn replace(&mut self, key: LightKey, light: Light, terrain: &Terrain) {
        self.apply(key, -1);
        self.all[key] = Baked { light, shares: baking::bake(&light, terrain) };
        self.apply(key, 1);
    }

    pub fn remove(&mut self, key: LightKey) -> Option<Light> {
        self.apply(key, -1);
        self.all.remove(key).map(|baked| baked.light)
    }

    /// Bakes again every light that reaches a changed area.
    pub fn update(&mut self, changed: Area, terrain: &Terrain) {
        let near = self.all.iter().filter(|(_, baked)| baking::reach(&baked.light).overlaps(changed));
        for (key, light) in near.map(|(key, baked)| (key, baked.light)).collect::<Vec<_>>() {
            self.replace(key, light, terrain);
        }
    }

    pub fn are_dark(&self) -> bool {
        self.maps.is_empty() && self.unsteady.is_empty()
    }

    /// What they all add to a square at a time.
    pub fn at(&self, square: &Square, time: f64) -> Samples<u32> {
        let mut sums = self.maps.get(square).copied().unwrap_or_default();
        for &(key, place) in self.unsteady.get(square).into_iter().flatten() {
            let Baked { light, shares } = &self.all[key];
            let share = (light.share_at(time) * 256.0) as u32;
            for (sum, &part) in sums.as_flattened_mut().iter_mut().zip(shares[place].samples.as_flattened()) {
                *sum += (u32::from(part) * share) >> 8;
            }
        }
        sums
    }

    /// Adds a light's shares with `sign` 1, or takes them away with −1.
    fn apply(&mut self, key: LightKey, sign: i32) {
        let Some(Baked { light, shares }) = self.all.get(key) else { return };
        for (place, Share { square, samples }) in shares.iter().enumerate() {
            if light.is_steady() {
                self.maps.apply(*square, samples, sign);
                continue;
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
}
