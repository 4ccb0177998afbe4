//! One sitting: the run, and its menus and screens. `commands` acts on keys, `passage` leads from
//! level to level, and `showing` draws it.

use std::collections::VecDeque;
use std::fmt;
use std::path::Path;
use std::time::Duration;

use super::controls::Controls;
use super::hands::Hands;
use super::hud::seen::Seen;
use super::keeper::Keeper;
use super::loaded::Game;
use super::menu::Menu;
use super::play::input::Input;
use super::play::level::RULES;
use super::play::run::Run;
use super::recording::Recording;
use super::settings::{FOV, Settings, VOLUME};
use super::shown::Shown;
use super::speaker::Speaker;
use super::status::Status;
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
    /// The game as it was last read from its files. The run's may be a saved game's.
    pub(super) own: Game,
    pub(super) hands: Hands,
    pub(super) settings: Settings,
    pub(super) menu: Option<Menu>,
    /// The screens that wait for a key, each with its heading, and for how long the first has shown.
    pub(super) screens: VecDeque<(String, Screen)>,
    pub(super) screen_time: Duration,
    /// The skills are to be offered once only so many screens are left.
    pub(super) offer: Option<usize>,
    pub(super) seen: Seen,
    /// The levels that a visit has left, as they were then.
    pub(super) left: Vec<(Run, Seen)>,
    pub(super) shown: Shown,
    /// The field of view, if it is not to be that of the settings.
    pub(super) fov: Option<f64>,
    speaker: Speaker,
    pub(super) keeper: Option<Keeper>,
    pub(super) requests: Vec<Request>,
    pub(super) recording: Option<Recording>,
    pub(super) script: Option<Playback>,
}

/// A recording that is being played.
pub(super) struct Playback {
    recording: Recording,
    /// The inputs that are still to come, last first.
    inputs: Vec<(u32, Input)>,
    ticks: u64,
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
        let (menu, fov, keeper, recording, script) = Default::default();
        Self {
            own: run.game.clone(),
            offer: None,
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
            keeper,
            requests,
            recording,
            script,
        }
    }

    /// Sets the field of view in degrees, whatever the settings say, until the player changes it in the menu.
    /// It is kept from 1 to 170.
    pub fn set_fov(&mut self, degrees: f64) {
        self.fov = Some(degrees.clamp(1.0, 170.0)).filter(|degrees| !degrees.is_nan());
    }

    /// Has [`step`](Self::step) play a recording's input, whatever game that was made in. Where the recording
    /// loads or reloads, play goes on in the recorded game, unless it is [straightened](Recording::straightened).
    pub fn replay_input(&mut self, recording: &Recording) {
        let inputs = recording.runs.iter().rev().filter(|(count, _)| *count > 0).copied().collect();
        self.script = Some(Playback { recording: recording.clone(), inputs, ticks: 0 });
        self.fov = Some(recording.start.fov);
        self.resume();
    }

    /// Plays the next tick of the recording, and says whether there was one.
    ///
    /// # Errors
    /// If the next level cannot be built, or a saved game in the recording is damaged.
    pub fn step(&mut self) -> Result<bool> {
        let Some(Playback { recording, inputs, ticks }) = &mut self.script else { return Ok(false) };
        if let Some(state) = recording.after_jump(*ticks, &self.run.game)? {
            (self.run, self.seen) = state;
        }
        // It also passes the end, so that a jump there is made only once.
        *ticks += 1;
        let Some((count, input)) = inputs.pop() else { return Ok(false) };
        inputs.extend((count > 1).then_some((count - 1, input)));
        self.tick(input)?;
        self.screens.clear();
        Ok(true)
    }

    /// Starts a recording that is to be [saved](Recording::save) at `path`. It goes on through the loading
    /// of a saved game, or of a new version of this one.
    ///
    /// # Errors
    /// If a tick has been played, or the game cannot be written as text.
    pub fn record(&mut self, path: impl AsRef<Path>) -> Result<()> {
        let Run { game, number, level, beginnings, .. } = &self.run;
        if level.ticks > 0 || *beginnings != 1 {
            return Err(Error::new("a recording starts before the first tick"));
        }
        let start = Camera { fov: self.fov.unwrap_or(self.settings.dials[FOV]), ..self.run.start };
        self.recording = Some(Recording::new(game, (level.version, *number, start), path.as_ref())?);
        Ok(())
    }

    /// What has been recorded.
    pub fn recording(&self) -> Option<&Recording> {
        self.recording.as_ref()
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
        (self.menu, self.screens, self.offer) = Default::default();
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
        self.make_offer();
        if !self.is_paused() {
            for input in self.hands.advance(controls, &self.settings, time) {
                if !self.is_paused() {
                    let input = self.answering(input);
                    self.tick(input)?;
                }
            }
        }
        controls.motion = [0.0; 2];
        self.speaker.follow(&mut self.run.level, self.settings.dials[VOLUME]);
        Ok(std::mem::take(&mut self.requests))
    }

    pub(super) fn tick(&mut self, input: Input) -> Result<()> {
        let (beginnings, number) = (self.run.beginnings, self.run.number);
        self.run.tick(input)?;
        self.extend_recording(|recording, _, _| recording.push(input));
        self.speaker.follow(&mut self.run.level, self.settings.dials[VOLUME]);
        if self.run.beginnings != beginnings {
            (self.seen, self.shown.other_sky, self.shown.is_introduced) = Default::default();
        }
        if let Some((number, tally)) = self.run.finished.take() {
            self.finish_level(number, tally);
        }
        if self.run.number != number {
            self.introduce();
        }
        Ok(())
    }

    /// Goes on in a new version of the game, with the player in the same place.
    ///
    /// # Errors
    /// If its level cannot be built. The old one then goes on.
    pub fn reload(&mut self, game: &Game) -> Result<()> {
        let run = self.run.carried_into(game)?;
        self.adopt(
            run,
            game,
            &match game.warnings().len() {
                0 => "Reloaded".into(),
                1 => "Reloaded, with a warning".into(),
                count => format!("Reloaded, with {count} warnings"),
            },
        );
        self.requests.push(Request::Log(self.shown.news.0.clone()));
        Ok(())
    }

    /// Goes on in a run of a new version of its game.
    pub(super) fn adopt(&mut self, run: Run, game: &Game, news: &str) {
        (self.run, self.own) = (run, game.clone());
        self.speaker.mixer().reset();
        self.find_saves();
        self.go_on(news);
    }

    /// For when the run has been replaced, or changed by no input.
    pub(super) fn go_on(&mut self, news: &str) {
        (self.shown.other_sky, self.shown.fault) = (None, None);
        self.tell(news);
        self.extend_recording(Recording::jump);
    }

    /// A recording that cannot take what has happened ends there, and says why.
    fn extend_recording(&mut self, extend: impl FnOnce(&mut Recording, &mut Run, &Seen) -> Result<()>) {
        if let Some(recording) = self.recording.as_mut().filter(|recording| !recording.is_ended)
            && let Err(cause) = extend(recording, &mut self.run, &self.seen)
        {
            recording.is_ended = true;
            self.complain(format!("The recording ends here: {}", cause.summary()));
        }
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
