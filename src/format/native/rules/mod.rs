//! A game's tables, in a game file or in a map: `[player]`, `[weapons]`, `[kinds]` and `[[triggers]]`.

pub mod book;
mod kinds;
pub mod level;
pub mod lint;
mod player;
pub mod references;
pub mod triggers;
mod weapons;

use std::sync::OnceLock;

use toml::de::{DeTable, DeValue};

use super::item::{Item, Table};
use super::textures::Textures;
use crate::files::Assets;
use crate::format::Purpose;
use crate::format::report::Report;
use crate::map::rules::Rules;
use book::Book;

pub const TABLES: [&str; 4] = ["player", "weapons", "kinds", "triggers"];

/// Reads those of the tables that `root` has.
pub fn read(root: Table, book: &mut Book, textures: &mut Textures) {
    book.rules.has_tables |= TABLES.iter().any(|key| root.get(key).is_some());
    weapons::read(root.get("weapons"), book, textures);
    kinds::read(root.get("kinds"), book, textures);
    if let Some(player) = root.get("player").and_then(|item| player::read(item, book, textures)) {
        book.rules.player = if book.is_level_of_game { book.rules.player.clone() } else { player };
    }
    for item in root.get("triggers").into_iter().flat_map(|list| list.entries(crate::limits::RULES)) {
        triggers::read(item, None, book, textures);
    }
}

/// What every game starts from.
pub fn built_in() -> &'static Rules {
    static RULES: OnceLock<Rules> = OnceLock::new();
    RULES.get_or_init(|| {
        let (text, assets) = (include_str!("built-in.toml"), Assets::default());
        let report = Report::new(text, "built-in.toml".as_ref(), &assets, None);
        let document = DeValue::Table(DeTable::parse(text).expect("it is TOML").into_inner());
        let root = Item::root(&document, &report).open_table().expect("it is a table");
        let mut book = Book::new(&report, Purpose::Play, None);
        read(root, &mut book, &mut Textures::new(root, None, Purpose::Play).expect("it names no file"));
        assert!(!report.has_errors(), "the built-in rules are valid");
        book.rules
    })
}
