//! Tells of what the player cannot reach, at its place in a level's file.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::native::Origins;
use super::report::{Host, Purpose, Report};
use crate::error::{Problem, quote};
use crate::grid::cell_at;
use crate::map::rules::Rules;
use crate::map::trigger::{Action, Trigger};
use crate::map::{Map, Thing};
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

/// Warns of the exits and the needed items, at each skill. `trigger_spans` are where the last of the rules'
/// triggers stand in the file.
pub fn quest(
    (map, rules, terrain): (&Map, &Rules, &Terrain),
    host: &Host,
    places: (&Origins, &[Range<usize>]),
    report: &Report,
) {
    let mut marks = map.things.iter().map(|it| &it.skills).chain(rules.triggers.iter().map(|it| &it.skills));
    if marks.all(Vec::is_empty) {
        return losses((map, rules, terrain), host, places, report, &mut |at, it| report.add_at(at, it));
    }
    let mut found = BTreeMap::<_, (&str, Problem, Vec<String>)>::new();
    for (number, skill) in rules.skills.iter().enumerate() {
        let (map, rules) = at_skill(map, rules, number);
        losses((&map, &rules, terrain), host, places, report, &mut |place, problem| {
            let key = (place.as_ptr(), problem.message().to_owned());
            found.entry(key).or_insert((place, problem, Vec::new())).2.push(quote(&skill.name));
        });
    }
    for (place, problem, skills) in found.into_values() {
        let is_always = skills.len() == rules.skills.len();
        let when = format!(" at the skill {}", skills.join(" or "));
        report.add_at(place, if is_always { problem } else { problem.followed_by(&when) });
    }
}

/// A level as it is at one skill. What is not there is made idle, so that all the rest keep their numbers.
fn at_skill(map: &Map, rules: &Rules, number: usize) -> (Map, Rules) {
    let (mut map, mut own) = (map.clone(), rules.clone().at_skill(number));
    for thing in map.things.iter_mut().filter(|thing| !own.admits(&thing.skills)) {
        *thing = Thing::new(thing.sprite.clone(), thing.x, thing.y);
    }
    let idle = Arc::new(Trigger::plain());
    let present =
        rules.triggers.iter().map(|trigger| if own.admits(&trigger.skills) { trigger } else { &idle });
    own.triggers = present.cloned().collect();
    (map, own)
}

/// Gives `tell` each exit and needed item that cannot be reached, with its place in the file.
fn losses<'a>(
    (map, rules, terrain): (&Map, &Rules, &Terrain),
    host: &Host,
    (origins, trigger_spans): (&Origins<'a>, &[Range<usize>]),
    report: &Report<'a>,
    tell: &mut dyn FnMut(&'a str, Problem),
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
        tell(place, problem.help(help).on_cell(x as usize, y as usize));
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
            tell(
                &report.text[trigger_spans[own].clone()],
                Problem::warning("this exit cannot be reached").help(help),
            );
        }
    }
}
