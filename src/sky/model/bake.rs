//! Draws a model's triangles onto the six faces of a cube around the eye.
//!
//! A direction is a sum of a triangle's three corners, and meets it where no corner's weight is
//! negative. The weights are linear across a face, so each row's span is solved for, with no clipping.

use std::f64::consts::PI;
use std::ops::Range;

use image::RgbImage;
use rayon::prelude::*;

use super::gaps::{self, Face};
use super::mesh::Triangle;
use super::skins::Skin;
use crate::sky::cube;

/// The side of a face, for any model but an upright box.
const SIDES: (f64, f64) = (512.0, 2048.0);
/// The texels and rows that one face may test, for each texel that it has.
const OVERDRAW: usize = 64;
/// How far a weight may fall below 0, so that rounding opens no crack between two triangles.
const SLACK: f64 = 1e-9;

type Vector = [f64; 3];

fn dot(a: Vector, b: Vector) -> f64 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

fn cross(a: Vector, b: Vector) -> Vector {
    [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]]
}

pub fn cube(triangles: &[Triangle], skins: &[Skin]) -> Result<[RgbImage; 6], String> {
    let eye = eye(triangles);
    let seen: Vec<[Vector; 3]> =
        triangles.iter().map(|it| it.corners.map(|[x, y, z]| [x - eye[0], y - eye[1], z - eye[2]])).collect();
    let side = side(triangles, &seen, skins);
    let faces: Option<Vec<Face>> =
        (0..6).into_par_iter().map(|face| draw(face, side, triangles, &seen, skins)).collect();
    let faces = faces.ok_or(format!("has triangles that overlap more than the limit of {OVERDRAW} times"))?;
    gaps::filled(faces).ok_or_else(|| "shows nothing from its middle, where a sky is seen from".into())
}

/// The origin, or the middle of the bounds if that is outside them.
fn eye(triangles: &[Triangle]) -> Vector {
    let bounds = [0, 1, 2].map(|axis| {
        let places = triangles.iter().flat_map(|triangle| triangle.corners).map(|corner| corner[axis]);
        places.fold((f64::MAX, f64::MIN), |(low, high), place| (low.min(place), high.max(place)))
    });
    // A dome's rim lies at 0 only to within the digits that were written.
    let is_inside = bounds.iter().all(|(low, high)| low.max(-high) <= (high - low) * 1e-4);
    bounds.map(|(low, high)| if is_inside { 0.0 } else { low.midpoint(high) })
}

/// Enough texels to keep the textures' detail. A box's own texels become the cube's.
fn side(triangles: &[Triangle], seen: &[[Vector; 3]], skins: &[Skin]) -> usize {
    let (mut texels, mut steradians, mut densest) = (0.0, 0.0, 1.0_f64);
    for (Triangle { uvs: [p, q, r], material, .. }, &[a, b, c]) in triangles.iter().zip(seen) {
        let share = ((q[0] - p[0]) * (r[1] - p[1]) - (q[1] - p[1]) * (r[0] - p[0])).abs() / 2.0;
        let (width, height) = skins[*material].image.dimensions();
        let [far_a, far_b, far_c] = [a, b, c].map(|corner| dot(corner, corner).sqrt());
        let spread = far_a * far_b * far_c + dot(a, b) * far_c + dot(a, c) * far_b + dot(b, c) * far_a;
        steradians += 2.0 * libm::atan2(dot(a, cross(b, c)).abs(), spread);
        texels += share * f64::from(width) * f64::from(height);
        densest = densest.max((2.0 * share).sqrt() * f64::from(width.max(height)));
    }
    let half = seen[0][0][0].abs();
    if seen.as_flattened().as_flattened().iter().all(|place| (place.abs() - half).abs() <= half * 1e-4) {
        return densest.round().min(crate::limits::CUBE_SIDE.into()) as usize;
    }
    (texels / 6.0 * 4.0 * PI / steradians).sqrt().max(SIDES.0).min(SIDES.1) as usize
}

