//! A start that is noted beside a grid, as in `start 5 1 south` or `"player": { "x": 5.5, "y": 1.5 }`.

use std::ops::Range;

use super::symbols::{decimal, head};
use crate::error::Problem;
use crate::format::report::Report;
use crate::map::{Cells, Start};
use crate::reach::start;

const KEYS: [&str; 3] = ["start", "player", "spawn"];
/// Words that may stand before a number without saying which it is.
const FILLERS: [&str; 6] = ["pos", "position", "at", "cell", "point", "points"];
const PARTS: [&str; 7] = ["x", "y", "z", "col", "column", "row", "heading"];
const COMPASS: [&str; 4] = ["north", "east", "south", "west"];

/// Words for a vector that says where the player looks, and for others that have an x and a y too.
const DIRECTIONS: [&str; 5] = ["direction", "dir", "facing", "forward", "look"];
const OTHER_VECTORS: [&str; 7] = ["plane", "rotation", "rot", "velocity", "vel", "scale", "size"];

const MOST_NOTES: usize = 256;
/// A `y` of this or more is no height.
const HIGHEST_EYE: f64 = 2.0;

/// Where a file says that someone or something starts.
#[derive(Clone, Default)]
pub struct StartNote<'a> {
    place: &'a str,
    /// The words that say whose start it is, such as `spawn enemy`.
    owner: String,
    /// Where the line, list or object that holds it begins, if the owner's name is not enough to tell it from others.
    holder: usize,
    /// Which of the file's grids it may belong to, by their order.
    pub grids: Option<Range<usize>>,
    /// Each is x, y and z.
    position: [Option<f64>; 3],
    direction: [Option<f64>; 3],
    heading: Option<f64>,
}

#[derive(Default)]
pub struct StartNotes<'a>(pub Vec<StartNote<'a>>);

pub fn is_key(text: &str) -> bool {
    KEYS.iter().any(|key| text.get(..key.len()).is_some_and(|first| first.eq_ignore_ascii_case(key)))
}

fn words(text: &str) -> impl Iterator<Item = String> {
    let words = head(text).split(|c: char| !c.is_alphanumeric() && !".-+".contains(c));
    words.filter(|word| !word.is_empty()).map(str::to_lowercase)
}

/// The keys that a word begins with, and the rest, as `player` and `dirx` in `playerdirx`.
fn split_keys(word: &str) -> (&str, &str) {
    let mut rest = word;
    while let Some(after) = KEYS.iter().find_map(|key| rest.strip_prefix(key)) {
        rest = after;
    }
    word.split_at(word.len() - rest.len())
}

/// The vector that a word names, and which part of it.
fn vector_part(word: &str) -> Option<(&'static str, &str)> {
    let mut names = DIRECTIONS.iter().chain(&OTHER_VECTORS).chain(&FILLERS);
    names.find_map(|name| {
        Some((*name, word.strip_prefix(name).filter(|it| matches!(*it, "" | "x" | "y" | "z"))?))
    })
}

fn compass_point(word: &str) -> Option<usize> {
    COMPASS.iter().position(|name| *name == word || name[..1] == *word)
}

impl<'a> StartNotes<'a> {
    pub fn among(text: &'a str) -> Self {
        let mut notes = Self::default();
        // A row of a spreadsheet may start with a cell named `player`.
        let is_note = |line: &&str| is_key(line) && head(line).split([',', ';', '\t']).count() < 5;
        let unquoted = |line| head(line).trim_start_matches(['"', '\'']);
        for line in text.lines().map(unquoted).filter(is_note) {
            let is_whole = words(line).filter(|word| decimal(word).is_some()).count() > 1;
            notes.hear(line, "", if is_whole { line.as_ptr().addr() } else { 0 }, line);
        }
        notes
    }

    /// Takes in some words and numbers. `kind` is what their holder is said to be, if anything.
    pub fn hear(&mut self, text: &str, kind: &str, holder: usize, place: &'a str) {
        let mut owner = String::new();
        for word in words(kind).chain(words(text).take_while(|word| decimal(word).is_none())) {
            let (keys, rest) = split_keys(&word);
            let is_part =
                vector_part(rest).is_some() || compass_point(rest).is_some() || PARTS.contains(&rest);
            owner += if is_part { keys } else { &word };
        }
        let known = self.0.iter().position(|note| note.owner == owner && note.holder == holder);
        let index = known.unwrap_or(self.0.len());
        if index < MOST_NOTES {
            self.0.extend(known.is_none().then(|| StartNote { owner, holder, ..StartNote::default() }));
            self.0[index].hear(text, place);
        }
    }

