//! From a map's grids and shapes to plots of solids.
//!
//! [`coverage`] lists what lies over each cell, [`bsp`] cuts a cell along the outlines in it,
//! [`blueprint`] says what each storey has at a point, and [`compiler`] piles that up.

pub mod blueprint;
pub mod bsp;
pub mod compiler;
pub mod coverage;
pub mod fault;
mod lines;
mod sloping;
pub mod survey;
mod trims;
