//! The ground plan of one cell: convex pieces, each under one stack of solids, and the cuts between them.
//!
//! Most cells are one square piece. The rest are a small BSP tree, so their pieces can be listed
//! nearest first from any point.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::solid::{Clearance, Material, Stack};
use crate::grid::{Footprint, Side};
use crate::map::Cell;
use crate::math::{Axis, Plane, Point, add};

/// One side of a piece. Seen from outside, it runs from left to right.
#[derive(Clone, Copy, PartialEq)]
pub struct Edge {
    pub ends: [Point; 2],
    /// Its normal points out of the piece.
    pub plane: Plane,
}

#[derive(Clone, PartialEq)]
pub struct Piece {
    pub stack: Arc<Stack>,
    pub edges: Vec<Edge>,
    pub bounds: Footprint,
}

/// A door or a pane: a wall with no thickness.
#[derive(Clone, PartialEq)]
pub struct Leaf {
    /// A door slides from the first towards the second.
    pub ends: [Point; 2],
    pub plane: Plane,
    pub bottom: f32,
    pub top: f32,
    pub material: Material,
    /// Whether it hides all that is behind it.
    pub is_opaque: bool,
}

#[derive(Clone, PartialEq)]
pub struct Cut {
    pub plane: Plane,
    /// What lies behind the plane, and what lies in front of it.
    pub sides: [Node; 2],
    /// Those that stand in the plane, by their places in [`Plot::leaves`].
    pub leaves: std::ops::Range<usize>,
}

/// A place in [`Plot::pieces`] or in [`Plot::cuts`].
#[derive(Clone, Copy, PartialEq)]
pub enum Node {
    Piece(u32),
    Cut(u32),
}

/// Its points count from the cell's north-west corner, so that cells of one kind share a plot.
#[derive(Clone, PartialEq)]
pub struct Plot {
    pub root: Node,
    pub pieces: Vec<Piece>,
    pub cuts: Vec<Cut>,
    pub leaves: Vec<Leaf>,
    pub clearance: Clearance,
    /// Whether it is one piece that never moves, so that a block of such cells is one piece too.
    pub is_plain: bool,
}

impl Edge {
    pub fn of_side(Footprint { min, max }: Footprint, side: Side) -> Self {
        let (ends, offset) = match side {
            Side::North => ([[max[0], min[1]], min], -min[1]),
            Side::East => ([max, [max[0], min[1]]], max[0]),
            Side::South => ([[min[0], max[1]], max], max[1]),
            Side::West => ([min, [min[0], max[1]]], -min[0]),
        };
        Self { ends, plane: Plane { normal: side.outward().map(f64::from), offset } }
    }

    pub fn moved(&self, by: Point) -> Self {
        Self { ends: self.ends.map(|end| add(end, by)), plane: self.plane.moved(by) }
    }

    /// The same edge, as the piece on its other side has it.
    pub fn reversed(&self) -> Self {
        Self { ends: [self.ends[1], self.ends[0]], plane: self.plane.reversed() }
    }
}

impl Piece {
    fn rectangle(bounds: Footprint, stack: Arc<Stack>) -> Self {
        let edges =
            [Side::North, Side::West, Side::South, Side::East].map(|side| Edge::of_side(bounds, side));
        Self { stack, edges: edges.into(), bounds }
    }
}

impl Leaf {
    /// The unit vector along which it slides.
    pub fn direction(&self) -> Point {
        let ([from, to], right) = (self.ends, self.plane.right());
        if (to[0] - from[0]) * right[0] + (to[1] - from[1]) * right[1] > 0.0 {
            right
        } else {
            right.map(|x| -x)
        }
    }

    /// The ends of what is left of it once it has slid `opening` units, unless that is nothing.
    pub fn shut_part(&self, opening: f32) -> Option<[Point; 2]> {
        let ([from, to], direction, opening) = (self.ends, self.direction(), f64::from(opening));
        let length = (to[0] - from[0]) * direction[0] + (to[1] - from[1]) * direction[1];
        (opening < length).then(|| [add(from, direction.map(|part| part * opening)), to])
    }
}

impl Plot {
    /// One stack over the whole cell.
    pub fn whole(stack: Stack) -> Self {
        let (clearance, is_plain) = (stack.clearance(), !stack.has_lift());
        let pieces = vec![Piece::rectangle(Footprint::UNIT, Arc::new(stack))];
        Self { root: Node::Piece(0), pieces, cuts: Vec::new(), leaves: Vec::new(), clearance, is_plain }
    }

    /// One stack before the place `at` on an axis, and another beyond it.
    pub fn halved(across: Axis, at: f64, stacks: [Arc<Stack>; 2]) -> Self {
        let (mut before, mut beyond) = (Footprint::UNIT, Footprint::UNIT);
        (before.max[across.index()], beyond.min[across.index()]) = (at, at);
        let plane = Edge::of_side(before, Side::met(across, false)).plane;
        let cuts = vec![Cut { plane, sides: [Node::Piece(0), Node::Piece(1)], leaves: 0..0 }];
        let clearance = stacks[0].clearance().with(stacks[1].clearance());
        let pieces =
            [before, beyond].into_iter().zip(stacks).map(|(half, stack)| Piece::rectangle(half, stack));
        Self {
            root: Node::Cut(0),
            pieces: pieces.collect(),
            cuts,
            leaves: Vec::new(),
            clearance,
            is_plain: false,
        }
    }

    /// A cell whose wall or slab ends at `top`, and whose door or pane runs `along` an axis.
    pub fn of_cell(cell: &Cell, top: f32, along: Axis) -> Self {
        let stack = Stack::of_cell(cell, top);
        let Some(texture) = cell.leaf() else {
            let plot = Self::whole(stack);
            return Self { is_plain: plot.is_plain && !cell.push, ..plot };
        };
        let stack = Arc::new(stack);
        let mut plot = Self::halved(along.other(), 0.5, [stack.clone(), stack]);
        let leaf = Leaf {
            ends: [plot.pieces[1].bounds.min, plot.pieces[0].bounds.max],
            plane: plot.cuts[0].plane,
            bottom: cell.floor_height as f32,
            top: cell.ceiling_height as f32,
            material: Material::new(texture),
            is_opaque: texture.is_opaque(),
        };
        plot.clearance = plot.clearance.with(Clearance::above(leaf.top));
        (plot.cuts[0].leaves, plot.leaves) = (0..1, vec![leaf]);
        plot
    }

    /// The number of the piece that holds a point of the plot. One on a cut goes with the front.
    pub fn locate(&self, point: Point) -> usize {
        let mut node = self.root;
        loop {
            match node {
                Node::Piece(number) => return number as usize,
                Node::Cut(number) => {
                    let cut = &self.cuts[number as usize];
                    node = cut.sides[usize::from(cut.plane.distance(point) >= 0.0)];
                }
            }
        }
    }
}

// No number in a plot is NaN.
impl Eq for Plot {}

impl Hash for Plot {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.pieces.iter().for_each(|piece| piece.stack.hash(state));
        self.leaves.iter().for_each(|leaf| (&leaf.material.texture, leaf.top.to_bits()).hash(state));
    }
}
