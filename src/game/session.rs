//! One sitting: the run, and its menus and screens. `commands` acts on keys, and `showing` draws it.

use std::collections::VecDeque;
use std::fmt;
use std::path::Path;
use std::time::Duration;

use super::controls::Controls;
use super::hands::Hands;
use super::hud::seen::Seen;
use super::loaded::Game;
use super::menu::Menu;
use super::play::input::Input;
use super::play::level::{Outcome, RULES};
use super::play::run::Run;
use super::recording::Recording;
use super::settings::{FOV, Settings, VOLUME};
use super::showing::Shown;
use super::speaker::Speaker;
use super::status::Status;
use super::storage::Storage;
use crate::map::rules::Screen;
use crate::{Camera, Error, Result};

pub(super) const NEWS_TIME: Duration = Duration::from_millis(2500);
/// A key still being hammered as a screen appears must not dismiss it.
pub(super) const SCREEN_DELAY: Duration = Duration::from_millis(400);
/// After a longer stall than this the game carries on from where it was, and does not catch up.
const LONGEST_FRAME: Duration = Duration::from_millis(250);

/// What a session needs its front end to do.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Request {
    /// End the program.
    Quit,
    /// Enter full screen, or leave it.
    FullScreen,
    /// Save a picture of [`Session::view`].
    Screenshot,
    /// Keep a message where the player can read it later.
    Log(String),
}

/// A game being played, with its menus, its settings and its sound. See the example on [the module](super).
pub struct Session {
    pub(super) run: Run,
    pub(super) hands: Hands,
    pub(super) settings: Settings,
    pub(super) menu: Option<Menu>,
    /// The screens that wait for a key, each with its heading, and for how long the first has shown.
    pub(super) screens: VecDeque<(String, Screen)>,
    pub(super) screen_time: Duration,
    pub(super) seen: Seen,
    /// The levels that a visit has left, as they were then.
    pub(super) left: Vec<(Run, Seen)>,
    pub(super) shown: Shown,
    /// The field of view, if it is not to be that of the settings.
    pub(super) fov: Option<f64>,
    speaker: Speaker,
    pub(super) storage: Option<Box<dyn Storage>>,
    pub(super) requests: Vec<Request>,
    /// With whether it is still growing.
    recording: Option<(Recording, bool)>,
    /// A replay's inputs that are still to come, last first.
    pub(super) script: Option<Vec<(u32, Input)>>,
}

impl Session {
    /// Starts at a level, counted from 0. `start` is the player's eye, if that is not to be at the level's own
    /// start; a field of view in it other than the default overrides the settings.
    ///
    /// # Errors
    /// If there is no such level, or it cannot be built.
    pub fn new(game: &Game, level: usize, start: Option<Camera>) -> Result<Self> {
        let mut session = Self::of(Run::new(game, level, start, RULES)?);
        session.fov = start.map(|start| start.fov).filter(|&fov| fov != Settings::default().dials[FOV]);
        let title = game
            .campaign
            .title
            .iter()
            .filter(|_| level == 0)
            .map(|title| (game.name().into(), title.clone()));
        session.screens.extend(title);
        session.introduce();
        Ok(session)
    }

    /// Gets ready to play a recording in its own [`game`](Recording::game), from its start and under its rules.
    ///
    /// # Errors
    /// As for [`new`](Self::new).
    pub fn replay(recording: &Recording, game: &Game) -> Result<Self> {
        let mut session = Self::of(Run::new(game, recording.level, Some(recording.start), recording.rules)?);
        session.replay_input(recording);
        Ok(session)
    }

    fn of(run: Run) -> Self {
        let (hands, settings, screens, screen_time, seen, shown, speaker, requests) = Default::default();
        let (menu, fov, storage, recording, script) = Default::default();
        Self {
            run,
            hands,
            settings,
            menu,
            screens,
            screen_time,
            seen,
            left: Vec::new(),
            shown,
            fov,
            speaker,
            storage,
            requests,
            recording,
            script,
        }
    }

    /// Has [`step`](Self::step) play a recording's input, whatever game that was made in.
    pub fn replay_input(&mut self, recording: &Recording) {
        self.script = Some(recording.runs.iter().rev().filter(|(count, _)| *count > 0).copied().collect());
        self.fov = Some(recording.start.fov);
        self.screens.clear();
    }

    /// Plays the next tick of the recording, and says whether there was one.
    ///
    /// # Errors
    /// If the next level cannot be built.
    pub fn step(&mut self) -> Result<bool> {
        let Some((count, input)) = self.script.as_mut().and_then(Vec::pop) else { return Ok(false) };
        self.script.iter_mut().for_each(|script| script.extend((count > 1).then_some((count - 1, input))));
        self.tick(input)?;
        self.screens.clear();
        Ok(true)
    }

