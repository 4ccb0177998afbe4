//! The solids that a `move` can reach, and where moves have put them.

use super::solid::Role;
use super::stacks::StackId;
use crate::codec::{record, variants};

/// A name by which moves reach a sector.
#[derive(Clone, PartialEq)]
pub struct Bearer {
    pub name: String,
    /// That which has the name, unless the cell does.
    pub shape: Option<u32>,
    /// Its floor, its ceiling and its top. As with a `set`, one that a later shape gives is out of reach.
    pub planes: [bool; 3],
}

/// Solids that are alike and go by the same names, and so always move as one. Its two *ends* are their
/// bottom and their top, each at its lowest point.
#[derive(Clone)]
pub struct Piston {
    pub label: Label,
    /// Now, before the last tick, and as its last move began.
    pub heights: [f32; 2],
    pub earlier: [f32; 2],
    pub began: [f32; 2],
    pub drives: [Option<Drive>; 2],
}

/// A name, with the shape that has it.
type Title = (String, Option<u32>);

/// What tells a piston from the others, and finds it again once its cells have been cut anew.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Label {
    pub storey: u8,
    pub role: Role,
    /// Each with the ends that it reaches.
    pub names: Vec<(Title, [bool; 2])>,
    /// The bits of its ends as the map has them, and of the faces under and over it.
    pub built: [u32; 2],
    pub around: [u32; 2],
}

/// One end on its way.
#[derive(Clone, Copy)]
pub struct Drive {
    /// Where it is, before rounding.
    pub at: f64,
    pub goal: f64,
    /// In units a second.
    pub speed: f64,
    /// In health a second.
    pub crush: u32,
    /// Those with one number wait for a body together.
    pub gang: u64,
}

/// Where a piston is in the terrain.
#[derive(Clone, Default)]
pub struct Housing {
    pub sites: Vec<Site>,
    /// In rows.
    pub cells: Vec<(i32, i32)>,
}

/// One of a piston's solids.
#[derive(Clone, Copy)]
pub struct Site {
    pub stack: StackId,
    pub solid: usize,
    /// For the air under it, itself, and the air over it: how far the lower face's lowest point is above the
    /// upper face's when the two touch. It is 0 unless they slope.
    pub slack: [f32; 3],
}

record!(Piston { label, heights, earlier, began, drives });
record!(Label { storey, role, names, built, around });
record!(Drive { at, goal, speed, crush, gang });
variants!(Role { Wall, Floor, Slab, Backdrop });

impl Role {
    /// Which of the floor, the ceiling and the top each end of such a solid is.
    pub fn planes(self) -> [Option<usize>; 2] {
        match self {
            Self::Floor => [None, Some(0)],
            Self::Slab => [Some(1), Some(2)],
            Self::Wall => [None, Some(2)],
            Self::Backdrop => [None; 2],
        }
    }
}

impl Bearer {
    pub fn ends(&self, role: Role) -> [bool; 2] {
        role.planes().map(|plane| plane.is_some_and(|plane| self.planes[plane]))
    }
}

impl Label {
    /// Whether one end of another is what that end of this one has become, through a `set` of something else.
    pub fn shares_end(&self, other: &Self, end: usize) -> bool {
        self.built[end] == other.built[end] && self.family() == other.family()
    }

    pub fn family(&self) -> (u8, Role, Vec<&Title>) {
        (self.storey, self.role, self.names.iter().map(|(name, _)| name).collect())
    }
}

impl Piston {
    pub fn new(label: Label) -> Self {
        let heights = label.built.map(f32::from_bits);
        Self { label, heights, earlier: heights, began: heights, drives: [None; 2] }
    }

    pub fn take_end(&mut self, other: &Self, end: usize) {
        (self.heights[end], self.earlier[end]) = (other.heights[end], other.earlier[end]);
        (self.began[end], self.drives[end]) = (other.began[end], other.drives[end]);
    }

    /// Whether an end is on its way up, or else down.
    pub fn is_going(&self, end: usize, is_up: bool) -> bool {
        self.drives[end].is_some_and(|drive| drive.goal != drive.at && (drive.goal > drive.at) == is_up)
    }

    /// Whether its numbers are fit to use, as those from a snapshot may not be.
    pub fn is_sound(&self) -> bool {
        let is_height = |z: f64| z.abs() <= 4.0 * crate::limits::COORDINATE.end();
        (0..2).all(|end| {
            let is_fixed = self.label.role.planes()[end].is_none();
            [self.heights[end], self.earlier[end], self.began[end]]
                .iter()
                .all(|z| if is_fixed { z.to_bits() == self.label.built[end] } else { is_height((*z).into()) })
                && self.drives[end].is_none_or(|Drive { at, goal, speed, gang, .. }| {
                    !is_fixed
                        && is_height(at)
                        && is_height(goal)
                        && crate::limits::MOVE_SPEED.contains(&speed)
                        && gang < u64::MAX / 2
                })
        })
    }
}
