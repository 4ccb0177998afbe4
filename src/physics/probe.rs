//! Rays for sight and shots.

use super::obstacles::{Bounds, Obstacle};
use crate::grid::Area;
use crate::world::trace::Ray;
use crate::world::{BodyId, ThingId, World};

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
    /// What is there.
    pub target: Target,
}

/// What a ray stopped at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Target {
    /// Some part of the cell in this column and row.
    Cell(i32, i32),
    /// A solid thing.
    Thing(ThingId),
    /// A body.
    Body(BodyId),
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
        let mut nearest = solid.map(|(distance, (x, y))| (distance, Target::Cell(x, y)));
        if probe == Probe::Shot {
            ray.range = nearest.map_or(ray.range, |(distance, _)| distance);
            nearest = self.first_occupant(ray).or(nearest);
        }
        nearest.map(|(distance, target)| Hit { distance, point: ray.point(distance), target })
    }

    /// The nearest body or solid thing on a ray, other than those around its origin.
    fn first_occupant(&self, ray: Ray) -> Option<(f64, Target)> {
        let mut nearest: Option<(f64, Target)> = None;
        let mut consider = |obstacle: Obstacle, target| {
            let Bounds { min, max } = obstacle.bounds;
            let inside =
                (0..3).try_fold(0.0..ray.range, |part, axis| ray.clip(part, axis, min[axis], max[axis]));
            if let Some(inside) = inside
                .and_then(|inside| ray.behind(inside, obstacle.slants()))
                .filter(|inside| inside.start > 0.0 && nearest.is_none_or(|(best, _)| inside.start < best))
            {
                nearest = Some((inside.start, target));
            }
        };
        for (key, body) in &self.bodies {
            consider(Bounds::of_body(&body.tamed()).into(), Target::Body(BodyId(key)));
        }
        ray.find_cell(&self.terrain, |x, y| {
            for (key, thing) in self.things.within(Area::cell(x, y)).filter(|(_, thing)| thing.solid) {
                consider(Obstacle::of_thing(thing, &self.terrain), Target::Thing(ThingId(key)));
            }
            None::<()>
        });
        nearest
    }
}
