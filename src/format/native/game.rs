//! A game file: its `[game]` table, the rules that its levels share, and those levels.

use std::path::{Path, PathBuf};

use toml::de::DeValue;

use super::item::Item;
use super::rules::book::{self, Book};
use super::rules::references::{self, Scope};
use super::rules::{self, items, lint};
use super::textures::Textures;
use super::{tables, values};
use crate::error::{Problem, quote};
use crate::files::wad::Name;
use crate::format::images::resolve;
use crate::format::report::{Host, Report};
use crate::format::wad::listed::{Claims, Listed};
use crate::format::{LoadOptions, Purpose};
use crate::limits;
use crate::map::Map;
use crate::map::campaign::Campaign;
use crate::map::rules::Rules;

/// Reads a level that is text, given its number, its path and its game. It keeps the level's problems itself.
pub type LevelReader<'a> = dyn FnMut(usize, &Path, &Host) -> Option<Map> + 'a;

/// A game lacks those of its levels that cannot be read.
pub fn read(
    report: &Report,
    purpose: Purpose,
    options: &LoadOptions,
    read_level: &mut LevelReader,
) -> Option<Campaign> {
    let document = DeValue::Table(super::parse(report)?);
    let root = Item::root(&document, report);
    super::check_version(root)?;
    let root = root.table(&tables::names(&[tables::VERSION, tables::GAME_FILE, tables::RULES]))?;
    let header = root.require("game")?.table(&tables::names(&[tables::GAME]))?;
    let (mut textures, mut book) =
        (Textures::new(root, None, purpose)?, Book::new(report, purpose, Some(rules::built_in)));
    let claims = claims(root.get("textures"), &mut textures);
    let mut wads = Listed::new(report, purpose, options, claims);
    // The rest is read even without the levels, for its own problems.
    let listed = header.require("levels").and_then(|list| entries(list, &mut wads));
    let (items, entries): (Vec<Item>, Vec<String>) = listed.clone().unwrap_or_default().into_iter().unzip();
    book.levels = entries.clone();
    book.rules = wads.first_rules(entries.len());
    (book.lumps, textures.lumps) = (wads.lumps(), wads.lumps());
    book.first_player = book.rules.player.clone();
    rules::read(root, &mut book, &mut textures);
    book.rules.has_tables = true;
    let [title, ending] =
        ["title", "ending"].map(|key| header.get(key).and_then(|item| book::screen(item, &mut textures)));
    let name = header.get("name").and_then(Item::text).unwrap_or_default().into();
    listed?;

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
        let map = match wads.has(number) {
            true => wads.level(number, &host),
            false if purpose != Purpose::Replay && item.accept(report.assets.open(&path)).is_none() => None,
            false => read_level(number, &path, &host),
        };
        let Some(mut map) = map else { continue };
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
    let mut campaign = Campaign { name, title, ending, entries, rules: book.rules, levels };
    wads.finish(&mut campaign);
    let Campaign { levels, entries, .. } = &campaign;
    if levels.len() == entries.len() && purpose != Purpose::Replay {
        let scopes: Vec<_> =
            levels.iter().map(|map| Scope::new(map, map.rules.over(rules::built_in()), purpose)).collect();
        references::check(&book.references, &scopes, entries, report);
        if purpose == Purpose::Inspect && !report.has_errors() {
            let named: Vec<_> =
                levels.iter().zip(entries).map(|(map, entry)| (map, Some(&**entry))).collect();
            items::check(&named, report);
        }
    }
    Some(campaign)
}

/// Each level's entry, with the item of `levels` that it comes from. A WAD stands for all its levels.
fn entries<'a>(list: Item<'a>, wads: &mut Listed) -> Option<Vec<(Item<'a>, String)>> {
    let mut all = Vec::new();
    for item in list.list()? {
        let entries = item.accept(wads.entries(item.text()?, all.len()))?;
        all.extend(entries.into_iter().map(|entry| (item, entry)));
        if all.len() > limits::LEVELS {
            break;
        }
    }
    if !(1..=limits::LEVELS).contains(&all.len()) {
        let message = format!("`levels` must name from 1 to the limit of {} maps", limits::LEVELS);
        return list.refuse(Problem::error(message));
    }
    Some(all)
}

/// `[textures]`: the game's own pictures, by the names that they have in a WAD's levels.
fn claims(table: Option<Item>, textures: &mut Textures) -> Claims {
    let claim = |item: Item| {
        if item.key.len() > 8 {
            let problem =
                Problem::error(format!("{} is too long a name for a WAD's texture", quote(item.key)));
            return item.report.refuse_at(item.key_place, problem.help("those have up to 8 letters"));
        }
        Some((Name::new(item.key), textures.read(item)))
    };
    values::definitions(table).into_iter().filter_map(claim).collect()
}
