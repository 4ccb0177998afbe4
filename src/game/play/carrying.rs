//! Handing the player items, in this level and on into the next.

use super::belongings::{Belongings, Due};
use super::inventory::HEALTH;
use super::level::Level;
use super::vector::ticks;
use crate::map::trigger::Action;
use crate::map::value::Items;
use crate::sorting::Arrange;

/// Levels that lead round in a circle could otherwise add to them for ever.
const MOST_DUES: usize = 8192;

impl Level {
    pub(super) fn belongings(&self) -> Belongings {
        Belongings {
            inventory: self.inventory.clone(),
            weapon: self.arms.chosen.clone(),
            dues: self.dues.clone(),
        }
    }

    /// What goes through the exit: no keys, and all that is yet to be given or taken.
    pub(super) fn carried_on(&self) -> Belongings {
        let mut carried = self.belongings();
        carried.inventory.keys.clear();
        self.rules.player.leaves.iter().for_each(|item| carried.inventory.take(item, u32::MAX));
        for running in self.wiring.running.iter().filter(|_| self.edition().carries_dues()) {
            let (mut tick, mut place) = (running.from.max(self.ticks), running.action);
            let actions = &self.rules.triggers[running.trigger].actions;
            while let Some(action) = actions.get(place) {
                place += 1;
                match action {
                    // Nobody is left to answer, and the list ends with its level.
                    Action::Ask(_) | Action::Again => break,
                    Action::Choice(_) => place = super::questions::end_of_choices(actions, place - 1) + 1,
                    Action::Wait(seconds) => tick = tick.saturating_add(ticks(*seconds)),
                    Action::Give(items) | Action::Take(items) if carried.dues.len() < MOST_DUES => {
                        let is_given = matches!(action, Action::Give(_));
                        carried.dues.push(Due { tick, is_given, items: items.clone() });
                    }
                    _ => {}
                }
            }
        }
        carried.dues.iter_mut().for_each(|due| due.tick = due.tick.saturating_sub(self.ticks));
        carried.dues.arrange_by_key(|due| due.tick);
        carried
    }

    /// Gives and takes what is due by a tick.
    pub(super) fn settle_dues(&mut self, tick: u32) {
        let due: Vec<_> = self.dues.extract_if(.., |due| due.tick <= tick).collect();
        due.iter().for_each(|due| self.transfer(&due.items, due.is_given));
    }

    /// Gives some items, or takes them.
    pub(super) fn transfer(&mut self, items: &Items, is_given: bool) {
        for (item, &count) in items {
            match () {
                () if is_given => self.give([(item.as_str(), count)].into_iter(), None),
                () if item == HEALTH && self.inventory.is_mortal => self.hurt(count),
                () => self.inventory.take(item, count),
            }
        }
    }
}
