//! A level's sectors as they stand now, and the indexes that find them. Drawing, collision, rays and
//! light all read them here.

use std::collections::BTreeMap;
use std::ops::Index;
use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashSet;

use super::compile::blueprint::Blueprint;
use super::compile::compiler::Compiler;
use super::compile::fault::Fault;
use super::compile::survey;
use super::district::{self, District};
use super::leaf::Leaf;
use super::machinery::Machinery;
use super::mover::Mover;
use super::plot::Plot;
use super::plots::{PlotId, Plots};
use super::pose::Pose;
use super::pyramid::{Block, Pyramid, Summary};
use super::repaints::Repaints;
use super::solid::{Anchor, Clearance};
use super::stack::Stack;
use super::stacks::StackId;
use crate::grid::{self, Area};
use crate::map::{Cells, Map};
use crate::math::{self, Point};
use crate::old_rules::Edition;

#[derive(Clone)]
pub struct Terrain {
    pub blueprint: Blueprint,
    /// Doors, lifts and push walls that are not at rest. Ordered, so that ticks repeat exactly.
    pub movers: BTreeMap<Anchor, Mover>,
    /// The locks that have been changed since the map gave them.
    pub locks: BTreeMap<Anchor, Option<String>>,
    pub machinery: Machinery,
    /// How far through the last tick movers are drawn.
    pub blend: f32,
    pub repaints: Repaints,
    pub(super) plots: Plots,
    /// Each cell's plot at rest, in rows.
    pub(super) ids: Vec<PlotId>,
    /// The plots of the cells that a push wall is between: now, and as drawn.
    pub(super) sliding: BTreeMap<(i32, i32), [PlotId; 2]>,
    /// See [`Compiler::buried`].
    pub(super) buried: FxHashSet<u32>,
    /// From the districts up.
    regions: Pyramid<Region>,
    /// In rows. Each is made when it is first needed.
    districts: Vec<OnceLock<Arc<District>>>,
}

/// What is known of a block of cells.
#[derive(Clone, Copy)]
pub struct Region {
    /// It covers the cells beside the block too. So rays never leap right up to a wall, and the air
    /// that they are last known to be in is that which the wall looks into.
    pub clearance: Clearance,
    /// The stack that covers all of it, if one does and nothing in it moves.
    pub only: Option<StackId>,
}

/// What stands over one point.
#[derive(Clone, Copy)]
pub struct Spot<'a> {
    pub cell: (i32, i32),
    pub stack: &'a Stack,
}

