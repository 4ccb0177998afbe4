//! The projection, and the one rounding rule.

use super::kernel::lanes::*;
use crate::camera::Camera;

/// A camera and a frame size. *Depth* is distance along `forward`; a ray's `direction` has a
/// depth of 1, so distances along rays are depths too, and there is no fisheye to correct.
#[derive(Clone, Copy)]
pub struct View {
    pub eye: [f64; 3],
    /// The fractions of `eye`, which are all that a texture needs, and keep more bits alone.
    pub eye_in_cell: [f32; 3],
    pub heading: f64,
    pub forward: [f64; 2],
    /// The pixels that one unit covers at a depth of 1.
    pub focal: f32,
    /// The row, with its fraction, whose pixel centres look level.
    pub level_row: f32,
    pub width: usize,
    pub height: usize,
}

/// The rays of sixteen neighbouring columns, seen from above.
#[derive(Clone, Copy)]
pub struct Rays<S: Isa> {
    /// How far right of `forward` each looks, for each unit of depth.
    pub offset: Floats<S>,
    pub direction: [Floats<S>; 2],
    /// The length of `direction`, which turns a depth into a distance.
    pub length: Floats<S>,
    /// That of the middle one of the columns that are on the frame.
    pub middle_length: f32,
}

impl View {
    pub fn new(camera: &Camera, width: usize, height: usize) -> Self {
        let camera = camera.tamed();
        let focal = width as f64 / 2.0 / libm::tan(camera.fov.to_radians() / 2.0);
        Self::sheared(&camera, width, height, focal, focal * libm::tan(camera.pitch.to_radians()))
    }

    /// A view with any focal length, and the horizon any number of pixels below the middle.
    pub fn sheared(camera: &Camera, width: usize, height: usize, focal: f64, shear: f64) -> Self {
        Self {
            eye: [camera.x, camera.y, camera.z],
            eye_in_cell: [camera.x, camera.y, camera.z].map(|at| at.fract() as f32),
            heading: camera.heading,
            forward: camera.forward(),
            focal: focal as f32,
            level_row: (height as f64 / 2.0 - 0.5 + shear) as f32,
            width,
            height,
        }
    }

    #[cfg_attr(optimized, inline(always))]
    pub fn right(&self) -> [f64; 2] {
        [-self.forward[1], self.forward[0]]
    }

    /// The rays of the columns from `first` on.
    #[cfg_attr(optimized, inline(always))]
    pub fn rays<S: Isa>(&self, simd: S, first: usize) -> Rays<S> {
        let offset = (simd.ramp() + (first as f32 + 0.5 - self.width as f32 / 2.0)) / self.focal;
        let length = (offset * offset + 1.0).sqrt();
        let middle_length = length[LANES.min(self.width - first) / 2];
        Rays { offset, direction: directions(self.forward, offset), length, middle_length }
    }

    /// How much a row's rays rise for each unit of depth.
    #[cfg_attr(optimized, inline(always))]
    pub fn rise(&self, row: i32) -> f32 {
        (self.level_row - row as f32) / self.focal
    }

    /// The first row whose pixel centre is at or below height `z`, where a unit covers `scale`
    /// pixels. Every edge is placed by this rule, so surfaces that meet leave no gap and no overlap.
    #[cfg_attr(optimized, inline(always))]
    pub fn row_at<S: Isa>(&self, z: f64, scale: Floats<S>) -> Floats<S> {
        (scale * ((self.eye[2] - z) as f32) + self.level_row).ceil()
    }

    /// The pixels that one unit covers at each depth.
    #[cfg_attr(optimized, inline(always))]
    pub fn scale<S: Isa>(&self, depth: Floats<S>) -> Floats<S> {
        depth.simd.floats(self.focal) / depth.max(Self::NEAREST)
    }

    /// The least depth. It keeps products finite where the eye touches a surface.
    pub const NEAREST: f32 = 1e-12;
}

/// `forward + right * offset`, as `[x, y]`.
#[cfg_attr(optimized, inline(always))]
pub fn directions<S: Isa>(forward: [f64; 2], offset: Floats<S>) -> [Floats<S>; 2] {
    let (east, south) = (forward[0] as f32, forward[1] as f32);
    [offset * -south + east, offset * east + south]
}
