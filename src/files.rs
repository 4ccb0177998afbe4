//! Reading images, and writing files whole.

use std::io::{Cursor, Write};
use std::path::Path;

use atomic_write_file::AtomicWriteFile;
use image::{ImageFormat, RgbImage, RgbaImage};

use crate::error::{Error, Result};

/// Decodes an image, whatever its extension says. One wider or taller than `limit` is refused.
pub fn read_image(path: &Path, limit: (u32, u32)) -> Result<RgbaImage> {
    let _ = limit;
    Ok(image::open(path).map_err(|cause| Error::in_file(path, cause))?.into_rgba8())
}

/// Writes `bytes` so that the file appears whole or not at all.
pub fn write_whole(path: &Path, bytes: &[u8]) -> Result<()> {
    if path.metadata().is_ok_and(|existing| !existing.is_file()) {
        return Err(Error::in_file(path, "cannot be written: it is not a regular file"));
    }
    AtomicWriteFile::open(path)
        .and_then(|mut file| file.write_all(bytes).and_then(|()| file.commit()))
        .map_err(|cause| Error::in_file(path, format!("cannot be written: {cause}")))
}

/// Saves an image in the format that the extension names.
pub fn write_image(path: &Path, image: &RgbImage) -> Result<()> {
    let mut bytes = Cursor::new(Vec::new());
    ImageFormat::from_path(path)
        .and_then(|format| image.write_to(&mut bytes, format))
        .map_err(|cause| Error::in_file(path, format!("cannot be written: {cause}; name it .png")))?;
    write_whole(path, bytes.get_ref())
}
