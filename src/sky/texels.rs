//! A sky's images in the form that is drawn: rotated, and with borders.

use image::{Rgb, RgbImage};

use super::fade::Fade;
use super::rotated::Rotated;
use super::{Layout, cube};
use crate::color;

/// The most rows over which a strip fades.
const FADE_ROWS: u32 = 256;

pub(crate) enum Texels {
    /// Side columns wrap around. Each margin fades to its edge's mean colour, which fills the
    /// outermost [`Rotated::LEAST_MARGIN`] rows.
    Strip(Rotated),
    /// +X −X +Y −Y +Z −Z, square and of one size. Each border continues into the neighbouring faces.
    Cube(Box<[Rotated; 6]>),
    /// Side columns wrap around, and each margin holds its pole's mean colour.
    Panorama(Rotated),
}

impl Texels {
    /// `image` gives each of the layout's images by its number: six for a cube, or else one.
    pub(super) fn new(layout: Layout, mut image: impl FnMut(usize) -> RgbImage) -> Self {
        match layout {
            Layout::Strip => Self::strip(&image(0)),
            Layout::Cube => Self::cube(&std::array::from_fn(image)),
            Layout::Panorama => Self::panorama(&image(0)),
        }
    }

    pub(super) fn strip(image: &RgbImage) -> Self {
        Self::Strip(wrapped(image, (image.height() / 8).min(FADE_ROWS)))
    }

    pub(super) fn panorama(image: &RgbImage) -> Self {
        Self::Panorama(wrapped(image, 0))
    }

    pub(super) fn cube(faces: &[RgbImage; 6]) -> Self {
        let side = faces[0].width();
        Self::Cube(Box::new(std::array::from_fn(|face| {
            Rotated::new(side, side, Rotated::LEAST_MARGIN, |column, row| {
                pack(cube_texel(faces, face, column, row))
            })
        })))
    }

    pub(super) fn layout(&self) -> Layout {
        match self {
            Self::Strip(_) => Layout::Strip,
            Self::Cube(_) => Layout::Cube,
            Self::Panorama(_) => Layout::Panorama,
        }
    }

    pub(crate) fn images(&self) -> &[Rotated] {
        match self {
            Self::Strip(image) | Self::Panorama(image) => std::slice::from_ref(image),
            Self::Cube(faces) => &faces[..],
        }
    }

    /// The width and height of each image.
    pub(super) fn size(&self) -> (u32, u32) {
        (self.images()[0].width, self.images()[0].height)
    }

    /// The mean colour of the upper half, from a few of its texels.
    pub(super) fn upper_mean(&self) -> u32 {
        const SIDE: u32 = 16;
        let (image, mut sums) = (&self.images()[0], [0; 4]);
        for (x, y) in
            (0..SIDE * SIDE).map(|n| (n % SIDE * image.width / SIDE, n / SIDE * image.height / SIDE / 2))
        {
            let texel = color::unpack(image.texel(x as i32, y as i32));
            sums = [0, 1, 2, 3].map(|channel| sums[channel] + u32::from(texel[channel]));
        }
        color::pack(sums.map(|sum| (sum / (SIDE * SIDE)) as u8))
    }

    /// One of the images as it was given: upright, and without its border.
    pub(super) fn upright(&self, number: usize) -> RgbImage {
        let image = &self.images()[number];
        RgbImage::from_fn(image.width, image.height, |x, y| unpack(image.texel(x as i32, y as i32)))
    }
}

fn pack(Rgb([r, g, b]): Rgb<u8>) -> u32 {
    color::pack([r, g, b, 0])
}

pub(super) fn unpack(texel: u32) -> Rgb<u8> {
    let [r, g, b, _] = color::unpack(texel);
    Rgb([r, g, b])
}

/// An image that goes all the way round, and fades over `fade_rows` above and below.
fn wrapped(image: &RgbImage, fade_rows: u32) -> Rotated {
    let (width, height) = image.dimensions();
    let [top, bottom] = [0, height - 1].map(|y| Fade::new((0..width).map(|x| image[(x, y)]), fade_rows));
    Rotated::new(width, height, fade_rows + Rotated::LEAST_MARGIN, |column, row| {
        let x = if (column as u32) < width { column } else { column.rem_euclid(width as i32) } as u32;
        pack(match u32::try_from(row) {
            Ok(y) if y < height => image[(x, y)],
            Ok(y) => bottom.at(x, y + 1 - height),
            Err(_) => top.at(x, row.unsigned_abs()),
        })
    })
}

/// A texel of a face or of its border.
fn cube_texel(faces: &[RgbImage; 6], face: usize, column: i32, row: i32) -> Rgb<u8> {
    let side = faces[0].width() as i32;
    let folded = |column, row| {
        let (face, x, y) = cube::fold(face, column, row, side);
        faces[face][(x, y)]
    };
    let (x, y) = (column.clamp(0, side - 1), row.clamp(0, side - 1));
    match (x == column, y == row) {
        (true, true) => faces[face][(x as u32, y as u32)],
        (true, false) | (false, true) => folded(column, row),
        // Three faces meet at a corner. With their mean as the fourth texel, all three blend to one colour there.
        (false, false) => {
            let meeting = [folded(x, y), folded(column, y), folded(x, row)];
            Rgb([0, 1, 2].map(|channel| {
                ((meeting.iter().map(|texel| u16::from(texel[channel])).sum::<u16>() + 1) / 3) as u8
            }))
        }
    }
}
