//! The cells of a native map: `[defaults]`, under the grid and its `[legend]`, under `[layers]`.

use rustc_hash::FxHashMap;

use super::cell_keys::{CELL_KEYS, overlay};
use super::item::{Item, Table, named_keys};
use super::layers::Layer;
use super::textures::Textures;
use crate::error::{Problem, quote};
use crate::format::rows::{Rows, Spacing};
use crate::format::survey::Survey;
use crate::map::{Cell, Cells};

pub fn read<'a>(root: Table<'a>, header: Table<'a>, textures: &mut Textures) -> Option<(Cells, Rows<'a>)> {
    let defaults = root.get("defaults").and_then(|item| item.table(&CELL_KEYS));
    let base = defaults.map_or_else(Cell::default, |table| overlay(&Cell::default(), table, textures));
    let legend = match root.get("legend") {
        Some(item) => Some(Legend::read(item.open_table()?, &base, textures)),
        None => None,
    };
    let grid = Layer::new(Item { key: "wall", ..header.require("grid")? })?;
    let (mut cells, grid) = match &legend {
        Some(legend) => (legend.cells(&grid, &base)?, grid),
        None => numbered_cells(grid, base, textures)?,
    };
    let table = root.get("layers").and_then(|item| item.table(&CELL_KEYS));
    // In the keys' order, so that the walls are known to the layers that follow.
    let layers: Vec<Layer> =
        CELL_KEYS.iter().filter_map(|key| Layer::new(table?.get(key)?)?.fit(&cells)).collect();
    layers.iter().try_for_each(|layer| layer.apply(&mut cells, textures))?;
    validate(&mut cells, &grid, |key, x, y| {
        let in_layer = layers.iter().find(|layer| layer.item.key == key).map(|layer| layer.place(x, y));
        let entry = legend.as_ref().and_then(|legend| legend.table.get(grid.rows.place(x, y)));
        let in_legend =
            entry.filter(|entry| entry.value.is_table()).and_then(|entry| entry.open_table()?.get(key));
        [
            in_layer,
            in_legend.map(|item| item.place),
            defaults.and_then(|table| table.get(key)).map(|item| item.place),
        ]
    });
    Some((cells, grid.rows))
}

/// Without a legend, each symbol is the number of a `wall`.
fn numbered_cells<'a>(
    mut grid: Layer<'a>,
    base: Cell,
    textures: &mut Textures,
) -> Option<(Cells, Layer<'a>)> {
    let is_number =
        |word: &str| word.len() <= 2 || word.parse().is_ok_and(|number: usize| number <= textures.len());
    let spacing = if grid.rows.is_spaced(is_number) { Spacing::Blanks } else { Spacing::Packed };
    grid.rows.spacing = grid.rows.delimiter().unwrap_or(spacing);
    let survey = Survey::new(&grid.rows, grid.item.report)?;
    let is_blank = |text: &str| matches!(text, " " | "");
    if let Some(symbol) =
        survey.symbols.iter().find(|symbol| !is_blank(symbol.text) && symbol.text.parse::<f64>().is_err())
    {
        let problem = Problem::error(format!("{} is not a wall's number", quote(symbol.text)))
            .on_cell(symbol.x, symbol.y);
        return grid.item.report.refuse_at(
            grid.locate(symbol.text),
            problem.help("add a `[legend]` to say what each symbol is"),
        );
    }
    let cells = survey.into_cells(|symbol| {
        let mut cell = (!is_blank(symbol.text)).then(|| base.clone())?;
        grid.setting(symbol.text, textures).iter().for_each(|setting| setting(&mut cell));
        Some(cell)
    });
    Some((cells, grid))
}

struct Legend<'a> {
    table: Table<'a>,
    /// `None` is void.
    cells: FxHashMap<&'a str, Option<Cell>>,
}

impl<'a> Legend<'a> {
    fn read(table: Table<'a>, base: &Cell, textures: &mut Textures) -> Self {
        let keys = [&CELL_KEYS[..], &["void"]].concat();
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
            let Some(table) = entry.table(&keys) else { return (entry.key, Some(base.clone())) };
            let is_void = table.get("void").and_then(Item::flag) == Some(true);
            (entry.key, Some(overlay(base, table, textures)).filter(|_| !is_void))
        };
        Self { table, cells: table.entries().map(entry).collect() }
    }

    fn cells(&self, grid: &Layer, base: &Cell) -> Option<Cells> {
        let report = grid.item.report;
        Some(Survey::new(&grid.rows, report)?.into_cells(|symbol| match self.cells.get(symbol.text) {
            _ if symbol.text == " " || report.is_full() => None,
            Some(cell) => cell.clone(),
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
        }))
    }
}

/// Reports each kind of cell that breaks a rule, and replaces it. `origins` gives the places that
/// may have set a key of cell (x, y), the overriding one first.
fn validate<'a>(
    cells: &mut Cells,
    grid: &Layer<'a>,
    origins: impl Fn(&str, usize, usize) -> [Option<&'a str>; 3],
) {
    let mut is_broken: Vec<bool> = cells.kinds.iter().map(|kind| kind.validate().is_err()).collect();
    if !is_broken.contains(&true) {
        return;
    }
    for (offset, &kind) in cells.indices.iter().enumerate() {
        if !is_broken.get_mut(kind as usize).is_some_and(std::mem::take) {
            continue;
        }
        let cell = std::mem::take(&mut cells.kinds[kind as usize]);
        if !grid.item.report.is_full()
            && let Err(cause) = cell.validate()
        {
            let (x, y) = (offset % cells.width, offset / cells.width);
            let origin = (0..3).find_map(|rank| named_keys(&cause).find_map(|key| origins(key, x, y)[rank]));
            let problem = Problem::error(format!("in cell ({x}, {y}), {}", cause.summary())).on_cell(x, y);
            grid.item.report.add_at(origin.unwrap_or_else(|| grid.place(x, y)), problem);
        }
    }
}
