//! The loop for walls, doors, panes and sprites.

use std::ops::Range;

use super::band::{Band, Clip, Group, Target};
use super::column::{PLACE_BITS, Run};
use super::lanes::*;
use super::shade::{self, Shade, Shader};
use super::{coordinate, fetch};

/// Where each column of a group reads a picture.
pub struct Columns<'a> {
    pub texels: &'a [u32],
    /// The index of its first texel, and how many it has. Those differ by mip level.
    pub starts: Group<u32>,
    pub heights: Group<u32>,
    /// The [`coordinate`] in the screen's first row, and what each row adds.
    pub v: Group<u32>,
    pub steps: Group<u32>,
    /// As [`run_rows`](super::column::run_rows) gives it.
    pub run_rows: i32,
    /// Whether texels are blended by their alpha.
    pub is_masked: bool,
}

/// Light and fog over a group's rows in one band. Between knots they change evenly.
pub struct Gradient<'a> {
    /// The first and the last of the group's columns that are drawn.
    pub lanes: [u32; 2],
    /// Their shades in the first row, then every `spacing` rows, and lastly after the last row.
    /// A single pair serves every row.
    pub knots: &'a [[Shade; 2]],
    pub spacing: i32,
}

#[inline(always)]
pub fn draw<S: Isa>(simd: S, band: &mut Band, clip: &Clip, columns: &Columns, gradient: &Gradient) {
    let (rows, [first, last]) = (clip.rows_in(band), gradient.lanes);
    for lane in (first as usize / S::LANES..last as usize / S::LANES + 1).map(|vector| vector * S::LANES) {
        let Some(target) = Target::new(simd, band, clip, lane) else { continue };
        let mut stepper = Stepper::new(simd, columns, lane, target);
        let across = Halves::<S>::splat(simd, (0xffff / (last - first).max(1)) as u16)
            * simd.twice((simd.ramp() + (lane as u32).wrapping_sub(first)) & 15);
        let mut shader = between(simd, &gradient.knots[0], across);
        // Shading four texels is less work than shading each pixel that shows them.
        if gradient.knots.len() == 1 && columns.run_rows > 4 {
            stepper.steady(rows.clone(), &shader);
            continue;
        }
        let (mut top, mut knots) = (rows.start, gradient.knots[1..].iter());
        while top < rows.end {
            let (next, bottom) = match knots.next() {
                Some(knot) => (between(simd, knot, across), rows.end.min(top + gradient.spacing)),
                None => (shader, rows.end),
            };
            stepper.graded(top..bottom, shader, &shader.slope(&next, (bottom - top) as u32));
            (shader, top) = (next, bottom);
        }
    }
}

#[inline(always)]
fn between<S: Isa>(simd: S, [left, right]: &[Shade; 2], across: Halves<S>) -> Shader<S> {
    let left = Shader::new(simd, left);
    left.plus(&left.towards(&Shader::new(simd, right), across))
}

/// One vector of [`Columns`] on its way down.
struct Stepper<'a, 'b, S: Isa> {
    simd: S,
    columns: &'a Columns<'a>,
    lane: usize,
    target: Target<'b, S>,
    /// What a row adds to a place in a run.
    step: Words<S>,
}

impl<'a, 'b, S: Isa> Stepper<'a, 'b, S> {
    #[inline(always)]
    fn new(simd: S, columns: &'a Columns, lane: usize, target: Target<'b, S>) -> Self {
        let (steps, heights): (Words<S>, Words<S>) =
            (simd.load(&columns.steps[lane..]), simd.load(&columns.heights[lane..]));
        Self { simd, columns, lane, target, step: (steps >> (32 - PLACE_BITS)) * heights }
    }

    /// The texels from a screen row on, and that row's place in them.
    #[inline(always)]
    fn fetch(&self, row: i32) -> (Run<S>, Words<S>) {
        let Self { simd, columns: Columns { texels, starts, heights, v, steps, .. }, lane, .. } = *self;
        let v = simd.load::<Words<S>>(&steps[lane..]) * row as u32 + simd.load::<Words<S>>(&v[lane..]);
        let (texel, fraction) = coordinate::split(simd, v, simd.load(&heights[lane..]));
        let texels = fetch::quads(simd, texels, simd.load::<Words<S>>(&starts[lane..]) + texel);
        (Run { simd, texels }, fraction >> (32 - PLACE_BITS))
    }

    /// The rows of the next run, which it takes from `rows`.
    #[inline(always)]
    fn next_run(&self, rows: &mut Range<i32>) -> Option<Range<i32>> {
        let run = rows.start..rows.end.min(rows.start + self.columns.run_rows);
        rows.start = run.end;
        (run.start < run.end.min(self.target.rows.end)).then_some(run)
    }

    #[inline(always)]
    fn steady(&mut self, mut left: Range<i32>, shader: &Shader<S>) {
        while let Some(rows) = self.next_run(&mut left) {
            if self.target.meets(&rows) {
                let (mut run, place) = self.fetch(rows.start);
                for texels in &mut run.texels {
                    *texels = shader.apply(*texels);
                }
                self.put(
                    rows,
                    &run,
                    place,
                    #[inline(always)]
                    |colors| colors,
                );
            }
        }
    }

    #[inline(always)]
    fn graded(&mut self, mut left: Range<i32>, first: Shader<S>, slope: &Shader<S>) {
        let top = left.start;
        while let Some(rows) = self.next_run(&mut left) {
            if self.target.meets(&rows) {
                let ((run, place), mut shader) = (self.fetch(rows.start), first);
                shader.add_tint(&slope.times(Halves::<S>::splat(self.simd, (rows.start - top) as u16)));
                self.put(
                    rows,
                    &run,
                    place,
                    #[inline(always)]
                    |texels| {
                        let colors = shader.apply(texels);
                        shader.add_tint(slope);
                        colors
                    },
                );
            }
        }
    }

    #[inline(always)]
    fn put(
        &mut self,
        rows: Range<i32>,
        run: &Run<S>,
        mut place: Words<S>,
        mut shade: impl FnMut(Words<S>) -> Words<S>,
    ) {
        let Self { simd, step, .. } = *self;
        if !self.columns.is_masked {
            self.target.put(
                rows,
                #[inline(always)]
                || {
                    let colors = shade(run.nearest(place));
                    place += step;
                    colors
                },
            );
        } else if !shade::are_clear(simd, &run.texels) {
            self.target.blend(
                rows,
                #[inline(always)]
                |below| {
                    let colors = shade(run.nearest(place));
                    place += step;
                    shade::over(simd, colors, below)
                },
            );
        }
    }
}
