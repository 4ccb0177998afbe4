//! `[kinds]`.

use rustc_hash::FxHashMap;

use super::book::Book;
use crate::error::{Problem, quote};
use crate::format::native::item::{Item, Table};
use crate::format::native::scenery::{self, THING_KEYS};
use crate::format::native::tables::LIKE;
use crate::format::native::textures::Textures;
use crate::format::native::{tables, values};
use crate::map::rules::{Kind, merged};

pub fn read(list: Option<Item>, book: &mut Book, textures: &mut Textures) {
    let known = [&tables::names(&[LIKE, Kind::KEYS]), &THING_KEYS[2..]].concat();
    let tables: Vec<Table> =
        values::definitions(list).into_iter().filter_map(|item| item.table(&known)).collect();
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
    let mut kind = base.unwrap_or_else(|| Kind::usual(name, table.get("gives").is_some()));
    if let Some(sprite) = table.get("sprite") {
        (kind.thing.sprite, kind.has_sprite) = (textures.read(sprite), true);
        [kind.walk, kind.attack, kind.pain, kind.death, kind.gibs] = Default::default();
    }
    kind.thing = scenery::thing(table, kind.thing.clone(), book).unwrap_or(kind.thing);
    (kind.thing.kind, kind.number) = (name.into(), None);
    let inherited = kind.sounds.clone();
    table.read_keys(&mut kind, &[], &mut |item, key| book.value(item, key, textures));
    Kind { sounds: merged(&inherited, &kind.sounds), ..kind }
}
