//! Doom's game file, `doom.toml`. A kind or a weapon is read, and its pictures are decoded, when it is first needed.

use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use toml::de::{DeTable, DeValue};

use super::lumps::Lumps;
use super::repairs::{Repair, Repairs};
use crate::files::Assets;
use crate::format::Purpose;
use crate::format::native::item::Item;
use crate::format::native::rules::{self, book::Book};
use crate::format::native::textures::Textures;
use crate::format::report::Report;
use crate::map::rules::{Kind, Rules, Weapon};
use crate::texture::{Sheet, Source};

const TEXT: &str = include_str!("doom.toml");

/// A kind or a weapon, by its table and its name.
pub type Entry<'a> = (&'static str, &'a str);
pub const KINDS: &str = "kinds";
pub const WEAPONS: &str = "weapons";
/// The keys that name one.
const LINKS: [Entry; 7] = [
    (KINDS, "like"),
    (KINDS, "drops"),
    (KINDS, "projectile"),
    (KINDS, "spawns"),
    (WEAPONS, "weapon"),
    (WEAPONS, "explodes"),
    (WEAPONS, "then"),
];

/// Those that a kind uses.
pub fn needs_of_kind(kind: &Kind) -> impl Iterator<Item = Entry<'_>> {
    let weapons = kind.weapon.iter().chain(&kind.explodes).map(|name| (WEAPONS, &**name));
    weapons.chain(kind.drops.iter().map(|name| (KINDS, &**name)))
}

pub fn needs_of_weapon(weapon: &Weapon) -> impl Iterator<Item = Entry<'_>> {
    let kinds = weapon.projectile.iter().chain(&weapon.spawns).map(|name| (KINDS, &**name));
    kinds.chain(weapon.then.iter().map(|name| (WEAPONS, &**name)))
}

pub struct Kinds {
    document: DeTable<'static>,
    pub lumps: Rc<Lumps>,
    /// All that has been read so far.
    rules: Rules,
    names: FxHashMap<u32, String>,
}

impl Kinds {
    pub fn new(lumps: Lumps) -> Self {
        let document = DeTable::parse(TEXT).expect("it is TOML").into_inner();
        let kinds = document.get(KINDS).and_then(|it| it.get_ref().as_table()).into_iter().flatten();
        let names = kinds.filter_map(|(name, kind)| {
            Some((
                kind.get_ref().get("number")?.get_ref().as_integer()?.as_str().parse().ok()?,
                name.get_ref().to_string(),
            ))
        });
        Self { names: names.collect(), document, lumps: lumps.into(), rules: Rules::default() }
    }

