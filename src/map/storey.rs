//! Grids that are laid over the ground one.

use super::cell::{Cell, Placing};
use super::cells::{Cells, Storey};
use super::level::Map;
use crate::error::{Error, Result, check_range};
use crate::grid::Area;
use crate::limits;

impl Map {
    /// The bases of the storeys, lowest first: those with cells, and those that shapes name.
    pub fn storeys(&self) -> Vec<f64> {
        let named = self.shapes.iter().filter_map(|shape| shape.base);
        let mut bases: Vec<f64> = self.storeys.iter().map(|storey| storey.base).chain(named).collect();
        bases.sort_unstable_by(f64::total_cmp);
        bases.dedup();
        bases
    }

    /// The cell of the storey with this base in column `x` and row `y`, or `None` for void.
    pub fn storey_cell(&self, base: f64, x: i32, y: i32) -> Option<&Cell> {
        self.storeys.iter().find(|storey| storey.base == base)?.cells.get(x, y)
    }

    /// Every cell of every storey that is not void, with its base, and its column and row.
    pub fn storey_cells(&self) -> impl Iterator<Item = (f64, (i32, i32), &Cell)> {
        self.storeys.iter().flat_map(|Storey { base, cells }| {
            cells.bounds().cells().filter_map(move |(x, y)| Some((*base, (x, y), cells.get(x, y)?)))
        })
    }

    /// Replaces a cell of the storey with this base, which need not exist yet. `None` makes it
    /// void, where the storey changes nothing. The cell's heights count from the base.
    ///
    /// ```
    /// use skycaster::{Cell, Map, World};
    ///
    /// let mut map = Map::new(8, 8)?;
    /// map.set_storey_cell(1.5, 3, 4, Some(Cell::default()))?;
    /// let world = World::new(&map)?;
    /// assert_eq!((world.rest_height(3.5, 4.5, 0.0), world.rest_height(3.5, 4.5, 2.0)), (Some(0.0), Some(1.5)));
    /// # Ok::<(), skycaster::Error>(())
    /// ```
    ///
    /// # Errors
    /// If (x, y) is off the grid, the cell breaks a rule of the map format, or there are 64 other storeys.
    pub fn set_storey_cell(&mut self, base: f64, x: i32, y: i32, cell: Option<Cell>) -> Result<()> {
        self.cells.checked_offset(x, y, cell.as_ref(), Placing::Storey)?;
        let grid = self.cells.bounds();
        let cells = self.storey_grid(base, Area::cell(x, y))?;
        if cells.offset(x, y).is_none() {
            // It doubles, so that filling a storey cell by cell takes linear time.
            let wanted = cells.bounds().with(Area::cell(x, y));
            let margin = cells.width.max(cells.height) as i32 / 2;
            cells.paste(&Cells::void(wanted.grown(margin).clamped(grid)));
        }
        cells.set(cells.offset(x, y).expect("it has grown"), cell);
        Ok(())
    }

    /// The cells of a storey. A new one starts as void over an area.
    pub(crate) fn storey_grid(&mut self, base: f64, area: Area) -> Result<&mut Cells> {
        check_range("base", base, limits::COORDINATE)?;
        let index = self.storeys.partition_point(|storey| storey.base < base);
        if self.storeys.get(index).is_none_or(|storey| storey.base != base) {
            if self.storeys.len() == limits::STOREYS {
                return Err(too_many());
            }
            self.storeys.insert(index, Storey { base, cells: Cells::void(area) });
        }
        Ok(&mut self.storeys[index].cells)
    }
}

pub fn too_many() -> Error {
    Error::too_large(format!("`base` makes one storey more than the limit of {}", limits::STOREYS))
        .about_keys(&["base"])
}
