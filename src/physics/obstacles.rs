//! The world as prisms that a body cannot enter.

use std::ops::Range;
use std::sync::Arc;

use crate::grid::{Area, Compass, Footprint};
use crate::map::Thing;
use crate::math::{Incline, Plane, Point, add};
use crate::world::body::BodyKey;
use crate::world::height::Height;
use crate::world::leaf::Leaf;
use crate::world::plot::{Edge, Piece};
use crate::world::pose::Pose;
use crate::world::solid::{Anchor, Role, Solid};
use crate::world::terrain::Terrain;
use crate::world::things::{self, ThingKey};
use crate::world::trace::Ray;
use crate::world::{Body, BodyId, Target, ThingId, World};

/// Boxes that overlap by no more than this are only touching. It absorbs rounding.
pub const SKIN: f64 = 1e-6;

/// Whether a floor is steeper than a body's [`slope`](Body::slope), by more than rounding.
pub fn is_too_steep(floor: Incline, slope: f64) -> bool {
    floor.steepness() > slope + 1e-6
}

/// What a `step` comes to from height `z`. Heights are kept as `f32`, so far from 0 they are rounded by more than [`SKIN`].
pub fn highest_step(step: f64, z: f64) -> f64 {
    step + z.abs() * f64::from(f32::EPSILON)
}

/// An axis-aligned box, as `[x, y, z]` corners.
#[derive(Clone, Copy, Debug)]
pub struct Bounds {
    pub min: [f64; 3],
    pub max: [f64; 3],
}

impl Bounds {
    pub fn prism(Footprint { min, max }: Footprint, bottom: f64, top: f64) -> Self {
        Self { min: [min[0], min[1], bottom], max: [max[0], max[1], top] }
    }

    fn upright([x, y, z]: [f64; 3], radius: f64, height: f64) -> Self {
        Self { min: [x - radius, y - radius, z], max: [x + radius, y + radius, z + height] }
    }

    pub fn of_body(body: &Body) -> Self {
        Self::upright([body.x, body.y, body.z], body.radius, body.height)
    }

    pub fn footprint(&self) -> Footprint {
        Footprint { min: [self.min[0], self.min[1]], max: [self.max[0], self.max[1]] }
    }

    pub fn moved(mut self, axis: usize, distance: f64) -> Self {
        self.min[axis] += distance;
        self.max[axis] += distance;
        self
    }

    /// How far its nearest corner is in front of a plane.
    pub fn clearance(&self, plane: Plane) -> f64 {
        plane.distance(
            [0, 1].map(|axis| if plane.normal[axis] > 0.0 { self.min[axis] } else { self.max[axis] }),
        )
    }

    pub fn overlaps_on(&self, other: &Self, axis: usize) -> bool {
        (self.min[axis] + SKIN < other.max[axis]) & (other.min[axis] + SKIN < self.max[axis])
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        self.overlaps_on(other, 0) & self.overlaps_on(other, 1) & self.overlaps_on(other, 2)
    }
}

/// A convex prism: a box, less whatever lies in front of some planes.
#[derive(Clone)]
pub struct Obstacle {
    pub bounds: Bounds,
    pub slants: Option<Arc<[Plane]>>,
    /// If its top or its bottom slopes. `bounds` then has all of it.
    pub slopes: Option<Arc<Slopes>>,
    pub target: Target,
    pub footing: Footing,
}

/// What an obstacle's top is to a body. Of two at one height, the greater counts.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Footing {
    /// That of a slab or of a wall under the sky, or any that the next solid up leaves no air over.
    Roof,
    /// That of a thing, a body, a leaf or a wall under a ceiling.
    Ledge,
    Floor,
}

pub struct Slopes {
    /// Those of its piece.
    edges: Vec<Edge>,
    pub bottom: Incline,
    pub top: Incline,
    /// The highest that the top is anywhere in its cell or its shape, and how far that is above its lowest.
    pub peak: f64,
    rise: f64,
}

impl Slopes {
    /// Whether its top is a wall to a body.
    pub fn is_steep(&self, body: &Body) -> bool {
        is_too_steep(self.top, body.slope) && self.rise > body.step
    }

