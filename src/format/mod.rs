//! Map files. Each format has a reader that makes a [`Map`] and tells a [`Report`] what it finds.

mod area;
mod border;
mod cub;
mod images;
mod native;
mod plain;
mod report;
mod rows;
mod start;
mod survey;
mod tiled;

use std::borrow::Cow;
use std::path::Path;

use crate::error::{Error, Problem, Result};
use crate::map::Map;
use crate::{files, limits};
use report::Report;

/// Room for a full grid, its layers and every thing with every key on a line of its own.
const LINES: usize = 2_000_000;

/// A plain or cub3D file has only its grid, perhaps double-spaced, and a few lines around it.
const GRID_FILE_LINES: usize = 8 * limits::GRID_SIDE;

/// What the map is read for.
#[derive(Clone, Copy, PartialEq)]
enum Purpose {
    Play,
    /// A native map's unreadable images are replaced.
    Replay,
    /// A native map's design is reviewed too.
    Inspect,
}

impl Map {
    /// Reads a native map, a plain grid, a cub3D file or a Tiled map, recognised by content.
    ///
    /// # Errors
    /// If the map cannot be played. The error lists all its problems.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        Self::parse(&files::read_text(path.as_ref(), limits::MAP_FILE_BYTES)?, path)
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
        playable(read(text, path.as_ref(), Purpose::Play))
    }

    /// As [`parse`](Self::parse), but a native map's unreadable image or sky is replaced by a
    /// built-in one, with a warning. This suits text that has outlived its folder.
    ///
    /// # Errors
    /// If the map cannot be played for any other reason.
    pub fn parse_with_stand_ins(text: &str, path: impl AsRef<Path>) -> Result<Self> {
        playable(read(text, path.as_ref(), Purpose::Replay))
    }

    /// Reads a map to find all that is wrong with it: its errors, its warnings and, for a native
    /// map, the areas that cannot be reached. The problems come in the order of the file.
    ///
    /// The map is returned whenever its grid could be read. If a problem
    /// [is an error](Problem::is_error), that map is a best guess, to draw a plan from.
    pub fn inspect(path: impl AsRef<Path>) -> (Option<Self>, Vec<Problem>) {
        match files::read_text(path.as_ref(), limits::MAP_FILE_BYTES) {
            Ok(text) => read(&text, path.as_ref(), Purpose::Inspect),
            Err(error) => (None, error.problems().to_vec()),
        }
    }
}

fn playable((map, problems): (Option<Map>, Vec<Problem>)) -> Result<Map> {
    map.filter(|_| !problems.iter().any(Problem::is_error)).ok_or_else(|| Error::from_problems(problems))
}

fn read(text: &str, path: &Path, purpose: Purpose) -> (Option<Map>, Vec<Problem>) {
    let text = unix_lines(text.trim_start_matches('\u{feff}'));
    let report = Report::new(&text, path);
    let mut map = match why_not_a_map(&text) {
        Some(problem) => report.refuse(problem),
        None if tiled::is_xml(&text) => tiled::read(&report),
        None if native::is_native(&report) => native::read(&report, purpose),
        None if text.lines().filter(|line| !line.is_empty()).nth(GRID_FILE_LINES).is_some() => {
            report.refuse(rows::too_many("rows"))
        }
        None if cub::is_cub(&report) => cub::read(&report),
        None => plain::read(&report),
    };
    let (problems, files) = report.finish();
    if let Some(map) = &mut map {
        map.warnings = problems.iter().filter(|problem| !problem.is_error()).cloned().collect();
        map.files = files;
    }
    (map, problems)
}

fn unix_lines(text: &str) -> Cow<'_, str> {
    match (text.contains('\r'), text.contains('\n')) {
        (false, _) => text.into(),
        (true, true) => text.replace('\r', "").into(),
        (true, false) => text.replace('\r', "\n").into(),
    }
}

fn why_not_a_map(text: &str) -> Option<Problem> {
    if text.contains('\0') {
        Some(Problem::error("is a binary file, not a map").help("a map is text, saved as UTF-8"))
    } else if text.trim_ascii().is_empty() {
        Some(Problem::error("is empty").help("a map needs at least a grid of cells"))
    } else if text.bytes().filter(|&byte| byte == b'\n').count() > LINES {
        Some(Problem::error(format!("has more than the limit of {LINES} lines")))
    } else {
        None
    }
}
