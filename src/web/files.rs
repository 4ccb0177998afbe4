//! The files that the page has given, and which of them have changed since the game was loaded.

use std::collections::{BTreeMap, BTreeSet};

use skycaster::Assets;
use skycaster::game::Game;

use crate::workshop::plain;

#[derive(Default)]
pub struct Files {
    all: BTreeMap<String, Vec<u8>>,
    assets: Option<Assets>,
    /// There is no list until a game has been loaded from them.
    changed: Option<BTreeSet<String>>,
}

impl Files {
    pub fn put(&mut self, path: &str, bytes: Vec<u8>) {
        self.all.insert(path.into(), bytes);
        self.changed.iter_mut().for_each(|changed| _ = changed.insert(path.into()));
        self.assets = None;
    }

    pub fn assets(&mut self) -> Assets {
        self.assets.get_or_insert_with(|| Assets::memory(self.all.clone())).clone()
    }

    pub fn mark_loaded(&mut self) {
        self.changed = Some(BTreeSet::new());
    }

    /// The levels whose own files have changed, or none if anything else has.
    pub fn changed_levels(&self, game: &Game) -> Vec<usize> {
        let paths: Vec<_> = game.levels().iter().map(|map| plain(&map.files()[0])).collect();
        let changed = self.changed.as_ref().filter(|changed| changed.iter().all(|path| paths.contains(path)));
        (0..paths.len()).filter(|&level| changed.is_some_and(|it| it.contains(&paths[level]))).collect()
    }
}
