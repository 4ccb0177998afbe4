//! The one enemy. It sleeps until it sees the player, then chases and throws fireballs.

use skycaster::{Body, BodyId, Target, Thing, ThingId, World};

use super::dice::Dice;
use super::vector::{self, Point};
use super::{art, effects};

const SHOTS_TO_KILL: u32 = 3;
/// In units a second.
const SPEED: f64 = 1.3;
/// In units: how far a sleeper sees, how far a hunter does, and how near it comes.
const WAKING_RANGE: f64 = 10.0;
const HUNTING_RANGE: f64 = 18.0;
const NEAREST: f64 = 1.5;
/// The deepest drop that it walks down, in units.
const STEP: f64 = 0.4;
/// It looks about, and picks a way, once in so many ticks.
const THINKING_TICKS: u32 = 15;
const WIND_UP_TICKS: u32 = 26;
const ATTACK_TICKS: u32 = 42;
const FLINCH_TICKS: u32 = 12;
const DYING_TICKS: u32 = 36;
/// The least and most ticks between attacks.
const PAUSE: (u32, u32) = (60, 150);

#[derive(Clone, Copy, PartialEq)]
enum State {
    Asleep,
    Chasing,
    Attacking,
    Flinching,
    Dead,
}

pub struct Enemy {
    id: ThingId,
    /// As the map drew it.
    thing: Thing,
    /// Sleepers and the dead have none.
    body: Option<BodyId>,
    state: State,
    /// Ticks spent in this state.
    age: u32,
    wounds: u32,
    heading: f64,
    walking: bool,
    /// Where the player was last seen.
    quarry: Point,
    /// Ticks until it may attack.
    pause: u32,
    /// The feet before the last tick; for the dead, where they lie.
    was: Point,
}

impl Enemy {
    /// A sleeper is only a solid thing, which costs a tick nothing. It gets a body when it wakes.
    pub fn asleep(world: &mut World, id: ThingId) -> Option<Self> {
        let thing = world.thing(id)?.clone();
        let (was, heading) = (vector::base(world, &thing), thing.heading);
        let mut sleeper = thing.clone();
        (sleeper.solid, sleeper.frame) = (true, Some(0));
        effects::show(world, id, sleeper);
        let state = State::Asleep;
        Some(Self {
            id,
            thing,
            body: None,
            state,
            age: 0,
            wounds: 0,
            heading,
            walking: false,
            quarry: was,
            pause: 0,
            was,
        })
    }

    /// What a shot that hits it meets. The dead cannot be hit.
    pub fn target(&self) -> Option<Target> {
        if self.state == State::Asleep { Some(Target::Thing(self.id)) } else { self.body.map(Target::Body) }
    }

    /// The room that it takes up, unless it is dead.
    pub fn shape(&self, world: &World) -> Option<Body> {
        if self.state != State::Asleep {
            return world.body(self.body?).copied();
        }
        let [x, y, z] = vector::base(world, &self.thing);
        let mut body = Body::new(x, y, z);
        body.reports_touches = false;
        (body.radius, body.height) = (self.thing.radius, 0.9 * self.thing.height.max(0.1));
        Some(body)
    }

    fn wake(&mut self, world: &mut World) {
        if let Some(body) = self.shape(world).filter(|_| self.state == State::Asleep) {
            self.thing.solid = false;
            effects::show(world, self.id, self.thing.clone());
            (self.body, self.was) = (world.add_body(body).ok(), vector::feet(&body));
            self.enter(State::Chasing);
        }
    }

    fn enter(&mut self, state: State) {
        (self.state, self.age, self.walking) = (state, 0, false);
    }

    pub fn wound(&mut self, world: &mut World, shooter: Point) {
        self.wake(world);
        self.wounds += 1;
        self.quarry = shooter;
        self.enter(State::Flinching);
        if let Some(body) = self.body.take_if(|_| self.wounds == SHOTS_TO_KILL) {
            world.remove_body(body);
            self.enter(State::Dead);
        }
    }

    /// Decides this tick's move. If it throws a fireball, gives from where and at what.
    pub fn think(
        &mut self,
        world: &mut World,
        prey: Option<Point>,
        dice: &mut Dice,
    ) -> Option<(Point, Point)> {
        self.age = self.age.saturating_add(1);
        self.pause = self.pause.saturating_sub(1);
        let Some(body) = self.shape(world) else {
            // A corpse rides a lift, and falls if it died in the air.
            let [x, y, z] = self.was;
            self.was[2] = world.rest_height(x, y, z).map_or(z, |ground| ground.max(z - 0.1));
            return None;
        };
        self.was = vector::feet(&body);
        let chest = vector::chest(&body);
        let throws = self.decide(world, &body, prey, dice);
        self.walking = self.walking && can_step(world, &body, self.heading);
        let [east, south, _] =
            vector::ahead(self.heading).map(|part| if self.walking { part * SPEED } else { 0.0 });
        world.body_mut(self.body?)?.velocity[..2].copy_from_slice(&[east, south]);
        throws.then_some((chest, self.quarry))
    }

