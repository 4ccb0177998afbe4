//! What a model's materials look like, with their textures found as their names really differ.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use image::{Rgb, RgbImage};
use rustc_hash::FxHashMap;

use super::mesh::Material;
use crate::error::{Error, Problem, Result, quote};
use crate::files::{self, Assets};
use crate::limits;
use crate::sky::picture::opaque;

/// Bounds the search for a texture in a folder of very many files or folders.
const ENTRIES: usize = 20_000;

pub struct Skin {
    /// A plain colour is one texel.
    pub image: Arc<RgbImage>,
    repeats: [bool; 2],
}

impl Skin {
    /// A blend of the four nearest texels.
    pub fn color(&self, uv: [f64; 2]) -> Rgb<u8> {
        let neighbours = |axis: usize, side: u32| {
            let at = if self.repeats[axis] { uv[axis] - uv[axis].floor() } else { uv[axis].clamp(0.0, 1.0) };
            // Counted from one texel before the first, so that it is never negative.
            let at = at * f64::from(side) + 0.5;
            let (after, share) = ((at as u32).min(side), at.fract());
            match self.repeats[axis] {
                true => ((after + side - 1) % side, after % side, share),
                false => (after.saturating_sub(1), after.min(side - 1), share),
            }
        };
        let ((left, right, across), (top, bottom, down)) =
            (neighbours(0, self.image.width()), neighbours(1, self.image.height()));
        let mut color = Rgb([0; 3]);
        for (channel, level) in color.0.iter_mut().enumerate() {
            let at = |x, y| f64::from(self.image[(x, y)][channel]);
            let row = |y| at(left, y) + (at(right, y) - at(left, y)) * across;
            *level = (row(top) + (row(bottom) - row(top)) * down + 0.5) as u8;
        }
        color
    }
}

/// One for each material, and the files that were read.
pub fn load(assets: &Assets, model: &Path, materials: &[Material]) -> Result<(Vec<Skin>, Vec<PathBuf>)> {
    let folder = model.parent().unwrap_or(Path::new(""));
    let (nearby, mut found, mut bytes) = (nearby_images(assets, folder), FxHashMap::default(), 0);
    let mut paths = Vec::new();
    for name in materials.iter().filter_map(|material| material.texture.as_deref()) {
        let missing =
            || Error::in_file(model, format!("names the texture {}, which is not beside it", quote(name)));
        let path = find(assets, folder, name, &nearby).ok_or_else(missing)?;
        let index = paths.iter().position(|known| *known == path).unwrap_or(paths.len());
        if index == paths.len() {
            let (width, height) = assets.image_size(&path, limits::SKY_SIZE)?;
            bytes += 4 * u64::from(width) * u64::from(height);
            paths.push(path);
        }
        found.insert(name, index);
    }
    if bytes > limits::TEXTURE_BYTES {
        let limit = limits::TEXTURE_BYTES >> 30;
        return Err(Problem::too_large(format!("has more than the limit of {limit} GiB of textures"))
            .in_file(model)
            .into());
    }
    let read = |path: &PathBuf| Ok(Arc::new(opaque(assets.image(path, limits::SKY_SIZE)?)));
    let images: Vec<_> = paths.iter().map(read).collect::<Result<_>>()?;
    let skin = |Material { color, texture, repeats }: &Material| {
        let plain = || RgbImage::from_pixel(1, 1, Rgb(color.map(|level| (level * 255.0 + 0.5) as u8))).into();
        let image = texture.as_deref().map_or_else(plain, |name| images[found[name]].clone());
        Skin { image, repeats: *repeats }
    };
    Ok((materials.iter().map(skin).collect(), paths))
}

/// By their stems in lower case, the images in a folder, in the folders in it, and in a `textures` beside it.
fn nearby_images(assets: &Assets, folder: &Path) -> FxHashMap<String, Vec<PathBuf>> {
    let entries = |folder: &Path| -> Vec<_> {
        assets.names(folder, ENTRIES).into_iter().flatten().map(|name| folder.join(name)).collect()
    };
    let (own, beside) = (entries(folder), entries(&folder.join("..")));
    let beside = beside.iter().filter(|path| stem(path).starts_with("texture"));
    let further = own.iter().chain(beside).flat_map(|folder| entries(folder)).take(ENTRIES);
    let mut images = FxHashMap::<_, Vec<_>>::default();
    for path in own.iter().cloned().chain(further).filter(|path| files::is_image_name(path)) {
        images.entry(stem(&path)).or_default().push(path);
    }
    images
}

fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// The file as it is named, or else the nearby one of that stem whose path ends most like the name.
fn find(
    assets: &Assets,
    folder: &Path,
    name: &str,
    nearby: &FxHashMap<String, Vec<PathBuf>>,
) -> Option<PathBuf> {
    let name = PathBuf::from(name.replace('\\', "/"));
    let likeness = |path: &&PathBuf| {
        let pairs = path.iter().rev().zip(name.iter().rev());
        pairs.take_while(|(own, named)| own.eq_ignore_ascii_case(named)).count()
    };
    let guess = || nearby.get(&stem(&name))?.iter().rev().max_by_key(likeness).cloned();
    Some(folder.join(&name)).filter(|path| assets.is_file(path)).or_else(guess)
}
