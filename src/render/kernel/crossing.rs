//! The texels that one row of a floor crosses.
//!
//! Along a row the depth is constant, so the texture is crossed in a straight line at an even
//! pace. With both axes mirrored so that they grow, `⌊u⌋ + ⌊v⌋` numbers the texels on that line. So
//! they can be fetched once, into a list, and a vector of pixels is then one permute of that.

use super::coordinate;
use super::fetch::{LONGEST, List, Listed};
use super::lanes::*;
use crate::math;

/// The bits of fraction in a [`Crossing`]'s places. The top byte counts texels, and wraps around.
const FRACTION: u32 = 24;
const ONE: u32 = 1 << FRACTION;

/// A straight line through one mip level of a picture.
#[derive(Clone, Copy)]
pub struct TexelLine<'a> {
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
    fn new(line: &TexelLine, axis: usize, stride: u32, origin: &mut u32) -> Self {
        let (size, step) = (line.size[axis], line.step[axis] as i32);
        let texels = |coordinate: u32| (u64::from(coordinate) * u64::from(size)) >> (32 - FRACTION);
        let mirror = step >> 31;
        *origin += ((size - 1) * stride) & mirror as u32;
        let (start, stride) = (texels(line.start[axis] ^ mirror as u32), (stride as i32 ^ mirror) - mirror);
        Self {
            first: (start >> FRACTION) as u32,
            within: start as u32 % ONE,
            step: texels(step.unsigned_abs()) as u32 + 1,
            size,
            stride,
        }
    }

    /// How many texels on it a pixel is from the first.
    fn texels_to(&self, pixel: u32) -> u32 {
        ((u64::from(self.within) + u64::from(pixel) * u64::from(self.step)) >> FRACTION) as u32
    }

    #[inline(always)]
    fn places<S: Isa>(&self, simd: S) -> Words<S> {
        simd.ramp() * self.step + self.within
    }
}

impl Crossing {
    /// Four pixels may touch four texels, and no more. Wider vectors then have room too.
    pub const FASTEST: f64 = 0.66;

    /// The line moves at most [`Crossing::FASTEST`] texels a pixel on both axes together.
    #[inline]
    pub fn new(line: &TexelLine, length: u32) -> Self {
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

    /// For each axis, in texels: the first pixel's place in its own, and what a step adds.
    pub fn axes(&self) -> [[f32; 2]; 2] {
        [self.slow, self.fast].map(|axis| [axis.within, axis.step].map(|part| part as f32 / ONE as f32))
    }

    /// Lists the texels in order. `list` comes with the pixels that they are for.
    #[inline(always)]
    pub fn list<'a, S: Isa>(
        &self,
        simd: S,
        picture: &'a [u32],
        list: (&'a mut List, *const u32),
    ) -> Listed<'a> {
        let Self { count, apart, slow, fast, origin } = *self;
        // Texel k holds the point where u + v = k + 1, and the slow axis has its share of each step
        // there. That is counted from where the axis enters its next texel, with as many bits as
        // there is room for, or a line that nearly follows the fast axis would turn a texel late.
        let share = f64::from(slow.step) * apart / f64::from(ONE);
        let bits = (math::nearest(share * f64::from(count)) as u32 + 2).leading_zeros() - 1;
        let (whole, step) = (1_u32 << bits, math::nearest(share * f64::from(1 << bits)));
        let turn = (f64::from(ONE - slow.within) / f64::from(slow.step) * f64::from(slow.step + fast.step)
            + f64::from(slow.within + fast.within))
            / f64::from(ONE);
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
            return Listed::new(
                simd,
                picture,
                list,
                count as usize,
                #[inline(always)]
                || {
                    (next() & (sizes - 1)).cast_signed().pairwise_dot_product(strides).cast_unsigned()
                        + origin
                },
            );
        }
        let inverses = simd.halves(simd.words(pair(0xffff / slow.size, 0xffff / fast.size)));
        Listed::new(
            simd,
            picture,
            list,
            count as usize,
            #[inline(always)]
            || {
                // The quotient may be one too low, which leaves one more size to take off.
                let texel = next();
                let texel = texel - simd.mul_high(texel, inverses) * sizes;
                texel.min(texel - sizes).cast_signed().pairwise_dot_product(strides).cast_unsigned() + origin
            },
        )
    }

    /// Gives each of `length` pixels its texel from a list.
    #[inline(always)]
    pub fn spread<S: Isa>(&self, simd: S, list: &List, length: usize, pixels: &mut [u32]) {
        let (steps, lanes) = ([self.slow.step, self.fast.step], S::LANES as u32);
        let places = [self.slow.places(simd), self.fast.places(simd)];
        let mut spreader = Spreader::<S> { list, first: 0, places, leaps: steps.map(|step| step * lanes) };
        // Where texels are wide, one load of the list serves several vectors.
        let done = match (steps[0] + steps[1]) * lanes / (lanes - 2) {
            pace if pace < ONE / 4 => spreader.fill::<4>(&mut pixels[..length]),
            pace if pace < ONE / 2 => spreader.fill::<2>(&mut pixels[..length]),
            _ => 0,
        };
        let done = done + spreader.fill::<1>(&mut pixels[done..length]);
        if done < length {
            simd.store_first(spreader.next::<1>()[0], length - done, &mut pixels[done..]);
        }
    }
}

