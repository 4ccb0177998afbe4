//! The solids of the grid as they stand now. Drawing, collision, rays and light all read them here.

use std::collections::BTreeMap;

use super::mover::{Motion, Mover};
use super::skyline::{Clearance, Skyline};
use crate::grid::Area;
use crate::map::{Cell, Cells};
use crate::math::Axis;
use crate::texture::Texture;

#[derive(Clone)]
pub struct Terrain {
    pub cells: Cells,
    /// Doors, lifts and push walls that are not at rest, by cell. Ordered, so that ticks repeat exactly.
    pub movers: BTreeMap<(i32, i32), Mover>,
    pub skyline: Skyline,
    /// [`Cells::top`] of each cell.
    tops: Vec<f32>,
}

/// A column of solids: everything below `floor`, and a slab from `ceiling` to `top`.
#[derive(Clone, Copy)]
pub struct Block<'a> {
    pub cell: &'a Cell,
    /// For a wall, its top.
    pub floor: f32,
    /// Infinite where there is no slab.
    pub ceiling: f32,
    /// The highest solid point.
    pub top: f32,
    /// How far a sliding wall has carried its textures, as `[x, y]`.
    pub shift: [f32; 2],
}

/// What fills a cell.
pub struct Contents<'a> {
    /// The whole cell, or if it is split, its west or north part.
    pub block: Block<'a>,
    pub split: Option<Split<'a>>,
}

/// A vertical plane through a cell: a door, a pane, or the face of a sliding wall.
#[derive(Clone, Copy)]
pub struct Split<'a> {
    /// The axis that passes through the plane.
    pub across: Axis,
    /// The plane's place in the cell, between 0 and 1.
    pub at: f64,
    /// The east or south part.
    pub beyond: Block<'a>,
    pub leaf: Option<Leaf<'a>>,
}

/// A door or pane in the plane of a [`Split`].
#[derive(Clone, Copy)]
pub struct Leaf<'a> {
    pub texture: &'a Texture,
    /// It spans from this fraction of the cell to its east or south edge.
    pub opening: f32,
    pub bottom: f32,
    pub top: f32,
}

/// A rectangle on the ground, as `[x, y]` corners. It includes `min` and excludes `max`.
#[derive(Clone, Copy)]
pub struct Footprint {
    pub min: [f64; 2],
    pub max: [f64; 2],
}

/// The compass side of a cell, in the order of [`Cell::wall`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Side {
    North,
    East,
    South,
    West,
}

impl Side {
    pub const ALL: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

    /// The side that a ray meets when it travels along `axis`.
    #[inline(always)]
    pub fn met(axis: Axis, forwards: bool) -> Self {
        match (axis, forwards) {
            (Axis::X, true) => Self::West,
            (Axis::X, false) => Self::East,
            (Axis::Y, true) => Self::North,
            (Axis::Y, false) => Self::South,
        }
    }

    /// The axis that passes through it.
    #[inline(always)]
    pub fn across(self) -> Axis {
        if matches!(self, Self::East | Self::West) { Axis::X } else { Axis::Y }
    }

    /// The step to the neighbouring cell.
    #[inline(always)]
    pub fn outward(self) -> [i32; 2] {
        [[0, -1], [1, 0], [0, 1], [-1, 0]][self as usize]
    }

    /// Whether, to someone facing it, the coordinate along it falls from left to right.
    #[inline(always)]
    pub fn reads_backwards(self) -> bool {
        matches!(self, Self::North | Self::East)
    }
}

impl<'a> Block<'a> {
    #[inline(always)]
    fn new(cell: &'a Cell, top: f32) -> Self {
        let (floor, ceiling) = match cell {
            Cell { wall: Some(_), .. } => (top, f32::INFINITY),
            Cell { ceiling: Some(_), .. } => (cell.floor_height as f32, cell.ceiling_height as f32),
            _ => (top, f32::INFINITY),
        };
        Self { cell, floor, ceiling, top, shift: [0.0; 2] }
    }

    #[inline(always)]
    pub fn has_slab(&self) -> bool {
        self.ceiling != f32::INFINITY
    }

    /// The texture at `floor`.
    #[inline(always)]
    pub fn ground_texture(&self) -> &'a Texture {
        let cell = self.cell;
        cell.wall.as_ref().map_or(&cell.floor, |[north, ..]| cell.roof.as_ref().unwrap_or(north))
    }

    /// The texture of a vertical face below `floor`.
    #[inline(always)]
    pub fn flank_texture(&self, side: Side) -> &'a Texture {
        let cell = self.cell;
        cell.wall.as_ref().map_or(cell.side.as_ref().unwrap_or(&cell.floor), |sides| &sides[side as usize])
    }
}

impl Footprint {
    #[inline(always)]
    pub fn of_cell(x: i32, y: i32) -> Self {
        let min = [f64::from(x), f64::from(y)];
        Self { min, max: [min[0] + 1.0, min[1] + 1.0] }
    }

    /// A cell's parts before and beyond a split.
    #[inline(always)]
    pub fn halves(self, split: &Split) -> [Self; 2] {
        let (axis, mut before, mut beyond) = (split.across.index(), self, self);
        beyond.min[axis] += split.at;
        before.max[axis] = beyond.min[axis];
        [before, beyond]
    }
}

