//! What went wrong, and where.

use std::fmt;
use std::ops::{Range, RangeInclusive};
use std::panic::AssertUnwindSafe;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

use crate::sorting::Arrange;

/// The most characters kept of a message or a path.
const MESSAGE_CHARS: usize = 400;
/// The most characters that a message quotes of a user's text.
const QUOTE_CHARS: usize = 60;
/// The characters of a line that are shown on either side of a problem's start.
const CONTEXT_CHARS: usize = 60;

/// The result of anything that reads, checks or writes.
pub type Result<T> = std::result::Result<T, Error>;

/// What sort of failure an [`Error`] is.
///
/// ```
/// use skycaster::{ErrorKind, Map};
///
/// let map = match Map::load("no-such-level.toml") {
///     Err(error) if error.kind() == ErrorKind::NotFound => Map::new(8, 8)?,
///     other => other?,
/// };
/// assert_eq!(map.width(), 8);
/// # Ok::<(), skycaster::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// No file or built-in has that name, or what an id named has been removed.
    NotFound,
    /// The system would not read or write a file, or start a thread.
    Io,
    /// A file or an argument is damaged, out of range or breaks a rule.
    Invalid,
    /// An input is past one of the stated limits on size.
    TooLarge,
    /// A format or version that is not read, or a kernel that the CPU lacks.
    Unsupported,
    /// A change to a world would leave a body with no room anywhere.
    NoRoom,
}

/// The failure in another crate that led to a problem. It is never changed once it is made.
#[derive(Clone, Debug)]
struct Cause(Arc<AssertUnwindSafe<Box<dyn std::error::Error + Send + Sync>>>);

/// A problem's message already says what its cause does.
impl PartialEq for Cause {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

/// One mistake or doubt in an input.
///
/// It displays as a compiler would show it: `error:` or `warning:`, the message, the line of the
/// file and what to do. All its text is short and free of control characters, whatever the input.
#[derive(Clone, Debug, PartialEq)]
pub struct Problem {
    is_error: bool,
    is_note: bool,
    kind: ErrorKind,
    cause: Option<Cause>,
    message: Box<str>,
    /// The keys of the map format that it is about, with the likeliest culprit first.
    keys: Box<[String]>,
    help: Option<Box<str>>,
    path: Option<PathBuf>,
    excerpt: Option<Box<Excerpt>>,
    cell: Option<(i32, i32)>,
}

/// The part of a line around a problem.
#[derive(Clone, Debug, PartialEq)]
struct Excerpt {
    line: usize,
    column: usize,
    text: String,
    /// The bytes of `text` to underline.
    mark: Range<usize>,
}

impl Problem {
    pub(crate) fn error(message: impl fmt::Display) -> Self {
        let message = printable(&message.to_string(), MESSAGE_CHARS).into();
        let (kind, cause) = (ErrorKind::Invalid, None);
        Self {
            is_error: true,
            is_note: false,
            kind,
            cause,
            message,
            keys: Box::default(),
            help: None,
            path: None,
            excerpt: None,
            cell: None,
        }
    }

    pub(crate) fn too_large(message: impl fmt::Display) -> Self {
        Self::error(message).of_kind(ErrorKind::TooLarge)
    }

    pub(crate) fn of_kind(self, kind: ErrorKind) -> Self {
        Self { kind, ..self }
    }

    /// Gives it the kind and the cause of the failure that it passes on.
    pub(crate) fn after(self, earlier: &Error) -> Self {
        Self { kind: earlier.kind(), cause: earlier.problems[0].cause.clone(), ..self }
    }

    /// A failure in one line, to be given a place in the file that led to it.
    pub(crate) fn passing_on(earlier: &Error) -> Self {
        Self::error(earlier.summary()).after(earlier)
    }

    pub(crate) fn warning(message: impl fmt::Display) -> Self {
        Self { is_error: false, ..Self::error(message) }
    }

    pub(crate) fn note(message: impl fmt::Display) -> Self {
        Self { is_note: true, ..Self::warning(message) }
    }

    /// An error as the warning that its subject is left out.
    pub(crate) fn forgiven(self) -> Self {
        Self { is_error: false, message: format!("{}, so it is left out", self.message).into(), ..self }
    }

    /// With more words at the end of its message.
    pub(crate) fn followed_by(self, words: &str) -> Self {
        Self { message: format!("{}{words}", self.message).into(), ..self }
    }

    /// Adds what to do about it.
    pub(crate) fn help(self, help: impl fmt::Display) -> Self {
        Self { help: Some(printable(&help.to_string(), MESSAGE_CHARS).into()), ..self }
    }

