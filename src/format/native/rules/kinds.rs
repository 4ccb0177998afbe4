//! `[kinds]`.

use rustc_hash::FxHashMap;

use super::book::{self, Book, Sort};
use crate::error::{Problem, quote};
use crate::format::native::item::{Item, Table};
use crate::format::native::scenery::{self, THING_KEYS};
use crate::format::native::textures::Textures;
use crate::limits::{COUNT, DISTANCE, SECONDS};
use crate::map::rules::Kind;

const KEYS: [&str; 17] = [
    "like",
    "gives",
    "gives_name",
    "carry",
    "exit",
    "message",
    "health",
    "speed",
    "weapon",
    "sight",
    "deaf",
    "distance",
    "wind_up",
    "flinch",
    "drops",
    "glow",
    "sounds",
];

pub fn read(list: Option<Item>, book: &mut Book, textures: &mut Textures) {
    let known = [&KEYS[..], &Kind::POSES, &THING_KEYS[2..]].concat();
    let tables: Vec<Table> =
        book::definitions(list).into_iter().filter_map(|item| item.table(&known)).collect();
    let mut unread: FxHashMap<&str, Table> = tables.iter().map(|&table| (table.item.key, table)).collect();
    for table in &tables {
        // Each is read after the one that it is like. One that is like its own name starts from what it replaces.
        let mut chain: Vec<Table> = unread.remove(table.item.key).into_iter().collect();
        while let Some(like) = chain
            .last()
            .and_then(|last| last.get("like")?.value.as_str())
            .and_then(|like| unread.remove(like))
        {
            chain.push(like);
        }
        while let Some(table) = chain.pop() {
            let base = table.get("like").and_then(|like| {
                let name = like.text()?;
                if chain.iter().any(|waiting| waiting.item.key == name) {
                    return like.refuse(Problem::error(format!("{} comes to be `like` itself", quote(name))));
                }
                let lacking = || {
                    Problem::error(format!("there is no kind {}", quote(name))).help(book.suggest_kind(name))
                };
                book.kind(name).map(|kind| Kind::clone(kind)).or_else(|| like.refuse(lacking()))
            });
            let kind = kind(table, base, book, textures);
            book.rules.kinds.insert(table.item.key.into(), kind.into());
        }
    }
}

fn kind(table: Table, base: Option<Kind>, book: &mut Book, textures: &mut Textures) -> Kind {
    let name = table.item.key;
    let mut kind = base.unwrap_or_else(|| {
        let (is_key, gives) = (name == "key", table.get("gives").is_some());
        Kind { gives_name: is_key && !gives, carry: !is_key, exit: name == "exit", ..Kind::new(name) }
    });
    if let Some(sprite) = table.get("sprite") {
        (kind.thing.sprite, kind.has_sprite, kind.poses) = (textures.read(sprite), true, Default::default());
    }
    kind.thing = scenery::thing(table, kind.thing.clone()).unwrap_or(kind.thing);
    kind.thing.kind = name.into();
    for (key, pose) in Kind::POSES.into_iter().zip(&mut kind.poses) {
        table.read_into(key, pose, |item| item.unless_false(|item| Some(textures.read(item))));
    }
    table.read_into("gives", &mut kind.gives, book::items);
    table.read_into("gives_name", &mut kind.gives_name, Item::flag);
    table.read_into("carry", &mut kind.carry, Item::flag);
    table.read_into("exit", &mut kind.exit, Item::flag);
    table.read_into("message", &mut kind.message, |item| item.unless_false(book::words));
    table.read_into("health", &mut kind.health, |item| {
        item.unless_false(|item| item.count_in(1..=*COUNT.end()))
    });
    table.read_into("speed", &mut kind.speed, |item| item.number_in(0.0..=1000.0));
    table.read_into("weapon", &mut kind.weapon, |item| book.refer_or_not(item, Sort::Weapon));
    table.read_into("sight", &mut kind.sight, |item| item.number_in(DISTANCE));
    table.read_into("deaf", &mut kind.deaf, Item::flag);
    table.read_into("distance", &mut kind.distance, |item| item.number_in(DISTANCE));
    table.read_into("wind_up", &mut kind.wind_up, |item| item.number_in(SECONDS));
    table.read_into("flinch", &mut kind.flinch, |item| item.number_in(SECONDS));
    table.read_into("drops", &mut kind.drops, |item| book.refer_or_not(item, Sort::Spawned));
    table.read_into("glow", &mut kind.glow, |item| item.unless_false(Item::color));
    book.sounds(table.get("sounds"), &["wake", "pain", "death", "pickup"], &mut kind.sounds);
    kind
}
