//! What a map holds besides cells: shapes, things, lights, the air and the sky.

use std::path::Path;

use super::cell;
use super::keys::{self, Keys, number, string};
use super::names::Names;
use crate::error::{Error, Result};
use crate::limits;
use crate::map::rules::Rules;
use crate::map::{Atmosphere, Light, Shape, Thing};
use crate::sky::Sky;

pub fn shape(shape: &Shape, names: &mut Names) -> Result<String> {
    let mut keys = cell::keys(shape.keys.iter().cloned(), names)?;
    let outline = shape.outline.iter().map(|texture| names.of(texture)).collect::<Result<Vec<_>>>()?;
    keys.maybe("outline", (!outline.is_empty()).then(|| format!("[{}]", outline.join(", "))));
    keys.maybe("base", shape.base.map(number)).flag("void", shape.void);
    let points: Vec<_> = shape.points.iter().map(|&point| keys::pair(point)).collect();
    Ok(keys.put("points", format!("[{}]", points.join(", "))).table("[[shapes]]"))
}

pub fn thing(thing: &Thing, rules: &Rules, names: &mut Names) -> Result<Keys> {
    let (mut keys, plain) = (Keys::default(), Thing::new(thing.sprite.clone(), thing.x, thing.y));
    let kind = rules.kinds.get(&thing.kind);
    // Only a thing that leaves its sprite to its kind has the kind's other pictures.
    let has_own_sprite = kind.is_none_or(|kind| !kind.has_sprite || kind.thing.sprite != thing.sprite);
    keys.maybe("sprite", has_own_sprite.then(|| names.of(&thing.sprite)).transpose()?);
    keys.put("x", number(thing.x)).put("y", number(thing.y));
    thing_keys(&mut keys, thing, kind.map_or(&plain, |kind| &kind.thing));
    keys.text("kind", &thing.kind);
    Ok(keys)
}

/// Those in which a thing differs from a plain one, but for its sprite, position and kind.
pub fn thing_keys(keys: &mut Keys, thing: &Thing, plain: &Thing) {
    keys.maybe("z", thing.z.map(number)).number("height", thing.height, plain.height);
    keys.number("heading", thing.heading, plain.heading).number("opacity", thing.opacity, plain.opacity);
    keys.maybe("frame", thing.frame).number("radius", thing.radius, plain.radius);
    let flags = |it: &Thing| [("solid", it.solid), ("flat", it.flat), ("over_walls", it.over_walls)];
    for ((key, own), (_, usual)) in flags(thing).into_iter().zip(flags(plain)) {
        keys.maybe(key, (own != usual).then_some(own));
    }
    keys.maybe("name", (thing.name != plain.name).then(|| string(&thing.name)));
}

pub fn light(light: &Light) -> Keys {
    let (mut keys, plain) = (Keys::default(), Light::new(light.x, light.y));
    keys.put("x", number(light.x)).put("y", number(light.y)).maybe("z", light.z.map(number));
    keys.color("color", light.color, plain.color).number("radius", light.radius, plain.radius);
    keys.number("intensity", light.intensity, plain.intensity).number(
        "flicker",
        light.flicker,
        plain.flicker,
    );
    keys.number("pulse", light.pulse, plain.pulse)
        .number("period", light.period, plain.period)
        .text("name", light.name.as_str());
    keys
}

pub fn atmosphere(air: &Atmosphere) -> Keys {
    let (mut keys, plain) = (Keys::default(), Atmosphere::default());
    keys.color("ambient", air.ambient, plain.ambient).color("fog", air.fog, plain.fog);
    keys.number("fog_distance", air.fog_distance, plain.fog_distance);
    keys
}

pub fn sky(sky: &Sky, names: &mut Names) -> Result<Keys> {
    let (source, options) =
        sky.origin().ok_or_else(|| Error::new("a sky made in memory cannot be written to a map file"))?;
    let (mut keys, plain) = (Keys::default(), Sky::default());
    let image = match Sky::builtin_names().find(|name| Path::new(name) == source) {
        Some(name) => string(name),
        None => names.path(source, sky.files())?,
    };
    keys.put("image", image).maybe("layout", options.layout.map(|layout| string(layout.name())));
    keys.maybe("convention", options.convention.map(|convention| string(convention.name())));
    keys.number("exposure", options.exposure, 0.0).put("filter", string(sky.filter.name()));
    let repeat = sky.repeat.clamp(*limits::SKY_REPEAT.start(), *limits::SKY_REPEAT.end());
    keys.number("repeat", repeat.into(), plain.repeat.into()).number("horizon", sky.horizon, plain.horizon);
    keys.number("rotate", sky.rotate, plain.rotate).number("drift", sky.drift, plain.drift);
    keys.maybe(
        "distance",
        sky.distance.filter(|distance| distance.is_finite() && *distance > 0.0).map(number),
    );
    keys.maybe("clouds", sky.clouds.as_ref().map(|clouds| names.of(clouds)).transpose()?);
    keys.maybe("cloud_color", sky.cloud_color.map(keys::color));
    keys.maybe("ground", sky.ground.as_ref().map(|ground| names.of(ground)).transpose()?);
    keys.number("ground_height", sky.ground_height, plain.ground_height);
    Ok(keys)
}
