//! A grid starts as a run of lines that are alike, and grows by each line beside it that is a row.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::Doubt;
use super::choice::Grid;
use super::spacing;
use super::symbols::*;
use crate::format::rows::Spacing;

/// The most lines in a boxed comment.
const BOX_LINES: usize = 32;

struct Line<'a> {
    text: &'a str,
    /// Whether more blank lines come before it than before most.
    follows_gap: bool,
    /// The run of lines that are alike which it is in.
    run: Range<usize>,
    is_taken: bool,
}

/// In the order of the file.
pub fn grids(text: &str) -> Vec<Grid<'_>> {
    let mut lines = filled_lines(text);
    let mut runs: Vec<_> = lines.iter().map(|line| line.run.clone()).collect();
    runs.dedup();
    // The likeliest level claims its rows first. Where no two lines are alike, one may start a grid.
    let merit = |run: &Range<usize>| {
        let rows: Vec<&str> = lines[run.clone()].iter().map(|line| line.text).collect();
        let spacing = spacing::infer(&rows);
        let walls = rows.iter().filter(|row| is_solid(row, spacing)).count();
        ((1..rows.len()).contains(&walls), !is_prose(rows[0]), rows.concat().len())
    };
    let is_ragged = runs.len() == lines.len();
    runs.retain(|run| {
        run.len() > 1
            || is_ragged && figures(lines[run.start].text).is_none() && is_row(lines[run.start].text)
    });
    runs.sort_by_cached_key(|run| std::cmp::Reverse(merit(run)));
    let mut grids = Vec::new();
    for run in runs {
        if lines[run.clone()].iter().all(|line| !line.is_taken) {
            grids.extend(grow(&mut lines, run));
        }
    }
    if grids.iter().all(|grid| grid.rows.lines.len() < 2) && lines.iter().all(|line| is_row(line.text)) {
        let doubt = Doubt::at(text.trim_ascii(), "has no grid of cells: its lines are not alike");
        return vec![Grid { doubt, ..Grid::new("", spacing::cut(verbatim(text))) }];
    }
    grids.sort_by_key(|grid| grid.rows.lines.first().map(|row| row.as_ptr()));
    grids
}

/// All the lines of a text as rows, but for the comments.
pub fn verbatim(text: &str) -> Vec<&str> {
    let lines: Vec<&str> = text.lines().map(bare).filter(|line| !line.trim_matches(' ').is_empty()).collect();
    lines.iter().copied().filter(|line| !is_remark(line, lines[0])).collect()
}

/// The lines that are neither blank nor in a boxed comment. A spreadsheet's empty row parts two runs.
fn filled_lines(text: &str) -> Vec<Line<'_>> {
    let all: Vec<&str> = text.lines().map(bare).collect();
    let (mut filled, mut gap, mut index) = (Vec::new(), 0, 0);
    while let Some(&line) = all.get(index) {
        let boxed = box_length(&all[index..]);
        index += boxed.unwrap_or(1);
        if boxed.is_some() || line.trim_matches(' ').is_empty() {
            gap += 1;
        } else {
            filled.push((line, std::mem::take(&mut gap)));
        }
    }
    let usual = usize::from(3 * filled.iter().filter(|line| line.1 > 0).count() > filled.len() + 2);
    let mut lines = Vec::new();
    for run in filled.chunk_by(|above, below| below.1 <= usual && are_alike(above.0, below.0)) {
        let range = lines.len()..lines.len() + run.len();
        let line =
            |&(text, gap)| Line { text, follows_gap: gap > usual, run: range.clone(), is_taken: false };
        lines.extend(run.iter().map(line));
    }
    lines
}

/// How many lines a comment has that starts here, as words between two equal lines of `#`.
fn box_length(lines: &[&str]) -> Option<usize> {
    let lid = Some(lines[0].trim_ascii()).filter(|lid| lid.starts_with('#') && !is_prose(lid))?;
    let length = lines[1..].iter().take(BOX_LINES).position(|line| line.trim_ascii() == lid)?;
    let inside = lines[1..=length].iter().map(|line| line.trim_ascii());
    let written = inside.clone().filter(|line| !line.trim_matches(['#', ' ']).is_empty());
    let worded = written.clone().filter(|line| is_prose(line)).count();
    let is_framed = inside.clone().all(|line| line == "#" || line.starts_with("# "));
    (is_framed && worded > 0 && 2 * worded >= written.count()).then_some(length + 2)
}

