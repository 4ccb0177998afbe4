//! Writes cells as a grid, its legend and, if need be, layers.

use rustc_hash::FxHashMap;

use super::cell;
use super::keys::{Keys, number};
use super::names::Names;
use crate::error::{Error, Result};
use crate::map::{Cell, Cells};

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

/// The value of `grid`, and the tables that go with it.
pub fn grid(cells: &Cells, names: &mut Names) -> Result<(String, String)> {
    let has_layers = cells.kinds.len() > LEGEND_KINDS;
    let (symbols, mut legend) = legend(cells, has_layers, names)?;
    let void = if has_void_margin(cells) {
        legend.put(&format!("\"{VOID_SYMBOL}\""), "{ void = true }");
        VOID_SYMBOL
    } else {
        ' '
    };
    let grid = rows(cells, |text, kind| text.push(symbols.get(kind).copied().flatten().unwrap_or(void)));
    let mut layers = Keys::default();
    let plain = Cell::default();
    for (key, value) in LAYERS.into_iter().filter(|_| has_layers) {
        if cells.kinds.iter().any(|kind| value(kind) != value(&plain)) {
            let words: Vec<String> = cells.kinds.iter().map(|kind| number(value(kind)) + " ").collect();
            layers.put(key, rows(cells, |text, kind| *text += words.get(kind).map_or("0 ", String::as_str)));
        }
    }
    Ok((grid, legend.table("[legend]") + &layers.table("[layers]")))
}

/// A symbol for each kind of cell that is in use. Kinds that are written alike share one.
fn legend(cells: &Cells, has_layers: bool, names: &mut Names) -> Result<(Vec<Option<char>>, Keys)> {
    let mut symbols = vec![None; cells.kinds.len()];
    let (mut legend, mut by_text) = (Keys::default(), FxHashMap::default());
    let (mut walls, mut floors) = (WALL_SYMBOLS.chars(), FLOOR_SYMBOLS.chars());
    let mut letters = ('\u{c0}'..='\u{24f}')
        .chain('\u{4e00}'..=char::MAX)
        .filter(|&c| c.is_alphabetic() || c > '\u{3ffff}');
    let plain = Cell::default();
    for &kind in &cells.indices {
        let Some(symbol @ None) = symbols.get_mut(kind as usize) else { continue };
        let mut cell = cells.kinds[kind as usize].clone();
        if has_layers {
            (cell.floor_height, cell.ceiling_height, cell.light) =
                (plain.floor_height, plain.ceiling_height, plain.light);
        }
        let text = cell::keys(&cell, names)?.inline();
        *symbol = by_text.get(&text).copied();
        if symbol.is_none() {
            let usual = if cell.wall.is_some() { walls.next() } else { floors.next() };
            let fresh = usual
                .or_else(|| letters.next())
                .ok_or_else(|| Error::new("the map has too many different cells"))?;
            legend.put(&format!("\"{fresh}\""), &text);
            by_text.insert(text, fresh);
            *symbol = Some(fresh);
        }
    }
    Ok((symbols, legend))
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
