//! Reading a sky from a name, a file or a folder.

use std::path::Path;

use image::RgbImage;

use super::builtin::Builtin;
use super::cube::LARGEST_FACE;
use super::picture::{check_is_cube, from_image, opaque};
use super::{Sky, SkyOptions, folder, orient};
use crate::error::{Error, Result};
use crate::{files, limits};

impl Sky {
    /// Loads a built-in sky (`ember`, `day` or `night`), an image, or a folder of a cube's faces.
    ///
    /// A built-in name wins over a file of that name, which `./day` still reaches. Unless `options`
    /// says otherwise, an image's shape gives its [`Layout`](super::Layout), and a cube follows the
    /// [`Convention`](super::Convention) under which its edges meet.
    ///
    /// # Errors
    /// If an image cannot be read, is too large or does not suit the layout asked for; or a folder
    /// lacks a side face, has a face that is not square, or holds more than one cube.
    pub fn load(source: impl AsRef<Path>, options: &SkyOptions) -> Result<Self> {
        let source = source.as_ref();
        if let Some(builtin) = Builtin::named(source) {
            return builtin.load(options);
        }
        let sky = if source.is_dir() {
            from_folder(source, options)?
        } else if source.extension().is_none() && matches!(source.try_exists(), Ok(false)) {
            return Err(unknown(source));
        } else {
            let image = files::read_image(source, limits::SKY_SIZE)?;
            Self { files: vec![source.into()], ..from_image(source, image, options)? }
        };
        Ok(Self { origin: Some((source.into(), *options)), ..sky })
    }
}

fn unknown(source: &Path) -> Error {
    let typed = source.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let nearest =
        Sky::builtin_names().find(|name| strsim::damerau_levenshtein(name, &typed) <= name.len() / 2);
    let hint = match nearest {
        Some(name) => format!("did you mean `{name}`?"),
        None => format!("the built-in ones are {}", Sky::builtin_names().collect::<Vec<_>>().join(", ")),
    };
    Error::in_file(source, format!("is not a file, a folder or a built-in sky; {hint}"))
}

fn from_folder(folder: &Path, options: &SkyOptions) -> Result<Sky> {
    check_is_cube(folder, options)?;
    let faces = folder::find_faces(folder)?;
    let mut images = orient::Images::default();
    for (image, path) in images.iter_mut().zip(&faces.paths) {
        *image = path.as_deref().map(read_face).transpose()?;
    }
    let files = faces.paths.into_iter().flatten().collect();
    Ok(Sky { files, ..orient::assemble(images, faces.usual, options.convention) })
}

fn read_face(path: &Path) -> Result<RgbImage> {
    let image = files::read_image(path, (LARGEST_FACE, LARGEST_FACE))?;
    let (width, height) = image.dimensions();
    if width != height || width == 0 {
        return Err(Error::in_file(path, format!("is {width}×{height}, but a cube's face must be square")));
    }
    Ok(opaque(image))
}
