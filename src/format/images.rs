//! The image files that one map uses, within the limit on their total size.

use std::path::{Path, PathBuf};

use image::{ImageBuffer, Luma};
use rustc_hash::{FxHashMap, FxHashSet};

use super::report::Report;
use crate::error::{Error, Problem, Result};
use crate::files::Footage;
use crate::limits;
use crate::texture::{Sheet, Source, Texture, builtin};

const SIZE_LIMIT: (u32, u32) = (limits::TEXTURE_SIDE, limits::TEXTURE_SIDE);

/// The most paths that are looked for. Each costs several system calls.
const PATHS: usize = 16_384;

/// A [`Sheet`] in a form that can be hashed.
type Cut = (Option<[u32; 4]>, u32, u64, u32, bool, Option<u32>, bool, u32);

struct File {
    size: Result<(u32, u32)>,
    /// Kept while parts of it are in use, since an atlas is cut many times.
    decoded: Option<Result<Footage>>,
    is_atlas: bool,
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
    /// The decoded size of the files, and the memory of the textures and of the atlases that are kept.
    file_bytes: u64,
    texture_bytes: u64,
}

impl<'a> Images<'a> {
    pub fn new(report: &'a Report<'a>) -> Self {
        let (real_paths, files, recut) = Default::default();
        Self {
            report,
            real_paths,
            files,
            recut,
            file_bytes: 0,
            texture_bytes: report.host.map_or(0, |host| host.texture_bytes.get()),
        }
    }

    /// The memory of the textures so far, with those of the game's earlier files.
    pub fn bytes(&self) -> u64 {
        self.texture_bytes
    }

    /// Counts a texture towards the limit, reading only its header. A reader that reserves all its
    /// textures first refuses an excess before any is decoded.
    pub fn reserve(&mut self, path: &Path, sheet: Sheet) -> Result<()> {
        let bytes = |width: u32, height: u32| 4 * u64::from(width) * u64::from(height);
        if self.real_paths.len() == PATHS && !self.real_paths.contains_key(path) {
            return Err(Error::too_large(format!(
                "the map names more than the limit of {PATHS} image files"
            )));
        }
        let real_path = self.real_paths.entry(path.into()).or_insert_with(|| {
            self.report.depends_on(path);
            self.report.assets.real_path(path)
        });
        let file = self.files.entry(real_path.clone()).or_insert_with(|| {
            let size = self.report.assets.image_size(path, SIZE_LIMIT);
            self.file_bytes += size.as_ref().map_or(0, |&(width, height)| bytes(width, height));
            File {
                size,
                decoded: None,
                is_atlas: false,
                reserved: Default::default(),
                textures: Default::default(),
            }
        });
        if let Ok((width, height)) = file.size
            && file.reserved.insert(cut(sheet))
        {
            let becomes_atlas = sheet.rect.is_some() && !std::mem::replace(&mut file.is_atlas, true);
            self.texture_bytes +=
                sheet.memory(width, height) + u64::from(becomes_atlas) * bytes(width, height);
        }
        self.check_size()
    }

    /// A built-in texture's image, cut in another way.
    pub fn builtin(&mut self, name: &str, sheet: Sheet) -> Result<Texture> {
        self.check_size()?;
        let texture = self.recut.entry((name.into(), cut(sheet))).or_insert_with(|| {
            let (image, source) = builtin::image(name).expect("the name is a built-in one");
            self.texture_bytes += sheet.memory(image.width(), image.height());
            Texture::cut(&image, sheet, source)
        });
        texture.clone()
    }

    fn check_size(&self) -> Result<()> {
        check_size(self.file_bytes.max(self.texture_bytes))
    }

    /// An image's width and height, from its header.
    pub fn size(&mut self, path: &Path) -> Result<(u32, u32)> {
        self.reserve(path, Sheet { rect: Some([0; 4]), ..Sheet::STILL })?;
        self.files[&self.real_paths[path]].size.clone()
    }

    /// An image's brightness, to sixteen bits if it has them.
    pub fn greys(&mut self, path: &Path) -> Result<ImageBuffer<Luma<u16>, Vec<u16>>> {
        self.size(path)?;
        Ok(self.report.assets.surfaces(path, SIZE_LIMIT)?.swap_remove(0).into_luma16())
    }

    /// Equal requests share one texture.
    pub fn texture(&mut self, path: &Path, sheet: Sheet) -> Result<Texture> {
        self.reserve(path, sheet)?;
        let real_path = &self.real_paths[path];
        let file = self.files.get_mut(real_path).expect("it has just been reserved");
        file.size.clone()?;
        let texture = file.textures.entry(cut(sheet)).or_insert_with(|| {
            // Only first frames were reserved, so the others get what room is left. Each is
            // held twice for a while, and once with its mip levels.
            let room = limits::TEXTURE_BYTES.saturating_sub(self.file_bytes.max(self.texture_bytes));
            let read =
                || self.report.assets.footage(path, SIZE_LIMIT, (room / 4).clamp(1, limits::ANIMATION_BYTES));
            let footage = file.decoded.get_or_insert_with(read).as_ref().map_err(Error::clone)?;
            if footage.is_cut_short && sheet.frames == 1 {
                let cause =
                    Error::in_file(path, "is too long an animation or a damaged one, so it stands still");
                self.report.add(Problem::warning(cause.summary()));
            }
            let (width, height) = footage.frames[0].dimensions();
            let later_frames = if sheet.frames == 1 { footage.frames.len() as u64 - 1 } else { 0 };
            self.texture_bytes += later_frames * sheet.memory(width, height);
            check_size(self.texture_bytes)?;
            Texture::from_footage(footage, sheet, &Source::File(real_path.clone()))
        });
        let texture = texture.clone();
        if sheet.rect.is_none() && file.textures.len() == file.reserved.len() {
            file.decoded = None;
        }
        texture
    }
}

pub fn check_size(bytes: u64) -> Result<()> {
    if bytes > limits::TEXTURE_BYTES {
        let limit = limits::TEXTURE_BYTES >> 30;
        return Err(Error::too_large(format!(
            "the textures take more than the limit of {limit} GiB once decoded"
        )));
    }
    Ok(())
}

fn cut(Sheet { rect, frames, fps, facings, glow, transparent, mirror, turn }: Sheet) -> Cut {
    (rect, frames, fps.to_bits(), facings, glow, transparent, mirror, turn)
}

/// Where a path that a map gives leads, from `folder`. Backslashes separate folders on any system.
pub fn resolve(folder: &Path, written: &str) -> PathBuf {
    folder.join(written.replace('\\', "/"))
}
