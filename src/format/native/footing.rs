//! The places where a body can stand, and which lie beside which.

use rustc_hash::FxHashSet;

use crate::format::area::JUMP_REACH;
use crate::format::start::BODY_HEIGHT;
use crate::grid;
use crate::math::{self, Point, dot};
use crate::world::leaf::Leaf;
use crate::world::plot::{Edge, Piece, Plot};
use crate::world::solid::{Address, Role};
use crate::world::terrain::{Pose, Terrain};

/// Forgives the rounding of heights, which are kept as `f32`.
const SLACK: f64 = 1e-4;
/// Edges that share less than this only meet at a corner.
const TOUCHING: f64 = 1e-6;

/// A piece of a cell, by its number there.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct PieceId {
    pub cell: (i32, i32),
    pub piece: u32,
}

/// The top of one solid of a piece, or the floor that a push wall uncovers.
#[derive(Clone, Copy)]
pub struct Footing {
    pub id: PieceId,
    /// Tells it from the piece's others.
    pub number: u32,
    pub storey: u8,
    pub role: Role,
    /// These two differ only on a lift.
    pub lowest: f64,
    pub highest: f64,
    pub ceiling: f64,
}

/// Some footings. A cell's first few take a bit each.
pub struct Footings {
    width: usize,
    bits: Vec<u8>,
    others: FxHashSet<(PieceId, u32)>,
}

impl PieceId {
    pub fn at(terrain: &Terrain, point: Point) -> Self {
        let cell = grid::cell_at(point);
        let plot = terrain.plot(cell, Pose::Rest);
        Self { cell, piece: plot.locate(math::sub(point, plot.origin(cell))) as u32 }
    }

    pub fn get(self, terrain: &Terrain) -> (&Plot, &Piece) {
        let plot = terrain.plot(self.cell, Pose::Rest);
        (plot, &plot.pieces[self.piece as usize])
    }

    pub fn footings(self, terrain: &Terrain, mut visit: impl FnMut(Footing)) {
        let (plot, piece) = self.get(terrain);
        for (number, (solid, ceiling)) in (0..).step_by(2).zip(piece.stack.floors()) {
            let [lowest, highest] = solid.top_range().map(f64::from);
            let top = Footing {
                id: self,
                number,
                storey: solid.storey,
                role: solid.role,
                lowest,
                highest,
                ceiling: ceiling.into(),
            };
            visit(top);
        }
        for (number, wall) in (1..)
            .step_by(2)
            .zip(&piece.stack.solids)
            .filter(|(_, solid)| !plot.is_plain && solid.role == Role::Wall)
        {
            let Some(keys) = terrain
                .keys(piece, Address { cell: self.cell, storey: wall.storey })
                .filter(|keys| keys.push)
            else {
                continue;
            };
            let base = terrain.blueprint.base(wall.storey).unwrap_or(0.0);
            let (floor, ceiling) = (
                base + keys.floor_height,
                keys.ceiling.as_ref().map_or(f64::INFINITY, |_| base + keys.ceiling_height),
            );
            visit(Footing {
                id: self,
                number,
                storey: wall.storey,
                role: Role::Wall,
                lowest: floor,
                highest: floor,
                ceiling,
            });
        }
    }

