//! Fills the directions that meet no triangle: the rim's colours, blurring and fading into their mean.

use std::collections::BTreeMap;

use image::{Rgb, RgbImage};
use rayon::prelude::*;

use crate::sky::cube;

/// The rim is gathered, and the fade worked out, on this many squares along a face.
const SQUARES: usize = 64;
/// The most parts of the rim that are weighed.
const PARTS: usize = 2048;
/// The distance from the rim, in radians, at which only its mean colour is left.
const REACH: f32 = 0.45;

pub struct Face {
    pub image: RgbImage,
    /// For each texel, in rows.
    pub is_drawn: Vec<bool>,
}

/// A stretch of the rim: its direction, and its mean colour.
type Part = ([f32; 3], [f32; 3]);

fn direction(face: usize, across: f32, down: f32) -> [f32; 3] {
    let (s, t) = (2.0 * across - 1.0, 2.0 * down - 1.0);
    cube::point(face, s, t, 1.0).map(|part| part / (s * s + t * t + 1.0).sqrt())
}

/// `None` if nothing is drawn at all.
pub fn filled(mut faces: Vec<Face>) -> Option<[RgbImage; 6]> {
    if faces.iter().any(|face| face.is_drawn.contains(&false)) {
        let rim = Some(rim(&faces)).filter(|rim| !rim.is_empty())?;
        faces.par_iter_mut().enumerate().for_each(|(number, face)| fill(number, face, &rim));
    }
    faces.into_iter().map(|face| face.image).collect::<Vec<_>>().try_into().ok()
}

/// The drawn texels that have an undrawn neighbour.
fn rim(faces: &[Face]) -> Vec<Part> {
    let side = faces[0].image.width();
    let is_drawn = |(face, x, y): (usize, u32, u32)| faces[face].is_drawn[(y * side + x) as usize];
    let mut sums = BTreeMap::<_, [f32; 6]>::new();
    for (number, face) in faces.iter().enumerate() {
        for (x, y, &Rgb([red, green, blue])) in face.image.enumerate_pixels() {
            let is_open = |&(dx, dy): &(i32, i32)| {
                let (x, y) = (x.wrapping_add_signed(dx), y.wrapping_add_signed(dy));
                let is_here = x < side && y < side;
                !is_drawn(if is_here {
                    (number, x, y)
                } else {
                    cube::fold(number, x as i32, y as i32, side as i32)
                })
            };
            if is_drawn((number, x, y)) && [(1, 0), (-1, 0), (0, 1), (0, -1)].iter().any(is_open) {
                let sum =
                    sums.entry((number, y * SQUARES as u32 / side, x * SQUARES as u32 / side)).or_default();
                let terms = [1.0, x as f32 + 0.5, y as f32 + 0.5, red.into(), green.into(), blue.into()];
                sum.iter_mut().zip(terms).for_each(|(sum, term)| *sum += term);
            }
        }
    }
    let part = |(&(face, ..), sum): (&(usize, u32, u32), &[f32; 6])| {
        let [_, x, y, color @ ..] = sum.map(|term| term / sum[0]);
        (direction(face, x / side as f32, y / side as f32), color)
    };
    sums.iter().step_by(sums.len() / PARTS + 1).map(part).collect()
}

/// Near the rim the nearest parts outweigh the rest, and further out ever more of them count.
fn faded(rim: &[Part], at: [f32; 3]) -> [f32; 3] {
    let (mut near, mut mean, mut total, mut least) = ([0.0; 3], [0.0; 3], 0.0, f32::MAX);
    for (place, color) in rim {
        let squared = (0..3).map(|axis| (place[axis] - at[axis]) * (place[axis] - at[axis])).sum::<f32>();
        let weight = 1.0 / ((squared + 1e-5) * (squared + 1e-5));
        (total, least) = (total + weight, least.min(squared));
        for channel in 0..3 {
            near[channel] += color[channel] * weight;
            mean[channel] += color[channel] / rim.len() as f32;
        }
    }
    let left = (1.0 - least.sqrt() / REACH).max(0.0);
    [0, 1, 2].map(|channel| mean[channel] + (near[channel] / total - mean[channel]) * left * left)
}

/// The squares' corners lie on the face's edges, so neighbouring faces agree there.
fn fill(number: usize, Face { image, is_drawn }: &mut Face, rim: &[Part]) {
    let (scale, mut corners) = (SQUARES as f32 / image.width() as f32, [[None; SQUARES + 1]; SQUARES + 1]);
    for ((x, y, texel), _) in image.enumerate_pixels_mut().zip(&*is_drawn).filter(|(_, is_drawn)| !**is_drawn)
    {
        let (x, y, mut color) = ((x as f32 + 0.5) * scale, (y as f32 + 0.5) * scale, [0.5; 3]);
        for (dx, dy) in [(0, 0), (1, 0), (0, 1), (1, 1)] {
            let (column, row) = (x as usize + dx, y as usize + dy);
            let share = (1.0 - (x - column as f32).abs()) * (1.0 - (y - row as f32).abs());
            let corner: &[f32; 3] = corners[row][column].get_or_insert_with(|| {
                faded(rim, direction(number, column as f32 / SQUARES as f32, row as f32 / SQUARES as f32))
            });
            color.iter_mut().zip(corner).for_each(|(level, part)| *level += part * share);
        }
        *texel = Rgb([color[0] as u8, color[1] as u8, color[2] as u8]);
    }
}
