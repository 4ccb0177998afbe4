//! How an enemy wakes, finds its way to the player and attacks.

use super::actor::State;
use super::combat::{self, Shot};
use super::level::{Level, Outcome};
use super::paths::{Ground, Size};
use super::vector::{self, Point, ticks};
use crate::old_rules::first_enemy;
use crate::{Body, Order, Target};

/// Each looks about, and picks a way, once in so many ticks.
const THINKING_TICKS: u32 = 15;
/// How long it holds its pose after a shot.
const FOLLOW_THROUGH_TICKS: u32 = 16;
/// One that is awake sees this many times as far.
const ALERTNESS: f64 = 1.8;
/// In units: a waypoint is reached, and a drop is a cliff.
const ARRIVED: f64 = 0.2;
const CLIFF: f64 = 0.4;

impl Level {
    pub(super) fn run_actors(&mut self) {
        let prey = (self.outcome == Outcome::Playing).then(|| self.player.chest(&self.world));
        if self.ticks % THINKING_TICKS == 1 {
            self.paths.lead_to(self.player.feet(&self.world));
        }
        for number in 0..self.actors.len() {
            let Some(body) = self.actors[number].grow_older(&mut self.world) else { continue };
            let was_asleep = self.actors[number].state == State::Asleep;
            let shoots = match self.edition().has_hunters() {
                false => {
                    first_enemy::think(&mut self.actors[number], &mut self.world, &body, prey, &mut self.dice)
                }
                true => self.think(number, &body, prey),
            };
            let actor = &self.actors[number];
            let (kind, from) = (actor.role.kind.clone(), vector::chest(&body));
            let shot = Shot {
                owner: actor.target(),
                is_players: false,
                fired: self.ticks,
                from,
                direction: vector::direction(from, actor.quarry),
            };
            let (weapon, has_woken) =
                (actor.role.weapon.clone().filter(|_| shoots), was_asleep && actor.state != State::Asleep);
            match (actor.state, actor.body) {
                (State::Asleep, _) => {}
                (_, Some(_)) => actor.steer(&mut self.world),
                (_, None) => actor.stage(&mut self.world, 1.0),
            }
            self.cue(kind.sounds.get("wake").filter(|_| has_woken).and_then(Option::as_ref), Some(from));
            weapon.into_iter().for_each(|weapon| self.discharge(&weapon, shot));
        }
    }

    /// Wakes the sleepers that are in sight of the player or within a walk of them, through open doors.
    pub(super) fn make_noise(&mut self, reach: f64) {
        let (eye, feet) = (self.eye(), self.player.feet(&self.world));
        let mut echo = None;
        for number in 0..self.actors.len() {
            let actor = &self.actors[number];
            let can_hear = actor.state == State::Asleep && actor.role.is_active() && !actor.role.kind.deaf;
            let Some(body) = actor
                .shape(&self.world)
                .filter(|body| can_hear && vector::distance(eye, vector::chest(body)) < reach)
            else {
                continue;
            };
            let ground = Ground { world: &self.world, rules: &self.rules };
            if vector::in_sight(&self.world, eye, vector::chest(&body))
                || self.paths.carries(ground, &mut echo, [feet, vector::feet(&body)], reach)
            {
                let kind = actor.role.kind.clone();
                self.rouse(number);
                self.cue(kind.sounds.get("wake").and_then(Option::as_ref), Some(vector::chest(&body)));
            }
        }
    }

    pub(super) fn rouse(&mut self, number: usize) {
        let actor = &mut self.actors[number];
        // A crowd that wakes together does not shoot together.
        let jitter = actor.role.weapon.as_ref().map_or(0, |weapon| ticks(weapon.jitter));
        actor.pause = actor.role.wind_up() + self.dice.roll(jitter + 1);
        actor.wake(&mut self.world, true);
    }

