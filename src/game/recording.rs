//! A played game: its text, its start, and the input of every tick.

use std::fmt::{self, Write as _};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashMap;
use toml::Value;

use super::document::{self, Sort};
use super::hud::seen::Seen;
use super::jump::{self, Jump};
use super::loaded::Game;
use super::play::input::Input;
use super::play::run::Run;
use super::save;
use super::storage::checksum;
use crate::error::printable;
use crate::files::Draft;
use crate::format::Folder;
use crate::format::script::Script;
use crate::{Assets, Camera, Error, Result};

const SORT: Sort = Sort {
    mark: "skycaster-recording",
    format: 3,
    name: "recording",
    advice: "`skycaster play --record FILE` makes one",
};
/// The format of one with no jumps, which earlier releases can play too.
const PLAIN_FORMAT: u32 = 2;
/// Twelve hours.
const MOST_TICKS: u64 = 12 * 3600 * 60;
const MOST_BYTES: u64 = 192 << 20;
/// The part of that which its saves may take.
const MOST_SAVE_BYTES: usize = 96 << 20;
/// What follows the last line of input, and ends the file.
pub(super) const CLOSING: &str = "'''\n";

/// A game's text and the input of every tick, which [`Session::replay`](super::Session::replay) plays again.
///
/// ```
/// use skycaster::game::{Outcome, Recording, Session};
///
/// let recording = Recording::load(&Default::default(), "tests/program/demo-win.rec")?;
/// let mut session = Session::replay(&recording, &recording.game()?)?;
/// while session.step()? {}
/// assert_eq!(session.status().outcome, Outcome::Won);
/// # Ok::<(), skycaster::Error>(())
/// ```
#[derive(Clone)]
pub struct Recording {
    /// Its paths lead from beside `path`.
    script: Arc<Script>,
    pub(super) path: PathBuf,
    assets: Assets,
    pub(super) rules: u32,
    pub(super) skill: Option<String>,
    /// Counted from 0.
    pub(super) level: usize,
    pub(super) start: Camera,
    /// Each input, with the number of ticks in a row that had it.
    pub(super) runs: Vec<(u32, Input)>,
    ticks: u64,
    /// In order, and each at a tick of its own.
    jumps: Vec<Jump>,
    /// How often they have changed.
    pub(super) revision: u32,
    /// The checksum of each save that was made while it was recorded, with its tick.
    saved: Vec<(u32, u64)>,
    /// Whether it has had to stop growing.
    pub(super) is_ended: bool,
}

impl Recording {
    /// An empty one, to be saved at `path`.
    pub(super) fn new(game: &Game, (rules, level, start): (u32, usize, Camera), path: &Path) -> Result<Self> {
        let script = Script::new(&game.campaign, &Folder::new(path.parent().unwrap_or(path)))?.into();
        Ok(Self {
            script,
            path: path.into(),
            assets: Assets::default(),
            rules,
            skill: game.skill().map(Into::into),
            level,
            start,
            runs: Vec::new(),
            ticks: 0,
            jumps: Vec::new(),
            revision: 0,
            saved: Vec::new(),
            is_ended: false,
        })
    }

    /// Whether it has nothing but its start.
    pub(super) fn is_empty(&self) -> bool {
        self.ticks == 0 && self.jumps.is_empty()
    }

    /// Adds a tick.
    pub(super) fn push(&mut self, input: Input) -> Result<()> {
        match self.runs.last_mut() {
            _ if self.ticks == MOST_TICKS => return Err(Error::too_large("it is twelve hours long")),
            Some((count, last)) if *last == input => *count += 1,
            _ => self.runs.push((1, input)),
        }
        self.ticks += 1;
        Ok(())
    }

