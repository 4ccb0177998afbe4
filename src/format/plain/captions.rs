//! A line at a grid's end that is unlike its core is no row: it is a size, a position or a rule.

use rustc_hash::FxHashSet;

use super::spacing;
use super::symbols::{head, is_floor, number};
use crate::format::rows::{Rows, Spacing};

/// The most that may stand above or below a grid.
const MOST_LINES: usize = 64;

/// Takes the captions off both ends, and returns those above that could give a size.
pub fn peel<'a>(lines: &mut Vec<&'a str>) -> Vec<(&'a str, [usize; 2])> {
    let (body, mut sizes) = (Body::new(lines), Vec::new());
    for is_top in [true, false] {
        // A line that might be a row is none if a caption lies between it and the first full row.
        let mut count = 0;
        for index in 0..lines.len().saturating_sub(2).min(MOST_LINES) {
            if body.is_unlike(
                lines[index],
                [lines[index + 1], index.checked_sub(1).map_or("", |outer| lines[outer])],
            ) {
                count = index + 1;
            } else if !body.is_rectangle || width(lines[index], body.spacing) >= body.width {
                break;
            }
        }
        sizes.extend(lines.drain(..count).filter(|_| is_top).filter_map(|line| match numbers(line)?[..] {
            [one, other] if one.fract() == 0.0 && other.fract() == 0.0 => {
                Some((line, [one as usize, other as usize]))
            }
            _ => None,
        }));
        lines.reverse();
    }
    sizes
}

/// What the rows in a grid's core are like.
struct Body<'a> {
    spacing: Spacing,
    width: usize,
    /// This still counts the captions.
    height: usize,
    separators: [usize; 3],
    is_rectangle: bool,
    symbols: FxHashSet<&'a str>,
}

