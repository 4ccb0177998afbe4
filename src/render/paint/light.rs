//! The light at single points of a surface, for the kernels to step between.

use crate::color;
use crate::math::{self, Plane, Point};
use crate::render::kernel::shade::{self, Tint};
use crate::texture::Texture;
use crate::world::World;
use crate::world::illumination::{Aspect, Site};
use crate::world::lightmaps::{FULL, Facing};

/// How far apart light is looked up along a surface, in units. Its samples are a third apart.
pub const KNOT_DISTANCE: f64 = 0.33;

/// The bits of fraction in a [`FixedPoint`], which leaves room for the largest grid and its edge.
const FRACTION: u32 = 18;

/// A coordinate in fixed point.
pub type FixedPoint = i32;

pub fn place(at: f64) -> FixedPoint {
    math::nearest(at * f64::from(1 << FRACTION) - 0.5)
}

/// The light on one surface: what is the same all over it at any one depth, and what differs from place to place.
#[derive(Clone, Copy)]
pub struct SurfaceLight<'w> {
    even: Even,
    pub sampled: Option<Sampled<'w>>,
}

#[derive(Clone, Copy)]
enum Even {
    Steady(Tint),
    /// The 32nds that it loses far away, and its colour at full brightness.
    Diminishing(f32, [f32; 3]),
}

#[derive(Clone, Copy)]
pub struct Sampled<'w> {
    world: &'w World,
    aspect: Aspect,
    /// Differs between aspects that can differ at one site, in all its bits.
    tag: u64,
}

/// The samples that a thread has used lately, in one frame.
pub struct LightCache {
    /// A site and a tag. A level site in a whole cell has no piece, and is found without asking for one.
    /// It is no array, since wasm compares those a byte at a time.
    keys: Box<[(u64, u64); Self::SIZE]>,
    /// With the channels 21 bits apart, one multiplication blends all three.
    samples: Box<[[u64; 16]; Self::SIZE]>,
    /// Whether all sixteen are the same.
    are_even: Box<[bool; Self::SIZE]>,
    is_used: bool,
}

/// A vertical line just before a wall, which is where one screen column takes its light.
#[derive(Clone, Copy, Default)]
pub struct Plumb {
    /// Its cell and its piece, as a key has them.
    site: u64,
    /// Its place on the wall's major axis.
    along: FixedPoint,
}

/// Where a site's parts start, after its column and its row.
const UNIT_SHIFT: u32 = 28;
const PIECE_SHIFT: u32 = 46;

/// Multiplying by it spreads each bit over those above.
const SCATTER: u64 = 0x9e37_79b9_7f4a_7c15;

impl<'w> SurfaceLight<'w> {
    /// Without a world to light it, a surface shows its plain texels. `level` is the light of its
    /// sector, if that diminishes with distance.
    pub fn new(world: Option<&'w World>, texture: &Texture, aspect: Aspect, level: Option<f32>) -> Self {
        let Some(world) = world.filter(|_| !texture.sheet().glow) else {
            return Self::steady(shade::tint([shade::ONE; 3]));
        };
        let even = match level {
            Some(level) => Even::diminishing(level, aspect, world.atmosphere.ambient),
            None => match world.even_light(aspect) {
                Some(light) => return Self::of_levels(light),
                None => Even::Steady([0; 2]),
            },
        };
        if level.is_some() && world.lights.are_dark() {
            return Self { even, sampled: None };
        }
        let (height, facing) = match aspect {
            Aspect::Floor(z) => (z, [0, 0]),
            Aspect::Ceiling(z) => (z, [0, 1]),
            Aspect::Slope { plane, is_ceiling } => {
                let [east, south] = plane.gradient.map(|part| u64::from((part as f32).to_bits()));
                (
                    plane.offset as f32,
                    [east.wrapping_mul(SCATTER) >> 16 | 1, south << 1 | u64::from(is_ceiling)],
                )
            }
            Aspect::Wall { plane, air } => {
                (air, Facing::normal(plane.normal).map(|part| u64::from(part as u16)))
            }
        };
        let tag = (u64::from(height.to_bits()) << 32 ^ facing[0] << 16 ^ facing[1]).wrapping_mul(SCATTER);
        Self { even, sampled: Some(Sampled { world, aspect, tag }) }
    }

    pub fn steady(light: Tint) -> Self {
        Self { even: Even::Steady(light), sampled: None }
    }

