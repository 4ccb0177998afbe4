//! What the three kinds of sky share. The strip itself is in `sky_column.rs`, one folder up.

mod cube;
mod dome;

use super::canvas::{Canvas, Pen};
use super::kernel::column::{Columns, Cursor, FRACTION, LONGEST_RUN, fixed};
use super::kernel::lanes::*;
use super::sky_column;
use super::span::Span;
use super::view::{Rays, View, directions};
use crate::sky::rotated::Rotated;
use crate::sky::{Filter, Sky, Texels};
use crate::{limits, math};

/// A sky at one moment, from one view.
pub struct Backdrop<'a> {
    sky: &'a Sky,
    /// The view's forward vector, turned back by as much as the sky has turned.
    forward: [f64; 2],
    horizon: f32,
    /// The eye in a cube that reaches from −1 to 1: east, up and north in the sky's own frame.
    eye: [f32; 3],
}

impl<'a> Backdrop<'a> {
    /// `middle` is the map's, which a fixed box surrounds.
    pub fn new(sky: &'a Sky, view: &View, time: f64, middle: [f64; 2]) -> Self {
        /// An eye that leaves the box stops this close to its wall, and still sees all of it around.
        const INSIDE: f64 = 0.95;
        let finite = |value: f64, default: f64| if value.is_finite() { value } else { default };
        let turn = finite(sky.rotate % 360.0, 0.0) + finite(sky.drift * time % 360.0, 0.0);
        let north = math::forward(turn);
        let offset = [view.eye[0] - middle[0], view.eye[1] - middle[1]];
        let eye = [
            offset[1] * north[0] - offset[0] * north[1],
            view.eye[2] - 0.5,
            offset[0] * north[0] + offset[1] * north[1],
        ];
        let distance = sky.distance.filter(|&distance| distance > 0.0).unwrap_or(f64::INFINITY);
        Self {
            sky,
            forward: math::forward(view.heading - turn),
            horizon: finite(sky.horizon, 0.5).clamp(-1e4, 1e4) as f32,
            eye: eye.map(|at| (at / distance).clamp(-INSIDE, INSIDE) as f32),
        }
    }

    #[inline(never)]
    pub fn draw<S: Isa>(&self, canvas: &mut Canvas, view: &View, rays: &Rays<S>, span: &Span<S>) {
        vectorized!(rays.offset.simd, {
            let direction = directions(self.forward, rays.offset);
            let brush = &mut Brush {
                canvas,
                view,
                span: *span,
                direction,
                length: rays.length,
                filter: self.sky.filter,
            };
            // How much less each ray rises, for a horizon that is not in the middle.
            let sink = rays.length * (2.0 * self.horizon - 1.0);
            let repeat = self.sky.repeat.clamp(*limits::SKY_REPEAT.start(), *limits::SKY_REPEAT.end());
            match &*self.sky.texels {
                Texels::Strip(strip) => sky_column::draw_strip(brush, strip, repeat as f32, self.horizon),
                Texels::Cube(faces) => cube::draw(brush, faces, self.eye, sink),
                Texels::Panorama(image) => dome::draw(brush, image, sink),
            }
        });
    }
}

/// The line that each screen column follows down a sky image, in texels.
pub struct Track<S: Isa> {
    column: Floats<S>,
    /// The image's row at screen row `anchor`. Rows count from there and not from a span's top,
    /// so that what hides part of the sky cannot shift the rest.
    row: Floats<S>,
    anchor: i32,
    step: Floats<S>,
}

impl<S: Isa> Track<S> {
    /// A level ray sees row `level`, and one that rises by 1 sees `per_rise` rows higher.
    #[cfg_attr(optimized, inline(always))]
    pub fn linear(view: &View, column: Floats<S>, level: Floats<S>, per_rise: Floats<S>) -> Self {
        let anchor = view.height as i32 / 2;
        Self { column, row: level - per_rise * view.rise(anchor), anchor, step: per_rise / view.focal }
    }

    /// The parts of a span above, between and below two rows of the image.
    #[cfg_attr(optimized, inline(always))]
    pub fn cut(&self, span: &Span<S>, first: f32, last: f32) -> [Span<S>; 3] {
        let top = ((-self.row + first) / self.step).ceil() + self.anchor as f32;
        let bottom = ((-self.row + last) / self.step).ceil() + self.anchor as f32;
        [span.within(Span::above(top)), span.within(Span { top, bottom }), span.within(Span::below(bottom))]
    }
}

