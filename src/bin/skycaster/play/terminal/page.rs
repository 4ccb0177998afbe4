//! A frame and its words as a screenful of characters.

use std::fmt::Write;

use crossterm::cursor::MoveTo;
use skycaster::Frame;
use skycaster::game::Line;

/// Its ink is a cell's upper pixel, and its paper the lower.
const HALF_BLOCK: char = '▀';

#[derive(Clone, Copy, PartialEq)]
struct Cell {
    character: char,
    ink: u32,
    paper: u32,
}

#[derive(Default)]
pub struct Page {
    columns: usize,
    cells: Vec<Cell>,
}

impl Page {
    /// `frame` has two rows of pixels for each of characters.
    pub fn new(frame: &Frame, lines: &[Line]) -> Self {
        let columns = frame.width();
        let pairs =
            frame.pixels().chunks_exact(2 * columns).flat_map(|pair| pair.iter().zip(&pair[columns..]));
        let cells = pairs.map(|(&ink, &paper)| Cell { character: HALF_BLOCK, ink, paper }).collect();
        let mut page = Self { columns, cells };
        lines.iter().for_each(|line| page.print(line));
        page
    }

    /// Writes over a darkened view.
    fn print(&mut self, &Line { column, row, color: ink, ref text, .. }: &Line) {
        let Some(line) = self.cells.chunks_mut(self.columns).nth(row) else { return };
        for (cell, character) in line.iter_mut().skip(column).zip(text.chars()) {
            *cell = Cell { character, ink, paper: cell.paper >> 2 & 0x3f_3f3f };
        }
    }

    /// What a terminal that shows `shown` must be sent to show this page.
    pub fn changes_from(&self, shown: &Self) -> String {
        let mut text = String::new();
        let (mut cursor, mut ink, mut paper) = (None, None, None);
        let changed = |(index, cell): &(usize, &Cell)| shown.cells.get(*index) != Some(cell);
        for (index, cell) in self.cells.iter().enumerate().filter(changed) {
            let (column, row) = ((index % self.columns) as u16, (index / self.columns) as u16);
            if cursor.replace((column + 1, row)) != Some((column, row)) {
                let _ = write!(text, "{}", MoveTo(column, row));
            }
            // crossterm's own colour commands obey NO_COLOR, which would leave no picture at all.
            for (layer, current, wanted) in [(38, &mut ink, cell.ink), (48, &mut paper, cell.paper)] {
                if current.replace(wanted) != Some(wanted) {
                    let [_, red, green, blue] = wanted.to_be_bytes();
                    let _ = write!(text, "\x1b[{layer};2;{red};{green};{blue}m");
                }
            }
            text.push(cell.character);
        }
        text
    }
}
