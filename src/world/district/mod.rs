//! The eye's index. The sides in each square of cells are sorted into a BSP tree, which lists them
//! nearest first from any point.
//!
//! A district names stacks, shapes and leaves, and holds no height, texture or light. So it lasts
//! until an outline in it changes, and is then made again when it is next seen.

mod gathering;
mod splitting;

use std::ops::Range;

use super::side::{Side, Trim};
use crate::grid::Footprint;
use crate::math::{Plane, Point};

/// A district is `1 << SHIFT` cells a side.
pub const SHIFT: u32 = 4;

#[derive(Default)]
pub struct District {
    /// The root is the last.
    pub forks: Vec<Fork>,
    pub sides: Vec<Side>,
    pub trims: Vec<Trim>,
    pub leaves: Vec<LeafPart>,
}

/// A node of the tree.
pub struct Fork {
    pub plane: Plane,
    /// Places among the forks: what lies behind the plane, and what lies in front of it.
    pub branches: [Option<u32>; 2],
    /// Those that stand in the plane, by their places in the district.
    pub sides: Range<u32>,
    pub leaves: Range<u32>,
    /// Around all that is under it, unless that is so little that it is quicker to look at each.
    pub bounds: Option<Footprint>,
}

/// Some of a door or a pane.
#[derive(Clone, Copy)]
pub struct LeafPart {
    pub ends: [Point; 2],
    pub plane: Plane,
    pub cell: (i32, i32),
    /// Its place among the leaves of that cell's plot.
    pub number: u32,
}

impl District {
    pub fn trims(&self, side: &Side) -> &[Trim] {
        &self.trims[side.trims.start as usize..side.trims.end as usize]
    }
}
