//! Making a picture out of patches, and counting what that takes.

use image::{Pixel, RgbaImage};

use crate::limits;

/// What the making of one picture has drawn on.
#[derive(Default)]
pub struct Work {
    /// A bit for each of the library's WADs.
    pub wads: u8,
    /// The texels that have been decoded.
    pub texels: u64,
}

/// A clear picture, unless its size is past the limit.
pub fn blank(width: i64, height: i64, work: &mut Work) -> Option<RgbaImage> {
    let fits = [width, height].iter().all(|side| (1..=limits::TEXTURE_SIDE.into()).contains(side));
    fits.then(|| {
        work.texels += (width * height) as u64;
        RgbaImage::new(width as u32, height as u32)
    })
}

/// Lays patches over each other, each with its top left corner at a place.
///
/// Levels were drawn to look right in Doom, so its two slips are kept. A column that has one patch has that at
/// its top. In any other, a patch that starts above the top loses its last rows and not its first.
pub fn assemble(canvas: &mut RgbaImage, patches: &[(RgbaImage, [i32; 2])]) {
    let width = canvas.width() as i32;
    let columns =
        |(patch, [left, _]): &(RgbaImage, [i32; 2])| 0.max(*left)..width.min(left + patch.width() as i32);
    let mut counts = vec![0_u32; width as usize];
    patches.iter().flat_map(columns).for_each(|x| counts[x as usize] += 1);
    for part @ (patch, [left, top]) in patches {
        for x in columns(part) {
            let mut lay = |top: i32, rows: i32| {
                for y in top.max(0)..(top + rows).min(canvas.height() as i32) {
                    let (over, under) =
                        (patch[((x - left) as u32, (y - top) as u32)], &mut canvas[(x as u32, y as u32)]);
                    match over.0[3] {
                        0 => {}
                        255 => *under = over,
                        _ => under.blend(&over),
                    }
                }
            };
            let rows = patch.height() as i32;
            match counts[x as usize] {
                1 => lay(0, rows),
                _ => lay(0.max(*top), rows + 0.min(*top)),
            }
        }
    }
}
