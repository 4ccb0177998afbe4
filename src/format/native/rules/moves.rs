//! The keys of a `move`.

use super::book::Book;
use crate::error::Problem;
use crate::format::Purpose;
use crate::format::native::item::{Item, Table};
use crate::format::native::tables;
use crate::limits;
use crate::map::moves::{Aim, Mark};
use crate::map::sort::Sort;
use crate::map::trigger::Action;
use crate::map::value::{Field, Value};

pub fn aim(item: Item) -> Option<Aim> {
    let mark = |item: Item| item.choice(&Mark::NAMES).and_then(|name| Mark::from_value(Value::Text(name)));
    if item.value.is_str() {
        return Some(Aim { to: mark(item)?, by: 0.0 });
    } else if !item.value.is_table() {
        return Some(Aim { to: Mark::Base, by: item.number_in(limits::COORDINATE)? });
    }
    let table = item.table(&tables::names(&[tables::AIM]))?;
    if table.entries().next().is_none() {
        return item.expected("a height, or a table with `to` or `by`");
    }
    let to = table.get("to").map_or(Some(Mark::Here), mark);
    let by = table.get("by").map_or(Some(0.0), |by| by.number_in(limits::COORDINATE));
    Some(Aim { to: to?, by: by? })
}

/// Checks what a move's keys say together. Its name is the last that the book has been told of.
pub fn review(mut action: Action, table: Table, book: &mut Book) -> Option<Action> {
    let Some((_, aims)) = action.aims() else { return Some(action) };
    let planes = aims.map(|aim| aim.is_some());
    book.references.last_mut().into_iter().for_each(|name| name.sort = Sort::Movable(planes));
    if planes == [false; 3] && book.purpose != Purpose::Replay {
        let problem = Problem::error("a `move` needs a `floor_height`, a `ceiling_height` or a `top`");
        return table.item.refuse(problem);
    }
    // Wherever else a sound is inherited, `false` silences it.
    if let Action::Move { quiet, .. } = &mut action
        && table.get("sound").is_some_and(|sound| sound.value.as_bool() == Some(false))
    {
        *quiet = Some(true);
    }
    Some(action)
}