    /// Starts a recording that is to be [saved](Recording::save) at `path`. Loading a saved game or a
    /// new version of this one ends it.
    ///
    /// # Errors
    /// If a tick has been played, or the game cannot be written as text.
    pub fn record(&mut self, path: impl AsRef<Path>) -> Result<()> {
        let Run { game, number, level, beginnings, .. } = &self.run;
        if level.ticks > 0 || *beginnings != 1 {
            return Err(Error::new("a recording starts before the first tick"));
        }
        let start = Camera { fov: self.fov.unwrap_or(self.settings.dials[FOV]), ..self.run.start };
        self.recording = Some((Recording::new(game, (level.version, *number, start), path.as_ref())?, true));
        Ok(())
    }

    /// What has been recorded.
    pub fn recording(&self) -> Option<&Recording> {
        self.recording.as_ref().map(|(recording, _)| recording)
    }

    /// Where its sound comes out.
    pub fn speaker(&self) -> Speaker {
        self.speaker.clone()
    }

    /// How the game stands.
    pub fn status(&self) -> Status {
        Status::of(&self.run)
    }

    /// Whether a menu or a screen holds the game still, so that the mouse should be free.
    pub fn is_paused(&self) -> bool {
        self.menu.is_some() || !self.screens.is_empty()
    }

    /// Opens the menu, unless the game stands still already.
    pub fn pause(&mut self) {
        if !self.is_paused() {
            self.open_menu();
        }
    }

    /// Closes the menu and every screen.
    pub fn resume(&mut self) {
        (self.menu, self.screens) = Default::default();
    }

    /// Takes the input, lets `time` pass, and gives what the front end has to do.
    ///
    /// # Errors
    /// If the next level cannot be built.
    pub fn update(&mut self, controls: &mut Controls, time: Duration) -> Result<Vec<Request>> {
        let time = time.min(LONGEST_FRAME);
        self.shown.frame_seconds += (time.as_secs_f64() - self.shown.frame_seconds) * 0.05;
        (self.shown.news.1, self.screen_time) =
            (self.shown.news.1.saturating_sub(time), self.screen_time + time);
        self.obey(controls)?;
        if !self.is_paused() {
            for input in self.hands.advance(controls, &self.settings, time) {
                if !self.is_paused() {
                    self.tick(input)?;
                }
            }
        }
        controls.motion = [0.0; 2];
        self.speaker.follow(&mut self.run.level, self.settings.dials[VOLUME]);
        Ok(std::mem::take(&mut self.requests))
    }

    pub(super) fn tick(&mut self, input: Input) -> Result<()> {
        let (beginnings, number, outcome) = (self.run.beginnings, self.run.number, self.run.level.outcome);
        self.run.tick(input)?;
        if let Some((recording, true)) = &mut self.recording {
            recording.push(input);
        }
        self.speaker.follow(&mut self.run.level, self.settings.dials[VOLUME]);
        if self.run.beginnings != beginnings {
            (self.seen, self.shown.other_sky, self.shown.is_introduced) = Default::default();
        }
        if self.run.number != number {
            self.introduce();
        } else if let (Outcome::Playing, Outcome::Won, Some(ending)) =
            (outcome, self.run.level.outcome, &self.run.game.campaign.ending)
        {
            self.screens.push_back((self.run.game.name().into(), ending.clone()));
            self.screen_time = Duration::ZERO;
        }
        Ok(())
    }

    fn introduce(&mut self) {
        let name = &self.run.game.levels()[self.run.number].name;
        self.screens.extend(self.run.level.rules.intro.clone().map(|intro| (name.clone(), intro)));
        self.screen_time = Duration::ZERO;
    }

    /// Goes on in a new version of the game, with the player in the same place.
    ///
    /// # Errors
    /// If its level cannot be built. The old one then goes on.
    pub fn reload(&mut self, game: &Game) -> Result<()> {
        self.run = self.run.carried_into(game)?;
        self.speaker.mixer().reset();
        self.go_on(&match game.warnings().len() {
            0 => "Reloaded".into(),
            1 => "Reloaded, with a warning".into(),
            count => format!("Reloaded, with {count} warnings"),
        });
        self.requests.push(Request::Log(self.shown.news.0.clone()));
        Ok(())
    }

    /// For when the run has been replaced, or changed by no input.
    pub(super) fn go_on(&mut self, news: &str) {
        (self.shown.other_sky, self.shown.fault) = (None, None);
        // A recording holds one game from its start, so it ends here.
        self.recording.iter_mut().for_each(|(_, is_growing)| *is_growing = false);
        self.tell(news);
    }

    /// Shows a line for a moment.
    pub fn tell(&mut self, news: &str) {
        (self.shown.news, self.shown.is_introduced) = ((news.into(), NEWS_TIME), true);
    }

    /// Shows why a new version of the game cannot be played, until one is [reloaded](Self::reload).
    pub fn show_fault(&mut self, fault: &str) {
        (self.shown.fault, self.shown.news.1) = (Some(fault.into()), Duration::ZERO);
    }

    pub(super) fn restore_sky(&mut self) -> Option<usize> {
        let (number, own) = self.shown.other_sky.take()?;
        self.run.level.world.set_sky(own);
        Some(number)
    }
}

impl fmt::Debug for Session {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Session({})", self.status())
    }
}
