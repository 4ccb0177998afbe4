//! What parts the cells of a row.

use std::ops::Range;

use super::symbols::{decimal, first_field, head, is_floor, is_solid, sort};
use crate::format::rows::{Rows, SAMPLE_ROWS, Spacing};
use crate::limits::GRID_SIDE;

/// How many cells of a row are looked at.
const SAMPLE_CELLS: usize = 2 * GRID_SIDE;
pub const COMMAS: Spacing = Spacing::Delimiter(b',');

/// The rows of a grid, with their spacing.
pub fn cut(lines: Vec<&str>) -> Rows<'_> {
    let spacing = infer(&lines);
    cut_by(lines, spacing)
}

/// Where blanks part the cells and those stand in even columns, a blank may be a cell too.
pub fn cut_by(lines: Vec<&str>, spacing: Spacing) -> Rows<'_> {
    if let Spacing::Delimiter(delimiter) = spacing {
        return spreadsheet(lines, delimiter);
    }
    let rows = Rows::trimmed(lines.into_iter().filter(|line| !line.trim_ascii().is_empty()));
    match spacing {
        Spacing::Packed => rows,
        Spacing::Stride(stride) if rows.has_stride(stride) => Rows { spacing, ..rows },
        _ => Rows { spacing: stride(&rows).unwrap_or(Spacing::Blanks), ..rows },
    }
}

/// The rows of one long list with commas: those of this width, or else its lines if they make a rectangle.
/// The list stays whole if its lines were broken to fit the page. Then they are of several lengths, or walls enclose
/// the cells only at another width.
pub fn wrap(list: &str, width: Option<usize>) -> Vec<&str> {
    let mut cells = 0;
    let is_row_end = |c| {
        cells += usize::from(c == ',');
        width.map_or(c == '\n', |width| c == ',' && cells % width == 0)
    };
    let comment = |row: &str| ["//", "/*", " #", "-- "].into_iter().filter_map(|mark| row.find(mark)).min();
    let rows = list
        .split(is_row_end)
        .map(|row| row[..comment(row).unwrap_or(row.len())].trim_ascii().trim_end_matches(';'));
    let rows: Vec<&str> = rows.filter(|row| !row.is_empty()).take(GRID_SIDE + 1).collect();
    let is_even = rows.iter().all(|row| COMMAS.count(row) == COMMAS.count(rows[0]));
    let is_open = [rows.first(), rows.last()].into_iter().flatten().any(|row| !is_solid(row, COMMAS));
    if is_even && !(is_open && width.is_none() && can_be_enclosed(&rows)) { rows } else { vec![list] }
}

/// Whether the cells of these lines, cut into rows of some width, have walls all around.
fn can_be_enclosed(lines: &[&str]) -> bool {
    let walls: Vec<bool> =
        lines.iter().flat_map(|line| COMMAS.cells(line)).map(|cell| !is_floor(cell)).collect();
    let top = walls.iter().take_while(|&&is_wall| is_wall).count();
    (3..top).filter(|&width| walls.len().is_multiple_of(width)).any(|width| {
        walls.chunks(width).all(|row| row[0] && row[width - 1])
            && !walls[walls.len() - width..].contains(&false)
    })
}

/// The first and the last cell of a line that are not empty.
pub fn ends(line: &str, spacing: Spacing) -> [&str; 2] {
    let line = line.trim_ascii();
    let spacing = if let Spacing::Stride(_) = spacing { Spacing::Packed } else { spacing };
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
    let other = || second.filter(u8::is_ascii_punctuation).filter(is_between);
    match [b';', b',', b']'].into_iter().find(separates).filter(|_| !has_tuples).or_else(other) {
        Some(delimiter) => Spacing::Delimiter(delimiter),
        None if has_tabs => Spacing::Delimiter(b'\t'),
        None => stride(&rows).unwrap_or(if is_spaced { Spacing::Blanks } else { Spacing::Packed }),
    }
}

/// For a run among some lines. Blanks are floor, and part nothing, in rows that have no other floor and lie flush
/// with a packed line, as `##  ##  ##` does under `##########`.
pub fn infer_among(lines: &[&str], run: Range<usize>) -> Spacing {
    let rows = &lines[run.clone()];
    let spacing = infer(rows);
    let has_floor = || rows.iter().take(SAMPLE_ROWS).flat_map(|row| spacing.cells(head(row))).any(is_floor);
    if !matches!(spacing, Spacing::Blanks | Spacing::Stride(_)) || has_floor() {
        return spacing;
    }
    let length = |line: &str| Spacing::Packed.count(line.trim_ascii_end());
    let outline = (ends(rows[0], Spacing::Packed).map(sort), length(rows[0]));
    let is_flush = |line: &&&str| (ends(line, Spacing::Packed).map(sort), length(line)) == outline;
    let above = lines[..run.start].iter().rev().take(SAMPLE_ROWS).take_while(is_flush);
    let below = lines[run.end..].iter().take(SAMPLE_ROWS).take_while(is_flush);
    if above.chain(below).any(|line| infer(&[line]) == Spacing::Packed) { Spacing::Packed } else { spacing }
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
