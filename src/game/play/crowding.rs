//! How creatures share the floor: they go round each other, keep a little apart, and sidestep.

use std::cmp::Ordering::Equal;

use super::actor::{Actor, State};
use super::level::Level;
use super::prey::Prey;
use super::steering::ARRIVED;
use super::vector::{self, Point, ticks};
use crate::grid::Area;
use crate::physics::obstacles::{Bounds, Obstacle};
use crate::{Body, BodyId, Target};

/// In units: how far it looks ahead for others, and the gap that it likes to keep from them.
const LOOK: f64 = 0.6;
const ELBOW_ROOM: f64 = 0.25;
/// In units: the gap that it leaves in a queue, and the least before it falls back.
const QUEUE_GAP: f64 = 0.14;
const CRUSH_GAP: f64 = 0.06;
/// How likely one in a queue is to press on, each time that it thinks. Two may each be waiting for the other.
const IMPATIENCE: f64 = 0.2;
/// In units: the length of a sidestep, and how far off its prey must be for one.
const SIDESTEP: f64 = 0.9;
const OUT_OF_REACH: f64 = 1.2;

/// How far a body at a point is from a box, on the ground plan.
fn gap(body: &Body, point: Point, other: &Bounds) -> f64 {
    let [across, down] =
        [0, 1].map(|axis| (other.min[axis] - point[axis]).max(point[axis] - other.max[axis]));
    across.max(down) - body.radius
}

/// Whether a straight walk brings a body no nearer to any of some others than `room`, or than it is already.
fn is_clear(body: &Body, to: Point, others: &[Bounds], room: f64) -> bool {
    let feet = vector::feet(body);
    others.iter().all(|other| {
        let least = room.min(gap(body, feet, other)) - 1e-3;
        [0.1, 0.4, 0.7, 1.0]
            .into_iter()
            .all(|share| gap(body, vector::between(feet, to, share), other) >= least)
    })
}

impl Level {
    /// The bodies and the sleeping walkers that it could meet in a few strides, in no order.
    fn neighbours(&self, number: usize, body: &Body, except: Option<Target>) -> Vec<Bounds> {
        let (own, bounds) = (self.actors[number].target(), Bounds::of_body(body));
        let reach = body.radius + SIDESTEP + ELBOW_ROOM;
        let mut others = Vec::new();
        self.world.bodies.each_within(
            Bounds::of_body(&Body { radius: reach, ..*body }).footprint(),
            |key, other| {
                let target = Some(Target::Body(BodyId(key)));
                others.extend((target != own && target != except).then(|| Bounds::of_body(other)));
            },
        );
        let things = self.world.things.obstacles(Area::around([body.x, body.y], reach));
        let sleepers =
            things.filter(|(_, it)| self.rules.kinds.get(&it.kind).is_some_and(|it| it.speed > 0.0));
        others
            .extend(sleepers.map(|(key, thing)| Obstacle::of_thing(key, thing, &self.world.terrain).bounds));
        others.retain(|other| other.overlaps_on(&bounds, 2));
        others
    }

    /// A point some way off, at the first of some turns from a heading that `suits` and is open. Each turn is
    /// tried to the hand that it prefers, and then to the other, which it prefers from then on.
    fn veer(
        &mut self,
        number: usize,
        body: &Body,
        (heading, turns, length): (f64, &[f64], f64),
        suits: impl Fn(Point) -> bool,
    ) -> Option<Point> {
        let own = self.actors[number].hand;
        let ways = turns.iter().flat_map(|turn| [own, -own].map(|hand| (hand, heading + hand * turn)));
        let (hand, to) = ways
            .map(|(hand, heading)| {
                (hand, vector::advanced(vector::feet(body), vector::ahead(heading), length))
            })
            .find(|&(_, to)| suits(to) && self.is_open(number, body, to))?;
        self.actors[number].hand = hand;
        Some(to)
    }

