//! Going through the world from front to back: down the quadtree to blocks with one stack or to districts,
//! and down a district's BSP tree to its sides. What no open window looks at is never visited.

use super::edge;
use super::gap::Beyond;
use super::trapezoid::{Columns, Trapezoid, shared};
use super::window::{Window, Windows};
use crate::grid::Compass;
use crate::math::add;
use crate::world::district::{self, District, Fork, LeafPart};
use crate::world::plot::Edge;
use crate::world::pose::Pose;
use crate::world::pyramid::Block;
use crate::world::side::Side;
use crate::world::solid::Clearance;
use crate::world::stacks::StackId;

impl<'w> Windows<'_, 'w> {
    /// Finds what every pixel of a part of the screen shows, but for sprites.
    pub fn walk(&mut self, screen: Trapezoid) {
        let root = self.terrain.root();
        self.start(screen);
        self.block(root);
        for side in Compass::ALL {
            self.border(&Edge::of_side(root.area().footprint(), side).reversed(), StackId::VOID);
        }
        self.finish();
    }

    fn block(&mut self, block: Block) {
        let footprint = block.area().footprint();
        let (columns, depths) = edge::extent(self.view, footprint);
        if columns.is_empty() {
            return;
        }
        let (region, outer) = (self.terrain.region(block), self.first);
        let (only, view) = (region.only.map(|stack| &self.terrain[stack]), self.view);
        let clearance = self
            .backdrop
            .map_or(region.clearance, |ground| region.clearance.with(Clearance::above(ground.top)));
        if self.narrow(&columns, |window| !window.passes(view, depths, only, clearance)) {
            if let Some(stack) = region.only {
                Compass::ALL.into_iter().for_each(|side| self.border(&Edge::of_side(footprint, side), stack));
            } else if block.shift == district::SHIFT {
                let district = self.terrain.district(block);
                self.fork(district, district.forks.len() - 1);
            } else {
                let is_past =
                    |axis: usize| 2.0 * self.view.eye[axis] > footprint.min[axis] + footprint.max[axis];
                let nearest = i32::from(is_past(0)) + 2 * i32::from(is_past(1));
                (0..4).for_each(|number| self.block(block.quarter(nearest ^ number)));
            }
        }
        self.first = outer;
    }

    /// Sets aside the windows that some columns cannot change, and says whether any is left.
    /// Those right beside the columns stay too, so that new windows can join them.
    fn narrow(&mut self, columns: &Columns, can_change: impl Fn(&Window) -> bool) -> bool {
        let (mut first, mut any) = (self.open.len(), false);
        for index in (self.first..self.open.len()).rev() {
            let window = &self.open[index];
            let is_changed = window.shape.overlaps(columns) && can_change(window);
            if is_changed || window.shape.right == columns.start || window.shape.left == columns.end {
                (first, any) = (first - 1, any || is_changed);
                if index != first {
                    self.open.swap(index, first);
                }
            }
        }
        self.first = first;
        any
    }

    fn fork(&mut self, district: &'w District, number: usize) {
        let (Fork { plane, branches, sides, leaves, bounds }, outer) = (&district.forks[number], self.first);
        let is_seen = self.first < self.open.len()
            && bounds.is_none_or(|bounds| {
                let ((columns, [near, _]), view) = (edge::extent(self.view, bounds), self.view);
                !columns.is_empty()
                    && self.narrow(&columns, |window| !window.rows_beyond(view, near).is_empty())
            });
        if is_seen {
            let near = usize::from(plane.distance(self.view.eye) > 0.0);
            branches[near].inspect(|&branch| self.fork(district, branch as usize));
            district.leaves[leaves.start as usize..leaves.end as usize]
                .iter()
                .for_each(|part| self.leaf(part));
            district.sides[sides.start as usize..sides.end as usize]
                .iter()
                .for_each(|side| self.side(district, side));
            branches[1 - near].inspect(|&branch| self.fork(district, branch as usize));
        }
        self.first = outer;
    }

    /// The columns whose rays go in through an edge, if any window is open there.
    fn entering(&self, Edge { ends, plane, .. }: &Edge) -> Option<Columns> {
        let columns = (plane.distance(self.view.eye) > 0.0).then(|| edge::columns(self.view, *ends))?;
        let is_open = |window: &Window| window.shape.overlaps(&columns);
        (!columns.is_empty() && self.open[self.first..].iter().any(is_open)).then_some(columns)
    }

    /// Takes rays into a block that has one stack.
    fn border(&mut self, edge: &Edge, stack: StackId) {
        if let Some(columns) = self.entering(edge) {
            self.ford(&columns, edge.plane);
            self.cross(&columns, edge.plane, Beyond { stack: &self.terrain[stack], trims: &[] });
        }
    }

    fn side(&mut self, district: &'w District, side @ &Side { ends, plane, .. }: &Side) {
        let Some(columns) = self.entering(&Edge { ends, plane, trims: [0; 2] }) else { return };
        let place = Beyond { stack: &self.terrain[side.behind], trims: district.trims(side) };
        self.ford(&columns, plane);
        place.trims.iter().for_each(|&trim| self.hang(&columns, side, trim));
        self.cross(&columns, plane, place);
    }

    fn leaf(&mut self, &LeafPart { ends, plane, cell, number }: &LeafPart) {
        let plot = self.terrain.plot(cell, Pose::Drawn);
        let (leaf, origin) = (&plot.leaves[number as usize], plot.origin(cell));
        let travel = self.terrain.opening(leaf, cell, Pose::Drawn);
        let Some(shut) = leaf.shut_part(travel) else { return };
        let (_, own) = edge::either_side(self.view, plane, ends);
        let (plane, columns) = edge::either_side(self.view, plane, shut.map(|end| add(end, origin)));
        let columns = shared(&own, &columns);
        if !columns.is_empty() {
            self.ford(&columns, plane);
            self.meet(&columns, plane, (leaf, travel), leaf.extent(origin, plane.right(), travel));
        }
    }
}
