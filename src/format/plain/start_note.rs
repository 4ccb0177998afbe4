//! A start that is noted beside a grid, as in `start 5 1 south` or `"player": { "x": 5.5, "y": 1.5 }`.

use super::symbols::head;
use crate::error::Problem;
use crate::format::report::Report;
use crate::map::{Cells, Start};
use crate::reach::start;

const KEYS: [&str; 3] = ["start", "player", "spawn"];
/// Words that may stand before a number without saying which it is.
const FILLERS: [&str; 7] = ["", "start", "pos", "position", "at", "cell", "point"];
const COMPASS: [&str; 4] = ["north", "east", "south", "west"];

#[derive(Clone, Default)]
pub struct StartNote<'a> {
    place: &'a str,
    /// x, y, the heading and z.
    values: [Option<f64>; 4],
    /// The last word, which says what the next number is.
    label: String,
}

impl<'a> StartNote<'a> {
    pub fn among(text: &'a str) -> Self {
        let mut note = Self::default();
        // A row of a spreadsheet may start with a cell named `player`.
        let is_note = |line: &&str| Self::is_key(line) && head(line).split([',', ';', '\t']).count() < 5;
        let unquoted = |line| head(line).trim_start_matches(['"', '\'']);
        text.lines().map(unquoted).filter(is_note).for_each(|line| note.hear(line, line));
        note
    }

    pub fn is_key(text: &str) -> bool {
        KEYS.iter().any(|key| text.get(..key.len()).is_some_and(|first| first.eq_ignore_ascii_case(key)))
    }

    /// Takes in some words and numbers. The first value for each part holds.
    pub fn hear(&mut self, text: &str, place: &'a str) {
        let words = head(text).split(|c: char| !c.is_alphanumeric() && !".-+".contains(c));
        for word in words.filter(|word| !word.is_empty()).map(str::to_lowercase) {
            let point = COMPASS.iter().position(|name| *name == word || name[..1] == word);
            let (slot, value) = match (word.parse::<f64>(), &*std::mem::take(&mut self.label), point) {
                (Ok(number), "x" | "col" | "column", _) => (0, number),
                (Ok(number), "y" | "row", _) => (1, number),
                (Ok(number), "z", _) => (3, number),
                (Ok(number), "heading", _) => (2, number.rem_euclid(360.0)),
                (Ok(number), label, _) if FILLERS.contains(&label) => (self.values[0].iter().len(), number),
                (_, _, Some(point)) => (2, 90.0 * point as f64),
                _ => {
                    self.label = KEYS.iter().find_map(|key| word.strip_prefix(key)).unwrap_or(&word).into();
                    continue;
                }
            };
            self.place = if self.place.is_empty() { place } else { self.place };
            self.values[slot] = self.values[slot].or(value.is_finite().then_some(value));
        }
    }

    /// Whole numbers count columns and rows from 0, and mean that cell's middle.
    pub fn start(&self, cells: &Cells, report: &Report) -> Option<Start> {
        let ignore = |fault: &str| {
            let problem = Problem::warning(format!("{fault}, so it is ignored"));
            report.refuse_at(self.place, problem.help("give a floor cell's column and row, from 0"))
        };
        let [Some(x), Some(y), heading, z] = self.values else {
            return self.values[0].or(self.values[1]).and_then(|_| ignore("this start lacks its x or its y"));
        };
        if z.is_some_and(|z| z >= 1.0 && z != y) {
            let problem = Problem::warning("this start's `y` is taken as its row, and its `z` is ignored");
            report.add_at(self.place, problem.help("if `y` is the height, give the row as `y` and no `z`"));
        }
        let middle = if x.fract() == 0.0 && y.fract() == 0.0 { 0.5 } else { 0.0 };
        let start = Start { x: x + middle, y: y + middle, ..Start::default() };
        if let Some(fault) = start::fault(cells, start) {
            return ignore(fault.message());
        }
        let view = || start::facing_longest_view(cells, x as usize, y as usize).heading;
        Some(Start { heading: heading.unwrap_or_else(view), ..start })
    }
}
