//! Mistakes in a map that only the game's rules reveal.

use std::collections::HashSet;

use skycaster::{Map, Thing};

use super::Kind;
use crate::plan;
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
    plan::places(map).filter_map(move |(x, y)| {
        let door = map.cell(x, y).filter(|cell| cell.door.is_some() && cell.wall.is_none())?;
        let lock = printable(door.lock.as_deref().filter(|lock| accounted_for.insert(lock))?, LONGEST_NAME);
        Some(Doubt {
            message: format!(
                "the door in cell {x},{y} can never open; add a thing with kind = \"key\" and name = {lock:?}"
            ),
            cell: (x, y),
        })
    })
}
