//! The grids and the start in a JSON file of someone's own design.

use std::borrow::Cow;
use std::ops::Range;

use super::grid::Grid;
use super::spacing::{COMMAS, wrap};
use super::start_note::{StartNote, is_key};
use super::symbols::{head, is_row};
use crate::format::json::{Json, Members};
use crate::format::words::is_one_of;
use crate::limits::GRID_SIDE;

/// How far down a level is looked for, since each step reads its text again.
const DEPTH: u8 = 8;
/// Room for the starts of as many levels as are looked at.
const MOST_NOTES: usize = 16 * GRID_SIDE;
const WIDTH_KEYS: [&str; 7] = ["width", "w", "cols", "columns", "mapwidth", "map_width", "size"];

#[derive(Default)]
pub struct Found<'a> {
    /// Each with its key.
    lists: Vec<(String, Vec<Cow<'a, str>>)>,
    /// Each with the lists that it belongs to: those of the smallest object that holds it and any list.
    pub notes: Vec<(StartNote<'a>, Option<Range<usize>>)>,
}

impl<'a> Found<'a> {
    pub fn grids(&self) -> Vec<Grid<'_>> {
        self.lists.iter().map(|it| Grid::new(&it.0, it.1.iter().map(|row| &**row).collect())).collect()
    }

    /// `width` is the nearest one that is given around the value, or 0.
    pub fn visit(&mut self, key: &str, (value, members): (Json<'a>, Members<'a>), width: usize, depth: u8) {
        if depth > DEPTH || self.lists.len() > GRID_SIDE {
            return;
        }
        let width = member(&members, &WIDTH_KEYS).parse().unwrap_or(width);
        let name = if depth > 0 { member(&members, &["name"]) } else { "".into() };
        let (first_list, first_note) = (self.lists.len(), self.notes.len());
        for &(ref own, value) in &members {
            let is_named = is_one_of(own, &["data", "tiles", "cells"]) && !name.is_empty();
            let title = if is_named { &*name } else { own };
            match is_key(own) {
                true => self.note(own, value, depth),
                false => self.visit(title, (value, value.members()), width, depth + 1),
            }
        }
        for (_, lists) in self.notes[first_note..].iter_mut().filter(|_| self.lists.len() > first_list) {
            lists.get_or_insert(first_list..self.lists.len());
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
        let flat = |list: &Json<'a>| list.inside_list().filter(|it| !it.starts_with(['[', '{']));
        match rows.clone().map(|row| flat(row).map(Cow::from)).collect() {
            Some(rows) => self.add(key, rows, true),
            None if inside.starts_with('"') => self.add(key, rows.map(|row| row.plain()).collect(), false),
            None => elements.into_iter().for_each(|it| self.visit(key, (it, it.members()), width, depth + 1)),
        }
    }

    /// Strings are rows only if they look like rows. Lists of two are points.
    fn add(&mut self, key: &str, rows: Vec<Cow<'a, str>>, is_list: bool) {
        let is_cells = |it: &str| if is_list { COMMAS.count(it) > 2 } else { it.len() > 2 && is_row(it) };
        if rows.len() > 1 && 2 * rows.iter().filter(|row| is_cells(row)).count() > rows.len() {
            self.lists.push((key.into(), rows));
        }
    }

    /// `keys` are all that lead from the start's own to the value. An object in a list may say what it is for.
    fn note(&mut self, keys: &str, value: Json<'a>, depth: u8) {
        if depth > DEPTH || self.notes.len() > MOST_NOTES {
            return;
        }
        if !value.inside_list().unwrap_or(value.text).starts_with(['[', '{']) {
            let note = StartNote::read(&format!("{keys} {}", head(&value.plain())), value.text);
            return self.notes.extend(note.map(|note| (note, None)));
        }
        for (key, value) in value.members().into_iter().take(MOST_NOTES) {
            self.note(&format!("{} {}", head(keys), head(&key)), value, depth + 1);
        }
        for element in value.elements().into_iter().take(MOST_NOTES) {
            let kind = member(&element.members(), &["type", "kind", "name"]);
            self.note(&format!("{} {}", head(&kind), head(keys)), element, depth + 1);
        }
    }
}

/// The value of the first member that has one of these keys, or nothing.
fn member<'a>(members: &Members<'a>, keys: &[&str]) -> Cow<'a, str> {
    members.iter().find(|it| is_one_of(&it.0, keys)).map_or("".into(), |it| it.1.plain())
}
