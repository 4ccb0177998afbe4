//! Using the door, lift or push wall that is ahead.

use super::movers::LINGER;
use super::obstacles::SKIN;
use super::{lifts, push_walls};
use crate::camera::Camera;
use crate::grid::{self, Footprint, Side};
use crate::map::CellKey;
use crate::math::{self, Axis};
use crate::world::World;
use crate::world::leaf::Leaf;
use crate::world::mover::{Motion, Mover};
use crate::world::plot::Piece;
use crate::world::solid::{Address, Lift, MoverId, Role, Solid};
use crate::world::terrain::Pose;
use crate::world::trace::Ray;

/// How far a player can reach, in units.
const REACH: f64 = 1.6;

/// What [`World::use_ahead`] did.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum UseOutcome {
    /// Nothing in reach can be used.
    Nothing,
    /// A door opened, or stays open longer.
    Door,
    /// A door needs the key of this name.
    Locked(String),
    /// A secret wall began to slide.
    PushWall,
    /// A lift was sent to its other end.
    Lift,
}

enum Usable<'a> {
    /// With its lock.
    Door(MoverId, Option<&'a str>),
    Lift(MoverId, Lift),
    /// With the side that is pushed.
    PushWall(Address, Side),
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
        let (id, motion) = match self.ahead(camera) {
            None => return UseOutcome::Nothing,
            Some(Usable::PushWall(address, side)) => {
                let has_moved = push_walls::start(self, address, side, None);
                return if has_moved { UseOutcome::PushWall } else { UseOutcome::Nothing };
            }
            Some(Usable::Door(_, Some(lock))) if !keys.contains(&lock) => {
                return UseOutcome::Locked(lock.into());
            }
            Some(Usable::Door(id, _)) => (id, Motion::Door),
            Some(Usable::Lift(id, lift)) => (id, lifts::motion(lift)),
        };
        let is_door = matches!(motion, Motion::Door);
        let mover = self.terrain.movers.entry(id).or_insert(Mover { outbound: false, ..Mover::new(motion) });
        (mover.outbound, mover.pause) =
            (is_door || !mover.outbound, if is_door && mover.travel == 1.0 { LINGER } else { 0 });
        if is_door { UseOutcome::Door } else { UseOutcome::Lift }
    }

    /// Whether a lift, or a door that is not open, is within reach straight ahead: the moment to
    /// show a hint. Push walls keep their secret.
    pub fn usable_ahead(&self, camera: &Camera) -> bool {
        match self.ahead(camera) {
            Some(Usable::Door(id, _)) => self.terrain.movers.get(&id).is_none_or(|mover| !mover.outbound),
            other => matches!(other, Some(Usable::Lift(..))),
        }
    }

    /// The first thing to use on a level ray from the eye.
    fn ahead(&self, camera: &Camera) -> Option<Usable<'_>> {
        let camera = camera.tamed();
        let [east, south] = camera.forward();
        let mut ray =
            Ray { origin: [camera.x, camera.y, camera.z], direction: [east, south, 0.0], range: REACH };
        ray.range =
            ray.first_solid(&self.terrain, 0.0, |_| true).map_or(REACH, |(distance, _)| distance + SKIN);
        ray.find_cell(&self.terrain, |x, y| {
            let (cell, entry) = ((x, y), ray.over(Footprint::of_cell(x, y))?.start);
            let off_middle = |axis: usize, at: i32| (ray.point(entry)[axis] - f64::from(at) - 0.5).abs();
            let side = if off_middle(0, x) > off_middle(1, y) {
                Side::met(Axis::X, east > 0.0)
            } else {
                Side::met(Axis::Y, south > 0.0)
            };
            let plot = self.terrain.plot(cell, Pose::Rest);
            let doors = plot.leaves.iter().filter_map(|leaf| self.door(&ray, cell, leaf, entry));
            let pieces = plot.pieces.iter().filter_map(|piece| {
                let distance = ray.over_piece(piece, plot.origin(cell))?.start;
                Some((distance, self.mover_at(cell, piece, camera.z, side)?))
            });
            doors.chain(pieces).min_by(|one, other| one.0.total_cmp(&other.0)).map(|(_, usable)| usable)
        })
    }

    /// A door at about a ray's height, open or shut, and its distance. A cell's own counts from the
    /// cell's `entry`.
    fn door(&self, ray: &Ray, cell: (i32, i32), leaf: &Leaf, entry: f64) -> Option<(f64, Usable<'_>)> {
        let (terrain, z) = (&self.terrain, ray.origin[2]);
        let (bottom, top) = (f64::from(leaf.bottom), f64::from(leaf.top));
        let middle = math::add(math::between(leaf.ends, 0.5), terrain.plot(cell, Pose::Rest).origin(cell));
        let piece = terrain.spot(middle, Pose::Rest).piece;
        if !leaf.is_door
            || !(bottom - 0.5..top + 0.5).contains(&z)
            || is_parted(piece, leaf.storey, z, z.clamp(bottom + 1e-3, top.max(bottom + 2e-3) - 1e-3))
        {
            return None;
        }
        let Some(shape) = leaf.shape else {
            let address = Address { cell, storey: leaf.storey };
            let middle = terrain.spot(math::add(grid::corner(cell), [0.5; 2]), Pose::Rest).piece;
            let keys = terrain.keys(middle, address).or(terrain.blueprint.cell(address))?;
            return Some((entry, Usable::Door(leaf.mover(cell), keys.lock.as_deref())));
        };
        let level = Ray { origin: [ray.origin[0], ray.origin[1], bottom], ..*ray };
        let lock = terrain.blueprint.shapes[shape as usize].keys.iter().rev().find_map(|key| match key {
            CellKey::Lock(lock) => Some(lock.as_deref()),
            _ => None,
        });
        Some((level.meets_leaf(leaf, [0.0; 2], 0.0)?, Usable::Door(leaf.mover(cell), lock.flatten())))
    }

    /// The lift or push wall of a piece that no other storey parts from an eye at this height.
    fn mover_at(&self, cell: (i32, i32), piece: &Piece, z: f64, side: Side) -> Option<Usable<'_>> {
        let is_near = |solid: &&Solid| {
            let [bottom, top] = [solid.bottom, solid.top].map(f64::from);
            (solid.storey == 0 || z >= bottom) && !is_parted(piece, solid.storey, z, z.min(top).max(bottom))
        };
        piece.stack.solids.iter().rev().filter(is_near).find_map(|solid| {
            let address = Address { cell, storey: solid.storey };
            if solid.role == Role::Wall {
                return self.terrain.keys(piece, address)?.push.then_some(Usable::PushWall(address, side));
            }
            Some(Usable::Lift(solid.mover(cell)?, solid.lift?))
        })
    }
}

/// Whether a solid of another storey lies between two heights.
fn is_parted(piece: &Piece, storey: u8, one: f64, other: f64) -> bool {
    let is_between = |solid: &Solid| {
        one != other && f64::from(solid.bottom) <= one.max(other) && one.min(other) <= solid.top.into()
    };
    piece.stack.solids.iter().any(|solid| solid.storey != storey && is_between(solid))
}
