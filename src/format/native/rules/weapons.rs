//! `[weapons]`.

use super::book::{self, Book, Sort};
use crate::format::native::item::Item;
use crate::format::native::textures::Textures;
use crate::limits::{COUNT, DISTANCE, SECONDS};
use crate::map::rules::Weapon;
use crate::texture::builtin;

const KEYS: [&str; 17] = [
    "damage",
    "interval",
    "ammo",
    "range",
    "projectile",
    "pellets",
    "spread",
    "blast",
    "aim",
    "recharge",
    "jitter",
    "noise",
    "sprite",
    "impact",
    "flash",
    "sound",
    "impact_sound",
];

pub fn read(list: Option<Item>, book: &mut Book, textures: &mut Textures) {
    for item in book::definitions(list) {
        if let Some(weapon) = weapon(item, book, textures) {
            book.rules.define(weapon.into());
        }
    }
}

/// One with a bad key is kept, so that what names it is not blamed too.
fn weapon(item: Item, book: &mut Book, textures: &mut Textures) -> Option<Weapon> {
    let table = item.table(&KEYS)?;
    let number = |key, range| table.get(key).and_then(|item| item.number_in(range));
    let mut sound = |key| table.get(key).and_then(|item| book.sound(item)?);
    let (sound, impact_sound) = (sound("sound"), sound("impact_sound"));
    Some(Weapon {
        name: item.key.into(),
        damage: table.require("damage").and_then(|item| item.count_in(COUNT)).unwrap_or_default(),
        interval: table.require("interval").and_then(|item| item.number_in(SECONDS)).unwrap_or_default(),
        ammo: table.get("ammo").and_then(|item| item.unless_false(Item::name)?).map(Into::into),
        range: number("range", DISTANCE),
        projectile: table.get("projectile").and_then(|item| book.refer_or_not(item, Sort::Projectile)?),
        pellets: table.get("pellets").and_then(|item| item.count_in(1..=32)).unwrap_or(1),
        spread: number("spread", 0.0..=180.0).unwrap_or(0.0),
        blast: number("blast", 0.0..=32.0).unwrap_or(0.0),
        aim: number("aim", 0.0..=32.0).unwrap_or(0.3),
        recharge: number("recharge", SECONDS),
        jitter: number("jitter", SECONDS).unwrap_or(0.0),
        noise: number("noise", 0.0..=64.0).unwrap_or(20.0),
        sprite: table.get("sprite").map(|item| textures.read(item)).or_else(|| builtin::named("weapon"))?,
        impact: match table.get("impact") {
            Some(item) => item.unless_false(|item| Some(textures.read(item)))?,
            None => builtin::named("spark"),
        },
        flash: table.get("flash").and_then(Item::color),
        sound,
        impact_sound,
    })
}
