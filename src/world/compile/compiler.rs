//! Making the sectors of a cell, and cutting it into the pieces that lie under each stack of them.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::blueprint::Blueprint;
use super::bsp::{self, Partition, SIDES, SNAP, Segment, Tree};
use super::coverage::EdgeId;
use super::fault::Fault;
use super::{lines, trims};
use crate::error::Error;
use crate::grid::{self, Footprint};
use crate::limits;
use crate::map::Cell;
use crate::math::{self, Axis, Plane, Point};
use crate::world::height::Tract;
use crate::world::leaf::Leaf;
use crate::world::plot::{Cut, Node, Piece, Plot};
use crate::world::sector::Sector;
use crate::world::solid::Address;
use crate::world::stack::Stack;
use crate::world::stacks::{StackId, Stacks};

/// A push wall that fills one side of a cell.
pub struct Passing {
    pub storey: u8,
    /// It runs across the cell, and the wall is behind its plane.
    pub face: [Point; 2],
    pub shift: [f32; 2],
    /// What shows in front.
    pub under: Cell,
}

/// What runs through a cell.
pub(super) enum Crossing {
    Outline(EdgeId),
    Leaf(Leaf),
    PushWall,
}

/// A cell that is being made into a plot.
struct Draft<'a> {
    cell: (i32, i32),
    passing: &'a [Passing],
    stacks: &'a mut Stacks,
    sources: Vec<Crossing>,
    partition: Partition,
    plot: Plot,
}

/// Some shapes, and the sectors that come of laying them over a cell, without their tops.
pub(super) struct Laying {
    shapes: Vec<u32>,
    pub sectors: Vec<Sector>,
}

/// What has been worked out for some cells, and may serve the next.
#[derive(Default)]
pub struct Compiler {
    /// The first few, each of another shape or storey. A spot with a fault is void.
    pub faults: Vec<Fault>,
    /// Shapes whose outlines are gone in places, because later ones hide all that they do there.
    pub buried: FxHashSet<u32>,
    /// Whether the last plot depends on where its cell is, as a slope may.
    pub is_local: bool,
    /// By the kinds of a cell's grids and then by its shapes.
    layings: FxHashMap<Vec<u32>, Arc<Laying>>,
    /// By the address of their laying, and the tops of its sectors.
    piled: FxHashMap<(usize, Vec<u64>), StackId>,
    lines: FxHashMap<u32, Option<Cell>>,
    steps: u64,
    pieces: usize,
}

impl Compiler {
    const MOST_FAULTS: usize = 20;

    fn report(&mut self, fault: Fault) {
        let is_new = self.faults.iter().all(|known| (known.shape, known.base) != (fault.shape, fault.base));
        if is_new && self.faults.len() < Self::MOST_FAULTS {
            self.faults.push(fault);
        }
    }

    /// Names what a cell's sectors depend on, but for the edges in it.
    pub fn key(blueprint: &Blueprint, cell @ (x, y): (i32, i32), key: &mut Vec<u32>) {
        key.clear();
        key.push(blueprint.coverage.head(cell));
        for storey in blueprint.grids_over(cell) {
            let cells = &blueprint.storeys[usize::from(storey)].cells;
            key.extend(cells.offset(x, y).map(|offset| cells.indices[offset]));
            key.push(blueprint.shelter(Address { cell, storey }).unwrap_or(u32::MAX));
        }
        let bare = blueprint.bare.range(Address { cell, storey: 0 }..=Address { cell, storey: u8::MAX });
        key.extend(bare.map(|address| u32::from(address.storey)));
    }

    /// Counts some work. There is no more to be done once it is past the limits.
    fn spend(&mut self, blueprint: &Blueprint, cell: (i32, i32), steps: u64) -> Option<()> {
        let was_within = self.steps <= limits::CUTTING_STEPS;
        self.steps = self.steps.saturating_add(if self.pieces > limits::PIECES { u64::MAX } else { steps });
        if was_within && self.steps > limits::CUTTING_STEPS {
            let crossing = blueprint.coverage.edges(cell).last().map(|edge| edge.shape);
            let message = match self.pieces > limits::PIECES {
                true => format!(
                    "the outlines cut the cells into more than the limit of {} pieces",
                    limits::PIECES
                ),
                false => "so many outlines share these cells that loading is past its limit of work".into(),
            };
            let shape = crossing.or(blueprint.coverage.shapes_over(cell).next());
            self.faults.push(Fault {
                shape,
                base: None,
                point: Some(grid::corner(cell)),
                cause: Error::new(message),
            });
        }
        (self.steps <= limits::CUTTING_STEPS).then_some(())
    }

