//! What every reader of text begins and ends with: a tidy text, and all that was found in it.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use super::json;
use super::report::{Host, Report};
use crate::error::{Error, ErrorKind, Problem, Result};
use crate::files::{Assets, Text};
use crate::limits;
use crate::map::Map;

/// Room for a full grid, its layers and every thing with every key on a line of its own.
pub const LINES: usize = 2_000_000;

/// A plain or cub3D file has only its grid, perhaps double-spaced, and a few lines around it.
pub const GRID_FILE_LINES: usize = 8 * limits::GRID_SIDE;

/// What was read, unless a problem is an error.
pub fn playable<T>((value, problems): (Option<T>, Vec<Problem>)) -> Result<T> {
    value.filter(|_| !problems.iter().any(Problem::is_error)).ok_or_else(|| Error::from_problems(problems))
}

impl Text {
    pub fn of_map(assets: &Assets, path: &Path) -> Result<Self> {
        assets.given_bytes(path, limits::MAP_FILE_BYTES).map(|bytes| Self::new(&bytes))
    }
}

/// What a reader made of a text, what it found wrong, and the files that it read or looked for.
pub struct Outcome<T> {
    pub value: Option<T>,
    pub problems: Vec<Problem>,
    pub files: Vec<PathBuf>,
}

impl Outcome<Map> {
    pub fn into_map(self) -> (Option<Map>, Vec<Problem>) {
        let warnings = self.problems.iter().filter(|problem| problem.is_warning()).cloned().collect();
        (self.value.map(|map| Map { warnings, files: self.files, ..map }), self.problems)
    }
}

pub fn read<T>(
    assets: &Assets,
    Text { text, is_lossy }: &Text,
    path: &Path,
    host: Option<&Host>,
    reader: impl FnOnce(&Report) -> Option<T>,
) -> Outcome<T> {
    let text = unix_lines(text.trim_start_matches('\u{feff}'));
    let text = json::tidied(&text).map_or(text, Cow::Owned);
    // A grid that is copied from a web page has no-break spaces. In a string or in XML they may be meant.
    let is_pasted = text.contains('\u{a0}') && !text.contains(['"', '\'', '<']);
    let text = if is_pasted { text.replace('\u{a0}', " ").into() } else { text };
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
