//! Vertical surfaces: walls, steps, the edges of slabs, doors and panes. Down a screen column
//! their depth, and so their texture column and mip level, is constant.

use super::kernel::column::{Columns, Cursor, FRACTION, LONGEST_RUN};
use super::kernel::lanes::*;
use super::kernel::levels::{Ladder, Levels};
use super::kernel::shade;
use super::lighting::{Air, Knot, Lighting};
use super::painter::Painter;
use super::span::Span;
use super::veil::lay;
use super::view::View;
use crate::texture::Texture;
use crate::texture::mips::Mips;
use crate::world::ambient::Glow;
use crate::world::lightmaps::Square;
use crate::world::terrain::{Block, Leaf, Side};

/// A vertical surface of one cell.
pub struct Face<'a> {
    cell: (i32, i32),
    side: Side,
    texture: &'a Texture,
    /// How far the texture has slid along the face.
    shift: f32,
    kind: Kind,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Flank,
    SlidingWall,
    Leaf,
}

impl<'a> Face<'a> {
    /// A side of a block's ground, or of its slab.
    #[cfg_attr(optimized, inline(always))]
    pub fn of_block(cell: (i32, i32), side: Side, block: &Block<'a>, is_slab: bool) -> Self {
        let slab = block.cell.side.as_ref().or(block.cell.ceiling.as_ref()).filter(|_| is_slab);
        let kind = if block.shift == [0.0; 2] { Kind::Flank } else { Kind::SlidingWall };
        let shift = block.shift[side.across().other().index()];
        Self { cell, side, texture: slab.unwrap_or(block.flank_texture(side)), shift, kind }
    }

    pub fn of_leaf(cell: (i32, i32), side: Side, leaf: &Leaf<'a>) -> Self {
        Self { cell, side, texture: leaf.texture, shift: leaf.opening, kind: Kind::Leaf }
    }

    /// Its square that starts at a whole height.
    #[cfg_attr(optimized, inline(always))]
    fn square(&self, unit: i32) -> Square {
        if self.kind == Kind::Leaf { Square::Leaf(self.side, unit) } else { Square::Flank(self.side, unit) }
    }
}

/// A [`Face`] as sixteen rays meet it.
struct Wall<'a, S: Isa> {
    depth: Floats<S>,
    /// As [`Painter::along`] gives it.
    along: Floats<S>,
    /// All but its `row`, which depends on where painting starts.
    columns: Columns<'a, S>,
    is_see_through: bool,
}

