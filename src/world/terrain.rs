//! A map's solids as they stand now. Drawing, collision, rays and light all read them here.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::mover::{Motion, Mover, Slide};
use super::plot::Plot;
use super::plots::{PlotId, Plots};
use super::pyramid::{Block, Pyramid, Summary, sum_quarters};
use super::solid::{Clearance, Solid, Stack};
use crate::grid::{self, Area};
use crate::map::{Cell, Cells};
use crate::math::{Axis, Point};

#[derive(Clone)]
pub struct Terrain {
    pub cells: Cells,
    /// Doors, lifts and push walls that are not at rest, by cell. Ordered, so that ticks repeat exactly.
    pub movers: BTreeMap<(i32, i32), Mover>,
    /// How far through the last tick movers are drawn.
    blend: f32,
    plots: Plots,
    /// Each cell's plot at rest, in rows.
    ids: Vec<PlotId>,
    /// The plots of the cells that a push wall is between: now, and as drawn.
    sliding: BTreeMap<(i32, i32), [Plot; 2]>,
    regions: Pyramid<Region>,
}

/// Where the moving parts are taken to be.
#[derive(Clone, Copy, PartialEq)]
pub enum Pose {
    /// As the map has them.
    Rest,
    /// As the last tick left them.
    Now,
    /// Between the last two ticks.
    Drawn,
}

/// What is known of a block of cells.
#[derive(Clone, Copy)]
pub struct Region {
    pub clearance: Clearance,
    /// The plain plot that all of its cells have, if they do.
    only: Option<PlotId>,
}

/// The solids over one point.
#[derive(Clone, Copy)]
pub struct Spot<'a> {
    pub cell: (i32, i32),
    pub stack: &'a Stack,
}

impl Summary for Region {
    const EMPTY: Self = Self { clearance: Clearance::EMPTY, only: Some(PlotId::VOID) };

    fn with(self, other: Self) -> Self {
        Self {
            clearance: self.clearance.with(other.clearance),
            only: self.only.filter(|_| self.only == other.only),
        }
    }
}

impl Terrain {
    pub fn new(cells: Cells) -> Self {
        let bounds = cells.bounds();
        let mut terrain = Self {
            ids: vec![PlotId::VOID; cells.indices.len()],
            cells,
            movers: BTreeMap::new(),
            blend: 1.0,
            plots: Plots::new(),
            sliding: BTreeMap::new(),
            regions: Pyramid::new(bounds, 1),
        };
        terrain.compile(bounds);
        terrain
    }

    pub fn bounds(&self) -> Area {
        self.cells.bounds()
    }

    /// Replaces a cell that is on the grid with a valid one.
    pub fn set(&mut self, x: i32, y: i32, cell: Option<Cell>) {
        self.cells.set(y as usize * self.cells.width + x as usize, cell);
        self.compile(Area::cell(x, y).grown(1).clamped(self.bounds()));
    }

    /// Works out the plots of an area, and the regions over them.
    fn compile(&mut self, area: Area) {
        /// How many kinds of cell can take turns without being compiled anew.
        const REMEMBERED: usize = 64;
        let Self { cells, plots, ids, regions, .. } = self;
        let any_roof = cells.kinds.iter().any(Cell::is_roofed);
        let mut known = [None; REMEMBERED];
        area.cells().for_each(|(x, y)| {
            let offset = y as usize * cells.width + x as usize;
            let id = cells.at(offset).map_or(PlotId::VOID, |cell| {
                let is_plain_wall = cell.wall.is_some() && cell.top.is_none() && !any_roof;
                let top = if is_plain_wall { 1.0 } else { cells.top(x, y, cell) as f32 };
                let along = if cell.leaf().is_some() { cells.along(x, y, cell) } else { Axis::X };
                let (kind, key) = (cells.indices[offset], (top, along));
                match &mut known[kind as usize % REMEMBERED] {
                    Some((was, id)) if *was == (kind, key) => *id,
                    other => other.insert(((kind, key), plots.intern(Plot::of_cell(cell, top, along)))).1,
                }
            });
            plots.swap(&mut ids[offset], id);
        });
        regions
            .update(area.blocks(1), |block| sum_quarters(block, |cell| cell_region(cells, plots, ids, cell)));
    }

