//! Mistakes in a map that only the game's rules reveal.

use std::collections::HashSet;

use skycaster::{Cell, CellKey, Map, Shape, Thing};

use super::Kind;
use super::layout::{self, Line};
use crate::report::printable;

/// The most doubts of one sort that are reported.
const MOST: usize = 20;
const LONGEST_NAME: usize = 40;

pub struct Doubt {
    pub message: String,
    pub cell: (i32, i32),
}

pub fn doubts(map: &Map) -> Vec<Doubt> {
    map.things.iter().filter_map(misspelt_kind).take(MOST).chain(locks_without_keys(map).take(MOST)).collect()
}

/// Other programs have kinds of their own, so only a near miss of the game's is doubted.
fn misspelt_kind(thing: &Thing) -> Option<Doubt> {
    if Kind::of(thing).is_some() || thing.kind.len() > LONGEST_NAME {
        return None;
    }
    let typed = thing.kind.trim().to_lowercase();
    let (meant, _) = Kind::ALL.iter().find(|(name, _)| strsim::damerau_levenshtein(&typed, name) <= 1)?;
    let Thing { x, y, kind, .. } = thing;
    Some(Doubt {
        message: format!(
            "the thing at {x},{y} has the kind {kind:?}, which the game ignores; did you mean {meant:?}?"
        ),
        cell: (x.floor() as i32, y.floor() as i32),
    })
}

fn locks_without_keys(map: &Map) -> impl Iterator<Item = Doubt> {
    let keys = map.things.iter().filter(|thing| Kind::of(thing) == Some(Kind::Key));
    let mut accounted_for: HashSet<&str> = keys.map(|key| key.name.as_str()).collect();
    locked_doors(map).filter(move |(lock, _)| accounted_for.insert(lock)).map(|(lock, (x, y))| Doubt {
        message: format!(
            "the door in cell {x},{y} can never open; add a thing with kind = \"key\" and name = {:?}",
            printable(lock, LONGEST_NAME)
        ),
        cell: (x, y),
    })
}

/// The lock and the cell of each locked door: on the ground, on a storey or along a line.
fn locked_doors(map: &Map) -> impl Iterator<Item = (&str, (i32, i32))> {
    fn of_cell(cell: &Cell) -> Option<&str> {
        cell.lock.as_deref().filter(|_| cell.door.is_some() && cell.wall.is_none())
    }
    fn of_line(line: &Shape) -> Option<(&str, (i32, i32))> {
        let ([x, y], mut keys) = (*line.points.first()?, line.keys.iter());
        let lock = keys.find_map(|key| if let CellKey::Lock(lock) = key { lock.as_deref() } else { None });
        Some((lock.filter(|_| layout::line(line) == Some(Line::LockedDoor))?, (x as i32, y as i32)))
    }
    let ground = layout::places(map).filter_map(|(x, y)| Some((of_cell(map.cell(x, y)?)?, (x, y))));
    let upstairs = map.storey_cells().filter_map(|(_, at, cell)| Some((of_cell(cell)?, at)));
    ground.chain(upstairs).chain(map.shapes.iter().filter_map(of_line))
}
