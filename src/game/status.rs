//! How a game stands, for a program to read.

use std::collections::BTreeMap;
use std::fmt;

use super::play::inventory::HEALTH;
use super::play::level::Outcome;
use super::play::run::Run;
use super::play::tally::Tally;
use crate::Camera;

/// How a game stands. It displays as one line. See the example on [`Recording`](super::Recording).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Status {
    /// Whether it goes on.
    pub outcome: Outcome,
    /// Counted from 0.
    pub level: usize,
    /// The player's eye.
    pub camera: Camera,
    /// The count of the item `health`.
    pub health: u32,
    /// Each count above 0.
    pub items: BTreeMap<String, u32>,
    /// The weapon in hand.
    pub weapon: Option<String>,
    /// The items that will not carry over, in the order in which they were found.
    pub keys: Vec<String>,
    /// All that triggers have said, in order.
    pub messages: Vec<String>,
    /// How many of this level's things with health and a weapon are dead.
    pub kills: usize,
    /// How many of those there have been.
    pub enemies: usize,
    /// How many of this level's counted pickups have been taken.
    pub pickups_taken: usize,
    /// How many of those it began with.
    pub pickups: usize,
    /// How many of this level's secrets have been found.
    pub secrets_found: usize,
    /// How many it has.
    pub secrets: usize,
    /// The name of the skill, in a game that has skills.
    pub skill: Option<String>,
    /// Whether there is anything to do but walk.
    is_game: bool,
}

impl Status {
    pub(super) fn of(Run { game, number, level, messages, .. }: &Run) -> Self {
        let (inventory, tally) = (&level.inventory, Tally::of(level));
        Self {
            outcome: level.outcome,
            level: *number,
            camera: level.pose(),
            health: inventory.count(HEALTH),
            items: inventory.all(),
            weapon: level.weapon().map(|weapon| weapon.name.clone()),
            keys: inventory.keys.iter().map(|key| key.name.clone()).collect(),
            messages: messages.clone(),
            kills: tally.kills,
            enemies: tally.enemies,
            pickups_taken: tally.taken,
            pickups: tally.items,
            secrets_found: tally.found,
            secrets: tally.secrets,
            skill: game.skill().map(Into::into),
            is_game: level.is_game,
        }
    }

    fn ammo(&self) -> u32 {
        self.items.get("ammo").copied().unwrap_or(0)
    }

    /// As an object with the fields that `skycaster replay --json` gives it. There, `level` counts from 1.
    pub fn to_json(&self) -> String {
        let Self { outcome, level, camera, health, items, keys, messages, kills, enemies, .. } = self;
        let object = serde_json::json!({
            "outcome": outcome.to_string(),
            "level": level + 1,
            "x": camera.x,
            "y": camera.y,
            "z": camera.z,
            "heading": camera.heading,
            "pitch": camera.pitch,
            "health": health,
            "ammo": self.ammo(),
            "items": items,
            "keys": keys,
            "messages": messages,
            "kills": kills,
            "enemies": enemies,
            "pickups_taken": self.pickups_taken,
            "pickups": self.pickups,
            "secrets_found": self.secrets_found,
            "secrets": self.secrets,
            "skill": self.skill,
        });
        object.to_string()
    }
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

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            outcome,
            level,
            camera: Camera { x, y, z, heading, pitch, .. },
            health,
            kills,
            enemies,
            ..
        } = self;
        write!(f, "{outcome} at {x:.3},{y:.3},{z:.3} heading {heading:.2} pitch {pitch:.2}")?;
        if self.is_game {
            let ammo = self.ammo();
            write!(f, ", health {health}, ammo {ammo}, kills {kills} of {enemies}")?;
        }
        if *level > 0 { write!(f, ", in level {}", level + 1) } else { Ok(()) }
    }
}
