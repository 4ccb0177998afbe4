//! Rules 1 to 4 of the grammar: a grid starts as a run of lines that are alike, and grows by each line beside
//! it that is a row.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::choice::Grid;
use super::doubt::Doubt;
use super::spacing;
use super::symbols::*;
use crate::format::rows::Spacing;

struct TextLine<'a> {
    text: &'a str,
    /// Whether more blank lines come before it than before most.
    follows_gap: bool,
    is_taken: bool,
}

/// In the order of the file.
pub fn grids(text: &str) -> Vec<Grid<'_>> {
    let (mut lines, mut runs, mut grids) = (filled_lines(text), Vec::new(), Vec::new());
    let forms: Vec<_> = lines.iter().map(|line| (form(line.text), line.follows_gap)).collect();
    let (texts, mut end) = (Vec::from_iter(lines.iter().map(|line| line.text)), 0);
    for run in forms.chunk_by(|above, below| above.0 == below.0 && !below.1) {
        end += run.len();
        let rows = &texts[end - run.len()..end];
        // A size and a start are two pairs of numbers.
        let fewest = if figures(rows[0]).len() == 2 { 3 } else { 2 - usize::from(is_row(rows[0])) };
        if run[0].0.is_some() && rows.len() >= fewest {
            let spacing = spacing::infer_among(&texts, end - run.len()..end);
            let has_both = (1..rows.len()).contains(&rows.iter().filter(|it| is_solid(it, spacing)).count());
            runs.push(((has_both, !is_prose(rows[0]), rows.concat().len()), end - run.len()..end, spacing));
        }
    }
    // The likeliest level claims its rows first.
    runs.sort_by_key(|run| std::cmp::Reverse(run.0));
    for (_, run, spacing) in runs {
        if lines[run.clone()].iter().all(|line| !line.is_taken) {
            grids.extend(grow(&mut lines, run, spacing));
        }
    }
    if grids.is_empty() && lines.iter().all(|line| is_row(line.text)) {
        let doubt = Some(Doubt(text.trim_ascii(), "has no grid of cells: its lines are not alike"));
        return vec![Grid { doubt, ..Grid::new("", spacing::cut(verbatim(text))) }];
    }
    grids.sort_by_key(|grid| grid.rows.lines.first().map(|row| row.as_ptr()));
    grids
}

/// All the lines of a text as rows, but for the comments.
pub fn verbatim(text: &str) -> Vec<&str> {
    let lines = filled_lines(text);
    lines.iter().map(|line| line.text).filter(|line| !is_remark(line, lines[0].text)).collect()
}

/// The lines that are neither blank nor in a boxed comment, without labels that count them.
fn filled_lines(text: &str) -> Vec<TextLine<'_>> {
    let all: Vec<&str> = text.lines().map(bare).collect();
    let (mut filled, mut gap, mut index) = (Vec::new(), 0, 0);
    while let Some(&line) = all.get(index) {
        let boxed = box_length(&all[index..]);
        index += boxed.unwrap_or(1);
        if boxed.is_some() || line.trim_matches(' ').is_empty() {
            gap += 1;
        } else {
            filled.push((line, std::mem::take(&mut gap), labelled(line)));
        }
    }
    let usual = usize::from(3 * filled.iter().filter(|line| line.1 > 0).count() > filled.len() + 2);
    let line = |at: usize| {
        let mut beside = [at.wrapping_sub(1), at + 1].into_iter().filter_map(|at| filled.get(at)?.2);
        let row = filled[at].2.filter(|own| beside.any(|other| own.0.abs_diff(other.0) == 1));
        TextLine {
            text: row.map_or(filled[at].0, |it| it.1),
            follows_gap: filled[at].1 > usual,
            is_taken: false,
        }
    };
    (0..filled.len()).map(line).collect()
}

/// How many lines a comment has that starts here, as up to 32 of words between two equal lines of `#`.
fn box_length(lines: &[&str]) -> Option<usize> {
    let lid = Some(lines[0].trim_ascii()).filter(|lid| lid.starts_with('#') && !is_prose(lid))?;
    let length = lines[1..].iter().take(32).position(|line| line.trim_ascii() == lid)?;
    let inside = lines[1..=length].iter().map(|line| line.trim_ascii());
    let written = inside.clone().filter(|line| !line.trim_matches(['#', ' ']).is_empty());
    let worded = written.clone().filter(|line| is_prose(line)).count();
    let is_framed = inside.clone().all(|line| line == "#" || line.starts_with("# "));
    (is_framed && worded > 0 && 2 * worded >= written.count()).then_some(length + 2)
}

/// What lines that are alike share: the separator, the number of cells, the sort of cell at each end, and
/// whether they are a pair of numbers, as a size is.
fn form(line: &str) -> Option<(Spacing, usize, [&str; 2], bool)> {
    let spacing = match spacing::infer(&[head(line)]) {
        Spacing::Stride(_) => Spacing::Blanks,
        Spacing::Delimiter(b'.' | b'-' | b'_') => Spacing::Packed,
        spacing => spacing,
    };
    // Among separated cells, every name is of one sort.
    let sort = |cell| if spacing != Spacing::Packed && sort(cell) != "1" { "" } else { sort(cell) };
    let (count, is_pair) = (spacing.count(line.trim_ascii()), figures(line).len() == 2);
    let is_text = is_setting(line) || is_comment(line) || is_blank(line);
    (count > 2 && !is_text).then(|| (spacing, count, spacing::ends(line, spacing).map(sort), is_pair))
}

