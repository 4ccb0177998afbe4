//! What went wrong, and where.

use std::fmt;
use std::path::{Path, PathBuf};

/// The result of anything that reads, checks or writes.
pub type Result<T> = std::result::Result<T, Error>;

/// One mistake or doubt in an input.
#[derive(Clone, Debug, PartialEq)]
pub struct Problem {
    path: Option<PathBuf>,
    message: String,
}

/// A failure, with every [`Problem`] that led to it.
#[derive(Clone, Debug, PartialEq)]
pub struct Error {
    problems: Vec<Problem>,
}

impl Error {
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self { problems: vec![Problem { path: None, message: message.into() }] }
    }

    pub(crate) fn in_file(path: &Path, message: impl fmt::Display) -> Self {
        Self { problems: vec![Problem { path: Some(path.into()), message: message.to_string() }] }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for problem in &self.problems {
            if let Some(path) = &problem.path {
                write!(f, "{}: ", path.display())?;
            }
            write!(f, "{}", problem.message)?;
        }
        Ok(())
    }
}

impl std::error::Error for Error {}

/// Fails unless `value` lies in `range`, which NaN never does.
pub(crate) fn check_range(name: &str, value: f64, range: std::ops::RangeInclusive<f64>) -> Result<()> {
    if range.contains(&value) {
        return Ok(());
    }
    let (low, high) = range.into_inner();
    Err(Error::new(format!("`{name}` is {value:?}, but must be from {low} to {high}")))
}
