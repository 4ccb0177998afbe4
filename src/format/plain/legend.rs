//! What a plain grid's symbols mean. Some are known, and of the rest, the border's are walls.

use rustc_hash::FxHashSet;

use super::symbols::{first_field, is_floor, is_prose, number};
use crate::error::{Problem, quote};
use crate::format::report::Report;
use crate::format::rows::{Rows, Spacing};
use crate::format::survey::{Survey, Symbol};
use crate::format::words::is_one_of;
use crate::map::{Cell, Cells};
use crate::texture::builtin;

const STARTS: [&str; 2] = ["P", "@"];
/// These mark the start only where they are written once, in this order of preference.
const LONE_STARTS: [&str; 5] = ["p", "s", "x", "S", "N"];

const HELP: &str = "floor is `0` or `.`, a wall is `#` or a number, and the start is `P`";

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

impl<'a> Legend<'a> {
    pub fn infer(survey: Survey<'a>, rows: &Rows, report: &Report) -> Option<Self> {
        let count = |texts: [&str; 2]| -> usize {
            texts.iter().filter_map(|text| survey.symbol(text)).map(|symbol| symbol.count).sum()
        };
        let is_maze = count(["+", "|"]) > count(["#", "W"]);
        let is_dash_floor = count(["#", "W"]) > 0;
        let first_wall = if is_tiled_export(&survey, rows.spacing) { 0 } else { 1 };
        let meaning =
            |symbol: &Symbol| match (symbol.text, number(symbol.text).or_else(|| first_field(symbol.text))) {
                (_, Some(number)) if number >= first_wall => Meaning::Wall((number - first_wall) as u64 + 1),
                (_, Some(number)) if number == first_wall - 1 => Meaning::Floor,
                (text, _) if is_floor(text) => Meaning::Floor,
                ("#" | "W", _) => Meaning::Wall(1),
                ("+" | "-" | "|", _) if is_maze => Meaning::Wall(1),
                ("-", _) if is_dash_floor => Meaning::Floor,
                (" ", _) => Meaning::Void,
                (text, _) if STARTS.contains(&text) || is_one_of(text, &["player", "start"]) => {
                    Meaning::Start
                }
                _ => Meaning::Unknown,
            };
        let meanings = survey.symbols.iter().map(meaning).collect();
        if let Some(symbol) = survey.symbols.iter().find(|symbol| first_field(symbol.text).is_some()) {
            let problem = Problem::warning("a cell with several fields is read as its first");
            report.add_at(symbol.text, problem.help("write one number for each cell"));
        }
        let mut legend = Self { survey, meanings };
        legend.settle_blanks(rows.spacing, report);
        legend.settle_start();
        legend.settle_walls(report);
        let Some(cause) = legend.why_no_level(rows, first_wall == 0) else { return Some(legend) };
        let problem = Problem::error(format!("has no grid of cells: {cause}"));
        report.refuse_at(rows.lines[0], problem.help(HELP))
    }

    /// How many cells have a symbol that passes a test.
    fn count(&self, is_wanted: impl Fn(&str, Meaning) -> bool) -> usize {
        let symbols = self.survey.symbols.iter().zip(&self.meanings);
        symbols
            .filter(|(symbol, meaning)| is_wanted(symbol.text, **meaning))
            .map(|(symbol, _)| symbol.count)
            .sum()
    }

    fn why_no_level(&self, rows: &Rows, has_tile_numbers: bool) -> Option<&'static str> {
        let Survey { width, height, .. } = self.survey;
        let walls = self.count(|_, meaning| matches!(meaning, Meaning::Wall(_)));
        let strangers = self.count(|_, meaning| matches!(meaning, Meaning::Unknown | Meaning::Start));
        let measures =
            self.count(|text, _| text.parse().is_ok_and(|it: f64| it.abs() > 16.0 || it.fract() != 0.0));
        let is_open = || {
            self.survey
                .border_counts()
                .iter()
                .zip(&self.meanings)
                .any(|(count, meaning)| *count > 0 && !matches!(meaning, Meaning::Wall(_)))
        };
        let stubs = || rows.lines.iter().filter(|line| width > 2 && rows.spacing.count(line) < 2).count();

