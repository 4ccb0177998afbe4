//! A map's solids as they stand now. Drawing, collision, rays and light all read them here.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::compile::blueprint::Blueprint;
use super::compile::compiler::{Compiler, Passing};
use super::compile::fault::Fault;
use super::leaf::Leaf;
use super::mover::{Motion, Mover, Slide};
use super::plot::{Edge, Piece, Plot};
use super::plots::{PlotId, Plots};
use super::pyramid::{Block, Pyramid, Summary};
use super::repaints::Repaints;
use super::solid::{Address, Anchor, Clearance, Solid, Stack};
use crate::grid::{self, Area, Footprint, Side};
use crate::map::{Cell, Cells, Map};
use crate::math::{self, Axis, Point};

#[derive(Clone)]
pub struct Terrain {
    pub blueprint: Blueprint,
    /// Doors, lifts and push walls that are not at rest. Ordered, so that ticks repeat exactly.
    pub movers: BTreeMap<Anchor, Mover>,
    /// The locks that have been changed since the map gave them.
    pub locks: BTreeMap<Anchor, Option<String>>,
    /// How far through the last tick movers are drawn.
    pub blend: f32,
    pub repaints: Repaints,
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
    /// As light is baked: at rest, but with doors at the nearest third of their way.
    Lit,
}

/// What is known of a block of cells.
#[derive(Clone, Copy)]
pub struct Region {
    /// It covers the cells beside the block too. So rays never leap right up to a wall, and the air
    /// that they are last known to be in is that which the wall looks into.
    pub clearance: Clearance,
    /// The plain plot that all of its cells have, if they do.
    only: Option<PlotId>,
}

