//! The texts that stand for a game in a recording, a saved game or a pack.

use super::native::write::{self, Locator};
use crate::error::Result;
use crate::map::Map;
use crate::map::campaign::Campaign;

/// A game in native text alone. Paths lead from one folder.
#[derive(Clone, Default, PartialEq)]
pub struct Script {
    /// A lone map has none.
    pub game: Option<String>,
    pub levels: Vec<String>,
}

impl Script {
    pub fn new(campaign: &Campaign, locator: &dyn Locator) -> Result<Self> {
        let game =
            (!campaign.entries.is_empty()).then(|| write::game::text(campaign, locator)).transpose()?;
        let levels = campaign.levels.iter().map(|map| level_text(map, locator));
        Ok(Self { game, levels: levels.collect::<Result<_>>()? })
    }
}

/// A level as its game reads it, without the rules that it has from that.
pub fn level_text(map: &Map, locator: &dyn Locator) -> Result<String> {
    map.text(None, locator)
}
