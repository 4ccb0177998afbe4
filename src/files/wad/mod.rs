//! A WAD as a folder: its lumps, and the pictures and sounds that they make.

mod canvas;
mod directory;
mod escape;
mod library;
mod opened;
mod paths;
mod picture;
mod sound;
mod sprite;

pub use canvas::Work;
pub use directory::{Name, Wad, int16, int32};
pub use library::Library;
pub use opened::Wads;
pub use paths::Shelf;
pub use sprite::Sprite;
