//! Floors, ceilings and roofs. Along a screen row their depth, and so their mip level, is constant.

use std::ops::Range;

use super::canvas::Pen;
use super::kernel::lanes::*;
use super::kernel::plane::{Line, Plane};
use super::lighting::{Air, Knot, Lighting};
use super::painter::{Painter, halvings};
use super::span::Span;
use super::view::{Rays, View};
use crate::texture::Texture;
use crate::texture::mips::Level;
use crate::world::ambient::Glow;
use crate::world::lightmaps::Square;

/// A level surface of one cell.
pub struct Flat<'a> {
    pub cell: (i32, i32),
    pub square: Square,
    pub z: f32,
    pub texture: &'a Texture,
    /// How far the texture has slid, as `[x, y]`.
    pub shift: [f32; 2],
}

impl<S: Isa> Painter<'_, S> {
    #[inline(never)]
    pub fn flat(&mut self, span: &Span<S>, flat: &Flat) {
        vectorized!(self.simd, self.paint_flat(span, flat));
    }

    #[inline(always)]
    fn paint_flat(&mut self, span: &Span<S>, flat: &Flat) {
        let Self { world, view, air, .. } = *self;
        let picture = flat.texture.picture(flat.texture.frame_at(world.time()), 0);
        let sheet = Sheet {
            view,
            air,
            rays: &self.rays,
            lighting: self.flat_lighting(flat),
            texels: &picture.texels,
            eye: [
                (view.eye[0] - f64::from(flat.cell.0)) as f32,
                (view.eye[1] - f64::from(flat.cell.1)) as f32,
            ],
            // A sliding wall's top is cut at its shift, and each part takes the other's place in the texture.
            shift: flat.shift,
            drop: (view.eye[2] - f64::from(flat.z)).abs() as f32,
        };
        let size =
            if self.settings.mipmaps { picture.levels[0].width.max(picture.levels[0].height) } else { 0 };
        let level_at = |row| halvings(size as f32 * sheet.footprint(row)).min(picture.levels.len() - 1);
        let mut pen = self.canvas.pen(span);
        let Range { start: mut row, end } = pen.rows();
        let spacing = sheet.lighting.knot_spacing(end - row).min(LANES as i32);
        while row < end {
            let level = level_at(row);
            let until = if level_at(end - 1) == level {
                end
            } else {
                first_where(row..end, |row| level_at(row) != level)
            };
            sheet.paint(&mut pen, until, picture.levels[level], spacing);
            row = until;
        }
    }

    #[inline(always)]
    fn flat_lighting(&self, flat: &Flat) -> Lighting<S> {
        if self.air.ignores(flat.texture) {
            return Lighting::even(self.simd, [1.0; 3]);
        }
        let (world, (x, y)) = (self.world, flat.cell);
        let is_outdoors = flat.square == Square::Roof || world.ambient.is_uniform();
        let glow = if is_outdoors { Glow::even(world.ambient.outdoors) } else { world.ambient.glow(x, y) };
        let baked = world.lightmaps(x, y).iter().find(|map| map.square == flat.square);
        self.air.on_square(self.simd, flat.square, glow, baked.map(|map| &map.samples))
    }
}

/// The first of `rows` that passes a test which the last passes, as do all after any that does.
#[inline(always)]
fn first_where(rows: Range<i32>, test: impl Fn(i32) -> bool) -> i32 {
    let (mut fails, mut passes) = (rows.start, rows.end - 1);
    while passes - fails > 1 {
        let middle = fails.midpoint(passes);
        *if test(middle) { &mut passes } else { &mut fails } = middle;
    }
    passes
}

/// A [`Flat`] as the eye sees it.
struct Sheet<'a, S: Isa> {
    view: &'a View,
    air: &'a Air,
    rays: &'a Rays<S>,
    lighting: Lighting<S>,
    texels: &'a [u32],
    /// From the cell's north-west corner.
    eye: [f32; 2],
    shift: [f32; 2],
    /// How far the eye is above or below the surface.
    drop: f32,
}

impl<S: Isa> Sheet<'_, S> {
    /// In rows. It keeps the depth finite if rounding lets a span reach the horizon.
    const NEAREST_TO_HORIZON: f32 = 1e-6;

    #[inline(always)]
    fn rows_from_horizon(&self, row: i32) -> f32 {
        (row as f32 - self.view.level_row).abs() + Self::NEAREST_TO_HORIZON
    }

    /// The size in units of the ground that a pixel of this row covers.
    #[inline(always)]
    fn footprint(&self, row: i32) -> f32 {
        /// A pixel covers far more ground in depth than across. Going by all of that would blur
        /// the floor a few steps ahead; going by this share keeps it sharp and still calm.
        const DEPTH_SHARE: f32 = 0.75;
        let per_row = 1.0 / self.rows_from_horizon(row);
        let stretch = DEPTH_SHARE * self.view.focal * per_row;
        self.drop * per_row * if stretch > 1.0 { stretch } else { 1.0 }
    }

    #[inline(always)]
    fn knot(&self, row: i32) -> Knot<S> {
        let depth = self.drop * self.view.focal / self.rows_from_horizon(row);
        let [east, south] = self.rays.direction;
        self.air.knot(
            &self.lighting,
            [east * depth + self.eye[0], south * depth + self.eye[1]],
            self.rays.length * depth,
        )
    }

    /// One texture coordinate, for the rows at these depths.
    #[inline(always)]
    fn line(&self, axis: usize, depth: Floats<S>, size: u32) -> Line<S> {
        let size = size as f32;
        let mut start = depth * self.rays.direction[axis][0] + self.eye[axis];
        if self.shift[axis] != 0.0 {
            start -= self.shift[axis];
            start = start.simd_lt(0.0).select(start + 1.0, start);
        }
        Line::new(start * size, depth * (self.view.right()[axis] as f32 * size / self.view.focal))
    }

    /// Paints the pen's rows above `until`, with a knot every `spacing` of them.
    #[inline(always)]
    fn paint(&self, pen: &mut Pen<S>, until: i32, level: Level, spacing: i32) {
        let simd = self.rays.offset.simd;
        let Range { start: mut row, end } = pen.rows();
        let mut knot = self.knot(row);
        while row < until {
            let count = spacing.min(until - row);
            let next_row = (row + count).min(end - 1);
            let next = self.knot(next_row);
            let mut shader = self.air.shader(knot, next, next_row - row, 0.0);
            let rows = (simd.ramp() + row as f32 - self.view.level_row).abs() + Self::NEAREST_TO_HORIZON;
            let depth = simd.floats(self.drop * self.view.focal) / rows;
            let plane = Plane {
                texels: self.texels,
                level,
                u: self.line(0, depth, level.width),
                v: self.line(1, depth, level.height),
            };
            let rows = 0..(count as usize).min(LANES);
            match plane.windowed(rows.end) {
                Some(windowed) => {
                    for n in rows {
                        pen.put(shader.next(windowed.row(simd, n)));
                    }
                }
                None => {
                    for n in rows {
                        pen.put(shader.next(plane.row(n)));
                    }
                }
            }
            (row, knot) = (row + count, next);
        }
    }
}
