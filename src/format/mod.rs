//! Map files. Each format has a reader that makes a [`Map`] and tells a [`Report`] what it finds.

mod area;
mod border;
#[cfg(feature = "game")]
pub(crate) mod campaign;
mod cub;
mod images;
mod json;
mod native;
mod options;
pub(crate) mod pack;
#[cfg(feature = "game")]
mod peace;
mod plain;
mod report;
mod review;
mod rows;
#[cfg(feature = "game")]
pub(crate) mod script;
mod start;
mod survey;
mod tiled;
mod wad;
mod words;

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use crate::error::{Error, ErrorKind, Problem, Result};
use crate::files::{Assets, Text};
use crate::limits;
use crate::map::Map;
#[cfg(feature = "game")]
pub(crate) use cub::open_to_sky;
use json::{Json, Members};
#[cfg(feature = "game")]
pub use native::vocabulary::vocabulary;
#[cfg(feature = "game")]
pub(crate) use native::{game::Campaign, rules::built_in as built_in_rules, write::Folder};
pub use options::LoadOptions;
pub(crate) use options::{place_of_level, place_of_skill};
use report::{Host, Purpose, Report};

/// Room for a full grid, its layers and every thing with every key on a line of its own.
const LINES: usize = 2_000_000;

/// A plain or cub3D file has only its grid, perhaps double-spaced, and a few lines around it.
const GRID_FILE_LINES: usize = 8 * limits::GRID_SIDE;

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

/// What was read, unless a problem is an error.
pub(crate) fn playable<T>((value, problems): (Option<T>, Vec<Problem>)) -> Result<T> {
    value.filter(|_| !problems.iter().any(Problem::is_error)).ok_or_else(|| Error::from_problems(problems))
}

