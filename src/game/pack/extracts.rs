//! The pictures and sounds that a pack takes out of WADs, as ordinary files.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;

use crate::error::Result;
use crate::files::{self, Assets};
use crate::limits;

/// It has a line for each folder of them, which names the WAD.
pub const CREDITS_FILE: &str = "from-wads.txt";

#[derive(Default)]
pub struct Extracts {
    /// From a path into a WAD to its name in the zip.
    names: FxHashMap<PathBuf, String>,
    files: BTreeMap<String, Vec<u8>>,
    bytes: u64,
    /// For each folder, the WAD or the pair of them that its files are made from, and the names of those files.
    folders: Vec<(Vec<PathBuf>, BTreeSet<String>)>,
}

impl Extracts {
    /// Gives the name in the zip of what a path leads to, if that is in a WAD.
    pub fn take(&mut self, assets: &Assets, path: &Path) -> Result<Option<String>> {
        if let Some(known) = self.names.get(path) {
            return Ok(Some(known.clone()));
        }
        let Some(entry) = assets.wad_entry(path).transpose()? else { return Ok(None) };
        let wads: Vec<_> = entry.library.wads.iter().rev().map(|wad| wad.path.clone()).collect();
        let number = self.folders.iter().position(|folder| folder.0 == wads).unwrap_or(self.folders.len());
        if number == self.folders.len() {
            self.folders.push((wads, BTreeSet::new()));
        }
        let bytes = assets.bytes(path, limits::PACK_BYTES)?;
        self.bytes += bytes.len() as u64;
        if self.bytes > limits::PACK_BYTES {
            return Err(files::zip::too_large());
        }
        let marks: [(&[u8], _); 3] = [(b"\x89PNG", "png"), (b"RIFF", "wav"), (b"OggS", "ogg")];
        let extension = marks.iter().find(|mark| bytes.starts_with(mark.0)).map_or("lmp", |mark| mark.1);
        let name = format!("wad-{}/{}.{extension}", number + 1, entry.inner_path());
        self.folders[number].1.insert(name.clone());
        self.files.insert(name.clone(), bytes);
        self.names.insert(path.into(), name.clone());
        Ok(Some(name))
    }

    /// All that were taken, and the file that says where from. That gives no folder of the author's disk.
    pub fn entries(mut self) -> BTreeMap<String, Vec<u8>> {
        let line = |(number, (wads, files)): (usize, &(Vec<PathBuf>, BTreeSet<String>))| {
            let names: Vec<_> =
                wads.iter().map(|it| it.file_name().unwrap_or_default().to_string_lossy()).collect();
            let count = match files.len() {
                1 => "1 picture or sound".into(),
                count => format!("{count} pictures and sounds"),
            };
            format!("wad-{number} has {count} from {}\n", names.join(" and "))
        };
        let credits: String = (1..).zip(&self.folders).map(line).collect();
        self.files.extend((!credits.is_empty()).then(|| (CREDITS_FILE.into(), credits.into())));
        self.files
    }
}
