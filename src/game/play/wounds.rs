//! What a shot or an explosion does to those that it reaches.

use super::actor::{Actor, State};
use super::combat::Shot;
use super::level::Level;
use super::vector::{self, Point, ticks};
use crate::map::rules::Weapon;
use crate::map::trigger::Occasion;
use crate::{Body, Probe, Target};

/// The explosions that one tick has time for. The rest wait for the next.
const MOST_EXPLOSIONS: usize = 32;

/// Who has caused a wound.
#[derive(Clone, Copy)]
pub enum Blame {
    Player,
    /// By its number among the actors.
    Creature(usize),
    Nobody,
}

impl Level {
    /// Ends a shot at a point. A blast hurts every creature but the shooter, and a plain hit spares its team too.
    pub(super) fn strike(&mut self, weapon: &Weapon, shot: Shot, target: Option<Target>, at: Point) {
        let (eye, is_player_hit) = (self.eye(), target == Some(Target::Body(self.player.body)));
        let roll = if weapon.dice > 1 { 1 + self.dice.roll(weapon.dice) } else { 1 };
        let direct = weapon.damage.saturating_mul(roll);
        let (world, edition, shooter) = (&self.world, self.edition(), self.shooter(shot));
        let in_blast = |body: &Body| {
            let share =
                1.0 - (vector::distance(at, vector::chest(body)) - body.radius).max(0.0) / weapon.blast;
            (share > 0.0 && vector::in_sight(world, at, vector::chest(body)))
                .then(|| (f64::from(weapon.blast_damage.unwrap_or(direct)) * share).round() as u32)
        };
        let damage = |is_hit: bool, body: Option<Body>| {
            let blast = || body.filter(|_| weapon.blast > 0.0).and_then(|body| in_blast(&body));
            match is_hit {
                true => Some(direct.saturating_add(weapon.blast_damage.and_then(|_| blast()).unwrap_or(0))),
                false => blast(),
            }
        };
        let is_spared = |actor: &Actor| match shooter {
            _ if shot.is_players => false,
            _ if weapon.blast > 0.0 => !edition.blasts_hurt_all(),
            _ if !edition.has_infighting() => true,
            Some(shooter) => self.actors[shooter].team() == actor.team(),
            None => actor.role.is_active(),
        };
        let hurt = |(number, actor): (usize, &Actor)| {
            let shape =
                (weapon.blast > 0.0 && !actor.role.kind.blast_proof).then(|| actor.shape(world)).flatten();
            let damage = damage(target.is_some() && actor.target() == target, shape)?;
            (!is_spared(actor)).then_some((number, damage))
        };
        let others = self.actors.iter().enumerate().filter(|(_, actor)| actor.target() != shot.owner);
        let wounds: Vec<_> = others.filter_map(hurt).collect();
        // The player's own blast does half its harm at home.
        let own = damage(is_player_hit, world.body(self.player.body).copied())
            .map(|own| if shot.is_players { own / 2 } else { own });
        let (blame, might) = match shot.is_players {
            true => (
                Blame::Player,
                self.inventory.factor(&self.rules.player.damage) * self.inventory.factor(&weapon.boost),
            ),
            false => (shooter.map_or(Blame::Nobody, Blame::Creature), 1.0),
        };
        let struck = wounds.iter().map(|wound| &self.actors[wound.0]).find(|it| it.target() == target);
        let blood = struck.filter(|_| weapon.projectile.is_none()).and_then(|it| it.role.kind.blood.clone());
        for (number, damage) in wounds {
            self.wound(number, (f64::from(damage) * might).round() as u32, blame);
        }
        self.hurt(self.rules.harm(own.unwrap_or(0)));
        let is_shown = weapon.projectile.is_some() || weapon.blast_damage.is_some() || !is_player_hit;
        if let Some(sprite) = blood.as_ref().or(weapon.impact.as_ref()).filter(|_| is_shown) {
            self.effects.puff(&mut self.world, sprite, at, eye, weapon.blast);
        }
        self.cue(weapon.impact_sound.as_ref(), Some(at));
    }