    /// Adds a jump to the state of `run`, which is left as it was.
    pub(super) fn jump(&mut self, run: &mut Run, seen: &Seen) -> Result<()> {
        // A save's paths lead from beside its game.
        let home = std::mem::replace(&mut run.game.path, self.path.clone());
        let text = save::to_text(run, seen);
        run.game.path = home;
        let text = text?;
        let known = self.jumps.iter().map(|jump| &jump.save).find(|save| ***save == *text).cloned();
        let distinct: FxHashMap<_, _> =
            self.jumps.iter().map(|jump| (jump.save.as_ptr(), jump.save.len())).collect();
        if known.is_none() && distinct.values().sum::<usize>() + text.len() > MOST_SAVE_BYTES {
            return Err(Error::too_large("it has no room for another saved game"));
        }
        let from =
            self.jumps.pop_if(|last| last.tick == self.ticks).map_or(Some(self.ticks), |last| last.from);
        self.jumps.push(Jump { tick: self.ticks, from, save: known.unwrap_or_else(|| text.into()) });
        self.revision += 1;
        Ok(())
    }

    pub(super) fn note_save(&mut self, save: &str) {
        self.saved.push((checksum(save), self.ticks));
    }

    /// For when the last jump was the loading of this save.
    pub(super) fn note_load(&mut self, save: &[u8]) {
        let sum = checksum(save);
        if let Some(jump) = self.jumps.last_mut().filter(|_| !self.is_ended) {
            jump.from = self.saved.iter().find(|(known, _)| *known == sum).map(|(_, tick)| *tick);
            self.revision += 1;
        }
    }

    /// The game after the jump that follows `tick`, if there is one. `playing` is the game until then.
    pub(super) fn after_jump(&self, tick: u64, playing: &Game) -> Result<Option<(Run, Seen)>> {
        let Ok(found) = self.jumps.binary_search_by_key(&tick, |jump| jump.tick) else { return Ok(None) };
        let mut home = playing.clone();
        (home.assets, home.path) = (self.assets.clone(), self.path.clone());
        save::parse(self.jumps[found].save.as_bytes(), &home)
            .map(Some)
            .map_err(|cause| cause.about(&self.path))
    }

    /// The input that leads straight to its end, to be [played](super::Session::replay_input) in another
    /// game. It lacks the reloads, and all that was undone by loading.
    ///
    /// # Errors
    /// If it goes on from a save that is older than itself.
    pub fn straightened(&self) -> Result<Self> {
        let (mut spans, mut end) = (Vec::new(), self.ticks);
        for jump in self.jumps.iter().rev() {
            if jump.tick <= end {
                spans.push(jump.tick..end);
                let fault = "it goes on from a saved game that is older than itself, so it plays only in its own game";
                end = jump.from.ok_or_else(|| Error::in_file(&self.path, fault))?;
            }
        }
        spans.push(0..end);
        let inputs = self.runs.iter().flat_map(|&(count, input)| std::iter::repeat_n(input, count as usize));
        let mut straight = Self { runs: Vec::new(), ticks: 0, jumps: Vec::new(), ..self.clone() };
        for (tick, input) in (0..).zip(inputs) {
            while spans.pop_if(|span| span.end <= tick).is_some() {}
            if spans.last().is_some_and(|span| span.contains(&tick)) {
                straight.push(input)?;
            }
        }
        Ok(straight)
    }

    /// Reads one of any version so far.
    ///
    /// # Errors
    /// If it cannot be read, is damaged or is of a later version.
    pub fn load(assets: &Assets, path: impl AsRef<Path>) -> Result<Self> {
        let path = assets.locate(path.as_ref());
        Self::parse(&assets.given_bytes(&path, MOST_BYTES)?, assets, &path)
            .map_err(|cause| cause.about(&path))
    }

