//! Finds the rooms that the player cannot reach.
//!
//! The player is granted every key, lift, leap, teleport, `set` and move, and ground that is merely too high to
//! climb is taken for scenery.

use std::collections::{BTreeSet, VecDeque};

use super::changes::Changes;
use super::explorer::Explorer;
use super::footing::{Footing, Footings, Tread};
use super::ground::{Ground, Terrain};
use crate::map::Map;
use crate::map::physique::Physique;
use crate::map::trigger::Action;

/// In square units. Less floor than this is a crack between shapes, and no room.
const LEAST_AREA: f64 = 0.25;

pub struct Room {
    /// In square units.
    pub area: f64,
    /// Its first cell, with the base of its storey and the shape that lies there.
    pub cell: (i32, i32),
    pub base: Option<f64>,
    pub shape: Option<usize>,
}

/// At least the first `most` of them, from the north.
pub fn sealed_rooms(map: &Map, terrain: &Terrain, player: Physique, most: usize) -> Vec<Room> {
    let mut rooms = Vec::new();
    let Some(Explorer { ground, reached: mut seen, .. }) = explore(map, terrain, player) else {
        return rooms;
    };
    for cell in ground.bounds().cells() {
        for id in ground.pieces_in(cell).take_while(|id| id.version == 0) {
            ground.footings(id, |seed| {
                if !seen.contains(&seed)
                    && is_room(&ground, &seed)
                    && let Some(area) = room_area(&ground, seed, &mut seen)
                {
                    let flooring = ground.flooring(&seed);
                    rooms.push(Room { area, cell, base: flooring.base, shape: flooring.shape });
                }
            });
        }
        if rooms.len() >= most {
            break;
        }
    }
    rooms
}

fn explore<'a>(map: &Map, terrain: &'a Terrain, player: Physique) -> Option<Explorer<'a>> {
    let (mut explorer, mut changes) = (Explorer::new(terrain, player), Changes::new(map, &map.rules));
    let mut destinations = BTreeSet::new();
    explorer.arrive([map.start.x, map.start.y], map.start.z);
    for action in map.rules.triggers.iter().flat_map(|trigger| &trigger.actions) {
        match action {
            Action::Set(name, keys) => changes.set(name, keys, &mut explorer)?,
            Action::Teleport { to, .. } if destinations.insert(to) => {
                changes.destination(to).into_iter().for_each(|(point, z)| explorer.arrive(point, z));
            }
            _ => {}
        }
    }
    map.rules.triggers.iter().try_for_each(|trigger| changes.make_moves(trigger, &mut explorer))?;
    explorer.run(|_| true);
    Some(explorer)
}

/// A floor that `set` changes or that moves is machinery, and no room.
fn is_room(ground: &Ground, footing: &Footing) -> bool {
    footing.tread == Tread::Floor
        && footing.has_headroom(&ground.player)
        && !ground.is_machinery(footing.id.cell)
        && !ground.flooring(footing).is_fitted
}

/// The area of the unseen floors that join one on about its level, which are marked seen. There is
/// none if they are a crack, or a ledge. A storey's floor under its own ceiling is never a ledge.
fn room_area(ground: &Ground, seed: Footing, seen: &mut Footings) -> Option<f64> {
    let (mut pending, mut area, mut is_ledge, mut is_indoors) = (VecDeque::from([seed]), 0.0, false, false);
    seen.insert(&seed);
    while let Some(here) = pending.pop_front() {
        let flooring = ground.flooring(&here);
        (area, is_indoors) = (area + flooring.area, is_indoors || here.storey > 0 && flooring.is_roofed);
        ground.neighbours(here.id, |id, _, _| {
            ground.footings(id, |next| {
                let drop = here.lowest - next.lowest;
                is_ledge |= drop > ground.player.climb()
                    && (next.tread == Tread::Floor && next.storey == here.storey
                        || here.storey > 0 && here.leads_to(&next, &ground.player));
                if drop.abs() <= ground.player.climb()
                    && next.lowest < here.ceiling
                    && here.lowest < next.ceiling
                    && is_room(ground, &next)
                    && seen.insert(&next)
                {
                    pending.push_back(next);
                }
            });
        });
    }
    (area >= LEAST_AREA && (is_indoors || !is_ledge)).then_some(area)
}
