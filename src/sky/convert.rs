//! Turning a sky of one layout into another.

use std::f64::consts::{PI, TAU};

use image::RgbImage;
use rayon::prelude::*;

use super::cube;
use super::sample::{Direction, Sampler};
use super::{Layout, Sky, Texels};
use crate::error::{Error, Result};
use crate::limits;

const CLASSIC_STRIP: (u32, u32) = (512, 128);
/// The least default width of a panorama. A much smaller one would load again as a strip.
const LEAST_AROUND: u32 = 1024;
/// The most samples for each source texel, which bounds the work on a strip that repeats.
const MOST_SAMPLES: f64 = 16.0;
/// Rows between two reports of progress.
const BATCH_ROWS: usize = 16;

impl Sky {
    /// A sky of another layout or size that shows the same view.
    ///
    /// `size` is that of the image, or of each face. Without it a strip is 512×128, and the other
    /// layouts keep about the source's detail. A texel is the mean of all that it covers, with
    /// `repeat`, `horizon` and `rotate` painted in. If neither layout nor size changes, nothing does.
    /// `progress` is told the fraction done, as it rises to 1.
    ///
    /// ```
    /// use skycaster::{Layout, Sky};
    ///
    /// let cube = Sky::default().convert(Layout::Cube, Some((64, 64)), |_| ())?;
    /// assert_eq!(cube.layout(), Layout::Cube);
    /// # Ok::<(), skycaster::Error>(())
    /// ```
    ///
    /// # Errors
    /// If `size` is zero or too large, or is not square for a cube.
    pub fn convert(
        &self,
        to: Layout,
        size: Option<(u32, u32)>,
        progress: impl Fn(f64) + Sync,
    ) -> Result<Self> {
        let source = Sampler::new(self);
        let (width, height) = size.unwrap_or_else(|| self.default_size(to, &source));
        let target = Target::new(to, width, height)?;
        if to == self.layout() && (width, height) == self.texels().size() {
            progress(1.0);
            return Ok(self.clone());
        }
        let source_texels = self.texels().images().iter().map(|image| image.texels.len()).sum();
        let grid = target.sample_grid(source.samples_per_radian(), source_texels);
        let texels = Texels::new(to, |number| {
            target.paint(number, &source, grid, |done| progress((number as f64 + done) / target.images()))
        });
        Ok(Self {
            drift: self.drift,
            distance: self.distance,
            files: self.files.clone(),
            ..Self::new(texels)
        })
    }

    fn default_size(&self, to: Layout, source: &Sampler) -> (u32, u32) {
        let quarter = (source.texels_around() as u32).clamp(LEAST_AROUND, limits::SKY_SIZE.0) / 4;
        match to {
            Layout::Strip => CLASSIC_STRIP,
            _ if to == self.layout() => self.texels().size(),
            Layout::Cube => (quarter, quarter),
            Layout::Panorama => (4 * quarter, 2 * quarter),
        }
    }
}

/// The images to be painted.
struct Target {
    layout: Layout,
    width: u32,
    height: u32,
}

impl Target {
    fn new(layout: Layout, width: u32, height: u32) -> Result<Self> {
        let (what, (widest, tallest)) = match layout {
            Layout::Cube => ("cube's face", (limits::CUBE_SIDE, limits::CUBE_SIDE)),
            _ => (layout.name(), limits::SKY_SIZE),
        };
        let refuse = |rule: &str| {
            Err(Error::new(format!("the size is {width}×{height}, but a {what} must be {rule}")))
        };
        if layout == Layout::Cube && width != height {
            return refuse("square");
        }
        if !(1..=widest).contains(&width) || !(1..=tallest).contains(&height) {
            return refuse(&format!("from 1×1 to {widest}×{tallest}"));
        }
        Ok(Self { layout, width, height })
    }

    fn images(&self) -> f64 {
        if self.layout == Layout::Cube { 6.0 } else { 1.0 }
    }

    /// How many samples across and down a texel miss none of the source's texels.
    fn sample_grid(&self, per_radian: f64, source_texels: usize) -> [u32; 2] {
        let (width, height) = (f64::from(self.width), f64::from(self.height));
        let radians = match self.layout {
            Layout::Strip => [TAU / width; 2],
            Layout::Cube => [2.0 / width; 2],
            Layout::Panorama => [TAU / width, PI / height],
        };
        let wanted = radians.map(|radians| (radians * per_radian).max(1.0));
        let affordable = MOST_SAMPLES * source_texels as f64 / (width * height * self.images());
        let thinning = (affordable / (wanted[0] * wanted[1])).sqrt().min(1.0);
        wanted.map(|samples| (samples * thinning).round().max(1.0) as u32)
    }

    /// The direction of a point that is given in texels from an image's top left corner.
    fn direction(&self, number: usize, x: f64, y: f64) -> Direction {
        let (width, height) = (f64::from(self.width), f64::from(self.height));
        match self.layout {
            Layout::Strip => {
                let (east, north) = libm::sincos(x / width * TAU);
                [east, (height / 2.0 - y) * TAU / width, north]
            }
            Layout::Cube => cube::point(number, 2.0 * x / width - 1.0, 2.0 * y / height - 1.0, 1.0),
            Layout::Panorama => {
                let (east, north) = libm::sincos((x / width - 0.5) * TAU);
                let (up, level) = libm::sincos((0.5 - y / height) * PI);
                [east * level, up, north * level]
            }
        }
    }

    fn paint(&self, number: usize, source: &Sampler, grid: [u32; 2], progress: impl Fn(f64)) -> RgbImage {
        let mut image = RgbImage::new(self.width, self.height);
        let (width, height) = (self.width as usize, self.height as usize);
        for (batch, bytes) in image.chunks_mut(3 * width * BATCH_ROWS).enumerate() {
            let first = batch * BATCH_ROWS;
            bytes.par_chunks_mut(3).enumerate().for_each(|(index, texel)| {
                let (column, row) = ((index % width) as f64, (first + index / width) as f64);
                texel.copy_from_slice(&mean(grid, |x, y| {
                    source.color(self.direction(number, column + x, row + y))
                }));
            });
            progress((first + BATCH_ROWS).min(height) as f64 / height as f64);
        }
        image
    }
}

/// The mean of `color` over an even grid of points in the unit square.
fn mean([across, down]: [u32; 2], color: impl Fn(f64, f64) -> [f32; 3]) -> [u8; 3] {
    let points = |count: u32| (0..count).map(move |index| (f64::from(index) + 0.5) / f64::from(count));
    let mut sum = [0.0; 3];
    for x in points(across) {
        for y in points(down) {
            let sample = color(x, y);
            sum = [0, 1, 2].map(|channel| sum[channel] + f64::from(sample[channel]));
        }
    }
    sum.map(|total| (total / (f64::from(across) * f64::from(down)) + 0.5) as u8)
}
