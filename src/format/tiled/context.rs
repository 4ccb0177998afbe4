//! What reading any part of a Tiled map needs.

use super::layers::Projection;
use super::tilesets::{Gid, Tilesets};
use crate::format::native::rules::book::Book;
use crate::format::native::textures::Textures;
use crate::format::report::Report;
use crate::texture::Texture;

pub struct Context<'a> {
    pub report: &'a Report<'a>,
    pub projection: Projection,
    pub tilesets: Tilesets<'a>,
    /// Those that properties name, and the images of the tiles too.
    pub textures: Textures<'a>,
    pub book: Book,
}

impl Context<'_> {
    pub fn picture(&mut self, gid: Gid) -> Texture {
        self.tilesets.texture(gid, &mut self.textures.images)
    }
}