/// A triangle as one face sees it.
struct Projection {
    /// For each corner, what `[s, t, 1]` is multiplied by to give its weight. Their sum is 1 / depth.
    weights: [Vector; 3],
    /// The least and the most `t` that it reaches.
    reach: [f64; 2],
}

impl Projection {
    fn new(face: usize, corners: [Vector; 3]) -> Option<Self> {
        let axes =
            [[1., 0., 0.], [0., 1., 0.], [0., 0., 1.]].map(|[s, t, depth]| cube::point(face, s, t, depth));
        let corners @ [a, b, c] = corners.map(|corner| axes.map(|axis| dot(axis, corner)));
        let is_beyond = |edge: Vector| corners.iter().all(|&corner| dot(edge, corner) < 0.0);
        let volume = dot(a, cross(b, c));
        if !volume.is_normal()
            || [[1., 0., 1.], [-1., 0., 1.], [0., 1., 1.], [0., -1., 1.]].into_iter().any(is_beyond)
        {
            return None;
        }
        let weights = [cross(b, c), cross(c, a), cross(a, b)].map(|weight| weight.map(|part| part / volume));
        let [p, q, r] = corners.map(|[_, t, depth]| t / depth);
        let is_ahead = corners.iter().all(|corner| corner[2] > 0.0);
        Some(Self { weights, reach: if is_ahead { [p.min(q).min(r), p.max(q).max(r)] } else { [-1.0, 1.0] } })
    }

    /// The least and the most `s` that it covers at `t`.
    fn span(&self, t: f64) -> [f64; 2] {
        self.weights.iter().fold([-1.0, 1.0], |[low, high]: [f64; 2], &[slope, down, level]| {
            let start = down * t + level + SLACK * (slope.abs() + down.abs() + level.abs());
            match slope {
                0.0 if start < 0.0 => [1.0, -1.0],
                0.0 => [low, high],
                0.0.. => [low.max(-start / slope), high],
                _ => [low, high.min(-start / slope)],
            }
        })
    }
}

/// `None` if it is too much work.
fn draw(
    face: usize,
    side: usize,
    triangles: &[Triangle],
    seen: &[[Vector; 3]],
    skins: &[Skin],
) -> Option<Face> {
    let place = |index: usize| (2 * index + 1) as f64 / side as f64 - 1.0;
    let within = |[low, high]: [f64; 2]| -> Range<usize> {
        let index = |place: f64| (place + 1.0) * side as f64 / 2.0 - 0.5;
        index(low - SLACK).ceil() as usize..((index(high + SLACK) + 1.0) as usize).min(side)
    };
    let mut nearness = vec![0.0; side * side];
    let mut hits = vec![(0, [0.0_f32; 2]); side * side];
    let mut allowance = OVERDRAW * side.max(SIDES.0 as usize).pow(2);
    for (number, &corners) in (0_u32..).zip(seen) {
        let Some(projection) = Projection::new(face, corners) else { continue };
        for row in within(projection.reach) {
            let columns = within(projection.span(place(row)));
            allowance = allowance.checked_sub(1 + columns.len())?;
            for column in columns {
                let (direction, [a, b, c]) = ([place(column), place(row), 1.0], projection.weights);
                let (b, c, near) = (dot(b, direction), dot(c, direction), dot(a, direction));
                let (offset, near) = (row * side + column, near + b + c);
                if near as f32 > nearness[offset] {
                    (nearness[offset], hits[offset]) =
                        (near as f32, (number, [(b / near) as f32, (c / near) as f32]));
                }
            }
        }
    }
    let image = RgbImage::from_fn(side as u32, side as u32, |x, y| {
        let (number, [b, c]) = hits[y as usize * side + x as usize];
        let Triangle { uvs: [p, q, r], material, .. } = triangles[number as usize];
        let along =
            |axis: usize| p[axis] + (q[axis] - p[axis]) * f64::from(b) + (r[axis] - p[axis]) * f64::from(c);
        skins[material].color([along(0), along(1)])
    });
    Some(Face { image, is_drawn: nearness.into_iter().map(|near| near > 0.0).collect() })
}
