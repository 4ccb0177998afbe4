//! Cubes stored in one image: the two crosses, the row and the column.

use image::buffer::ConvertBuffer;
use image::{RgbImage, RgbaImage, imageops};

use super::orient::Images;

/// Texels this close to the background in every channel are blank. It allows for JPEG's noise.
const BLANK_LEVELS: u8 = 16;
/// The share of the unused cells that may be marked, as by a signature.
const MOST_MARKED: f64 = 0.03;
/// The faces must be marked this many times as much, or the image is merely plain, like a starry sky.
const FACE_CONTRAST: f64 = 4.0;

/// A grid of square cells, six of which are faces.
pub struct Net {
    columns: u32,
    rows: u32,
    /// The column and row of +X −X +Y −Y +Z −Z.
    faces: [(u32, u32); 6],
}

const NETS: [Net; 4] = [
    Net { columns: 4, rows: 3, faces: [(2, 1), (0, 1), (1, 0), (1, 2), (1, 1), (3, 1)] },
    Net { columns: 3, rows: 4, faces: [(2, 1), (0, 1), (1, 0), (1, 2), (1, 1), (1, 3)] },
    Net { columns: 6, rows: 1, faces: [(0, 0), (1, 0), (2, 0), (3, 0), (4, 0), (5, 0)] },
    Net { columns: 1, rows: 6, faces: [(0, 0), (0, 1), (0, 2), (0, 3), (0, 4), (0, 5)] },
];

impl Net {
    /// The net that has the image's shape.
    pub fn fitting(image: &RgbaImage) -> Option<&'static Self> {
        NETS.iter().find(|net| image.width() * net.rows == image.height() * net.columns)
    }

    /// Whether the cells that hold no face are transparent or of one flat colour, unlike the faces.
    pub fn has_blank_corners(&self, image: &RgbaImage) -> bool {
        let cells = (0..self.rows).flat_map(|row| (0..self.columns).map(move |column| (column, row)));
        let unused = self.samples(image, cells.filter(|cell| !self.faces.contains(cell)));
        if unused.is_empty() {
            return true;
        }
        let background = median(&unused);
        let marked = marked_share(&unused, background);
        let faces = self.samples(image, self.faces.into_iter());
        marked <= MOST_MARKED && marked_share(&faces, background) > marked * FACE_CONTRAST
    }

    /// Texels spread over the cells, away from their edges, where JPEG rings. All transparent ones are equal.
    fn samples(&self, image: &RgbaImage, cells: impl Iterator<Item = (u32, u32)>) -> Vec<[u8; 4]> {
        let side = image.width() / self.columns;
        let inset = (side / 4).min(16);
        let offsets = (inset..side - inset).step_by(side.div_ceil(128) as usize);
        let mut samples = Vec::new();
        for (column, row) in cells {
            for y in offsets.clone() {
                let texels = offsets.clone().map(|x| image[(column * side + x, row * side + y)].0);
                samples.extend(texels.map(|texel| if texel[3] <= BLANK_LEVELS { [0; 4] } else { texel }));
            }
        }
        samples
    }

    pub fn cut(&self, image: RgbaImage) -> Images {
        let side = image.width() / self.columns;
        self.faces.map(|(column, row)| {
            let mut face: RgbImage =
                imageops::crop_imm(&image, column * side, row * side, side, side).to_image().convert();
            // The foot of the upright cross is reached by going under the cube, which leaves −Z upside down.
            if (self.rows, row) == (4, 3) {
                imageops::rotate180_in_place(&mut face);
            }
            Some(face)
        })
    }
}

fn median(texels: &[[u8; 4]]) -> [u8; 4] {
    std::array::from_fn(|channel| {
        let mut levels: Vec<u8> = texels.iter().map(|texel| texel[channel]).collect();
        *levels.select_nth_unstable(texels.len() / 2).1
    })
}

fn marked_share(texels: &[[u8; 4]], background: [u8; 4]) -> f64 {
    let is_marked = |texel: &&[u8; 4]| {
        texel.iter().zip(background).any(|(level, blank)| level.abs_diff(blank) > BLANK_LEVELS)
    };
    texels.iter().filter(is_marked).count() as f64 / texels.len() as f64
}