/// One span of sky to fill.
pub struct Brush<'a, 'b, S: Isa> {
    canvas: &'a mut Canvas<'b>,
    pub view: &'a View,
    pub span: Span<S>,
    /// The rays' `[x, y]` in the sky's own frame, and their length.
    pub direction: [Floats<S>; 2],
    pub length: Floats<S>,
    filter: Filter,
}

impl<S: Isa> Brush<'_, '_, S> {
    #[cfg_attr(optimized, inline(always))]
    pub fn fill(&mut self, span: &Span<S>, color: u32) {
        if !span.is_empty() {
            let mut pen = self.canvas.pen(span);
            while !pen.rows().is_empty() {
                pen.put(
                    LONGEST_RUN,
                    #[cfg_attr(optimized, inline(always))]
                    |_| span.top.simd.words(color),
                );
            }
        }
    }

    /// Draws part of the span, along a track that stays within the image and its margins.
    #[inline(never)]
    pub fn columns(&mut self, span: &Span<S>, image: &Rotated, track: &Track<S>) {
        vectorized!(span.top.simd, {
            if span.is_empty() {
                return;
            }
            if S::PLAIN && self.filter == Filter::Nearest {
                return self.plain_columns(span, image, track);
            }
            let mut pen = self.canvas.pen(span);
            let end = pen.rows().end;
            follow(&mut pen, end, image, track, self.filter);
        });
    }

    #[cfg_attr(optimized, inline(always))]
    fn plain_columns(&mut self, span: &Span<S>, image: &Rotated, track: &Track<S>) {
        let (Columns { starts, row, step, .. }, _) = locate(image, track, 0, Filter::Nearest);
        for lane in (0..LANES).filter(|&lane| span.top[lane] < span.bottom[lane]) {
            let rows = span.top[lane] as i32..span.bottom[lane] as i32;
            let texels =
                &image.texels[(starts[lane] as u32 - image.margin) as usize..][..image.stride as usize];
            let first = row[lane]
                .wrapping_add(step[lane].wrapping_mul(rows.start))
                .wrapping_add((image.margin << FRACTION) as i32);
            sky_column::draw_column(texels, first, step[lane], rows, |y, texel| {
                self.canvas.row(y)[lane] = texel
            });
        }
    }
}

/// Writes the pen's rows above `until` from a track.
#[cfg_attr(optimized, inline(always))]
fn follow<S: Isa>(pen: &mut Pen<S>, until: i32, image: &Rotated, track: &Track<S>, filter: Filter) {
    let (columns, across) = locate(image, track, pen.rows().start, filter);
    if filter == Filter::Nearest {
        let mut cursor = Cursor::nearest(columns, LONGEST_RUN);
        while let left @ 1.. = until - pen.rows().start {
            let mut run = cursor.next();
            pen.put(
                cursor.rows.min(left),
                #[cfg_attr(optimized, inline(always))]
                |_| run.nearest(),
            );
        }
    } else {
        let mut cursor = Cursor::blended(columns);
        while let left @ 1.. = until - pen.rows().start {
            let mut run = cursor.next_across(image.stride, across);
            pen.put(
                cursor.rows.min(left),
                #[cfg_attr(optimized, inline(always))]
                |_| run.blended(),
            );
        }
    }
}

/// Where a track is at a screen row, and how far towards the next column, in 128ths.
#[cfg_attr(optimized, inline(always))]
fn locate<'a, S: Isa>(
    image: &'a Rotated,
    track: &Track<S>,
    row: i32,
    filter: Filter,
) -> (Columns<'a, S>, Ints<S>) {
    let (column, across) = texel(track.column, image.width, filter);
    let step = fixed(track.step);
    let row = fixed(track.row - centering(filter)) + step * (row - track.anchor);
    let starts = column * image.stride as i32 + image.origin as i32;
    (Columns { texels: &image.texels, starts, row, step, period: step.simd.ints(0) }, across)
}

/// Blending runs between the centres of texels, which are half a texel in.
#[cfg_attr(optimized, inline(always))]
fn centering(filter: Filter) -> f32 {
    if filter == Filter::Nearest { 0.0 } else { 0.5 }
}

/// The texel to read for a coordinate from 0 to `size`, and how far towards the next, in 128ths.
#[cfg_attr(optimized, inline(always))]
fn texel<S: Isa>(at: Floats<S>, size: u32, filter: Filter) -> (Ints<S>, Ints<S>) {
    // Counted from the border's texel, so that rounding towards zero rounds down.
    let fine = whole((at + (1.0 - centering(filter))) * 256.0, 0.0, ((size + 1) * 256 - 1) as f32);
    ((fine >> 8) - 1, ((fine & 255) + 1) >> 1)
}
