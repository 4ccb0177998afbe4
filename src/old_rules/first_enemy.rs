//! How an enemy thinks under rules 1, which recordings of release 1 depend on. None of it may change.
//!
//! It sleeps until it sees the player, and then heads straight for where that was last seen.

use crate::game::play::actor::{Actor, State};
use crate::game::play::dice::Dice;
use crate::game::play::vector::{self, Point};
use crate::{Body, World};

/// In units: how far a sleeper sees, how far a hunter does, and how near it comes.
const WAKING_RANGE: f64 = 10.0;
const HUNTING_RANGE: f64 = 18.0;
const NEAREST: f64 = 1.5;
/// The deepest drop that it walks down, in units.
const STEP: f64 = 0.4;
/// It looks about, and picks a way, once in so many ticks.
const THINKING_TICKS: u32 = 15;
const WIND_UP_TICKS: u32 = 26;
const ATTACK_TICKS: u32 = 42;
const FLINCH_TICKS: u32 = 12;
/// The least and most ticks between attacks.
const PAUSE: (u32, u32) = (60, 150);

/// Decides this tick's move, and says whether a fireball leaves now.
pub fn think(
    enemy: &mut Actor,
    world: &mut World,
    body: &Body,
    prey: Option<Point>,
    dice: &mut Dice,
) -> bool {
    let throws = decide(enemy, world, body, prey, dice);
    enemy.walking = enemy.walking && can_step(world, body, enemy.heading);
    throws
}

fn decide(enemy: &mut Actor, world: &mut World, body: &Body, prey: Option<Point>, dice: &mut Dice) -> bool {
    let eyes = [body.x, body.y, body.z + 0.9 * body.height];
    let seen = |range| {
        prey.filter(|&prey| vector::distance(eyes, prey) < range && vector::in_sight(world, eyes, prey))
    };
    let thinking = enemy.age % THINKING_TICKS == 1;
    match enemy.state {
        State::Asleep if thinking && seen(WAKING_RANGE).is_some() => {
            enemy.pause = PAUSE.0 / 2 + dice.roll(PAUSE.0);
            enemy.wake(world, false);
        }
        State::Chasing if thinking => {
            let seen = seen(HUNTING_RANGE);
            enemy.quarry = seen.unwrap_or(enemy.quarry);
            if seen.is_some() && enemy.pause == 0 {
                enemy.heading = vector::bearing(enemy.was, enemy.quarry);
                enemy.enter(State::Attacking);
            } else {
                pick_a_way(enemy, world, body, if seen.is_some() { NEAREST } else { 0.3 }, dice);
            }
        }
        State::Attacking if enemy.age == WIND_UP_TICKS => {
            enemy.quarry = seen(HUNTING_RANGE).unwrap_or(enemy.quarry);
            enemy.heading = vector::bearing(enemy.was, enemy.quarry);
            enemy.pause = PAUSE.0 + dice.roll(PAUSE.1 - PAUSE.0);
            return true;
        }
        State::Attacking if enemy.age == ATTACK_TICKS => enemy.enter(State::Chasing),
        State::Flinching if enemy.age == FLINCH_TICKS => enemy.enter(State::Chasing),
        _ => {}
    }
    false
}

/// Heads for the quarry until it is within `near`, weaving a little and veering round what is in the way.
fn pick_a_way(enemy: &mut Actor, world: &World, body: &Body, near: f64, dice: &mut Dice) {
    let straight = vector::bearing(enemy.was, enemy.quarry);
    let weave = f64::from(dice.roll(51)) - 25.0;
    // Veering to the side that it already leans to takes it round an obstacle, not to and fro.
    let side = if (enemy.heading - straight).rem_euclid(360.0) < 180.0 { 1.0 } else { -1.0 };
    let ways = [weave, 0.0, 45.0 * side, 90.0 * side, -45.0 * side, -90.0 * side].map(|veer| straight + veer);
    let far = libm::hypot(enemy.quarry[0] - body.x, enemy.quarry[1] - body.y) > near;
    let way = ways.into_iter().find(|&heading| far && can_step(world, body, heading));
    (enemy.heading, enemy.walking) = (way.unwrap_or(straight), way.is_some());
}

/// Whether there is safe ground just ahead: no wall, cliff or lava.
fn can_step(world: &World, body: &Body, heading: f64) -> bool {
    let [x, y, z] = vector::advanced(vector::feet(body), vector::ahead(heading), body.radius + 0.15);
    let ground = world.rest_height(x, y, z).filter(|ground| (ground - z).abs() <= STEP);
    ground.is_some_and(|ground| {
        vector::damage_at(world, [x, y, ground]) == 0 || vector::damage_at(world, vector::feet(body)) > 0
    })
}
