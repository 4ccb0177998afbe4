//! A thing that can be hurt, can walk or can attack.

use std::sync::Arc;

use super::patrols::Round;
use super::vector::{self, Point, ticks};
use super::{airways, effects};
use crate::map::physique::GRAVITY;
use crate::map::rules::{Kind, Rules, Weapon};
use crate::{Body, BodyId, Target, Thing, ThingId, World};

const FLASH_TICKS: u32 = 6;
const FLASH: u32 = 0xff_d8c0;
/// The share of the way to its height that a flyer makes up in a second, were it not to slow.
const CLIMB: f64 = 5.0;

#[derive(Clone, Copy, PartialEq)]
pub enum State {
    Asleep,
    Chasing,
    Attacking,
    Flinching,
    Dead,
}

/// A kind, with its weapons looked up.
#[derive(Clone)]
pub struct Role {
    pub kind: Arc<Kind>,
    pub weapons: Arc<[Arc<Weapon>]>,
}

#[derive(Clone)]
pub struct Actor {
    pub id: ThingId,
    /// As it was placed.
    pub thing: Thing,
    pub role: Role,
    /// Whether it has its kind's sprite, and so its other pictures.
    pub has_poses: bool,
    /// A sleeper is only a solid thing, which costs a tick nothing. One that walks gets a body when it wakes.
    pub body: Option<BodyId>,
    pub state: State,
    /// Ticks spent in this state, and since it was last hit.
    pub age: u32,
    pub since_hit: u32,
    pub health: Option<u32>,
    pub heading: f64,
    pub walking: bool,
    /// What it aims at, and where it is walking to.
    pub quarry: Point,
    pub waypoint: Point,
    /// Ticks until it may next shoot.
    pub pause: u32,
    /// The feet before the last tick, or for the dead where they lie; and the feet when it last thought.
    pub was: Point,
    pub pondered: Point,
    /// The place among its weapons of the one that it last chose.
    pub arm: usize,
    /// The creature that it has turned on, in place of the player.
    pub foe: Option<Target>,
    /// That of its summoner, in place of its kind's.
    pub team: Option<String>,
    /// What its weapons have spawned, some of which may have gone since.
    pub brood: Vec<ThingId>,
    /// How far it has got, while it is on patrol.
    pub round: Option<Round>,
    /// Ticks for which it keeps to its waypoint, or keeps still.
    pub detour: u32,
    /// The way that it prefers to go round another: 1 for clockwise, or -1.
    pub hand: f64,
    /// Whether it is dead and has yet to explode.
    pub is_primed: bool,
    /// Whether it has heard something from its ambush, and now looks all round.
    pub is_alert: bool,
    pub is_gibbed: bool,
    /// Those that it has fired in this attack.
    pub shots: u32,
    /// The way that it is throwing itself.
    pub lunge: Option<Point>,
}

impl Role {
    pub fn of(kind: &str, rules: &Rules) -> Option<Self> {
        let kind = rules.kinds.get(kind).filter(|kind| {
            kind.health.is_some() || !kind.weapon.is_empty() || kind.speed > 0.0 || kind.flies
        })?;
        Some(Self {
            weapons: kind.weapon.iter().filter_map(|name| rules.weapon(name)).cloned().collect(),
            kind: kind.clone(),
        })
    }

    /// Whether it does anything once it is awake.
    pub fn is_active(&self) -> bool {
        self.kind.speed > 0.0 || !self.weapons.is_empty()
    }

    /// How near it comes to its prey, in units. Unless its kind says, that is near enough for all its weapons.
    pub fn distance(&self) -> f64 {
        const USUAL: f64 = 1.5;
        let reaches = self.weapons.iter().map(|weapon| 0.8 * weapon.range.unwrap_or(f64::INFINITY));
        match self.kind.distance {
            Some(distance) => reaches.reduce(f64::max).map_or(distance, |reach| reach.min(distance)),
            None => reaches.fold(USUAL, f64::min),
        }
    }
}

fn height(thing: &Thing) -> f64 {
    0.9 * thing.height.max(0.1)
}

/// The body that a thing has, with its feet at a point.
pub fn body_at(thing: &Thing, kind: &Kind, [x, y, z]: Point) -> Body {
    Body {
        radius: thing.radius,
        height: height(thing),
        step: kind.step,
        reports_touches: false,
        ..Body::new(x, y, z)
    }
}

