//! The game: find the keys and reach the exit. A map with no game things is simply walked.
//!
//! A game is a function of its map, its start and one [`Input`] a tick, the same on every
//! platform: it reads no clock, takes its trigonometry from `libm` and rolls its own dice.

mod art;
mod dice;
mod effects;
mod enemy;
mod fireball;
mod input;
mod kind;
pub mod layout;
pub mod lint;
#[cfg(test)]
mod pilot;
mod player;
pub mod recording;
#[cfg(test)]
mod tests;
mod vector;
mod weapon;

use std::fmt;

use serde_json::{Value, json};
use skycaster::{Camera, Sky, ThingId, UseOutcome, World};

use crate::report::printable;
pub use art::art;
use dice::Dice;
use effects::Effects;
use enemy::Enemy;
use fireball::Fireball;
pub use input::{Button, Input};
pub use kind::Kind;
pub use player::Player;
pub use weapon::Weapon;

/// Changes whenever the same input could lead to another game. Recordings carry it.
pub const RULES: i64 = 1;
pub const TICKS_A_SECOND: u32 = 60;

const POTION_HEALTH: u32 = 25;
const CRYSTAL_SHOTS: u32 = 10;
/// How near the player's centre a thing must be to be taken, in units.
const PICKUP_REACH: f64 = 0.6;
const NOTICE_TICKS: u32 = 150;
/// A key still being hammered when the game ends must not restart it.
const RESTART_DELAY: u32 = 45;

type Result<T = ()> = skycaster::Result<T>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Playing,
    Won,
    Dead,
}

pub struct Game {
    pub world: World,
    pub player: Player,
    pub weapon: Weapon,
    pub outcome: Outcome,
    /// Ticks since the start or the last restart.
    pub ticks: u32,
    /// Ticks that were played before the outcome was settled.
    pub played: u32,
    /// The level as it began, kept only if it is a game and so can end.
    untouched: Option<World>,
    start: Camera,
    enemies: Vec<Enemy>,
    fireballs: Vec<Fireball>,
    /// The keys, supplies and exits that are still there.
    pickups: Vec<(ThingId, Kind)>,
    effects: Effects,
    dice: Dice,
    /// The latest news, and the tick at which it goes.
    notice: (String, u32),
}

impl Game {
    /// Starts with the player at `start`, or as near to it as there is room.
    pub fn new(mut world: World, start: Camera) -> Result<Self> {
        let kinds = world.things().filter_map(|(id, thing)| Some((id, Kind::of(thing)?)));
        let (enemies, pickups): (Vec<_>, Vec<_>) = kinds.partition(|&(_, kind)| kind == Kind::Enemy);
        let untouched = (enemies.len() + pickups.len() > 0).then(|| world.clone());
        let enemies = enemies.iter().filter_map(|&(id, _)| Enemy::asleep(&mut world, id)).collect();
        Ok(Self {
            player: Player::spawn(&mut world, &start)?,
            weapon: Weapon::default(),
            outcome: Outcome::Playing,
            ticks: 0,
            played: 0,
            world,
            untouched,
            start,
            enemies,
            fireballs: Vec::new(),
            pickups,
            effects: Effects::default(),
            dice: Dice::default(),
            notice: Default::default(),
        })
    }

    /// The same player, in the same place, in a new version of the level.
    pub fn carried_into(&self, mut world: World) -> Result<Self> {
        world.set_time(self.world.time());
        let mut start = world.start_camera();
        start.fov = self.start.fov;
        if self.outcome != Outcome::Playing {
            return Self::new(world, start);
        }
        let mut game = Self { start, ticks: self.ticks, ..Self::new(world, self.player.pose(&self.world))? };
        game.player.health = self.player.health;
        game.player.keys.clone_from(&self.player.keys);
        game.weapon.ammo = self.weapon.ammo;
        Ok(game)
    }

    /// Whether there is anything to do but walk.
    pub fn is_game(&self) -> bool {
        self.untouched.is_some()
    }

    pub fn can_restart(&self) -> bool {
        self.outcome != Outcome::Playing && self.ticks >= self.played + RESTART_DELAY
    }

    /// How many enemies are dead, and how many there were.
    pub fn kills(&self) -> (usize, usize) {
        (self.enemies.iter().filter(|enemy| enemy.target().is_none()).count(), self.enemies.len())
    }