/// The grid around a run, or its layers.
fn grow<'a>(lines: &mut [TextLine<'a>], run: Range<usize>, spacing: Spacing) -> Vec<Grid<'a>> {
    let (first, mut ends, mut doubt) = (lines[run.start].text, [run.start, run.end - 1], None);
    let mut symbols = FxHashSet::from_iter(lines[run].iter().flat_map(|row| spacing.cells(head(row.text))));
    let (is_wall, width) = (|row| is_solid(row, spacing), |row: &str| spacing.count(row.trim_ascii()));
    for (side, step) in [(0, -1), (1, 1)] {
        let next = |at: usize| Some(at.wrapping_add_signed(step)).filter(|&at| at < lines.len());
        let parts = |at: usize| lines[at + 1 - side].follows_gap;
        let (mut index, mut has_gap) = (ends[side], false);
        while let Some(at) = next(index).filter(|&at| !lines[at].is_taken) {
            let (edge, line) = (lines[ends[side]].text, lines[at].text);
            (index, has_gap) = (at, has_gap || parts(at));
            if is_remark(line, edge) || is_blank(line) && !is_wall(edge) {
                continue;
            }
            let is_rest = || {
                let same =
                    |&at: &_| next(at).filter(|&at| !parts(at) && width(lines[at].text) == width(line));
                let part: Vec<usize> = std::iter::successors(Some(at), same).collect();
                let closes = is_wall(lines[part[part.len() - 1]].text) && (part.len() == 1 || !is_wall(line));
                let [is_wide, _, is_walled, is_known] = signs(line, edge, spacing, &symbols);
                let fits = is_wide && (is_walled || is_known || symbols.contains("-1"));
                let is_layer = part.len() == ends[1] - ends[0] + 1 || is_wall(edge) && is_wall(line);
                !is_wall(edge) && closes || fits && !is_layer
            };
            let is_apart = is_blank(line) || has_gap && !is_rest();
            let verdict = if is_apart { Some(false) } else { is_next_row(line, edge, spacing, &symbols) };
            if verdict != Some(true) {
                let cause = "nothing shows whether this line is a row of the grid";
                doubt = doubt.or(Some(Doubt(line, cause)).filter(|_| verdict.is_none()));
                let value = line.split_once([':', '=']).map_or("", |it| it.1.trim_start_matches([' ', '[']));
                let [is_wide, _, is_walled, _] = signs(value, edge, spacing, &symbols);
                let cause = "this line has a row after its name; give the row a line of its own";
                doubt = doubt.or(Some(Doubt(line, cause)).filter(|_| is_wide && is_walled && !is_wall(edge)));
                break;
            }
            symbols.extend(spacing.cells(head(line)));
            (ends[side], has_gap) = (at, false);
        }
    }
    if ends[0] == ends[1] {
        return Vec::new();
    }
    let (title, own) = (lines[..ends[0]].last().map_or("", |line| line.text), &mut lines[ends[0]..=ends[1]]);
    own.iter_mut().for_each(|line| line.is_taken = true);
    let rows = own.iter().map(|line| line.text).filter(|line| !is_remark(line, first)).collect();
    Grid { doubt, ..Grid::new(title, spacing::cut(rows)) }.layers()
}

/// Whether a line is as wide as `edge`, is familiar, is walled, and has only known cells.
fn signs(line: &str, edge: &str, spacing: Spacing, symbols: &FxHashSet<&str>) -> [bool; 4] {
    let own = if line.contains(' ') { spacing::cut_by(vec![line], spacing).spacing } else { spacing };
    let cells: Vec<&str> = own.cells(head(line)).filter(|cell| !cell.trim_ascii().is_empty()).collect();
    let fields = |line: &str, mark| line.bytes().filter(|&byte| byte == mark).count();
    let is_kin = |cell| symbols.contains(cell) || symbols.iter().take(64).any(|it| sort(it) == sort(cell));
    [
        own.count(line.trim_ascii()) == spacing.count(edge.trim_ascii())
            || matches!(own, Spacing::Delimiter(mark) if fields(line, mark) == fields(edge, mark)),
        2 * cells.iter().filter(|&&cell| is_kin(cell)).count() > cells.len(),
        spacing::ends(line, own).iter().all(|end| symbols.contains(end) && !is_floor(end)),
        cells.iter().all(|cell| symbols.contains(cell) || is_floor(cell)),
    ]
}

/// The table of rule 3, with an arm for each of its lines. `None` is undecided.
fn is_next_row(line: &str, edge: &str, spacing: Spacing, symbols: &FxHashSet<&str>) -> Option<bool> {
    let [is_wide, is_familiar, is_walled, is_known] = signs(line, edge, spacing, symbols);
    let (is_open, width) = (!is_solid(edge, spacing), spacing.count(edge.trim_ascii()));
    let (numbers, cells) = (figures(line), spacing.cells(head(line)).collect::<Vec<_>>());
    let is_size = numbers.len() < 3 && numbers.contains(&(width as f64));
    let is_heading = is_prose(line) || is_rule(line) || cells.windows(2).all(|pair| pair[0] != pair[1]);
    let is_first_wall = cells.first().is_some_and(|cell| symbols.contains(cell) && !is_floor(cell));
    match () {
        _ if numbers.len() > 1 && numbers.iter().any(|number| number.fract() != 0.0) => Some(false),
        _ if is_wide && is_walled => Some(true),
        _ if is_size || is_setting(line) => Some(false),
        _ if is_open && is_known && cells.len() > 2 => Some(true),
        _ if !(numbers.is_empty() || is_wide && [1, width].contains(&numbers.len())) => {
            Some(false).filter(|_| !(is_known && (is_open || is_walled && cells.len() > 2)))
        }
        _ if is_wide && (is_familiar || is_open && !is_prose(line)) => Some(true),
        _ if is_walled && (is_open && is_familiar || is_known) => Some(true),
        _ if is_wide && (is_open || !is_heading) || is_familiar && is_first_wall => None,
        _ => Some(false),
    }
}
