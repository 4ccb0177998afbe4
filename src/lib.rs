//! A pure-software 2.5D raycaster.

#![warn(
    missing_docs,
    clippy::exhaustive_enums,
    clippy::exhaustive_structs,
    clippy::undocumented_unsafe_blocks
)]

mod camera;
mod color;
mod error;
mod files;
mod format;
mod frame;
mod grid;
mod limits;
mod map;
mod math;
mod physics;
mod render;
mod sky;
mod texture;
mod world;

pub use camera::Camera;
pub use error::*;
pub use frame::Frame;
pub use map::{Atmosphere, Cell, Light, Map, Start, Thing};
pub use math::Axis;
pub use physics::{Hit, Probe, Target, Use};
pub use render::{Kernel, Renderer, Settings};
pub use sky::*;
pub use texture::{Sheet, Texture};
pub use world::{Body, BodyId, LightId, ThingId, World};
