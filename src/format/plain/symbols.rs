//! What can be told of a cell or a line on its own.

use crate::format::rows::Spacing;
use crate::format::words::is_one_of;

/// The start of a line, which says enough about it.
pub fn head(line: &str) -> &str {
    let line = line.trim_ascii();
    &line[..line.floor_char_boundary(256)]
}

/// Rust reads `NaN` and `inf` as numbers too, but in a map they are words.
pub fn decimal(text: &str) -> Option<f64> {
    text.parse().ok().filter(|number: &f64| number.is_finite())
}

/// A whole number, which a spreadsheet or a script may have written as `1.0` or `0x01`.
pub fn number(text: &str) -> Option<i64> {
    let fraction = || decimal(text).filter(|number| number.fract() == 0.0 && number.abs() < 1e15);
    let hexadecimal = || i64::from_str_radix(text.strip_prefix("0x")?, 16).ok();
    // East Asian keyboards type full-width digits, whose last four bits are their value.
    let add = |sum: i64, c| ('０'..='９').contains(&c).then(|| 10 * sum + (c as i64 & 15));
    let wide = || (1..48).contains(&text.len()).then(|| text.chars().try_fold(0, add))?;
    text.parse().ok().or_else(|| fraction().map(|number| number as i64)).or_else(hexadecimal).or_else(wide)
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

/// The strokes of a drawn maze stand in each other's place, so they count as one symbol.
pub fn sort(cell: &str) -> &str {
    if matches!(cell, "-" | "|") || cell.starts_with(|c| ('─'..='╿').contains(&c)) { "+" } else { cell }
}

/// Whether a row is three or more walls, and nothing else but a sheet's empty margins.
pub fn is_solid(row: &str, spacing: Spacing) -> bool {
    let is_dash_floor = row.contains(['#', 'W']);
    let is_gap = |cell: &str| is_floor(cell.trim_ascii()) || cell == "-1" || cell == "-" && is_dash_floor;
    let mut cells = spacing.cells(row.trim_matches([' ', '\t'])).skip_while(|it| it.is_empty()).peekable();
    let walls = std::iter::from_fn(|| cells.next_if(|cell| !is_gap(cell))).count();
    walls > 2 && cells.all(str::is_empty)
}

/// Whether the first and the last of three or more rows are all wall.
pub fn is_closed(rows: &[&str], spacing: Spacing) -> bool {
    matches!(rows, [first, _, .., last] if is_solid(first, spacing) && is_solid(last, spacing))
}

/// A spreadsheet's empty row is blank too.
pub fn is_blank(line: &str) -> bool {
    line.bytes().all(|byte| b" \t,;\"".contains(&byte))
}

/// Words in a sheet's first cell with nothing beside them, or a line that underlines words.
pub fn is_title(line: &str) -> bool {
    let is_lone = |(words, rest)| is_prose(words) && is_blank(rest);
    line.split_once([',', ';']).is_some_and(is_lone) || line.bytes().all(|byte| b" =-~".contains(&byte))
}

/// The names of a sheet's columns, which all differ.
pub fn is_header(line: &str) -> bool {
    let names = Vec::from_iter(head(line).split(['\t', ',', ';', '"']).map(head).filter(|it| !it.is_empty()));
    let is_new = |at: usize| names[at].starts_with(char::is_alphabetic) && !names[..at].contains(&names[at]);
    names.len() > 2 && !has_gap(line) && (0..names.len()).all(is_new)
}

/// Whether a line has an empty cell between two others.
fn has_gap(line: &str) -> bool {
    ["   ", ",,", ";;"].iter().any(|gap| head(line).trim_matches([',', ';']).contains(gap))
}

/// The numbers of a line that has up to four and nothing else, as a size or a colour has, or else none.
pub fn figures(line: &str) -> Vec<f64> {
    let words = head(line).split([' ', '\t', ',', ';', 'x', '×', '"']).filter(|word| !word.is_empty());
    let all = words.map(|it| decimal(it).filter(|_| it.len() <= 3 || it.contains('.'))).collect();
    Option::filter(all, |all: &Vec<_>| all.len() <= 4 && !has_gap(line)).unwrap_or_default()
}

/// Whether at least half of a line is symbols that grids are made of, and it is no prose.
pub fn is_row(line: &str) -> bool {
    let marks = head(line).chars().filter(|c| !c.is_whitespace() && !",;\"'[]".contains(*c));
    let is_usual = |c: &char| "0123456789#%W._-+|@PXxw*".contains(*c) || !c.is_ascii() && !c.is_alphabetic();
    let (count, first) = (marks.clone().count(), marks.clone().next());
    let is_one_letter = count > 2 && marks.clone().all(|c| c.is_alphabetic() && Some(c) == first);
    is_one_letter || 2 * marks.filter(is_usual).count() >= count && !is_prose(line)
}

/// Whether a line has a word or a setting, rather than letters that stand for cells.
pub fn is_prose(line: &str) -> bool {
    let is_word = |run: &str| run.char_indices().filter(|&(at, c)| !run[..at].contains(c)).nth(2).is_some();
    head(line).split(|c: char| !c.is_alphabetic()).any(is_word) || is_setting(line)
}

/// Such as `width: 5`, or a legend's `1 = wall`.
pub fn is_setting(line: &str) -> bool {
    let is_key = |key: &str| key.trim_ascii_end().ends_with(char::is_alphabetic) && !key.contains('#');
    let mut words = head(line).split_ascii_whitespace().skip(1);
    head(line).split_once([':', '=']).is_some_and(|(key, _)| is_key(key))
        || matches!(words.next(), Some("-" | "=" | ":")) && words.next().is_some_and(|word| word.len() > 2)
}