    /// What is left to do, if the level has an exit.
    pub fn goal(&self) -> Option<&'static str> {
        let count = |wanted| self.pickups.iter().filter(|&&(_, kind)| kind == wanted).count();
        (count(Kind::Exit) > 0).then(|| match count(Kind::Key) {
            0 => "Reach the exit.",
            1 => "Find the key and reach the exit.",
            _ => "Find the keys and reach the exit.",
        })
    }

    /// Whether to suggest using what is ahead. A lift starts by itself, and using it turns it back.
    pub fn invites_use(&self) -> bool {
        let pose = self.player.pose(&self.world);
        let here = self.world.cell_at(pose.x, pose.y, pose.z - Camera::EYE_HEIGHT);
        let on_lift = here.is_some_and(|(_, cell)| cell.lift.is_some());
        !on_lift && self.world.usable_ahead(&pose)
    }

    pub fn notice(&self) -> Option<&str> {
        Some(self.notice.0.as_str()).filter(|_| self.ticks < self.notice.1)
    }

    /// Changes the sky, which no rule depends on.
    pub fn set_sky(&mut self, sky: &Sky) {
        for world in [&mut self.world].into_iter().chain(&mut self.untouched) {
            world.set_sky(sky.clone());
        }
    }

    pub fn tick(&mut self, input: Input) -> Result {
        if let Some(untouched) =
            self.untouched.as_ref().filter(|_| self.can_restart() && input.has(Button::Use))
        {
            *self = Self::new(untouched.clone(), self.start)?;
            return Ok(());
        }
        let playing = self.outcome == Outcome::Playing;
        self.ticks += 1;
        self.effects.age(&mut self.world);
        self.weapon.cool();
        self.player.steer(&mut self.world, if playing { input } else { input.looking_only() });
        if playing {
            self.played = self.ticks;
            self.act(input);
        }
        self.run_enemies();
        self.world.tick();
        self.player.follow(&self.world);
        self.run_fireballs();
        if playing && self.is_game() {
            self.meet_the_level();
        }
        Ok(())
    }

    /// Puts all that moves `fraction` of the way from the last tick but one to the last, and
    /// gives the view. No rule reads what this changes.
    pub fn stage(&mut self, fraction: f64) -> Camera {
        self.world.interpolate(fraction);
        self.enemies.iter().for_each(|enemy| enemy.stage(&mut self.world, fraction));
        self.fireballs.iter().for_each(|fireball| fireball.stage(&mut self.world, fraction));
        self.player.view(fraction)
    }

    fn act(&mut self, input: Input) {
        let pose = self.player.pose(&self.world);
        if input.has(Button::Use) {
            let keys: Vec<&str> = self.player.keys.iter().map(|key| key.name.as_str()).collect();
            match self.world.use_ahead(&pose, &keys) {
                UseOutcome::Locked(lock) => self.announce(format!("Locked. Find {}.", key_title(&lock))),
                UseOutcome::PushWall => self.announce("You found a secret!".into()),
                _ => {}
            }
        }
        if input.has(Button::Fire) && self.is_game() && self.weapon.fire() {
            weapon::shoot(&mut self.world, &pose, &mut self.enemies, &mut self.effects);
        }
    }

    fn run_enemies(&mut self) {
        let prey = (self.outcome == Outcome::Playing).then(|| self.player.chest(&self.world));
        for enemy in &mut self.enemies {
            if let Some((from, to)) = enemy.think(&mut self.world, prey, &mut self.dice) {
                self.fireballs.extend(Fireball::throw(&mut self.world, from, to, &self.fireballs));
            }
        }
    }

    fn run_fireballs(&mut self) {
        for mut fireball in std::mem::take(&mut self.fireballs) {
            match fireball.fly(&mut self.world) {
                None => self.fireballs.push(fireball),
                Some(burst) => {
                    if burst.body == Some(self.player.body) && self.outcome == Outcome::Playing {
                        self.player.hurt(fireball::DAMAGE);
                    }
                    let Camera { x, y, z, .. } = self.player.pose(&self.world);
                    self.effects.burst(&mut self.world, burst.at, [x, y, z]);
                }
            }
        }
    }

    /// Lava, pickups and the exit.
    fn meet_the_level(&mut self) {
        self.player.burn(&self.world, self.ticks);
        if self.player.health == 0 {
            self.outcome = Outcome::Dead;
            return;
        }
        let mut pickups = std::mem::take(&mut self.pickups);
        pickups.retain(|&(id, kind)| !self.take(id, kind));
        self.pickups = pickups;
    }

    /// Takes a thing if it is in reach and of use, and says whether it is gone.
    fn take(&mut self, id: ThingId, kind: Kind) -> bool {
        let reached =
            self.world.thing(id).filter(|thing| self.player.touches(&self.world, thing, PICKUP_REACH));
        let Some(thing) = reached.cloned() else { return false };
        let news = match kind {
            Kind::Key => {
                let news = format!("You have {}.", key_title(&thing.name));
                self.player.keys.push(thing);
                news
            }
            Kind::Health if self.player.heal(POTION_HEALTH) => "Health".into(),
            Kind::Ammo if self.weapon.load(CRYSTAL_SHOTS) => "Ammo".into(),
            Kind::Exit => {
                // It goes, or its sprite would fill the last view.
                self.outcome = Outcome::Won;
                self.world.remove_thing(id);
                return true;
            }
            _ => return false,
        };
        self.announce(news);
        self.player.gleam = 1.0;
        self.world.remove_thing(id);
        true
    }

    fn announce(&mut self, news: String) {
        self.notice = (news, self.ticks + NOTICE_TICKS);
    }

    pub fn to_json(&self) -> Value {
        let (pose, (kills, enemies)) = (self.player.pose(&self.world), self.kills());
        json!({
            "outcome": self.outcome.to_string(),
            "x": pose.x,
            "y": pose.y,
            "z": pose.z,
            "heading": pose.heading,
            "pitch": pose.pitch,
            "health": self.player.health,
            "ammo": self.weapon.ammo,
            "keys": self.player.keys.iter().map(|key| key.name.as_str()).collect::<Vec<_>>(),
            "kills": kills,
            "enemies": enemies,
        })
    }
}

fn key_title(name: &str) -> String {
    if name.is_empty() { "a key".into() } else { format!("the {} key", printable(name, 24)) }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Playing => "playing",
            Self::Won => "won",
            Self::Dead => "dead",
        })
    }
}

/// The state in one line.
impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Camera { x, y, z, heading, pitch, .. } = self.player.pose(&self.world);
        write!(f, "{} at {x:.3},{y:.3},{z:.3} heading {heading:.2} pitch {pitch:.2}", self.outcome)?;
        if self.is_game() {
            let (kills, enemies) = self.kills();
            write!(
                f,
                ", health {}, ammo {}, kills {kills} of {enemies}",
                self.player.health, self.weapon.ammo
            )?;
        }
        Ok(())
    }
}