impl<S: Isa> Painter<'_, S> {
    #[inline(never)]
    pub fn face(&mut self, span: &Span<S>, depth: &Floats<S>, face: &Face) {
        vectorized!(self.simd, self.paint_face(span, *depth, face));
    }

    /// Cuts a face where its light changes, and paints each piece.
    #[cfg_attr(optimized, inline(always))]
    fn paint_face(&mut self, span: &Span<S>, depth: Floats<S>, face: &Face) {
        let Self { simd, world, view, air, .. } = *self;
        // Lanes outside the span follow one inside it, so that they cost nothing extra.
        let lanes = span.lanes();
        let depth =
            lanes.select(depth, simd.floats(depth[lanes.to_bitmask().trailing_zeros() as usize % LANES]));
        let (wall, (x, y)) = (self.wall(depth, face), face.cell);
        if air.ignores(face.texture) {
            return self.piece(span, &wall, &Lighting::even(simd, [1.0; 3]), None);
        }
        if face.kind == Kind::SlidingWall {
            let light = air.at_point(world, [f64::from(x) + 0.5, f64::from(y) + 0.5, f64::NEG_INFINITY]);
            return self.piece(span, &wall, &Lighting::even(simd, light), None);
        }
        let (indoors, roof) = self.ambient_before(face);
        let scale = view.scale(depth);
        let roof = roof.map_or(
            simd.floats(f32::NEG_INFINITY),
            #[cfg_attr(optimized, inline(always))]
            |roof| view.row_at(roof.into(), scale),
        );
        for (zone, glow) in
            [(Span::above(roof), Glow::even(world.ambient.outdoors)), (Span::below(roof), indoors)]
        {
            let mut rest = span.within(zone);
            if rest.is_empty() {
                continue;
            }
            let unlit = air.on_square(simd, face.square(0), glow, None);
            for map in world.lightmaps(x, y) {
                let Some(unit) = map.square.unit().filter(|&unit| map.square == face.square(unit)) else {
                    continue;
                };
                let (top, bottom) = (view.row_at((unit + 1).into(), scale), view.row_at(unit.into(), scale));
                let lit = rest.within(Span { top, bottom });
                if !lit.is_empty() {
                    self.piece(&rest.within(Span::below(bottom)), &wall, &unlit, None);
                    self.piece(
                        &lit,
                        &wall,
                        &air.on_square(simd, map.square, glow, Some(&map.samples)),
                        Some(unit),
                    );
                    rest = rest.within(Span::above(top));
                }
            }
            self.piece(&rest, &wall, &unlit, None);
        }
    }

    /// The ambient light along a face, from the cell that it looks into, and the top of that
    /// cell's roof, above which the face is outdoors.
    #[cfg_attr(optimized, inline(always))]
    fn ambient_before(&self, face: &Face) -> (Glow, Option<f32>) {
        let world = self.world;
        if world.ambient.is_uniform() {
            return (Glow::even(world.ambient.outdoors), None);
        }
        let [dx, dy] = if face.kind == Kind::Leaf { [0, 0] } else { face.side.outward() };
        let (x, y) = (face.cell.0 + dx, face.cell.1 + dy);
        let roof = world.terrain.at_rest(x, y).filter(Block::has_slab).map(|block| block.top);
        (world.ambient.glow(x, y).facing(face.side, face.kind == Kind::Leaf), roof)
    }

    #[cfg_attr(optimized, inline(always))]
    fn wall<'a>(&self, depth: Floats<S>, face: &Face<'a>) -> Wall<'a, S> {
        let along = self.along(face.cell, face.side, depth);
        let u = fraction(along - face.shift);
        let u = if face.side.reads_backwards() { -u + 1.0 } else { u };
        let picture = face.texture.picture(face.texture.frame_at(self.world.time()), 0);
        // The units that a pixel covers down the face, and along it.
        let down = depth / self.view.focal;
        let sideways = down / self.rays.direction[face.side.across().index()].abs().max(1e-9);
        let columns = self.columns(picture, u, [sideways, down]);
        Wall { depth, along, columns, is_see_through: face.kind == Kind::Leaf && !face.texture.is_opaque() }
    }

    /// Picks each lane's mip level and column, leaving `row` at 0. `u` and `footprint`, which is
    /// a pixel's `[width, height]`, are in whole pictures.
    #[cfg_attr(optimized, inline(always))]
    pub fn columns<'a>(&self, picture: &'a Mips, u: Floats<S>, footprint: [Floats<S>; 2]) -> Columns<'a, S> {
        /// Levels change as a pixel comes to cover 1.5 texels down a column, or more across it,
        /// where an oblique face would otherwise blur.
        const BIAS: [f32; 2] = [0.8, 4.0 / 3.0];
        let (simd, full) = (self.simd, picture.levels[0]);
        let texels =
            (footprint[0] * (full.width as f32 * BIAS[0])).max(footprint[1] * (full.height as f32 * BIAS[1]));
        let Levels { start, width, height, stride } =
            Ladder::new(simd, picture, self.settings.mipmaps).levels(texels);
        let column = whole(u * width.to_float::<Floats<S>>(), 0.0, 1e9).min(width - 1);
        let (starts, period) = (column * stride + start, height << FRACTION);
        Columns {
            texels: &picture.texels,
            starts,
            row: simd.ints(0),
            step: share(footprint[1], period),
            period,
        }
    }

    /// Paints part of a wall under one lighting. If that changes with height, `unit` is where its square starts.
    #[cfg_attr(optimized, inline(always))]
    fn piece(&mut self, span: &Span<S>, wall: &Wall<S>, lighting: &Lighting<S>, unit: Option<i32>) {
        match (span.is_empty(), wall.is_see_through, unit) {
            (true, ..) => {}
            (_, true, _) => self.paint_graded_wall::<true>(span, wall, lighting, unit.unwrap_or(0)),
            (_, false, Some(unit)) => self.paint_graded_wall::<false>(span, wall, lighting, unit),
            (_, false, None) => self.paint_steady_wall(span, wall, lighting),
        }
    }

    /// The light is the same all the way down each column.
    #[inline(never)]
    fn paint_steady_wall(&mut self, span: &Span<S>, wall: &Wall<S>, lighting: &Lighting<S>) {
        vectorized!(self.simd, {
            let knot = self.air.knot(lighting, [wall.along; 2], wall.depth * self.rays.length);
            let (shader, mut pen) = (self.air.shader(knot, knot, 0, 0.0), self.canvas.pen(span));
            let mut cursor = wall.cursor(self.view, pen.rows().start, LONGEST_RUN);
            while !pen.rows().is_empty() {
                let mut run = cursor.next().shaded(&shader);
                pen.put(
                    cursor.rows,
                    #[cfg_attr(optimized, inline(always))]
                    |_| run.nearest(),
                );
            }
        });
    }

    /// The light is found at knots, and stepped between them.
    #[inline(never)]
    fn paint_graded_wall<const BLEND: bool>(
        &mut self,
        span: &Span<S>,
        wall: &Wall<S>,
        lighting: &Lighting<S>,
        unit: i32,
    ) {
        vectorized!(self.simd, {
            let Self { view, air: &air, rays, .. } = *self;
            let mut pen = self.canvas.pen(span);
            let eye = (view.eye[2] - f64::from(unit)) as f32;
            let knots =
                Knots { air, lighting: *lighting, along: wall.along, distance: wall.depth * rays.length };
            // A unit has samples at its thirds.
            let spacing = ((view.focal / wall.depth[0]) as i32 / 3).clamp(12, 48);
            let last = pen.rows().end - 1;
            let mut cursor = wall.cursor(view, pen.rows().start, spacing);
            let runs = spacing / cursor.rows;
            let mut knot = knots.height(wall.depth * view.rise(pen.rows().start) + eye);
            while let row = pen.rows().start
                && row <= last
            {
                let next_row = last.min(row + runs * cursor.rows);
                let next = knots.height(wall.depth * view.rise(next_row) + eye);
                let mut shader = air.shader(knot, next, next_row - row, if BLEND { 1.0 } else { 0.0 });
                for _ in 0..runs {
                    let mut run = cursor.next();
                    if !BLEND {
                        pen.put(
                            cursor.rows,
                            #[cfg_attr(optimized, inline(always))]
                            |_| shader.next(run.nearest()),
                        );
                    } else if shade::are_clear(&run.texels) {
                        pen.skip(cursor.rows);
                        shader.skip(cursor.rows);
                    } else {
                        let is_cut_out = shade::are_cut_out(&run.texels);
                        lay(
                            &mut pen,
                            cursor.rows,
                            is_cut_out,
                            #[cfg_attr(optimized, inline(always))]
                            || shader.next(run.nearest()),
                        );
                    }
                    if pen.rows().is_empty() {
                        break;
                    }
                }
                knot = next;
            }
        });
    }
}

