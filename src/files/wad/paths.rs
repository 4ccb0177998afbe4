//! Paths that lead into a WAD, such as `freedoom2.wad/flats/FLOOR4_8`.
//!
//! What a PWAD makes with the help of an IWAD has that one's path in it too, from the PWAD's folder:
//! `castle.wad/over-freedoom2.wad/textures/MOAT`.

use std::io::{Cursor, Read};
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, PoisonError};

use image::RgbaImage;

use super::canvas::Work;
use super::directory::{Name, Space, Wad};
use super::escape::{escaped, unescaped};
use super::library::Library;
use crate::error::{Error, ErrorKind, Result};
use crate::files::{Assets, on_disk};
use crate::limits;

/// The most WADs that one game's paths lead into, and the most pairs of them. Each is held whole.
const MOST_WADS: usize = limits::LEVELS + 8;
const OVER: &str = "over-";

/// A folder in a WAD.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Shelf {
    Textures,
    Flats,
    Sprites,
    Skies,
    Graphics,
}

impl Shelf {
    const ALL: [Self; 5] = [Self::Textures, Self::Flats, Self::Sprites, Self::Skies, Self::Graphics];

    fn name(self) -> &'static str {
        ["textures", "flats", "sprites", "skies", "graphics"][self as usize]
    }
}

/// Where a path into a WAD ends.
pub struct Entry {
    pub library: Arc<Library>,
    shelf: Option<Shelf>,
    name: Vec<u8>,
}

impl Library {
    /// The path of something that was made from these of its WADs.
    pub fn path(&self, shelf: Shelf, name: &str, work: &Work) -> PathBuf {
        let top = match (&self.wads[..], work.wads) {
            ([iwad, pwad], 0b11) => {
                let (iwad, own) = (identity(&iwad.path), identity(&pwad.path));
                let way = own.parent().and_then(|folder| pathdiff::diff_paths(&iwad, folder)).unwrap_or(iwad);
                let way = way.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
                pwad.path.join(format!("{OVER}{}", escaped(way.as_bytes(), b".")))
            }
            (wads, bits) => wads[usize::from(bits >> 1)].path.clone(),
        };
        top.join(shelf.name()).join(name)
    }
}

impl Entry {
    fn picture(&self) -> Option<RgbaImage> {
        let (library, work) = (&self.library, &mut Work::default());
        let name = (self.name.len() <= 8).then(|| Name::new(&self.name));
        match self.shelf {
            Some(Shelf::Sprites) => Some(library.sprite(str::from_utf8(&self.name).ok()?, work)?.sheet),
            Some(Shelf::Graphics) => Some(library.graphics(str::from_utf8(&self.name).ok()?, work)?.sheet),
            Some(Shelf::Textures) => library.texture(name?, work),
            Some(Shelf::Flats) => library.flat(name?, work),
            Some(Shelf::Skies) => library.sky(name?, work),
            None => (library.texture(name?, work))
                .or_else(|| library.flat(name?, work))
                .or_else(|| library.graphic(name?, work)),
        }
    }

    /// The one spelling of its shelf and its name.
    #[cfg(feature = "game")]
    pub fn inner_path(&self) -> String {
        let name = escaped(&self.name.to_ascii_uppercase(), b"");
        self.shelf.map_or(name.clone(), |shelf| format!("{}/{name}", shelf.name()))
    }

    /// The WAD that the path names first.
    pub fn wad(&self) -> &Arc<Wad> {
        &self.library.wads[self.library.wads.len() - 1]
    }

    /// The name at its end, unless that is on a shelf or too long for a lump's.
    pub fn lump_name(&self) -> Option<Name> {
        (self.shelf.is_none() && self.name.len() <= 8).then(|| Name::new(&self.name))
    }

    /// A level's lumps, a sound as a WAV, a picture as a PNG, or else a lump as it is.
    fn bytes(&self) -> Option<Vec<u8>> {
        let (wad, name) = (self.wad(), self.lump_name());
        if let Some(lumps) = name.and_then(|name| wad.level(name)) {
            let parts = ["TEXTMAP", "THINGS", "LINEDEFS", "SIDEDEFS", "VERTEXES", "SECTORS"];
            return Some(parts.map(|name| wad.among(lumps.clone(), name).unwrap_or_default()).concat());
        }
        let place = name.and_then(|name| self.library.find(&[Space::Global], name));
        let lump = place.map(|place| self.library.data(place, &mut Work::default()));
        let as_png = || {
            let mut png = Cursor::new(Vec::new());
            self.picture()?.write_to(&mut png, image::ImageFormat::Png).ok().map(|()| png.into_inner())
        };
        lump.and_then(super::sound::as_wav).or_else(as_png).or_else(|| lump.map(Into::into))
    }
}

impl Assets {
    /// Whether a file starts as a WAD does, and then whether as an IWAD.
    pub(crate) fn wad_mark(&self, path: &Path) -> Option<bool> {
        let mut head = Vec::new();
        self.open_file(path).ok()?.take(12).read_to_end(&mut head).ok()?;
        // Text may start with the same word, but has no zero in it.
        let is_wad =
            matches!(head[..], [b'I' | b'P', b'W', b'A', b'D', ..]) && (head.len() < 12 || head.contains(&0));
        is_wad.then(|| head[0] == b'I')
    }

