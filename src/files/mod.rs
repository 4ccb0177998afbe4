//! The one way to a file's bytes, text or pixels, and the one safe way to write.

mod dds;
mod decode;
mod draft;
mod encode;
mod read;
pub mod tone;
mod xpm;

pub use decode::{FORMATS, Footage, image_size, is_image_name, read_footage, read_image, read_surfaces};
pub use draft::Draft;
pub use encode::encode_image;
pub use read::{Text, open_regular, read_bytes, read_text};
