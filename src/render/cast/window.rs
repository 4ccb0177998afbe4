//! The parts of the screen that are still open, and what happens to them at a side.
//!
//! A window's rays all travel in one gap between two solids. When they cross into another stack,
//! those that have met the gap's floor or ceiling show that, those that meet a solid of the new
//! stack show its side, and the rest go on as smaller windows. So each pixel is decided once,
//! with no depth buffer. A floor that goes on beyond the side is left for later, as one piece.

use std::ops::Range;

use super::edge;
use super::gap::{Beyond, Gap};
use super::gauge::Gauge;
use super::surface::{Face, Patch, Wall};
use super::trapezoid::{Columns, Divider, Linear, Trapezoid, shared};
use crate::math::{self, Plane};
use crate::render::view::{View, first_row};
use crate::texture::Peg;
use crate::texture::placement::Extent;
use crate::world::height::Height;
use crate::world::leaf::Leaf;
use crate::world::pose::Pose;
use crate::world::side::{Side, Trim};
use crate::world::solid::{Clearance, Solid};
use crate::world::stack::Stack;
use crate::world::terrain::Terrain;

/// In rows. A row that looks exactly at the horizon shows the sky.
const UNDER_HORIZON: f64 = 1e-3;

#[derive(Clone, Copy)]
pub struct Window<'w> {
    pub shape: Trapezoid,
    gap: Gap<'w>,
    /// The first row that it may have, and the row after the last.
    rows: [i32; 2],
}

/// The open windows, and all that has been seen through them so far.
pub struct Windows<'a, 'w> {
    pub view: &'a View,
    pub terrain: &'w Terrain,
    /// In seconds.
    pub time: f64,
    /// The sky's ground. It lies under every stack that does not reach down for ever.
    pub backdrop: Option<&'w Solid>,
    pub open: &'a mut Vec<Window<'w>>,
    /// The windows from this one on look at the part of the world that is being walked.
    pub first: usize,
    pub opaque: &'a mut Vec<Patch<'w>>,
    /// Doors and panes that can be seen through, nearest first.
    pub masked: &'a mut Vec<Patch<'w>>,
}

impl Window<'_> {
    /// The rows that may not have met its floor or its ceiling by some depth. Far away, that is few.
    pub fn rows_beyond(&self, view: &View, depth: f64) -> Range<i32> {
        let ceiling = if self.gap.stack.slopes { self.gap.heights()[1].peak() } else { self.gap.high };
        let (eye, floor, ceiling) = (view.eye_height, f64::from(self.gap.low), f64::from(ceiling));
        let scale = view.focal / math::greater(depth, 1e-9);
        let row = |z: f64| first_row(view.row(z, scale).clamp(-1.0, 1e6));
        let first = if eye < ceiling { self.rows[0].max(row(ceiling)) } else { self.rows[0] };
        first..if eye > floor { self.rows[1].min(row(floor)) } else { self.rows[1] }
    }

    /// Whether nothing can happen to it over some ground, which lies between two depths and has
    /// only one stack, or else this clearance.
    pub fn passes(
        &self,
        view: &View,
        [near, far]: [f64; 2],
        only: Option<&Stack>,
        clearance: Clearance,
    ) -> bool {
        if only.is_some_and(|stack| self.gap.is_of(stack)) {
            return true;
        }
        if self.gap.floor.is_some_and(|floor| floor.water.is_some()) {
            return false;
        }
        let (eye, floor, ceiling) = (view.eye_height, f64::from(self.gap.low), f64::from(self.gap.high));
        let Range { start: first, end } = self.rows_beyond(view, near);
        // A little wider, so that a ray which only grazes the floor or the ceiling counts as meeting it.
        let (least, most) = (view.rise(end - 1) - view.pixel * 1e-3, view.rise(first) + view.pixel * 1e-3);
        let low = eye + least * if least < 0.0 { far } else { near };
        let high = eye + most * if most < 0.0 { near } else { far };
        // It goes on as if in its old gap, so it must stay within that too.
        first >= end || !self.gap.stack.slopes && low > floor && high < ceiling && clearance.admits(low, high)
    }
}

