//! A level as plain data, whatever file it came from.

mod action;
#[cfg(feature = "game")]
pub(crate) mod campaign;
mod cell;
mod cell_key;
mod cells;
pub(crate) mod choice;
pub(crate) mod face;
mod fields;
pub(crate) mod form;
pub(crate) mod key;
mod level;
mod light;
mod looks;
pub(crate) mod moves;
#[cfg(feature = "game")]
pub(crate) mod peace;
pub(crate) mod physique;
mod places;
pub(crate) mod rules;
mod shape;
pub(crate) mod skill;
mod slope;
pub(crate) mod sort;
mod stored;
pub(crate) mod storey;
mod thing;
pub(crate) mod trigger;
pub(crate) mod value;
mod wave;

pub(crate) use cell::Placing;
pub use cell::{Cell, CellKey};
pub(crate) use cells::{Cells, Storey};
pub use level::{Map, Start};
pub(crate) use light::Name;
pub use light::{Atmosphere, Light};
pub use moves::Opens;
pub use shape::{Facade, Shape};
pub use slope::Slope;
pub(crate) use thing::Billboard;
pub use thing::Thing;
pub use wave::Wave;
