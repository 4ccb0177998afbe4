//! Gathers a file's problems, so that all are told at once.

use std::cell::{Cell, RefCell};
use std::ops::Range;
use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;

use crate::error::{Problem, misspelt, quote};
use crate::files::Assets;
use crate::map::rules::Rules;
use crate::sorting::Arrange;
use crate::world::terrain::Terrain;

/// What the map is read for.
#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Play,
    /// A native map's unreadable images are replaced, and the names in its rules are not looked up.
    Replay,
    /// As for play, but its `set`s are not tried beforehand, since an editor waits.
    #[cfg_attr(not(feature = "game"), allow(dead_code))]
    Revise,
    /// Its design is reviewed too.
    Inspect,
}

/// What a level is told of its game, and what it leaves for the next.
#[derive(Default)]
pub struct Host {
    pub is_inspecting: bool,
    /// The game file's rules and `levels`. A lone map has neither.
    pub rules: Rules,
    pub levels: Vec<String>,
    /// The items that earlier levels may have given, and the memory that their textures take.
    pub carried: RefCell<FxHashSet<String>>,
    pub texture_bytes: Cell<u64>,
    /// Whether a level so far leads to another by its name, so that the order of play is not known.
    pub revisits: Cell<bool>,
    /// That of the last level, if reading had to compile it.
    pub terrain: Cell<Option<Terrain>>,
}

/// A problem's place is given as a slice of [`text`](Self::text), so readers carry no offsets.
pub struct Report<'a> {
    pub text: &'a str,
    pub path: &'a Path,
    /// Where the files that it names come from.
    pub assets: &'a Assets,
    /// The game that it is read for. A library user's map has none.
    pub host: Option<&'a Host>,
    found: RefCell<Vec<(Option<Range<usize>>, Problem)>>,
    errors: Cell<usize>,
    warnings: Cell<usize>,
    files: RefCell<FxHashSet<PathBuf>>,
    /// During an [`attempt`](Self::attempt), whether it has failed.
    has_failed: Cell<Option<bool>>,
    told: RefCell<FxHashSet<String>>,
}

impl<'a> Report<'a> {
    /// The most errors, and the most warnings, that are kept.
    pub const KEPT: usize = 50;

    pub fn new(text: &'a str, path: &'a Path, assets: &'a Assets, host: Option<&'a Host>) -> Self {
        let (found, errors, warnings, files, has_failed, told) = Default::default();
        Self { text, path, assets, host, found, errors, warnings, files, has_failed, told }
    }

    /// A report on the same text, for reading something ahead of its turn.
    pub fn unheard(&self) -> Self {
        Self::new(self.text, self.path, self.assets, self.host)
    }