    /// Moves between states, and says whether a shot leaves now.
    fn think(&mut self, number: usize, body: &Body, prey: Option<Point>) -> bool {
        let actor = &mut self.actors[number];
        let (is_due, wind_up) =
            ((self.ticks + number as u32).is_multiple_of(THINKING_TICKS), actor.role.wind_up());
        let is_over = match actor.state {
            State::Asleep => {
                if (is_due || actor.age == 1)
                    && actor.role.is_active()
                    && self.sees(body, prey, self.actors[number].role.kind.sight)
                {
                    self.rouse(number);
                }
                return false;
            }
            State::Attacking => {
                actor.age > wind_up && (actor.age >= wind_up + FOLLOW_THROUGH_TICKS || actor.pause <= wind_up)
            }
            State::Flinching => actor.age >= ticks(actor.role.kind.flinch),
            _ => false,
        };
        if is_over {
            actor.enter(State::Chasing);
        }
        let Some(prey) = prey else {
            actor.walking = false;
            return false;
        };
        let (is_due, pause) = (is_due || actor.age <= 1, actor.pause);
        if actor.state == State::Chasing {
            if (pause == wind_up || pause < wind_up && is_due) && self.has_shot(number, body) {
                self.actors[number].enter(State::Attacking);
            } else {
                self.chase(number, body, prey, is_due);
            }
        }
        let (mark, actor) = (self.mark_for(number, body), &mut self.actors[number]);
        if actor.state != State::Attacking || actor.age > wind_up {
            return false;
        }
        (actor.quarry, actor.heading) = (mark, vector::bearing(actor.was, prey));
        let Some(weapon) = actor.role.weapon.as_ref().filter(|_| actor.age == wind_up) else { return false };
        actor.pause = ticks(weapon.interval) + self.dice.roll(ticks(weapon.jitter) + 1);
        true
    }

    fn sees(&self, body: &Body, prey: Option<Point>, range: f64) -> bool {
        let eyes = [body.x, body.y, body.z + 0.9 * body.height];
        prey.is_some_and(|prey| {
            vector::distance(eyes, prey) < range && vector::in_sight(&self.world, eyes, prey)
        })
    }

    /// The point of the player that it aims at: the chest, or for a blow whatever is level with its own.
    fn mark_for(&self, number: usize, body: &Body) -> Point {
        let ([x, y, chest], feet) = (self.player.chest(&self.world), self.player.feet(&self.world)[2]);
        let is_thrown =
            self.actors[number].role.weapon.as_ref().is_some_and(|weapon| weapon.projectile.is_some());
        [x, y, if is_thrown { chest } else { vector::chest(body)[2].clamp(feet + 0.05, chest + 0.2) }]
    }

    /// Whether its weapon would reach the player from here.
    fn has_shot(&self, number: usize, body: &Body) -> bool {
        let (actor, from, mark) = (&self.actors[number], vector::chest(body), self.mark_for(number, body));
        let Some(weapon) = &actor.role.weapon else { return false };
        let reach = combat::range(weapon).min(ALERTNESS * actor.role.kind.sight.max(10.0));
        let direction = vector::direction(from, mark);
        let shot = Shot { owner: None, is_players: false, fired: self.ticks, from, direction };
        // In a crowd, most have a neighbour in the way, which a short ray finds at once.
        vector::distance(from, mark) < reach + 1.0
            && [reach.min(1.0), reach]
                .into_iter()
                .find_map(|reach| self.cast(shot, reach))
                .is_some_and(|hit| hit.target == Target::Body(self.player.body))
    }

