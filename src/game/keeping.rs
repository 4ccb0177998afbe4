//! What a session keeps in its storage: the settings and the saved games.

use std::io;

use super::play::level::Outcome;
use super::register::{self, quick_save};
use super::session::{NEWS_TIME, Request, Session};
use super::settings::{FOV, Settings};
use super::storage::{Storage, checksum, read_if_there};
use super::{save, settings_file};
use crate::error::printable;
use crate::files::Text;

const NOWHERE: &str = "there is nowhere to keep it";

/// A storage, and the game's place in it.
pub struct Keeper {
    storage: Box<dyn Storage>,
    stem: String,
    /// The checksum of the save as this session last met it.
    met: Option<u32>,
}

impl Keeper {
    /// Gives the name under which it has kept a save that another copy wrote meanwhile, if there was one.
    fn save(&mut self, text: &str) -> io::Result<Option<String>> {
        let (_lock, name) = (self.storage.lock(), quick_save(&self.stem));
        let mut aside = None;
        if let Some(old) =
            read_if_there(&mut *self.storage, &name)?.filter(|old| Some(checksum(old)) != self.met)
        {
            let (mut free, mut number) = (format!("{name}.bak"), 1);
            while read_if_there(&mut *self.storage, &free)?.is_some_and(|kept| kept != old) {
                number += 1;
                free = format!("{name}.bak{number}");
            }
            self.storage.write(&free, &old)?;
            aside = Some(free);
        }
        self.storage.write(&name, text.as_bytes())?;
        self.met = Some(checksum(text));
        Ok(aside)
    }

    fn change_settings(&mut self, before: &Settings, after: &Settings) -> io::Result<()> {
        let _lock = self.storage.lock();
        let old = read_if_there(&mut *self.storage, settings_file::NAME)?.unwrap_or_default();
        let new = settings_file::changed(&Text::new(&old), before, after).map_err(io::Error::other)?;
        self.storage.write(settings_file::NAME, new.as_bytes())
    }
}

impl Session {
    /// Reads the settings from a storage, and keeps them and the saved games there from now on.
    pub fn set_storage(&mut self, storage: Box<dyn Storage>) {
        self.keeper = Some(Keeper { storage, stem: String::new(), met: None });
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
        if found != *stem {
            (*met, *stem) = (storage.read(&quick_save(&found)).ok().map(checksum), found);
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

    /// Says whether the game was saved.
    pub(super) fn save(&mut self) -> bool {
        if self.run.level.outcome == Outcome::Dead {
            self.tell("The dead cannot save.");
            return false;
        }
        self.restore_sky();
        let saved = save::to_text(&self.run, &self.seen).map_err(|cause| cause.summary()).and_then(|text| {
            let aside =
                self.keeper.as_mut().ok_or(NOWHERE)?.save(&text).map_err(|cause| cause.to_string())?;
            self.recording.iter_mut().for_each(|recording| recording.note_save(&text));
            Ok(aside)
        });
        match &saved {
            Ok(aside) => {
                let note =
                    |name| Request::Log(format!("note: the save that this one replaces is kept as {name}"));
                self.requests.extend(aside.as_ref().map(note));
                self.tell("Saved.");
            }
            Err(cause) => self.complain(format!("The game cannot be saved: {cause}")),
        }
        saved.is_ok()
    }

    /// Says whether it was loaded.
    pub(super) fn load(&mut self) -> bool {
        let found = self.keeper.as_mut().and_then(|Keeper { storage, stem, met }| {
            let name = quick_save(stem);
            Some((read_if_there(&mut **storage, &name).transpose()?, name, met))
        });
        let Some((read, name, met)) = found else {
            self.tell("There is no saved game.");
            return false;
        };
        let parse = |bytes: Vec<u8>| save::parse(&bytes, &self.run.game).map(|state| (state, bytes));
        match read.map(parse) {
            Ok(Ok((state, bytes))) => {
                (*met, (self.run, self.seen)) = (Some(checksum(&bytes)), state);
                self.screens.clear();
                self.hands.swivel = [0.0; 2];
                self.go_on("Loaded.");
                self.recording.iter_mut().for_each(|recording| recording.note_load(&bytes));
                return true;
            }
            Ok(Err(cause)) => {
                // It may be a later Skycaster's, so the next save sets it aside.
                *met = None;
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
