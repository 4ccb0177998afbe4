//! Finds misspelt items. Nothing declares an item, so a slip only makes a new one.

use std::collections::BTreeSet;

use super::lint;
use crate::error::{Problem, misspelt, quote};
use crate::format::report::Report;
use crate::map::Map;
use crate::map::rules::Rules;
use crate::map::trigger::Action;

/// The most names that are compared with each other.
const MOST: usize = 1000;

/// Looks at all of a game's levels together. Each comes with its entry in `levels`, if it has one.
pub fn check(levels: &[(&Map, Option<&str>)], report: &Report) {
    let built_in = super::built_in();
    let wholes: Vec<_> = levels.iter().map(|(map, _)| map.rules.over(built_in)).collect();
    let mut given = BTreeSet::new();
    for ((map, _), whole) in levels.iter().zip(&wholes) {
        given.extend(lint::items(map, whole).map(|(item, _)| item));
        given.extend(map.rules.kinds.values().flat_map(|kind| kind.gives.keys()).map(String::as_str));
        given.extend(
            whole.weapons.iter().filter(|it| it.recharge.is_some()).filter_map(|it| it.ammo.as_deref()),
        );
    }
    let (mut used, mut told) = (BTreeSet::from(["health"]), BTreeSet::new());
    let mut warn = |item: &str, entry: Option<&str>, fault: &str, help: String| {
        let place = mention(report.text, item);
        let level = entry.filter(|_| place.is_none()).map(|entry| format!(", in {},", quote(entry)));
        let message = format!("the item {}{} {fault}", quote(item), level.unwrap_or_default());
        if told.insert(item.to_owned()) {
            report.add_at(place.unwrap_or_default(), Problem::warning(message).help(help));
        }
    };
    for (&(map, entry), whole) in levels.iter().zip(&wholes) {
        for item in uses(map, &given).filter(|item| used.insert(item) && !given.contains(item)) {
            let help = match misspelt(item, given.iter().copied().take(MOST)) {
                Some(meant) => format!("did you mean {}?", quote(meant)),
                None => "put it in the player's `items`, a kind's `gives` or a `give`".into(),
            };
            warn(item, entry, "is used but never given", help);
            if !report.takes_warnings() {
                return;
            }
        }
        // A game's face and skills serve all its levels, so they may well name what none of these gives.
        for item in shown(&map.rules).filter(|item| !given.contains(item) && *item != "health") {
            let mut known = given.iter().copied().take(MOST).chain(["health"]);
            if let Some(meant) = known.find(|other| is_slip(item, other)) {
                warn(item, entry, "is used but never given", format!("did you mean {}?", quote(meant)));
            }
        }
        // A lock that nothing opens has a warning of its own.
        let locks = map.grids().flat_map(|(_, cells)| &cells.kinds).filter_map(|cell| cell.lock.as_deref());
        used.extend(locks.chain(map.shapes.iter().filter_map(|shape| shape.lock())));
        used.extend(whole.weapons.iter().flat_map(|it| [Some(&*it.name), it.ammo.as_deref()]).flatten());
    }
    for &item in given.difference(&used).take(MOST) {
        let Some(other) = used.iter().chain(&given).take(MOST).find(|other| is_slip(item, other)) else {
            continue;
        };
        let gives = |((map, _), whole): &(&(&Map, _), &_)| lint::items(map, whole).any(|(it, _)| it == item);
        let entry = levels.iter().zip(&wholes).find(gives).and_then(|((_, entry), _)| *entry);
        let fault = format!("is never used, and its name is nearly {}", quote(other));
        warn(item, entry, &fault, "spell them alike if they are one item".into());
    }
}

/// The items that a level's own rules ask for. Only a weapon that the player gets needs its ammunition.
fn uses<'a>(map: &'a Map, given: &BTreeSet<&str>) -> impl Iterator<Item = &'a str> {
    let (rules, player) = (&map.rules, &map.rules.player);
    let taken =
        rules.triggers.iter().flat_map(|trigger| &trigger.actions).filter_map(|action| match action {
            Action::Take(items) => Some(items),
            _ => None,
        });
    let counted = rules
        .triggers
        .iter()
        .flat_map(|trigger| [&trigger.needs, &trigger.unless])
        .chain(taken)
        .chain([&player.most]);
    let held = rules.weapons.iter().filter(|weapon| given.contains(&*weapon.name));
    let shown = player.show.iter().flatten().chain(player.icons.keys()).chain(player.powers());
    let all =
        counted.flat_map(|items| items.keys()).chain(held.filter_map(|it| it.ammo.as_ref())).chain(shown);
    all.map(String::as_str)
}

/// The items that the status bar, the skills and `leaves` speak of.
fn shown(rules: &Rules) -> impl Iterator<Item = &str> {
    let parts = rules.face.bar.iter().flat_map(|bar| &bar.parts);
    let on_the_bar =
        parts.flat_map(|it| it.count.iter().chain(&it.fill).chain(it.needs.keys()).chain(it.unless.keys()));
    let plenty = rules.skills.iter().flat_map(|skill| skill.plenty.keys());
    on_the_bar.chain(plenty).chain(&rules.player.leaves).take(MOST).map(String::as_str)
}

/// Whether two names differ by one keystroke or by case. `gem1` and `gem2`, or `key_a` and `key_b`, are a series.
fn is_slip(one: &str, other: &str) -> bool {
    let stem = |name: &str| {
        let words =
            name.split(|letter: char| !letter.is_alphabetic()).filter(|word| word.chars().count() > 1);
        words.collect::<Vec<_>>().join(" ")
    };
    let [lower, other_lower] = [one, other].map(str::to_lowercase);
    let is_near = one.len().max(other.len()) > 3 && strsim::damerau_levenshtein(&lower, &other_lower) == 1;
    one != other && (lower == other_lower || is_near && stem(&lower) != stem(&other_lower))
}

/// Where a text first has a name as a key or as a whole string, outside a comment.
fn mention<'a>(text: &'a str, name: &str) -> Option<&'a str> {
    let mut lines = text.lines().filter(|line| !line.trim_ascii_start().starts_with('#'));
    lines.find_map(|line| {
        let is_whole = |&(at, _): &(usize, &str)| {
            let (before, after) = (&line[..at], &line[at + name.len()..]);
            before.ends_with(['"', '\'']) && after.starts_with(['"', '\''])
                || before.chars().next_back().is_none_or(|last| " \t{,.".contains(last))
                    && after.trim_ascii_start().starts_with('=')
        };
        line.match_indices(name).find(is_whole).map(|(_, place)| place)
    })
}
