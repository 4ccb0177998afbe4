//! The world with its doors and lifts at rest, for finding ways through it.

use super::obstacles::{self, Bounds, Obstacle, SKIN, highest_step};
use crate::grid::Area;
use crate::map::{Cells, Shape, Thing};
use crate::math::Point;
use crate::world::pose::Pose;
use crate::world::terrain::Spot;
use crate::world::{Body, MoverId, World};

/// What is in a body's way.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Passage {
    Clear,
    Door(MoverId),
    Blocked,
}

impl World {
    /// Of the solid things, only those that `stay` count.
    pub(crate) fn passage(&self, body: &Body, stays: impl Fn(&Thing) -> bool) -> Passage {
        let (bounds, area, mut passage) =
            (Bounds::of_body(body), Area::around([body.x, body.y], body.radius), Passage::Clear);
        for cell in area.cells() {
            let (plot, clearance) = (self.terrain.plot(cell, Pose::Rest), self.terrain.clearance(cell));
            if plot.is_plain && clearance.floor.is_finite() && clearance.admits(bounds.min[2], bounds.max[2])
            {
                continue;
            }
            obstacles::of_cell(&self.terrain, cell, Pose::Rest, |obstacle, leaf| {
                if passage != Passage::Blocked && obstacle.overlaps(&bounds) {
                    passage = leaf
                        .filter(|leaf| leaf.is_door)
                        .map_or(Passage::Blocked, |door| Passage::Door(MoverId(door.mover(cell))));
                }
            });
        }
        let mut things = self
            .things
            .obstacles(area)
            .filter(|(key, thing)| Obstacle::of_thing(*key, thing, &self.terrain).overlaps(&bounds));
        if things.any(|(_, thing)| stays(thing)) { Passage::Blocked } else { passage }
    }

    /// As [`World::rest_height`], with the other end of that floor's way if it is a lift.
    pub(crate) fn floor_at_rest(&self, x: f64, y: f64, z: f64, step: f64) -> Option<(f64, Option<f64>)> {
        let Spot { stack, .. } = self.terrain.spot([x, y], Pose::Rest);
        let floors = stack.floors().map(|(solid, _)| {
            let top = solid.upside(Pose::Rest).at([x, y]);
            (top, solid.lift.map(|lift| lift.end + (top - f64::from(solid.top))))
        });
        floors.filter(|&(height, _)| height <= z + highest_step(step, z) + SKIN).last()
    }

    /// The ground's grid, and each storey's with its base.
    pub(crate) fn grids(&self) -> impl Iterator<Item = (Option<f64>, &Cells)> {
        let blueprint = &self.terrain.blueprint;
        (0..).zip(&blueprint.storeys).map(|(number, storey)| (blueprint.base(number), &storey.cells))
    }

    /// The areas that hold a point, on any storey.
    pub(crate) fn shapes_at(&self, point: Point) -> impl Iterator<Item = &Shape> {
        let (blueprint, cell @ (x, y)) = (&self.terrain.blueprint, crate::grid::cell_at(point));
        let is_covered = blueprint.ground().offset(x, y).is_some();
        let numbers = if is_covered {
            blueprint.coverage.shapes_at(&blueprint.shapes, cell, point)
        } else {
            Vec::new()
        };
        numbers.into_iter().map(|number| &blueprint.shapes[number as usize])
    }
}
