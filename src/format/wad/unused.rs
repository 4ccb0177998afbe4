//! Takes back what a game has from Doom's and makes no use of, so that a pack lacks its pictures and sounds.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::kinds::{Entry, KINDS, WEAPONS, needs_of_kind, needs_of_weapon};
use crate::map::campaign::Campaign;
use crate::map::rules::{Kind, Rules, Weapon};
use crate::map::trigger::Action;

/// `lent` is what the game's tables started from.
pub fn take_back(campaign: &mut Campaign, lent: &Rules) {
    let is_lent_kind =
        |name: &str, kind: &Arc<Kind>| lent.kinds.get(name).is_some_and(|it| Arc::ptr_eq(it, kind));
    let is_lent_weapon = |weapon: &Arc<Weapon>| lent.weapons.iter().any(|it| Arc::ptr_eq(it, weapon));
    let mut used = FxHashSet::default();
    for map in &campaign.levels {
        let rules = &*map.rules;
        // An item counts as the weapon of its name, whether there is one or not.
        let items = rules.player.items.iter().flat_map(|items| items.keys()).chain(&rules.player.weapon);
        let shown = rules.face.bar.iter().flat_map(|bar| &bar.parts).filter_map(|part| part.weapon.as_ref());
        let weapons = rules.weapons.iter().filter(|it| !is_lent_weapon(it)).map(|it| &it.name);
        let kinds = rules.kinds.iter().filter(|it| !is_lent_kind(it.0, it.1)).map(|it| it.0);
        let mut unseen: Vec<Entry> = items.chain(shown).chain(weapons).map(|it| (WEAPONS, &**it)).collect();
        unseen.extend(kinds.chain(map.things.iter().map(|it| &it.kind)).map(|it| (KINDS, &**it)));
        for action in rules.triggers.iter().flat_map(|trigger| &trigger.actions) {
            match action {
                Action::Spawn { kind, .. } => unseen.push((KINDS, kind)),
                Action::Give(items) => unseen.extend(items.keys().map(|it| (WEAPONS, &**it))),
                _ => {}
            }
        }
        let mut seen = FxHashSet::default();
        while let Some(entry @ (table, name)) = unseen.pop() {
            if !seen.insert(entry) {
                continue;
            }
            if table == WEAPONS {
                unseen.extend(rules.weapon(name).into_iter().flat_map(|it| needs_of_weapon(it)));
            } else if let Some(kind) = rules.kinds.get(name).or(campaign.rules.kinds.get(name)) {
                unseen.extend(needs_of_kind(kind).chain(kind.gives.keys().map(|it| (WEAPONS, &**it))));
            }
        }
        used.extend(seen.into_iter().map(|(table, name)| (table, name.to_owned())));
    }
    let is_used = |table, name: &str| used.contains(&(table, name.to_owned()));
    let theirs: Vec<_> = lent.player.powers().chain(lent.player.most.keys()).collect();
    let stays = |item: &String| is_used(WEAPONS, item) || !theirs.contains(&item);
    campaign.revise(|rules| {
        rules.kinds.retain(|name, kind| is_used(KINDS, name) || !is_lent_kind(name, kind));
        rules.weapons.retain(|weapon| is_used(WEAPONS, &weapon.name) || !is_lent_weapon(weapon));
        let player = &mut rules.player;
        player.most.retain(|item, _| stays(item));
        for table in [
            &mut player.absorb,
            &mut player.lasts,
            &mut player.harm,
            &mut player.floor_harm,
            &mut player.visibility,
        ] {
            table.retain(|item, _| stays(item));
        }
        for list in [&mut player.full_light, &mut player.full_map].into_iter().chain(&mut player.show) {
            list.retain(stays);
        }
    });
}
