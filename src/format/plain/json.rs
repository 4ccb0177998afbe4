//! The grids and the start in a JSON file of someone's own design.

use std::borrow::Cow;

use super::choice::Grid;
use super::spacing::{cut, wrap};
use super::start_note::StartNote;
use super::symbols::{head, is_row};
use crate::error::{Problem, quote};
use crate::format::json::{Json, Members};
use crate::format::report::Report;
use crate::format::words::is_one_of;
use crate::limits::GRID_SIDE;

/// How far down a level is looked for, since each step reads its text again.
const DEPTH: usize = 8;
const MOST_NAMED: usize = 20;
const WIDTH_KEYS: [&str; 7] = ["width", "w", "cols", "columns", "mapwidth", "map_width", "size"];

#[derive(Default)]
pub struct Found<'a> {
    /// Each with its key.
    lists: Vec<(String, Vec<Cow<'a, str>>)>,
    /// The outermost keys that hold no grid, start or size.
    unread: Vec<String>,
    pub start: StartNote<'a>,
}

impl<'a> Found<'a> {
    pub fn grids(&self) -> Vec<Grid<'_>> {
        self.lists.iter().map(|it| Grid::new(&it.0, cut(it.1.iter().map(|row| &**row).collect()))).collect()
    }

    /// Names the keys that are not read. They may share their lines with the rows.
    pub fn tell(&self, report: &Report) {
        if !self.unread.is_empty() {
            let keys: Vec<_> = self.unread.iter().map(|key| quote(key).to_string()).collect();
            report.add(Problem::note(format!("these keys are not read: {}", keys.join(", "))));
        }
    }

    /// `width` is the nearest one that is given around the value.
    pub fn visit(
        &mut self,
        key: &str,
        value: Json<'a>,
        members: Members<'a>,
        width: Option<usize>,
        depth: usize,
    ) {
        if depth > DEPTH || self.lists.len() > GRID_SIDE {
            return;
        }
        if StartNote::is_key(key) {
            return self.note(key, value, depth);
        }
        let member = |keys: &[&str]| members.iter().find(|it| is_one_of(&it.0, keys)).map(|it| it.1.plain());
        let width = member(&WIDTH_KEYS).and_then(|width| width.parse().ok()).filter(|&it| it > 0).or(width);
        let name = member(&["name"]).filter(|_| depth > 0).unwrap_or_default();
        for (own, value) in &members {
            let is_named = is_one_of(own, &["data", "tiles", "cells"]) && !name.is_empty();
            let (lists, unread) = (self.lists.len(), self.unread.len());
            self.visit(if is_named { &name } else { own }, *value, value.members(), width, depth + 1);
            if self.lists.len() == lists {
                self.unread.truncate(unread);
                let is_read =
                    StartNote::is_key(own) || is_one_of(own, &WIDTH_KEYS) || is_one_of(own, &["height", "h"]);
                self.unread.extend(
                    (!is_read && unread < MOST_NAMED && !self.unread.contains(own)).then(|| own.clone()),
                );
            }
        }
        let Some(inside) = value.inside_list() else {
            let text = if value.text.starts_with('"') { value.plain() } else { "".into() };
            let rows = text.lines().take(GRID_SIDE + 1).map(|row| row.to_owned().into()).collect();
            return self.add(key, rows, false);
        };
        if !inside.starts_with(['[', '{', '"']) {
            return self.add(key, wrap(inside, width).into_iter().map(Cow::from).collect(), true);
        }
        let elements = value.elements();
        let rows = elements.iter().take(GRID_SIDE + 1);
        let flat =
            |list: &Json<'a>| list.inside_list().filter(|it| !it.starts_with(['[', '{'])).map(Cow::from);
        match rows.clone().map(flat).collect() {
            Some(rows) => self.add(key, rows, true),
            None if inside.starts_with('"') => self.add(key, rows.map(|row| row.plain()).collect(), false),
            None => elements.into_iter().for_each(|it| self.visit(key, it, it.members(), width, depth + 1)),
        }
    }

    /// Strings are rows only if they look like rows. Lists of two are points.
    fn add(&mut self, key: &str, rows: Vec<Cow<'a, str>>, are_lists: bool) {
        let is_cells =
            |it: &str| if are_lists { it.split(',').count() > 2 } else { it.len() > 2 && is_row(it) };
        if rows.len() > 1 && 2 * rows.iter().filter(|row| is_cells(row)).count() > rows.len() {
            self.lists.push((key.into(), rows));
        }
    }

    /// `keys` are all that lead from the start's own to the value.
    fn note(&mut self, keys: &str, value: Json<'a>, depth: usize) {
        let elements = value.elements().into_iter().map(|it| (String::new(), it));
        let inner: Vec<_> = value.members().into_iter().chain(elements).take(16).collect();
        if inner.is_empty() {
            self.start.hear(&format!("{keys} {}", head(&value.plain())), value.text);
        }
        for (key, value) in inner.into_iter().filter(|_| depth < DEPTH) {
            self.note(&format!("{} {}", head(keys), head(&key)), value, depth + 1);
        }
    }
}
