//! The separator is the one that makes a rectangle of cells.

use super::symbols::{first_field, is_floor, number};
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
            let is_misjudged = matches!(spacing, Spacing::Stride(stride) if !rows.has_stride(stride));
            Rows { spacing: if is_misjudged { Spacing::Blanks } else { spacing }, ..rows }
        }
    }
}

/// The cells of a line, up to the last that is not empty.
pub fn width(line: &str, spacing: Spacing) -> usize {
    let cells = spacing.cells(line).take(SAMPLE_CELLS);
    cells.enumerate().filter(|(_, cell)| !cell.is_empty()).last().map_or(0, |(last, _)| last + 1)
}

/// Drops a comma or semicolon that ends most rows but parts no cells in them.
pub fn drop_row_ends(lines: &mut [&str]) {
    for mark in [',', ';'] {
        let is_ended =
            |line: &&&str| line.trim_ascii_end().strip_suffix(mark).is_some_and(|row| !row.contains(mark));
        if 2 * lines.iter().filter(is_ended).count() > lines.len() {
            lines.iter_mut().for_each(|line| *line = line.trim_ascii_end().trim_end_matches(mark));
        }
    }
}

pub fn infer(lines: &[&str]) -> Spacing {
    let sample: Vec<&str> = (lines.iter().step_by(lines.len() / SAMPLE_ROWS + 1))
        .map(|line| &line[..line.floor_char_boundary(8 * SAMPLE_CELLS)])
        .filter(|line| !line.trim_ascii().is_empty())
        .collect();
    let rows = Rows::trimmed(sample.iter().copied());
    let is_rectangle = |spacing: Spacing, least: usize| {
        let mut widths = sample.iter().map(|line| spacing.count(line.trim_ascii_end()));
        widths.next().is_some_and(|first| first >= least && widths.all(|width| width == first))
    };
    // A row such as `#,,,#` in a packed grid has commas too, but its top wall has none.
    let separates = |delimiter: &u8| {
        let has = |line: &&&str| line.trim_ascii().as_bytes().contains(delimiter);
        2 * sample.iter().filter(has).count() > sample.len() && sample[0].as_bytes().contains(delimiter)
    };
    let words = || sample.iter().flat_map(|line| Spacing::Blanks.cells(line).take(SAMPLE_CELLS));
    // A run of packed floor is not one cell of it.
    let floors = words()
        .filter(|&word| (is_floor(word) || matches!(word, "-" | "-1")) && !word.starts_with("000"))
        .count();
    let has_tabs = separates(&b'\t') && (floors == 0 || is_rectangle(Spacing::Delimiter(b'\t'), 2));
    let outer = if has_tabs { Spacing::Delimiter(b'\t') } else { Spacing::Blanks };
    let cells = || sample.iter().flat_map(|line| outer.cells(line).take(SAMPLE_CELLS));
    let has_tuples = is_rectangle(outer, 3)
        && 4 * cells().filter(|cell| first_field(cell).is_some()).count() > 3 * cells().count();
    let is_name = |word: &str| {
        let is_decimal = word.contains('.') && !word.ends_with('.') && word.parse::<f64>().is_ok();
        word.len() < 3
            || is_decimal
            || word.contains(char::is_alphabetic) && word.bytes().max() != word.bytes().min()
    };
    if let Some(delimiter) = [b';', b',', b']'].into_iter().find(separates).filter(|_| !has_tuples) {
        Spacing::Delimiter(delimiter)
    } else if has_tabs {
        Spacing::Delimiter(b'\t')
    } else if let Some(stride) = least_stride(&rows).filter(|&stride| stride > 1 && rows.has_stride(stride)) {
        Spacing::Stride(stride)
    } else if 20 * floors >= words().count()
        && rows.is_spaced(|word| word.chars().nth(2).is_none() || is_number_cell(word))
        || is_rectangle(Spacing::Blanks, 3) && rows.is_spaced(is_name)
        || is_rectangle(Spacing::Blanks, 2)
            && (rows.is_spaced(|word| word.chars().nth(2).is_none() || first_field(word).is_some())
                || rows.is_spaced(|word| word.starts_with('0') && is_number_cell(word)))
    {
        Spacing::Blanks
    } else {
        Spacing::Packed
    }
}

/// The fewest columns from one character that is no space to the next.
fn least_stride(rows: &Rows) -> Option<usize> {
    let gaps = rows.lines.iter().flat_map(|line| line.trim_ascii().split_terminator(|c| c != ' ').skip(1));
    gaps.map(|gap| gap.len() + 1).min()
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
