//! What a session keeps in its storage: the settings and the saved games.

use std::io;

use super::play::level::Outcome;
use super::session::{NEWS_TIME, Request, Session};
use super::settings::{self, FOV, Settings};
use super::storage::Storage;
use super::{register, save};
use crate::Result;
use crate::files::Text;

impl Session {
    /// Reads the settings from a storage, and keeps them and the saved games there from now on.
    pub fn set_storage(&mut self, mut storage: Box<dyn Storage>) {
        let mut tell =
            |fault| self.requests.push(Request::Log(format!("warning: {}: {fault}", settings::FILE_NAME)));
        match storage.read(settings::FILE_NAME) {
            Ok(bytes) => self.settings = Settings::parse(&Text::new(&bytes).text, tell),
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => {}
            Err(cause) => tell(cause.to_string()),
        }
        self.storage = Some(storage);
    }

    /// Stores the settings that are no longer as they were `before`.
    pub(super) fn keep_settings(&mut self, before: &Settings) {
        self.fov = self.fov.filter(|_| self.settings.dials[FOV] == before.dials[FOV]);
        if self.settings != *before {
            self.store(settings::FILE_NAME, Ok(self.settings.to_text()), None);
        }
    }

    /// Says whether the game was saved.
    pub(super) fn save(&mut self) -> bool {
        if self.run.level.outcome == Outcome::Dead {
            self.tell("The dead cannot save.");
            return false;
        }
        self.restore_sky();
        let name = register::file_name(&self.run.game);
        self.store(&name, save::to_text(&self.run, &self.seen), Some("Saved."))
    }

    /// Says whether it was stored.
    fn store(&mut self, name: &str, text: Result<String>, news: Option<&str>) -> bool {
        let stored = text.map_err(|cause| cause.summary()).and_then(|text| {
            let storage = self.storage.as_mut().ok_or("there is nowhere to keep it")?;
            storage.write(name, text.as_bytes()).map_err(|cause| cause.to_string())
        });
        match &stored {
            Ok(()) => news.into_iter().for_each(|news| self.tell(news)),
            Err(cause) => self.complain(format!("{name} cannot be saved: {cause}")),
        }
        stored.is_ok()
    }

    /// Says whether it was loaded.
    pub(super) fn load(&mut self) -> bool {
        let name = &register::file_name(&self.run.game);
        let read =
            self.storage.as_mut().map_or(Err(io::ErrorKind::NotFound.into()), |storage| storage.read(name));
        match read.map(|bytes| save::parse(&bytes, &self.run.game)) {
            Ok(Ok((run, seen))) => {
                (self.run, self.seen) = (run, seen);
                self.screens.clear();
                self.hands.swivel = [0.0; 2];
                self.go_on("Loaded.");
                return true;
            }
            Ok(Err(cause)) => self.complain(format!("{name}: {}", cause.summary())),
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => self.tell("There is no saved game."),
            Err(cause) => self.complain(format!("{name} cannot be read: {cause}")),
        }
        false
    }

    fn complain(&mut self, fault: String) {
        self.shown.news = (fault.clone(), 3 * NEWS_TIME);
        self.requests.push(Request::Log(format!("error: {fault}")));
    }
}
