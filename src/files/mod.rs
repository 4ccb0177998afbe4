//! The one way to a file's bytes, text or pixels, and the one safe way to write.

mod assets;
mod dds;
mod decode;
mod draft;
mod encode;
mod memory;
mod path;
mod program;
mod radiance;
mod text;
pub mod tone;
pub mod wad;
mod xpm;
pub mod zip;

pub use assets::Assets;
pub use decode::{FORMATS, Footage, decode_image, is_image_name};
pub use draft::Draft;
#[cfg(feature = "game")]
pub(crate) use draft::unwritable;
pub use encode::encode_image;
pub use memory::Bytes;
#[cfg(feature = "game")]
pub use path::inner_path;
pub use path::on_disk;
pub use program::zip_in_program;
pub use text::Text;
