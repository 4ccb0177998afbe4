//! Doom's player and kinds, from `doom.toml`. A kind is read, and its pictures decoded, when it is first needed.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use toml::de::{DeTable, DeValue};

use super::art::Art;
use super::repairs::{Repair, Repairs};
use crate::files::Assets;
use crate::format::Purpose;
use crate::format::native::item::Item;
use crate::format::native::rules::{self, book::Book};
use crate::format::native::textures::Textures;
use crate::format::report::Report;
use crate::map::rules::{Kind, Player, Rules};
use crate::texture::{Sheet, builtin};

const TEXT: &str = include_str!("doom.toml");

/// What a kind has from its WAD, or for finding its place in one.
struct Entry {
    number: u32,
    hangs: bool,
    /// Its name in the WAD, how it plays, and the built-in one that stands in.
    sprite: Option<(String, Sheet, String)>,
}

pub struct Kinds {
    /// The kinds have no sprites until they are first needed.
    rules: Rules,
    entries: FxHashMap<String, Entry>,
    names: FxHashMap<u32, String>,
}

impl Kinds {
    pub fn new() -> Self {
        let mut document = DeTable::parse(TEXT).expect("it is TOML").into_inner();
        let mut entries = FxHashMap::default();
        if let Some(DeValue::Table(kinds)) = document.get_mut("kinds").map(|it| it.get_mut()) {
            for (name, kind) in kinds.iter_mut() {
                let DeValue::Table(kind) = kind.get_mut() else { continue };
                entries.insert(name.get_ref().to_string(), Entry::take(kind));
            }
        }
        let (document, assets) = (DeValue::Table(document), Assets::default());
        let report = Report::new(TEXT, "doom.toml".as_ref(), &assets, None);
        let root = Item::root(&document, &report).open_table().expect("it is a table");
        let mut book = Book::new(&report, Purpose::Play, None);
        rules::read(
            root,
            &mut book,
            &mut Textures::new(root, None, Purpose::Play).expect("it names no file"),
        );
        assert!(!report.has_errors(), "Doom's rules are valid");
        let numbered = entries.iter().filter(|(_, entry)| entry.number > 0);
        Self {
            names: numbered.map(|(name, entry)| (entry.number, name.clone())).collect(),
            rules: book.rules,
            entries,
        }
    }

    pub fn player(&self) -> &Player {
        &self.rules.player
    }

    /// The player and every kind. What stands in for a sprite is not warned of, since few of them will be used.
    #[cfg(feature = "game")]
    pub fn all(mut self, art: &mut Art) -> Rules {
        for name in self.rules.kinds.clone().keys() {
            self.named(name, art, &mut Repairs::default());
        }
        self.rules
    }

    fn named(&mut self, name: &str, art: &mut Art, repairs: &mut Repairs) -> Option<Arc<Kind>> {
        let kind = self.rules.kinds.get_mut(name)?;
        if let Some((picture, sheet, stand_in)) = self.entries.get_mut(name)?.sprite.take() {
            let own = Arc::make_mut(kind);
            own.has_sprite = true;
            own.thing.sprite = art.sprite(&picture, sheet).unwrap_or_else(|| {
                repairs.note(Repair::MissingSprite, &picture);
                builtin::named(&stand_in).expect("it is built in")
            });
        }
        Some(kind.clone())
    }

    /// The kind for a thing's number, and whether it hangs from the ceiling. One of a game's `own` that claims
    /// the number comes first, and then one with the name of Doom's.
    pub fn numbered(
        &mut self,
        number: u32,
        own: &Rules,
        art: &mut Art,
        repairs: &mut Repairs,
    ) -> Option<(Arc<Kind>, bool)> {
        let name = self.names.get(&number).cloned();
        let hangs = name.as_ref().is_some_and(|name| self.entries[name].hangs);
        let claimant = own.kinds.values().find(|kind| kind.number == Some(number));
        let kind = claimant.or_else(|| own.kinds.get(name.as_ref()?)).cloned();
        Some((kind.or_else(|| self.named(&name?, art, repairs)).filter(|kind| kind.has_sprite)?, hangs))
    }
}

impl Entry {
    /// Leaves the keys that any kind can have.
    fn take(kind: &mut DeTable) -> Self {
        let mut take = |key: &str| kind.remove(key).map(|value| value.into_inner());
        let number = |value: &DeValue| match value {
            DeValue::Integer(number) => number.as_str().parse::<f64>().ok(),
            value => value.as_float()?.as_str().parse().ok(),
        };
        let sprite = take("sprite").and_then(|table| {
            let get = |key: &str| table.get(key).map(|value| value.get_ref());
            let fps = get("fps").and_then(number).unwrap_or(Sheet::STILL.fps);
            let sheet = Sheet { fps, glow: get("glow").is_some(), ..Sheet::STILL };
            Some((get("image")?.as_str()?.into(), sheet, get("or")?.as_str()?.into()))
        });
        Self {
            number: take("number").as_ref().and_then(number).unwrap_or(0.0) as u32,
            hangs: take("hangs").is_some(),
            sprite,
        }
    }
}
