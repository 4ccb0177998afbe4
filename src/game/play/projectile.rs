//! A shot on its way.

use super::effects;
use super::vector::{self, Point};
use crate::map::rules::{Kind, Weapon};
use crate::{Hit, Light, Probe, Target, Thing, ThingId, World};

/// For a weapon with no range.
const LIFE_TICKS: f64 = 1800.0;
/// A light is baked anew whenever it moves, so only this many projectiles carry one, and it moves once
/// in this many ticks.
pub const MOST_LIT: usize = 3;
const LIGHT_TICKS: u32 = 3;

#[derive(Clone)]
pub struct Projectile {
    pub id: ThingId,
    pub thing: Thing,
    /// The place and the colour of its light.
    pub glow: Option<(Point, u32)>,
    /// The name of its weapon.
    pub weapon: String,
    /// What it flies through, if anything, and whether the player shot it.
    pub owner: Option<Target>,
    pub is_players: bool,
    /// The tick of its shot.
    pub fired: u32,
    /// Before and after the last tick.
    pub path: [Point; 2],
    pub direction: Point,
    /// In units a tick.
    pub speed: f64,
    pub ticks_left: u32,
    /// In degrees a tick, towards the player.
    pub homing: f64,
}

impl Projectile {
    /// Gives nothing if the level has no room for another thing.
    pub fn launch(
        world: &mut World,
        (weapon, kind): (&Weapon, &Kind),
        [from, direction]: [Point; 2],
    ) -> Option<Self> {
        let mut thing = Thing {
            solid: false,
            kind: String::new(),
            heading: vector::bearing([0.0; 3], direction),
            ..kind.thing.clone()
        };
        effects::centre(&mut thing, from, kind.thing.height);
        let (id, speed) = (world.add_thing(thing.clone()).ok()?, kind.speed * World::TICK);
        let glow = kind.glow.map(|color| (from, color));
        let ticks_left = weapon.range.map_or(LIFE_TICKS, |range| (range / speed).round()) as u32;
        let (weapon, path) = (weapon.name.clone(), [from; 2]);
        Some(Self {
            id,
            thing,
            glow,
            weapon,
            owner: None,
            is_players: false,
            fired: 0,
            path,
            direction,
            speed,
            ticks_left,
            homing: 0.0,
        })
    }

    /// Turns as far as its homing lets it.
    pub fn turn_to(&mut self, mark: Point) {
        let (heading, wanted) =
            (vector::bearing([0.0; 3], self.direction), vector::direction(self.path[1], mark));
        let off = (vector::bearing(self.path[1], mark) - heading + 180.0).rem_euclid(360.0) - 180.0;
        self.thing.heading = (heading + off.clamp(-self.homing, self.homing)).rem_euclid(360.0);
        let most = self.homing.to_radians();
        let up = (self.direction[2] + (wanted[2] - self.direction[2]).clamp(-most, most)).clamp(-1.0, 1.0);
        let [east, south, _] = vector::ahead(self.thing.heading).map(|part| part * (1.0 - up * up).sqrt());
        self.direction = [east, south, up];
    }

    /// How far ahead of its last place it has been looked.
    pub fn reach(&self) -> f64 {
        self.speed + self.thing.height / 2.0
    }

    /// Moves on by a tick. If that ends its flight it leaves the world, and gives what it hit, if anything.
    pub fn fly(&mut self, world: &mut World) -> Option<Option<Hit>> {
        let from = self.path[1];
        self.path = [from, vector::advanced(from, self.direction, self.speed)];
        self.ticks_left = self.ticks_left.saturating_sub(1);
        let hit = world
            .cast_ray(from, self.direction, self.reach(), Probe::Shot)
            .filter(|hit| Some(hit.target) != self.owner);
        let [x, y, _] = self.path[1];
        let on_the_map =
            (0.0..world.width() as f64).contains(&x) && (0.0..world.height() as f64).contains(&y);
        if hit.is_none() && on_the_map && self.ticks_left > 0 {
            if self.ticks_left.is_multiple_of(LIGHT_TICKS) {
                self.glow = self.glow.map(|(_, color)| (self.path[1], color));
            }
            return None;
        }
        self.remove(world);
        Some(hit)
    }

    pub fn remove(&self, world: &mut World) {
        world.remove_thing(self.id);
    }

    pub fn light(&self) -> Option<Light> {
        self.glow.map(|(at, color)| effects::light(at, color, 2.5))
    }

    pub fn stage(&self, world: &mut World, fraction: f64) {
        let mut thing = self.thing.clone();
        effects::centre(&mut thing, vector::between(self.path[0], self.path[1], fraction), self.thing.height);
        effects::show(world, self.id, thing);
    }
}
