//! Finding the highest ceilings, which default tops go by.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::blueprint::{Blueprint, Ceilings};
use super::bsp::{self, SNAP, Tree};
use super::compiler::Compiler;
use super::coverage::EdgeId;
use crate::grid::{Area, Footprint};
use crate::world::solid::Address;

impl Compiler {
    /// Works out the highest ceilings of an area, and says whether any has changed. A lone grid keeps
    /// none, since its cells tell them.
    pub fn survey(&mut self, blueprint: &mut Blueprint, area: Area) -> bool {
        let (mut known, mut key) = (FxHashMap::<Vec<u32>, Option<Ceilings>>::default(), Vec::new());
        let (is_kept, mut is_changed) = (!blueprint.ceilings.is_empty(), false);
        for cell @ (x, y) in area.cells().take_while(|_| is_kept) {
            Self::key(blueprint, cell, &mut key);
            let ceilings = known.get(&key).cloned().unwrap_or_else(|| {
                let ceilings = self.ceilings(blueprint, cell);
                let slopes = |storey| {
                    blueprint.cell(Address { cell, storey }).is_some_and(|it| it.ceiling_slope.is_some())
                };
                if !blueprint.coverage.cover(cell).has_edges && !blueprint.grids_over(cell).any(slopes) {
                    known.insert(key.clone(), ceilings.clone());
                }
                ceilings
            });
            let offset = y as usize * blueprint.ground().width + x as usize;
            is_changed |= blueprint.ceilings[offset] != ceilings;
            blueprint.ceilings[offset] = ceilings;
        }
        is_changed
    }

    fn ceilings(&mut self, blueprint: &Blueprint, cell: (i32, i32)) -> Option<Ceilings> {
        let (_, _, tree) = self.cut_up(blueprint, cell, &[], false)?;
        let (mut ceilings, mut pending) = (Vec::<(u8, f64)>::new(), vec![&tree]);
        while let Some(Tree { polygon, cut }) = pending.pop() {
            if let Some(cut) = cut {
                pending.extend(&cut.2);
                continue;
            }
            let laying = self.laying(blueprint, cell, bsp::middle(polygon))?;
            for sector in laying.sectors.iter().filter(|sector| sector.keys.has_slab()) {
                let peak = blueprint.ceiling_peak(cell, sector);
                match ceilings.iter_mut().find(|(storey, _)| *storey == sector.storey) {
                    Some((_, highest)) => *highest = highest.max(peak),
                    None => ceilings.push((sector.storey, peak)),
                }
            }
        }
        Some(Arc::new(ceilings))
    }
}

/// The shapes that lie over a cell or run through it. Some come more than once.
pub fn shapes_in(blueprint: &Blueprint, cell: (i32, i32)) -> impl Iterator<Item = u32> {
    let enters = move |edge: &&EdgeId| {
        let line = blueprint.shapes[edge.shape as usize].edge(edge.number as usize);
        bsp::clip(line, Footprint::of_cell(cell.0, cell.1), -SNAP).is_some()
    };
    let edges = if blueprint.coverage.cover(cell).has_edges { blueprint.coverage.edges(cell) } else { &[] };
    blueprint.coverage.shapes_over(cell).chain(edges.iter().filter(enters).map(|edge| edge.shape))
}

/// Tells `found` the highest ceiling in and beside each of some cells, for each shape that is in it.
pub fn around_shapes(
    blueprint: &Blueprint,
    cells: impl Iterator<Item = (i32, i32)>,
    mut found: impl FnMut(u32, f64),
) {
    for cell in cells.filter(|&cell| blueprint.coverage.head(cell) != 0) {
        let mut last = None;
        for shape in shapes_in(blueprint, cell) {
            let base = blueprint.shapes[shape as usize].base;
            last.take_if(|&mut (own, _)| own != base);
            let highest = || blueprint.highest_ceiling(Address { cell, storey: blueprint.storey(base) });
            found(shape, last.get_or_insert_with(|| (base, highest())).1);
        }
    }
}
