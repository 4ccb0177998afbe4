//! One way through a game, from level to level.

use super::belongings::Belongings;
use super::input::{Button, Input};
use super::level::{Level, Outcome};
use super::tally::Tally;
use crate::game::loaded::{Game, discard};
use crate::old_rules::Edition;
use crate::{Camera, Result, World};

/// A key still being hammered when the game ends must not restart it.
const RESTART_DELAY: u32 = 45;
/// So often, the next level is asked for. A level's first frames have the processors to themselves.
const AHEAD_TICKS: u32 = 30;
/// The bytes of the messages that are kept. The oldest go first.
const MESSAGE_BYTES: usize = 8 << 20;

pub struct Run {
    pub game: Game,
    /// Counted from 0.
    pub number: usize,
    pub level: Level,
    /// All that has been said.
    pub messages: Vec<String>,
    /// What the levels before this one came to.
    pub earlier: Tally,
    /// The number and the tally of the level that has just been left by an exit, for a front end to take.
    pub finished: Option<(usize, Tally)>,
    /// How many times a level has begun, so that a front end can tell.
    pub beginnings: u32,
    /// The view and the belongings with which the level began.
    pub start: Camera,
    pub(super) belongings: Belongings,
}

impl Run {
    /// `version` is that of the rules.
    pub fn new(game: &Game, number: usize, start: Option<Camera>, version: u32) -> Result<Self> {
        let (world, belongings) =
            (game.world_under(number, Edition(version), |_| {})?, Belongings::first(game, number, version));
        let start = start.unwrap_or(world.start_camera());
        let level = Level::new(world, (game, number), version, &start, belongings.clone())?;
        let mut run = Self {
            game: game.clone(),
            number,
            level,
            messages: Vec::new(),
            earlier: Tally::default(),
            finished: None,
            beginnings: 0,
            start,
            belongings,
        };
        run.begin();
        Ok(run)
    }

    fn begin(&mut self) {
        self.beginnings += 1;
        self.level.begin();
        self.keep_messages();
    }

    fn keep_messages(&mut self) {
        if self.level.said.is_empty() {
            return;
        }
        self.messages.append(&mut self.level.said);
        if self.messages.len().is_multiple_of(64)
            && self.messages.iter().map(|text| text.len() + 32).sum::<usize>() > MESSAGE_BYTES
        {
            self.messages.drain(..self.messages.len() / 2);
        }
    }

    /// Starts a level afresh. Without a view, it is from the level's own start.
    fn enter(&mut self, number: usize, start: Option<Camera>, belongings: Belongings) -> Result<()> {
        let world = self.game.world_under(number, self.level.edition(), |_| {})?;
        self.start = start.unwrap_or(Camera { fov: self.start.fov, ..world.start_camera() });
        let level =
            Level::new(world, (&self.game, number), self.level.version, &self.start, belongings.clone())?;
        let Level { cues, world, .. } = std::mem::replace(&mut self.level, level);
        discard(world);
        (self.number, self.belongings, self.level.cues) = (number, belongings, cues);
        self.begin();
        Ok(())
    }

    pub fn can_restart(&self) -> bool {
        self.level.outcome != Outcome::Playing && self.level.ticks >= self.level.played + RESTART_DELAY
    }

    pub fn tick(&mut self, input: Input) -> Result<()> {
        // Those of the level's start have had no tick to be heard in.
        if self.level.ticks > 0 {
            self.level.cues.clear();
        }
        if self.can_restart() && input.has(Button::Use) || input.has(Button::Restart) {
            return match self.level.outcome == Outcome::Won && self.game.levels().len() > 1 {
                true => {
                    self.earlier = Tally::default();
                    self.enter(0, None, Belongings::first(&self.game, 0, self.level.version))
                }
                false => self.enter(self.number, Some(self.start), self.belongings.clone()),
            };
        }
        self.level.tick(input);
        if self.level.ticks.is_multiple_of(AHEAD_TICKS) {
            self.game.build_ahead(self.number + 1, self.level.edition());
        }
        self.keep_messages();
        let Some(exit) = self.level.exit.take() else { return Ok(()) };
        self.level.cue_own("exit", None);
        self.finished = Some((self.number, Tally::of(&self.level)));
        let entries = &self.game.campaign.entries;
        let next =
            exit.map_or(Some(self.number + 1), |entry| entries.iter().position(|known| *known == entry));
        let Some(next) = next.filter(|&next| next < self.game.levels().len()) else {
            self.level.outcome = Outcome::Won;
            self.level.dues = self.level.carried_on().dues;
            self.level.settle_dues(u32::MAX);
            return Ok(());
        };
        self.earlier = self.tally();
        self.enter(next, None, self.level.carried_on())
    }

    /// What the game has come to so far.
    pub fn tally(&self) -> Tally {
        self.earlier.with(Tally::of(&self.level))
    }

    /// The same player, in the same place, in a new version of the game.
    pub fn carried_into(&self, game: &Game) -> Result<Self> {
        self.carried(game, |game, number| game.world_under(number, self.level.edition(), |_| {}))
    }

    /// The same, with the level that `build` gives for that game and a number.
    pub fn carried(&self, game: &Game, build: impl Fn(&Game, usize) -> Result<World>) -> Result<Self> {
        let game = &game.keeping_skill(self.game.skill());
        let entry = self.game.campaign.entries.get(self.number);
        let moved = game.campaign.entries.iter().position(|known| Some(known) == entry);
        let number = moved.unwrap_or(self.number.min(game.levels().len() - 1));
        let mut world = build(game, number)?;
        world.set_time(self.level.world.time());
        let start = Camera { fov: self.start.fov, ..world.start_camera() };
        // A change to what the player starts with is shown at once.
        let (fresh, old) = [(game, number), (&self.game, self.number)]
            .map(|(game, number)| Belongings::first(game, number, self.level.version))
            .into();
        let is_kept = (&fresh.inventory.items, fresh.inventory.keys_are_apart, &fresh.weapon)
            == (&old.inventory.items, old.inventory.keys_are_apart, &old.weapon);
        let belongings = if is_kept { self.belongings.clone() } else { fresh };
        let is_playing = self.level.outcome == Outcome::Playing;
        let held = self.level.belongings();
        let held = if is_playing && is_kept { held } else { belongings.clone() };
        let place = if is_playing { self.level.pose() } else { start };
        let mut level = Level::new(world, (game, number), self.level.version, &place, held.clone())?;
        level.ticks = if is_playing { self.level.ticks } else { 0 };
        level.begin();
        if is_playing {
            // The start's gifts have been had, and its teleport and its exit would lose the place.
            (level.inventory, level.exit) = (if is_kept { held.inventory } else { level.inventory }, None);
            level.player.teleport(&mut level.world, level.player.first_feet, None);
        }
        let messages = [self.messages.clone(), std::mem::take(&mut level.said)].concat();
        let (game, beginnings) = (game.clone(), self.beginnings);
        Ok(Self {
            game,
            number,
            level,
            messages,
            earlier: self.earlier,
            finished: None,
            beginnings,
            start,
            belongings,
        })
    }
}
