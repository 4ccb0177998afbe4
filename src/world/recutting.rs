//! Giving cells their plots: all of them at first, and then those that an edit bears on.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;

use super::compile::blueprint::SHELTER_REACH;
use super::compile::compiler::Compiler;
use super::compile::fault::Fault;
use super::compile::{coverage, survey};
use super::district;
use super::plots::PlotId;
use super::pose::Pose;
use super::solid::Address;
use super::terrain::Terrain;
use crate::grid::Area;
use crate::map::Cell;
use crate::math::Axis;
use crate::sorting::Inserted;

/// What came of compiling some cells again.
#[derive(Default)]
pub struct Recut {
    /// What does not go together now.
    pub faults: Vec<Fault>,
    /// Around the cells whose solids have another form.
    pub reformed: Vec<Area>,
}

/// Few areas that have all of some cells and little else: one for each district that has any.
pub fn gathered(cells: impl Iterator<Item = (i32, i32)>) -> Vec<Area> {
    let mut areas = BTreeMap::<_, Area>::new();
    for (x, y) in cells {
        let cell = Area::cell(x, y);
        areas
            .entry(cell.blocks(district::SHIFT).min)
            .and_modify(|area| *area = area.with(cell))
            .or_insert(cell);
    }
    areas.into_values().collect()
}

impl Terrain {
    /// Replaces a cell with a valid one. On a storey it is one that is not void.
    pub fn set(&mut self, address: Address, cell: Option<Cell>) -> Recut {
        self.blueprint.set(address, cell);
        self.recut(&[Area::cell(address.cell.0, address.cell.1)])
    }

    /// Follows changes to the grids within some areas.
    pub fn recut(&mut self, areas: &[Area]) -> Recut {
        let mut compiler = Compiler::default();
        areas.iter().for_each(|&area| _ = compiler.survey(&mut self.blueprint, area));
        // A cell's roof bears on the default tops beside it, and on the low walls that it may shelter.
        let is_sheltered = |&cell: &(i32, i32)| {
            let mut sectors =
                self.plot(cell, Pose::Rest).pieces.iter().flat_map(|piece| &self[piece.stack].sectors);
            sectors.any(|sector| sector.shelter.is_some())
                || self
                    .blueprint
                    .grids_over(cell)
                    .any(|storey| self.blueprint.shelter(Address { cell, storey }).is_some())
        };
        let around = areas.iter().flat_map(|area| {
            let near = area.grown(SHELTER_REACH).clamped(self.bounds()).cells();
            near.filter(move |&(x, y)| !area.overlaps(Area::cell(x, y))).filter(is_sheltered)
        });
        let areas: Vec<_> =
            areas.iter().map(|area| area.grown(1).clamped(self.bounds())).chain(gathered(around)).collect();
        self.compile_all(compiler, &areas)
    }

    /// Follows changes to the keys of some shapes, whose outlines are as they were.
    pub fn recut_shapes(&mut self, numbers: &[u32]) -> Recut {
        let (mut compiler, mut stale) = (Compiler::default(), BTreeSet::new());
        let mut areas = self.areas_of(numbers.iter().copied());
        for area in &mut areas {
            let has_new_ceilings = compiler.survey(&mut self.blueprint, *area);
            *area = area.grown(1).clamped(self.bounds());
            // A pane takes its heights from one place, and a shape its default top from all that it touches.
            let is_stale =
                |&number: &u32| has_new_ceilings || self.blueprint.shapes[number as usize].leaf().is_some();
            let edges =
                area.cells().flat_map(|cell| self.blueprint.coverage.edges(cell)).map(|edge| edge.shape);
            stale.extend(
                area.cells()
                    .flat_map(|cell| self.blueprint.coverage.shapes_over(cell))
                    .chain(edges)
                    .filter(is_stale),
            );
        }
        let mut highest: BTreeMap<u32, f64> =
            stale.iter().map(|&number| (number, f64::NEG_INFINITY)).inserted();
        let cells = self.areas_of(stale.iter().copied()).into_iter().flat_map(Area::cells);
        survey::around_shapes(&self.blueprint, cells, |number, ceiling| {
            highest.entry(number).and_modify(|highest| *highest = highest.max(ceiling));
        });
        highest.retain(|&number, ceiling| {
            let was = std::mem::replace(&mut self.blueprint.shape_ceilings[number as usize], *ceiling);
            was != *ceiling || self.blueprint.shapes[number as usize].leaf().is_some()
        });
        areas.extend(self.areas_of(highest.into_keys()));
        self.compile_all(compiler, &areas)
    }

