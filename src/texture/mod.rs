//! Pictures for walls, floors, panes and sprites.

mod animation;
pub(crate) mod builtin;
pub(crate) mod mips;
pub(crate) mod placement;
mod stored;

use std::fmt;
use std::hash::{Hash, Hasher};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use image::RgbaImage;

use crate::error::{Error, Result, check_range};
use crate::files::Assets;
use crate::{color, limits};
use mips::Mips;
use placement::{Extent, Ruler};
pub use placement::{Peg, Placement};

/// A picture of any size, perhaps animated. On a surface it repeats, as its [`Placement`] says.
///
/// A clone shares the texels, and two textures are equal when one is a clone of the other.
///
/// ```
/// use skycaster::Texture;
///
/// let brick = Texture::builtin("brick")?;
/// assert_eq!((brick.width(), brick.height()), (64, 64));
/// let checks = Texture::from_pixels(2, 2, &[0xff000000, 0xffffffff, 0xffffffff, 0xff000000])?;
/// assert_ne!(brick, checks);
/// # Ok::<(), skycaster::Error>(())
/// ```
#[derive(Clone)]
pub struct Texture(Arc<Shared>);

#[derive(Clone)]
struct Shared {
    source: Source,
    sheet: Sheet,
    placement: Placement,
    opaque: bool,
    pictures: Pictures,
    /// The seconds that each frame shows for, and the time at which it ends, if `fps` does not say.
    timing: Option<Arc<[[f64; 2]]>>,
}

/// Every frame of the first facing, then every frame of the next.
type Pictures = Arc<[Arc<Mips>]>;

/// Where a texture came from, so that a map can be written back.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Source {
    Builtin(&'static str),
    Color(u32),
    File(PathBuf),
    /// Its frames are these textures' first ones.
    Frames(Arc<[Texture]>),
    Memory,
}

/// How one image is cut into a texture's pictures.
///
/// ```
/// use skycaster::{Sheet, Texture};
///
/// # let folder = tempfile::tempdir().unwrap();
/// # let path = folder.path().join("torch.png");
/// # skycaster::Frame::new(128, 64)?.save(&path)?;
/// let mut sheet = Sheet::default();
/// (sheet.frames, sheet.glow) = (4, true);
/// let torch = Texture::load(path, sheet)?; // a 128×64 image
/// assert_eq!((torch.width(), torch.height()), (32, 64));
/// # Ok::<(), skycaster::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sheet {
    /// The part of the image to use, as `[x, y, width, height]`. The default is all of it.
    pub rect: Option<[u32; 4]>,
    /// Animation frames, from left to right. The default is 1.
    pub frames: u32,
    /// Frames a second, from 0 to 1000. The default is 8. A GIF or a map's list of frames keeps its own timing.
    pub fps: f64,
    /// 1, or 8 rows that show a sprite from the front and then turned clockwise by 45° each.
    pub facings: u32,
    /// Whether the texture is drawn at full brightness in any light, as lava is.
    pub glow: bool,
    /// A colour, `0xRRGGBB`, that is see-through. The default is none.
    pub transparent: Option<u32>,
    /// Whether each picture's left and right are swapped, before it is turned.
    pub(crate) mirror: bool,
    /// Quarter turns clockwise, from 0 to 3.
    pub(crate) turn: u32,
}

impl Sheet {
    pub(crate) const STILL: Self = Self {
        rect: None,
        frames: 1,
        fps: 8.0,
        facings: 1,
        glow: false,
        transparent: None,
        mirror: false,
        turn: 0,
    };

    /// The bytes that the pictures take which it cuts from an image of this size.
    pub(crate) fn memory(&self, width: u32, height: u32) -> u64 {
        let [_, _, across, down] = self.rect.unwrap_or([u32::MAX; 4]);
        let mut size = [width.min(across) / self.frames.max(1), height.min(down) / self.facings.max(1)];
        size.rotate_left(self.turn as usize % 2);
        if size.contains(&0) {
            0
        } else {
            u64::from(self.frames * self.facings) * Mips::memory(size[0], size[1])
        }
    }
}

impl Default for Sheet {
    fn default() -> Self {
        Self::STILL
    }
}

impl Texture {
    /// One opaque colour, `0xRRGGBB`.
    pub fn from_color(rgb: u32) -> Self {
        Self::still(Mips::new(1, 1, |_, _| rgb | color::OPAQUE), Source::Color(rgb & color::RGB))
    }

