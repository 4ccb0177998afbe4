//! What moves in a world, in fixed ticks, and what rays meet there.
//!
//! Only IEEE arithmetic is used, so the same inputs give the same world on every platform.

mod doors;
mod obstacles;
mod probe;
mod walk;

pub use doors::Use;
pub use probe::{Hit, Probe, Target};

use crate::world::World;
use crate::world::terrain::Terrain;

impl World {
    /// The length of a tick, in seconds.
    pub const TICK: f64 = 1.0 / 60.0;

    /// Moves every door, lift, push wall and body by one tick, and advances the clock.
    pub fn tick(&mut self) {
        self.blend = Terrain::NOW;
        self.set_time(self.time() + Self::TICK);
        self.bodies.values_mut().for_each(|body| *body = body.tamed());
        doors::tick(self);
        walk::tick(self);
    }
}
