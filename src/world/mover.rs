//! The state of a door, lift or push wall that is away from rest.

use super::solid::{Address, Anchor};
use crate::grid::Compass;
use crate::map::Cell;

/// Names a door, lift or push wall by its cell or its shape. A push wall takes a new one in each cell.
///
/// [`World::mover_at`](crate::World::mover_at) and [`World::movers_named`](crate::World::movers_named) give them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MoverId(pub(crate) Anchor);

#[derive(Clone)]
pub struct Mover {
    pub motion: Motion,
    /// From 0, at rest, to 1, fully open, raised or slid.
    pub travel: f32,
    /// `travel` a tick earlier.
    pub previous: f32,
    /// Whether it is heading for 1.
    pub outbound: bool,
    /// Ticks to wait before it next moves.
    pub pause: u32,
    /// Whether it has been ordered out or home, to stay there.
    pub goal: Option<bool>,
}

#[derive(Clone)]
pub enum Motion {
    Door,
    /// With the units from one end to the other.
    Lift(f64),
    Slide(Box<Slide>),
    /// A push wall that rests after this slide, until the next cell is clear.
    Stalled(Box<Slide>),
}

/// One of the two cells that a push wall is between. Both hold the wall meanwhile.
#[derive(Clone)]
pub struct Slide {
    /// The side of the wall that was pushed.
    pub pushed: Compass,
    /// Whether this is the cell that the wall is entering.
    pub arriving: bool,
    /// What shows in the part of the cell that the wall does not fill.
    pub under: Cell,
    pub under_top: f64,
    /// Cells still to go after this one.
    pub further: u32,
}

impl Slide {
    /// The other of the two cells, given this one.
    pub fn other_cell(&self, address: Address) -> Address {
        address.beside(self.pushed, if self.arriving { 1 } else { -1 })
    }

    /// Whether it moves east or south.
    pub fn is_forwards(&self) -> bool {
        matches!(self.pushed, Compass::West | Compass::North)
    }
}

impl Mover {
    pub fn new(motion: Motion) -> Self {
        Self { motion, travel: 0.0, previous: 0.0, outbound: true, pause: 0, goal: None }
    }

    /// The travel `blend` of the way through the last tick, exact at its end.
    pub fn travel_at(&self, blend: f32) -> f32 {
        self.travel - (self.travel - self.previous) * (1.0 - blend)
    }
}
