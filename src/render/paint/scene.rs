//! What all the painting of one frame shares.

use super::light::LightCache;
use super::sky::SkyView;
use crate::map::Thing;
use crate::render::kernel::Loops;
use crate::render::kernel::shade::Fog;
use crate::render::kernel::span::Buffers;
use crate::render::view::View;
use crate::texture::Texture;
use crate::texture::mips::{Mip, Mips};
use crate::world::World;
use crate::world::repaints::Repaints;

/// How surfaces look in one frame.
pub struct Scene<'a, 'w> {
    pub view: &'a View,
    pub backdrop: SkyView<'a, 'w>,
    pub loops: &'a dyn Loops,
    /// The world whose light counts, unless textures are drawn as they are.
    pub lit_by: Option<&'w World>,
    pub repaints: &'w Repaints,
    pub fog: Fog,
    /// In seconds.
    pub time: f64,
    pub mipmaps: bool,
}

/// One thread's working memory.
pub struct Scratch {
    pub lights: LightCache,
    pub buffers: Box<Buffers>,
    /// The knots of a band's clouds.
    pub clouds: Vec<u32>,
    /// A row of water, before it is laid over the frame.
    pub water: Vec<u32>,
    /// Part of a row of depths, and of labels.
    pub marks: [Vec<u32>; 2],
}

impl Default for Scratch {
    fn default() -> Self {
        let (lights, clouds, water, marks) = Default::default();
        Self { lights, buffers: bytemuck::zeroed_box(), clouds, water, marks }
    }
}

impl<'w> Scene<'_, 'w> {
    /// A texture as it is now.
    pub fn picture(&self, texture: &'w Texture) -> &'w Mips {
        let texture = self.repaints.shown(texture);
        texture.picture(texture.frame_at(self.time), 0)
    }

    /// A thing as it is now, from the eye's side.
    pub fn picture_of(&self, thing: &'w Thing) -> &'w Mips {
        let sprite = self.repaints.shown(&thing.sprite);
        sprite.picture(
            thing.frame.unwrap_or(sprite.frame_at(self.time)),
            thing.facing_from(self.view.eye[0], self.view.eye[1]),
        )
    }

    /// The levels of a picture that may be chosen.
    pub fn mips<'t>(&self, picture: &'t Mips) -> &'t [Mip] {
        if self.mipmaps { &picture.levels } else { &picture.levels[..1] }
    }
}