impl<'a> Body<'a> {
    /// The core is the bulkiest stretch of lines of about one length.
    fn new(lines: &[&'a str]) -> Self {
        let is_even = |one: &&str, other: &&str| {
            let (lengths, counts) =
                ([one, other].map(|line| line.chars().count()), [one, other].map(|line| separators(line)));
            counts[0] == counts[1]
                && (counts[0] != [0; 3] || 4 * lengths[0].abs_diff(lengths[1]) < lengths[0])
        };
        let bulk = |stretch: &&[&str]| {
            stretch.len().min(3).pow(2) * stretch.iter().map(|line| line.len()).sum::<usize>()
        };
        let core = lines.chunk_by(is_even).max_by_key(bulk).filter(|core| core.len() > 1).unwrap_or(lines);
        // Its own ends may be captions of the same length.
        let core = if core.len() > 3 { &core[core.len() / 2 - 1..core.len() - 1] } else { core };
        let core = &core[..core.len().min(MOST_LINES)];
        // Where spaces are floor, it may be only an outer wall that shows that they do not part the cells.
        let longest = core.iter().map(|line| line.len()).max().unwrap_or(0);
        let known: FxHashSet<char> = core.iter().flat_map(|line| head(line).chars()).collect();
        let is_wall = |line: &&&str| {
            let (line, is_known) =
                (line.trim_ascii(), |c| known.contains(&c) || "+-".contains(c) && known.contains(&'|'));
            let is_unbroken = head(line).chars().all(|c| c != ' ' && is_known(c) || c.is_ascii_digit());
            is_unbroken && 3 * line.len() > longest.max(8)
                || line.len() == longest && head(line).chars().all(is_known)
        };
        let walls = lines.iter().filter(is_wall).take(2).chain(lines.iter().rev().filter(is_wall).take(2));
        let spacing = spacing::infer(&core.iter().chain(walls).copied().collect::<Vec<_>>());
        let widths: Vec<usize> = core.iter().map(|line| width(line, spacing)).collect();
        let width = widths
            .iter()
            .copied()
            .max_by_key(|width| (widths.iter().filter(|it| *it == width).count(), *width));
        Self {
            spacing,
            width: width.unwrap_or(0),
            height: lines.len(),
            separators: core.first().map_or([0; 3], |line| separators(line)),
            is_rectangle: widths.iter().all(|&it| Some(it) == width),
            symbols: core.iter().flat_map(|line| cells(line, spacing)).collect(),
        }
    }

    /// Whether a cell could be the grid's, though the core may lack it.
    fn admits(&self, cell: &str) -> bool {
        let is_maze = |cell: &str| matches!(cell, "+" | "-" | "|");
        self.symbols.contains(cell)
            || cell.len() <= 4 && number(cell).is_some()
            || is_maze(cell) && self.symbols.iter().any(|symbol| is_maze(symbol))
    }

    fn is_side(&self, number: f64) -> bool {
        let is_height = (1..=4).any(|captions| number == self.height as f64 - f64::from(captions));
        number > 2.0 && (number == self.width as f64 || is_height)
    }

    /// Whether a line, with these cells, is in a narrower part of the level: it is a plain wall, or one
    /// of several rows with walls at both ends.
    fn is_wing(&self, line: &str, all: &[&str], neighbours: [&str; 2]) -> bool {
        let is_gap = |cell: &str| if self.symbols.contains("-1") { cell == "-1" } else { is_floor(cell) };
        let is_wall = |end: &&str| self.admits(end) && !is_gap(end);
        let is_known = |line: &str| cells(line, self.spacing).all(|cell| self.symbols.contains(cell));
        let own = width(line, self.spacing);
        // Three packed cells could be a position, such as `1 1`.
        let is_sure = own > 3 || self.spacing != Spacing::Packed;
        let is_twin =
            |&next: &&str| width(next, self.spacing) == own && (is_sure || is_known(line) && is_known(next));
        let is_plain = all.len() > 2 && all.iter().all(|cell| *cell == all[0]);
        let is_usual = all.iter().all(|cell| cell.len() == 1 || self.symbols.contains(cell));
        all.first().is_some_and(is_wall)
            && all.last().is_some_and(is_wall)
            && (is_plain || is_usual && neighbours.iter().any(is_twin))
    }

    fn is_unlike(&self, line: &str, neighbours: [&str; 2]) -> bool {
        let all: Vec<&str> = cells(line, self.spacing).filter(|cell| !cell.trim_ascii().is_empty()).collect();
        let kinds = all.iter().collect::<FxHashSet<_>>().len();
        let new = all.iter().filter(|cell| !self.symbols.contains(**cell)).count();
        let strange = all.iter().filter(|cell| !self.admits(cell)).count();
        let (own, is_packed) = (width(line, self.spacing), self.spacing == Spacing::Packed);
        let numbers = numbers(line).filter(|numbers| numbers.len() > 1 || !is_packed || own != self.width);
        let is_size =
            numbers.as_ref().is_some_and(|all| all.len() < 3 && all.iter().all(|&it| self.is_side(it)));
        if numbers.as_ref().is_some_and(|all| all.len() > 1 && all.iter().any(|it| it.fract() != 0.0)) {
            return true;
        }
        // A spreadsheet's row may end in empty cells.
        if own == self.width || self.separators != [0; 3] && separators(line) == self.separators {
            // A wall repeats its symbols. A heading does not, and a rule is all dashes.
            let is_heading = 2 * strange > all.len()
                && (2 * kinds > all.len() + 1 || all.iter().all(|it| "-=~*".contains(it)));
            let has_odd_gaps = is_stray(line, self.spacing) && strange > 0 && 2 * new > all.len()
                || is_packed && numbers.is_some() && (new == all.len() || !self.symbols.contains(" "));
            return is_heading || has_odd_gaps || is_size && (is_packed || own != self.width);
        }
        if !is_size && own > 2 && self.is_wing(line, &all, neighbours) {
            return false;
        }
        let has_long_words = head(line).split([' ', ',', ';', '\t']).skip(1).any(|word| word.len() > 1);
        own < 3
            || is_size
            || numbers.is_some() && (!is_packed || head(line).contains([' ', ',', 'x']))
            || strange > 1
            || 4 * strange > all.len()
            || !all.first().is_some_and(|first| self.admits(first))
            || self.is_rectangle && 2 * new > all.len() && has_long_words
    }
}

/// How many commas, semicolons and tabs it has.
fn separators(line: &str) -> [usize; 3] {
    [b',', b';', b'\t'].map(|mark| line.bytes().filter(|&byte| byte == mark).count())
}

fn is_stray(line: &str, spacing: Spacing) -> bool {
    matches!(spacing, Spacing::Stride(stride) if line.contains(' ') && !Rows::trimmed([line].into_iter()).has_stride(stride))
}

/// A line that does not keep to a stride is counted by its words.
fn width(line: &str, spacing: Spacing) -> usize {
    let is_worded = is_stray(line, spacing) || matches!(spacing, Spacing::Stride(_)) && !line.contains(' ');
    spacing::width(line.trim_ascii(), if is_worded { Spacing::Blanks } else { spacing })
}

fn cells(line: &str, spacing: Spacing) -> impl Iterator<Item = &str> {
    if let Spacing::Stride(_) = spacing { Spacing::Blanks } else { spacing }.cells(head(line))
}

/// The numbers of a line that has up to four and nothing else, as a size or a position has.
fn numbers(line: &str) -> Option<Vec<f64>> {
    let words = head(line).split([' ', '\t', ',', ';', 'x', '×', '"']).filter(|word| !word.is_empty());
    let numbers: Vec<f64> = words
        .map(|word| word.parse().ok().filter(|_| word.len() <= 4 || word.contains('.')))
        .collect::<Option<_>>()?;
    (1..=4).contains(&numbers.len()).then_some(numbers)
}
