//! Skies: strips, cubes and panoramas.

pub(crate) mod rotated;

use std::fmt;
use std::sync::Arc;

use rotated::Rotated;

/// What a ray shows when it meets no solid. It is never lit or fogged.
///
/// A clone shares the texels. A setting that is not finite is drawn as its default.
#[derive(Clone)]
#[non_exhaustive]
pub struct Sky {
    /// How texels are blended.
    pub filter: Filter,
    /// How many times a strip goes round, from 1 to 256.
    pub repeat: u32,
    /// How far down the image the horizon lies, where 0.5 is its middle.
    pub horizon: f64,
    /// Degrees by which the sky is turned clockwise.
    pub rotate: f64,
    /// Degrees a second by which it goes on turning.
    pub drift: f64,
    /// Makes a cube a fixed box of this half-size around the map, so that it shifts as one walks.
    pub distance: Option<f64>,
    pub(crate) texels: Arc<Texels>,
}

/// How a sky's texels are blended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Filter {
    /// The texel that contains the point.
    Nearest,
    /// A blend of the four nearest texels.
    Bilinear,
}

pub(crate) enum Texels {
    /// Side columns wrap around. Each margin fades to its edge's mean colour, which fills the
    /// outermost [`Rotated::LEAST_MARGIN`] rows.
    Strip(Rotated),
    /// +X −X +Y −Y +Z −Z, square and of one size. Each border continues into the neighbouring faces.
    Cube(Box<[Rotated; 6]>),
    /// Side columns wrap around, and each margin holds its pole's mean colour.
    Panorama(Rotated),
}

impl Default for Sky {
    fn default() -> Self {
        let texels = Arc::new(Texels::Strip(Rotated::new(512, 128, 8, |_, _| 0x80_2010)));
        Self {
            filter: Filter::Nearest,
            repeat: 1,
            horizon: 0.5,
            rotate: 0.0,
            drift: 0.0,
            distance: None,
            texels,
        }
    }
}

impl fmt::Debug for Sky {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Sky").field("filter", &self.filter).finish_non_exhaustive()
    }
}
