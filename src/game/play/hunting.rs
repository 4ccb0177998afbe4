//! How an enemy wakes and attacks. How it gets about is in `steering`.

use rustc_hash::FxHashSet;

use super::actor::{self, State};
use super::combat::{self, Shot};
use super::lattice::{Ground, Size};
use super::level::Level;
use super::noise::Earshot;
use super::prey::Prey;
use super::vector::{self, Point, ticks};
use crate::Body;
use crate::map::rules::{Kind, Weapon};
use crate::map::trigger::Action;
use crate::old_rules::first_enemy;

/// Each looks about, and picks a way, once in so many ticks.
pub const THINKING_TICKS: u32 = 15;
/// How long it holds its pose after a shot.
const FOLLOW_THROUGH_TICKS: u32 = 16;
/// One that is hunting is heard about once in so many times that it thinks.
const ROAMING: u32 = 24;
/// The most degrees by which a shot misses a player who cannot be seen at all.
const WILDEST_AIM: f64 = 30.0;

/// How far one of a kind sees once it is awake.
pub fn alert_sight(kind: &Kind) -> f64 {
    1.8 * kind.sight.max(10.0)
}

/// The point of its prey that a body aims at: the chest, or for a blow whatever is level with its own.
fn mark_for(body: &Body, prey: Prey, weapon: &Weapon) -> Point {
    let ([x, y, chest], feet) = (prey.chest, prey.feet[2]);
    let level = vector::chest(body)[2].clamp(feet + 0.05, (chest + 0.2).max(feet + 0.05));
    [x, y, if weapon.projectile.is_some() || !prey.is_player { chest } else { level }]
}

impl Level {
    pub(super) fn run_actors(&mut self) {
        let player = self.player_as_prey();
        if self.ticks % THINKING_TICKS == 1 {
            self.paths.lead_to(self.player.feet(&self.world));
        }
        self.scout_ways();
        for number in 0..self.actors.len() {
            let Some(body) = self.actors[number].grow_older(&mut self.world) else { continue };
            let (was_unaware, prey) = (self.actors[number].is_unaware(), self.foe_as_prey(number).or(player));
            let shoots = match self.edition().has_hunters() {
                false => {
                    let (actor, prey) = (&mut self.actors[number], prey.map(|prey| prey.chest));
                    first_enemy::think(actor, &mut self.world, &body, prey, &mut self.dice)
                }
                true => self.think(number, &body, prey),
            };
            let (actor, from) = (&self.actors[number], vector::chest(&body));
            match (actor.state, actor.body) {
                (State::Asleep, _) => continue,
                (_, Some(_)) => actor.steer(&mut self.world),
                (_, None) => actor.stage(&mut self.world, 1.0),
            }
            if was_unaware && !actor.is_unaware() {
                self.cry_out(number, from);
            }
            if shoots {
                self.attack(number, from, prey.map_or(1.0, |prey| prey.visibility));
            }
        }
    }

    /// For the walkers that the level has, from where they and the player are, and for those that it may spawn.
    fn scout_ways(&mut self) {
        let (ground, edition) = (Ground { world: &self.world, rules: &self.rules }, self.edition());
        let seeds = || {
            let walks = |kind: &Kind| kind.speed > 0.0 && !kind.flies;
            let walkers =
                self.actors.iter().filter(|it| walks(&it.role.kind)).filter_map(|it| it.shape(ground.world));
            let mut seeds: Vec<_> =
                walkers.map(|body| (Size::of(&body, edition), vector::feet(&body))).collect();
            let spawned =
                self.rules.triggers.iter().flat_map(|trigger| &trigger.actions).filter_map(|action| {
                    let Action::Spawn { kind, .. } = action else { return None };
                    let kind = self.rules.kinds.get(kind).filter(|kind| walks(kind))?;
                    Some(Size::of(&actor::body_at(&kind.thing, kind, [0.0; 3]), edition))
                });
            let sizes: Vec<_> = seeds.iter().map(|seed| seed.0).chain(spawned).collect();
            let sounds = sizes.first().map(|_| Size::LEAST);
            let mut known = FxHashSet::default();
            let sizes = sounds.into_iter().chain(sizes).filter(|&size| known.insert(size));
            seeds.splice(..0, sizes.map(|size| (size, self.player.feet(ground.world))));
            seeds
        };
        if edition.has_hunters() {
            self.paths.scout(ground, seeds);
        }
    }

    fn cry_out(&mut self, number: usize, at: Point) {
        let kind = self.actors[number].role.kind.clone();
        self.cue(kind.sounds.get("wake").and_then(Option::as_ref), Some(at));
    }

