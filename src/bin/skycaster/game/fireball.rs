//! What enemies throw.

use skycaster::{BodyId, Light, LightId, Probe, Target, Thing, ThingId, World};

use super::vector::{self, Point};
use super::{art, effects};

pub const DAMAGE: u32 = 12;
/// In units a tick: slow enough to be dodged.
const SPEED: f64 = 4.5 * World::TICK;
const LIFE_TICKS: u32 = 300;
const HEIGHT: f64 = 0.26;
/// A light is baked anew whenever it moves, so only this many fireballs carry one.
const MOST_LIT: usize = 3;

pub struct Fireball {
    id: ThingId,
    thing: Thing,
    light: Option<LightId>,
    /// Before and after the last tick.
    path: [Point; 2],
    direction: Point,
    age: u32,
}

/// The end of a flight.
pub struct Burst {
    pub at: Point,
    pub body: Option<BodyId>,
}

fn light_at(at: Point) -> Light {
    effects::light(at, 0xff_8030, 2.5)
}

impl Fireball {
    /// Gives nothing if the level has no room for another thing.
    pub fn throw(world: &mut World, from: Point, to: Point, others: &[Self]) -> Option<Self> {
        let mut thing = Thing::new(art("fireball"), 0.0, 0.0);
        effects::centre(&mut thing, from, HEIGHT);
        let id = world.add_thing(thing.clone()).ok()?;
        let lit = others.iter().filter(|other| other.light.is_some()).count() < MOST_LIT;
        let light = lit.then(|| world.add_light(light_at(from)).ok()).flatten();
        Some(Self { id, thing, light, path: [from; 2], direction: vector::direction(from, to), age: 0 })
    }

    /// Moves on by a tick. A fireball that bursts has left the world.
    pub fn fly(&mut self, world: &mut World) -> Option<Burst> {
        let from = self.path[1];
        self.path = [from, vector::advanced(from, self.direction, SPEED)];
        self.age += 1;
        let hit = world.cast_ray(from, self.direction, SPEED + HEIGHT / 2.0, Probe::Shot);
        let [x, y, _] = self.path[1];
        let on_the_map =
            (0.0..world.width() as f64).contains(&x) && (0.0..world.height() as f64).contains(&y);
        if hit.is_none() && on_the_map && self.age < LIFE_TICKS {
            // A light that cannot follow stays behind, which no rule depends on.
            let _ = self.light.map(|light| world.set_light(light, light_at(self.path[1])));
            return None;
        }
        world.remove_thing(self.id);
        if let Some(light) = self.light {
            world.remove_light(light);
        }
        let body = hit.and_then(|hit| if let Target::Body(body) = hit.target { Some(body) } else { None });
        Some(Burst { at: from, body })
    }

    pub fn stage(&self, world: &mut World, fraction: f64) {
        let mut thing = self.thing.clone();
        effects::centre(&mut thing, vector::between(self.path[0], self.path[1], fraction), HEIGHT);
        effects::show(world, self.id, thing);
    }
}
