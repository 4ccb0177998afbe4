//! The choices that a map or a command line makes by name.

use std::fmt;
use std::str::FromStr;

use crate::error::Error;

/// What [`Sky::load`](super::Sky::load) is told, rather than left to find out.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct SkyOptions {
    /// The layout, if the image's shape is not to decide it.
    pub layout: Option<Layout>,
    /// A cube's convention, if its edges are not to decide it. Other layouts ignore this.
    pub convention: Option<Convention>,
    /// Stops by which a high dynamic range image is brightened, from −32 to 32. Others ignore this.
    pub exposure: f64,
}

/// NaN is no exposure: loading refuses it.
impl Eq for SkyOptions {}

/// Declares an enum whose variants are parsed from, and written as, the given names.
macro_rules! choice {
    ($(#[$doc:meta])* $kind:ident $key:literal { $($(#[$about:meta])* $variant:ident $name:literal,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum $kind {
            $($(#[$about])* $variant,)*
        }

        impl $kind {
            pub(crate) const NAMES: &[&str] = &[$($name),*];
            pub(crate) const ALL: &[Self] = &[$(Self::$variant),*];

            pub(crate) fn name(self) -> &'static str {
                Self::NAMES[self as usize]
            }
        }

        /// The name that maps and [`str::parse`] know it by.
        impl fmt::Display for $kind {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(self.name())
            }
        }

        impl FromStr for $kind {
            type Err = Error;

            fn from_str(name: &str) -> Result<Self, Error> {
                let found = Self::ALL.iter().copied().find(|choice| choice.name().eq_ignore_ascii_case(name));
                found.ok_or_else(|| Error::new(format!("`{}` must be one of {}", $key, Self::NAMES.join(", "))))
            }
        }
    };
}

choice! {
    /// How a sky's images cover the directions.
    Layout "layout" {
        /// A cylinder with square texels, which starts at north.
        Strip "strip",
        /// Six square faces.
        Cube "cube",
        /// An equirectangular dome, with north at its centre.
        Panorama "panorama",
    }
}

choice! {
    /// How a sky's texels are blended.
    Filter "filter" {
        /// The texel that contains the point.
        Nearest "nearest",
        /// A blend of the four nearest texels.
        Bilinear "bilinear",
        /// Magnified edges stay sharp, and follow curves and not the texels' steps. It blends an
        /// enlarged copy, which the first frame makes. A large image is blended as it is.
        Crisp "crisp",
    }
}

choice! {
    /// Where a cube's faces go, given their names. `px`, `nx`, `pz` and `nz` count as right, left,
    /// front and back.
    Convention "convention" {
        /// Front is north and right is east.
        OpenGl "opengl",
        /// Front is north and left is east.
        Unity "unity",
        /// Right is north and front is east.
        Quake "quake",
        /// OpenGL's, with each face stored upside down.
        OpenGlFlipped "opengl-flipped",
        /// Unity's, with each face stored upside down.
        UnityFlipped "unity-flipped",
        /// Quake's, with each face stored upside down.
        QuakeFlipped "quake-flipped",
    }
}
