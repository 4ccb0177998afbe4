//! The built-in sprites that the game brings to a level.

use skycaster::Texture;

pub fn art(name: &'static str) -> Texture {
    Texture::builtin(name).expect("the game names only built-in art")
}
