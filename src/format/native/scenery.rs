//! What a native map holds besides cells: things, lights, the air and the sky.

use super::item::{Item, Table};
use super::rules::book::Book;
use super::rules::level::plain_thing;
use super::rules::skills;
use super::textures::Textures;
use super::{tables, values};
use crate::error::Problem;
use crate::format::Purpose;
use crate::format::images::resolve;
use crate::limits;
use crate::map::key::TableKey;
use crate::map::{Atmosphere, Light, Thing};
use crate::sky::{Sky, SkyOptions};

/// The grid's width and height, unless it could not be read.
type Size = Option<(usize, usize)>;

/// The position comes first, since a kind and a cell's `thing` have all but that.
pub const THING_KEYS: [&str; Thing::KEYS.len()] = TableKey::names(Thing::KEYS);
pub const LIGHT_KEYS: [&str; Light::KEYS.len()] = TableKey::names(Light::KEYS);
pub const ATMOSPHERE_KEYS: [&str; Atmosphere::KEYS.len()] = TableKey::names(Atmosphere::KEYS);

/// Each comes with its place in the file.
pub fn things<'a>(
    list: Option<Item<'a>>,
    size: Size,
    book: &Book,
    textures: &mut Textures,
) -> Vec<(Thing, &'a str)> {
    entries(list, limits::THINGS, |item| {
        let table = item.table(&THING_KEYS)?;
        let (plain, position) = (
            plain_thing(table.get("kind"), table.get("sprite"), item, book, textures),
            position(table, size),
        );
        let (x, y) = position?;
        Some((thing(table, Thing { x, y, ..plain? }, book)?, table.get("kind").unwrap_or(item).place))
    })
}

/// A thing with the table's keys, but for its sprite and position.
pub fn thing(table: Table, mut thing: Thing, book: &Book) -> Option<Thing> {
    skills::check_marks(table, book);
    table.read_keys(&mut thing, &["x", "y", "sprite"], &mut values::plain);
    table.validate(thing.validate()).map(|()| thing)
}

pub fn lights(list: Option<Item>, size: Size) -> Vec<Light> {
    entries(list, limits::LIGHTS, |item| {
        let table = item.table(&LIGHT_KEYS)?;
        let (x, y) = position(table, size)?;
        light(table, Light::new(x, y))
    })
}

/// A light with the table's keys, but for its position.
pub fn light(table: Table, mut light: Light) -> Option<Light> {
    table.read_keys(&mut light, &["x", "y"], &mut values::plain);
    table.validate(light.validate()).map(|()| light)
}

fn entries<'a, T>(list: Option<Item<'a>>, limit: usize, read: impl FnMut(Item<'a>) -> Option<T>) -> Vec<T> {
    list.into_iter().flat_map(|list| list.entries(limit)).filter_map(read).collect()
}

fn position(table: Table, size: Size) -> Option<(f64, f64)> {
    let coordinate = |key, side: Option<usize>| {
        table.require(key)?.number_in(side.map_or(limits::COORDINATE, |side| 0.0..=side as f64))
    };
    let (width, height) = size.unzip();
    coordinate("x", width).zip(coordinate("y", height))
}

pub fn atmosphere(item: Item) -> Option<Atmosphere> {
    let table = item.table(&ATMOSPHERE_KEYS)?;
    let mut atmosphere = Atmosphere::default();
    table.read_keys(&mut atmosphere, &[], &mut values::plain);
    Some(atmosphere)
}

pub fn sky(item: Item, purpose: Purpose, textures: &mut Textures) -> Option<Sky> {
    let table = item.table(&tables::names(&[tables::SKY_IMAGE, SkyOptions::KEYS, Sky::KEYS]))?;
    let mut options = SkyOptions::default();
    table.read_keys(&mut options, &[], &mut values::plain);
    let sky = match table.get("image") {
        Some(image) => sky_image(image, &options, purpose),
        None => item.accept(Sky::default_with(&options)),
    };
    let mut sky = sky.unwrap_or_default();
    sky.painted = table.get("filter").is_none();
    table.read_keys(&mut sky, &[], &mut |item, key| textures.value(item, key));
    Some(sky)
}

/// As [`sky`], or a sky's image alone.
pub fn sky_or_image(item: Item, purpose: Purpose, textures: &mut Textures) -> Option<Sky> {
    if item.value.is_table() {
        sky(item, purpose, textures)
    } else {
        sky_image(item, &SkyOptions::default(), purpose)
    }
}

fn sky_image(item: Item, options: &SkyOptions, purpose: Purpose) -> Option<Sky> {
    let text = item.text()?;
    let mut source = text.into();
    if Sky::builtin_names().all(|name| name != text) {
        source = resolve(item.report.folder(), text);
        item.report.depends_on(&source);
    }
    let cause = match item.report.assets.sky_at(&source, options) {
        Ok(sky) => {
            sky.files().iter().for_each(|file| item.report.depends_on(file));
            sky.note().into_iter().for_each(|note| item.report(Problem::warning(note)));
            return Some(sky);
        }
        Err(cause) => cause,
    };
    item.refuse(match purpose {
        Purpose::Replay => Problem::warning(cause.summary()).help("the default sky stands in"),
        _ => Problem::passing_on(&cause),
    })
}
