//! The index for bodies, rays and light: one cell's convex pieces, each under one stack, and the cuts between them.
//!
//! Most cells are one square piece. The rest are a small BSP tree, which finds the piece at a point.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::leaf::Leaf;
use super::side::Trim;
use super::solid::Clearance;
use super::stacks::{StackId, Stacks};
use crate::grid::{self, Compass, Footprint};
use crate::math::{self, Axis, Plane, Point, add};

/// One side of a piece, or part of one. Seen from outside, it runs from left to right.
#[derive(Clone, Copy, PartialEq)]
pub struct Edge {
    pub ends: [Point; 2],
    /// Its normal points out of the piece.
    pub plane: Plane,
    /// The first of its [`Plot::trims`], and the one after the last.
    pub trims: [u32; 2],
}

#[derive(Clone, PartialEq)]
pub struct Piece {
    pub stack: StackId,
    pub edges: Vec<Edge>,
    pub bounds: Footprint,
    /// The planes of the edges that run along no axis. Only a placed plot has any.
    pub slants: Option<Arc<[Plane]>>,
}

#[derive(Clone, PartialEq)]
pub struct Cut {
    pub plane: Plane,
    /// What lies behind the plane, and what lies in front of it.
    pub sides: [Node; 2],
}

/// A place in [`Plot::pieces`] or in [`Plot::cuts`].
#[derive(Clone, Copy, PartialEq)]
pub enum Node {
    Piece(u32),
    Cut(u32),
}

#[derive(Clone, PartialEq)]
pub struct Plot {
    pub root: Node,
    pub pieces: Vec<Piece>,
    pub cuts: Vec<Cut>,
    pub leaves: Vec<Leaf>,
    pub trims: Vec<Trim>,
    /// Whether its points are the map's own. If not, they count from the cell's north-west corner,
    /// so that cells of one kind share it.
    pub is_placed: bool,
    /// Whether it is one piece that never moves, so that a block of such cells is one piece too.
    pub is_plain: bool,
}

impl Edge {
    #[inline]
    pub fn of_side(Footprint { min, max }: Footprint, side: Compass) -> Self {
        let (ends, offset) = match side {
            Compass::North => ([[max[0], min[1]], min], -min[1]),
            Compass::East => ([max, [max[0], min[1]]], max[0]),
            Compass::South => ([[min[0], max[1]], max], max[1]),
            Compass::West => ([min, [min[0], max[1]]], -min[0]),
        };
        Self { ends, plane: Plane { normal: side.outward().map(f64::from), offset }, trims: [0; 2] }
    }

    pub fn moved(&self, by: Point) -> Self {
        Self { ends: self.ends.map(|end| add(end, by)), plane: self.plane.moved(by), ..*self }
    }

    /// The same edge, as the piece on its other side has it.
    pub fn reversed(&self) -> Self {
        Self { ends: [self.ends[1], self.ends[0]], plane: self.plane.reversed(), trims: [0; 2] }
    }
}

impl Piece {
    pub fn new(edges: Vec<Edge>, stack: StackId) -> Self {
        let slants: Vec<_> = edges.iter().map(|edge| edge.plane).filter(|plane| plane.is_slanted()).collect();
        let bounds = Footprint::around(edges.iter().map(|edge| edge.ends[0]));
        Self { stack, edges, bounds, slants: (!slants.is_empty()).then(|| slants.into()) }
    }

    fn rectangle(bounds: Footprint, stack: StackId) -> Self {
        let edges = [Compass::North, Compass::West, Compass::South, Compass::East]
            .map(|side| Edge::of_side(bounds, side));
        Self::new(edges.into(), stack)
    }

    /// A point well inside it.
    pub fn middle(&self) -> Point {
        let share = 1.0 / self.edges.len() as f64;
        self.edges.iter().fold([0.0; 2], |sum, edge| math::advanced(sum, edge.ends[0], share))
    }

