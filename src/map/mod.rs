//! A level as plain data, whatever file it came from.

mod cell;
mod cells;
mod key;
mod level;
mod light;
mod places;
pub(crate) mod rules;
mod shape;
mod stored;
pub(crate) mod storey;
mod thing;
pub(crate) mod trigger;

pub use cell::Cell;
pub(crate) use cell::Placing;
pub(crate) use cells::{Cells, Storey};
pub use key::CellKey;
pub use level::{Map, Start};
pub(crate) use light::Name;
pub use light::{Atmosphere, Light};
pub use shape::Shape;
pub use thing::Thing;