/// A row without the comment after it, the quotes around it, or a lone comma or semicolon at its end.
fn bare(line: &str) -> &str {
    let is_remark =
        |(row, remark): &(&str, &str)| !row.contains('#') && !remark.contains('#') && is_prose(remark);
    let parts = line.split_once(" //").or_else(|| line.split_once("\t//"));
    let line = match parts.or_else(|| line.split_once(" #").filter(is_remark)) {
        Some((row, _)) if !is_blank(row) => row.trim_ascii_end(),
        _ => line,
    };
    let unended = |mark| line.trim_ascii_end().strip_suffix(mark).filter(|row| !row.contains(mark));
    let line = unended(',').or_else(|| unended(';')).unwrap_or(line);
    let inner = line.trim_ascii().strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    inner.filter(|inner| !inner.contains('"')).unwrap_or(line)
}

/// Whether a separator cuts two lines into as many cells, of one sort at an end. Words must match at both.
fn are_alike(above: &str, below: &str) -> bool {
    let is_size = |line: &str| figures(line).is_some_and(|all| all.len() == 2 || line.contains('.'));
    let is_text = |line| is_setting(line) || is_comment(line) || is_blank(line);
    let is_alike = |spacing: Spacing| {
        let [count, other] = [above, below].map(|line| spacing.count(line.trim_ascii()));
        let ends = || [above, below].map(|line| spacing::ends(line, spacing));
        let is_sheet = matches!(spacing, Spacing::Delimiter(_));
        let sorts =
            || ends().map(|ends| ends.map(|end| if is_sheet && sort(end) != "1" { "" } else { sort(end) }));
        count >= 3
            && count == other
            && match (sorts(), is_prose(above) || is_prose(below)) {
                _ if ends().iter().any(|[first, last]| std::ptr::eq(*first, *last)) => false,
                ([one, other], true) if !is_sheet => one == other && one[0] == one[1],
                ([one, other], _) => one[0] == other[0] || one[1] == other[1],
            }
    };
    // A list of numbers may be as long as a row by chance.
    let words: Vec<&str> = Spacing::Blanks.cells(head(above)).collect();
    let is_list = words.len() > 2 && words.iter().all(|word| word.len() < 4 && number(word).is_some());
    let is_list = is_list && (below.contains(',') || words.iter().any(|word| word.len() > 1));
    let mut spacings = [b',', b';', b'\t'].map(Spacing::Delimiter).into_iter();
    !(is_text(above) || is_text(below) || is_size(above) && !is_size(below))
        && (spacings.any(is_alike) || is_alike(Spacing::Blanks) || is_alike(Spacing::Packed) && !is_list)
}

/// The grid around a run, or its layers.
fn grow<'a>(lines: &mut [Line<'a>], run: Range<usize>) -> Vec<Grid<'a>> {
    let core: Vec<&str> = lines[run.clone()].iter().map(|line| line.text).collect();
    let (spacing, mut ends, mut doubt) = (spacing::infer(&core), [run.start, run.end - 1], None);
    let mut symbols: FxHashSet<&str> = core.iter().flat_map(|row| spacing.cells(head(row))).collect();
    for (side, step) in [(0, -1), (1, 1)] {
        let (mut index, mut has_gap) = (ends[side], false);
        while let Some(line) = lines.get(index.wrapping_add_signed(step)).filter(|line| !line.is_taken) {
            has_gap |= if side == 0 { lines[index].follows_gap } else { line.follows_gap };
            index = index.wrapping_add_signed(step);
            let (edge, far) = (lines[ends[side]].text, lines[[line.run.start, line.run.end - 1][side]].text);
            let is_wall = |row| is_solid(row, spacing);
            // Past a blank line, only the rest of an unfinished grid belongs to it.
            let is_rest = || !is_wall(edge) && is_wall(far) && (line.run.len() == 1 || !is_wall(line.text));
            if is_remark(line.text, edge) || is_blank(line.text) && !is_wall(edge) {
                continue;
            }
            let is_apart = is_blank(line.text) || has_gap && !is_rest();
            match if is_apart { Some(false) } else { is_next_row(line.text, edge, spacing, &symbols) } {
                Some(true) => symbols.extend(spacing.cells(head(line.text))),
                Some(false) => break,
                None => {
                    doubt = Doubt::at(line.text, "nothing shows whether this line is a row of the grid");
                    break;
                }
            }
            (ends[side], has_gap) = (index, false);
        }
    }
    let (title, own) = (lines[..ends[0]].last().map_or("", |line| line.text), &mut lines[ends[0]..=ends[1]]);
    own.iter_mut().for_each(|line| line.is_taken = true);
    let rows = own.iter().map(|line| line.text).filter(|line| !is_remark(line, core[0])).collect();
    Grid { doubt, ..Grid::new(title, spacing::cut(rows)) }.layers()
}