    /// A waypoint, or one that leads round whoever is in the way to it. With no way round, it queues. Of two that
    /// make for one gap the nearer presses on and the other falls back, so a crowd never wedges itself.
    pub(super) fn pass_others(
        &mut self,
        number: usize,
        body: &Body,
        next: Point,
        prey: Option<Target>,
    ) -> Option<Point> {
        if !self.edition().enemies_give_way() {
            return Some(next);
        }
        let (feet, others) = (vector::feet(body), self.neighbours(number, body, prey));
        let (heading, length) = (vector::bearing(feet, next), vector::level_distance(feet, next));
        let toward =
            |heading, length| vector::advanced([body.x, body.y, next[2]], vector::ahead(heading), length);
        let middle = |other: &Bounds| vector::between(other.min, other.max, 0.5);
        let mut leaders = others.clone();
        leaders.retain(|other| vector::level_distance(middle(other), next) <= length + 1e-9);
        let has_room = |length, room| is_clear(body, toward(heading, length), &leaders, room);
        if has_room(LOOK.min(length), 0.0) {
            return Some(next);
        }
        self.nudge_sleepers(number, &body.at(toward(heading, LOOK / 2.0)));
        let is_free = |to| is_clear(body, to, &others, QUEUE_GAP);
        if let Some([x, y, _]) = self.veer(number, body, (heading, &[30.0, 60.0, 90.0, 115.0], LOOK), is_free)
        {
            return Some([x, y, next[2]]);
        }
        let crushed = leaders.iter().filter(|other| gap(body, feet, other) < CRUSH_GAP).map(middle);
        let away = |point: Point| vector::level_distance(point, next);
        if let Some(first) = crushed
            .min_by(|&one, &other| (away(one), one).partial_cmp(&(away(other), other)).unwrap_or(Equal))
        {
            let is_off = |to| is_clear(body, to, &leaders, QUEUE_GAP);
            let back = self.veer(number, body, (vector::bearing(first, feet), &[0.0, 45.0], LOOK), is_off);
            return back.map(|[x, y, _]| [x, y, next[2]]);
        }
        let stride = [0.4, 0.2, 0.1].into_iter().find(|&stride| has_room(stride, QUEUE_GAP));
        stride
            .map(|stride| toward(heading, stride + ARRIVED))
            .or_else(|| self.dice.happens(IMPATIENCE).then_some(next))
    }

    /// For one that has come near enough to its prey, a spot with more room if another is at its elbow. That
    /// spreads a pack into a ring, and clears a doorway for those behind.
    pub(super) fn make_space(&mut self, number: usize, body: &Body, prey: Prey) -> Option<Point> {
        let feet = vector::feet(body);
        let room_at =
            |point, others: &[Bounds]| others.iter().map(|it| gap(body, point, it)).fold(LOOK, f64::min);
        let others =
            self.edition().enemies_give_way().then(|| self.neighbours(number, body, Some(prey.target)))?;
        let room = Some(room_at(feet, &others)).filter(|&room| room < ELBOW_ROOM)?;
        let all = self.neighbours(number, body, None);
        let is_roomier = |to| is_clear(body, to, &all, 0.0) && room_at(to, &others) > room + 0.05;
        self.veer(number, body, (vector::bearing(feet, prey.feet), &[80.0, 45.0, 0.0], LOOK), is_roomier)
    }

    /// After an attack from afar, may send it a step to one side of its prey's line of fire.
    pub(super) fn sidestep(&mut self, number: usize, body: &Body, prey: Prey) {
        let (actor, feet) = (&self.actors[number], vector::feet(body));
        let (speed, chance) = (actor.role.kind.speed, actor.role.kind.sidestep);
        let is_free = actor.body.is_some() && vector::level_distance(feet, prey.feet) > OUT_OF_REACH;
        if !self.edition().enemies_give_way() || !is_free || !self.dice.happens(chance) {
            return;
        }
        self.actors[number].hand = if self.dice.happens(0.5) { 1.0 } else { -1.0 };
        let (others, heading) = (self.neighbours(number, body, None), vector::bearing(feet, prey.feet));
        let has_view =
            |[x, y, _]: Point| vector::in_sight(&self.world, [x, y, vector::chest(body)[2]], prey.chest);
        let views = [-75.0, 75.0].map(|turn| vector::advanced(feet, vector::ahead(heading + turn), SIDESTEP));
        let views = views.map(|to| Some(to).filter(|&to| has_view(to)));
        let suits = |to| views.contains(&Some(to)) && is_clear(body, to, &others, ELBOW_ROOM);
        if let Some([x, y, _]) = self.veer(number, body, (heading, &[75.0], SIDESTEP), suits) {
            let actor = &mut self.actors[number];
            (actor.waypoint, actor.walking, actor.detour) =
                ([x, y, actor.waypoint[2]], true, ticks(SIDESTEP / speed));
        }
    }

    /// Has a hunter wake the sleeping walkers that are by a body of its size, since its way may lead through them.
    pub(super) fn nudge_sleepers(&mut self, hunter: usize, body: &Body) {
        if !self.edition().enemies_give_way() || self.actors[hunter].is_unaware() {
            return;
        }
        let reach = Body { radius: body.radius + CRUSH_GAP, ..*body };
        let things = self.world.things.obstacles(Area::around([body.x, body.y], reach.radius));
        let things = things.map(|(key, thing)| Obstacle::of_thing(key, thing, &self.world.terrain));
        let touched: Vec<_> =
            things.filter(|it| it.overlaps(&Bounds::of_body(&reach))).map(|it| it.target).collect();
        for target in touched {
            let is_it = |it: &Actor| {
                it.state == State::Asleep && it.role.kind.speed > 0.0 && it.target() == Some(target)
            };
            self.actors.iter().position(is_it).into_iter().for_each(|number| self.rouse(number));
        }
    }
}
