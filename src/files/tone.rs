//! From the light that a high dynamic range image measures to the levels that a screen shows.

use std::ops::RangeInclusive;

use image::{DynamicImage, Rgb32FImage, RgbaImage};
use rayon::prelude::*;

/// A median brightness outside this is brought to its nearer end, since files differ in their units.
const USUAL_MEDIAN: RangeInclusive<f32> = 0.02..=0.7;
/// Light up to this is shown as it is. Above it, the curve bends to approach white.
const KNEE: f32 = 0.6;
/// The light lost to the bend at which a colour is halfway to white, as a sun's halo is.
const BLEACH: f32 = 6.0;
/// Entries of the sRGB table: enough that none skips a level.
const STEPS: usize = 8192;

/// The images in eight bits. Those with a high range share one exposure, raised by `stops`.
pub fn develop(images: Vec<DynamicImage>, stops: f64) -> Vec<RgbaImage> {
    let gain = automatic_gain(images.iter().filter_map(DynamicImage::as_rgb32f)) * libm::exp2(stops) as f32;
    let one = |image| match image {
        DynamicImage::ImageRgb32F(light) => shown(&light, gain),
        other => other.into_rgba8(),
    };
    images.into_iter().map(one).collect()
}

fn automatic_gain<'a>(images: impl Iterator<Item = &'a Rgb32FImage>) -> f32 {
    let samples = images.flat_map(|image| image.pixels().step_by((image.len() / 30_000) | 1));
    let mut levels: Vec<f32> = samples.map(|texel| peak(texel.0)).filter(|level| level.is_normal()).collect();
    if levels.is_empty() {
        return 1.0;
    }
    let middle = levels.len() / 2;
    let median = *levels.select_nth_unstable_by(middle, f32::total_cmp).1;
    median.clamp(*USUAL_MEDIAN.start(), *USUAL_MEDIAN.end()) / median
}

fn peak([red, green, blue]: [f32; 3]) -> f32 {
    red.max(green).max(blue).max(0.0)
}

fn shown(light: &Rgb32FImage, gain: f32) -> RgbaImage {
    let table: Vec<u8> = (0..=STEPS).map(|step| srgb(step as f32 / STEPS as f32)).collect();
    let mut image = RgbaImage::new(light.width(), light.height());
    image.par_chunks_mut(4).zip(light.par_chunks(3)).for_each(|(texel, light)| {
        let color = curve([light[0] * gain, light[1] * gain, light[2] * gain]);
        for (level, share) in texel.iter_mut().zip(color) {
            *level = table[((share * STEPS as f32 + 0.5) as usize).min(STEPS)];
        }
        texel[3] = u8::MAX;
    });
    image
}

/// All channels are scaled alike, so a bright blue sky stays blue.
fn curve(color: [f32; 3]) -> [f32; 3] {
    let peak = peak(color);
    if peak <= KNEE {
        return color;
    }
    let bent = 1.0 - (1.0 - KNEE) * (1.0 - KNEE) / (peak + 1.0 - 2.0 * KNEE);
    let kept = BLEACH / (BLEACH + peak - bent);
    color.map(|channel| bent * (1.0 - kept + kept * (channel / peak).min(1.0)))
}

fn srgb(linear: f32) -> u8 {
    let level =
        if linear < 0.003_130_8 { 12.92 * linear } else { 1.055 * libm::powf(linear, 1.0 / 2.4) - 0.055 };
    (level * 255.0 + 0.5) as u8
}
