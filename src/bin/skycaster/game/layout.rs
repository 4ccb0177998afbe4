//! Going through what a map is made of.

use skycaster::{CellKey, Map, Shape};

/// What a shape that is no area is.
#[derive(Clone, Copy, PartialEq)]
pub enum Line {
    Pane,
    Door,
    LockedDoor,
}

/// Every cell's column and row.
pub fn places(map: &Map) -> impl Iterator<Item = (i32, i32)> + use<> {
    let width = map.width() as i32;
    (0..map.height() as i32).flat_map(move |y| (0..width).map(move |x| (x, y)))
}

pub fn line(shape: &Shape) -> Option<Line> {
    let is_locked = || shape.keys.iter().any(|key| matches!(key, CellKey::Lock(Some(_))));
    shape.keys.iter().find_map(|key| match key {
        CellKey::Pane(Some(_)) => Some(Line::Pane),
        CellKey::Door(Some(_)) => Some(if is_locked() { Line::LockedDoor } else { Line::Door }),
        _ => None,
    })
}
