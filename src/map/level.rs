//! The map itself.

use std::path::PathBuf;
use std::sync::Arc;

use super::cell::{Cell, Placing};
use super::cells::{Cells, Storey};
use super::form::Form;
use super::key::declare;
use super::light::{Atmosphere, Light};
use super::rules::Rules;
use super::shape::Shape;
use super::thing::Thing;
use crate::error::{Error, Problem, Result, check_range};
use crate::limits;
use crate::sky::Sky;

/// A level, loaded from a file or built in code. A [`World`](crate::World) brings it to life.
///
/// ```
/// use skycaster::{Cell, Map, Texture, World};
///
/// let mut map = Map::new(8, 8)?;
/// map.set_cell(4, 2, Some(Cell::wall(Texture::builtin("brick")?)))?;
/// let world = World::new(&map)?;
/// assert!(world.cell(4, 2).is_some_and(|cell| cell.wall.is_some()));
/// # Ok::<(), skycaster::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Map {
    /// The level's title, which may be empty. It is the author's text, unfiltered.
    pub name: String,
    /// Where the player starts.
    pub start: Start,
    /// What shows where no solid does.
    pub sky: Sky,
    /// The colours of ambient light and fog.
    pub atmosphere: Atmosphere,
    /// The sprites: at most 100,000.
    pub things: Vec<Thing>,
    /// The point lights: at most 4,096.
    pub lights: Vec<Light>,
    /// Laid over the cells in order: at most 65,536, with a million points in all.
    pub shapes: Vec<Shape>,
    /// What a shape starts from where it lies over void. The default is [`Cell::default`].
    pub defaults: Cell,
    pub(crate) cells: Cells,
    /// Those that have cells, lowest first.
    pub(crate) storeys: Vec<Storey>,
    pub(crate) rules: Arc<Rules>,
    pub(crate) warnings: Vec<Problem>,
    pub(crate) files: Vec<PathBuf>,
}

declare! {
    /// Where the player starts, standing on the floor.
    #[derive(Clone, Copy, Debug, Default, PartialEq)]
    #[non_exhaustive]
    pub struct Start, plain(), stored(Start::plain()) {
        /// The player's position, in units east.
        pub x: f64 = 0.0 => Form::Number(limits::COORDINATE), required;
        /// The player's position, in units south.
        pub y: f64 = 0.0 => Form::Number(limits::COORDINATE), required;
        /// Where the player faces, in degrees clockwise from north.
        pub heading: f64 = 0.0 => Form::Number(limits::ANGLE);
        /// The height of the player's feet.
        /// The default is the lowest floor there.
        pub z: Option<f64> = None => Form::Number(limits::COORDINATE);
    }
}

impl Map {
    /// An open floor under the default sky, with the start in its middle.
    ///
    /// # Errors
    /// If a side is not from 1 to 4096.
    pub fn new(width: usize, height: usize) -> Result<Self> {
        let sides = 1.0..=limits::GRID_SIDE as f64;
        check_range("width", width as f64, sides.clone())?;
        check_range("height", height as f64, sides)?;
        Ok(Self::from_cells(Cells::filled(width, height, Cell::default())))
    }

    pub(crate) fn from_cells(cells: Cells) -> Self {
        let middle = |side: usize| (side / 2) as f64 + 0.5;
        Self {
            name: String::new(),
            start: Start { x: middle(cells.width), y: middle(cells.height), heading: 0.0, z: None },
            sky: Sky::default(),
            atmosphere: Atmosphere::default(),
            things: Vec::new(),
            lights: Vec::new(),
            shapes: Vec::new(),
            defaults: Cell::default(),
            cells,
            storeys: Vec::new(),
            rules: Arc::default(),
            warnings: Vec::new(),
            files: Vec::new(),
        }
    }

    /// The number of cells from west to east.
    pub fn width(&self) -> usize {
        self.cells.width
    }

    /// The number of cells from north to south.
    pub fn height(&self) -> usize {
        self.cells.height
    }

    /// The cell in column `x` and row `y`, or `None` for void and beyond the edge.
    pub fn cell(&self, x: i32, y: i32) -> Option<&Cell> {
        self.cells.get(x, y)
    }

    /// Replaces a cell. `None` makes it void.
    ///
    /// # Errors
    /// If (x, y) is off the grid, or the cell breaks a rule of the map format.
    pub fn set_cell(&mut self, x: i32, y: i32, cell: Option<Cell>) -> Result<()> {
        let offset = self.cells.checked_offset(x, y, cell.as_ref(), self.ground_placing())?;
        self.cells.set(offset, cell);
        Ok(())
    }

    /// The ground's grid, and each storey's with its base.
    pub(crate) fn grids(&self) -> impl Iterator<Item = (Option<f64>, &Cells)> {
        [(None, &self.cells)]
            .into_iter()
            .chain(self.storeys.iter().map(|storey| (Some(storey.base), &storey.cells)))
    }

    pub(crate) fn ground_placing(&self) -> Placing {
        if self.storeys.is_empty() && self.shapes.is_empty() { Placing::Only } else { Placing::Ground }
    }

    /// Whether each cell can be checked on its own, with no need to compile the map.
    pub(crate) fn is_one_level_grid(&self) -> bool {
        self.ground_placing() == Placing::Only && !self.cells.kinds.iter().any(Cell::has_slopes)
    }

    /// The guesses and repairs that loading made.
    pub fn warnings(&self) -> &[Problem] {
        &self.warnings
    }

    /// Every file that loading read or looked for: the ones to watch for changes.
    pub fn files(&self) -> &[PathBuf] {
        &self.files
    }
}

impl Cells {
    /// The offset of (x, y), if `cell` may be put there.
    pub fn checked_offset(&self, x: i32, y: i32, cell: Option<&Cell>, placing: Placing) -> Result<usize> {
        cell.map_or(Ok(()), |cell| cell.validate(placing))?;
        self.offset(x, y).ok_or_else(|| {
            Error::new(format!("cell ({x}, {y}) is off the {}×{} grid", self.width, self.height))
        })
    }
}
