//! All that the search asks of the world: where one can stand, and what lies beside and between.

use rustc_hash::FxHashMap;

use super::footing::{Footing, PieceId, Tread};
use super::strokes::{Order, Strokes};
use crate::grid::{self, Area};
use crate::map::physique::Physique;
use crate::map::{Cell, Map};
use crate::math::{self, Incline, Point, dot};
use crate::physics::obstacles::is_too_steep;
use crate::world::height::Height;
use crate::world::plot::{Piece, Plot};
use crate::world::pose::Pose;
use crate::world::solid::Role;
use crate::world::stack::Stack;
pub use crate::world::terrain::Terrain;

/// Edges that share less than this only meet at a corner.
const TOUCHING: f64 = 1e-6;

/// A level at rest, in which a cell that `set` changes is there in every version at once.
pub struct Ground<'a> {
    pub player: Physique,
    first: &'a Terrain,
    later: Vec<Terrain>,
    /// The later versions that each changed cell has.
    versions: FxHashMap<(i32, i32), Vec<u32>>,
    /// The moves so far, and what they can do in each version.
    orders: Vec<(String, Order<'static>)>,
    strokes: Vec<Strokes>,
}

/// What stands between two footings.
#[derive(Clone, Copy)]
pub enum Barrier<'a> {
    Pane,
    Locked { lock: &'a str, name: &'a str },
}

/// What is known of a floor, to tell a room by and to point at it.
pub struct Flooring {
    /// In square units.
    pub area: f64,
    pub is_roofed: bool,
    /// Whether its cell has a door or a pane of its own.
    pub is_fitted: bool,
    pub base: Option<f64>,
    pub shape: Option<usize>,
}

impl<'a> Ground<'a> {
    pub fn new(first: &'a Terrain, player: Physique) -> Self {
        Self {
            player,
            first,
            later: Vec::new(),
            versions: FxHashMap::default(),
            orders: Vec::new(),
            strokes: vec![Strokes::new(first)],
        }
    }

    /// Gives some cells a version as they are in another map, unless that cannot be built.
    pub fn add_version(&mut self, map: &Map, cells: &[(i32, i32)]) {
        let Ok(terrain) = Terrain::new(map) else { return };
        let mut strokes = Strokes::new(&terrain);
        self.orders.iter().for_each(|(name, order)| _ = strokes.add(&terrain, Order { name, ..*order }));
        self.strokes.push(strokes);
        self.later.push(terrain);
        cells.iter().for_each(|&cell| self.versions.entry(cell).or_default().push(self.later.len() as u32));
    }

    /// Lets a move happen, and gives the cells where that makes a difference.
    pub fn add_move(&mut self, order: Order) -> Vec<(i32, i32)> {
        self.orders.push((order.name.into(), Order { name: "", route: order.route, repeats: order.repeats }));
        let terrains = [self.first].into_iter().chain(&self.later);
        terrains.zip(&mut self.strokes).flat_map(|(terrain, strokes)| strokes.add(terrain, order)).collect()
    }

    /// Whether a `set` or a move bears on a cell.
    pub fn is_machinery(&self, cell: (i32, i32)) -> bool {
        self.is_changed(cell) || self.first.moves_in(cell)
    }

    pub fn bounds(&self) -> Area {
        self.first.bounds()
    }

    /// Whether every wall is a whole cell thick.
    pub fn has_thick_walls(&self) -> bool {
        self.first.blueprint.coverage.is_empty()
    }

    /// Whether a cell is one piece in every version.
    pub fn is_whole(&self, cell: (i32, i32)) -> bool {
        self.versions(cell).all(|version| self.plot(cell, version).pieces.len() == 1)
    }

    pub fn is_changed(&self, cell: (i32, i32)) -> bool {
        !self.versions.is_empty() && self.versions.contains_key(&cell)
    }

    /// The first is 0.
    pub fn versions(&self, cell: (i32, i32)) -> impl Iterator<Item = u32> {
        [0].into_iter().chain(self.versions.get(&cell).into_iter().flatten().copied())
    }

    fn terrain(&self, version: u32) -> &Terrain {
        version.checked_sub(1).map_or(self.first, |index| &self.later[index as usize])
    }

    fn plot(&self, cell: (i32, i32), version: u32) -> &Plot {
        self.terrain(version).plot(cell, Pose::Rest)
    }

