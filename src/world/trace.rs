//! One ray against the terrain, in three dimensions.

use std::ops::Range;

use super::height::Height;
use super::leaf::Leaf;
use super::plot::Piece;
use super::pose::Pose;
use super::solid::Solid;
use super::terrain::Terrain;
use crate::grid::{self, Footprint};
use crate::math::{Incline, Plane, Point, add, dot, sub};
use crate::texture::Placement;

/// In units. It is more than any rounding, so a quick test with it rules out nothing that an exact one would meet.
const MARGIN: f64 = 1e-6;

/// Distances along a ray are in lengths of its `direction`. Every number is finite.
#[derive(Clone, Copy)]
pub struct Ray {
    pub origin: [f64; 3],
    pub direction: [f64; 3],
    pub range: f64,
}

impl Ray {
    pub fn point(&self, distance: f64) -> [f64; 3] {
        [0, 1, 2].map(|axis| self.origin[axis] + self.direction[axis] * distance)
    }

    /// The part of `within` where one coordinate is from `min` up to `max`. It may be a single
    /// point, so that no ray slips between two solids that meet at an edge.
    #[inline]
    pub fn clip(&self, within: Range<f64>, axis: usize, min: f64, max: f64) -> Option<Range<f64>> {
        let (origin, speed) = (self.origin[axis], self.direction[axis]);
        if speed == 0.0 {
            return (min..max).contains(&origin).then_some(within);
        }
        let (first, last) = if speed > 0.0 { (min, max) } else { (max, min) };
        let (start, end) =
            (within.start.max((first - origin) / speed), within.end.min((last - origin) / speed));
        (start <= end && end > 0.0).then_some(start..end)
    }

    /// The part of the ray over a footprint.
    #[inline]
    pub fn over(&self, Footprint { min, max }: Footprint) -> Option<Range<f64>> {
        self.clip(self.clip(0.0..self.range, 0, min[0], max[0])?, 1, min[1], max[1])
    }

    /// The part of `within` that is behind some planes.
    pub fn behind(&self, within: Range<f64>, planes: &[Plane]) -> Option<Range<f64>> {
        planes.iter().try_fold(within, |Range { start, end }, &plane| {
            let (distance, approach) = self.reaches(plane);
            let (start, end) = match () {
                () if approach < 0.0 => (start.max(distance), end),
                () if approach > 0.0 => (start, end.min(distance)),
                () => {
                    (start, if plane.distance([self.origin[0], self.origin[1]]) <= 0.0 { end } else { -1.0 })
                }
            };
            (start <= end && end > 0.0).then_some(start..end)
        })
    }

    /// The part of `within` that is above one plane and below another.
    pub fn between(&self, within: Range<f64>, [bottom, top]: [Incline; 2]) -> Option<Range<f64>> {
        if [bottom.gradient, top.gradient] == [[0.0; 2]; 2] {
            return self.clip(within, 2, bottom.offset, top.offset);
        }
        // Sheared, so that the plane is level.
        let over = |plane: Incline| {
            let sheared = |[x, y, z]: [f64; 3]| [x, y, z - dot(plane.gradient, [x, y])];
            Self { origin: sheared(self.origin), direction: sheared(self.direction), ..*self }
        };
        let above = over(bottom).clip(within, 2, bottom.offset, f64::INFINITY)?;
        // A roof with no thickness still stops a ray, however that is rounded.
        over(top).clip(above, 2, f64::NEG_INFINITY, top.offset + 1e-9)
    }

    /// The distance to a plane, and how fast the ray moves along its normal.
    pub fn reaches(&self, plane: Plane) -> (f64, f64) {
        let approach = dot(plane.normal, [self.direction[0], self.direction[1]]);
        (-plane.distance([self.origin[0], self.origin[1]]) / approach, approach)
    }

    /// The part of the ray over a piece of a plot that has this origin.
    pub fn over_piece(&self, piece: &Piece, origin: Point) -> Option<Range<f64>> {
        /// Corners are rounded, and no ray may slip between two pieces for that.
        const SLACK: f64 = 1e-9;
        let Some(slants) = &piece.slants else { return self.over(piece.bounds.moved(origin)) };
        let Footprint { min, max } = piece.bounds;
        self.behind(self.over(Footprint { min: sub(min, [SLACK; 2]), max: add(max, [SLACK; 2]) })?, slants)
    }

    /// The first answer that `visit` gives, asked of each cell on the way, nearest first.
    pub fn find_cell<T>(&self, terrain: &Terrain, visit: impl FnMut(i32, i32) -> Option<T>) -> Option<T> {
        let ([x, y, _], [east, south, _]) = (self.origin, self.direction);
        grid::walk([x, y], [east, south], self.range, terrain.bounds(), visit)
    }

    /// The distance to the first solid, and its cell. A door or pane stops the ray if `stops`
    /// says so of the alpha of the texel there.
    pub fn first_solid(
        &self,
        terrain: &Terrain,
        time: f64,
        stops: impl Fn(u32) -> bool,
    ) -> Option<(f64, (i32, i32))> {
        let [from, to] = [self.origin[2], self.point(self.range)[2]];
        let (low, high) = (from.min(to) - MARGIN, from.max(to) + MARGIN);
        self.find_cell(terrain, |x, y| {
            let (cell, plot) = ((x, y), terrain.plot((x, y), Pose::Now));
            if plot.is_plain && terrain.clearance(cell).admits(low, high) {
                return None;
            }
            let origin = plot.origin(cell);
            let pieces =
                plot.pieces.iter().filter_map(|piece| self.meets_piece(piece, origin, terrain, Pose::Now));
            let leaves = plot.leaves.iter().filter(|leaf| !leaf.is_barrier).filter_map(|leaf| {
                let travel = terrain.opening(leaf, cell, Pose::Now);
                let distance = self.meets_leaf(leaf, origin, travel)?;
                let [across, down] = self.on_leaf(leaf, origin, travel, distance, time);
                let shown = terrain.repaints.shown(&leaf.texture);
                stops(shown.picture(shown.frame_at(time), 0).sample(across, down) >> 24).then_some(distance)
            });
            Some((pieces.chain(leaves).reduce(f64::min)?, cell))
        })
    }

