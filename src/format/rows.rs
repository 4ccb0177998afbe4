//! A grid written as text, cut into rows and cells.

use super::report::Report;
use crate::error::Problem;
use crate::limits::GRID_SIDE;

/// How many rows are looked at to tell how a grid is written.
pub const SAMPLE_ROWS: usize = 24;

/// How the cells of a row are told apart.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Spacing {
    /// Each character is a cell.
    Packed,
    /// Each character is a cell, this many columns after the last. Spaces lie between them.
    Stride(usize),
    /// Runs of spaces and tabs lie between cells.
    Blanks,
    /// This character ends each cell, so a cell may be empty. Blanks and quotes around it are
    /// dropped, and so is the `[` of `[1][0][1]`.
    Delimiter(u8),
}

impl Spacing {
    /// The cells of `row`, as slices of it.
    #[inline]
    pub fn cells(self, row: &str) -> impl Iterator<Item = &str> {
        let mut rest = row;
        let gap = match self {
            Self::Delimiter(delimiter) => delimiter,
            // No text has this byte.
            Self::Stride(3..) => u8::MAX,
            _ => b' ',
        };
        std::iter::from_fn(move || {
            // Nearly every cell is one byte, and a grid has millions.
            let length = match rest.as_bytes() {
                [] => return None,
                [0..=127, ..] if self == Self::Packed => 1,
                [b'0'..=b'9', next, ..] if *next == gap => 2,
                _ => return self.take_cell(&mut rest),
            };
            let cell = &rest[..1];
            rest = &rest[length..];
            Some(cell)
        })
    }

    /// For a line that need not keep to a grid's columns.
    pub fn loosely(self) -> Self {
        if let Self::Stride(_) = self { Self::Blanks } else { self }
    }

    /// How many [`cells`](Self::cells) `row` has, found many bytes at a time.
    pub fn count(self, row: &str) -> usize {
        let (bytes, is_blank) = (row.as_bytes(), u8::is_ascii_whitespace);
        match self {
            Self::Packed => row.chars().count(),
            Self::Stride(stride) => row.chars().count().div_ceil(stride),
            Self::Blanks => {
                let ends = bytes
                    .iter()
                    .zip(bytes.iter().skip(1))
                    .filter(|(this, next)| !is_blank(this) & is_blank(next));
                ends.count() + usize::from(bytes.last().is_some_and(|last| !is_blank(last)))
            }
            Self::Delimiter(delimiter) => {
                let ends = bytes.iter().filter(|&&byte| byte == delimiter);
                ends.count() + usize::from(bytes.last().is_some_and(|&last| last != delimiter))
            }
        }
    }

    fn take_cell<'a>(self, rest: &mut &'a str) -> Option<&'a str> {
        let row = if self == Self::Blanks { rest.trim_ascii_start() } else { *rest };
        let first = row.chars().next()?;
        let until = |end: Option<usize>| end.unwrap_or(row.len());
        let (length, gap) = match self {
            Self::Packed => (first.len_utf8(), 0),
            Self::Stride(stride) => (first.len_utf8(), stride - 1),
            Self::Blanks => (until(row.bytes().position(|byte| byte.is_ascii_whitespace())), 1),
            Self::Delimiter(delimiter) => (until(row.bytes().position(|byte| byte == delimiter)), 1),
        };
        let (cell, after) = row.split_at(length);
        *rest = after.get(gap..).unwrap_or(after);
        Some(if matches!(self, Self::Packed | Self::Stride(_)) { cell } else { unquoted(cell.trim_ascii()) })
    }
}

fn unquoted(cell: &str) -> &str {
    match cell.as_bytes() {
        [b'"', .., b'"'] | [b'\'', .., b'\''] => cell[1..cell.len() - 1].trim_ascii(),
        [b'[', ..] => &cell[1..],
        _ => cell,
    }
}

/// The error for a grid with too many rows or columns.
pub fn too_many(what: &str) -> Problem {
    Problem::too_large(format!("the grid has too many {what}: the limit is {GRID_SIDE}×{GRID_SIDE} cells"))
}

/// The lines of a grid, as slices of the file.
pub struct Rows<'a> {
    pub lines: Vec<&'a str>,
    pub spacing: Spacing,
}

