//! From a world to pixels. Drawing cannot fail, and reads no clock and no file.
//!
//! `passes` is a frame from start to end. `cast` finds the visible surfaces, `paint` works out
//! their texels and light, and `kernel` holds the loops that write pixels. On request, `marks`
//! writes the same surfaces' depths and labels.

mod bake;
mod cast;
mod gbuffer;
mod identify;
mod kernel;
mod marks;
mod paint;
mod passes;
mod recycle;
mod renderer;
mod view;
mod workers;

pub use gbuffer::GBuffer;
pub use kernel::Kernel;
pub use renderer::{Renderer, Settings};
