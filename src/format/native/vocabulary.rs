//! All the format's keys and built-in names as JSON, for an editor to complete and explain.

use serde_json::{Value, json};

use super::tables::*;
use crate::map::face::{Bar, Face, Font, Part};
use crate::map::form::Form;
use crate::map::key::{Keyed, TableKey};
use crate::map::moves::Mark;
use crate::map::rules::{Ambience, Kind, Player, Screen, Weapon};
use crate::map::skill::Skill;
use crate::map::sort::Sort;
use crate::map::trigger::{Action, Trigger};
use crate::map::{Atmosphere, Cell, Facade, Light, Shape, Start, Thing};
use crate::sky::{Sky, SkyOptions};
use crate::sorting::Inserted;
use crate::sound::Sound;
use crate::texture::{Placement, Sheet, builtin};

/// The keys and the built-in names of the map format, as JSON for an editor.
///
/// `tables` has a list of keys for each path of a table, in which `*` is any name. The top of a level is `""`, and that
/// of a game file `"(game)"`. A path in brackets, such as `"(texture)"`, is of a table that is the value of a key
/// of that form. Each key has a `name`, a `help` and a `form`, and may have `choices`, a `range` or `isOptional`.
/// `usual` has the numbers that `cells`, `things` and `lights` have by default.
///
/// ```
/// let words: serde_json::Value = skycaster::game::vocabulary().parse()?;
/// assert_eq!(words["tables"]["lights"][0]["name"], "x");
/// assert!(words["surfaces"].as_array().is_some_and(|names| names[0] == "brick"));
/// # Ok::<(), serde_json::Error>(())
/// ```
pub fn vocabulary() -> String {
    // A kind and a cell's thing have no position.
    let (placeless, steps) = (&Thing::KEYS[2..], std::slice::from_ref(Trigger::DO));
    let tables: [(&str, &[&[TableKey]]); _] = [
        ("", &[VERSION, LEVEL, RULES, ALONE]),
        ("(game)", &[VERSION, GAME_FILE, RULES]),
        ("alone", &[RULES]),
        ("game", &[GAME]),
        ("game.title", &[Screen::KEYS]),
        ("game.ending", &[Screen::KEYS]),
        ("map", &[MAP]),
        ("map.start", &[Start::KEYS]),
        ("map.intro", &[Screen::KEYS]),
        ("defaults", &[Cell::KEYS]),
        ("layers", &[Cell::KEYS]),
        ("layers.corners", &[HILLS]),
        ("legend.*", &[Cell::KEYS, MARKS, SYMBOL]),
        ("legend.*.thing", &[placeless]),
        ("shapes", &[POINTS, Shape::KEYS, Cell::KEYS, MARKS]),
        ("shapes.circle", &[CIRCLE]),
        ("shapes.thing", &[placeless]),
        ("storeys", &[STOREY]),
        ("things", &[Thing::KEYS]),
        ("lights", &[Light::KEYS]),
        ("sounds", &[Ambience::KEYS]),
        ("atmosphere", &[Atmosphere::KEYS]),
        ("sky", &[SKY_IMAGE, SkyOptions::KEYS, Sky::KEYS]),
        ("player", &[Player::KEYS]),
        ("weapons.*", &[Weapon::KEYS]),
        ("kinds.*", &[LIKE, Kind::KEYS, placeless]),
        ("skills.*", &[Skill::KEYS]),
        ("face", &[Face::KEYS]),
        ("fonts.*", &[Font::KEYS]),
        ("bar", &[Bar::KEYS, BAR]),
        ("bar.parts", &[Part::KEYS]),
        ("triggers", &[Trigger::KEYS, steps]),
        ("triggers.do", &[Action::KEYS, &[QUESTION, Cell::KEYS]].concat()),
        ("triggers.do.choices", &[CHOICE]),
        ("(texture)", &[IMAGE, Sheet::KEYS, Placement::KEYS]),
        ("(facade)", &[Facade::KEYS]),
        ("(height)", &[PLANE]),
        ("(aim)", &[AIM]),
    ];
    let table = |(path, lists): (&str, &[&[TableKey]])| {
        (path.to_owned(), lists.iter().copied().flatten().map(describe).collect::<Value>())
    };
    let thing = Thing::new(crate::Texture::from_color(0), 0.0, 0.0);
    json!({
        "tables": tables.into_iter().map(table).inserted::<serde_json::Map<_, _>>(),
        "usual": { "cells": numbers(&Cell::default()), "things": numbers(&thing), "lights": numbers(&Light::new(0.0, 0.0)) },
        "textures": builtin::names().collect::<Value>(),
        "surfaces": builtin::names_in("").collect::<Value>(),
        "sprites": builtin::names_in("sprites/").collect::<Value>(),
        "skies": Sky::builtin_names().collect::<Value>(),
        "sounds": Sound::names().collect::<Value>(),
    })
    .to_string()
}

/// Those of its keys that are numbers, by their names.
fn numbers(plain: &dyn Keyed) -> Value {
    let number = |key: &TableKey| match plain.get(key.name) {
        crate::map::value::Value::Number(number) => Some((key.name, number)),
        _ => None,
    };
    plain.keys().iter().filter_map(number).collect()
}

fn describe(key: &TableKey) -> Value {
    let mut all = json!({ "name": key.name, "help": key.help, "isOptional": key.is_optional });
    match &key.form {
        Form::Choice(names) | Form::Sounds(names) => all["choices"] = names.iter().copied().collect(),
        Form::Aim => all["choices"] = Mark::NAMES.into_iter().collect(),
        Form::Number(range) => all["range"] = json!([range.start(), range.end()]),
        Form::Count(range) => all["range"] = json!([range.start(), range.end()]),
        _ => {}
    }
    all["form"] = Value::from(match &key.form {
        Form::Flag | Form::FlagOrAuto => "flag",
        Form::Number(_) | Form::Positive | Form::Count(_) | Form::Turn => "number",
        Form::Height => "height",
        Form::Aim => "aim",
        Form::Pair => "pair",
        Form::Color => "color",
        Form::Choice(_) => "choice",
        Form::Text | Form::Name | Form::Words => "text",
        Form::Items | Form::Amounts(_) | Form::Icons => "items",
        Form::Texture | Form::Wall | Form::Ceiling | Form::Clouds | Form::Outline => "texture",
        Form::Facade => "facade",
        Form::Reference(sort) | Form::References(sort, _) => match sort {
            Sort::Spawned | Sort::Projectile => "kind",
            Sort::Weapon => "weapon",
            Sort::Level => "level",
            _ => "place",
        },
        Form::Sound => "sound",
        Form::Sounds(_) => "sounds",
        Form::Names(_) | Form::Rect | Form::Special => "other",
    });
    all
}
