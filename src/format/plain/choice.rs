//! Of several grids, the level is the one that is named or closed as walls are.

use super::Doubt;
use super::symbols::{figures, head, is_prose, is_solid};
use crate::error::Problem;
use crate::format::report::Report;
use crate::format::rows::Rows;

/// Parts of the titles of other layers, of the walls, and of a level as a whole.
const OTHER_NAMES: [&str; 8] = ["floor", "ceil", "roof", "ground", "sprite", "thing", "object", "light"];
const WALL_NAMES: [&str; 3] = ["wall", "solid", "colli"];
const LEVEL_NAMES: [&str; 3] = ["map", "grid", "level"];

/// Some rows that may be the level.
pub struct Grid<'a> {
    /// The key or the line that comes before them.
    pub title: &'a str,
    pub rows: Rows<'a>,
    pub doubt: Option<Doubt<'a>>,
    /// Whether the rows were cut from one long list.
    pub is_wrapped: bool,
}

impl<'a> Grid<'a> {
    pub fn new(title: &'a str, rows: Rows<'a>) -> Self {
        Self { title, rows, doubt: None, is_wrapped: false }
    }

    pub fn size(&self) -> [usize; 2] {
        [self.rows.width(self.rows.spacing), self.rows.lines.len()]
    }

    fn is_solid(&self, row: usize) -> bool {
        self.rows.lines.get(row).is_some_and(|line| is_solid(line, self.rows.spacing))
    }

    /// Whether its first and last rows are all wall.
    pub fn is_closed(&self) -> bool {
        self.is_solid(0) && self.is_solid(self.rows.lines.len() - 1)
    }

    fn has_floor(&self) -> bool {
        !(0..self.rows.lines.len()).all(|row| self.is_solid(row))
    }

    fn is_titled(&self, names: &[&str]) -> bool {
        let title = head(self.title).to_lowercase();
        names.iter().any(|name| title.contains(name))
    }

    /// Itself, or its parts if the size above it shows it to be several grids with nothing between them.
    pub fn layers(self) -> Vec<Self> {
        let Some(&[one, other]) = figures(self.title).as_deref() else { return vec![self] };
        let [width, height] = self.size();
        let down = if one == width as f64 { other } else { one } as usize;
        let is_stack =
            [one, other].contains(&(width as f64)) && (3..height).contains(&down) && height % down == 0;
        if !is_stack || !self.is_solid(down - 1) {
            return vec![self];
        }
        let layer = |lines: &[&'a str]| Self::new("", Rows { lines: lines.into(), ..self.rows });
        self.rows.lines.chunks(down).map(layer).collect()
    }
}

/// The level, and the other grids that could have been it.
pub fn level<'a>(mut grids: Vec<Grid<'a>>, report: &Report) -> Option<(Grid<'a>, Vec<Grid<'a>>)> {
    grids.retain(|grid| grid.rows.lines.len() > 1);
    let is_words = |grid: &Grid| !grid.is_closed() && grid.rows.lines.iter().all(|line| is_prose(line));
    let area = |grid: &Grid| grid.size().iter().product::<usize>();
    let is_likely = |grid: &Grid| grid.has_floor() && !is_words(grid);
    let largest = grids.iter().filter(|grid| is_likely(grid)).map(area).max().unwrap_or(0);
    let merit = |&index: &usize| {
        let grid = &grids[index];
        let named = i8::from(grid.is_titled(&WALL_NAMES)) - i8::from(grid.is_titled(&OTHER_NAMES));
        let is_level = grid.is_titled(&LEVEL_NAMES) && !grid.is_closed();
        (is_likely(grid), 4 * area(grid) >= largest, named, grid.is_closed(), is_level, area(grid))
    };
    let Some(best) = (0..grids.len()).rev().max_by_key(merit) else {
        let help = "a map is native TOML, a cub3D or Tiled file, or rows of cells such as `1001`, \
                    which a `[plain]` table can point out";
        return report.refuse(Problem::error("has no grid of cells").help(help));
    };
    let mut level = grids.remove(best);
    let (size, is_closed) = (level.size(), level.is_closed());
    grids.retain(|grid| {
        grid.rows.lines.len() > 2 && (grid.size() == size || grid.is_closed() && grid.has_floor())
    });
    let is_named = level.is_titled(&WALL_NAMES) || level.is_titled(&LEVEL_NAMES);
    let other = grids.iter().find(|grid| grid.has_floor() && !grid.is_titled(&OTHER_NAMES));
    if let Some(other) = other.filter(|_| !is_closed && !is_named) {
        level.doubt = Doubt::at(other.rows.lines[0], "nothing shows which of the file's grids is the walls");
    }
    Some((level, grids))
}
