//! Light and fog at single points, for the kernels to step between.

use crate::math::{self, Point};
use crate::render::kernel::shade::Shade;
use crate::texture::Texture;
use crate::world::World;
use crate::world::illumination::{Aspect, Site};
use crate::world::lightmaps::{FULL, Facing};

/// Red, green and blue, as a [`Shade`]'s tint counts them.
pub type Light = [u32; 3];

/// How far apart light is looked up along a surface, in units. Its samples are a third apart.
pub const KNOT_DISTANCE: f64 = 0.3;

/// A frame's light and fog.
#[derive(Clone, Copy)]
pub struct Lighting<'w> {
    world: &'w World,
    is_fullbright: bool,
    fog: [u32; 3],
    fog_distance: f64,
}

/// The light on one surface.
#[derive(Clone, Copy)]
pub enum Source {
    Even(Light),
    Sampled(Sampled),
}

#[derive(Clone, Copy)]
pub struct Sampled {
    aspect: Aspect,
    /// Differs between aspects that can differ at one site.
    tag: u64,
}

/// The samples that a thread has used lately, in one frame.
pub struct LightCache {
    keys: Box<[Option<(Site, u64)>; Self::SIZE]>,
    /// With the channels 21 bits apart, one multiplication blends all three.
    samples: Box<[[u64; 16]; Self::SIZE]>,
    is_used: bool,
}

impl<'w> Lighting<'w> {
    pub fn new(world: &'w World, is_fullbright: bool) -> Self {
        let [red, green, blue, _] = crate::color::unpack(world.atmosphere.fog).map(u32::from);
        let fog_distance = if is_fullbright { 1e300 } else { world.atmosphere.fog_distance };
        Self { world, is_fullbright, fog: [red, green, blue], fog_distance }
    }

    pub fn source(&self, texture: &Texture, aspect: Aspect) -> Source {
        if self.is_fullbright || texture.sheet().glow {
            return Source::Even([Shade::ONE; 3]);
        }
        if let Some(light) = self.world.even_light(aspect) {
            return Source::Even(light.map(|channel| u32::from(channel) * (Shade::ONE / FULL as u32)));
        }
        let (height, facing) = match aspect {
            Aspect::Floor(z) => (z, [0, 0]),
            Aspect::Ceiling(z) => (z, [0, 1]),
            Aspect::Wall { plane, air } => {
                (air, Facing::normal(plane.normal).map(|part| u64::from(part as u16)))
            }
        };
        Source::Sampled(Sampled {
            aspect,
            tag: u64::from(height.to_bits()) << 32 | facing[0] << 16 | facing[1],
        })
    }

    /// The share of a surface that shows through the fog, in 65536ths.
    pub fn clarity(&self, distance: f64) -> u32 {
        (math::nearest(65536.0 * self.fog_distance / (self.fog_distance + distance)) as u32).min(1 << 16)
    }

    /// `opacity` is a tint.
    pub fn shade(&self, light: Light, clarity: u32, opacity: u32) -> Shade {
        let haze = |fog: u32| ((fog * Shade::LEVEL * ((1 << 16) - clarity)) >> 16) + Shade::LEVEL / 2;
        let tint = |light: u32| (light * clarity) >> 16;
        let (fog, tints) = (self.fog, [tint(light[0]), tint(light[1]), tint(light[2])]);
        Shade::new(tints, opacity, [haze(fog[0]), haze(fog[1]), haze(fog[2])])
    }
}

impl Default for LightCache {
    fn default() -> Self {
        fn filled<T: Clone, const N: usize>(item: T) -> Box<[T; N]> {
            vec![item; N].try_into().unwrap_or_else(|_| unreachable!("the lengths are the same"))
        }
        Self { keys: filled(None), samples: filled([0; 16]), is_used: false }
    }
}

impl LightCache {
    const SIZE: usize = 1024;
    /// Places are worked in 4096ths of a unit.
    const BITS: u32 = 12;

    /// Forgets the last frame, whose world may have been another.
    pub fn clear(&mut self) {
        if std::mem::take(&mut self.is_used) {
            self.keys.fill(None);
        }
    }

    /// The light at a point that is just in front of a surface. Only a wall's depends on `z`.
    pub fn at(&mut self, lighting: &Lighting, sampled: &Sampled, point: Point, z: f64) -> Light {
        let fixed = |at: f64| math::nearest(at * f64::from(1 << Self::BITS) - 0.5);
        let (x, y) = (fixed(point[0]), fixed(point[1]));
        let (a, b, unit) = match sampled.aspect {
            Aspect::Wall { plane, .. } => {
                ([x, y][plane.major_axis().index()], fixed(z), fixed(z) >> Self::BITS)
            }
            _ => (x, y, 0),
        };
        let cell = (x >> Self::BITS, y >> Self::BITS);
        let samples = self.samples(
            lighting.world,
            Site { cell, piece: lighting.world.piece_at(cell, point), unit },
            sampled,
        );

        let thirds = |at: i32| 3 * (at as usize % (1 << Self::BITS));
        let (a, b) = (thirds(a), thirds(b));
        let first = 4 * (a >> Self::BITS) + (b >> Self::BITS);
        let mix = |from: u64, to: u64, thirds: usize, bits: u32| {
            let weight = (thirds % (1 << Self::BITS)) as u64 >> (Self::BITS - bits);
            (from << bits).wrapping_add(to.wrapping_sub(from).wrapping_mul(weight))
        };
        let (near, far) = (
            mix(samples[first], samples[first + 4], a, 7),
            mix(samples[first + 1], samples[first + 5], a, 7),
        );
        let light = mix(near, far, b, 6);
        [42, 21, 0].map(|shift| u32::from((light >> (shift + 5)) as u16))
    }

    fn samples(&mut self, world: &World, site: Site, sampled: &Sampled) -> &[u64; 16] {
        let mixed =
            (site.cell.0 + 37 * site.cell.1 + 401 * site.unit) as u32 as u64 + 97 * u64::from(site.piece);
        let slot =
            mixed.wrapping_add(sampled.tag.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 54) as usize % Self::SIZE;
        if self.keys[slot] != Some((site, sampled.tag)) {
            self.fill(slot, world, site, sampled);
        }
        &self.samples[slot]
    }

    #[cold]
    fn fill(&mut self, slot: usize, world: &World, site: Site, sampled: &Sampled) {
        let spread =
            |[red, green, blue]: [u8; 3]| u64::from(red) << 42 | u64::from(green) << 21 | u64::from(blue);
        self.samples[slot] = world.samples(site, sampled.aspect).map(spread);
        (self.keys[slot], self.is_used) = (Some((site, sampled.tag)), true);
    }
}
