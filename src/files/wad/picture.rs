//! Patches and flats, in Doom's own formats or as PNG.

use image::{Rgba, RgbaImage, imageops};

use super::canvas::{Work, blank};
use super::directory::{Name, Space, int16, int32};
use super::library::{Library, LumpId};

const PNG: &[u8] = b"\x89PNG";

pub struct Patch {
    pub image: RgbaImage,
    /// The texel that stands on a thing's position.
    pub feet: [i32; 2],
}

impl Library {
    fn palette(&self, work: &mut Work) -> Option<&[[u8; 3]; 256]> {
        self.lump("PLAYPAL", work)?.as_chunks().0.first_chunk()
    }

    pub(super) fn patch(&self, place: LumpId, work: &mut Work) -> Option<Patch> {
        let bytes = self.data(place, work);
        if bytes.starts_with(PNG) {
            return png(bytes, work);
        }
        let [width, height, left, top] = [0, 2, 4, 6].map(|at| int16(bytes, at));
        int32(bytes, 4 + 4 * usize::try_from(width?).ok()?)?;
        let (palette, mut image) = (self.palette(work)?, blank(width?.into(), height?.into(), work)?);
        for x in 0..image.width() {
            let (mut rest, mut row) = (bytes.get(int32(bytes, 8 + 4 * x as usize)? as usize..)?, None);
            // Posts that do not overlap are no more than the rows.
            for _ in 0..=image.height() {
                let &[start @ 0..=254, length, _, ref texels @ ..] = rest else { break };
                // In a tall patch, a post that starts no lower than the last counts from that.
                let start = row.filter(|&last| u32::from(start) <= last).unwrap_or(0) + u32::from(start);
                for (y, &index) in (start..image.height()).zip(texels.get(..length.into())?) {
                    let [red, green, blue] = palette[usize::from(index)];
                    image[(x, y)] = Rgba([red, green, blue, 255]);
                }
                (rest, row) = (texels.get(usize::from(length) + 1..).unwrap_or_default(), Some(start));
                if start >= image.height() {
                    break;
                }
            }
        }
        Some(Patch { image, feet: [left?.into(), top?.into()] })
    }

    /// A floor's or a ceiling's texture.
    pub fn flat(&self, name: Name, work: &mut Work) -> Option<RgbaImage> {
        let bytes = self.data(self.find(&[Space::Flats], name)?, work);
        if bytes.starts_with(PNG) {
            return Some(png(bytes, work)?.image);
        }
        let side = [256, 128, 64].into_iter().find(|side| side * side <= bytes.len())?;
        let (palette, mut image) = (self.palette(work)?, blank(side as i64, side as i64, work)?);
        for (texel, &index) in image.pixels_mut().zip(bytes) {
            let [red, green, blue] = palette[usize::from(index)];
            *texel = Rgba([red, green, blue, 255]);
        }
        Some(image)
    }

    /// A wall's texture, mirrored as Doom shows a sky.
    pub fn sky(&self, name: Name, work: &mut Work) -> Option<RgbaImage> {
        let mut image = self.texture(name, work)?;
        imageops::flip_horizontal_in_place(&mut image);
        Some(image)
    }

    /// A lump that is a picture by itself, such as a title.
    pub fn graphic(&self, name: Name, work: &mut Work) -> Option<RgbaImage> {
        Some(self.patch(self.find(&[Space::Global, Space::Patches, Space::Sprites], name)?, work)?.image)
    }
}

fn png(bytes: &[u8], work: &mut Work) -> Option<Patch> {
    let number = |at| int32(bytes, at).map(u32::swap_bytes);
    blank(number(16)?.into(), number(20)?.into(), work)?;
    let image = crate::files::decode_image(bytes).ok()?.into_rgba8();
    // Doom's editors keep a picture's offsets in a chunk of their own.
    let chunks =
        std::iter::successors(Some(8_usize), |&at| at.checked_add(number(at)? as usize)?.checked_add(12));
    let grab = chunks.take(64).find(|&at| bytes.get(at..).and_then(|rest| rest.get(4..8)) == Some(b"grAb"));
    let offset = |at| grab.and_then(|grab| number(grab + at)).map_or(0, |it| i32::from(it as i16));
    Some(Patch { image, feet: [offset(8), offset(12)] })
}
