//! The texels that one row of a floor crosses.
//!
//! Along a row the depth is constant, so the texture is crossed in a straight line at an even
//! pace. With both axes mirrored so that they grow, `⌊u⌋ + ⌊v⌋` numbers the texels on that line. So
//! they can be fetched once, into a list, and a vector of pixels is then one permute of that.

use super::lanes::*;
use super::{coordinate, fetch};
use crate::math;

/// The bits of fraction in a [`Crossing`]'s places.
const FRACTION: u32 = 20;
const ONE: u32 = 1 << FRACTION;

/// A straight line through one mip level of a picture.
pub struct Line<'a> {
    /// From the level's first texel on, in columns that are `stride` apart.
    pub texels: &'a [u32],
    pub stride: u32,
    pub size: [u32; 2],
    /// The first pixel's [`coordinate`]s, and what each pixel adds.
    pub start: [u32; 2],
    pub step: [u32; 2],
}

#[derive(Clone, Copy)]
pub struct Crossing {
    /// How many texels there are.
    pub count: u32,
    /// The pixels from one of them to the next.
    pub apart: f64,
    slow: Axis,
    fast: Axis,
    /// The index of the mirrored picture's first texel.
    origin: u32,
}

/// One axis of a line, mirrored so that it grows.
#[derive(Clone, Copy)]
struct Axis {
    /// The first pixel's texel and its place in that, and what each pixel adds to a place.
    first: u32,
    within: u32,
    step: u32,
    size: u32,
    /// What a texel adds to an index.
    stride: i32,
}

impl Axis {
    fn new(line: &Line, axis: usize, stride: u32, origin: &mut u32) -> Self {
        let (size, step) = (line.size[axis], line.step[axis] as i32);
        let texels = |coordinate: u32| ((u64::from(coordinate) * u64::from(size)) >> (32 - FRACTION)) as u32;
        let mirror = step >> 31;
        *origin += ((size - 1) * stride) & mirror as u32;
        let (start, stride) = (texels(line.start[axis] ^ mirror as u32), (stride as i32 ^ mirror) - mirror);
        Self {
            first: start >> FRACTION,
            within: start % ONE,
            step: texels(step.unsigned_abs()) + 1,
            size,
            stride,
        }
    }

    /// How many texels on it a pixel is from the first.
    fn texels_to(&self, pixel: u32) -> u32 {
        (self.within + pixel * self.step) >> FRACTION
    }

    #[inline(always)]
    fn places<S: Isa>(&self, simd: S) -> Words<S> {
        simd.ramp() * self.step + self.within
    }
}

impl Crossing {
    /// Four pixels may touch four texels, and no more. Wider vectors then have room too.
    pub const FASTEST: f64 = 0.66;

    /// The line moves at most [`Crossing::FASTEST`] texels a pixel on both axes together, for at
    /// most 4096 pixels.
    pub fn new(line: &Line, length: u32) -> Self {
        let mut origin = 0;
        let (u, v) = (Axis::new(line, 0, line.stride, &mut origin), Axis::new(line, 1, 1, &mut origin));
        let (slow, fast) = if u.step < v.step { (u, v) } else { (v, u) };
        let count = u.texels_to(length - 1) + v.texels_to(length - 1) + 1;
        Self { count, apart: f64::from(ONE) / f64::from(u.step + v.step), slow, fast, origin }
    }

    /// The pixel in the middle of the first texel.
    pub fn first_pixel(&self) -> f64 {
        (1.0 - f64::from(self.slow.within + self.fast.within) / f64::from(ONE)) * self.apart
    }