impl Summary for Region {
    const EMPTY: Self = Self { clearance: Clearance::EMPTY, only: Some(StackId::VOID) };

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
        Self::under(map, Edition::LATEST)
    }

    /// # Errors
    /// As for `new`.
    pub fn under(map: &Map, edition: Edition) -> Result<Self, Vec<Fault>> {
        let (terrain, faults) =
            Self::compiled(Blueprint::new(map, edition).map_err(|fault| vec![fault])?, None);
        if faults.is_empty() { Ok(terrain) } else { Err(faults) }
    }

    /// `shape_ceilings` are those of an earlier terrain, since edits of cells do not change them.
    pub fn compiled(mut blueprint: Blueprint, shape_ceilings: Option<Vec<f64>>) -> (Self, Vec<Fault>) {
        let (bounds, mut compiler) = (blueprint.ground().bounds(), Compiler::default());
        compiler.survey(&mut blueprint, bounds);
        blueprint.shape_ceilings = shape_ceilings.unwrap_or_else(|| {
            let mut highest = vec![f64::NEG_INFINITY; blueprint.shapes.len()];
            let cells = bounds.cells().take_while(|_| !blueprint.shapes.is_empty());
            survey::around_shapes(&blueprint, cells, |shape, ceiling| {
                highest[shape as usize] = highest[shape as usize].max(ceiling);
            });
            highest
        });
        let [across, down] = bounds.blocks(district::SHIFT).size();
        let mut terrain = Self {
            movers: BTreeMap::new(),
            locks: BTreeMap::new(),
            machinery: Machinery::default(),
            blend: 1.0,
            repaints: Repaints::default(),
            plots: Plots::new(),
            ids: vec![PlotId::VOID; blueprint.ground().indices.len()],
            sliding: BTreeMap::new(),
            buried: FxHashSet::default(),
            regions: Pyramid::new(bounds, district::SHIFT),
            districts: vec![OnceLock::new(); across * down],
            blueprint,
        };
        terrain.compile(&mut compiler, bounds);
        let faults = terrain.finish(compiler);
        (terrain, faults)
    }

    /// The ground's grid.
    pub fn cells(&self) -> &Cells {
        self.blueprint.ground()
    }

    pub fn bounds(&self) -> Area {
        self.cells().bounds()
    }

    /// Brings the eye's index up to date with the plots of an area of the grid.
    pub(super) fn reindex(&mut self, area: Area) {
        self.update_regions(area);
        self.forget_districts(area);
    }

    pub(super) fn update_regions(&mut self, area: Area) {
        let Self { blueprint, plots, ids, regions, .. } = self;
        let cells = blueprint.ground();
        regions.update(area.grown(1).clamped(cells.bounds()).blocks(district::SHIFT), |block| {
            region(cells, plots, ids, block.area())
        });
    }

    pub(super) fn forget_districts(&mut self, area: Area) {
        for (x, y) in area.grown(1).clamped(self.bounds()).blocks(district::SHIFT).cells() {
            let offset = self.district_offset(x, y);
            self.districts[offset].take();
        }
    }

    fn district_offset(&self, x: i32, y: i32) -> usize {
        y as usize * self.cells().width.div_ceil(1 << district::SHIFT) + x as usize
    }

    /// `block` is of a district's size, and has some of the grid.
    pub fn district(&self, block: Block) -> &District {
        self.districts[self.district_offset(block.x, block.y)]
            .get_or_init(|| District::new(self, block.area()).into())
    }

    /// Makes the districts of a level that is not vast, so that no frame has to.
    pub fn make_districts(&self) {
        const MOST: usize = 1024;
        let places =
            self.bounds().blocks(district::SHIFT).cells().take_while(|_| self.districts.len() <= MOST);
        let blocks = places.map(|(x, y)| Block { shift: district::SHIFT, x, y });
        blocks.filter(|&block| self.region(block).only.is_none()).for_each(|block| _ = self.district(block));
    }

    /// The block that holds the whole grid.
    pub fn root(&self) -> Block {
        self.regions.root()
    }

    /// `block` is within the root, and no smaller than a district.
    pub fn region(&self, block: Block) -> Region {
        self.regions.get(block)
    }

    #[inline]
    fn id(&self, (x, y): (i32, i32)) -> PlotId {
        self.cells().offset(x, y).map_or(PlotId::VOID, |offset| self.ids[offset])
    }

    /// The room that a cell leaves for rays, wherever its lifts are.
    pub fn clearance(&self, cell: (i32, i32)) -> Clearance {
        self.plots.clearance(self.id(cell))
    }

    /// Whether moves can reach anything in a cell.
    pub fn moves_in(&self, cell: (i32, i32)) -> bool {
        self.plots.moves(self.id(cell))
    }

    pub(super) fn measure_again(&mut self, cells: &[(i32, i32)]) {
        cells.iter().for_each(|&cell| self.plots.measure_again(self.id(cell)));
    }

    /// Whether there may be any.
    pub fn has_water(&self) -> bool {
        self.plots.stacks.has_water
    }

    #[cfg(feature = "game")]
    pub fn has_lifts(&self) -> bool {
        self.plots.stacks.has_lifts
    }

    pub fn has_conveyors(&self) -> bool {
        self.plots.stacks.has_conveyors
    }

    /// The plot of any cell, on the grid or off it.
    #[inline]
    pub fn plot(&self, cell: (i32, i32), pose: Pose) -> &Plot {
        let plot = &self.plots[self.id(cell)];
        if plot.is_plain || matches!(pose, Pose::Rest | Pose::Lit) {
            return plot;
        }
        self.sliding.get(&cell).map_or(plot, |ids| &self.plots[ids[usize::from(pose == Pose::Drawn)]])
    }

    /// Whether light falls on a cell just as on that of another terrain.
    pub fn has_form_of(&self, other: &Self, cell: (i32, i32)) -> bool {
        self.plot(cell, Pose::Rest)
            .has_form_of(other.plot(cell, Pose::Rest), [&self.plots.stacks, &other.plots.stacks])
    }

    /// A point that is not a number is in void.
    #[inline]
    pub fn spot(&self, point: Point, pose: Pose) -> Spot<'_> {
        Spot { cell: grid::cell_at(point), stack: &self[self.stack_at(point, pose)] }
    }

    #[inline]
    pub fn stack_at(&self, point: Point, pose: Pose) -> StackId {
        let cell = grid::cell_at(point);
        let plot = self.plot(cell, pose);
        plot.pieces[plot.locate(math::sub(point, plot.origin(cell)))].stack
    }

    /// The lowest floor at a point, or the top of a wall. Void has none.
    pub fn ground(&self, point: Point, pose: Pose) -> Option<f32> {
        Some(self.spot(point, pose).stack.ground()?.upside(pose).at(point) as f32)
    }

    /// Whether a leaf hides all that is behind it.
    pub fn is_opaque(&self, leaf: &Leaf) -> bool {
        !leaf.is_barrier && self.repaints.shown(&leaf.texture).is_opaque()
    }
}

impl Index<StackId> for Terrain {
    type Output = Stack;

    fn index(&self, id: StackId) -> &Stack {
        &self.plots.stacks[id]
    }
}

fn region(cells: &Cells, plots: &Plots, ids: &[PlotId], area: Area) -> Region {
    let id = |x, y| cells.offset(x, y).map_or(PlotId::VOID, |offset| ids[offset]);
    let first = id(area.min[0], area.min[1]);
    let only = plots[first].is_plain.then(|| plots[first].pieces[0].stack);
    let mut region = Region { clearance: plots.clearance(first), only };
    area.grown(1).cells().for_each(|(x, y)| {
        if id(x, y) != first {
            region.clearance = region.clearance.with(plots.clearance(id(x, y)));
            region.only = region.only.filter(|_| !area.overlaps(Area::cell(x, y)));
        }
    });
    region
}
