//! What each symbol of a grid stands for, on the ground or on a storey.

use rustc_hash::FxHashMap;

use super::cell_keys::{self, CELL_KEYS};
use super::halves::{self, Corner};
use super::item::{Item, Table};
use super::layers::Layer;
use super::marks::{self, Marked, Marks};
use super::rules::book::Book;
use super::tables;
use super::textures::Textures;
use crate::error::{Problem, quote};
use crate::format::survey::Survey;
use crate::map::{Cell, CellKey, Cells, Shape};

pub struct Legend<'a> {
    pub table: Table<'a>,
    entries: FxHashMap<&'a str, Entry<'a>>,
}

#[derive(Default)]
struct Entry<'a> {
    keys: Vec<CellKey>,
    marks: Marks,
    is_void: bool,
    /// The half of the cell that those are for, and the symbol of what lies under and beside it.
    half: Option<(Corner, Option<Item<'a>>)>,
}

impl<'a> Legend<'a> {
    pub fn read(table: Table<'a>, book: &Book, textures: &mut Textures) -> Self {
        let known = [&CELL_KEYS[..], &marks::KEYS, &tables::names(&[tables::SYMBOL])].concat();
        let entry = |entry: Item<'a>| {
            let fault = match entry.key.chars().count() {
                _ if entry.key == " " => Some("a space is always void, so pick another symbol"),
                1 => None,
                _ => Some("a symbol is exactly one character"),
            };
            if let Some(fault) = fault {
                let problem = Problem::error(format!("{} cannot be a symbol", quote(entry.key)));
                entry.report.add_at(entry.key_place, problem.help(fault));
            }
            let Some(table) = entry.table(&known) else { return (entry.key, Entry::default()) };
            let is_void = table.get("void").and_then(Item::flag) == Some(true);
            let half = table.get("half").and_then(|item| item.choice(&Corner::NAMES));
            if let Some(over) = table.get("over").filter(|_| table.get("half").is_none()) {
                over.report(Problem::error("`over` goes with `half`"));
            }
            let leaf = ["pane", "door", "push", "along"].into_iter().find_map(|key| table.get(key));
            if let Some(item) = leaf.filter(|_| half.is_some()) {
                item.report(
                    Problem::error(format!("half a cell cannot have `{}`", item.key))
                        .help("draw a slanted pane or door as a shape"),
                );
            }
            let half = half.filter(|_| leaf.is_none()).map(|corner| (corner, table.get("over")));
            (
                entry.key,
                Entry {
                    keys: cell_keys::all(table, textures),
                    marks: Marks::read(table, book, textures),
                    is_void,
                    half,
                },
            )
        };
        let legend = Self { table, entries: table.entries().map(entry).collect() };
        for over in table.entries().filter_map(|entry| legend.entries.get(entry.key)?.half?.1) {
            let is_whole = |symbol: &str| {
                symbol == " " || legend.entries.get(symbol).is_some_and(|entry| entry.half.is_none())
            };
            if over.text().is_some_and(|symbol| !is_whole(symbol)) {
                over.expected::<()>("a space, or a symbol of the legend that is a whole cell");
            }
        }
        legend
    }

    /// Places the things and starts of a grid, whose cells have been made. A storey's has a `base`.
    pub fn mark(&self, grid: &Layer<'a>, cells: &Cells, base: Option<f64>, marked: &mut Marked<'a>) {
        if self.entries.values().all(|entry| entry.marks.is_empty()) {
            return;
        }
        for (y, line) in (cells.origin[1]..).zip(&grid.rows.lines) {
            for (x, symbol) in (cells.origin[0]..).zip(grid.rows.spacing.cells(line)) {
                if let Some(entry) = self.entries.get(symbol).filter(|entry| !entry.marks.is_empty()) {
                    let middle = [x, y].map(|at| f64::from(at) + 0.5);
                    let storey = base.map(|base| {
                        [
                            base,
                            cells
                                .get(x, y)
                                .map_or(0.0, |cell| cell.floor_at(&crate::grid::corners((x, y)), middle)),
                        ]
                    });
                    entry.marks.place(middle, storey, grid.locate(symbol), marked);
                }
            }
        }
    }

    /// The cells of a grid, and the shapes of its half cells with the entries that they come from.
    pub fn cells(&self, grid: &Layer<'a>, base: &Cell) -> Option<(Cells, Vec<(Shape, Item<'a>)>)> {
        let report = grid.item.report;
        let (survey, mut shapes) = (Survey::new(&grid.rows, report)?, Vec::new());
        let half = |symbol: &str| self.entries.get(symbol).and_then(|entry| Some((entry, entry.half?.0)));
        let corners: Vec<_> =
            survey.symbols.iter().map(|symbol| half(symbol.text).map(|(_, corner)| corner)).collect();
        for (symbol, points) in halves::outlines(&survey, &corners) {
            let text = survey.symbols[symbol].text;
            let (Entry { keys, is_void, .. }, _) = half(text)?;
            shapes.push((
                Shape { keys: keys.clone(), void: *is_void, ..Shape::new(points) },
                self.table.get(text)?,
            ));
        }
        let whole = |entry: &Entry| (!entry.is_void).then(|| base.with(&entry.keys));
        let cells = survey.into_cells(|symbol| match self.entries.get(symbol.text) {
            _ if symbol.text == " " || report.is_full() => None,
            Some(Entry { half: Some((_, None)), .. }) => Some(base.clone()),
            Some(Entry { half: Some((_, Some(over))), .. }) => {
                self.entries.get(over.value.as_str()?).and_then(whole)
            }
            Some(entry) => whole(entry),
            None => {
                let help = match symbol.text {
                    "\t" => "indent every row alike, and use spaces for void".into(),
                    text => format!("add a line such as `{text:?} = {{ wall = 1 }}` below `[legend]`"),
                };
                let problem =
                    Problem::error(format!("the symbol {} is not in the legend", quote(symbol.text)));
                report.add_at(grid.locate(symbol.text), problem.help(help).on_cell(symbol.x, symbol.y));
                Some(base.clone())
            }
        });
        Some((cells, shapes))
    }
}
