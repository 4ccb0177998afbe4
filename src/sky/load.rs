//! Reading a sky from a name, a file or a folder.

use std::path::Path;

use image::DynamicImage;

use super::builtin::Builtin;
use super::picture::{check_is_cube, from_image, opaque};
use super::{Convention, Sky, SkyOptions, folder, model, orient};
use crate::error::{Error, ErrorKind, Result, check_range, misspelt};
use crate::files::{Assets, tone};
use crate::limits;

impl Sky {
    /// Loads a built-in sky (`ember`, `day` or `night`), an image, a folder of a cube's faces, or a
    /// DirectX `.x` model, which is baked into a cube.
    ///
    /// A built-in name wins over a file of that name, which `./day` still reaches. Unless `options`
    /// says otherwise, an image's shape gives its [`Layout`](super::Layout), and a cube follows the
    /// [`Convention`](super::Convention) under which its edges meet.
    ///
    /// # Errors
    /// If an image cannot be read, is too large or does not suit the layout asked for; or a folder
    /// lacks a side face, has a face that is not square, or holds more than one cube; or a model is
    /// damaged or lacks a texture.
    pub fn load(source: impl AsRef<Path>, options: &SkyOptions) -> Result<Self> {
        Assets::default().sky(source, options)
    }
}

impl Assets {
    /// As [`Sky::load`], from these files.
    ///
    /// ```
    /// use skycaster::{Assets, Layout, SkyOptions};
    ///
    /// let sky = Assets::folder("textures/sky").sky("night.png", &SkyOptions::default())?;
    /// assert_eq!((sky.layout(), sky.files().len()), (Layout::Strip, 1));
    /// # Ok::<(), skycaster::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`Sky::load`].
    pub fn sky(&self, source: impl AsRef<Path>, options: &SkyOptions) -> Result<Sky> {
        let source = source.as_ref();
        self.sky_at(&Builtin::named(source).map_or_else(|| self.locate(source), |_| source.into()), options)
    }

    pub(crate) fn sky_at(&self, source: &Path, options: &SkyOptions) -> Result<Sky> {
        check_range("exposure", options.exposure, limits::EXPOSURE)?;
        if let Some(builtin) = Builtin::named(source) {
            return builtin.load(options);
        }
        let sky = if self.is_folder(source) {
            from_folder(self, source, options)?
        } else if source.extension().is_none()
            && self.open(source).is_err_and(|it| it.kind() == ErrorKind::NotFound)
        {
            return Err(unknown(source).of_kind(ErrorKind::NotFound));
        } else if model::is_model(self, source) {
            check_is_cube(source, options)?;
            let (faces, files) = model::load(self, source)?;
            Sky { files, ..Sky::from_cube_faces(faces) }
        } else {
            Sky { files: vec![source.into()], ..from_file(self, source, options)? }
        };
        Ok(Sky { origin: Some((source.into(), *options)), ..sky })
    }
}

fn unknown(source: &Path) -> Error {
    let typed = source.file_name().unwrap_or_default().to_string_lossy();
    let hint = match misspelt(&typed, Sky::builtin_names()) {
        Some(name) => format!("did you mean `{name}`?"),
        None => format!("the built-in ones are {}", Sky::builtin_names().collect::<Vec<_>>().join(", ")),
    };
    Error::in_file(source, format!("is not a file, a folder or a built-in sky; {hint}"))
}

fn from_file(assets: &Assets, path: &Path, options: &SkyOptions) -> Result<Sky> {
    let mut images = tone::develop(assets.surfaces(path, limits::SKY_SIZE)?, options.exposure);
    if images.len() == 1 {
        return from_image(path, images.remove(0), options);
    }
    check_is_cube(path, options)?;
    let mut faces = images.into_iter().map(opaque);
    Ok(orient::assemble(std::array::from_fn(|_| faces.next()), Convention::OpenGl, options.convention))
}

fn from_folder(assets: &Assets, folder: &Path, options: &SkyOptions) -> Result<Sky> {
    check_is_cube(folder, options)?;
    let faces = folder::find_faces(assets, folder)?;
    let read = faces.paths.iter().flatten().map(|path| read_face(assets, path)).collect::<Result<_>>()?;
    let mut developed = tone::develop(read, options.exposure).into_iter().map(opaque);
    let images = faces.paths.each_ref().map(|path| path.as_ref().and_then(|_| developed.next()));
    let files = faces.paths.into_iter().flatten().collect();
    Ok(Sky { files, ..orient::assemble(images, faces.usual, options.convention) })
}

fn read_face(assets: &Assets, path: &Path) -> Result<DynamicImage> {
    let image = assets.surfaces(path, (limits::CUBE_SIDE, limits::CUBE_SIDE))?.swap_remove(0);
    let (width, height) = (image.width(), image.height());
    if width != height {
        return Err(Error::in_file(path, format!("is {width}×{height}, but a cube's face must be square")));
    }
    Ok(image)
}
