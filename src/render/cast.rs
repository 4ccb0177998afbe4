//! Deciding what is visible: cells in, spans out.
//!
//! Sixteen columns walk the grid together, nearest cell first, carrying their open stretches.
//! Each solid that they pass covers some rows, and whatever it newly covers is painted. So every
//! pixel is painted once, with no depth buffer.

use super::crossing::{Crossing, Fan};
use super::face::Face;
use super::flat::Flat;
use super::kernel::lanes::*;
use super::painter::Painter;
use super::span::{Span, Stretches};
use super::veil::{self, Veil};
use crate::grid::{Beam, Reach};
use crate::math::Axis;
use crate::world::lightmaps::Square;
use crate::world::terrain::{Block, Contents, Footprint, Leaf};

pub struct Caster<'a, 'b, S: Isa> {
    painter: &'a mut Painter<'b, S>,
    open: &'a mut Stretches,
    veils: &'a mut Vec<Veil>,
    fan: Fan<S>,
    /// Whether the slice being walked has covered any row.
    has_covered: bool,
}

/// Draws all of `screen`: solids, then the sky, then what can be seen through.
#[cfg_attr(optimized, inline(always))]
pub fn draw<S: Isa>(painter: &mut Painter<S>, screen: &Span<S>, open: &mut Stretches, veils: &mut Vec<Veil>) {
    let (simd, [east, south]) = (painter.simd, painter.rays.direction);
    let fan = Fan::new(painter.view, &painter.rays);
    let mut caster = Caster { painter, open, veils, fan, has_covered: false };
    caster.veils.clear();
    // A beam keeps to one quarter of the compass. Nearly always, all sixteen rays are in one.
    let along_x = east.abs().simd_ge(south.abs());
    for (major, forwards) in [(Axis::X, true), (Axis::X, false), (Axis::Y, true), (Axis::Y, false)] {
        let (on_axis, run) = if major == Axis::X { (along_x, east) } else { (!along_x, south) };
        let quarter = screen.lanes() & on_axis & if forwards { run.simd_gt(0.0) } else { run.simd_lt(0.0) };
        if quarter.any_true() {
            caster.open.reset(screen.only(quarter));
            caster.walk(major, forwards);
            for sky in caster.open.spans() {
                caster.painter.sky(&sky.load(simd));
            }
        }
    }
    caster.painter.finish_flats();
    for veil in caster.veils.iter().rev() {
        caster.painter.veil(veil);
    }
}

