//! One level in play. What happens in it is in `tick`, `combat`, `hunting`, `triggers` and `actions`.

use std::collections::VecDeque;
use std::sync::Arc;

use super::actor::{Actor, Role, State};
use super::arms::Arms;
use super::belongings::{Belongings, Due};
use super::dice::Dice;
use super::effects::Effects;
use super::fade::Fade;
use super::finds::Finds;
use super::inventory::Inventory;
use super::paths::Paths;
use super::player::Player;
use super::projectile::{MOST_LIT, Projectile};
use super::vector::{self, Point};
use crate::game::loaded::Game;
use crate::map::rules::{Rules, Weapon};
use crate::old_rules::Edition;
use crate::sound::Sound;
use crate::{Camera, Result, Thing, ThingId, World};

/// Changes whenever the same input could lead to another game. Recordings and saved games carry it.
pub const RULES: u32 = Edition::LATEST.0;
const MOST_NOTICES: usize = 3;

/// How a game stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// It goes on.
    Playing,
    /// The player has left the last level.
    Won,
    /// The player has no health left.
    Dead,
}

pub struct Level {
    /// With the built-in ones beneath them.
    pub rules: Arc<Rules>,
    /// Up to [`RULES`].
    pub version: u32,
    /// Whether there is anything to do but walk.
    pub is_game: bool,
    pub world: World,
    pub player: Player,
    pub inventory: Inventory,
    pub arms: Arms,
    /// What earlier levels have yet to give or take.
    pub dues: Vec<Due>,
    pub outcome: Outcome,
    /// Ticks since its start, and those of them before the outcome was settled.
    pub ticks: u32,
    pub played: u32,
    /// The latest news, each with the tick at which it goes.
    pub notices: Vec<(String, u32)>,
    /// The names of the sounds that have been removed.
    pub silenced: Vec<String>,
    /// What the last tick has left for others: messages, sounds with their places, and a way out, to
    /// the next level or to one by its entry.
    pub said: Vec<String>,
    pub cues: Vec<(Sound, Option<Point>)>,
    pub exit: Option<Option<String>>,
    pub(super) actors: Vec<Actor>,
    pub(super) projectiles: Vec<Projectile>,
    /// The things that give something or lead out.
    pub(super) pickups: Vec<ThingId>,
    pub(super) effects: Effects,
    pub(super) dice: Dice,
    pub(super) paths: Paths,
    pub(super) wiring: Wiring,
    pub(super) finds: Finds,
}

/// What the triggers have done and are doing. Each is named by its place in the rules.
#[derive(Clone, Default)]
pub(super) struct Wiring {
    pub spent: Vec<bool>,
    pub running: VecDeque<Running>,
    /// The names of the places that the player was in after the last tick, and that which was used in it.
    pub inside: Vec<String>,
    pub used: Option<String>,
    /// The names that the player's shots have met, each with the tick of its shot.
    pub shot: Vec<(u32, String)>,
    /// What `spawn` has added, some of which may have gone since.
    pub spawned: Vec<ThingId>,
    /// The things that triggers on touching, using or shooting may be at.
    pub named: Vec<ThingId>,
    pub fades: Vec<Fade>,
}

/// A trigger part of the way through its actions.
#[derive(Clone)]
pub(super) struct Running {
    pub trigger: usize,
    /// The next action, how many of its places are done, and the tick from which it may go on.
    pub action: usize,
    pub done: usize,
    pub from: u32,
    /// The creature that set it off, unless the player did.
    pub who: Option<ThingId>,
    /// Whether it waits for an answer, since the tick `from`, and whether it has ever started over.
    pub is_asking: bool,
    pub has_looped: bool,
}

