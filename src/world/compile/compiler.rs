//! Making the plots of cells that storeys or shapes lie over.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::blueprint::{Blueprint, Ceilings};
use super::bsp::{self, Partition, SIDES, SNAP, Segment, Tree};
use super::coverage::EdgeId;
use super::fault::Fault;
use super::{lines, stacking, trims};
use crate::error::Error;
use crate::grid::{self, Area, Footprint};
use crate::limits;
use crate::map::{Cell, Placing};
use crate::math::{self, Plane, Point};
use crate::world::leaf::Leaf;
use crate::world::plot::{Cut, Node, Part, Piece, Plot};
use crate::world::solid::{Address, Stack};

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
enum Source {
    Outline(EdgeId),
    Leaf(Leaf),
    PushWall,
}

/// A cell that is being made into a plot.
struct Draft<'a> {
    cell: (i32, i32),
    passing: &'a [Passing],
    sources: Vec<Source>,
    partition: Partition,
    plot: Plot,
}

/// What has been worked out for some cells, and may serve the next.
#[derive(Default)]
pub struct Compiler {
    /// The first few, each of another shape or storey. A spot with a fault is void.
    pub faults: Vec<Fault>,
    /// By the kinds of a cell's grids and then by its shapes.
    parts: FxHashMap<Vec<u32>, Arc<[Part]>>,
    /// By the address of their parts, and the tops of those.
    piled: FxHashMap<(usize, Vec<u64>), Arc<Stack>>,
    stacks: FxHashSet<Arc<Stack>>,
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

    /// Names what a cell's parts depend on, but for the edges in it.
    pub fn key(blueprint: &Blueprint, cell @ (x, y): (i32, i32), key: &mut Vec<u32>) {
        key.clear();
        key.push(blueprint.coverage.head(cell));
        for storey in blueprint.grids_over(cell) {
            let cells = &blueprint.storeys[usize::from(storey)].cells;
            key.extend(cells.offset(x, y).map(|offset| cells.indices[offset]));
        }
        let bare = blueprint.bare.range(Address { cell, storey: 0 }..=Address { cell, storey: u8::MAX });
        key.extend(bare.map(|address| u32::from(address.storey)));
    }

    /// Works out the highest ceilings of an area, which default tops go by.
    pub fn survey(&mut self, blueprint: &mut Blueprint, area: Area) {
        let (mut known, mut key) = (FxHashMap::<Vec<u32>, Option<Ceilings>>::default(), Vec::new());
        for cell @ (x, y) in area.cells() {
            Self::key(blueprint, cell, &mut key);
            let ceilings = known.get(&key).cloned().unwrap_or_else(|| {
                let ceilings = self.ceilings(blueprint, cell);
                if !blueprint.coverage.cover(cell).has_edges {
                    known.insert(key.clone(), ceilings.clone());
                }
                ceilings
            });
            let offset = y as usize * blueprint.ground().width + x as usize;
            blueprint.ceilings[offset] = ceilings;
        }
    }

    fn ceilings(&mut self, blueprint: &Blueprint, cell: (i32, i32)) -> Option<Ceilings> {
        let (_, _, tree) = self.cut_up(blueprint, cell, &[], false)?;
        let (mut ceilings, mut pending) = (Vec::<(u8, f64)>::new(), vec![&tree]);
        while let Some(Tree { polygon, cut }) = pending.pop() {
            if let Some(cut) = cut {
                pending.extend(&cut.2);
                continue;
            }
            for part in
                self.parts(blueprint, cell, bsp::middle(polygon))?.iter().filter(|part| part.cell.is_roofed())
            {
                match ceilings.iter_mut().find(|(storey, _)| *storey == part.storey) {
                    Some((_, highest)) => *highest = highest.max(part.cell.ceiling_height),
                    None => ceilings.push((part.storey, part.cell.ceiling_height)),
                }
            }
        }
        Some(Arc::new(ceilings))
    }

