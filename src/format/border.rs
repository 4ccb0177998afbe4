//! Whether an imported map is closed: no floor cell has void among its four neighbours.

use super::report::Report;
use crate::error::Problem;
use crate::map::Cells;

/// Warns of the first opening, and counts the rest. `place` gives a cell's text in the file.
pub fn warn_if_open<'a>(cells: &Cells, report: &Report, place: impl FnOnce(usize, usize) -> &'a str) {
    let is_floor: Vec<bool> = cells.kinds.iter().map(|kind| kind.wall.is_none()).collect();
    let row = |y: usize| cells.indices.get(y.checked_mul(cells.width)?..)?.get(..cells.width);
    let (mut first, mut count) = (None, 0);
    for (y, here) in cells.indices.chunks(cells.width).enumerate() {
        let (above, below) = (row(y.wrapping_sub(1)), row(y + 1));
        let is_void = |row: Option<&[u32]>, x: usize| {
            row.and_then(|row| row.get(x)).is_none_or(|&kind| kind == Cells::VOID)
        };
        for (x, &kind) in here.iter().enumerate() {
            let beside = is_void(Some(here), x.wrapping_sub(1)) | is_void(Some(here), x + 1);
            if (beside | is_void(above, x) | is_void(below, x)) && is_floor.get(kind as usize) == Some(&true)
            {
                first.get_or_insert((x, y));
                count += 1;
            }
        }
    }
    if let Some((x, y)) = first {
        let others = if count > 1 { format!(" and {} more", count - 1) } else { String::new() };
        let problem =
            Problem::warning(format!("the map is not closed: its border is open at ({x}, {y}){others}"));
        report.add_at(place(x, y), problem.help("surround the floor with walls").on_cell(x, y));
    }
}
