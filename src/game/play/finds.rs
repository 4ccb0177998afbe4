//! What there is to find in a level, and how much of it has been found.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::codec::record;
use crate::map::rules::Rules;
use crate::map::trigger::Trigger;
use crate::{ThingId, World};

/// A level's items and secrets.
#[derive(Clone, Default)]
pub(super) struct Finds {
    /// The counted pickups that it began with and that have not been taken. What is dropped or spawned is no find.
    pub untaken: Vec<ThingId>,
    pub taken: usize,
    /// The secrets, by their triggers' numbers.
    pub hidden: BTreeSet<usize>,
    pub found: usize,
}

record!(Finds { untaken, taken, hidden, found });

impl Finds {
    pub fn new(world: &World, rules: &Rules, pickups: &[ThingId]) -> Self {
        let is_item = |id: &ThingId| {
            let kind = world.thing(*id).and_then(|thing| rules.kinds.get(&thing.kind));
            kind.is_some_and(|kind| kind.counted && !kind.exit)
        };
        let has = |name: &str| {
            world.grids().any(|(_, cells)| cells.named(name).next().is_some())
                || world.shapes().iter().any(|shape| shape.name() == name)
                || world.things().any(|(_, thing)| thing.name == name)
        };
        // One in the game's file is a secret only of the levels that have its place.
        let shared = rules.game.iter().flat_map(|game| &game.triggers).filter(|trigger| trigger.secret);
        let elsewhere: Vec<_> =
            shared.filter(|trigger| !trigger.at.is_empty() && !has(&trigger.at)).collect();
        let is_given = |name: &str| rules.renamings().any(|(_, new)| new == name);
        // Its place may be a thing that this skill lacks.
        let can_be_found = |at: &str| at.is_empty() || has(at) || rules.may_spawn(at) || is_given(at);
        let is_secret = |it: &Arc<Trigger>| {
            it.secret && !elsewhere.iter().any(|other| Arc::ptr_eq(it, other)) && can_be_found(&it.at)
        };
        let hidden = (0..rules.triggers.len()).filter(|&number| is_secret(&rules.triggers[number])).collect();
        Self { untaken: pickups.iter().copied().filter(is_item).collect(), taken: 0, hidden, found: 0 }
    }

    pub fn take(&mut self, id: ThingId) {
        self.taken = self.taken.saturating_add(self.untaken.extract_if(.., |item| *item == id).count());
    }
}
