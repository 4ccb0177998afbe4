//! Rule 1. What is written around a row: comments, quotes and a list's marks.

use super::symbols::{head, is_blank, is_prose, is_row};

/// A text's lines without those things. A comment leaves an empty line.
pub fn trimmed_lines(text: &str) -> Vec<&str> {
    let mut lines: Vec<&str> = text.lines().collect();
    for at in 0..lines.len() {
        let length = box_length(&lines[at..]).unwrap_or(usize::from(is_comment(lines[at])));
        lines[at..at + length].fill("");
        lines[at] = bare(lines[at]);
    }
    lines
}

/// A `#`, a `%` or a `;` is more often a wall or a separator, so it counts only before a space and then words.
fn is_comment(line: &str) -> bool {
    let line = head(line);
    let after = |mark| line.strip_prefix(mark)?.strip_prefix(' ').filter(|rest| !rest.contains([mark, '#']));
    let remark = ['#', '%', ';'].into_iter().find_map(after).unwrap_or_default();
    let is_marked = ["//", "/*", "```"].iter().any(|mark| line.starts_with(mark));
    is_marked || is_prose(remark) || remark.contains([':', '='])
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

/// A row without a list's dash, the comment after it, a lone `,` `;` or `\` at its end, or its quotes.
fn bare(line: &str) -> &str {
    let is_item = |it: &&str| it.len() > 2 && !it.starts_with('-') && !it.contains([' ', '"']) && is_row(it);
    let line = line.trim_ascii().strip_prefix("- ").filter(is_item).unwrap_or(line);
    let is_remark = |(row, rest): &(&str, &str)| !row.contains('#') && !rest.contains('#') && is_prose(rest);
    let parts = line.split_once(" //").or(line.split_once("\t//"));
    let parts = parts.or(line.split_once(" #").filter(is_remark));
    let line = parts.filter(|(row, _)| !is_blank(row)).map_or(line, |(row, _)| row.trim_ascii_end());
    let unended = |mark| line.trim_ascii_end().strip_suffix(mark).filter(|row| !row.contains(mark));
    let line = [',', ';', '\\'].into_iter().find_map(unended).unwrap_or(line);
    let inner = line.trim_ascii().strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    inner.filter(|inner| !inner.contains('"')).unwrap_or(line)
}
