//! Gathering the files that a game uses into a zip.

mod extracts;

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crate::error::{Error, Result};
use crate::files::{self, Assets, inner_path, on_disk};
use crate::format::campaign::Reading;
use crate::format::find::GAME_FILE;
use crate::format::script::Script;
use crate::format::text::playable;
use crate::format::{Folder, Locator, find, wad};
use crate::limits;
use crate::map::campaign::Campaign;
use extracts::{CREDITS_FILE, Extracts};

/// A game as it was loaded.
pub struct Packer<'a> {
    pub campaign: &'a Campaign,
    pub assets: &'a Assets,
    pub path: &'a Path,
    /// All that were read or looked for.
    pub files: &'a [PathBuf],
}

/// By their paths in the zip.
type Entries = BTreeMap<String, Vec<u8>>;

impl Packer<'_> {
    /// The author's own files go in if they make the same game there. They do not if a path leads out of
    /// the game's folder, and then the game is written afresh, with paths that stay inside.
    pub fn pack(&self) -> Result<Vec<u8>> {
        let folder = self.path.parent().unwrap_or(Path::new(""));
        let meaning = |campaign, folder| Script::new(campaign, &Folder::new(folder)).ok();
        if let Some(zip) = self.as_it_is(folder)?.as_ref().map(files::zip::pack).transpose()?
            && let Ok((copy, path)) = read_back(&zip)
            && path.parent().is_some_and(|top| meaning(&copy, top) == meaning(self.campaign, folder))
        {
            return Ok(zip);
        }
        let zip = files::zip::pack(&self.rewritten(folder)?)?;
        read_back(&zip).map(|_| zip)
    }

    /// There is nothing if a file lies outside the folder, or is a WAD, of which only a part is used.
    fn as_it_is(&self, folder: &Path) -> Result<Option<Entries>> {
        if self.files.iter().any(|path| wad::split(self.assets, path).is_some()) {
            return Ok(None);
        }
        let name = |path: &PathBuf| match path == self.path && !self.campaign.entries.is_empty() {
            true => Some((GAME_FILE.into(), path.clone())),
            false => Some((within(self.assets, folder, path)?, path.clone())),
        };
        let credits = folder.join(CREDITS_FILE);
        let used = self
            .files
            .iter()
            .chain([&credits])
            .filter(|path| self.assets.is_file(path) && !self.assets.is_zip(path));
        used.map(name).collect::<Option<_>>().map(|names| self.read(names)).transpose()
    }

    fn rewritten(&self, folder: &Path) -> Result<Entries> {
        let gatherer = Gatherer {
            packer: self,
            folder,
            files: RefCell::default(),
            outside: RefCell::default(),
            extracts: RefCell::default(),
        };
        let Script { game, levels } = Script::new(self.campaign, &gatherer)?;
        let level_names = self.campaign.entries.iter().map(|entry| gatherer.level(entry));
        let texts: Vec<_> = std::iter::once(GAME_FILE.into())
            .chain(level_names)
            .zip(game.into_iter().chain(levels))
            .collect();
        let mut entries = self.read(gatherer.files.take())?;
        entries.extend(texts.into_iter().map(|(name, text)| (name, text.into_bytes())));
        entries.extend(gatherer.extracts.take().entries());
        Ok(entries)
    }

    fn read(&self, names: BTreeMap<String, PathBuf>) -> Result<Entries> {
        let mut room = limits::PACK_BYTES;
        let entry = |(name, path): (String, PathBuf)| {
            let bytes = self.assets.bytes(&path, limits::PACK_BYTES)?;
            room = room.checked_sub(bytes.len() as u64).ok_or_else(files::zip::too_large)?;
            Ok((name, bytes))
        };
        names.into_iter().map(entry).collect()
    }
}

/// A zip's game, and its path.
fn read_back(zip: &[u8]) -> Result<(Campaign, PathBuf)> {
    let name = Path::new("the pack");
    let (assets, path) = find::open(&Assets::memory([(name, zip.to_vec())]), name)?;
    let Reading { campaign, problems, .. } = Reading::of_file(&assets, &path, false, &Default::default());
    Ok((playable((campaign, problems))?, path))
}

/// A file's path from a folder that holds it, as it is spelt or else with its links followed.
fn within(assets: &Assets, folder: &Path, path: &Path) -> Option<String> {
    let inner = |folder: &Path, path: &Path| inner_path(path.strip_prefix(folder).ok()?);
    let real = |path| on_disk(&assets.real_path(path));
    inner(folder, path).or_else(|| inner(&real(folder), &real(path))).filter(|name| !name.is_empty())
}

/// A path with every link followed but its last.
fn in_real_folder(assets: &Assets, path: &Path) -> PathBuf {
    match path.parent().zip(path.file_name()) {
        Some((folder, name)) => on_disk(&assets.real_path(folder)).join(name),
        None => on_disk(&assets.real_path(path)),
    }
}

/// Gives each file that the text names a place in the zip.
struct Gatherer<'a> {
    packer: &'a Packer<'a>,
    folder: &'a Path,
    files: RefCell<BTreeMap<String, PathBuf>>,
    /// The folders of what lies outside, in the order of first use. Their numbers stand for their names,
    /// which would tell of the author's disk.
    outside: RefCell<Vec<PathBuf>>,
    extracts: RefCell<Extracts>,
}

impl Locator for Gatherer<'_> {
    fn file(&self, path: &Path, parts: &[PathBuf]) -> Result<PathBuf> {
        let assets = self.packer.assets;
        if let Some(name) = self.extracts.borrow_mut().take(assets, path)? {
            return Ok(name.into());
        }
        let paths: Vec<_> = std::iter::once(path).chain(parts.iter().map(PathBuf::as_path)).collect();
        let inside: Option<Vec<_>> = paths.iter().map(|path| within(assets, self.folder, path)).collect();
        let names = inside.unwrap_or_else(|| {
            // A sky's files keep their names, and their places beside each other.
            let real: Vec<_> = paths.iter().map(|path| in_real_folder(assets, path)).collect();
            let holds_all = |folder: &&Path| real.iter().all(|path| path.starts_with(folder));
            let folder = real[0].ancestors().skip(1).find(holds_all).unwrap_or(Path::new(""));
            let mut outside = self.outside.borrow_mut();
            let number = outside.iter().position(|known| known == folder).unwrap_or_else(|| {
                outside.push(folder.into());
                outside.len() - 1
            });
            let rest = |path: &PathBuf| inner_path(path.strip_prefix(folder).ok()?);
            real.iter()
                .map(|path| format!("outside-{}/{}", number + 1, rest(path).unwrap_or_default()))
                .collect()
        });
        let mut files = self.files.borrow_mut();
        for (name, &path) in names.iter().zip(&paths).filter(|(_, path)| assets.is_file(path)) {
            if assets.real_path(files.entry(name.clone()).or_insert(path.into())) != assets.real_path(path) {
                return Err(Error::in_file(path, format!("cannot be packed, since another file is {name}")));
            }
        }
        Ok(names[0].clone().into())
    }

    fn level(&self, entry: &str) -> String {
        let number = self.packer.campaign.entries.iter().position(|known| known == entry).unwrap_or(0);
        format!("level-{}.toml", number + 1)
    }
}