impl<'w> Windows<'_, 'w> {
    /// Opens the first window, at the eye. An eye inside a solid sees out of it.
    pub fn start(&mut self, shape: Trapezoid) {
        let (stack, eye) = (self.terrain.spot(self.view.eye, Pose::Drawn).stack, self.view.eye_height);
        let tops = stack.solids.iter().map(|solid| (solid, solid.top_at(Pose::Drawn)));
        let floor = self
            .backdrop_under(stack)
            .into_iter()
            .chain(tops)
            .take_while(|&(solid, low)| Height { low, ..solid.upside(Pose::Drawn) }.at(self.view.eye) <= eye)
            .last();
        let ceiling =
            stack.solids.iter().find(|solid| solid.underside_at(Pose::Drawn).at(self.view.eye) > eye);
        let gap = Gap::new(stack, floor, ceiling, self.time);
        self.reopen(shape, Gap { awaits_water: gap.water_face(eye).is_some(), ..gap });
    }

    /// The sky's ground and its top, if it shows under a stack.
    fn backdrop_under(&self, stack: &Stack) -> Option<(&'w Solid, f32)> {
        let (backdrop, lowest) =
            (self.backdrop?, stack.solids.first().map_or(f32::INFINITY, |solid| solid.drawn_bottom));
        (lowest > f32::NEG_INFINITY).then(|| (backdrop, backdrop.top.min(lowest)))
    }

    /// Closes the windows that are left: they show the sky, and its ground up to the horizon.
    pub fn finish(&mut self) {
        while let Some(Window { shape, gap, .. }) = self.open.pop() {
            let ground = gap.floor_face().filter(|_| self.view.eye_height > gap.low.into());
            let horizon = if ground.is_some() {
                shape.divider(Linear::level(self.view.level_row + UNDER_HORIZON))
            } else {
                shape.bottom_divider()
            };
            self.show(&shape, &shape.top_divider(), &horizon, Some(Face::Sky));
            self.show(&shape, &horizon, &shape.bottom_divider(), ground);
        }
    }

    /// Takes the rays of some columns through a plane that faces the eye, to the stack behind it.
    pub fn cross(&mut self, columns: &Columns, plane: Plane, place: Beyond<'w>) {
        let scale = edge::scale(self.view, plane);
        self.replace(
            columns,
            |gap| !gap.is_of(place.stack),
            |windows, shape, gap| {
                let others = place
                    .stack
                    .solids
                    .iter()
                    .flat_map(|solid| [solid.underside_at(Pose::Drawn), solid.upside(Pose::Drawn)]);
                let others = others.chain(windows.backdrop.map(|ground| Height::level(ground.top)));
                let slopes = gap.stack.slopes | place.stack.slopes;
                for gauge in Gauge::along(windows.view, *shape, scale, slopes, (gap.heights(), others)) {
                    windows.enter(&gauge, gap, plane, place);
                }
            },
        );
    }

    /// Shows the middle texture of a line, if it has one, in the opening between the sectors on its two sides.
    pub fn hang(&mut self, columns: &Columns, side: &Side, trim: Trim) {
        let terrain = self.terrain;
        let Some(texture) = trim.middle(&terrain.blueprint.shapes) else { return };
        let [Some(near), Some(far)] =
            [side.before, side.behind].map(|id| terrain[id].air(trim.storey, Pose::Drawn))
        else {
            return;
        };
        let (low, high, placement) = (near[0].max(far[0]), near[1].min(far[1]), texture.placement());
        let (height, offset) = (placement.size[1] as f32, placement.offset[1] as f32);
        let peg = if placement.peg == Some(Peg::Ceiling) && high.is_finite() { high } else { low + height };
        let whole = if placement.fit && high.is_finite() {
            [low, high]
        } else {
            [peg + offset - height, peg + offset]
        };
        let (heights, extent) =
            ([whole[0].max(low), whole[1].min(high)], Extent { u: trim.u, heights: whole, peg, ends: None });
        self.veil(columns, side.plane, heights, |gap| Wall {
            line: Some(trim.edge.shape),
            ..gap.wall(side.plane, texture, extent, heights)
        });
    }

    /// Lays a face that can be seen through over the windows in some columns, between two heights.
    fn veil(
        &mut self,
        columns: &Columns,
        plane: Plane,
        heights: [f32; 2],
        wall: impl Fn(&Gap<'w>) -> Wall<'w>,
    ) {
        let (view, scale) = (self.view, edge::scale(self.view, plane));
        for Window { shape, gap, .. } in
            self.open[self.first..].iter().filter(|it| it.shape.overlaps(columns))
        {
            let shape = shape.only(shared(&shape.columns(), columns));
            for gauge in gauges(view, shape, scale, gap, heights) {
                let Some([top, bottom]) = in_gap(&gauge, gap, heights) else { continue };
                let face = Face::Wall(Wall { opacity: Some(1.0), ..wall(gap) });
                gauge.shape.between(&top, &bottom, |shape| self.masked.push(Patch { shape, face }));
            }
        }
    }

    /// Takes the rays of some columns to a door or pane.
    pub fn meet(&mut self, columns: &Columns, plane: Plane, (leaf, travel): (&'w Leaf, f32), extent: Extent) {
        let heights @ [lower_edge, upper_edge] = leaf.span(travel);
        let peg = match leaf.texture.placement().peg {
            None => extent.peg,
            Some(peg) => extent.heights[usize::from(peg != Peg::Floor)],
        };
        let wall = |gap: &Gap<'w>| gap.wall(plane, &leaf.texture, Extent { peg, ..extent }, heights);
        if !self.terrain.is_opaque(leaf) {
            return self.veil(columns, plane, heights, wall);
        }
        let (view, scale) = (self.view, edge::scale(self.view, plane));
        let reaches = |gap: &Gap| lower_edge < gap.heights()[1].peak() && gap.low < upper_edge;
        self.replace(columns, reaches, |windows, shape, gap| {
            for gauge in gauges(view, *shape, scale, gap, heights) {
                let (shape, [floor, ceiling]) = (&gauge.shape, gap.heights());
                let Some([top, bottom]) = in_gap(&gauge, gap, heights) else {
                    windows.reopen(*shape, *gap);
                    continue;
                };
                windows.show(shape, &top, &bottom, Some(Face::Wall(wall(gap))));
                let (highest, lowest) = (shape.top_divider(), shape.bottom_divider());
                match gap.ceiling_face().filter(|_| !gauge.is_below(Height::level(upper_edge), ceiling)) {
                    None => shape.between(&highest, &top, |part| windows.reopen(part, *gap)),
                    ceiling => windows.show(shape, &highest, &top, ceiling),
                }
                match gap.floor_face().filter(|_| !gauge.is_below(floor, Height::level(lower_edge))) {
                    None => shape.between(&bottom, &lowest, |part| windows.reopen(part, *gap)),
                    floor => windows.show(shape, &bottom, &lowest, floor),
                }
            }
        });
    }

    /// Closes some columns of the windows that `is_changed`, and gives each such part to `change`.
    pub fn replace(
        &mut self,
        columns: &Columns,
        is_changed: impl Fn(&Gap) -> bool,
        change: impl Fn(&mut Self, &Trapezoid, &Gap<'w>),
    ) {
        // Backwards, so that what takes a window's place, and all that is new, has had its turn.
        for index in (self.first..self.open.len()).rev() {
            let window = &self.open[index];
            if window.shape.overlaps(columns) && is_changed(&window.gap) {
                let window = self.open.swap_remove(index);
                let columns = shared(&window.shape.columns(), columns);
                self.open.extend(window.shape.beside(&columns).map(|shape| Window { shape, ..window }));
                change(self, &window.shape.only(columns), &window.gap);
            }
        }
    }

    /// Divides one window among the solids and gaps of a stack, from the top down.
    fn enter(&mut self, gauge: &Gauge, gap: &Gap<'w>, plane: Plane, place: Beyond<'w>) {
        let (view, terrain, solids) = (self.view, self.terrain, &place.stack.solids);
        let (shape, [low, high]) = (&gauge.shape, gap.heights());
        let (highest, lowest) = (shape.top_divider(), shape.bottom_divider());
        let sees_ceiling = gap.ceiling.is_some() && view.eye_height <= high.at(view.eye);
        let sees_floor = gap.floor.is_some() && view.eye_height >= low.at(view.eye);
        let ceiling = if sees_ceiling { gauge.divider(high) } else { highest.clone() };
        let floor = if sees_floor { gauge.divider(low) } else { lowest.clone() };

        let reached = solids.partition_point(|solid| gauge.is_below(solid.underside_at(Pose::Drawn), high));
        let (mut over, mut upper) = (solids.get(reached), ceiling.clone());
        let (mut ends_ceiling, mut ends_floor) = (true, true);
        let tops = solids[..reached].iter().rev().map(|solid| (solid, solid.top_at(Pose::Drawn)));
        let mut below = tops.chain(self.backdrop_under(place.stack));
        while ceiling.has_below() && floor.has_above() {
            let under = below.next();
            let next = Gap::new(place.stack, under, over, self.time);
            let [top, next_high] = next.heights();
            let is_step = gauge.is_below(low, top);
            if gauge.is_below(top, next_high) && gauge.is_below(top, high) && gauge.is_below(low, next_high) {
                if (next.high == gap.high || high.tilt.is_some()) && next.ceiling_face() == gap.ceiling_face()
                {
                    (ends_ceiling, upper) = (false, highest.clone());
                }
                ends_floor =
                    next.low != gap.low && low.tilt.is_none() || next.floor_face() != gap.floor_face();
                let lower = match () {
                    () if is_step => gauge.divider(top),
                    () if ends_floor => floor.clone(),
                    () => lowest.clone(),
                };
                shape.between(&upper, &lower, |part| self.open_into(part, next, gauge.scale));
                upper = lower;
            }
            let Some((solid, _)) = under.filter(|_| is_step) else { break };
            let (bottom, is_raised) =
                (solid.underside_at(Pose::Drawn), gauge.is_below(low, solid.underside_at(Pose::Drawn)));
            if gauge.is_below(bottom, top) {
                let lower = if is_raised { gauge.divider(bottom) } else { floor.clone() };
                let wall = gap.side(plane, (solid, top.peak()), place, &terrain.blueprint.shapes);
                self.show(shape, &upper, &lower, Some(Face::Wall(wall)));
                upper = lower;
            }
            if !is_raised {
                break;
            }
            over = Some(solid);
        }
        self.show(shape, &highest, &ceiling, gap.ceiling_face().filter(|_| ends_ceiling));
        self.show(shape, &floor, &lowest, gap.floor_face().filter(|_| ends_floor));
    }

    fn show(&mut self, shape: &Trapezoid, upper: &Divider, lower: &Divider, face: Option<Face<'w>>) {
        if let Some(face) = face {
            shape.between(upper, lower, |shape| self.opaque.push(Patch { shape, face }));
        }
    }

    /// Adds a window, unless it holds no pixel. It becomes part of a neighbour that it continues.
    pub fn reopen(&mut self, shape: Trapezoid, gap: Gap<'w>) {
        let rows = shape.rows();
        if rows.is_empty() {
            return;
        }

        let continues = |other: &&mut Window| {
            (other.shape.right == shape.left || other.shape.left == shape.right)
                && (other.shape.top, other.shape.bottom, other.gap.low) == (shape.top, shape.bottom, gap.low)
                && other.gap.is_of(gap.stack)
                && other.gap.awaits_water == gap.awaits_water
        };
        match self.open[self.first..].iter_mut().find(continues) {
            Some(other) => {
                other.shape =
                    shape.only(other.shape.left.min(shape.left)..other.shape.right.max(shape.right));
                other.rows = [other.rows[0].min(rows.start), other.rows[1].max(rows.end)];
            }
            None => self.open.push(Window { shape, gap, rows: [rows.start, rows.end] }),
        }
    }
}

/// The parts of a window over which its gap keeps one order with the bottom and the top of a thin wall.
fn gauges<'a>(
    view: &'a View,
    shape: Trapezoid,
    scale: Linear,
    gap: &Gap<'a>,
    heights: [f32; 2],
) -> impl Iterator<Item = Gauge<'a>> + use<'a> {
    Gauge::along(
        view,
        shape,
        scale,
        gap.stack.slopes,
        (gap.heights(), heights.into_iter().map(Height::level)),
    )
}

/// The upper and the lower edge of what a gap has of such a wall, if it has any.
fn in_gap(gauge: &Gauge, gap: &Gap, heights: [f32; 2]) -> Option<[Divider; 2]> {
    let ([floor, ceiling], [bottom, top]) = (gap.heights(), heights.map(Height::level));
    let bottom = if gauge.is_below(bottom, floor) { floor } else { bottom };
    let top = if gauge.is_below(ceiling, top) { ceiling } else { top };
    gauge.is_below(bottom, top).then(|| [top, bottom].map(|height| gauge.divider(height)))
}
