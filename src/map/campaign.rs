//! A whole game as plain data.

use std::sync::Arc;

use super::Map;
use super::rules::{Rules, Screen};

/// The levels of a game, and what is shown around them.
#[derive(Clone, Debug, Default)]
pub struct Campaign {
    pub name: String,
    pub title: Option<Screen>,
    pub ending: Option<Screen>,
    /// As `levels` has them. A lone map has none.
    pub entries: Vec<String>,
    /// The game file's own, which each level also has.
    pub rules: Rules,
    pub levels: Vec<Map>,
}

impl Campaign {
    /// Changes the game's rules, and each level's own over those.
    pub fn revise(&mut self, change: impl Fn(&mut Rules)) {
        change(&mut self.rules);
        let game = Arc::new(self.rules.clone());
        for map in &mut self.levels {
            let mut own = map.rules.own();
            change(&mut own);
            if map.rules.game.is_some() {
                let triggers = [&game.triggers[..], &own.triggers].concat();
                let (player, has_tables) = (game.player.clone(), map.rules.has_tables);
                own = Rules { triggers, player, has_tables, game: Some(game.clone()), ..own.over(&game) };
                (own.skills, own.face) = (game.skills.clone(), game.face.clone());
            }
            map.rules = own.into();
        }
    }
}
