//! What moves in a world, in fixed ticks, and what rays meet there.
//!
//! Only IEEE arithmetic is used, so the same inputs give the same world on every platform.

mod control;
#[cfg(feature = "game")]
mod course;
mod currents;
pub(crate) mod forces;
pub(crate) mod lifts;
mod movers;
mod moves;
mod normal;
pub(crate) mod obstacles;
#[cfg(feature = "game")]
mod passage;
mod probe;
mod push_walls;
mod room;
mod shifting;
pub(crate) mod slide;
mod slopes;
pub(crate) mod tenants;
mod touches;
mod usage;
pub(crate) mod walk;

pub use control::{MoverKind, MoverState, Order};
pub use probe::{Hit, Probe};
pub use usage::UseOutcome;
#[cfg(feature = "game")]
pub(crate) use {
    course::Course,
    passage::Passage,
    room::Lodger,
    tenants::{Sleeper, Tenants},
};

use crate::world::World;

/// What a tick has done that only a game acts on.
#[cfg_attr(not(feature = "game"), allow(dead_code))]
pub(crate) struct Upshot {
    pub crushes: Vec<moves::Crush>,
    /// Whether a floor has carried a solid thing along.
    pub has_moved_solids: bool,
}

impl World {
    /// The length of a tick, in seconds.
    pub const TICK: f64 = 1.0 / 60.0;

    /// Moves every door, lift, push wall and body by one tick, and advances the clock.
    ///
    /// The same calls give the same world on every platform. [`events`](Self::events) tells what happened.
    pub fn tick(&mut self) {
        self.tick_among(&[]);
    }

    /// As `tick`, where moves wait for some sleepers as they do for bodies.
    pub(crate) fn tick_among(&mut self, sleepers: &[tenants::Sleeper]) -> Upshot {
        self.terrain.set_blend(1.0);
        self.set_time(self.time() + Self::TICK);
        self.events.clear();
        for key in self.bodies.all.keys() {
            self.bodies.all[key] = self.bodies.all[key].tamed();
        }
        self.bodies.file_all();
        self.things.riders.values_mut().for_each(|ride| ride.from = self.bodies.all[ride.body].feet());
        movers::tick(self);
        let crushes = moves::tick(self, sleepers);
        walk::tick(self);
        let has_moved_solids = currents::carry_things(self);
        self.place_riders(1.0);
        Upshot { crushes, has_moved_solids }
    }
}
