//! A sprite's frames and rotations, gathered into one sheet.

use image::{RgbaImage, imageops};

use super::canvas::{Work, blank};
use super::directory::{Name, Space};
use super::library::{Library, LumpId};
use super::picture::Patch;

/// Frames from left to right, and facings from the top down, all on canvases of one size.
pub struct Sprite {
    pub sheet: RgbaImage,
    pub frames: u32,
    pub facings: u32,
    /// The texel of each canvas that stands on the thing's position.
    pub feet: [i32; 2],
}

const MOST_FRAMES: usize = 32;
const MOST_GRAPHICS: usize = 128;

impl Library {
    /// `name` has the sprite's four letters, a hyphen and a letter for each frame, as in `TROO-ABCD`.
    pub fn sprite(&self, name: &str, work: &mut Work) -> Option<Sprite> {
        let name = name.to_ascii_uppercase();
        let (stem, letters) = name.split_once('-').filter(|(_, it)| (1..=MOST_FRAMES).contains(&it.len()))?;
        let views: Vec<_> = letters.bytes().map(|letter| self.views(stem, letter)).collect::<Option<_>>()?;
        let facings = if views.iter().flatten().all(|view| view.2) { 1 } else { 8 };
        let (mut patches, most) = (Vec::new(), work.texels + (32 << 20));
        for (place, is_mirrored, _) in
            (0..facings).flat_map(|facing| views.iter().map(move |all| all[facing]))
        {
            let mut patch = self.patch(place, work).filter(|_| work.texels < most)?;
            if is_mirrored {
                imageops::flip_horizontal_in_place(&mut patch.image);
                patch.feet[0] = patch.image.width() as i32 - patch.feet[0];
            }
            patches.push(patch);
        }
        gather(&patches, facings, work)
    }

    /// Those of a sprite's frames that there are, named as [`sprite`](Self::sprite) takes them.
    pub fn frames_found(&self, name: &str) -> Option<String> {
        let name = name.to_ascii_uppercase();
        let (stem, letters) = name.split_once('-')?;
        let found = letters.chars().take(MOST_FRAMES).filter(|&it| self.views(stem, it as u8).is_some());
        Some(format!("{stem}-{}", found.collect::<String>()))
    }

    /// One lump's picture, or a numbered run such as `STTNUM0-STTNUM9` with each in the middle of a frame.
    pub fn graphics(&self, name: &str, work: &mut Work) -> Option<Sprite> {
        let names = match name.split_once('-') {
            None => vec![name.to_owned()],
            Some((first, last)) => {
                let stem = first.trim_end_matches(|it: char| it.is_ascii_digit());
                let [from, to] = [first, last].map(|it| it.strip_prefix(stem)?.parse::<usize>().ok());
                let digits = first.len() - stem.len();
                (from?..=to?).take(MOST_GRAPHICS).map(|number| format!("{stem}{number:0digits$}")).collect()
            }
        };
        let most = work.texels + (32 << 20);
        let patch = |name: &String| {
            let place = self.find(&[Space::Global], Name::new(name)).filter(|_| name.len() <= 8)?;
            let patch = self.patch(place, work).filter(|_| work.texels < most)?;
            Some(Patch { feet: [patch.image.width() as i32 / 2, patch.feet[1]], ..patch })
        };
        let patches: Vec<_> = names.iter().map(patch).collect::<Option<_>>()?;
        gather(&patches, 1, work)
    }

    /// For each facing of a frame: its lump, whether that is mirrored, and whether it is for all facings.
    fn views(&self, stem: &str, letter: u8) -> Option<[(LumpId, bool, bool); 8]> {
        let mut views = [None; 8];
        for (layer, wad) in self.wads.iter().enumerate() {
            for (number, lump) in
                wad.lumps.iter().enumerate().filter(|(_, lump)| lump.space == Space::Sprites)
            {
                let Some(rest) = lump.name.0.strip_prefix(stem.as_bytes()) else { continue };
                // A second frame and rotation in a name is the picture's mirror image.
                for (half, view) in rest.chunks_exact(2).enumerate().filter(|(_, view)| view[0] == letter) {
                    let found = Some(((layer, number), half == 1, view[1] == b'0'));
                    match view[1] {
                        b'0' => views = [found; 8],
                        rotation @ b'1'..=b'8' => views[usize::from(rotation - b'1')] = found,
                        _ => {}
                    }
                }
            }
        }
        let any = views.iter().find_map(|view| *view)?;
        Some(views.map(|view| view.unwrap_or(any)))
    }
}

/// `patches` are all the frames of one facing, and then those of the next.
fn gather(patches: &[Patch], facings: usize, work: &mut Work) -> Option<Sprite> {
    let reach = |of: &dyn Fn(&Patch) -> i32| patches.iter().map(of).max().unwrap_or(0);
    let feet = [reach(&|it| it.feet[0]), reach(&|it| it.feet[1])];
    let width = feet[0] + reach(&|it| it.image.width() as i32 - it.feet[0]);
    let height = feet[1] + reach(&|it| it.image.height() as i32 - it.feet[1]);
    let (frames, facings) = ((patches.len() / facings) as i32, facings as i32);
    let mut sheet = blank((width * frames).into(), (height * facings).into(), work)?;
    for (number, patch) in (0..).zip(patches) {
        let corner = [number % frames * width, number / frames * height];
        let [left, top] = [0, 1].map(|axis| corner[axis] + feet[axis] - patch.feet[axis]);
        imageops::replace(&mut sheet, &patch.image, left.into(), top.into());
    }
    Some(Sprite { sheet, frames: frames as u32, facings: facings as u32, feet })
}
