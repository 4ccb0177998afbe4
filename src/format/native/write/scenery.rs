//! What a map holds besides cells and lights: shapes, things and the sky.

use std::path::Path;

use super::keys::{Keys, list, number, string};
use super::names::Names;
use crate::error::{Error, Result};
use crate::limits;
use crate::map::key::Keyed;
use crate::map::rules::Rules;
use crate::map::value::Value;
use crate::map::{Shape, Thing};
use crate::sky::{Sky, SkyOptions};

pub fn shape(shape: &Shape, names: &mut Names) -> Result<Keys> {
    let mut keys = names.cell_keys(shape.keys.iter().cloned())?;
    keys.append(names.keys(shape, &Shape::new(Vec::new()), &[])?);
    let points: Vec<_> = shape.points.iter().map(|point| list(&point.map(number))).collect();
    keys.put("points", list(&points));
    Ok(keys)
}

pub fn thing(thing: &Thing, rules: &Rules, names: &mut Names) -> Result<Keys> {
    let (mut keys, plain) = (Keys::default(), Thing::new(thing.sprite.clone(), thing.x, thing.y));
    let kind = rules.kinds.get(&thing.kind);
    // Only a thing that leaves its sprite to its kind has the kind's other pictures.
    let has_own_sprite = kind.is_none_or(|kind| !kind.has_sprite || kind.thing.sprite != thing.sprite);
    keys.maybe("sprite", has_own_sprite.then(|| names.of(&thing.sprite)).transpose()?);
    keys.append(names.keys(thing, kind.map_or(&plain, |kind| &kind.thing), &["sprite", "kind"])?);
    keys.text("kind", &thing.kind);
    Ok(keys)
}

pub fn sky(sky: &Sky, names: &mut Names) -> Result<Keys> {
    let (source, options) =
        sky.origin().ok_or_else(|| Error::new("a sky made in memory cannot be written to a map file"))?;
    let image = match Sky::builtin_names().find(|name| Path::new(name) == source) {
        Some(name) => string(name),
        None => names.path(source, sky.files())?,
    };
    let (mut keys, plain) = (Keys::default(), Sky::default());
    let sky = as_drawn(sky.clone(), &plain);
    sky.check_ranges()?;
    keys.put("image", image).append(names.keys(&options.to_owned(), &SkyOptions::default(), &[])?);
    // The default filter follows the image's layout, so it is written unless that would hide a painting.
    keys.maybe("filter", (!sky.has_no_filter()).then(|| string(sky.filter.name())));
    keys.append(names.keys(&sky, &plain, &["filter"])?);
    Ok(keys)
}

/// A program may have set what no file can say, and which is drawn as something that one can.
fn as_drawn(mut sky: Sky, plain: &Sky) -> Sky {
    sky.repeat = sky.repeat.clamp(*limits::SKY_REPEAT.start(), *limits::SKY_REPEAT.end());
    sky.distance = sky.distance.filter(|distance| *distance > 0.0);
    for key in Sky::KEYS {
        if matches!(sky.get(key.name), Value::Number(number) if !number.is_finite()) {
            sky.set(key.name, plain.get(key.name));
        }
    }
    sky
}
