//! Cell keys.

use super::keys::{Keys, number, string};
use super::names::Names;
use crate::error::Result;
use crate::format::native::textures::SIDES;
use crate::map::CellKey;
use crate::math::Axis;

/// Of two keys with one name, only the later is written.
pub fn keys(all: impl IntoIterator<Item = CellKey>, names: &mut Names) -> Result<Keys> {
    let (all, mut keys): (Vec<_>, _) = (all.into_iter().collect(), Keys::default());
    for (place, key) in all.iter().enumerate() {
        if all[place + 1..].iter().all(|later| later.name() != key.name()) {
            keys.put(key.name(), value(key, names)?);
        }
    }
    Ok(keys)
}

fn value(key: &CellKey, names: &mut Names) -> Result<String> {
    use CellKey::*;
    Ok(match key {
        Wall(None) => "0".into(),
        Wall(Some(wall)) if wall.iter().all(|side| *side == wall[0]) => names.of(&wall[0])?,
        Wall(Some(wall)) => {
            let mut sides = Keys::default();
            for (side, texture) in SIDES.iter().zip(wall) {
                sides.put(side, names.of(texture)?);
            }
            sides.inline()
        }
        Ceiling(None) => string("sky"),
        Floor(Some(it)) | Ceiling(Some(it)) | Side(Some(it)) | Roof(Some(it)) | Pane(Some(it))
        | Door(Some(it)) => names.of(it)?,
        FloorHeight(it) | CeilingHeight(it) | Light(it) | Top(Some(it)) | Lift(Some(it)) => number(*it),
        Along(Some(axis)) => string(if *axis == Axis::X { "x" } else { "y" }),
        Lock(Some(text)) | Name(text) => string(text),
        Damage(Some(health)) => health.to_string(),
        Push(push) => push.to_string(),
        Floor(None) | Side(None) | Roof(None) | Pane(None) | Door(None) | Top(None) | Lift(None)
        | Along(None) | Lock(None) | Damage(None) => "false".into(),
    })
}