    pub(super) fn wound(&mut self, number: usize, damage: u32, blame: Blame) {
        let (foe, eye) = (self.grudge(&self.actors[number], blame), self.eye());
        let (actor, is_first) = (&mut self.actors[number], !self.world.edition().has_hunters());
        let Some(health) = actor.health.map(|health| health.saturating_sub(damage)) else { return };
        let (kind, excess) = (actor.role.kind.clone(), damage.saturating_sub(actor.health.unwrap_or(0)));
        // Quick fire would otherwise hold an enemy still.
        let is_steady = actor.state != State::Asleep && actor.since_hit < ticks(kind.steady);
        let is_heard = actor.since_hit > 0;
        let chest = actor.shape(&self.world).map(|body| vector::chest(&body));
        actor.wake(&mut self.world, !is_first);
        (actor.health, actor.quarry, actor.since_hit, actor.foe) = (Some(health), eye, 0, foe);
        if is_first || !is_steady && ticks(kind.flinch) > 0 && self.dice.happens(kind.flinch_chance) {
            actor.enter(State::Flinching);
        }
        if health > 0 {
            return self.cue(kind.sounds.get("pain").and_then(Option::as_ref).filter(|_| is_heard), chest);
        }
        actor.is_gibbed = kind.gibs.is_some() && Some(excess) > kind.health;
        let cry = kind.sounds.get("gibs").filter(|_| actor.is_gibbed).or(kind.sounds.get("death"));
        actor.die(&mut self.world);
        let ([x, y, z], name) = (actor.was, actor.thing.name.clone());
        self.paths.forget_thing(&actor.thing, &self.rules);
        self.cue(cry.and_then(Option::as_ref), chest);
        if let Some(drop) = &kind.drops {
            let dropped = self.spawn(drop, [x, y, self.world.rest_height(x, y, z).unwrap_or(z)]);
            dropped.into_iter().for_each(|id| _ = self.admit(id));
        }
        self.mourn(&name);
    }

    /// The creature that one is after once it is wounded. It sees one fight through, unless the player steps in.
    fn grudge(&self, victim: &Actor, blame: Blame) -> Option<Target> {
        match blame {
            Blame::Player => None,
            Blame::Creature(number) if victim.role.kind.infights && victim.weapon().is_some() => {
                let culprit = &self.actors[number];
                let is_fair_game = culprit.health.is_some() && culprit.team() != victim.team();
                victim.foe.or(culprit.target().filter(|_| is_fair_game))
            }
            _ => victim.foe,
        }
    }

    /// Explodes the dead whose fuses have burnt down. Those that this kills go off on the next tick at the soonest.
    pub(super) fn set_off_explosions(&mut self) {
        let is_due = |actor: &Actor| actor.is_primed && actor.age >= ticks(actor.role.kind.fuse);
        let due = (0..self.actors.len()).filter(|&number| is_due(&self.actors[number]));
        for number in due.take(MOST_EXPLOSIONS).collect::<Vec<_>>() {
            let actor = &mut self.actors[number];
            actor.is_primed = false;
            let weapon = actor.role.kind.explodes.as_ref().and_then(|name| self.rules.weapon(name));
            let Some(weapon) = weapon.cloned() else { continue };
            // If a crusher has come down past its middle, it goes off at the floor.
            let (up, middle) = ([0.0, 0.0, 1.0], 0.5 * actor.thing.height.min(1.0));
            let slab = self.world.cast_ray(vector::advanced(actor.was, up, 1e-3), up, middle, Probe::Sight);
            let from = vector::advanced(actor.was, up, slab.map_or(middle, |_| 1e-3));
            let direction = vector::ahead(actor.heading);
            let shot = Shot { owner: None, is_players: false, fired: self.ticks, from, direction };
            self.cue(weapon.sound.as_ref(), Some(from));
            weapon.flash.into_iter().for_each(|color| self.effects.flash(from, color));
            self.strike(&weapon, shot, None, from);
            (0..weapon.pellets).for_each(|_| self.summon(&weapon, Some(number), from));
        }
    }

    /// Fires the triggers on the death of a name, unless something of that name still lives.
    pub(super) fn mourn(&mut self, name: &str) {
        let lives = |other: &Actor| other.health.is_some_and(|health| health > 0) && other.thing.name == name;
        if !name.is_empty() && !self.actors.iter().any(lives) {
            self.fire(Occasion::Death, name);
        }
    }
}
