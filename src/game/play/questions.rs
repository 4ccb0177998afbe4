//! Questions, and the player's answers.
//!
//! A question's choices follow it in its own list, so a list that asks only has to jump.

use super::level::{Level, Running};
use crate::map::trigger::Action;

/// What the player is being asked.
pub struct Question<'a> {
    pub text: &'a str,
    /// In the order of the number keys.
    pub labels: Vec<&'a str>,
}

impl Level {
    /// The place among the running lists of the one that has been waiting longest for an answer.
    fn asker(&self) -> Option<usize> {
        let askers = self.wiring.running.iter().enumerate().filter(|(_, running)| running.is_asking);
        askers.min_by_key(|(_, running)| running.from).map(|(place, _)| place)
    }

    pub fn question(&self) -> Option<Question<'_>> {
        let Running { trigger, action, .. } = self.wiring.running[self.asker()?];
        let actions = &self.rules.triggers[trigger].actions;
        let Action::Ask(text) = actions.get(action)? else { return None };
        let label =
            |place: usize| if let Action::Choice(label) = &actions[place] { Some(&**label) } else { None };
        Some(Question { text, labels: Action::turns(actions, action + 1).filter_map(label).collect() })
    }

    /// Gives a number key, counted from 0, to the question if there is one, and says whether there is.
    pub(super) fn answer(&mut self, choice: usize) -> bool {
        let Some(running) = self.asker().map(|place| &mut self.wiring.running[place]) else { return false };
        let actions = &self.rules.triggers[running.trigger].actions;
        let chosen = Action::turns(actions, running.action.saturating_add(1)).nth(choice);
        if let Some(place) = chosen.filter(|&place| matches!(actions[place], Action::Choice(_))) {
            (running.action, running.is_asking) = (place + 1, false);
        }
        true
    }
}

/// The place of the `Asked` that ends the question in which a `Choice` is.
pub(super) fn end_of_choices(actions: &[Action], choice: usize) -> usize {
    Action::turns(actions, choice).last().unwrap_or(choice)
}
