//! Using the door, lift or push wall that is ahead.

use super::movers::LINGER;
use super::obstacles::SKIN;
use super::push_walls;
use crate::camera::Camera;
use crate::grid::{Footprint, Side};
use crate::map::Cell;
use crate::math::Axis;
use crate::world::World;
use crate::world::mover::{Motion, Mover};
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

impl World {
    /// Uses the door, lift or push wall that is straight ahead, within 1.6 units. `keys` are the
    /// names of the locks that the user can open.
    ///
    /// A door opens in half a second, and shuts once its cell has been free of bodies for three.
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
        let Some((x, y, cell, side)) = self.ahead(camera) else { return UseOutcome::Nothing };
        if cell.wall.is_some() {
            return if push_walls::start(self, x, y, side, None) {
                UseOutcome::PushWall
            } else {
                UseOutcome::Nothing
            };
        }
        let is_door = cell.door.is_some();
        if let Some(lock) = cell.lock.as_ref().filter(|lock| is_door && !keys.contains(&lock.as_str())) {
            return UseOutcome::Locked(lock.clone());
        }
        let resting =
            Mover { outbound: false, ..Mover::new(if is_door { Motion::Door } else { Motion::Lift }) };
        let mover = self.terrain.movers.entry((x, y)).or_insert(resting);
        (mover.outbound, mover.pause) =
            (is_door || !mover.outbound, if is_door && mover.travel == 1.0 { LINGER } else { 0 });
        if is_door { UseOutcome::Door } else { UseOutcome::Lift }
    }

    /// Whether a lift, or a door that is not open, is within reach straight ahead: the moment to
    /// show a hint. Push walls keep their secret.
    pub fn usable_ahead(&self, camera: &Camera) -> bool {
        let is_open = |at| self.terrain.movers.get(&at).is_some_and(|mover| mover.outbound);
        self.ahead(camera)
            .is_some_and(|(x, y, cell, _)| cell.wall.is_none() && !(cell.door.is_some() && is_open((x, y))))
    }

    /// The first usable cell on a level ray from the eye, and the side by which the ray enters it.
    fn ahead(&self, camera: &Camera) -> Option<(i32, i32, &Cell, Side)> {
        let camera = camera.tamed();
        let [east, south] = camera.forward();
        let mut ray =
            Ray { origin: [camera.x, camera.y, camera.z], direction: [east, south, 0.0], range: REACH };
        ray.range =
            ray.first_solid(&self.terrain, 0.0, |_| true).map_or(REACH, |(distance, _)| distance + SKIN);
        ray.find_cell(&self.terrain, |x, y| {
            let entry = ray.point(ray.over(Footprint::of_cell(x, y))?.start);
            let cell = self.cell(x, y)?;
            let at_door_height = (cell.floor_height - 0.5..cell.ceiling_height + 0.5).contains(&camera.z);
            let usable = if cell.wall.is_some() {
                cell.push
            } else {
                cell.lift.is_some() || cell.door.is_some() && at_door_height
            };
            let off_middle = |axis: usize, at: i32| (entry[axis] - f64::from(at) - 0.5).abs();
            let side = if off_middle(0, x) > off_middle(1, y) {
                Side::met(Axis::X, east > 0.0)
            } else {
                Side::met(Axis::Y, south > 0.0)
            };
            usable.then_some((x, y, cell, side))
        })
    }
}
