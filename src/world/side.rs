//! One face of the line between two stacks.

use std::ops::Range;

use super::compile::coverage::EdgeId;
use super::solid::Role;
use super::stacks::StackId;
use crate::map::{Facade, Shape};
use crate::math::{Plane, Point};
use crate::texture::Texture;

/// As long as the stacks on both its sides stay the same. Seen from its front, it runs from left to right.
#[derive(Clone)]
pub struct Side {
    pub ends: [Point; 2],
    /// Its normal points at whoever sees it.
    pub plane: Plane,
    /// What a ray comes out of, and what it goes on into.
    pub before: StackId,
    pub behind: StackId,
    /// Places among its district's trims.
    pub trims: Range<u32>,
}

/// The edge of a shape that lies on a side, and so gives one storey's faces there their textures.
#[derive(Clone, Copy, PartialEq)]
pub struct Trim {
    pub storey: u8,
    pub edge: EdgeId,
    /// Whether the edge too runs from left to right.
    pub is_front: bool,
    /// A point's `u` is this plus its distance along [`Plane::right`].
    pub u: f64,
}

impl Trim {
    /// What a line shows on this side, unless the shape is an area.
    pub fn facade(self, shapes: &[Shape]) -> Option<&Facade> {
        let shape = &shapes[self.edge.shape as usize];
        if self.is_front { shape.front.as_deref() } else { shape.back.as_deref() }
    }

    /// For the face of a solid, unless that is to keep its own.
    pub fn texture(self, shapes: &[Shape], role: Role) -> Option<&Texture> {
        let outline = &shapes[self.edge.shape as usize].outline;
        match (self.facade(shapes), role) {
            (None, _) => outline.get(self.edge.number as usize).or(outline.first()),
            (Some(facade), Role::Slab) => facade.upper.as_ref(),
            (Some(facade), Role::Wall) => facade.middle.as_ref(),
            (Some(facade), _) => facade.lower.as_ref(),
        }
    }

    /// What hangs in the opening between two sectors.
    pub fn middle(self, shapes: &[Shape]) -> Option<&Texture> {
        self.facade(shapes)?.middle.as_ref()
    }
}
