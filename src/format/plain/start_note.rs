//! A start that is noted beside a grid, as in `start 5 1 south` or `"player": { "x": 5.5, "y": 1.5 }`.

use super::symbols::head;
use crate::error::Problem;
use crate::format::report::Report;
use crate::map::{Cells, Start};
use crate::reach::start;

const KEYS: [&str; 3] = ["start", "player", "spawn"];
/// Words that may stand before a number without saying which it is.
const FILLERS: [&str; 6] = ["start", "pos", "position", "at", "cell", "point"];
const COMPASS: [&str; 4] = ["north", "east", "south", "west"];

/// Words for a vector that says where the player looks, and for others that have an x and a y too.
const DIRECTIONS: [&str; 5] = ["direction", "dir", "facing", "forward", "look"];
const OTHER_VECTORS: [&str; 7] = ["plane", "rotation", "rot", "velocity", "vel", "scale", "size"];

/// A `y` of this or more is no height.
const HIGHEST_EYE: f64 = 2.0;

#[derive(Clone, Default)]
pub struct StartNote<'a> {
    place: &'a str,
    /// Each is x, y and z.
    position: [Option<f64>; 3],
    direction: [Option<f64>; 3],
    heading: Option<f64>,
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

    /// Takes in some words and numbers. The words before a number say what it is, and the first value for each part
    /// holds.
    pub fn hear(&mut self, text: &str, place: &'a str) {
        let (mut label, mut vector, mut is_list) = (String::new(), "", false);
        let words = head(text).split(|c: char| !c.is_alphanumeric() && !".-+".contains(c));
        for word in words.filter(|word| !word.is_empty()).map(str::to_lowercase) {
            if let Ok(number) = word.parse::<f64>() {
                is_list = label.is_empty();
                self.take(vector, &std::mem::take(&mut label), number, place);
                continue;
            }
            // The `x` in `dir 90 x 5` is no part of the direction.
            vector = if std::mem::take(&mut is_list) { "" } else { vector };
            if let Some(point) = COMPASS.iter().position(|name| *name == word || name[..1] == word) {
                (label, vector) = Default::default();
                self.heading.get_or_insert(90.0 * point as f64);
            } else {
                // Such as `playerDirX`.
                let word = KEYS.iter().find_map(|key| word.strip_prefix(key)).unwrap_or(&word);
                let mut names = DIRECTIONS.iter().chain(&OTHER_VECTORS).chain(&FILLERS);
                match names.find(|name| matches!(word.strip_prefix(**name), Some("" | "x" | "y" | "z"))) {
                    Some(name) => (label, vector) = (word[name.len()..].into(), name),
                    None => label = word.into(),
                }
            }
        }
    }

    fn take(&mut self, vector: &str, label: &str, number: f64, place: &'a str) {
        let parts = if DIRECTIONS.contains(&vector) { &mut self.direction } else { &mut self.position };
        let slot = match label {
            _ if OTHER_VECTORS.contains(&vector) || !number.is_finite() => return,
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
    pub fn start(&self, cells: &Cells, report: &Report) -> Option<Start> {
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