    /// Gives each shape the highest ceiling in and beside the cells that it touches.
    pub fn survey_shapes(&self, blueprint: &mut Blueprint) {
        let mut highest = std::mem::take(&mut blueprint.shape_ceilings);
        let storeys: Vec<u8> = blueprint.shapes.iter().map(|shape| blueprint.storey(shape.base)).collect();
        for cell in blueprint.ground().bounds().cells().filter(|&cell| blueprint.coverage.head(cell) != 0) {
            let enters = |edge: &&EdgeId| {
                let line = blueprint.shapes[edge.shape as usize].edge(edge.number as usize);
                bsp::clip(line, Footprint::of_cell(cell.0, cell.1), -SNAP).is_some()
            };
            let edges =
                if blueprint.coverage.cover(cell).has_edges { blueprint.coverage.edges(cell) } else { &[] };
            let mut last = None;
            for shape in
                blueprint.coverage.shapes_over(cell).chain(edges.iter().filter(enters).map(|edge| edge.shape))
            {
                let storey = storeys[shape as usize];
                last.take_if(|&mut (own, _)| own != storey);
                let (_, around) = *last
                    .get_or_insert_with(|| (storey, blueprint.highest_ceiling(Address { cell, storey })));
                highest[shape as usize] = highest[shape as usize].max(around);
            }
        }
        blueprint.shape_ceilings = highest;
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

    /// Cuts a cell along its outlines and the faces of push walls, and if asked, its doors and panes.
    fn cut_up(
        &mut self,
        blueprint: &Blueprint,
        cell: (i32, i32),
        passing: &[Passing],
        with_leaves: bool,
    ) -> Option<(Vec<Source>, Partition, Tree)> {
        self.spend(blueprint, cell, 1)?;
        let (footprint, mut sources, mut segments) =
            (Footprint::of_cell(cell.0, cell.1), Vec::new(), Vec::new());
        let mut add = |line: [Point; 2], source: Source| {
            if let Some(ends) = bsp::clip(line, footprint, SNAP / 2.0) {
                segments.push(Segment { ends, plane: Plane::through(line), source: sources.len() as u32 });
                sources.push(source);
            }
        };
        for &edge in blueprint.coverage.edges(cell) {
            let shape = &blueprint.shapes[edge.shape as usize];
            if shape.leaf().is_none() {
                add(shape.edge(edge.number as usize), Source::Outline(edge));
            } else if with_leaves && let Some(leaf) = self.line(blueprint, edge) {
                add(leaf.ends, Source::Leaf(leaf));
            }
        }
        let own = blueprint
            .grids_over(cell)
            .filter_map(|storey| lines::of_cell(blueprint, Address { cell, storey }));
        own.take_while(|_| with_leaves).for_each(|leaf| add(leaf.ends, Source::Leaf(leaf)));
        passing.iter().for_each(|wall| add(wall.face, Source::PushWall));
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

    /// The parts at a point of a cell.
    fn parts(&mut self, blueprint: &Blueprint, cell: (i32, i32), point: Point) -> Option<Arc<[Part]>> {
        /// The steps that one piece, and laying one shape over a part, are worth.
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
        if let Some(parts) = self.parts.get(&key) {
            return Some(parts.clone());
        }
        self.spend(blueprint, cell, LAYING * (shapes.len() as u64 + 10))?;
        let mut parts = blueprint.parts(cell, &shapes, &[]);
        parts.retain(|&Part { storey, shape, ref cell, .. }| {
            let fault = |cause| Fault { shape, base: blueprint.base(storey), point: Some(point), cause };
            cell.validate(blueprint.placing(storey)).map_err(|cause| self.report(fault(cause))).is_ok()
        });
        Some(self.parts.entry(key).or_insert(parts.into()).clone())
    }

    /// The solids of a cell of the ground that nothing lies over.
    pub fn alone(&mut self, keys: &Cell, top: f64, cell: (i32, i32)) -> Arc<Stack> {
        if let Err(cause) = keys.validate(Placing::Only) {
            self.report(Fault {
                shape: None,
                base: None,
                point: Some(math::add(grid::corner(cell), [0.5; 2])),
                cause,
            });
            return Arc::default();
        }
        self.shared(Stack::of_cell(keys, top, 0, 0.0, None))
    }

    /// Equal stacks are shared, so that casting can tell by their address that nothing changes.
    fn shared(&mut self, stack: Stack) -> Arc<Stack> {
        self.stacks.get(&stack).cloned().unwrap_or_else(|| {
            let stack = Arc::new(stack);
            self.stacks.insert(stack.clone());
            stack
        })
    }

    fn pile(&mut self, blueprint: &Blueprint, cell: (i32, i32), parts: &[Part], point: Point) -> Stack {
        stacking::stack(parts.iter().map(|part| (part, blueprint.top(cell, part)))).unwrap_or_else(
            |(storey, cause)| {
                let shape = parts
                    .iter()
                    .filter(|part| part.storey >= storey)
                    .find_map(|part| part.lifter.or(part.shape));
                self.report(Fault { shape, base: blueprint.base(storey), point: Some(point), cause });
                Stack::default()
            },
        )
    }

    /// The parts and the solids at a point of a cell.
    fn contents(
        &mut self,
        blueprint: &Blueprint,
        draft: &Draft,
        point: Point,
    ) -> Option<(Arc<[Part]>, Arc<Stack>)> {
        let Draft { cell, passing, .. } = *draft;
        if !passing.is_empty() {
            let is_before = |wall: &&Passing| Plane::through(wall.face).distance(point) > 0.0;
            let uncovered: Vec<_> =
                passing.iter().filter(is_before).map(|wall| (wall.storey, wall.under.clone())).collect();
            let parts = blueprint.parts(
                cell,
                &blueprint.coverage.shapes_at(&blueprint.shapes, cell, point),
                &uncovered,
            );
            let mut stack = self.pile(blueprint, cell, &parts, point);
            passing
                .iter()
                .filter(|wall| !is_before(wall))
                .for_each(|wall| stack.shift(wall.storey, wall.shift));
            return Some((parts.into(), Arc::new(stack)));
        }
        let parts = self.parts(blueprint, cell, point)?;
        let key =
            (parts.as_ptr().addr(), parts.iter().map(|part| blueprint.top(cell, part).to_bits()).collect());
        if !self.piled.contains_key(&key) {
            let stack = self.pile(blueprint, cell, &parts, point);
            let stack = self.shared(stack);
            self.piled.insert(key.clone(), stack);
        }
        Some((parts, self.piled[&key].clone()))
    }

    /// There is none once the work is past its limits.
    pub fn plot(&mut self, blueprint: &Blueprint, cell: (i32, i32), passing: &[Passing]) -> Option<Plot> {
        let (sources, partition, tree) = self.cut_up(blueprint, cell, passing, true)?;
        let draft = &mut Draft { cell, passing, sources, partition, plot: Plot::placed() };
        let mut root = self.node(blueprint, draft, &tree)?;
        // A leaf on a grid line belongs to the cell that is south or east of it, if there is one.
        let last = blueprint.ground().bounds().max;
        for line in (0..SIDES.len()).filter(|&line| [true, true, cell.1 == last[1], cell.0 == last[0]][line])
        {
            let leaves = draft.take_leaves(line);
            if !leaves.is_empty() {
                let plane = tree.polygon[line].plane.reversed();
                root = draft.plot.add_cut(Cut { plane, sides: [Node::Outside, root], leaves });
            }
        }
        self.pieces += draft.plot.pieces.len();
        Some(std::mem::replace(&mut draft.plot, Plot::placed()).finished(root))
    }

    fn node(&mut self, blueprint: &Blueprint, draft: &mut Draft, tree: &Tree) -> Option<Node> {
        let Some((plane, line, sides)) = tree.cut.as_deref() else {
            let contents = self.contents(blueprint, draft, bsp::middle(&tree.polygon))?;
            let on_sides: usize =
                tree.polygon.iter().map(|corner| draft.partition.lines[corner.line].len()).sum();
            self.spend(blueprint, draft.cell, (on_sides * on_sides) as u64)?;
            return Some(draft.add_piece(blueprint, tree, contents));
        };
        let first_trim = draft.plot.trims.len();
        let sides = [self.node(blueprint, draft, &sides[0])?, self.node(blueprint, draft, &sides[1])?];
        let leaves = draft.take_leaves(*line);
        // A cut that changes nothing is undone.
        if let ([Node::Piece(_), Node::Piece(_)], [.., one, other]) = (sides, &draft.plot.pieces[..])
            && leaves.is_empty()
            && Arc::ptr_eq(&one.stack, &other.stack)
            && one.parts == other.parts
        {
            let contents = (one.parts.clone(), one.stack.clone());
            draft.plot.pieces.truncate(draft.plot.pieces.len() - 2);
            draft.plot.trims.truncate(first_trim);
            return Some(draft.add_piece(blueprint, tree, contents));
        }
        Some(draft.plot.add_cut(Cut { plane: *plane, sides, leaves }))
    }
}

impl Draft<'_> {
    fn add_piece(
        &mut self,
        blueprint: &Blueprint,
        tree: &Tree,
        (parts, stack): (Arc<[Part]>, Arc<Stack>),
    ) -> Node {
        let outline = |segment: &Segment| match self.sources[segment.source as usize] {
            Source::Outline(edge) => Some(edge),
            _ => None,
        };
        let edges =
            trims::edges(blueprint, &tree.polygon, &self.partition.lines, outline, &mut self.plot.trims);
        self.plot.pieces.push(Piece::new(edges, stack, parts));
        Node::Piece(self.plot.pieces.len() as u32 - 1)
    }

    /// Adds the doors and panes on a line to the plot, and gives their places.
    fn take_leaves(&mut self, line: usize) -> std::ops::Range<usize> {
        let first = self.plot.leaves.len();
        for segment in &self.partition.lines[line] {
            if let Source::Leaf(leaf) = &self.sources[segment.source as usize] {
                self.plot.leaves.push(leaf.part(segment.ends));
            }
        }
        first..self.plot.leaves.len()
    }
}
