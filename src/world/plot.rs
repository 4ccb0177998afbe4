//! The ground plan of one cell: convex pieces, each under one stack of solids, and the cuts between them.
//!
//! Most cells are one square piece. The rest are a small BSP tree, so their pieces can be listed
//! nearest first from any point.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::leaf::Leaf;
use super::solid::{Clearance, Role, Solid, Stack};
use crate::grid::{self, Footprint, Side};
use crate::map::Cell;
use crate::math::{self, Axis, Plane, Point, add};
use crate::texture::Texture;

/// One side of a piece, or part of one. Seen from outside, it runs from left to right.
#[derive(Clone, Copy, PartialEq)]
pub struct Edge {
    pub ends: [Point; 2],
    /// Its normal points out of the piece.
    pub plane: Plane,
    /// The first of its [`Plot::trims`], and the one after the last.
    pub trims: [u32; 2],
}

/// What an outline does to the faces of one storey.
#[derive(Clone, PartialEq)]
pub struct Trim {
    pub storey: u8,
    pub texture: Option<Texture>,
    /// A point's `u` is this plus its distance along [`Plane::right`].
    pub u: f64,
}

/// What one storey has over a piece.
#[derive(Clone, PartialEq)]
pub struct Part {
    pub storey: u8,
    pub base: f64,
    pub cell: Cell,
    /// Shapes, by their places in the list: the last over it, the one that made its wall or slab,
    /// and the one that made it a lift.
    pub shape: Option<u32>,
    pub maker: Option<u32>,
    pub lifter: Option<u32>,
}

#[derive(Clone, PartialEq)]
pub struct Piece {
    pub stack: Arc<Stack>,
    /// Lowest first. There are none where nothing lies over the ground's grid, whose cell says it all.
    pub parts: Arc<[Part]>,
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
    /// Those that stand in the plane, by their places in [`Plot::leaves`].
    pub leaves: std::ops::Range<usize>,
}

/// A place in [`Plot::pieces`] or in [`Plot::cuts`].
#[derive(Clone, Copy, PartialEq)]
pub enum Node {
    Piece(u32),
    Cut(u32),
    /// Beyond a side of the cell that has a leaf on it.
    Outside,
}

#[derive(Clone, PartialEq)]
pub struct Plot {
    pub root: Node,
    pub pieces: Vec<Piece>,
    pub cuts: Vec<Cut>,
    pub leaves: Vec<Leaf>,
    pub trims: Vec<Trim>,
    pub clearance: Clearance,
    /// Whether its points are the map's own. If not, they count from the cell's north-west corner,
    /// so that cells of one kind share it.
    pub is_placed: bool,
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
    pub fn new(edges: Vec<Edge>, stack: Arc<Stack>, parts: Arc<[Part]>) -> Self {
        let slants: Vec<_> = edges.iter().map(|edge| edge.plane).filter(|plane| plane.is_slanted()).collect();
        let bounds = Footprint::around(edges.iter().map(|edge| edge.ends[0]));
        Self { stack, parts, edges, bounds, slants: (!slants.is_empty()).then(|| slants.into()) }
    }

    fn rectangle(bounds: Footprint, stack: Arc<Stack>, parts: Arc<[Part]>) -> Self {
        let edges =
            [Side::North, Side::West, Side::South, Side::East].map(|side| Edge::of_side(bounds, side));
        Self::new(edges.into(), stack, parts)
    }

    /// A point well inside it.
    pub fn middle(&self) -> Point {
        let share = 1.0 / self.edges.len() as f64;
        self.edges.iter().fold([0.0; 2], |sum, edge| math::advanced(sum, edge.ends[0], share))
    }

    pub fn area(&self) -> f64 {
        let middle = self.middle();
        self.edges.iter().map(|edge| -edge.plane.distance(middle) * math::length(edge.ends) / 2.0).sum()
    }

