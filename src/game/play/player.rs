//! The player: walking and looking.

use crate::{Body, BodyId, Camera, Result, Thing, World};

use super::input::{Button, Input};
use super::vector::{self, Point};
use crate::codec::record;
use crate::map::physique::{FASTEST, GRAVITY, Physique};
use crate::map::rules;
use crate::old_rules;
use crate::physics::Lodger;

/// The part of the way to the wished-for velocity that one tick covers.
const GRIP: f64 = 0.2;
const GRIP_IN_THE_AIR: f64 = 0.08;
/// The part of a step's height that the eye has yet to make up after each tick.
const EYE_LAG: f64 = 0.8;
/// How far the eye of the dead sinks, as a part of its height.
const SLUMP: f64 = 0.72;
/// In degrees. Pitch is a shear, which looks wrong beyond this.
const STEEPEST_LOOK: f64 = 50.0;
/// The units from one footfall to the next.
const PACE: f64 = 1.2;

#[derive(Clone)]
pub struct Player {
    pub body: BodyId,
    /// Where it started.
    pub first_feet: Point,
    /// Up to 1 just after a wound, by how bad that was, and fading to 0.
    pub pain: f64,
    /// 1 just after a pickup, fading to 0.
    pub gleam: f64,
    /// The heading, pitch and field of view. Its position is not kept up.
    look: Camera,
    /// Before and after the last tick.
    gait: [Gait; 2],
    /// How far the eye is below its place above the feet.
    sag: f64,
    /// The feet's height after the last tick, if they were on the ground.
    footing: Option<f64>,
}

/// What is drawn between two ticks.
#[derive(Clone, Copy)]
struct Gait {
    eye: Point,
    /// Units walked.
    stride: f64,
    /// From 0 at rest to 1 at a walk or more.
    pace: f64,
}

record!(Player { body, first_feet, pain, gleam, look, gait, sag, footing });
record!(Gait { eye, stride, pace });

impl Player {
    pub fn spawn(world: &mut World, start: &Camera, jostles: bool) -> Result<Self> {
        let home = world.start_camera();
        let body = room_near(world, start).or_else(|| room_near(world, &home));
        let body = body.unwrap_or(world.start_body());
        let gait = Gait { eye: [body.x, body.y, body.z + world.eye_height()], stride: 0.0, pace: 0.0 };
        Ok(Self {
            body: world.add_body(Body { jostles, reports_touches: false, ..body })?,
            first_feet: vector::feet(&body),
            pain: 0.0,
            gleam: 0.0,
            look: *start,
            gait: [gait; 2],
            sag: 0.0,
            footing: None,
        })
    }