    fn parse(bytes: &[u8], assets: &Assets, path: &Path) -> Result<Self> {
        const ANY: std::ops::RangeInclusive<f64> = f64::MIN..=f64::MAX;
        let document = SORT.parse(bytes)?;
        let view = document.field(&document.table, "start", "a table", Value::as_table)?;
        let number = |key, range| document.number(view, key, range);
        let mut start = Camera::new(number("x", ANY)?, number("y", ANY)?, number("z", ANY)?);
        (start.heading, start.pitch, start.fov) =
            (number("heading", ANY)?, number("pitch", -85.0..=85.0)?, number("fov", 1.0..=170.0)?);
        let level = if view.contains_key("level") { number("level", 1.0..=256.0)? as usize - 1 } else { 0 };
        let (script, lines) = (document.script()?.into(), (1..).zip(document.text("input")?.lines()));
        let runs = lines.filter(|(_, line)| !line.trim_ascii().is_empty()).map(|(number, line)| {
            let line_is = || format!("line {number} of `input` is {:?}", printable(line, 40));
            let run = run(line).filter(|(_, input)| document.rules > 1 || input.buttons < 256);
            run.ok_or_else(|| {
                SORT.damaged(format_args!("{}, and not ticks, buttons, turn and look", line_is()))
            })
        });
        let runs: Vec<_> = runs.collect::<Result<_>>()?;
        match runs.iter().map(|&(count, _)| u64::from(count)).sum() {
            ticks @ ..=MOST_TICKS => Ok(Self {
                script,
                path: path.into(),
                assets: assets.clone(),
                rules: document.rules,
                skill: document.skill()?.map(Into::into),
                level,
                start,
                runs,
                ticks,
                jumps: jump::parse(&document, ticks)?,
                revision: 0,
                saved: Vec::new(),
                is_ended: false,
            }),
            _ => Err(Error::too_large("`input` is longer than the limit of twelve hours")),
        }
    }

    /// The game that was played. An image or a sound that has since gone is stood in for, with a warning.
    ///
    /// # Errors
    /// If its text is damaged.
    pub fn game(&self) -> Result<Game> {
        Ok(Game::of_script(&self.script, &self.assets, &self.path)?.keeping_skill(self.skill()))
    }

    /// The name of the skill that it starts at, if its game has skills.
    pub fn skill(&self) -> Option<&str> {
        self.skill.as_deref()
    }

    /// Its length, at 60 to a second.
    pub fn ticks(&self) -> u64 {
        self.ticks
    }

    /// Writes it where it was loaded from or begun, whole or not at all.
    ///
    /// # Errors
    /// If the file cannot be written.
    pub fn save(&self) -> Result<()> {
        Draft::save_all([(&*self.path, self.text().as_bytes())])
    }

    pub(super) fn text(&self) -> String {
        let (Camera { x, y, z, heading, pitch, fov }, level) = (self.start, self.level + 1);
        let format = if self.jumps.is_empty() { PLAIN_FORMAT } else { SORT.format };
        let mut text = Sort { format, ..SORT }.heading(self.rules, self.skill());
        text += &document::script_keys(&self.script);
        let _ = writeln!(
            text,
            "start = {{ level = {level}, x = {x:?}, y = {y:?}, z = {z:?}, heading = {heading:?}, pitch = {pitch:?}, fov = {fov:?} }}"
        );
        if !self.jumps.is_empty() {
            text += &jump::to_text(&self.jumps);
        }
        text += "# ticks buttons turn look\ninput = '''\n";
        text + &self.input_after(0) + CLOSING
    }

    /// The lines of input that follow a number of ticks.
    pub(super) fn input_after(&self, ticks: u64) -> String {
        let (mut first, mut start) = (self.runs.len(), self.ticks);
        while start > ticks {
            first -= 1;
            start -= u64::from(self.runs[first].0);
        }
        let (mut text, mut written) = (String::new(), ticks - start);
        for (count, Input { buttons, turn, look }) in &self.runs[first..] {
            let _ = writeln!(
                text,
                "{} {buttons} {turn} {look}",
                u64::from(*count) - std::mem::take(&mut written)
            );
        }
        text
    }
}

fn run(line: &str) -> Option<(u32, Input)> {
    let mut words = line.split_whitespace();
    let count = words.next()?.parse().ok()?;
    let (buttons, turn, look) =
        (words.next()?.parse().ok()?, words.next()?.parse().ok()?, words.next()?.parse().ok()?);
    words.next().is_none().then_some((count, Input { buttons, turn, look }))
}

impl fmt::Debug for Recording {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Recording({:?}, {} ticks)", self.path, self.ticks)
    }
}
