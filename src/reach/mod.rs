//! The search for what a player can reach, in a level of any format.
//!
//! A false alarm is worse than a miss, so the player is granted whatever the search cannot settle, and it
//! finds nothing in a level that would take too long. Only [`ground`] looks inside the world.

mod changes;
mod expanse;
mod explorer;
mod footing;
mod ground;
mod quest;
mod rooms;
pub(crate) mod start;
mod strokes;

pub use quest::lost;
pub use rooms::sealed_rooms;
