//! The weapon in the player's hand.

use std::sync::Arc;

use super::inventory::Inventory;
use super::vector::ticks;
use crate::map::rules::{Rules, Weapon};

#[derive(Clone)]
pub struct Arms {
    /// The name of the one that was last chosen.
    pub chosen: String,
    /// Ticks since the last shot, and those that it takes to be ready after that one.
    pub since_shot: u32,
    pub delay: u32,
    /// Ticks since it was drawn.
    pub since_drawn: u32,
}

/// The weapons that the player holds.
pub fn held<'a>(rules: &'a Rules, inventory: &Inventory) -> impl Iterator<Item = &'a Arc<Weapon>> {
    rules.weapons.iter().filter(|weapon| inventory.count(&weapon.name) > 0)
}

fn is_loaded(weapon: &Weapon, inventory: &Inventory) -> bool {
    weapon.ammo.as_ref().is_none_or(|ammo| inventory.count(ammo) > 0)
}

impl Arms {
    /// Longer than any picture of a shot or of drawing lasts.
    const LONG_AGO: u32 = 20;

    pub fn new(chosen: String) -> Self {
        Self { chosen, since_shot: Self::LONG_AGO, delay: 0, since_drawn: Self::LONG_AGO }
    }

    pub fn in_hand<'a>(&self, rules: &'a Rules, inventory: &Inventory) -> Option<&'a Arc<Weapon>> {
        held(rules, inventory)
            .find(|weapon| weapon.name == self.chosen)
            .or_else(|| held(rules, inventory).next())
    }

    pub fn choose(&mut self, weapon: &Weapon) {
        if self.chosen != weapon.name {
            (self.chosen, self.since_drawn) = (weapon.name.clone(), 0);
        }
    }

    /// Lets a tick pass.
    pub fn cool(&mut self, rules: &Rules, inventory: &mut Inventory) {
        (self.since_shot, self.since_drawn) =
            (self.since_shot.saturating_add(1), self.since_drawn.saturating_add(1));
        if let Some(Weapon { ammo: Some(ammo), recharge: Some(recharge), .. }) =
            self.in_hand(rules, inventory).map(|it| &**it)
            && inventory.count(ammo) == 0
            && self.since_shot >= ticks(*recharge)
        {
            inventory.give(ammo, 1, None, &rules.player);
        }
    }

    /// Spends a shot if one is ready, and gives its weapon.
    pub fn fire(&mut self, rules: &Rules, inventory: &mut Inventory) -> Option<Arc<Weapon>> {
        let weapon = self
            .in_hand(rules, inventory)
            .filter(|weapon| self.since_shot >= self.delay && is_loaded(weapon, inventory))?;
        weapon.ammo.iter().for_each(|ammo| inventory.take(ammo, 1));
        (self.since_shot, self.delay) = (0, ticks(weapon.interval));
        Some(weapon.clone())
    }
}
