//! Turns a height field of materials into a lit, tileable texture.

use crate::canvas::{Picture, paint, translucent};
use crate::math::hypot;
use crate::noise::tiling;
use crate::palette::Ramp;

/// The side of a texture in pixels.
pub const SIZE: f32 = 64.0;

/// One pixel of a surface before it is lit.
#[derive(Clone, Copy)]
pub struct Texel {
    pub ramp: Ramp,
    /// The place on the ramp where the surface is flat and unshadowed.
    pub tone: f32,
    /// In pixels, towards the viewer.
    pub height: f32,
    pub opacity: f32,
    /// Whether it shines by itself and so ignores light and shadow.
    pub glows: bool,
}

impl Texel {
    pub fn new(ramp: Ramp, tone: f32, height: f32) -> Self {
        Self { ramp, tone, height, opacity: 1.0, glows: false }
    }

    pub fn glowing(ramp: Ramp, tone: f32, height: f32) -> Self {
        Self { glows: true, ..Self::new(ramp, tone, height) }
    }

    pub fn lightened(self, by: f32) -> Self {
        Self { tone: self.tone + by, ..self }
    }

    pub fn raised(self, by: f32) -> Self {
        Self { height: self.height + by, ..self }
    }

    pub fn with_opacity(self, opacity: f32) -> Self {
        Self { opacity, ..self }
    }

    /// Adds a domed rivet whose centre is (`dx`, `dy`) away.
    pub fn riveted(self, dx: f32, dy: f32, radius: f32, ramp: Ramp) -> Self {
        if hypot(dx, dy) > radius {
            return self;
        }
        Self::new(ramp, 0.6 - 0.13 * (dx + dy) / radius, self.height + 1.6)
    }
}

/// Two octaves of noise that tile with the texture.
pub fn mottle(x: f32, y: f32, cells: (i32, i32), seed: i32) -> f32 {
    tiling(x / SIZE, y / SIZE, cells, 2, seed)
}

/// Lights `surface` from the top left.
pub fn bake(surface: impl Fn(f32, f32) -> Texel + Sync) -> Picture {
    paint(SIZE as u32, SIZE as u32, |x, y| {
        let texel = surface(x, y);
        let drop = |dx: f32, dy: f32| {
            texel.height - surface((x + dx).rem_euclid(SIZE), (y + dy).rem_euclid(SIZE)).height
        };
        // Only the higher side of a step is shaded, so bevels stay one pixel wide.
        let edge = |dx, dy| drop(dx, dy).clamp(0.0, 1.5);
        let bevel = 0.13 * (edge(0.0, -1.0) - edge(0.0, 1.0)) + 0.09 * (edge(-1.0, 0.0) - edge(1.0, 0.0));
        let shadow = [1.0, 2.0, 3.0]
            .map(|reach| (-drop(-reach, -reach) - 0.8 * reach).clamp(0.0, 1.0))
            .into_iter()
            .fold(0.0, f32::max);
        let light = if texel.glows { 0.0 } else { bevel - 0.14 * shadow };
        translucent(texel.ramp.shade(texel.tone + light), texel.opacity)
    })
}