    /// `origin` is its plot's.
    pub fn corners(&self, origin: Point) -> impl Iterator<Item = Point> {
        self.edges.iter().map(move |edge| add(edge.ends[0], origin))
    }

    pub fn area(&self) -> f64 {
        let middle = self.middle();
        self.edges.iter().map(|edge| -edge.plane.distance(middle) * math::length(edge.ends) / 2.0).sum()
    }
}

impl Plot {
    /// One stack over the whole cell.
    pub fn whole(stack: StackId, stacks: &Stacks) -> Self {
        let is_plain = !stacks[stack].has_lift()
            && !stacks[stack].can_move()
            && stacks[stack].sectors.iter().all(|sector| !sector.keys.push);
        Self {
            pieces: vec![Piece::rectangle(Footprint::UNIT, stack)],
            is_plain,
            is_placed: false,
            ..Self::placed()
        }
    }

    /// A cell's own door or pane, which runs `along` an axis, between two halves of one stack.
    pub fn halved(stack: StackId, along: Axis, leaf: Leaf) -> Self {
        let (across, mut before, mut beyond) = (along.other(), Footprint::UNIT, Footprint::UNIT);
        (before.max[across.index()], beyond.min[across.index()]) = (0.5, 0.5);
        let plane = Edge::of_side(before, Compass::met(across, false)).plane;
        Self {
            root: Node::Cut(0),
            pieces: [before, beyond].map(|half| Piece::rectangle(half, stack)).into(),
            cuts: vec![Cut { plane, sides: [Node::Piece(0), Node::Piece(1)] }],
            leaves: vec![leaf],
            is_placed: false,
            ..Self::placed()
        }
    }

    /// One to add pieces and cuts to, until it is [finished](Plot::finished).
    pub fn placed() -> Self {
        let (pieces, cuts, leaves, trims) = Default::default();
        Self { root: Node::Piece(0), pieces, cuts, leaves, trims, is_placed: true, is_plain: false }
    }

    pub fn add_cut(&mut self, cut: Cut) -> Node {
        self.cuts.push(cut);
        Node::Cut(self.cuts.len() as u32 - 1)
    }

    pub fn finished(self, root: Node, stacks: &Stacks) -> Self {
        match &self.pieces[..] {
            [only] if self.leaves.is_empty() && self.trims.is_empty() => Self::whole(only.stack, stacks),
            _ => Self { root, ..self },
        }
    }

    /// The room that it leaves for rays.
    pub fn clearance(&self, stacks: &Stacks) -> Clearance {
        let solids = self.pieces.iter().map(|piece| stacks[piece.stack].clearance());
        let leaves =
            self.leaves.iter().filter(|leaf| !leaf.is_barrier).map(|leaf| Clearance::above(leaf.top));
        solids.chain(leaves).fold(Clearance::EMPTY, Clearance::with)
    }

    /// Whether light falls on it just as on another, whatever their textures. Each has its stacks.
    pub fn has_form_of(&self, other: &Self, [own, its]: [&Stacks; 2]) -> bool {
        let is_alike = |(one, other): (&Piece, &Piece)| {
            let (own, its) = (&own[one.stack].solids, &its[other.stack].solids);
            one.edges == other.edges
                && own.len() == its.len()
                && own.iter().zip(its).all(|(a, b)| a.has_form_of(b))
        };
        (self.pieces.len(), &self.leaves) == (other.pieces.len(), &other.leaves)
            && self.pieces.iter().zip(&other.pieces).all(is_alike)
    }

    /// What its points count from, over a cell.
    pub fn origin(&self, cell: (i32, i32)) -> Point {
        if self.is_placed { [0.0; 2] } else { grid::corner(cell) }
    }

    pub fn trims(&self, edge: &Edge) -> &[Trim] {
        &self.trims[edge.trims[0] as usize..edge.trims[1] as usize]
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
        self.leaves.iter().for_each(|leaf| (&leaf.texture, leaf.top.to_bits()).hash(state));
    }
}
