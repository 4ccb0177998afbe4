//! One ray against the terrain, in three dimensions.

use std::ops::Range;

use super::terrain::{Block, Contents, Footprint, Leaf, Side, Split, Terrain};
use crate::grid::Beam;
use crate::math::Axis;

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
    #[inline]
    pub fn find_cell<T>(&self, terrain: &Terrain, mut visit: impl FnMut(i32, i32) -> Option<T>) -> Option<T> {
        let ([x, y, _], [east, south, _]) = (self.origin, self.direction);
        let (major, run, drift) =
            if east.abs() >= south.abs() { (Axis::X, east, south) } else { (Axis::Y, south, east) };
        let slope = if run == 0.0 { 0.0 } else { drift / run.abs() };
        let mut beam = Beam::new([x, y], major, run >= 0.0, [slope; 2], terrain.bounds());
        while beam.remaining() > 0 && beam.reach(1).near <= self.range * run.abs() {
            if let Some(found) = beam.cells().find_map(|(x, y)| visit(x, y)) {
                return Some(found);
            }
            beam.advance(1);
        }
        None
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
            let Contents { block, split } = terrain.contents(x, y, Terrain::NOW)?;
            let whole = Footprint::of_cell(x, y);
            let distance = match split {
                None => self.meets_block(whole, &block),
                Some(split) => {
                    let [before, beyond] = whole.halves(&split);
                    let leaf = split.leaf.and_then(|leaf| self.meets_leaf(beyond, &split, &leaf, time));
                    let leaf = leaf.filter(|&(_, alpha)| stops(alpha)).map(|(distance, _)| distance);
                    let blocks = [self.meets_block(before, &block), self.meets_block(beyond, &split.beyond)];
                    blocks.into_iter().chain([leaf]).flatten().reduce(f64::min)
                }
            };
            Some((distance?, (x, y)))
        })
    }

    /// Whether a wall, floor or slab is in the way, with everything at rest.
    pub fn is_shadowed(&self, terrain: &Terrain) -> bool {
        self.find_cell(terrain, |x, y| self.meets_block(Footprint::of_cell(x, y), &terrain.at_rest(x, y)?))
            .is_some()
    }

    #[inline]
    fn meets_block(&self, footprint: Footprint, block: &Block) -> Option<f64> {
        let over = self.over(footprint)?;
        let (enters, leaves) = (self.point(over.start)[2], self.point(over.end)[2]);
        if enters.min(leaves) > block.floor.into() && enters.max(leaves) < block.ceiling.into() {
            return None;
        }
        let ground = self.clip(over.clone(), 2, f64::NEG_INFINITY, block.floor.into());
        let slab =
            block.has_slab().then(|| self.clip(over, 2, block.ceiling.into(), block.top.into())).flatten();
        ground.into_iter().chain(slab).map(|inside| inside.start).reduce(f64::min)
    }

    /// The distance to a leaf and the alpha there. `beyond` is the half that starts at its plane.
    fn meets_leaf(&self, beyond: Footprint, split: &Split, leaf: &Leaf, time: f64) -> Option<(f64, u32)> {
        let (across, along) = (split.across.index(), split.across.other().index());
        let distance = (beyond.min[across] - self.origin[across]) / self.direction[across];
        let point = self.point(distance);
        let place = point[along] - beyond.min[along];
        let on_leaf = (0.0..=self.range).contains(&distance)
            && (leaf.opening.into()..1.0).contains(&place)
            && (leaf.bottom.into()..leaf.top.into()).contains(&point[2]);
        on_leaf.then(|| {
            let u = place - f64::from(leaf.opening);
            let backwards = Side::met(split.across, self.direction[across] > 0.0).reads_backwards();
            let picture = leaf.texture.picture(leaf.texture.frame_at(time), 0);
            (distance, picture.sample(if backwards { -u } else { u }, -point[2]) >> 24)
        })
    }
}
