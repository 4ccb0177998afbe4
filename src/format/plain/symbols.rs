//! What can be told of a cell or a line on its own.

use rustc_hash::FxHashSet;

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

/// One symbol for all that can stand in each other's place: the numbers, or the strokes of a drawn maze.
pub fn sort(cell: &str) -> &str {
    let other = if matches!(cell, "-" | "|") || cell.starts_with(|c| ('─'..='╿').contains(&c)) {
        "+"
    } else {
        cell
    };
    number(cell).or_else(|| first_field(cell)).map_or(other, |_| "1")
}

/// Whether a row is three or more walls, and nothing else but a sheet's empty margins.
pub fn is_solid(row: &str, spacing: Spacing) -> bool {
    let is_dash_floor = row.contains(['#', 'W']);
    let is_gap = |cell: &str| is_floor(cell.trim_ascii()) || cell == "-1" || cell == "-" && is_dash_floor;
    let mut cells =
        spacing.cells(row.trim_matches([' ', '\t'])).skip_while(|cell| cell.is_empty()).peekable();
    let walls = std::iter::from_fn(|| cells.next_if(|cell| !is_gap(cell))).count();
    walls > 2 && cells.all(str::is_empty)
}

/// A spreadsheet's empty row is blank too.
pub fn is_blank(line: &str) -> bool {
    line.bytes().all(|byte| b" \t,;\"".contains(&byte))
}

/// A line that underlines a title.
pub fn is_rule(line: &str) -> bool {
    line.bytes().all(|byte| b" =-~".contains(&byte))
}

/// The numbers of a line that has up to four and nothing else, as a size or a colour has, or else none.
pub fn figures(line: &str) -> Vec<f64> {
    let words = head(line).split([' ', '\t', ',', ';', 'x', '×', '"']).filter(|word| !word.is_empty());
    let figure = |word: &str| decimal(word).filter(|_| word.len() <= 3 || word.contains('.'));
    words.map(figure).collect::<Option<Vec<f64>>>().filter(|all| all.len() <= 4).unwrap_or_default()
}

/// Whether at least half of a line is symbols that grids are made of, and it is no prose.
pub fn is_row(line: &str) -> bool {
    let marks = head(line).chars().filter(|c| !c.is_whitespace() && !",;\"'[]".contains(*c));
    let is_usual =
        |c: &char| c.is_ascii_digit() || "#%W._-+|@PXxw*".contains(*c) || !c.is_ascii() && !c.is_alphabetic();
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
    let is_key = |key: &str| key.trim_ascii_end().ends_with(char::is_alphabetic) && !key.contains('#');
    let mut words = head(line).split_ascii_whitespace().skip(1);
    head(line).split_once([':', '=']).is_some_and(|(key, _)| is_key(key))
        || matches!(words.next(), Some("-" | "=" | ":")) && words.next().is_some_and(|word| word.len() > 2)
}

/// A `#`, a `%` or a `;` is more often a wall or a separator, so it counts only before a space and then words.
pub fn is_comment(line: &str) -> bool {
    let line = head(line);
    let after = |mark| line.strip_prefix(mark)?.strip_prefix(' ').filter(|rest| !rest.contains(mark));
    let remark = ['#', '%', ';'].into_iter().find_map(after);
    ["//", "/*", "```"].iter().any(|mark| line.starts_with(mark))
        || remark.is_some_and(|rest| !rest.contains('#') && (is_prose(rest) || rest.contains([':', '='])))
}

/// A comment, unless it could be a row with a `#` for its first wall.
pub fn is_remark(line: &str, row: &str) -> bool {
    is_comment(line)
        && !(line.starts_with('#') && row.starts_with('#') && line.len() == row.len() && is_row(line))
}

/// A row without a list's dash before it, the comment after it, the quotes around it, or a lone comma or semicolon at
/// its end.
pub fn bare(line: &str) -> &str {
    let is_item =
        |row: &&str| row.len() > 2 && !row.starts_with('-') && !row.contains([' ', '"']) && is_row(row);
    let line = line.trim_ascii().strip_prefix("- ").filter(is_item).unwrap_or(line);
    let is_remark = |(row, rest): &(&str, &str)| !row.contains('#') && !rest.contains('#') && is_prose(rest);
    let parts =
        line.split_once(" //").or(line.split_once("\t//")).or(line.split_once(" #").filter(is_remark));
    let line = parts.filter(|(row, _)| !is_blank(row)).map_or(line, |(row, _)| row.trim_ascii_end());
    let unended = |mark| line.trim_ascii_end().strip_suffix(mark).filter(|row| !row.contains(mark));
    let line = unended(',').or_else(|| unended(';')).unwrap_or(line);
    let inner = line.trim_ascii().strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    inner.filter(|inner| !inner.contains('"')).unwrap_or(line)
}

/// The number and the row in a line such as `3: 1001`, `3 | 1001` or `row3 = 1001`.
pub fn labelled(line: &str) -> Option<(u16, &str)> {
    let (label, row) = line.split_once([':', '|', ')', '=']).or_else(|| line.split_once(". "))?;
    let number = label.trim_matches(|c: char| c.is_alphabetic() || " \t_[]".contains(c)).parse().ok()?;
    let is_lone = !row.contains(&line[label.len()..=label.len()]) || line[label.len()..].starts_with('.');
    Some((number, bare(row))).filter(|_| is_lone && row.trim_ascii().len() > 2 && is_row(row))
}
