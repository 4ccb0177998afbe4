//! The sky's layer of clouds: a ceiling one unit above the eye, laid over the sky along rows.

use std::ops::Range;

use crate::color;
use crate::math;
use crate::render::kernel::Loops;
use crate::render::kernel::band::Band;
use crate::render::kernel::clouds::{self, CloudRow, CloudSpan, SPACING, SPARE};
use crate::render::kernel::shade::{self, Tint};
use crate::render::view::View;
use crate::sky::Sky;
use crate::texture::mips::{Mip, Mips};
use crate::texture::placement::Ruler;
use crate::world::repaints::Repaints;

/// The distance at which the layer has thinned out to nothing, in units.
const REACH: f64 = 7.0;
/// The most texels from one knot to the next, across and down, unless knots are as near as they can be.
const MOST_TEXELS: [f64; 2] = [6.0, 3.0];
/// The most rows from one knot to the next. It divides a band's.
const MOST_ROWS: usize = 8;
/// One copy of a picture, in fixed point.
const COPY: f64 = 4_294_967_296.0;

pub struct Clouds<'w> {
    picture: &'w Mips,
    rulers: [Ruler; 2],
    tint: Tint,
}

impl<'w> Clouds<'w> {
    pub fn new(sky: &'w Sky, repaints: &'w Repaints, time: f64) -> Option<Self> {
        let texture = sky.clouds.as_ref()?;
        let shown = repaints.shown(texture);
        let (picture, rulers) =
            (shown.picture(shown.frame_at(time), 0), texture.placement().on_flat([0.0; 2], time));
        let tint = shade::tint(
            color::fractions(sky.cloud_tint()).map(|share| (f64::from(share) * f64::from(shade::ONE)) as u32),
        );
        Some(Self { picture, rulers, tint })
    }

    /// Whether any show in a row.
    pub fn reach(view: &View, row: i32) -> bool {
        view.rise(row) * REACH > 1.0
    }

    /// Lays them over some spans of a band, in rows that they reach. `knots` is working memory.
    pub fn paint<'s>(
        &self,
        (view, loops): (&View, &dyn Loops),
        spans: impl Iterator<Item = &'s (i16, Range<i16>)> + Clone,
        knots: &mut Vec<u32>,
        band: &mut Band,
    ) {
        if spans.clone().next().is_none() {
            return;
        }
        let (top, depth) = (band.rows.start, 1.0 / view.rise(band.rows.end).max(1.0 / REACH));
        let texels = depth * view.pixel * self.density();
        let across = SPACING[usize::from(texels * (SPACING[1] as f64) < MOST_TEXELS[0])];
        let down = 1 << ((MOST_TEXELS[1] / (texels * depth)) as usize).clamp(1, MOST_ROWS).ilog2();
        // The row of knots at or above a span, its rows below that, and its columns.
        let spans = spans.map(|(row, columns)| {
            let row = (i32::from(*row) - top) as usize;
            (row / down, row % down, columns.start as usize..columns.end as usize)
        });

        let mut wanted = [[usize::MAX, 0]; Band::ROWS + 1];
        for (upper, below, columns) in spans.clone() {
            let own = clouds::knots_of(&columns, across);
            for [start, end] in &mut wanted[upper..=upper + below.min(1)] {
                (*start, *end) = (own.start.min(*start), own.end.max(*end));
            }
        }
        let stride = band.width / SPACING[0] + 2 + SPARE;
        knots.resize(knots.len().max(stride * (wanted.len() + 1)), 0);
        let (mixed, knots) = knots.split_at_mut(stride);
        for (number, &[start, end]) in wanted.iter().enumerate().filter(|(_, [start, end])| start < end) {
            let row = self.row(view, top + (number * down) as i32, [across, down]);
            loops.cloud_knots(&row, start..end, &mut knots[number * stride..]);
        }
        for (upper, below, columns) in spans {
            let span = CloudSpan {
                knots: [upper, upper + below.min(1)].map(|row| &knots[row * stride..]),
                weight: (128 * below / down) as u32,
                spacing: across,
                columns,
            };
            loops.clouds(&span, mixed, &mut band.pixels[(upper * down + below) * band.width..]);
        }
    }

    /// The full-size texels in a unit, on the axis that has more.
    fn density(&self) -> f64 {
        let Mip { width, height, .. } = self.picture.levels[0];
        math::greater(f64::from(width) * self.rulers[0].scale, f64::from(height) * self.rulers[1].scale)
    }

    /// Knots are so many columns and rows apart.
    fn row(&self, view: &View, row: i32, [across, down]: [usize; 2]) -> CloudRow<'w> {
        let depth = 1.0 / view.rise(row).max(1.0 / REACH);
        let aside = [view.aside(0.0), view.pixel * across as f64];
        let along = |axis: usize| {
            let Ruler { scale, start } = self.rulers[axis];
            let first = start + scale * depth * (view.forward[axis] + view.right[axis] * aside[0]);
            [first, scale * depth * view.right[axis] * aside[1]]
                .map(|copies| (copies.fract() * COPY) as i64 as u32)
        };
        let pixels = math::greater(across as f64, down as f64 * depth);
        CloudRow {
            texels: &self.picture.texels,
            mip: *Mip::choose(&self.picture.levels, depth * view.pixel * self.density() * pixels / 2.0),
            tint: self.tint,
            places: [along(0), along(1)],
            aside: aside.map(|aside| aside as f32),
            thinning: (depth * depth / (REACH * REACH)) as f32,
        }
    }
}