/// The solids over one point.
#[derive(Clone, Copy)]
pub struct Spot<'a> {
    pub cell: (i32, i32),
    pub piece: &'a Piece,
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
    /// # Errors
    /// With at least one fault, if the map's shapes and storeys break a rule or a limit.
    pub fn new(map: &Map) -> Result<Self, Vec<Fault>> {
        let (terrain, faults) = Self::compiled(Blueprint::new(map).map_err(|fault| vec![fault])?, None);
        if faults.is_empty() { Ok(terrain) } else { Err(faults) }
    }

    /// `shape_ceilings` are those of an earlier terrain, since edits do not change them.
    pub fn compiled(blueprint: Blueprint, shape_ceilings: Option<Vec<f64>>) -> (Self, Vec<Fault>) {
        let bounds = blueprint.ground().bounds();
        let mut terrain = Self {
            movers: BTreeMap::new(),
            locks: BTreeMap::new(),
            blend: 1.0,
            repaints: Repaints::default(),
            plots: Plots::new(),
            ids: vec![PlotId::VOID; blueprint.ground().indices.len()],
            sliding: BTreeMap::new(),
            regions: Pyramid::new(bounds, 1),
            blueprint,
        };
        let mut compiler = Compiler::default();
        if !terrain.is_one_grid() {
            compiler.survey(&mut terrain.blueprint, bounds);
            match shape_ceilings {
                Some(ceilings) => terrain.blueprint.shape_ceilings = ceilings,
                None => compiler.survey_shapes(&mut terrain.blueprint),
            }
        }
        terrain.compile(&mut compiler, bounds);
        (terrain, compiler.faults)
    }

    /// Calls `light` while the cells that push walls are passing over are floors, as which they are lit.
    pub fn as_lit<T>(&mut self, light: impl FnOnce(&Self) -> T) -> T {
        let floors: Vec<_> =
            self.slides().map(|(address, slide)| (address, Some(slide.under.clone()))).collect();
        let walls: Vec<_> =
            floors.iter().map(|&(address, _)| (address, self.blueprint.cell(address).cloned())).collect();
        floors.into_iter().for_each(|(address, floor)| drop(self.set(address, floor)));
        let lit = light(self);
        walls.into_iter().for_each(|(address, wall)| drop(self.set(address, wall)));
        lit
    }

    fn slides(&self) -> impl Iterator<Item = (Address, &Slide)> {
        self.movers.iter().filter_map(|(&anchor, mover)| match (anchor, &mover.motion) {
            (Anchor::Cell(address), Motion::Slide(slide)) => Some((address, &**slide)),
            _ => None,
        })
    }

    /// The ground's grid.
    pub fn cells(&self) -> &Cells {
        self.blueprint.ground()
    }

    /// Whether it has no storey and no shape.
    pub fn is_one_grid(&self) -> bool {
        self.blueprint.coverage.is_empty()
    }

    pub fn bounds(&self) -> Area {
        self.cells().bounds()
    }

    /// Replaces a cell with a valid one, and says what does not go together there now. On a storey
    /// it is one that is not void.
    pub fn set(
        &mut self,
        address @ Address { cell: (x, y), .. }: Address,
        cell: Option<Cell>,
    ) -> Option<Fault> {
        let mut compiler = Compiler::default();
        self.blueprint.set(address, cell);
        if !self.is_one_grid() {
            compiler.survey(&mut self.blueprint, Area::cell(x, y));
        }
        self.compile(&mut compiler, Area::cell(x, y).grown(1).clamped(self.bounds()));
        compiler.faults.pop()
    }

    /// Works out the plots of an area, and the regions over them.
    fn compile(&mut self, compiler: &mut Compiler, area: Area) {
        /// How many kinds of cell can take turns without being compiled anew.
        const REMEMBERED: usize = 64;
        let Self { blueprint, plots, ids, regions, .. } = self;
        let (cells, coverage) = (blueprint.ground(), &blueprint.coverage);
        let any_roof = !coverage.is_empty() || cells.kinds.iter().any(Cell::is_roofed);
        let (mut known, mut covered, mut key) = ([None; REMEMBERED], FxHashMap::default(), Vec::new());
        area.cells().for_each(|at @ (x, y)| {
            let offset = y as usize * cells.width + x as usize;
            let ceiling = |storey| blueprint.highest_ceiling(Address { cell: at, storey });
            let id = if coverage.head(at) != 0 {
                Compiler::key(blueprint, at, &mut key);
                key.extend(blueprint.grids_over(at).map(|storey| (ceiling(storey) as f32).to_bits()));
                covered.get(&key).copied().unwrap_or_else(|| {
                    let id =
                        compiler.plot(blueprint, at, &[]).map_or(PlotId::VOID, |plot| plots.intern(plot));
                    if !coverage.cover(at).has_edges && !plots[id].is_placed {
                        covered.insert(key.clone(), id);
                    }
                    id
                })
            } else if let Some(cell) = cells.at(offset) {
                let top = cell.top_under(|| if any_roof { ceiling(0) } else { f64::NEG_INFINITY });
                let along = if cell.leaf().is_some() { cells.along(x, y, cell) } else { Axis::X };
                let (kind, key) = (cells.indices[offset], (top, along));
                match &mut known[kind as usize % REMEMBERED] {
                    Some((was, id)) if *was == (kind, key) => *id,
                    other => {
                        let stack = compiler.alone(cell, top, at);
                        other.insert(((kind, key), plots.intern(Plot::of_cell(cell, stack, along)))).1
                    }
                }
            } else {
                PlotId::VOID
            };
            plots.swap(&mut ids[offset], id);
        });
        regions.update(area.grown(1).clamped(cells.bounds()).blocks(1), |block| {
            region(cells, plots, ids, block.area())
        });
    }

    /// The block that holds the whole grid.
    pub fn root(&self) -> Block {
        self.regions.root()
    }

    /// `block` is within the root.
    pub fn region(&self, block: Block) -> Region {
        match block.shift {
            0 => {
                let id =
                    self.cells().offset(block.x, block.y).map_or(PlotId::VOID, |offset| self.ids[offset]);
                let around = self.regions.get(Block { shift: 1, x: block.x >> 1, y: block.y >> 1 });
                Region { only: self.plots[id].is_plain.then_some(id), ..around }
            }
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
        let plot = &self.plots[self.cells().offset(x, y).map_or(PlotId::VOID, |offset| self.ids[offset])];
        if plot.is_plain || matches!(pose, Pose::Rest | Pose::Lit) {
            return plot;
        }
        self.sliding.get(&(x, y)).map_or(plot, |plots| &plots[usize::from(pose == Pose::Drawn)])
    }

    /// A point that is not a number is in void.
    pub fn spot(&self, point: Point, pose: Pose) -> Spot<'_> {
        let cell = grid::cell_at(point);
        let plot = self.plot(cell, pose);
        Spot { cell, piece: &plot.pieces[plot.locate(math::sub(point, plot.origin(cell)))] }
    }

    /// The keys of one storey over a piece of a cell.
    pub fn keys<'a>(&'a self, piece: &'a Piece, address: Address) -> Option<&'a Cell> {
        if piece.parts.is_empty() && !piece.stack.solids.is_empty() && address.storey == 0 {
            return self.blueprint.cell(address);
        }
        piece.parts.iter().find(|part| part.storey == address.storey).map(|part| &part.cell)
    }

    /// The lowest floor at a point, or the top of a wall. Void has none.
    pub fn ground(&self, point: Point, pose: Pose) -> Option<f32> {
        let Spot { cell, piece } = self.spot(point, pose);
        Some(self.top(piece.stack.floors().next()?.0, cell, pose))
    }

    /// Where a solid of a cell ends, with its lift where it is.
    pub fn top(&self, solid: &Solid, cell: (i32, i32), pose: Pose) -> f32 {
        let Some((lift, mover)) = solid.lift.zip(solid.mover(cell)) else { return solid.top };
        solid.top + (lift.end as f32 - solid.top) * self.travel(mover, pose)
    }

    /// How far a mover has gone, from 0 to 1.
    pub fn travel(&self, mover: Anchor, pose: Pose) -> f32 {
        self.movers.get(&mover).map_or(0.0, |mover| match (pose, &mover.motion) {
            (Pose::Now, _) => mover.travel,
            (Pose::Drawn, _) => mover.travel_at(self.blend),
            (Pose::Lit, Motion::Door) => (mover.travel * 3.0).round() / 3.0,
            (Pose::Rest | Pose::Lit, _) => 0.0,
        })
    }

    /// How far a leaf of a cell has slid, from 0 to 1.
    pub fn opening(&self, leaf: &Leaf, cell: (i32, i32), pose: Pose) -> f32 {
        if leaf.is_door { self.travel(leaf.mover(cell), pose) } else { 0.0 }
    }

    /// Whether a leaf hides all that is behind it.
    pub fn is_opaque(&self, leaf: &Leaf) -> bool {
        self.repaints.shown(&leaf.texture).is_opaque()
    }

    /// The cells that a mover may be in.
    pub fn area_of(&self, mover: Anchor) -> Area {
        match mover {
            Anchor::Cell(Address { cell: (x, y), .. }) => Area::cell(x, y),
            Anchor::Shape(shape) => {
                Footprint::around(self.blueprint.shapes[shape as usize].points.iter().copied()).area()
            }
        }
    }

    /// Draws movers `blend` of the way from the tick before to the last.
    pub fn set_blend(&mut self, blend: f32) {
        self.blend = blend;
        self.place_push_walls();
    }

    /// Brings the plots of push walls up to date with `movers`.
    pub fn place_push_walls(&mut self) {
        let slides: Vec<_> = self.slides().collect();
        let by_cell = slides.chunk_by(|one, other| one.0.cell == other.0.cell);
        let plots = |slides| [Pose::Now, Pose::Drawn].map(|pose| self.sliding_plot(slides, pose));
        self.sliding = by_cell.map(|slides| (slides[0].0.cell, plots(slides))).collect();
    }

    /// The plot of a cell that some push walls are passing through, each on its own storey.
    fn sliding_plot(&self, slides: &[(Address, &Slide)], pose: Pose) -> Plot {
        let (cell, rest) = (slides[0].0.cell, self.plot(slides[0].0.cell, Pose::Rest));
        let passing = slides.iter().map(|&(address, slide)| {
            let (across, forwards) = (slide.pushed.across(), slide.is_forwards());
            // Neither part may be empty, or its face would show with nothing behind it.
            let travel = self.travel(Anchor::Cell(address), pose).clamp(0.001, 0.999);
            let (at, mut shift) = (if forwards { travel } else { 1.0 - travel }, [0.0; 2]);
            shift[across.index()] = at;
            let (mut wall, is_first) = (Footprint::UNIT, forwards == slide.arriving);
            *if is_first { &mut wall.max[across.index()] } else { &mut wall.min[across.index()] } = at.into();
            let face = Edge::of_side(wall.moved(grid::corner(cell)), Side::met(across, !is_first)).ends;
            let under = Cell { top: Some(slide.under_top), ..slide.under.clone() };
            Passing { storey: address.storey, face, shift, under }
        });
        let plot = Compiler::default().plot(&self.blueprint, cell, &passing.collect::<Vec<_>>());
        plot.unwrap_or_else(|| rest.clone())
    }
}

fn region(cells: &Cells, plots: &Plots, ids: &[PlotId], area: Area) -> Region {
    let id = |x, y| cells.offset(x, y).map_or(PlotId::VOID, |offset| ids[offset]);
    let first = id(area.min[0], area.min[1]);
    let mut region =
        Region { clearance: plots[first].clearance, only: plots[first].is_plain.then_some(first) };
    area.grown(1).cells().for_each(|(x, y)| {
        if id(x, y) != first {
            region.clearance = region.clearance.with(plots[id(x, y)].clearance);
            region.only = region.only.filter(|_| !area.overlaps(Area::cell(x, y)));
        }
    });
    region
}
