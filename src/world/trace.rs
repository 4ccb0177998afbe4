//! One ray against the terrain, in three dimensions.

use std::ops::Range;

use super::plot::{Leaf, Piece};
use super::terrain::{Pose, Terrain};
use crate::grid::{self, Footprint};
use crate::math::{add, dot, sub};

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
        self.find_cell(terrain, |x, y| {
            let (cell, plot) = ((x, y), terrain.plot((x, y), Pose::Now));
            let pieces =
                plot.pieces.iter().filter_map(|piece| self.meets_piece(piece, terrain, cell, Pose::Now));
            let leaves = plot.leaves.iter().filter_map(|leaf| self.meets_leaf(leaf, terrain, cell, time));
            let leaves = leaves.filter(|&(_, alpha)| stops(alpha)).map(|(distance, _)| distance);
            Some((pieces.chain(leaves).reduce(f64::min)?, cell))
        })
    }

    /// Whether a wall, floor or slab is in the way, with everything at rest.
    pub fn is_shadowed(&self, terrain: &Terrain) -> bool {
        let meets = |x, y| {
            let mut pieces = terrain.plot((x, y), Pose::Rest).pieces.iter();
            pieces.find_map(|piece| self.meets_piece(piece, terrain, (x, y), Pose::Rest))
        };
        self.find_cell(terrain, meets).is_some()
    }

    fn meets_piece(&self, piece: &Piece, terrain: &Terrain, cell: (i32, i32), pose: Pose) -> Option<f64> {
        let solids = &piece.stack.solids;
        let floor = terrain.top(solids.first()?, cell, pose);
        let ceiling = solids.get(1).map_or(f32::INFINITY, |slab| slab.bottom);
        let over = self.over(piece.bounds.moved(grid::corner(cell)))?;
        let (enters, leaves) = (self.point(over.start)[2], self.point(over.end)[2]);
        if enters.min(leaves) > floor.into() && enters.max(leaves) < ceiling.into() {
            return None;
        }
        let inside = solids.iter().filter_map(|solid| {
            self.clip(over.clone(), 2, solid.bottom.into(), terrain.top(solid, cell, pose).into())
        });
        inside.map(|inside| inside.start).reduce(f64::min)
    }

    /// The distance to a leaf, and the alpha there.
    fn meets_leaf(&self, leaf: &Leaf, terrain: &Terrain, cell: (i32, i32), time: f64) -> Option<(f64, u32)> {
        let (origin, opening) = (grid::corner(cell), f64::from(terrain.travel(cell, Pose::Now)));
        let (plane, [from, to]) = (leaf.plane.moved(origin), leaf.ends.map(|end| add(end, origin)));
        let approach = dot(plane.normal, [self.direction[0], self.direction[1]]);
        let distance = -plane.distance([self.origin[0], self.origin[1]]) / approach;
        let ([x, y, z], along) = (self.point(distance), leaf.direction());
        let place = dot(sub([x, y], from), along);
        let on_leaf = (0.0..=self.range).contains(&distance)
            && (opening..dot(sub(to, from), along)).contains(&place)
            && (leaf.bottom.into()..leaf.top.into()).contains(&z);
        on_leaf.then(|| {
            let rightwards = -approach.signum() * dot(plane.right(), along).signum();
            let texture = &leaf.material.texture;
            let picture = texture.picture(texture.frame_at(time), 0);
            (distance, picture.sample(rightwards * (place - opening), -z) >> 24)
        })
    }
}
