//! Rules 2 and 3: lines that fit each other are a stack of rows, which may be several layers.

use std::ops::Range;

use super::grid::Grid;
use super::spacing::{ends, infer};
use super::start_note;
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

/// Rule 2, for two lines that follow each other. `at` is 0 for the one and 1 for the other.
fn are_rows(pair: [&str; 2]) -> bool {
    // Lines that seem to have different separators may be a maze's, whose blanks are floor.
    let own = pair.map(|line| infer(&[head(line)]).loosely());
    let spacing = if own[0] == own[1] { own[0] } else { Spacing::Packed };
    let cells = pair.map(|line| Vec::from_iter(spacing.cells(head(line)).map(sort)));
    let digit = pair.map(|line| head(line).chars().next().filter(|first| first.is_numeric()));
    let solid = [0, 1].map(|at| is_solid(pair[at], if digit[at].is_some() { own[at] } else { spacing }));
    // Whether they are as wide as each other, or nearly. Empty cells at their ends may or may not be written.
    let widths = pair.map(|line| spacing.count(line.trim_ascii()));
    let (short, long) = (widths[0].min(widths[1]), widths[0].max(widths[1]));
    let [one, other] = [0, 1].map(|at| match spacing {
        Spacing::Delimiter(mark) => [(pair[at].bytes().filter(|&byte| byte == mark).count(), None); 2],
        _ => [pair[at], pair[at].trim_ascii_end()].map(|line| (line.chars().count(), digit[at])),
    });
    let is_wide = own[0] == own[1] && short == long || one[0] == other[0] || one[1] == other[1];
    let is_near = is_wide || own[0] == own[1] && solid == [false; 2] && 4 * short >= 3 * long;
    // Whether each has only the other's symbols, or the other's walls at both ends.
    let is_shared = |at: usize, cell| cells[1 - at].contains(&sort(cell));
    let is_walled = |at: usize| ends(pair[at], spacing).iter().all(|it| is_shared(at, it) && !is_floor(it));
    let is_known = |at: usize| cells[at].iter().all(|it| is_shared(at, it) || is_floor(it.trim_ascii()));
    let are_kin = || (0..2).all(|at| is_walled(at) || is_known(at));
    let is_words = |at: usize| {
        let names = cells[at].iter().filter(|cell| cell.starts_with(char::is_alphabetic)).count();
        is_prose(pair[at]) && 2 * names >= cells[at].iter().filter(|cell| !is_blank(cell)).count()
    };
    // A note is what is likelier to stand beside a grid than in it.
    let is_note = |at: usize| match &figures(pair[at])[..] {
        [] if !is_wide && (widths[at] < 3 || own[0] != own[1] && digit[at].is_some()) => true,
        [] => [is_setting, is_title, is_header, start_note::is_note].iter().any(|is| is(pair[at])),
        [_] => !is_wide,
        numbers => widths != [numbers.len(); 2] || numbers.iter().any(|number| number.fract() != 0.0),
    };
    let are_alike = (0..2).all(|at| !is_words(at) || is_prose(pair[1 - at]));
    match Vec::from_iter((0..2).filter(|&at| is_note(at))) {
        _ if (0..2).any(|at| digit[at].is_some() && pair[at].len() < 3) => false,
        notes if notes.is_empty() => is_near && are_alike || are_kin(),
        notes => are_kin() && notes.iter().all(|&at| is_walled(at) && (is_wide || !solid[1 - at])),
    }
}

/// Rule 3. `stack` has the rows' places among `all` the lines, and `above` is the line before them.
fn layers(all: &[&str], stack: &[usize], above: &str) -> Vec<Range<usize>> {
    let rows = Vec::from_iter(stack.iter().map(|&at| all[at]));
    let spacing = infer(&rows);
    let (width, closes) = (spacing.count(rows[0].trim_ascii()), |part| is_closed(&rows[part], spacing));
    let mut heights = (3..rows.len()).filter(|&height| rows.len().is_multiple_of(height));
    let height = match figures(above)[..] {
        [across, down] | [down, across] if across == width as f64 => down as usize,
        _ if closes(0..rows.len()) => 0,
        _ => heights.find(|&end| closes(0..end) && !is_solid(rows[end - 2], spacing)).unwrap_or(0),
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
