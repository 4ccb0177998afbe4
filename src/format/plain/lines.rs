//! Rules 2 and 3: lines that fit each other are a stack of rows, which may be several layers.

use std::ops::Range;

use super::grid::Grid;
use super::spacing::{ends, infer};
use super::symbols::*;
use super::trimming::trimmed_lines;
use crate::format::rows::Spacing;

/// In the order of the file.
pub fn grids(text: &str) -> Vec<Grid<'_>> {
    let (written, all) = (Vec::from_iter(text.lines()), trimmed_lines(text));
    let filled = Vec::from_iter((0..all.len()).filter(|&at| !is_blank(all[at])));
    let (mut grids, mut above) = (Vec::new(), "");
    for stack in filled.chunk_by(|&one, &next| are_rows([all[one], all[next]])) {
        for layer in layers(&all, stack, above).into_iter().filter(|layer| layer.len() > 1) {
            let title = written[..layer.start].iter().rfind(|line| !is_blank(line)).unwrap_or(&"");
            grids.push(Grid { is_marked: false, ..Grid::new(title, all[layer].into()) });
        }
        above = all[stack[stack.len() - 1]];
    }
    grids
}

/// Rule 2, for two lines that follow each other.
fn are_rows(pair: [&str; 2]) -> bool {
    let own = pair.map(|line| infer(&[head(line)]).loosely());
    let spacing = if own[0] == own[1] { own[0] } else { Spacing::Packed };
    let cells = pair.map(|line| Vec::from_iter(spacing.cells(head(line)).map(sort)));
    let widths = pair.map(|line| spacing.count(line.trim_ascii()));
    let (short, long) = (widths[0].min(widths[1]), widths[0].max(widths[1]));
    let is_wide = own[0] == own[1] && short == long || outline(pair[0], spacing) == outline(pair[1], spacing);
    let solid = [0, 1].map(|at| is_solid(pair[at], own[at]));
    let is_near = is_wide || own[0] == own[1] && solid == [false; 2] && 4 * short >= 3 * long;
    let is_shared = |at: usize, cell| cells[1 - at].contains(&sort(cell));
    let is_walled = |at: usize| ends(pair[at], spacing).iter().all(|it| is_shared(at, it) && !is_floor(it));
    let is_known = |at: usize| cells[at].iter().all(|it| is_shared(at, it) || is_floor(it.trim_ascii()));
    let are_kin = || (0..2).all(|at| is_walled(at) || is_known(at));
    let is_note = |at: usize| match &figures(pair[at])[..] {
        [] if !is_wide && own[0] != own[1] => head(pair[at]).starts_with(char::is_numeric),
        [] => is_setting(pair[at]) || is_title(pair[at]) || is_header(pair[at]),
        [_] => !is_wide,
        numbers => widths != [numbers.len(); 2] || numbers.iter().any(|number| number.fract() != 0.0),
    };
    let is_words = |at: usize| {
        let names = cells[at].iter().filter(|cell| cell.starts_with(char::is_alphabetic)).count();
        is_prose(pair[at]) && 2 * names >= cells[at].iter().filter(|cell| !is_blank(cell)).count()
    };
    let are_alike = (0..2).all(|at| !is_words(at) || is_prose(pair[1 - at]));
    match Vec::from_iter((0..2).filter(|&at| is_note(at))) {
        _ if pair.iter().any(|line| line.len() < 3) || !is_wide && short < 3 => false,
        notes if notes.is_empty() => is_near && are_alike || are_kin(),
        notes => are_kin() && notes.iter().all(|&at| is_walled(at) && (is_wide || !solid[1 - at])),
    }
}

/// What rows share even where cells at their ends are empty, or where the blanks between walls are floor.
fn outline(line: &str, spacing: Spacing) -> (usize, &str) {
    match spacing {
        Spacing::Delimiter(mark) => (line.bytes().filter(|&byte| byte == mark).count(), ""),
        _ => (line.trim_ascii_end().chars().count(), sort(ends(line, Spacing::Packed)[0])),
    }
}

/// Rule 3. `stack` has the rows' places among `all` the lines, and `above` is the line before them.
fn layers(all: &[&str], stack: &[usize], above: &str) -> Vec<Range<usize>> {
    let rows = Vec::from_iter(stack.iter().map(|&at| all[at]));
    let spacing = infer(&rows);
    let (width, closes) = (spacing.count(rows[0].trim_ascii()), |part| is_closed(&rows[part], spacing));
    let height = match figures(above)[..] {
        [across, down] | [down, across] if across == width as f64 => down as usize,
        _ => 0,
    };
    // In a double-spaced file, one blank line parts nothing.
    let least = stack.windows(2).map(|pair| pair[1] - pair[0]).min();
    let blocks: Vec<_> = match rows.len().is_multiple_of(height) && closes(0..height) {
        true => stack.chunks(height).collect(),
        false => stack.chunk_by(|one, next| Some(next - one) == least).collect(),
    };
    let (mut layers, mut end) = (Vec::<Range<usize>>::new(), 0);
    for block in blocks {
        let (start, height) = (end, block.len());
        end += height;
        let is_twin = |top: usize| start - top == height && height > 2 && !closes(top..end);
        match layers.last_mut().filter(|last| !closes(last.start..start) && !is_twin(last.start)) {
            Some(last) if !closes(start..end) => last.end = end,
            _ => layers.push(start..end),
        }
    }
    layers.into_iter().map(|layer| stack[layer.start]..stack[layer.end - 1] + 1).collect()
}