    /// Its lowest bottom and its highest top within a rectangle, if any of it is there.
    fn heights(&self, footprint @ Footprint { min, max }: Footprint) -> Option<[f64; 2]> {
        let sides = Compass::ALL.map(|side| Edge::of_side(footprint, side).plane);
        let clipped = |edge: &Edge| sides.iter().try_fold(edge.ends, |line, side| side.clip(line));
        let is_within = |corner: &Point| self.edges.iter().all(|edge| edge.plane.distance(*corner) <= 0.0);
        let corners = [min, [max[0], min[1]], max, [min[0], max[1]]].into_iter().filter(is_within);
        let points = self.edges.iter().filter_map(clipped).flatten().chain(corners);
        let heights = points.map(|point| [self.bottom.at(point), self.top.at(point)]);
        heights.reduce(|one, other| [one[0].min(other[0]), one[1].max(other[1])])
    }
}

impl Obstacle {
    /// Over a piece of a cell, whose plot has this origin.
    #[inline]
    pub fn of_piece(cell: (i32, i32), piece: &Piece, origin: Point, [bottom, top]: [f64; 2]) -> Self {
        let bounds = Bounds::prism(piece.bounds.moved(origin), bottom, top);
        Self {
            bounds,
            slants: piece.slants.clone(),
            slopes: None,
            target: Target::Cell(cell.0, cell.1),
            footing: Footing::Ledge,
        }
    }

    /// Likewise, for one of the piece's solids.
    #[inline]
    pub fn of_solid(cell: (i32, i32), piece: &Piece, origin: Point, solid: &Solid, pose: Pose) -> Self {
        let (bottom, top) = (solid.underside(), solid.upside(pose));
        let level = Self::of_piece(cell, piece, origin, [bottom.low.into(), top.low.into()]);
        if solid.slopes() { level.tilted(piece, origin, [bottom, top]) } else { level }
    }

    fn tilted(mut self, piece: &Piece, origin: Point, [bottom, top]: [Height; 2]) -> Self {
        [self.bounds.min[2], self.bounds.max[2]] =
            [bottom.range(piece.corners(origin))[0], top.range(piece.corners(origin))[1]];
        let slopes = Slopes {
            edges: piece.edges.iter().map(|edge| edge.moved(origin)).collect(),
            bottom: bottom.plane(),
            top: top.plane(),
            peak: top.peak().into(),
            rise: (top.peak() - top.low).into(),
        };
        Self { slopes: Some(slopes.into()), ..self }
    }

    /// A wall with no thickness, in a plane.
    pub fn of_line(target: Target, plane: Plane, ends: [Point; 2], [bottom, top]: [f64; 2]) -> Self {
        let slants = plane.is_slanted().then(|| [plane, plane.reversed()].into());
        Self {
            bounds: Bounds::prism(Footprint::around(ends), bottom, top),
            slants,
            slopes: None,
            target,
            footing: Footing::Ledge,
        }
    }

    pub fn of_body(key: BodyKey, body: &Body) -> Self {
        Self {
            bounds: Bounds::of_body(body),
            slants: None,
            slopes: None,
            target: Target::Body(BodyId(key)),
            footing: Footing::Ledge,
        }
    }

    pub fn of_thing(key: ThingKey, thing: &Thing, terrain: &Terrain) -> Self {
        let (feet, target) = (things::base(thing, terrain, Pose::Now), Target::Thing(ThingId(key)));
        if !thing.flat {
            return Self {
                bounds: Bounds::upright([thing.x, thing.y, feet], thing.radius, thing.height),
                slants: None,
                slopes: None,
                target,
                footing: Footing::Ledge,
            };
        }
        let (plane, ends) = thing.pane();
        Self::of_line(target, plane, ends, [feet, feet + thing.height])
    }

    /// A body's place in the order of a tick. All else comes after the bodies.
    pub fn rank(&self) -> u32 {
        if let Target::Body(BodyId(key)) = self.target { key.index } else { u32::MAX }
    }

    pub fn slants(&self) -> &[Plane] {
        self.slants.as_deref().unwrap_or_default()
    }

    pub fn is_body(&self) -> bool {
        matches!(self.target, Target::Body(_))
    }

