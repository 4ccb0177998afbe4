//! A run as bytes, and back. Kinds and weapons are stored by name, and triggers by number.

use super::actor::{Actor, Role, State};
use super::arms::Arms;
use super::belongings::{Belongings, Due};
use super::dice::Dice;
use super::effects::Effects;
use super::finds::Finds;
use super::inventory::{DoorKey, Inventory};
use super::level::{Level, Outcome, Running, Wiring};
use super::paths::Paths;
use super::patrols::Round;
use super::player::Player;
use super::projectile::Projectile;
use super::run::Run;
use super::tally::Tally;
use super::vector::Point;
use crate::codec::{Reader, Writer, by_proxy, damaged, ensure, record, variants};
use crate::game::loaded::Game;
use crate::map::rules::Kind;
use crate::map::value::{Amounts, Items};
use crate::old_rules::Edition;
use crate::{Camera, Result, ThingId, World, limits};

record!(Camera { x, y, z, heading, pitch, fov });
record!(DoorKey { name, count, icon });
record!(Inventory { items, keys, keys_are_apart, is_mortal, timers = Items::new(), remainders = Amounts::new(), raised = Items::new(), shares = Amounts::new() });
record!(Due { tick, is_given, items });
record!(Arms { chosen, since_shot, delay, since_drawn, winding = None });
record!(Running { trigger, action, done, from, who = None, is_asking = false, has_looped = false });
record!(Wiring { spent, running, inside, used, shot, spawned, named, fades = Vec::new() });
record!(Projectile { id, thing, glow, weapon, owner, is_players, fired, path, direction, speed, ticks_left, homing = 0.0 });
record!(Actor {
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
    arm = 0,
    foe = None,
    team = None,
    brood = Vec::new(),
    round = None,
    detour = 0,
    hand = 1.0,
    is_primed = false,
    is_alert = false,
    is_gibbed = false,
    shots = 0,
    lunge = None,
});
record!(Round { next, goal });
variants!(State { Asleep, Chasing, Attacking, Flinching, Dead });
variants!(Outcome { Playing, Won, Dead });
// It is looked up again once the rules are known.
by_proxy!(Role as bool: |_| true, |_| Some(Self { kind: Kind::new("").into(), weapons: [].into() }));

/// All that is stored of a run.
struct SavedRun {
    number: usize,
    messages: Vec<String>,
    earlier: Tally,
    /// What the level began with.
    start: Camera,
    first_inventory: Inventory,
    first_weapon: String,
    first_dues: Vec<Due>,
    is_game: bool,
    world: World,
    player: Player,
    inventory: Inventory,
    arms: Arms,
    dues: Vec<Due>,
    outcome: Outcome,
    ticks: u32,
    played: u32,
    notices: Vec<(String, u32)>,
    silenced: Vec<String>,
    exit: Option<Option<String>>,
    actors: Vec<Actor>,
    projectiles: Vec<Projectile>,
    pickups: Vec<ThingId>,
    effects: Effects,
    dice: Dice,
    wiring: Wiring,
    finds: Finds,
    /// Those of the paths.
    goal: Point,
    unsettled: u32,
}

record!(SavedRun {
    number, messages, earlier = Tally::default(), start, first_inventory, first_weapon, first_dues = Vec::new(),
    is_game, world, player, inventory, arms, dues = Vec::new(), outcome, ticks, played, notices, silenced, exit,
    actors, projectiles, pickups, effects, dice, wiring, goal, unsettled,
    finds = Finds::default(),
});

impl Level {
    /// Whether paths can be searched between all its places, and for all its bodies, in a bounded time.
    fn is_in_range(&self) -> bool {
        // A tick may carry a body a little past the limit.
        let is_near = |place: Point| place.iter().all(|at| at.abs() <= 2.0 * limits::COORDINATE.end());
        let places = |actor: &Actor| {
            let stop = actor.round.as_ref().and_then(|round| round.goal);
            [actor.quarry, actor.waypoint, actor.was, actor.pondered].into_iter().chain(stop)
        };
        self.actors.iter().flat_map(places).chain([self.paths.goal, self.player.first_feet]).all(is_near)
            && self.world.bodies().all(|(_, body)| is_near(body.feet()) && body.check_size().is_ok())
    }
}

impl Run {
    pub fn write(&self, writer: &mut Writer) {
        let (level, belongings) = (&self.level, self.belongings.clone());
        writer.put(&SavedRun {
            number: self.number,
            messages: self.messages.clone(),
            earlier: self.earlier,
            start: self.start,
            first_inventory: belongings.inventory,
            first_weapon: belongings.weapon,
            first_dues: belongings.dues,
            is_game: level.is_game,
            world: level.world.without_rules(),
            player: level.player.clone(),
            inventory: level.inventory.clone(),
            arms: level.arms.clone(),
            dues: level.dues.clone(),
            outcome: level.outcome,
            ticks: level.ticks,
            played: level.played,
            notices: level.notices.clone(),
            silenced: level.silenced.clone(),
            exit: level.exit.clone(),
            actors: level.actors.clone(),
            projectiles: level.projectiles.clone(),
            pickups: level.pickups.clone(),
            effects: level.effects.clone(),
            dice: level.dice.clone(),
            wiring: level.wiring.clone(),
            finds: level.finds.clone(),
            goal: level.paths.goal,
            unsettled: level.paths.unsettled,
        });
    }

    /// `game` is the one that it was written in, and `version` that of its rules.
    pub fn read(reader: &mut Reader, game: &Game, version: u32) -> Result<Self> {
        let saved: SavedRun = reader.get()?;
        let SavedRun { number, messages, earlier, start, .. } = saved;
        ensure(number < game.levels().len())?;
        let mut level = Level {
            rules: game.rules(number),
            version,
            is_game: saved.is_game,
            world: saved.world,
            player: saved.player,
            inventory: saved.inventory,
            arms: saved.arms,
            dues: saved.dues,
            outcome: saved.outcome,
            ticks: saved.ticks,
            played: saved.played,
            notices: saved.notices,
            silenced: saved.silenced,
            exit: saved.exit,
            actors: saved.actors,
            projectiles: saved.projectiles,
            pickups: saved.pickups,
            effects: saved.effects,
            dice: saved.dice,
            wiring: saved.wiring,
            finds: saved.finds,
            paths: Paths::default(),
            said: Vec::new(),
            cues: Vec::new(),
        };
        (level.paths.goal, level.paths.unsettled) = (saved.goal, saved.unsettled);
        level.world.terrain.blueprint.edition = Edition(version);
        level.world.rules = game.levels()[number].rules.clone();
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
        ensure(level.is_in_range())?;
        let belongings = Belongings {
            inventory: saved.first_inventory,
            weapon: saved.first_weapon,
            dues: saved.first_dues,
        };
        Ok(Self {
            game: game.clone(),
            number,
            level,
            messages,
            earlier,
            finished: None,
            beginnings: 0,
            start,
            belongings,
        })
    }
}
