//! What can be told of a cell or a line on its own.

use rustc_hash::FxHashSet;

use crate::format::rows::Spacing;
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

/// One symbol for all that can stand in each other's place: the numbers, or the strokes of a drawn maze.
pub fn sort(cell: &str) -> &str {
    match cell {
        "+" | "-" | "|" => "+",
        _ if number(cell).or_else(|| first_field(cell)).is_some() => "1",
        _ => cell,
    }
}

/// Whether a row is three or more walls, and nothing else.
pub fn is_solid(row: &str, spacing: Spacing) -> bool {
    let margin = if let Spacing::Delimiter(delimiter) = spacing { char::from(delimiter) } else { ' ' };
    let row = row.trim_matches([' ', '\t', margin]);
    let is_dash_floor = row.contains(['#', 'W']);
    let is_gap = |cell: &str| is_floor(cell.trim_ascii()) || cell == "-1" || cell == "-" && is_dash_floor;
    !spacing.cells(row).any(is_gap) && spacing.count(row) > 2
}

/// A spreadsheet's empty row is blank too.
pub fn is_blank(line: &str) -> bool {
    line.bytes().all(|byte| b" \t,;".contains(&byte))
}

/// A line that underlines a title.
pub fn is_rule(line: &str) -> bool {
    line.bytes().all(|byte| b" =-~".contains(&byte))
}

/// The numbers of a line that has up to four and nothing else, as a size, a position or a colour has.
pub fn figures(line: &str) -> Option<Vec<f64>> {
    let words = head(line).split([' ', '\t', ',', ';', 'x', '×', '"']).filter(|word| !word.is_empty());
    let figure = |word: &str| word.parse().ok().filter(|_| word.len() <= 3 || word.contains('.'));
    words.map(figure).collect::<Option<Vec<f64>>>().filter(|numbers| (1..=4).contains(&numbers.len()))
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
    let is_word = |run: &str| run.len() >= 3 && run.chars().collect::<FxHashSet<_>>().len() >= 3;
    head(line).split(|c: char| !c.is_alphabetic()).any(is_word) || is_setting(line)
}

/// Such as `width: 5`, or a legend's `1 = wall`.
pub fn is_setting(line: &str) -> bool {
    let is_key =
        |(key, _): (&str, &str)| key.trim_ascii_end().ends_with(char::is_alphabetic) && !key.contains('#');
    let mut words = head(line).split_ascii_whitespace().skip(1);
    head(line).split_once([':', '=']).is_some_and(is_key)
        || matches!(words.next(), Some("-" | "=" | ":")) && words.next().is_some_and(|word| word.len() > 2)
}

/// A `#` or a `;` is more often a wall or a separator, so it counts only before a space and then words.
pub fn is_comment(line: &str) -> bool {
    let line = head(line);
    let remark =
        line.strip_prefix("# ").or_else(|| line.strip_prefix("; ").filter(|rest| !rest.contains(';')));
    ["//", "/*", "% ", "```"].iter().any(|mark| line.starts_with(mark))
        || remark.is_some_and(|rest| !rest.contains('#') && (is_prose(rest) || rest.contains([':', '='])))
}