impl<'a, S: Isa> Wall<'a, S> {
    /// Starts at a screen row, with runs of at most `most` rows.
    #[cfg_attr(optimized, inline(always))]
    fn cursor(&self, view: &View, row: i32, most: i32) -> Cursor<'a, S> {
        let from_top = self.depth * -view.rise(row) - view.eye_in_cell[2];
        Cursor::nearest(Columns { row: share(from_top, self.columns.period), ..self.columns }, most)
    }
}

/// What stays the same between the knots down a wall.
struct Knots<S: Isa> {
    air: Air,
    lighting: Lighting<S>,
    along: Floats<S>,
    distance: Floats<S>,
}

impl<S: Isa> Knots<S> {
    /// `up` is from the bottom of the lighting's square.
    #[cfg_attr(optimized, inline(always))]
    fn height(&self, up: Floats<S>) -> Knot<S> {
        self.air.knot(&self.lighting, [self.along, up], self.distance)
    }
}

/// The fraction of `pictures`, as a share of `period` that is less than all of it.
#[cfg_attr(optimized, inline(always))]
pub fn share<S: Isa>(pictures: Floats<S>, period: Ints<S>) -> Ints<S> {
    whole(fraction(pictures) * period.to_float::<Floats<S>>(), 0.0, 1e9).min(period - 1)
}
