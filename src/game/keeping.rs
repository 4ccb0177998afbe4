//! What a session keeps in its storage: the settings and the saved games.

use std::collections::BTreeMap;
use std::io;

use super::keeper::Keeper;
use super::label;
use super::menu::{Entry, NO_SAVE};
use super::play::level::Outcome;
use super::session::{NEWS_TIME, Request, Session};
use super::settings::{FOV, Settings};
use super::slot::Slot;
use super::storage::{Storage, checksum, read_if_there};
use super::{register, save, settings_file};
use crate::error::printable;
use crate::files::Text;
use crate::sorting::Inserted;

const NOWHERE: &str = "there is nowhere to keep it";
/// Of those that have been set aside from one slot, the menu lists so many of the latest.
const COPIES_LISTED: usize = 3;

impl Session {
    /// Reads the settings from a storage, and keeps them and the saved games there from now on.
    pub fn set_storage(&mut self, storage: Box<dyn Storage>) {
        self.keeper = Some(Keeper { storage, stem: String::new(), met: BTreeMap::new() });
        self.read_settings();
        self.find_saves();
    }

    /// Reads the settings again, as when another copy has changed them.
    pub fn read_settings(&mut self) {
        let Some(Keeper { storage, .. }) = &mut self.keeper else { return };
        let mut tell =
            |fault| self.requests.push(Request::Log(format!("warning: {}: {fault}", settings_file::NAME)));
        match read_if_there(&mut **storage, settings_file::NAME) {
            Ok(Some(bytes)) => self.settings = settings_file::parse(&Text::new(&bytes).text, tell),
            Ok(None) => {}
            Err(cause) => tell(cause.to_string()),
        }
    }

    /// For when the game has just been read from its own files.
    pub(super) fn find_saves(&mut self) {
        let Some(Keeper { storage, stem, met }) = &mut self.keeper else { return };
        let known = Some(stem.as_str()).filter(|stem| !stem.is_empty());
        let found = register::enter(&mut **storage, &self.run.game, known).unwrap_or_else(|cause| {
            let fault = printable(&cause.to_string(), 400);
            let warning =
                format!("warning: {}: {fault}; saves will not follow a game that moves", register::FILE_NAME);
            self.requests.push(Request::Log(warning));
            known.map_or_else(|| register::first_stem(&self.run.game), Into::into)
        });
        // A game of several levels is sure to be saved, on going on to the next.
        if self.run.game.levels().len() > 1 {
            self.run.game.transcribe_ahead();
        }
        if found != *stem {
            let meet = |slot: Slot| Some((slot, checksum(storage.read(&slot.file(&found)).ok()?)));
            *met = [Slot::Quick, Slot::Auto].into_iter().filter_map(meet).inserted();
            *stem = found;
        }
    }

    /// Stores the settings that are no longer as they were `before`.
    pub(super) fn keep_settings(&mut self, before: &Settings) {
        self.fov = self.fov.filter(|_| self.settings.dials[FOV] == before.dials[FOV]);
        if self.settings == *before {
            return;
        }
        let keeper = self.keeper.as_mut().ok_or_else(|| io::Error::other(NOWHERE));
        if let Err(cause) = keeper.and_then(|keeper| keeper.change_settings(before, &self.settings)) {
            self.complain(format!("{} cannot be saved: {cause}", settings_file::NAME));
        }
    }

    /// The saves that can be loaded, or with `is_saving` those that can be saved over.
    pub(super) fn list_saves(&mut self, is_saving: bool) -> Vec<Entry> {
        let Some(keeper) = &mut self.keeper else { return Vec::new() };
        if is_saving {
            return Slot::numbered().filter_map(|slot| keeper.entry(slot, 0, true)).collect();
        }
        let mut entries: Vec<_> = Slot::all().filter_map(|slot| keeper.entry(slot, 0, false)).collect();
        for slot in Slot::all() {
            let copies: Vec<_> = (1..).map_while(|copy| keeper.entry(slot, copy, false)).collect();
            entries.extend(copies.into_iter().rev().take(COPIES_LISTED));
        }
        entries
    }

    /// For when a level has just been gone on to. A front end with no storage wants no saves.
    pub(super) fn save_by_itself(&mut self) {
        let Some(Keeper { storage, stem, met }) = self.keeper.as_mut().filter(|_| self.script.is_none())
        else {
            return;
        };
        // A new game must not cost the player an earlier one that got further.
        if storage.read(&Slot::Auto.file(stem)).is_ok_and(|old| label::is_further_on(&old, &self.run)) {
            met.remove(&Slot::Auto);
        }
        self.write_save(Slot::Auto);
    }

    /// Says whether the game was saved.
    pub(super) fn save(&mut self, slot: Slot) -> bool {
        if self.run.level.outcome == Outcome::Dead {
            self.tell("The dead cannot save.");
            return false;
        }
        self.write_save(slot).then(|| self.tell("Saved.")).is_some()
    }

    fn write_save(&mut self, slot: Slot) -> bool {
        self.restore_sky();
        let (camera, now) = (self.view().1, self.keeper.as_mut().and_then(|keeper| keeper.storage.now()));
        let text =
            save::to_text(&self.run, &self.seen).and_then(|it| label::attached(&it, &self.run, &camera, now));
        let saved = text.map_err(|cause| cause.summary()).and_then(|text| {
            let aside =
                self.keeper.as_mut().ok_or(NOWHERE)?.save(slot, &text).map_err(|cause| cause.to_string())?;
            self.recording.iter_mut().for_each(|recording| recording.note_save(&text));
            Ok(aside)
        });
        let note = |name| Request::Log(format!("note: the save that this one replaces is kept as {name}"));
        match &saved {
            Ok(aside) => self.requests.extend(aside.as_ref().map(note)),
            Err(cause) => self.complain(format!("The game cannot be saved: {cause}")),
        }
        saved.is_ok()
    }

    /// Loads a slot's own save for a `copy` of 0, and says whether it did.
    pub(super) fn load(&mut self, slot: Slot, copy: u32) -> bool {
        let found = self.keeper.as_mut().and_then(|Keeper { storage, stem, met }| {
            let name = slot.copy(stem, copy);
            Some((read_if_there(&mut **storage, &name).transpose()?, name, met))
        });
        let Some((read, name, met)) = found else {
            self.tell(NO_SAVE);
            return false;
        };
        let parse = |bytes: Vec<u8>| save::parse(&bytes, &self.run.game).map(|state| (state, bytes));
        match read.map(parse) {
            Ok(Ok((state, bytes))) => {
                met.extend((copy == 0).then(|| (slot, checksum(&bytes))));
                (self.run, self.seen) = state;
                self.resume();
                self.hands.swivel = [0.0; 2];
                self.go_on("Loaded.");
                self.recording.iter_mut().for_each(|recording| recording.note_load(&bytes));
                return true;
            }
            Ok(Err(cause)) => {
                // It may be a later Skycaster's, so the next save sets it aside.
                met.remove(&slot);
                self.complain(format!("{name}: {}", cause.summary()));
            }
            Err(cause) => self.complain(format!("{name} cannot be read: {cause}")),
        }
        false
    }

    pub(super) fn complain(&mut self, fault: String) {
        self.shown.news = (fault.clone(), 3 * NEWS_TIME);
        self.requests.push(Request::Log(format!("error: {fault}")));
    }
}
