//! A grid's cells, sorted by the symbols that they are written with.

use super::report::Report;
use super::rows::{Rows, Symbols};
use crate::error::{Problem, quote};
use crate::map::{Cell, Cells};

/// The most different cells that a file may make, which bounds their memory.
pub const KINDS: usize = 1_200_000;

pub struct Symbol<'a> {
    /// Where it is first written.
    pub text: &'a str,
    /// The cell that it is first written in.
    pub x: usize,
    pub y: usize,
    pub count: usize,
}

impl Symbol<'_> {
    /// Warns that an imported map's symbol means nothing here, and so stands for `floor`.
    pub fn unknown(&self, floor: Cell, report: &Report, help: &str) -> Cell {
        if report.takes_warnings() {
            let times = if self.count == 1 { String::new() } else { format!(" ({} cells)", self.count) };
            let message = format!("the unknown symbol {}{times} is read as floor", quote(self.text));
            report.add_at(self.text, Problem::warning(message).help(help).on_cell(self.x, self.y));
        }
        floor
    }
}

/// A reader decides what each symbol means, and never visits the cells one by one.
pub struct Survey<'a> {
    pub width: usize,
    pub height: usize,
    /// For each cell, its place in `symbols`; past a short row's end, [`Cells::VOID`].
    pub indices: Vec<u32>,
    /// In the order in which they first appear.
    pub symbols: Vec<Symbol<'a>>,
}

impl<'a> Survey<'a> {
    pub fn new(rows: &Rows<'a>, report: &Report) -> Option<Self> {
        let (width, height) = rows.size(report)?;
        let mut indices = vec![Cells::VOID; width * height];
        let mut symbols = Vec::new();
        let mut known = Symbols::new();
        for (y, (line, row)) in rows.lines.iter().zip(indices.chunks_mut(width)).enumerate() {
            for (x, (text, index)) in rows.spacing.cells(line).zip(row).enumerate() {
                *index = known.get(text, || {
                    symbols.push(Symbol { text, x, y, count: 0 });
                    symbols.len() as u32 - 1
                });
                symbols[*index as usize].count += 1;
            }
            if symbols.len() > KINDS {
                let message = format!("the grid has more than the limit of {KINDS} different symbols");
                return report.refuse_at(line, Problem::too_large(message));
            }
        }
        Some(Self { width, height, indices, symbols })
    }

    pub fn symbol(&self, text: &str) -> Option<&Symbol<'a>> {
        self.symbols.iter().find(|symbol| symbol.text == text)
    }

    /// The cells, as (x, y), that are written as `text`.
    pub fn cells_with(&self, text: &str) -> impl Iterator<Item = (usize, usize)> {
        let index = self.symbols.iter().position(|symbol| symbol.text == text);
        let offsets = 0..index.map_or(0, |_| self.indices.len());
        let offsets = offsets.filter(move |&offset| Some(self.indices[offset] as usize) == index);
        offsets.map(|offset| (offset % self.width, offset / self.width))
    }

    /// How many cells of the outermost rows and columns are written with each symbol.
    pub fn border_counts(&self) -> Vec<usize> {
        let mut counts = vec![0; self.symbols.len()];
        for (y, row) in self.indices.chunks(self.width).enumerate() {
            let step = if y == 0 || y == self.height - 1 { 1 } else { (self.width - 1).max(1) };
            for &index in row.iter().step_by(step).filter(|&&index| index != Cells::VOID) {
                counts[index as usize] += 1;
            }
        }
        counts
    }

    /// `meaning` gives each symbol's cell, or `None` for void.
    pub fn into_cells(self, mut meaning: impl FnMut(&Symbol<'a>) -> Option<Cell>) -> Cells {
        let Self { width, height, mut indices, symbols } = self;
        let mut kinds = Vec::new();
        let mut kind_of = |symbol| {
            kinds.push(meaning(symbol)?);
            Some(kinds.len() as u32 - 1)
        };
        let moved: Vec<u32> = symbols.iter().map(|symbol| kind_of(symbol).unwrap_or(Cells::VOID)).collect();
        if kinds.len() < symbols.len() {
            for index in &mut indices {
                *index = moved.get(*index as usize).copied().unwrap_or(Cells::VOID);
            }
        }
        Cells::new(width, height, indices, kinds)
    }
}