    /// Cuts a cell along its outlines and the faces of push walls, and if asked, its lines, doors and panes.
    pub(super) fn cut_up(
        &mut self,
        blueprint: &Blueprint,
        cell: (i32, i32),
        passing: &[Passing],
        with_lines: bool,
    ) -> Option<(Vec<Crossing>, Partition, Tree)> {
        self.spend(blueprint, cell, 1)?;
        let (footprint, mut sources, mut segments) =
            (Footprint::of_cell(cell.0, cell.1), Vec::new(), Vec::new());
        let mut add = |line: [Point; 2], source: Crossing| {
            if let Some(ends) = bsp::clip(line, footprint, SNAP / 2.0) {
                segments.push(Segment { ends, plane: Plane::through(line), source: sources.len() as u32 });
                sources.push(source);
            }
        };
        for &edge in blueprint.coverage.edges(cell) {
            let shape = &blueprint.shapes[edge.shape as usize];
            if !shape.is_line() || with_lines && shape.is_dressed() {
                add(shape.edge(edge.number as usize), Crossing::Outline(edge));
            }
            let leaf = (with_lines && shape.leaf().is_some()).then(|| self.line(blueprint, edge));
            let barrier = (with_lines && shape.blocks).then(|| lines::barrier(blueprint, edge));
            [leaf, barrier]
                .into_iter()
                .flatten()
                .flatten()
                .for_each(|leaf| add(leaf.ends, Crossing::Leaf(leaf)));
        }
        let own = blueprint
            .grids_over(cell)
            .filter_map(|storey| lines::of_cell(blueprint, Address { cell, storey }));
        own.take_while(|_| with_lines).for_each(|leaf| add(leaf.ends, Crossing::Leaf(leaf)));
        passing.iter().for_each(|wall| add(wall.face, Crossing::PushWall));
        let cut = Partition::new(footprint, segments, limits::CUTTING_STEPS - self.steps);
        self.spend(blueprint, cell, cut.as_ref().map_or(u64::MAX, |(partition, _)| partition.steps))?;
        cut.map(|(partition, tree)| (sources, partition, tree))
    }

    fn line(&mut self, blueprint: &Blueprint, edge: EdgeId) -> Option<Leaf> {
        if !self.lines.contains_key(&edge.shape) {
            let cell = grid::cell_at(blueprint.shapes[edge.shape as usize].points[0]);
            self.spend(blueprint, cell, 4 * blueprint.coverage.edges(cell).len() as u64)?;
            let keys = lines::keys(blueprint, edge.shape as usize).map_err(|fault| self.report(fault));
            self.lines.insert(edge.shape, keys.ok());
        }
        lines::of_edge(blueprint, edge, self.lines[&edge.shape].as_ref()?)
    }

    /// What lies at a point of a cell.
    pub(super) fn laying(
        &mut self,
        blueprint: &Blueprint,
        cell: (i32, i32),
        point: Point,
    ) -> Option<Arc<Laying>> {
        /// The steps that one piece, and laying one shape over a sector, are worth.
        const PIECE: u64 = 40;
        const LAYING: u64 = 20;
        let (shapes, mut key) = (blueprint.coverage.shapes_at(&blueprint.shapes, cell, point), Vec::new());
        self.spend(
            blueprint,
            cell,
            PIECE + (blueprint.coverage.edges(cell).len() + 4 * shapes.len()) as u64,
        )?;
        Self::key(blueprint, cell, &mut key);
        let storeys = blueprint.coverage.cover(cell).storeys;
        key[0] = key.len() as u32;
        key.extend([storeys as u32, (storeys >> 32) as u32].iter().chain(&shapes));
        if let Some(laying) = self.layings.get(&key) {
            return Some(laying.clone());
        }
        self.spend(blueprint, cell, LAYING * (shapes.len() as u64 + 10))?;
        let mut sectors = blueprint.sectors(cell, &shapes, &[]);
        sectors.retain(|&Sector { storey, shape, ref keys, .. }| {
            let fault = |cause| Fault { shape, base: blueprint.base(storey), point: Some(point), cause };
            keys.validate(blueprint.placing(storey)).map_err(|cause| self.report(fault(cause))).is_ok()
        });
        Some(self.layings.entry(key).or_insert(Laying { shapes, sectors }.into()).clone())
    }

