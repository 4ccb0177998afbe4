//! Directions in a sky, and the two pictures that are made of a colour for each.

use crate::canvas::{Picture, opaque, paint};
use crate::math::{TAU, Vec3, atan2, cos, hypot, sin, vec3};

pub const STRIP: (u32, u32) = (512, 128);

/// A painting's shape, as `src/sky/painting.rs` reads it.
const WIDTH: u32 = 2048;
const ABOVE: f32 = 512.0;
const BELOW: f32 = 192.0;
const ROWS_PER_SLOPE: f32 = 256.0;
/// The rows under the horizon that are close enough together to need no filter.
const NEAR_ROWS: f32 = 40.0;

#[derive(Clone, Copy)]
pub struct Look {
    /// Radians clockwise from north.
    pub bearing: f32,
    /// The rise for each unit along the level.
    pub slope: f32,
}

impl Look {
    /// `direction` is east, up and north.
    pub fn along(direction: Vec3) -> Self {
        let slope = direction.y / hypot(direction.x, direction.z).max(1e-6);
        Self { bearing: atan2(direction.x, direction.z), slope }
    }

    pub fn direction(self) -> Vec3 {
        self.on_cylinder(1.0, 1.0).unit()
    }

    pub fn turned(self, by: f32) -> Self {
        Self { bearing: self.bearing + by, ..self }
    }

    pub fn raised(self, by: f32) -> Self {
        Self { slope: self.slope + by, ..self }
    }

    pub fn on_cylinder(self, radius: f32, height: f32) -> Vec3 {
        vec3(radius * sin(self.bearing), height * self.slope, radius * cos(self.bearing))
    }

    /// A place in the noise of a layer overhead. It recedes to the horizon as a ceiling does. Higher up it
    /// becomes a chimney, because looking up is a shear, which would draw a ceiling out into streaks.
    pub fn on_layer(self) -> Vec3 {
        let slope = self.slope.clamp(-0.05, 40.0);
        let radius = 1.5 / (1.0 + slope * slope * 0.004) + 1.5 / (slope + 0.17);
        Vec3 { y: 6.5 * libm::logf(1.0 + slope), ..self.on_cylinder(radius, 0.0) }
    }
}

pub fn strip(colour: impl Fn(Look) -> Vec3 + Sync) -> Picture {
    let (texel, horizon) = (TAU / STRIP.0 as f32, STRIP.1 as f32 / 2.0);
    paint(STRIP.0, STRIP.1, |x, y| {
        let at =
            |dx: f32, dy: f32| colour(Look { bearing: (x + dx) * texel, slope: (horizon - y - dy) * texel });
        let pair = |dx: f32, dy: f32| at(dx, dy).mix(at(-dx, -dy), 0.5);
        opaque(pair(0.35, 0.12).mix(pair(-0.12, 0.35), 0.5))
    })
}

pub fn painting(colour: impl Fn(Look) -> Vec3 + Sync) -> Picture {
    let at = |x: f32, y: f32| {
        let (rise, reach) = (ABOVE - y, if y < ABOVE { ABOVE } else { BELOW });
        let slope = rise / ROWS_PER_SLOPE / (1.0 - rise.abs() / reach).max(1e-3);
        colour(Look { bearing: x / WIDTH as f32 * TAU, slope })
    };
    paint(WIDTH, (ABOVE + BELOW) as u32, |x, y| {
        if y < ABOVE + NEAR_ROWS {
            return opaque(at(x, y));
        }
        // These rows are far apart, so a river would be a string of beads without a filter.
        let pair = |rows: f32| at(x, y - rows).mix(at(x, y + rows), 0.5);
        opaque(pair(0.2).mix(pair(0.6), 0.43).mix(pair(1.0), 0.2))
    })
}
