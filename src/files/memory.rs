//! Files that are not on a disk.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::path::inner_path;
use crate::sorting::Inserted;

/// A file's bytes. A clone shares them.
#[derive(Clone)]
pub struct Bytes(Arc<Cow<'static, [u8]>>);

impl Bytes {
    pub fn new(bytes: impl Into<Cow<'static, [u8]>>) -> Self {
        Self(Arc::new(bytes.into()))
    }
}

impl AsRef<[u8]> for Bytes {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

/// Files that seem to lie in the folder `top`, outside which there is nothing.
#[derive(Clone)]
pub struct Memory {
    /// A zip's own path, or else empty.
    pub top: PathBuf,
    /// By [`inner_path`].
    files: Arc<BTreeMap<String, Bytes>>,
}

impl Memory {
    /// The paths lead from `top`. One that leads above it is left out.
    pub fn new<P, B>(top: &Path, files: impl IntoIterator<Item = (P, B)>) -> Self
    where
        P: AsRef<Path>,
        B: Into<Cow<'static, [u8]>>,
    {
        let entry = |(path, bytes): (P, B)| Some((inner_path(path.as_ref())?, Bytes::new(bytes)));
        Self { top: top.into(), files: Arc::new(files.into_iter().filter_map(entry).inserted()) }
    }

    pub fn count(&self) -> usize {
        self.files.len()
    }

    /// A path from the top.
    pub fn inner(&self, path: &Path) -> Option<String> {
        inner_path(path.strip_prefix(&self.top).ok()?)
    }

    pub fn get(&self, path: &Path) -> Option<Bytes> {
        self.files.get(&self.inner(path)?).cloned()
    }

    /// The paths of the files below a folder, from that folder.
    pub fn paths_under<'a>(&'a self, folder: &Path) -> impl Iterator<Item = &'a str> + use<'a> {
        self.inner(folder).into_iter().flat_map(|folder| {
            let prefix = if folder.is_empty() { folder } else { folder + "/" };
            self.files.range(prefix.clone()..).map_while(move |(path, _)| path.strip_prefix(&prefix))
        })
    }
}