    fn of_levels(light: [u8; 3]) -> Self {
        Self::steady(shade::tint(light.map(|channel| u32::from(channel) * (shade::ONE / FULL as u32))))
    }

    /// Beyond the map there are no samples.
    pub fn outdoors_if(self, is_beyond: bool) -> Self {
        match self.sampled {
            Some(Sampled { world, aspect, .. }) if is_beyond => Self::of_levels(world.outdoor_light(aspect)),
            _ => self,
        }
    }

    pub fn diminishes(&self) -> bool {
        matches!(self.even, Even::Diminishing(..))
    }

    /// The part that is not sampled, at a depth.
    pub fn even(&self, depth: impl FnOnce() -> f64) -> Tint {
        /// The 32nds that a surface gains at a depth of 1, and at most.
        const GAIN: [f64; 2] = [20.0, 23.5];
        match self.even {
            Even::Steady(light) => light,
            Even::Diminishing(loss, color) => {
                let loss = f64::from(loss) - math::lesser(GAIN[0] / depth(), GAIN[1]);
                let share = 1.0 - math::lesser(math::greater(loss, 0.0), 31.0) / 32.0;
                shade::tint(color.map(|channel| math::nearest(f64::from(channel) * share) as u32))
            }
        }
    }
}

impl Even {
    /// Walls that run along an axis are a sixteenth darker or brighter, so that corners read.
    fn diminishing(level: f32, aspect: Aspect, color: u32) -> Self {
        let contrast = match aspect {
            Aspect::Wall { plane: Plane { normal: [0.0, _], .. }, .. } => -1.0,
            Aspect::Wall { plane: Plane { normal: [_, 0.0], .. }, .. } => 1.0,
            _ => 0.0,
        };
        let loss = 4.0 * (15.0 - (16.0 * level + contrast).max(0.0));
        Self::Diminishing(loss, color::fractions(color).map(|channel| channel * shade::ONE as f32))
    }
}

/// Two lights together. Samples leave room for the light that diminishes.
#[inline]
pub fn sum(one: Tint, other: Tint) -> Tint {
    [one[0].wrapping_add(other[0]), one[1].wrapping_add(other[1])]
}

impl Plumb {
    /// The one through a point. It is likely to be in the same piece as `beside`.
    #[inline]
    pub fn new(sampled: &Sampled, wall: Plane, point: Point, beside: &Self) -> Self {
        let (point, guess) = (point.map(place), (beside.site >> PIECE_SHIFT).saturating_sub(1) as u32);
        let piece = sampled.world.piece_before(wall, cell(point), within(point), guess);
        Self {
            site: site(point) | u64::from(piece + 1) << PIECE_SHIFT,
            along: point[wall.major_axis().index()],
        }
    }
}

fn cell([x, y]: [FixedPoint; 2]) -> (i32, i32) {
    (x >> FRACTION, y >> FRACTION)
}

fn within(point: [FixedPoint; 2]) -> Point {
    point.map(|at| (f64::from(at & ((1 << FRACTION) - 1)) + 0.5) / f64::from(1 << FRACTION))
}

fn site(point: [FixedPoint; 2]) -> u64 {
    let [x, y] = point.map(|at| u64::from(at as u32 >> FRACTION));
    x | y << (32 - FRACTION)
}

/// A height in 4096ths of a unit. It needs more whole bits than a place has.
fn fine(z: f64) -> i32 {
    math::nearest(z * 4096.0 - 0.5)
}

impl Default for LightCache {
    fn default() -> Self {
        Self {
            keys: Box::new([Self::UNUSED; _]),
            samples: bytemuck::zeroed_box(),
            are_even: Box::new([false; _]),
            is_used: false,
        }
    }
}

impl LightCache {
    const SIZE: usize = 1024;
    const UNUSED: (u64, u64) = (u64::MAX, u64::MAX);

    /// Forgets the last frame, whose world may have been another.
    pub fn clear(&mut self) {
        if std::mem::take(&mut self.is_used) {
            self.keys.fill(Self::UNUSED);
        }
    }

    /// The light at a point of a level surface.
    #[inline]
    pub fn on_flat(&mut self, sampled: &Sampled, point @ [x, y]: [FixedPoint; 2]) -> Tint {
        let mut slot = Self::slot(site(point), sampled);
        if self.keys[slot] != (site(point), sampled.tag) {
            slot = self.find_level(sampled, point);
        }
        blend(&self.samples[slot % Self::SIZE], x, y)
    }

