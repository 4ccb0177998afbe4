//! What a plain grid's symbols mean. Several depend on which others are there.

use crate::error::{Problem, quote};
use crate::format::report::Report;
use crate::format::rows::Spacing;
use crate::format::survey::{Survey, Symbol};
use crate::map::{Cell, Cells};
use crate::texture::builtin;

const STARTS: [&str; 2] = ["P", "@"];
/// These mark the start only where they are written once, in this order of preference.
const LONE_STARTS: [&str; 5] = ["p", "s", "x", "S", "N"];

#[derive(Clone, Copy, PartialEq)]
enum Meaning {
    Floor,
    /// With this built-in texture.
    Wall(u64),
    Start,
    Void,
    Unknown,
}

pub struct Legend<'a> {
    survey: Survey<'a>,
    /// One for each of the survey's symbols.
    meanings: Vec<Meaning>,
}

/// A whole number, which a spreadsheet or a script may have written as `1.0` or `0x01`.
pub fn number(text: &str) -> Option<i64> {
    let fraction = || text.parse().ok().filter(|number: &f64| number.fract() == 0.0 && number.abs() < 1e15);
    let hexadecimal = || i64::from_str_radix(text.strip_prefix("0x")?, 16).ok();
    text.parse().ok().or_else(|| fraction().map(|number| number as i64)).or_else(hexadecimal)
}

/// The wall's number in a cell such as `1:0:3`, whose other fields mean what its own engine says.
pub fn first_field(text: &str) -> Option<i64> {
    number(text.split_once(':')?.0)
}

impl<'a> Legend<'a> {
    pub fn infer(survey: Survey<'a>, spacing: Spacing, report: &Report) -> Self {
        let count = |texts: [&str; 2]| -> usize {
            texts.iter().filter_map(|text| survey.symbol(text)).map(|symbol| symbol.count).sum()
        };
        let is_maze = count(["+", "|"]) > count(["#", "W"]);
        let is_dash_floor = count(["#", "W"]) > 0;
        let first_wall = if is_tiled_export(&survey, spacing) { 0 } else { 1 };
        let meaning =
            |symbol: &Symbol| match (symbol.text, number(symbol.text).or_else(|| first_field(symbol.text))) {
                (_, Some(number)) if number >= first_wall => Meaning::Wall((number - first_wall) as u64 + 1),
                (_, Some(number)) if number == first_wall - 1 => Meaning::Floor,
                ("." | "_" | "", _) => Meaning::Floor,
                ("#" | "W", _) => Meaning::Wall(1),
                ("+" | "-" | "|", _) if is_maze => Meaning::Wall(1),
                ("-", _) if is_dash_floor => Meaning::Floor,
                (" ", _) => Meaning::Void,
                (text, _) if STARTS.contains(&text) => Meaning::Start,
                _ => Meaning::Unknown,
            };
        let meanings = survey.symbols.iter().map(meaning).collect();
        if let Some(symbol) = survey.symbols.iter().find(|symbol| first_field(symbol.text).is_some()) {
            let problem = Problem::warning("a cell with several fields is read as its first");
            report.add_at(symbol.text, problem.help("write one number for each cell"));
        }
        let mut legend = Self { survey, meanings };
        legend.settle_blanks(spacing, report);
        legend.settle_start();
        legend.settle_walls(report);
        legend
    }

    fn index(&self, text: &str) -> Option<usize> {
        self.survey.symbols.iter().position(|symbol| symbol.text == text)
    }

    /// Space is floor where nothing else is, and a spreadsheet's rows end early where the rest is floor.
    fn settle_blanks(&mut self, spacing: Spacing, report: &Report) {
        let mut floors =
            self.survey.symbols.iter().zip(&self.meanings).filter(|(_, meaning)| **meaning == Meaning::Floor);
        if floors.any(|(symbol, _)| !symbol.text.is_empty()) {
            return;
        }
        if let Some(space) = self.index(" ") {
            self.meanings[space] = Meaning::Floor;
            if spacing == Spacing::Alternate {
                let problem =
                    Problem::warning("every second column is blank, so those are read as gaps between cells");
                report.add_at(self.survey.symbols[space].text, problem.help("write the floor as `0` or `.`"));
            }
        }
        if let Some(empty) = self.index("") {
            self.survey
                .indices
                .iter_mut()
                .filter(|index| **index == Cells::VOID)
                .for_each(|index| *index = empty as u32);
        }
    }

    fn settle_start(&mut self) {
        let is_lone = |index: &usize| self.survey.symbols[*index].count == 1;
        if !self.meanings.contains(&Meaning::Start)
            && let Some(index) = LONE_STARTS.iter().filter_map(|text| self.index(text)).find(is_lone)
        {
            self.meanings[index] = Meaning::Start;
        }
    }

    /// In a grid with no known wall, the symbol that most of the border is made of is the wall.
    fn settle_walls(&mut self, report: &Report) {
        if self.meanings.iter().any(|meaning| matches!(meaning, Meaning::Wall(_))) {
            return;
        }
        let counts = self.survey.border_counts();
        let total: usize = counts.iter().sum();
        if let Some(index) = counts.iter().position(|&count| 2 * count > total)
            && self.meanings[index] == Meaning::Unknown
        {
            self.meanings[index] = Meaning::Wall(1);
            let text = self.survey.symbols[index].text;
            let message =
                format!("the unknown symbol {} is read as a wall, since it surrounds the map", quote(text));
            report.add_at(text, Problem::warning(message).help("write walls as `#` or as numbers"));
        }
    }

    /// The cell that is marked as the start.
    pub fn start(&self, report: &Report) -> Option<(usize, usize)> {
        let markers =
            self.survey.symbols.iter().zip(&self.meanings).filter(|(_, meaning)| **meaning == Meaning::Start);
        let count: usize = markers.clone().map(|(symbol, _)| symbol.count).sum();
        let (first, _) = markers.into_iter().next()?;
        if count > 1 {
            let problem = Problem::warning(format!("{count} cells mark the start; this one is used"));
            report.add_at(first.text, problem.help("keep one").on_cell(first.x, first.y));
        }
        Some((first.x, first.y))
    }

    pub fn into_cells(self, report: &Report) -> Cells {
        let mut meanings = self.meanings.into_iter();
        self.survey.into_cells(|symbol| match meanings.next()? {
            Meaning::Void => None,
            Meaning::Wall(number) => Some(Cell::wall(builtin::numbered(number))),
            Meaning::Floor | Meaning::Start => Some(Cell::default()),
            Meaning::Unknown => {
                symbol.warn_unknown(
                    report,
                    "floor is `0` or `.`, a wall is `#` or a number, and the start is `P`",
                );
                Some(Cell::default())
            }
        })
    }
}

/// Tiled's CSV export has −1 for floor and counts walls from 0. Other files use −1 as a marker
/// among zeros: once, or without commas, or with no zero in their outer wall.
fn is_tiled_export(survey: &Survey, spacing: Spacing) -> bool {
    let index = |wanted| survey.symbols.iter().position(|symbol| number(symbol.text) == Some(wanted));
    match (index(-1), index(0)) {
        (Some(empty), Some(zero)) => {
            let empties = survey.symbols[empty].count;
            empties >= survey.symbols[zero].count
                || empties > 1 && matches!(spacing, Spacing::Delimiter(_)) && survey.border_counts()[zero] > 0
        }
        (empty, _) => empty.is_some(),
    }
}