    /// The plot of a level cell of the ground that nothing lies over. Its door or pane runs `along` an axis.
    pub fn alone(
        &mut self,
        blueprint: &Blueprint,
        stacks: &mut Stacks,
        cell: (i32, i32),
        along: Axis,
    ) -> Plot {
        let laying = Laying { shapes: Vec::new(), sectors: blueprint.sectors(cell, &[], &[]) };
        let middle = math::add(grid::corner(cell), [0.5; 2]);
        let stack = stacks.intern(self.pile(blueprint, cell, &laying, (middle, &Tract::new(&[]))));
        match laying.sectors.first().and_then(|own| Leaf::new(&own.keys, Leaf::across_cell(along), 0, 0.0)) {
            Some(leaf) => Plot::halved(stack, along, leaf),
            None => Plot::whole(stack, stacks),
        }
    }

    fn pile(
        &mut self,
        blueprint: &Blueprint,
        cell: (i32, i32),
        laying: &Laying,
        (point, tract): (Point, &Tract),
    ) -> Stack {
        let sectors = laying.sectors.iter().map(|sector| blueprint.topped(cell, sector, tract)).collect();
        let stack = Stack::new(sectors, laying.shapes.clone(), tract)
            .and_then(|stack| blueprint.edition.accept(stack));
        stack.unwrap_or_else(|(storey, cause)| {
            // Each part of it will be tried on its own.
            if tract.crease().is_some() {
                return Stack::default();
            }
            let shape = laying
                .sectors
                .iter()
                .filter(|sector| sector.storey >= storey)
                .find_map(|it| it.lifter.or(it.shape));
            self.report(Fault { shape, base: blueprint.base(storey), point: Some(point), cause });
            Stack::default()
        })
    }

    /// The stack over a tract of a cell, which has `point` in it. It is of no use if the tract then has a crease.
    fn stack(
        &mut self,
        blueprint: &Blueprint,
        draft: &mut Draft,
        (point, tract): (Point, &Tract),
    ) -> Option<StackId> {
        let Draft { cell, passing, .. } = *draft;
        if !passing.is_empty() {
            let is_before = |wall: &&Passing| Plane::through(wall.face).distance(point) > 0.0;
            let uncovered: Vec<_> =
                passing.iter().filter(is_before).map(|wall| (wall.storey, wall.under.clone())).collect();
            let shapes = blueprint.coverage.shapes_at(&blueprint.shapes, cell, point);
            let laying = Laying { sectors: blueprint.sectors(cell, &shapes, &uncovered), shapes };
            let mut stack = Stack { is_private: true, ..self.pile(blueprint, cell, &laying, (point, tract)) };
            passing
                .iter()
                .filter(|wall| !is_before(wall))
                .for_each(|wall| stack.shift(wall.storey, wall.shift));
            return Some(draft.stacks.intern(stack));
        }
        let laying = self.laying(blueprint, cell, point)?;
        let topped =
            laying.sectors.iter().flat_map(|sector| [Some(sector), sector.shelter.as_deref()]).flatten();
        let key = (
            Arc::as_ptr(&laying).addr(),
            topped.map(|sector| blueprint.top(cell, sector).to_bits()).collect(),
        );
        if let Some(&known) = self.piled.get(&key) {
            return Some(known);
        }
        let stack = draft.stacks.intern(self.pile(blueprint, cell, &laying, (point, tract)));
        self.piled.extend((!tract.is_local()).then_some((key, stack)));
        Some(stack)
    }