        let is_record = |line: &&str| {
            let mut cells = rows.spacing.cells(line);
            cells.next().is_some_and(is_prose) && cells.all(|cell| cell.parse::<f64>().is_ok())
        };
        let is_table =
            || !has_tile_numbers && 5 * measures >= 2 * width * height || rows.lines.iter().all(is_record);
        if (4..=7).contains(&width) && is_open() && is_table()
            || rows.spacing == Spacing::Blanks && 3 * stubs() > height
        {
            Some("these lines look like a list of coordinates")
        } else if walls == 0 && 4 * strangers > width * height
            || height < 3 && self.meanings.contains(&Meaning::Unknown)
        {
            Some("nothing shows what these symbols mean")
        } else {
            None
        }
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
            if let Spacing::Stride(_) = spacing {
                let problem =
                    Problem::warning("the columns that are blank throughout are read as gaps between cells");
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

    /// Unknown symbols that make a good part of a closed border are walls. Where those are several, or
    /// are words, the file names its walls, and so inner symbols of the same sort are walls too.
    fn settle_walls(&mut self, report: &Report) {
        let (border, symbols) = (self.survey.border_counts(), &self.survey.symbols);
        let (total, meanings): (usize, _) = (border.iter().sum(), &mut self.meanings);
        let inner = |index: usize| symbols[index].count.saturating_sub(border[index]);
        let floors = (0..symbols.len()).filter(|&index| meanings[index] == Meaning::Floor);
        let (has_floor, gaps): (_, usize) =
            (floors.clone().next().is_some(), floors.map(|index| border[index]).sum());
        let has_wall = meanings.iter().any(|meaning| matches!(meaning, Meaning::Wall(_)));
        // With no known floor, the commonest symbol inside is the floor, if anything else can be the wall.
        let floor = (0..symbols.len()).max_by_key(|&index| inner(index)).filter(|_| !has_floor && has_wall);
        let is_open = |index: &usize| {
            Some(*index) != floor
                && (meanings[*index] == Meaning::Unknown
                    || meanings[*index] == Meaning::Start && border[*index] > 2)
        };
        let least = if has_floor { 2 } else { total / 2 + 1 };
        let mut walls: Vec<usize> =
            (0..symbols.len()).filter(is_open).filter(|&index| border[index] >= least).collect();
        let share: usize = walls.iter().map(|&index| border[index]).sum();
        if 4 * share < total
            || 2 * gaps >= total
            || walls.iter().all(|&index| meanings[index] == Meaning::Start)
        {
            return;
        }
        let sort = |index: usize| match symbols[index].text.parse::<char>() {
            Ok(c) => (false, c.is_uppercase(), c.is_lowercase()),
            Err(_) => (true, false, false),
        };
        let sorts: FxHashSet<_> =
            walls.iter().map(|&index| sort(index)).filter(|sort| walls.len() > 1 || sort.0).collect();
        let is_kin = |&index: &usize| border[index] < least && sorts.contains(&sort(index));
        walls.extend((0..symbols.len()).filter(is_open).filter(is_kin).filter(|_| has_floor));
        walls.iter().zip(1..).for_each(|(&index, texture)| meanings[index] = Meaning::Wall(texture));
        let names: Vec<String> = walls.iter().take(8).map(|&index| quote(symbols[index].text)).collect();
        let message = match &names[..] {
            [name] => format!("the unknown symbol {name} is read as a wall, since it surrounds the map"),
            _ => format!("unknown symbols like those of the border are read as walls: {}", names.join(", ")),
        };
        report.add_at(
            symbols[walls[0]].text,
            Problem::warning(message).help("write walls as `#` or as numbers"),
        );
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
                symbol.warn_unknown(report, HELP);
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
