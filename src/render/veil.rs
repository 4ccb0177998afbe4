//! What can be seen through: sprites, grates and glass.
//!
//! These cover nothing. When the walk reaches one, the rows that are still open at its depth are
//! noted, which hides it exactly, pixel by pixel. After the solids and the sky they are blended
//! on, farthest first.

use super::canvas::Pen;
use super::crossing::Crossing;
use super::face::{Face, share};
use super::kernel::column::{Columns, Cursor, LONGEST_RUN};
use super::kernel::lanes::*;
use super::kernel::shade;
use super::lighting::Lighting;
use super::painter::Painter;
use super::span::{Span, StoredSpan, Stretches};
use super::view::View;
use crate::world::terrain::{Block, Side};
use crate::world::things::{self, Entry, ThingKey};

/// Sprites nearer than this would be a few enormous texels.
const NEAREST_SPRITE: f32 = 0.01;

/// The visible part of something that is see-through.
pub struct Veil {
    span: StoredSpan,
    of: Subject,
}

enum Subject {
    Sprite(Placed),
    Leaf { cell: (i32, i32), side: Side, depth: [f32; LANES] },
}

/// A sprite's place in the view.
#[derive(Clone, Copy)]
struct Placed {
    key: ThingKey,
    depth: f32,
    /// Its left edge, in units right of the view's axis.
    left: f32,
    width: f32,
}

impl Veil {
    #[cfg_attr(optimized, inline(always))]
    pub fn leaf<S: Isa>(span: &Span<S>, depth: Floats<S>, cell: (i32, i32), side: Side) -> Self {
        Self { span: span.store(), of: Subject::Leaf { cell, side, depth: depth.to_array() } }
    }
}

impl Placed {
    #[cfg_attr(optimized, inline(always))]
    fn new(entry: &Entry, view: &View) -> Self {
        let toward = |axis: [f64; 2]| {
            ((entry.center[0] - view.eye[0]) * axis[0] + (entry.center[1] - view.eye[1]) * axis[1]) as f32
        };
        let (depth, middle) = (toward(view.forward), toward(view.right()));
        Self { key: entry.key, depth, left: middle - entry.half_width, width: 2.0 * entry.half_width }
    }

    /// How far from its left edge each ray passes, in units.
    #[cfg_attr(optimized, inline(always))]
    fn across<S: Isa>(&self, offset: Floats<S>) -> Floats<S> {
        offset * self.depth - self.left
    }
}

/// Notes the sprites whose plane the rays pass while they cross a footprint, nearest first.
#[cfg_attr(optimized, inline(always))]
pub fn find_sprites<S: Isa>(
    painter: &Painter<S>,
    (x, y): (i32, i32),
    block: Option<&Block>,
    crossing: &Crossing<S>,
    open: &Stretches,
    veils: &mut Vec<Veil>,
) {
    let Painter { simd, world, view, rays, .. } = *painter;
    let known = veils.len();
    for tier in &world.things.tiers {
        for entry in tier.near(x, y) {
            let placed = Placed::new(entry, view);
            let across = placed.across(rays.offset);
            let here =
                crossing.lanes & crossing.enter.simd_le(placed.depth) & crossing.leave.simd_gt(placed.depth);
            let lanes = here & across.simd_ge(0.0) & across.simd_lt(placed.width);
            if lanes.all_false() || placed.depth < NEAREST_SPRITE {
                continue;
            }
            let thing = &world.things.all[entry.key];
            let (feet, scale) =
                (things::base(thing, &world.terrain, world.blend), simd.floats(view.focal / placed.depth));
            let sprite =
                Span { top: view.row_at(feet + thing.height, scale), bottom: view.row_at(feet, scale) }
                    .only(lanes);
            for gap in gaps(view, block, [crossing.near, scale]).into_iter().flatten() {
                for stretch in open.spans() {
                    let seen = stretch.load(simd).within(sprite).within(gap);
                    if !seen.is_empty() {
                        veils.push(Veil { span: seen.store(), of: Subject::Sprite(placed) });
                    }
                }
            }
        }
    }
    // The key settles ties, or two sprites at one depth would swap places from strip to strip.
    veils[known..].sort_unstable_by_key(|veil| match veil.of {
        Subject::Sprite(placed) => Some((placed.depth.to_bits(), placed.key)),
        Subject::Leaf { .. } => None,
    });
}