    /// Those that some shapes lie over or touch.
    pub fn areas_of(&self, numbers: impl Iterator<Item = u32>) -> Vec<Area> {
        gathered(
            numbers.flat_map(|number| {
                coverage::cells_of(&self.blueprint.shapes[number as usize], self.bounds())
            }),
        )
    }

    fn compile_all(&mut self, mut compiler: Compiler, areas: &[Area]) -> Recut {
        let reformed = areas.iter().filter_map(|&area| self.compile(&mut compiler, area)).collect();
        Recut { faults: self.finish(compiler), reformed }
    }

    /// Works out the plots of an area. It gives the part of that whose solids have another form than before.
    pub(super) fn compile(&mut self, compiler: &mut Compiler, area: Area) -> Option<Area> {
        /// How many kinds of cell can take turns without being looked up.
        const REMEMBERED: usize = 64;
        let Self { blueprint, plots, ids, machinery, .. } = self;
        let (cells, coverage) = (blueprint.ground(), &blueprint.coverage);
        // Looking at a few cells is quicker than looking at all the kinds.
        let any = |test: fn(&Cell) -> bool| {
            area.size().iter().product::<usize>() < cells.kinds.len() || cells.kinds.iter().any(test)
        };
        let (any_roof, any_slope) = (!coverage.is_empty() || any(Cell::has_slab), any(Cell::has_slopes));
        let (mut recent, mut known) = ([None; REMEMBERED], FxHashMap::default());
        let (mut covered, mut key, mut reformed, mut last) =
            (FxHashMap::default(), Vec::new(), None::<Area>, None);
        area.cells().for_each(|at @ (x, y)| {
            let (offset, ground) = (y as usize * cells.width + x as usize, Address { cell: at, storey: 0 });
            let ceiling = |storey| blueprint.highest_ceiling(Address { storey, ..ground });
            let id = if coverage.head(at) != 0
                || any_slope && cells.at(offset).is_some_and(Cell::has_slopes)
                || any_roof && blueprint.shelter(ground).is_some()
            {
                Compiler::key(blueprint, at, &mut key);
                key.extend(blueprint.grids_over(at).map(|storey| (ceiling(storey) as f32).to_bits()));
                covered.get(&key).copied().unwrap_or_else(|| {
                    let plot = compiler.plot(blueprint, &mut plots.stacks, at, &[]);
                    let id = plot.map_or(PlotId::VOID, |plot| plots.intern(plot));
                    if !coverage.cover(at).has_edges && !plots[id].is_placed && !compiler.is_local {
                        covered.insert(key.clone(), id);
                    }
                    id
                })
            } else if let Some(cell) = cells.at(offset) {
                let top = cell.top_under(|| if any_roof { ceiling(0) } else { f64::NEG_INFINITY });
                let along = if cell.leaf().is_some() { cells.along(x, y, cell) } else { Axis::X };
                let key @ (kind, ..) = (cells.indices[offset], top.to_bits(), along);
                match &mut recent[kind as usize % REMEMBERED] {
                    Some((was, id)) if *was == key => *id,
                    other => {
                        let id = known.entry(key).or_insert_with(|| {
                            let plot = compiler.alone(blueprint, &mut plots.stacks, at, along);
                            plots.intern(plot)
                        });
                        other.insert((key, *id)).1
                    }
                }
            } else {
                PlotId::VOID
            };
            let pair = (ids[offset], id);
            last.take_if(|(known, _)| *known != pair);
            if !last
                .get_or_insert_with(|| (pair, plots[pair.0].has_form_of(&plots[id], [&plots.stacks; 2])))
                .1
            {
                reformed = Some(reformed.map_or(Area::cell(x, y), |area| area.with(Area::cell(x, y))));
            }
            machinery.is_stale |= pair.0 != id && (plots.moves(pair.0) || plots.moves(id));
            plots.swap(&mut ids[offset], id);
        });
        self.reindex(area);
        reformed
    }

    /// Ends a compiler's work, and gives the faults that it found.
    pub(super) fn finish(&mut self, compiler: Compiler) -> Vec<Fault> {
        self.buried.extend(compiler.buried);
        self.plots.sweep();
        self.fit_machinery();
        self.place_lifts();
        compiler.faults
    }
}