    /// The player's start in the grid with that place in the file's order.
    pub fn start(&self, grid: usize, cells: &Cells, report: &Report) -> Option<Start> {
        let notes =
            self.0.iter().filter(|note| note.grids.as_ref().is_none_or(|grids| grids.contains(&grid)));
        let mut placed = notes.clone().filter(|note| note.position[..2] != [None; 2]);
        let mut best = placed.clone().rev().max_by_key(|note| note.merit())?.clone();
        for note in notes.filter(|note| note.position == [None; 3] && note.merit().0) {
            best.heading = best.heading.or(note.heading);
            best.direction = if best.direction == [None; 3] { note.direction } else { best.direction };
        }
        let start = best.start(cells, report)?;
        if best.merit() == (false, false)
            || placed.any(|it| it.merit() == best.merit() && it.position != best.position)
        {
            let problem =
                Problem::warning("nothing shows which place is the player's start, so this one is taken");
            report.add_at(best.place, problem.help("name the player's `start`, and no other"));
        }
        Some(start)
    }
}

impl<'a> StartNote<'a> {
    /// Whether the owner's name is only keys, and whether it has more than `spawn`, which enemies do too.
    fn merit(&self) -> (bool, bool) {
        (split_keys(&self.owner).1.is_empty(), KEYS[..2].iter().any(|key| self.owner.contains(key)))
    }

    /// The words before some numbers say what they are, and the first value for each part holds.
    fn hear(&mut self, text: &str, place: &'a str) {
        let (mut label, mut vector, mut is_list) = (String::new(), "", false);
        for word in words(text) {
            if let Some(number) = decimal(&word) {
                is_list = label.is_empty();
                self.take(vector, &label, number, place);
                // A part's name covers one number, and any other word covers all that follow it.
                label.truncate(if PARTS.contains(&label.as_str()) { 0 } else { label.len() });
                continue;
            }
            // The `x` in `dir 90 x 5` is no part of the direction.
            vector = if std::mem::take(&mut is_list) { "" } else { vector };
            let rest = split_keys(&word).1;
            if let Some(point) = compass_point(&word) {
                (label, vector) = Default::default();
                self.heading.get_or_insert(90.0 * point as f64);
            } else if let Some((name, part)) = vector_part(rest) {
                (label, vector) = (part.into(), name);
            } else {
                label = if rest == "s" { "" } else { rest }.into();
            }
        }
    }

    fn take(&mut self, vector: &str, label: &str, number: f64, place: &'a str) {
        let parts = if DIRECTIONS.contains(&vector) { &mut self.direction } else { &mut self.position };
        let slot = match label {
            _ if OTHER_VECTORS.contains(&vector) => return,
            "x" | "col" | "column" => 0,
            "y" | "row" => 1,
            "z" => 2,
            "" => parts.iter().position(Option::is_none).unwrap_or(0),
            "heading" => return self.heading = self.heading.or(Some(number.rem_euclid(360.0))),
            _ => return,
        };
        parts[slot].get_or_insert(number);
        self.place = if self.place.is_empty() { place } else { self.place };
    }

    /// Whole numbers count columns and rows from 0, and mean that cell's middle. In some engines `y` is the height,
    /// and `z` is the row.
    fn start(&self, cells: &Cells, report: &Report) -> Option<Start> {
        let ignore = |fault: &str| {
            let problem = Problem::warning(format!("{fault}, so it is ignored"));
            report.refuse_at(self.place, problem.help("give a floor cell's column and row, from 0"))
        };
        let [column, y, z] = self.position;
        let (Some(x), Some(y)) = (column, y.or(z)) else {
            return column.or(y).and_then(|_| ignore("this start lacks its x or its y"));
        };
        let in_row = |y: f64| {
            let middle = if x.fract() == 0.0 && y.fract() == 0.0 { 0.5 } else { 0.0 };
            Start { x: x + middle, y: y + middle, ..Start::default() }
        };
        let by_z = z.map(in_row).filter(|&start| start::fault(cells, start).is_none());
        let start = match (start::fault(cells, in_row(y)), by_z) {
            (Some(_), Some(by_z)) if y < HIGHEST_EYE => by_z,
            (Some(fault), _) => return ignore(fault.message()),
            (None, Some(by_z)) if by_z.y >= 1.0 && by_z.y.floor() != y.floor() => {
                let problem =
                    Problem::warning("this start's `y` and `z` are both rows with floor, so `y` is taken");
                report.add_at(self.place, problem.help("if `y` is the height, leave it out"));
                in_row(y)
            }
            (None, _) => in_row(y),
        };
        let view = || start::facing_longest_view(cells, start.x as usize, start.y as usize).heading;
        let [east, y, z] = self.direction;
        let south = z.filter(|&z| z != 0.0).or(y).or(z);
        let along = east.zip(south).filter(|&vector| vector != (0.0, 0.0));
        let along = along.map(|(east, south)| libm::atan2(east, -south).to_degrees().rem_euclid(360.0));
        Some(Start { heading: self.heading.or(along).unwrap_or_else(view), ..start })
    }
}