    /// Follows its help with a table of TOML to copy. Each of `keys` is a line such as `key = 1`.
    pub(crate) fn showing(self, table: &str, keys: &[String]) -> Self {
        let keys: Vec<String> = keys.iter().map(|key| printable(key, 4 * MESSAGE_CHARS)).collect();
        let help = format!("{}:\n[{table}]\n{}", self.help.as_deref().unwrap_or_default(), keys.join("\n"));
        Self { help: Some(help.into()), ..self }
    }

    /// One that is passed on from another file stays in that.
    pub(crate) fn in_file(self, path: &Path) -> Self {
        Self { path: self.path.or_else(|| Some(path.into())), ..self }
    }

    pub(crate) fn on_cell(self, x: usize, y: usize) -> Self {
        Self { cell: Some((x as i32, y as i32)), ..self }
    }

    /// Places it on a line, which is `before` + `marked` + `after`.
    pub(crate) fn on_line(self, line: usize, column: usize, [before, marked, after]: [&str; 3]) -> Self {
        let mut text = match before.char_indices().nth_back(CONTEXT_CHARS) {
            Some((cut, _)) => format!("…{}", printable(&before[cut..], usize::MAX)),
            None => printable(before, usize::MAX),
        };
        let start = text.len();
        text += &printable(marked, CONTEXT_CHARS);
        let mark = start..text.len();
        if marked.chars().nth(CONTEXT_CHARS).is_none() {
            text += &printable(after, CONTEXT_CHARS);
        }
        Self { excerpt: Some(Box::new(Excerpt { line, column, text, mark })), ..self }
    }

    /// Whether it stops the input from being used. If not, it is a warning or a note.
    pub fn is_error(&self) -> bool {
        self.is_error
    }

    /// Whether it is a likely mistake. What is neither this nor an error is a note, which only a game's inspection gives.
    pub fn is_warning(&self) -> bool {
        !self.is_error && !self.is_note
    }

    /// What is wrong, without where.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// The file that it is in.
    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// Its line in the file, from 1.
    pub fn line(&self) -> Option<usize> {
        self.excerpt.as_ref().map(|excerpt| excerpt.line)
    }

    /// Its column in the line, in characters from 1.
    pub fn column(&self) -> Option<usize> {
        self.excerpt.as_ref().map(|excerpt| excerpt.column)
    }

    /// The cell that it concerns, as (x, y).
    pub fn cell(&self) -> Option<(i32, i32)> {
        self.cell
    }

    /// All of it on one line: `file:line:column: message; what to do`.
    pub fn summary(&self) -> String {
        let place = self.place().map(|place| place + ": ").unwrap_or_default();
        let help = match self.help.iter().flat_map(|help| help.lines()).collect::<Vec<_>>()[..] {
            [] => String::new(),
            [help] => format!("; {help}"),
            [help, table, ref keys @ ..] => {
                format!("; {help} {} = {{ {} }}", table.trim_matches(['[', ']']), keys.join(", "))
            }
        };
        format!("{place}{}{help}", self.message)
    }

    fn place(&self) -> Option<String> {
        let path = printable(&self.path.as_ref()?.to_string_lossy(), MESSAGE_CHARS);
        Some(match &self.excerpt {
            Some(excerpt) => format!("{path}:{}:{}", excerpt.line, excerpt.column),
            None => path,
        })
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (label, level) = match (self.is_error, self.is_note) {
            (true, _) => ("error", Level::ERROR),
            (_, true) => ("note", Level::NOTE),
            _ => ("warning", Level::WARNING),
        };
        let Some(excerpt) = &self.excerpt else {
            return write!(f, "{label}: {}", self.summary());
        };
        // The place goes in the title, since the renderer would count columns in the clipped line.
        let title = format!("{}: {}", self.place().unwrap_or_default(), self.message);

        let snippet = Snippet::source(&excerpt.text)
            .line_start(excerpt.line)
            .annotation(AnnotationKind::Primary.span(excerpt.mark.clone()));
        let mut lines = self.help.iter().flat_map(|help| help.lines());
        let help = lines.next().map(|help| Level::HELP.message(help));
        let report = [level.primary_title(title).element(snippet).elements(help)];
        f.write_str(&Renderer::plain().term_width(MESSAGE_CHARS).render(&report))?;
        lines.try_for_each(|line| write!(f, "\n{line}"))
    }
}

/// A failure, with every [`Problem`] that led to it. It displays them all.
///
/// ```
/// let error = skycaster::Map::parse("[map]\ngird = '101'", "yard.toml").unwrap_err();
/// let misspelt = error.problems().iter().find(|problem| problem.line() == Some(2));
/// assert!(misspelt.is_some_and(|problem| problem.summary().contains("`grid`")));
/// ```
#[derive(Clone, PartialEq)]
pub struct Error {
    problems: Vec<Problem>,
}

impl Error {
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Problem::error(message.into()).into()
    }

    pub(crate) fn in_file(path: &Path, message: impl fmt::Display) -> Self {
        Problem::error(message).in_file(path).into()
    }

