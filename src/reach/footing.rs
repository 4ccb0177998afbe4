//! The places where a body can stand.

use rustc_hash::FxHashSet;

use crate::map::physique::Physique;
use crate::math::{self, Incline, Point};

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
    /// These two differ on a lift, and on a slope that can be walked up.
    pub lowest: f64,
    pub highest: f64,
    /// Where it is highest.
    pub ceiling: f64,
    /// If it slopes, how far it is above its lowest at each place, and the most that that is.
    pub rise: Option<(Incline, f64)>,
    /// If its ceiling slopes, what that adds to `ceiling` at each place.
    pub droop: Option<Incline>,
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
    /// What it is at a point of an edge that runs `along` a direction, or at its best within half a unit of that.
    pub fn at(&self, point: Point, along: Point) -> Self {
        let near = |plane: Incline| {
            [-0.5, 0.5].map(|side| plane.at(point) + side * math::dot(plane.gradient, along).abs())
        };
        let mut level = Self { rise: None, droop: None, ..*self };
        if let Some((plane, most)) = self.rise {
            let [least, highest] = near(plane).map(|rise| rise.clamp(0.0, most));
            (level.lowest, level.highest) = (self.lowest + least, self.highest - most + highest);
        }
        level.ceiling += self.droop.map_or(0.0, |plane| near(plane)[1].min(0.0));
        level
    }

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
