//! Vectors, easing and flat distance functions.
//!
//! Transcendental functions come from `libm`, because the platform's own may
//! round differently and the art must be the same on every computer.

use std::ops::{Add, Mul, Sub};

pub use libm::{atan2f as atan2, cosf as cos, expf as exp, sinf as sin};
pub use std::f32::consts::{PI, TAU};

/// A point or a direction in space, or a colour with channels from 0 to 255.
#[derive(Clone, Copy)]
pub struct Vec3 {
    pub x: f32,
    pub y: f32,
    pub z: f32,
}

pub const fn vec3(x: f32, y: f32, z: f32) -> Vec3 {
    Vec3 { x, y, z }
}

impl Vec3 {
    pub fn dot(self, other: Self) -> f32 {
        self.x * other.x + self.y * other.y + self.z * other.z
    }

    pub fn length(self) -> f32 {
        self.dot(self).sqrt()
    }

    pub fn unit(self) -> Self {
        self * (1.0 / self.length().max(1e-9))
    }

    pub fn mix(self, other: Self, amount: f32) -> Self {
        self + (other - self) * amount
    }

    /// Turns anticlockwise as seen from above.
    pub fn yawed(self, angle: f32) -> Self {
        let (s, c) = (sin(angle), cos(angle));
        vec3(self.x * c + self.z * s, self.y, self.z * c - self.x * s)
    }

    /// Tips the top towards +z.
    pub fn pitched(self, angle: f32) -> Self {
        let (s, c) = (sin(angle), cos(angle));
        vec3(self.x, self.y * c - self.z * s, self.z * c + self.y * s)
    }
}

impl Add for Vec3 {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        vec3(self.x + other.x, self.y + other.y, self.z + other.z)
    }
}

impl Sub for Vec3 {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        vec3(self.x - other.x, self.y - other.y, self.z - other.z)
    }
}

impl Mul<f32> for Vec3 {
    type Output = Self;
    fn mul(self, factor: f32) -> Self {
        vec3(self.x * factor, self.y * factor, self.z * factor)
    }
}

pub fn mix(from: f32, to: f32, amount: f32) -> f32 {
    from + (to - from) * amount
}

/// Eases from 0 at `from` to 1 at `to`; `from` may be the larger.
pub fn smoothstep(from: f32, to: f32, value: f32) -> f32 {
    let t = ((value - from) / (to - from)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

pub fn hypot(x: f32, y: f32) -> f32 {
    (x * x + y * y).sqrt()
}

/// The signed distance from `value` to the nearest multiple of `period`.
pub fn repeat(value: f32, period: f32) -> f32 {
    value - (value / period).round() * period
}

/// The distance from a point to a chain of line segments.
pub fn to_stroke(x: f32, y: f32, points: &[(f32, f32)]) -> f32 {
    let to_segment = |ends: &[(f32, f32)]| {
        let (px, py) = (x - ends[0].0, y - ends[0].1);
        let (dx, dy) = (ends[1].0 - ends[0].0, ends[1].1 - ends[0].1);
        let along = ((px * dx + py * dy) / (dx * dx + dy * dy)).clamp(0.0, 1.0);
        hypot(px - dx * along, py - dy * along)
    };
    points.windows(2).map(to_segment).fold(f32::MAX, f32::min)
}
