//! The grids and the start in a JSON file of someone's own design.

use std::borrow::Cow;

use super::choice::Grid;
use super::spacing::{cut, wrap};
use super::start_note::{StartNotes, is_key};
use super::symbols::{head, is_row};
use crate::error::{Problem, quote};
use crate::format::json::{Json, Members};
use crate::format::report::Report;
use crate::format::words::is_one_of;
use crate::limits::GRID_SIDE;
use crate::map::{Cells, Start};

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
    pub starts: StartNotes<'a>,
}

impl<'a> Found<'a> {
    pub fn grids(&self) -> Vec<Grid<'_>> {
        self.lists.iter().map(|it| Grid::new(&it.0, cut(it.1.iter().map(|row| &**row).collect()))).collect()
    }

    /// The start that is noted for one of its [`grids`](Self::grids).
    pub fn start(&self, grid: &Grid, cells: &Cells, report: &Report) -> Option<Start> {
        let index = self.lists.iter().position(|(key, _)| std::ptr::eq(key.as_str(), grid.title));
        self.starts.start(index.unwrap_or(0), cells, report)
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
        let member = |keys: &[&str]| members.iter().find(|it| is_one_of(&it.0, keys)).map(|it| it.1.plain());
        let width = member(&WIDTH_KEYS).and_then(|width| width.parse().ok()).filter(|&it| it > 0).or(width);
        let name = member(&["name"]).filter(|_| depth > 0).unwrap_or_default();
        let (holder, first_list, first_note) =
            (value.text.as_ptr().addr(), self.lists.len(), self.starts.0.len());
        for (own, value) in &members {
            if is_key(own) {
                self.note(own, *value, ("", holder), depth);
                continue;
            }
            let is_named = is_one_of(own, &["data", "tiles", "cells"]) && !name.is_empty();
            let (lists, unread) = (self.lists.len(), self.unread.len());
            self.visit(if is_named { &name } else { own }, *value, value.members(), width, depth + 1);
            if self.lists.len() == lists {
                self.unread.truncate(unread);
                let is_read = is_one_of(own, &WIDTH_KEYS) || is_one_of(own, &["height", "h"]);
                self.unread.extend(
                    (!is_read && unread < MOST_NAMED && !self.unread.contains(own)).then(|| own.clone()),
                );
            }
        }
        // A start belongs to the grids of the smallest object that holds both.
        for note in self.starts.0[first_note..].iter_mut().filter(|_| self.lists.len() > first_list) {
            note.grids.get_or_insert(first_list..self.lists.len());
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

    /// `keys` are all that lead from the start's own to the value. A list of lists or objects has a start in each,
    /// and an object there may say what `kind` of thing it is for.
    fn note(&mut self, keys: &str, value: Json<'a>, (kind, holder): (&str, usize), depth: usize) {
        let (members, elements) = (value.members(), value.elements());
        if members.is_empty() && elements.is_empty() || depth >= DEPTH {
            return self.starts.hear(&format!("{keys} {}", head(&value.plain())), kind, holder, value.text);
        }
        for (key, value) in members.into_iter().take(16) {
            self.note(&format!("{} {}", head(keys), head(&key)), value, (kind, holder), depth + 1);
        }
        for element in elements.into_iter().take(16) {
            let kind_member =
                element.members().into_iter().find(|it| is_one_of(&it.0, &["type", "kind", "name"]));
            let own_kind = kind_member.map_or(kind.into(), |it| it.1.plain());
            let own_holder =
                if element.text.starts_with(['[', '{']) { element.text.as_ptr().addr() } else { holder };
            self.note(keys, element, (&own_kind, own_holder), depth + 1);
        }
    }
}
