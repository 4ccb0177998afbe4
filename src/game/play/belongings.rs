//! What the player takes from one level to the next.

use super::inventory::Inventory;
use crate::game::loaded::Game;
use crate::map::value::Items;
use crate::old_rules::Edition;

#[derive(Clone)]
pub struct Belongings {
    pub inventory: Inventory,
    /// The name of the one in hand.
    pub weapon: String,
    pub dues: Vec<Due>,
}

/// A `give` or a `take` that a trigger was still waiting to do when its level ended.
#[derive(Clone)]
pub struct Due {
    /// Counted from the start of the level that is now being played.
    pub tick: u32,
    pub is_given: bool,
    pub items: Items,
}

impl Belongings {
    /// Those with which a game starts at a level. `version` is that of the rules.
    pub fn first(game: &Game, number: usize, version: u32) -> Self {
        let rules = game.rules(number);
        let weapon = rules.player.weapon.clone().unwrap_or_default();
        Self { inventory: Inventory::new(&rules, Edition(version)), weapon, dues: Vec::new() }
    }
}
