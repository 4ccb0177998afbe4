//! All that the player has.

use super::vector::ticks;
use crate::Texture;
use crate::map::rules::{Player, Rules};
use crate::map::value::{Amounts, Items};
use crate::old_rules::Edition;
use crate::sorting::Inserted;

pub const HEALTH: &str = "health";

#[derive(Clone)]
pub struct Inventory {
    /// What goes on to the next level.
    pub items: Items,
    /// What does not, in the order in which it was found.
    pub keys: Vec<DoorKey>,
    /// See [`Edition::keeps_keys_apart`].
    pub keys_are_apart: bool,
    /// Whether the player started with health, and so can be hurt.
    pub is_mortal: bool,
    /// The ticks until each item that `lasts` goes.
    pub timers: Items,
    /// For health and for each item that absorbs, the part of one that rounding has yet to take.
    pub remainders: Amounts,
    /// What pickups have made of the player's `most` and `absorb`.
    pub raised: Items,
    pub shares: Amounts,
}

#[derive(Clone)]
pub struct DoorKey {
    pub name: String,
    pub count: u32,
    pub icon: Texture,
}

impl Inventory {
    pub fn new(rules: &Rules, edition: Edition) -> Self {
        let items = rules.player.items.clone().unwrap_or_default();
        let is_mortal = items.get(HEALTH).is_some_and(|&health| health > 0);
        let timed = rules.player.lasts.iter().filter(|(item, _)| items.contains_key(*item));
        let timers = timed.map(|(item, seconds)| (item.clone(), ticks(*seconds))).inserted();
        let keys_are_apart = edition.keeps_keys_apart(rules);
        let (keys, remainders, raised, shares) = Default::default();
        Self { items, keys, keys_are_apart, is_mortal, timers, remainders, raised, shares }
    }

    fn keys_named(&self, name: &str) -> u32 {
        self.keys.iter().filter(|key| key.name == name).fold(0, |sum, key| key.count.saturating_add(sum))
    }

    pub fn count(&self, name: &str) -> u32 {
        let keys = if self.keys_are_apart { 0 } else { self.keys_named(name) };
        self.items.get(name).map_or(keys, |count| count.saturating_add(keys))
    }

    pub fn has(&self, items: &Items) -> bool {
        items.iter().all(|(name, &count)| self.count(name) >= count)
    }

    /// The names of the locks that it opens.
    pub fn openers(&self) -> Vec<&str> {
        let items = self.items.iter().filter(|(_, count)| **count > 0 && !self.keys_are_apart);
        self.keys.iter().map(|key| key.name.as_str()).chain(items.map(|(name, _)| name.as_str())).collect()
    }

    /// How many more of an item it may have. `is_key` is for those that do not carry over.
    pub fn room(&self, name: &str, is_key: bool, most: &Items) -> u32 {
        let most = most.get(name).map(|most| self.raised.get(name).map_or(most, |it| it.max(most)));
        let most = most.filter(|_| !(is_key && self.keys_are_apart));
        most.map_or(u32::MAX, |most| most.saturating_sub(self.count(name)))
    }

    /// A key comes with its icon. The time of an item that `lasts` starts afresh, even with no room for more.
    pub fn give(&mut self, name: &str, count: u32, icon: Option<&Texture>, player: &Player) {
        if let Some(&seconds) = player.lasts.get(name).filter(|_| count > 0) {
            self.timers.insert(name.into(), ticks(seconds));
        }
        let count = count.min(self.room(name, icon.is_some(), &player.most));
        match icon {
            _ if count == 0 => {}
            Some(icon) => self.keys.push(DoorKey { name: name.into(), count, icon: icon.clone() }),
            None => {
                *self.items.entry(name.into()).or_default() =
                    self.items.get(name).map_or(count, |old| old.saturating_add(count))
            }
        }
    }

    /// Takes as many as there are, keys first.
    pub fn take(&mut self, name: &str, mut count: u32) {
        let keys = self
            .keys
            .iter_mut()
            .filter(|key| key.name == name && !self.keys_are_apart)
            .map(|key| &mut key.count);
        for held in keys.chain(self.items.get_mut(name)) {
            let taken = count.min(*held);
            (*held, count) = (*held - taken, count - taken);
        }
        self.keys.retain(|key| key.count > 0);
    }

    /// Each count above 0.
    pub fn all(&self) -> Items {
        let mut all = Items::new();
        for key in &self.keys {
            *all.entry(key.name.clone()).or_default() =
                all.get(&key.name).map_or(key.count, |old| old.saturating_add(key.count));
        }
        all.extend(self.items.keys().map(|name| (name.clone(), self.count(name))));
        all.retain(|_, count| *count > 0);
        all
    }
}
