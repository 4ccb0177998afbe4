//! Changing the keys of cells and shapes in a running world, at the cost of what changes.

use std::sync::Arc;

use super::baking::Change;
use super::mover::Motion;
#[cfg(feature = "game")]
use super::pose::Pose;
use super::recutting::Recut;
#[cfg(feature = "game")]
use super::recutting::gathered;
use super::solid::{Address, Anchor};
use super::state::World;
use crate::error::{Error, Result};
use crate::grid::Area;
use crate::map::{Cell, CellKey, Shape};
use crate::physics::tenants::Tenants;

impl World {
    /// Replaces a cell of the ground. `None` makes it void. If its solids change their form, the light
    /// around it is baked again. Shapes and storeys still lie over it. A door or lift there starts at
    /// rest, and a push wall that was passing through is gone. A body that no longer fits goes to the nearest room.
    ///
    /// # Errors
    /// If (x, y) is off the grid, or the cell breaks a rule of the map format or leaves a body with no room
    /// anywhere. It is then left as it was.
    pub fn set_cell(&mut self, x: i32, y: i32, cell: Option<Cell>) -> Result<()> {
        self.edit_cell(Address { cell: (x, y), storey: 0 }, cell)
    }

    /// On a storey, neither the old cell nor the new is void.
    pub(super) fn edit_cell(&mut self, address: Address, cell: Option<Cell>) -> Result<()> {
        let Address { cell: (x, y), storey } = address;
        let blueprint = &self.terrain.blueprint;
        blueprint.ground().checked_offset(x, y, cell.as_ref(), blueprint.placing(storey))?;
        let (tenants, is_new) = (Tenants::of(self, &[Area::cell(x, y)], &[]), |cell| cell == (x, y));
        let blueprint = &mut self.terrain.blueprint;
        let (was, was_bare) = (blueprint.cell(address).cloned(), blueprint.bare.remove(&address));
        let Recut { faults, reformed } = self.terrain.set(address, cell);
        if let Err(cause) =
            faults.last().map_or_else(|| tenants.check(self, &is_new), |fault| Err(fault.into()))
        {
            self.terrain.blueprint.bare.extend(was_bare.then_some(address));
            self.terrain.set(address, was);
            self.terrain.place_movers();
            return Err(cause);
        }
        self.stop_movers(&[address]);
        self.follow(&[Area::cell(x, y)], &reformed);
        tenants.rehouse(self, &is_new);
        Ok(())
    }

    /// Replaces a cell on the grid with a valid one, and bakes the light around it again whatever has changed.
    pub(crate) fn replace_cell(&mut self, address: Address, cell: Option<Cell>) {
        let (area, mut reformed) =
            (Area::cell(address.cell.0, address.cell.1), self.terrain.set(address, cell).reformed);
        reformed.push(area.grown(1));
        self.follow(&[area], &reformed);
    }

