//! The skies in `textures/sky/`, compiled in and decoded on first use.

use std::path::Path;
use std::sync::{Arc, LazyLock, OnceLock};

use super::painting::Painting;
use super::texels::Texels;
use super::{Convention, Layout, Sky, SkyOptions, Supply, orient, picture};
use crate::error::Result;

pub struct Builtin {
    name: &'static str,
    /// A PNG. A sky that has none is a cube, whose faces are made from its painting.
    strip: Option<&'static [u8]>,
    painting: Painting,
    /// The sky as it loads with no options.
    plain: OnceLock<Sky>,
}

macro_rules! builtin {
    ($name:literal, strip = $strip:expr, starry = $is_starry:literal) => {
        Builtin {
            name: $name,
            strip: $strip,
            painting: Painting::new(
                include_bytes!(concat!("../../textures/sky/paintings/", $name, ".webp")),
                $is_starry,
            ),
            plain: OnceLock::new(),
        }
    };
}

/// The default comes first.
static BUILTINS: [Builtin; 3] = [
    builtin!("ember", strip = Some(include_bytes!("../../textures/sky/ember.png")), starry = false),
    builtin!("day", strip = None, starry = false),
    builtin!("night", strip = Some(include_bytes!("../../textures/sky/night.png")), starry = true),
];

static DAY: LazyLock<Arc<Texels>> = LazyLock::new(|| BUILTINS[1].decode_plainly().texels().clone());

impl Builtin {
    pub fn named(name: &Path) -> Option<&'static Self> {
        BUILTINS.iter().find(|builtin| name.as_os_str() == builtin.name)
    }

    pub fn load(&self, options: &SkyOptions) -> Result<Sky> {
        if *options == SkyOptions::default() { Ok(self.plain()) } else { self.decode(options) }
    }

    fn plain(&self) -> Sky {
        let make = || match self.name {
            "day" => Sky {
                origin: Some((self.name.into(), SkyOptions::default())),
                ..Sky::of(Supply::Deferred(&DAY))
            },
            _ => self.decode_plainly(),
        };
        self.plain.get_or_init(make).clone()
    }

    fn decode_plainly(&self) -> Sky {
        self.decode(&SkyOptions::default()).expect("only options can make a built-in sky fail")
    }

    fn decode(&self, options: &SkyOptions) -> Result<Sky> {
        let name = Path::new(self.name);
        let sky = if let Some(strip) = self.strip {
            let image = crate::files::decode_image(strip).expect("a built-in strip is a valid PNG");
            picture::from_image(name, image.into_rgba8(), options)?
        } else {
            picture::check_is_cube(name, options)?;
            let images = std::array::from_fn(|face| Some(self.painting.face(face)));
            orient::assemble(images, Convention::OpenGl, options.convention.or(Some(Convention::OpenGl)))
        };
        Ok(Sky { origin: Some((name.into(), *options)), ..sky })
    }
}

impl Sky {
    /// The default sky's image, read as `options` say.
    pub(crate) fn default_with(options: &SkyOptions) -> Result<Self> {
        BUILTINS[0].load(options)
    }

    /// That of a built-in sky, unless options read its image as something else.
    pub(super) fn own_painting(&self) -> Option<&'static Painting> {
        let (source, options) = self.origin()?;
        let builtin = Builtin::named(source)?;
        let is_usual = match self.layout() {
            Layout::Cube => options.convention.is_none_or(|it| it == Convention::OpenGl),
            layout => layout == Layout::Strip,
        };
        is_usual.then_some(&builtin.painting)
    }

    pub(crate) fn builtin_names() -> impl Iterator<Item = &'static str> + Clone {
        BUILTINS.iter().map(|builtin| builtin.name)
    }
}

/// The red strip, `ember`.
impl Default for Sky {
    fn default() -> Self {
        Self { is_default: true, ..BUILTINS[0].plain() }
    }
}
