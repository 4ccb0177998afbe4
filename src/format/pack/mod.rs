//! A game in a zip: finding it, and putting it there.

#[cfg(feature = "game")]
pub mod gather;

use std::path::{Path, PathBuf};

use super::report::Report;
use super::{Purpose, native, playable, read, read_file};
use crate::error::{Error, Problem, Result, quote};
use crate::files::{Assets, Text, is_image_name};
use crate::limits;

const GAME_FILE: &str = "game.toml";
/// A file at the top that holds the path of the game, for a zip that has other maps beside it.
const POINTER_FILE: &str = ".skycaster-main";
/// The most files that are read to find the one map among them.
const MOST_TRIED: usize = 16;

/// The files that a user's path has in reach, and its game or map. Those of a zip are its own alone.
pub fn open(assets: &Assets, path: &Path) -> Result<(Assets, PathBuf)> {
    if !assets.is_zip(path) {
        return Ok((assets.confined_to_zip(path).unwrap_or_else(|| assets.clone()), path.into()));
    }
    let inside = assets.unzip(path)?;
    let game = find_game(&inside, path)?;
    Ok((inside, game))
}

/// The one that is pointed to. Or else `game.toml`, the only game or the only map, at the top or in the only folder.
fn find_game(assets: &Assets, top: &Path) -> Result<PathBuf> {
    let pointer = assets.bytes(&top.join(POINTER_FILE), 4096).unwrap_or_default();
    let named = top.join(Text::new(&pointer).text.trim());
    if assets.is_file(&named) && named != top {
        return Ok(named);
    }
    let list = |folder: &Path| -> Result<(Vec<_>, Vec<_>)> {
        let names = assets.names(folder, limits::PACK_ENTRIES)?;
        let shown = names.iter().filter(|name| !name.to_string_lossy().starts_with('.'));
        Ok(shown.map(|name| folder.join(name)).partition(|path| assets.is_file(path)))
    };
    let (mut files, folders) = list(top)?;
    if let [only] = &folders[..] {
        files.extend(list(only)?.0);
    }
    files.retain(|path| may_be_map(path));
    if let Some(game) = files.iter().find(|path| path.ends_with(GAME_FILE)) {
        return Ok(game.clone());
    }
    let looks = |path: &Path, test: fn(&Report) -> bool| {
        let read = |text| read(assets, &text, path, None, |report| Some(test(report))).value;
        Text::of_map(assets, path).ok().and_then(read) == Some(true)
    };
    let is_game = |path: &Path| looks(path, native::is_game);
    // A level of a game may not load without that, and is a map all the same.
    let is_map = |path: &Path| {
        looks(path, native::is_native) || playable(read_file(assets, path, Purpose::Play, None)).is_ok()
    };
    let is_at_top = |path: &Path| path.parent() == Some(top);
    for test in [&is_game as &dyn Fn(&Path) -> bool, &is_map, &is_at_top] {
        if (2..=MOST_TRIED).contains(&files.len()) {
            let passed: Vec<_> = files.iter().filter(|path| test(path)).cloned().collect();
            files = if passed.is_empty() { files } else { passed };
        }
    }
    let name = |path: &PathBuf| quote(&path.file_name().unwrap_or_default().to_string_lossy());
    let fault = match &files[..] {
        [only] => return Ok(only.clone()),
        [] => "holds no map, at its top or in its only folder".into(),
        [one, other, ..] => format!("holds more than one map, such as {} and {}", name(one), name(other)),
    };
    let help = format!(
        "its game is `{GAME_FILE}` or its only map; to choose one, give its path as if the zip were a folder"
    );
    Err(Error::from(Problem::error(fault).help(help).in_file(top)))
}

/// Not a picture, a sound, a tileset or the papers that go with a download.
fn may_be_map(path: &Path) -> bool {
    let part = |part: Option<&std::ffi::OsStr>| part.unwrap_or_default().to_string_lossy().to_lowercase();
    let others =
        ["wav", "ogg", "x", "tsx", "tsj", "tx", "tj", "md", "html", "pdf", "rec", "save", "db", "ini"];
    !is_image_name(path)
        && !others.contains(&&*part(path.extension()))
        && !["readme", "license", "licence", "copying", "credits"].contains(&&*part(path.file_stem()))
}
