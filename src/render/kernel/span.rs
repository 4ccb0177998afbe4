//! The loop for floors and ceilings, one row at a time.

use super::bend::Bend;
use super::crossing::{Crossing, TexelLine};
use super::fetch::{LONGEST, List};
use super::lanes::*;
use super::shade::{self, Fog, Pair, Tint};

/// The fewest and the most entries from one knot to the next.
pub const SPACING: [u32; 2] = [8, 128];
const MOST_RAMPS: usize = LONGEST / SPACING[0] as usize;

/// Each of the two words of a tint or a haze, by knot, with room for a loop to run a vector too far.
pub type Knots = [[u32; MOST_RAMPS + 2 * WIDEST]; 2];

/// Neighbouring pixels of one row. Its *entries* are what is shaded: those pixels, or their texels.
pub struct Span<'a> {
    pub line: &'a TexelLine<'a>,
    pub length: usize,
    pub method: Method<'a>,
    /// Light and fog are found at knots: the first entry, one every `spacing`, and one after the last.
    pub entries: u32,
    pub spacing: u32,
    pub fog: &'a Fog,
    pub depth: f32,
    /// How far right the first entry's ray goes for each unit of depth, and what each entry adds.
    pub aside: [f32; 2],
    /// On a slope, `depth` and `aside` are then those of the first pixel, and what each pixel adds.
    pub bend: Option<&'a Bend>,
    /// Without one, each knot's is in [`Buffers::lights`].
    pub light: Option<&'a Tint>,
}

