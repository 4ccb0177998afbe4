//! Enlarging a sky so that its edges stay sharp and lose their steps.
//!
//! A cubic spline through the texels has smooth contours, but blurs across them. So each new texel
//! is a second mean of the same neighbours, in which those that are like the spline's colour count
//! for most. Edges then lie along the spline's contours, while gradients stay smooth.

use image::{Rgb, RgbImage};

use super::rotated::Rotated;
use super::texels::{Texels, unpack};

/// The most texels that an enlarged sky has, and the most that each old one becomes along a side.
const MOST_TEXELS: u32 = 4 << 20;
const MOST_FACTOR: u32 = 5;
/// The squared distance between two colours below which they count as alike.
const ALIKE: f32 = 60.0;

/// There is none if the sky is large already.
pub fn enlarge(texels: &Texels) -> Option<Texels> {
    let (images, (width, height)) = (texels.images(), texels.size());
    let factor = (MOST_TEXELS / (width * height) / images.len() as u32).isqrt().min(MOST_FACTOR);
    (factor > 1).then(|| Texels::new(texels.layout(), |number| enlarged(&images[number], factor)))
}

fn enlarged(image: &Rotated, factor: u32) -> RgbImage {
    let mut large = RgbImage::new(image.width * factor, image.height * factor);
    // A new texel's four neighbours on one axis start 2 or 1 before the old texel that holds it.
    let phases: Vec<(usize, [f32; 4])> = (0..factor)
        .map(|phase| {
            let place = (phase as f32 + 0.5) / factor as f32 + 0.5;
            (place as usize, spline(place.fract()))
        })
        .collect();
    for (x, y) in (0..image.height).flat_map(|y| (0..image.width).map(move |x| (x, y))) {
        let around: [[[f32; 3]; 5]; 5] = std::array::from_fn(|j| {
            std::array::from_fn(|i| {
                unpack(image.texel(x as i32 + i as i32 - 2, y as i32 + j as i32 - 2)).0.map(f32::from)
            })
        });
        for (down, (top, rows)) in (0..).zip(&phases) {
            for (across, (left, columns)) in (0..).zip(&phases) {
                let near = [0, 1, 2]
                    .map(|channel| std::array::from_fn(|n| around[top + n / 4][left + n % 4][channel]));
                let color = sharp_mean(&near, std::array::from_fn(|n| rows[n / 4] * columns[n % 4]));
                large.put_pixel(
                    x * factor + across,
                    y * factor + down,
                    Rgb(color.map(|level| (level + 0.5) as u8)),
                );
            }
        }
    }
    large
}

/// The weights of a cubic B-spline, at a place between its two middle points.
fn spline(place: f32) -> [f32; 4] {
    let outer = |t: f32| t * t * t / 6.0;
    let inner = |t: f32| (3.0 * t * t * t - 6.0 * t * t + 4.0) / 6.0;
    [outer(1.0 - place), inner(place), inner(1.0 - place), outer(place)]
}

/// `near` has sixteen texels by channel.
fn sharp_mean(near: &[[f32; 16]; 3], weights: [f32; 16]) -> [f32; 3] {
    // Four sums side by side make a vector.
    let sum = |all: [f32; 16]| (0..4).map(|n| all[n] + all[n + 4] + (all[n + 8] + all[n + 12])).sum::<f32>();
    let mean = |weights: [f32; 16]| {
        let total = sum(weights);
        near.each_ref().map(|levels| sum(std::array::from_fn(|n| levels[n] * weights[n])) / total)
    };
    let smooth = mean(weights);
    mean(std::array::from_fn(|n| {
        let gaps = [0, 1, 2].map(|channel| near[channel][n] - smooth[channel]);
        let unlikeness = gaps[0] * gaps[0] + gaps[1] * gaps[1] + gaps[2] * gaps[2] + ALIKE;
        weights[n] / (unlikeness * unlikeness)
    }))
}