    fn get(&self, id: PieceId) -> (&Plot, &Piece) {
        let plot = self.plot(id.cell, id.version);
        (plot, &plot.pieces[id.piece as usize])
    }

    fn stack(&self, id: PieceId) -> &Stack {
        &self.terrain(id.version)[self.get(id).1.stack]
    }

    fn keys(&self, id: PieceId, storey: u8) -> Option<&Cell> {
        Some(&self.stack(id).sector(storey)?.keys)
    }

    pub fn piece_at(&self, point: Point, version: u32) -> PieceId {
        let cell = grid::cell_at(point);
        let plot = self.plot(cell, version);
        PieceId { cell, piece: plot.locate(math::sub(point, plot.origin(cell))) as u32, version }
    }

    /// One for each version.
    pub fn pieces_at(&self, point: Point) -> impl Iterator<Item = PieceId> {
        self.versions(grid::cell_at(point)).map(move |version| self.piece_at(point, version))
    }

    /// Those of every version.
    pub fn pieces_in(&self, cell: (i32, i32)) -> impl Iterator<Item = PieceId> {
        self.versions(cell).flat_map(move |version| {
            (0..self.plot(cell, version).pieces.len() as u32).map(move |piece| PieceId {
                cell,
                piece,
                version,
            })
        })
    }

    pub fn middle(&self, id: PieceId) -> Point {
        let (plot, piece) = self.get(id);
        math::add(piece.middle(), plot.origin(id.cell))
    }

    /// Whether a floor at a point may take a thing elsewhere.
    pub fn may_carry(&self, point: Point) -> bool {
        self.pieces_at(point).any(|id| self.stack(id).solids.iter().any(|solid| solid.carry.is_some()))
    }

    /// The height at which a thing lies, unless the ground there may move.
    pub fn fixed_height(&self, point: Point) -> Option<f64> {
        let cell = grid::cell_at(point);
        let is_fixed = self.plot(cell, 0).is_plain && !self.is_changed(cell);
        self.first.ground(point, Pose::Rest).filter(|_| is_fixed).map(f64::from)
    }

    /// From the lowest up, and then those under push walls.
    pub fn footings(&self, id: PieceId, mut visit: impl FnMut(Footing)) {
        let ((plot, piece), stack) = (self.get(id), self.stack(id));
        let range = |height: Height| height.range(piece.corners(plot.origin(id.cell)));
        for (number, (solid, over)) in (0..).step_by(2).zip(stack.floors()) {
            let (top, ceiling) = (solid.upside(Pose::Rest), range(over)[1]);
            let ([low, high], travel) = (
                range(top),
                solid.lift.map_or(0.0, |lift| f64::from(lift.end as f32) - f64::from(solid.top)),
            );
            let strokes = &self.strokes[id.version as usize];
            let next = stack.solids.iter().skip_while(|other| !std::ptr::eq(*other, solid)).nth(1);
            let ([down, up], opening) =
                (strokes.of(solid, 1), next.map_or(0.0, |next| strokes.of(next, 0)[1]));
            // A floor is of no use once it has left no headroom.
            let up = up.min(ceiling + opening - self.player.height - low);
            let ceiling = ceiling + opening;
            // One slides to the foot of what is too steep.
            let is_steep = |plane: &Incline| {
                is_too_steep(*plane, self.player.slope) && f64::from(top.peak() - top.low) > self.player.step
            };
            let rise = top
                .slope()
                .filter(|plane| !is_steep(plane))
                .map(|plane| (plane.less(Incline::level(low)), high - low));
            visit(Footing {
                id,
                number,
                storey: solid.storey,
                tread: if solid.role == Role::Floor { Tread::Floor } else { Tread::Top },
                lowest: low + travel.min(down),
                highest: rise.map_or(low, |_| high) + travel.max(up).max(0.0),
                ceiling,
                rise,
                droop: over.slope().map(|plane| plane.less(Incline::level(ceiling - opening))),
            });
        }
        let solids = (1..).step_by(2).zip(&stack.solids);
        for (number, wall) in solids.filter(|(_, solid)| !plot.is_plain && solid.role == Role::Wall) {
            let (storey, tread) = (wall.storey, Tread::UnderPushWall);
            let Some(keys) = self.keys(id, storey).filter(|keys| keys.push) else { continue };
            let base = self.first.blueprint.base(storey).unwrap_or(0.0);
            let floor = base + keys.floor_height;
            let ceiling = keys.ceiling.as_ref().map_or(f64::INFINITY, |_| base + keys.ceiling_height);
            visit(Footing {
                id,
                number,
                storey,
                tread,
                lowest: floor,
                highest: floor,
                ceiling,
                rise: None,
                droop: None,
            });
        }
    }

