//! Textures and paths, as a map in some folder names them.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;

use super::keys::{Keys, color, string};
use crate::error::{Error, Result};
use crate::format::native::textures::is_path;
use crate::texture::{Sheet, Source, Texture};

/// The one absolute name of a file or folder, as far as it exists.
fn real(path: &Path) -> Result<PathBuf> {
    let path = Path::new(".").join(path);
    path.canonicalize().or_else(|_| std::path::absolute(&path)).map_err(|cause| Error::in_file(&path, cause))
}

/// How textures are written: built-in ones by name, and files by their number in `textures`.
pub struct Names {
    folder: PathBuf,
    pub list: Vec<String>,
    numbers: FxHashMap<Texture, usize>,
}

impl Names {
    pub fn new(folder: &Path) -> Result<Self> {
        Ok(Self { folder: real(folder)?, list: Vec::new(), numbers: FxHashMap::default() })
    }

    pub fn of(&mut self, texture: &Texture) -> Result<String> {
        let path = match texture.source() {
            Source::Builtin(name) => return Ok(string(name)),
            Source::Color(rgb) => return Ok(color(*rgb)),
            Source::Memory => {
                return Err(Error::new("a texture made in memory cannot be written to a map file"));
            }
            Source::File(path) => path,
        };
        if !self.numbers.contains_key(texture) {
            self.list.push(entry(self.path(path)?, texture.sheet()));
            self.numbers.insert(texture.clone(), self.list.len());
        }
        Ok(self.numbers[texture].to_string())
    }

    pub fn path(&self, path: &Path) -> Result<String> {
        let path = real(path)?;
        let relative = pathdiff::diff_paths(&path, &self.folder).unwrap_or_else(|| path.clone());
        let text = relative.to_str().map(|text| text.replace(std::path::MAIN_SEPARATOR, "/"));
        let text = text.filter(|text| !text.contains('\\'));
        let text = text.ok_or_else(|| Error::in_file(&path, "has a name that a map file cannot hold"))?;
        // A bare word would be taken for a built-in name or a colour.
        Ok(string(&if is_path(&text) && text.contains(['.', '/']) { text } else { format!("./{text}") }))
    }
}

fn entry(path: String, sheet: &Sheet) -> String {
    if *sheet == Sheet::STILL {
        return path;
    }
    let mut keys = Keys::default();
    keys.put("image", path).maybe("rect", sheet.rect.map(|rect| format!("{rect:?}")));
    keys.number("frames", sheet.frames.into(), 1.0).number("fps", sheet.fps, Sheet::STILL.fps);
    keys.number("facings", sheet.facings.into(), 1.0).flag("glow", sheet.glow).inline()
}