impl Level {
    /// Starts with the player at `start`, or as near to it as there is room. No trigger has fired yet.
    pub fn new(
        mut world: World,
        (game, number): (&Game, usize),
        version: u32,
        start: &Camera,
        Belongings { inventory, weapon, dues }: Belongings,
    ) -> Result<Self> {
        let (rules, edition) = (game.rules(number), Edition(version));
        let is_known =
            |thing: &Thing| rules.kinds.contains_key(&thing.kind) && edition.knows(&thing.kind, &rules);
        let things: Vec<_> = world
            .things()
            .filter(|(_, thing)| is_known(thing) || !thing.name.is_empty())
            .map(|(id, it)| (id, is_known(it)))
            .collect();
        let (mut actors, mut pickups, mut wiring) = (Vec::new(), Vec::new(), Wiring::default());
        for &(id, is_known) in &things {
            enrol(&mut world, &rules, (id, is_known), (&mut actors, &mut pickups, &mut wiring));
        }
        wiring.spent = vec![false; rules.triggers.len()];
        Ok(Self {
            is_game: edition.is_game(&game.levels()[number], &rules).unwrap_or_else(|| game.has_play()),
            player: Player::spawn(&mut world, start, edition.has_crowds())?,
            finds: Finds::new(&world, &rules, &pickups),
            dues,
            arms: Arms::new(weapon),
            outcome: Outcome::Playing,
            ticks: 0,
            played: 0,
            notices: Vec::new(),
            silenced: Vec::new(),
            said: Vec::new(),
            cues: Vec::new(),
            exit: None,
            projectiles: Vec::new(),
            effects: Effects::default(),
            dice: Dice::default(),
            paths: Paths::default(),
            rules,
            version,
            world,
            inventory,
            actors,
            pickups,
            wiring,
        })
    }

    /// Adds a thing of a kind, standing on a floor at a point, unless the level has no room for it.
    pub(super) fn spawn(&mut self, kind: &str, [x, y, floor]: Point) -> Option<ThingId> {
        let plain = &self.rules.kinds.get(kind).filter(|kind| kind.has_sprite)?.thing;
        self.rules.admits(&plain.skills).then_some(())?;
        // On the lowest floor it has no height of its own, so that it rides a lift.
        let z =
            plain.z.map(|z| z + self.world.cell_at(x, y, floor).and_then(|(base, _)| base).unwrap_or(0.0));
        let z = z.or(Some(floor).filter(|&floor| Some(floor) != self.world.ground(x, y)));
        let id = self.world.add_thing(Thing { x, y, z, ..plain.clone() }).ok()?;
        if plain.solid {
            self.paths.forget_thing(&Thing { x, y, ..plain.clone() }, &self.rules);
        }
        enrol(
            &mut self.world,
            &self.rules,
            (id, true),
            (&mut self.actors, &mut self.pickups, &mut self.wiring),
        );
        Some(id)
    }

