//! The last steps of reading a level, which need all its parts.

use super::grid::Origins;
use super::rules::book::Book;
use super::rules::references::{self, Scope};
use super::rules::{items, lint, patrols};
use crate::error::Problem;
use crate::format::report::{Purpose, Report};
use crate::format::{review, start};
use crate::grid::cell_at;
use crate::map::trigger::Action;
use crate::map::{Map, Start};
use crate::world::compile::fault::Fault;
use crate::world::lights::{self, UNSTEADY_CELLS};
use crate::world::terrain::Terrain;

/// Checks that a map's parts go together, and gives it its start. `given_start` is where the file
/// has one, and that start unless it could not be read. If it `is_inspected`, it warns of what cannot be reached.
pub fn settle(
    map: &mut Map,
    origins: &Origins,
    given_start: Option<(&str, Option<Start>)>,
    book: &Book,
    is_inspected: bool,
    report: &Report,
) {
    let is_one_grid = map.is_one_level_grid();
    map.rules = book.rules.clone().into();
    let is_reviewed = is_inspected && !report.has_errors();
    let needs_terrain = is_reviewed
        || !is_one_grid
        || given_start.is_some_and(|(_, start)| start.is_some_and(|it| it.z.is_some()));
    let terrain = needs_terrain.then(|| compile(map, origins, report)).flatten();
    match (given_start, &terrain) {
        (Some((place, Some(start))), Some(terrain)) => start::place_on(map, terrain, start, place, report),
        (Some((place, Some(start))), None) if is_one_grid => start::place(map, start, place, report),
        (None, _) if is_one_grid => start::choose(map, report),
        (None, Some(terrain)) => start::choose_on(map, terrain, report),
        _ => {}
    }
    if book.purpose == Purpose::Replay {
        return;
    }
    count_unsteady_light(map, report);
    let stops = patrols::stops(map, origins, book, report);
    if !book.references.is_empty() || !stops.is_empty() {
        let levels = report.host.map_or(&[][..], |host| &host.levels);
        let scope = [Scope::new(map, book.whole(), book.purpose)];
        references::check(&book.references, &scope, levels, report);
        references::check(&stops, &scope, levels, report);
    }
    let (compiled, is_sound) = (terrain, !report.has_errors());
    let terrain = compiled.as_ref().filter(|_| is_reviewed && is_sound);
    if let Some(host) = report.host {
        let (rules, leads_away) = (book.whole(), |action: &Action| matches!(action, Action::Exit(Some(_))));
        host.revisits
            .set(host.revisits.get() || rules.triggers.iter().flat_map(|it| &it.actions).any(leads_away));
        lint::kinds(map, &rules, host, origins, report);
        lint::locks(map, &rules, host, origins, report);
        if host.is_inspecting && !book.is_level_of_game && !report.has_errors() {
            items::check(&[(map, None)], report);
        }
        terrain.iter().for_each(|terrain| {
            review::quest((map, &rules, terrain), host, (origins, &book.trigger_spans), report)
        });
    }
    terrain.iter().for_each(|terrain| review::rooms(map, terrain, origins, Problem::warning, report));
    report.host.inspect(|host| host.terrain.set(compiled));
}

fn count_unsteady_light(map: &Map, report: &Report) {
    let unsteady = map.lights.iter().filter(|light| !light.is_steady());
    let cells: usize = unsteady.map(|light| lights::cells_reached(light, map.cells.bounds())).sum();
    if cells > UNSTEADY_CELLS {
        let message = format!(
            "the lights that flicker or pulse reach {cells} cells, and those past the limit of {UNSTEADY_CELLS} burn steadily"
        );
        report
            .add(Problem::warning(message).help("give them a smaller `radius`, or make some of them steady"));
    }
}

/// The map's solids, unless its shapes and storeys do not go together.
fn compile(map: &Map, origins: &Origins, report: &Report) -> Option<Terrain> {
    let tell = |fault: &Fault| {
        let (cell, mut problem) = (fault.point.map(cell_at), Problem::passing_on(&fault.into()));
        let place = match fault.shape.map(|shape| origins.shapes[shape as usize]) {
            Some(item) => {
                let key =
                    item.open_table().and_then(|table| fault.cause.keys().find_map(|key| table.get(key)));
                key.unwrap_or(item).place
            }
            None => {
                let symbol = origins.cell(fault.base, cell.unwrap_or_default());
                origins.key(symbol, &fault.cause).map_or(symbol, |key| key.place)
            }
        };
        if let Some((x, y)) = cell {
            problem = problem.on_cell(x as usize, y as usize);
        }
        report.add_at(place, problem);
    };
    Terrain::new(map).map_err(|faults| faults.iter().for_each(tell)).ok()
}
