//! What can be told of a cell or a line on its own.

use rustc_hash::FxHashSet;

use crate::format::words::is_one_of;

/// The start of a line, which says enough about it.
pub fn head(line: &str) -> &str {
    let line = line.trim_ascii();
    &line[..line.floor_char_boundary(256)]
}

/// A whole number, which a spreadsheet or a script may have written as `1.0` or `0x01`.
pub fn number(text: &str) -> Option<i64> {
    let fraction = || text.parse().ok().filter(|number: &f64| number.fract() == 0.0 && number.abs() < 1e15);
    let hexadecimal = || i64::from_str_radix(text.strip_prefix("0x")?, 16).ok();
    text.parse().ok().or_else(|| fraction().map(|number| number as i64)).or_else(hexadecimal)
}

/// The wall's number in a cell such as `1:0:3`, whose other fields mean what its own engine says.
pub fn first_field(text: &str) -> Option<i64> {
    text.split_once([':', ',', ';']).filter(|(_, rest)| !rest.is_empty()).and_then(|(first, _)| number(first))
}

/// Whether a cell is floor in nearly any file.
pub fn is_floor(cell: &str) -> bool {
    is_one_of(cell, &["", ".", "_", "floor", "empty", "none", "null", "false"])
        || number(cell).or_else(|| first_field(cell)) == Some(0)
}

/// Whether at least half of a line is symbols that grids are made of, and it is no prose.
pub fn is_row(line: &str) -> bool {
    let marks = head(line).chars().filter(|c| !c.is_whitespace() && !",;\"'[]".contains(*c));
    let is_usual =
        |c: &char| c.is_ascii_digit() || "#W._-+|@PXxw*".contains(*c) || !c.is_ascii() && !c.is_alphabetic();
    let (count, first) = (marks.clone().count(), marks.clone().next());
    let is_one_letter = count > 2 && marks.clone().all(|c| c.is_alphabetic() && Some(c) == first);
    is_one_letter || 2 * marks.filter(is_usual).count() >= count && !is_prose(line) && !is_comment(line)
}

/// Whether a line has a word or a setting, rather than letters that stand for cells.
pub fn is_prose(line: &str) -> bool {
    let is_word = |run: &str| run.len() >= 3 && run.bytes().collect::<FxHashSet<_>>().len() >= 3;
    head(line).split(|c: char| !c.is_ascii_alphabetic()).any(is_word) || is_setting(line)
}

/// Such as `width: 5`, or a legend's `1 = wall`.
pub fn is_setting(line: &str) -> bool {
    let is_key =
        |(key, _): (&str, &str)| key.trim_ascii_end().ends_with(char::is_alphabetic) && !key.contains('#');
    let mut words = head(line).split_ascii_whitespace().skip(1);
    head(line).split_once([':', '=']).is_some_and(is_key)
        || matches!(words.next(), Some("-" | "=" | ":")) && words.next().is_some_and(|word| word.len() > 2)
}

/// A `#` is more often a wall, so it counts here only before a legend's entry, such as `# 3 :`.
pub fn is_comment(line: &str) -> bool {
    let line = head(line);
    ["//", "/*", "%"].iter().any(|mark| line.starts_with(mark))
        || line.strip_prefix("# ").is_some_and(|rest| rest.contains([':', '=']) && !rest.contains('#'))
}
