//! Finds the areas that the player cannot reach.
//!
//! A false alarm is worse than a miss, so the player is granted every key, lift, leap and teleport, and
//! ground that is merely too high to climb is taken for scenery.

use std::collections::{BTreeSet, VecDeque};

use super::explorer::Explorer;
use super::footing::{Footing, Footings, PieceId};
use super::grid::Origins;
use super::quest;
use crate::error::Problem;
use crate::format::area::JUMP_REACH;
use crate::format::report::Report;
use crate::map::Map;
use crate::map::trigger::Action;
use crate::world::solid::{Address, Role};
use crate::world::terrain::{Pose, Terrain};

/// In square units. Less floor than this is a crack between shapes, and no room.
const LEAST_AREA: f64 = 0.25;

pub fn review(map: &Map, terrain: &Terrain, origins: &Origins, report: &Report) {
    let (mut explorer, mut destinations) = (Explorer::new(terrain), BTreeSet::new());
    explorer.arrive([map.start.x, map.start.y], map.start.z);
    for action in map.rules.triggers.iter().flat_map(|trigger| &trigger.actions) {
        match action {
            _ if quest::changes_ways(map, action) => return,
            Action::Teleport { to, .. } if destinations.insert(to) => {
                quest::destinations(map, to).take(1).for_each(|(point, z)| explorer.arrive(point, z));
            }
            _ => {}
        }
    }
    explorer.run(|_| true);
    let mut seen = explorer.reached;
    for cell in terrain.bounds().cells().take_while(|_| report.takes_warnings()) {
        for piece in 0..terrain.plot(cell, Pose::Rest).pieces.len() as u32 {
            PieceId { cell, piece }.footings(terrain, |seed| {
                if is_room(terrain, &seed)
                    && seen.insert(&seed)
                    && let Some(area) = room_area(terrain, seed, &mut seen)
                {
                    warn(terrain, &seed, area, origins, report);
                }
            });
        }
    }
}

fn warn(terrain: &Terrain, seed: &Footing, area: f64, origins: &Origins, report: &Report) {
    let (cell @ (x, y), base) = (seed.id.cell, terrain.blueprint.base(seed.storey));
    let size = if area < 1.5 { "1 cell".into() } else { format!("{} cells", area.round()) };
    let storey = base.map_or_else(String::new, |base| format!(" on the storey at {base}"));
    let problem =
        Problem::warning(format!("an area of {size} at ({x}, {y}){storey} cannot be reached from the start"));
    let shape = seed
        .id
        .get(terrain)
        .1
        .parts
        .iter()
        .find(|part| part.storey == seed.storey)
        .and_then(|part| part.shape);
    let place = shape.map_or_else(|| origins.cell(base, cell), |shape| origins.shapes[shape as usize].place);
    report
        .add_at(place, problem.help("open a way in, or fill it with walls").on_cell(x as usize, y as usize));
}

fn is_room(terrain: &Terrain, footing: &Footing) -> bool {
    let is_fitted = || {
        footing
            .id
            .get(terrain)
            .0
            .leaves
            .iter()
            .any(|leaf| leaf.shape.is_none() && leaf.storey == footing.storey)
    };
    footing.role == Role::Floor && footing.has_headroom() && !is_fitted()
}

/// The area of the unseen floors that join one on about its level, which are marked seen. There is
/// none if they are a crack, or a ledge. A storey's floor under its own ceiling is never a ledge.
fn room_area(terrain: &Terrain, seed: Footing, seen: &mut Footings) -> Option<f64> {
    let (mut pending, mut area, mut is_ledge, mut is_indoors) = (VecDeque::from([seed]), 0.0, false, false);
    while let Some(here) = pending.pop_front() {
        let piece = here.id.get(terrain).1;
        let keys = terrain.keys(piece, Address { cell: here.id.cell, storey: here.storey });
        (area, is_indoors) =
            (area + piece.area(), is_indoors || here.storey > 0 && keys.is_some_and(|keys| keys.is_roofed()));
        here.id.neighbours(terrain, |id, _, _| {
            id.footings(terrain, |next| {
                let drop = here.lowest - next.lowest;
                is_ledge |= drop > JUMP_REACH
                    && (next.role == Role::Floor && next.storey == here.storey
                        || here.storey > 0 && here.leads_to(&next));
                if drop.abs() <= JUMP_REACH
                    && next.lowest < here.ceiling
                    && here.lowest < next.ceiling
                    && is_room(terrain, &next)
                    && seen.insert(&next)
                {
                    pending.push_back(next);
                }
            });
        });
    }
    (area >= LEAST_AREA && (is_indoors || !is_ledge)).then_some(area)
}
