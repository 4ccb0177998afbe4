//! A WAD's pictures as textures. Each is decoded when it is first used, and shared from then on.

use std::path::PathBuf;
use std::sync::Arc;

use image::RgbaImage;
use rustc_hash::FxHashMap;

use super::records::Surface;
use super::repairs::{Repair, Repairs};
use super::units::{ACROSS, TICS, UP};
use crate::error::Result;
use crate::files::Assets;
use crate::files::wad::{Library, Name, Shelf, Work, int32};
use crate::limits;
use crate::sky::{Layout, Sky, SkyOptions};
use crate::texture::{Peg, Placement, Sheet, Source, Texture, builtin};

/// The first and last frames of Doom's animated flats, and of its walls. Each frame shows for 8 tics.
const ANIMATIONS: [&str; 2] = [
    "NUKAGE1 NUKAGE3 FWATER1 FWATER4 SWATER1 SWATER4 LAVA1 LAVA4 BLOOD1 BLOOD3 RROCK05 RROCK08 \
     SLIME01 SLIME04 SLIME05 SLIME08 SLIME09 SLIME12",
    "BLODGR1 BLODGR4 SLADRIP1 SLADRIP3 BLODRIP1 BLODRIP4 FIREWALA FIREWALL GSTFONT1 GSTFONT3 FIRELAV3 FIRELAVA \
     FIREMAG1 FIREMAG3 FIREBLU1 FIREBLU2 ROCKRED1 ROCKRED3 BFALL1 BFALL4 SFALL1 SFALL4 WFALL1 WFALL4 DBRAIN1 DBRAIN4",
];
const MOST_ANIMATIONS: usize = 1024;

/// A game's own pictures, by the names that they claim.
pub type Claims = FxHashMap<Name, Texture>;

/// Where a texture is used.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Role {
    Flat,
    Wall,
    /// In the opening between two sectors.
    Hanging,
}

struct Animation {
    is_flat: bool,
    frames: Vec<Name>,
    seconds: f64,
}

pub struct Art {
    library: Arc<Library>,
    claims: Claims,
    animations: Vec<Animation>,
    /// Each of these two goes by whether it is for a flat. There is none for what is missing.
    stills: FxHashMap<(bool, Name), Option<Texture>>,
    animated: FxHashMap<(bool, Name), Option<Texture>>,
    placed: FxHashMap<(Role, Name, [u64; 6], Option<u8>), Texture>,
    /// The memory of the game's textures so far, or the texels decoded for them if those are more.
    pub bytes: u64,
}

impl Art {
    pub fn new(library: Arc<Library>, claims: Claims) -> Self {
        let (stills, animated, placed) = Default::default();
        Self { animations: animations(&library), library, claims, stills, animated, placed, bytes: 0 }
    }

    pub fn check_size(&self) -> Result<()> {
        crate::format::images::check_size(self.bytes)
    }

    /// `origin` is the place of Doom's (0, 0) on the grid, which flats are aligned to.
    pub fn surface(
        &mut self,
        surface: &Surface,
        role: Role,
        peg: Option<Peg>,
        origin: [f64; 2],
        repairs: &mut Repairs,
    ) -> Result<Texture> {
        let Surface { name, offset, scroll, scale } = *surface;
        let is_flat = role == Role::Flat;
        if !self.animated.contains_key(&(is_flat, name)) {
            let texture = self.animation(is_flat, name);
            if texture.is_none() {
                repairs.note(Repair::MissingTexture, name);
            }
            self.animated.insert((is_flat, name), texture);
            self.check_size()?;
        }
        let plain = self.animated[&(is_flat, name)].clone().unwrap_or_else(|| stand_in(name, role));
        let texel = [ACROSS / scale[0], if is_flat { ACROSS } else { UP } / scale[1]];
        let own = *plain.placement();
        let size = match own.size == Placement::PLAIN.size {
            true => [f64::from(plain.width()) * texel[0], f64::from(plain.height()) * texel[1]],
            false => own.size,
        };
        let shift = |axis: usize| match role {
            Role::Flat => (own.offset[axis] + offset[axis] * ACROSS - origin[axis]).rem_euclid(size[axis]),
            Role::Hanging if axis == 1 => own.offset[axis] + offset[axis] * texel[axis],
            _ => (own.offset[axis] + offset[axis] * texel[axis]).rem_euclid(size[axis]),
        };
        // Adding zero leaves no negative one.
        let offset = [0, 1].map(|axis| shift(axis) + 0.0);
        let scroll = [0, 1].map(|axis| own.scroll[axis] + scroll[axis] * texel[axis] * TICS);
        let numbers = bytemuck::cast([size, offset, scroll]);
        let key = (role, name, numbers, peg.map(|peg| peg as u8));
        if let Some(known) = self.placed.get(&key) {
            return Ok(known.clone());
        }
        let texture = plain.placed(Placement { size, offset, scroll, peg, ..own })?;
        self.placed.insert(key, texture.clone());
        Ok(texture)
    }

    /// That of a wall's texture in texels, unless it is missing.
    pub fn height(&mut self, name: Name) -> Option<u32> {
        Some(self.claims.get(&name).cloned().or_else(|| self.still(false, name))?.height())
    }

    /// If a texture is of a switch, that of the switch the other way. Boom's SWITCHES may list more pairs.
    pub fn thrown(&mut self, name: Name) -> Option<Name> {
        let pairs = self.library.lump("SWITCHES", &mut Work::default()).unwrap_or_default().chunks_exact(20);
        let mut pairs = pairs.take(MOST_ANIMATIONS).map(|pair| [0, 9].map(|at| Name::new(&pair[at..])));
        let listed = pairs.find_map(|pair| Some(pair[1 - pair.iter().position(|&it| it == name)?]));
        let other = listed.or_else(|| match name.bytes() {
            [b'S', b'W', digit @ (b'1' | b'2'), rest @ ..] => {
                Some(Name::new([&[b'S', b'W', digit ^ 3], rest].concat()))
            }
            _ => None,
        })?;
        // Where both are missing, both have stand-ins.
        (self.height(other).is_some() || self.height(name).is_none()).then_some(other)
    }

