//! The skies in `textures/sky/`, compiled in and decoded on first use.

use std::path::Path;
use std::sync::OnceLock;

use image::RgbaImage;
use image::buffer::ConvertBuffer;

use super::{Convention, Sky, SkyOptions, orient, picture};
use crate::error::Result;

pub struct Builtin {
    name: &'static str,
    /// A strip, or the faces +X −X +Y −Y +Z −Z.
    pngs: &'static [&'static [u8]],
    /// The sky as it loads with no options.
    plain: OnceLock<Sky>,
}

macro_rules! builtin {
    ($name:literal: $($file:literal),*) => {
        Builtin {
            name: $name,
            pngs: &[$(include_bytes!(concat!("../../textures/sky/", $file, ".png"))),*],
            plain: OnceLock::new(),
        }
    };
}

/// The default comes first.
static BUILTINS: [Builtin; 3] = [
    builtin!("ember": "ember"),
    builtin!("day": "day/px", "day/nx", "day/py", "day/ny", "day/pz", "day/nz"),
    builtin!("night": "night"),
];

impl Builtin {
    pub fn named(name: &Path) -> Option<&'static Self> {
        BUILTINS.iter().find(|builtin| name.as_os_str() == builtin.name)
    }

    pub fn load(&self, options: &SkyOptions) -> Result<Sky> {
        if *options == SkyOptions::default() { Ok(self.plain()) } else { self.decode(options) }
    }

    fn plain(&self) -> Sky {
        let decode =
            || self.decode(&SkyOptions::default()).expect("only options can make a built-in sky fail");
        self.plain.get_or_init(decode).clone()
    }

    fn decode(&self, options: &SkyOptions) -> Result<Sky> {
        let name = Path::new(self.name);
        let sky = if let [png] = self.pngs {
            picture::from_image(name, decoded(png), options)?
        } else {
            picture::check_is_cube(name, options)?;
            let images = std::array::from_fn(|face| Some(decoded(self.pngs[face]).convert()));
            orient::assemble(images, Convention::OpenGl, options.convention.or(Some(Convention::OpenGl)))
        };
        Ok(Sky { origin: Some((name.into(), *options)), ..sky })
    }
}

fn decoded(png: &[u8]) -> RgbaImage {
    image::load_from_memory(png).expect("a built-in sky is a valid PNG").into_rgba8()
}

impl Sky {
    /// The default sky's image, read as `options` say.
    pub(crate) fn default_with(options: &SkyOptions) -> Result<Self> {
        BUILTINS[0].load(options)
    }

    pub(crate) fn builtin_names() -> impl Iterator<Item = &'static str> + Clone {
        BUILTINS.iter().map(|builtin| builtin.name)
    }
}

/// The red strip, `ember`.
impl Default for Sky {
    fn default() -> Self {
        BUILTINS[0].plain()
    }
}
