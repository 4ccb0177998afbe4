//! Rule 5: every line that is neither blank nor a row is named, and one that could be a row is a doubt.

use super::grid::{Doubt, Grid};
use super::legend::{Code, Meaning};
use super::spacing;
use super::symbols::*;
use super::trimming::trimmed_lines;
use crate::error::Problem;
use crate::format::report::Report;
use crate::sorting::Arrange;

/// What a line is. The last three end the message that names it: it is words, code or the grid's size; it meant
/// something to the file's own engine; or it is a row of another grid.
const ROW: &str = "";
const TEXT: &str = " of the grid";
const DATA: &str = ", as neither a row nor the grid's size";
const RIVAL: &str = ": the file has more than one grid, and only the walls are read";

pub fn tell<'a>(grid: &Grid, rivals: &[Grid], codes: &[Code], report: &Report<'a>) -> Option<Doubt<'a>> {
    let kinds = std::iter::once((grid, ROW)).chain(rivals.iter().map(|it| (it, RIVAL)));
    let rows = kinds.flat_map(|(grid, kind)| grid.rows.lines.iter().map(move |row| (row, kind)));
    // JSON may have its rows in a string with escapes, and those have no lines of their own.
    let mut rows: Vec<_> = rows.map(|(row, kind)| Some((report.span(row)?, kind))).collect::<Option<_>>()?;
    rows.arrange_by_key(|(span, _)| span.start);
    let (size @ [width, height], spacing, mut rows) = (grid.size(), grid.rows.spacing.loosely(), &rows[..]);
    let meaning = |cell: &str| codes.iter().take(256).find(|code| code.text == cell).map(|code| code.meaning);
    let walls = |line| spacing::ends(line, spacing).map(|end| matches!(meaning(end), Some(Meaning::Wall(_))));
    let known = |line| spacing.cells(head(line)).take_while(|cell| meaning(cell).is_some()).count();
    let is_size = |all: &[f64]| matches!(all.len(), 1 | 2) && all.iter().all(|&it| size.contains(&(it as _)));
    let (mut lines, is_open) = (Vec::new(), !grid.is_closed());
    // Beside a grid that walls do not close, words may be its letters or names, or may name its missing row.
    let is_text = |line: &'a str| {
        let value = head(line).rsplit([':', '=', '[']).next().unwrap_or(line);
        let is_wide = spacing.count(head(value)) == width && (value == head(line) || is_row(value));
        let has_row = is_open && (is_wide || walls(line) == [true; 2] || known(line) >= width);
        is_prose(line) && !has_row || is_title(line) || is_header(line) && !is_open || is_size(&figures(line))
    };
    let written = (1usize..).zip(report.text.lines()).zip(trimmed_lines(report.text));
    for ((number, line), trimmed) in written.filter(|((_, line), _)| !is_blank(line)) {
        let span = report.span(line)?;
        rows = &rows[rows.iter().take_while(|(row, _)| row.end < span.start).count()..];
        let own = rows.first().filter(|(row, _)| row.start <= span.end).map(|row| row.1);
        let other = || if grid.is_marked || trimmed.is_empty() || is_text(line) { TEXT } else { DATA };
        lines.push((number, line, own.unwrap_or_else(other)));
    }
    for kind in [TEXT, DATA, RIVAL] {
        let runs: Vec<_> = lines.chunk_by(|a, b| a.2 == b.2).filter(|run| run[0].2 == kind).collect();
        let size = if kind == DATA { format!(", {width}×{height}") } else { String::new() };
        for runs in runs.chunks(20) {
            let name = |a: usize, b| if a == b { format!("{a}") } else { format!("{a} to {b}") };
            let names = Vec::from_iter(runs.iter().map(|it| name(it[0].0, it[it.len() - 1].0))).join(", ");
            let (noun, verb) = if let [[_]] = runs { ("line", "is") } else { ("lines", "are") };
            let problem = if kind == TEXT { Problem::note } else { Problem::warning };
            report.add_at(runs[0][0].1, problem(format!("{noun} {names} {verb} left out{kind}{size}")));
        }
    }
    let mut data = lines.iter().filter(|line| line.2 == DATA);
    if (is_open || width < 5) && data.clone().count() > height {
        return Some(Doubt(data.next()?.1, "has no grid of cells: most of its lines are not alike"));
    }
    let could_be_row = |&(at, &(number, line, kind)): &(usize, &(_, &'a str, _))| {
        let count = spacing.count(head(line));
        let is_edge = |it: &(usize, _, _)| it.2 == ROW && (it.0.abs_diff(number) == 1 || count == width);
        let is_beside = lines[at.saturating_sub(1)..].iter().take(3).any(is_edge);
        let is_like = known(line) == count || figures(line).is_empty() && (is_row(line) || is_prose(line));
        let is_ragged_edge = is_beside && head(line).len() > 3 && walls(line) == [true; 2];
        kind == DATA && is_like && (is_open && head(line).len() > 2 || is_ragged_edge)
    };
    Some(Doubt(lines.iter().enumerate().find(could_be_row)?.1.1, "nothing shows whether this line is a row"))
}