/// A [`Crossing`]'s list on its way into pixels.
struct Spreader<'a, S: Isa> {
    list: &'a List,
    /// The texel that was last loaded from.
    first: u32,
    /// On each axis: the next vector's places, and what a vector adds.
    places: [Words<S>; 2],
    leaps: [u32; 2],
}

impl<S: Isa> Spreader<'_, S> {
    /// Fills as many of `pixels` as make whole sets of vectors, and says how many those are.
    #[inline(always)]
    fn fill<const VECTORS: usize>(&mut self, pixels: &mut [u32]) -> usize {
        for set in pixels.chunks_exact_mut(VECTORS * S::LANES) {
            for (vector, colors) in set.chunks_exact_mut(S::LANES).zip(self.next::<VECTORS>()) {
                colors.store_slice(vector);
            }
        }
        pixels.len() - pixels.len() % (VECTORS * S::LANES)
    }

    #[inline(always)]
    fn next<const VECTORS: usize>(&mut self) -> [Words<S>; VECTORS] {
        // Added as bytes, the fractions carry nothing into the sum of the whole parts.
        let sum = std::convert::identity(
            #[inline(always)]
            |u: Words<S>, v: Words<S>| (u.to_bytes() + v.to_bytes()).bitcast::<Words<S>>(),
        );
        let ([mut u, mut v], simd) = (self.places, self.places[0].token());
        let first = sum(u, v)[0];
        self.first += (first >> FRACTION).wrapping_sub(self.first) % 256;
        let (texels, mut colors) = (simd.load(&self.list[self.first as usize % LONGEST..]), [u; VECTORS]);
        u -= simd.words(first) & !(ONE - 1);
        for colors in &mut colors {
            *colors = simd.permute(texels, sum(u, v));
            (u, v) = (u + self.leaps[0], v + self.leaps[1]);
        }
        self.places = [self.places[0] + self.leaps[0].wrapping_mul(VECTORS as u32), v];
        colors
    }
}

impl<'a> TexelLine<'a> {
    /// Lists the texel of each of `length` pixels.
    #[inline(always)]
    pub fn list<S: Isa>(&self, simd: S, length: usize, list: (&'a mut List, *const u32)) -> Listed<'a> {
        let Self { texels, stride, size, start, step } = *self;
        let (mut u, mut v) = (simd.ramp() * step[0] + start[0], simd.ramp() * step[1] + start[1]);
        let leaps = step.map(|step| step.wrapping_mul(S::LANES as u32));
        Listed::new(
            simd,
            texels,
            list,
            length,
            #[inline(always)]
            || {
                let column = coordinate::split(simd, u, simd.words(size[0])).0;
                let row = coordinate::split(simd, v, simd.words(size[1])).0;
                (u, v) = (u + leaps[0], v + leaps[1]);
                column * stride + row
            },
        )
    }
}