    /// The part whose air is over one of its solids. Over a wall or a roof, that is one with no floor.
    pub fn part_over(&self, floor: &Solid) -> Option<&Part> {
        self.parts.iter().find(|Part { storey, base, cell, .. }| match floor.role {
            Role::Floor => *storey == floor.storey,
            _ => cell.wall.is_none() && !cell.has_floor && *base as f32 >= floor.top,
        })
    }
}

impl Plot {
    /// One stack over the whole cell.
    pub fn whole(stack: Arc<Stack>, parts: Arc<[Part]>) -> Self {
        let is_plain = !stack.has_lift() && parts.iter().all(|part| !part.cell.push);
        let (clearance, pieces) = (stack.clearance(), vec![Piece::rectangle(Footprint::UNIT, stack, parts)]);
        Self { pieces, clearance, is_plain, is_placed: false, ..Self::placed() }
    }

    /// One to add pieces and cuts to, until it is [finished](Plot::finished).
    pub fn placed() -> Self {
        let (pieces, cuts, leaves, trims) = Default::default();
        let (root, clearance) = (Node::Piece(0), Clearance::EMPTY);
        Self { root, pieces, cuts, leaves, trims, clearance, is_placed: true, is_plain: false }
    }

    pub fn add_cut(&mut self, cut: Cut) -> Node {
        self.cuts.push(cut);
        Node::Cut(self.cuts.len() as u32 - 1)
    }

    pub fn finished(self, root: Node) -> Self {
        if let ([only], true) =
            (&self.pieces[..], self.is_placed && self.leaves.is_empty() && self.trims.is_empty())
        {
            return Self::whole(only.stack.clone(), only.parts.clone());
        }
        let solids = self.pieces.iter().map(|piece| piece.stack.clearance());
        let leaves = self.leaves.iter().map(|leaf| Clearance::above(leaf.top));
        Self { root, clearance: solids.chain(leaves).fold(Clearance::EMPTY, Clearance::with), ..self }
    }

    /// One stack before the place `at` on an axis, and another beyond it. A leaf may stand between them.
    pub fn halved(across: Axis, at: f64, stacks: [Arc<Stack>; 2], leaf: Option<Leaf>) -> Self {
        let (mut before, mut beyond) = (Footprint::UNIT, Footprint::UNIT);
        (before.max[across.index()], beyond.min[across.index()]) = (at, at);
        let halves = [before, beyond].into_iter().zip(stacks);
        let pieces = halves.map(|(half, stack)| Piece::rectangle(half, stack, Arc::default())).collect();
        let mut plot =
            Self { pieces, leaves: leaf.into_iter().collect(), is_placed: false, ..Self::placed() };
        let plane = Edge::of_side(before, Side::met(across, false)).plane;
        let root = plot.add_cut(Cut {
            plane,
            sides: [Node::Piece(0), Node::Piece(1)],
            leaves: 0..plot.leaves.len(),
        });
        plot.finished(root)
    }

    /// A cell of the ground with nothing over it, whose door or pane runs `along` an axis.
    pub fn of_cell(cell: &Cell, stack: Arc<Stack>, along: Axis) -> Self {
        match Leaf::new(cell, Leaf::across_cell(along), 0, 0.0) {
            None => {
                let plot = Self::whole(stack, Arc::default());
                Self { is_plain: plot.is_plain && !cell.push, ..plot }
            }
            leaf => Self::halved(along.other(), 0.5, [stack.clone(), stack], leaf),
        }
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
                    let is_front = cut.sides[0] == Node::Outside || cut.plane.distance(point) >= 0.0;
                    node = cut.sides[usize::from(is_front)];
                }
                Node::Outside => unreachable!("it is only ever behind a cut"),
            }
        }
    }
}

// No number in a plot is NaN.
impl Eq for Plot {}

impl Hash for Plot {
    fn hash<H: Hasher>(&self, state: &mut H) {
        for Piece { stack, parts, .. } in &self.pieces {
            stack.hash(state);
            parts
                .iter()
                .for_each(|part| (part.shape, part.cell.light.to_bits(), &part.cell.name).hash(state));
        }
        self.leaves.iter().for_each(|leaf| (&leaf.texture, leaf.top.to_bits()).hash(state));
    }
}
