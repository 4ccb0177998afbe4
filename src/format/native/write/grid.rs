//! Writes cells as a grid, its legend and, if need be, layers.

use rustc_hash::FxHashMap;

use super::keys::{Keys, number};
use super::names::Names;
use crate::error::{Error, Result};
use crate::map::{Cell, Cells, Map, Slope};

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
    let corners = corners(cells, defaults);
    // A layer would lie over a slope of the legend.
    let slopes = |key: &str| {
        let which = Slope::KEYS.iter().position(|own| *own == key);
        which.is_some_and(|which| {
            cells.kinds.iter().chain([defaults]).any(|kind| kind.slopes()[which].is_some())
        })
    };
    let layered: Vec<_> =
        LAYERS.into_iter().filter(|(key, _)| cells.kinds.len() > LEGEND_KINDS && !slopes(key)).collect();
    let taken: Vec<_> =
        layered.iter().map(|layer| layer.0).chain(corners.as_ref().map(|_| "floor_height")).collect();
    let symbols = legend.symbols(cells, defaults, &taken, names)?;
    let void = if has_void_margin(cells) {
        legend.keys.symbol(VOID_SYMBOL, "{ void = true }");
        VOID_SYMBOL
    } else {
        ' '
    };
    let grid = rows(cells, |text, kind| text.push(symbols.get(kind).copied().flatten().unwrap_or(void)));
    let mut layers = Keys::default();
    layers.maybe("corners", corners);
    for (key, value) in layered {
        if cells.kinds.iter().any(|kind| value(kind) != value(defaults)) {
            let words: Vec<String> = cells.kinds.iter().map(|kind| number(value(kind)) + " ").collect();
            layers.put(key, rows(cells, |text, kind| *text += words.get(kind).map_or("0 ", String::as_str)));
        }
    }
    let mut storeys = String::new();
    for (base, cells) in map.storeys.iter().filter_map(|storey| Some((storey.base, storey.cells.cropped()?)))
    {
        let cells = &cells;
        let symbols = legend.symbols(cells, &defaults.upstairs(), &[], names)?;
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
    /// A symbol for each kind of cell that is in use. The keys that layers have `taken` are left out.
    fn symbols(
        &mut self,
        cells: &Cells,
        defaults: &Cell,
        taken: &[&str],
        names: &mut Names,
    ) -> Result<Vec<Option<char>>> {
        let mut symbols = vec![None; cells.kinds.len()];
        for &kind in &cells.indices {
            let Some(symbol @ None) = symbols.get_mut(kind as usize) else { continue };
            let cell = &cells.kinds[kind as usize];
            let keys = cell.keys_over(defaults).filter(|key| !taken.contains(&key.name()));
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

/// The layer of heights at the corners, if that is how all the ground's floors are given.
fn corners(cells: &Cells, defaults: &Cell) -> Option<String> {
    cells.kinds.iter().find(|kind| kind.floor_slope.is_some())?;
    let (across, mut heights) = (cells.width + 1, vec![None; (cells.width + 1) * (cells.height + 1)]);
    for (offset, cell) in (0..cells.indices.len()).filter_map(|offset| Some((offset, cells.at(offset)?))) {
        let own = match cell.floor_slope.as_deref() {
            _ if cell.wall.is_some() => {
                ((cell.floor_height, &cell.floor_slope) == (defaults.floor_height, &defaults.floor_slope))
                    .then_some(())?;
                continue;
            }
            Some(&Slope::Corners(own)) if own.iter().any(|&height| height != own[0]) => own,
            Some(_) => return None,
            None => [cell.floor_height; 4],
        };
        for (further, height) in [0, 1, across, across + 1].into_iter().zip(own) {
            (*heights[offset + offset / cells.width + further].get_or_insert(height) == height)
                .then_some(())?;
        }
    }
    let row = |row: &[Option<f64>]| {
        row.iter().map(|it| number(it.unwrap_or(0.0))).collect::<Vec<_>>().join(" ") + "\n"
    };
    Some(format!("'''\n{}'''", heights.chunks(across).map(row).collect::<String>()))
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
