//! The rules that have been read so far, and the values that their tables share.

use std::ops::Range;
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::error::{Problem, quote};
use crate::format::Purpose;
use crate::format::images::resolve;
use crate::format::native::item::Item;
use crate::format::native::tables;
use crate::format::native::textures::Textures;
use crate::format::native::values::words;
use crate::format::report::{Report, suggest};
use crate::format::wad::lumps::Lumps;
use crate::limits;
use crate::map::form::Form;
use crate::map::key::TableKey;
use crate::map::rules::{Kind, Player, Rules, Screen};
use crate::map::sort::Sort;
use crate::map::value::{Field, Value};
use crate::sorting::Inserted;
use crate::sound::Sound;

pub struct Book {
    pub rules: Rules,
    pub purpose: Purpose,
    pub is_level_of_game: bool,
    /// The entries of its game's levels.
    pub levels: Vec<String>,
    /// What `[player]` starts from.
    pub first_player: Player,
    /// They are looked up once all has been read.
    pub references: Vec<Reference>,
    /// Where this file's triggers are. They are the last of the rules'.
    pub trigger_spans: Vec<Range<usize>>,
    /// Gives the built-in rules, which are read only once they are needed. Those have none themselves.
    base: Option<fn() -> &'static Rules>,
    /// Those of the game's WAD, if it has one.
    pub lumps: Option<Rc<Lumps>>,
    sounds: FxHashMap<PathBuf, Option<Sound>>,
}

/// A name that must stand for something.
pub struct Reference {
    pub sort: Sort,
    pub name: String,
    pub span: Range<usize>,
    /// The `at` of the trigger whose action holds it, unless that is on `start`.
    pub at: Option<String>,
}

impl Book {
    pub fn new(report: &Report, purpose: Purpose, base: Option<fn() -> &'static Rules>) -> Self {
        let game = report.host.filter(|host| !host.levels.is_empty());
        let (references, trigger_spans, sounds) = Default::default();
        let rules = game.map_or_else(Rules::default, |game| game.rules.clone());
        Self {
            rules,
            purpose,
            is_level_of_game: game.is_some(),
            levels: game.map_or_else(Vec::new, |game| game.levels.clone()),
            first_player: Player::plain(),
            references,
            trigger_spans,
            base,
            lumps: None,
            sounds,
        }
    }

    /// The rules so far, with the built-in ones beneath them.
    pub fn whole(&self) -> Rules {
        self.base.map_or_else(|| self.rules.clone(), |base| self.rules.over(base()))
    }

    pub fn kind(&self, name: &str) -> Option<&Arc<Kind>> {
        self.rules.kinds.get(name).or_else(|| (self.base?)().kinds.get(name))
    }

    /// The help for a kind that nothing defines.
    pub fn suggest_kind(&self, name: &str) -> String {
        suggest(name, self.whole().kinds.keys().map(String::as_str))
    }

    /// A name that is to be looked up.
    pub fn refer(&mut self, item: Item, sort: Sort) -> Option<String> {
        let name = if sort == Sort::Level { item.text()? } else { item.name()? };
        if name.is_empty() {
            return item.expected("a name");
        }
        // A WAD's own path stands for the first of its levels.
        let is_within =
            |entry: &&String| sort == Sort::Level && entry.rsplit_once('/').is_some_and(|it| it.0 == name);
        let name = self.levels.iter().find(is_within).map_or(name, String::as_str);
        let span = item.report.span(item.place).unwrap_or_default();
        self.references.push(Reference { sort, name: name.into(), span, at: None });
        Some(name.into())
    }

    /// `false` is silence, and so is a file that has gone from beside a recording.
    pub fn sound(&mut self, item: Item) -> Option<Option<Sound>> {
        if item.value.is_table() {
            let table = item.table(&["lump", "or"])?;
            let name = table.require("lump")?.name()?;
            let own = self.lumps.as_ref().and_then(|lumps| lumps.sound(name));
            return table.get("or").filter(|_| own.is_none()).map_or(Some(own), |other| self.sound(other));
        }
        let Some(text) = item.unless_false(Item::text)? else { return Some(None) };
        let (report, path) = (item.report, resolve(item.report.folder(), text));
        if let Some(known) = Sound::built_in(text).map(Some).or_else(|| self.sounds.get(&path).cloned()) {
            return Some(known);
        }
        report.depends_on(&path);
        let held: usize = self.sounds.values().flatten().map(|sound| sound.bytes.as_ref().len()).sum();
        let loaded = match Sound::load(report.assets, &path) {
            _ if !text.contains(['.', '/', '\\']) && !report.assets.is_file(&path) => {
                Err(Problem::error(format!("no built-in sound is named {}", quote(text)))
                    .help(suggest(text, Sound::names())))
            }
            Ok(sound) if held as u64 <= limits::PACK_BYTES && self.sounds.len() < limits::RULES => Ok(sound),
            Ok(_) => Err(Problem::too_large(format!(
                "the sounds are more than the limit of {} files or {} MiB",
                limits::RULES,
                limits::PACK_BYTES >> 20
            ))),
            Err(cause) if self.purpose == Purpose::Replay => {
                Err(Problem::warning(cause.summary()).help("it is silent"))
            }
            Err(cause) => Err(Problem::passing_on(&cause)),
        };
        let sound = loaded.map_err(|problem| item.report(problem)).ok();
        self.sounds.insert(path, sound.clone());
        Some(sound)
    }

    pub fn value(&mut self, item: Item, key: &TableKey, textures: &mut Textures) -> Option<Value> {
        Some(match &key.form {
            _ if item.is_none(key) => Value::None,
            Form::Reference(sort) => Value::Text(self.refer(item, sort.clone())?),
            Form::References(sort, most) => item.one_or_more(*most, |item| self.refer(item, sort.clone()))?,
            Form::Sound => self.sound(item)?.to_value(),
            Form::Sounds(occasions) => {
                let table = item.table(occasions)?;
                let sound = |&occasion: &&str| Some((occasion.into(), self.sound(table.get(occasion)?)?));
                Value::Sounds(occasions.iter().filter_map(sound).inserted())
            }
            _ => return textures.value(item, key),
        })
    }
}

pub fn screen(item: Item, textures: &mut Textures) -> Option<Screen> {
    if !item.value.is_table() {
        return Some(Screen { text: words(item)?, ..Screen::plain() });
    }
    let (table, mut screen) = (item.table(&tables::names(&[Screen::KEYS]))?, Screen::plain());
    table.read_keys(&mut screen, &[], &mut |item, key| textures.value(item, key));
    Some(screen)
}
