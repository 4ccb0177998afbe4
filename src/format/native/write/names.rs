//! Textures and paths, as a map in some folder names them.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;

use super::keys::{Keys, color, list, number, string};
use crate::error::{Error, Result};
use crate::files::on_disk;
use crate::format::native::textures::is_path;
use crate::texture::{Placement, Sheet, Source, Texture, builtin};

/// Where the text that is being written finds the files and the levels that it names.
pub trait Locator {
    /// A path from the text's folder. `parts` are the files of a sky that has several.
    fn file(&self, path: &Path, parts: &[PathBuf]) -> Result<PathBuf>;

    /// A level's entry in `levels`.
    fn level(&self, entry: &str) -> String {
        entry.into()
    }
}

/// For text in a folder, with every file left where it is.
pub struct Folder(PathBuf);

impl Folder {
    pub fn new(path: &Path) -> Self {
        Self(on_disk(path))
    }
}

impl Locator for Folder {
    fn file(&self, path: &Path, _: &[PathBuf]) -> Result<PathBuf> {
        let path = on_disk(path);
        Ok(pathdiff::diff_paths(&path, &self.0).unwrap_or(path))
    }
}

/// How textures are written: plain built-in ones by name, and the rest by their number in `textures`.
pub struct Names<'a> {
    locator: &'a dyn Locator,
    /// A game file has none, so its textures are written out where they are used.
    pub list: Option<Vec<String>>,
    numbers: FxHashMap<Texture, usize>,
}

impl<'a> Names<'a> {
    pub fn new(locator: &'a dyn Locator, list: Option<Vec<String>>) -> Self {
        Self { locator, list, numbers: FxHashMap::default() }
    }

    /// For the rules, whose textures are written out where they are used, as in a game file.
    pub fn unnumbered(&self) -> Self {
        Self::new(self.locator, None)
    }

    pub fn level(&self, entry: &str) -> String {
        string(&self.locator.level(entry))
    }

    pub fn of(&mut self, texture: &Texture) -> Result<String> {
        if let Some(number) = self.numbers.get(texture) {
            return Ok(number.to_string());
        }
        let entry = self.entry(texture)?;
        let is_long = entry.starts_with('{') || matches!(texture.source(), Source::File(_));
        let Some(list) = self.list.as_mut().filter(|_| is_long) else { return Ok(entry) };
        list.push(entry);
        self.numbers.insert(texture.clone(), list.len());
        Ok(list.len().to_string())
    }

    fn entry(&mut self, texture: &Texture) -> Result<String> {
        let mut keys = Keys::default();
        let (image, plain) = match texture.source() {
            Source::Builtin(name) => (string(name), builtin::named(name)),
            Source::Color(rgb) => (color(*rgb), None),
            Source::File(path) => (self.path(path, &[])?, None),
            Source::Frames(frames) => {
                let frames = frames.iter().map(|frame| self.entry(frame)).collect::<Result<Vec<_>>>()?;
                let durations: Vec<_> = texture.durations().into_iter().flatten().map(number).collect();
                keys.put("frames", list(&frames)).put("durations", list(&durations));
                keys.maybe("glow", texture.sheet().glow.then_some(true));
                return Ok(keys.append(self.keys(texture.placement(), &Placement::PLAIN, &[])?).inline());
            }
            Source::Memory => {
                return Err(Error::new("a texture made in memory cannot be written to a map file"));
            }
        };
        self.cut(image, texture, plain.as_ref())
    }

    /// An image, with the keys in which a texture differs from the `plain` one of that image.
    fn cut(&mut self, image: String, texture: &Texture, plain: Option<&Texture>) -> Result<String> {
        // A GIF's frames are its file's, and are not cut from it.
        let frames = if texture.durations().is_some() { 1 } else { texture.sheet().frames };
        let (sheet, placement) = (&Sheet { frames, ..*texture.sheet() }, texture.placement());
        let (usual, usual_placement) =
            plain.map_or((&Sheet::STILL, &Placement::PLAIN), |it| (it.sheet(), it.placement()));
        if (sheet, placement) == (usual, usual_placement) {
            return Ok(image);
        }
        let mut keys = Keys::default();
        keys.put("image", image).append(self.keys(sheet, usual, &[])?);
        Ok(keys.append(self.keys(placement, usual_placement, &[])?).inline())
    }

    pub fn path(&self, path: &Path, parts: &[PathBuf]) -> Result<String> {
        let relative = self.locator.file(path, parts)?;
        let text = relative.to_str().map(|text| text.replace(std::path::MAIN_SEPARATOR, "/"));
        let text = text.filter(|text| !text.contains('\\'));
        let text = text.ok_or_else(|| Error::in_file(path, "has a name that a map file cannot hold"))?;
        // A bare word would be taken for a built-in name or a colour.
        Ok(string(&if is_path(&text) && text.contains(['.', '/']) { text } else { format!("./{text}") }))
    }
}
