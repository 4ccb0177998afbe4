//! The cell keys that put something in the middle of a cell or a shape: `thing` and `start`.

use super::item::{Item, Table};
use super::rules::book::Book;
use super::rules::level::plain_thing;
use super::scenery::{self, THING_KEYS};
use super::tables;
use super::textures::Textures;
use crate::limits;
use crate::map::key::TableKey;
use crate::map::{Start, Thing};
use crate::math::Point;

pub const KEYS: [&str; tables::MARKS.len()] = TableKey::names(tables::MARKS);

#[derive(Default)]
pub struct Marks {
    thing: Option<Thing>,
    heading: Option<f64>,
}

/// What marks have put into a level, each with its place in the file.
#[derive(Default)]
pub struct Marked<'a> {
    pub things: Vec<(Thing, &'a str)>,
    pub starts: Vec<(Start, &'a str)>,
}

impl Marks {
    pub fn read(table: Table, book: &Book, textures: &mut Textures) -> Self {
        let thing = |item: Item| {
            if !item.value.is_table() {
                return plain_thing(Some(item), None, item, book, textures);
            }
            let table = item.table(&THING_KEYS[2..])?;
            scenery::thing(
                table,
                plain_thing(table.get("kind"), table.get("sprite"), item, book, textures)?,
                book,
            )
        };
        let heading = table.get("start").and_then(|item| item.number_in(limits::ANGLE));
        Self { thing: table.get("thing").and_then(thing), heading }
    }

    pub fn is_empty(&self) -> bool {
        self.thing.is_none() && self.heading.is_none()
    }

    /// `storey` has the base and the floor's height there, unless it is the ground. One too many of
    /// either sort is kept, for its error.
    pub fn place<'a>(
        &self,
        [x, y]: Point,
        storey: Option<[f64; 2]>,
        place: &'a str,
        marked: &mut Marked<'a>,
    ) {
        let height = |z: Option<f64>| storey.map(|[base, floor]| base + z.unwrap_or(floor)).or(z);
        if let Some(thing) = self.thing.as_ref().filter(|_| marked.things.len() <= limits::THINGS) {
            marked.things.push((Thing { x, y, z: height(thing.z), ..thing.clone() }, place));
        }
        if let Some(heading) = self.heading.filter(|_| marked.starts.len() < 2) {
            marked.starts.push((Start { x, y, heading, z: height(None) }, place));
        }
    }
}
