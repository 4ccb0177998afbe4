//! What one set of files keeps of its WADs, so that each is read once.

use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use super::directory::Wad;
use super::library::Library;

/// The WADs that have been opened, by their identities. One that is here can be reached even from a zip.
#[derive(Default)]
pub struct Wads {
    pub(super) files: Mutex<Vec<(PathBuf, Arc<Wad>)>>,
    pub(super) libraries: Mutex<Vec<Arc<Library>>>,
}