    pub(crate) fn too_large(message: impl fmt::Display) -> Self {
        Problem::too_large(message).into()
    }

    pub(crate) fn of_kind(mut self, kind: ErrorKind) -> Self {
        self.problems[0].kind = kind;
        self
    }

    /// Names the file that its first problem is in.
    pub(crate) fn about(mut self, path: &Path) -> Self {
        self.problems[0].path = Some(path.into());
        self
    }

    /// Names the keys that its first problem is about, with the likeliest culprit first.
    pub(crate) fn about_keys(mut self, keys: &[&str]) -> Self {
        self.problems[0].keys = keys.iter().map(|&key| key.into()).collect();
        self
    }

    pub(crate) fn keys(&self) -> impl Iterator<Item = &str> {
        self.problems[0].keys.iter().map(String::as_str)
    }

    pub(crate) fn caused_by(mut self, cause: impl Into<Box<dyn std::error::Error + Send + Sync>>) -> Self {
        self.problems[0].cause = Some(Cause(Arc::new(AssertUnwindSafe(cause.into()))));
        self
    }

    /// The system's refusal of a file. `failure` follows the file's name, as in "cannot be read".
    pub(crate) fn io(path: &Path, failure: &str, cause: std::io::Error) -> Self {
        Self::in_file(path, format!("{failure}: {cause}")).of_kind(ErrorKind::Io).caused_by(cause)
    }

    /// That of its first problem. If the system or a decoder was the cause,
    /// [`source`](std::error::Error::source) gives their own error.
    ///
    /// ```
    /// use std::error::Error as _;
    ///
    /// let error = skycaster::Map::load("no-such-level.toml").unwrap_err();
    /// assert_eq!(error.kind(), skycaster::ErrorKind::NotFound);
    /// assert!(error.source().is_some_and(|cause| cause.is::<std::io::Error>()));
    /// ```
    pub fn kind(&self) -> ErrorKind {
        self.problems[0].kind
    }

    /// `problems` holds at least one error.
    pub(crate) fn from_problems(mut problems: Vec<Problem>) -> Self {
        problems.arrange_by_key(|problem| !problem.is_error);
        Self { problems }
    }

    /// The errors, of which there is at least one, and then any warnings found along with them.
    pub fn problems(&self) -> &[Problem] {
        &self.problems
    }

    /// The first error on one line, to pass on as the cause of another problem.
    pub(crate) fn summary(&self) -> String {
        self.problems[0].summary()
    }
}

impl From<Problem> for Error {
    /// Makes an error of a problem, even of a warning.
    fn from(problem: Problem) -> Self {
        Self { problems: vec![Problem { is_error: true, ..problem }] }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.problems.iter().map(Problem::to_string).collect::<Vec<_>>().join("\n"))
    }
}

/// The same as `Display`, because this is what `unwrap` and a failing `main` print.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        Some(&***self.problems[0].cause.as_ref()?.0)
    }
}

/// At most `limit` characters of `text`, with none that a terminal would act on.
pub(crate) fn printable(text: &str, limit: usize) -> String {
    let mut chars = text.chars().map(|c| match c {
        '\t' | '\n' => ' ',
        // Line separators, and the marks that reorder text.
        '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => char::REPLACEMENT_CHARACTER,
        c if c.is_control() => char::REPLACEMENT_CHARACTER,
        c => c,
    });
    let mut kept: String = chars.by_ref().take(limit).collect();
    kept.extend(chars.next().map(|_| '…'));
    kept
}

/// A user's text as a message quotes it. A lone character that cannot be seen is given by number.
pub(crate) fn quote(text: &str) -> String {
    match text.parse::<char>() {
        Ok(c) if c != ' ' && c.escape_debug().len() > 2 || c == '\t' => format!("U+{:04X}", u32::from(c)),
        _ => format!("`{}`", printable(text, QUOTE_CHARS)),
    }
}

/// The name that `typed` is a slip for, if any: at most one letter in three is wrong.
pub(crate) fn misspelt<'k>(typed: &str, known: impl IntoIterator<Item = &'k str>) -> Option<&'k str> {
    let typed: String = typed.chars().take(32).flat_map(char::to_lowercase).collect();
    let distance = |name: &&str| strsim::damerau_levenshtein(&typed, name);
    let is_close = |name: &&str| distance(name) <= (name.len().max(typed.chars().count()) / 3).min(2);
    known.into_iter().filter(is_close).min_by_key(distance)
}

/// Fails unless `value` lies in `range`, which NaN never does. The error is about the key `name`.
pub(crate) fn check_range(name: &str, value: f64, range: RangeInclusive<f64>) -> Result<()> {
    if range.contains(&value) {
        return Ok(());
    }
    let (low, high) = range.into_inner();
    Err(Error::new(format!("`{name}` is {value:?}, but must be from {low} to {high}")).about_keys(&[name]))
}