    /// Fires at its quarry, and the more wildly the harder that is to see.
    fn attack(&mut self, number: usize, from: Point, visibility: f64) {
        let actor = &self.actors[number];
        let Some(weapon) = actor.weapon().cloned() else { return };
        let mut direction = vector::direction(from, actor.quarry);
        if visibility < 1.0 {
            let stray = WILDEST_AIM * (1.0 - visibility) * (f64::from(self.dice.roll(2001)) / 1000.0 - 1.0);
            direction = vector::turned(direction, stray);
        }
        if weapon.lunge > 0.0 && actor.body.is_some() {
            self.actors[number].lunge = Some(direction);
            return self.cue(weapon.sound.as_ref(), Some(from));
        }
        let shot = Shot { owner: actor.target(), is_players: false, fired: self.ticks, from, direction };
        self.discharge(&weapon, shot);
    }

    /// Rouses those that are in sight of the player or within a walk of them, through open doors. If noise is
    /// airborne, it rouses those in earshot instead.
    pub(super) fn make_noise(&mut self, reach: f64) {
        let (eye, feet) = (self.eye(), self.player.feet(&self.world));
        let (mut echo, mut earshot, mut hearers) = (None, None, Vec::new());
        for (number, actor) in self.actors.iter().enumerate() {
            let can_hear = actor.is_watchful() && !actor.role.kind.deaf && !actor.is_alert;
            let Some(body) = actor.shape(&self.world).filter(|_| can_hear && reach > 0.0) else { continue };
            let chest = vector::chest(&body);
            let hears = if self.rules.player.airborne_noise {
                earshot.get_or_insert_with(|| Earshot::new(&self.world.terrain, eye, reach)).holds(chest)
            } else if vector::distance(eye, chest) < reach {
                let ground = Ground { world: &self.world, rules: &self.rules };
                let under = self.world.rest_height(body.x, body.y, body.z).filter(|_| actor.role.kind.flies);
                let place = [body.x, body.y, under.unwrap_or(body.z)];
                vector::in_sight(&self.world, eye, chest)
                    || self.paths.carries(ground, &mut echo, [feet, place], reach)
            } else {
                false
            };
            hearers.extend(hears.then_some((number, chest)));
        }
        for (number, chest) in hearers {
            if self.actors[number].thing.ambush {
                self.actors[number].is_alert = true;
            } else {
                self.rouse(number);
                self.cry_out(number, chest);
            }
        }
    }

    pub(super) fn rouse(&mut self, number: usize) {
        let actor = &mut self.actors[number];
        // A crowd that wakes together does not shoot together.
        let jitter = actor.weapon().map_or(0, |weapon| ticks(weapon.jitter));
        actor.pause = actor.wind_up() + self.dice.roll(jitter + 1);
        actor.wake(&mut self.world, true);
    }

    /// Moves between states, and says whether a shot leaves now.
    fn think(&mut self, number: usize, body: &Body, prey: Option<Prey>) -> bool {
        let actor = &self.actors[number];
        let (is_due, state) = ((self.ticks + number as u32).is_multiple_of(THINKING_TICKS), actor.state);
        let is_spotted = |prey: Prey| {
            actor.faces(prey.feet) && self.sees(body, prey, actor.role.kind.sight * prey.visibility)
        };
        if (is_due || actor.age == 1) && actor.is_watchful() && prey.is_some_and(is_spotted) {
            self.rouse(number);
            return false;
        }
        if actor.lunge.is_some() {
            self.lunge(number, body);
            return false;
        }
        if is_due && state == State::Chasing {
            self.roam(number, body);
        }
        let actor = &mut self.actors[number];
        let is_over = match state {
            State::Asleep => {
                actor.round.into_iter().for_each(|_| actor.rise(&mut self.world, true));
                return false;
            }
            State::Attacking => {
                let last = actor.shot_age(actor.weapon().map_or(0, |weapon| weapon.burst - 1));
                actor.age > last
                    && (actor.age - last >= FOLLOW_THROUGH_TICKS || actor.pause <= actor.wind_up())
            }
            State::Flinching => actor.age >= ticks(actor.role.kind.flinch),
            _ => false,
        };
        if is_over {
            actor.enter(State::Chasing);
        }
        let is_due = is_due || actor.age <= 1;
        if actor.round.is_some() && actor.state == State::Chasing {
            self.patrol(number, body, is_due);
            return false;
        }
        let Some(prey) = prey else {
            actor.walking = false;
            return false;
        };
        if is_over && state == State::Attacking {
            self.sidestep(number, body, prey);
        }
        let (actor, wind_up) = (&self.actors[number], self.actors[number].wind_up());
        if actor.state == State::Chasing {
            let is_ready = actor.pause == wind_up || actor.pause < wind_up && is_due;
            if is_ready && self.choose_weapon(number, body, prey) {
                self.actors[number].enter(State::Attacking);
                let sound = self.actors[number].weapon().and_then(|weapon| weapon.wind_up_sound.clone());
                self.cue(sound.as_ref(), Some(vector::chest(body)));
            } else {
                self.chase(number, body, prey, is_due);
            }
        }
        self.take_aim(number, body, prey)
    }

