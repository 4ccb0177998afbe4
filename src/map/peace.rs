//! A game without its enemies.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::Map;
use super::campaign::Campaign;
use super::rules::Rules;
use super::trigger::{Action, Trigger};

/// Takes out those that are placed, spawned or dropped, and whatever names only them.
pub fn leave_out_enemies(campaign: &mut Campaign, built_in: &Rules) {
    let (mut kinds, mut names) = (FxHashSet::default(), FxHashSet::default());
    for map in &mut campaign.levels {
        let mut enemies = map.rules.over(built_in).kinds;
        enemies.retain(|_, kind| kind.is_enemy());
        let gone = map.things.extract_if(.., |thing| enemies.contains_key(&thing.kind));
        names.extend(gone.map(|thing| thing.name).filter(|name| !name.is_empty()));
        kinds.extend(enemies.into_keys());
    }
    campaign.levels.iter().flat_map(names_in).for_each(|name| _ = names.remove(name));
    let is_moot = |action: &Action| match action {
        Action::Spawn { kind, at } => kinds.contains(kind) || names.contains(at),
        Action::Remove(name) | Action::Teleport { to: name, .. } => names.contains(name),
        _ => false,
    };
    campaign.revise(|rules| {
        rules.triggers.retain(|trigger| !names.contains(&trigger.at) && !is_only(trigger, is_moot));
        for trigger in rules.triggers.iter_mut().filter(|trigger| trigger.actions.iter().any(is_moot)) {
            Arc::make_mut(trigger).actions.retain(|action| !is_moot(action));
        }
        for kind in
            rules.kinds.values_mut().filter(|it| it.drops.as_ref().is_some_and(|it| kinds.contains(it)))
        {
            Arc::make_mut(kind).drops = None;
        }
        for weapon in
            rules.weapons.iter_mut().filter(|it| it.spawns.as_ref().is_some_and(|it| kinds.contains(it)))
        {
            Arc::make_mut(weapon).spawns = None;
        }
    });
}

fn is_only(trigger: &Trigger, test: impl Fn(&Action) -> bool) -> bool {
    !trigger.actions.is_empty() && trigger.actions.iter().all(test)
}

fn names_in(map: &Map) -> impl Iterator<Item = &str> {
    let cells = map.grids().flat_map(|(_, cells)| &cells.kinds).map(|cell| &*cell.name);
    let (things, lights) =
        (map.things.iter().map(|it| &*it.name), map.lights.iter().map(|it| it.name.as_str()));
    let sounds = map.rules.sounds.iter().map(|sound| &*sound.name);
    cells.chain(map.shapes.iter().map(|shape| shape.name())).chain(things).chain(lights).chain(sounds)
}
