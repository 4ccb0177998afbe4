//! The loops for floors and ceilings, one row at a time.
//!
//! Along a row the depth is constant, so the texture is crossed in a straight line at an even
//! pace. Where texels are larger than pixels, those that the line crosses are fetched and shaded
//! once, into a list. With both axes mirrored so that they grow, `⌊u⌋ + ⌊v⌋` is a pixel's place in
//! that list, and a vector of pixels is one load and one permute.

use super::band::update;
use super::lanes::*;
use super::shade::{Shade, Shader};
use super::{coordinate, fetch};

/// The most pixels in a [`Span`].
pub const LONGEST: usize = 2048;
/// The bits of fraction in a [`Crossing`]'s places.
const FRACTION: u32 = 20;
const ONE: f32 = (1 << FRACTION) as f32;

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

pub struct Span<'a> {
    pub line: Line<'a>,
    pub length: usize,
    pub method: Method,
    /// The first pixel's or texel's shade, then one every `spacing`, and lastly one after the last.
    pub knots: &'a [Shade],
    pub spacing: usize,
}

pub enum Method {
    /// Fetch a texel for each pixel, and shade it.
    Direct,
    /// List the texels, spread them over the pixels, and shade those.
    ShadePixels(Crossing),
    /// List the texels, shade them, and spread them.
    ShadeTexels(Crossing),
}

/// The texels that a [`Line`] crosses. Each pair is the slower axis and the faster, mirrored to grow.
#[derive(Clone, Copy)]
pub struct Crossing {
    pub count: usize,
    /// The first texel, and the first pixel's place in it.
    first: [u32; 2],
    within: [u32; 2],
    /// In texels.
    step: [u32; 2],
    size: [u32; 2],
    /// The index of the mirrored picture's first texel, and what a texel along each axis adds.
    origin: u32,
    strides: [i32; 2],
}

/// Working memory for one span, with room for each loop to run a vector too far.
#[repr(align(64))]
pub struct Buffers([[u32; LONGEST + 2 * WIDEST]; 2]);

impl Default for Buffers {
    fn default() -> Self {
        Self([[0; _]; 2])
    }
}

impl Crossing {
    /// Four pixels may touch four texels, and no more. Wider vectors then have room too.
    pub const FASTEST: f64 = 0.66;

    /// The line moves at most [`Crossing::FASTEST`] texels a pixel on both axes together.
    pub fn new(line: &Line, length: usize) -> Self {
        let mut origin = 0;
        let [u, v] = [(0, line.stride as i32), (1, 1)].map(|(axis, stride)| {
            let (size, step) = (line.size[axis], line.step[axis] as i32);
            let texels = |coordinate: u32| (u64::from(coordinate) * u64::from(size)) >> (32 - FRACTION);
            origin += if step < 0 { (size - 1) * stride as u32 } else { 0 };
            let start = texels(if step < 0 { !line.start[axis] } else { line.start[axis] }) as u32;
            (
                start,
                (texels(step.unsigned_abs()) as u32).max(1),
                size,
                if step < 0 { -stride } else { stride },
            )
        });
        let (slow, fast) = if u.1 < v.1 { (u, v) } else { (v, u) };
        let (within, step) = ([slow.0, fast.0].map(|start| start % (1 << FRACTION)), [slow.1, fast.1]);
        let last = |axis: usize| (within[axis] + (length as u32 - 1) * step[axis]) >> FRACTION;
        Self {
            count: (last(0) + last(1)) as usize + 1,
            first: [slow.0 >> FRACTION, fast.0 >> FRACTION],
            within,
            step,
            size: [slow.2, fast.2],
            origin,
            strides: [slow.3, fast.3],
        }
    }

    /// The pixel in the middle of the first texel, and the pixels from one texel to the next.
    pub fn pixels(&self) -> [f64; 2] {
        let (within, pace) = (self.within[0] + self.within[1], 1.0 / f64::from(self.step[0] + self.step[1]));
        [(f64::from(ONE) - f64::from(within)) * pace, f64::from(ONE) * pace]
    }
}

/// `pixels` starts with the span, and may go on past it.
#[inline(always)]
pub fn draw<S: Isa>(simd: S, span: &Span, Buffers([texels, colors]): &mut Buffers, pixels: &mut [u32]) {
    match &span.method {
        Method::Direct => {
            sample(simd, &span.line, span.length, texels);
            shade(simd, span, span.length, texels, pixels);
        }
        Method::ShadePixels(crossing) => {
            list(simd, span.line.texels, crossing, texels);
            spread(simd, crossing, span.length, texels, colors);
            shade(simd, span, span.length, colors, pixels);
        }
        Method::ShadeTexels(crossing) => {
            list(simd, span.line.texels, crossing, texels);
            shade(simd, span, crossing.count, texels, colors);
            spread(simd, crossing, span.length, colors, pixels);
        }
    }
}

