//! The image files that one map uses, within the limit on their total size.

use std::path::{Path, PathBuf};

use rustc_hash::{FxHashMap, FxHashSet};

use super::report::Report;
use crate::error::{Error, Problem, Result};
use crate::files::Footage;
use crate::texture::{Sheet, Source, Texture, builtin};
use crate::{files, limits};

const SIZE_LIMIT: (u32, u32) = (limits::TEXTURE_SIDE, limits::TEXTURE_SIDE);

/// The most paths that are looked for. Each costs several system calls.
const PATHS: usize = 16_384;

/// A [`Sheet`] in a form that can be hashed.
type Cut = (Option<[u32; 4]>, u32, u64, u32, bool, Option<u32>, bool, u32);

struct File {
    size: Result<(u32, u32)>,
    /// Kept while parts of it are in use, since an atlas is cut many times.
    decoded: Option<Result<Footage>>,
    reserved: FxHashSet<Cut>,
    textures: FxHashMap<Cut, Result<Texture>>,
}

pub struct Images<'a> {
    report: &'a Report<'a>,
    /// From a path as the map spells it to the one name of its file.
    real_paths: FxHashMap<PathBuf, PathBuf>,
    files: FxHashMap<PathBuf, File>,
    /// Built-in textures that are cut in other ways.
    recut: FxHashMap<(String, Cut), Result<Texture>>,
    /// The decoded size of the files, and that of the textures cut from them.
    file_bytes: u64,
    texture_bytes: u64,
}

impl<'a> Images<'a> {
    pub fn new(report: &'a Report<'a>) -> Self {
        let (real_paths, files, recut) = Default::default();
        Self { report, real_paths, files, recut, file_bytes: 0, texture_bytes: 0 }
    }

    /// Counts a texture towards the limit, reading only its header. A reader that reserves all its
    /// textures first refuses an excess before any is decoded.
    pub fn reserve(&mut self, path: &Path, sheet: Sheet) -> Result<()> {
        let bytes = |width: u32, height: u32| 4 * u64::from(width) * u64::from(height);
        if self.real_paths.len() == PATHS && !self.real_paths.contains_key(path) {
            return Err(Error::new(format!("the map names more than the limit of {PATHS} image files")));
        }
        let real_path = self.real_paths.entry(path.into()).or_insert_with(|| {
            self.report.depends_on(path);
            path.canonicalize().unwrap_or_else(|_| path.into())
        });
        let file = self.files.entry(real_path.clone()).or_insert_with(|| {
            let size = files::image_size(path, SIZE_LIMIT);
            self.file_bytes += size.as_ref().map_or(0, |&(width, height)| bytes(width, height));
            File { size, decoded: None, reserved: Default::default(), textures: Default::default() }
        });
        if let Ok((full_width, full_height)) = file.size
            && file.reserved.insert(cut(sheet))
        {
            let [_, _, width, height] = sheet.rect.unwrap_or([u32::MAX; 4]);
            self.texture_bytes += bytes(width.min(full_width), height.min(full_height));
        }
        self.check_size()
    }

    /// A built-in texture's image, cut in another way.
    pub fn builtin(&mut self, name: &str, sheet: Sheet) -> Result<Texture> {
        self.check_size()?;
        let texture = self.recut.entry((name.into(), cut(sheet))).or_insert_with(|| {
            let (image, source) = builtin::image(name).expect("the name is a built-in one");
            self.texture_bytes += image.len() as u64;
            Texture::cut(&image, sheet, source)
        });
        texture.clone()
    }

    fn check_size(&self) -> Result<()> {
        if self.file_bytes.max(self.texture_bytes) > limits::TEXTURE_BYTES {
            let limit = limits::TEXTURE_BYTES >> 30;
            return Err(Error::new(format!(
                "the textures take more than the limit of {limit} GiB once decoded"
            )));
        }
        Ok(())
    }

    /// An image's width and height, from its header.
    pub fn size(&mut self, path: &Path) -> Result<(u32, u32)> {
        self.reserve(path, Sheet { rect: Some([0; 4]), ..Sheet::STILL })?;
        self.files[&self.real_paths[path]].size.clone()
    }

    /// Equal requests share one texture.
    pub fn texture(&mut self, path: &Path, sheet: Sheet) -> Result<Texture> {
        self.reserve(path, sheet)?;
        let real_path = &self.real_paths[path];
        let file = self.files.get_mut(real_path).expect("it has just been reserved");
        file.size.clone()?;
        let texture = file.textures.entry(cut(sheet)).or_insert_with(|| {
            // Only first frames were reserved, so the others get what room is left.
            let room = limits::TEXTURE_BYTES.saturating_sub(self.file_bytes.max(self.texture_bytes));
            let read = || files::read_footage(path, SIZE_LIMIT, room.clamp(1, limits::ANIMATION_BYTES));
            let footage = file.decoded.get_or_insert_with(read).as_ref().map_err(Error::clone)?;
            if footage.is_cut_short && sheet.frames == 1 {
                let cause =
                    Error::in_file(path, "is too long an animation or a damaged one, so it stands still");
                self.report.add(Problem::warning(cause.summary()));
            }
            let texture = Texture::from_footage(footage, sheet, &Source::File(real_path.clone()))?;
            let later_frames = texture.durations().map_or(0, |durations| durations.count() as u64 - 1);
            self.texture_bytes +=
                4 * later_frames * u64::from(texture.width() * texture.height() * sheet.facings);
            Ok(texture)
        });
        let texture = texture.clone();
        if sheet.rect.is_none() && file.textures.len() == file.reserved.len() {
            file.decoded = None;
        }
        texture
    }
}

fn cut(Sheet { rect, frames, fps, facings, glow, transparent, mirror, turn }: Sheet) -> Cut {
    (rect, frames, fps.to_bits(), facings, glow, transparent, mirror, turn)
}

/// Where a path that a map gives leads, from `folder`. Backslashes separate folders on any system.
pub fn resolve(folder: &Path, written: &str) -> PathBuf {
    folder.join(written.replace('\\', "/"))
}
