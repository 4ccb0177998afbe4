//! Checks the patrols of a level's things.

use rustc_hash::{FxHashMap, FxHashSet};

use super::book::{Book, Reference};
use crate::error::Problem;
use crate::format::native::grid::Origins;
use crate::format::report::Report;
use crate::map::Map;
use crate::map::sort::Sort;

/// Reports each thing that has a patrol and cannot walk, and gives the names that the others go to.
pub fn stops(map: &Map, origins: &Origins, book: &Book, report: &Report) -> Vec<Reference> {
    let (mut seen, mut stops) = (FxHashSet::default(), Vec::new());
    let mut mentions = None;
    for (thing, &place) in map.things.iter().zip(&origins.things).filter(|(it, _)| !it.patrol.is_empty()) {
        if book.kind(&thing.kind).is_none_or(|kind| kind.speed == 0.0) {
            let problem = Problem::error("a thing with a `patrol` needs a kind that has a `speed`");
            report.add_at(place, problem);
            break;
        }
        let mentions = mentions.get_or_insert_with(|| mentions_in(report.text));
        let stop = |name: &String| {
            let span = report.span(mentions.get(&**name).unwrap_or(&place)).unwrap_or_default();
            Reference { sort: Sort::Place, name: name.clone(), span, at: None }
        };
        stops.extend(thing.patrol.iter().filter(|name| seen.insert(*name)).map(stop));
    }
    stops
}

/// Where a text first has each name in a patrol. A thing knows only its own place, which may be a cell of the grid.
fn mentions_in(text: &str) -> FxHashMap<&str, &str> {
    let lists = text.split("patrol").filter_map(|rest| rest.trim_ascii_start().strip_prefix('='));
    let lists = lists.filter_map(|rest| match rest.trim_ascii_start().strip_prefix('[') {
        Some(list) => list.split(']').next(),
        None => rest.split([',', '}', '\n']).next(),
    });
    let names: Vec<_> = lists.flat_map(|list| list.split(['"', '\'']).skip(1).step_by(2)).collect();
    names.into_iter().rev().map(|name| (name, name)).collect()
}
