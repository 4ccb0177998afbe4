//! Reading text and images, and writing files whole.

mod xpm;

use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::path::Path;

use image::error::ImageFormatHint;
use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, RgbImage, RgbaImage};

use crate::error::{Error, Result};

/// Reads UTF-8, or UTF-16 with a byte-order mark. A file of more than `limit` bytes is refused.
pub fn read_text(path: &Path, limit: u64) -> Result<String> {
    let too_large = || Error::in_file(path, format!("is larger than the limit of {} MiB", limit >> 20));
    let file = File::open(path).map_err(|cause| unreadable(path, &cause))?;
    let size = file.metadata().map_or(0, |metadata| metadata.len());
    if size > limit {
        return Err(too_large());
    }
    // A pipe has no size, so the limit also holds while reading.
    let mut bytes = Vec::with_capacity(size as usize);
    file.take(limit + 1).read_to_end(&mut bytes).map_err(|cause| unreadable(path, &cause))?;
    if bytes.len() as u64 > limit {
        return Err(too_large());
    }
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}

fn unreadable(path: &Path, cause: &io::Error) -> Error {
    match cause.kind() {
        io::ErrorKind::NotFound => Error::in_file(path, "no such file"),
        _ => Error::in_file(path, format!("cannot be read: {cause}")),
    }
}

/// Decodes an image, whatever its extension says. One wider or taller than `limit` is refused.
pub fn read_image(path: &Path, limit: (u32, u32)) -> Result<RgbaImage> {
    let image = DynamicImage::from_decoder(open_image(path, limit)?);
    Ok(image.map_err(|cause| undecodable(path, &cause))?.into_rgba8())
}

/// The width and height that [`read_image`] would give, from the header alone.
pub fn image_size(path: &Path, limit: (u32, u32)) -> Result<(u32, u32)> {
    Ok(open_image(path, limit)?.dimensions())
}

fn open_image(path: &Path, (most_width, most_height): (u32, u32)) -> Result<Box<dyn ImageDecoder>> {
    // Opening a pipe would wait for ever.
    if !path.metadata().map_err(|cause| unreadable(path, &cause))?.is_file() {
        return Err(Error::in_file(path, "is not an image file"));
    }
    let file = File::open(path).map_err(|cause| unreadable(path, &cause))?;
    let decoder = decoder(BufReader::new(file)).map_err(|cause| undecodable(path, &cause))?;
    let (width, height) = decoder.dimensions();
    if !(1..=most_width).contains(&width) || !(1..=most_height).contains(&height) {
        let limit = format!("from 1×1 to the limit of {most_width}×{most_height}");
        return Err(Error::in_file(path, format!("is {width}×{height} pixels, but must be {limit}")));
    }
    Ok(decoder)
}

fn decoder(mut file: BufReader<File>) -> image::ImageResult<Box<dyn ImageDecoder>> {
    let head = file.fill_buf()?;
    let format = match image::guess_format(head) {
        Ok(format) => format,
        Err(_) if xpm::is_xpm(head) => return Ok(Box::new(xpm::decoder(file)?)),
        // TGA has no signature, only a palette flag and an image type.
        Err(_) if matches!(head, [_, 0 | 1, 1..=3 | 9..=11, ..]) => ImageFormat::Tga,
        Err(unknown) => return Err(unknown),
    };
    Ok(Box::new(ImageReader::with_format(file, format).into_decoder()?))
}

fn undecodable(path: &Path, cause: &ImageError) -> Error {
    let message = match cause {
        ImageError::Unsupported(_) => format!("is not a PNG, JPEG, BMP, TGA, PPM, GIF or XPM image: {cause}"),
        // The XPM decoder's own error panics when shown, if it is about a colour name with a space.
        ImageError::Decoding(cause) if matches!(cause.format_hint(), ImageFormatHint::Name(_)) => {
            "is a corrupt XPM image: it is cut off, disagrees with its header or names an unknown colour"
                .into()
        }
        ImageError::Limits(_) => format!("is too large an image: {cause}"),
        _ => format!("is a corrupt image: {cause}"),
    };
    Error::in_file(path, message)
}

/// Writes `bytes` so that the file appears whole or not at all.
pub fn write_whole(path: &Path, bytes: &[u8]) -> Result<()> {
    if path.metadata().is_ok_and(|existing| !existing.is_file()) {
        return Err(Error::in_file(path, "cannot be written: it is not a regular file"));
    }
    replace(path, bytes).map_err(|cause| Error::in_file(path, format!("cannot be written: {cause}")))
}

#[cfg(not(target_os = "unknown"))]
fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut file = atomic_write_file::AtomicWriteFile::open(path)?;
    io::Write::write_all(&mut file, bytes)?;
    file.commit()
}

#[cfg(target_os = "unknown")]
fn replace(_: &Path, _: &[u8]) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}

/// Saves an image in the format that the extension names.
pub fn write_image(path: &Path, image: &RgbImage) -> Result<()> {
    let mut bytes = Cursor::new(Vec::new());
    ImageFormat::from_path(path)
        .and_then(|format| image.write_to(&mut bytes, format))
        .map_err(|cause| Error::in_file(path, format!("cannot be written: {cause}; name it .png")))?;
    write_whole(path, bytes.get_ref())
}
