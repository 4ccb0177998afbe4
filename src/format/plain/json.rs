//! The grids and the start in a JSON file of someone's own design.

use std::borrow::Cow;

use super::choice::Grid;
use super::spacing;
use super::start_note::StartNote;
use super::symbols::is_row;
use crate::format::json::{Json, Members};
use crate::format::rows::{Rows, Spacing};
use crate::format::words::is_one_of;
use crate::limits::GRID_SIDE;

/// How far down a level is looked for, since each step reads its text again.
const DEPTH: usize = 8;
const WIDTH_KEYS: [&str; 7] = ["width", "w", "cols", "columns", "mapwidth", "map_width", "size"];
const COMMAS: Spacing = Spacing::Delimiter(b',');

/// A value and its members.
type Parts<'a> = (Json<'a>, Members<'a>);

#[derive(Default)]
pub struct Found<'a> {
    /// Each with its key, and whether its rows are the insides of lists.
    lists: Vec<(String, Vec<Cow<'a, str>>, bool)>,
    pub start: StartNote<'a>,
}

pub fn search<'a>(root: Json<'a>, members: Members<'a>) -> Found<'a> {
    let mut found = Found::default();
    found.visit("", (root, members), None, 0);
    found
}

impl<'a> Found<'a> {
    pub fn grids(&self) -> Vec<Grid<'_>> {
        let grids = self.lists.iter().map(|(key, rows, has_commas)| {
            let lines = rows.iter().map(|row| &**row).collect();
            let rows = if *has_commas { Rows { lines, spacing: COMMAS } } else { spacing::cut(lines) };
            Grid::new(key, rows)
        });
        grids.collect()
    }

    /// `width` is the nearest one that is given around the value.
    fn visit(&mut self, key: &str, (value, members): Parts<'a>, width: Option<usize>, depth: usize) {
        if depth > DEPTH || self.lists.len() > GRID_SIDE {
            return;
        }
        if StartNote::is_key(key) {
            return self.note(key, value, depth);
        }
        let member = |keys: &[&str]| {
            members.iter().find(|(key, _)| is_one_of(key, keys)).map(|(_, value)| value.plain())
        };
        let width = member(&WIDTH_KEYS).and_then(|width| width.parse().ok()).or(width);
        let name = member(&["name"]).filter(|_| depth > 0).unwrap_or_default();
        for (own, value) in &members {
            let is_named = is_one_of(own, &["data", "tiles", "cells"]) && !name.is_empty();
            self.visit(if is_named { &name } else { own }, (*value, value.members()), width, depth + 1);
        }
        let Some(inside) = value.inside_list() else {
            let text = if value.text.starts_with('"') { value.plain() } else { "".into() };
            let rows = text.lines().take(GRID_SIDE + 1).map(|row| row.to_owned().into()).collect();
            return self.add(key, rows, false);
        };
        if !inside.starts_with(['[', '{', '"']) {
            return self.add(key, wrapped(inside, width), true);
        }
        let elements = value.elements();
        let flat = |list: &Json<'a>| {
            list.inside_list().filter(|inside| !inside.starts_with(['[', '{'])).map(Cow::from)
        };
        match elements.iter().take(GRID_SIDE + 1).map(flat).collect() {
            Some(rows) => self.add(key, rows, true),
            None if inside.starts_with('"') => {
                self.add(key, elements.iter().take(GRID_SIDE + 1).map(|row| row.plain()).collect(), false)
            }
            None => elements.into_iter().for_each(|it| self.visit(key, (it, it.members()), width, depth + 1)),
        }
    }

    /// Strings are rows only if they look like rows. Lists of two are points.
    fn add(&mut self, key: &str, rows: Vec<Cow<'a, str>>, has_commas: bool) {
        let is_cells = |row: &&Cow<str>| {
            if has_commas { row.matches(',').nth(1).is_some() } else { row.len() > 2 && is_row(row) }
        };
        if rows.len() > 1 && 2 * rows.iter().filter(is_cells).count() > rows.len() {
            self.lists.push((key.into(), rows, has_commas));
        }
    }

    fn note(&mut self, key: &str, value: Json<'a>, depth: usize) {
        let members = value.members().into_iter();
        let inner: Vec<_> =
            members.chain(value.elements().into_iter().map(|it| (String::new(), it))).take(16).collect();
        self.start.hear(key, value.text);
        if inner.is_empty() {
            self.start.hear(&value.plain(), value.text);
        }
        for (key, value) in inner.into_iter().filter(|_| depth < DEPTH) {
            self.note(&key, value, depth + 1);
        }
    }
}

/// The rows of one long list: those that its width gives, or failing that, its lines if they make a rectangle.
fn wrapped(list: &str, width: Option<usize>) -> Vec<Cow<'_, str>> {
    let rows: Vec<&str> = match width.filter(|&width| width > 0) {
        Some(width) => spacing::wrap(list, width),
        None => list.lines().take(GRID_SIDE + 1).map(str::trim_ascii).collect(),
    };
    let is_rectangle = rows.iter().all(|row| COMMAS.count(row) == COMMAS.count(rows[0]));
    rows.into_iter().filter(|_| is_rectangle).map(Cow::from).collect()
}
