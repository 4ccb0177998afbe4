//! A WAD as a folder: its lumps, and the pictures and sounds that they make.

mod directory;
mod library;
mod paths;
mod picture;
mod sound;
mod sprite;

pub use directory::{Name, Wad, int16, int32};
pub use library::{Library, Work};
pub use paths::{Shelf, Wads};
pub use sprite::Sprite;
