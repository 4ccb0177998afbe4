//! What a player chooses before a game is loaded.

use std::path::PathBuf;

/// How a game is loaded.
///
/// ```
/// use skycaster::game::{Game, LoadOptions};
///
/// let mut options = LoadOptions::default();
/// (options.no_monsters, options.only) = (true, Some("harbour".into()));
/// let game = Game::load_with(&Default::default(), "maps/episode/game.toml", &options)?;
/// assert!(game.levels().len() == 1 && game.level(0)?.things.iter().all(|thing| thing.kind != "enemy"));
/// # Ok::<(), skycaster::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct LoadOptions {
    /// Where a PWAD's missing textures, sprites and sounds come from. By default one that suits it is looked for.
    pub iwad: Option<PathBuf>,
    /// One of the game's skills, by its place from 1 or its name. The default is the middle one. In a game
    /// with none it is from 1 to 5, and says which of a WAD's things appear.
    pub skill: Option<String>,
    /// Leaves out every enemy.
    pub no_monsters: bool,
    /// Makes it a game of just this level, given by its place from 1 or its name. A WAD's others are not read.
    #[cfg_attr(not(feature = "game"), allow(dead_code))]
    pub only: Option<String>,
}