    fn chase(&mut self, number: usize, body: &Body, prey: Point, is_due: bool) {
        let (actor, feet) = (&self.actors[number], vector::feet(body));
        if actor.body.is_none() {
            return;
        }
        let stride = actor.role.kind.speed * crate::World::TICK;
        if is_due || actor.walking && vector::level_distance(feet, actor.waypoint) < ARRIVED.max(stride) {
            let waypoint = self.pick_a_way(number, body, prey, is_due);
            let actor = &mut self.actors[number];
            (actor.waypoint, actor.walking) = (waypoint.unwrap_or(prey), waypoint.is_some());
            actor.pondered = if is_due { feet } else { actor.pondered };
        }
        let actor = &mut self.actors[number];
        actor.heading = vector::bearing(feet, actor.waypoint);
        // A jostle, or a lift that is away, may leave it at an edge that its way does not know of.
        let is_below = |ground: f64| {
            ground < body.z - CLIFF
                && self.world.rest_height(body.x, body.y, body.z).is_some_and(|own| ground < own - CLIFF)
        };
        let drops = |ahead: f64| {
            let [x, y, z] = vector::advanced(feet, vector::ahead(actor.heading), ahead + stride);
            self.world.rest_height(x, y, z).is_some_and(is_below)
        };
        // Its width carries it over the corner of a drop, and along the brink to a floor that is close by.
        let [x, y, z] = actor.waypoint;
        let is_at_hand = || {
            vector::level_distance(feet, actor.waypoint) < 1.0
                && self.world.rest_height(x, y, z).is_some_and(|floor| floor > z - CLIFF)
        };
        let (ground, edition) = (Ground { world: &self.world, rules: &self.rules }, self.world.edition());
        let is_stair = || {
            let ahead = vector::advanced(feet, vector::ahead(actor.heading), 0.35 + stride);
            edition.sweeps_ways() && ground.is_open(Size::of(body, edition), feet, ahead)
        };
        actor.walking = actor.walking && (!drops(0.1) || !drops(0.35) || is_at_hand() || is_stair());
    }

    /// Where to walk next, unless it is to stand. It opens a door that is in the way.
    fn pick_a_way(&mut self, number: usize, body: &Body, prey: Point, is_due: bool) -> Option<Point> {
        let (actor, feet, goal) = (&self.actors[number], vector::feet(body), self.player.feet(&self.world));
        let (kind, away) = (&actor.role.kind, vector::level_distance(feet, prey));
        let near = actor
            .role
            .weapon
            .as_ref()
            .map_or(kind.distance, |weapon| kind.distance.min(0.8 * combat::range(weapon)));
        let is_seen = self.sees(body, Some(prey), ALERTNESS * kind.sight.max(10.0));
        if away <= near && is_seen && (actor.role.weapon.is_none() || self.has_shot(number, body)) {
            return None;
        }
        let (ground, size) =
            (Ground { world: &self.world, rules: &self.rules }, Size::of(body, self.edition()));
        let is_on_lift =
            self.world.cell_at(body.x, body.y, body.z).is_some_and(|(_, cell)| cell.lift.is_some());
        let expected = kind.speed * f64::from(THINKING_TICKS) * crate::World::TICK;
        if is_due
            && actor.walking
            && actor.age > THINKING_TICKS
            && !is_on_lift
            && vector::level_distance(feet, actor.pondered) < 0.1 * expected
        {
            let aside = vector::ahead(actor.heading + 60.0 + f64::from(self.dice.roll(240)));
            let aside = vector::advanced(feet, aside, 0.6);
            if ground.is_open(size, feet, aside) {
                return Some(aside);
            }
        }
        let way = self.paths.way(ground, size, feet);
        let straight =
            vector::advanced(feet, vector::direction(feet, [goal[0], goal[1], feet[2]]), away.min(1.0));
        let is_direct = way
            .as_ref()
            .is_none_or(|way| way.length <= (goal[0] - feet[0]).abs() + (goal[1] - feet[1]).abs() + 1.0);
        if is_seen
            && is_direct
            && (way.is_none() || (goal[2] - feet[2]).abs() < CLIFF)
            && ground.is_open(size, feet, straight)
        {
            // It may see the player through a gap that it cannot pass.
            let is_astray = ground.world.edition().sweeps_ways()
                && away > 1.0
                && way.as_ref().is_some_and(|way| {
                    self.paths.way(ground, size, straight).is_some_and(|rest| rest.length >= way.length)
                });
            if !is_astray {
                return Some(straight);
            }
        }
        let way = way?;
        if let Some(door) = way
            .door
            .filter(|&door| self.world.mover(door).is_some_and(|it| it.travel == 0.0 && !it.is_parked))
        {
            self.world.operate(door, Order::Cycle);
        }
        Some(way.next)
    }
}
