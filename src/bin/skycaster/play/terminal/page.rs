//! A frame and its captions as a screenful of characters.

use std::fmt::Write;

use crossterm::cursor::MoveTo;
use skycaster::Frame;

use crate::game::{Game, Outcome};
use crate::hud::{self, Caption, Place};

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
    pub fn new(frame: &Frame, game: &Game, captions: &[Caption]) -> Self {
        let (columns, rows) = (frame.width(), frame.height() / 2);
        let pairs =
            frame.pixels().chunks_exact(2 * columns).flat_map(|pair| pair.iter().zip(&pair[columns..]));
        let cells = pairs.map(|(&ink, &paper)| Cell { character: HALF_BLOCK, ink, paper }).collect();
        let mut page = Self { columns, cells };
        if game.is_game() && game.outcome == Outcome::Playing {
            page.gauges(game, rows - 1);
        }
        let at = |place| captions.iter().filter(move |caption| caption.place == place);
        let below_panel = page.panel(at(Place::Panel));
        page.centred(at(Place::Top), below_panel + 1);
        page.centred(at(Place::Banner), (rows / 2).saturating_sub(2));
        page.centred(at(Place::Middle), rows / 2);
        page
    }

    fn gauges(&mut self, game: &Game, row: usize) {
        let keys = game.player.keys.len();
        let ammo = format!(" Ammo {} ", game.weapon.ammo);
        self.print(&format!(" Health {:>3} ", game.player.health), 0, row, hud::health_color(game));
        if keys > 0 {
            self.print(&format!(" Keys {keys} "), 12, row, hud::GOLD);
        }
        self.print(&ammo, self.columns.saturating_sub(ammo.len()), row, hud::WHITE);
    }

    /// Gives the row below the panel.
    fn panel<'c>(&mut self, captions: impl Iterator<Item = &'c Caption>) -> usize {
        let lines = hud::lines(captions, self.columns.saturating_sub(2));
        let width = lines.iter().map(|(line, _)| line.chars().count()).max().unwrap_or(0);
        for (row, (line, color)) in lines.iter().enumerate() {
            self.print(&format!(" {line:width$} "), 0, row, *color);
        }
        lines.len()
    }

    fn centred<'c>(&mut self, captions: impl Iterator<Item = &'c Caption>, top: usize) {
        for (row, (line, color)) in (top..).zip(hud::lines(captions, self.columns.saturating_sub(2))) {
            let column = self.columns.saturating_sub(line.chars().count() + 2) / 2;
            self.print(&format!(" {line} "), column, row, color);
        }
    }

    /// Writes over a darkened view. Only Latin letters are sure to be one cell wide.
    fn print(&mut self, text: &str, column: usize, row: usize, ink: u32) {
        let Some(line) = self.cells.chunks_mut(self.columns).nth(row) else { return };
        for (cell, character) in line.iter_mut().skip(column).zip(text.chars()) {
            let character = if matches!(character, ' '..='~' | '®'..='ɏ') { character } else { '?' };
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
