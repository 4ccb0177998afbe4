//! The timing that doors, lifts and push walls share, and the doors themselves.

use super::obstacles::{Bounds, any_body_in};
use super::{lifts, push_walls};
use crate::grid::Footprint;
use crate::map::Cell;
use crate::world::World;
use crate::world::mover::{Motion, Mover};

/// Units a second.
const DOOR_SPEED: f64 = 2.0;
/// Ticks that a door stays open, and a lift away, once no body is there.
pub const LINGER: u32 = 180;

pub fn tick(world: &mut World) {
    lifts::board(world);
    for (x, y) in world.terrain.movers.keys().copied().collect::<Vec<_>>() {
        // A push wall's two cells move as one, and may both have finished by now.
        let Some(mover) = world.terrain.movers.get(&(x, y)) else { continue };
        match &mover.motion {
            Motion::Door => tick_door(world, x, y),
            Motion::Lift => lifts::tick(world, x, y),
            Motion::Slide(slide) if slide.arriving => {
                push_walls::tick(world, x, y, slide.pushed);
                world.terrain.place_push_walls();
            }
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
    pub(super) fn next_travel(&self, speed: f64) -> f32 {
        let step = (speed * World::TICK) as f32;
        (self.travel + if self.outbound { step } else { -step }).clamp(0.0, 1.0)
    }

    /// One tick of going out, lingering while `held` and for a while after, and coming back.
    pub(super) fn cycle(&mut self, speed: f64, held: bool) {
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

fn tick_door(world: &mut World, x: i32, y: i32) {
    let doorway =
        |cell: &Cell| Bounds::prism(Footprint::of_cell(x, y), cell.floor_height, cell.ceiling_height);
    let held = world.cell(x, y).is_some_and(|cell| any_body_in(world, doorway(cell)));
    if let Some(door) = world.terrain.movers.get_mut(&(x, y)) {
        door.outbound |= held && door.travel > 0.0;
        door.cycle(DOOR_SPEED, held);
    }
}