    /// Moves between states, and says whether a fireball leaves now.
    fn decide(&mut self, world: &mut World, body: &Body, prey: Option<Point>, dice: &mut Dice) -> bool {
        let eyes = [body.x, body.y, body.z + 0.9 * body.height];
        let seen = |range| {
            prey.filter(|&prey| vector::distance(eyes, prey) < range && vector::in_sight(world, eyes, prey))
        };
        let thinking = self.age % THINKING_TICKS == 1;
        match self.state {
            State::Asleep if thinking && seen(WAKING_RANGE).is_some() => {
                self.pause = PAUSE.0 / 2 + dice.roll(PAUSE.0);
                self.wake(world);
            }
            State::Chasing if thinking => {
                let seen = seen(HUNTING_RANGE);
                self.quarry = seen.unwrap_or(self.quarry);
                if seen.is_some() && self.pause == 0 {
                    self.heading = vector::bearing(self.was, self.quarry);
                    self.enter(State::Attacking);
                } else {
                    self.pick_a_way(world, body, if seen.is_some() { NEAREST } else { 0.3 }, dice);
                }
            }
            State::Attacking if self.age == WIND_UP_TICKS => {
                self.quarry = seen(HUNTING_RANGE).unwrap_or(self.quarry);
                self.heading = vector::bearing(self.was, self.quarry);
                self.pause = PAUSE.0 + dice.roll(PAUSE.1 - PAUSE.0);
                return true;
            }
            State::Attacking if self.age == ATTACK_TICKS => self.enter(State::Chasing),
            State::Flinching if self.age == FLINCH_TICKS => self.enter(State::Chasing),
            _ => {}
        }
        false
    }

    /// Heads for the quarry until it is within `near`, weaving a little and veering round what is in the way.
    fn pick_a_way(&mut self, world: &World, body: &Body, near: f64, dice: &mut Dice) {
        let straight = vector::bearing(self.was, self.quarry);
        let weave = f64::from(dice.roll(51)) - 25.0;
        // Veering to the side that it already leans to takes it round an obstacle, not to and fro.
        let side = if (self.heading - straight).rem_euclid(360.0) < 180.0 { 1.0 } else { -1.0 };
        let ways =
            [weave, 0.0, 45.0 * side, 90.0 * side, -45.0 * side, -90.0 * side].map(|veer| straight + veer);
        let far = libm::hypot(self.quarry[0] - body.x, self.quarry[1] - body.y) > near;
        let way = ways.into_iter().find(|&heading| far && can_step(world, body, heading));
        (self.heading, self.walking) = (way.unwrap_or(straight), way.is_some());
    }

    pub fn stage(&self, world: &mut World, fraction: f64) {
        if self.state == State::Asleep {
            return;
        }
        let mut thing = self.thing.clone();
        let now = self.body.and_then(|id| world.body(id)).map_or(self.was, vector::feet);
        vector::stand(&mut thing, vector::between(self.was, now, fraction));
        thing.heading = self.heading;
        thing.frame = (!self.walking).then_some(0);
        self.pose(&mut thing);
        if self.state == State::Dead {
            // A corpse is scenery, which keeps it off the minimap.
            thing.kind.clear();
            thing.over_walls = true;
        }
        effects::show(world, self.id, thing);
    }

    /// Only the imp has pictures for attacking and dying. Any other sprite flickers and fades.
    fn pose(&self, thing: &mut Thing) {
        let dying = self.age.min(DYING_TICKS);
        let (sprite, frame, opacity) = match self.state {
            State::Asleep | State::Chasing => return,
            State::Attacking => ("imp-attack", u32::from(self.age >= WIND_UP_TICKS), 1.0),
            State::Flinching => ("imp-death", 0, 0.5),
            State::Dead => {
                ("imp-death", 1 + 4 * dying / DYING_TICKS, 1.0 - f64::from(dying) / f64::from(DYING_TICKS))
            }
        };
        if thing.sprite == art("imp") {
            (thing.sprite, thing.frame) = (art(sprite), Some(frame));
        } else {
            thing.opacity *= opacity;
        }
    }
}

/// Whether there is safe ground just ahead: no wall, cliff or lava.
fn can_step(world: &World, body: &Body, heading: f64) -> bool {
    let [x, y, z] = vector::advanced(vector::feet(body), vector::ahead(heading), body.radius + 0.15);
    let ground = world.rest_height(x, y, z).filter(|ground| (ground - z).abs() <= STEP);
    ground.is_some_and(|ground| {
        !vector::in_lava(world, [x, y, ground]) || vector::in_lava(world, vector::feet(body))
    })
}
