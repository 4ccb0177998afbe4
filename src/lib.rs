//! A pure-software 2.5D raycaster.

#![warn(
    missing_docs,
    clippy::exhaustive_enums,
    clippy::exhaustive_structs,
    clippy::undocumented_unsafe_blocks
)]

mod color;
mod error;
mod files;
mod format;
mod limits;
mod map;
mod math;
mod sky;
mod texture;

pub use error::*;
pub use map::{Atmosphere, Cell, Light, Map, Start, Thing};
pub use math::Axis;
pub use sky::*;
pub use texture::{Sheet, Texture};
