//! The game or the map among a project's files.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use crate::error::{Error, Problem, Result, quote};
use crate::files::{Assets, Text, is_image_name};
use crate::format::plain::recipe_file;
use crate::format::recognition::read_map;
use crate::format::text::{playable, read};
use crate::format::{Purpose, cub, native};
use crate::limits;
use crate::sorting::Arrange;

pub const GAME_FILE: &str = "game.toml";
/// A file at the top that holds the path of the game, for a zip that has other maps beside it.
const POINTER_FILE: &str = ".skycaster-main";

/// How many folders down a game is looked for.
const DEPTH: usize = 4;
/// The most files of one depth that are read to tell what they are.
const MOST_TRIED: usize = 64;

/// A program's source, which may have a level in it but yields to any map file.
const SOURCES: [&str; 12] = ["c", "h", "cc", "cpp", "hpp", "cs", "java", "js", "ts", "py", "rs", "lua"];
/// Those that only a map has.
const MAP_EXTENSIONS: [&str; 4] = ["toml", "tmx", "tmj", "cub"];
const OTHER_EXTENSIONS: [&str; 27] = [
    "wav", "opus", "ogg", "mp3", "flac", "x", "tsx", "tsj", "tx", "tj", "md", "html", "css", "pdf", "rec",
    "save", "db", "ini", "lock", "sh", "bat", "o", "a", "exe", "dll", "ttf", "zip",
];
const OTHER_NAMES: [&str; 11] = [
    "readme",
    "license",
    "licence",
    "copying",
    "credits",
    "author",
    "authors",
    "makefile",
    "cmakelists",
    "cargo",
    "package",
];

/// The files that a user's path has in reach, and its game or map. Those of a zip are its own alone.
pub fn open(assets: &Assets, path: &Path) -> Result<(Assets, PathBuf)> {
    let is_zip = assets.is_zip(path);
    let inside = match is_zip {
        true => assets.unzip(path)?,
        false => assets.confined_to_zip(path).unwrap_or_else(|| assets.afresh()),
    };
    let game = if is_zip || inside.is_folder(path) { game(&inside, path)? } else { path.into() };
    Ok((inside, game))
}

/// The one that is pointed to. Or else `game.toml`, the only game or the only map, of those nearest the top.
fn game(assets: &Assets, top: &Path) -> Result<PathBuf> {
    let pointer = assets.bytes(&top.join(POINTER_FILE), 4096).unwrap_or_default();
    let pointed = top.join(Text::new(&pointer).text.trim());
    if assets.is_file(&pointed) && pointed != top {
        return Ok(pointed);
    }
    let tiers = tiers(assets, top)?;
    let named =
        tiers.iter().map(|files| files.iter().filter(|it| it.ends_with(GAME_FILE)).cloned().collect());
    let games = tiers.iter().map(|files| {
        files.iter().take(MOST_TRIED).filter(|path| is_game(assets, path)).cloned().collect::<Vec<_>>()
    });
    let (sources, data): (Vec<Vec<_>>, Vec<Vec<_>>) =
        tiers.iter().map(|files| files.iter().cloned().partition(|path| is_source(path))).unzip();
    let maps = data.iter().chain(&sources).map(|files| maps_or_wads(assets, files));
    // Where nothing loads, the only file that might have says why.
    let broken = Some(data.concat()).filter(|files| files.len() == 1);
    let found = named.chain(games).chain(maps).chain(broken).find(|files| !files.is_empty());
    let name = |path: &PathBuf| quote(&path.strip_prefix(top).unwrap_or(path).to_string_lossy());
    let fault = match &found.unwrap_or_default()[..] {
        [only] => return Ok(only.clone()),
        [] => "holds no map that can be read".into(),
        [one, other, ..] => format!("holds more than one map, such as {} and {}", name(one), name(other)),
    };
    let help = format!(
        "its game is `{GAME_FILE}` or its only map; to choose one, give its path, in which a zip is as a folder"
    );
    Err(Error::from(Problem::error(fault).help(help).in_file(top)))
}

