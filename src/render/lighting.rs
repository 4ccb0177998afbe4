//! Light and fog, worked out every few rows for a [`Shader`] to step between.

use super::kernel::lanes::*;
use super::kernel::shade::{self, RowShader, Shader, Tint};
use crate::color;
use crate::grid;
use crate::texture::Texture;
use crate::world::World;
use crate::world::ambient::Glow;
use crate::world::lightmaps::{Samples, Square};

/// A frame's ambient colour and fog.
#[derive(Clone, Copy)]
pub struct Air {
    pub fullbright: bool,
    ambient: [f32; 3],
    fog: u32,
    fog_distance: f32,
}

/// The light on one square of surface.
#[derive(Clone, Copy)]
pub enum Lighting<S: Isa> {
    Even(Tint<S>),
    /// In the form of [`Samples`].
    Sampled(Words<S>),
}

/// Light and fog on one screen row.
#[derive(Clone, Copy)]
pub struct Knot<S: Isa> {
    tint: Tint<S>,
    /// The share of the surface that shows through the fog, in 65536ths in both halves.
    clarity: Words<S>,
}

/// The share of ambient light that each way of facing gets, so that corners read without any lamp.
fn exposure(square: Square) -> f32 {
    match square {
        Square::Ground | Square::Roof => 1.0,
        Square::Ceiling => 0.8,
        Square::Flank(side, _) | Square::Leaf(side, _) => [0.92, 0.78, 1.0, 0.72][side as usize],
    }
}

impl Air {
    pub fn new(world: &World, fullbright: bool) -> Self {
        let atmosphere = world.atmosphere;
        let ambient = color::fractions(atmosphere.ambient);
        Self {
            fullbright,
            ambient,
            fog: atmosphere.fog & color::RGB,
            fog_distance: atmosphere.fog_distance as f32,
        }
    }

    /// Whether light has no effect on a texture.
    #[cfg_attr(optimized, inline(always))]
    pub fn ignores(&self, texture: &Texture) -> bool {
        self.fullbright || texture.sheet().glow
    }

    /// Ambient light alone, from 0 to 1 in each channel.
    #[cfg_attr(optimized, inline(always))]
    pub fn ambient_on(&self, square: Square, level: f32) -> [f32; 3] {
        self.ambient.map(|channel| channel * level * exposure(square))
    }

    /// Ambient and baked light together. On a vertical square, `glow` varies by its first index only.
    #[cfg_attr(optimized, inline(always))]
    pub fn on_square<S: Isa>(
        &self,
        simd: S,
        square: Square,
        glow: Glow,
        baked: Option<&Samples>,
    ) -> Lighting<S> {
        const T: f32 = 1.0 / 3.0;
        const A: [f32; LANES] = [0., 0., 0., 0., T, T, T, T, 2. * T, 2. * T, 2. * T, 2. * T, 1., 1., 1., 1.];
        const B: [f32; LANES] = [0., T, 2. * T, 1., 0., T, 2. * T, 1., 0., T, 2. * T, 1., 0., T, 2. * T, 1.];
        const MIDDLE: [f32; LANES] = [0., 0., 0., 0., 0., 1., 1., 0., 0., 1., 1., 0., 0., 0., 0., 0.];
        const MIDDLE_COLUMNS: [f32; LANES] = [0., 0., 0., 0., 1., 1., 1., 1., 1., 1., 1., 1., 0., 0., 0., 0.];
        let exposure = exposure(square);
        let mut level = simd.floats(glow.middle);
        if !glow.is_even() {
            let (a, b) = (Floats::load_array(simd, A), Floats::load_array(simd, B));
            let middle =
                if matches!(square, Square::Flank(..) | Square::Leaf(..)) { MIDDLE_COLUMNS } else { MIDDLE };
            let [first, last] = glow.corners;
            let (first, last) = (b * (first[1] - first[0]) + first[0], b * (last[1] - last[0]) + last[0]);
            level = first + (last - first) * a + Floats::load_array(simd, middle) * glow.excess();
        } else if baked.is_none() {
            return Lighting::even(simd, self.ambient_on(square, glow.middle));
        }
        let mut ambient = simd.ints(0);
        for channel in self.ambient {
            ambient = (ambient << 8) | whole(level * (channel * exposure * 128.0) + 0.5, 0.0, 255.0);
        }
        let baked = Words::load_array_ref(simd, baked.unwrap_or(&[0; LANES]));
        Lighting::Sampled(ambient.to_bytes().saturating_add(baked.to_bytes()).bitcast())
    }

