//! WADs among a game file's levels.

use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

pub use super::art::Claims;
use super::lumps::Lumps;
use super::{Reader, split, unplayed, unused};
use crate::error::Result;
use crate::format::images::resolve;
use crate::format::report::{Host, Report};
use crate::format::{LoadOptions, Purpose};
use crate::map::Map;
use crate::map::campaign::Campaign;
use crate::map::rules::{Kind, Rules};

pub struct Listed<'a> {
    /// The game file's.
    report: &'a Report<'a>,
    purpose: Purpose,
    options: &'a LoadOptions,
    claims: Claims,
    readers: Vec<Reader<'a>>,
    /// By their numbers in the game.
    levels: FxHashMap<usize, Listing>,
    /// The entries so far.
    spelt: FxHashSet<String>,
    /// Doom's, as the game has them until they prove to be of no use there.
    lent: Rules,
}

#[derive(Clone, Copy)]
struct Listing {
    reader: usize,
    /// Among its WAD's levels.
    place: usize,
    /// Whether the game has it as one of all of those, and not by itself.
    is_of_whole: bool,
}

impl<'a> Listed<'a> {
    pub fn new(report: &'a Report<'a>, purpose: Purpose, options: &'a LoadOptions, claims: Claims) -> Self {
        let (readers, levels, spelt, lent) = Default::default();
        Self { report, purpose, options, claims, readers, levels, spelt, lent }
    }

    /// The entries that one in `levels` stands for, of which the first is the game's level number `first`.
    pub fn entries(&mut self, written: &str, first: usize) -> Result<Vec<String>> {
        let mut entries = self.expand(written, first)?;
        // The exits of a whole WAD's levels name the entries that they lead to, so a repeat needs its own spelling.
        let are_named = self.levels.values().any(|listing| listing.is_of_whole);
        for entry in &mut entries {
            while !self.spelt.insert(entry.clone()) && are_named {
                entry.insert_str(entry.rfind('/').map_or(0, |slash| slash + 1), "./");
            }
        }
        Ok(entries)
    }

    fn expand(&mut self, written: &str, first: usize) -> Result<Vec<String>> {
        let path = resolve(self.report.folder(), written);
        // A recording or a saved game holds every level as text.
        let Some((wad, level)) =
            (self.purpose != Purpose::Replay).then(|| split(self.report.assets, &path)).flatten()
        else {
            return Ok(vec![written.into()]);
        };
        self.report.depends_on(wad);
        let reader = self.readers.iter().position(|known| known.path == wad).unwrap_or(self.readers.len());
        if reader == self.readers.len() {
            self.readers.push(Reader::new(self.report.assets, wad, self.options, self.claims.clone())?);
        }
        let own = &self.readers[reader];
        let named = |(place, name)| (place, format!("{written}/{name}"));
        let chosen = match &level {
            Some(level) => vec![(own.place_of(level)?, written.into())],
            None => own.names().into_iter().enumerate().map(named).collect(),
        };
        let sources =
            chosen.iter().map(|&(place, _)| Listing { reader, place, is_of_whole: level.is_none() });
        self.levels.extend((first..).zip(sources));
        Ok(chosen.into_iter().map(|(_, entry)| entry).collect())
    }

    /// What the game file's tables start from: Doom's, with the first WAD's pictures and sounds, if there is one.
    /// Of its kinds, they have those that the file may name, or all if some of its `levels` are native.
    pub fn first_rules(&mut self, levels: usize) -> Rules {
        let is_wanted = |name: &str| levels > self.levels.len() || self.report.text.contains(name);
        self.lent = self.readers.first_mut().map(|it| it.kinds.first_rules(is_wanted)).unwrap_or_default();
        self.lent.clone()
    }

    pub fn lumps(&self) -> Option<Rc<Lumps>> {
        self.readers.first().map(|reader| reader.kinds.lumps.clone())
    }

    pub fn has(&self, number: usize) -> bool {
        self.levels.contains_key(&number)
    }

    /// Its problems go to the game file's report.
    pub fn level(&mut self, number: usize, host: &Host) -> Option<Map> {
        let Listing { reader, place, is_of_whole } = self.levels[&number];
        // The level takes Doom's kinds from its own WAD.
        let mut rules = host.rules.clone();
        rules.kinds.retain(|name, kind| !self.is_lent(name, kind));
        let reader = &mut self.readers[reader];
        let entries =
            (is_of_whole && self.options.only.is_none()).then(|| host.levels.get(number - place..)).flatten();
        reader.art.bytes = reader.art.bytes.max(host.texture_bytes.get());
        let map = reader.level(place, rules, entries);
        host.texture_bytes.set(reader.art.bytes);
        let inspected = map.iter().filter(|_| self.purpose == Purpose::Inspect);
        inspected.filter_map(super::review::exits).for_each(|problem| self.report.add(problem));
        map.inspect_err(|cause| cause.problems().iter().for_each(|it| self.report.add(it.clone()))).ok()
    }

    fn is_lent(&self, name: &str, kind: &Arc<Kind>) -> bool {
        self.lent.kinds.get(name).is_some_and(|lent| Arc::ptr_eq(lent, kind))
    }

    /// Gives the WADs' warnings, and takes back the kinds that nothing uses, so that a pack lacks their pictures.
    pub fn finish(self, campaign: &mut Campaign) {
        for reader in &self.readers {
            let note = unplayed::note(&reader.wad, &reader.path).filter(|_| self.purpose == Purpose::Inspect);
            reader.warnings().into_iter().chain(note).for_each(|problem| self.report.add(problem));
        }
        if !self.readers.is_empty() {
            unused::take_back(campaign, &self.lent);
        }
    }
}
