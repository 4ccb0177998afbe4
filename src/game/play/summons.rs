//! Weapons that spawn things.

use super::actor::State;
use super::combat::Shot;
use super::level::Level;
use super::vector::{self, Point};
use crate::map::rules::Weapon;

/// In degrees from the line of fire, for each pellet in turn.
const PLACES: [f64; 7] = [50.0, -50.0, 0.0, 100.0, -100.0, 150.0, -150.0];
/// In units: what is summoned over a drop deeper than this appears by its summoner's feet instead.
const BRINK: f64 = 1.0;

impl Level {
    /// Whether an actor has as many spawned things about as a weapon allows it.
    pub(super) fn has_full_brood(&mut self, number: usize, weapon: &Weapon) -> bool {
        let (world, brood) = (&self.world, &mut self.actors[number].brood);
        // The dead have no kind.
        brood.retain(|&id| world.thing(id).is_some_and(|thing| !thing.kind.is_empty()));
        weapon.spawns.is_some() && brood.len() >= weapon.brood as usize
    }

    /// Spawns one pellet's thing next to the shooter, and on its side of any wall.
    pub(super) fn summon_beside(&mut self, weapon: &Weapon, shot: Shot, pellet: u32) {
        let Some(kind) = weapon.spawns.as_ref().and_then(|name| self.rules.kinds.get(name)) else { return };
        let shooter = self.shooter(shot);
        let radius = shooter.map_or(self.world.start_body().radius, |it| self.actors[it].thing.radius);
        let turn = if weapon.pellets > 1 { PLACES[pellet as usize % PLACES.len()] } else { 0.0 };
        let way = vector::ahead(vector::bearing([0.0; 3], shot.direction) + turn);
        let beside = vector::advanced(shot.from, way, 1.5 * (radius + kind.thing.radius));
        let ground = |[x, y, z]: Point| self.world.rest_height(x, y, z).unwrap_or(z);
        let is_sound = self.world.is_at_hand(shot.from, beside)
            && (kind.flies || ground(shot.from) - ground(beside) < BRINK);
        self.summon(weapon, shooter, if is_sound { beside } else { shot.from });
    }

    /// Spawns a weapon's kind under a point, if it has one and there is room. A creature is awake, and on the
    /// team of its summoner.
    pub(super) fn summon(&mut self, weapon: &Weapon, summoner: Option<usize>, [x, y, z]: Point) {
        let Some(name) = weapon.spawns.as_ref().filter(|name| self.room_for(name) > 0) else { return };
        if summoner.is_some_and(|it| self.actors[it].state != State::Dead && self.has_full_brood(it, weapon))
        {
            return;
        }
        let Some(ground) = self.world.rest_height(x, y, z) else { return };
        let flyer = self.rules.kinds.get(name).filter(|kind| kind.flies);
        let z = flyer.map_or(ground, |kind| ground.max(z - kind.thing.height));
        let Some(id) = self.spawn(name, [x, y, z]) else { return };
        if !self.admit(id) {
            return self.withdraw(id);
        }
        self.wiring.spawned.push(id);
        let team = summoner.map(|number| {
            self.actors[number].brood.push(id);
            self.actors[number].team().to_owned()
        });
        if let Some(young) = self.actors.last_mut().filter(|it| it.id == id && it.role.is_active()) {
            young.team = team;
            self.rouse(self.actors.len() - 1);
        }
    }
}
