//! Doors, lifts and push walls: what starts them, and how they move.

use super::obstacles::{self, Bounds, SKIN};
use crate::camera::Camera;
use crate::grid::{self, Area};
use crate::map::Cell;
use crate::math::Axis;
use crate::world::World;
use crate::world::mover::{Motion, Mover, Slide};
use crate::world::terrain::{Footprint, Side, Terrain};
use crate::world::trace::Ray;

/// How far a player can reach, in units.
const REACH: f64 = 1.6;
/// Units a second.
const DOOR_SPEED: f64 = 2.0;
const LIFT_SPEED: f64 = 1.5;
const PUSH_SPEED: f64 = 1.0;
/// Ticks that a door stays open, and a lift away, once no body is there.
const LINGER: u32 = 180;
/// Ticks between stepping onto a lift and its start.
const BOARDING: u32 = 20;
/// How many cells a push wall slides, if nothing stops it.
const PUSH_CELLS: u32 = 2;

/// What [`World::use_ahead`] did.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Use {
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
    /// Uses the door, lift or push wall that is within reach straight ahead. `keys` are the
    /// names of the locks that the user can open.
    pub fn use_ahead(&mut self, camera: &Camera, keys: &[&str]) -> Use {
        let Some((x, y, cell, side)) = self.ahead(camera) else { return Use::Nothing };
        if cell.wall.is_some() {
            return if start_slide(self, x, y, side, None) { Use::PushWall } else { Use::Nothing };
        }
        let is_door = cell.door.is_some();
        if let Some(lock) = cell.lock.as_ref().filter(|lock| is_door && !keys.contains(&lock.as_str())) {
            return Use::Locked(lock.clone());
        }
        let resting =
            Mover { outbound: false, ..Mover::new(if is_door { Motion::Door } else { Motion::Lift }) };
        let mover = self.terrain.movers.entry((x, y)).or_insert(resting);
        (mover.outbound, mover.pause) =
            (is_door || !mover.outbound, if is_door && mover.travel == 1.0 { LINGER } else { 0 });
        if is_door { Use::Door } else { Use::Lift }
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

pub fn tick(world: &mut World) {
    board_lifts(world);
    for (x, y) in world.terrain.movers.keys().copied().collect::<Vec<_>>() {
        // A push wall's two cells move as one, and may both have finished by now.
        let Some(mover) = world.terrain.movers.get(&(x, y)) else { continue };
        match &mover.motion {
            Motion::Door => tick_door(world, x, y),
            Motion::Lift => tick_lift(world, x, y),
            Motion::Slide(slide) if slide.arriving => tick_slide(world, x, y, slide.pushed),
            Motion::Slide(_) => {}
        }
    }
    world
        .terrain
        .movers
        .retain(|_, mover| mover.outbound || mover.travel > 0.0 || mover.previous > 0.0 || mover.pause > 0);
}

impl Mover {
    /// Where a tick at `speed` lengths a second would take it.
    fn next_travel(&self, speed: f64) -> f32 {
        let step = (speed * World::TICK) as f32;
        (self.travel + if self.outbound { step } else { -step }).clamp(0.0, 1.0)
    }

    /// One tick of going out, lingering while `held` and for a while after, and coming back.
    fn cycle(&mut self, speed: f64, held: bool) {
        self.previous = self.travel;
        if self.outbound && self.travel == 1.0 {
            self.pause = if held { LINGER } else { self.pause.saturating_sub(1) };
            self.outbound = self.pause > 0;
        } else if self.pause > 0 {
            // A lift that has come home waits for its rider to leave, or it would start again.
            self.pause -= u32::from(self.outbound || !held);
        } else {
            self.travel = self.next_travel(speed);
            self.pause = match self.travel {
                1.0 => LINGER,
                0.0 => u32::from(held),
                _ => 0,
            };
        }
    }
}

fn any_body_in(world: &World, bounds: Bounds) -> bool {
    world.bodies.values().any(|body| Bounds::of_body(body).overlaps(&bounds))
}

fn tick_door(world: &mut World, x: i32, y: i32) {
    let doorway =
        |cell: &Cell| Bounds::prism(Footprint::of_cell(x, y), cell.floor_height, cell.ceiling_height);
    let held = world.cell(x, y).is_some_and(|cell| any_body_in(world, doorway(cell)));
    if let Some(door) = world.terrain.movers.get_mut(&(x, y)) {
        door.outbound |= held && door.travel > 0.0;
        door.cycle(DOOR_SPEED, held);
    }
}

/// Starts each resting lift that a body stands on.
fn board_lifts(world: &mut World) {
    for body in world.bodies.values().filter(|body| body.on_ground) {
        let (x, y) = (grid::floor(body.x), grid::floor(body.y));
        let is_underfoot = |cell: &Cell| {
            cell.lift.is_some() && cell.wall.is_none() && (cell.floor_height - body.z).abs() < 0.01
        };
        if world.terrain.cells.get(x, y).is_some_and(is_underfoot) {
            world
                .terrain
                .movers
                .entry((x, y))
                .or_insert(Mover { pause: BOARDING, ..Mover::new(Motion::Lift) });
        }
    }
}

fn tick_lift(world: &mut World, x: i32, y: i32) {
    let floor = |terrain: &Terrain| {
        terrain.contents(x, y, Terrain::NOW).map_or(0.0, |contents| contents.block.floor.into())
    };
    let Some(&Cell { floor_height, lift: Some(end), .. }) = world.cell(x, y) else { return };
    let before: f64 = floor(&world.terrain);
    let held = any_body_in(world, Bounds::prism(Footprint::of_cell(x, y), before, before + 1.0));
    let Some(lift) = world.terrain.movers.get_mut(&(x, y)) else { return };
    lift.cycle(LIFT_SPEED / (end - floor_height).abs().max(SKIN), held);
    if !carry_riders(world, x, y, floor(&world.terrain))
        && let Some(lift) = world.terrain.movers.get_mut(&(x, y))
    {
        // It would crush someone, so it turns back.
        (lift.travel, lift.outbound, lift.pause) =
            (lift.previous, !lift.outbound, u32::from(lift.previous == 0.0));
    }
}

/// Raises the bodies that a lift's floor has risen into. If one has no room, none is moved.
fn carry_riders(world: &mut World, x: i32, y: i32, floor: f64) -> bool {
    let platform = Bounds::prism(Footprint::of_cell(x, y), f64::NEG_INFINITY, floor + SKIN);
    let riders = world.bodies.iter().filter(|(_, body)| Bounds::of_body(body).overlaps(&platform));
    let riders: Vec<_> = riders.map(|(key, _)| key).collect();
    let mut near = Vec::new();
    let have_room = riders.iter().all(|&key| {
        let body = &world.bodies[key];
        obstacles::gather(world, body, 0.0, key, &mut near);
        let raised = Bounds::of_body(body).moved(2, floor - body.z);
        !near.iter().any(|other| other.overlaps(&raised))
    });
    riders.into_iter().filter(|_| have_room).for_each(|key| world.bodies[key].z = floor);
    have_room
}

/// Sets the wall at (x, y) sliding away from its `pushed` side, if the next cell is free.
/// `onward` continues a slide: what the wall stands on, and how many more cells it has to go.
fn start_slide(world: &mut World, x: i32, y: i32, pushed: Side, onward: Option<(Cell, f32, u32)>) -> bool {
    let [dx, dy] = pushed.outward();
    let next = (x - dx, y - dy);
    let (Some(wall), Some(free)) = (world.terrain.at_rest(x, y), world.terrain.at_rest(next.0, next.1))
    else {
        return false;
    };
    let cell_bounds = Bounds::of_cell(next.0, next.1);
    let mut things = world.things.within(Area::cell(next.0, next.1));
    let is_blocked = free.cell.wall.is_some()
        || !free.cell.is_plain()
        || free.floor >= wall.top
        || world.terrain.movers.contains_key(&(x, y))
        || things
            .any(|(_, thing)| thing.solid && Bounds::of_thing(thing, &world.terrain).overlaps(&cell_bounds));
    drop(things);
    if is_blocked {
        return false;
    }
    let (left, left_top, further) = onward.unwrap_or_else(|| (free.cell.clone(), free.top, PUSH_CELLS - 1));
    let leaving = Slide { pushed, arriving: false, under: left, under_top: left_top, further };
    let arriving = Slide { pushed, arriving: true, under: free.cell.clone(), under_top: free.top, further };
    // Under a higher roof the wall grows to meet it, or the roof would have a hole.
    let moved = Cell { top: Some(wall.top.max(free.top).into()), ..wall.cell.clone() };
    let wall = wall.cell.clone();
    // Both cells are lit as floor while the wall passes over them.
    world.replace_cell(x, y, Some(leaving.under.clone()));
    world.terrain.set(x, y, Some(wall));
    world.terrain.set(next.0, next.1, Some(moved));
    for (at, slide) in [((x, y), leaving), (next, arriving)] {
        world.terrain.movers.insert(at, Mover::new(Motion::Slide(Box::new(slide))));
    }
    true
}

/// Moves a push wall on into (x, y), unless a body is in its way.
fn tick_slide(world: &mut World, x: i32, y: i32, pushed: Side) {
    let [dx, dy] = pushed.outward();
    let (from, mover) = ((x + dx, y + dy), &world.terrain.movers[&(x, y)]);
    let top = world.terrain.at_rest(x, y).map_or(0.0, |wall| wall.top.into());
    let is_waiting = any_body_in(world, Bounds::prism(Footprint::of_cell(x, y), f64::NEG_INFINITY, top));
    let (previous, travel) =
        (mover.travel, if is_waiting { mover.travel } else { mover.next_travel(PUSH_SPEED) });
    if previous < 1.0 {
        for at in [from, (x, y)] {
            world
                .terrain
                .movers
                .entry(at)
                .and_modify(|mover| (mover.previous, mover.travel) = (previous, travel));
        }
        return;
    }
    let mut finish = |at| match world.terrain.movers.remove(&at)?.motion {
        Motion::Slide(slide) => Some(*slide),
        _ => None,
    };
    let (left, arrived) = (finish(from), finish((x, y)));
    if let Some(left) = left {
        world.replace_cell(from.0, from.1, Some(left.under));
    }
    let onward =
        arrived.and_then(|slide| Some((slide.under, slide.under_top, slide.further.checked_sub(1)?)));
    if !onward.is_some_and(|onward| start_slide(world, x, y, pushed, Some(onward))) {
        let settled = world.cell(x, y).map(|wall| Cell { push: false, ..wall.clone() });
        world.replace_cell(x, y, settled);
    }
}