impl Actor {
    pub fn asleep(world: &mut World, id: ThingId, mut thing: Thing, role: Role) -> Self {
        if role.kind.flies {
            let body = body_at(&thing, &role.kind, vector::base(world, &thing));
            thing.z = Some(airways::aloft(world, &body, body.z));
        }
        let (was, kind) = (vector::base(world, &thing), &role.kind);
        let mut sleeper = thing.clone();
        sleeper.solid |= kind.health.is_some();
        let has_poses = kind.has_sprite && kind.thing.sprite == thing.sprite;
        if kind.speed > 0.0 && !kind.flies && !(has_poses && kind.walk.is_some()) {
            sleeper.frame = Some(0);
        }
        effects::show(world, id, sleeper);
        Self {
            id,
            has_poses,
            body: None,
            state: State::Asleep,
            age: 0,
            since_hit: FLASH_TICKS,
            health: kind.health,
            heading: thing.heading,
            walking: false,
            quarry: was,
            waypoint: was,
            pause: 0,
            was,
            pondered: was,
            arm: 0,
            foe: None,
            team: None,
            brood: Vec::new(),
            round: (kind.speed > 0.0 && !thing.patrol.is_empty()).then(Round::default),
            detour: 0,
            hand: 1.0,
            is_primed: false,
            is_alert: false,
            is_gibbed: false,
            shots: 0,
            lunge: None,
            thing,
            role,
        }
    }

    pub fn is_enemy(&self) -> bool {
        self.role.kind.health.is_some() && !self.role.kind.weapon.is_empty()
    }

    /// Whether it has yet to notice the player.
    pub fn is_unaware(&self) -> bool {
        self.state == State::Asleep || self.round.is_some() && self.state != State::Dead
    }

    /// Whether seeing or hearing the player would rouse it. One with no weapon keeps to its patrol.
    pub fn is_watchful(&self) -> bool {
        self.is_unaware()
            && if self.round.is_some() { self.weapon().is_some() } else { self.role.is_active() }
    }

    pub fn team(&self) -> &str {
        self.team.as_ref().or(self.role.kind.team.as_ref()).unwrap_or(&self.thing.kind)
    }

    pub fn weapon(&self) -> Option<&Arc<Weapon>> {
        self.role.weapons.get(self.arm)
    }

    /// The ticks from the start of an attack to its shot.
    pub fn wind_up(&self) -> u32 {
        let longest = |weapon: &Arc<Weapon>| ticks(weapon.interval).saturating_sub(1);
        self.weapon()
            .map_or(0, |weapon| ticks(weapon.wind_up.unwrap_or(self.role.kind.wind_up)).min(longest(weapon)))
    }

    /// The age in its attack at which a shot leaves, after so many others.
    pub fn shot_age(&self, shots: u32) -> u32 {
        let gap = self.weapon().map_or(1, |weapon| ticks(weapon.burst_interval).max(1));
        self.wind_up().saturating_add(shots.saturating_mul(gap))
    }

    /// Whether a point is within its `view`, or so near that it is noticed anyway.
    pub fn faces(&self, point: Point) -> bool {
        let off = || (vector::bearing(self.was, point) - self.heading + 180.0).rem_euclid(360.0) - 180.0;
        let view = self.role.kind.view;
        view >= 360.0
            || self.is_alert
            || vector::level_distance(self.was, point) < 1.0
            || 2.0 * off().abs() <= view
    }

    /// What a shot that hits it meets. The dead cannot be hit.
    pub fn target(&self) -> Option<Target> {
        (self.state != State::Dead).then(|| self.body.map_or(Target::Thing(self.id), Target::Body))
    }

    /// The room that it takes up, unless it is dead.
    pub fn shape(&self, world: &World) -> Option<Body> {
        if let Target::Body(body) = self.target()? {
            return world.body(body).copied();
        }
        Some(body_at(&self.thing, &self.role.kind, vector::base(world, &self.thing)))
    }

    /// The thing where the rules take it to be, which drawing does not change.
    pub fn placed(&self, world: &World) -> Thing {
        let mut thing = self.thing.clone();
        vector::stand(&mut thing, self.shape(world).map_or(self.was, |body| vector::feet(&body)));
        thing.solid |= self.body.is_some() || self.state != State::Dead && self.health.is_some();
        thing
    }

    /// It leaves its patrol, unless it has no weapon.
    pub fn wake(&mut self, world: &mut World, jostles: bool) {
        if self.weapon().is_some() && self.round.take().is_some() && self.state == State::Chasing {
            self.enter(State::Chasing);
        }
        self.rise(world, jostles);
    }

    /// Ends its sleep.
    pub fn rise(&mut self, world: &mut World, jostles: bool) {
        let Some(mut body) = self.shape(world).filter(|_| self.state == State::Asleep) else { return };
        if self.role.kind.speed > 0.0 {
            (self.thing.solid, body.jostles) = (false, jostles);
            effects::show(world, self.id, self.thing.clone());
            (self.body, self.was) = (world.add_body(body).ok(), vector::feet(&body));
        }
        self.enter(State::Chasing);
    }

    pub fn enter(&mut self, state: State) {
        (self.state, self.age, self.walking, self.detour) = (state, 0, false, 0);
        (self.shots, self.lunge) = (0, None);
    }

    pub fn die(&mut self, world: &mut World) {
        self.was = self.shape(world).map_or(self.was, |body| vector::feet(&body));
        self.body.take().map(|body| world.remove_body(body));
        (self.thing.solid, self.is_primed) = (false, self.role.kind.explodes.is_some());
        self.enter(State::Dead);
        self.stage(world, 1.0);
    }

