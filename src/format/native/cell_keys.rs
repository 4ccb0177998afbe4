//! The keys that describe a cell, in `[defaults]`, `[legend]`, `[layers]` and `[[shapes]]` alike.

use super::item::{Item, Table};
use super::textures::{SIDES, Textures};
use crate::error::Problem;
use crate::limits;
use crate::map::{Cell, CellKey};
use crate::math::Axis;
use crate::texture::Texture;

pub const CELL_KEYS: [&str; 17] = [
    "wall",
    "floor",
    "ceiling",
    "floor_height",
    "ceiling_height",
    "top",
    "side",
    "roof",
    "light",
    "pane",
    "door",
    "along",
    "lock",
    "push",
    "lift",
    "name",
    "damage",
];

/// The cell keys of a table.
pub fn all(table: Table, textures: &mut Textures) -> Vec<CellKey> {
    table.entries().filter_map(|item| read(item, textures)).collect()
}

/// As [`all`], for keys that are laid over others, where 0 also takes one away.
pub fn overrides(table: Table, textures: &mut Textures) -> Vec<CellKey> {
    let key = |item: Item| {
        zero_in_layer(item.key).filter(|_| item.as_integer() == Some(0)).or_else(|| read(item, textures))
    };
    table.entries().filter_map(key).collect()
}

pub fn read(item: Item, textures: &mut Textures) -> Option<CellKey> {
    if item.value.as_bool() == Some(false) {
        let none = match item.key {
            "floor" => Some(CellKey::Floor(None)),
            "top" => Some(CellKey::Top(None)),
            "lift" => Some(CellKey::Lift(None)),
            "damage" => Some(CellKey::Damage(None)),
            key => zero_in_layer(key),
        };
        if none.is_some() {
            return none;
        }
    }
    let height = || item.number_in(limits::COORDINATE);
    Some(match item.key {
        "wall" => CellKey::Wall(wall(item, textures)?),
        "floor" => CellKey::Floor(Some(textures.read(item))),
        "ceiling" => CellKey::Ceiling(ceiling(item, textures)),
        "floor_height" => CellKey::FloorHeight(height()?),
        "ceiling_height" => CellKey::CeilingHeight(height()?),
        "top" => CellKey::Top(Some(height()?)),
        "side" => CellKey::Side(Some(textures.read(item))),
        "roof" => CellKey::Roof(Some(textures.read(item))),
        "light" => CellKey::Light(item.number_in(limits::FRACTION)?),
        "pane" => CellKey::Pane(Some(textures.read(item))),
        "door" => CellKey::Door(Some(textures.read(item))),
        "along" => CellKey::Along(Some(axis(item)?)),
        "lock" => CellKey::Lock(Some(item.name()?.into())),
        "damage" => CellKey::Damage(Some(item.count_in(limits::COUNT)?)),
        "push" => CellKey::Push(item.flag()?),
        "lift" => CellKey::Lift(Some(height()?)),
        "name" => CellKey::Name(item.name()?.into()),
        _ => return None,
    })
}

/// What 0 means in a layer of `key`, where it would otherwise be refused: a layer gives every cell
/// a value, so it needs a way to say "none".
pub fn zero_in_layer(key: &str) -> Option<CellKey> {
    Some(match key {
        "side" => CellKey::Side(None),
        "roof" => CellKey::Roof(None),
        "pane" => CellKey::Pane(None),
        "door" => CellKey::Door(None),
        "along" => CellKey::Along(None),
        "lock" => CellKey::Lock(None),
        "name" => CellKey::Name(String::new()),
        _ => return None,
    })
}

fn wall(item: Item, textures: &mut Textures) -> Option<Option<[Texture; 4]>> {
    if item.as_integer() == Some(0) {
        return Some(None);
    }
    if item
        .value
        .as_table()
        .is_none_or(|table| ["image", "rect", "frames"].iter().any(|&key| table.contains_key(key)))
    {
        return Some(Cell::wall(textures.read(item)).wall);
    }
    let table = item.table(&SIDES)?;
    let [north, east, south, west] = SIDES.map(|side| table.require(side).map(|item| textures.read(item)));
    Some(Some([north?, east?, south?, west?]))
}

/// A number that is no texture's shows the sky.
fn ceiling(item: Item, textures: &mut Textures) -> Option<Texture> {
    let Some(number) = item.as_integer() else {
        return (item.value.as_str() != Some("sky")).then(|| textures.read(item));
    };
    let count = textures.len();
    if number > count as i64 {
        let message = format!("ceiling {number} is past the list of {count} textures, so the sky shows");
        item.report(Problem::warning(message).help("write 0 if the sky is meant"));
    }
    textures.numbered(number)
}

fn axis(item: Item) -> Option<Axis> {
    match item.value.as_str() {
        Some("x") => Some(Axis::X),
        Some("y") => Some(Axis::Y),
        _ => item.expected("\"x\" or \"y\""),
    }
}
