//! Skies: strips, cubes and panoramas.
//!
//! Whatever a sky was read from, it ends as [`Texels`]: rotated images with borders, which the
//! renderer samples without wrapping or clamping.

mod builtin;
mod convert;
mod cross;
pub(crate) mod cube;
mod fade;
mod folder;
mod hue;
mod load;
mod options;
mod orient;
mod picture;
pub(crate) mod rotated;
mod sample;
mod save;
mod texels;

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use image::RgbImage;

pub use options::{Convention, Filter, Layout, SkyOptions};
pub(crate) use texels::Texels;

/// What a ray shows when it meets no solid. It is never lit or fogged.
///
/// A clone shares the texels. A setting that is not finite is drawn as its default.
///
/// ```
/// use skycaster::{Layout, Sky, SkyOptions};
///
/// let mut sky = Sky::load("night", &SkyOptions::default())?;
/// sky.drift = 0.5;
/// assert_eq!(sky.layout(), Layout::Strip);
/// # Ok::<(), skycaster::Error>(())
/// ```
#[derive(Clone)]
#[non_exhaustive]
pub struct Sky {
    /// How texels are blended. A strip starts as nearest, and the other layouts as bilinear.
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
    origin: Option<(PathBuf, SkyOptions)>,
    files: Vec<PathBuf>,
    note: Option<String>,
}

impl Sky {
    fn new(texels: Texels) -> Self {
        Self {
            filter: if texels.layout() == Layout::Strip { Filter::Nearest } else { Filter::Bilinear },
            repeat: 1,
            horizon: 0.5,
            rotate: 0.0,
            drift: 0.0,
            distance: None,
            texels: Arc::new(texels),
            origin: None,
            files: Vec::new(),
            note: None,
        }
    }

    /// A cube of square faces of one size, in the order +X −X +Y −Y +Z −Z.
    pub(crate) fn from_cube_faces(faces: [RgbImage; 6]) -> Self {
        Self::new(Texels::cube(&faces))
    }

    /// How the texels are laid out.
    pub fn layout(&self) -> Layout {
        self.texels.layout()
    }

    /// What loading had to guess, such as a cube's unusual [`Convention`], in words for the user.
    pub fn note(&self) -> Option<&str> {
        self.note.as_deref()
    }

    /// The images that this sky, or the one that it was made from, was read from.
    pub fn files(&self) -> &[PathBuf] {
        &self.files
    }

    /// What [`Sky::load`] was given. A sky made in memory has none.
    pub(crate) fn origin(&self) -> Option<(&Path, &SkyOptions)> {
        self.origin.as_ref().map(|(source, options)| (source.as_path(), options))
    }
}

impl fmt::Debug for Sky {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Sky")
            .field("layout", &self.layout())
            .field("size", &self.texels.size())
            .field("origin", &self.origin)
            .finish_non_exhaustive()
    }
}
