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
    /// The name of one that has been fired, and is still winding up.
    pub winding: Option<String>,
}

/// The weapons that the player holds.
pub fn held<'a>(rules: &'a Rules, inventory: &Inventory) -> impl Iterator<Item = &'a Arc<Weapon>> {
    rules.weapons.iter().filter(|weapon| inventory.count(&weapon.name) > 0)
}

/// The number key that draws a weapon, which has this place from 0 among those that are held.
pub fn key(weapon: &Weapon, place: usize) -> usize {
    weapon.slot.map_or(place + 1, |slot| slot as usize)
}

pub fn is_loaded(weapon: &Weapon, inventory: &Inventory) -> bool {
    weapon.ammo.as_ref().is_none_or(|ammo| inventory.count(ammo) >= weapon.uses)
}

impl Arms {
    /// Longer than any picture of a shot or of drawing lasts.
    const LONG_AGO: u32 = 20;

    pub fn new(chosen: String) -> Self {
        Self { chosen, since_shot: Self::LONG_AGO, delay: 0, since_drawn: Self::LONG_AGO, winding: None }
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
        if let Some(Weapon { ammo: Some(ammo), recharge: Some(recharge), uses, .. }) =
            self.in_hand(rules, inventory).map(|it| &**it)
            && inventory.count(ammo) < *uses
            && self.since_shot >= ticks(*recharge)
        {
            inventory.give(ammo, *uses, None, &rules.player);
        }
    }

    /// Spends a shot if one is ready, and gives its weapon. An empty one gives way to one that the player `prefers`.
    pub fn fire(&mut self, rules: &Rules, inventory: &mut Inventory) -> Option<Arc<Weapon>> {
        let weapon = self
            .in_hand(rules, inventory)
            .filter(|_| self.since_shot >= self.delay && self.winding.is_none())?;
        if !is_loaded(weapon, inventory) {
            let mut others = rules.player.prefers.iter().filter(|name| inventory.count(name) > 0);
            self.choose(others.find_map(|name| rules.weapon(name).filter(|it| is_loaded(it, inventory)))?);
            self.delay = self.since_shot.saturating_add(Self::LONG_AGO);
            return None;
        }
        weapon.ammo.iter().for_each(|ammo| inventory.take(ammo, weapon.uses));
        (self.since_shot, self.delay, self.winding) = (0, ticks(weapon.interval), Some(weapon.name.clone()));
        Some(weapon.clone())
    }

    /// The weapon whose shot leaves now.
    pub fn release(&mut self, rules: &Rules) -> Option<Arc<Weapon>> {
        let weapon = rules.weapon(self.winding.as_ref()?);
        self.winding.take_if(|_| self.since_shot >= weapon.and_then(|it| it.wind_up).map_or(0, ticks))?;
        weapon.cloned()
    }
}