    /// Fetches the texels in order. The pixels that they are for are `wanted`.
    #[inline(always)]
    pub fn list<S: Isa>(&self, simd: S, picture: &[u32], list: &mut [u32], wanted: *const u32) {
        let Self { count, apart, slow, fast, origin } = *self;
        // Texel k holds the point where u + v = k + 1, and the slow axis has its share of each step
        // there. That is counted from where the axis enters its next texel, with as many bits as
        // there is room for, or a line that nearly follows the fast axis would turn a texel late.
        let share = f64::from(slow.step) * apart / f64::from(ONE);
        let bits = (math::nearest(share * f64::from(count)) as u32 + 2).leading_zeros() - 1;
        let (whole, step) = (1_u32 << bits, math::nearest(share * f64::from(1 << bits)));
        let turn =
            (f64::from(ONE - slow.within) / share + f64::from(slow.within + fast.within)) / f64::from(ONE);
        let start =
            math::nearest(f64::from(whole) - (turn - 1.0) * f64::from(step)).clamp(0, whole as i32 - 1);
        let (mut along_slow, leap) =
            (simd.ramp() * step as u32 + start as u32, (step as u32).wrapping_mul(S::LANES as u32));

        // Both axes share a word from here on, with the slow one in the high half.
        let pair = |slow: u32, fast: u32| slow << 16 | fast & 0xffff;
        let (sizes, mut sums) =
            (simd.halves(simd.words(pair(slow.size, fast.size))), simd.ramp() + pair(slow.first, fast.first));
        let strides: S::i16s = simd.words(pair(slow.stride as u32, fast.stride as u32)).bitcast();
        let mut next = std::convert::identity(
            #[inline(always)]
            || {
                let slow = along_slow >> bits;
                let texel = simd.halves(sums + (slow << 16) - slow);
                (along_slow, sums) = (along_slow + leap, sums + S::LANES as u32);
                texel
            },
        );
        if slow.size.is_power_of_two() && fast.size.is_power_of_two() {
            return fetch::list(
                simd,
                picture,
                list,
                count as usize,
                wanted,
                #[inline(always)]
                || {
                    (next() & (sizes - 1)).cast_signed().pairwise_dot_product(strides).cast_unsigned()
                        + origin
                },
            );
        }
        let inverses = simd.halves(simd.words(pair(0xffff / slow.size, 0xffff / fast.size)));
        fetch::list(
            simd,
            picture,
            list,
            count as usize,
            wanted,
            #[inline(always)]
            || {
                // The quotient may be one too low, which leaves one more size to take off.
                let texel = next();
                let texel = texel - simd.mul_high(texel, inverses) * sizes;
                texel.min(texel - sizes).cast_signed().pairwise_dot_product(strides).cast_unsigned() + origin
            },
        );
    }

    /// Gives each of `length` pixels its texel from a list. `N` is a power of two and a vector more.
    #[inline(always)]
    pub fn spread<S: Isa, const N: usize>(
        &self,
        simd: S,
        list: &[u32; N],
        length: usize,
        pixels: &mut [u32],
    ) {
        let (mut u, mut v) = (self.slow.places(simd), self.fast.places(simd));
        let (leaps, pace) = (
            [self.slow.step, self.fast.step].map(|step| step * S::LANES as u32),
            self.slow.step + self.fast.step,
        );
        let mut next = std::convert::identity(
            #[inline(always)]
            || {
                let places = (u & !(ONE - 1)) + v;
                (u, v) = (u + leaps[0], v + leaps[1]);
                places >> FRACTION
            },
        );
        // Where texels are wide, one load of the list serves several vectors.
        let done = match pace * S::LANES as u32 / (S::LANES as u32 - 2) {
            pace if pace < ONE / 4 => spread_by::<S, N, 4>(simd, list, &mut pixels[..length], &mut next),
            pace if pace < ONE / 2 => spread_by::<S, N, 2>(simd, list, &mut pixels[..length], &mut next),
            _ => 0,
        };
        let done = done + spread_by::<S, N, 1>(simd, list, &mut pixels[done..length], &mut next);
        if done < length {
            let places = next();
            let colors =
                simd.permute(simd.load(&list[places[0] as usize % (N - WIDEST)..]), places - places[0]);
            simd.store_first(colors, length - done, &mut pixels[done..]);
        }
    }
}

/// Fills as many of `pixels` as make whole sets of `VECTORS`, and says how many those are.
#[inline(always)]
fn spread_by<S: Isa, const N: usize, const VECTORS: usize>(
    simd: S,
    list: &[u32; N],
    pixels: &mut [u32],
    next: &mut impl FnMut() -> Words<S>,
) -> usize {
    for set in pixels.chunks_exact_mut(VECTORS * S::LANES) {
        let places = next();
        let (first, texels) = (places[0], simd.load(&list[places[0] as usize % (N - WIDEST)..]));
        for (number, vector) in set.chunks_exact_mut(S::LANES).enumerate() {
            simd.permute(texels, if number == 0 { places } else { next() } - first).store_slice(vector);
        }
    }
    pixels.len() - pixels.len() % (VECTORS * S::LANES)
}

impl Line<'_> {
    /// Fetches the texel of each of `length` pixels, which are `wanted`.
    #[inline(always)]
    pub fn sample<S: Isa>(&self, simd: S, length: usize, list: &mut [u32], wanted: *const u32) {
        let Self { texels, stride, size, start, step } = *self;
        let (mut u, mut v) = (simd.ramp() * step[0] + start[0], simd.ramp() * step[1] + start[1]);
        let leaps = step.map(|step| step.wrapping_mul(S::LANES as u32));
        fetch::list(
            simd,
            texels,
            list,
            length,
            wanted,
            #[inline(always)]
            || {
                let column = coordinate::split(simd, u, simd.words(size[0])).0;
                let row = coordinate::split(simd, v, simd.words(size[1])).0;
                (u, v) = (u + leaps[0], v + leaps[1]);
                column * stride + row
            },
        );
    }
}