    pub fn flooring(&self, &Footing { id, storey, .. }: &Footing) -> Flooring {
        let (plot, piece) = self.get(id);
        Flooring {
            area: piece.area(),
            is_roofed: self.keys(id, storey).is_some_and(Cell::is_roofed),
            is_fitted: plot.leaves.iter().any(|leaf| leaf.shape.is_none() && leaf.storey == storey),
            base: self.first.blueprint.base(storey),
            shape: self.stack(id).sector(storey).and_then(|sector| sector.shape).map(|shape| shape as usize),
        }
    }

    /// The four cells around a piece, if they and it are all one and the same plain block.
    pub fn alike_neighbours(&self, id: PieceId) -> Option<[PieceId; 4]> {
        let (own, (x, y)) = (self.plot(id.cell, 0), id.cell);
        let around = [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)];
        let is_alike = |cell| std::ptr::eq(own, self.plot(cell, 0)) && !self.is_changed(cell);
        (own.is_plain && !self.stack(id).slopes && id.version == 0 && around.into_iter().all(is_alike))
            .then(|| around.map(|cell| PieceId { cell, ..id }))
    }

    /// Visits each piece that shares some of an edge with one, with the way out across that edge and the
    /// middle of what they share.
    pub fn neighbours(&self, id: PieceId, mut visit: impl FnMut(PieceId, Point, Point)) {
        let (own, piece) = self.get(id);
        for edge in piece.edges.iter().map(|edge| edge.moved(own.origin(id.cell))) {
            let (middle, outward) = (math::between(edge.ends, 0.5), edge.plane.normal);
            let cell = grid::cell_at(math::advanced(middle, outward, 1e-9));
            let place = |point| dot(edge.plane.right(), math::sub(point, edge.ends[0]));
            for version in self.versions(cell).filter(|&version| cell != id.cell || version == id.version) {
                let plot = self.plot(cell, version);
                if plot.pieces.len() == 1 {
                    visit(PieceId { cell, piece: 0, version }, outward, middle);
                    continue;
                }
                for (piece, other) in (0..).zip(&plot.pieces) {
                    for other in other.edges.iter().map(|other| other.moved(plot.origin(cell))) {
                        let (from, to) =
                            (place(other.ends[1]).max(0.0), place(other.ends[0]).min(place(edge.ends[1])));
                        if other.plane == edge.plane.reversed() && to - from > TOUCHING {
                            let shared = math::advanced(edge.ends[0], edge.plane.right(), from.midpoint(to));
                            visit(PieceId { cell, piece, version }, outward, shared);
                        }
                    }
                }
            }
        }
    }

    /// The pane or the locked door that bars a step at a point of an edge.
    pub fn barrier(&self, here: &Footing, next: &Footing, point: Point) -> Option<Barrier<'_>> {
        let (leaf, id) = [here.id, next.id].into_iter().find_map(|id| {
            let plot = self.get(id).0;
            let point = math::sub(point, plot.origin(id.cell));
            let leaf = plot.leaves.iter().find(|leaf| {
                math::length([point, math::nearest_on(leaf.ends, point)]) < TOUCHING
                    && here.is_barred(next, [leaf.bottom, leaf.top].map(f64::from), &self.player)
            });
            Some((leaf?, id))
        })?;
        match leaf.shape.map(|line| &self.terrain(id.version).blueprint.shapes[line as usize]) {
            _ if !leaf.is_door => Some(Barrier::Pane),
            Some(line) => Some(Barrier::Locked { lock: line.lock()?, name: line.name() }),
            None => {
                let middle = self.piece_at(math::add(grid::corner(id.cell), [0.5; 2]), id.version);
                let keys = self.keys(middle, leaf.storey)?;
                Some(Barrier::Locked { lock: keys.lock.as_deref()?, name: &keys.name })
            }
        }
    }
}
