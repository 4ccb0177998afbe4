//! Where a `move` sends a floor, a ceiling or a top.

use std::collections::BTreeMap;

use crate::codec::{record, variants};

/// For each name, whether moves reach its floors, its ceilings and its tops.
pub type Moved = BTreeMap<String, [bool; 3]>;

/// The height that is `by` above a mark.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Aim {
    pub to: Mark,
    pub by: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mark {
    /// The storey's base, so that `by` is a height as the map gives one.
    Base,
    /// Where the plane is, where the map has it, and where its last move began.
    Here,
    Home,
    Back,
    /// The sector's own.
    Floor,
    Ceiling,
    /// Among the sectors beside it.
    LowestFloor,
    HighestFloor,
    NextFloorUp,
    NextFloorDown,
    LowestCeiling,
    HighestCeiling,
    NextCeilingUp,
    NextCeilingDown,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Way {
    Up,
    Down,
}

/// What a `move` says of where its planes go.
#[derive(Clone, Copy)]
pub struct Route {
    /// For the floor, the ceiling and the top.
    pub aims: [Option<Aim>; 3],
    pub way: Option<Way>,
    pub is_together: bool,
}

/// How a door opens.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Opens {
    /// It slides along itself.
    Aside,
    /// It rises into the top of its doorway.
    Up,
    /// It sinks into the floor.
    Down,
}

record!(Aim { to, by });
variants!(Way { Up, Down });
variants!(Opens { Aside, Up, Down });
variants!(Mark {
    Base,
    Here,
    Home,
    Back,
    Floor,
    Ceiling,
    LowestFloor,
    HighestFloor,
    NextFloorUp,
    NextFloorDown,
    LowestCeiling,
    HighestCeiling,
    NextCeilingUp,
    NextCeilingDown,
});

impl Way {
    pub const ALL: [Self; 2] = [Self::Up, Self::Down];
    pub const NAMES: [&str; 2] = ["up", "down"];
}

impl Route {
    /// Whether it lets a plane rise by so much, or sink if that is negative.
    pub fn allows(&self, rise: f64) -> bool {
        self.way.is_none_or(|way| (way == Way::Up) == (rise > 0.0))
    }
}

impl Opens {
    pub(crate) const ALL: [Self; 3] = [Self::Aside, Self::Up, Self::Down];
    pub(crate) const NAMES: [&str; 3] = ["aside", "up", "down"];
}

impl Mark {
    #[rustfmt::skip]
    pub const ALL: [Self; 14] = [
        Self::Base, Self::Here, Self::Home, Self::Back, Self::Floor, Self::Ceiling,
        Self::LowestFloor, Self::HighestFloor, Self::NextFloorUp, Self::NextFloorDown,
        Self::LowestCeiling, Self::HighestCeiling, Self::NextCeilingUp, Self::NextCeilingDown,
    ];
    #[rustfmt::skip]
    pub const NAMES: [&str; 14] = [
        "base", "here", "home", "back", "floor", "ceiling",
        "lowest_floor", "highest_floor", "next_floor_up", "next_floor_down",
        "lowest_ceiling", "highest_ceiling", "next_ceiling_up", "next_ceiling_down",
    ];

    /// Whether it is found among the neighbours.
    pub fn is_beside(self) -> bool {
        self as usize >= Self::LowestFloor as usize
    }

    pub fn is_of_ceilings(self) -> bool {
        self == Self::Ceiling || self as usize >= Self::LowestCeiling as usize
    }

    /// Chooses among some heights, for a plane that is at `own`.
    pub fn among(self, heights: impl Iterator<Item = f32>, own: f32) -> Option<f32> {
        match self {
            Self::HighestFloor | Self::HighestCeiling => heights.reduce(f32::max),
            Self::NextFloorUp | Self::NextCeilingUp => heights.filter(|&it| it > own).reduce(f32::min),
            Self::NextFloorDown | Self::NextCeilingDown => heights.filter(|&it| it < own).reduce(f32::max),
            _ => heights.reduce(f32::min),
        }
    }
}
