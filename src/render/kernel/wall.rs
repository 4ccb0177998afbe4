//! The loop for walls, doors, panes and sprites.

use std::ops::Range;

use super::band::{Band, Clip, Group, Target};
use super::column::{self, PLACE_BITS, Run};
use super::fetch::Texels;
use super::lanes::*;
use super::projection::Columns;
use super::shade::{self, Fog, Pair, Tint};
use super::{coordinate, sky_column};
use crate::color;

/// One group of columns in one band.
pub struct Wall<'a> {
    pub clip: &'a Clip,
    pub columns: &'a Columns,
    pub texels: &'a [u32],
    pub fog: Fog,
    /// If it is blended with what is behind it, the tint of its alpha.
    pub opacity: Option<u32>,
    /// The light in the first and the last column that are drawn: in the first row, then every
    /// `spacing` rows, and lastly after the last row. In between it changes evenly. A single pair
    /// serves every row.
    pub knots: &'a [[Tint; 2]],
    pub spacing: i32,
}

/// Draws a wall whose light is the same all the way down. Shading four texels is then less work
/// than shading each pixel that shows them.
#[inline(always)]
pub fn draw_steady<S: Isa, const MASKED: bool>(simd: S, band: &mut Band, wall: &Wall) {
    let rows = wall.clip.rows_in(band);
    for lane in wall.clip.vectors::<S>() {
        let mut stepper = Stepper::<S, MASKED>::new(simd, band, wall, lane);
        let (tint, haze) = (stepper.tint(&wall.knots[0]), stepper.haze);
        stepper.runs(
            rows.clone(),
            #[inline(always)]
            |stepper, rows, mut texels, place| {
                for texels in &mut texels {
                    *texels = shade::apply(simd, *texels, tint, haze);
                }
                if MASKED {
                    stepper.put(
                        rows,
                        &texels,
                        place,
                        #[inline(always)]
                        |colors| colors,
                    );
                } else {
                    // Shaded, a wall's texels are drawn just as the sky's are.
                    let run =
                        Run { texels, place, step: stepper.step, pair_rows: wall.columns.pace.pair_rows };
                    sky_column::draw(simd, &mut stepper.target, rows, run);
                }
            },
        );
    }
}

#[inline(always)]
pub fn draw_graded<S: Isa, const MASKED: bool>(simd: S, band: &mut Band, wall: &Wall) {
    let rows = wall.clip.rows_in(band);
    for lane in wall.clip.vectors::<S>() {
        let mut stepper = Stepper::<S, MASKED>::new(simd, band, wall, lane);
        let (mut first, haze, mut top) = (stepper.tint(&wall.knots[0]), stepper.haze, rows.start);
        for knot in &wall.knots[1..] {
            let (next, bottom) = (stepper.tint(knot), rows.end.min(top + wall.spacing));
            let slope = first.towards(next, Halves::<S>::splat(simd, SHARES[(bottom - top) as usize]));
            stepper.runs(
                top..bottom,
                #[inline(always)]
                |stepper, rows, texels, place| {
                    let mut tint = first + slope.times(Halves::<S>::splat(simd, (rows.start - top) as u16));
                    stepper.put(
                        rows,
                        &texels,
                        place,
                        #[inline(always)]
                        |texels| {
                            let colors = shade::apply(simd, texels, tint, haze);
                            tint = tint + slope;
                            colors
                        },
                    );
                },
            );
            (first, top) = (next, bottom);
        }
    }
}

/// Writes each column's value wherever the wall's texel is at least half opaque.
#[inline(always)]
pub fn stamp<S: Isa>(simd: S, band: &mut Band, wall: &Wall, values: &Group<u32>) {
    let rows = wall.clip.rows_in(band);
    for lane in wall.clip.vectors::<S>() {
        let values = simd.lanes(values, lane);
        Stepper::<S, true>::new(simd, band, wall, lane).runs(
            rows.clone(),
            #[inline(always)]
            |stepper, rows, texels, mut place| {
                let step = stepper.step;
                stepper.target.blend(
                    rows,
                    #[inline(always)]
                    |below| {
                        let texel = column::nearest(simd, &texels, place);
                        place += step;
                        simd.by_sign(texel, values, below)
                    },
                );
            },
        );
    }
}

