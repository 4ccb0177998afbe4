//! How a texture lies on a surface.

use crate::error::{Result, check_range};
use crate::limits;

/// How a texture lies on a surface. The point at (u, v) shows the texel that contains
/// `frac(((u, v) + offset + scroll · time) / size)`.
///
/// On a level face (u, v) is (x, y). On a vertical one v is −z, and u grows to the viewer's right.
///
/// ```
/// use skycaster::{Placement, Texture};
///
/// let mut placement = Placement::default();
/// (placement.size, placement.scroll) = ([2.0, 2.0], [0.1, 0.0]);
/// let river = Texture::builtin("water")?.placed(placement)?;
/// assert_eq!(river.placement(), &placement);
/// # Ok::<(), skycaster::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Placement {
    /// The units that one copy covers, each from 0.001 to 100,000. The default is 1 by 1.
    pub size: [f64; 2],
    /// In units.
    pub offset: [f64; 2],
    /// In units a second.
    pub scroll: [f64; 2],
    /// Stretches one copy over a pane or a door. On another vertical face, one copy reaches from
    /// the floor in front of it, or a slab's ceiling, to its top.
    pub fit: bool,
    /// What `v` counts from on a vertical face. The default is the height 0.
    pub peg: Option<Peg>,
    /// For a sprite, the place in texels from its top left corner that stands on the thing's position.
    /// With one, it is drawn at its own `size`, whatever the thing's height.
    pub feet: Option<[f64; 2]>,
}

/// A height that a picture on a vertical face is fixed to, and moves with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Peg {
    /// The floor in front of the face.
    Floor,
    /// The ceiling in front of the face.
    Ceiling,
    /// The top of a step or a wall, or the bottom of a slab.
    Edge,
}

impl Peg {
    pub(crate) const ALL: [Self; 3] = [Self::Floor, Self::Ceiling, Self::Edge];
    pub(crate) const NAMES: [&str; 3] = ["floor", "ceiling", "edge"];
}

/// Where a vertical face lies, in the terms that a texture is placed by.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Extent {
    /// A point's `u` is this plus its distance along the face's plane, to the right.
    pub u: f64,
    /// The bottom and the top of a copy that fits.
    pub heights: [f32; 2],
    /// The height at which `v` is 0, for one that does not.
    pub peg: f32,
    /// The `u` at each end of a pane or a door. A door opens at the first.
    pub ends: Option<[f32; 2]>,
}

/// Turns one coordinate of a point into copies of a picture.
#[derive(Clone, Copy)]
pub(crate) struct Ruler {
    pub scale: f64,
    pub start: f64,
}

impl Ruler {
    pub fn at(self, coordinate: f64) -> f64 {
        self.start + self.scale * coordinate
    }
}

impl Default for Placement {
    fn default() -> Self {
        Self::PLAIN
    }
}

impl Placement {
    pub(crate) const PLAIN: Self =
        Self { size: [1.0; 2], offset: [0.0; 2], scroll: [0.0; 2], fit: false, peg: None, feet: None };

    pub(crate) fn validate(&self) -> Result<()> {
        (0..2).try_for_each(|axis| {
            check_range("size", self.size[axis], limits::TEXTURE_SIZE)?;
            check_range("offset", self.offset[axis], limits::COORDINATE)?;
            check_range("feet", self.feet.unwrap_or_default()[axis], limits::COORDINATE)?;
            check_range("scroll", self.scroll[axis], limits::COORDINATE)
        })
    }

    /// For one axis, on which a copy starts at `first` and covers `size` units.
    fn ruler(&self, axis: usize, first: f64, size: f64, time: f64) -> Ruler {
        let scrolled =
            if self.scroll[axis] == 0.0 { 0.0 } else { self.scroll[axis] * time.clamp(-1e12, 1e12) % size };
        let scale = 1.0 / size;
        Ruler { scale, start: (self.offset[axis] + scrolled - first) * scale }
    }

    /// For x and y, on a level face that has slid by `shift`.
    pub(crate) fn on_flat(&self, shift: [f32; 2], time: f64) -> [Ruler; 2] {
        [0, 1].map(|axis| self.ruler(axis, shift[axis].into(), self.size[axis], time))
    }

    /// For the distance along a vertical face's plane, and for −z. A picture with a `handle` on its
    /// right keeps that at the end where a door opens.
    pub(crate) fn on_wall(&self, extent: &Extent, has_handle: bool, time: f64) -> [Ruler; 2] {
        /// Keeps scales finite.
        const SMALLEST: f64 = 1e-6;
        let (left, width) = match extent.ends.filter(|_| self.fit).map(|ends| ends.map(f64::from)) {
            Some([first, second]) if has_handle || second < first => {
                (second, (first - second).abs().max(SMALLEST).copysign(first - second))
            }
            Some([first, second]) => (first, (second - first).max(SMALLEST)),
            None => (0.0, self.size[0]),
        };
        let [bottom, top] = extent.heights.map(f64::from);
        let (top, height) = if self.fit && bottom.is_finite() {
            (top, (top - bottom).max(SMALLEST))
        } else {
            (extent.peg.into(), self.size[1])
        };
        [self.ruler(0, left - extent.u, width, time), self.ruler(1, -top, height, time)]
    }
}
