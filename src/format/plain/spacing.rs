//! What parts the cells of a row.

use super::symbols::{decimal, first_field, is_closed, is_floor};
use crate::format::rows::{Rows, SAMPLE_ROWS, Spacing};
use crate::limits::GRID_SIDE;

/// How many cells of a row are looked at.
const SAMPLE_CELLS: usize = 2 * GRID_SIDE;
pub const COMMAS: Spacing = Spacing::Delimiter(b',');

/// Where blanks part the cells and those stand in even columns, a blank may be a cell too.
pub fn cut_by(spacing: Spacing, lines: Vec<&str>) -> Rows<'_> {
    if let Spacing::Delimiter(delimiter) = spacing {
        return spreadsheet(lines, delimiter);
    }
    // In a maze, a line of spaces is a row if it is as long as the first.
    let is_maze = spacing == Spacing::Packed && lines.iter().any(|line| line.trim_ascii().contains(' '));
    let is_kept = |line: &&str| !line.trim_ascii().is_empty() || is_maze && line.len() == lines[0].len();
    let rows = Rows::trimmed(lines.iter().copied().filter(is_kept));
    match spacing {
        Spacing::Packed => rows,
        Spacing::Stride(stride) if rows.has_stride(stride) => Rows { spacing, ..rows },
        _ => Rows { spacing: stride(&rows).unwrap_or(Spacing::Blanks), ..rows },
    }
}

/// The rows of one long list with commas: those of this width or, if that is 0, its lines if they make a rectangle.
/// The list stays whole if its lines may have been broken to fit the page: it starts with a wall, but they are not walled.
pub fn wrap(list: &str, width: usize) -> Vec<&str> {
    let mut cells = 0;
    let is_row_end = |c| {
        cells += usize::from(c == ',');
        if width == 0 { c == '\n' } else { c == ',' && cells % width == 0 }
    };
    let comment = |row: &str| ["//", "/*", " #", "-- "].into_iter().filter_map(|mark| row.find(mark)).min();
    let rows = list.split(is_row_end).map(|row| row[..comment(row).unwrap_or(row.len())].trim_ascii());
    let rows = rows.map(|row| row.trim_end_matches(';')).filter(|row| !row.is_empty());
    let rows: Vec<&str> = rows.take(GRID_SIDE + 1).collect();
    let spacing = infer(&rows);
    let is_even = rows.iter().all(|row| spacing.count(row) == spacing.count(rows[0]));
    let is_walled = is_closed(&rows, spacing) && !rows.iter().flat_map(|it| ends(it, spacing)).any(is_floor);
    if is_even && (is_walled || width > 0 || is_floor(ends(list, spacing)[0])) { rows } else { vec![list] }
}

/// The first and the last cell of a line that are not empty.
pub fn ends(line: &str, spacing: Spacing) -> [&str; 2] {
    let (line, spacing) = (line.trim_ascii(), spacing.loosely());
    let first = spacing.cells(line).find(|cell| !cell.is_empty()).unwrap_or_default();
    let tail = &line[line.floor_char_boundary(line.len().saturating_sub(256))..];
    [first, spacing.cells(tail).filter(|cell| !cell.is_empty()).last().unwrap_or(first)]
}

/// The first separator that fits: semicolons, commas, brackets, tabs, even gaps, blanks, or none.
pub fn infer(lines: &[&str]) -> Spacing {
    let sample = lines.iter().step_by(lines.len() / SAMPLE_ROWS + 1).filter(|it| !it.trim_ascii().is_empty());
    let sample: Vec<&str> = sample.map(|line| &line[..line.floor_char_boundary(8 * SAMPLE_CELLS)]).collect();
    let rows = Rows::trimmed(sample.iter().copied());
    let is_rectangle = |spacing: Spacing| {
        let mut widths = sample.iter().map(|line| spacing.count(line.trim_ascii_end()));
        widths.next().is_some_and(|first| first >= 3 && widths.all(|width| width == first))
    };
    // A row such as `#,,,#` in a packed grid has commas too, but its top wall has none.
    let separates = |delimiter: &u8| {
        let has = |line: &&&str| line.trim_ascii().as_bytes().contains(delimiter);
        2 * sample.iter().filter(has).count() > sample.len() && sample[0].as_bytes().contains(delimiter)
    };
    let words = || sample.iter().flat_map(|line| Spacing::Blanks.cells(line).take(SAMPLE_CELLS));
    let has_floor = words().any(|word| is_floor(word) || matches!(word, "-" | "-1"));
    let has_tabs = separates(&b'\t') && (!has_floor || is_rectangle(Spacing::Delimiter(b'\t')));
    let has_tuples = is_rectangle(Spacing::Blanks) && words().all(|word| first_field(word).is_some());
    // A run of symbols, or of more digits than a texture's number has, is several cells.
    let is_cell = |word: &str| {
        let is_number = decimal(word).is_some() && (word.len() <= 4 || word.contains('.'));
        let is_name = word.chars().count() < 3 || word.contains(char::is_alphabetic);
        is_number || is_name || first_field(word).is_some()
    };
    let has_gaps = |line: &&str| Spacing::Blanks.count(line) > 1 || line.trim_ascii().len() < 3;
    let is_spaced = sample.iter().all(has_gaps)
        && rows.width(Spacing::Blanks) >= 3
        && rows.is_spaced(is_cell)
        && Spacing::Blanks.cells(sample[0]).all(is_cell)
        && (has_floor || is_rectangle(Spacing::Blanks) || words().all(|word| word.len() == 2));
    let is_between = |mark: &u8| {
        let is_lone = |cell: &str| cell.len() == 1 && cell.as_bytes()[0].is_ascii_alphanumeric();
        rows.lines.iter().all(|line| line.len() > 3 && line.split(char::from(*mark)).all(is_lone))
    };
    let second = rows.lines.first().and_then(|line| line.as_bytes().get(1)).copied();
    let other = second.filter(|it| it.is_ascii_punctuation() && !b"._".contains(it)).filter(is_between);
    match [b';', b',', b']'].into_iter().find(separates).filter(|_| !has_tuples).or(other) {
        Some(delimiter) => Spacing::Delimiter(delimiter),
        None if has_tabs => Spacing::Delimiter(b'\t'),
        None => stride(&rows).unwrap_or(if is_spaced { Spacing::Blanks } else { Spacing::Packed }),
    }
}

/// The spacing of three or more even columns of single characters.
fn stride(rows: &Rows) -> Option<Spacing> {
    let gaps = rows.lines.iter().flat_map(|line| line.trim_ascii().split_terminator(|c| c != ' ').skip(1));
    let stride = gaps.map(|gap| gap.len() + 1).min().filter(|&least| least > 1 && rows.has_stride(least))?;
    Some(Spacing::Stride(stride)).filter(|&spacing| rows.width(spacing) >= 3)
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
        let end = row.trim_end_matches([delimiter, ' ', '\t', '"']).len();
        &row[..end + usize::from(end > 0 && row[end..].starts_with('"'))]
    });
    Rows { lines: lines.collect(), spacing }
}
