//! The keys that describe a cell, in `[defaults]`, `[legend]`, `[layers]` and `[[shapes]]` alike.

use super::item::{Item, Table};
use super::textures::Textures;
use crate::error::Problem;
use crate::format::Purpose;
use crate::map::form::Form;
use crate::map::key::TableKey;
use crate::map::value::Value;
use crate::map::{Cell, CellKey};

pub const CELL_KEYS: [&str; Cell::KEYS.len()] = TableKey::names(Cell::KEYS);

/// The cell keys of a table.
pub fn all(table: Table, textures: &mut Textures) -> Vec<CellKey> {
    let keys = table.entries().filter_map(|item| read(item, textures)).collect();
    reviewed(keys, table, textures.purpose)
}

/// As [`all`], for keys that are laid over others, where 0 also takes one away.
pub fn overrides(table: Table, textures: &mut Textures) -> Vec<CellKey> {
    let key = |item: Item| {
        zero_in_layer(item.key).filter(|_| item.as_integer() == Some(0)).or_else(|| read(item, textures))
    };
    reviewed(table.entries().filter_map(key).collect(), table, textures.purpose)
}

/// How to say what a wall with a `lift` is meant to be.
pub const SINKING_WALL: &str = "a lift is a floor: in place of `wall` and `top`, give the texture as `side` and the height as `floor_height`";

pub fn is_wall_with_lift(keys: &[CellKey]) -> bool {
    keys.iter().any(|key| matches!(key, CellKey::Wall(Some(_))))
        && keys.iter().any(|key| matches!(key, CellKey::Lift(Some(_))))
}

fn reviewed(keys: Vec<CellKey>, table: Table, purpose: Purpose) -> Vec<CellKey> {
    if let Some(lift) = table.get("lift").filter(|_| purpose == Purpose::Inspect && is_wall_with_lift(&keys))
    {
        lift.report(
            Problem::warning("a `wall` does not move, so its `lift` does nothing").help(SINKING_WALL),
        );
    }
    if purpose == Purpose::Inspect && keys.iter().any(|key| matches!(key, CellKey::Wall(Some(_)))) {
        let is_given = |item: &Item| item.value.as_bool() != Some(false) && item.as_integer() != Some(0);
        for leaf in ["door", "pane"].into_iter().filter_map(|key| table.get(key)).filter(is_given) {
            let problem =
                Problem::note(format!("a `wall` fills its cell, so there is no room for the `{}`", leaf.key));
            leaf.report(problem.help("leave out `wall`"));
        }
    }
    keys
}

/// There is none for an item that is some other key.
pub fn read(item: Item, textures: &mut Textures) -> Option<CellKey> {
    let key = TableKey::find(Cell::KEYS, item.key)?;
    Some(CellKey::new(key.name, textures.value(item, key)?))
}

/// What 0 means in a layer of a key, where it would otherwise be refused: a layer gives every cell
/// a value, so it needs a way to say "none". A floor is too easily lost that way, so it has none.
pub fn zero_in_layer(name: &str) -> Option<CellKey> {
    let key = TableKey::find(Cell::KEYS, name).filter(|key| key.is_optional && name != "floor")?;
    matches!(key.form, Form::Texture | Form::Name | Form::Choice(_)).then(|| CellKey::new(name, Value::None))
}

/// Whether a layer of a key takes 0 and 1 for `false` and `true`.
pub fn is_flag(name: &str) -> bool {
    TableKey::find(Cell::KEYS, name).is_some_and(|key| matches!(key.form, Form::Flag | Form::FlagOrAuto))
}
