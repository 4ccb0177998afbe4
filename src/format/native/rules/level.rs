//! What only a level has of a game: its screen, its sounds, and things that take after their kinds.

use super::book::{self, Book};
use crate::error::{Problem, quote};
use crate::format::native::item::{Item, Table};
use crate::format::native::textures::Textures;
use crate::format::native::{tables, values};
use crate::limits;
use crate::map::Thing;
use crate::map::rules::Ambience;

/// `header` has the level's own keys, and `sounds` is its `[[sounds]]`.
pub fn read(header: Table, sounds: Option<Item>, book: &mut Book, textures: &mut Textures) {
    book.rules.intro = header.get("intro").and_then(|item| book::screen(item, textures));
    book.rules.music = header.get("music").and_then(|item| book.sound(item)?);
    read_sounds(sounds, book);
}

pub fn read_sounds(list: Option<Item>, book: &mut Book) {
    let sounds = list.into_iter().flat_map(|list| list.entries(limits::RULES));
    let sounds: Vec<_> = sounds.filter_map(|item| ambience(item, book)).collect();
    book.rules.sounds.extend(sounds);
}

fn ambience(item: Item, book: &mut Book) -> Option<Ambience> {
    let table = item.table(&tables::names(&[Ambience::KEYS]))?;
    let mut ambience = Ambience::plain(book.sound(table.require("sound")?)??);
    table.read_keys(&mut ambience, &["sound"], &mut values::plain);
    Some(ambience)
}

/// What a thing is before its own keys, at (0, 0). `place` is blamed if it is left without a sprite.
pub fn plain_thing(
    kind: Option<Item>,
    sprite: Option<Item>,
    place: Item,
    book: &Book,
    textures: &mut Textures,
) -> Option<Thing> {
    let name = kind.map_or(Some(""), Item::text)?;
    if let Some(sprite) = sprite.map(|sprite| textures.read(sprite)) {
        return Some(with_sprite(name, sprite, book));
    }
    let (problem, help) = match (kind, book.kind(name)) {
        (_, Some(kind)) if kind.has_sprite => return Some(kind.thing.clone()),
        (None, _) => return place.open_table()?.require("sprite").and(None),
        (_, Some(_)) => (
            format!("neither this thing nor its kind {} has a `sprite`", quote(name)),
            "give one of them one".into(),
        ),
        _ => (
            format!("there is no kind {}, and the thing has no `sprite`", quote(name)),
            book.suggest_kind(name),
        ),
    };
    let advice = if book.is_level_of_game {
        ""
    } else {
        " (to play one level of a game, give the game's file and `--level N`)"
    };
    kind?.refuse(Problem::error(problem + advice).help(help))
}

/// The built-in kinds have sizes only for their own sprites, since a map from before kinds gave every size itself.
pub fn with_sprite(kind: &str, sprite: crate::texture::Texture, book: &Book) -> Thing {
    match book.rules.kinds.get(kind) {
        Some(kind) => Thing { sprite, ..kind.thing.clone() },
        None => Thing { kind: kind.into(), ..Thing::new(sprite, 0.0, 0.0) },
    }
}