/// A map that a caller names, which may be in a folder or a zip.
fn read_given(assets: &Assets, path: &Path, purpose: Purpose) -> (Option<Map>, Vec<Problem>) {
    match pack::open(assets, &assets.locate(path)) {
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

impl Text {
    fn of_map(assets: &Assets, path: &Path) -> Result<Self> {
        assets.given_bytes(path, limits::MAP_FILE_BYTES).map(|bytes| Self::new(&bytes))
    }
}

/// What a reader made of a text, what it found wrong, and the files that it read or looked for.
struct Outcome<T> {
    value: Option<T>,
    problems: Vec<Problem>,
    files: Vec<PathBuf>,
}

impl Outcome<Map> {
    fn into_map(self) -> (Option<Map>, Vec<Problem>) {
        let warnings = self.problems.iter().filter(|problem| problem.is_warning()).cloned().collect();
        (self.value.map(|map| Map { warnings, files: self.files, ..map }), self.problems)
    }
}

fn read<T>(
    assets: &Assets,
    Text { text, is_lossy }: &Text,
    path: &Path,
    host: Option<&Host>,
    reader: impl FnOnce(&Report) -> Option<T>,
) -> Outcome<T> {
    let text = unix_lines(text.trim_start_matches('\u{feff}'));
    let text = json::tidied(&text).map_or(text, Cow::Owned);
    let report = Report::new(&text, path, assets, host);
    let value = match why_not_a_map(&text) {
        Some(problem) => report.refuse(problem),
        None => {
            if let Some(place) = is_lossy.then(|| text.matches(char::REPLACEMENT_CHARACTER).next()).flatten()
            {
                let problem = Problem::warning("the file is not UTF-8, so this character is lost");
                report.add_at(place, problem.help("save it as UTF-8"));
            }
            reader(&report)
        }
    };
    let (problems, files) = report.finish();
    Outcome { value, problems, files }
}

fn read_map(report: &Report, purpose: Purpose) -> Option<Map> {
    if native::is_game(report) {
        return report.refuse(Problem::error("is a game, not a map").help("its `levels` are the maps"));
    }
    if ["skycaster-recording", "skycaster-save"].iter().any(|mark| report.text.starts_with(mark)) {
        let help = "`skycaster replay` runs a recording, and the menu loads a saved game";
        return report.refuse(Problem::error("is a recording or a saved game, not a map").help(help));
    }
    if tiled::from_xml::is_xml(report.text) {
        return tiled::read(tiled::from_xml::parse(report.text), report, purpose);
    }
    if plain::recipe::is_recipe(report.text) {
        return plain::recipe::read(report).inspect(|map| review::grid(map, purpose, report));
    }
    let body = json::body(report.text);
    let is_object = json::starts_as_object(body);
    if is_object || body.trim_ascii_start().starts_with('[') {
        match Json::parse(body) {
            Ok((root, members)) => return read_json(root, members, report, purpose),
            // JavaScript and Python allow what JSON does not, but no editor saves a level that way.
            Err(flaw)
                if is_object && (!flaw.is_allowed_in_code() || report.text.contains("\"tilesets\"")) =>
            {
                return report.refuse_at(flaw.place, flaw.problem);
            }
            Err(_) => {}
        }
    }
    let is_long = || report.text.lines().filter(|line| !line.is_empty()).nth(GRID_FILE_LINES).is_some();
    let is_ini = || !native::names_cells(report.text) && !is_long() && plain::has_bare_rows(report.text);
    if native::is_native(report) && !is_ini() {
        native::read(report, purpose)
    } else if is_long() {
        report.refuse(rows::too_many("rows"))
    } else if cub::is_cub(report) {
        cub::read(report).inspect(|map| review::grid(map, purpose, report))
    } else {
        plain::read(None, &Default::default(), report).inspect(|map| review::grid(map, purpose, report))
    }
}

fn read_json<'a>(root: Json<'a>, members: Members<'a>, report: &Report<'a>, purpose: Purpose) -> Option<Map> {
    let has = |keys: &[&str]| members.iter().any(|(key, _)| keys.contains(&key.as_str()));
    if has(&["__header__", "layerInstances"]) || has(&["defs"]) && has(&["levels", "worlds"]) {
        let problem = Problem::error("is an LDtk project, which is not read").of_kind(ErrorKind::Unsupported);
        report.refuse(problem.help("have LDtk export Tiled files, and give one of those"))
    } else if has(&["tiledversion", "tilesets"]) || has(&["tilewidth"]) && has(&["layers", "tilecount"]) {
        tiled::read(tiled::from_json::root(root, members), report, purpose)
    } else {
        plain::read(Some((root, members)), &Default::default(), report)
            .inspect(|map| review::grid(map, purpose, report))
    }
}

fn unix_lines(text: &str) -> Cow<'_, str> {
    match (text.contains('\r'), text.contains('\n')) {
        (false, _) => text.into(),
        (true, true) => text.replace('\r', "").into(),
        (true, false) => text.replace('\r', "\n").into(),
    }
}

fn why_not_a_map(text: &str) -> Option<Problem> {
    const SIGNATURES: [(&str, &str); 3] = [
        ("IWAD", "a WAD that is not in a file"),
        ("PWAD", "a WAD that is not in a file"),
        ("TED5v1.0", "Wolfenstein 3D's GAMEMAPS"),
    ];
    if text.contains('\0') {
        Some(match SIGNATURES.iter().find(|(signature, _)| text.starts_with(signature)) {
            Some((_, name)) => Problem::error(format!("is {name}, which is not read"))
                .of_kind(ErrorKind::Unsupported)
                .help("a map is native TOML, a plain grid, JSON, or a cub3D, Tiled or WAD file"),
            None => Problem::error("is a binary file, not a map").help("a map is text, saved as UTF-8"),
        })
    } else if text.trim_ascii().is_empty() {
        Some(Problem::error("is empty").help("a map needs at least a grid of cells"))
    } else if text.bytes().filter(|&byte| byte == b'\n').count() > LINES {
        Some(Problem::too_large(format!("has more than the limit of {LINES} lines")))
    } else {
        None
    }
}
