//! Things that walk and fall.

use crate::error::check_range;
use crate::map::physique::{FASTEST, Physique, SLOPE};
use crate::{limits, math};

pub type BodyKey = crate::arena::ArenaKey<'b'>;

/// Names a body in the world that gave it out, and in clones of that world made since.
///
/// Once the body is removed, it names nothing. In any other world it may name any body, or none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BodyId(pub(crate) BodyKey);

/// An upright box that [`World::tick`](crate::World::tick) moves: it slides along walls, climbs steps,
/// falls, bumps into ceilings and rides lifts. It is not drawn, but a thing can
/// [ride](crate::World::ride) on it.
///
/// A tick brings any value that is out of range back into it.
///
/// ```
/// use skycaster::{Body, Map, World};
///
/// let mut world = World::new(&Map::new(4, 4)?)?;
/// let id = world.add_body(Body::new(1.5, 1.5, 2.0))?;
/// while world.body(id).is_some_and(|body| !body.on_ground()) {
///     world.tick();
/// }
/// assert_eq!(world.body(id).map(|body| body.z), Some(0.0));
/// # Ok::<(), skycaster::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Body {
    /// Its centre, in units east.
    pub x: f64,
    /// Its centre, in units south.
    pub y: f64,
    /// The height of its feet.
    pub z: f64,
    /// Units a second east, south and up, each at most 60. Gravity changes the last; the first
    /// two stay as you set them.
    pub velocity: [f64; 3],
    /// Half its width, from 0.01 to 4. The default is 0.2.
    pub radius: f64,
    /// From its feet to the top of its head, up to 256. The default is 0.7.
    pub height: f64,
    /// The highest step that it walks up, or follows down, up to 256. The default is [`Body::STEP`].
    pub step: f64,
    /// The steepest floor that it walks up, as a rise in each unit, from 0.1 to 2. The default is 1.
    pub slope: f64,
    /// How high it [jumps](Self::jump), up to 64. The default is 0.5, and 0 is not at all.
    pub jump_height: f64,
    /// Whether it edges away from the bodies that it overlaps, as it does by default. If not, it climbs on top of
    /// those that its middle is in.
    pub jostles: bool,
    /// Whether a tick tells what it has [touched](crate::Event::Touched), as it does by default.
    pub reports_touches: bool,
    pub(crate) on_ground: bool,
    /// The ticks until it next looks for room, having found none.
    pub(crate) wedged: u32,
}

impl Body {
    /// The highest step that a usual body walks up.
    pub const STEP: f64 = Physique::USUAL.step;

    /// A body of the usual player's size, at rest with its feet at (x, y, z). [`World::start_body`](crate::World::start_body)
    /// gives one of the size that a map asks for.
    pub fn new(x: f64, y: f64, z: f64) -> Self {
        Self::of(&Physique::USUAL, [x, y, z])
    }

    pub(crate) fn of(physique: &Physique, [x, y, z]: [f64; 3]) -> Self {
        Self {
            x,
            y,
            z,
            velocity: [0.0; 3],
            radius: physique.width / 2.0,
            height: physique.height,
            step: physique.step,
            slope: physique.slope,
            jump_height: physique.jump,
            jostles: true,
            reports_touches: true,
            on_ground: false,
            wedged: 0,
        }
    }

    /// Whether the last tick left it standing on something.
    pub fn on_ground(&self) -> bool {
        self.on_ground
    }

    /// Jumps, if it is on the ground.
    pub fn jump(&mut self) {
        if self.on_ground && self.jump_height > 0.0 {
            // Each tick's gravity takes 0.2 off the speed, so a speed of v rises (v² − 0.2 v) / 24. This one
            // rises a hundredth more than is asked, and so clears a ledge of just that height.
            self.velocity[2] = (1.0 + (25.0 + 2400.0 * self.jump_height.min(64.0)).sqrt()) / 10.0;
        }
    }

    /// The same body with its feet elsewhere.
    pub(crate) fn at(&self, [x, y, z]: [f64; 3]) -> Self {
        Self { x, y, z, ..*self }
    }

    pub(crate) fn feet(&self) -> [f64; 3] {
        [self.x, self.y, self.z]
    }

    pub(crate) fn check_size(&self) -> crate::Result<()> {
        check_range("radius", self.radius, limits::SOLID_RADIUS)?;
        check_range("height", self.height, limits::THING_HEIGHT)
    }

    /// The same body, with every value finite and in range.
    pub(crate) fn tamed(&self) -> Self {
        let usual = Self::new(0.0, 0.0, 0.0);
        let place = |at| math::tame(at, 0.0, limits::COORDINATE);
        Self {
            x: place(self.x),
            y: place(self.y),
            z: place(self.z),
            velocity: self.velocity.map(|speed| math::tame(speed, 0.0, -FASTEST..=FASTEST)),
            radius: math::tame(self.radius, usual.radius, limits::SOLID_RADIUS),
            height: math::tame(self.height, usual.height, limits::THING_HEIGHT),
            step: math::tame(self.step, usual.step, 0.0..=*limits::THING_HEIGHT.end()),
            slope: math::tame(self.slope, usual.slope, SLOPE),
            ..*self
        }
    }
}
