//! Grids pasted from C, JavaScript or Python: arrays of arrays, of strings or of numbers.

use super::choice::Grid;
use super::spacing;
use super::symbols::is_row;
use crate::error::Problem;
use crate::format::report::Report;
use crate::limits::GRID_SIDE;

/// A file without one of these has no array.
const CODE_MARKS: [char; 5] = ['{', '[', '(', '"', '\''];

/// What a pass over source code finds.
#[derive(Default)]
struct Found<'a> {
    /// Each run of innermost brackets with nothing but commas between them, after the name that it is given.
    runs: Vec<(&'a str, Vec<&'a str>)>,
    title: &'a str,
    run: Vec<&'a str>,
    strings: Vec<&'a str>,
    has_short_strings: bool,
    depth: usize,
}

impl Found<'_> {
    fn end_run(&mut self) {
        let lists = std::mem::take(&mut self.run);
        let rows = match &lists[..] {
            [flat] => {
                flat.lines().map(without_comment).filter(|line| !line.trim_ascii().is_empty()).collect()
            }
            _ => lists,
        };
        if rows.first().is_some_and(|row| is_row(row)) && self.runs.len() < GRID_SIDE {
            self.runs.push((self.title, rows));
        }
    }
}

/// The file's arrays, or none if it is not code.
pub fn grids<'a>(report: &Report<'a>) -> Option<Vec<Grid<'a>>> {
    if !CODE_MARKS.into_iter().any(|mark| report.text.contains(mark)) {
        return Some(Vec::new());
    }
    let Found { mut runs, mut strings, has_short_strings, depth, .. } = scan(report.text);
    strings.truncate(strings.iter().rposition(|string| is_row(string)).map_or(0, |last| last + 1));
    strings.drain(..strings.iter().position(|string| is_row(string)).unwrap_or(0));
    if strings.len() > 1 && !has_short_strings {
        runs = vec![("", strings)];
    }
    // A title or a setting may have brackets too, but it is a small part of its file.
    let is_code = |line: &&str| !is_row(line) || line.contains(CODE_MARKS);
    let outside: usize = report.text.lines().filter(|line| !is_code(line)).map(str::len).sum();
    let bulk = |rows: &&Vec<&str>| rows.iter().map(|row| row.len()).sum::<usize>();
    let Some(rows) =
        runs.iter().map(|(_, rows)| rows).max_by_key(bulk).filter(|rows| 2 * bulk(rows) > outside)
    else {
        return Some(Vec::new());
    };
    if depth > 0 && rows.len() <= GRID_SIDE {
        let problem = Problem::error("the array's brackets are never closed").help("is the file cut off?");
        return report.refuse_at(rows.last()?, problem);
    }
    if let [row] = rows[..] {
        let problem = Problem::error("the array is all on one line, so its width is unknown");
        return report.refuse_at(row, problem.help("put each row on a line of its own"));
    }
    Some(runs.into_iter().map(|(title, rows)| Grid::new(title, spacing::cut(rows))).collect())
}

fn without_comment(line: &str) -> &str {
    let end = ["//", "/*", "#"]
        .into_iter()
        .filter_map(|mark| line.find(mark))
        .filter(|&at| !line[..at].ends_with(['"', '\'']));
    &line[..end.min().unwrap_or(line.len())]
}

/// Whether code starts like `; map[1] =`, by which one statement after another gives the rows.
fn assigns_next_row(code: &str) -> bool {
    code[1..code.floor_char_boundary(80)]
        .split_once('=')
        .and_then(|(target, _)| target.trim_ascii().strip_suffix(']')?.split_once('['))
        .is_some_and(|(name, index)| index.parse::<usize>().is_ok() && !name.contains([' ', ';']))
}

fn scan(text: &str) -> Found<'_> {
    let mut found = Found::default();
    // Where the bracket that may turn out to be innermost opens.
    let mut open: Option<usize> = None;
    let mut at = 0;
    while let Some(rest) = text.get(at..).filter(|rest| !rest.is_empty()) {
        let until = |end: &str| rest.find(end).map_or(rest.len(), |at| at + end.len());
        let mut length = 1;
        match rest.as_bytes() {
            [b'/', b'*', ..] => length = until("*/"),
            [b'/', b'/', ..] | [b'#', ..] => length = until("\n"),
            [quote @ (b'"' | b'\''), tail @ ..] => {
                let end = tail.iter().position(|byte| byte == quote || *byte == b'\n');
                if let Some(end) = end.filter(|&end| tail[end] == *quote) {
                    length = end + 2;
                    found.has_short_strings |= (1..3).contains(&end) && is_row(&rest[1..=end]);
                    let row = rest[1..=end].trim_end_matches("\\n");
                    found.strings.extend((end >= 3 && found.strings.len() <= 2 * GRID_SIDE).then_some(row));
                }
            }
            [b'{' | b'[' | b'(', ..] => {
                found.depth += 1;
                open = Some(at + 1);
            }
            [b'}' | b']' | b')', ..] => {
                found.depth = found.depth.saturating_sub(1);
                match open.take().map(|start| &text[start..at]) {
                    Some(list) if list.trim_ascii().contains([',', ' ']) => {
                        found.run.extend((found.run.len() <= GRID_SIDE).then_some(list));
                    }
                    _ => found.end_run(),
                }
            }
            [b';', ..] if assigns_next_row(rest) => length = until("="),
            [b'=' | b';' | b':', ..] => {
                found.end_run();
                let before = &text[text.floor_char_boundary(at.saturating_sub(80))..at];
                found.title = before.rsplit(['\n', ';', ',']).next().unwrap_or(before);
            }
            _ => {
                length = rest
                    .bytes()
                    .skip(1)
                    .position(|byte| b"/#\"'{[(}])=;:".contains(&byte))
                    .map_or(rest.len(), |at| at + 1)
            }
        }
        at += length;
    }
    found.run.extend(open.filter(|_| found.run.is_empty()).map(|start| &text[start..]));
    found.end_run();
    found
}
