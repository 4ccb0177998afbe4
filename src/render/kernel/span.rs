//! The loop for floors and ceilings, one row at a time.

use super::crossing::{Crossing, Line};
use super::lanes::*;
use super::shade::{self, Fog, Pair, Tint};

/// The most pixels in a [`Span`].
pub const LONGEST: usize = 2048;
/// The fewest and the most entries from one knot to the next.
pub const SPACING: [u32; 2] = [8, 128];
/// Room for every knot, and a vector more.
const KNOTS: usize = LONGEST / SPACING[0] as usize + 2 * WIDEST;

/// Neighbouring pixels of one row. Its *entries* are what is shaded: those pixels, or their texels.
pub struct Span<'a> {
    pub line: Line<'a>,
    pub length: usize,
    pub method: Method,
    /// Light and fog are found at knots: the first entry, one every `spacing`, and one after the last.
    pub entries: u32,
    pub spacing: u32,
    pub fog: &'a Fog,
    pub depth: f32,
    /// How far right the first entry's ray goes for each unit of depth, and what each entry adds.
    pub aside: [f32; 2],
    /// Without one, each knot's is in [`Buffers::lights`].
    pub light: Option<Tint>,
}

pub enum Method {
    /// Fetch a texel for each pixel, and shade it.
    Direct,
    /// List the texels, spread them over the pixels, and shade those.
    ShadePixels(Crossing),
    /// List the texels, shade them, and spread them.
    ShadeTexels(Crossing),
}

/// Working memory for one span, with room for each loop to run a vector too far.
#[repr(C, align(64))]
pub struct Buffers {
    texels: [u32; LONGEST + WIDEST],
    colors: [u32; LONGEST + WIDEST],
    /// Each of a tint's words, by knot.
    pub lights: [[u32; KNOTS]; 2],
    ramps: Ramps,
}

/// By knot: the words of the tint and the haze, and what each entry after it adds to those.
type Ramps = [[[u32; KNOTS]; 2]; 4];

impl Default for Buffers {
    fn default() -> Self {
        Self { texels: [0; _], colors: [0; _], lights: [[0; _]; _], ramps: [[[0; _]; _]; _] }
    }
}

/// `pixels` starts with the span, and may go on past it.
#[inline(always)]
pub fn draw<S: Isa>(simd: S, span: &Span, buffers: &mut Buffers, pixels: &mut [u32]) {
    let Buffers { texels, colors, lights, ramps } = buffers;
    let (picture, length) = (span.line.texels, span.length);
    find_ramps(simd, span, lights, ramps);
    match &span.method {
        Method::Direct => span.line.sample(simd, length, colors, pixels.as_ptr()),
        Method::ShadePixels(crossing) | Method::ShadeTexels(crossing) => {
            crossing.list(simd, picture, texels, pixels.as_ptr())
        }
    }
    match &span.method {
        Method::Direct => shade(simd, span, ramps, &colors[..], pixels, length),
        Method::ShadePixels(crossing) => {
            crossing.spread(simd, texels, length, colors);
            shade(simd, span, ramps, colors, pixels, length);
        }
        Method::ShadeTexels(crossing) => {
            shade(simd, span, ramps, texels, colors, LONGEST);
            crossing.spread(simd, colors, length, pixels);
        }
    }
}

/// Works out a vector of knots at a time.
#[inline(always)]
fn find_ramps<S: Isa>(simd: S, span: &Span, lights: &[[u32; KNOTS]; 2], ramps: &mut Ramps) {
    let (entries, spacing) = (span.entries as i32 as f32, span.spacing as i32 as f32);
    let (mut knot, mut starts) = (0, simd.to_floats(simd.ramp()) * spacing);
    while knot as u32 * span.spacing < span.entries && knot < KNOTS - 2 * WIDEST {
        let ends = (starts + spacing).min(entries);
        let (tint, haze) = shade_at(simd, span, lights, knot, starts);
        let (next_tint, next_haze) = shade_at(simd, span, lights, knot + 1, ends);
        let share = simd.twice(simd.whole(simd.floats(65535.0) / (ends - starts).max(1.0), 65535.0));
        let pairs = [tint, haze, tint.towards(next_tint, share), haze.towards(next_haze, share)];
        for (words, Pair([red_blue, alpha_green])) in ramps.iter_mut().zip(pairs) {
            simd.store(red_blue.bitcast(), &mut words[0][knot..]);
            simd.store(alpha_green.bitcast(), &mut words[1][knot..]);
        }
        (knot, starts) = (knot + S::LANES, starts + spacing * S::LANES as f32);
    }
}

/// The tint and the haze of the knots from one on, which stand at some entries.
#[inline(always)]
fn shade_at<S: Isa>(
    simd: S,
    span: &Span,
    lights: &[[u32; KNOTS]; 2],
    knot: usize,
    entries: Floats<S>,
) -> (Pair<S>, Pair<S>) {
    let light = match span.light {
        Some(light) => Pair::splat(simd, light),
        None => {
            Pair([simd.halves(simd.load(&lights[0][knot..])), simd.halves(simd.load(&lights[1][knot..]))])
        }
    };
    let clarity = span.fog.clarity(simd, simd.floats(span.depth), entries * span.aside[1] + span.aside[0]);
    (light.scaled(clarity), span.fog.haze(simd, clarity))
}

/// Lights and fogs the entries. Only the first `room` of `colors` may change.
#[inline(always)]
fn shade<S: Isa>(simd: S, span: &Span, ramps: &Ramps, texels: &[u32], colors: &mut [u32], room: usize) {
    let (entries, spacing) = (span.entries as usize, span.spacing as usize);
    let (lanes, leap) = (simd.twice(simd.ramp()), Halves::<S>::splat(simd, S::LANES as u16));
    assert!(entries <= room && room <= colors.len() && room + S::LANES <= texels.len() && spacing > 0);
    let (mut knot, mut start) = (0, 0);
    while start < entries {
        let pair = |ramp: usize| {
            [ramps[ramp][0][knot % (KNOTS - 2 * WIDEST)], ramps[ramp][1][knot % (KNOTS - 2 * WIDEST)]]
        };
        let (tint_step, haze_step) = (Pair::splat(simd, pair(2)), Pair::splat(simd, pair(3)));
        let mut tint = Pair::splat(simd, pair(0)) + tint_step.times(lanes);
        let mut haze = Pair::splat(simd, pair(1)) + haze_step.times(lanes);
        let (mut at, end) = (start, entries.min(start + spacing));
        loop {
            // SAFETY: `at` is below `entries`, so by the check above `texels` has a vector from it on.
            let shaded =
                shade::apply(simd, simd.load(unsafe { texels.get_unchecked(at..at + S::LANES) }), tint, haze);
            if at + S::LANES > room {
                simd.store_first(shaded, room - at, &mut colors[at..]);
                break;
            }
            // SAFETY: the vector is within `room`.
            shaded.store_slice(unsafe { colors.get_unchecked_mut(at..at + S::LANES) });
            at += S::LANES;
            if at >= end {
                break;
            }
            (tint, haze) = (tint + tint_step.times(leap), haze + haze_step.times(leap));
        }
        (knot, start) = (knot + 1, end);
    }
}
