//! A run as bytes, and back. Kinds and weapons are stored by name, and triggers by number.

use std::collections::VecDeque;

use super::actor::{Actor, Role, State};
use super::arms::Arms;
use super::inventory::{Inventory, Key};
use super::level::{Level, Outcome, Running, Wiring};
use super::paths::Paths;
use super::projectile::Projectile;
use super::run::Run;
use crate::codec::{Reader, Writer, by_fields, by_proxy, by_variants, damaged, ensure};
use crate::game::loaded::Game;
use crate::map::rules::Kind;
use crate::{Camera, Result};

by_fields!(Camera { x, y, z, heading, pitch, fov });
by_fields!(Key { name, count, icon });
by_fields!(Inventory { items, keys, keys_are_apart, is_mortal });
by_fields!(Arms { chosen, since_shot, delay, since_drawn });
by_fields!(Running { trigger, action, done, from });
by_fields!(Wiring { spent, running, inside, used, shot, spawned, named });
by_fields!(Projectile {
    id,
    thing,
    glow,
    weapon,
    owner,
    is_players,
    fired,
    path,
    direction,
    speed,
    ticks_left,
});
by_fields!(Actor {
    id,
    thing,
    role,
    has_poses,
    body,
    state,
    age,
    since_hit,
    health,
    heading,
    walking,
    quarry,
    waypoint,
    pause,
    was,
    pondered,
});
by_variants!(State { 0 Asleep, 1 Chasing, 2 Attacking, 3 Flinching, 4 Dead });
by_variants!(Outcome { 0 Playing, 1 Won, 2 Dead });
// It is looked up again once the rules are known.
by_proxy!(Role as bool: |_| true, |_| Some(Self { kind: Kind::new("").into(), weapon: None }));

impl crate::codec::Codec for VecDeque<Running> {
    fn write(&self, writer: &mut Writer) {
        self.iter().fold(writer.put(&self.len()), Writer::put);
    }

    fn read(reader: &mut Reader) -> Result<Self> {
        reader.get::<Vec<_>>().map(Self::from)
    }
}

impl Run {
    pub fn write(&self, writer: &mut Writer) {
        let Self { number, level, messages, start, belongings, .. } = self;
        writer.put(number).put(messages).put(start).put(belongings);
        writer
            .put(&level.is_game)
            .put(&level.world)
            .put(&level.player)
            .put(&level.inventory)
            .put(&level.arms);
        writer
            .put(&level.outcome)
            .put(&level.ticks)
            .put(&level.played)
            .put(&level.notices)
            .put(&level.silenced)
            .put(&level.exit);
        writer
            .put(&level.actors)
            .put(&level.projectiles)
            .put(&level.pickups)
            .put(&level.effects)
            .put(&level.dice);
        writer.put(&level.wiring).put(&level.paths.goal).put(&level.paths.unsettled);
    }

    /// `game` is the one that it was written in, and `version` that of its rules.
    pub fn read(reader: &mut Reader, game: &Game, version: u32) -> Result<Self> {
        let (number, messages, start, belongings) =
            (reader.get()?, reader.get()?, reader.get()?, reader.get()?);
        ensure(number < game.levels().len())?;
        let mut level = Level {
            rules: game.rules(number),
            version,
            is_game: reader.get()?,
            world: reader.get()?,
            player: reader.get()?,
            inventory: reader.get()?,
            arms: reader.get()?,
            outcome: reader.get()?,
            ticks: reader.get()?,
            played: reader.get()?,
            notices: reader.get()?,
            silenced: reader.get()?,
            exit: reader.get()?,
            actors: reader.get()?,
            projectiles: reader.get()?,
            pickups: reader.get()?,
            effects: reader.get()?,
            dice: reader.get()?,
            wiring: reader.get()?,
            paths: Paths::default(),
            said: Vec::new(),
            cues: Vec::new(),
        };
        (level.paths.goal, level.paths.unsettled) = reader.get()?;
        for actor in &mut level.actors {
            actor.role = Role::of(&actor.thing.kind, &level.rules).ok_or_else(damaged)?;
            ensure(actor.thing.validate().is_ok() && actor.body != Some(level.player.body))?;
        }
        let (triggers, Wiring { spent, running, .. }) = (level.rules.triggers.len(), &level.wiring);
        ensure(spent.len() == triggers && running.iter().all(|running| running.trigger < triggers))?;
        ensure(
            level.world.body(level.player.body).is_some()
                && level.played <= level.ticks
                && level.ticks < u32::MAX / 2,
        )?;
        Ok(Self { game: game.clone(), number, level, messages, beginnings: 0, start, belongings })
    }
}
