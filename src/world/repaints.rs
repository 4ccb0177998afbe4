//! Textures that are drawn with the pictures of others.

use super::state::World;
use crate::texture::Texture;

/// Each texture with the one that it shows, in the order of [`Texture::pictures_id`].
#[derive(Clone, Default)]
pub struct Repaints(pub Vec<(Texture, Texture)>);

impl Repaints {
    pub const NONE: &Self = &Self(Vec::new());

    fn place(&self, texture: &Texture) -> Result<usize, usize> {
        self.0.binary_search_by_key(&texture.pictures_id(), |(own, _)| own.pictures_id())
    }

    /// The texture whose pictures a texture shows.
    pub fn shown<'a>(&'a self, texture: &'a Texture) -> &'a Texture {
        self.place(texture).map_or(texture, |place| &self.0[place].1)
    }
}

impl World {
    /// Draws the pictures of `shown` wherever this world has `texture`, however that is placed. It
    /// bakes nothing, so it can be done on every frame. Repainting a texture with itself undoes it.
    ///
    /// Only drawing is affected. A sprite keeps its size, and a door or pane that was opaque stays so.
    ///
    /// ```
    /// use skycaster::{Cell, Frame, Map, Renderer, Texture, World};
    ///
    /// let (screen, mut map) = (Texture::from_color(0), Map::new(8, 8)?);
    /// map.set_cell(4, 2, Some(Cell::wall(screen.clone())))?;
    /// let (mut world, mut view) = (World::new(&map)?, Frame::new(64, 64)?);
    /// // On each frame, the monitor shows what a second camera sees.
    /// Renderer::new().render(&world, &skycaster::Camera::new(1.5, 6.5, 2.0), &mut view);
    /// world.repaint(&screen, &view.to_texture()?);
    /// # Ok::<(), skycaster::Error>(())
    /// ```
    pub fn repaint(&mut self, texture: &Texture, shown: &Texture) {
        let place = self.repaints.place(texture).inspect(|&place| drop(self.repaints.0.remove(place)));
        if texture != shown {
            self.repaints.0.insert(place.unwrap_or_else(|place| place), (texture.clone(), shown.clone()));
        }
    }
}
