//! A frame's pixels, copied to another frame, a texture or bytes.

use super::Frame;
use super::overlay::clip;
use crate::color;
use crate::error::{Error, Result};
use crate::texture::Texture;

impl Frame<'_> {
    /// Stretches another frame over the rectangle `[x, y, width, height]`, which may leave this one.
    /// Each pixel takes the one that contains its centre.
    ///
    /// ```
    /// use skycaster::Frame;
    ///
    /// let (mut small, mut large) = (Frame::new(2, 1)?, Frame::new(4, 2)?);
    /// small.pixels_mut().copy_from_slice(&[1, 2]);
    /// large.draw_frame(&small, [0, 0, 4, 2]);
    /// assert_eq!(large.pixels(), [1, 1, 2, 2, 1, 1, 2, 2]);
    /// # Ok::<(), skycaster::Error>(())
    /// ```
    pub fn draw_frame(&mut self, source: &Frame, rect: [i32; 4]) {
        let [x, y, width, height] = rect.map(i64::from);
        let (columns, rows, stride) = (clip(x, width, self.width), clip(y, height, self.height), self.width);
        let under = |at: usize, start: i64, length: i64, side: usize| {
            ((2 * (at as i64 - start) + 1) * side as i64 / (2 * length)) as usize
        };
        let sources: Vec<usize> =
            columns.clone().map(|column| under(column, x, width, source.width)).collect();
        let (pixels, mut last) = (self.pixels_mut(), None);
        for row in rows.filter(|_| !sources.is_empty()) {
            let (from, start) = (under(row, y, height, source.height), row * stride + columns.start);
            let line = &source.pixels()[from * source.width..][..source.width];
            if last.replace(from) == Some(from) {
                pixels.copy_within(start - stride..start - stride + sources.len(), start);
            } else if width == source.width as i64 {
                pixels[start..][..sources.len()].copy_from_slice(&line[sources[0]..][..sources.len()]);
            } else {
                pixels[start..].iter_mut().zip(&sources).for_each(|(pixel, &column)| *pixel = line[column]);
            }
        }
    }

    /// An opaque texture of the frame, such as a mirror or a monitor shows. To change one that is in a
    /// world, see [`World::repaint`](crate::World::repaint).
    ///
    /// ```
    /// let mut frame = skycaster::Frame::new(64, 48)?;
    /// frame.pixels_mut().fill(0x336699);
    /// assert_eq!(frame.to_texture()?.mean_color(), 0x336699);
    /// # Ok::<(), skycaster::Error>(())
    /// ```
    ///
    /// # Errors
    /// If a side is more than 4096.
    pub fn to_texture(&self) -> Result<Texture> {
        Texture::from_rows(self.width as u32, self.height as u32, self.pixels(), color::OPAQUE)
    }

    /// Copies the pixels as red, green, blue and an alpha of 255, which a canvas and most window
    /// libraries take.
    ///
    /// ```
    /// let mut frame = skycaster::Frame::new(1, 1)?;
    /// frame.pixels_mut()[0] = 0x102030;
    /// let mut bytes = [0; 4];
    /// frame.write_rgba(&mut bytes)?;
    /// assert_eq!(bytes, [0x10, 0x20, 0x30, 255]);
    /// # Ok::<(), skycaster::Error>(())
    /// ```
    ///
    /// # Errors
    /// Unless there are four bytes for each pixel.
    pub fn write_rgba(&self, bytes: &mut [u8]) -> Result<()> {
        if bytes.len() != 4 * self.pixels().len() {
            let Self { width, height, .. } = self;
            return Err(Error::new(format!("{} bytes do not make a {width}×{height} frame", bytes.len())));
        }
        for (bytes, &pixel) in bytes.as_chunks_mut().0.iter_mut().zip(self.pixels()) {
            *bytes = (pixel << 8 | 0xff).to_be_bytes();
        }
        Ok(())
    }
}
