//! The world's point lights. Each is baked alone, so moving one costs only its own reach.

use slotmap::SlotMap;

use super::baking::{self, Share};
use super::lightmaps::Lightmaps;
use super::terrain::Terrain;
use crate::grid::Area;
use crate::map::Light;

slotmap::new_key_type! {
    pub struct LightKey;
}

#[derive(Clone, Default)]
pub struct Lights {
    pub all: SlotMap<LightKey, Baked>,
    pub maps: Lightmaps,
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

    fn apply(&mut self, key: LightKey, sign: i32) {
        for share in self.all.get(key).into_iter().flat_map(|baked| &baked.shares) {
            self.maps.apply(share.square, &share.samples, sign);
        }
    }
}
