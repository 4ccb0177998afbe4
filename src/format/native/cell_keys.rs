//! The keys that describe a cell, in `[defaults]`, `[legend]` and `[layers]` alike.

use super::item::{Item, Table};
use super::textures::{SIDES, Textures};
use crate::error::Problem;
use crate::limits;
use crate::map::Cell;
use crate::math::Axis;
use crate::texture::Texture;

pub const CELL_KEYS: [&str; 15] = [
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
];

/// One key with its value, read once and applied to any number of cells.
pub type Setting = Box<dyn Fn(&mut Cell)>;

fn set<T: Clone + 'static>(value: T, field: fn(&mut Cell) -> &mut T) -> Setting {
    Box::new(move |cell| *field(cell) = value.clone())
}

/// `base` with the cell keys of `table` laid over it.
pub fn overlay(base: &Cell, table: Table, textures: &mut Textures) -> Cell {
    let mut cell = base.clone();
    table.entries().filter_map(|item| read(item, textures)).for_each(|setting| setting(&mut cell));
    cell
}

pub fn read(item: Item, textures: &mut Textures) -> Option<Setting> {
    let height = || item.number_in(limits::COORDINATE);
    Some(match item.key {
        "wall" => set(wall(item, textures)?, |cell| &mut cell.wall),
        "floor" => set(textures.read(item), |cell| &mut cell.floor),
        "ceiling" => set(ceiling(item, textures), |cell| &mut cell.ceiling),
        "floor_height" => set(height()?, |cell| &mut cell.floor_height),
        "ceiling_height" => set(height()?, |cell| &mut cell.ceiling_height),
        "top" => set(Some(height()?), |cell| &mut cell.top),
        "side" => set(Some(textures.read(item)), |cell| &mut cell.side),
        "roof" => set(Some(textures.read(item)), |cell| &mut cell.roof),
        "light" => set(item.number_in(limits::FRACTION)?, |cell| &mut cell.light),
        "pane" => set(Some(textures.read(item)), |cell| &mut cell.pane),
        "door" => set(Some(textures.read(item)), |cell| &mut cell.door),
        "along" => set(Some(axis(item)?), |cell| &mut cell.along),
        "lock" => set(Some(lock(item)?), |cell| &mut cell.lock),
        "push" => set(item.flag()?, |cell| &mut cell.push),
        "lift" => set(Some(height()?), |cell| &mut cell.lift),
        _ => return None,
    })
}

/// What 0 means in a layer of `key`, where it would otherwise be refused: a layer gives every cell
/// a value, so it needs a way to say "none".
pub fn zero_in_layer(key: &str) -> Option<Setting> {
    Some(match key {
        "side" => set(None, |cell| &mut cell.side),
        "roof" => set(None, |cell| &mut cell.roof),
        "pane" => set(None, |cell| &mut cell.pane),
        "door" => set(None, |cell| &mut cell.door),
        "along" => set(None, |cell| &mut cell.along),
        "lock" => set(None, |cell| &mut cell.lock),
        _ => return None,
    })
}

fn wall(item: Item, textures: &mut Textures) -> Option<Option<[Texture; 4]>> {
    if item.as_integer() == Some(0) {
        return Some(None);
    }
    if item.value.as_table().is_none_or(|table| table.contains_key("image") || table.contains_key("rect")) {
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

/// A long name is refused here, before every kind of cell has copied it.
fn lock(item: Item) -> Option<String> {
    let name = item.text()?;
    if name.len() > limits::LOCK_BYTES {
        return item.expected(&format!("a name of at most {} bytes", limits::LOCK_BYTES));
    }
    Some(name.into())
}
