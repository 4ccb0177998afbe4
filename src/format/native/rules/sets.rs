//! Finds the `set`s that the level would refuse, where only its shapes and storeys show that.

use std::cell::Cell;

use crate::error::Error;
use crate::format::Purpose;
use crate::map::rules::Rules;
use crate::map::trigger::Action;
use crate::map::{CellKey, Map};
use crate::world::terrain::Terrain;

/// The cells that may be compiled for one level's trials, where a point counts for [`POINT_COST`]. Play
/// tells of any `set` that is left untried.
const BUDGET: usize = 200_000;
const POINT_COST: usize = 24;

/// Tries changes on copies of a level.
pub struct Trials<'a> {
    map: &'a Map,
    spent: Cell<usize>,
}

impl<'a> Trials<'a> {
    pub fn new(map: &'a Map, purpose: Purpose) -> Self {
        Self { map, spent: Cell::new(if purpose == Purpose::Revise { BUDGET } else { 0 }) }
    }

    /// Why the level breaks a rule once all that has a name is given some keys, unless another `set` may prevent that.
    pub fn fault(&self, name: &str, keys: &[CellKey], rules: &Rules) -> Option<Error> {
        let map = self.map;
        let slopes = keys.iter().filter_map(CellKey::height).any(|(_, slope)| slope.is_some());
        if map.is_one_level_grid() && !slopes || keys.iter().all(is_only_a_look) {
            return None;
        }
        let points: usize = map.shapes.iter().map(|shape| shape.points.len()).sum();
        let cells: usize = map.grids().map(|(_, cells)| cells.indices.len()).sum();
        self.spent.set(self.spent.get().saturating_add(cells + POINT_COST * points));
        if self.spent.get() > BUDGET {
            return None;
        }
        let mut changed = map.clone();
        let grids = changed.storeys.iter_mut().map(|storey| &mut storey.cells).chain([&mut changed.cells]);
        for cell in grids.flat_map(|cells| &mut cells.kinds).filter(|cell| cell.name == name) {
            *cell = cell.with(keys);
        }
        for shape in changed.shapes.iter_mut().filter(|shape| shape.name() == name) {
            *shape = shape.with(keys);
        }
        let fault = Error::from(Terrain::new(&changed).err()?.first()?);
        let may_prevent = |action: &Action| {
            let Action::Set(other, others) = action else { return false };
            let is_overridden =
                |key: &CellKey| other == name && keys.iter().any(|own| own.name() == key.name());
            others.iter().any(|key| !is_only_a_look(key) && !is_overridden(key))
        };
        let mut actions = rules.triggers.iter().flat_map(|trigger| &trigger.actions);
        (!actions.any(may_prevent) && Terrain::new(map).is_ok()).then_some(fault)
    }
}

/// Whether it leaves every solid as it is.
fn is_only_a_look(key: &CellKey) -> bool {
    use CellKey::{ByHand, Damage, Floor, Light, Lock, Name, Roof, Side};
    matches!(key, Floor(Some(_)) | Side(_) | Roof(_) | Light(_) | Lock(_) | Name(_) | Damage(_) | ByHand(_))
}
