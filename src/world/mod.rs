//! A level in motion: a map compiled to solids, with its things, bodies and baked light.

mod ambient;
mod baking;
mod bodies;
pub(crate) mod body;
pub(crate) mod compile;
pub(crate) mod crowd;
mod edit;
mod event;
mod ids;
pub(crate) mod illumination;
pub(crate) mod leaf;
pub(crate) mod lightmaps;
mod lights;
pub(crate) mod mover;
mod plan;
pub(crate) mod plot;
mod plots;
pub(crate) mod pyramid;
mod remodel;
pub(crate) mod repaints;
mod snapshot;
pub(crate) mod solid;
mod state;
pub(crate) mod terrain;
pub(crate) mod things;
pub(crate) mod trace;

pub use body::{Body, BodyId};
pub use event::{Event, Target};
pub use ids::{LightId, ThingId};
pub use mover::MoverId;
pub use state::World;
