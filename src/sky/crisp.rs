//! Enlarging a sky so that its edges stay sharp and lose their steps.
//!
//! A cubic spline through the texels has smooth contours, but blurs across them. So each new texel
//! is pushed towards the darker or the lighter of its neighbours, whichever it is more like. Edges
//! then lie along the spline's contours, while an even gradient is half way and stays as it is.

use image::{Rgb, RgbImage};

use super::rotated::Rotated;
use super::texels::{Texels, unpack};

/// The most texels that an enlarged sky has, and the most that each old one becomes along a side.
const MOST_TEXELS: u32 = 4 << 20;
const MOST_FACTOR: u32 = 5;
/// A neighbour counts e times as much for the lighter side with each so many levels of brightness.
const LEANING: f32 = 14.0;
/// How many times steeper an edge becomes.
const STEEPNESS: f32 = 4.5;

/// There is none if the sky is large already.
pub fn enlarge(texels: &Texels) -> Option<Texels> {
    let (images, (width, height)) = (texels.images(), texels.size());
    let factor = (MOST_TEXELS / (width * height) / images.len() as u32).isqrt().min(MOST_FACTOR);
    (factor > 1).then(|| Texels::new(texels.layout(), |number| enlarged(&images[number], factor)))
}

/// Red, green and blue times a weight, and that weight: for all neighbours alike, leaning to the
/// dark ones, and leaning to the light ones. Such sums can be spread along one axis and then the other.
type Sums = [f32; 12];

fn enlarged(image: &Rotated, factor: u32) -> RgbImage {
    // The first of a new texel's four neighbours on one axis, counted from two before the image, and their weights.
    let taps = |new: u32| {
        let place = ((new % factor) as f32 + 0.5) / factor as f32 + 0.5;
        ((new / factor) as usize + place as usize, spline(place.fract()))
    };
    let columns: Vec<_> = (0..image.width * factor).map(taps).collect();
    let row =
        |y: i32| (-2..image.width as i32 + 2).map(|x| sums(unpack(image.texel(x, y)))).collect::<Vec<_>>();
    let rows: Vec<_> = (-2..image.height as i32 + 2).map(row).collect();
    let mut large = RgbImage::new(image.width * factor, image.height * factor);
    large.chunks_mut(3 * columns.len()).enumerate().for_each(|(y, line)| {
        let (top, weights) = taps(y as u32);
        let level: Vec<_> = (0..rows[0].len()).map(|x| blend(|n| &rows[top + n][x], weights)).collect();
        for (texel, &(left, weights)) in line.chunks_exact_mut(3).zip(&columns) {
            sharpen(&blend(|n| &level[left + n], weights), texel);
        }
    });
    large
}

fn sums(Rgb(color): Rgb<u8>) -> Sums {
    let [red, green, blue] = color.map(f32::from);
    let leaning = libm::expf((red + 2.0 * green + blue) / (4.0 * LEANING));
    bytemuck::cast(
        [1.0, 1.0 / leaning, leaning].map(|weight| [red * weight, green * weight, blue * weight, weight]),
    )
}

/// The weights of a cubic B-spline, at a place between its two middle points.
fn spline(place: f32) -> [f32; 4] {
    let outer = |t: f32| t * t * t / 6.0;
    let inner = |t: f32| (3.0 * t * t * t - 6.0 * t * t + 4.0) / 6.0;
    [outer(1.0 - place), inner(place), inner(1.0 - place), outer(place)]
}

fn blend<'a>(neighbour: impl Fn(usize) -> &'a Sums, weights: [f32; 4]) -> Sums {
    let mut total = Sums::default();
    for (n, weight) in weights.into_iter().enumerate() {
        total.iter_mut().zip(neighbour(n)).for_each(|(total, part)| *total += part * weight);
    }
    total
}

fn sharpen(sums: &Sums, texel: &mut [u8]) {
    let mean = |first: usize, channel: usize| sums[first + channel] / sums[first + 3];
    let (smooth, across) = (|channel| mean(0, channel), |channel| mean(8, channel) - mean(4, channel));
    let along: f32 = (0..3).map(|channel| (smooth(channel) - mean(4, channel)) * across(channel)).sum();
    let whole: f32 = (0..3).map(|channel| across(channel) * across(channel)).sum();
    let share = ((along + 0.5) / (whole + 1.0)).clamp(0.0, 1.0);
    let steep = (0.5 + (share - 0.5) * STEEPNESS).clamp(0.0, 1.0);
    let push = steep * steep * (3.0 - 2.0 * steep) - share;
    for (channel, level) in texel.iter_mut().enumerate() {
        *level = (smooth(channel) + push * across(channel) + 0.5) as u8;
    }
}
