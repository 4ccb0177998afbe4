//! Taking the player or a creature to another place.

use super::level::{Level, Running};
use super::vector::{self, Point};
use super::wounds::Blame;
use crate::map::trigger::Trigger;
use crate::math::{self, Plane, dot};
use crate::physics::Lodger;
use crate::{Body, BodyId, ThingId};

/// The blast whose puff is as tall as a flare should be, in units.
const FLARE_BLAST: f64 = 2.6;

impl Level {
    /// Teleports whoever has set a list off, to the place of a name.
    pub(super) fn send(&mut self, &Running { trigger, who, .. }: &Running, to: &str, heading: Option<f64>) {
        let trigger = self.rules.triggers[trigger].clone();
        let own = |id: ThingId| self.actors.iter().find(|actor| actor.id == id)?.body;
        let Some(key) = who.map_or(Some(self.player.body), own) else { return };
        let Some((&body, &mark)) = self.world.body(key).zip(self.points_named(to, true).first()) else {
            return;
        };
        let (feet, turn) = self.through(&trigger, to, &body, mark).unwrap_or((mark, 0.0));
        if trigger.telefrag && !self.clear_the_way(key, body.at(feet)) {
            return;
        }
        match who {
            Some(id) => {
                let Some(room) = Lodger::new(&self.world, body.at(feet)).room(&self.world) else { return };
                self.world.body_mut(key).into_iter().for_each(|body| *body = body.at(room.feet));
                for actor in self.actors.iter_mut().filter(|actor| actor.id == id) {
                    (actor.was, actor.waypoint) = (room.feet, room.feet);
                    actor.heading = heading.unwrap_or(actor.heading + turn);
                }
            }
            None => {
                self.teleport(feet, heading.or(trigger.seamless.then(|| self.pose().heading + turn)));
                self.note_entries(None);
            }
        }
        let Some(arrived) = self.world.body_mut(key) else { return };
        if trigger.seamless {
            arrived.velocity = vector::turned(body.velocity, turn);
        }
        let (there, eye) = (*arrived, self.eye());
        if !trigger.seamless {
            self.cue_own("teleport", who.map(|_| vector::feet(&there)));
        }
        if let Some(sprite) = &trigger.flare {
            let place = if sprite.placement().feet.is_some() { vector::feet } else { vector::chest };
            // One who arrives sees it just ahead.
            let ahead = vector::ahead(heading.unwrap_or(self.pose().heading));
            for place in [place(&body), vector::advanced(place(&there), ahead, 1.25 * body.radius)] {
                self.effects.puff(&mut self.world, sprite, place, eye, FLARE_BLAST);
            }
        }
    }

    /// For a seamless teleport, the feet that are to the line `to` as a body's are to the trigger's own line, and the
    /// degrees between the two lines. `mark` is on the floor at the middle of the second.
    fn through(&self, trigger: &Trigger, to: &str, body: &Body, mark: Point) -> Option<(Point, f64)> {
        let line = |name: &str| {
            let mut lines = self.world.shapes().iter().filter(|it| it.name() == name && it.is_line());
            Some(lines.next()?.edge(0)).filter(|&ends| math::length(ends) > 0.0)
        };
        let ends = trigger.seamless.then(|| Some([line(&trigger.at)?, line(to)?]))??;
        let ([from, to], here) = (ends.map(Plane::through), [body.x, body.y]);
        let share = dot(from.right(), math::sub(here, ends[0][0])) / math::length(ends[0]);
        let [x, y] =
            math::advanced(math::between(ends[1], share.clamp(0.0, 1.0)), to.normal, from.distance(here));
        let bearing = |plane: Plane| vector::bearing([0.0; 3], [plane.normal[0], plane.normal[1], 0.0]);
        Some(([x, y, mark[2]], bearing(to) - bearing(from)))
    }

    /// Kills those whom the player would arrive in. For a creature, it says whether there is nobody.
    fn clear_the_way(&mut self, own: BodyId, arrival: Body) -> bool {
        let overlaps = |other: Body| {
            (arrival.x - other.x).abs().max((arrival.y - other.y).abs()) < arrival.radius + other.radius
                && other.z < arrival.z + arrival.height
                && arrival.z < other.z + other.height
        };
        let others = self.actors.iter().enumerate().filter(|(_, actor)| actor.body != Some(own));
        let others = others.filter(|(_, actor)| actor.shape(&self.world).is_some_and(overlaps));
        let victims: Vec<_> = others.map(|(number, _)| number).collect();
        if own != self.player.body {
            return victims.is_empty() && !self.world.body(self.player.body).copied().is_some_and(overlaps);
        }
        for number in victims {
            self.wound(number, self.actors[number].health.unwrap_or(0), Blame::Player);
        }
        true
    }
}
