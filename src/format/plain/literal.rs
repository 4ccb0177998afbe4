//! Grids pasted from C, JavaScript or Python: arrays of arrays, of strings or of numbers.

use super::choice::Grid;
use super::symbols::is_row;
use super::{Doubt, spacing};
use crate::format::rows::Spacing;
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
                let lines = flat.lines().map(|line| without_comment(line).trim_ascii());
                let lines: Vec<&str> = lines.filter(|line| !line.is_empty()).collect();
                // Lines of several lengths were broken to fit the page, and are no rows.
                let count = |line| Spacing::Delimiter(b',').count(line);
                let is_rectangle = lines.iter().all(|line| count(line) == count(lines[0]));
                if is_rectangle { lines } else { vec![flat.trim_ascii()] }
            }
            _ => lists,
        };
        if rows.first().is_some_and(|row| is_row(row)) && self.runs.len() < GRID_SIDE {
            self.runs.push((self.title, rows));
        }
    }
}

/// The file's arrays, or none if it is not code.
pub fn grids(text: &str) -> Vec<Grid<'_>> {
    if !CODE_MARKS.into_iter().any(|mark| text.contains(mark)) {
        return Vec::new();
    }
    let Found { mut runs, strings, has_short_strings, depth, .. } = scan(text);
    // Strings are one array where they follow each other with no more than a line of code between them.
    let follows = |above: &&str, below: &&str| {
        let offset = |string: &str| string.as_ptr().addr() - text.as_ptr().addr();
        let between = &text[offset(above) + above.len()..offset(below)];
        (is_row(above) == is_row(below) || above.len() == below.len())
            && !(between.lines().nth(2).is_some() && between.contains([']', '}', ')']))
    };
    let arrays =
        strings.chunk_by(follows).filter(|rows| rows.len() > 1 && rows.iter().any(|row| is_row(row)));
    let arrays: Vec<_> = arrays.map(|rows| ("", rows.to_vec())).collect();
    if !arrays.is_empty() && !has_short_strings {
        runs = arrays;
    }
    // A title or a setting may have brackets too, but it is a small part of its file.
    let is_code = |line: &&str| !is_row(line) || line.contains(CODE_MARKS);
    let outside: usize = text.lines().filter(|line| !is_code(line)).map(str::len).sum();
    let bulk = |rows: &&Vec<&str>| rows.iter().map(|row| row.len()).sum::<usize>();
    let Some(rows) =
        runs.iter().map(|(_, rows)| rows).max_by_key(bulk).filter(|rows| 2 * bulk(rows) > outside)
    else {
        return Vec::new();
    };
    let is_cut_off = depth > 0 && rows.len() <= GRID_SIDE;
    let cause = "the array's brackets are never closed; is the file cut off?";
    let doubt = Doubt::at(rows[rows.len() - 1], cause).filter(|_| is_cut_off);
    if rows.len() == 1 {
        runs = vec![("", rows.clone())];
    }
    let grid = |(title, rows)| Grid { doubt: doubt.clone(), ..Grid::new(title, spacing::cut(rows)) };
    runs.into_iter().map(grid).collect()
}

fn without_comment(line: &str) -> &str {
    let is_bare = |&at: &usize| !line[..at].ends_with(['"', '\'']);
    let end = ["//", "/*", "#"].into_iter().filter_map(|mark| line.find(mark)).filter(is_bare).min();
    &line[..end.unwrap_or(line.len())]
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
            [_, tail @ ..] => length += tail.iter().take_while(|it| !b"/#\"'{[(}])=;:".contains(it)).count(),
            [] => {}
        }
        at += length;
    }
    found.run.extend(open.filter(|_| found.run.is_empty()).map(|start| &text[start..]));
    found.end_run();
    found
}
