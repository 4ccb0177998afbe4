//! The pictures and sounds that a game's tables take from its WAD by name, as `{ lump = "TROO-ABCD" }` does.

use std::cell::{Cell, RefCell};
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::units::{ACROSS, UP};
use crate::files::Assets;
use crate::files::wad::{Library, Shelf, Sprite, Work};
use crate::format::images::check_size;
use crate::sound::Sound;
use crate::texture::{Placement, Sheet, Source, Texture};

/// The height of Doom's screen, in its pixels across and in those down.
const SCREEN: [f64; 2] = [240.0, 200.0];
/// From the point that a held sprite's offsets count from to the middle of that screen's lower edge.
const HAND: [f64; 2] = [159.0, 168.0];

/// A picture as it was decoded, with the feet of a sprite.
type Picture = (Texture, Option<[f64; 2]>);

/// Each is decoded when it is first asked for.
pub struct Lumps {
    assets: Assets,
    library: Arc<Library>,
    pictures: RefCell<FxHashMap<String, Option<Picture>>>,
    sounds: RefCell<FxHashMap<String, Option<Sound>>>,
    /// The memory of those pictures.
    bytes: Cell<u64>,
}

impl Lumps {
    pub fn new(assets: &Assets, library: Arc<Library>) -> Self {
        let (pictures, sounds, bytes) = Default::default();
        Self { assets: assets.clone(), library, pictures, sounds, bytes }
    }

    /// A sprite with those of its frames that there are, or else a lump or a run of them. `sheet` has its speed and its glow.
    pub fn picture(&self, name: &str, sheet: Sheet, is_held: bool) -> Option<Texture> {
        let (plain, feet) =
            self.pictures.borrow_mut().entry(name.into()).or_insert_with(|| self.decode(name)).clone()?;
        let (texels, own) = ([plain.width(), plain.height()].map(f64::from), Placement::PLAIN);
        let placement = match feet {
            None => own,
            Some(feet) if is_held => {
                let size = [0, 1].map(|axis| texels[axis] / SCREEN[axis]);
                Placement { size, feet: Some([0, 1].map(|axis| feet[axis] + HAND[axis])), ..own }
            }
            Some(_) => Placement { size: [texels[0] * ACROSS, texels[1] * UP], feet, ..own },
        };
        plain.restyled(Sheet { fps: sheet.fps, glow: sheet.glow, ..*plain.sheet() }, placement).ok()
    }

    fn decode(&self, name: &str) -> Option<Picture> {
        check_size(self.bytes.get()).ok()?;
        let (library, work) = (&self.library, &mut Work::default());
        let as_sprite =
            library.frames_found(name).and_then(|name| Some((library.sprite(&name, work)?, name)));
        let shelf = if as_sprite.is_some() { Shelf::Sprites } else { Shelf::Graphics };
        let (Sprite { sheet: image, frames, facings, feet }, name) =
            as_sprite.or_else(|| Some((library.graphics(name, work)?, name.into())))?;
        let sheet = Sheet { frames, facings, ..Sheet::STILL };
        self.bytes.set(self.bytes.get() + sheet.memory(image.width(), image.height()));
        let texture = Texture::cut(&image, sheet, Source::File(library.path(shelf, &name, work))).ok()?;
        Some((texture, (shelf == Shelf::Sprites).then(|| feet.map(f64::from))))
    }

    /// There is none for what is missing, damaged or MIDI.
    pub fn sound(&self, name: &str) -> Option<Sound> {
        let load = || {
            let work = &mut Work::default();
            let is_midi = |lump: &&[u8]| lump.starts_with(b"MUS\x1a") || lump.starts_with(b"MThd");
            self.library.lump(name, work).filter(|lump| name.len() <= 8 && !is_midi(lump))?;
            Sound::load(&self.assets, &self.library.wads[usize::from(work.wads >> 1)].path.join(name)).ok()
        };
        self.sounds.borrow_mut().entry(name.into()).or_insert_with(load).clone()
    }
}