    /// Lets a tick pass, and gives its shape if it lives.
    pub fn grow_older(&mut self, world: &mut World) -> Option<Body> {
        (self.age, self.since_hit) = (self.age.saturating_add(1), self.since_hit.saturating_add(1));
        (self.pause, self.detour) = (self.pause.saturating_sub(1), self.detour.saturating_sub(1));
        let shape = self.shape(world);
        // A corpse rides a lift, and falls if it died in the air.
        let [x, y, z] = self.was;
        self.was = shape.map_or_else(
            || [x, y, world.rest_height(x, y, z).map_or(z, |ground| ground.max(z - 0.1))],
            |body| vector::feet(&body),
        );
        shape
    }

    /// Sets its body walking along its heading, or stops that. A flyer also makes for the height of its waypoint.
    pub fn steer(&self, world: &mut World) {
        let Kind { speed, flies, .. } = *self.role.kind;
        let Some(body) = self.body.and_then(|id| world.body_mut(id)) else { return };
        if let Some((way, weapon)) = self.lunge.zip(self.weapon()) {
            body.velocity[..2].copy_from_slice(&[way[0] * weapon.lunge, way[1] * weapon.lunge]);
            if flies {
                (body.velocity[2], body.on_ground) = (way[2] * weapon.lunge + GRAVITY * World::TICK, false);
            }
            return;
        }
        let goes = self.walking && !(flies && (self.waypoint[2] - body.z).abs() > airways::STEEP);
        let [east, south, _] = vector::ahead(self.heading).map(|part| if goes { part * speed } else { 0.0 });
        body.velocity[..2].copy_from_slice(&[east, south]);
        if flies {
            // Its wings make up for the tick's gravity.
            let climb = (CLIMB * (self.waypoint[2] - body.z)).clamp(-speed, speed);
            (body.velocity[2], body.on_ground) = (climb + GRAVITY * World::TICK, false);
        }
    }

    /// Shows it as it is, `fraction` of the way through the last tick. The thing of a living one with no
    /// body is what the rules meet, so only a tick may stage that.
    pub fn stage(&self, world: &mut World, fraction: f64) {
        let mut thing = self.thing.clone();
        match self.body.and_then(|id| world.body(id)) {
            Some(body) => vector::stand(&mut thing, vector::between(self.was, vector::feet(body), fraction)),
            None if self.state == State::Dead => vector::stand(&mut thing, self.was),
            None => thing.solid |= self.health.is_some(),
        }
        let flashes = self.since_hit < FLASH_TICKS && self.role.kind.blood.is_none();
        (thing.heading, thing.flash) = (self.heading, flashes.then_some(FLASH));
        self.pose(&mut thing);
        effects::show(world, self.id, thing);
    }

    fn pose(&self, thing: &mut Thing) {
        let [walk, attack, pain, death, gibs] =
            self.role.kind.poses().map(|pose| pose.as_ref().filter(|_| self.has_poses));
        let attack = self.weapon().and_then(|it| it.attack.as_ref()).filter(|_| self.has_poses).or(attack);
        let (death, span) = (gibs.filter(|_| self.is_gibbed).or(death), ticks(self.role.kind.dying).max(1));
        let (dying, wind_up) = (self.age.min(span), self.wind_up());
        // In a burst, the last two frames take turns.
        let is_reloading = self.weapon().is_some_and(|it| self.shots < it.burst)
            && self.shots > 0
            && self.age > self.shot_age(self.shots - 1).midpoint(self.shot_age(self.shots));
        let last = |pose: Option<&crate::Texture>| pose.map_or(0, |pose| pose.sheet().frames - 1);
        let (sprite, frame) = match self.state {
            State::Attacking if self.age >= wind_up => {
                (attack, Some(last(attack).saturating_sub(is_reloading.into())))
            }
            State::Attacking => (attack, Some(last(attack) * self.age / wind_up)),
            State::Flinching => (pain, Some(0)),
            State::Dead => {
                (death, Some((u64::from(last(death)) * u64::from(dying) / u64::from(span)) as u32))
            }
            _ => (walk.filter(|_| self.walking), None),
        };
        match sprite {
            Some(sprite) => (thing.sprite, thing.frame) = (sprite.clone(), frame),
            None if self.role.kind.speed > 0.0 && !self.role.kind.flies && walk.is_none() => {
                thing.frame = (!self.walking).then_some(0)
            }
            None => {}
        }
        if self.state == State::Dead {
            thing.opacity *= match death {
                None => 1.0 - f64::from(dying) / f64::from(span),
                Some(_) => f64::from(self.role.kind.corpse || self.age < span + span / (last(death) + 1)),
            };
            // A corpse is scenery.
            (thing.kind, thing.over_walls) = (String::new(), true);
        }
    }
}
