//! The projection, and the one rounding rule.

use crate::camera::Camera;
use crate::math::{self, Point, dot, sub};

/// A camera and a frame size. *Depth* is distance along `forward`. A ray's direction has a depth
/// of 1, so distances along rays are depths too, and there is no fisheye to correct. *Scale* is
/// the pixels that one unit covers, which is `focal / depth`.
#[derive(Clone, Copy)]
pub struct View {
    pub eye: Point,
    pub eye_height: f64,
    pub heading: f64,
    pub forward: Point,
    pub right: Point,
    /// The scale at a depth of 1.
    pub focal: f64,
    /// The inverse of `focal`: the units that a pixel covers at a depth of 1.
    pub pixel: f64,
    /// The column and the row, with their fractions, whose pixel centres look straight ahead.
    pub middle_column: f64,
    pub level_row: f64,
    pub width: i32,
    pub height: i32,
}

impl View {
    pub fn new(camera: &Camera, width: usize, height: usize) -> Self {
        let camera = camera.tamed();
        let [focal, shear] = camera.lens(width);
        Self::sheared(&camera, width, height, focal, shear)
    }

    /// A view with any focal length, and the horizon any number of pixels below the middle.
    pub fn sheared(camera: &Camera, width: usize, height: usize, focal: f64, shear: f64) -> Self {
        /// People place eyes and walls on round numbers. Moved this far within its cell, the eye is on no edge,
        /// and no ray passes exactly through a corner, so neither needs a rule of its own.
        const NUDGE: Point = [1.732_050_8e-9, 1.236_068e-9];
        let inwards = |at: f64, by: f64| if at.rem_euclid(1.0) < 0.9 { at + by } else { at - by };
        let forward = camera.forward();
        Self {
            eye: [inwards(camera.x, NUDGE[0]), inwards(camera.y, NUDGE[1])],
            eye_height: camera.z,
            heading: camera.heading,
            forward,
            right: [-forward[1], forward[0]],
            focal,
            pixel: 1.0 / focal,
            middle_column: width as f64 / 2.0 - 0.5,
            level_row: height as f64 / 2.0 - 0.5 + shear,
            width: width as i32,
            height: height as i32,
        }
    }

    /// How far right of `forward` a column's rays go for each unit of depth.
    pub fn aside(&self, column: f64) -> f64 {
        (column - self.middle_column) * self.pixel
    }

    /// How much a row's rays rise for each unit of depth.
    pub fn rise(&self, row: i32) -> f64 {
        (self.level_row - f64::from(row)) * self.pixel
    }

    /// The point that is `aside` and `depth` as those are defined here.
    pub fn point(&self, aside: f64, depth: f64) -> Point {
        [0, 1].map(|axis| self.eye[axis] + depth * (self.forward[axis] + self.right[axis] * aside))
    }

    /// A point's units right of the view's axis, and its depth.
    pub fn relative(&self, point: Point) -> [f64; 2] {
        let offset = sub(point, self.eye);
        [dot(offset, self.right), dot(offset, self.forward)]
    }

    /// The first column whose rays pass right of a point, given as [`View::relative`] gives it.
    /// Its depth is positive.
    pub fn column(&self, [right, depth]: [f64; 2]) -> i32 {
        // Counted from the middle, where a ray may run along a wall, so that no bit of the nudge is lost.
        let (middle, half) = (self.width / 2, f64::from(self.width % 2) / 2.0);
        let past_middle = (self.focal * right / depth).clamp(-1e6, 1e6);
        (middle + math::nearest(past_middle + half)).max(0).min(self.width)
    }

    /// The row, with its fraction, of a height at some scale.
    pub fn row(&self, z: f64, scale: f64) -> f64 {
        self.level_row + (self.eye_height - z) * scale
    }
}

/// How far below its centre a pixel is tested, in rows. It keeps rounding from deciding a tie.
pub const ROW_BIAS: f64 = 1e-7;

/// The first row whose centre is at or below a place. Every edge is drawn by this rule, so
/// surfaces that meet leave no gap.
pub fn first_row(place: f64) -> i32 {
    math::nearest(place + (0.5 - ROW_BIAS))
}
