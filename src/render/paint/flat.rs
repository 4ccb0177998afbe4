//! Floors, ceilings and roofs. Along a screen row their depth, and so their mip level, is constant.

use std::ops::Range;

use super::light::{self, KNOT_DISTANCE, Source};
use super::scene::{Scene, Scratch};
use crate::math;
use crate::render::cast::surface::{Flat, Surface};
use crate::render::kernel::coordinate;
use crate::render::kernel::crossing::{Crossing, Line};
use crate::render::kernel::fetch::LONGEST;
use crate::render::kernel::span::{Method, SPACING, Span};
use crate::render::view::ROW_BIAS;
use crate::texture::mips::Mip;
use crate::texture::placement::Ruler;
use crate::world::illumination::Aspect;

/// A pixel covers far more ground in depth than across. Choosing mip levels by all of that would
/// blur the floor a few steps ahead; going by this share keeps it sharp and still calm.
const DEPTH_SHARE: f64 = 0.75;

/// A [`Flat`], ready to paint.
pub struct FlatPaint<'w> {
    pub flat: Flat<'w>,
    texels: &'w [u32],
    mips: &'w [Mip],
    light: Source<'w>,
    /// How far it is above or below the eye.
    drop: f64,
    /// The full-size texels in a unit, on the axis that has more.
    density: f64,
    rulers: [Ruler; 2],
}

/// Turns the rows of each column into the columns of each row. `starts` has room for every row.
pub fn spans(surface: &Surface, starts: &mut [i16], mut span: impl FnMut(i16, Range<i16>)) {
    let mut before = [0; 2];
    let mut change = |column: i16, before: [i16; 2], here: [i16; 2]| {
        let only_in =
            |[top, bottom]: [i16; 2], other: [i16; 2]| [top..bottom.min(other[0]), top.max(other[1])..bottom];
        for ended in only_in(before, here) {
            ended.for_each(|row| span(row, starts[row as usize]..column));
        }
        for begun in only_in(here, before) {
            begun.for_each(|row| starts[row as usize] = column);
        }
    };
    for (column, (&top, &bottom)) in (surface.left as i16..).zip(surface.tops.iter().zip(surface.bottoms)) {
        if top != before[0] || bottom != before[1] {
            change(column, before, [top, bottom]);
            before = [top, bottom];
        }
    }
    change(surface.columns().end as i16, before, [0; 2]);
}

impl<'w> FlatPaint<'w> {
    pub fn new(scene: &Scene<'_, 'w>, flat: Flat<'w>) -> Self {
        let texture = &flat.material.texture;
        let aspect = if flat.is_ceiling { Aspect::Ceiling(flat.z) } else { Aspect::Floor(flat.z) };
        let (picture, rulers) =
            (scene.picture(texture), texture.placement().on_flat(flat.material.shift, scene.time));
        let Mip { width, height, .. } = picture.levels[0];
        Self {
            flat,
            texels: &picture.texels,
            mips: scene.mips(picture),
            light: Source::new(scene.lit_by, texture, aspect, flat.light).outdoors_if(flat.is_backdrop),
            drop: (scene.view.eye_height - f64::from(flat.z)).abs(),
            density: math::greater(f64::from(width) * rulers[0].scale, f64::from(height) * rulers[1].scale),
            rulers,
        }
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
            let length = (columns.end - columns.start).min(LONGEST as i32);
            self.paint_span(
                scene,
                scratch,
                [columns.start, row],
                length as u32,
                &mut pixels[columns.start as usize..],
            );
            columns.start += length;
        }
    }

    #[inline(never)]
    fn paint_span(
        &self,
        scene: &Scene,
        scratch: &mut Scratch,
        [left, row]: [i32; 2],
        length: u32,
        pixels: &mut [u32],
    ) {
        /// In rows. It keeps the depth finite if rounding lets a span reach the horizon.
        const NEAREST_TO_HORIZON: f64 = 1e-15;
        let view = scene.view;
        let per_row = 1.0 / ((f64::from(row) + ROW_BIAS - view.level_row).abs() + NEAREST_TO_HORIZON);
        // The units from one pixel to the next, along the row.
        let across = self.drop * per_row;
        let (depth, aside) = (across * view.focal, view.aside(left.into()));
        let stretch = math::greater(per_row * view.focal * DEPTH_SHARE, 1.0);
        let mip = Mip::choose(self.mips, across * stretch * self.density);
        let (start, step) = (view.point(aside, depth), view.right.map(|part| part * across));
        let copies = [0, 1].map(|axis| step[axis] * self.rulers[axis].scale);
        let line = &Line {
            texels: &self.texels[mip.start as usize..],
            stride: mip.stride,
            size: [mip.width, mip.height],
            start: [0, 1].map(|axis| coordinate::from_copies(self.rulers[axis].at(start[axis]))),
            step: copies.map(coordinate::from_copies),
        };

        // The pixels from knot to knot. Fog goes by distance, which is far from even across a row.
        let mut reach = view.focal / 2.0;
        if self.light.sampled.is_some() {
            reach = math::lesser(reach, KNOT_DISTANCE / across);
        }
        let pace = copies[0].abs() * f64::from(mip.width) + copies[1].abs() * f64::from(mip.height);
        // The first entry's pixel, and the pixels from one entry to the next.
        let (mut method, mut entries, mut first, mut apart) = (Method::Direct, length, 0.0, 1.0);
        let crossing;
        if pace <= Crossing::FASTEST && math::greater(copies[0].abs(), copies[1].abs()) < 0.5 {
            crossing = Crossing::new(line, length);
            method = Method::ShadePixels(&crossing);
            if reach * pace >= SPACING[0].into() {
                (method, entries, reach) = (Method::ShadeTexels(&crossing), crossing.count, reach * pace);
                (first, apart) = (crossing.first_pixel(), crossing.apart);
            }
        }
        let spacing = math::nearest(math::lesser(reach, SPACING[1].into())) as u32;
        let spacing = (spacing / SPACING[0]).max(1) * SPACING[0];

        let even = self.light.even(|| depth);
        let light = match &self.light.sampled {
            None => Some(&even),
            Some(sampled) => {
                // Each knot is held within the span, since the light beyond may be another room's.
                let (last, mut entry) = (f64::from(length - 1), 0);
                let [red_blue, green] = &mut scratch.buffers.lights;
                for (red_blue, green) in red_blue.iter_mut().zip(green) {
                    let pixel = math::lesser(math::greater(first + apart * f64::from(entry), 0.0), last);
                    let point = [0, 1].map(|axis| light::place(start[axis] + step[axis] * pixel));
                    [*red_blue, *green] = light::sum(even, scratch.lights.on_flat(sampled, point));
                    if entry == entries {
                        break;
                    }
                    entry = entries.min(entry + spacing);
                }
                None
            }
        };
        let (length, aside) =
            (length as usize, [(aside + first * view.pixel) as f32, (apart * view.pixel) as f32]);
        let span = Span {
            line,
            length,
            method,
            entries,
            spacing,
            fog: &scene.fog,
            depth: depth as f32,
            aside,
            light,
        };
        scene.loops.span(&span, &mut scratch.buffers, pixels);
    }
}
