//! Map files. Each format has a reader that makes a [`Map`] and tells a [`Report`] what it finds.

mod border;
#[cfg(feature = "game")]
pub(crate) mod campaign;
mod cub;
pub(crate) mod find;
mod images;
mod json;
mod native;
mod options;
mod plain;
mod recognition;
mod report;
mod review;
mod rows;
#[cfg(feature = "game")]
pub(crate) mod script;
mod spaces;
mod start;
mod survey;
pub(crate) mod text;
mod tiled;
pub(crate) mod wad;
mod words;

use std::path::Path;

use crate::error::{Problem, Result};
use crate::files::{Assets, Text};
use crate::map::Map;
#[cfg(feature = "game")]
pub(crate) use cub::open_to_sky;
#[cfg(feature = "game")]
pub use native::vocabulary::vocabulary;
#[cfg(feature = "game")]
pub(crate) use native::{
    rules::built_in as built_in_rules,
    write::{Folder, Locator},
};
pub use options::LoadOptions;
use recognition::read_map;
use report::{Host, Purpose, Report};
use text::{playable, read};

impl Map {
    /// Reads a native map, a plain grid, a level in JSON, a cub3D file, a Tiled map or a WAD's first level,
    /// recognised by content, or a folder or a zip that holds one.
    ///
    /// # Errors
    /// If the map cannot be played. The error lists all its problems.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        Assets::default().map(path)
    }

    /// As [`load`](Self::load), for text in memory. `path` names the map in messages, and images
    /// are looked for beside it; no such file need exist.
    ///
    /// ```
    /// let map = skycaster::Map::parse("#####\n#P..#\n#####", "hall.txt")?;
    /// assert_eq!((map.width(), map.start.x, map.start.heading), (5, 1.5, 90.0));
    /// # Ok::<(), skycaster::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the map cannot be played. The error lists all its problems.
    pub fn parse(text: &str, path: impl AsRef<Path>) -> Result<Self> {
        let text = Text { text: text.into(), is_lossy: false };
        let reader = |report: &Report| read_map(report, Purpose::Play);
        playable(read(&Assets::default(), &text, path.as_ref(), None, reader).into_map())
    }

    /// Reads a map to find all that is wrong with it: its errors, its warnings and
    /// the areas that cannot be reached. The problems come in the order of the file.
    ///
    /// The map is returned whenever its grid could be read. If a problem
    /// [is an error](Problem::is_error), that map is a best guess, to draw a plan from.
    pub fn inspect(path: impl AsRef<Path>) -> (Option<Self>, Vec<Problem>) {
        read_given(&Assets::default(), path.as_ref(), Purpose::Inspect)
    }
}

impl Assets {
    /// As [`Map::load`], from these files. See the example on [`Assets`].
    ///
    /// # Errors
    /// If the map cannot be played. The error lists all its problems.
    pub fn map(&self, path: impl AsRef<Path>) -> Result<Map> {
        playable(read_given(self, path.as_ref(), Purpose::Play))
    }
}

/// A map that a caller names, which may be in a folder or a zip.
fn read_given(assets: &Assets, path: &Path, purpose: Purpose) -> (Option<Map>, Vec<Problem>) {
    match find::open(assets, &assets.locate(path)) {
        Ok((assets, path)) => read_file(&assets, &path, purpose, None),
        Err(error) => (None, error.problems().to_vec()),
    }
}

fn read_file(
    assets: &Assets,
    path: &Path,
    purpose: Purpose,
    host: Option<&Host>,
) -> (Option<Map>, Vec<Problem>) {
    if let Some((wad, level)) = wad::split(assets, path) {
        return match wad::read_map(assets, wad, level.as_deref()) {
            Ok(map) => (Some(map.clone()), map.warnings),
            Err(error) => (None, error.problems().to_vec()),
        };
    }
    match Text::of_map(assets, path) {
        Ok(text) => read(assets, &text, path, host, |report| read_map(report, purpose)).into_map(),
        Err(error) => (None, error.problems().to_vec()),
    }
}