    fn table(&self, name: &str) -> &DeTable<'static> {
        self.document.get(name).and_then(|it| it.get_ref().as_table()).expect("the file has that table")
    }

    /// The player, its weapons, the skills and the face, with the other kinds and weapons whose names are wanted.
    pub fn first_rules(&mut self, is_wanted: impl Fn(&str) -> bool) -> Rules {
        let mut entries = Vec::new();
        for table in [KINDS, WEAPONS] {
            let wanted = self
                .table(table)
                .iter()
                .filter(|(name, it)| is_wanted(name.get_ref()) || it.get_ref().get("slot").is_some());
            entries.extend(wanted.map(|(name, _)| (table, name.get_ref().to_string())));
        }
        // A WAD that lacks the bar or its figures has the counters of any game.
        let has = |name| self.lumps.picture(name, Sheet::STILL, false).is_some();
        let has_face =
            ["STBAR", "STTNUM0-STTNUM9", "STYSNUM0-STYSNUM9", "STCFN033-STCFN095"].into_iter().all(has);
        self.read(entries, &["player", "skills", "face", "fonts", "bar"][..if has_face { 5 } else { 2 }]);
        // A part whose picture is missing has nothing to show.
        Arc::make_mut(&mut self.rules.face)
            .bar
            .iter_mut()
            .for_each(|bar| bar.parts.retain(|it| it.validate().is_ok()));
        self.rules.clone()
    }

    /// Reads some whole tables, and some entries with all that they name.
    fn read(&mut self, mut unseen: Vec<(&'static str, String)>, tables: &[&str]) {
        let mut wanted = FxHashSet::default();
        while let Some((table, name)) = unseen.pop() {
            let is_read = if table == KINDS {
                self.rules.kinds.contains_key(&name)
            } else {
                self.rules.weapon(&name).is_some()
            };
            let Some(entry) =
                self.table(table).get(&*name).filter(|_| !is_read && wanted.insert((table, name.clone())))
            else {
                continue;
            };
            for (table, value) in LINKS.iter().filter_map(|link| Some((link.0, entry.get_ref().get(link.1)?)))
            {
                let names = value.get_ref().as_array().into_iter().flatten().chain([value]);
                unseen.extend(names.filter_map(|it| Some((table, it.get_ref().as_str()?.to_owned()))));
            }
        }
        let mut part = DeTable::default();
        for (key, value) in &self.document {
            let (name, mut own) = (&**key.get_ref(), DeTable::default());
            let value = match [KINDS, WEAPONS].into_iter().find(|table| *table == name) {
                Some(table) => {
                    for (key, entry) in self
                        .table(table)
                        .iter()
                        .filter(|it| wanted.contains(&(table, it.0.get_ref().to_string())))
                    {
                        own.insert(key.clone(), entry.clone());
                    }
                    toml::Spanned::new(value.span(), DeValue::Table(own))
                }
                None if tables.contains(&name) => value.clone(),
                None => continue,
            };
            part.insert(key.clone(), value);
        }
        let (part, assets) = (DeValue::Table(part), Assets::default());
        let report = Report::new(TEXT, "doom.toml".as_ref(), &assets, None);
        let root = Item::root(&part, &report).open_table().expect("it is a table");
        // A WAD's odd pictures are no fault of the file's, so they are taken as a recording's are.
        let mut book = Book::new(&report, Purpose::Replay, None);
        let mut textures = Textures::new(root, None, Purpose::Play).expect("it names no file");
        (book.lumps, textures.lumps) = (Some(self.lumps.clone()), Some(self.lumps.clone()));
        book.rules = std::mem::take(&mut self.rules);
        rules::read(root, &mut book, &mut textures);
        debug_assert!(!report.has_errors(), "Doom's rules are valid");
        self.rules = book.rules;
    }

    /// Gives `rules` a kind or a weapon of Doom's unless they have one of its name, and likewise all that it uses.
    fn furnish(
        &mut self,
        (table, name): Entry,
        rules: &mut Rules,
        seen: &mut FxHashSet<(&'static str, String)>,
    ) {
        if !seen.insert((table, name.into())) {
            return;
        }
        let has = |rules: &Rules| {
            if table == KINDS { rules.kinds.contains_key(name) } else { rules.weapon(name).is_some() }
        };
        if !has(rules) && !has(&self.rules) {
            self.read(vec![(table, name.into())], &[]);
        }
        if table == KINDS {
            let Some(kind) = rules.kinds.get(name).or(self.rules.kinds.get(name)).cloned() else { return };
            rules.kinds.insert(name.into(), kind.clone());
            needs_of_kind(&kind).for_each(|entry| self.furnish(entry, rules, seen));
        } else if let Some(weapon) = rules.weapon(name).or(self.rules.weapon(name)).cloned() {
            rules.define(weapon.clone());
            needs_of_weapon(&weapon).for_each(|entry| self.furnish(entry, rules, seen));
        }
    }

    /// The name of the kind for a thing's number. One of a game's own that claims the number comes before Doom's.
    pub fn name_of(&self, number: u32, own: &Rules) -> Option<String> {
        let dooms = self.names.get(&number);
        let claimant =
            own.kinds.iter().find(|(name, kind)| kind.number == Some(number) && Some(*name) != dooms);
        claimant.map(|it| it.0).or(dooms).cloned()
    }

    /// Whether a kind fights, or only brings on those that do. That is told without decoding its pictures.
    pub fn is_hostile(&self, name: &str, own: &Rules) -> bool {
        let key = |name: &str, key: &str| self.table(KINDS).get(name)?.get_ref().get(key);
        let mut models = std::iter::successors(Some(name), |name| key(name, "like")?.get_ref().as_str());
        let is_armed = || models.any(|name| key(name, "weapon").is_some());
        own.kinds.get(name).map_or_else(is_armed, |kind| kind.is_enemy() || !kind.weapon.is_empty())
    }

    /// A kind that has a sprite, which `rules` then have with all that it uses.
    pub fn named(&mut self, name: &str, rules: &mut Rules, repairs: &mut Repairs) -> Option<Arc<Kind>> {
        let is_new = !self.rules.kinds.contains_key(name) && !rules.kinds.contains_key(name);
        self.furnish((KINDS, name), rules, &mut FxHashSet::default());
        let kind = rules.kinds.get(name).filter(|kind| kind.has_sprite)?;
        if is_new && matches!(kind.thing.sprite.source(), Source::Builtin(_)) {
            let sprite =
                self.table(KINDS).get(name).and_then(|it| it.get_ref().get("sprite")?.get_ref().get("lump"));
            sprite
                .and_then(|it| it.get_ref().as_str())
                .into_iter()
                .for_each(|it| repairs.note(Repair::MissingSprite, it));
        }
        Some(kind.clone())
    }
}