/// A comment, unless it could be a row with a `#` for its first wall.
fn is_remark(line: &str, row: &str) -> bool {
    is_comment(line)
        && !(line.starts_with('#') && row.starts_with('#') && line.len() == row.len() && is_row(line))
}

/// Whether a line is the row after `edge`, in a grid with these symbols. `None` if that is undecided.
fn is_next_row(line: &str, edge: &str, spacing: Spacing, symbols: &FxHashSet<&str>) -> Option<bool> {
    let (is_open, width) = (!is_solid(edge, spacing), spacing.count(edge.trim_ascii()));
    let spacing = if line.contains(' ') { spacing::cut_by(vec![line], spacing).spacing } else { spacing };
    let cells: Vec<&str> = spacing.cells(head(line)).filter(|cell| !cell.trim_ascii().is_empty()).collect();
    let fields = |line: &str, mark| line.bytes().filter(|&byte| byte == mark).count();
    let is_as_wide = spacing.count(line.trim_ascii()) == width
        || matches!(spacing, Spacing::Delimiter(mark) if fields(line, mark) == fields(edge, mark));
    let is_known = cells.iter().all(|cell| symbols.contains(cell));
    let is_kin =
        |cell: &&&str| symbols.contains(**cell) || symbols.iter().take(64).any(|it| sort(it) == sort(cell));
    let is_familiar = 2 * cells.iter().filter(is_kin).count() > cells.len();
    let walls = spacing::ends(line, spacing).map(|end| symbols.contains(end) && !is_floor(end));
    let (is_walled, is_text) = (walls == [true; 2], is_prose(line) && !is_known);
    // A size, a position or a colour is told from a row only by its shape.
    let marks: &[&str] = if spacing == Spacing::Packed { &[" ", ",", "x", "."] } else { &["."] };
    let is_foreign = marks.iter().any(|mark| head(line).contains(mark) && !symbols.contains(mark))
        && !(is_walled && is_open);
    let fits = is_as_wide && !is_foreign && (cells.len() > 2 || is_open);
    if let Some(numbers) = figures(line).filter(|_| !(fits || is_open && is_known && cells.len() > 2)) {
        let is_size = numbers.len() < 3 && numbers.contains(&(width as f64));
        let is_row = is_open && is_walled && spacing == Spacing::Packed && line.trim_ascii().len() > 2;
        return (is_row || !is_known || is_size || !is_open && (cells.len() < 3 || !is_walled))
            .then_some(is_row && !is_size);
    }
    if is_setting(line) && !(is_as_wide && is_walled) || is_text && !is_as_wide && !(is_open && walls[0]) {
        Some(false)
    } else if !is_open && !is_as_wide && spacing != Spacing::Packed && is_walled {
        cells.iter().all(|cell| *cell == cells[0]).then_some(true)
    } else if [is_familiar, is_as_wide, is_walled].into_iter().filter(|&sign| sign).count() > 1
        || is_open && (is_known || is_as_wide && !is_text)
    {
        Some(true)
    } else {
        let is_heading = is_text || is_rule(line) || cells.windows(2).all(|pair| pair[0] != pair[1]);
        let could_be_row = is_as_wide && (is_open || !is_heading) || is_familiar && walls[0];
        (!could_be_row).then_some(false)
    }
}