impl<'b, S: Isa> Caster<'_, 'b, S> {
    #[cfg_attr(optimized, inline(always))]
    fn walk(&mut self, major: Axis, forwards: bool) {
        let Painter { simd, world, view, rays, .. } = *self.painter;
        let run = rays.direction[major.index()].abs().max(0.5);
        let slopes = (rays.direction[major.other().index()] / run).to_array();
        let bounds = world.terrain.bounds().grown(world.things.overhang);
        let mut beam = Beam::new([view.eye[0], view.eye[1]], major, forwards, [0.0; 2], bounds);
        self.has_covered = false;
        while beam.remaining() > 0 && !self.open.spans().is_empty() {
            let hull = self.open.hull(simd);
            let lanes = hull.lanes().to_bitmask();
            beam.narrow(
                [lanes.trailing_zeros(), lanes.ilog2()].map(|lane| slopes[lane as usize % LANES].into()),
            );
            if !self.has_covered {
                self.skip(&mut beam, hull, run);
                if beam.remaining() <= 0 {
                    break;
                }
            }
            self.has_covered = false;
            for (x, y) in beam.cells() {
                self.cell(x, y);
            }
            beam.advance(1);
        }
    }

    /// Moves the beam past slices in which no open ray can touch anything, in ever longer leaps.
    /// This is why a frame costs what is seen, and not what the map holds.
    #[cfg_attr(optimized, inline(always))]
    fn skip(&self, beam: &mut Beam, hull: Span<S>, run: Floats<S>) {
        /// In rows. It is far more than the rounding error of any edge.
        const SLACK: f32 = 0.25;
        let Painter { simd, world, view, .. } = *self.painter;
        let (lanes, per_row) = (hull.lanes(), run * view.focal);
        let lowest = (-hull.bottom + (view.level_row + 1.0 - SLACK)) / per_row;
        let highest = (-hull.top + (view.level_row + SLACK)) / per_row;
        // Heights gained for each unit along the major axis.
        let least = f64::from(lanes.select(lowest, simd.floats(f32::MAX)).reduce_min());
        let most = f64::from(lanes.select(highest, simd.floats(f32::MIN)).reduce_max());
        let is_clear = |Reach { area, near, far }| {
            let low = view.eye[2] + least * if least < 0.0 { far } else { near };
            let high = view.eye[2] + most * if most < 0.0 { near } else { far };
            area.min[0] > area.max[0]
                || area.min[1] > area.max[1]
                || world.terrain.skyline.over(area).admits(low, high)
                    && world.things.tiers.iter().all(|tier| tier.skyline.over(area).admits(low, high))
        };
        if is_clear(beam.reach(beam.remaining())) {
            return beam.advance(beam.remaining());
        }
        let mut leap = 2;
        while leap >= 2 && beam.remaining() > 0 {
            if is_clear(beam.reach(leap)) {
                beam.advance(leap);
                leap *= 2;
            } else {
                leap /= 2;
            }
        }
    }

    #[cfg_attr(optimized, inline(always))]
    fn cell(&mut self, x: i32, y: i32) {
        let block = self.painter.world.terrain.at_rest(x, y);
        if block.is_some_and(|block| !block.cell.is_plain()) {
            return self.cell_with_moving_parts(x, y);
        }
        self.part((x, y), Footprint::of_cell(x, y), block.as_ref(), None);
    }

    #[inline(never)]
    fn cell_with_moving_parts(&mut self, x: i32, y: i32) {
        let (world, whole) = (self.painter.world, Footprint::of_cell(x, y));
        let Some(Contents { block, split }) = world.terrain.contents(x, y, world.blend) else { return };
        let Some(split) = split else { return self.rare_part((x, y), whole, &block, None) };
        let [before, beyond] = whole.halves(&split);
        let axis = split.across.index();
        let mut halves = [(before, block), (beyond, split.beyond)];
        if self.painter.view.eye[axis] >= beyond.min[axis] {
            halves.reverse();
        }
        // A leaf is met on the way into the far half.
        for ((footprint, block), leaf) in
            halves.into_iter().zip([None, split.leaf.map(|leaf| (split.across, leaf))])
        {
            self.rare_part((x, y), footprint, &block, leaf);
        }
    }

    /// A second copy of [`Caster::part`], which keeps doors out of the common one.
    #[inline(never)]
    fn rare_part(
        &mut self,
        cell: (i32, i32),
        footprint: Footprint,
        block: &Block<'b>,
        leaf: Option<(Axis, Leaf)>,
    ) {
        vectorized!(self.painter.simd, self.part(cell, footprint, Some(block), leaf));
    }

    /// Takes the rays across a cell or half of one: in through its sides, past its sprites, and
    /// onto its level surfaces.
    #[cfg_attr(optimized, inline(always))]
    fn part(
        &mut self,
        cell: (i32, i32),
        footprint: Footprint,
        block: Option<&Block<'b>>,
        leaf: Option<(Axis, Leaf)>,
    ) {
        let crossing = self.fan.cross(footprint);
        if crossing.lanes.all_false() {
            return;
        }
        let Painter { world, view, .. } = *self.painter;
        if let Some(block) = block.filter(|_| !crossing.holds_eye) {
            self.sides(cell, block, &crossing);
        }
        if let Some((across, leaf)) = leaf {
            self.leaf(cell, across, leaf, &crossing);
        }
        if world.things.any_near(cell.0, cell.1) {
            veil::find_sprites(self.painter, cell, block, &crossing, self.open, self.veils);
        }
        let Some(block) = block else { return };
        // From above, a roof hides the floor of its own cell, so it comes first.
        let eye = view.eye[2];
        if let Some(under) = block.cell.ceiling.as_ref().filter(|_| block.has_slab()) {
            let (square, z, texture) = match eye < block.ceiling.into() {
                true => (Square::Ceiling, block.ceiling, under),
                false => (Square::Roof, block.top, block.cell.roof.as_ref().unwrap_or(under)),
            };
            if square == Square::Ceiling || eye > z.into() {
                self.flat(&crossing, Flat { cell, square, z, texture, shift: [0.0; 2] });
            }
        }
        if eye > block.floor.into() {
            let (z, texture, shift) = (block.floor, block.ground_texture(), block.shift);
            self.flat(&crossing, Flat { cell, square: Square::Ground, z, texture, shift });
        }
    }

    /// Covers the rows that enter a block through the side of its ground or its slab.
    #[cfg_attr(optimized, inline(always))]
    fn sides(&mut self, cell: (i32, i32), block: &Block, crossing: &Crossing<S>) {
        let view = self.painter.view;
        self.faces(Span::below(view.row_at(block.floor.into(), crossing.near)), cell, block, false, crossing);
        if block.has_slab() && block.top > block.ceiling {
            let (top, bottom) = (
                view.row_at(block.top.into(), crossing.near),
                view.row_at(block.ceiling.into(), crossing.near),
            );
            self.faces(Span { top, bottom }, cell, block, true, crossing);
        }
    }

    #[cfg_attr(optimized, inline(always))]
    fn faces(
        &mut self,
        span: Span<S>,
        cell: (i32, i32),
        block: &Block,
        is_slab: bool,
        crossing: &Crossing<S>,
    ) {
        self.open.cover(
            span.only(crossing.lanes),
            #[cfg_attr(optimized, inline(always))]
            |seen| {
                self.has_covered = true;
                for across in [Axis::X, Axis::Y] {
                    let (side, lanes) = crossing.entering(across);
                    if !seen.only(lanes).is_empty() {
                        self.painter.face(
                            &seen.only(lanes),
                            &crossing.enter,
                            &Face::of_block(cell, side, block, is_slab),
                        );
                    }
                }
            },
        );
    }

    /// An opaque door or pane covers rows like any solid. One with holes is kept for later.
    #[cfg_attr(optimized, inline(always))]
    fn leaf(&mut self, cell: (i32, i32), across: Axis, leaf: Leaf, crossing: &Crossing<S>) {
        let Painter { simd, view, .. } = *self.painter;
        let (side, lanes) = crossing.entering(across);
        let shut = self.painter.along(cell, side, crossing.enter).simd_ge(leaf.opening);
        let (top, bottom) =
            (view.row_at(leaf.top.into(), crossing.near), view.row_at(leaf.bottom.into(), crossing.near));
        let span = Span { top, bottom }.only(lanes & shut);
        if leaf.texture.is_opaque() {
            return self.open.cover(
                span,
                #[cfg_attr(optimized, inline(always))]
                |seen| self.painter.face(seen, &crossing.enter, &Face::of_leaf(cell, side, &leaf)),
            );
        }
        for open in self.open.spans() {
            let seen = open.load(simd).within(span);
            if !seen.is_empty() {
                self.veils.push(Veil::leaf(&seen, crossing.enter, cell, side));
            }
        }
    }

    /// Covers the rows that meet a level surface between the near and far sides of a footprint.
    #[cfg_attr(optimized, inline(always))]
    fn flat(&mut self, crossing: &Crossing<S>, flat: Flat<'b>) {
        let view = self.painter.view;
        let (near, far) =
            (view.row_at(flat.z.into(), crossing.near), view.row_at(flat.z.into(), crossing.far));
        let span = if flat.square == Square::Ceiling {
            Span { top: near, bottom: far }
        } else {
            Span { top: far, bottom: near }
        };
        self.open.cover(
            span.only(crossing.lanes),
            #[cfg_attr(optimized, inline(always))]
            |seen| {
                self.has_covered = true;
                self.painter.flat(seen, &flat);
            },
        );
    }
}
