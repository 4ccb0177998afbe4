//! Walking a round of named places.

use super::level::Level;
use super::steering::Goal;
use super::vector::{self, Point};
use crate::Body;

/// In units: a stop is reached by its centre, and as good as reached by the side of one who can get no nearer.
const AT_HAND: f64 = 0.3;
const NEAR_ENOUGH: f64 = 0.8;
/// How long it stands when it has nowhere to go, before it tries the next stop.
const IDLE_TICKS: u32 = 60;

#[derive(Clone, Copy, Default)]
pub struct Round {
    /// The place in its `patrol` of the stop after this one.
    pub next: usize,
    /// Where this stop is.
    pub goal: Option<Point>,
}

impl Level {
    pub(super) fn patrol(&mut self, number: usize, body: &Body, is_due: bool) {
        if self.needs_a_way(number, body, is_due) {
            let next = self.go_on(number, body, is_due).or_else(|| {
                self.turn_to_next_stop(number, body);
                self.go_on(number, body, false)
            });
            let actor = &self.actors[number];
            let ahead = vector::advanced(vector::feet(body), vector::ahead(actor.heading), 1.0);
            let height = actor.round.and_then(|round| round.goal).map_or(body.z, |goal| goal[2]);
            self.head_for(number, body, next.ok_or([ahead[0], ahead[1], height]), is_due);
            self.actors[number].detour = if next.is_none() { IDLE_TICKS } else { 0 };
        }
        self.stride(number, body);
    }

    /// The next waypoint towards its stop, unless it is there or cannot get there.
    fn go_on(&mut self, number: usize, body: &Body, is_due: bool) -> Option<Point> {
        let (actor, feet) = (&self.actors[number], vector::feet(body));
        let goal = actor.round?.goal?;
        let mark = vector::chest(&body.at(goal));
        let is_seen = vector::in_sight(&self.world, vector::chest(body), mark);
        let is_balked = || is_due && self.is_stuck(number, body) || !self.is_open(number, body, goal);
        let away = vector::level_distance(feet, goal);
        let is_level = actor.role.kind.flies || (feet[2] - goal[2]).abs() < 1.0;
        if is_seen && is_level && (away < AT_HAND || away < body.radius + NEAR_ENOUGH && is_balked()) {
            return None;
        }
        let next = self.pick_a_way(
            number,
            body,
            Goal { feet: goal, is_seen, longest: Some(f64::INFINITY) },
            is_due,
        )?;
        // A way ends beside a stop that is in a wall.
        (vector::level_distance(feet, next) > 0.2)
            .then(|| self.pass_others(number, body, next, None).unwrap_or(next))
    }

    /// Of several places with the next name, it takes the nearest.
    fn turn_to_next_stop(&mut self, number: usize, body: &Body) {
        let (actor, feet) = (&self.actors[number], vector::feet(body));
        let (stops, next) = (&actor.thing.patrol, actor.round.map_or(0, |round| round.next));
        let places = stops.get(next).into_iter().flat_map(|name| self.points_named(name, true));
        let goal = places
            .min_by(|&one, &other| vector::distance(feet, one).total_cmp(&vector::distance(feet, other)));
        self.actors[number].round =
            Some(Round { next: if next + 1 < stops.len() { next + 1 } else { 0 }, goal });
    }
}
