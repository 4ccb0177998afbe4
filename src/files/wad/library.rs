//! What one WAD holds, or a PWAD over its IWAD, by name.

use std::sync::Arc;

use image::RgbaImage;
use rustc_hash::FxHashMap;

use super::canvas;
use super::canvas::Work;
use super::directory::{Name, Space, Wad, int16, int32};
use crate::error::{Error, Result};
use crate::limits;

/// A WAD's place in the library, and a lump's in that.
pub type LumpId = (usize, usize);

/// Where a wall's texture is put together from patches.
#[derive(Clone, Copy)]
struct Recipe {
    table: LumpId,
    start: usize,
}

pub struct Library {
    /// The IWAD comes first, and what a later one has takes the place of what it has.
    pub wads: Vec<Arc<Wad>>,
    index: FxHashMap<(Space, Name), LumpId>,
    recipes: FxHashMap<Name, Recipe>,
    /// The names of each table of textures, in its order.
    tables: Vec<Vec<Name>>,
}

impl Library {
    pub fn new(wads: Vec<Arc<Wad>>) -> Result<Self> {
        let (index, recipes, tables) = Default::default();
        let mut library = Self { wads: wads.clone(), index, recipes, tables };
        for (layer, wad) in wads.iter().enumerate() {
            for (number, lump) in wad.lumps.iter().enumerate().filter(|(at, _)| !wad.data(*at).is_empty()) {
                library.index.insert((lump.space, lump.name), (layer, number));
            }
            for name in ["TEXTURE2", "TEXTURE1"] {
                if let Some(table) =
                    library.find(&[Space::Global], Name::new(name)).filter(|it| it.0 == layer)
                {
                    library.read_table(table, name).map_err(|cause| cause.about(&wad.path))?;
                }
            }
        }
        Ok(library)
    }

    fn read_table(&mut self, table: LumpId, name: &str) -> Result<()> {
        let bytes = self.wads[table.0].data(table.1);
        let damaged = || Error::new(format!("the WAD is damaged: its lump {name} is cut short"));
        let count =
            int32(bytes, 0).map(|it| it as usize).filter(|&it| it < bytes.len() / 4).ok_or_else(damaged)?;
        if count > limits::WAD_TEXTURES {
            return Err(Error::too_large(format!(
                "has more than the limit of {} textures",
                limits::WAD_TEXTURES
            )));
        }
        let entry = |number: usize| {
            let start = int32(bytes, 4 + 4 * number)? as usize;
            Some((Name::new(bytes.get(start..)?.get(..22)?), Recipe { table, start }))
        };
        let entries: Vec<_> = (0..count).map(entry).collect::<Option<_>>().ok_or_else(damaged)?;
        self.tables.push(entries.iter().map(|entry| entry.0).collect());
        // Of two with one name, Doom takes the first.
        self.recipes.extend(entries.into_iter().rev());
        Ok(())
    }

    /// A lump from the last WAD that has one in any of these spaces, and from the first such space.
    pub(super) fn find(&self, spaces: &[Space], name: Name) -> Option<LumpId> {
        spaces.iter().rev().filter_map(|&space| self.index.get(&(space, name)).copied()).max_by_key(|it| it.0)
    }

    pub(super) fn data(&self, (layer, number): LumpId, work: &mut Work) -> &[u8] {
        work.wads |= 1 << layer;
        self.wads[layer].data(number)
    }

    /// A lump that lies between no markers.
    pub fn lump(&self, name: &str, work: &mut Work) -> Option<&[u8]> {
        Some(self.data(self.find(&[Space::Global], Name::new(name))?, work))
    }

    /// A wall's texture. There is none if it is missing or damaged, or has none of its patches.
    pub fn texture(&self, name: Name, work: &mut Work) -> Option<RgbaImage> {
        let (whole, recipe) = (self.find(&[Space::Textures], name), self.recipes.get(&name));
        match whole.filter(|whole| recipe.is_none_or(|recipe| recipe.table.0 <= whole.0)) {
            Some(whole) => Some(self.patch(whole, work)?.image),
            None => self.compose(*recipe?, work),
        }
    }

    fn compose(&self, Recipe { table, start }: Recipe, work: &mut Work) -> Option<RgbaImage> {
        let bytes = &self.data(table, work)[start..];
        // A table counts patches by its own WAD's list, if that has one.
        let list = (0..=table.0).rev().find_map(|layer| {
            Some((layer, self.wads[layer].lumps.iter().rposition(|lump| lump.name.is("PNAMES"))?))
        });
        let names = self.data(list?, work).get(4..)?;
        let mut image = canvas::blank(int16(bytes, 12)?.into(), int16(bytes, 14)?.into(), work)?;
        // Far more than any texture that was drawn by hand needs.
        let (most, mut parts) = (work.texels + 4 * image.len() as u64 + (4 << 20), Vec::new());
        for part in bytes[22..].chunks_exact(10).take(int16(bytes, 20)?.max(0) as usize) {
            let name = names.chunks_exact(8).nth(int16(part, 4)? as u16 as usize).map(Name::new);
            let spaces = [Space::Patches, Space::Global, Space::Textures, Space::Sprites];
            if let Some(patch) = name.and_then(|name| self.patch(self.find(&spaces, name)?, work)) {
                parts.push((patch.image, [int16(part, 0)?.into(), int16(part, 2)?.into()]));
            }
            if work.texels > most {
                return None;
            }
        }
        canvas::assemble(&mut image, &parts);
        (!parts.is_empty()).then_some(image)
    }

    /// The names from `first` to `last`, in the order of the last table or WAD that has both.
    pub fn run(&self, is_flat: bool, first: Name, last: Name) -> Vec<Name> {
        let between = |names: &[Name]| {
            let start = names.iter().position(|&name| name == first)?;
            let count = names[start..].iter().take(limits::FRAMES).position(|&name| name == last)?;
            Some(names[start..=start + count].to_vec())
        };
        let space = if is_flat { Space::Flats } else { Space::Textures };
        let of_lumps = self.wads.iter().rev().filter_map(|wad| {
            let own = wad.lumps.iter().filter(|lump| lump.space == space);
            between(&own.map(|lump| lump.name).collect::<Vec<_>>())
        });
        let of_tables = self.tables.iter().rev().filter(|_| !is_flat).filter_map(|names| between(names));
        // A PWAD may replace only the two ends of a run of flats.
        of_tables.take(1).chain(of_lumps).max_by_key(Vec::len).unwrap_or_default()
    }
}
