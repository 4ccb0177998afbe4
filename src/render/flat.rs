//! Floors, ceilings and roofs. Along a screen row their depth, and so their mip level, is constant.

use super::canvas::Pen;
use super::kernel::lanes::*;
use super::kernel::levels::Ladder;
use super::kernel::plane::{Fetch, Plane, Rows};
use super::kernel::shade::Tint;
use super::lighting::{Air, Knot, Lighting};
use super::painter::Painter;
use super::span::Span;
use super::view::Rays;
use crate::color;
use crate::texture::Texture;
use crate::world::ambient::Glow;
use crate::world::lightmaps::{Samples, Square};

/// A pixel covers far more ground in depth than across. Choosing mip levels by all of that would
/// blur the floor a few steps ahead; going by this share keeps it sharp and still calm.
const DEPTH_SHARE: f32 = 0.75;

/// A level surface of one cell.
#[derive(Clone, Copy)]
pub struct Flat<'a> {
    pub cell: (i32, i32),
    pub square: Square,
    pub z: f32,
    pub texture: &'a Texture,
    /// How far the texture has slid, as `[x, y]`.
    pub shift: [f32; 2],
}

/// Cells one beyond another that differ in nothing, and so are painted as one.
pub struct Expanse<'a, S: Isa> {
    span: Span<S>,
    /// The first of them.
    flat: Flat<'a>,
    /// Their ambient light, which is even and all that they have.
    level: f32,
}

impl<'a, S: Isa> Painter<'a, S> {
    /// Paints a span now, or by the time that [`Painter::finish_flats`] returns.
    #[cfg_attr(optimized, inline(always))]
    pub fn flat(&mut self, span: &Span<S>, flat: &Flat<'a>) {
        let (world, (x, y)) = (self.world, flat.cell);
        let mut level = world.ambient.outdoors;
        if !self.air.ignores(flat.texture) {
            let is_outdoors = flat.square == Square::Roof || world.ambient.is_uniform();
            let glow = if is_outdoors { Glow::even(level) } else { world.ambient.glow(x, y) };
            let baked = world.lightmaps(x, y).iter().find(|map| map.square == flat.square);
            if baked.is_some() || !(is_outdoors || glow.is_even()) {
                return self.paint_graded_flat(span, flat, glow, baked.map(|map| &map.samples));
            }
            level = glow.middle;
        }
        let slot = usize::from(flat.square == Square::Ceiling);
        if let Some(Expanse { span: known, flat: first, level: its_level }) = &mut self.expanses[slot]
            && (first.texture, first.z, first.shift, *its_level) == (flat.texture, flat.z, flat.shift, level)
            && let Some(both) = known.joined(span)
        {
            *known = both;
        } else if let Some(ended) = self.expanses[slot].replace(Expanse { span: *span, flat: *flat, level }) {
            self.paint_expanse(&ended);
        }
    }

    #[cfg_attr(optimized, inline(always))]
    pub fn finish_flats(&mut self) {
        for slot in 0..self.expanses.len() {
            if let Some(expanse) = self.expanses[slot].take() {
                self.paint_expanse(&expanse);
            }
        }
    }

    /// Each row has its own fog, and nothing else changes the light.
    #[inline(never)]
    fn paint_expanse(&mut self, Expanse { span, flat, level }: &Expanse<S>) {
        vectorized!(self.simd, {
            let (air, length, sheet) = (*self.air, self.rays.middle_length, self.sheet(flat));
            let light =
                if air.ignores(flat.texture) { [1.0; 3] } else { air.ambient_on(flat.square, *level) };
            let (light, mut pen) = (Tint::even(self.simd, light), self.canvas.pen(span));
            while !pen.rows().is_empty() {
                let rows = sheet.rows(pen.rows().start);
                if air.fullbright {
                    sheet.paint(
                        &mut pen,
                        &rows,
                        #[cfg_attr(optimized, inline(always))]
                        |_, texels| texels & color::RGB,
                    );
                } else {
                    let shader = air.row_shader(light, rows.depth * length);
                    sheet.paint(
                        &mut pen,
                        &rows,
                        #[cfg_attr(optimized, inline(always))]
                        |n, texels| shader.apply(n, texels),
                    );
                }
            }
        });
    }