    /// One that is a frame of an animation starts that at itself.
    fn animation(&mut self, is_flat: bool, name: Name) -> Option<Texture> {
        if let Some(claimed) = self.claims.get(&name) {
            return Some(claimed.clone());
        }
        let still = self.still(is_flat, name)?;
        let mut own = self.animations.iter().rev().filter(|it| it.is_flat == is_flat);
        let found = own.find_map(|it| Some((it, it.frames.iter().position(|&frame| frame == name)?)));
        let Some((Animation { frames, seconds, .. }, first)) = found else { return Some(still) };
        let (names, seconds) = ([&frames[first..], &frames[..first]].concat(), *seconds);
        let frames: Vec<_> = names.into_iter().filter_map(|name| self.still(is_flat, name)).collect();
        // Frames that differ in size make no animation.
        Some(Texture::from_frames(&frames, &vec![seconds; frames.len()]).unwrap_or(still))
    }

    /// Later ports let a flat be on a wall, and a wall's texture on a floor.
    fn still(&mut self, is_flat: bool, name: Name) -> Option<Texture> {
        if let Some(known) = self.stills.get(&(is_flat, name)) {
            return known.clone();
        }
        let texture = [is_flat, !is_flat].into_iter().find_map(|is_flat| {
            let (shelf, mut work) = (if is_flat { Shelf::Flats } else { Shelf::Textures }, Work::default());
            self.check_size().ok()?;
            let image = if is_flat {
                self.library.flat(name, &mut work)
            } else {
                self.library.texture(name, &mut work)
            };
            self.bytes += work.texels;
            self.cut(&image?, Sheet::STILL, self.library.path(shelf, &name.to_string(), &work))
        });
        self.stills.insert((is_flat, name), texture.clone());
        texture
    }

    fn cut(&mut self, image: &RgbaImage, sheet: Sheet, path: PathBuf) -> Option<Texture> {
        self.bytes += sheet.memory(image.width(), image.height());
        Texture::cut(image, sheet, Source::File(path)).ok()
    }

    /// Doom's sky has 1024 columns to a turn, from the east, and its horizon 100 rows down.
    pub fn sky(&self, name: Name, assets: &Assets) -> Result<Option<Sky>> {
        let mut work = Work::default();
        let (path, (width, height)) =
            match self.claims.get(&name).map(|it| (it.source(), (it.width(), it.height()))) {
                Some((Source::File(path), size)) => (path.clone(), size),
                _ => {
                    let Some(image) = self.library.sky(name, &mut work) else { return Ok(None) };
                    (self.library.path(Shelf::Skies, &name.to_string(), &work), image.dimensions())
                }
            };
        let mut sky =
            assets.sky_at(&path, &SkyOptions { layout: Some(Layout::Strip), ..SkyOptions::default() })?;
        (sky.repeat, sky.rotate) = (((1024 + width / 2) / width).clamp(1, *limits::SKY_REPEAT.end()), 90.0);
        sky.horizon = f64::from(height.saturating_sub(100).max(100).min(height)) / f64::from(height);
        Ok(Some(sky))
    }
}

/// Those of Boom's ANIMATED, or else Doom's own.
fn animations(library: &Library) -> Vec<Animation> {
    let animation = |is_flat, first: &[u8], last: &[u8], tics: u32| Animation {
        is_flat,
        frames: library.run(is_flat, Name::new(first), Name::new(last)),
        seconds: f64::from(tics.max(1)) / TICS,
    };
    if let Some(lump) = library.lump("ANIMATED", &mut Work::default()) {
        let records = lump.chunks_exact(23).take_while(|record| record[0] != 0xff).take(MOST_ANIMATIONS);
        return records
            .map(|it| animation(it[0] & 1 == 0, &it[10..], &it[1..], int32(it, 19).unwrap_or(8)))
            .collect();
    }
    let mut all = Vec::new();
    for (is_flat, list) in [true, false].into_iter().zip(ANIMATIONS) {
        let names: Vec<_> = list.split(' ').map(str::as_bytes).collect();
        all.extend(names.chunks_exact(2).map(|ends| animation(is_flat, ends[0], ends[1], 8)));
    }
    all
}

/// A built-in texture that suits a name, and is always the same for it.
fn stand_in(name: Name, role: Role) -> Texture {
    const HINTS: [(&str, &str); 9] = [
        ("DOOR", "panel"),
        ("SW1", "switch"),
        ("SW2", "switch-on"),
        ("WATER", "water"),
        ("NUKAGE", "moss"),
        ("LAVA", "lava"),
        ("BRICK", "brick"),
        ("WOOD", "planks"),
        ("METAL", "metal"),
    ];
    let choices: &[&str] = match role {
        Role::Flat => &["flagstone", "cobble", "tiles", "dirt", "planks"],
        Role::Wall => &["brick", "stone", "sandstone", "marble", "rust"],
        Role::Hanging => &["grate"],
    };
    let text = name.to_string();
    let hinted = HINTS.iter().find(|hint| role != Role::Hanging && text.contains(hint.0)).map(|hint| hint.1);
    let sum: usize = name.0.iter().map(|&byte| usize::from(byte)).sum();
    builtin::named(hinted.unwrap_or(choices[sum % choices.len()])).expect("it is built in")
}