    pub fn in_world<'w>(&self, world: &'w World) -> &'w Body {
        world.body(self.body).expect("the player's body is never removed")
    }

    /// Where the rules take the eye to be.
    pub fn pose(&self, world: &World) -> Camera {
        let body = self.in_world(world);
        self.looking_from([body.x, body.y, body.z + world.eye_height()])
    }

    /// Where the eye is drawn: between two ticks, and eased over steps.
    pub fn view(&self, fraction: f64) -> Camera {
        self.looking_from(vector::between(self.gait[0].eye, self.gait[1].eye, fraction))
    }

    fn looking_from(&self, eye: Point) -> Camera {
        let mut camera = self.look;
        [camera.x, camera.y, camera.z] = eye;
        camera
    }

    /// The stride and the pace between two ticks, which sway the weapon.
    pub fn sway(&self, fraction: f64) -> (f64, f64) {
        let [before, after] = self.gait;
        (before.stride + (after.stride - before.stride) * fraction, after.pace)
    }

    pub fn feet(&self, world: &World) -> Point {
        vector::feet(self.in_world(world))
    }

    pub fn contains(&self, world: &World, [x, y, z]: Point) -> bool {
        let body = self.in_world(world);
        (x - body.x).abs().max((y - body.y).abs()) < body.radius
            && (body.z..body.z + body.height).contains(&z)
    }

    /// Stands it still at a point, or as near to that as there is room.
    pub fn teleport(&mut self, world: &mut World, [x, y, z]: Point, heading: Option<f64>) {
        let arrival = room_near(world, &Camera::new(x, y, z + world.eye_height()))
            .unwrap_or(Body::of(&world.physique(), [x, y, z]));
        world
            .body_mut(self.body)
            .into_iter()
            .for_each(|body| *body = Body { jostles: body.jostles, ..arrival });
        let gait =
            Gait { eye: [arrival.x, arrival.y, arrival.z + world.eye_height()], pace: 0.0, ..self.gait[1] };
        (self.gait, self.sag, self.footing) = ([gait; 2], 0.0, None);
        self.look.heading = heading.map_or(self.look.heading, |heading| heading.rem_euclid(360.0));
    }

    /// Turns a camera as the player would turn. A pitch that starts too steep can only ease.
    pub fn turn(camera: &mut Camera, [turn, look]: [f64; 2]) {
        let steepest = STEEPEST_LOOK.max(camera.pitch.abs());
        camera.heading = (camera.heading + turn).rem_euclid(360.0);
        camera.pitch = (camera.pitch + look).clamp(-steepest, steepest);
    }

    /// Applies the input, before the world moves. `haste` multiplies its speed.
    pub fn steer(&mut self, world: &mut World, input: Input, rules: &rules::Player, haste: f64) {
        Self::turn(&mut self.look, input.degrees());
        let (ahead, aside) =
            (input.axis(Button::Forward, Button::Back), input.axis(Button::Right, Button::Left));
        let Physique { walk, run, .. } = world.physique();
        let speed = (haste * if input.has(Button::Run) { run } else { walk }).min(FASTEST);
        let speed = speed / (ahead * ahead + aside * aside).sqrt().max(1.0);
        let [east, south] = self.look.forward();
        let wish = [east * ahead - south * aside, south * ahead + east * aside];
        let Some(body) = world.body_mut(self.body) else { return };
        let grips = rules.momentum.map_or([GRIP, GRIP_IN_THE_AIR], |seconds| {
            let grip = 1.0 - libm::exp(-World::TICK / seconds);
            [grip, grip * GRIP_IN_THE_AIR / GRIP]
        });
        let grip = grips[usize::from(!body.on_ground())];
        for (velocity, wish) in body.velocity.iter_mut().zip(wish) {
            *velocity += (wish * speed - *velocity) * grip;
            if velocity.abs() < 1e-3 && wish == 0.0 {
                *velocity = 0.0;
            }
        }
        // The world has its own gravity. Under more, a jump starts faster and so is as high.
        if !body.on_ground() {
            body.velocity[2] -= (rules.gravity - GRAVITY) * World::TICK;
        } else if input.has(Button::Jump) && body.jump_height > 0.0 {
            body.jump();
            body.velocity[2] *= (rules.gravity / GRAVITY).sqrt();
        }
    }

    /// Brings the eye along, after the world has moved, and says whether a foot has fallen.
    pub fn follow(&mut self, world: &World, is_dead: bool) -> bool {
        let (body, before) = (self.in_world(world), self.gait[1]);
        let footing = body.on_ground().then_some(body.z);
        let climbed = footing.zip(self.footing).map_or(0.0, |(now, then)| now - then);
        let slump = SLUMP * world.eye_height();
        let rest = if is_dead { slump } else { 0.0 };
        let headroom = (body.height - world.eye_height()).max(0.0);
        self.sag = (rest + (self.sag + climbed - rest) * EYE_LAG).clamp(-headroom, slump);
        self.footing = footing;
        let eye = [body.x, body.y, body.z + world.eye_height() - self.sag];
        let walked = footing.map_or(0.0, |_| libm::hypot(eye[0] - before.eye[0], eye[1] - before.eye[1]));
        let pace = before.pace
            + ((walked / World::TICK / world.physique().walk.max(0.01)).min(1.0) - before.pace) * GRIP;
        self.gait = [before, Gait { eye, stride: before.stride + walked, pace }];
        self.pain = (self.pain - 0.04).max(0.0);
        self.gleam = (self.gleam - 0.06).max(0.0);
        (before.stride / PACE).floor() != (self.gait[1].stride / PACE).floor()
    }

    /// Even a scratch shows for a moment, and blows that come together add up.
    pub fn wince(&mut self, damage: u32) {
        self.pain = (self.pain.max(0.4) + f64::from(damage) / 75.0).min(1.0);
    }

    /// Whether a thing is within `reach`, level with the body, and not behind a wall, a door or a pane.
    pub fn touches(&self, world: &World, thing: &Thing, reach: f64) -> bool {
        let body = self.in_world(world);
        let reach = reach + world.physique().girth();
        let reach = if thing.solid { reach.max(thing.radius + body.radius + 0.1) } else { reach };
        if (thing.x - body.x).abs().max((thing.y - body.y).abs()) > reach {
            return false;
        }
        let [x, y, z] = vector::base(world, thing);
        let (low, high) = (z.max(body.z), (z + thing.height).min(body.z + body.height));
        let (from, to) = (vector::chest(body), [x, y, z.max(high - 0.01)]);
        low < high + 0.1 && vector::in_sight(world, from, to) && world.is_at_hand(from, to)
    }
}

/// The player's body under a camera that is over the grid, or in the nearest room.
fn room_near(world: &World, camera: &Camera) -> Option<Body> {
    if !world.edition().makes_room() {
        return old_rules::placing::room_near(world, camera);
    }
    let Camera { x, y, z, .. } = *camera;
    let lodger = Lodger::new(world, world.start_body().at([x, y, z - world.eye_height()]));
    let is_over = (0.0..=world.width() as f64).contains(&x) && (0.0..=world.height() as f64).contains(&y);
    is_over.then(|| lodger.room(world)).flatten().map(|room| lodger.body.at(room.feet))
}
