//! The keys of one cell.

use super::keys::{Keys, number, string};
use super::names::Names;
use crate::error::Result;
use crate::format::native::textures::SIDES;
use crate::map::Cell;
use crate::math::Axis;

pub fn keys(cell: &Cell, names: &mut Names) -> Result<Keys> {
    let (mut keys, plain) = (Keys::default(), Cell::default());
    if let Some(wall) = &cell.wall {
        let mut sides = Keys::default();
        for (side, texture) in SIDES.iter().zip(wall) {
            sides.put(side, names.of(texture)?);
        }
        let is_uniform = wall.iter().all(|side| *side == wall[0]);
        keys.put("wall", if is_uniform { names.of(&wall[0])? } else { sides.inline() });
    }
    let floor = Some(cell.floor.clone()).filter(|floor| *floor != plain.floor);
    let Cell { ceiling, side, roof, pane, door, .. } = cell;
    let textures = [
        ("floor", &floor),
        ("ceiling", ceiling),
        ("side", side),
        ("roof", roof),
        ("pane", pane),
        ("door", door),
    ];
    for (key, texture) in textures {
        keys.maybe(key, texture.as_ref().map(|texture| names.of(texture)).transpose()?);
    }
    keys.number("floor_height", cell.floor_height, plain.floor_height);
    keys.number("ceiling_height", cell.ceiling_height, plain.ceiling_height);
    keys.maybe("top", cell.top.map(number)).number("light", cell.light, plain.light);
    keys.maybe("along", cell.along.map(|axis| string(if axis == Axis::X { "x" } else { "y" })));
    keys.maybe("lock", cell.lock.as_deref().map(string))
        .flag("push", cell.push)
        .maybe("lift", cell.lift.map(number));
    Ok(keys)
}