impl<'a> Rows<'a> {
    /// Packed rows, without outer blank lines, common indentation or trailing blanks.
    pub fn trimmed(lines: impl Iterator<Item = &'a str>) -> Self {
        let mut lines: Vec<&str> =
            lines.map(str::trim_ascii_end).skip_while(|line| line.is_empty()).collect();
        lines.truncate(lines.iter().rposition(|line| !line.is_empty()).map_or(0, |last| last + 1));
        let first = lines.first().map_or("", |line| &line[..line.len() - line.trim_ascii_start().len()]);
        let shared = |line: &&str| line.bytes().zip(first.bytes()).take_while(|(a, b)| a == b).count();
        let indent = lines.iter().filter(|line| !line.is_empty()).map(shared).min().unwrap_or(0);
        for line in &mut lines {
            *line = &line[indent.min(line.len())..];
        }
        Self { lines, spacing: Spacing::Packed }
    }

    /// The cells in the longest row.
    pub fn width(&self, spacing: Spacing) -> usize {
        self.lines.iter().map(|line| spacing.count(line)).max().unwrap_or(0)
    }

    /// The width and height, if they are within the limit.
    pub fn size(&self, report: &Report) -> Option<(usize, usize)> {
        if let Some(line) = self.lines.get(GRID_SIDE) {
            return report.refuse_at(line, too_many("rows"));
        }
        let width = self.width(self.spacing);
        if width > GRID_SIDE {
            let cell = self.lines.iter().find_map(|line| self.spacing.cells(line).nth(GRID_SIDE))?;
            return report.refuse_at(cell, too_many("columns"));
        }
        if width == 0 {
            return report.refuse(Problem::error("the grid has no cells"));
        }
        Some((width, self.lines.len()))
    }

    /// The text of cell (x, y), or the end of its row if that is too short.
    pub fn place(&self, x: usize, y: usize) -> &'a str {
        let line = self.lines.get(y).copied().unwrap_or_default();
        self.spacing.cells(line).nth(x).unwrap_or(&line[line.len()..])
    }

    /// The comma or semicolon between the cells, if there is one.
    pub fn delimiter(&self) -> Option<Spacing> {
        let used = |delimiter: &u8| self.lines.iter().any(|line| line.as_bytes().contains(delimiter));
        [b',', b';'].into_iter().find(used).map(Spacing::Delimiter)
    }

    /// Whether all but every `stride`th column is spaces.
    pub fn has_stride(&self, stride: usize) -> bool {
        let is_spaced = |line: &&str| match line.is_ascii() {
            true => (1..stride).all(|gap| line.bytes().skip(gap).step_by(stride).all(|byte| byte == b' ')),
            false => line.chars().enumerate().all(|(column, c)| c == ' ' || column % stride == 0),
        };
        self.lines.iter().all(is_spaced) && self.lines.iter().any(|line| line.contains(' '))
    }

    /// Whether blanks lie between the cells, rather than being cells of packed rows. They do when
    /// the words that could not be one cell make up less than a third of the grid.
    pub fn is_spaced(&self, could_be_cell: impl Fn(&str) -> bool) -> bool {
        let (mut all, mut packed, mut any_gap) = (0, 0, false);
        for line in self.lines.iter().step_by(self.lines.len() / SAMPLE_ROWS + 1) {
            for (index, word) in Spacing::Blanks.cells(line).take(2 * GRID_SIDE).enumerate() {
                all += word.len();
                packed += if could_be_cell(word) { 0 } else { word.len() };
                any_gap |= index > 0;
            }
        }
        any_gap && 3 * packed < all
    }
}

/// Remembers what each spelling of a cell stands for, since a grid has millions of cells but few
/// spellings.
pub struct Symbols<'a, T> {
    bytes: [Option<T>; 128],
    words: rustc_hash::FxHashMap<&'a str, T>,
}

impl<'a, T: Copy> Symbols<'a, T> {
    pub fn new() -> Self {
        Self { bytes: [None; 128], words: Default::default() }
    }

    /// Calls `first_seen` once for each spelling.
    #[inline]
    pub fn get(&mut self, symbol: &'a str, first_seen: impl FnOnce() -> T) -> T {
        match symbol.as_bytes() {
            &[byte] => *self.bytes[usize::from(byte)].get_or_insert_with(first_seen),
            _ => *self.words.entry(symbol).or_insert_with(first_seen),
        }
    }
}
