//! Doors and panes: walls with no thickness.

use super::solid::{Address, Anchor};
use crate::map::{Cell, Opens};
use crate::math::{self, Axis, Plane, Point, dot};
use crate::texture::Texture;
use crate::texture::placement::Extent;

/// The part of a door or a pane that is in one plot.
#[derive(Clone, PartialEq)]
pub struct Leaf {
    /// A door slides from the first towards the second. They run from left to right along `plane`.
    pub ends: [Point; 2],
    pub plane: Plane,
    /// The length of the whole, and how much of that comes before this part.
    pub length: f64,
    pub before: f64,
    pub bottom: f32,
    pub top: f32,
    /// The bottom and the top of the whole, before any storey cut into it.
    pub heights: [f32; 2],
    pub texture: Texture,
    pub is_door: bool,
    pub opens: Opens,
    /// Whether it only stops bodies. No eye or ray meets it.
    pub is_barrier: bool,
    pub storey: u8,
    /// The line that it is part of, unless it is a cell's own.
    pub shape: Option<u32>,
}

impl Leaf {
    /// The whole door or pane of some keys, whose heights count from `base`, if they have one.
    pub fn new(keys: &Cell, ends: [Point; 2], storey: u8, base: f64) -> Option<Self> {
        let texture = keys.leaf()?.clone();
        let heights @ [bottom, top] =
            [keys.floor_height, keys.ceiling_height].map(|height| (base + height) as f32);
        Some(Self {
            ends,
            plane: Plane::through(ends),
            length: math::length(ends),
            before: 0.0,
            bottom,
            top,
            heights,
            is_barrier: false,
            is_door: keys.door.is_some(),
            opens: keys.opens,
            texture,
            storey,
            shape: None,
        })
    }

    /// The ends of a cell's own, from the cell's corner.
    pub fn across_cell(along: Axis) -> [Point; 2] {
        if along == Axis::X { [[0.0, 0.5], [1.0, 0.5]] } else { [[0.5, 0.0], [0.5, 1.0]] }
    }

    /// What lies between two of its points.
    pub fn part(&self, ends: [Point; 2]) -> Self {
        Self { ends, before: self.before + self.place(ends[0]), ..self.clone() }
    }

    /// How far along this part a point of its plot is.
    pub fn place(&self, point: Point) -> f64 {
        dot(self.plane.right(), math::sub(point, self.ends[0]))
    }

    /// What moves it, in a cell.
    pub fn mover(&self, cell: (i32, i32)) -> Anchor {
        self.shape.map_or(Anchor::Cell(Address { cell, storey: self.storey }), Anchor::Shape)
    }

    /// How far it has gone along itself once it is open by a share.
    pub fn slid(&self, travel: f32) -> f64 {
        if self.opens == Opens::Aside { f64::from(travel) * self.length } else { 0.0 }
    }

    /// Likewise, how far it has gone up.
    fn risen(&self, travel: f32) -> f32 {
        match self.opens {
            Opens::Up if travel > 0.0 => travel * (self.heights[1] - self.heights[0]),
            Opens::Down if travel > 0.0 => travel * (self.heights[0] - self.heights[1]),
            _ => 0.0,
        }
    }

    /// The bottom and the top of what is then left of it. None of it leaves its doorway.
    pub fn span(&self, travel: f32) -> [f32; 2] {
        let [bottom, top] = self.heights.map(|height| height + self.risen(travel));
        [self.bottom.max(bottom), self.top.min(top)]
    }

    /// The ends of that, unless it is nothing.
    pub fn shut_part(&self, travel: f32) -> Option<[Point; 2]> {
        let [bottom, top] = self.span(travel);
        if self.opens != Opens::Aside && (travel == 1.0 || bottom >= top) {
            return None;
        }
        let ([from, to], gone) = (self.ends, self.slid(travel) - self.before);
        (gone < self.place(to)).then(|| [math::advanced(from, self.plane.right(), gone.max(0.0)), to])
    }

    /// Where its texture lies, on the face whose right is `right`. `origin` is its plot's.
    pub fn extent(&self, origin: Point, right: Point, travel: f32) -> Extent {
        let (from, sign) = (math::add(self.ends[0], origin), dot(right, self.plane.right()).signum());
        // The `u` at which the whole starts: that of the grid, or none at a line's first point.
        let start = match (self.shape, self.is_door) {
            (None, _) => dot(self.plane.right(), from) - self.before,
            (Some(_), true) => -self.length,
            (Some(_), false) => 0.0,
        };
        Extent {
            u: sign * (start + self.before - self.slid(travel)) - dot(right, from),
            heights: self.heights.map(|height| height + self.risen(travel)),
            peg: self.risen(travel),
            ends: Some([start, start + self.length].map(|end| (sign * end) as f32)),
        }
    }
}
