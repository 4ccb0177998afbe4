//! Captions and gauges, laid out for a terminal.

use super::caption::{self, Berth, Corner, Gauge, Words};

/// Words to print over a view. See [`Session::draw_for_terminal`](crate::game::Session::draw_for_terminal).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Line {
    /// The column of its first character, from 0.
    pub column: usize,
    /// Its row, from 0. It may be off the screen.
    pub row: usize,
    /// `0xRRGGBB`.
    pub color: u32,
    /// It has no control characters, and each character is one cell wide.
    pub text: String,
}

/// The lines that a menu may have, with its heading, its footnote and the gauges.
pub fn menu_room(rows: usize) -> usize {
    rows.saturating_sub(5)
}

pub fn lay_out(Words { captions, gauges, .. }: &Words, [columns, rows]: [usize; 2]) -> Vec<Line> {
    let mut all = Vec::new();
    let mut print = |column, row, color, text: String| {
        let is_narrow = |&character: &char| {
            character != '\u{ad}'
                && !character.is_control()
                && crate::frame::overlay::glyph(character).is_some()
        };
        let text = text.chars().map(|character| Some(character).filter(is_narrow).unwrap_or('?')).collect();
        all.push(Line { column, row, color, text });
    };
    let mut left = 0;
    for Gauge { corner, name, count, color, .. } in gauges {
        let text =
            if *corner == Corner::Keys { format!(" {name} key ") } else { format!(" {name} {count:>3} ") };
        let width = text.chars().count();
        print(
            if *corner == Corner::Right { columns.saturating_sub(width) } else { left },
            rows.saturating_sub(1),
            *color,
            text,
        );
        left += if *corner == Corner::Right { 0 } else { width };
    }
    let lines = |place| {
        caption::lines(
            captions,
            place,
            columns.saturating_sub(2).min(if place == Berth::Page { 64 } else { columns }),
        )
    };
    let panel = lines(Berth::Panel);
    let width = panel.iter().map(|(line, _)| line.chars().count()).max().unwrap_or(0);
    panel
        .iter()
        .enumerate()
        .for_each(|(row, (line, color))| print(0, row, *color, format!(" {line:width$} ")));
    let question = lines(Berth::Question);
    let width = question.iter().map(|(line, _)| line.chars().count()).max().unwrap_or(0);
    for (row, (line, color)) in (0..rows.saturating_sub(2)).rev().zip(question.iter().rev()).rev() {
        print(columns.saturating_sub(width + 2) / 2, row, *color, format!(" {line:width$} "));
    }
    let menu = lines(Berth::Menu).len();
    let page = rows.saturating_sub(menu + lines(Berth::Page).len()) / 2 + 1;
    let tops = [
        (Berth::Top, panel.len() + 1),
        (Berth::Banner, (rows / 2).saturating_sub(2)),
        (Berth::Middle, rows / 2),
        (Berth::Heading, page.saturating_sub(2)),
        (Berth::Menu, page),
        (Berth::Page, page + menu),
    ];
    for (place, top) in tops {
        for (row, (line, color)) in (top..).zip(lines(place)) {
            print(columns.saturating_sub(line.chars().count() + 2) / 2, row, color, format!(" {line} "));
        }
    }
    all
}
