//! The pixels that a renderer draws into.

mod copy;
pub(crate) mod overlay;

use std::fmt;
use std::path::Path;

use image::RgbImage;

use crate::error::{Error, ErrorKind, Result};
use crate::{color, files, limits};

/// A picture of `0x00RRGGBB` pixels, in rows from the top left: what minifb takes.
///
/// It owns its pixels, or borrows a buffer of yours for the lifetime `'a`.
///
/// ```
/// use skycaster::{Frame, Map, Renderer, World};
///
/// let world = World::new(&Map::new(8, 8)?)?;
/// let mut buffer = vec![0; 320 * 200];
/// let mut frame = Frame::from_buffer(&mut buffer, 320, 200)?;
/// Renderer::new().render(&world, &world.start_camera(), &mut frame);
/// frame.draw_text("Hello", 8, 8, 2, 0xffffffff);
/// assert!(buffer.contains(&0xffffff));
/// # Ok::<(), skycaster::Error>(())
/// ```
pub struct Frame<'a> {
    storage: Storage<'a>,
    width: usize,
    height: usize,
}

enum Storage<'a> {
    Owned(Vec<CacheLine>),
    Borrowed(&'a mut [u32]),
}

/// Aligned, so that each store of sixteen pixels touches one cache line and not two.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(64))]
struct CacheLine([u32; 16]);

impl Frame<'static> {
    /// A black frame.
    ///
    /// # Errors
    /// If a side is not from 1 to 16384, or there are more than 64 million pixels.
    pub fn new(width: usize, height: usize) -> Result<Self> {
        let lines = pixel_count(width, height)?.div_ceil(16);
        let mut pixels = Vec::with_capacity(lines);
        #[cfg(target_os = "linux")]
        ask_for_huge_pages(pixels.spare_capacity_mut());
        pixels.resize(lines, CacheLine([0; 16]));
        Ok(Self { storage: Storage::Owned(pixels), width, height })
    }
}

impl<'a> Frame<'a> {
    /// A frame that draws into `pixels`. It is fastest if they start on a 64-byte boundary.
    ///
    /// # Errors
    /// For a size that [`Frame::new`] refuses, or unless there are `width × height` pixels.
    pub fn from_buffer(pixels: &'a mut [u32], width: usize, height: usize) -> Result<Self> {
        if pixels.len() != pixel_count(width, height)? {
            return Err(Error::new(format!("{} pixels do not make a {width}×{height} frame", pixels.len())));
        }
        Ok(Self { storage: Storage::Borrowed(pixels), width, height })
    }

    /// The number of pixels in a row.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.height
    }

    /// All `width × height` pixels.
    pub fn pixels(&self) -> &[u32] {
        match &self.storage {
            Storage::Owned(lines) => &bytemuck::cast_slice(lines)[..self.width * self.height],
            Storage::Borrowed(pixels) => pixels,
        }
    }

    /// All `width × height` pixels, to draw on.
    pub fn pixels_mut(&mut self) -> &mut [u32] {
        match &mut self.storage {
            Storage::Owned(lines) => &mut bytemuck::cast_slice_mut(lines)[..self.width * self.height],
            Storage::Borrowed(pixels) => pixels,
        }
    }

    /// Writes an image in the format that the extension names, such as `.png`. The file
    /// appears whole or not at all.
    ///
    /// # Errors
    /// If the format is unknown or the file cannot be written.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        let path = path.as_ref();
        files::Draft::save_all([(path, &files::encode_image(path, &self.to_image())?[..])])
    }

    pub(crate) fn to_image(&self) -> RgbImage {
        let pixels = self.pixels();
        RgbImage::from_fn(self.width as u32, self.height as u32, |x, y| {
            let [r, g, b, _] = color::unpack(pixels[y as usize * self.width + x as usize]);
            [r, g, b].into()
        })
    }
}

/// With small pages, each row of a wall or of the sky is on a page of its own, and the CPU forgets them.
#[cfg(target_os = "linux")]
fn ask_for_huge_pages<T>(memory: &mut [T]) {
    const HUGE_PAGE: usize = 2 << 20;
    let start = memory.as_mut_ptr().cast::<u8>();
    let before = start.align_offset(HUGE_PAGE);
    let length = size_of_val(memory).saturating_sub(before) / HUGE_PAGE * HUGE_PAGE;
    // SAFETY: the range is empty or within `memory`, and this advice changes no contents. A refusal does no harm.
    unsafe { libc::madvise(start.wrapping_add(before).cast(), length, libc::MADV_HUGEPAGE) };
}

fn pixel_count(width: usize, height: usize) -> Result<usize> {
    let sides = 1..=limits::FRAME_SIDE;
    if sides.contains(&width) && sides.contains(&height) && width * height <= limits::FRAME_PIXELS {
        return Ok(width * height);
    }
    let kind = if width.min(height) == 0 { ErrorKind::Invalid } else { ErrorKind::TooLarge };
    Err(Error::new(format!(
        "a frame cannot be {width}×{height}: the limit is 1 to {} pixels a side, and {} million in all",
        limits::FRAME_SIDE,
        limits::FRAME_PIXELS / 1_000_000
    ))
    .of_kind(kind))
}

impl fmt::Debug for Frame<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Frame({}×{})", self.width, self.height)
    }
}