/// What each of so many rows has of a change, in 65536ths.
const SHARES: [u16; Band::ROWS + 1] = {
    let (mut shares, mut rows) = ([0; _], 1);
    while rows <= Band::ROWS {
        (shares[rows], rows) = ((0xffff / rows) as u16, rows + 1);
    }
    shares
};

/// One vector of a [`Wall`]'s columns on its way down.
struct Stepper<'a, 'b, S: Isa, const MASKED: bool> {
    simd: S,
    wall: &'a Wall<'a>,
    lane: usize,
    target: Target<'b, S>,
    haze: Pair<S>,
    /// What a row adds to a place among four texels.
    step: Words<S>,
}

impl<'a, 'b, S: Isa, const MASKED: bool> Stepper<'a, 'b, S, MASKED> {
    #[inline(always)]
    fn new(simd: S, band: &'b mut Band, wall: &'a Wall, lane: usize) -> Self {
        let Columns { steps, heights, clarity, .. } = wall.columns;
        let step = (simd.lanes(steps, lane) >> (32 - PLACE_BITS)) * simd.lanes(heights, lane);
        let haze = wall.fog.haze(simd, simd.halves(simd.lanes(clarity, lane)));
        Self { simd, wall, lane, target: Target::new(simd, band, wall.clip, lane), haze, step }
    }

    /// What is left of a knot's light behind the fog.
    #[inline(always)]
    fn tint(&self, &[left, right]: &[Tint; 2]) -> Pair<S> {
        let Self { simd, wall: Wall { columns, opacity, .. }, lane, .. } = *self;
        let (left, across) = (Pair::splat(simd, left), simd.halves(simd.lanes(&columns.across, lane)));
        let light = left + left.towards(Pair::splat(simd, right), across);
        let tint = light.scaled(simd.halves(simd.lanes(&columns.clarity, lane)));
        if MASKED { tint + Pair::splat(simd, [0, opacity.unwrap_or(0) << 16]) } else { tint }
    }

    /// Cuts some rows into runs, and gives `draw` each one's texels and first place among them.
    /// They start at the same rows whatever a vector's width, so every kernel rounds alike.
    #[inline(always)]
    fn runs(
        &mut self,
        rows: Range<i32>,
        mut draw: impl FnMut(&mut Self, Range<i32>, [Words<S>; 4], Words<S>),
    ) {
        let Self { simd, wall: &Wall { columns, texels, .. }, lane, .. } = *self;
        let (mut top, end, length) = (rows.start, rows.end.min(self.target.rows.end), columns.pace.run_rows);
        while top + length <= self.target.rows.start.min(end) {
            top += length;
        }
        let (picture, steps) = (Texels::new(simd, texels, 0), simd.lanes(&columns.steps, lane));
        let (mut v, leap) = (steps * top as u32 + simd.lanes(&columns.v, lane), steps * length as u32);
        while top < end {
            let (texel, fraction) = coordinate::split(simd, v, simd.lanes(&columns.heights, lane));
            let texels = picture.quads(simd.lanes(&columns.starts, lane) + texel);
            if !(MASKED && shade::are_clear(simd, &texels)) {
                draw(self, top..end.min(top + length), texels, fraction >> (32 - PLACE_BITS));
            }
            (top, v) = (top + length, v + leap);
        }
    }

    #[inline(always)]
    fn put(
        &mut self,
        rows: Range<i32>,
        texels: &[Words<S>; 4],
        mut place: Words<S>,
        mut shade: impl FnMut(Words<S>) -> Words<S>,
    ) {
        let Self { simd, step, .. } = *self;
        let mut next = std::convert::identity(
            #[inline(always)]
            || {
                let colors = shade(column::nearest(simd, texels, place));
                place += step;
                colors
            },
        );
        if !MASKED {
            self.target.put(rows, next);
        } else if self.wall.opacity == Some(shade::ONE) && shade::are_cut_out(simd, texels) {
            self.target.blend(
                rows,
                #[inline(always)]
                |below| {
                    let colors = next();
                    simd.by_sign(colors, colors & color::RGB, below)
                },
            );
        } else {
            self.target.blend(
                rows,
                #[inline(always)]
                |below| shade::over(simd, next(), below),
            );
        }
    }
}
