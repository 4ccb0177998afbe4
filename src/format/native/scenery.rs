//! What a native map holds besides cells: things, lights, the air and the sky.

use super::item::{Item, Table};
use super::rules::book::Book;
use super::rules::level::plain_thing;
use super::textures::Textures;
use crate::error::Problem;
use crate::format::Purpose;
use crate::format::images::resolve;
use crate::limits;
use crate::map::{Atmosphere, Light, Name, Thing};
use crate::sky::{Convention, Filter, Layout, Sky, SkyOptions};
use crate::texture::builtin;

/// The grid's width and height, unless it could not be read.
type Size = Option<(usize, usize)>;

/// The position comes first, since a kind and a cell's `thing` have all but that.
pub const THING_KEYS: [&str; 14] = [
    "x",
    "y",
    "sprite",
    "z",
    "height",
    "heading",
    "flat",
    "over_walls",
    "opacity",
    "frame",
    "solid",
    "radius",
    "kind",
    "name",
];
pub const LIGHT_KEYS: [&str; 10] =
    ["name", "x", "y", "z", "color", "radius", "intensity", "flicker", "pulse", "period"];
pub const ATMOSPHERE_KEYS: [&str; 3] = ["ambient", "fog", "fog_distance"];
const SKY_KEYS: [&str; 14] = [
    "image",
    "exposure",
    "layout",
    "convention",
    "filter",
    "repeat",
    "horizon",
    "rotate",
    "drift",
    "distance",
    "clouds",
    "cloud_color",
    "ground",
    "ground_height",
];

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
        Some((thing(table, Thing { x, y, ..plain? })?, table.get("kind").unwrap_or(item).place))
    })
}

/// A thing with the table's keys, but for its sprite and position.
pub fn thing(table: Table, mut thing: Thing) -> Option<Thing> {
    table.read_into("z", &mut thing.z, |item| item.number().map(Some));
    table.read_into("height", &mut thing.height, Item::number);
    table.read_into("heading", &mut thing.heading, Item::number);
    table.read_into("opacity", &mut thing.opacity, Item::number);
    table.read_into("frame", &mut thing.frame, |item| item.count_in(0..=u32::MAX).map(Some));
    table.read_into("flat", &mut thing.flat, Item::flag);
    table.read_into("over_walls", &mut thing.over_walls, Item::flag);
    table.read_into("solid", &mut thing.solid, Item::flag);
    table.read_into("radius", &mut thing.radius, Item::number);
    table.read_into("kind", &mut thing.kind, |item| item.text().map(Into::into));
    table.read_into("name", &mut thing.name, |item| item.text().map(Into::into));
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
    table.read_into("z", &mut light.z, |item| item.number().map(Some));
    table.read_into("name", &mut light.name, |item| Name::new(item.name()?));
    table.read_into("color", &mut light.color, Item::color);
    table.read_into("radius", &mut light.radius, Item::number);
    table.read_into("intensity", &mut light.intensity, Item::number);
    table.read_into("flicker", &mut light.flicker, Item::number);
    table.read_into("pulse", &mut light.pulse, Item::number);
    table.read_into("period", &mut light.period, Item::number);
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
    table.read_into("ambient", &mut atmosphere.ambient, Item::color);
    table.read_into("fog", &mut atmosphere.fog, Item::color);
    table.read_into("fog_distance", &mut atmosphere.fog_distance, Item::number);
    table.validate(atmosphere.validate()).map(|()| atmosphere)
}

pub fn sky(item: Item, purpose: Purpose, textures: &mut Textures) -> Option<Sky> {
    let table = item.table(&SKY_KEYS)?;
    let mut options = SkyOptions::default();
    table.read_into("layout", &mut options.layout, |item| item.choice(Layout::NAMES).map(Some));
    table.read_into("convention", &mut options.convention, |item| item.choice(Convention::NAMES).map(Some));
    table.read_into("exposure", &mut options.exposure, |item| item.number_in(limits::EXPOSURE));
    let sky = match table.get("image") {
        Some(image) => sky_image(image, &options, purpose),
        None => item.accept(Sky::default_with(&options)),
    };
    let mut sky = sky.unwrap_or_default();
    table.read_into("filter", &mut sky.filter, |item| item.choice(Filter::NAMES));
    table.read_into("repeat", &mut sky.repeat, |item| item.count_in(limits::SKY_REPEAT));
    table.read_into("horizon", &mut sky.horizon, |item| item.number_in(limits::COORDINATE));
    table.read_into("rotate", &mut sky.rotate, |item| item.number_in(limits::ANGLE));
    table.read_into("drift", &mut sky.drift, |item| item.number_in(limits::ANGLE));
    table.read_into("distance", &mut sky.distance, |item| {
        Some(item.number()?).filter(|&distance| distance > 0.0).or_else(|| item.expected("above 0")).map(Some)
    });
    table.read_into("clouds", &mut sky.clouds, |item| match item.value.as_bool() {
        Some(is_on) => Some(builtin::named("clouds").filter(|_| is_on)),
        None => Some(Some(textures.read(item))),
    });
    table.read_into("cloud_color", &mut sky.cloud_color, |item| item.color().map(Some));
    table.read_into("ground", &mut sky.ground, |item| Some(Some(textures.read(item))));
    table.read_into("ground_height", &mut sky.ground_height, |item| item.number_in(limits::COORDINATE));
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
