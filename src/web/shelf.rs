//! Settings and saved games, which the page gives as they are in its storage and takes as they change.

use std::collections::BTreeMap;
use std::io;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use skycaster::game::Storage;

/// A clone is the same shelf.
#[derive(Clone, Default)]
pub struct Shelf(Arc<Mutex<Contents>>);

#[derive(Default)]
struct Contents {
    /// The page's lasting name for the game.
    game: Option<String>,
    texts: BTreeMap<String, String>,
    /// Those that the page has yet to take.
    changes: BTreeMap<String, String>,
    /// The page's clock, in seconds since 1970.
    now: Option<u64>,
}

impl Shelf {
    fn contents(&self) -> MutexGuard<'_, Contents> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Replaces its texts, and says whether they are now another game's.
    pub fn stock(&self, game: &str, texts: BTreeMap<String, String>) -> bool {
        let mut contents = self.contents();
        let is_other = contents.game.replace(game.into()).is_none_or(|old| old != game);
        contents.texts = texts;
        if is_other {
            contents.changes.clear();
        }
        is_other
    }

    pub fn set_clock(&self, now: Option<u64>) {
        self.contents().now = now;
    }

    pub fn take_changes(&self) -> Vec<(String, String)> {
        let mut contents = self.contents();
        let changes: Vec<_> = std::mem::take(&mut contents.changes).into_iter().collect();
        contents.texts.extend(changes.clone());
        changes
    }
}

impl Storage for Shelf {
    fn read(&mut self, name: &str) -> io::Result<Vec<u8>> {
        let Contents { texts, changes, .. } = &*self.contents();
        Ok(changes.get(name).or(texts.get(name)).ok_or(io::ErrorKind::NotFound)?.clone().into())
    }

    fn write(&mut self, name: &str, bytes: &[u8]) -> io::Result<()> {
        self.contents().changes.insert(name.into(), String::from_utf8_lossy(bytes).into());
        Ok(())
    }

    fn now(&mut self) -> Option<u64> {
        self.contents().now
    }

    fn game(&mut self) -> Option<String> {
        self.contents().game.clone()
    }
}
