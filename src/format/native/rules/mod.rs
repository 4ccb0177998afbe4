//! A game's tables, in a game file or in a map: `[player]`, `[weapons]`, `[kinds]`, `[[triggers]]`, `[skills]`
//! and those of its face.

pub mod book;
mod face;
pub mod items;
mod kinds;
pub mod level;
pub mod lint;
pub mod moves;
pub mod patrols;
pub mod references;
mod sets;
pub mod skills;
pub mod triggers;

use std::sync::OnceLock;

use rustc_hash::FxHashSet;
use toml::de::{DeTable, DeValue};

use super::item::{Item, Table};
use super::textures::Textures;
use super::values;
use crate::error::Problem;
use crate::files::Assets;
use crate::format::Purpose;
use crate::format::native::tables;
use crate::format::report::Report;
use crate::map::key::{Keyed, TableKey};
use crate::map::physique::Physique;
use crate::map::rules::{Player, Rules, Weapon, merged};
use book::Book;

pub const TABLES: [&str; tables::RULES.len()] = TableKey::names(tables::RULES);

/// Reads those of the tables that `root` has.
pub fn read(root: Table, book: &mut Book, textures: &mut Textures) {
    book.rules.has_tables |= TABLES.iter().any(|key| root.get(key).is_some());
    skills::read(root.get("skills"), book);
    face::read(root, book, textures);
    let kinds = root.get("kinds").and_then(|kinds| kinds.value.as_table()).into_iter().flatten();
    let explosions: FxHashSet<_> =
        kinds.filter_map(|(_, kind)| kind.get_ref().get("explodes")?.get_ref().as_str()).collect();
    for item in values::definitions(root.get("weapons")) {
        // What goes off only once needs no interval.
        let is_excused = explosions.contains(item.key) && item.value.get("interval").is_none();
        let excused: &[_] = if is_excused { &["interval"] } else { &[] };
        if let Some(weapon) = filled(Weapon::plain(item.key), excused, item, book, textures) {
            book.rules.define(weapon.into());
        }
    }
    kinds::read(root.get("kinds"), book, textures);
    if let Some(player) = root.get("player").and_then(|item| player(item, book, textures)) {
        book.rules.player = if book.is_level_of_game { book.rules.player.clone() } else { player };
    }
    for item in root.get("triggers").into_iter().flat_map(|list| list.entries(crate::limits::TRIGGERS)) {
        triggers::read(item, None, book, textures);
    }
}

/// Reads `[alone]`, in which a converted level keeps its game's rules for when it is played without that game.
pub fn read_alone(item: Option<Item>, book: &mut Book, textures: &mut Textures) {
    if let Some(table) = item.filter(|_| !book.is_level_of_game).and_then(|item| item.table(&TABLES)) {
        let own = book.references.len();
        read(table, book, textures);
        // What they name may be in the game's other levels.
        book.references.truncate(own);
    }
}

fn player(item: Item, book: &mut Book, textures: &mut Textures) -> Option<Player> {
    let mut first = book.first_player.clone();
    // The one of these two that is not given must be free to give way to the other.
    let given = |key| item.value.get(key).is_some();
    let (eye, height) = (first.eye.take(), first.height.take());
    let mut player = filled(first, &[], item, book, textures)?;
    if !given("height") && height >= player.eye {
        player.height = height;
    }
    if !given("eye") && eye <= player.height {
        player.eye = eye;
    }
    let first = &book.first_player;
    (player.most, player.sounds) = (merged(&first.most, &player.most), merged(&first.sounds, &player.sounds));
    let Physique { eye, height, .. } = player.physique();
    if eye > height {
        let problem =
            Problem::error(format!("the player's `eye` of {eye} is above their `height` of {height}"));
        item.open_table()?.get("eye")?.report(problem.help("both are measured from the feet"));
    }
    Some(player)
}

/// One with a bad key is kept, so that what names it is not blamed too.
fn filled<T: Keyed>(
    mut plain: T,
    excused: &[&str],
    item: Item,
    book: &mut Book,
    textures: &mut Textures,
) -> Option<T> {
    let table = item.table(&tables::names(&[plain.keys()]))?;
    table.read_keys(&mut plain, excused, &mut |item, key| book.value(item, key, textures));
    Some(plain)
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