/// The rows that stay in a block's air between two depths, given as scales: under its slab, and over it.
#[cfg_attr(optimized, inline(always))]
fn gaps<S: Isa>(view: &View, block: Option<&Block>, [near, far]: [Floats<S>; 2]) -> [Option<Span<S>>; 2] {
    let Some(block) = block else { return [Some(Span::above(near.simd.floats(f32::INFINITY))), None] };
    let [floor, ceiling, top] = [block.floor, block.ceiling, block.top].map(f64::from);
    let over_ground = Span::above(view.row_at(floor, near).min(view.row_at(floor, far)));
    if !block.has_slab() {
        return [Some(over_ground), None];
    }
    let under_slab = Span::below(view.row_at(ceiling, near).max(view.row_at(ceiling, far)));
    [
        Some(over_ground.within(under_slab)),
        Some(Span::above(view.row_at(top, near).min(view.row_at(top, far)))),
    ]
}

impl<S: Isa> Painter<'_, S> {
    #[inline(never)]
    pub fn veil(&mut self, veil: &Veil) {
        vectorized!(self.simd, {
            let span = veil.span.load(self.simd);
            match veil.of {
                Subject::Sprite(placed) => self.sprite(&span, placed),
                Subject::Leaf { cell, side, depth } => {
                    let contents = self.world.terrain.contents(cell.0, cell.1, self.world.blend);
                    if let Some(leaf) = contents.and_then(|contents| contents.split?.leaf) {
                        self.face(
                            &span,
                            &Floats::load_array(self.simd, depth),
                            &Face::of_leaf(cell, side, &leaf),
                        );
                    }
                }
            }
        });
    }

    #[cfg_attr(optimized, inline(always))]
    fn sprite(&mut self, span: &Span<S>, placed: Placed) {
        let Self { simd, world, view, air, rays, .. } = *self;
        let thing = &world.things.all[placed.key];
        let feet = things::base(thing, &world.terrain, world.blend);
        let frame = thing.frame.unwrap_or(thing.sprite.frame_at(world.time()));
        let picture = thing.sprite.picture(frame, thing.facing_from(view.eye[0], view.eye[1]));
        let light = if air.ignores(&thing.sprite) {
            [1.0; 3]
        } else {
            air.at_point(world, [thing.x, thing.y, feet + thing.height / 2.0])
        };
        let knot = air.knot(&Lighting::even(simd, light), [rays.offset; 2], rays.length * placed.depth);
        let shader = air.shader(knot, knot, 0, thing.opacity as f32);

        let (pixel, height) = (placed.depth / view.focal, thing.height as f32);
        let footprint = [simd.floats(0.0), simd.floats(pixel / height)];
        let columns = self.columns(picture, placed.across(rays.offset) / placed.width, footprint);
        let mut pen = self.canvas.pen(span);
        let below_top =
            (feet + thing.height - view.eye[2]) as f32 - placed.depth * view.rise(pen.rows().start);
        let row = share(simd.floats((below_top / height).clamp(0.0, 1.0 - f32::EPSILON)), columns.period);
        let mut cursor = Cursor::nearest(Columns { row, ..columns }, LONGEST_RUN);
        while !pen.rows().is_empty() {
            let run = cursor.next();
            if shade::are_clear(&run.texels) {
                pen.skip(cursor.rows);
                continue;
            }
            let mut run = run.shaded(&shader);
            let is_cut_out = shade::are_cut_out(&run.texels);
            lay(
                &mut pen,
                cursor.rows,
                is_cut_out,
                #[cfg_attr(optimized, inline(always))]
                || run.nearest(),
            );
        }
    }
}

/// Lays colours over the pen's next `count` rows by their alpha, which if `is_cut_out` is all or nothing.
#[cfg_attr(optimized, inline(always))]
pub fn lay<S: Isa>(pen: &mut Pen<S>, count: i32, is_cut_out: bool, mut colors: impl FnMut() -> Words<S>) {
    if is_cut_out {
        pen.blend(
            count,
            #[cfg_attr(optimized, inline(always))]
            |_, below| shade::stamp(colors(), below),
        );
    } else {
        pen.blend(
            count,
            #[cfg_attr(optimized, inline(always))]
            |_, below| shade::over(colors(), below),
        );
    }
}