    /// The folder that the map's paths start from.
    pub fn folder(&self) -> &'a Path {
        self.path.parent().unwrap_or(Path::new(""))
    }

    /// Adds a problem of the whole file.
    pub fn add(&self, problem: Problem) {
        self.keep(None, problem);
    }

    /// Adds a problem at `place`. If that is no slice of the text, it is one of the whole file.
    pub fn add_at(&self, place: &str, problem: Problem) {
        self.keep(self.span(place), problem);
    }

    /// The bytes of the text that a place is, if it is a slice of it.
    pub fn span(&self, place: &str) -> Option<Range<usize>> {
        let start = place.as_ptr().addr().wrapping_sub(self.text.as_ptr().addr());
        (start <= self.text.len()).then(|| start..start + place.len())
    }

    /// Adds the error that leaves a reader with nothing to return.
    pub fn refuse<T>(&self, problem: Problem) -> Option<T> {
        self.add(problem);
        None
    }

    pub fn refuse_at<T>(&self, place: &str, problem: Problem) -> Option<T> {
        self.add_at(place, problem);
        None
    }

    /// Adds a problem, unless one with the same message has been added in this way.
    pub fn add_once(&self, place: &str, problem: Problem) {
        if self.is_news(&problem) {
            self.add_at(place, problem);
        }
    }

    fn is_news(&self, warning: &Problem) -> bool {
        self.takes_warnings() && self.told.borrow_mut().insert(warning.message().into())
    }

    /// Reads something that the map can do without. If that fails, its errors are only warnings.
    pub fn attempt<T>(&self, read: impl FnOnce() -> Option<T>) -> Option<T> {
        let outer = self.has_failed.replace(Some(false));
        let value = read();
        let has_failed = self.has_failed.replace(outer);
        value.filter(|_| has_failed == Some(false))
    }

    fn keep(&self, span: Option<Range<usize>>, mut problem: Problem) {
        if problem.is_error() && self.has_failed.get().is_some() {
            self.has_failed.set(Some(true));
            problem = problem.forgiven();
            if !self.is_news(&problem) {
                return;
            }
        }
        let count = if problem.is_error() { &self.errors } else { &self.warnings };
        let is_note = !problem.is_error() && !problem.is_warning();
        count.set(count.get() + usize::from(!is_note));
        if count.get() <= Self::KEPT {
            self.found.borrow_mut().push((span, problem));
        }
    }

    pub fn error_count(&self) -> usize {
        self.errors.get()
    }

    pub fn has_errors(&self) -> bool {
        self.errors.get() > 0
    }

    /// Whether further errors would go untold, so that reading may as well stop.
    pub fn is_full(&self) -> bool {
        self.errors.get() > Self::KEPT
    }

    /// Whether a further warning would be told, or at least counted as left out.
    pub fn takes_warnings(&self) -> bool {
        self.warnings.get() <= Self::KEPT
    }

    /// Notes a file that was read or looked for.
    pub fn depends_on(&self, path: &Path) {
        let mut files = self.files.borrow_mut();
        if files.insert(path.into()) {
            files.extend(self.assets.wad_around(path).map(Into::into));
        }
    }

    /// The problems in the order of the text, and the files with the map first.
    pub fn finish(self) -> (Vec<Problem>, Vec<PathBuf>) {
        let mut found = self.found.into_inner();
        found.arrange_by_key(|(span, _)| span.as_ref().map(|span| span.start));
        let mut cursor = Cursor { text: self.text, offset: 0, line: 1, column: 1 };
        let mut problems: Vec<Problem> = (found.into_iter())
            .map(|(span, problem)| match span {
                Some(span) => cursor.place(problem, span),
                None => problem,
            })
            .collect();
        if self.errors.get() > Self::KEPT {
            problems.push(Problem::error(format!("only the first {} errors are shown", Self::KEPT)));
        }
        if self.warnings.get() > Self::KEPT {
            problems.push(Problem::warning(format!("only the first {} warnings are shown", Self::KEPT)));
        }
        let mut files: Vec<PathBuf> = self.files.into_inner().into_iter().collect();
        files.sort_unstable();
        files.insert(0, self.path.into());
        (problems.into_iter().map(|problem| problem.in_file(self.path)).collect(), files)
    }
}

/// Counts lines and columns in one pass over the text, however many problems there are.
struct Cursor<'a> {
    text: &'a str,
    offset: usize,
    line: usize,
    column: usize,
}

impl Cursor<'_> {
    /// More bytes than a problem shows on either side of its start.
    const WINDOW: usize = 1024;

    fn place(&mut self, problem: Problem, span: Range<usize>) -> Problem {
        let passed = &self.text[self.offset..span.start];
        self.offset = span.start;
        self.line += passed.bytes().filter(|&byte| byte == b'\n').count();
        self.column = match passed.rsplit_once('\n') {
            Some((_, last)) => 1 + last.chars().count(),
            None => self.column + passed.chars().count(),
        };
        let before =
            &self.text[self.text.floor_char_boundary(span.start.saturating_sub(Self::WINDOW))..span.start];
        let before = before.rsplit_once('\n').map_or(before, |(_, last)| last);
        let rest = &self.text[span.start..self.text.floor_char_boundary(span.start + Self::WINDOW)];
        let rest = rest.split_once('\n').map_or(rest, |(first, _)| first);
        let (marked, after) = rest.split_at(span.len().min(rest.len()));
        problem.on_line(self.line, self.column, [before, marked, after])
    }
}

/// The help for an unknown name: the one of the `known` ones that it is a slip for, or else all of them.
pub fn suggest<'k>(name: &str, known: impl IntoIterator<Item = &'k str>) -> String {
    let known: Vec<&str> = known.into_iter().collect();
    match misspelt(name, known.iter().copied()) {
        Some(meant) => format!("did you mean {}?", quote(meant)),
        None => format!("it can be one of: {}", known[..known.len().min(100)].join(", ")),
    }
}