    /// The four cells around it, if they and it are all one and the same plain block.
    pub fn alike_neighbours(self, terrain: &Terrain) -> Option<impl Iterator<Item = Self>> {
        let (own, (x, y)) = (terrain.plot(self.cell, Pose::Rest), self.cell);
        let around = [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)];
        (own.is_plain && around.iter().all(|&cell| std::ptr::eq(own, terrain.plot(cell, Pose::Rest))))
            .then(|| around.into_iter().map(|cell| Self { cell, piece: 0 }))
    }

    /// Visits each piece that shares some of an edge with it, with that edge in the map's own
    /// coordinates and the middle of what they share.
    pub fn neighbours(self, terrain: &Terrain, mut visit: impl FnMut(Self, &Edge, Point)) {
        let (own, piece) = self.get(terrain);
        for edge in piece.edges.iter().map(|edge| edge.moved(own.origin(self.cell))) {
            let middle = math::between(edge.ends, 0.5);
            let cell = grid::cell_at(math::advanced(middle, edge.plane.normal, 1e-9));
            let (plot, place) = (terrain.plot(cell, Pose::Rest), |point| {
                dot(edge.plane.right(), math::sub(point, edge.ends[0]))
            });
            if plot.pieces.len() == 1 {
                visit(Self { cell, piece: 0 }, &edge, middle);
                continue;
            }
            for (piece, other) in (0..).zip(&plot.pieces) {
                for other in other.edges.iter().map(|other| other.moved(plot.origin(cell))) {
                    let (from, to) =
                        (place(other.ends[1]).max(0.0), place(other.ends[0]).min(place(edge.ends[1])));
                    if other.plane == edge.plane.reversed() && to - from > TOUCHING {
                        visit(
                            Self { cell, piece },
                            &edge,
                            math::advanced(edge.ends[0], edge.plane.right(), from.midpoint(to)),
                        );
                    }
                }
            }
        }
    }
}

impl Footing {
    pub fn has_headroom(&self) -> bool {
        self.ceiling - self.lowest >= BODY_HEIGHT - SLACK
    }

    /// Whether a body gets from here onto one beside it, by any lift, jump or fall.
    pub fn leads_to(&self, next: &Self) -> bool {
        let gap = self.ceiling.min(next.ceiling) - self.lowest.max(next.lowest);
        next.lowest <= self.highest + JUMP_REACH + SLACK && gap >= BODY_HEIGHT - SLACK
    }

    /// The pane or door at a point of an edge that is in the way to the next, too high to jump and too low
    /// to pass under, with its cell.
    pub fn barrier<'a>(
        &self,
        terrain: &'a Terrain,
        next: &Self,
        point: Point,
    ) -> Option<(&'a Leaf, (i32, i32))> {
        let (floor, ceiling) = (self.lowest.max(next.lowest), self.ceiling.min(next.ceiling));
        [self.id, next.id].into_iter().find_map(|id| {
            let plot = id.get(terrain).0;
            let point = math::sub(point, plot.origin(id.cell));
            let leaf = plot.leaves.iter().find(|leaf| {
                let (bottom, top) = (f64::from(leaf.bottom), f64::from(leaf.top));
                let can_clear = top <= self.highest + JUMP_REACH + SLACK
                    && ceiling - top.max(floor) >= BODY_HEIGHT - SLACK;
                math::length([point, math::nearest_on(leaf.ends, point)]) < TOUCHING
                    && !can_clear
                    && bottom - floor < BODY_HEIGHT
            });
            Some((leaf?, id.cell))
        })
    }
}

impl Footings {
    pub fn new(terrain: &Terrain) -> Self {
        Self {
            width: terrain.cells().width,
            bits: vec![0; terrain.cells().indices.len()],
            others: FxHashSet::default(),
        }
    }

    pub fn contains(
        &self,
        &Footing { id: id @ PieceId { cell: (x, y), piece }, number, .. }: &Footing,
    ) -> bool {
        if piece > 0 || number >= u8::BITS {
            return self.others.contains(&(id, number));
        }
        self.bits[y as usize * self.width + x as usize] >> number & 1 == 1
    }

    /// Adds one, and says whether it is new.
    pub fn insert(
        &mut self,
        &Footing { id: id @ PieceId { cell: (x, y), piece }, number, .. }: &Footing,
    ) -> bool {
        if piece > 0 || number >= u8::BITS {
            return self.others.insert((id, number));
        }
        let bits = &mut self.bits[y as usize * self.width + x as usize];
        std::mem::replace(bits, *bits | 1 << number) >> number & 1 == 0
    }
}
