//! What some enemies do besides walking and shooting: lunging, and bringing back the dead.

use super::actor::{self, Actor, State};
use super::combat::{self, Shot};
use super::level::Level;
use super::vector;
use crate::physics::Lodger;
use crate::{Body, World};

/// In units: the longest lunge, and how far beyond its own side one reaches for the dead.
const LONGEST_LUNGE: f64 = 24.0;
const REVIVING_REACH: f64 = 1.0;

impl Level {
    /// Ends a lunge that has met something, or has gone its weapon's range.
    pub(super) fn lunge(&mut self, number: usize, body: &Body) {
        let actor = &self.actors[number];
        let Some((direction, weapon)) = actor.lunge.zip(actor.weapon().cloned()) else { return };
        let (from, stride) = (vector::chest(body), weapon.lunge * World::TICK);
        let shot = Shot { owner: actor.target(), is_players: false, fired: self.ticks, from, direction };
        // Its box touches another's by a corner at the furthest.
        let hit = self.cast(shot, 1.5 * body.radius + stride);
        let gone = f64::from(actor.age.saturating_sub(actor.wind_up())) * stride;
        let is_stopped = gone > stride && vector::distance(actor.pondered, vector::feet(body)) < 0.3 * stride;
        self.actors[number].pondered = vector::feet(body);
        if let Some(hit) = hit {
            self.strike(&weapon, shot, Some(hit.target), vector::advanced(hit.point, direction, -0.15));
        }
        let actor = &mut self.actors[number];
        if actor.lunge.is_some()
            && (hit.is_some() || is_stopped || gone > combat::range(&weapon).min(LONGEST_LUNGE))
        {
            actor.enter(State::Chasing);
        }
    }

    /// Brings back one of the dead that lie beside it, if that has room to stand.
    pub(super) fn revive_near(&mut self, number: usize, body: &Body) {
        let player = self.player.feet(&self.world);
        let is_fit = |dead: &Actor| {
            let (kind, radius) = (&dead.role.kind, dead.thing.radius);
            let is_clear = |other: &Body| {
                (other.x - dead.was[0]).abs().max((other.y - dead.was[1]).abs()) >= other.radius + radius
            };
            dead.state == State::Dead
                && kind.revivable
                && kind.corpse
                && kind.is_enemy()
                && dead.age >= vector::ticks(kind.dying)
                && vector::distance(dead.was, vector::feet(body)) < body.radius + radius + REVIVING_REACH
                && is_clear(&self.world.start_body().at(player))
                && vector::in_sight(
                    &self.world,
                    vector::chest(body),
                    vector::advanced(dead.was, [0.0, 0.0, 1.0], 0.1),
                )
                && Lodger::new(&self.world, actor::body_at(&dead.thing, kind, dead.was))
                    .room(&self.world)
                    .is_some_and(|room| vector::distance(room.feet, dead.was) < 2.0 * radius)
        };
        let Some(place) = self.actors.iter().position(is_fit) else { return };
        let Actor { id, mut thing, role, was, heading, .. } = self.actors[place].clone();
        vector::stand(&mut thing, was);
        thing.heading = heading;
        self.cue(role.kind.sounds.get("revive").and_then(Option::as_ref), Some(was));
        self.actors[place] = Actor::asleep(&mut self.world, id, thing, role);
        self.rouse(place);
        self.actors[number].enter(State::Flinching);
    }
}
