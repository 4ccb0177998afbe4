//! Tells of what the player cannot reach, at its place in a level's file.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::native::Origins;
use super::report::{Host, Purpose, Report};
use crate::error::{Problem, quote};
use crate::grid::cell_at;
use crate::map::Map;
use crate::map::rules::Rules;
use crate::map::trigger::Action;
use crate::reach;
use crate::world::terrain::Terrain;

/// For a format that has nothing but a grid. It cannot hide a way in, so its authors seal rooms on purpose, and
/// each is only a note.
pub fn grid(map: &Map, purpose: Purpose, report: &Report) {
    if let Some(terrain) =
        (purpose == Purpose::Inspect && !report.has_errors()).then(|| Terrain::new(map).ok()).flatten()
    {
        rooms(map, &terrain, &Origins::default(), Problem::note, report);
    }
}

/// `level` makes a warning or a note of a message.
pub fn rooms(map: &Map, terrain: &Terrain, origins: &Origins, level: fn(String) -> Problem, report: &Report) {
    for room in reach::sealed_rooms(map, terrain, report.physique(map), Report::KEPT + 1) {
        let size = if room.area < 1.5 { "1 cell".into() } else { format!("{} cells", room.area.round()) };
        let storey = room.base.map_or_else(String::new, |base| format!(" on the storey at {base}"));
        let (x, y) = room.cell;
        let problem =
            level(format!("an area of {size} at ({x}, {y}){storey} cannot be reached from the start"));
        report.add_at(
            room.shape
                .map_or_else(|| origins.cell(room.base, room.cell), |shape| origins.shapes[shape].place),
            problem.help("open a way in, or fill it with walls").on_cell(x as usize, y as usize),
        );
    }
}

/// Warns of the exits and the needed items. `trigger_spans` are where the last of the rules' triggers
/// stand in the file.
pub fn quest(
    (map, rules, terrain): (&Map, &Rules, &Terrain),
    host: &Host,
    (origins, trigger_spans): (&Origins, &[Range<usize>]),
    report: &Report,
) {
    let carried = host.carried.borrow();
    let search = || reach::lost(map, rules, terrain, &carried);
    let Some(lost) = (!host.revisits.get()).then(search).flatten() else { return };
    let locks = map.grids().flat_map(|(_, cells)| &cells.kinds).filter_map(|cell| cell.lock.as_deref());
    let needs = rules.triggers.iter().flat_map(|trigger| trigger.needs.keys()).map(String::as_str);
    let wanted: FxHashSet<&str> =
        locks.chain(map.shapes.iter().filter_map(|shape| shape.lock())).chain(needs).collect();
    for &number in &lost.things {
        let (thing, place) = (&map.things[number], origins.things.get(number).copied().unwrap_or_default());
        let kind = &rules.kinds[&thing.kind];
        let mut items = kind.items(&thing.name).filter(|(item, _)| !lost.held.contains(item));
        let what = match items.find(|(item, _)| kind.gives_name || wanted.contains(item)) {
            _ if kind.exit => "the exit".into(),
            Some((item, _)) => {
                format!("the {} {}", if kind.gives_name { "key" } else { "item" }, quote(item))
            }
            None => continue,
        };
        let (x, y) = cell_at([thing.x, thing.y]);
        let help = match lost.filled.contains(&(x, y)) {
            true => "a push wall stops on it",
            false => "walls, heights or a lock whose key comes later keep the player from it",
        };
        let problem = Problem::warning(format!("{what} at {},{} cannot be reached", thing.x, thing.y));
        report.add_at(place, problem.help(help).on_cell(x as usize, y as usize));
    }
    for &number in &lost.triggers {
        let (trigger, own) =
            (&rules.triggers[number], (number + trigger_spans.len()).checked_sub(rules.triggers.len()));
        if let Some(own) = own
            .filter(|_| trigger.actions.iter().any(|action| matches!(action, Action::Exit(_) | Action::Win)))
        {
            let lacking = trigger.needs.keys().find(|item| !lost.held.contains(item.as_str()));
            let help = match (lost.barred.get(&number), lacking) {
                (Some(item), _) => {
                    format!("its `unless` always stops it, since the player has {}", quote(item))
                }
                (_, Some(item)) => format!("the player cannot come by {}", quote(item)),
                _ => format!("the player cannot get to {}", quote(&trigger.at)),
            };
            report.add_at(
                &report.text[trigger_spans[own].clone()],
                Problem::warning("this exit cannot be reached").help(help),
            );
        }
    }
}
