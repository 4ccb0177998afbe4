//! A game in a zip or a folder: finding it, and putting it in a zip.

#[cfg(feature = "game")]
mod extracts;
mod find;
#[cfg(feature = "game")]
pub mod gather;

use std::path::{Path, PathBuf};

use crate::error::Result;
use crate::files::Assets;

const GAME_FILE: &str = "game.toml";
/// A file at the top that holds the path of the game, for a zip that has other maps beside it.
const POINTER_FILE: &str = ".skycaster-main";

/// The files that a user's path has in reach, and its game or map. Those of a zip are its own alone.
pub fn open(assets: &Assets, path: &Path) -> Result<(Assets, PathBuf)> {
    let is_zip = assets.is_zip(path);
    let inside = match is_zip {
        true => assets.unzip(path)?,
        false => assets.confined_to_zip(path).unwrap_or_else(|| assets.afresh()),
    };
    let game = if is_zip || inside.is_folder(path) { find::game(&inside, path)? } else { path.into() };
    Ok((inside, game))
}
