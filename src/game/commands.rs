//! What a session does at a key or a menu's choice: settings, saving, loading and the like.

use std::io;
use std::time::Duration;

use super::controls::Key;
use super::menu::{Choice, Menu};
use super::play::input::{Button, Input};
use super::play::level::Outcome;
use super::save;
use super::session::{NEWS_TIME, Request, SCREEN_DELAY, Session};
use super::settings::{self, Action, FOV, Settings};
use super::storage::Storage;
use crate::files::Text;
use crate::{Result, Sky, SkyOptions};

const BUILT_IN_SKIES: [&str; 3] = ["day", "night", "ember"];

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

    pub(super) fn press(&mut self, key: Key, is_fresh: bool) -> Result<()> {
        self.shown.has_pad =
            matches!(key, Key::Pad(_)) || self.shown.has_pad && !matches!(key, Key::Character(_));
        if self.is_paused() && !matches!(key, Key::Up | Key::Down | Key::Left | Key::Right) {
            self.hands.spent.insert(key);
        }
        match (key, &mut self.menu) {
            (Key::Function(10), _) => self.requests.push(Request::Quit),
            (Key::Function(11), _) => self.requests.push(Request::FullScreen),
            (Key::Function(12), _) => self.requests.push(Request::Screenshot),
            (_, Some(menu)) => {
                let before = self.settings.clone();
                let choice = menu.press(key, &mut self.settings);
                self.fov = self.fov.filter(|_| self.settings.dials[FOV] == before.dials[FOV]);
                if self.settings != before {
                    self.store(settings::FILE_NAME, Ok(self.settings.to_text()), None);
                }
                choice.map_or(Ok(()), |choice| self.choose(choice))?;
            }
            _ if !is_fresh => {}
            (Key::Escape, None) => self.menu = Some(Menu::default()),
            _ if !self.screens.is_empty() => {
                if matches!(key, Key::Enter | Key::Click | Key::Character(' ' | 'e'))
                    && self.screen_time >= SCREEN_DELAY
                {
                    (_, self.screen_time) = (self.screens.pop_front(), Duration::ZERO);
                }
            }
            (Key::Function(1), _) => (self.shown.help, self.shown.is_introduced) = (!self.shown.help, true),
            (Key::Function(2), _) => self.next_sky()?,
            (Key::Function(5), _) => self.choose(Choice::Save)?,
            (Key::Function(9), _) => self.choose(Choice::Load)?,
            _ if self.settings.action(key) == Some(Action::Minimap) => self.shown.minimap ^= true,
            _ => drop((self.hands.spent.remove(&key), self.hands.tapped.insert(key))),
        }
        Ok(())
    }

    fn choose(&mut self, choice: Choice) -> Result<()> {
        let name = save::file_name(&self.run.game);
        let is_done = match choice {
            Choice::Resume => true,
            Choice::Quit => {
                self.requests.push(Request::Quit);
                false
            }
            Choice::Restart => {
                self.screens.clear();
                self.tick(Input::default().with(Button::Restart)).map(|()| true)?
            }
            Choice::Save if self.run.level.outcome == Outcome::Dead => {
                self.tell("The dead cannot save.");
                false
            }
            Choice::Save => {
                self.restore_sky();
                self.store(&name, save::to_text(&self.run, &self.seen), Some("Saved."))
            }
            Choice::Load => self.load(&name),
        };
        self.menu.take_if(|_| is_done);
        Ok(())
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
    fn load(&mut self, name: &str) -> bool {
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

    fn next_sky(&mut self) -> Result<()> {
        let next = self.restore_sky().map_or(0, |number| number + 1);
        if let Some(name) = BUILT_IN_SKIES.get(next) {
            self.shown.other_sky = Some((next, self.run.level.world.sky().clone()));
            self.run.level.world.set_sky(Sky::load(name, &SkyOptions::default())?);
        }
        self.tell(&format!("Sky: {}", BUILT_IN_SKIES.get(next).unwrap_or(&"the level's own")));
        Ok(())
    }
}
