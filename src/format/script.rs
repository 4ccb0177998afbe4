//! The texts that stand for a game in a recording, a saved game or a pack.

use super::native::game::Campaign;
use super::native::write::{self, Locator};
use crate::error::Result;
use crate::map::Map;
use crate::map::rules::Rules;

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
        let levels = campaign.levels.iter().map(|map| level_text(campaign, map, locator));
        Ok(Self { game, levels: levels.collect::<Result<_>>()? })
    }
}

pub fn level_text(campaign: &Campaign, map: &Map, locator: &dyn Locator) -> Result<String> {
    let own = if campaign.entries.is_empty() {
        Rules::clone(&map.rules)
    } else {
        map.rules.without(&campaign.rules)
    };
    map.text(&own, locator)
}
