//! Gives a map that is being read its start, and reports what is wrong with that.

use super::report::Report;
use crate::error::Problem;
use crate::map::physique::Physique;
use crate::map::{Map, Start};
use crate::reach::start::{best_cell, best_on, fault, fault_on};
use crate::world::terrain::Terrain;

/// Gives the map the default start, or reports that there is nowhere to stand.
pub fn choose(map: &mut Map, report: &Report) {
    settle(map, best_cell(map, &map.cells, &report.physique(map)), report);
}

/// As [`choose`], with shapes and storeys.
pub fn choose_on(map: &mut Map, terrain: &Terrain, report: &Report) {
    settle(map, best_on(map, terrain, &report.physique(map)), report);
}

fn settle(map: &mut Map, start: Option<Start>, report: &Report) {
    match start {
        Some(start) => map.start = start,
        None if report.has_errors() => {}
        None => {
            report.add(Problem::error("the map has no floor to stand on").help("leave a cell without a wall"))
        }
    }
}

/// Gives the map the start that its file has at `place`, and reports if one cannot stand there.
pub fn place(map: &mut Map, start: Start, place: &str, report: &Report) {
    if start.x.is_finite() && start.y.is_finite() {
        map.start = start;
    }
    fault(&map.cells, start).into_iter().for_each(|problem| report.add_at(place, problem));
}

/// As [`place`], with shapes and storeys.
pub fn place_on(map: &mut Map, terrain: &Terrain, start: Start, place: &str, report: &Report) {
    map.start = start;
    fault_on(terrain, start).into_iter().for_each(|problem| report.add_at(place, problem));
}

impl Report<'_> {
    /// That of the player of a map that is being read. A level of a game has its game's, whatever its format.
    pub fn physique(&self, map: &Map) -> Physique {
        self.host
            .filter(|host| !host.levels.is_empty())
            .map_or(&*map.rules, |game| &game.rules)
            .player
            .physique()
    }
}
