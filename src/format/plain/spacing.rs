//! How a plain grid's cells are told apart.

use super::legend::{first_field, number};
use crate::format::rows::{Rows, SAMPLE_ROWS, Spacing};
use crate::limits::GRID_SIDE;

/// How many cells of a row are looked at.
const SAMPLE_CELLS: usize = 2 * GRID_SIDE;

/// The rows of a grid, with their spacing.
pub fn cut(lines: Vec<&str>) -> Rows<'_> {
    match infer(&lines) {
        Spacing::Delimiter(delimiter) => spreadsheet(lines, delimiter),
        spacing => {
            let rows = Rows::trimmed(lines.into_iter().filter(|line| !line.trim_ascii().is_empty()));
            // A row that was not in the sample may have a cell of two digits.
            let is_misjudged = spacing == Spacing::Alternate && !rows.is_alternate();
            Rows { spacing: if is_misjudged { Spacing::Blanks } else { spacing }, ..rows }
        }
    }
}

pub fn infer(lines: &[&str]) -> Spacing {
    let sample: Vec<&str> = (lines.iter().step_by(lines.len() / SAMPLE_ROWS + 1))
        .map(|line| &line[..line.floor_char_boundary(8 * SAMPLE_CELLS)])
        .filter(|line| !line.trim_ascii().is_empty())
        .collect();
    let is_in_most = |delimiter: u8| {
        2 * sample.iter().filter(|line| line.trim_ascii().as_bytes().contains(&delimiter)).count()
            > sample.len()
    };
    let words = || sample.iter().flat_map(|line| Spacing::Blanks.cells(line).take(SAMPLE_CELLS));
    let lone_floors = words()
        .filter(|word| {
            matches!(*word, "." | "_" | "-")
                || number(word).is_some_and(|n| n <= 0) && !word.starts_with("000")
        })
        .count();
    let is_regular = |spacing: Spacing| {
        let mut widths = sample.iter().map(|line| spacing.count(line.trim_ascii_end()));
        widths.next().is_some_and(|first| widths.all(|width| width == first))
    };
    let rows = Rows::trimmed(sample.iter().copied());
    // A row such as `#,,,#` in a packed grid has commas too, but its top wall has none.
    let separates = |delimiter: &u8| is_in_most(*delimiter) && sample[0].as_bytes().contains(delimiter);
    if let Some(delimiter) = [b';', b',', b']'].into_iter().find(separates) {
        Spacing::Delimiter(delimiter)
    } else if separates(&b'\t') && (lone_floors == 0 || is_regular(Spacing::Delimiter(b'\t'))) {
        Spacing::Delimiter(b'\t')
    } else if rows.is_alternate() {
        Spacing::Alternate
    } else if 20 * lone_floors >= words().count()
        && rows.is_spaced(|word| word.len() <= 2 || is_number_cell(word))
        || is_regular(Spacing::Blanks)
            && (rows.is_spaced(|word| word.chars().nth(2).is_none() || first_field(word).is_some())
                || rows.is_spaced(|word| word.starts_with('0') && is_number_cell(word)))
    {
        Spacing::Blanks
    } else {
        Spacing::Packed
    }
}

/// Whether a word is a wall's number rather than a run of packed digits.
fn is_number_cell(word: &str) -> bool {
    number(word).is_some() && (word.len() <= 4 || word.contains('.'))
}

/// Drops the empty rows and columns that a spreadsheet saves around a grid.
fn spreadsheet(mut lines: Vec<&str>, delimiter: u8) -> Rows<'_> {
    let spacing = Spacing::Delimiter(delimiter);
    let margin = |line: &&str| spacing.cells(line).take(SAMPLE_CELLS).position(|cell| !cell.is_empty());
    let left = lines.iter().filter_map(margin).min().unwrap_or(0);
    // An empty row is floor only in a sheet whose other rows are open at the edge.
    let is_open = lines.iter().filter_map(margin).any(|margin| margin > left);
    lines.retain(|line| margin(line).is_some() || is_open && line.as_bytes().contains(&delimiter));
    let first = lines.iter().position(|line| margin(line).is_some()).unwrap_or(0);
    let last = lines.iter().rposition(|line| margin(line).is_some()).map_or(0, |last| last + 1);
    let delimiter = char::from(delimiter);
    let lines = lines[first..last].iter().map(|line| {
        let row = line.splitn(left + 1, delimiter).last().unwrap_or(line);
        let mut row = row.trim_end_matches([delimiter, ' ', '\t']);
        while let Some(shorter) = row.strip_suffix("\"\"") {
            row = shorter.trim_end_matches([delimiter, ' ']);
        }
        row
    });
    Rows { lines: lines.collect(), spacing }
}