    /// What it does now and then on its way. Being heard takes no roll, since it has no bearing on the rules.
    fn roam(&mut self, number: usize, body: &Body) {
        let kind = self.actors[number].role.kind.clone();
        if (self.ticks / THINKING_TICKS + 7 * number as u32).is_multiple_of(ROAMING) {
            self.cue(kind.sounds.get("roam").and_then(Option::as_ref), Some(vector::chest(body)));
        }
        if kind.revives {
            self.revive_near(number, body);
        }
    }

    /// Has an attacker follow its prey until its last shot, and says whether one leaves now.
    fn take_aim(&mut self, number: usize, body: &Body, prey: Prey) -> bool {
        let actor = &self.actors[number];
        let weapon = actor.weapon().filter(|it| actor.state == State::Attacking && actor.shots < it.burst);
        let Some(weapon) = weapon.filter(|_| actor.age <= actor.shot_age(actor.shots)).cloned() else {
            return false;
        };
        let is_due = actor.age == actor.shot_age(actor.shots);
        if is_due && actor.shots > 0 && !self.sees(body, prey, f64::INFINITY) {
            self.actors[number].enter(State::Chasing);
            return false;
        }
        let actor = &mut self.actors[number];
        (actor.quarry, actor.heading) =
            (mark_for(body, prey, &weapon), vector::bearing(actor.was, prey.chest));
        if is_due {
            // A weapon that winds up faster than the last may leave early, which the next then makes up for.
            let [interval, jitter] =
                [weapon.interval, weapon.jitter].map(|it| ticks(self.rules.hastened(it)));
            let early = if actor.shots == 0 { actor.pause } else { 0 };
            actor.pause = early.saturating_add(interval).saturating_add(self.dice.roll(jitter + 1));
            actor.shots += 1;
        }
        is_due
    }

    /// Takes up the first weapon that reaches and wins its chance, and says whether there is one. If all that
    /// reach lose theirs, it lets the first one's interval go by.
    fn choose_weapon(&mut self, number: usize, body: &Body, prey: Prey) -> bool {
        let mut passed_over = None;
        for (arm, weapon) in self.actors[number].role.weapons.clone().iter().enumerate() {
            if self.has_full_brood(number, weapon) || !self.has_shot(number, body, prey, weapon) {
                continue;
            }
            if self.dice.happens(weapon.chance) {
                self.actors[number].arm = arm;
                return true;
            }
            passed_over.get_or_insert(ticks(self.rules.hastened(weapon.interval)).max(1));
        }
        let actor = &mut self.actors[number];
        actor.pause = passed_over.map_or(actor.pause, |interval| interval + actor.wind_up());
        false
    }

    pub(super) fn sees(&self, body: &Body, prey: Prey, range: f64) -> bool {
        let eyes = [body.x, body.y, body.z + 0.9 * body.height];
        vector::distance(eyes, prey.chest) < range && vector::in_sight(&self.world, eyes, prey.chest)
    }

    /// Whether one of its weapons would reach its prey from here.
    pub(super) fn has_shot(&self, number: usize, body: &Body, prey: Prey, weapon: &Weapon) -> bool {
        let (from, mark) = (vector::chest(body), mark_for(body, prey, weapon));
        let reach = combat::range(weapon).min(alert_sight(&self.actors[number].role.kind));
        let direction = vector::direction(from, mark);
        let shot = Shot { owner: None, is_players: false, fired: self.ticks, from, direction };
        // In a crowd, most have a neighbour in the way, which a short ray finds at once.
        vector::distance(from, mark) < reach + 1.0
            && [reach.min(1.0), reach]
                .into_iter()
                .find_map(|reach| self.cast(shot, reach))
                .is_some_and(|hit| hit.target == prey.target)
    }
}