    /// There is none once the work is past its limits.
    pub fn plot(
        &mut self,
        blueprint: &Blueprint,
        stacks: &mut Stacks,
        cell: (i32, i32),
        passing: &[Passing],
    ) -> Option<Plot> {
        self.is_local = false;
        let (sources, partition, tree) = self.cut_up(blueprint, cell, passing, true)?;
        let mut draft = Draft { cell, passing, stacks, sources, partition, plot: Plot::placed() };
        let root = self.node(blueprint, &mut draft, &tree)?;
        // A leaf on a grid line belongs to the cell that is south or east of it, if there is one.
        let last = blueprint.ground().bounds().max;
        for line in (0..SIDES.len()).filter(|&line| [true, true, cell.1 == last[1], cell.0 == last[0]][line])
        {
            draft.take_leaves(line);
        }
        let Draft { mut plot, .. } = draft;
        if blueprint.edition.cuts_leaves() {
            let cut = |leaf| lines::cut_by_storeys(leaf, &plot.pieces, stacks);
            plot.leaves = std::mem::take(&mut plot.leaves).into_iter().flat_map(cut).collect();
        }
        self.pieces += plot.pieces.len();
        Some(plot.finished(root, stacks))
    }

    fn node(&mut self, blueprint: &Blueprint, draft: &mut Draft, tree: &Tree) -> Option<Node> {
        let Some((plane, line, sides)) = tree.cut.as_deref() else {
            let corners: Vec<_> = tree.polygon.iter().map(|corner| corner.point).collect();
            let tract = Tract::new(&corners);
            let stack = self.stack(blueprint, draft, (bsp::middle(&tree.polygon), &tract))?;
            self.is_local |= tract.is_local();
            if let Some(crease) = tract.crease() {
                let halves = draft.partition.crease(&tree.polygon, crease);
                return self.node(blueprint, draft, &halves);
            }
            let on_sides: usize =
                tree.polygon.iter().map(|corner| draft.partition.lines[corner.line].len()).sum();
            self.spend(blueprint, draft.cell, (on_sides * on_sides) as u64)?;
            return Some(draft.add_piece(blueprint, tree, stack));
        };
        let first_trim = draft.plot.trims.len();
        let sides = [self.node(blueprint, draft, &sides[0])?, self.node(blueprint, draft, &sides[1])?];
        let has_lines = draft.take_leaves(*line) | draft.has_facade(blueprint, *line);
        // A cut that changes nothing is undone.
        if let ([Node::Piece(_), Node::Piece(_)], [.., one, other]) = (sides, &draft.plot.pieces[..])
            && let (kept, [one, other]) = (one.stack, [one, other].map(|piece| &draft.stacks[piece.stack]))
            && !has_lines
            && draft.passing.is_empty()
            && (std::ptr::eq(one, other) || one.is_like(other))
        {
            for (own, others) in [(&one.shapes, &other.shapes), (&other.shapes, &one.shapes)] {
                self.buried.extend(own.iter().filter(|shape| others.binary_search(shape).is_err()));
            }
            draft.plot.pieces.truncate(draft.plot.pieces.len() - 2);
            draft.plot.trims.truncate(first_trim);
            return Some(draft.add_piece(blueprint, tree, kept));
        }
        Some(draft.plot.add_cut(Cut { plane: *plane, sides }))
    }
}

impl Draft<'_> {
    fn add_piece(&mut self, blueprint: &Blueprint, tree: &Tree, stack: StackId) -> Node {
        let outline = |segment: &Segment| match self.sources[segment.source as usize] {
            Crossing::Outline(edge) => Some(edge),
            _ => None,
        };
        let edges =
            trims::edges(blueprint, &tree.polygon, &self.partition.lines, outline, &mut self.plot.trims);
        self.plot.pieces.push(Piece::new(edges, stack));
        Node::Piece(self.plot.pieces.len() as u32 - 1)
    }

    /// Adds the doors and panes on a line to the plot, and says whether there are any.
    fn take_leaves(&mut self, line: usize) -> bool {
        let first = self.plot.leaves.len();
        for segment in &self.partition.lines[line] {
            if let Crossing::Leaf(leaf) = &self.sources[segment.source as usize] {
                self.plot.leaves.push(leaf.part(segment.ends));
            }
        }
        self.plot.leaves.len() > first
    }

    fn has_facade(&self, blueprint: &Blueprint, line: usize) -> bool {
        self.partition.lines[line].iter().any(|segment| {
            matches!(self.sources[segment.source as usize], Crossing::Outline(edge) if blueprint.shapes[edge.shape as usize].is_line())
        })
    }
}
