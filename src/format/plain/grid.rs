//! Some rows that may be the level, and rule 4, which chooses among them.

use super::spacing;
use super::symbols::{head, is_closed, is_prose, is_solid};
use crate::error::Problem;
use crate::format::report::Report;
use crate::format::rows::Rows;

/// Parts of the titles of the walls, of a level as a whole, and of other layers.
const NAMES: [&str; 3] =
    ["wall solid colli", "map grid level", "floor ceil roof ground sprite thing object light height colo"];

/// A place in the file, and what the grammar does not decide there.
#[derive(Clone, Copy)]
pub struct Doubt<'a>(pub &'a str, pub &'static str);

pub struct Grid<'a> {
    /// The key or the line that comes before the rows.
    pub title: &'a str,
    pub rows: Rows<'a>,
    /// Whether brackets or the user marked the rows, so that no other line can be one.
    pub is_marked: bool,
    pub doubt: Option<Doubt<'a>>,
}

impl<'a> Grid<'a> {
    pub fn new(title: &'a str, lines: Vec<&'a str>) -> Self {
        let rows = spacing::cut_by(spacing::infer(&lines), lines);
        Self { title: head(title), rows, is_marked: true, doubt: None }
    }

    pub fn size(&self) -> [usize; 2] {
        [self.rows.width(self.rows.spacing), self.rows.lines.len()]
    }

    pub fn is_closed(&self) -> bool {
        is_closed(&self.rows.lines, self.rows.spacing)
    }

    /// Whether it has floor, and is no paragraph.
    pub fn is_playable(&self) -> bool {
        let has_floor = !self.rows.lines.iter().all(|row| is_solid(row, self.rows.spacing));
        has_floor && (self.is_closed() || !self.rows.lines.iter().all(|row| is_prose(row)))
    }

    /// How much shows that it is the walls. Being closed counts for more than any one word in its title.
    fn signs(&self) -> i8 {
        let title = self.title.to_lowercase();
        let is_titled = |names: &str| i8::from(names.split(' ').any(|it| title.contains(it)));
        let [walls, level, other] = NAMES.map(is_titled);
        (if self.is_closed() { 5 } else { level }) + 3 * walls - 4 * other
    }
}

/// The level's place among the grids, the level, and its rivals: the others that could have been it.
pub fn level<'a>(mut grids: Vec<Grid<'a>>, report: &Report) -> Option<(usize, Grid<'a>, Vec<Grid<'a>>)> {
    let area = |grid: &Grid| grid.size().iter().product::<usize>();
    let largest = grids.iter().filter(|grid| grid.is_playable()).map(area).max().unwrap_or(0);
    let merit = |grid: &Grid| (grid.is_playable(), 4 * area(grid) >= largest, grid.signs(), area(grid));
    let candidates = (0..grids.len()).filter(|&at| grids[at].rows.lines.len() > 1);
    let Some(best) = candidates.rev().max_by_key(|&at| merit(&grids[at])) else {
        let help = "a map is TOML, cub3D, Tiled, or rows like `1001`, which a `[plain]` table can point out";
        return report.refuse(Problem::error("has no grid of cells").help(help));
    };
    let (size, mut level) = (grids[best].size(), grids.remove(best));
    grids.retain(|it| it.rows.lines.len() > 2 && (it.size() == size || it.is_closed() && it.is_playable()));
    if let Some(other) = grids.iter().find(|it| level.signs() <= 0 && it.is_playable() && it.signs() >= 0) {
        level.doubt = Some(Doubt(other.rows.lines[0], "nothing shows which of the grids is the walls"));
    }
    Some((best, level, grids))
}