/// Fetches each pixel's texel.
#[inline(always)]
fn sample<S: Isa>(simd: S, line: &Line, length: usize, texels: &mut [u32]) {
    let (mut u, mut v) =
        (simd.ramp() * line.step[0] + line.start[0], simd.ramp() * line.step[1] + line.start[1]);
    let leaps = line.step.map(|step| step.wrapping_mul(S::LANES as u32));
    fetch::list(
        simd,
        line.texels,
        texels,
        length,
        #[inline(always)]
        || {
            let column = coordinate::split(simd, u, simd.words(line.size[0])).0;
            let row = coordinate::split(simd, v, simd.words(line.size[1])).0;
            (u, v) = (u + leaps[0], v + leaps[1]);
            column * line.stride + row
        },
    );
}

/// Fetches the texels that a line crosses, in order.
#[inline(always)]
fn list<S: Isa>(simd: S, picture: &[u32], crossing: &Crossing, texels: &mut [u32]) {
    let Crossing { count, first, within, step, size, origin, strides } = *crossing;
    // Texel k holds the point where u + v = k + 1, by which the slow axis has had `share` of the
    // way. Counted from where that axis enters its next texel, a float is exact enough even for a
    // line that nearly follows the fast one.
    let share = step[0] as f32 / (step[0] + step[1]) as f32;
    let next = ((1 << FRACTION) - within[0]) as f32 / share + (within[0] + within[1]) as f32;
    let (mut sums, next) = (simd.ramp().cast_signed().to_float::<Floats<S>>() + 1.0, next / ONE);
    // Both axes share a word from here on, with the slow one in the high half.
    let pair = |[slow, fast]: [u32; 2]| slow << 16 | fast & 0xffff;
    let (sizes, inverses) = (simd.words(pair(size)), simd.words(pair(size.map(|size| 0xffff / size))));
    let (sizes, inverses) = (simd.halves(sizes), simd.halves(inverses));
    let strides: S::i16s = simd.words(pair(strides.map(i32::cast_unsigned))).bitcast();
    let mut along_fast = simd.ramp() + pair(first);
    fetch::list(
        simd,
        picture,
        texels,
        count,
        #[inline(always)]
        || {
            let slow = ((sums - next) * share).ceil().max(0.0).to_int::<Ints<S>>().cast_unsigned();
            let texel = simd.halves(along_fast + (slow << 16) - slow);
            (sums, along_fast) = (sums + S::LANES as f32, along_fast + S::LANES as u32);
            // The quotient may be one too low, which leaves one more size to take off.
            let texel = texel - simd.mul_high(texel, inverses) * sizes;
            texel.min(texel - sizes).cast_signed().pairwise_dot_product(strides).cast_unsigned() + origin
        },
    );
}

/// Gives each pixel its texel from a list.
#[inline(always)]
fn spread<S: Isa>(
    simd: S,
    crossing: &Crossing,
    length: usize,
    list: &[u32; LONGEST + 2 * WIDEST],
    pixels: &mut [u32],
) {
    let Crossing { within, step, .. } = *crossing;
    let (mut u, mut v) = (simd.ramp() * step[0] + within[0], simd.ramp() * step[1] + within[1]);
    let leaps = step.map(|step| step * S::LANES as u32);
    write(
        simd,
        pixels,
        length,
        #[inline(always)]
        |_| {
            let places = (u >> FRACTION) + (v >> FRACTION);
            (u, v) = (u + leaps[0], v + leaps[1]);
            simd.permute(simd.load(&list[places[0] as usize % LONGEST..]), places - places[0])
        },
    );
}

/// Lights and fogs `count` texels.
#[inline(always)]
fn shade<S: Isa>(simd: S, span: &Span, count: usize, texels: &[u32], colors: &mut [u32]) {
    let mut start = 0;
    for knots in span.knots.windows(2) {
        let (from, length) = (Shader::new(simd, &knots[0]), span.spacing.min(count - start));
        let slope = from.slope(&Shader::new(simd, &knots[1]), length as u32);
        let mut shader = from.plus(&slope.times(simd.twice(simd.ramp())));
        let (leap, texels) = (slope.times(Halves::<S>::splat(simd, S::LANES as u16)), &texels[start..]);
        write(
            simd,
            &mut colors[start..],
            length,
            #[inline(always)]
            |at| {
                let colors = shader.apply(simd.load(&texels[at..]));
                shader = shader.plus(&leap);
                colors
            },
        );
        start += length;
    }
}

/// Sets the first `length` pixels. `colors` gives the vector from each offset on, in order.
#[inline(always)]
fn write<S: Isa>(simd: S, pixels: &mut [u32], length: usize, mut colors: impl FnMut(usize) -> Words<S>) {
    let (whole, rest) = pixels.split_at_mut(length / S::LANES * S::LANES);
    for (number, vector) in whole.chunks_exact_mut(S::LANES).enumerate() {
        colors(number * S::LANES).store_slice(vector);
    }
    if whole.len() < length {
        let (colors, inside) = (colors(whole.len()), simd.ramp() - (length - whole.len()) as u32);
        update(
            simd,
            rest,
            #[inline(always)]
            |below| simd.by_sign(inside, colors, below),
        );
    }
}