    /// A thing where the rules take it to be.
    pub(super) fn placed(&self, id: ThingId) -> Option<std::borrow::Cow<'_, Thing>> {
        let thing = self.world.thing(id)?;
        let is_actor = thing.kind.is_empty() || Role::of(&thing.kind, &self.rules).is_some();
        let actor = is_actor.then(|| self.actors.iter().find(|actor| actor.id == id)).flatten();
        Some(actor.map_or(std::borrow::Cow::Borrowed(thing), |actor| {
            std::borrow::Cow::Owned(actor.placed(&self.world))
        }))
    }

    pub fn edition(&self) -> Edition {
        self.world.edition()
    }

    pub fn pose(&self) -> Camera {
        self.player.pose(&self.world)
    }

    pub fn weapon(&self) -> Option<&Arc<Weapon>> {
        self.arms.in_hand(&self.rules, &self.inventory).filter(|_| self.is_game)
    }

    /// How many enemies are dead, and how many there have been.
    pub fn kills(&self) -> (usize, usize) {
        let enemies = || self.actors.iter().filter(|actor| actor.is_enemy() && actor.role.kind.counted);
        (enemies().filter(|enemy| enemy.state == State::Dead).count(), enemies().count())
    }

    /// What is left to do, in a map with an exit and no triggers that act.
    pub fn goal(&self) -> Option<&'static str> {
        let count = |kind| {
            self.pickups.iter().filter(|&&id| self.world.thing(id).is_some_and(|it| it.kind == kind)).count()
        };
        (count("exit") > 0 && self.rules.triggers.iter().all(|it| it.actions.is_empty())).then(
            || match count("key") {
                0 => "Reach the exit.",
                1 => "Find the key and reach the exit.",
                _ => "Find the keys and reach the exit.",
            },
        )
    }

    /// Puts all that moves `fraction` of the way from the last tick but one to the last, and
    /// gives the view. No rule reads what this changes.
    pub fn stage(&mut self, fraction: f64) -> Camera {
        self.world.interpolate(fraction);
        self.world.is_floodlit = self.inventory.has_any(&self.rules.player.full_light);
        let moving = self.actors.iter().filter(|actor| actor.body.is_some() || actor.state == State::Dead);
        moving.for_each(|actor| actor.stage(&mut self.world, fraction));
        self.projectiles.iter().for_each(|projectile| projectile.stage(&mut self.world, fraction));
        self.effects
            .stage(&mut self.world, self.projectiles.iter().filter_map(Projectile::light).take(MOST_LIT));
        self.player.view(fraction)
    }

    /// Shows some news for about as long as it takes to read.
    pub(super) fn announce(&mut self, news: String) {
        self.notices.retain(|(old, until)| *old != news && *until > self.ticks);
        self.notices.drain(..self.notices.len().saturating_sub(MOST_NOTICES - 1));
        let ticks = 110 + 4 * news.chars().count() as u32;
        self.notices.push((news, self.ticks.saturating_add(ticks)));
    }

    pub(super) fn cue(&mut self, sound: Option<&Sound>, at: Option<Point>) {
        self.cues.extend(sound.map(|sound| (sound.clone(), at)));
    }

    /// Plays one of `[player]`'s sounds.
    pub(super) fn cue_own(&mut self, occasion: &str, at: Option<Point>) {
        self.cues.extend(self.rules.player.sounds.get(occasion).cloned().flatten().map(|sound| (sound, at)));
    }

    pub(super) fn hurt(&mut self, damage: u32) {
        let is_vulnerable = self.inventory.is_mortal && self.outcome == Outcome::Playing;
        if is_vulnerable && damage > 0 && self.inventory.suffer(damage, &self.rules.player) {
            self.player.wince(damage);
            self.cue_own("hurt", None);
        }
    }

    /// Gives the player items. One that does not carry over has an icon. A new weapon is drawn.
    pub(super) fn give<'a>(
        &mut self,
        items: impl Iterator<Item = (&'a str, u32)>,
        icon: Option<&crate::Texture>,
    ) {
        for (item, count) in items {
            let was_held = self.inventory.count(item) > 0;
            self.inventory.give(item, count, icon, &self.rules.player);
            if let Some(weapon) =
                self.rules.weapon(item).filter(|_| !was_held && self.inventory.count(item) > 0)
            {
                self.arms.choose(weapon);
            }
        }
    }

    pub(super) fn eye(&self) -> Point {
        vector::eye(&self.pose())
    }
}

/// Gives a thing its parts in the game.
fn enrol(
    world: &mut World,
    rules: &Rules,
    (id, is_known): (ThingId, bool),
    (actors, pickups, wiring): (&mut Vec<Actor>, &mut Vec<ThingId>, &mut Wiring),
) {
    let Some(thing) = world.thing(id).cloned() else { return };
    let kind = rules.kinds.get(&thing.kind).filter(|_| is_known);
    pickups.extend(kind.filter(|kind| kind.exit || kind.items(&thing.name).next().is_some()).map(|_| id));
    wiring.named.extend(
        (!thing.name.is_empty() && rules.triggers.iter().any(|trigger| trigger.at == thing.name))
            .then_some(id),
    );
    if let Some(role) = kind.and_then(|_| Role::of(&thing.kind, rules)) {
        actors.push(Actor::asleep(world, id, thing, role));
    }
}
