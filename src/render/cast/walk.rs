//! Going through the world from front to back: down the quadtree to blocks with one stack, and
//! down a cut cell's BSP tree to its pieces. What no open window looks at is never visited.

use super::edge;
use super::trapezoid::{Columns, Trapezoid};
use super::window::{Place, Window, Windows};
use crate::grid::Side;
use crate::math::{Point, add, sub};
use crate::world::leaf::Leaf;
use crate::world::plot::{Edge, Node, Plot};
use crate::world::pyramid::Block;
use crate::world::solid::Clearance;
use crate::world::terrain::Pose;

impl<'w> Windows<'_, 'w> {
    /// Finds what every pixel of a part of the screen shows, but for sprites.
    pub fn walk(&mut self, screen: Trapezoid) {
        let root = self.terrain.root();
        self.start(screen);
        self.block(root);
        let void = Place { stack: self.terrain.void(), cell: (-1, -1), trims: &[] };
        for side in Side::ALL {
            self.edge(&Edge::of_side(root.area().footprint(), side).reversed(), void);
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
        let (only, view) = (self.terrain.only_stack(region), self.view);
        let clearance = self
            .backdrop
            .map_or(region.clearance, |ground| region.clearance.with(Clearance::above(ground.top)));
        if self.narrow(&columns, |window| !window.passes(view, depths, only, clearance)) {
            if let Some(stack) = only {
                let place = Place { stack, cell: (block.x, block.y), trims: &[] };
                Side::ALL.into_iter().for_each(|side| self.edge(&Edge::of_side(footprint, side), place));
            } else if block.shift == 0 {
                let plot = self.terrain.plot((block.x, block.y), Pose::Drawn);
                self.node(plot, plot.root, (block.x, block.y));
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

    fn node(&mut self, plot: &'w Plot, node: Node, cell: (i32, i32)) {
        let origin = plot.origin(cell);
        match node {
            Node::Outside => {}
            _ if self.first == self.open.len() => {}
            Node::Piece(number) => {
                let piece = &plot.pieces[number as usize];
                for edge in &piece.edges {
                    self.edge(
                        &edge.moved(origin),
                        Place { stack: &piece.stack, cell, trims: plot.trims(edge) },
                    );
                }
            }
            Node::Cut(number) => {
                let cut = &plot.cuts[number as usize];
                let near = usize::from(cut.plane.distance(sub(self.view.eye, origin)) > 0.0);
                self.node(plot, cut.sides[near], cell);
                plot.leaves[cut.leaves.clone()].iter().for_each(|leaf| self.leaf(leaf, cell, origin));
                self.node(plot, cut.sides[1 - near], cell);
            }
        }
    }

    /// Rays enter a piece by the edges that face the eye.
    fn edge(&mut self, edge: &Edge, place: Place<'w>) {
        if edge.plane.distance(self.view.eye) > 0.0 {
            let columns = edge::columns(self.view, edge.ends);
            if !columns.is_empty() {
                self.cross(&columns, edge.plane, place);
            }
        }
    }

    fn leaf(&mut self, leaf: &'w Leaf, cell: (i32, i32), origin: Point) {
        let travel = self.terrain.opening(leaf, cell, Pose::Drawn);
        let Some(ends) = leaf.shut_part(travel) else { return };
        let (plane, columns) =
            edge::either_side(self.view, leaf.plane.moved(origin), ends.map(|end| add(end, origin)));
        if !columns.is_empty() {
            self.meet(&columns, plane, leaf, leaf.extent(origin, plane.right(), travel));
        }
    }
}
