//! The art in `textures/`, compiled in and decoded on first use.

use std::sync::OnceLock;

use image::RgbaImage;

use super::{Placement, Sheet, Source, Texture};
use crate::error::{Error, ErrorKind, Result, quote};

/// The length of the list that a map without `textures` gets. It never changes: a ceiling
/// number past the list shows the sky, and must go on doing so.
pub const NUMBERED: usize = 16;

struct Art {
    name: &'static str,
    #[cfg_attr(not(feature = "game"), allow(dead_code))]
    folder: &'static str,
    png: &'static [u8],
    sheet: Sheet,
}

macro_rules! art {
    ($name:literal $(, $key:ident: $value:expr)*) => { art!("" $name $(, $key: $value)*) };
    ($folder:literal $name:literal $(, $key:ident: $value:expr)*) => {
        Art {
            name: $name,
            folder: $folder,
            png: include_bytes!(concat!("../../textures/", $folder, $name, ".png")),
            sheet: Sheet { $($key: $value,)* ..Sheet::STILL },
        }
    };
}

/// The numbered textures come first, in their order.
const ART: &[Art] = &[
    art!("brick"),
    art!("stone"),
    art!("moss"),
    art!("panel"),
    art!("metal"),
    art!("flagstone"),
    art!("planks"),
    art!("cobble"),
    art!("marble"),
    art!("basalt"),
    art!("sandstone"),
    art!("tiles"),
    art!("shingles"),
    art!("dirt"),
    art!("runes"),
    art!("rust"),
    art!("lava", frames: 8, fps: 5.0, glow: true),
    art!("water", frames: 8, fps: 6.0),
    art!("door"),
    art!("gate"),
    art!("lift"),
    art!("banner"),
    art!("window"),
    art!("grate"),
    art!("fence"),
    art!("glass"),
    art!("sky/" "clouds"),
    art!("face/" "font"),
    art!("face/" "font-small"),
    art!("face/" "font-figures"),
    art!("face/" "bar"),
    art!("face/" "bar-side"),
    art!("face/" "bar-highlight"),
    art!("face/" "gauge-red"),
    art!("face/" "gauge-blue"),
    art!("face/" "crosshair"),
    art!("sprites/" "brazier", frames: 4, glow: true),
    art!("sprites/" "lamp", glow: true),
    art!("sprites/" "barrel"),
    art!("sprites/" "tree"),
    art!("sprites/" "statue"),
    art!("sprites/" "bones"),
    art!("sprites/" "key", frames: 8, glow: true),
    art!("sprites/" "health"),
    art!("sprites/" "ammo", glow: true),
    art!("sprites/" "portal", frames: 8, fps: 10.0, glow: true),
    art!("sprites/" "fireball", frames: 4, fps: 12.0, glow: true),
    art!("sprites/" "spark", frames: 4, fps: 16.0, glow: true),
    art!("sprites/" "imp", frames: 4, fps: 6.0, facings: 8),
    art!("sprites/" "imp-attack", frames: 2, fps: 3.0, facings: 8),
    art!("sprites/" "imp-death", frames: 6),
    art!("sprites/" "weapon", frames: 3),
    art!("sprites/" "heart"),
    art!("sprites/" "crawler", frames: 4, fps: 12.0, facings: 8),
    art!("sprites/" "crawler-attack", frames: 2, fps: 5.0, facings: 8),
    art!("sprites/" "crawler-death", frames: 6, fps: 10.0),
    art!("sprites/" "warden", frames: 4, fps: 4.0, facings: 8),
    art!("sprites/" "warden-attack", frames: 2, fps: 2.0, facings: 8),
    art!("sprites/" "warden-death", frames: 6, fps: 6.0),
    art!("sprites/" "scattergun", frames: 3),
    art!("sprites/" "launcher", frames: 3),
    art!("sprites/" "scattergun-pickup"),
    art!("sprites/" "launcher-pickup"),
    art!("sprites/" "shells"),
    art!("sprites/" "cinders", glow: true),
    art!("sprites/" "orb", frames: 4, fps: 12.0, glow: true),
    art!("sprites/" "gem", glow: true),
    art!("switch"),
    art!("switch-on"),
    art!("pad"),
    art!("sprites/" "venom", frames: 4, fps: 12.0, glow: true),
    art!("sprites/" "blast", frames: 8, fps: 24.0, glow: true),
    art!("sprites/" "keg"),
    art!("sprites/" "keg-death", frames: 6, fps: 10.0),
    art!("sprites/" "armour"),
    art!("sprites/" "sunstone", frames: 8, fps: 10.0, glow: true),
    art!("sprites/" "shrike", frames: 4, fps: 10.0, facings: 8),
    art!("sprites/" "shrike-attack", frames: 2, fps: 4.0, facings: 8),
    art!("sprites/" "shrike-death", frames: 6, fps: 10.0),
    art!("sprites/" "castellan", frames: 4, fps: 4.0, facings: 8),
    art!("sprites/" "castellan-attack", frames: 2, fps: 2.0, facings: 8),
    art!("sprites/" "castellan-death", frames: 6, fps: 6.0),
];