    fn still(picture: Mips, source: Source) -> Self {
        Self::plain([picture.into()].into(), Sheet::STILL, source)
    }

    fn plain(pictures: Pictures, sheet: Sheet, source: Source) -> Self {
        let opaque = pictures.iter().all(|picture| picture.is_opaque);
        Self(Arc::new(Shared { source, sheet, placement: Placement::PLAIN, opaque, pictures, timing: None }))
    }

    /// Reads a PNG, JPEG, BMP, TGA, PPM, GIF, XPM, WebP, DDS or Radiance HDR file.
    /// `Sheet::default()` takes it whole. A GIF that is not cut into frames plays its own.
    ///
    /// # Errors
    /// If the file is unreadable or larger than 4096×4096, or `sheet` does not fit it.
    pub fn load(path: impl AsRef<Path>, sheet: Sheet) -> Result<Self> {
        Assets::default().texture(path, sheet)
    }

    /// A still texture from `0xAARRGGBB` pixels, in rows from the top left. An alpha of 0 is
    /// see-through, so a frame's pixels go through [`Frame::to_texture`](crate::Frame::to_texture).
    ///
    /// # Errors
    /// If a side is not from 1 to 4096, or `pixels` has another length than the two give.
    pub fn from_pixels(width: u32, height: u32, pixels: &[u32]) -> Result<Self> {
        Self::from_rows(width, height, pixels, 0)
    }

    /// Each pixel also has the bits of `alpha`.
    pub(crate) fn from_rows(width: u32, height: u32, pixels: &[u32], alpha: u32) -> Result<Self> {
        let sides = 1.0..=f64::from(limits::TEXTURE_SIDE);
        check_range("width", width.into(), sides.clone())?;
        check_range("height", height.into(), sides)?;
        if pixels.len() != (width * height) as usize {
            return Err(Error::new(format!(
                "{} pixels do not make a {width}×{height} texture",
                pixels.len()
            )));
        }
        Ok(Self::still(
            Mips::new(width, height, |x, y| pixels[(y * width + x) as usize] | alpha),
            Source::Memory,
        ))
    }

    /// Cuts a decoded image into frames and facings.
    pub(crate) fn cut(image: &RgbaImage, sheet: Sheet, source: Source) -> Result<Self> {
        let (full_width, full_height) = image.dimensions();
        let rect @ [left, top, width, height] = sheet.rect.unwrap_or([0, 0, full_width, full_height]);
        let fits = |start: u32, size: u32, full: u32| size > 0 && start.saturating_add(size) <= full;
        if !fits(left, width, full_width) || !fits(top, height, full_height) {
            return Err(Error::new(format!(
                "`rect` {rect:?} does not fit in the {full_width}×{full_height} image"
            )));
        }
        check_range("fps", sheet.fps, 0.0..=1000.0)?;
        let Sheet { frames, facings, .. } = sheet;
        if facings != 1 && facings != 8 {
            return Err(Error::new(format!("`facings` is {facings}, but must be 1 or 8")));
        }
        if !width.is_multiple_of(frames) || !height.is_multiple_of(facings) {
            return Err(Error::new(format!(
                "a {width}×{height} image does not divide into {frames} frames across and {facings} facings down"
            )));
        }
        let (width, height) = (width / frames, height / facings);
        let texel = |x, y| match color::pack(image[(x, y)].0) {
            texel if sheet.transparent.is_some_and(|clear| (clear ^ texel) & color::RGB == 0) => {
                texel & color::RGB
            }
            texel => texel,
        };
        let picture = |number| {
            let (left, top) = (left + number % frames * width, top + number / frames * height);
            let (last_x, last_y) = (width - 1, height - 1);
            let unturned = |x, y| texel(left + if sheet.mirror { last_x - x } else { x }, top + y);
            Arc::new(match sheet.turn {
                0 => Mips::new(width, height, unturned),
                1 => Mips::new(height, width, |x, y| unturned(y, last_y - x)),
                2 => Mips::new(width, height, |x, y| unturned(last_x - x, last_y - y)),
                _ => Mips::new(height, width, |x, y| unturned(last_x - y, x)),
            })
        };
        Ok(Self::plain((0..frames * facings).map(picture).collect(), sheet, source))
    }

