//! The one way to a file's bytes, text or pixels, and the one safe way to write.

mod assets;
mod dds;
mod decode;
mod draft;
mod encode;
mod path;
pub mod tone;
mod xpm;
mod zip;

pub use assets::{Assets, Text};
pub use decode::{FORMATS, Footage, is_image_name};
pub use draft::Draft;
pub use encode::encode_image;
