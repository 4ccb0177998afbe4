//! What is shown over the view, and levels from above.
//!
//! Pictures are drawn into the frame. Words are captions, which a window has lettered into the
//! frame too, and a terminal prints as characters.

pub mod bar;
pub mod caption;
pub mod cells;
pub mod chart;
pub mod lettering;
pub mod minimap;
pub mod overlay;
mod pen;
pub mod pictures;
pub mod plan;
pub mod question;
pub mod seen;
