//! Animated GIFs.
//!
//! All frames share one palette, so still parts do not flicker and can be left out. A view that
//! moves changes every pixel, though, so each is also allowed to be slightly off if that lets it
//! repeat its neighbour or the frame before, which compresses far better.

use std::borrow::Cow;
use std::io::Write;

use color_quant::NeuQuant;
use gif::{DisposalMethod, Encoder, Repeat};
use skycaster::Frame;

use crate::Result;

/// The index after the palette's colours. It leaves a pixel as it was.
const UNCHANGED: u8 = 255;
/// How much further from the true colour than the best index another may be, as a squared distance.
const SLACK: i32 = 150;
/// About how many pixels of a frame help to choose the palette.
const SAMPLES_A_FRAME: usize = 8000;

type Rgb = [u8; 3];

fn rgb(pixel: u32) -> Rgb {
    let [_, red, green, blue] = pixel.to_be_bytes();
    [red, green, blue]
}

fn squared_distance(a: Rgb, b: Rgb) -> i32 {
    a.iter().zip(b).map(|(&a, b)| (i32::from(a) - i32::from(b)).pow(2)).sum()
}

/// The colours that a palette is chosen from, as RGBA.
#[derive(Default)]
pub struct Swatches(Vec<[u8; 4]>);

impl Swatches {
    pub fn sample(&mut self, frame: &Frame) {
        let pixels = frame.pixels().iter().step_by((frame.pixels().len() / SAMPLES_A_FRAME) | 1);
        self.0.extend(pixels.map(|&pixel| (pixel << 8 | 0xff).to_be_bytes()));
    }
}

struct Palette {
    colors: Vec<Rgb>,
    /// The nearest colour to each 6-bit red, green and blue that has been asked for.
    nearest: Vec<Option<u8>>,
}

impl Palette {
    fn new(swatches: &Swatches) -> Self {
        // The network learns too little from a few pixels, so those are shown to it many times.
        let lesson = swatches.0.repeat((PALETTE_LESSON / swatches.0.len().max(1)).max(1));
        let colors = NeuQuant::new(1, UNCHANGED.into(), lesson.as_flattened()).color_map_rgb();
        Self { colors: colors.as_chunks().0.to_vec(), nearest: vec![None; 1 << 18] }
    }

    fn index_of(&mut self, color: Rgb) -> u8 {
        let slot = color.iter().fold(0, |slot, &channel| slot << 6 | usize::from(channel >> 2));
        *self.nearest[slot].get_or_insert_with(|| {
            (0..UNCHANGED)
                .min_by_key(|&index| squared_distance(self.colors[usize::from(index)], color))
                .unwrap_or(0)
        })
    }

    fn error(&self, index: u8, color: Rgb) -> i32 {
        squared_distance(self.colors[usize::from(index)], color)
    }
}

/// The fewest pixels that the palette is trained on.
const PALETTE_LESSON: usize = 200_000;

pub struct Animation<W: Write> {
    encoder: Encoder<W>,
    palette: Palette,
    size: (u16, u16),
    fps: f64,
    frames: u32,
    /// The index that each pixel now shows.
    shown: Vec<Option<u8>>,
}

impl<W: Write> Animation<W> {
    /// Starts a looping animation of frames the size of `frame`.
    pub fn new(file: W, frame: &Frame, swatches: &Swatches, fps: f64) -> Result<Self> {
        let size = (frame.width().try_into()?, frame.height().try_into()?);
        let palette = Palette::new(swatches);
        let mut encoder = Encoder::new(file, size.0, size.1, palette.colors.as_flattened())?;
        encoder.set_repeat(Repeat::Infinite)?;
        Ok(Self { encoder, palette, size, fps, frames: 0, shown: vec![None; frame.pixels().len()] })
    }

    pub fn frames(&self) -> u32 {
        self.frames
    }

    pub fn add(&mut self, frame: &Frame) -> Result {
        // Delays are whole hundredths of a second. Rounding each frame's end keeps the total true.
        let end_of = |frames: u32| (f64::from(frames) * 100.0 / self.fps).round() as u32;
        let delay = (end_of(self.frames + 1) - end_of(self.frames)) as u16;
        self.frames += 1;
        let buffer = Cow::Owned(self.indices(frame));
        Ok(self.encoder.write_frame(&gif::Frame {
            delay,
            dispose: DisposalMethod::Keep,
            transparent: Some(UNCHANGED),
            width: self.size.0,
            height: self.size.1,
            buffer,
            ..gif::Frame::default()
        })?)
    }

    fn indices(&mut self, frame: &Frame) -> Vec<u8> {
        let mut last = UNCHANGED;
        let choose = |(&pixel, shown): (&u32, &mut Option<u8>)| {
            let color = rgb(pixel);
            let best = self.palette.index_of(color);
            let result = |index| if index == UNCHANGED { *shown } else { Some(index) };
            let worst = self.palette.error(best, color) + SLACK;
            if result(last).is_none_or(|index| self.palette.error(index, color) > worst) {
                last = best;
            }
            *shown = result(last);
            last
        };
        frame.pixels().iter().zip(&mut self.shown).map(choose).collect()
    }

    pub fn finish(self) -> Result {
        self.encoder.into_inner()?;
        Ok(())
    }
}
