//! Rule 7. A start that is noted beside a grid, as in `start 5 1 south` or `"player": { "x": 5.5, "y": 1.5 }`.

use super::symbols::{decimal, head};
use crate::error::Problem;
use crate::format::report::Report;
use crate::map::{Cells, Start};
use crate::reach::start::{facing_longest_view, fault};

const HELP: &str = "give one `start`, with only a floor cell's column and row, from 0";
const KEYS: [&str; 3] = ["start", "player", "spawn"];
/// What may come before a part's name in one word, as in `playerStartX` or `player1.x`.
const PREFIXES: [&str; 9] = ["starts", "start", "spawns", "spawn", "player", "start", "spawn", "1", "."];
const COMPASS: [&str; 4] = ["north", "east", "south", "west"];
/// The words for a position, and those for a vector that says where the player looks.
const POSITIONS: [&str; 8] = ["position", "pos", "location", "at", "cell", "points", "point", "tile"];
const DIRECTIONS: [&str; 5] = ["direction", "dir", "facing", "forward", "look"];
/// A `y` of this or more is no height.
const HIGHEST_EYE: f64 = 2.0;

/// What one line or one JSON value says of a start.
pub struct StartNote<'a> {
    place: &'a str,
    /// 2 for `start` or `player`, 1 for `spawn`, which enemies do too, and 0 if other words come before its numbers.
    rank: u8,
    /// The position's x, y and z, the direction's, and the heading.
    parts: [Option<f64>; 7],
}

pub fn is_key(text: &str) -> bool {
    KEYS.iter().any(|key| text.get(..key.len()).is_some_and(|first| first.eq_ignore_ascii_case(key)))
}

/// A row of a spreadsheet may start with a cell named `player`, and is no note.
pub fn is_note(line: &str) -> bool {
    let line = head(line).trim_matches(['"', '\'', ',', ';']);
    is_key(line) && line.split([',', ';', '\t']).count() < 5
}

impl<'a> StartNote<'a> {
    /// Each word says which part the numbers after it are.
    pub fn read(text: &str, place: &'a str) -> Option<Self> {
        let (text, mut parts, mut vector, mut next) = (head(text).to_lowercase(), [None; 7], 0, 0..3);
        let mut rank = 1 + u8::from(KEYS[..2].iter().any(|key| text.contains(key)));
        let words = text.split(|c: char| !c.is_alphanumeric() && !".-+".contains(c));
        for word in words.filter(|word| !word.is_empty()) {
            if let Some(number) = decimal(word) {
                next.next().into_iter().for_each(|at| parts[at] = parts[at].or(Some(number)));
            } else if let Some(point) = COMPASS.iter().position(|name| *name == word || name[..1] == *word) {
                (parts[6], vector, next) = (Some(90.0 * point as f64), 0, 0..3);
            } else {
                let rest = PREFIXES.iter().fold(word, |rest, prefix| rest.trim_start_matches(prefix));
                let after = |names: &[&str]| names.iter().find_map(|name| rest.strip_prefix(name));
                vector = after(&DIRECTIONS).map(|_| 3).or(after(&POSITIONS).map(|_| 0)).unwrap_or(vector);
                next = match after(&DIRECTIONS).or(after(&POSITIONS)).unwrap_or(rest) {
                    "" => vector..vector + 3,
                    "x" | "c" | "col" | "column" => vector..vector + 1,
                    "y" | "r" | "row" => vector + 1..vector + 2,
                    "z" => vector + 2..vector + 3,
                    "heading" => 6..7,
                    _ => 0..0,
                };
                rank = if next.is_empty() && parts == [None; 7] { 0 } else { rank };
            }
        }
        (parts != [None; 7]).then_some(Self { place, rank, parts })
    }
}

/// The start that the notes of the highest rank give. Whole numbers count columns and rows from 0, and mean that cell's
/// middle. In some engines `y` is the height, and `z` is the row.
pub fn start(notes: &[&StartNote], cells: &Cells, report: &Report) -> Option<Start> {
    let best = notes.iter().rev().filter(|note| note.parts[..2] != [None; 2]).max_by_key(|note| note.rank)?;
    let warn = |message: &str| report.add_at(best.place, Problem::warning(message).help(HELP));
    let values = |at| notes.iter().filter(|it| it.rank >= best.rank).filter_map(move |it| it.parts[at]);
    let [x, y, z, east, down, south, heading] = std::array::from_fn(|at| values(at).next());
    if best.rank == 0 || (0..2).any(|at| values(at).any(|value| Some(value) != [x, y][at])) {
        warn("nothing shows which place is the player's start, so this one is taken");
    }
    let in_row = |y: f64| {
        let middle = if x?.fract() == 0.0 && y.fract() == 0.0 { 0.5 } else { 0.0 };
        Some(Start { x: x? + middle, y: y + middle, ..Start::default() })
    };
    let [by_y, by_z] = [y.or(z), z].map(|row| in_row(row?).filter(|&start| fault(cells, start).is_none()));
    let Some(start) = by_y.or(by_z.filter(|_| y < Some(HIGHEST_EYE))) else {
        let flaw = y.or(z).and_then(in_row).and_then(|start| fault(cells, start));
        let cause = flaw.as_ref().map_or("this start lacks its x or its y", Problem::message);
        warn(&format!("{cause}, so it is ignored"));
        return None;
    };
    if by_z.is_some_and(|other| other.y >= 1.0 && other.y.floor() != start.y.floor()) {
        warn("this start's `y` and `z` are both rows with floor, so `y` is taken");
    }
    let along = east.zip(south.filter(|&it| it != 0.0).or(down).or(south)).filter(|&it| it != (0.0, 0.0));
    let heading = heading.or(along.map(|(east, south)| libm::atan2(east, -south).to_degrees()));
    let view = || facing_longest_view(cells, start.x as usize, start.y as usize).heading;
    Some(Start { heading: heading.map_or_else(view, |it| it.rem_euclid(360.0)), ..start })
}
