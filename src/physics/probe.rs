//! Rays for sight and shots.

use super::normal;
use super::obstacles::Obstacle;
use crate::grid::{Area, Footprint};
use crate::math;
use crate::world::leaf::Leaf;
use crate::world::pose::Pose;
use crate::world::trace::Ray;
use crate::world::{Target, World};

/// What stops a ray, besides walls, floors and slabs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Probe {
    /// The opaque texels of doors and panes. It passes through glass, things and bodies.
    Sight,
    /// Every texel of a door or pane that is not fully transparent, solid things, and bodies
    /// other than one that it starts in.
    Shot,
}

/// Where a ray stopped.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// From the origin, in units.
    pub distance: f64,
    /// `[x, y, z]`.
    pub point: [f64; 3],
    /// The unit vector out of the surface there. For a ray that starts in a solid, it points back along that.
    pub normal: [f64; 3],
    /// What is there.
    pub target: Target,
}

impl World {
    /// The first thing within `range` units that stops a ray, if any. The ray meets the same
    /// geometry that is drawn. `direction` may have any length but zero, and `range` may be
    /// infinite; a ray with any other value that is not finite meets nothing.
    ///
    /// ```
    /// use skycaster::{Cell, Map, Probe, Target, Texture, World};
    ///
    /// let mut map = Map::new(8, 8)?;
    /// map.set_cell(5, 1, Some(Cell::wall(Texture::from_color(0x808080))))?;
    /// let hit = World::new(&map)?.cast_ray([1.5, 1.5, 0.5], [1.0, 0.0, 0.0], 20.0, Probe::Sight);
    /// assert_eq!(hit.map(|hit| (hit.distance, hit.target)), Some((3.5, Target::Cell(5, 1))));
    /// assert_eq!(hit.map(|hit| hit.normal), Some([-1.0, 0.0, 0.0]));
    /// # Ok::<(), skycaster::Error>(())
    /// ```
    pub fn cast_ray(&self, origin: [f64; 3], direction: [f64; 3], range: f64, probe: Probe) -> Option<Hit> {
        let length = libm::hypot(libm::hypot(direction[0], direction[1]), direction[2]);
        let direction = direction.map(|part| part / length);
        if !origin.iter().chain(&direction).all(|value| value.is_finite()) || range.is_nan() || range < 0.0 {
            return None;
        }
        let mut ray = Ray { origin, direction, range: range.min(f64::MAX) };
        let least_alpha = if probe == Probe::Sight { 255 } else { 1 };
        let solid = ray.first_solid(&self.terrain, self.time(), |alpha| alpha >= least_alpha);
        ray.range = solid.map_or(ray.range, |(distance, _)| distance);
        let (distance, target, normal) = match (probe == Probe::Shot)
            .then(|| self.first_occupant(ray))
            .flatten()
        {
            Some((distance, other)) => {
                (distance, other.target, normal::of_obstacle(&other, ray.point(distance), direction))
            }
            None => {
                let (distance, cell @ (x, y)) = solid?;
                let normal = normal::of_cell(&self.terrain, cell, ray.point(distance), direction);
                let shape = self.shape_met(cell, ray.point(distance), normal.unwrap_or_default());
                (distance, shape.map_or(Target::Cell(x, y), |shape| Target::Shape(shape as usize)), normal)
            }
        };
        let normal = normal.unwrap_or(direction.map(|part| -part)).map(|part| part + 0.0);
        Some(Hit { distance, point: ray.point(distance), normal, target })
    }

    /// Whether a hand gets from one point to another: past no solid, and no door or pane, even one with holes.
    pub(crate) fn is_at_hand(&self, origin: [f64; 3], to: [f64; 3]) -> bool {
        let ray = Ray { origin, direction: [0, 1, 2].map(|axis| to[axis] - origin[axis]), range: 1.0 };
        !self.edition().bars_hands() || ray.first_solid(&self.terrain, 0.0, |_| true).is_none()
    }

    /// Whether a point is the corner between two cells' solids, which hide what a ray along `direction` would meet there.
    pub(crate) fn is_pinched(&self, [x, y, z]: [f64; 3], [east, south, _]: [f64; 3]) -> bool {
        const NEAR: f64 = 1e-5;
        let [east, south] = [east, south].map(|part| (2.0 * NEAR).copysign(part));
        self.edition().bars_hands()
            && [x, y].iter().all(|at| (at - at.round()).abs() < NEAR)
            && [1.0, -1.0].iter().all(|side| self.is_solid([x + side * east, y - side * south, z]))
            && !self.is_solid([x - east, y - south, z])
    }

    pub(crate) fn is_solid(&self, point: [f64; 3]) -> bool {
        normal::is_solid(&self.terrain, point)
    }

    /// The shape that a point of a face in a cell belongs to, if any.
    fn shape_met(&self, cell: (i32, i32), point @ [x, y, z]: [f64; 3], normal: [f64; 3]) -> Option<u32> {
        /// Further than any rounding, and less than any wall is thick.
        const INSIDE: f64 = 1e-6;
        let plot = self.terrain.plot(cell, Pose::Now);
        let own = math::sub([x, y], plot.origin(cell));
        let is_met = |leaf: &&Leaf| {
            !leaf.is_barrier
                && math::length([own, math::nearest_on(leaf.ends, own)]) < INSIDE
                && (leaf.bottom.into()..=leaf.top.into()).contains(&z)
        };
        if let Some(leaf) = plot.leaves.iter().find(is_met) {
            return leaf.shape;
        }
        let piece = &plot.pieces[plot.locate(math::advanced(own, [normal[0], normal[1]], -INSIDE))];
        let stack = &self.terrain[piece.stack];
        let gap = stack.gap_at([x, y], (point[2] - normal[2] * INSIDE) as f32);
        let storey = stack.solids.get(gap.checked_sub(1)?)?.storey;
        stack.sector(storey)?.shape
    }

    /// The nearest body or solid thing on a ray, other than those around its origin.
    fn first_occupant(&self, ray: Ray) -> Option<(f64, Obstacle)> {
        let mut nearest: Option<(f64, Obstacle)> = None;
        let mut consider = |other: Obstacle| {
            if let Some(inside) = other.on_ray(&ray)
                && inside.start > 0.0
                && nearest
                    .as_ref()
                    .is_none_or(|(least, best)| (inside.start, other.rank()) < (*least, best.rank()))
            {
                nearest = Some((inside.start, other));
            }
        };
        let ends = [0.0, ray.range.min(1e12)].map(|distance| ray.point(distance)).map(|[x, y, _]| [x, y]);
        self.bodies.each_within(Footprint::around(ends), |key, body| {
            consider(Obstacle::of_body(key, &body.tamed()))
        });
        ray.find_cell(&self.terrain, |x, y| {
            self.things
                .obstacles(Area::cell(x, y))
                .for_each(|(key, thing)| consider(Obstacle::of_thing(key, thing, &self.terrain)));
            None::<()>
        });
        nearest
    }
}
