//! Mistakes in a level that only a game's rules reveal. A library user's kinds and locks are their own.

use rustc_hash::FxHashSet;

use crate::error::{Problem, quote};
use crate::format::native::grid::Origins;
use crate::format::report::{Host, Report, suggest};
use crate::grid::cell_at;
use crate::map::rules::Rules;
use crate::map::trigger::Action;
use crate::map::{CellKey, Map};

/// `rules` have the built-in ones beneath them.
pub fn kinds(map: &Map, rules: &Rules, host: &Host, origins: &Origins, report: &Report) {
    let mut told = FxHashSet::default();
    for (thing, place) in map.things.iter().zip(&origins.things) {
        let (x, y, kind) = (thing.x, thing.y, &thing.kind);
        if kind.is_empty()
            || rules.kinds.contains_key(kind)
            || told.len() > Report::KEPT
            || !told.insert(kind)
        {
            continue;
        }
        let typed: String = kind.trim().chars().take(40).flat_map(char::to_lowercase).collect();
        let is_slip = ["key", "health", "ammo", "enemy", "exit"]
            .iter()
            .any(|name| strsim::damerau_levenshtein(&typed, name) <= 1);
        let message = format!(
            "the thing at {x},{y} has the kind {}, which nothing defines, so it is scenery",
            quote(kind)
        );
        let problem = match is_slip || !map.rules.kinds.is_empty() {
            true => Problem::warning(message).on_cell(x as usize, y as usize),
            false if host.is_inspecting => Problem::note(message),
            false => continue,
        };
        report.add_at(place, problem.help(suggest(kind.trim(), rules.kinds.keys().map(String::as_str))));
    }
}

/// Every item that the player could come by in a level, and whether it goes on to the next.
pub fn items<'a>(map: &'a Map, rules: &'a Rules) -> impl Iterator<Item = (&'a str, bool)> {
    let actions = || rules.triggers.iter().flat_map(|trigger| &trigger.actions);
    let spawned = actions()
        .filter_map(|action| if let Action::Spawn { kind, .. } = action { Some(kind) } else { None });
    let made = spawned
        .chain(rules.kinds.values().filter_map(|kind| kind.drops.as_ref()))
        .chain(rules.weapons.iter().filter_map(|weapon| weapon.spawns.as_ref()))
        .filter_map(|kind| rules.kinds.get(kind));
    let things = map.things.iter().chain(made.map(|kind| &kind.thing));
    let found = things.filter_map(|thing| Some((rules.kinds.get(&thing.kind)?, &thing.name)));
    let given =
        actions().filter_map(|action| if let Action::Give(items) = action { Some(items) } else { None });
    let held = given.chain(rules.player.items.iter()).flat_map(|items| items.keys());
    found
        .flat_map(|(kind, name)| kind.items(name).map(|(item, _)| (item, kind.carry)))
        .chain(held.map(|item| (&**item, true)))
}

/// Warns once of each lock for which there is neither an item nor a trigger.
pub fn locks(map: &Map, rules: &Rules, host: &Host, origins: &Origins, report: &Report) {
    let carried = host.carried.borrow();
    let mut known: FxHashSet<&str> =
        items(map, rules).map(|(item, _)| item).chain(carried.iter().map(String::as_str)).collect();
    let worked =
        rules.triggers.iter().flat_map(|trigger| &trigger.actions).filter_map(|action| match action {
            Action::Open(name) | Action::Close(name) | Action::Set(name, _) => Some(name.as_str()),
            _ => None,
        });
    let worked: FxHashSet<&str> = worked.collect();
    // A shape may lend its name to the doors beneath it.
    if host.revisits.get()
        || map.shapes.iter().any(|shape| shape.leaf().is_none() && worked.contains(shape.name()))
    {
        return;
    }
    let cells = map.grids().filter(|(_, cells)| cells.kinds.iter().any(|cell| cell.lock.is_some())).flat_map(
        |(base, cells)| {
            cells.bounds().cells().filter_map(move |at @ (x, y)| {
                let door = cells.get(x, y).filter(|cell| cell.door.is_some() && cell.wall.is_none())?;
                Some((door.lock.as_deref()?, &*door.name, at, Err(base)))
            })
        },
    );
    let doors = map
        .shapes
        .iter()
        .zip(&origins.shapes)
        .filter(|(shape, _)| shape.keys.iter().any(|key| matches!(key, CellKey::Door(Some(_)))));
    let lines = doors.filter_map(|(line, item)| {
        Some((line.lock()?, line.name(), cell_at(line.points[0]), Ok(item.place)))
    });
    for (lock, name, at @ (x, y), place) in cells.chain(lines).take_while(|_| report.takes_warnings()) {
        if !worked.contains(name) && known.insert(lock) {
            let problem = Problem::warning(format!("the door in cell {x},{y} can never open"));
            let help =
                format!("add a thing with kind = \"key\" and name = {lock:?}, or a trigger that opens it");
            report.add_at(
                place.unwrap_or_else(|base| origins.cell(base, at)),
                problem.help(help).on_cell(x as usize, y as usize),
            );
        }
    }
}
