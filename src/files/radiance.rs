//! Radiance pictures in all eight orientations, as RGBE or XYZE.
//!
//! The decoder reads only RGBE from the top left, so it is given that header, and its picture is put right after.

use std::io::{self, BufRead, Cursor, Read};

use image::codecs::hdr::HdrDecoder;
use image::metadata::Orientation;
use image::{ImageDecoder, ImageResult, Rgb32FImage};

const HEADER_BYTES: u64 = 1 << 20;

/// To Radiance's own primaries, whose white has equal X, Y and Z.
const XYZ_TO_RGB: [[f32; 3]; 3] =
    [[2.5653, -1.1668, -0.3985], [-1.0221, 1.9783, 0.0438], [0.0747, -0.2519, 1.1772]];

/// The scanlines as they are stored, how to turn them upright, and whether they hold XYZ.
pub fn decoder(mut file: impl BufRead) -> ImageResult<(impl ImageDecoder, Orientation, bool)> {
    let mut is_xyz = false;
    let mut lines = file.by_ref().take(HEADER_BYTES).split(b'\n');
    for line in lines.by_ref() {
        match line?.trim_ascii() {
            [] => break,
            line => is_xyz |= line.starts_with(b"FORMAT=") && line.ends_with(b"xyze"),
        }
    }
    let resolution = lines.next().transpose()?.unwrap_or_default();
    let resolution = String::from_utf8_lossy(&resolution);
    let invalid = || io::Error::other("its header does not end in a size such as `-Y 512 +X 1024`").into();
    let [across, scanlines, along, length, ..] = resolution.split_ascii_whitespace().collect::<Vec<_>>()[..]
    else {
        return Err(invalid());
    };
    // Y points up.
    let orientation = match (across, along) {
        ("-Y", "+X") => Orientation::NoTransforms,
        ("-Y", "-X") => Orientation::FlipHorizontal,
        ("+Y", "+X") => Orientation::FlipVertical,
        ("+Y", "-X") => Orientation::Rotate180,
        ("+X", "-Y") => Orientation::Rotate90FlipH,
        ("-X", "-Y") => Orientation::Rotate90,
        ("+X", "+Y") => Orientation::Rotate270,
        ("-X", "+Y") => Orientation::Rotate270FlipH,
        _ => return Err(invalid()),
    };
    let header = format!("#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y {scanlines} +X {length}\n");
    Ok((HdrDecoder::new(Cursor::new(header).chain(file))?, orientation, is_xyz))
}

pub fn xyz_to_rgb(mut image: Rgb32FImage) -> Rgb32FImage {
    for pixel in image.pixels_mut() {
        let [x, y, z] = pixel.0;
        pixel.0 = XYZ_TO_RGB.map(|row| (row[0] * x + row[1] * y + row[2] * z).max(0.0));
    }
    image
}