    /// The light at a height on a wall.
    #[inline]
    pub fn on_wall(&mut self, sampled: &Sampled, plumb: &Plumb, z: f64) -> Tint {
        let slot = self.find_upright(sampled, plumb, fine(z) >> 12);
        blend(&self.samples[slot % Self::SIZE], plumb.along, fine(z) << (FRACTION - 12))
    }

    /// The light on a wall between two heights, if that is plainly the same all the way.
    #[inline]
    pub fn even_on_wall(&mut self, sampled: &Sampled, plumb: &Plumb, heights: [f64; 2]) -> Option<Tint> {
        /// Beyond this, looking at each unit would cost more than it may save.
        const MOST_UNITS: i32 = 8;
        let [lowest, highest] = heights.map(|z| fine(z) >> 12);
        let mut even = |unit| {
            let slot = self.find_upright(sampled, plumb, unit) % Self::SIZE;
            self.are_even[slot].then(|| self.samples[slot][0])
        };
        let light = even(lowest).filter(|_| highest - lowest < MOST_UNITS)?;
        (lowest + 1..highest + 1).all(|unit| even(unit) == Some(light)).then(|| tint(light << 13))
    }

    #[inline]
    fn find_upright(&mut self, sampled: &Sampled, plumb: &Plumb, unit: i32) -> usize {
        self.find(
            sampled,
            plumb.site | u64::from(unit as u32 % (1 << (PIECE_SHIFT - UNIT_SHIFT))) << UNIT_SHIFT,
            unit,
        )
    }

    #[inline(never)]
    fn find_level(&mut self, sampled: &Sampled, point: [FixedPoint; 2]) -> usize {
        let piece = sampled.world.piece_at(cell(point), within(point));
        self.find(sampled, site(point) | piece.map_or(0, |piece| u64::from(piece + 1) << PIECE_SHIFT), 0)
    }

    #[inline]
    fn find(&mut self, sampled: &Sampled, site: u64, unit: i32) -> usize {
        let slot = Self::slot(site, sampled);
        if self.keys[slot] != (site, sampled.tag) {
            self.fill(slot, sampled, site, unit);
        }
        slot
    }

    fn slot(site: u64, sampled: &Sampled) -> usize {
        (site.wrapping_mul(SCATTER).wrapping_add(sampled.tag) >> (64 - Self::SIZE.ilog2())) as usize
    }

    #[inline(never)]
    fn fill(&mut self, slot: usize, sampled: &Sampled, site: u64, unit: i32) {
        let cell = cell([site, site >> (32 - FRACTION)].map(|at| (at as FixedPoint) << FRACTION));
        let piece = (site >> PIECE_SHIFT).saturating_sub(1) as u32;
        let (samples, spread) =
            (sampled.world.samples(Site { cell, piece, unit }, sampled.aspect), &mut self.samples[slot]);
        for (spread, [red, green, blue]) in spread.iter_mut().zip(samples) {
            *spread = u64::from(red) << 42 | u64::from(green) << 21 | u64::from(blue);
        }
        self.are_even[slot] = spread.iter().all(|sample| *sample == spread[0]);
        (self.keys[slot], self.is_used) = ((site, sampled.tag), true);
    }
}

/// The light between a square's samples, at the fractions of two places.
#[inline]
fn blend(samples: &[u64; 16], a: FixedPoint, b: FixedPoint) -> Tint {
    // In thirds of a unit, with seven bits of fraction and with six.
    let thirds =
        |at: FixedPoint, bits: u32| (3 * (at as u32 % (1 << FRACTION))) as usize >> (FRACTION - bits);
    let (a, b) = (thirds(a, 7), thirds(b, 6));
    let first = 4 * (a >> 7) + (b >> 6);
    let mix = |from: u64, to: u64, at: usize, bits: u32| {
        (from << bits).wrapping_add(to.wrapping_sub(from).wrapping_mul(at as u64 % (1 << bits)))
    };
    tint(mix(
        mix(samples[first], samples[first + 4], a, 7),
        mix(samples[first + 1], samples[first + 5], a, 7),
        b,
        6,
    ))
}

/// Each channel has thirteen bits of fraction.
#[inline]
fn tint(light: u64) -> Tint {
    [(light >> 31) as u32 & 0xffff_0000 | u32::from((light >> 5) as u16), u32::from((light >> 26) as u16)]
}