    /// The distance to the first solid or opaque leaf that is in the way of light.
    pub fn shadow(&self, terrain: &Terrain) -> Option<f64> {
        let [from, to] = [self.origin[2], self.point(self.range)[2]];
        self.find_cell(terrain, |x, y| {
            let (cell, plot) = ((x, y), terrain.plot((x, y), Pose::Lit));
            if terrain.clearance(cell).admits(from.min(to), from.max(to)) {
                return None;
            }
            let origin = plot.origin(cell);
            // Most pieces have no solid at the ray's heights, which is quicker to find than where it crosses them.
            let heights =
                if plot.pieces.len() > 2 { self.heights_over(cell)? } else { from.min(to)..from.max(to) };
            let is_level = |solid: &Solid| {
                f64::from(solid.built[0]) <= heights.end + MARGIN
                    && heights.start - MARGIN <= solid.upside(Pose::Lit).peak().into()
            };
            let pieces =
                (plot.pieces.iter().filter(|piece| terrain[piece.stack].solids.iter().any(is_level)))
                    .filter_map(|piece| self.meets_piece(piece, origin, terrain, Pose::Lit));
            let leaves = plot
                .leaves
                .iter()
                .filter(|leaf| terrain.is_opaque(leaf))
                .filter_map(|leaf| self.meets_leaf(leaf, origin, terrain.opening(leaf, cell, Pose::Lit)));
            pieces.chain(leaves).reduce(f64::min)
        })
    }

    /// From its lowest to its highest, over a cell and the [`MARGIN`] round it.
    fn heights_over(&self, cell: (i32, i32)) -> Option<Range<f64>> {
        let corner = grid::corner(cell);
        let over =
            self.over(Footprint { min: sub(corner, [MARGIN; 2]), max: add(corner, [1.0 + MARGIN; 2]) })?;
        let [from, to] = [over.start, over.end].map(|distance| self.point(distance)[2]);
        Some(from.min(to)..from.max(to))
    }

    fn meets_piece(&self, piece: &Piece, origin: Point, terrain: &Terrain, pose: Pose) -> Option<f64> {
        let solids = &terrain[piece.stack].solids;
        let floor = solids.first()?.upside(pose).peak();
        let ceiling = solids.get(1).map_or(f32::INFINITY, |slab| slab.underside_at(pose).low);
        let over = self.over_piece(piece, origin)?;
        let (enters, leaves) = (self.point(over.start)[2], self.point(over.end)[2]);
        if enters.min(leaves) > floor.into() && enters.max(leaves) < ceiling.into() {
            return None;
        }
        let inside = solids.iter().filter_map(|solid| {
            self.between(over.clone(), [solid.underside_at(pose), solid.upside(pose)].map(Height::plane))
        });
        inside.map(|inside| inside.start).reduce(f64::min)
    }

    /// The distance to what is left of a leaf, in a plot with this origin.
    pub fn meets_leaf(&self, leaf: &Leaf, origin: Point, travel: f32) -> Option<f64> {
        let distance = self.reaches(leaf.plane.moved(origin)).0;
        let ([x, y, z], [from, to]) = (self.point(distance), leaf.ends.map(|end| add(end, origin)));
        let (along, gone) = (leaf.plane.right(), leaf.slid(travel) - leaf.before);
        let [bottom, top] = leaf.span(travel).map(f64::from);
        // The parts of a line overlap a little, so that no ray slips between them.
        let slack = if leaf.shape.is_some() { 1e-9 } else { 0.0 };
        let on_leaf = (0.0..=self.range).contains(&distance)
            && (gone.max(-slack)..dot(sub(to, from), along) + slack).contains(&dot(sub([x, y], from), along))
            && (bottom..top).contains(&z);
        on_leaf.then_some(distance)
    }

    /// The place in a leaf's texture where the ray meets it, in copies across and down.
    fn on_leaf(&self, leaf: &Leaf, origin: Point, travel: f32, distance: f64, time: f64) -> Point {
        let ([x, y, z], texture) = (self.point(distance), &leaf.texture);
        let rightwards = -self.reaches(leaf.plane).1.signum();
        let (along, placement) = (leaf.plane.right(), texture.placement());
        let is_plain = *placement == Placement { fit: texture.has_handle(), ..Placement::PLAIN };
        if leaf.shape.is_none() && is_plain && leaf.opens == crate::map::Opens::Aside {
            // Rules 1 depend on these very sums, and on a cell's `gate` not being stretched.
            [
                rightwards
                    * (dot(sub([x, y], add(leaf.ends[0], origin)), along) + leaf.before - f64::from(travel)),
                -z,
            ]
        } else {
            let right = along.map(|part| part * rightwards);
            let [across, down] = texture.on_wall(&leaf.extent(origin, right, travel), time);
            [across.at(dot(right, [x, y])), down.at(-z)]
        }
    }
}
