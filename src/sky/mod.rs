//! Skies: strips, cubes and panoramas.
//!
//! Whatever a sky was read from, it ends as [`Texels`]: rotated images with borders, which the
//! renderer samples without wrapping or clamping.

mod builtin;
mod convert;
mod crisp;
mod cross;
pub(crate) mod cube;
mod fade;
mod folder;
mod hue;
mod load;
mod model;
mod options;
mod orient;
pub(crate) mod painting;
mod picture;
pub(crate) mod rotated;
mod sample;
mod save;
pub(crate) mod stars;
mod stored;
mod texels;

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock, OnceLock};

use image::RgbImage;

pub use options::{Convention, Filter, Layout, SkyOptions};
use painting::Painting;
pub(crate) use texels::Texels;

use crate::color;
use crate::texture::Texture;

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
    /// Whether a built-in sky is drawn from its painting, which is finer than its image and has
    /// something in every direction, for as long as `filter` is as it starts. A map that names a
    /// filter turns this off.
    pub painted: bool,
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
    /// A layer one unit above the eye, laid over the image by its alpha. It thins out towards the
    /// horizon. Its [`Placement`](crate::Placement) gives its size and its drift.
    pub clouds: Option<Texture>,
    /// What the clouds' texels are multiplied by, `0xRRGGBB`. The default is the sky's own colour, paler.
    pub cloud_color: Option<u32>,
    /// Ground or sea wherever a world is void, out to the horizon. It is lit and fogged as a floor
    /// is, but it stops nothing.
    pub ground: Option<Texture>,
    /// The height of `ground`. The default is 0.
    pub ground_height: f64,
    source: Supply,
    /// The texels that [`Filter::Crisp`] draws, once they have been needed.
    enlarged: Arc<OnceLock<Option<Texels>>>,
    /// The mean colour of the sky above the horizon, once it has been needed.
    mean: Arc<OnceLock<u32>>,
    origin: Option<(PathBuf, SkyOptions)>,
    files: Vec<PathBuf>,
    note: Option<String>,
    /// Whether it stands where nobody has chosen one.
    #[cfg_attr(not(feature = "game"), allow(dead_code))]
    pub(crate) is_default: bool,
}

#[derive(Clone)]
enum Supply {
    Built(Arc<Texels>),
    /// A built-in cube is slow to make, and is not needed while its painting is drawn.
    Deferred(&'static LazyLock<Arc<Texels>>),
}

impl Supply {
    fn layout(&self) -> Layout {
        match self {
            Self::Built(texels) => texels.layout(),
            Self::Deferred(_) => Layout::Cube,
        }
    }
}

impl Layout {
    fn usual_filter(self) -> Filter {
        if self == Self::Strip { Filter::Nearest } else { Filter::Bilinear }
    }
}

impl Sky {
    fn new(texels: impl Into<Arc<Texels>>) -> Self {
        Self::of(Supply::Built(texels.into()))
    }

    fn texels(&self) -> &Arc<Texels> {
        match &self.source {
            Supply::Built(texels) => texels,
            Supply::Deferred(texels) => texels,
        }
    }

    fn of(source: Supply) -> Self {
        Self {
            filter: source.layout().usual_filter(),
            painted: true,
            repeat: 1,
            horizon: 0.5,
            rotate: 0.0,
            drift: 0.0,
            distance: None,
            clouds: None,
            cloud_color: None,
            ground: None,
            ground_height: 0.0,
            source,
            enlarged: Arc::default(),
            mean: Arc::default(),
            origin: None,
            files: Vec::new(),
            note: None,
            is_default: false,
        }
    }

    /// A cube of square faces of one size, in the order +X −X +Y −Y +Z −Z.
    pub(crate) fn from_cube_faces(faces: [RgbImage; 6]) -> Self {
        Self::new(Texels::cube(&faces))
    }

    /// How the texels are laid out.
    pub fn layout(&self) -> Layout {
        self.source.layout()
    }

    /// The painting that is drawn in place of its texels. It is also the crispest that they can be.
    pub(crate) fn painting(&self) -> Option<&'static Painting> {
        let is_box =
            self.layout() == Layout::Cube && self.distance.is_some_and(|it| it > 0.0 && it.is_finite());
        self.own_painting().filter(|_| !is_box && (self.filter == Filter::Crisp || self.has_no_filter()))
    }

    /// Whether it is a built-in sky that is as a map leaves it by naming no filter.
    pub(crate) fn has_no_filter(&self) -> bool {
        self.painted && self.filter == self.layout().usual_filter() && self.own_painting().is_some()
    }

    /// The texels that its filter draws.
    pub(crate) fn filtered(&self) -> &Texels {
        let enlarged = || self.enlarged.get_or_init(|| crisp::enlarge(self.texels())).as_ref();
        (self.filter == Filter::Crisp).then(enlarged).flatten().unwrap_or(self.texels())
    }

    /// `cloud_color`, with the default applied.
    pub(crate) fn cloud_tint(&self) -> u32 {
        self.cloud_color.unwrap_or_else(|| {
            let [red, green, blue, _] = color::unpack(*self.mean.get_or_init(|| self.texels().upper_mean()));
            let brightest = f32::from(red.max(green).max(blue).max(1));
            // The brighter the sky, the whiter its clouds.
            let (level, white) = (
                (brightest * 1.7).min(255.0),
                (brightest * brightest / 48_400.0).min(1.0).powi(2) * 0.9 + 0.06,
            );
            let paler =
                |channel: u8| ((f32::from(channel) / brightest * (1.0 - white) + white) * level) as u8;
            color::pack([paler(red), paler(green), paler(blue), 0])
        })
    }

    /// What loading had to guess, such as a cube's unusual [`Convention`], in words for the user.
    pub fn note(&self) -> Option<&str> {
        self.note.as_deref()
    }

    /// The files that this sky, or the one that it was made from, was read from.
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
            .field("size", &self.texels().size())
            .field("origin", &self.origin)
            .finish_non_exhaustive()
    }
}
