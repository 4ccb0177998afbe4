//! Lines at a grid's top or bottom that look like rows but are not: sizes, positions, colours and rules.

use rustc_hash::FxHashSet;

use super::spacing;
use crate::error::Problem;
use crate::format::report::Report;
use crate::format::rows::{Rows, Spacing};

/// The most that may stand above or below a grid.
const MOST_LINES: usize = 64;

/// Takes off the top and bottom the lines that look like rows but are not, and returns the top ones.
pub fn peel<'a>(block: &mut Vec<&'a str>) -> Option<Vec<&'a str>> {
    let spacing = spacing::infer(&block[block.len() / 2..]);

    let mut captions = Vec::new();
    for is_top in [true, false] {
        let far_half = &block[block.len() / 2..];
        let usual: FxHashSet<char> =
            far_half.iter().rev().take(MOST_LINES).flat_map(|line| head(line).chars()).collect();
        let longest = far_half.iter().take(MOST_LINES).map(|line| width(line, spacing)).max()?;
        let shape = Shape { spacing, width: longest, height: block.len(), usual };
        let most = block.len().saturating_sub(2).min(MOST_LINES);
        let count = (0..most).take_while(|&index| shape.is_aside(block[index], block[index + 1])).count();
        let count = count.max(shape.lines_before_rectangle(block, count));
        let peeled: Vec<&str> = block.drain(..count).collect();
        captions.extend(peeled.into_iter().filter(|_| is_top));
        block.reverse();
    }
    Some(captions)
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
    /// Where a rectangle of rows starts, if all the lines between `from` and there are clearly no part of it.
    /// Otherwise 0.
    fn lines_before_rectangle(&self, block: &[&str], from: usize) -> usize {
        let middle = block.len() / 2;
        let sample = &block[middle.saturating_sub(1)..block.len().min(middle + 2)];
        let wide = width(block[middle], self.spacing);
        if sample.len() < 3 || sample.iter().any(|row| width(row, self.spacing) != wide) {
            return 0;
        }
        let spacing = if self.spacing == Spacing::Alternate { Spacing::Blanks } else { self.spacing };
        let known: FxHashSet<&str> = (block[middle - 1..].iter().rev().take(MOST_LINES))
            .filter(|row| width(row, self.spacing) == wide)
            .flat_map(|row| spacing.cells(head(row)))
            .collect();
        let is_foreign =
            |cell: &str| !known.contains(cell) && !matches!(cell.as_bytes(), [] | [b' ' | b'0'..=b'9']);
        let is_stranger = |line: &&&str| {
            let is_rule = head(line).bytes().all(|byte| b"-=~*".contains(&byte));
            let words: FxHashSet<&str> = head(line).split(' ').collect();
            let is_settings =
                spacing == Spacing::Packed && words.len() > 3 && words.iter().all(|word| word.len() < 4);
            (is_rule || width(line, self.spacing) != wide)
                && (is_settings || spacing.cells(head(line)).any(is_foreign))
        };
        let end = from + block[from..].iter().take(MOST_LINES).take_while(is_stranger).count();
        let is_rectangle = block
            .get(end..end + 3)
            .is_some_and(|rows| rows.iter().all(|row| width(row, self.spacing) == wide));
        if is_rectangle { end } else { 0 }
    }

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
            Spacing::Packed if cells == self.width => {
                numbers.len() == 2 && (numbers.iter().all(is_side) || !self.usual.contains(&' '))
            }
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
pub fn check_size_line(captions: &[&str], rows: &Rows, report: &Report) {
    let is_pair =
        |numbers: &Vec<f64>| numbers.len() == 2 && numbers.iter().all(|number| number.fract() == 0.0);
    let pairs = || captions.iter().filter_map(|line| Some((line, numbers(line).filter(is_pair)?)));
    let Some((line, _)) = pairs().next() else { return };
    let (width, height) = (rows.width(rows.spacing) as f64, rows.lines.len() as f64);
    if !pairs().any(|(_, pair)| pair == [width, height] || pair == [height, width]) {
        let message = format!("this line does not give the grid's size, {width}×{height}, and is ignored");
        report.add_at(line, Problem::warning(message).help("if it is meant to, is the file cut off?"));
    }
}

/// The start of a line says enough about it.
pub const HEAD_BYTES: usize = 256;

pub fn head(line: &str) -> &str {
    let line = line.trim_ascii();
    &line[..line.floor_char_boundary(HEAD_BYTES)]
}
