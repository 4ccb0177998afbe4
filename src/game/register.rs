//! Which saved games are whose.

use super::loaded::Game;

/// The name of a game's save, which its title and its place set apart from any other's.
pub fn file_name(game: &Game) -> String {
    let stem = game.path.file_stem().unwrap_or_default().to_string_lossy();
    let title = if game.name().is_empty() { &stem } else { game.name() };
    let words = title.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
    let slug: String = words.collect::<Vec<_>>().join("-").to_lowercase().chars().take(32).collect();
    let mut crc = flate2::Crc::new();
    crc.update(game.assets.identity(&game.path).to_string_lossy().as_bytes());
    format!("{slug}-{:08x}.save", crc.sum())
}
