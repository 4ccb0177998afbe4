//! Floors, ceilings and roofs. Along a screen row their depth, and so their mip level, is constant. On a
//! slope it is not, so each row is cut where its mip level changes.

use std::ops::Range;

use super::light::{self, KNOT_DISTANCE, SurfaceLight};
use super::scene::{Scene, Scratch};
use crate::math::{self, Point};
use crate::render::cast::surface::{Flat, Perspective, Surface};
use crate::render::kernel::bend::Bend;
use crate::render::kernel::coordinate;
use crate::render::kernel::crossing::{Crossing, TexelLine};
use crate::render::kernel::fetch::LONGEST;
use crate::render::kernel::span::{Method, SPACING, Span};
use crate::render::view::{ROW_BIAS, View};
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
    light: SurfaceLight<'w>,
    perspective: Perspective,
    /// The full-size texels in a unit, on the axis that has more.
    density: f64,
    rulers: [Ruler; 2],
}

/// Neighbouring pixels of one row, which have one mip level.
struct Stretch {
    left: i32,
    length: u32,
    /// What the first pixel shows, and its depth.
    start: Point,
    depth: f64,
    /// The way from there to the next pixel's point, and how long that is.
    step: Point,
    across: f64,
    /// The full-size texels that it covers.
    texels: f64,
    /// See [`Bend::rate`].
    rate: f64,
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
        let aspect = match flat.slope {
            Some(plane) => Aspect::Slope { plane, is_ceiling: flat.is_ceiling },
            None if flat.is_ceiling => Aspect::Ceiling(flat.z),
            None => Aspect::Floor(flat.z),
        };
        let (picture, rulers) =
            (scene.picture(texture), texture.placement().on_flat(flat.material.shift, scene.time));
        let Mip { width, height, .. } = picture.levels[0];
        Self {
            flat,
            texels: &picture.texels,
            mips: scene.mips(picture),
            light: SurfaceLight::new(scene.lit_by, texture, aspect, flat.light).outdoors_if(flat.is_backdrop),
            perspective: flat.perspective(scene.view),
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
            let most = (columns.end - columns.start).min(LONGEST as i32) as u32;
            let (first, pixels) = ([columns.start, row], &mut pixels[columns.start as usize..]);
            columns.start += match self.flat.slope {
                None => self.paint_stretch::<false>(scene, scratch, first, most, pixels),
                Some(_) => self.paint_stretch::<true>(scene, scratch, first, most, pixels),
            } as i32;
        }
    }

    /// As `paint`, for water: three eighths of what is there show through.
    pub fn paint_over(
        &self,
        scene: &Scene,
        scratch: &mut Scratch,
        row: i32,
        columns: Range<i32>,
        pixels: &mut [u32],
    ) {
        let (mut own, places) =
            (std::mem::take(&mut scratch.water), columns.start as usize..columns.end as usize);
        own.resize(own.len().max(scene.view.width as usize), 0);
        self.paint(scene, scratch, row, columns, &mut own);
        for (below, &over) in pixels[places.clone()].iter_mut().zip(&own[places]) {
            let mixed =
                |mask: u32| (5 * (over & mask) + 3 * (*below & mask) + (0x04_0404 & mask)) >> 3 & mask;
            *below = mixed(0xff_00ff) | mixed(0xff00);
        }
        scratch.water = own;
    }

    /// The one that starts at a pixel, and has at most so many.
    #[inline(always)]
    fn stretch<const SLOPES: bool>(&self, view: &View, [left, row]: [i32; 2], mut length: u32) -> Stretch {
        let per_row = 1.0 / self.perspective.rows(left, f64::from(row) + ROW_BIAS);
        let mut across = self.perspective.drop * per_row;
        let (depth, lengthening) = (across * view.focal, per_row * view.focal * DEPTH_SHARE);
        let (start, mut step) =
            (view.point(view.aside(left.into()), depth), view.right.map(|part| part * across));
        let (mut texels, mut rate) = (across * math::greater(lengthening, 1.0) * self.density, 0.0);
        if SLOPES {
            rate = self.perspective.rows_a_column() * per_row;
            step = math::advanced(step, math::sub(start, view.eye), -rate);
            let in_depth = across * lengthening;
            across = math::length([[0.0; 2], step]);
            texels = math::greater(across, in_depth) * self.density;
            // They go by the inverse square of the divisor, and the level changes as they pass a power of two.
            let past = f64::from_bits(texels.to_bits() & ((1 << 52) - 1) | 1.0_f64.to_bits());
            let divisor = if rate > 0.0 { past } else { past / 2.0 }.sqrt();
            length = length.min((((divisor - 1.0) / rate).abs() as u32).saturating_add(1));
        }
        Stretch { left, length, start, depth, step, across, texels, rate }
    }

    /// Paints that one, and gives its length.
    #[inline(never)]
    fn paint_stretch<const SLOPES: bool>(
        &self,
        scene: &Scene,
        scratch: &mut Scratch,
        first: [i32; 2],
        most: u32,
        pixels: &mut [u32],
    ) -> u32 {
        /// The share by which a slope's depth may change from knot to knot.
        const KNOT_DEPTH: f64 = 0.08;
        let view = scene.view;
        let Stretch { left, length, start, depth, step, across, texels, rate } =
            self.stretch::<SLOPES>(view, first, most);
        let mip = Mip::choose(self.mips, texels);
        let copies = [0, 1].map(|axis| step[axis] * self.rulers[axis].scale);
        let line = &TexelLine {
            texels: &self.texels[mip.start as usize..],
            stride: mip.stride,
            size: [mip.width, mip.height],
            start: [0, 1].map(|axis| coordinate::from_copies(self.rulers[axis].at(start[axis]))),
            step: copies.map(coordinate::from_copies),
        };
        // Places along the line are counted in the first pixel's steps. On a slope, later steps may be longer.
        let steps_to = |pixel: f64| if SLOPES { pixel / (1.0 + rate * pixel) } else { pixel };
        let (last_pixel, last) = (f64::from(length - 1), steps_to(f64::from(length - 1)));
        let shrinking = if SLOPES { math::lesser(1.0 + rate * last_pixel, 1.0) } else { 1.0 };

        // The steps from knot to knot. Fog goes by distance, which is far from even across a row.
        let mut reach = view.focal / 2.0;
        if self.light.sampled.is_some() {
            reach = math::lesser(reach, KNOT_DISTANCE / across);
        }
        if SLOPES {
            reach = math::lesser(reach, KNOT_DEPTH / rate.abs());
        }
        let pace = copies[0].abs() * f64::from(mip.width) + copies[1].abs() * f64::from(mip.height);
        // The first entry's place, and the steps from one entry to the next.
        let (mut method, mut entries, mut first, mut apart) = (Method::Direct, length, 0.0, 1.0);
        let crossing;
        if pace <= Crossing::FASTEST * shrinking * shrinking
            && math::greater(copies[0].abs(), copies[1].abs()) < 0.5
        {
            crossing = Crossing::new(line, if SLOPES { last as u32 + 3 } else { length });
            method = Method::ShadePixels(&crossing);
            if reach * pace >= SPACING[0].into() {
                (method, entries, reach) = (Method::ShadeTexels(&crossing), crossing.count, reach * pace);
                (first, apart) = (crossing.first_pixel(), crossing.apart);
            }
        }
        // Far roofs are many and small, and would spend most of their time on their light.
        let fewest = if SLOPES { 2 } else { 1 };
        let spacing = math::nearest(math::lesser(reach, SPACING[1].into())) as u32;
        let spacing = (spacing / SPACING[0]).max(fewest) * SPACING[0];

        let (even, are_texels) = (self.light.even(|| depth), matches!(method, Method::ShadeTexels(_)));
        let is_even = self.light.sampled.is_none() && !(SLOPES && self.light.diminishes());
        let ([red_blue, green], mut entry) = (&mut scratch.buffers.lights, 0);
        for (red_blue, green) in red_blue.iter_mut().zip(green).take_while(|_| !is_even) {
            // Each knot is held within the span, since the light beyond may be another room's.
            let place = math::greater(first + apart * f64::from(entry), 0.0);
            let place = if are_texels {
                math::lesser(place, last)
            } else {
                steps_to(math::lesser(place, last_pixel))
            };
            let point = [0, 1].map(|axis| light::place(start[axis] + step[axis] * place));
            let even = if SLOPES { self.light.even(|| depth * (1.0 - rate * place)) } else { even };
            let sampled = self.light.sampled.as_ref().map(|sampled| scratch.lights.on_flat(sampled, point));
            [*red_blue, *green] = light::sum(even, sampled.unwrap_or_default());
            if entry == entries {
                break;
            }
            entry = entries.min(entry + spacing);
        }
        let bend = Bend {
            rate: rate as f32,
            last: last_pixel as f32,
            copies: copies.map(|copies| copies as f32),
            texels: are_texels.then_some([first, apart, last].map(|steps| steps as f32)),
        };
        let [first, apart] = if SLOPES { [0.0, 1.0] } else { [first, apart] };
        let span = Span {
            line,
            length: length as usize,
            method,
            entries,
            spacing,
            fog: &scene.fog,
            depth: depth as f32,
            aside: [(view.aside(left.into()) + first * view.pixel) as f32, (apart * view.pixel) as f32],
            bend: SLOPES.then_some(&bend),
            light: is_even.then_some(&even),
        };
        scene.loops.span(&span, &mut scratch.buffers, pixels);
        length
    }
}
