//! Rule 4: of several grids, the level is the one that is titled or closed as walls are.

use super::grid::{Doubt, Grid};
use crate::error::Problem;
use crate::format::report::Report;

/// Parts of the titles of the walls, of other layers, and of a level as a whole.
const WALL_NAMES: &[&str] = &["wall", "solid", "colli"];
const OTHER_NAMES: &[&str] = &["floor", "ceil", "roof", "ground", "sprite", "thing", "object", "light"];
const LEVEL_NAMES: &[&str] = &["map", "grid", "level"];

/// The level's place among the grids, the level, and its rivals: the others that could have been it.
pub fn level<'a>(mut grids: Vec<Grid<'a>>, report: &Report) -> Option<(usize, Grid<'a>, Vec<Grid<'a>>)> {
    let is_titled = |it: &Grid, all: &[&str]| all.iter().any(|name| it.title.to_lowercase().contains(name));
    let area = |grid: &Grid| grid.size().iter().product::<usize>();
    let largest = grids.iter().filter(|grid| grid.is_playable()).map(area).max().unwrap_or(0);
    let merit = |grid: &Grid| {
        let named = i8::from(is_titled(grid, WALL_NAMES)) - i8::from(is_titled(grid, OTHER_NAMES));
        let sign = if grid.is_closed() { 2 } else { u8::from(is_titled(grid, LEVEL_NAMES)) };
        (grid.is_playable(), 4 * area(grid) >= largest, named, sign, area(grid))
    };
    let candidates = (0..grids.len()).filter(|&at| grids[at].rows.lines.len() > 1);
    let Some(best) = candidates.rev().max_by_key(|&at| merit(&grids[at])) else {
        let help = "a map is TOML, cub3D, Tiled, or rows like `1001`, which a `[plain]` table can point out";
        return report.refuse(Problem::error("has no grid of cells").help(help));
    };
    let mut level = grids.remove(best);
    let (size, (_, _, named, sign, _)) = (level.size(), merit(&level));
    grids.retain(|it| it.rows.lines.len() > 2 && (it.size() == size || it.is_closed() && it.is_playable()));
    let other = grids.iter().find(|grid| grid.is_playable() && !is_titled(grid, OTHER_NAMES));
    if let Some(other) = other.filter(|_| named < 1 && sign == 0) {
        level.doubt = Some(Doubt(other.rows.lines[0], "nothing shows which of the grids is the walls"));
    }
    Some((best, level, grids))
}
