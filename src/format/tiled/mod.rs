//! Tiled maps, in XML or JSON.
//!
//! Either syntax is parsed into one tree of elements. Tile layers become grids, objects become the
//! map's other parts, and custom properties go through the native format's own readers.

mod context;
mod element;
pub mod from_json;
pub mod from_xml;
mod furniture;
mod game;
mod grids;
mod layer_data;
mod layers;
mod library;
mod links;
mod object;
mod outline;
mod project;
mod properties;
mod roles;
mod tilesets;
mod values;

use toml::de::{DeTable, DeValue};

use super::native::cell_keys::{self, CELL_KEYS};
use super::native::item::Item;
use super::native::rules::{self, book::Book};
use super::native::scenery::{self, ATMOSPHERE_KEYS};
use super::native::textures::Textures;
use super::native::{Origins, settle};
use super::report::Report;
use super::{Purpose, border};
use crate::error::{Problem, quote};
use crate::map::{Cell, Map, Placing};
use context::Context;
use element::Parsed;
use layers::Projection;
use properties::Properties;
use tilesets::Tilesets;

pub fn read(root: Parsed, report: &Report, purpose: Purpose) -> Option<Map> {
    let mut root = root.map_err(|(place, problem)| report.add_at(place, problem)).ok()?;
    if root.name != "map" {
        let problem = Problem::error(format!("holds a {}, not a Tiled map", quote(&root.name)));
        return report.refuse_at(root.place, problem.help("give the `.tmx` or `.tmj` file"));
    }
    links::resolve(&mut root);
    if purpose != Purpose::Replay {
        project::warn_of_defaults(&root, report);
    }
    let no_keys = DeValue::Table(DeTable::new());
    let nothing = Item::root(&no_keys, report);
    let mut context = Context {
        report,
        projection: Projection::new(&root, report)?,
        tilesets: Tilesets::new(&root, report)?,
        textures: Textures::new(nothing.open_table()?, None, Purpose::Replay)?,
        book: Book::new(report, Purpose::Play, Some(rules::built_in)),
    };
    let layers = layers::flatten(&root, report)?;
    let mut properties = Properties::of(&root, report);
    game::read(&root, &layers, &mut properties, &mut context);
    let name = properties.take(&["name"]).attempt_each(report, |item| item.text().map(String::from));
    let defaults =
        properties.take(&CELL_KEYS).attempt_each(report, |item| cell_keys::read(item, &mut context.textures));
    let (mut map, corner) = grids::read(&root, &layers, Cell::default().with(&defaults), &mut context)?;
    map.name = name.concat();
    scenery(&mut map, properties, root.place, &mut context);

    let placed = furniture::place(&layers, corner, &mut map, &mut context)?;
    if map.shapes.is_empty() && layers.iter().all(|layer| layer.element.name != "layer") {
        return report.refuse(Problem::error("has no tile layer").help("add one named `walls`"));
    }
    if map.ground_placing() == Placing::Only {
        map.cells.kinds.iter_mut().for_each(|cell| grids::mend(cell, Placing::Only, report));
        border::warn_if_open(&map.cells, report, |_, _| "");
    }
    let mut origins = Origins::default();
    origins.shapes = placed.shapes.into_iter().map(|place| Item { place, ..nothing }).collect();
    origins.things = placed.things;
    report.host.inspect(|host| host.texture_bytes.set(context.textures.images.bytes()));
    let start = placed.start.map(|(place, start)| (place, Some(start)));
    settle::settle(&mut map, &origins, start, &context.book, purpose == Purpose::Inspect, report);
    Some(map)
}

/// Gives the map the air and the sky that its own properties describe.
fn scenery(map: &mut Map, mut properties: Properties, place: &str, context: &mut Context) {
    let report = context.report;
    let atmosphere =
        properties.take(&ATMOSPHERE_KEYS).attempt(place, report, |table| scenery::atmosphere(table.item));
    map.atmosphere = atmosphere.unwrap_or_default();
    let sky = properties
        .take(&["sky"])
        .attempt_each(report, |item| scenery::sky(item, Purpose::Replay, &mut context.textures));
    map.sky = sky.into_iter().next().unwrap_or_default();
    properties.warn_unused("a map", &Properties::default(), report);
}