    /// The planes of its box's sides, and then its slanted ones.
    pub fn sides(&self) -> impl Iterator<Item = Plane> {
        let square = Compass::ALL.map(|side| Edge::of_side(self.bounds.footprint(), side).plane);
        square.into_iter().chain(self.slants().iter().copied())
    }

    /// The part of a ray that is in it.
    pub fn on_ray(&self, ray: &Ray) -> Option<Range<f64>> {
        let Bounds { min, max } = self.bounds;
        let inside =
            (0..3).try_fold(0.0..ray.range, |part, axis| ray.clip(part, axis, min[axis], max[axis]))?;
        let inside = ray.behind(inside, self.slants())?;
        self.slopes
            .as_ref()
            .map_or(Some(inside.clone()), |slopes| ray.between(inside, [slopes.bottom, slopes.top]))
    }

    /// Whether a box reaches behind each of its slanted sides.
    pub fn admits(&self, other: &Bounds) -> bool {
        self.slants().iter().all(|&plane| other.clearance(plane) < -SKIN)
    }

    pub fn overlaps(&self, other: &Bounds) -> bool {
        self.bounds.overlaps(other)
            && self.admits(other)
            && (self.slopes.is_none() || self.levelled(other).overlaps_on(other, 2))
    }

    /// Whether none of it is under a box, over it or in it.
    pub fn is_beside(&self, other: &Bounds) -> bool {
        !(self.bounds.overlaps_on(other, 0) && self.bounds.overlaps_on(other, 1) && self.admits(other))
    }

    /// Its bounds, with the heights that it has where a box is.
    #[inline]
    pub fn levelled(&self, other: &Bounds) -> Bounds {
        let heights = self.slopes.as_ref().and_then(|slopes| slopes.heights(other.footprint()));
        heights.map_or(self.bounds, |[bottom, top]| Bounds::prism(self.bounds.footprint(), bottom, top))
    }
}

/// How much of `distance` a box can move along `axis` before it touches something. Slanted
/// sides count only on the way up or down.
pub fn sweep(bounds: &Bounds, axis: usize, distance: f64, near: &[Obstacle]) -> f64 {
    let (mut free, [one, two]) = (distance.abs(), [[1, 2], [0, 2], [0, 1]][axis]);
    for obstacle in near {
        let other = obstacle.levelled(bounds);
        let gap = if distance > 0.0 {
            other.min[axis] - bounds.max[axis]
        } else {
            bounds.min[axis] - other.max[axis]
        };
        // One branch, which is seldom taken.
        let is_ahead = (gap >= -2.0 * SKIN)
            & (gap < free)
            & other.overlaps_on(bounds, one)
            & other.overlaps_on(bounds, two);
        if is_ahead && obstacle.admits(bounds) {
            free = gap;
        }
    }
    free.max(0.0).copysign(distance)
}

/// The obstacle that a box would fall onto.
pub fn support<'a>(bounds: &Bounds, near: impl IntoIterator<Item = &'a Obstacle>) -> Option<&'a Obstacle> {
    let over = near.into_iter().filter(|other| !other.is_beside(bounds));
    let ranked = over.map(|other| ((other.levelled(bounds).max[2], other.footing), other));
    let under = ranked.filter(|&((top, _), _)| top <= bounds.min[2] + SKIN);
    under.reduce(|best, next| if next.0 > best.0 { next } else { best }).map(|(_, other)| other)
}

pub fn any_body_in(world: &World, bounds: Bounds) -> bool {
    world.bodies.any_within(bounds.footprint(), |body| bounds.overlaps(&Bounds::of_body(body)))
}

/// Fills `found` with the fixed obstacles within `reach[0]` of a body's sides, and then, in no order,
/// the bodies within `reach[1]`, but for the body `except`.
pub fn gather(world: &World, body: &Body, reach: [f64; 2], except: BodyKey, found: &mut Vec<Obstacle>) {
    let [fixed_reach, reach] = reach.map(|reach| body.radius + reach);
    found.clear();
    fixed(world, Area::around([body.x, body.y], fixed_reach), found);
    world.bodies.each_within(Bounds::upright(body.feet(), reach, 0.0).footprint(), |key, other| {
        if key != except && (other.x - body.x).abs().max((other.y - body.y).abs()) < reach + other.radius {
            found.push(Obstacle::of_body(key, other));
        }
    });
}

