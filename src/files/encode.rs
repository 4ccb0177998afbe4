//! An image as the bytes of a file.

use std::io::Cursor;
use std::path::Path;

use image::codecs::pnm::{PnmEncoder, PnmSubtype, SampleEncoding};
use image::{ImageFormat, RgbImage};

use crate::error::{Error, ErrorKind, Result};

/// In the format that the extension of `path` names.
pub fn encode_image(path: &Path, image: &RgbImage) -> Result<Vec<u8>> {
    let mut bytes = Cursor::new(Vec::new());
    let is_named = |name: &str| path.extension().is_some_and(|found| found.eq_ignore_ascii_case(name));
    let encoded = ImageFormat::from_path(path).and_then(|format| match format {
        // Left to itself, the encoder writes PAM under every one of this family's names.
        ImageFormat::Pnm if is_named("pgm") => image::imageops::grayscale(image).write_with_encoder(
            PnmEncoder::new(&mut bytes).with_subtype(PnmSubtype::Graymap(SampleEncoding::Binary)),
        ),
        ImageFormat::Pnm if !is_named("pam") => image.write_with_encoder(
            PnmEncoder::new(&mut bytes).with_subtype(PnmSubtype::Pixmap(SampleEncoding::Binary)),
        ),
        _ => image.write_to(&mut bytes, format),
    });
    encoded.map_err(|cause| {
        Error::in_file(path, format!("cannot be written: {cause}; name it .png"))
            .of_kind(ErrorKind::Unsupported)
            .caused_by(cause)
    })?;
    Ok(bytes.into_inner())
}