    /// The same pictures, placed in another way. The built-in doors always fit.
    ///
    /// # Errors
    /// If a value is out of range.
    pub fn placed(&self, placement: Placement) -> Result<Self> {
        self.restyled(self.0.sheet, placement)
    }

    /// The same pictures with other settings. `sheet` cuts them as they are cut.
    pub(crate) fn restyled(&self, sheet: Sheet, placement: Placement) -> Result<Self> {
        check_range("fps", sheet.fps, 0.0..=1000.0)?;
        placement.validate()?;
        let sheet = Sheet { frames: self.0.sheet.frames, ..sheet };
        let placement = Placement { fit: placement.fit || self.has_handle(), ..placement };
        if (sheet, placement) == (self.0.sheet, self.0.placement) {
            return Ok(self.clone());
        }
        Ok(Self(Arc::new(Shared { sheet, placement, ..Shared::clone(&self.0) })))
    }

    /// How it lies on a surface.
    pub fn placement(&self) -> &Placement {
        &self.0.placement
    }

    /// Whether it is a built-in door, which is drawn with its handle on the right.
    pub(crate) fn has_handle(&self) -> bool {
        matches!(self.0.source, Source::Builtin("door" | "gate"))
    }

    /// How it lies on a vertical face: along that, and down it.
    pub(crate) fn on_wall(&self, extent: &Extent, time: f64) -> [Ruler; 2] {
        self.0.placement.on_wall(extent, self.0.placement.fit && self.has_handle(), time)
    }

    /// The width of one frame, in texels.
    pub fn width(&self) -> u32 {
        self.0.pictures[0].levels[0].width
    }

    /// The height of one frame, in texels.
    pub fn height(&self) -> u32 {
        self.0.pictures[0].levels[0].height
    }

    /// How the image was cut, which includes its number of frames.
    pub fn sheet(&self) -> &Sheet {
        &self.0.sheet
    }

    /// The mean colour of the first frame, `0xRRGGBB`: what a minimap shows of it.
    pub fn mean_color(&self) -> u32 {
        let Mips { texels, levels, .. } = &*self.0.pictures[0];
        texels[levels[levels.len() - 1].index(0, 0)] & color::RGB
    }

    pub(crate) fn source(&self) -> &Source {
        &self.0.source
    }

    /// Whether it is the built-in lava, however that is cut, placed or animated.
    pub(crate) fn is_lava(&self) -> bool {
        match self.source() {
            Source::Frames(frames) => frames.iter().any(Self::is_lava),
            source => *source == Source::Builtin("lava"),
        }
    }

    /// Whether no texel lets anything through.
    pub(crate) fn is_opaque(&self) -> bool {
        self.0.opaque
    }

    /// What it has in common with those that are placed from it, for as long as any of them lives.
    pub(crate) fn pictures_id(&self) -> usize {
        Arc::as_ptr(&self.0.pictures).addr()
    }

    /// Both numbers wrap around.
    pub(crate) fn picture(&self, frame: u32, facing: u32) -> &Mips {
        match (&self.0.pictures[..], &self.0.sheet) {
            ([only], _) => only,
            (all, sheet) => &all[(facing % sheet.facings * sheet.frames + frame % sheet.frames) as usize],
        }
    }
}

impl Assets {
    /// As [`Texture::load`], from these files.
    ///
    /// ```
    /// let brick = skycaster::Assets::folder("textures").texture("brick.png", Default::default())?;
    /// assert_eq!(brick.width(), 64);
    /// # Ok::<(), skycaster::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`Texture::load`].
    pub fn texture(&self, path: impl AsRef<Path>, sheet: Sheet) -> Result<Texture> {
        let path = self.locate(path.as_ref());
        let footage =
            self.footage(&path, (limits::TEXTURE_SIDE, limits::TEXTURE_SIDE), limits::ANIMATION_BYTES)?;
        Texture::from_footage(&footage, sheet, &Source::File(path))
    }
}

impl PartialEq for Texture {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for Texture {}

impl Hash for Texture {
    fn hash<H: Hasher>(&self, state: &mut H) {
        Arc::as_ptr(&self.0).hash(state);
    }
}

impl fmt::Debug for Texture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Texture({:?}, {}×{})", self.source(), self.width(), self.height())
    }
}
