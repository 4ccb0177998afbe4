//! Finds a plain grid among the titles, comments, sizes and settings around it.

use rustc_hash::FxHashSet;

use super::captions::{self, HEAD_BYTES, head};
use super::legend::number;
use super::spacing;
use crate::error::Problem;
use crate::format::report::Report;
use crate::format::rows::Rows;

/// Whether at least half of a line is symbols that grids are made of, and it holds no word.
pub fn is_row(line: &str) -> bool {
    let marks = head(line).chars().filter(|c| !c.is_whitespace() && !",;\"'[]".contains(*c));
    let is_usual =
        |c: &char| c.is_ascii_digit() || "#W._-+|@PXxw*".contains(*c) || !c.is_ascii() && !c.is_alphabetic();
    let count = marks.clone().count();
    let is_lettered_wall = count > 2
        && marks
            .clone()
            .next()
            .is_some_and(|first| first.is_alphabetic() && marks.clone().all(|c| c == first));
    2 * marks.filter(is_usual).count() >= count && !has_word(line) && !is_comment(line)
        || is_record(line)
        || is_lettered_wall
}

/// Whether a line is a spreadsheet's row of numbers, even if a word has strayed into one of its cells.
fn is_record(line: &str) -> bool {
    let fields = head(line).split([',', ';', '\t']);
    let numbers = fields.clone().filter(|field| number(field.trim_ascii()).is_some()).count();
    // Such as `#DIV/0!` or `#N/A`, which are no comments.
    let is_formula_error = matches!(head(line).as_bytes(), [b'#', b'A'..=b'Z', b'A'..=b'Z' | b'/', ..]);
    numbers >= 4
        && numbers + 1 >= fields.count()
        && !head(line).contains([':', '='])
        && (!head(line).starts_with(['/', '#']) || is_formula_error)
}

/// Whether a line has a word or a `key: value`, rather than letters that stand for cells.
fn has_word(line: &str) -> bool {
    let line = head(line);
    let is_word = |run: &str| run.len() >= 3 && run.bytes().collect::<FxHashSet<_>>().len() >= 3;
    let is_key =
        |(key, _): (&str, &str)| key.trim_ascii_end().ends_with(char::is_alphabetic) && !key.contains('#');
    line.split(|c: char| !c.is_ascii_alphabetic()).any(is_word)
        || line.split_once([':', '=']).is_some_and(is_key)
}

/// A `#` is more often a wall, so it counts here only before a legend's entry, such as `# 3 :`.
fn is_comment(line: &str) -> bool {
    let line = head(line);
    ["//", "/*", "%"].iter().any(|mark| line.starts_with(mark))
        || line.strip_prefix("# ").is_some_and(|rest| rest.contains([':', '=']) && !rest.contains('#'))
}

/// Whether an odd line goes on with the grid above it: it is as long, or has walls at both ends.
fn continues(line: &str, above: &str) -> bool {
    let (line, above) = (line.trim_ascii(), above.trim_ascii());
    let is_wall = |c: char| {
        matches!(c, '1'..='9' | '#' | 'W' | '|' | '+') || above.starts_with(c) && above.ends_with(c)
    };
    let starts_alike = line.starts_with(is_wall) || line.chars().next() == above.chars().next();
    let is_as_long = line.chars().count() == above.chars().count();
    let is_legend = matches!(line.split_ascii_whitespace().nth(1), Some("-" | "=" | ":"));
    let is_prose = has_word(line) && (!starts_alike || is_legend || line.starts_with("# "));
    !is_comment(line) && !is_prose && (is_as_long || starts_alike && line.ends_with(is_wall))
}

/// A row without the comment after it, or the quotes around the whole of it.
fn bare(line: &str) -> &str {
    let line =
        line.split_once("//").map_or(line, |(row, _)| if row.trim_ascii().is_empty() { line } else { row });
    let inner = line.trim_ascii().strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    inner.filter(|inner| !inner.contains('"')).unwrap_or(line)
}

/// The largest run of rows among `lines`.
pub fn rows<'a>(lines: impl Iterator<Item = &'a str>, report: &Report) -> Option<Rows<'a>> {
    let mut blocks: Vec<Vec<&str>> = vec![Vec::new()];
    for line in lines.map(bare).filter(|line| !line.trim_matches(' ').is_empty()) {
        let block = blocks.last_mut()?;
        if is_row(line) || block.last().is_some_and(|above| is_row(block[0]) && continues(line, above)) {
            block.push(line);
        } else if !is_comment(line) && !head(line).starts_with(['#', ';']) && !block.is_empty() {
            blocks.push(Vec::new());
        }
    }
    let bulk = |block: &Vec<&str>| (block.len() > 1, block.iter().map(|line| line.len()).sum::<usize>());
    let largest = (0..blocks.len()).rev().max_by_key(|&index| bulk(&blocks[index]))?;
    let mut block = blocks.remove(largest);
    let is_grid = |other: &&Vec<&str>| other.iter().filter(|line| head(line).len() >= 3).count() >= 3;
    if let Some(other) = blocks.iter().find(is_grid) {
        let problem = Problem::warning("the file has more than one grid; this one is ignored");
        report.add_at(other[0], problem.help("the largest is used, so keep one grid in a file"));
    }
    drop_row_ends(&mut block);
    let above = captions::peel(&mut block)?;
    let rows = spacing::cut(block);
    captions::check_size_line(&above, &rows, report);
    check_stacking(&rows, report);
    Some(rows)
}

/// Drops a comma or semicolon that ends most rows but parts no cells in them.
fn drop_row_ends(block: &mut [&str]) {
    for mark in [',', ';'] {
        let is_ended =
            |line: &&&str| line.trim_ascii_end().strip_suffix(mark).is_some_and(|row| !row.contains(mark));
        if 2 * block.iter().filter(is_ended).count() > block.len() {
            for line in block.iter_mut() {
                *line = line.trim_ascii_end().trim_end_matches(mark);
            }
        }
    }
}

/// One blank line between two solid rows may part two maps, or two layers of one. If there is one
/// after every row, it does not.
fn check_stacking(rows: &Rows, report: &Report) {
    let is_solid = |line: &str| {
        rows.spacing
            .cells(line.trim_ascii())
            .take(HEAD_BYTES)
            .all(|cell| matches!(cell, "#" | "W") || number(cell) > Some(0))
    };
    let is_parted = |y: usize| report.lines_between(rows.lines[y - 1], rows.lines[y]) > 1;
    let is_seam = |&y: &usize| {
        is_parted(y) && !is_parted(y - 1) && is_solid(rows.lines[y - 1]) && is_solid(rows.lines[y])
    };
    if let Some(y) = (3..rows.lines.len().saturating_sub(2)).find(is_seam) {
        let problem =
            Problem::warning("a second grid seems to start here; it is read as more rows of the first");
        report.add_at(
            rows.lines[y],
            problem.help("keep one grid in a file, or remove the line above").on_cell(0, y),
        );
    }
}
