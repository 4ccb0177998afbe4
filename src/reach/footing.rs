//! The places where a body can stand.

use rustc_hash::FxHashSet;

use crate::map::physique::Physique;

/// Forgives the rounding of heights, which are kept as `f32`.
const SLACK: f64 = 1e-4;

/// A convex piece of a cell, by its number there.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct PieceId {
    pub cell: (i32, i32),
    pub piece: u32,
    /// 0 as the map has the cell, and any other as some `set` leaves it.
    pub version: u32,
}

/// The top of one solid of a piece, or the floor that a push wall uncovers.
#[derive(Clone, Copy)]
pub struct Footing {
    pub id: PieceId,
    /// Tells it from the piece's others.
    pub number: u32,
    pub storey: u8,
    pub tread: Tread,
    /// These two differ only on a lift.
    pub lowest: f64,
    pub highest: f64,
    pub ceiling: f64,
}

/// What is underfoot.
#[derive(Clone, Copy, PartialEq)]
pub enum Tread {
    Floor,
    /// Of a wall or a roof.
    Top,
    UnderPushWall,
}

/// Some footings. A cell's first few take a bit each.
pub struct Footings {
    width: usize,
    bits: Vec<u8>,
    others: FxHashSet<(PieceId, u32)>,
}

impl Footing {
    pub fn has_headroom(&self, player: &Physique) -> bool {
        self.ceiling - self.lowest >= player.height - SLACK
    }

    /// Whether a body gets from here onto one beside it, by any lift, jump or fall.
    pub fn leads_to(&self, next: &Self, player: &Physique) -> bool {
        let gap = self.ceiling.min(next.ceiling) - self.lowest.max(next.lowest);
        next.lowest <= self.highest + player.climb() + SLACK && gap >= player.height - SLACK
    }

    /// Whether something between two heights, on the way to the next, is too high to jump and too low to pass under.
    pub fn is_barred(&self, next: &Self, [bottom, top]: [f64; 2], player: &Physique) -> bool {
        let (floor, ceiling) = (self.lowest.max(next.lowest), self.ceiling.min(next.ceiling));
        let can_clear =
            top <= self.highest + player.climb() + SLACK && ceiling - top.max(floor) >= player.height - SLACK;
        !can_clear && bottom - floor < player.height
    }
}

impl Footings {
    pub fn new([width, height]: [usize; 2]) -> Self {
        Self { width, bits: vec![0; width * height], others: FxHashSet::default() }
    }

    /// The byte that has its bit, if one does.
    fn offset(
        &self,
        &Footing { id: PieceId { cell: (x, y), piece, version }, number, .. }: &Footing,
    ) -> Option<usize> {
        (piece == 0 && version == 0 && number < u8::BITS).then(|| y as usize * self.width + x as usize)
    }

    pub fn contains(&self, footing: &Footing) -> bool {
        match self.offset(footing) {
            Some(offset) => self.bits[offset] >> footing.number & 1 == 1,
            None => self.others.contains(&(footing.id, footing.number)),
        }
    }

    /// Adds one, and says whether it is new.
    pub fn insert(&mut self, footing: &Footing) -> bool {
        let Some(offset) = self.offset(footing) else {
            return self.others.insert((footing.id, footing.number));
        };
        let bits = &mut self.bits[offset];
        std::mem::replace(bits, *bits | 1 << footing.number) >> footing.number & 1 == 0
    }
}
