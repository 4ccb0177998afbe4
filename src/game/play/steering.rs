//! How a creature gets to its prey, or to any other goal, one waypoint at a time.

use super::airways;
use super::hunting::{THINKING_TICKS, alert_sight};
use super::lattice::{Ground, Size, Way};
use super::level::Level;
use super::prey::Prey;
use super::vector::{self, Point};
use crate::{Body, Order, World};

/// In units: a waypoint is reached, and a drop is a cliff.
pub const ARRIVED: f64 = 0.2;
const CLIFF: f64 = 0.4;
/// The longest way that one creature goes after another, in units.
const LONGEST_FEUD: f64 = 24.0;

/// Where a creature is bound.
#[derive(Clone, Copy)]
pub struct Goal {
    pub feet: Point,
    pub is_seen: bool,
    /// The longest way that it takes there. With none, the goal is the player, whose ways all share.
    pub longest: Option<f64>,
}

/// The least drop that a body keeps off.
fn cliff(body: &Body) -> f64 {
    CLIFF + (body.step - Body::STEP)
}

impl Level {
    pub(super) fn chase(&mut self, number: usize, body: &Body, prey: Prey, is_due: bool) {
        if self.needs_a_way(number, body, is_due) {
            let waypoint = self.approach(number, body, prey, is_due);
            self.head_for(number, body, waypoint.ok_or(prey.feet), is_due);
        }
        self.stride(number, body);
    }

    pub(super) fn needs_a_way(&self, number: usize, body: &Body, is_due: bool) -> bool {
        let actor = &self.actors[number];
        let near = ARRIVED.max(actor.role.kind.speed * World::TICK);
        let has_arrived = actor.walking && vector::level_distance(vector::feet(body), actor.waypoint) < near;
        actor.body.is_some() && (has_arrived || is_due && actor.detour == 0)
    }

    /// Sets it walking to a waypoint, or else standing, and facing a point. A flyer hovers as high as that point.
    pub(super) fn head_for(&mut self, number: usize, body: &Body, way: Result<Point, Point>, is_due: bool) {
        let actor = &mut self.actors[number];
        let hovering = |[x, y, z]: Point| {
            [
                x,
                y,
                if actor.role.kind.flies { airways::aloft(&self.world, body, z + airways::HOVER) } else { z },
            ]
        };
        (actor.waypoint, actor.walking, actor.detour) = (way.unwrap_or_else(hovering), way.is_ok(), 0);
        actor.pondered = if is_due { vector::feet(body) } else { actor.pondered };
    }

    /// Faces its waypoint, and stops short of a cliff.
    pub(super) fn stride(&mut self, number: usize, body: &Body) {
        let (actor, feet) = (&mut self.actors[number], vector::feet(body));
        if actor.body.is_none() {
            return;
        }
        actor.heading = vector::bearing(feet, actor.waypoint);
        if actor.role.kind.flies {
            return;
        }
        let stride = actor.role.kind.speed * World::TICK;
        // A jostle, or a lift that is away, may leave it at an edge that its way does not know of.
        let is_below = |ground: f64| {
            ground < body.z - cliff(body)
                && self
                    .world
                    .rest_height(body.x, body.y, body.z)
                    .is_some_and(|own| ground < own - cliff(body))
        };
        let drops = |ahead: f64| {
            let [x, y, z] = vector::advanced(feet, vector::ahead(actor.heading), ahead + stride);
            self.world.rest_height(x, y, z).is_some_and(is_below)
        };
        // Its width carries it over the corner of a drop, and along the brink to a floor that is close by.
        let [x, y, z] = actor.waypoint;
        let is_at_hand = || {
            vector::level_distance(feet, actor.waypoint) < 1.0
                && self.world.rest_height(x, y, z).is_some_and(|floor| floor > z - cliff(body))
        };
        let (ground, edition) = (Ground { world: &self.world, rules: &self.rules }, self.world.edition());
        let is_stair = || {
            let ahead = vector::advanced(feet, vector::ahead(actor.heading), 0.35 + stride);
            edition.sweeps_ways() && ground.is_open(Size::of(body, edition), feet, ahead)
        };
        actor.walking = actor.walking && (!drops(0.1) || !drops(0.35) || is_at_hand() || is_stair());
    }

