//! What a level, or a whole game, has come to.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::level::Level;
use crate::codec::record;
use crate::map::rules::Rules;
use crate::map::trigger::Trigger;
use crate::{ThingId, World};

/// Each count of what the player has done comes with how many there were to do.
#[derive(Clone, Copy, Default)]
pub struct Tally {
    pub ticks: u32,
    pub kills: usize,
    pub enemies: usize,
    pub taken: usize,
    pub items: usize,
    pub found: usize,
    pub secrets: usize,
}

record!(Tally { ticks, kills, enemies, taken = 0, items = 0, found = 0, secrets = 0 });

/// A level's items and secrets.
#[derive(Clone, Default)]
pub(super) struct Finds {
    /// The counted pickups that it began with and that have not been taken. What is dropped or spawned is no find.
    untaken: Vec<ThingId>,
    taken: usize,
    /// The secrets, by their triggers' numbers.
    hidden: BTreeSet<usize>,
    found: usize,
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
        let is_secret =
            |it: &Arc<Trigger>| it.secret && !elsewhere.iter().any(|other| Arc::ptr_eq(it, other));
        let hidden = (0..rules.triggers.len()).filter(|&number| is_secret(&rules.triggers[number])).collect();
        Self { untaken: pickups.iter().copied().filter(is_item).collect(), taken: 0, hidden, found: 0 }
    }

    pub fn take(&mut self, id: ThingId) {
        self.taken = self.taken.saturating_add(self.untaken.extract_if(.., |item| *item == id).count());
    }
}

impl Level {
    /// For when a trigger has been set off.
    pub(super) fn find_secret(&mut self, trigger: usize) {
        if self.finds.hidden.remove(&trigger) {
            self.finds.found = self.finds.found.saturating_add(1);
            self.announce("You found a secret!".into());
            self.cue_own("secret", None);
        }
    }

    /// For when a wall has been pushed. Where secrets are counted, only those are told of.
    pub(super) fn find_push_wall(&mut self) {
        if Tally::of(self).secrets == 0 {
            self.announce("You found a secret!".into());
        }
    }
}

impl Tally {
    pub fn of(level: &Level) -> Self {
        let ((kills, enemies), &Finds { ref untaken, taken, ref hidden, found }) =
            (level.kills(), &level.finds);
        let (items, secrets) = (taken.saturating_add(untaken.len()), found.saturating_add(hidden.len()));
        Self { ticks: level.played, kills, enemies, taken, items, found, secrets }
    }

    pub fn with(self, other: Self) -> Self {
        let sum = |count: fn(Self) -> usize| count(self).saturating_add(count(other));
        Self {
            ticks: self.ticks.saturating_add(other.ticks),
            kills: sum(|it| it.kills),
            enemies: sum(|it| it.enemies),
            taken: sum(|it| it.taken),
            items: sum(|it| it.items),
            found: sum(|it| it.found),
            secrets: sum(|it| it.secrets),
        }
    }

    /// Lines of one width, without the counts of which there was nothing to do.
    pub fn table(self) -> String {
        let counts = [
            ("Kills", self.kills, self.enemies),
            ("Items", self.taken, self.items),
            ("Secrets", self.found, self.secrets),
        ];
        let counts = counts.into_iter().filter(|(.., all)| *all > 0);
        let rows = counts
            .map(|(name, done, all)| (name, format!("{done}/{all}")))
            .chain([("Time", clock(self.ticks))]);
        rows.map(|(name, value)| format!("{name:7} {value:>10}")).collect::<Vec<_>>().join("\n")
    }
}

/// As `3:07`, or `1:03:07`.
pub fn clock(ticks: u32) -> String {
    let (hours, minutes, seconds) = (ticks / 216_000, ticks / 3600 % 60, ticks / 60 % 60);
    if hours > 0 { format!("{hours}:{minutes:02}:{seconds:02}") } else { format!("{minutes}:{seconds:02}") }
}