/// A sky's clouds are one unit above the eye.
const CLOUDS: Placement = Placement { size: [4.0; 2], scroll: [0.02, 0.008], ..Placement::PLAIN };

static DECODED: [OnceLock<Texture>; ART.len()] = [const { OnceLock::new() }; ART.len()];

fn decoded(index: usize) -> Texture {
    let Art { name, sheet, .. } = ART[index];
    let decode = || {
        let (image, source) = image(name).expect("it is in the list");
        let texture = Texture::cut(&image, sheet, source).expect("built-in art fits its sheet");
        texture.placed(if name == "clouds" { CLOUDS } else { Placement::PLAIN }).expect("it is in range")
    };
    DECODED[index].get_or_init(decode).clone()
}

/// The whole image of a built-in texture, to be cut in another way.
pub fn image(name: &str) -> Option<(RgbaImage, Source)> {
    let art = ART.iter().find(|art| art.name == name)?;
    let image = crate::files::decode_image(art.png).expect("built-in art is a valid PNG");
    Some((image.into_rgba8(), Source::Builtin(art.name)))
}

pub fn names() -> impl Iterator<Item = &'static str> {
    ART.iter().map(|art| art.name)
}

/// Those in one folder of `textures/`. The surfaces are at its top.
#[cfg(feature = "game")]
pub fn names_in(folder: &str) -> impl Iterator<Item = &'static str> {
    ART.iter().filter(move |art| art.folder == folder).map(|art| art.name)
}

pub fn named(name: &str) -> Option<Texture> {
    names().position(|known| known == name).map(decoded)
}

/// Texture `number` of the built-in list, counted from 1 and wrapping past its end.
pub fn numbered(number: u64) -> Texture {
    decoded((number.wrapping_sub(1) % NUMBERED as u64) as usize)
}

/// The floor of a cell that names none: flagstone.
pub fn default_floor() -> Texture {
    numbered(6)
}

impl Texture {
    /// One of the textures and sprites that are compiled in, such as `"brick"`. The crate's
    /// `docs/map-format.md` lists them.
    ///
    /// # Errors
    /// If none has that name.
    pub fn builtin(name: &str) -> Result<Self> {
        named(name).ok_or_else(|| {
            Error::new(format!("no built-in texture is named {}", quote(name))).of_kind(ErrorKind::NotFound)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn all_art_decodes_and_the_numbered_textures_are_opaque_stills() {
        for (index, name) in names().enumerate() {
            let texture = named(name).unwrap();
            assert!(index >= NUMBERED || texture.is_opaque() && texture.sheet().frames == 1, "{name}");
        }
    }
}
