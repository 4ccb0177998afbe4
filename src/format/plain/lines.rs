//! A grid is a run of lines that are alike. A blank line parts two grids where each is whole.

use super::choice::Grid;
use super::symbols::{head, is_comment, is_prose, is_row, is_setting};
use super::{captions, spacing};
use crate::format::rows::Spacing;

pub fn grids(text: &str) -> Vec<Grid<'_>> {
    let (mut runs, mut above, mut has_row): (Vec<Vec<&str>>, _, _) = (Vec::new(), "", false);
    for line in text.lines().map(bare).filter(|line| !is_comment(line)) {
        let is_usual = is_row(line);
        let goes_on =
            is_blank(line) || has_row && (is_usual || continues(above, line)) || are_alike(above, line);
        match runs.last_mut() {
            Some(run) if goes_on => run.push(line),
            // A remark between two rows does not part them.
            _ if !is_usual && head(line).starts_with(['#', ';']) && head(line).contains(' ') => continue,
            _ => {
                runs.push(vec![line]);
                has_row = false;
            }
        }
        if !is_blank(line) {
            (above, has_row) = (line, has_row || is_usual);
        }
    }
    let (mut grids, mut title) = (Vec::new(), "");
    for run in &runs {
        for part in parts(run) {
            grids.extend(grid(std::mem::take(&mut title), part).layers());
        }
        title = if run[1..].iter().all(|line| is_blank(line)) { run[0] } else { "" };
    }
    grids
}

/// A row without the comment after it, or the quotes around the whole of it.
fn bare(line: &str) -> &str {
    let line = line.split_once("//").map_or(line, |(row, _)| if is_blank(row) { line } else { row });
    let inner = line.trim_ascii().strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    inner.filter(|inner| !inner.contains('"')).unwrap_or(line)
}

/// A spreadsheet's empty row is blank too.
fn is_blank(line: &str) -> bool {
    line.bytes().all(|byte| b" \t,;".contains(&byte))
}

/// Whether an odd line goes on with the grid above it: it is as long, or has walls at both ends.
fn continues(above: &str, line: &str) -> bool {
    let (line, above) = (line.trim_ascii(), above.trim_ascii());
    let is_wall =
        |c| matches!(c, '1'..='9' | '#' | 'W' | '|' | '+') || above.starts_with(c) && above.ends_with(c);
    let starts_alike = line.starts_with(is_wall) || line.chars().next() == above.chars().next();
    let is_text = is_setting(line) || is_prose(line) && (!starts_alike || line.starts_with("# "));
    !is_text && (line.chars().count() == above.chars().count() || starts_alike && line.ends_with(is_wall))
}

/// Whether two lines have as many cells, whatever those hold. Where only blanks or nothing parts
/// the cells, prose or a list could pass for that, so the lines must also end alike.
fn are_alike(one: &str, other: &str) -> bool {
    let count = |spacing| {
        Some(spacing::width(one, spacing)).filter(|&it| it > 2 && it == spacing::width(other, spacing))
    };
    let ends = |spacing: Spacing, line| (spacing.cells(line).next(), spacing.cells(line).last());
    let (one, other) = (one.trim_ascii(), other.trim_ascii());
    !is_setting(one)
        && !is_setting(other)
        && (b",;\t".iter().any(|&delimiter| count(Spacing::Delimiter(delimiter)).is_some())
            || count(Spacing::Packed).is_some() && ends(Spacing::Packed, one) == ends(Spacing::Packed, other)
            || count(Spacing::Blanks).is_some() && {
                let ((first, last), (its_first, its_last)) =
                    (ends(Spacing::Blanks, one), ends(Spacing::Blanks, other));
                let ends: Vec<&str> = [first, last, its_first, its_last].into_iter().flatten().collect();
                ends.iter().all(|end| end.parse::<f64>().is_err())
                    && (1..4).any(|index| ends[..index].contains(&ends[index]))
            })
}

fn grid<'a>(title: &'a str, lines: &[&'a str]) -> Grid<'a> {
    let mut lines: Vec<&str> =
        lines.iter().copied().filter(|line| !line.trim_matches(' ').is_empty()).collect();
    spacing::drop_row_ends(&mut lines);
    let sizes = captions::peel(&mut lines);
    Grid { sizes, ..Grid::new(title, spacing::cut(lines)) }
}

/// Cuts a run at the blank lines that have a whole grid on each side.
fn parts<'a, 'b>(run: &'b [&'a str]) -> Vec<&'b [&'a str]> {
    let mut paragraphs = run
        .split(|line| is_blank(line))
        .scan(0, |next, lines| Some((std::mem::replace(next, *next + lines.len() + 1), lines)));
    let is_tall = |(_, lines): &(usize, &[&str])| lines.len() > 2;
    let (mut parts, mut first) = (Vec::new(), 0);
    let Some((_, mut above)) = paragraphs.find(is_tall) else { return vec![run] };
    for (start, below) in paragraphs.filter(is_tall) {
        if grid("", above).is_apart_from(&grid("", below)) {
            parts.push(&run[std::mem::replace(&mut first, start)..start]);
        }
        above = below;
    }
    parts.push(&run[first..]);
    parts
}
