//! Surfaces in, pixels out. Nothing here decides what is visible, or knows what a cell holds.

mod clouds;
pub mod flat;
mod groups;
pub mod light;
pub mod list;
pub mod scene;
pub mod sky;
mod stars;
mod wall;
