//! Settings and saved games, which the page gives at the start and takes as they change.

use std::collections::BTreeMap;
use std::io;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use skycaster::game::Storage;

/// Each text is by its name, with whether the page has yet to take it. A clone is the same shelf.
#[derive(Clone, Default)]
pub struct Shelf(Arc<Mutex<BTreeMap<String, (String, bool)>>>);

impl Shelf {
    fn texts(&self) -> MutexGuard<'_, BTreeMap<String, (String, bool)>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn stock(&self, name: &str, text: &str) {
        self.texts().insert(name.into(), (text.into(), false));
    }

    pub fn take_changes(&self) -> Vec<[String; 2]> {
        let changed = |(name, (text, is_changed)): (&String, &mut (String, bool))| {
            std::mem::take(is_changed).then(|| [name.clone(), text.clone()])
        };
        self.texts().iter_mut().filter_map(changed).collect()
    }
}

impl Storage for Shelf {
    fn read(&mut self, name: &str) -> io::Result<Vec<u8>> {
        Ok(self.texts().get(name).ok_or(io::ErrorKind::NotFound)?.0.clone().into())
    }

    fn write(&mut self, name: &str, bytes: &[u8]) -> io::Result<()> {
        self.texts().insert(name.into(), (String::from_utf8_lossy(bytes).into(), true));
        Ok(())
    }
}