    /// Lays some keys over all the cells and shapes of a name, and gives the number of cells that that bears on.
    ///
    /// # Errors
    /// If that breaks a rule of the map format anywhere, or leaves a body or a sleeper with no room. All is then left as it was.
    #[cfg(feature = "game")]
    pub(crate) fn set_named(
        &mut self,
        name: &str,
        keys: &[CellKey],
        sleepers: &[crate::physics::Sleeper],
    ) -> Result<usize> {
        let (blueprint, mut kinds) = (&self.terrain.blueprint, Vec::new());
        for (storey, grid) in (0..).zip(&blueprint.storeys) {
            for (number, kind) in grid.cells.kinds.iter().enumerate().filter(|(_, kind)| kind.name == name) {
                let changed = kind.with(keys);
                changed.validate(blueprint.placing(storey))?;
                kinds.push((storey, number, changed));
            }
        }
        let is_named = |address: &Address| blueprint.cell(*address).is_some_and(|cell| cell.name == name);
        let anchors = self.terrain.movers.keys().chain(self.terrain.locks.keys());
        let cells = anchors
            .filter_map(|&anchor| if let Anchor::Cell(address) = anchor { Some(address) } else { None });
        let stopped: Vec<_> = cells.filter(is_named).collect();
        let areas =
            gathered(blueprint.storeys.iter().flat_map(|grid| grid.cells.named(name)).map(|(cell, _)| cell));
        let shapes = (0..).zip(blueprint.shapes.iter()).filter(|(_, shape)| shape.name() == name);
        let shapes: Vec<_> = shapes.map(|(number, shape)| (number, shape.with(keys))).collect();
        let cost =
            areas.iter().map(|area| area.size().iter().product::<usize>()).sum::<usize>() + shapes.len();

        let changed = [&areas[..], &self.extents(&shapes)].concat();
        let (tenants, is_new) =
            (Tenants::of(self, &changed, sleepers), crate::physics::tenants::within(&changed));
        // A height that is set replaces wherever moves have taken it, and the rest stay.
        let was =
            (!self.terrain.machinery.named(name).is_empty()).then(|| self.terrain.machinery.pistons.clone());
        let is_set = |plane| keys.iter().any(|key| key.height().is_some_and(|(own, _)| own == plane));
        self.terrain.machinery.reset(name, [0, 1, 2].map(is_set));
        let renamed = CellKey::new_name(keys).filter(|_| was.is_some());
        let mut renamed = renamed.map(|new| (self.terrain.machinery.pistons.clone(), new));
        let mut check = |world: &mut Self| {
            renamed
                .take()
                .into_iter()
                .for_each(|(pistons, new)| world.terrain.machinery.rename(pistons, name, new));
            world.terrain.fit_machinery();
            world.terrain.place_lifts();
            tenants.check(world, &is_new)
        };
        let mut swap = |world: &mut Self| {
            for (storey, number, kind) in &mut kinds {
                std::mem::swap(
                    &mut world.terrain.blueprint.storeys[usize::from(*storey)].cells.kinds[*number],
                    kind,
                );
            }
            world.terrain.recut(&areas)
        };
        let Recut { faults, reformed } = swap(self);
        if let Err(cause) =
            faults.first().map_or_else(|| self.reshape(shapes, &mut check), |fault| Err(Error::from(fault)))
        {
            swap(self);
            if let Some(pistons) = was {
                (self.terrain.machinery.pistons, self.terrain.machinery.is_stale) = (pistons, true);
                self.terrain.fit_machinery();
            }
            self.terrain.place_movers();
            self.follow(&areas, &reformed);
            return Err(cause);
        }
        self.stop_movers(&stopped);
        self.follow(&areas, &reformed);
        self.disturbed = changed.iter().copied().chain(self.disturbed).reduce(Area::with);
        tenants.rehouse(self, &is_new);
        Ok(cost)
    }

    /// Takes the light of the cells and shapes of a name a share of the way to a level. All that moves there goes on.
    #[cfg(feature = "game")]
    pub(crate) fn fade_named(&mut self, name: &str, level: f64, share: f64) {
        let faded = |old: f64| (level - (level - old) * (1.0 - share)).clamp(0.0, 1.0);
        let areas = (0..).zip(self.shapes()).filter(|(_, shape)| shape.name() == name && !shape.is_line());
        let shapes = areas.map(|(number, shape)| {
            let ([x, y], storey) = (shape.middle(), self.terrain.blueprint.storey(shape.base));
            let there = self.terrain.spot([x, y], Pose::Rest).stack.sector(storey);
            let old = there.map_or_else(Cell::default, |it| it.keys.clone()).with(&shape.keys).light;
            (number, shape.with(&[CellKey::Light(faded(old))]))
        });
        let (shapes, storeys) = (shapes.collect(), &mut self.terrain.blueprint.storeys);
        let kinds = storeys.iter_mut().flat_map(|storey| &mut storey.cells.kinds);
        kinds.filter(|kind| kind.name == name).for_each(|kind| kind.light = faded(kind.light));
        let areas = gathered(storeys.iter().flat_map(|grid| grid.cells.named(name)).map(|(cell, _)| cell));
        let reformed = self.terrain.recut(&areas).reformed;
        self.follow(&areas, &reformed);
        let going = (self.terrain.movers.clone(), self.terrain.locks.clone());
        let _ = self.reshape(shapes, |_| Ok(()));
        (self.terrain.movers, self.terrain.locks) = going;
        self.terrain.place_movers();
    }

    /// Lays some textures over those on the fronts and the backs of the lines of a name.
    #[cfg(feature = "game")]
    pub(crate) fn paint_named(&mut self, name: &str, faces: [Option<&crate::Facade>; 2]) -> Result<()> {
        let lines = (0..).zip(self.shapes()).filter(|(_, shape)| shape.name() == name && shape.is_line());
        let painted = lines.map(|(number, line)| {
            let mut line = line.clone();
            for (own, new) in [&mut line.front, &mut line.back].into_iter().zip(faces) {
                let Some(new) = new.cloned() else { continue };
                let own = own.get_or_insert_default();
                own.upper = new.upper.or(own.upper.take());
                own.middle = new.middle.or(own.middle.take());
                own.lower = new.lower.or(own.lower.take());
            }
            (number, line)
        });
        self.reshape(painted.collect(), |_| Ok(()))
    }

