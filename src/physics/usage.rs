//! Using the door, lift or push wall that is ahead.

use super::control::Order;
use super::obstacles::SKIN;
use super::push_walls;
use crate::camera::Camera;
use crate::grid::{Compass, Footprint};
use crate::math::{self, Axis};
use crate::world::leaf::Leaf;
use crate::world::pose::Pose;
use crate::world::solid::{Address, Anchor, Role, Solid};
use crate::world::stack::Stack;
use crate::world::trace::Ray;
use crate::world::{MoverId, World};

/// How far a player of the usual width can reach, in units.
const REACH: f64 = 1.6;

/// What [`World::use_ahead`] did.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum UseOutcome {
    /// Nothing in reach can be used.
    Nothing,
    /// A door opened, or stays open longer.
    Door,
    /// It needs the key of this name.
    Locked(String),
    /// A secret wall began to slide.
    PushWall,
    /// A lift was sent to its other end.
    Lift,
}

#[derive(Clone, Copy)]
enum Usable {
    Door(Anchor),
    Lift(Anchor),
    /// With the side that is pushed.
    PushWall(Address, Compass),
}

impl World {
    /// Uses the door, lift or push wall that is straight ahead, within 1.6 units. `keys` are the
    /// names of the locks that the user can open.
    ///
    /// A door opens in half a second, and shuts once its doorway has been free of bodies for three.
    /// A lift also starts when it is stood on, comes back likewise, and turns round rather than
    /// crush a body. A push wall slides once, and waits for a body in its way.
    ///
    /// ```
    /// use skycaster::{Cell, Map, Texture, UseOutcome, World};
    ///
    /// let mut gate = Cell::default();
    /// (gate.door, gate.lock) = (Some(Texture::builtin("gate")?), Some("gold".into()));
    /// let mut map = Map::new(3, 3)?;
    /// map.set_cell(1, 0, Some(gate))?;
    /// let mut world = World::new(&map)?;
    /// let camera = world.start_camera();
    /// assert_eq!(world.use_ahead(&camera, &[]), UseOutcome::Locked("gold".into()));
    /// assert_eq!(world.use_ahead(&camera, &["gold"]), UseOutcome::Door);
    /// # Ok::<(), skycaster::Error>(())
    /// ```
    pub fn use_ahead(&mut self, camera: &Camera, keys: &[&str]) -> UseOutcome {
        let Some(usable) = self.ahead(camera) else { return UseOutcome::Nothing };
        let (anchor, outcome) = match usable {
            Usable::Door(anchor) => (anchor, UseOutcome::Door),
            Usable::Lift(anchor) => (anchor, UseOutcome::Lift),
            Usable::PushWall(address, _) => (Anchor::Cell(address), UseOutcome::PushWall),
        };
        let mover = self.mover(MoverId(anchor));
        let is_taken = match (usable, mover.and_then(|mover| mover.lock)) {
            _ if mover.is_some_and(|mover| mover.is_parked) => false,
            (_, Some(lock)) if !keys.contains(&lock) => return UseOutcome::Locked(lock.into()),
            (Usable::PushWall(address, side), _) => push_walls::start(self, address, side),
            _ => self.operate(MoverId(anchor), Order::Cycle),
        };
        if is_taken { outcome } else { UseOutcome::Nothing }
    }

    /// Whether a lift, or a door that is not open, is within reach straight ahead: the moment to
    /// show a hint. Push walls keep their secret.
    pub fn usable_ahead(&self, camera: &Camera) -> bool {
        match self.ahead(camera) {
            Some(Usable::Door(id)) => self.terrain.movers.get(&id).is_none_or(|mover| !mover.outbound),
            Some(Usable::Lift(id)) => self.mover(MoverId(id)).is_none_or(|lift| !lift.is_parked),
            _ => false,
        }
    }

    /// How far from the eye the map's player can use something.
    pub(crate) fn arm(&self) -> f64 {
        REACH + self.physique().girth()
    }