/// The files that may be maps, for each depth, with TOML first.
fn tiers(assets: &Assets, top: &Path) -> Result<Vec<Vec<PathBuf>>> {
    let (mut tiers, mut folders, mut room) = (Vec::new(), vec![top.to_owned()], limits::PACK_ENTRIES);
    for depth in 0..=DEPTH {
        let mut paths = Vec::new();
        for folder in &folders {
            let names = assets
                .names(folder, room)
                .or_else(|cause| if depth == 0 { Err(cause) } else { Ok(vec![]) })?;
            room -= names.len();
            let shown = names.iter().filter(|name| !name.to_string_lossy().starts_with('.'));
            paths.extend(shown.map(|name| folder.join(name)));
        }
        (folders, paths) = paths.into_iter().partition(|path| assets.is_folder(path));
        paths.retain(|path| may_be_map(path) && assets.is_file(path));
        paths.arrange_by_key(|path| (lowercase(path.extension()) != "toml", is_source(path)));
        tiers.push(paths);
    }
    Ok(tiers)
}

fn is_game(assets: &Assets, path: &Path) -> bool {
    if assets.wad_mark(path).is_some() {
        return false;
    }
    let read = |text| read(assets, &text, path, None, |report| Some(native::is_game(report))).value;
    Text::of_map(assets, path).ok().and_then(read) == Some(true)
}

/// The text files beside a WAD are its papers, and an IWAD beside a PWAD is there for its pictures.
fn maps_or_wads(assets: &Assets, files: &[PathBuf]) -> Vec<PathBuf> {
    let (mut wads, mut others): (Vec<_>, Vec<_>) =
        files.iter().take(MOST_TRIED).cloned().partition(|path| assets.wad_mark(path).is_some());
    wads.retain(|path| assets.wad(path).map_or(true, |wad| !wad.levels.is_empty()));
    if wads.iter().any(|path| assets.wad_mark(path) == Some(false)) {
        wads.retain(|path| assets.wad_mark(path) == Some(false));
    }
    others.retain(|path| wads.is_empty() || MAP_EXTENSIONS.contains(&&*lowercase(path.extension())));
    Some(maps_among(assets, &others)).filter(|maps| !maps.is_empty()).unwrap_or(wads)
}

/// Up to two. A file that one map names is no other map.
fn maps_among(assets: &Assets, files: &[PathBuf]) -> Vec<PathBuf> {
    let (mut maps, mut named) = (Vec::new(), Vec::new());
    for path in files {
        if maps.len() == 2 || named.contains(&assets.real_path(path)) {
            continue;
        }
        let Ok(text) = Text::of_map(assets, path) else { continue };
        // A file that shows its format is a map even if it does not load, as a game's level may not.
        let mut shows_format = false;
        let outcome = read(assets, &text, path, None, |report| {
            let has_grid = report.text.contains("map") && native::is_native(report);
            shows_format = has_grid || cub::is_cub(report) || recipe_file::is_recipe(report.text);
            read_map(report, Purpose::Play)
        });
        if shows_format && !is_source(path) || playable((outcome.value, outcome.problems)).is_ok() {
            maps.push(path.clone());
            named.extend(outcome.files.iter().map(|file| assets.real_path(file)));
        }
    }
    maps
}

fn lowercase(part: Option<&OsStr>) -> String {
    part.unwrap_or_default().to_string_lossy().to_lowercase()
}

fn is_source(path: &Path) -> bool {
    SOURCES.contains(&&*lowercase(path.extension()))
}

/// Not a picture, a sound, a tileset or the papers that go with a project.
fn may_be_map(path: &Path) -> bool {
    !is_image_name(path)
        && !OTHER_EXTENSIONS.contains(&&*lowercase(path.extension()))
        && !OTHER_NAMES.contains(&&*lowercase(path.file_stem()))
}
