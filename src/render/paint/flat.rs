//! Floors, ceilings and roofs. Along a screen row their depth, and so their mip level, is constant.

use std::ops::Range;

use super::light::{KNOT_DISTANCE, Source};
use super::scene::{Scene, Scratch};
use crate::render::cast::surface::Flat;
use crate::render::kernel::coordinate;
use crate::render::kernel::span::{self, Crossing, Line, Method, Span};
use crate::render::view::ROW_BIAS;
use crate::texture::mips::Mips;
use crate::world::illumination::Aspect;

/// A pixel covers far more ground in depth than across. Choosing mip levels by all of that would
/// blur the floor a few steps ahead; going by this share keeps it sharp and still calm.
const DEPTH_SHARE: f64 = 0.75;
/// The fewest and the most pixels or texels from one knot to the next.
const SPACING: [usize; 2] = [8, 128];

/// A [`Flat`], ready to paint.
pub struct FlatPaint<'w> {
    pub flat: Flat<'w>,
    picture: &'w Mips,
    light: Source,
    /// How far it is above or below the eye.
    drop: f64,
}

/// Turns the rows of each column into the columns of each row. `starts` has room for every row.
pub fn spans(left: i32, rows: &[[i32; 2]], starts: &mut [i32], mut span: impl FnMut(i32, Range<i32>)) {
    let mut before = [0; 2];
    for (column, &here) in (left..).zip(rows.iter().chain([&[0; 2]])) {
        if here != before {
            let only_in = |[top, bottom]: [i32; 2], other: [i32; 2]| {
                [top..bottom.min(other[0]), top.max(other[1])..bottom]
            };
            for ended in only_in(before, here) {
                ended.for_each(|row| span(row, starts[row as usize]..column));
            }
            for begun in only_in(here, before) {
                begun.for_each(|row| starts[row as usize] = column);
            }
            before = here;
        }
    }
}

impl<'w> FlatPaint<'w> {
    pub fn new(scene: &Scene, flat: Flat<'w>) -> Self {
        let texture = &flat.material.texture;
        let aspect = if flat.is_ceiling { Aspect::Ceiling(flat.z) } else { Aspect::Floor(flat.z) };
        let drop = (scene.view.eye_height - f64::from(flat.z)).abs();
        Self { flat, picture: scene.picture(texture), light: scene.lighting.source(texture, aspect), drop }
    }

    /// Paints some columns of a row. `pixels` starts with that row.
    pub fn paint(
        &self,
        scene: &Scene,
        scratch: &mut Scratch,
        row: i32,
        mut columns: Range<i32>,
        pixels: &mut [u32],
    ) {
        while !columns.is_empty() {
            let length = columns.len().min(span::LONGEST);
            self.paint_span(
                scene,
                scratch,
                [columns.start, row],
                length,
                &mut pixels[columns.start as usize..],
            );
            columns.start += length as i32;
        }
    }

    fn paint_span(
        &self,
        scene: &Scene,
        scratch: &mut Scratch,
        [left, row]: [i32; 2],
        length: usize,
        pixels: &mut [u32],
    ) {
        /// In rows. It keeps the depth finite if rounding lets a span reach the horizon.
        const NEAREST_TO_HORIZON: f64 = 1e-15;
        let Scene { view, lighting, .. } = scene;
        let per_row = 1.0 / ((f64::from(row) + ROW_BIAS - view.level_row).abs() + NEAREST_TO_HORIZON);
        // The units from one pixel to the next, along the row.
        let across = self.drop * per_row;
        let (depth, full) = (across * view.focal, self.picture.levels[0]);
        let stretch = (per_row * view.focal * DEPTH_SHARE).max(1.0);
        let mip = scene.level(self.picture, across * stretch * f64::from(full.width.max(full.height)));
        let (start, step) =
            (view.point(view.aside(left.into()), depth), view.right.map(|part| part * across));
        let line = Line {
            texels: &self.picture.texels[mip.start as usize..],
            stride: mip.stride,
            size: [mip.width, mip.height],
            start: [0, 1]
                .map(|axis| coordinate::from_copies(start[axis] - f64::from(self.flat.material.shift[axis]))),
            step: step.map(coordinate::from_copies),
        };

        // In pixels. Fog goes by distance, which is far from even across a whole row.
        let mut reach = view.focal / 2.0;
        if matches!(self.light, Source::Sampled(_)) {
            reach = reach.min(KNOT_DISTANCE / across);
        }
        let pace = step[0].abs() * f64::from(mip.width) + step[1].abs() * f64::from(mip.height);
        let crossing = (pace <= Crossing::FASTEST && across < 0.5).then(|| Crossing::new(&line, length));
        let (method, count, reach, [first, apart]) = match crossing {
            Some(crossing) if reach * pace >= SPACING[0] as f64 => {
                (Method::ShadeTexels(crossing), crossing.count, reach * pace, crossing.pixels())
            }
            Some(crossing) => (Method::ShadePixels(crossing), length, reach, [0.0, 1.0]),
            None => (Method::Direct, length, reach, [0.0, 1.0]),
        };
        let spacing = (reach as i32 as usize / SPACING[0] * SPACING[0]).clamp(SPACING[0], SPACING[1]);

        let Scratch { lights, buffers, knots } = scratch;
        knots.clear();
        knots.extend((0..count.div_ceil(spacing) + 1).map(|knot| {
            let pixel = first + apart * f64::from((knot * spacing).min(count) as i32);
            let pixel = pixel.clamp(0.0, f64::from(length as i32 - 1));
            let aside = view.aside(f64::from(left) + pixel);
            let light = match &self.light {
                Source::Even(light) => *light,
                Source::Sampled(sampled) => lights.at(
                    lighting,
                    sampled,
                    [start[0] + step[0] * pixel, start[1] + step[1] * pixel],
                    0.0,
                ),
            };
            lighting.shade(light, lighting.clarity(depth * (1.0 + aside * aside).sqrt()), 0)
        }));
        scene.loops.span(&Span { line, length, method, knots, spacing }, buffers, pixels);
    }
}
