//! Blanks that stand for floor, though a grid has them as void or leaves them out.

use super::report::Report;
use super::rows::Rows;
use super::survey::{Survey, Symbol};
use crate::error::Problem;
use crate::map::Cells;

/// Where floor is the symbol `blank`, programs drop it from the ends of rows. A spreadsheet does so in every row. In
/// a maze, a short row is taken to have lost some if the rest of it touches floor, and is otherwise a part of the outline.
pub fn floor_the_row_ends(survey: &mut Survey, blank: u32) {
    let (width, is_sheet) = (survey.width, survey.symbols[blank as usize].text.is_empty());
    for y in 0..survey.height {
        let row = |y: usize| survey.indices.chunks(width).nth(y).unwrap_or_default();
        let end = row(y).iter().position(|&cell| cell == Cells::VOID).unwrap_or(width);
        // Spaces before a row's first wall are outside it.
        let inside = |y| row(y).iter().enumerate().skip_while(|(_, cell)| **cell == blank);
        let has_floor = |y| inside(y).any(|(x, &cell)| x >= end && cell == blank);
        if end < width && (is_sheet || has_floor(y.wrapping_sub(1)) || has_floor(y + 1)) {
            survey.indices[y * width..][end..width].fill(blank);
        }
    }
}

/// Rewrites the spaces that walls enclose and floor touches as `0`, with a warning.
/// `walls` says which of the survey's symbols are walls.
pub fn floor_the_enclosed(survey: &mut Survey, walls: &[bool], rows: &Rows, report: &Report) {
    let Some(space) = (0..).zip(&survey.symbols).find_map(|(index, it)| (it.text == " ").then_some(index))
    else {
        return;
    };
    let (width, height, floor) = (survey.width, survey.height, survey.symbols.len() as u32);
    let (mut seen, mut patch) = (vec![false; width * height], Vec::new());
    let (mut first, mut count) = (None, 0);
    for seed in 0..seen.len() {
        if seen[seed] || survey.indices[seed] != space {
            continue;
        }
        seen[seed] = true;
        patch.clear();
        patch.push(seed);
        let (mut next, mut is_enclosed, mut touches_floor) = (0, true, false);
        while let Some(&offset) = patch.get(next) {
            next += 1;
            let (x, y) = (offset % width, offset / width);
            for (x, y) in [(x.wrapping_sub(1), y), (x + 1, y), (x, y.wrapping_sub(1)), (x, y + 1)] {
                match (x < width && y < height).then(|| survey.indices[y * width + x]) {
                    None | Some(Cells::VOID) => is_enclosed = false,
                    Some(symbol) if symbol != space => {
                        touches_floor |= walls.get(symbol as usize) != Some(&true)
                    }
                    _ if std::mem::replace(&mut seen[y * width + x], true) => {}
                    _ => patch.push(y * width + x),
                }
            }
        }
        if is_enclosed && touches_floor {
            patch.iter().for_each(|&offset| survey.indices[offset] = floor);
            first.get_or_insert((seed % width, seed / width));
            count += patch.len();
        }
    }
    if let Some((x, y)) = first {
        survey.symbols.push(Symbol { text: "0", x, y, count });
        let problem =
            Problem::warning(format!("the spaces inside the walls are read as floor, {count} in all"));
        report.add_at(rows.place(x, y), problem.help("write floor as `0`").on_cell(x, y));
    }
}