impl Terrain {
    /// For [`Terrain::contents`]: movers as the last tick left them.
    pub const NOW: f32 = 1.0;

    pub fn new(cells: Cells) -> Self {
        let (width, height) = (cells.width, cells.height);
        let skyline = Skyline::new(width, height, 1);
        let mut terrain = Self { cells, movers: BTreeMap::new(), skyline, tops: vec![0.0; width * height] };
        terrain.survey(terrain.bounds());
        terrain
    }

    #[inline(always)]
    pub fn bounds(&self) -> Area {
        Area::of_size(self.cells.width, self.cells.height)
    }

    /// Replaces a cell that is on the grid with a valid one.
    pub fn set(&mut self, x: i32, y: i32, cell: Option<Cell>) {
        self.cells.set(y as usize * self.cells.width + x as usize, cell);
        self.survey(Area::cell(x, y).grown(1).clamped(self.bounds()));
    }

    /// Works out the tops and the skyline of an area.
    fn survey(&mut self, area: Area) {
        let Self { cells, tops, skyline, .. } = self;
        let any_roof = cells.kinds.iter().any(Cell::is_roofed);
        area.cells().for_each(|(x, y)| {
            let offset = y as usize * cells.width + x as usize;
            tops[offset] = match cells.at(offset) {
                Some(Cell { wall: Some(_), top: None, .. }) if !any_roof => 1.0,
                Some(cell) => cells.top(x, y, cell) as f32,
                None => 0.0,
            };
        });
        skyline.update(area.blocks(1), |x, y| {
            let offsets = [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(i, j)| cells.offset(2 * x + i, 2 * y + j));
            let blocks =
                offsets.into_iter().flatten().filter_map(|at| Some(Block::new(cells.at(at)?, tops[at])));
            blocks.map(|block| clearance(&block)).fold(Clearance::EMPTY, Clearance::with)
        });
    }

    /// The solids of a cell as the map gives them, with nothing moved.
    #[inline(always)]
    pub fn at_rest(&self, x: i32, y: i32) -> Option<Block<'_>> {
        let offset = self.cells.offset(x, y)?;
        Some(Block::new(self.cells.at(offset)?, self.tops[offset]))
    }

    /// The solids of a cell, with movers `blend` of the way from the tick before to the last.
    #[inline(always)]
    pub fn contents(&self, x: i32, y: i32, blend: f32) -> Option<Contents<'_>> {
        let block = self.at_rest(x, y)?;
        Some(if block.cell.is_plain() {
            Contents { block, split: None }
        } else {
            self.moved(x, y, block, blend)
        })
    }

    fn moved<'a>(&'a self, x: i32, y: i32, mut block: Block<'a>, blend: f32) -> Contents<'a> {
        let cell = block.cell;
        let mover = self.movers.get(&(x, y));
        let travel = mover.map_or(0.0, |mover| mover.travel_at(blend));
        if let Some(Mover { motion: Motion::Slide(slide), .. }) = mover {
            let (across, forwards) = (slide.pushed.across(), slide.is_forwards());
            // Neither part may be empty, or its face would show with nothing behind it.
            let travel = travel.clamp(0.001, 0.999);
            let under = Block::new(&slide.under, slide.under_top);
            let at = if forwards { travel } else { 1.0 - travel };
            block.shift[across.index()] = at;
            let (block, beyond) = if forwards == slide.arriving { (block, under) } else { (under, block) };
            return Contents { block, split: Some(Split { across, at: at.into(), beyond, leaf: None }) };
        }
        if let Some(lift) = cell.lift.filter(|_| cell.wall.is_none()) {
            block.floor += (lift as f32 - block.floor) * travel;
            block.top = if block.has_slab() { block.top } else { block.floor };
        }
        let split = cell.leaf().map(|texture| {
            let leaf =
                Leaf { texture, opening: travel, bottom: block.floor, top: cell.ceiling_height as f32 };
            Split { across: self.cells.along(x, y, cell).other(), at: 0.5, beyond: block, leaf: Some(leaf) }
        });
        Contents { block, split }
    }

    /// The solids over a point.
    pub fn block_at(&self, point: [f64; 2], blend: f32) -> Option<Block<'_>> {
        if point.iter().any(|at| at.is_nan()) {
            return None;
        }
        let cell = point.map(crate::grid::floor);
        let Contents { block, split } = self.contents(cell[0], cell[1], blend)?;
        let is_beyond =
            |split: &Split| point[split.across.index()] - f64::from(cell[split.across.index()]) >= split.at;
        Some(split.filter(is_beyond).map_or(block, |split| split.beyond))
    }
}

/// The room that a cell leaves for rays, wherever its moving parts are.
pub fn clearance(block: &Block) -> Clearance {
    let cell = block.cell;
    let floor = match (cell.leaf(), cell.lift) {
        (Some(_), _) => cell.ceiling_height as f32,
        (None, Some(lift)) => block.floor.max(lift as f32),
        (None, None) => block.floor,
    };
    Clearance { floor, ceiling: block.ceiling, top: block.top.max(floor) }
}