    /// The light on something that stands at a point: that on the floor or roof beneath it.
    pub fn at_point(&self, world: &World, [x, y, z]: [f64; 3]) -> [f32; 3] {
        let [column, row] = grid::Area::around([x, y], 0.0).clamped(world.terrain.bounds()).min;
        let (east, south) =
            (((x - f64::from(column)) as f32).clamp(0.0, 1.0), ((y - f64::from(row)) as f32).clamp(0.0, 1.0));
        let on_roof =
            world.terrain.at_rest(column, row).is_some_and(|block| block.has_slab() && z >= block.top.into());
        let level =
            if on_roof { world.ambient.outdoors } else { world.ambient.glow(column, row).at(east, south) };
        let baked = world
            .lightmaps(column, row)
            .iter()
            .find(|map| map.square == if on_roof { Square::Roof } else { Square::Ground });
        let baked = color::fractions(baked.map_or(0, |map| map.at(east, south)));
        [0, 1, 2].map(|channel| self.ambient[channel] * level + baked[channel] * (255.0 / 128.0))
    }

    /// `place` is on the square, as for [`Samples`] but from 0 to 1, and `distance` is from the eye.
    #[cfg_attr(optimized, inline(always))]
    pub fn knot<S: Isa>(
        &self,
        lighting: &Lighting<S>,
        place: [Floats<S>; 2],
        distance: Floats<S>,
    ) -> Knot<S> {
        let simd = distance.simd;
        let tint = match *lighting {
            Lighting::Even(tint) => tint,
            Lighting::Sampled(samples) => interpolate(samples, place),
        };
        if self.fullbright {
            return Knot { tint, clarity: simd.words(u32::MAX) };
        }
        let clarity = twice(whole(
            simd.floats(self.fog_distance * 65535.0) / (distance + self.fog_distance),
            0.0,
            65535.0,
        ));
        Knot { tint: tint.scaled(clarity), clarity }
    }

    /// Shades from one knot to another that is `rows` below. Texels keep `opacity` of their alpha.
    #[cfg_attr(optimized, inline(always))]
    pub fn shader<S: Isa>(&self, mut from: Knot<S>, mut to: Knot<S>, rows: i32, opacity: f32) -> Shader<S> {
        let alpha = ((opacity * Tint::<S>::ONE) as u32) << 16;
        from.tint.alpha_green |= alpha;
        to.tint.alpha_green |= alpha;
        let clarity = ((from.clarity >> 1) & 0x7fff_7fff) + ((to.clarity >> 1) & 0x7fff_7fff);
        Shader::new(from.tint, to.tint, rows as u32, self.haze(clarity))
    }

    /// Shades sixteen rows, each at its own `distance`, under one even light of at most 1.
    #[cfg_attr(optimized, inline(always))]
    pub fn row_shader<S: Isa>(&self, light: Tint<S>, distance: Floats<S>) -> RowShader {
        let Knot { tint, clarity } = self.knot(&Lighting::Even(light), [distance; 2], distance);
        RowShader::new(tint, self.haze(clarity))
    }

    /// The fog's share of a pixel.
    #[cfg_attr(optimized, inline(always))]
    fn haze<S: Isa>(&self, clarity: Words<S>) -> Words<S> {
        let simd = clarity.simd;
        simd.mul_high(simd.words(self.fog & 0xff_00ff), !clarity)
            | (simd.mul_high(simd.words(self.fog & 0xff00), !clarity) & 0xff00)
    }
}

impl<S: Isa> Lighting<S> {
    /// Each channel is from 0 to 2.
    #[cfg_attr(optimized, inline(always))]
    pub fn even(simd: S, light: [f32; 3]) -> Self {
        Self::Even(Tint::even(simd, light))
    }
}

/// Blends the four samples around each lane's place.
#[cfg_attr(optimized, inline(always))]
fn interpolate<S: Isa>(samples: Words<S>, [a, b]: [Floats<S>; 2]) -> Tint<S> {
    let simd = samples.simd;
    let (a, b) = (whole(a * 768.0, 0.0, 767.0), whole(b * 768.0, 0.0, 767.0));
    let (first, across) = ((((a >> 8) << 2) + (b >> 8)).cast_unsigned(), (a & 255) >> 1);
    let near = simd.mix(simd.lookup(samples, first), simd.lookup(samples, first + 4), across);
    let far = simd.mix(simd.lookup(samples, first + 1), simd.lookup(samples, first + 5), across);
    shade::mix_wide(near, far, twice(b & 255))
}