#[derive(Clone, Copy)]
pub enum Method<'a> {
    /// Fetch a texel for each pixel, and shade it.
    Direct,
    /// List the texels, spread them over the pixels, and shade those.
    ShadePixels(&'a Crossing),
    /// List the texels, shade them, and spread them.
    ShadeTexels(&'a Crossing),
}

/// Working memory for one span.
#[derive(Clone, Copy, bytemuck::Zeroable)]
#[repr(C, align(64))]
pub struct Buffers {
    indices: List,
    colors: [List; 2],
    pub lights: Knots,
    /// The tint and the haze at each knot, and what each entry after it adds to those.
    ramps: [Knots; 4],
}

/// `pixels` starts with the span, and may go on past it. `bend` is the span's own, so that each case is compiled apart.
#[inline(always)]
pub fn draw<S: Isa>(simd: S, span: &Span, bend: Option<&Bend>, buffers: &mut Buffers, pixels: &mut [u32]) {
    let Buffers { indices, colors: [texels, spread], lights, ramps } = buffers;
    let (length, indices) = (span.length, (indices, pixels.as_ptr()));
    find_knots(simd, span, bend, lights, ramps);
    let mut listed = match span.method {
        Method::Direct => match bend {
            None => span.line.list(simd, length, indices),
            Some(bend) => bend.list(simd, span.line, length, indices),
        },
        Method::ShadePixels(crossing) | Method::ShadeTexels(crossing) => {
            crossing.list(simd, span.line.texels, indices)
        }
    };
    let knots = [span.entries, span.spacing];
    find_slopes(simd, knots, ramps);
    match span.method {
        Method::Direct => shade(
            simd,
            knots,
            ramps,
            pixels,
            length,
            #[inline(always)]
            |at| listed.fetch(simd, at),
        ),
        Method::ShadeTexels(crossing) => {
            shade(
                simd,
                knots,
                ramps,
                texels,
                LONGEST,
                #[inline(always)]
                |at| listed.fetch(simd, at),
            );
            self::spread(simd, crossing, bend, texels, length, pixels);
        }
        Method::ShadePixels(crossing) => {
            listed.fetch_all(simd, texels);
            self::spread(simd, crossing, bend, texels, length, spread);
            shade(
                simd,
                knots,
                ramps,
                pixels,
                length,
                #[inline(always)]
                |at| simd.load(&spread[at % LONGEST..]),
            );
        }
    }
}

#[inline(always)]
fn spread<S: Isa>(
    simd: S,
    crossing: &Crossing,
    bend: Option<&Bend>,
    list: &List,
    length: usize,
    pixels: &mut [u32],
) {
    match bend {
        None => crossing.spread(simd, list, length, pixels),
        Some(bend) => bend.spread(simd, crossing.axes(), list, length, pixels),
    }
}

/// Works out the tint and the haze, a vector of knots at a time.
#[inline(always)]
fn find_knots<S: Isa>(
    simd: S,
    span: &Span,
    bend: Option<&Bend>,
    lights: &Knots,
    [tints, hazes, ..]: &mut [Knots; 4],
) {
    let (entries, spacing) = (span.entries as i32 as f32, span.spacing as i32 as f32);
    let (mut knot, mut starts) = (0, simd.to_floats(simd.ramp()) * spacing);
    while knot as u32 * span.spacing < span.entries + span.spacing && knot <= MOST_RAMPS {
        let light = match span.light {
            Some(&light) => Pair::splat(simd, light),
            None => load(simd, lights, knot),
        };
        let (mut places, mut depth) = (starts.min(entries), simd.floats(span.depth));
        if let Some(bend) = bend {
            places = bend.pixels::<S>(places);
            depth /= bend.divisor::<S>(places);
        }
        let clarity = span.fog.clarity(simd, depth, places * span.aside[1] + span.aside[0]);
        store(simd, light.scaled(clarity), tints, knot);
        store(simd, span.fog.haze(simd, clarity), hazes, knot);
        (knot, starts) = (knot + S::LANES, starts + spacing * S::LANES as f32);
    }
}

#[inline(always)]
fn find_slopes<S: Isa>(
    simd: S,
    [entries, step]: [u32; 2],
    [tints, hazes, tint_steps, haze_steps]: &mut [Knots; 4],
) {
    let spacing = step as i32 as f32;
    let (mut knot, mut left) = (0, -simd.to_floats(simd.ramp()) * spacing + entries as i32 as f32);
    while knot as u32 * step < entries && knot < MOST_RAMPS {
        let share = (simd.floats(65535.0) / left.min(spacing).max(1.0)).to_int::<Ints<S>>();
        let share = simd.twice(share.cast_unsigned());
        store(simd, load(simd, tints, knot).towards(load(simd, tints, knot + 1), share), tint_steps, knot);
        store(simd, load(simd, hazes, knot).towards(load(simd, hazes, knot + 1), share), haze_steps, knot);
        (knot, left) = (knot + S::LANES, left - spacing * S::LANES as f32);
    }
}

#[inline(always)]
fn load<S: Isa>(simd: S, [red_blue, green]: &Knots, knot: usize) -> Pair<S> {
    Pair([simd.halves(simd.load(&red_blue[knot..])), simd.halves(simd.load(&green[knot..]))])
}

#[inline(always)]
fn store<S: Isa>(simd: S, Pair(words): Pair<S>, [red_blue, green]: &mut Knots, knot: usize) {
    simd.store(words[0].bitcast(), &mut red_blue[knot..]);
    simd.store(words[1].bitcast(), &mut green[knot..]);
}

/// Lights and fogs the entries, which `texels` gives from each on. Only the first `room` of
/// `colors` may change.
#[inline(always)]
fn shade<S: Isa>(
    simd: S,
    [entries, spacing]: [u32; 2],
    ramps: &[Knots; 4],
    colors: &mut [u32],
    room: usize,
    mut texels: impl FnMut(usize) -> Words<S>,
) {
    let (entries, spacing) = (entries as usize, spacing as usize);
    let (lanes, leap) = (simd.twice(simd.ramp()), Halves::<S>::splat(simd, S::LANES as u16));
    assert!(entries <= room && room <= colors.len() && spacing > 0);
    let (mut knot, mut start) = (0, 0);
    while start < entries {
        let pair = |ramp: usize| [ramps[ramp][0][knot % MOST_RAMPS], ramps[ramp][1][knot % MOST_RAMPS]];
        let (tint_step, haze_step) = (Pair::splat(simd, pair(2)), Pair::splat(simd, pair(3)));
        let mut tint = Pair::splat(simd, pair(0)) + tint_step.times(lanes);
        let mut haze = Pair::splat(simd, pair(1)) + haze_step.times(lanes);
        let end = entries.min(start + spacing);
        // The last vector may run past the end, unless there is no room for it.
        let (mut at, whole) = (start, end.min((room + 1).saturating_sub(S::LANES)));
        let (tint_leap, haze_leap) = (tint_step.times(leap), haze_step.times(leap));
        while at < whole {
            let shaded = shade::apply(simd, texels(at), tint, haze);
            // SAFETY: the vector is within `room`.
            shaded.store_slice(unsafe { colors.get_unchecked_mut(at..at + S::LANES) });
            (at, tint, haze) = (at + S::LANES, tint + tint_leap, haze + haze_leap);
        }
        if at < end {
            simd.store_first(shade::apply(simd, texels(at), tint, haze), room - at, &mut colors[at..]);
        }
        (knot, start) = (knot + 1, end);
    }
}