    pub(crate) fn wad(&self, path: &Path) -> Result<Arc<Wad>> {
        self.wad_from(self, path)
    }

    /// Opens a WAD of other files, such as the IWAD for a zip. From then on, paths here can lead into it.
    pub(crate) fn wad_from(&self, source: &Self, path: &Path) -> Result<Arc<Wad>> {
        if let Some(known) = self.known_wad(path) {
            return Ok(known);
        }
        let bytes = source.bytes(path, limits::PACK_BYTES)?;
        source.wad_mark(path).ok_or_else(|| Error::in_file(path, "is not a WAD"))?;
        let wad = Arc::new(Wad::new(source.real_path(path), bytes).map_err(|cause| cause.about(path))?);
        let mut files = self.wads.files.lock().unwrap_or_else(PoisonError::into_inner);
        if files.len() == MOST_WADS
            || files.iter().map(|(_, wad)| wad.size()).sum::<u64>() > limits::PACK_BYTES
        {
            let mebibytes = limits::PACK_BYTES >> 20;
            return Err(Error::too_large(format!(
                "the WADs are more than the limit of {MOST_WADS} files or {mebibytes} MiB"
            )));
        }
        files.push((identity(path), wad.clone()));
        Ok(wad)
    }

    fn known_wad(&self, path: &Path) -> Option<Arc<Wad>> {
        let files = self.wads.files.lock().unwrap_or_else(PoisonError::into_inner);
        let sought = (!files.is_empty()).then(|| identity(path))?;
        files.iter().find(|known| known.0 == sought).map(|known| known.1.clone())
    }

    pub(crate) fn library(&self, wads: Vec<Arc<Wad>>) -> Result<Arc<Library>> {
        let mut all = self.wads.libraries.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) =
            all.iter().find(|it| it.wads.iter().map(Arc::as_ptr).eq(wads.iter().map(Arc::as_ptr)))
        {
            return Ok(known.clone());
        }
        if all.len() == MOST_WADS {
            all.remove(0);
        }
        let library = Arc::new(Library::new(wads)?);
        all.push(library.clone());
        Ok(library)
    }

    /// The WAD that a path leads into.
    pub(crate) fn wad_around<'a>(&self, path: &'a Path) -> Option<&'a Path> {
        let is_wad = |holder: &&Path| self.wad_mark(holder).is_some() || self.known_wad(holder).is_some();
        (!self.is_plain_file(path)).then(|| path.ancestors().skip(1).take(3).find(is_wad))?
    }

    /// There is nothing for a path that leads into no WAD.
    pub(crate) fn wad_entry(&self, path: &Path) -> Option<Result<Entry>> {
        let holder = self.wad_around(path)?;
        let rest = path.strip_prefix(holder).ok()?.to_string_lossy().replace('\\', "/");
        let (iwad, rest) = rest.strip_prefix(OVER).and_then(|it| it.split_once('/')).unwrap_or(("", &rest));
        let (folder, name) = rest.split_once('/').unwrap_or(("", rest));
        let shelf = Shelf::ALL.into_iter().find(|shelf| shelf.name() == folder);
        let entry = || {
            let mut wads = vec![self.wad(holder)?];
            if !iwad.is_empty() {
                let way = Path::new("..").join(&*String::from_utf8_lossy(&unescaped(iwad)));
                wads.insert(0, self.wad(&tidied(&wads[0].path.join(way)))?);
            }
            let name = (shelf.is_some() || folder.is_empty())
                .then(|| unescaped(name))
                .ok_or_else(|| lacking(path))?;
            Ok(Entry { library: self.library(wads)?, shelf, name })
        };
        Some(entry())
    }

    pub(in crate::files) fn wad_picture(&self, path: &Path) -> Option<Result<RgbaImage>> {
        Some(self.wad_entry(path)?.and_then(|entry| entry.picture().ok_or_else(|| lacking(path))))
    }

    pub(in crate::files) fn wad_bytes(&self, path: &Path) -> Option<Result<Vec<u8>>> {
        Some(self.wad_entry(path)?.and_then(|entry| entry.bytes().ok_or_else(|| lacking(path))))
    }

    /// The one name of what a path into a WAD leads to.
    pub(in crate::files) fn real_wad_path(&self, path: &Path) -> Option<PathBuf> {
        let holder = self.wad_around(path)?;
        Some(self.wad(holder).ok()?.path.join(path.strip_prefix(holder).ok()?))
    }
}

fn lacking(path: &Path) -> Error {
    Error::in_file(path, "is not in the WAD, or is damaged there").of_kind(ErrorKind::NotFound)
}

/// What tells a WAD from others, however a path spells it.
fn identity(path: &Path) -> PathBuf {
    tidied(&on_disk(path))
}

/// With each `..` taken out together with the name before it, which may be that of a zip or a WAD.
fn tidied(path: &Path) -> PathBuf {
    let mut tidy = PathBuf::new();
    for part in path.components() {
        match part == Component::ParentDir && tidy.file_name().is_some() {
            true => _ = tidy.pop(),
            false => tidy.push(part),
        }
    }
    tidy
}
