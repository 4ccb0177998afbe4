//! What a recording and a saved game have in common. Each is TOML that holds its game's text.
//!
//! The first line gives the format's version, so it can be read whatever follows. The bulk comes
//! last, in one string, so a file that is cut anywhere fails to parse.

use std::fmt::Display;
use std::ops::RangeInclusive;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use toml::{Table, Value};

use super::play::level::RULES;
use crate::error::printable;
use crate::files::Text;
use crate::format::script::Script;
use crate::{Error, ErrorKind, Result};

/// One sort of file.
#[derive(Clone, Copy)]
pub struct Sort {
    /// The first key, and the newest version that it may have.
    pub mark: &'static str,
    pub format: u32,
    /// As messages name it, and how to get one.
    pub name: &'static str,
    pub advice: &'static str,
}

pub struct Document {
    pub sort: Sort,
    pub table: Table,
    pub rules: u32,
}

/// The keys that hold a game's text.
pub fn script_keys(script: &Script) -> String {
    let text = |text: &String| Value::from(text.as_str()).to_string();
    let levels: Vec<_> = script.levels.iter().map(text).collect();
    match &script.game {
        Some(game) => format!("game = {}\nlevels = [\n{}\n]\n", text(game), levels.join(",\n")),
        None => format!("map = {}\n", levels.concat()),
    }
}

/// A key that holds bytes, as lines of Base64.
pub fn bytes_key(key: &str, bytes: &[u8]) -> String {
    let lines: Vec<_> = bytes.chunks(75).map(|bytes| STANDARD.encode(bytes)).collect();
    format!("{key} = '''\n{}\n'''\n", lines.join("\n"))
}

impl Sort {
    /// Its first lines, which the game's text follows.
    pub fn heading(self, rules: u32, skill: Option<&str>) -> String {
        let skill = skill.map(|name| format!("skill = {}\n", Value::from(name))).unwrap_or_default();
        format!("{} = {}\nrules = {rules}\n{skill}", self.mark, self.format)
    }

    pub fn damaged(self, cause: impl Display) -> Error {
        Error::new(format!("the {} is cut off or damaged: {cause}", self.name))
    }

    fn later(self, what: &str, theirs: i64, ours: u32) -> Error {
        let message = format!(
            "a later Skycaster wrote this {}, with version {theirs} of the {what}; this one knows version {ours}",
            self.name
        );
        Error::new(message).of_kind(ErrorKind::Unsupported)
    }

    pub fn parse(self, bytes: &[u8]) -> Result<Document> {
        let (Text { text, is_lossy }, mark) = (Text::new(bytes), self.mark);
        let first = text
            .lines()
            .map(str::trim)
            .find(|line| !line.is_empty() && !line.starts_with('#'))
            .unwrap_or_default();
        let heading = Some(first).filter(|line| line.len() < 100).and_then(|line| line.parse::<Table>().ok());
        match heading.and_then(|heading| heading.get(mark)?.as_integer()) {
            Some(format) if format > self.format.into() => {
                return Err(self.later("file format", format, self.format));
            }
            Some(1..) => {}
            _ if first.starts_with(mark) || mark.starts_with(first) => {
                return Err(self.damaged(format_args!("line 1 must be `{mark} = {}`", self.format)));
            }
            _ => return Err(Error::new(format!("this is not a {}; {}", self.name, self.advice))),
        }
        let table: Table = text.parse().map_err(|cause: toml::de::Error| {
            let before = cause.span().and_then(|span| text.get(..span.start)).unwrap_or(&text);
            let encoding = if is_lossy { ", and it is not UTF-8" } else { "" };
            self.damaged(format_args!(
                "at line {}, {}{encoding}",
                before.split('\n').count(),
                printable(cause.message(), 200)
            ))
        })?;
        let document = Document { sort: self, table, rules: 0 };
        match document.field(&document.table, "rules", "a whole number", Value::as_integer)? {
            rules if rules > RULES.into() => Err(self.later("game's rules", rules, RULES)),
            rules @ 1.. => Ok(Document { rules: rules as u32, ..document }),
            rules => Err(self.damaged(format_args!("`rules` is {rules}, but versions start at 1"))),
        }
    }
}

impl Document {
    pub fn field<'a, T>(
        &self,
        table: &'a Table,
        key: &str,
        wanted: &str,
        read: impl FnOnce(&'a Value) -> Option<T>,
    ) -> Result<T> {
        let value = table.get(key).ok_or_else(|| self.sort.damaged(format_args!("it lacks `{key}`")))?;
        read(value).ok_or_else(|| {
            Error::new(format!("`{key}` must be {wanted}, not {}", printable(&value.to_string(), 40)))
        })
    }

    pub fn text(&self, key: &str) -> Result<&str> {
        self.field(&self.table, key, "text", Value::as_str)
    }

    pub fn bytes(&self, key: &str) -> Result<Vec<u8>> {
        let digits: String = self.text(key)?.split_ascii_whitespace().collect();
        STANDARD.decode(digits).map_err(|_| self.sort.damaged(format_args!("`{key}` is not Base64")))
    }

    pub fn number(&self, table: &Table, key: &str, range: RangeInclusive<f64>) -> Result<f64> {
        let wanted = match *range.end() == f64::MAX {
            true => "a finite number".into(),
            false => format!("a number from {} to {}", range.start(), range.end()),
        };
        let read = |value: &Value| value.as_float().or(value.as_integer().map(|whole| whole as f64));
        self.field(table, key, &wanted, |value| read(value).filter(|number| range.contains(number)))
    }

    pub fn skill(&self) -> Result<Option<&str>> {
        self.table.contains_key("skill").then(|| self.text("skill")).transpose()
    }

    pub fn script(&self) -> Result<Script> {
        if !self.table.contains_key("game") {
            return Ok(Script { game: None, levels: vec![self.text("map")?.into()] });
        }
        let texts =
            |list: &Value| list.as_array()?.iter().map(|text| text.as_str().map(Into::into)).collect();
        Ok(Script {
            game: Some(self.text("game")?.into()),
            levels: self.field(&self.table, "levels", "a list of texts", texts)?,
        })
    }
}
