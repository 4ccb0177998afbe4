//! A game's rules in a Tiled map: its `rules` property, and objects that are triggers.

use toml::de::{DeTable, DeValue};

use super::context::Context;
use super::element::Element;
use super::layers::Layer;
use super::properties::{Properties, placed};
use crate::error::Problem;
use crate::format::native::item::Item;
use crate::format::native::rules::{self, level, triggers};
use crate::map::rules::Rules;

fn property<'e, 'a>(element: &'e Element<'a>, name: &str) -> Option<&'e Element<'a>> {
    let mut all = element.all("properties").flat_map(|list| list.all("property"));
    all.find(|property| property.get("name").is_some_and(|own| own.eq_ignore_ascii_case(name)))
}

pub fn has_trigger_objects(layers: &[Layer]) -> bool {
    let mut objects = layers.iter().flat_map(|layer| layer.element.all("object"));
    objects.any(|object| {
        property(object, "on").and(property(object, "do").or(property(object, "secret"))).is_some()
    })
}

/// Whether there is any trigger or patrol, which may name an object that is nothing else.
pub fn needs_places(layers: &[Layer], rules: &Rules) -> bool {
    let mut objects = layers.iter().flat_map(|layer| layer.element.all("object"));
    !rules.triggers.is_empty()
        || has_trigger_objects(layers)
        || rules.kinds.values().any(|kind| !kind.thing.patrol.is_empty())
        || objects.any(|object| property(object, "patrol").is_some())
}

/// Whether any object is a trigger on crossing a line.
pub fn has_crossing_objects(layers: &[Layer]) -> bool {
    let objects = layers.iter().flat_map(|layer| layer.element.all("object"));
    objects.filter_map(|object| property(object, "on")?.get("value")).any(|on| on.contains("cross"))
}

/// Reads the map's `rules`, `intro` and `music`.
pub fn read(root: &Element, layers: &[Layer], properties: &mut Properties, context: &mut Context) {
    let Context { report, book, textures, .. } = context;
    properties.take(&["intro", "music"]).attempt(root.place, report, |table| {
        level::read(table, None, book, textures);
        Some(())
    });
    book.rules.has_tables |= has_trigger_objects(layers);
    let Some(property) = property(root, "rules") else { return };
    let (text, place) =
        (property.get("value").unwrap_or(&property.text), property.place.trim_start_matches('{'));
    let document = match DeTable::parse(text) {
        Ok(document) => {
            placed(DeValue::Table(document.into_inner()), &report.span(place).unwrap_or_default())
        }
        // It may be a note of the author's own.
        Err(_) if !text.contains('[') => {
            return report
                .add_at(place, Problem::warning("the property `rules` is not TOML, so it is not read"));
        }
        Err(cause) => {
            let line = text[..cause.span().map_or(0, |span| text.floor_char_boundary(span.start))]
                .split('\n')
                .count();
            return report.add_at(
                place,
                Problem::error(format!("line {line} of `rules` is invalid TOML: {}", cause.message())),
            );
        }
    };
    let item = Item { key: "rules", value: &document, key_place: place, place, report };
    if let Some(table) = item.table(&[&rules::TABLES[..], &["sounds"]].concat()) {
        rules::read(table, book, textures);
        level::read_sounds(table.get("sounds"), book);
    }
}

/// Takes out an object's trigger, if it has one, which is at the object's own name.
pub fn trigger(name: &mut String, place: &str, properties: &mut Properties, context: &mut Context) {
    if properties.has("on") && (properties.has("do") || properties.has("secret")) {
        if name.is_empty() {
            *name = format!("object {}", context.book.rules.triggers.len() + 1);
        }
        let Context { report, book, textures, .. } = context;
        properties
            .take(&triggers::key_names())
            .read_as_table(place, report, |table| triggers::read(table.item, Some(name), book, textures));
    }
}
