//! Textures that are drawn with the pictures of others.

use crate::texture::Texture;

/// Each texture with the one that it shows, in the order of [`Texture::pictures_id`].
#[derive(Clone, Default)]
pub struct Repaints(pub Vec<(Texture, Texture)>);

impl Repaints {
    pub const NONE: &Self = &Self(Vec::new());

    fn place(&self, texture: &Texture) -> Result<usize, usize> {
        self.0.binary_search_by_key(&texture.pictures_id(), |(own, _)| own.pictures_id())
    }

    pub fn set(&mut self, texture: &Texture, shown: &Texture) {
        let place = self.place(texture).inspect(|&place| drop(self.0.remove(place)));
        if texture != shown {
            self.0.insert(place.unwrap_or_else(|place| place), (texture.clone(), shown.clone()));
        }
    }

    /// The texture whose pictures a texture shows.
    pub fn shown<'a>(&'a self, texture: &'a Texture) -> &'a Texture {
        self.place(texture).map_or(texture, |place| &self.0[place].1)
    }
}