    /// The cells that each of some shapes may be in.
    pub(super) fn extents(&self, shapes: &[(u32, Shape)]) -> Vec<Area> {
        shapes.iter().map(|(number, _)| self.terrain.area_of(Anchor::Shape(*number))).collect()
    }

    /// Puts shapes in the places of others that have the same outlines, on the same storeys, unless
    /// the world then fails a `check`.
    pub(super) fn reshape(
        &mut self,
        mut shapes: Vec<(u32, Shape)>,
        check: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<()> {
        let size = [self.width(), self.height()];
        for (number, shape) in &shapes {
            shape.validate(size).map_err(|cause| {
                Error::from(&super::compile::fault::Fault::of_shape(*number as usize, cause))
            })?;
        }
        let numbers: Vec<_> = shapes.iter().map(|(number, _)| *number).collect();
        let (mut recut, mut is_relit) = (Vec::new(), false);
        for (number, shape) in &mut shapes {
            let own = &mut Arc::make_mut(&mut self.terrain.blueprint.shapes)[*number as usize];
            std::mem::swap(own, shape);
            let [new, old] = [&*own, &*shape].map(|it| it.keys.iter().filter(|key| key.bears_on_ambient()));
            is_relit |= new.ne(old);
            recut.extend((!self.terrain.restyle(*number, shape)).then_some(*number));
        }
        let done = (!recut.is_empty()).then(|| self.terrain.recut_shapes(&recut));
        let fault = done.as_ref().and_then(|done| done.faults.first());
        if let Err(cause) = fault.map_or_else(|| check(self), |fault| Err(fault.into())) {
            for (number, shape) in shapes {
                Arc::make_mut(&mut self.terrain.blueprint.shapes)[number as usize] = shape;
            }
            self.terrain.recut_shapes(&numbers);
            self.terrain.place_movers();
            return Err(cause);
        }
        let mut reformed = done.map(|done| done.reformed).unwrap_or_default();
        for &number in &recut {
            // It goes back to rest, in the stacks that it was lifted in.
            let anchor = Anchor::Shape(number);
            self.terrain.locks.remove(&anchor);
            if let Some(mover) = self.terrain.movers.remove(&anchor) {
                self.terrain.place_lift(anchor);
                if matches!(mover.motion, Motion::Door) {
                    reformed.push(self.terrain.area_of(anchor).clamped(self.terrain.bounds()));
                }
            }
        }
        let relit = if is_relit { numbers } else { recut };
        self.follow(&self.terrain.areas_of(relit.into_iter()), &reformed);
        Ok(())
    }

    /// Puts the doors and lifts of some cells back to rest, and takes away any push wall that is passing through.
    fn stop_movers(&mut self, addresses: &[Address]) {
        for &address in addresses {
            self.terrain.locks.remove(&Anchor::Cell(address));
            let mut stop =
                |address| self.terrain.movers.remove(&Anchor::Cell(address)).map(|mover| mover.motion);
            match stop(address) {
                Some(Motion::Slide(slide)) => {
                    if let Some(Motion::Slide(other)) = stop(slide.other_cell(address)) {
                        self.replace_cell(slide.other_cell(address), Some(other.under));
                    }
                }
                None => continue,
                Some(_) => {}
            }
            self.replace_cell(address, self.terrain.blueprint.cell(address).cloned());
        }
        self.terrain.place_movers();
    }

    /// Brings the light and the things up to date with changes of keys in some areas, and of form in others.
    fn follow(&mut self, changed: &[Area], reformed: &[Area]) {
        self.disturbed = changed.iter().chain(reformed).copied().chain(self.disturbed).reduce(Area::with);
        changed.iter().for_each(|&area| self.ambient.update(&self.terrain, area));
        reformed.iter().for_each(|&area| self.ambient.forget(&self.terrain, area));
        let changes: Vec<_> = reformed.iter().map(|&area| Change::of_cells(area)).collect();
        self.lights.follow(&changes, &self.terrain);
        reformed.iter().for_each(|&area| self.things.refile(area, &self.terrain));
    }
}

impl CellKey {
    fn bears_on_ambient(&self) -> bool {
        matches!(self, Self::Light(_) | Self::Wave(_) | Self::Diminish(_))
    }
}