    /// Where to go next to get at its prey, unless it is to stand.
    fn approach(&mut self, number: usize, body: &Body, prey: Prey, is_due: bool) -> Option<Point> {
        let role = &self.actors[number].role;
        let is_seen = self.sees(body, prey, alert_sight(&role.kind));
        let can_attack = || role.weapons.iter().any(|weapon| self.has_shot(number, body, prey, weapon));
        if vector::level_distance(vector::feet(body), prey.feet) <= role.distance()
            && is_seen
            && (role.weapons.is_empty() || can_attack())
        {
            return self.make_space(number, body, prey);
        }
        let goal = Goal { feet: prey.feet, is_seen, longest: (!prey.is_player).then_some(LONGEST_FEUD) };
        let Some(next) = self.pick_a_way(number, body, goal, is_due) else {
            // One that it can neither get to nor hit is not worth the trouble.
            self.actors[number].foe.take_if(|_| !is_seen);
            // On the straight way it may come to a line that opens a door or teleports it.
            return (prey.is_player && self.heeds_creatures()).then_some(prey.feet);
        };
        self.pass_others(number, body, next, Some(prey.target))
    }

    /// Whether it has got next to nowhere since it last thought, though it has tried.
    pub(super) fn is_stuck(&self, number: usize, body: &Body) -> bool {
        let actor = &self.actors[number];
        let expected = actor.role.kind.speed * f64::from(THINKING_TICKS) * World::TICK;
        let distance = if actor.role.kind.flies { vector::distance } else { vector::level_distance };
        actor.walking
            && actor.age > THINKING_TICKS
            && distance(vector::feet(body), actor.pondered) < 0.1 * expected
            && self.world.cell_at(body.x, body.y, body.z).is_none_or(|(_, cell)| cell.lift.is_none())
    }

    /// Whether the level lets it go straight to a point.
    pub(super) fn is_open(&self, number: usize, body: &Body, to: Point) -> bool {
        let ground = Ground { world: &self.world, rules: &self.rules };
        match self.actors[number].role.kind.flies {
            true => airways::is_open(ground, body, to),
            false => ground.is_open(Size::of(body, self.edition()), vector::feet(body), to),
        }
    }

    /// Its next waypoint, unless it has no way. It opens a door that is in the way.
    pub(super) fn pick_a_way(
        &mut self,
        number: usize,
        body: &Body,
        goal: Goal,
        is_due: bool,
    ) -> Option<Point> {
        if is_due && self.is_stuck(number, body) {
            self.nudge_sleepers(number, body);
            let aside = vector::ahead(self.actors[number].heading + 60.0 + f64::from(self.dice.roll(240)));
            let aside = vector::advanced(vector::feet(body), aside, 0.6);
            if self.is_open(number, body, aside) {
                return Some(aside);
            }
        }
        let way = match self.actors[number].role.kind.flies {
            true => self.way_by_air(body, goal),
            false => self.way_on_foot(body, goal),
        }?;
        if let Some(door) = way
            .door
            .filter(|&door| self.world.mover(door).is_some_and(|it| it.travel == 0.0 && !it.is_parked))
        {
            self.world.operate(door, Order::Cycle);
        }
        Some(way.next)
    }

    fn way_by_air(&mut self, body: &Body, goal: Goal) -> Option<Way> {
        let ground = Ground { world: &self.world, rules: &self.rules };
        let end = if goal.longest.is_some() { goal.feet } else { self.paths.goal };
        let straight = goal.is_seen.then(|| airways::straight(ground, body, goal.feet)).flatten();
        straight.or_else(|| self.paths.airways.way(ground, body, end, goal.longest.unwrap_or(f64::INFINITY)))
    }

    fn way_on_foot(&mut self, body: &Body, Goal { feet: goal, is_seen, longest }: Goal) -> Option<Way> {
        let (ground, size) =
            (Ground { world: &self.world, rules: &self.rules }, Size::of(body, self.edition()));
        let mut way_from = |feet| match longest {
            Some(longest) => self.paths.way_to(ground, size, [feet, goal], longest),
            None => self.paths.way(ground, size, feet),
        };
        let (feet, way) = (vector::feet(body), way_from(vector::feet(body)));
        let away = vector::level_distance(feet, goal);
        let next =
            vector::advanced(feet, vector::direction(feet, [goal[0], goal[1], feet[2]]), away.min(1.0));
        let is_direct = way.as_ref().is_none_or(|way| {
            way.length <= (goal[0] - feet[0]).abs() + (goal[1] - feet[1]).abs() + 1.0
                && (goal[2] - feet[2]).abs() < cliff(body)
        });
        // It may see the goal through a gap that it cannot pass.
        let mut is_astray = |way: &Way| {
            ground.world.edition().sweeps_ways()
                && away > 1.0
                && way_from(next).is_some_and(|rest| rest.length >= way.length)
        };
        if is_seen
            && is_direct
            && ground.is_open(size, feet, next)
            && !way.as_ref().is_some_and(&mut is_astray)
        {
            return Some(Way { next, door: None, length: away });
        }
        way
    }
}
