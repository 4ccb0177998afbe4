//! Some rows that may be the level.

use super::spacing;
use super::symbols::{head, is_closed, is_prose, is_solid};
use crate::format::rows::Rows;

/// A place in the file, and what the grammar does not decide there.
#[derive(Clone, Copy)]
pub struct Doubt<'a>(pub &'a str, pub &'static str);

pub struct Grid<'a> {
    /// The key or the line that comes before the rows.
    pub title: &'a str,
    pub rows: Rows<'a>,
    /// Whether brackets or the user marked the rows, so that no other line can be one.
    pub is_marked: bool,
    pub doubt: Option<Doubt<'a>>,
}

impl<'a> Grid<'a> {
    pub fn new(title: &'a str, lines: Vec<&'a str>) -> Self {
        let rows = spacing::cut_by(spacing::infer(&lines), lines);
        Self { title: head(title), rows, is_marked: true, doubt: None }
    }

    pub fn size(&self) -> [usize; 2] {
        [self.rows.width(self.rows.spacing), self.rows.lines.len()]
    }

    pub fn is_closed(&self) -> bool {
        is_closed(&self.rows.lines, self.rows.spacing)
    }

    /// Whether it has floor, and is no paragraph.
    pub fn is_playable(&self) -> bool {
        let has_floor = !self.rows.lines.iter().all(|row| is_solid(row, self.rows.spacing));
        has_floor && (self.is_closed() || !self.rows.lines.iter().all(|row| is_prose(row)))
    }
}