/// Puts what was gathered in an order that does not depend on how the world came to be as it is.
pub fn sort(found: &mut [Obstacle]) {
    let first = found.partition_point(|other| !other.is_body());
    found[first..].sort_unstable_by_key(Obstacle::rank);
}

/// Adds the terrain and the solid things of an area.
pub fn fixed(world: &World, area: Area, found: &mut Vec<Obstacle>) {
    area.cells()
        .for_each(|cell| of_cell(&world.terrain, cell, Pose::Now, |obstacle, _| found.push(obstacle)));
    found.extend(
        world.things.obstacles(area).map(|(key, thing)| Obstacle::of_thing(key, thing, &world.terrain)),
    );
}

/// Visits the obstacles of a cell, each with its leaf if it is one.
pub fn of_cell(
    terrain: &Terrain,
    cell: (i32, i32),
    pose: Pose,
    mut visit: impl FnMut(Obstacle, Option<&Leaf>),
) {
    let plot = terrain.plot(cell, pose);
    let origin = plot.origin(cell);
    for piece in &plot.pieces {
        let solids = &terrain[piece.stack].solids;
        // No body enters void, even under a storey.
        let void_top = solids.first().map_or(f64::INFINITY, |lowest| lowest.bottom.into());
        if void_top > f64::NEG_INFINITY {
            visit(Obstacle::of_piece(cell, piece, origin, [f64::NEG_INFINITY, void_top]), None);
        }
        for (number, solid) in solids.iter().enumerate() {
            let ceiling = solids.get(number + 1).map(|over| over.underside().peak());
            let footing = match (solid.role, ceiling) {
                (_, Some(ceiling)) if ceiling <= solid.top_at(pose) => Footing::Roof,
                (Role::Floor, _) => Footing::Floor,
                (Role::Wall, Some(_)) => Footing::Ledge,
                _ => Footing::Roof,
            };
            visit(Obstacle { footing, ..Obstacle::of_solid(cell, piece, origin, solid, pose) }, None);
        }
    }
    for leaf in &plot.leaves {
        let travel = terrain.opening(leaf, cell, pose);
        if let Some(ends) = leaf.shut_part(travel) {
            let (ends, heights) = (ends.map(|end| add(end, origin)), leaf.span(travel).map(f64::from));
            visit(
                Obstacle::of_line(Target::Cell(cell.0, cell.1), leaf.plane.moved(origin), ends, heights),
                Some(leaf),
            );
        }
    }
}

impl World {
    /// Whether a body would be clear of the terrain, void and solid things. Other bodies do not count.
    pub fn fits(&self, body: &Body) -> bool {
        let (body, mut found) = (body.tamed(), Vec::new());
        fixed(self, Area::around([body.x, body.y], body.radius), &mut found);
        !found.iter().any(|other| other.overlaps(&Bounds::of_body(&body)))
    }

    /// The height at which something small at (x, y, z) would come to rest: the highest floor or
    /// roof that is no more than a step above `z`. There is none in void or deep in a wall.
    pub fn rest_height(&self, x: f64, y: f64, z: f64) -> Option<f64> {
        let tops = self
            .terrain
            .spot([x, y], Pose::Now)
            .stack
            .floors()
            .map(|(solid, _)| solid.upside(Pose::Now).at([x, y]));
        tops.filter(|&height| height <= z + highest_step(Body::STEP, z) + SKIN).last()
    }
}

/// The parts of a lift that are under or over a body.
pub fn lift_parts(terrain: &Terrain, id: Anchor, body: &Body) -> impl Iterator<Item = Obstacle> {
    Area::around([body.x, body.y], body.radius).cells().flat_map(move |cell| {
        let plot = terrain.plot(cell, Pose::Rest);
        plot.pieces.iter().flat_map(move |piece| {
            let own = terrain[piece.stack].solids.iter().filter(move |solid| solid.mover(cell) == Some(id));
            own.map(move |solid| Obstacle::of_solid(cell, piece, plot.origin(cell), solid, Pose::Now))
        })
    })
}

/// More than rounding and the skin can add to a move.
pub const SLACK: f64 = 1e-3;
