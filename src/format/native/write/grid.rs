//! Writes cells as a grid, its legend and, if need be, layers.

use rustc_hash::FxHashMap;

use super::keys::{Keys, number};
use super::names::Names;
use crate::error::{Error, Result};
use crate::map::{Cell, Cells, Map};

/// With more kinds of cell than this, heights and light go into layers.
const LEGEND_KINDS: usize = 256;
const WALL_SYMBOLS: &str = "#123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ%&@$";
const FLOOR_SYMBOLS: &str = ".,:;_-=+*^abcdefghijklmnopqrstuvwxyz";
/// Stands for void that the grid's edge would otherwise lose as indentation or blank lines.
const VOID_SYMBOL: char = '~';

type Layer = (&'static str, fn(&Cell) -> f64);
const LAYERS: [Layer; 3] = [
    ("floor_height", |cell| cell.floor_height),
    ("ceiling_height", |cell| cell.ceiling_height),
    ("light", |cell| cell.light),
];

/// The symbols so far. Cells that are written alike share one, on every storey.
#[derive(Default)]
struct Legend {
    keys: Keys,
    by_text: FxHashMap<String, char>,
    /// How many of the usual symbols for walls and for floors are taken, and the last other one.
    taken: [usize; 2],
    letter: char,
}

/// The value of the ground's `grid`, and the tables that go with it. Cells are written by how they
/// differ from `defaults`.
pub fn grids(map: &Map, defaults: &Cell, names: &mut Names) -> Result<(String, String)> {
    let (cells, mut legend) = (&map.cells, Legend::default());
    let has_layers = cells.kinds.len() > LEGEND_KINDS;
    let symbols = legend.symbols(cells, defaults, has_layers, names)?;
    let void = if has_void_margin(cells) {
        legend.keys.symbol(VOID_SYMBOL, "{ void = true }");
        VOID_SYMBOL
    } else {
        ' '
    };
    let grid = rows(cells, |text, kind| text.push(symbols.get(kind).copied().flatten().unwrap_or(void)));
    let mut layers = Keys::default();
    for (key, value) in LAYERS.into_iter().filter(|_| has_layers) {
        if cells.kinds.iter().any(|kind| value(kind) != value(defaults)) {
            let words: Vec<String> = cells.kinds.iter().map(|kind| number(value(kind)) + " ").collect();
            layers.put(key, rows(cells, |text, kind| *text += words.get(kind).map_or("0 ", String::as_str)));
        }
    }
    let mut storeys = String::new();
    for (base, cells) in map.storeys.iter().filter_map(|storey| Some((storey.base, storey.cells.cropped()?)))
    {
        let cells = &cells;
        let symbols = legend.symbols(cells, &defaults.upstairs(), false, names)?;
        let grid = rows(cells, |text, kind| text.push(symbols.get(kind).copied().flatten().unwrap_or(' ')));
        let mut keys = Keys::default();
        storeys += &keys
            .put("base", number(base))
            .put("at", format!("{:?}", cells.origin))
            .put("grid", grid)
            .table("[[storeys]]");
    }
    Ok((grid, legend.keys.table("[legend]") + &layers.table("[layers]") + &storeys))
}

impl Legend {
    /// A symbol for each kind of cell that is in use.
    fn symbols(
        &mut self,
        cells: &Cells,
        defaults: &Cell,
        has_layers: bool,
        names: &mut Names,
    ) -> Result<Vec<Option<char>>> {
        let mut symbols = vec![None; cells.kinds.len()];
        for &kind in &cells.indices {
            let Some(symbol @ None) = symbols.get_mut(kind as usize) else { continue };
            let cell = &cells.kinds[kind as usize];
            let keys = cell
                .keys_over(defaults)
                .filter(|key| !(has_layers && LAYERS.iter().any(|layer| layer.0 == key.name())));
            let text = names.cell_keys(keys)?.inline();
            *symbol = self.by_text.get(&text).copied();
            if symbol.is_none() {
                let fresh =
                    self.fresh(cell).ok_or_else(|| Error::new("the map has too many different cells"))?;
                self.keys.symbol(fresh, &text);
                self.by_text.insert(text, fresh);
                *symbol = Some(fresh);
            }
        }
        Ok(symbols)
    }

    fn fresh(&mut self, cell: &Cell) -> Option<char> {
        let (usual, taken) = if cell.wall.is_some() {
            (WALL_SYMBOLS, &mut self.taken[0])
        } else {
            (FLOOR_SYMBOLS, &mut self.taken[1])
        };
        *taken += 1;
        usual.chars().nth(*taken - 1).or_else(|| {
            let is_letter = |&c: &char| {
                matches!(c, '\u{c0}'..='\u{24f}' | '\u{4e00}'..) && c.is_alphabetic() || c > '\u{3ffff}'
            };
            self.letter = (self.letter..=char::MAX).skip(1).find(is_letter)?;
            Some(self.letter)
        })
    }
}

fn has_void_margin(cells: &Cells) -> bool {
    let (width, height) = (cells.width, cells.height);
    let is_void = |first: usize, step: usize, count: usize| {
        (0..count).all(|n| cells.indices[first + n * step] == Cells::VOID)
    };
    is_void(0, 1, width)
        || is_void((height - 1) * width, 1, width)
        || is_void(0, width, height)
        || is_void(width - 1, width, height)
}

/// A multi-line string, in which `put` writes each cell from its place in the kinds.
fn rows(cells: &Cells, put: impl Fn(&mut String, usize)) -> String {
    let mut text = String::from("'''\n");
    for row in cells.indices.chunks(cells.width) {
        row.iter().for_each(|&kind| put(&mut text, kind as usize));
        text.truncate(text.trim_end_matches(' ').len());
        text.push('\n');
    }
    text + "'''"
}
