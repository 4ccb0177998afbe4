//! What moves in a world, in fixed ticks, and what rays meet there.
//!
//! Only IEEE arithmetic is used, so the same inputs give the same world on every platform.

mod lifts;
mod movers;
mod obstacles;
mod probe;
mod push_walls;
mod slide;
mod usage;
mod walk;

pub use probe::{Hit, Probe, Target};
pub use usage::UseOutcome;

use crate::world::World;

impl World {
    /// The length of a tick, in seconds.
    pub const TICK: f64 = 1.0 / 60.0;

    /// Moves every door, lift, push wall and body by one tick, and advances the clock.
    ///
    /// The same calls give the same world on every platform. Each body is checked against every
    /// other, which suits hundreds of them and not tens of thousands.
    pub fn tick(&mut self) {
        self.terrain.set_blend(1.0);
        self.set_time(self.time() + Self::TICK);
        self.bodies.values_mut().for_each(|body| *body = body.tamed());
        movers::tick(self);
        walk::tick(self);
    }
}
