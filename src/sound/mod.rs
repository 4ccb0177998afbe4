//! Sounds: files in, stereo samples out. Nothing here knows a device.

mod clip;
#[cfg(feature = "game")]
mod decode;
#[cfg(feature = "game")]
pub mod mixer;
#[cfg(feature = "game")]
mod resample;

pub use clip::{Origin, Sound};
