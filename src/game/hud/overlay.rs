//! Words and gauges on a clear sheet, to lie over a view of another size.

use std::fmt;

use super::caption::Words;
use super::lettering::{self, Grid};
use crate::{Frame, Result};

/// A session's words, menus and gauges, apart from its view. A front end that draws fewer pixels when time
/// is short lays one over the view, and its text then keeps its size. See
/// [`Session::draw_apart`](crate::game::Session::draw_apart).
pub struct Overlay {
    frame: Frame<'static>,
    rgba: Vec<u8>,
    pub(in crate::game) thumb: usize,
    /// What it shows, and where the menu lies on it.
    shown: Option<(Words, Grid)>,
}

impl Overlay {
    /// # Errors
    /// As for [`Frame::new`].
    pub fn new(width: usize, height: usize) -> Result<Self> {
        Ok(Self {
            frame: Frame::new(width, height)?,
            rgba: vec![0; 4 * width * height],
            thumb: 0,
            shown: None,
        })
    }

    /// Says how many of its pixels a thumb covers. While the player uses a touch screen, a menu's rows are that far apart.
    pub fn set_thumb(&mut self, pixels: usize) {
        self.thumb = pixels.min(self.frame.height() / 6);
    }

    /// Its width and its height.
    pub fn size(&self) -> [usize; 2] {
        [self.frame.width(), self.frame.height()]
    }

    /// Its rows from the top, with colours that are not multiplied by their opacity.
    pub fn rgba(&self) -> &[u8] {
        &self.rgba
    }

    /// Gives where the menu lies, and whether any pixel may have changed.
    pub(in crate::game) fn letter(&mut self, words: Words) -> (Grid, bool) {
        if let Some((_, grid)) = self.shown.as_ref().filter(|(old, _)| *old == words) {
            return (*grid, false);
        }
        // A frame has no opacity, but that follows from how the words look on white and on black.
        let pixels = self.rgba.as_chunks_mut::<4>().0;
        self.frame.pixels_mut().fill(0xff_ffff);
        lettering::letter(&mut self.frame, &words);
        pixels.iter_mut().zip(self.frame.pixels()).for_each(|(pixel, on_white)| pixel[3] = *on_white as u8);
        self.frame.pixels_mut().fill(0);
        let grid = lettering::letter(&mut self.frame, &words);
        for (pixel, on_black) in pixels.iter_mut().zip(self.frame.pixels()) {
            let [_, red, green, blue] = on_black.to_be_bytes();
            let opacity = 255 - pixel[3].saturating_sub(blue);
            let whole = |part: u8| (u32::from(part) * 255 / u32::from(opacity)).min(255) as u8;
            *pixel = if opacity == 0 { [0; 4] } else { [whole(red), whole(green), whole(blue), opacity] };
        }
        self.shown = Some((words, grid));
        (grid, true)
    }
}

impl fmt::Debug for Overlay {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Overlay({}x{})", self.frame.width(), self.frame.height())
    }
}
