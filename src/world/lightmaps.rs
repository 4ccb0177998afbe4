//! Where baked light is kept: sixteen samples for each lit square of surface.

use rustc_hash::FxHashMap;

use crate::grid::Area;
use crate::math::Point;

/// A square of surface, one unit a side, named by the air that it looks into. So no light passes
/// through a solid, however thin.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Square {
    pub cell: (i32, i32),
    /// Its numbers in the cell's plot at rest, and in that piece's stack.
    pub piece: u32,
    pub gap: u32,
    pub facing: Facing,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Facing {
    Up,
    Down,
    /// A convex piece has one edge at most with a given normal. The square starts at the height `unit`.
    Sideways {
        normal: [i16; 2],
        unit: i32,
    },
}

impl Facing {
    pub fn sideways(normal: Point, unit: i32) -> Self {
        Self::Sideways { normal: Self::normal(normal), unit }
    }

    /// A unit vector in fixed point.
    pub fn normal(normal: Point) -> [i16; 2] {
        normal.map(|part| (part * 16384.0) as i16)
    }
}

/// Red, green and blue at 4×4 places, edges included, where [`FULL`] equals full ambient light.
///
/// Sample `4 * a + b` lies `a` thirds east and `b` thirds south on a level square. On a vertical
/// one it lies `a` thirds along its plane's major axis, and `b` thirds up.
pub type Samples<T> = [[T; 3]; 16];

pub const FULL: f32 = 128.0;

#[derive(Clone, Default)]
pub struct Lightmaps {
    /// Unclamped, so that a light can be taken out again exactly.
    sums: FxHashMap<Square, Box<Samples<u32>>>,
}

impl Lightmaps {
    pub fn get(&self, square: &Square) -> Option<&Samples<u32>> {
        self.sums.get(square).map(Box::as_ref)
    }

    pub fn is_empty(&self) -> bool {
        self.sums.is_empty()
    }

    pub fn clear(&mut self, area: Area) {
        self.sums.retain(|Square { cell: (x, y), .. }, _| !area.overlaps(Area::cell(*x, *y)));
    }

    /// Adds one light's share with `sign` 1, or takes the same share away with −1.
    pub fn apply(&mut self, square: Square, share: &Samples<u16>, sign: i32) {
        let sums = self.sums.entry(square).or_default();
        for (sum, &part) in sums.as_flattened_mut().iter_mut().zip(share.as_flattened()) {
            *sum = sum.wrapping_add_signed(sign * i32::from(part));
        }
        if sign < 0 && **sums == [[0; 3]; 16] {
            self.sums.remove(&square);
        }
    }
}