    /// The light changes across the cell, so it is found at knots and stepped between them.
    #[inline(never)]
    fn paint_graded_flat(&mut self, span: &Span<S>, flat: &Flat, glow: Glow, baked: Option<&Samples>) {
        vectorized!(self.simd, {
            let Self { simd, view, air: &air, rays, .. } = *self;
            let (sheet, lighting) = (self.sheet(flat), air.on_square(simd, flat.square, glow, baked));
            let eye = [view.eye[0] - f64::from(flat.cell.0), view.eye[1] - f64::from(flat.cell.1)];
            let knots = Knots { air, lighting, rays, eye: eye.map(|at| at as f32) };
            let mut pen = self.canvas.pen(span);
            // A near cell is tall on the screen, and its light changes slowly from row to row.
            let (batches, last) = (if pen.rows().len() < 6 * LANES { 1 } else { 2 }, pen.rows().end - 1);
            let mut knot = knots.at(sheet.depth(pen.rows().start));
            while let row = pen.rows().start
                && row <= last
            {
                let next_row = last.min(row + batches * LANES as i32);
                let next = knots.at(sheet.depth(next_row));
                let mut shader = air.shader(knot, next, next_row - row, 0.0);
                for first in (row..next_row.max(row + 1)).step_by(LANES) {
                    sheet.paint(
                        &mut pen,
                        &sheet.rows(first),
                        #[cfg_attr(optimized, inline(always))]
                        |_, texels| shader.next(texels),
                    );
                }
                knot = next;
            }
        });
    }

    #[cfg_attr(optimized, inline(always))]
    fn sheet<'b>(&self, flat: &Flat<'b>) -> Sheet<'b, S>
    where
        'a: 'b,
    {
        let Self { world, view, rays, .. } = *self;
        let picture = flat.texture.picture(flat.texture.frame_at(world.time()), 0);
        let plane = Plane {
            texels: &picture.texels,
            eye: [0, 1].map(|axis| view.eye_in_cell[axis] - flat.shift[axis]),
            direction: rays.direction,
            spread: view.right().map(|right| right as f32 / view.focal),
        };
        let (drop, full) = ((view.eye[2] - f64::from(flat.z)).abs() as f32, picture.levels[0]);
        Sheet {
            plane,
            ladder: Ladder::new(self.simd, picture, self.settings.mipmaps),
            level_row: view.level_row,
            depth: drop * view.focal,
            texels_across: drop * full.width.max(full.height) as f32,
            stretch: DEPTH_SHARE * view.focal,
        }
    }
}

/// What stays the same between the knots across a cell.
struct Knots<S: Isa> {
    air: Air,
    lighting: Lighting<S>,
    rays: Rays<S>,
    /// From the cell's north-west corner.
    eye: [f32; 2],
}

impl<S: Isa> Knots<S> {
    #[cfg_attr(optimized, inline(always))]
    fn at(&self, depth: f32) -> Knot<S> {
        let ([east, south], [x, y]) = (self.rays.direction, self.eye);
        self.air.knot(&self.lighting, [east * depth + x, south * depth + y], self.rays.length * depth)
    }
}

/// A [`Flat`] as the eye sees it.
struct Sheet<'a, S: Isa> {
    plane: Plane<'a, S>,
    ladder: Ladder<S>,
    level_row: f32,
    /// One row from the horizon: the depth, the texels across a pixel, and how many times more
    /// count along it. Each falls in proportion to the rows from there.
    depth: f32,
    texels_across: f32,
    stretch: f32,
}

impl<S: Isa> Sheet<'_, S> {
    /// In rows. It keeps the depth finite if rounding lets a span reach the horizon.
    const NEAREST_TO_HORIZON: f32 = 1e-6;

    #[cfg_attr(optimized, inline(always))]
    fn depth(&self, row: i32) -> f32 {
        self.depth / ((row as f32 - self.level_row).abs() + Self::NEAREST_TO_HORIZON)
    }

    /// The sixteen rows from `first` down.
    #[cfg_attr(optimized, inline(always))]
    fn rows(&self, first: i32) -> Rows<S> {
        let simd = self.plane.direction[0].simd;
        let per_row = simd.floats(1.0)
            / ((simd.ramp() + (first as f32 - self.level_row)).abs() + Self::NEAREST_TO_HORIZON);
        let texels = per_row * self.texels_across * (per_row * self.stretch).max(1.0);
        Rows { depth: per_row * self.depth, levels: self.ladder.levels(texels) }
    }

    /// Paints those of `rows` that the pen has. `shade` is given each one's number and texels.
    #[cfg_attr(optimized, inline(always))]
    fn paint(&self, pen: &mut Pen<S>, rows: &Rows<S>, mut shade: impl FnMut(usize, Words<S>) -> Words<S>) {
        let (simd, count) = (rows.depth.simd, pen.rows().len().min(LANES) as i32);
        match self.plane.plan(rows, count) {
            Fetch::Whole(windowed) => pen.put(
                count,
                #[cfg_attr(optimized, inline(always))]
                |n| shade(n, windowed.row(simd, n)),
            ),
            Fetch::Halves([left, right]) => {
                let on_left = simd.ramp().simd_lt(8.0);
                pen.put(
                    count,
                    #[cfg_attr(optimized, inline(always))]
                    |n| shade(n, on_left.select(left.row(simd, n), right.row(simd, n))),
                );
            }
            Fetch::Singly => pen.blend(
                count,
                #[cfg_attr(optimized, inline(always))]
                |n, _| shade(n, self.plane.row(rows, n)),
            ),
        }
    }
}
