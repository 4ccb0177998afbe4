//! How rules 1 and 2 carry out a `set`: cell by cell, over as many ticks as that takes.

use crate::CellKey;
use crate::game::play::level::Level;

/// What compiling the shapes again counts as.
const SHAPES_COST: usize = 64;

impl Level {
    /// Goes on after the cells that are `done`, and says whether it is finished.
    pub(crate) fn set_in_turns(
        &mut self,
        name: &str,
        keys: &[CellKey],
        done: &mut usize,
        budget: &mut usize,
    ) -> bool {
        let is_renamed = keys.iter().any(|key| matches!(key, CellKey::Name(new) if new != name));
        let (cells, first) = (self.cells_named(name), *done);
        let share = (*budget).max(1).min(cells.len().saturating_sub(first));
        for &(base, (x, y)) in cells.iter().skip(first).take(share) {
            let changed = match base {
                None => self.world.set_cell(x, y, self.world.cell(x, y).map(|cell| cell.with(keys))),
                Some(base) => self.world.set_storey_cell(
                    base,
                    x,
                    y,
                    self.world.storey_cell(base, x, y).map(|cell| cell.with(keys)),
                ),
            };
            *done += usize::from(!is_renamed || changed.is_err());
        }
        *budget = budget.saturating_sub(share + self.search_cost());
        if first + share < cells.len() {
            return false;
        }
        if self.world.shapes().iter().any(|shape| shape.name() == name) {
            let shapes = self
                .world
                .shapes()
                .iter()
                .map(|shape| if shape.name() == name { shape.with(keys) } else { shape.clone() });
            let _ = self.world.set_shapes(shapes.collect());
            *budget = budget.saturating_sub(SHAPES_COST * (1 + self.search_cost()));
        }
        true
    }
}
