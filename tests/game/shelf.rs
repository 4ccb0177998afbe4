//! A storage that several sessions can share.

use std::collections::BTreeMap;
use std::io;
use std::sync::{Arc, Mutex};

use skycaster::game::Storage;

/// The files, and the front end's own name for the game.
#[derive(Clone, Default)]
pub struct Shelf(pub Arc<Mutex<BTreeMap<String, Vec<u8>>>>, pub Option<String>);

impl Shelf {
    pub fn text(&mut self, name: &str) -> String {
        String::from_utf8(self.read(name).unwrap()).unwrap()
    }
}

impl Storage for Shelf {
    fn read(&mut self, name: &str) -> io::Result<Vec<u8>> {
        self.0.lock().unwrap().get(name).cloned().ok_or(io::ErrorKind::NotFound.into())
    }

    fn write(&mut self, name: &str, bytes: &[u8]) -> io::Result<()> {
        self.0.lock().unwrap().insert(name.into(), bytes.into());
        Ok(())
    }

    fn names(&mut self) -> Vec<String> {
        self.0.lock().unwrap().keys().cloned().collect()
    }

    /// An hour passes with each file that is added.
    fn now(&mut self) -> Option<u64> {
        Some(3600 * self.0.lock().unwrap().len() as u64)
    }

    fn game(&mut self) -> Option<String> {
        self.1.clone()
    }
}
