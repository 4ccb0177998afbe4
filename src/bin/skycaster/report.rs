//! Everything that the program prints. Nothing here panics when a pipe closes.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};
use std::path::Path;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use skycaster::Problem;

use crate::{Failure, Result};

/// Prints a line of a command's result. A reader that has stopped listening is no failure.
pub fn result(line: impl Display) -> Result {
    match writeln!(io::stdout(), "{}", escaped(line)) {
        Err(cause) if cause.kind() != ErrorKind::BrokenPipe => {
            Err(format!("standard output cannot be written: {cause}").into())
        }
        _ => Ok(()),
    }
}

/// Prints to standard error, where a failure has nowhere left to be reported.
pub fn message(text: impl Display) {
    let _ = writeln!(io::stderr(), "{}", escaped(text));
}

pub fn warning(text: impl Display) {
    message(format_args!("warning: {text}"));
}

pub fn problems(problems: &[Problem]) {
    problems.iter().for_each(message);
}

pub fn failure(failure: &Failure) {
    message(describe(failure));
}

/// A failure as it is printed. The library's own come already labelled.
pub fn describe(failure: &Failure) -> String {
    if failure.is::<skycaster::Error>() { failure.to_string() } else { format!("error: {failure}") }
}

/// A failure that names its file.
pub fn in_file(path: &Path, cause: impl Display) -> Failure {
    format!("{}: {cause}", file_name(path)).into()
}

pub fn file_name(path: &Path) -> String {
    printable(&path.to_string_lossy(), 400)
}

/// A user's text, cut to `most` characters, with nothing left that a terminal would obey.
pub fn printable(text: &str, most: usize) -> String {
    let mut shown: String = text.chars().take(most).map(|c| if is_obeyed(c) { ' ' } else { c }).collect();
    if text.chars().nth(most).is_some() {
        shown += "...";
    }
    shown
}

/// Controls, line separators, and the marks that reorder text.
fn is_obeyed(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// All that is printed passes through here, whoever wrote it. Characters are given by number as JSON does it,
/// so a JSON result keeps its meaning.
pub fn escaped(text: impl Display) -> String {
    let escape = |c| if c != '\n' && is_obeyed(c) { format!("\\u{:04x}", u32::from(c)) } else { c.into() };
    text.to_string().chars().map(escape).collect()
}

/// A bar that is told the fraction done. It shows only on a terminal, and goes when dropped.
pub fn progress(work: &'static str) -> impl Fn(f64) + Sync {
    const STEPS: f64 = 1000.0;
    let style =
        ProgressStyle::with_template("{msg} {wide_bar} {percent:>3}% {eta:>4}").expect("a valid template");
    let bar = ProgressBar::new(STEPS as u64).with_style(style).with_message(work);
    let bar = bar.with_finish(ProgressFinish::AndClear);
    move |fraction| bar.set_position((fraction * STEPS) as u64)
}
