//! Every line that is neither blank nor a row is named in a message.

use super::choice::Grid;
use super::symbols::{figures, is_blank, is_comment, is_prose, is_row, is_rule};
use super::{Doubt, spacing};
use crate::error::Problem;
use crate::format::report::Report;

/// How many runs of lines one message names.
const RUNS: usize = 20;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Row,
    /// Words, code or the grid's size.
    Text,
    /// Numbers or symbols, which meant something to the file's own engine.
    Data,
    OtherGrid,
}

/// `is_chosen` says that brackets or the user have marked the rows, so that no other line can be one.
///
/// A grid that walls do not close is in doubt if it may be a part of one, or a chance likeness among numbers.
pub fn tell<'a>(grid: &Grid, rivals: &[Grid], is_chosen: bool, report: &Report<'a>) -> Option<Doubt<'a>> {
    let kinds = std::iter::once((grid, Kind::Row)).chain(rivals.iter().map(|it| (it, Kind::OtherGrid)));
    let rows = kinds.flat_map(|(grid, kind)| grid.rows.lines.iter().map(move |row| (row, kind)));
    // JSON may have its rows in a string with escapes, and those have no lines of their own.
    let mut rows: Vec<_> = rows.map(|(row, kind)| Some((report.span(row)?, kind))).collect::<Option<_>>()?;
    rows.sort_by_key(|(span, _)| span.start);
    let (size @ [width, height], mut rows, mut lines) = (grid.size(), &rows[..], Vec::new());
    let is_size = |all: Vec<f64>| all.len() < 3 && all.iter().all(|side| size.contains(&(*side as usize)));
    // Where walls are words, a line that starts with one is no text.
    let first = |line| spacing::ends(line, grid.rows.spacing)[0];
    let is_walled = |line| is_prose(first(line)) && first(line) == first(grid.rows.lines[0]);
    for (number, line) in (1..).zip(report.text.lines()).filter(|(_, line)| !is_blank(line)) {
        let span = report.span(line)?;
        rows = &rows[rows.iter().take_while(|(row, _)| row.end < span.start).count()..];
        let is_text = is_prose(line) || is_comment(line) || is_rule(line) || line.starts_with("# ");
        let kind = match rows.first().filter(|(row, _)| row.start <= span.end) {
            Some(&(_, kind)) => kind,
            None if is_chosen || is_text && !is_walled(line) || figures(line).is_some_and(is_size) => {
                Kind::Text
            }
            None => Kind::Data,
        };
        lines.push((number, line, kind));
    }
    let data = format!(", as neither a row nor the grid's size, {width}×{height}");
    let other = ": the file has more than one grid, and only the walls are read";
    for (kind, cause) in [(Kind::Text, " of the grid"), (Kind::Data, &data), (Kind::OtherGrid, other)] {
        let runs: Vec<_> = lines.chunk_by(|a, b| a.2 == b.2).filter(|run| run[0].2 == kind).collect();
        for runs in runs.chunks(RUNS) {
            let name = |run: &&[(usize, &str, Kind)]| match run {
                [first, .., last] => format!("{} to {}", first.0, last.0),
                _ => run[0].0.to_string(),
            };
            let (noun, verb) = if let [[_]] = runs { ("line", "is") } else { ("lines", "are") };
            let names = runs.iter().map(name).collect::<Vec<_>>().join(", ");
            let problem = if kind == Kind::Text { Problem::note } else { Problem::warning };
            report.add_at(runs[0][0].1, problem(format!("{noun} {names} {verb} left out{cause}")));
        }
    }
    let data: Vec<&str> = lines.iter().filter(|line| line.2 == Kind::Data).map(|line| line.1).collect();
    if (!grid.is_closed() || width < 5) && data.len() > height {
        return Doubt::at(data[0], "has no grid of cells: most of its lines are numbers of another kind");
    }
    let could_be_row = |line: &&'a str| is_walled(line) || is_row(line) && figures(line).is_none();
    let line = data.into_iter().find(could_be_row).filter(|_| !grid.is_closed())?;
    Doubt::at(line, "this line could be a row, but is apart from a grid that walls do not close")
}
