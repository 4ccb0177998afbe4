//! The timing that doors, lifts and push walls share, and the doors themselves.

use super::obstacles::{Bounds, Obstacle, any_body_in};
use super::{lifts, push_walls, shifting};
use crate::grid::{Area, Footprint};
use crate::map::{CellKey, Opens};
use crate::math::Plane;
use crate::world::baking::Change;
use crate::world::mover::{Motion, Mover};
use crate::world::pose::Pose;
use crate::world::solid::{Address, Anchor};
use crate::world::{Event, MoverId, Target, World};

/// How near a body holds a line's door open, in units.
const DOORWAY: f64 = 0.5;
/// Units a second.
const DOOR_SPEED: f64 = 2.0;
/// Ticks that a door stays open, and a lift away, once no body is there.
pub const LINGER: u32 = 180;

pub fn tick(world: &mut World) {
    lifts::board(world);
    for id in world.terrain.movers.keys().copied().collect::<Vec<_>>() {
        // A push wall's two cells move as one, and may both have finished by now.
        let Some(mover) = world.terrain.movers.get(&id) else { continue };
        match (&mover.motion, id) {
            (Motion::Door, _) => tick_door(world, id),
            (&Motion::Lift(length), _) => lifts::tick(world, id, length),
            (Motion::Slide(slide), Anchor::Cell(address)) if slide.arriving => {
                push_walls::tick(world, address, slide.pushed);
                world.terrain.place_movers();
            }
            (Motion::Stalled(_), Anchor::Cell(address)) => push_walls::resume(world, address),
            (Motion::Slide(_) | Motion::Stalled(_), _) => {}
        }
        if let Some(&Mover { motion: Motion::Door | Motion::Lift(_), previous, travel, .. }) =
            world.terrain.movers.get(&id)
            && previous != travel
        {
            world.events.push(Event::Moved { mover: MoverId(id), from: previous.into(), to: travel.into() });
        }
    }
    world.terrain.movers.retain(|_, mover| {
        let is_parked = mover.goal.is_some() && matches!(mover.motion, Motion::Lift(_));
        is_parked || mover.outbound || mover.travel > 0.0 || mover.previous > 0.0 || mover.pause > 0
    });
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
        if let Some(goal) = self.goal {
            // A door does not shut on a body.
            self.outbound = goal || held && self.travel > 0.0 && matches!(self.motion, Motion::Door);
            (self.travel, self.pause) = (self.next_travel(speed), 0);
        } else if self.outbound && self.travel == 1.0 {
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

fn tick_door(world: &mut World, id: Anchor) {
    let (held, lit) = (is_held(world, id), world.terrain.travel(id, Pose::Lit));
    if let Some(door) = world.terrain.movers.get_mut(&id) {
        door.outbound |= held && door.travel > 0.0;
        door.cycle(DOOR_SPEED, held);
        let travels = [door.previous, door.travel];
        if travels[0] != travels[1] && goes_up_and_down(world, id) {
            shifting::shift_mover(world, id, travels);
        }
    }
    if world.terrain.travel(id, Pose::Lit) != lit {
        world.lights.follow(&Change::of_door(&world.terrain, id, lit), &world.terrain);
    }
}

fn goes_up_and_down(world: &World, id: Anchor) -> bool {
    let terrain = &world.terrain;
    let is_upright = |key: &CellKey| matches!(key, CellKey::Opens(Opens::Up | Opens::Down));
    match id {
        Anchor::Cell(Address { cell, .. }) => terrain
            .plot(cell, Pose::Rest)
            .leaves
            .iter()
            .any(|leaf| leaf.mover(cell) == id && leaf.opens != Opens::Aside),
        Anchor::Shape(shape) => terrain.blueprint.shapes[shape as usize].keys.iter().any(is_upright),
    }
}

/// Whether a body is in a door's cell, or near its line.
fn is_held(world: &World, id: Anchor) -> bool {
    let terrain = &world.terrain;
    let heights = |cell| {
        let mut leaves = terrain.plot(cell, Pose::Rest).leaves.iter();
        leaves.find(|leaf| leaf.mover(cell) == id).map(|leaf| [leaf.bottom, leaf.top].map(f64::from))
    };
    match id {
        Anchor::Cell(address) => heights(address.cell).is_some_and(|[bottom, top]| {
            any_body_in(world, Bounds::prism(Footprint::of_cell(address.cell.0, address.cell.1), bottom, top))
        }),
        Anchor::Shape(shape) => world.bodies.any_within(terrain.area_of(id).grown(1).footprint(), |body| {
            let (line, mut near) = (terrain.blueprint.shapes[shape as usize].edge(0), *body);
            near.radius += DOORWAY;
            Area::around([body.x, body.y], near.radius).cells().find_map(heights).is_some_and(
                |[bottom, top]| {
                    Obstacle::of_line(
                        Target::Shape(shape as usize),
                        Plane::through(line),
                        line,
                        [bottom, top],
                    )
                    .overlaps(&Bounds::of_body(&near))
                },
            )
        }),
    }
}
