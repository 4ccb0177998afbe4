//! Finds a plain grid among the titles, comments, sizes and settings around it.

use rustc_hash::FxHashSet;

use super::legend::number;
use super::spacing;
use crate::error::Problem;
use crate::format::report::Report;
use crate::format::rows::{Rows, Spacing};

/// The start of a line says enough about it.
const HEAD_BYTES: usize = 256;
/// The most lines of numbers that may stand above or below a grid.
const ASIDES: usize = 64;

fn head(line: &str) -> &str {
    let line = line.trim_ascii();
    &line[..line.floor_char_boundary(HEAD_BYTES)]
}

/// Whether at least half of a line is symbols that grids are made of, and it holds no word.
pub fn is_row(line: &str) -> bool {
    let marks = head(line).chars().filter(|c| !c.is_whitespace() && !",;\"'[]".contains(*c));
    let is_usual =
        |c: &char| c.is_ascii_digit() || "#W._-+|@PXxw*".contains(*c) || !c.is_ascii() && !c.is_alphabetic();
    2 * marks.clone().filter(is_usual).count() >= marks.count() && !has_word(line) && !is_comment(line)
        || is_record(line)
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
    let is_prose = has_word(line) && (!starts_alike || line.starts_with("# "));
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
    let asides = peel(&mut block)?;
    let rows = spacing::cut(block);
    check_size_line(&asides, &rows, report);
    check_stacking(&rows, report);
    Some(rows)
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

/// Takes off the top and bottom the lines that look like rows but are not, and returns the top ones.
fn peel<'a>(block: &mut Vec<&'a str>) -> Option<Vec<&'a str>> {
    let spacing = spacing::infer(&block[block.len() / 2..]);

    let mut asides = Vec::new();
    for is_top in [true, false] {
        let far_half = &block[block.len() / 2..];
        let usual: FxHashSet<char> =
            far_half.iter().rev().take(ASIDES).flat_map(|line| head(line).chars()).collect();
        let longest = far_half.iter().take(ASIDES).map(|line| width(line, spacing)).max()?;
        let shape = Shape { spacing, width: longest, height: block.len(), usual };
        let most = block.len().saturating_sub(2).min(ASIDES);
        let count = (0..most).take_while(|&index| shape.is_aside(block[index], block[index + 1])).count();
        let peeled: Vec<&str> = block.drain(..count).collect();
        asides.extend(peeled.into_iter().filter(|_| is_top));
        block.reverse();
    }
    Some(asides)
}

fn width(line: &str, spacing: Spacing) -> usize {
    let cells = spacing.cells(line.trim_ascii()).take(2 * crate::limits::GRID_SIDE);
    cells.enumerate().filter(|(_, cell)| !cell.is_empty()).last().map_or(0, |(last, _)| last + 1)
}

/// What the rows of a block are like.
struct Shape {
    spacing: Spacing,
    width: usize,
    /// This still counts the lines that are not rows.
    height: usize,
    usual: FxHashSet<char>,
}

impl Shape {
    /// Whether `line`, which lies at the block's edge beside `inner`, is no part of the grid.
    fn is_aside(&self, line: &str, inner: &str) -> bool {
        let cells = width(line, self.spacing);
        let is_misfit = cells != self.width && cells != width(inner, self.spacing);
        let Some(numbers) = numbers(line) else {
            let is_foreign = |c: char| !c.is_ascii_digit() && c != ' ' && !self.usual.contains(&c);
            let foreign = head(line).chars().filter(|&c| is_foreign(c)).count();
            return is_misfit && (foreign > 1 || head(line).starts_with(is_foreign)) || cells == 0;
        };
        let is_side = |number: &f64| {
            *number as usize == self.width
                || (self.height.saturating_sub(4)..self.height).contains(&(*number as usize))
        };
        let is_digit = |number: &f64| number.fract() == 0.0 && (0.0..10.0).contains(number);
        match self.spacing {
            _ if numbers.len() > 1 && numbers.iter().any(|number| number.fract() != 0.0) => true,
            _ if cells == self.width && self.spacing != Spacing::Packed => false,
            Spacing::Packed if numbers.len() == 1 => {
                cells != self.width
                    && (cells <= 2 && self.width > 2
                        || numbers.iter().all(is_side)
                        || numbers[0].fract() != 0.0)
            }
            Spacing::Packed if cells == self.width => numbers.len() == 2 && numbers.iter().all(is_side),
            Spacing::Packed => {
                numbers.iter().all(|number| *number < 100.0 || is_side(number))
                    || !head(line).starts_with("11")
            }
            // A ragged map's top wall is several equal digits.
            _ => numbers.len() < 3 || !numbers.iter().all(|number| is_digit(number) && *number == numbers[0]),
        }
    }
}

/// The numbers of a line that has up to four and nothing else, as a size or a position has.
fn numbers(line: &str) -> Option<Vec<f64>> {
    let words = head(line).split([' ', '\t', ',', ';', 'x', '×', '"']).filter(|word| !word.is_empty());
    let numbers: Vec<f64> = words
        .map(|word| word.parse().ok().filter(|_| word.len() <= 4 || word.contains('.')))
        .collect::<Option<_>>()?;
    (1..=4).contains(&numbers.len()).then_some(numbers)
}

/// A start or a colour may stand above the grid too, so one right size among the pairs is enough.
fn check_size_line(asides: &[&str], rows: &Rows, report: &Report) {
    let is_pair =
        |numbers: &Vec<f64>| numbers.len() == 2 && numbers.iter().all(|number| number.fract() == 0.0);
    let pairs = || asides.iter().filter_map(|line| Some((line, numbers(line).filter(is_pair)?)));
    let Some((line, _)) = pairs().next() else { return };
    let (width, height) = (rows.width(rows.spacing) as f64, rows.lines.len() as f64);
    if !pairs().any(|(_, pair)| pair == [width, height] || pair == [height, width]) {
        let message = format!("this line does not give the grid's size, {width}×{height}, and is ignored");
        report.add_at(line, Problem::warning(message).help("if it is meant to, is the file cut off?"));
    }
}
