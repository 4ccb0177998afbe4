//! Of several grids, the level is the one that is named or enclosed as walls are.

use super::symbols::{head, is_floor};
use crate::error::Problem;
use crate::format::report::Report;
use crate::format::rows::{Rows, Spacing};

/// Parts of the titles of other layers, and then of the walls'.
const OTHER_NAMES: [&str; 8] = ["floor", "ceil", "roof", "ground", "sprite", "thing", "object", "light"];
const WALL_NAMES: [&str; 3] = ["wall", "solid", "colli"];

/// Some rows that may be the level.
pub struct Grid<'a> {
    /// The key or the line that comes before them.
    pub title: &'a str,
    pub rows: Rows<'a>,
    /// The lines above that could give its size, in either order.
    pub sizes: Vec<(&'a str, [usize; 2])>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Enclosure {
    NoFloor,
    Open,
    /// Its first and last rows are all wall.
    Closed,
}

impl<'a> Grid<'a> {
    pub fn new(title: &'a str, rows: Rows<'a>) -> Self {
        Self { title, rows, sizes: Vec::new() }
    }

    fn size(&self) -> [usize; 2] {
        [self.rows.width(self.rows.spacing), self.rows.lines.len()]
    }

    fn is_solid(&self, row: usize) -> bool {
        let mut cells =
            self.rows.spacing.cells(self.rows.lines.get(row).map_or("0", |line| line.trim_matches(' ')));
        !cells.any(|cell| is_floor(cell.trim_ascii()) || cell == "-1")
    }

    fn enclosure(&self) -> Enclosure {
        let height = self.rows.lines.len();
        match (0..height).all(|row| self.is_solid(row)) {
            true => Enclosure::NoFloor,
            false if self.is_solid(0) && self.is_solid(height - 1) => Enclosure::Closed,
            false => Enclosure::Open,
        }
    }

    /// Whether the grid `below` a blank line is another one, and not the rest of this.
    pub fn is_apart_from(&self, below: &Self) -> bool {
        let (is_ended, is_begun) = (self.is_solid(self.rows.lines.len().wrapping_sub(1)), below.is_solid(0));
        let is_packed = |grid: &Self| grid.rows.spacing == Spacing::Packed;
        is_packed(self) != is_packed(below)
            || is_ended && is_begun
            || self.size() == below.size() && (is_ended || is_begun || !self.is_solid(0))
    }

    /// Itself, or its parts if its size line shows it to be several grids with nothing between them.
    pub fn layers(self) -> Vec<Self> {
        let size = (!self.sizes.is_empty()).then(|| self.size());
        let is_layer = |[across, down]: &[usize; 2]| {
            size.is_some_and(|[width, height]| {
                *across == width && (3..height).contains(down) && height % down == 0
            }) && self.is_solid(down - 1)
        };
        let sizes = self.sizes.iter().flat_map(|&(_, [one, other])| [[one, other], [other, one]]);
        let Some([_, height]) = sizes.into_iter().find(is_layer) else { return vec![self] };
        let layer = |lines: &[&'a str]| Self::new(self.title, Rows { lines: lines.into(), ..self.rows });
        self.rows.lines.chunks(height).map(layer).collect()
    }
}

pub fn walls<'a>(mut grids: Vec<Grid<'a>>, report: &Report) -> Option<Rows<'a>> {
    grids.retain(|grid| grid.rows.lines.len() > 1);
    let traits: Vec<_> = grids.iter().map(|grid| (grid.size(), grid.enclosure())).collect();
    let area = |index: usize| traits[index].0[0] * traits[index].0[1];
    let largest = (0..grids.len()).map(area).max().unwrap_or(0);
    let merit = |&index: &usize| {
        let title = head(grids[index].title).to_lowercase();
        let says = |names: &[&str]| i8::from(names.iter().any(|name| title.contains(name)));
        let (enclosure, named) = (traits[index].1, says(&WALL_NAMES) - says(&OTHER_NAMES));
        (4 * area(index) >= largest, enclosure != Enclosure::NoFloor, named, enclosure, area(index))
    };
    let Some(best) = (0..grids.len()).rev().max_by_key(merit) else {
        let help =
            "a map is native TOML, a cub3D or Tiled file, or at least two rows of cells such as `1001`";
        return report.refuse(Problem::error("has no grid of cells").help(help));
    };
    let (size @ [width, height], _) = traits[best];
    let is_rival = |&index: &usize| {
        let (own @ [_, rows], enclosure) = traits[index];
        index != best && rows > 2 && (own == size || enclosure == Enclosure::Closed)
    };
    if let Some(other) = (0..grids.len()).find(is_rival) {
        let problem =
            Problem::warning("the file has more than one grid; only the walls are read, and not this one");
        report.add_at(grids[other].rows.lines[0], problem.help("keep one grid in a file"));
    }
    let Grid { rows, sizes, .. } = grids.swap_remove(best);
    // A start or a colour may stand above the grid too, so one right size among the pairs is enough.
    if let Some((line, _)) = sizes.first()
        && !sizes.iter().any(|(_, pair)| *pair == size || *pair == [height, width])
    {
        let message = format!("this line does not give the grid's size, {width}×{height}, and is ignored");
        report.add_at(line, Problem::warning(message).help("if it is meant to, is the file cut off?"));
    }
    Some(rows)
}
