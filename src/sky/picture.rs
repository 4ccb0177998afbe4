//! Making a sky of one image, whose shape tells its layout.

use std::path::Path;

use image::buffer::ConvertBuffer;
use image::{RgbImage, RgbaImage};

use super::cross::Net;
use super::{Convention, Layout, Sky, SkyOptions, Texels, orient};
use crate::error::{Error, Result};

/// A 2:1 image no taller than this is a strip, as Doom's skies are.
const TALLEST_DOOM_SKY: u32 = 256;

pub fn from_image(path: &Path, image: RgbaImage, options: &SkyOptions) -> Result<Sky> {
    let (width, height) = image.dimensions();
    if width == 0 || height == 0 {
        return Err(Error::in_file(path, "has no pixels"));
    }
    match (options.layout.unwrap_or_else(|| layout_by_shape(&image)), Net::fitting(&image)) {
        (Layout::Strip, _) => Ok(Sky::new(Texels::strip(&opaque(image)))),
        (Layout::Panorama, _) => Ok(Sky::new(Texels::panorama(&opaque(image)))),
        (Layout::Cube, Some(net)) => {
            Ok(orient::assemble(net.cut(image), Convention::OpenGl, options.convention))
        }
        (Layout::Cube, None) => Err(Error::in_file(
            path,
            format!(
                "is {width}×{height}, but a cube is a 4:3 or 3:4 cross, a 6:1 row, a 1:6 column or a folder of faces"
            ),
        )),
    }
}

fn layout_by_shape(image: &RgbaImage) -> Layout {
    if Net::fitting(image).is_some_and(|net| net.has_blank_corners(image)) {
        Layout::Cube
    } else if image.width() == 2 * image.height() && image.height() > TALLEST_DOOM_SKY {
        Layout::Panorama
    } else {
        Layout::Strip
    }
}

/// Drops the alpha, and frees the original before the rotated copy is made.
pub fn opaque(image: RgbaImage) -> RgbImage {
    image.convert()
}

/// Fails if separate faces are asked to be anything but a cube.
pub fn check_is_cube(source: &Path, options: &SkyOptions) -> Result<()> {
    match options.layout {
        None | Some(Layout::Cube) => Ok(()),
        Some(other) => Err(Error::in_file(source, format!("makes a cube, but a {other} is one image"))),
    }
}
