//! A game file: its `[game]` table, the rules that its levels share, and those levels.

use std::path::{Path, PathBuf};

use toml::de::DeValue;

use super::item::Item;
use super::rules::book::{self, Book};
use super::rules::references::{self, Scope};
use super::rules::{self, items, lint};
use super::textures::Textures;
use crate::error::{Problem, quote};
use crate::format::Purpose;
use crate::format::images::resolve;
use crate::format::report::{Host, Report};
use crate::limits;
use crate::map::Map;
use crate::map::rules::{Rules, Screen};

/// The levels of a game, and what is shown around them.
#[derive(Clone, Debug, Default)]
pub struct Campaign {
    pub name: String,
    pub title: Option<Screen>,
    pub ending: Option<Screen>,
    /// As `levels` has them. A lone map has none.
    pub entries: Vec<String>,
    /// The game file's own, which each level also has.
    pub rules: Rules,
    pub levels: Vec<Map>,
}

/// Reads a level, given its number, its path and its game. It keeps the level's problems itself.
pub type LevelReader<'a> = dyn FnMut(usize, &Path, &Host) -> Option<Map> + 'a;

/// A game lacks those of its levels that cannot be read.
pub fn read(report: &Report, purpose: Purpose, read_level: &mut LevelReader) -> Option<Campaign> {
    let document = DeValue::Table(super::parse(report)?);
    let root = Item::root(&document, report);
    super::check_version(root)?;
    let root = root.table(&[&["version", "game"], &rules::TABLES[..]].concat())?;
    let header = root.require("game")?.table(&["name", "levels", "title", "ending"])?;
    let (mut textures, mut book) =
        (Textures::new(root, None, purpose)?, Book::new(report, purpose, Some(rules::built_in)));
    rules::read(root, &mut book, &mut textures);
    book.rules.has_tables = true;
    let [title, ending] =
        ["title", "ending"].map(|key| header.get(key).and_then(|item| book::screen(item, &mut textures)));
    let name = header.get("name").and_then(Item::text).unwrap_or_default().into();

    let list = header.require("levels")?;
    let items: Vec<Item> = list.list()?.take(limits::LEVELS + 1).collect();
    if !(1..=limits::LEVELS).contains(&items.len()) {
        return list.refuse(Problem::error(format!(
            "`levels` must name from 1 to the limit of {} maps",
            limits::LEVELS
        )));
    }
    let entries: Vec<String> = items.iter().map(|item| item.text().map(Into::into)).collect::<Option<_>>()?;
    let host = Host {
        rules: Rules { game: Some(book.rules.clone().into()), ..book.rules.clone() },
        levels: entries.clone(),
        is_inspecting: purpose == Purpose::Inspect,
        ..Host::default()
    };
    host.texture_bytes.set(textures.images.bytes());
    let (mut levels, mut cells) = (Vec::new(), 0);
    for (number, (item, entry)) in items.iter().zip(&entries).enumerate() {
        let path: PathBuf = resolve(report.folder(), entry);
        report.depends_on(&path);
        if purpose != Purpose::Replay && item.accept(report.assets.open(&path)).is_none() {
            continue;
        }
        let Some(mut map) = read_level(number, &path, &host) else { continue };
        // Its format has no rules, so its reader did not ask for the game's.
        if map.rules.game.is_none() {
            map.rules = host.rules.clone().into();
        }
        cells += map.grids().map(|(_, cells)| cells.indices.len() as u64).sum::<u64>();
        if cells > limits::GAME_CELLS {
            let message = format!(
                "with {}, the levels have more than the limit of {} cells",
                quote(entry),
                limits::GAME_CELLS
            );
            return item.refuse(Problem::too_large(message));
        }
        let whole = map.rules.over(rules::built_in());
        host.carried
            .borrow_mut()
            .extend(lint::items(&map, &whole).filter(|(_, carries)| *carries).map(|(item, _)| item.into()));
        levels.push(map);
    }
    if levels.len() == entries.len() && purpose != Purpose::Replay {
        let scopes: Vec<_> =
            levels.iter().map(|map| Scope::new(map, map.rules.over(rules::built_in()))).collect();
        references::check(&book.references, &scopes, &entries, report);
        if purpose == Purpose::Inspect && !report.has_errors() {
            let named: Vec<_> =
                levels.iter().zip(&entries).map(|(map, entry)| (map, Some(&**entry))).collect();
            items::check(&named, report);
        }
    }
    Some(Campaign { name, title, ending, entries, rules: book.rules, levels })
}