    /// The block that holds the whole grid.
    pub fn root(&self) -> Block {
        self.regions.root()
    }

    /// `block` is within the root.
    pub fn region(&self, block: Block) -> Region {
        match block.shift {
            0 => cell_region(&self.cells, &self.plots, &self.ids, block),
            _ => self.regions.get(block),
        }
    }

    /// The one stack that covers a region, if it has no other and nothing in it moves.
    pub fn only_stack(&self, region: Region) -> Option<&Stack> {
        Some(&self.plots[region.only?].pieces[0].stack)
    }

    /// What lies off the grid.
    pub fn void(&self) -> &Stack {
        &self.plots[PlotId::VOID].pieces[0].stack
    }

    /// The plot of any cell, on the grid or off it.
    pub fn plot(&self, (x, y): (i32, i32), pose: Pose) -> &Plot {
        let plot = &self.plots[self.cells.offset(x, y).map_or(PlotId::VOID, |offset| self.ids[offset])];
        if plot.is_plain || pose == Pose::Rest {
            return plot;
        }
        self.sliding.get(&(x, y)).map_or(plot, |plots| &plots[usize::from(pose == Pose::Drawn)])
    }

    /// A point that is not a number is in void.
    pub fn spot(&self, point: Point, pose: Pose) -> Spot<'_> {
        let [x, y] = point.map(|at| if at.is_nan() { -1 } else { grid::floor(at) });
        let plot = self.plot((x, y), pose);
        let piece = plot.locate([point[0] - f64::from(x), point[1] - f64::from(y)]);
        Spot { cell: (x, y), stack: &plot.pieces[piece].stack }
    }

    /// The top of the lowest solid at a point. Void has none.
    pub fn ground(&self, point: Point, pose: Pose) -> Option<f32> {
        let Spot { cell, stack } = self.spot(point, pose);
        Some(self.top(stack.solids.first()?, cell, pose))
    }

    /// Where a solid of a cell ends, with its lift where it is.
    pub fn top(&self, solid: &Solid, cell: (i32, i32), pose: Pose) -> f32 {
        solid.lift.map_or(solid.top, |end| solid.top + (end - solid.top) * self.travel(cell, pose))
    }

    /// How far the door or lift of a cell has gone, from 0 to 1.
    pub fn travel(&self, cell: (i32, i32), pose: Pose) -> f32 {
        let blend = if pose == Pose::Drawn { self.blend } else { 1.0 };
        self.movers.get(&cell).filter(|_| pose != Pose::Rest).map_or(0.0, |mover| mover.travel_at(blend))
    }

    /// Draws movers `blend` of the way from the tick before to the last.
    pub fn set_blend(&mut self, blend: f32) {
        self.blend = blend;
        self.place_push_walls();
    }

    /// Brings the plots of push walls up to date with `movers`.
    pub fn place_push_walls(&mut self) {
        let slides = self.movers.iter().filter_map(|(&cell, mover)| match &mover.motion {
            Motion::Slide(slide) => {
                Some((cell, [Pose::Now, Pose::Drawn].map(|pose| self.sliding_plot(cell, slide, pose))))
            }
            _ => None,
        });
        self.sliding = slides.collect();
    }

    fn sliding_plot(&self, cell: (i32, i32), slide: &Slide, pose: Pose) -> Plot {
        let (across, forwards) = (slide.pushed.across(), slide.is_forwards());
        // Neither part may be empty, or its face would show with nothing behind it.
        let travel = self.travel(cell, pose).clamp(0.001, 0.999);
        let (at, mut shift) = (if forwards { travel } else { 1.0 - travel }, [0.0; 2]);
        shift[across.index()] = at;
        let wall = Stack::clone(&self.plot(cell, Pose::Rest).pieces[0].stack).shifted(shift);
        let under = Stack::of_cell(&slide.under, slide.under_top);
        let stacks = if forwards == slide.arriving { [wall, under] } else { [under, wall] };
        Plot::halved(across, at.into(), stacks.map(Arc::new))
    }
}

fn cell_region(cells: &Cells, plots: &Plots, ids: &[PlotId], cell: Block) -> Region {
    let id = cells.offset(cell.x, cell.y).map_or(PlotId::VOID, |offset| ids[offset]);
    Region { clearance: plots[id].clearance, only: plots[id].is_plain.then_some(id) }
}