    /// The first thing to use on a level ray from the eye.
    fn ahead(&self, camera: &Camera) -> Option<Usable> {
        let camera = camera.tamed();
        let [east, south] = camera.forward();
        let mut ray =
            Ray { origin: [camera.x, camera.y, camera.z], direction: [east, south, 0.0], range: self.arm() };
        ray.range =
            ray.first_solid(&self.terrain, 0.0, |_| true).map_or(ray.range, |(distance, _)| distance + SKIN);
        ray.find_cell(&self.terrain, |x, y| {
            let (cell, entry) = ((x, y), ray.over(Footprint::of_cell(x, y))?.start);
            if self.is_pinched(ray.point(entry), ray.direction) {
                return None;
            }
            let off_middle = |axis: usize, at: i32| (ray.point(entry)[axis] - f64::from(at) - 0.5).abs();
            let side = if off_middle(0, x) > off_middle(1, y) {
                Compass::met(Axis::X, east > 0.0)
            } else {
                Compass::met(Axis::Y, south > 0.0)
            };
            let plot = self.terrain.plot(cell, Pose::Rest);
            let doors = plot.leaves.iter().filter_map(|leaf| self.door(&ray, cell, leaf, entry));
            let pieces = plot.pieces.iter().filter_map(|piece| {
                let distance = ray.over_piece(piece, plot.origin(cell))?.start;
                Some((distance, self.solid_mover(cell, &self.terrain[piece.stack], camera.z, side)?))
            });
            doors.chain(pieces).min_by(|one, other| one.0.total_cmp(&other.0)).map(|(_, usable)| usable)
        })
    }

    /// A door at about a ray's height, open or shut, and its distance. A cell's own counts from the
    /// cell's `entry`.
    fn door(&self, ray: &Ray, cell: (i32, i32), leaf: &Leaf, entry: f64) -> Option<(f64, Usable)> {
        let (terrain, z) = (&self.terrain, ray.origin[2]);
        let (bottom, top) = (f64::from(leaf.bottom), f64::from(leaf.top));
        let middle = math::add(math::between(leaf.ends, 0.5), terrain.plot(cell, Pose::Rest).origin(cell));
        let stack = terrain.spot(middle, Pose::Rest).stack;
        if !leaf.is_door
            || !(bottom - 0.5..top + 0.5).contains(&z)
            || is_parted(stack, leaf.storey, z, z.clamp(bottom + 1e-3, top.max(bottom + 2e-3) - 1e-3))
        {
            return None;
        }
        let level = Ray { origin: [ray.origin[0], ray.origin[1], bottom], ..*ray };
        let distance = if leaf.shape.is_some() { level.meets_leaf(leaf, [0.0; 2], 0.0)? } else { entry };
        Some((distance, Usable::Door(leaf.mover(cell))))
    }

    /// The lift or push wall of a stack that no other storey parts from an eye at this height.
    fn solid_mover(&self, cell: (i32, i32), stack: &Stack, z: f64, side: Compass) -> Option<Usable> {
        let is_near = |solid: &&Solid| {
            let [bottom, top] = [solid.bottom, solid.top].map(f64::from);
            (solid.storey == 0 || z >= bottom) && !is_parted(stack, solid.storey, z, z.min(top).max(bottom))
        };
        stack.solids.iter().rev().filter(is_near).find_map(|solid| {
            let address = Address { cell, storey: solid.storey };
            if solid.role == Role::Wall {
                return stack.sector(solid.storey)?.keys.push.then_some(Usable::PushWall(address, side));
            }
            Some(Usable::Lift(solid.mover(cell)?))
        })
    }
}

/// Whether a solid of another storey lies between two heights.
fn is_parted(stack: &Stack, storey: u8, one: f64, other: f64) -> bool {
    let is_between = |solid: &Solid| {
        one != other && f64::from(solid.bottom) <= one.max(other) && one.min(other) <= solid.top.into()
    };
    stack.solids.iter().any(|solid| solid.storey != storey && is_between(solid))
}
