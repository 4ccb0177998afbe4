//! Grids pasted from C, JavaScript, Lua or Python. A row is a string, or a list with no other inside it, and a grid
//! is the rows that follow each other under one name.

use super::grid::{Doubt, Grid};
use super::spacing;
use super::symbols::is_row;
use crate::limits::GRID_SIDE;

/// A file without one of these has no array.
const CODE_MARKS: [char; 5] = ['{', '[', '(', '"', '\''];

/// The file's arrays, or none if it is not code.
pub fn grids<'a>(text: &'a str) -> Vec<Grid<'a>> {
    let (mut runs, is_cut_off) = if text.contains(CODE_MARKS) { scan(text) } else { return Vec::new() };
    // MATLAB and Julia write no commas.
    let is_matrix = |title: &str, list: &str| !title.is_empty() && list.contains('\n');
    let has_cells = |row: &&str| is_row(row) && row.trim_matches(',').len() > 2;
    runs.retain(|(title, rows)| {
        rows.iter().any(has_cells) && (rows.len() > 1 || rows[0].contains(',') || is_matrix(title, rows[0]))
    });
    // A title or a setting may have brackets too, but it is a small part of its file.
    let outside: usize = text.lines().filter(|it| is_row(it) && !it.contains(CODE_MARKS)).map(str::len).sum();
    let bulk = |rows: &[&str]| rows.iter().map(|row| row.len()).sum::<usize>();
    let most = runs.iter().map(|(_, rows)| bulk(rows)).max().unwrap_or(0);
    let is_flat = runs.iter().any(|(_, rows)| rows.len() == 1 && bulk(rows) == most);
    runs.retain(|(_, rows)| 2 * most > outside && (!is_flat || bulk(rows) == most || rows[0].contains('\n')));
    let cause = "this row is an expression, or is shortened; write it out";
    let computed = text.lines().map(str::trim_ascii).find(|it| is_computed(it)).map(|it| Doubt(it, cause));
    let grid = |(title, rows): (_, Vec<&'a str>)| {
        let end = Doubt(rows[rows.len() - 1], "the array's brackets are never closed; is the file cut off?");
        let doubt = Some(end).filter(|_| is_cut_off && rows.len() <= GRID_SIDE).or(computed);
        Grid { doubt, ..Grid::new(title, if let [flat] = rows[..] { spacing::wrap(flat, 0) } else { rows }) }
    };
    runs.into_iter().map(grid).collect()
}

/// Whether a row multiplies or adds lists, as `[1] * 6` does, or has NumPy's `...` for cells that are not printed.
fn is_computed(line: &str) -> bool {
    let (list, rest) = line.strip_prefix('[').and_then(|line| line.split_once(']')).unwrap_or_default();
    rest.trim_ascii_start().starts_with(['*', '+']) || !list.contains(['"', '\'']) && list.contains(" ...")
}

/// Each run of rows after its name, and whether a bracket is left open.
fn scan(text: &str) -> (Vec<(&str, Vec<&str>)>, bool) {
    let (mut runs, mut title, mut is_ended) = (Vec::<(&str, Vec<&str>)>::new(), "", true);
    // Where the list that may be innermost opens, and whether its strings are cells.
    let (mut open, mut has_cells, mut depth, mut at) = (None, false, 0, 0);
    while let Some(rest) = text.get(at..).filter(|rest| !rest.is_empty() && runs.len() < GRID_SIDE) {
        let until = |end: &str| rest.find(end).map_or(rest.len(), |at| at + end.len());
        let (mut length, mut row) = (1, None);
        match rest.as_bytes() {
            [b'/', b'*', ..] => length = until("*/"),
            [b'-', b'-', b'[', b'[', ..] => length = until("]]"),
            [b'#', b'i', b'f', b' ', b'0', ..] => length = until("\n#e"),
            [b'/', b'/', ..] | [b'-', b'-', ..] | [b'#', ..] => length = until("\n"),
            [quote @ (b'"' | b'\''), tail @ ..] => {
                let end = tail.iter().position(|byte| byte == quote || *byte == b'\n');
                if let Some(end) = end.filter(|&end| tail[end] == *quote) {
                    (length, has_cells) = (end + 2, open.is_some() && (has_cells || end < 3));
                    let is_whole = end >= 3 && !has_cells && !rest[length..].starts_with(':');
                    row = Some(rest[1..=end].trim_end_matches("\\n")).filter(|_| is_whole);
                    open = open.filter(|_| row.is_none());
                }
            }
            [b'{' | b'[' | b'(', ..] => (depth, open, has_cells) = (depth + 1, Some(at + 1), false),
            [mark @ (b'}' | b']' | b')'), ..] => {
                (depth, is_ended) = (0.max(depth - 1), is_ended || open.is_none() && *mark != b')');
                let list = open.take().map(|start| text[start..at].trim_ascii());
                row = list.filter(|list| list.contains([',', ' ']));
            }
            [b';', ..] if open.is_none() => title = "",
            [b'=' | b':', ..] => {
                let before = &text[text.floor_char_boundary(at.saturating_sub(80))..at];
                title = before.rsplit(['\n', ';', ',']).next().unwrap_or(before);
                title = title.trim_matches(|c: char| !c.is_alphabetic());
            }
            _ => length += rest.bytes().skip(1).take_while(|it| !b"-/#\"'{[(}])=;:".contains(it)).count(),
        }
        at += length;
        let Some(row) = row else { continue };
        let follows = |last: &str| is_row(last) == is_row(row) || last.len() == row.len();
        match runs.last_mut().filter(|run| !is_ended && run.0 == title && follows(run.1[run.1.len() - 1])) {
            Some((_, rows)) if rows.len() > GRID_SIDE => break,
            Some((_, rows)) => rows.push(row),
            None => runs.push((title, vec![row])),
        }
        is_ended = false;
    }
    runs.extend(open.filter(|_| runs.is_empty()).map(|start| (title, vec![&text[start..]])));
    (runs, depth > 0)
}
