//! What all the painting of one frame shares.

use super::light::{LightCache, Lighting};
use crate::render::kernel::Loops;
use crate::render::kernel::shade::Shade;
use crate::render::kernel::span::Buffers;
use crate::render::view::View;
use crate::texture::Texture;
use crate::texture::mips::{Mip, Mips};

/// How a world's surfaces look in one frame.
#[derive(Clone, Copy)]
pub struct Scene<'a, 'w> {
    pub view: &'a View,
    pub loops: &'a dyn Loops,
    pub lighting: Lighting<'w>,
    /// In seconds.
    pub time: f64,
    pub mipmaps: bool,
}

/// One thread's working memory.
#[derive(Default)]
pub struct Scratch {
    pub lights: LightCache,
    pub buffers: Box<Buffers>,
    pub knots: Vec<Shade>,
}

impl Scene<'_, '_> {
    /// A texture as it is now.
    pub fn picture<'t>(&self, texture: &'t Texture) -> &'t Mips {
        texture.picture(texture.frame_at(self.time), 0)
    }

    /// The mip level for pixels that cover `texels` full-size texels.
    pub fn level(&self, picture: &Mips, texels: f64) -> Mip {
        picture.level_for(if self.mipmaps { texels.abs() } else { 0.0 })
    }
}
