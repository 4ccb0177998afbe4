//! Shots, and what they do.

use std::sync::Arc;

use super::actor::{Actor, State};
use super::level::Level;
use super::projectile::Projectile;
use super::vector::{self, Point, ticks};
use crate::map::rules::Weapon;
use crate::map::trigger::Occasion;
use crate::{Camera, Hit, Probe, Target};

/// What `aim` widens by, for each unit of distance.
const AIM_SPREAD: f64 = 0.03;
/// After a flinch, a hit causes no other for so many ticks, or quick fire would hold an enemy still.
const STEADY_TICKS: u32 = 30;

/// Who shoots, in which tick, from where and which way.
#[derive(Clone, Copy)]
pub struct Shot {
    pub owner: Option<Target>,
    pub is_players: bool,
    pub fired: u32,
    pub from: Point,
    pub direction: Point,
}

pub fn range(weapon: &Weapon) -> f64 {
    weapon.range.unwrap_or(f64::INFINITY)
}

impl Level {
    /// The player's shot.
    pub(super) fn shoot(&mut self, weapon: &Arc<Weapon>) {
        let (pose, from) = (self.pose(), self.eye());
        let shot = Shot {
            owner: Some(Target::Body(self.player.body)),
            is_players: true,
            fired: self.ticks,
            from,
            direction: self.aim(&pose, weapon),
        };
        self.wiring.shot.retain(|(fired, _)| self.projectiles.iter().any(|it| it.fired == *fired));
        self.discharge(weapon, shot);
        if self.edition().has_hunters() {
            self.make_noise(weapon.noise);
        }
    }

    /// Towards the nearest target that lies ahead and can be hit, or else where the player looks.
    fn aim(&self, pose: &Camera, weapon: &Weapon) -> Point {
        let (eye, [east, south], range) = (vector::eye(pose), pose.forward(), range(weapon));
        let clear_shot = |actor: &Actor| {
            let body = actor.shape(&self.world).filter(|_| actor.health.is_some())?;
            let (x, y) = (body.x - pose.x, body.y - pose.y);
            let (ahead, aside) = (x * east + y * south, y * east - x * south);
            let furthest = if self.edition().has_hunters() { range + body.radius } else { range };
            if !(0.0..furthest).contains(&ahead) || aside.abs() > weapon.aim + AIM_SPREAD * ahead {
                return None;
            }
            // The head may show over a ledge that hides the chest.
            [vector::chest(&body), [body.x, body.y, body.z + 0.95 * body.height]].into_iter().find_map(
                |mark| {
                    let direction = vector::direction(eye, mark);
                    let hit = self.world.cast_ray(eye, direction, range, Probe::Shot)?;
                    (Some(hit.target) == actor.target()).then_some((hit.distance, direction))
                },
            )
        };
        let nearest = self
            .actors
            .iter()
            .filter(|_| weapon.aim > 0.0)
            .filter_map(clear_shot)
            .min_by(|a, b| a.0.total_cmp(&b.0));
        let straight = || vector::direction([0.0; 3], [east, south, libm::tan(pose.pitch.to_radians())]);
        nearest.map_or_else(straight, |(_, direction)| direction)
    }

    pub(super) fn discharge(&mut self, weapon: &Arc<Weapon>, shot: Shot) {
        self.cue(weapon.sound.as_ref(), Some(shot.from).filter(|_| !shot.is_players));
        if let Some(color) = weapon.flash {
            self.effects.flash(shot.from, color);
        }
        let kind = weapon.projectile.as_ref().and_then(|name| self.rules.kinds.get(name)).cloned();
        for pellet in 0..weapon.pellets {
            let shot = Shot { direction: self.scatter(weapon, pellet, shot.direction), ..shot };
            if let Some(kind) = &kind {
                let launched =
                    Projectile::launch(&mut self.world, (weapon, kind), [shot.from, shot.direction]);
                // In rules 1 a fireball bursts on a thrower who walks into it.
                let owner = shot.owner.filter(|_| self.world.edition().has_hunters());
                self.projectiles.extend(launched.map(|it| Projectile {
                    owner,
                    is_players: shot.is_players,
                    fired: shot.fired,
                    ..it
                }));
                continue;
            }
            let hit = self.cast(shot, range(weapon));
            self.shoot_triggers(shot, hit.map_or(range(weapon), |hit| hit.distance), hit);
            hit.into_iter().for_each(|hit| {
                self.strike(
                    weapon,
                    shot,
                    Some(hit.target),
                    vector::advanced(hit.point, shot.direction, -0.15),
                )
            });
        }
    }

    /// What an instant shot meets. One that starts within the player, as a bite may, meets the player.
    pub(super) fn cast(&self, shot: Shot, range: f64) -> Option<Hit> {
        if !shot.is_players && self.player.contains(&self.world, shot.from) {
            let normal = shot.direction.map(|part| -part);
            return Some(Hit {
                distance: 0.0,
                point: shot.from,
                normal,
                target: Target::Body(self.player.body),
            });
        }
        self.world.cast_ray(shot.from, shot.direction, range, Probe::Shot)
    }

    /// Several pellets share the width of the spread evenly, each at random within its part.
    fn scatter(&mut self, weapon: &Weapon, pellet: u32, [east, south, up]: Point) -> Point {
        if weapon.spread == 0.0 {
            return [east, south, up];
        }
        let mut share = || f64::from(self.dice.roll(1001)) / 1000.0;
        let aside = weapon.spread * (2.0 * (f64::from(pellet) + share()) / f64::from(weapon.pellets) - 1.0);
        let rise = (weapon.spread.min(6.0) * (share() - 0.5)).to_radians();
        let (sin, cos) = libm::sincos(aside.to_radians());
        vector::direction([0.0; 3], [east * cos - south * sin, east * sin + south * cos, up + rise])
    }

    pub(super) fn run_projectiles(&mut self) {
        for mut projectile in std::mem::take(&mut self.projectiles) {
            let Projectile { owner, is_players, fired, direction, path: [_, from], .. } = projectile;
            let shot = Shot { owner, is_players, fired, from, direction };
            let was_run_into =
                self.edition().has_hunters() && !is_players && self.player.contains(&self.world, from);
            let end = if was_run_into {
                Some(self.cast(shot, 0.0)).inspect(|_| projectile.remove(&mut self.world))
            } else {
                projectile.fly(&mut self.world)
            };
            self.shoot_triggers(shot, projectile.reach(), end.flatten());
            match (end, self.rules.weapon(&projectile.weapon).cloned()) {
                (None, _) => self.projectiles.push(projectile),
                (Some(hit), Some(weapon)) => self.strike(&weapon, shot, hit.map(|hit| hit.target), from),
                (Some(_), None) => {}
            }
        }
    }

    /// Ends a shot at a point. Of an enemy's shots, only a blast hurts the other creatures.
    fn strike(&mut self, weapon: &Weapon, shot: Shot, target: Option<Target>, at: Point) {
        let (eye, is_player_hit) = (self.eye(), target == Some(Target::Body(self.player.body)));
        let world = &self.world;
        let in_blast = |body: &crate::Body| {
            let share =
                1.0 - (vector::distance(at, vector::chest(body)) - body.radius).max(0.0) / weapon.blast;
            (share > 0.0 && vector::in_sight(world, at, vector::chest(body)))
                .then(|| (f64::from(weapon.damage) * share).round() as u32)
        };
        let damage = |is_hit: bool, body: Option<crate::Body>| match is_hit {
            true => Some(weapon.damage),
            false => body.filter(|_| weapon.blast > 0.0).and_then(|body| in_blast(&body)),
        };
        let hurt = |(number, actor): (usize, &Actor)| {
            let shape = (weapon.blast > 0.0).then(|| actor.shape(world)).flatten();
            Some((number, damage(target.is_some() && actor.target() == target, shape)?))
        };
        let hurts_creatures = shot.is_players || weapon.blast > 0.0 && self.edition().blasts_hurt_all();
        let wounds: Vec<_> = if hurts_creatures {
            let others = self.actors.iter().enumerate().filter(|(_, actor)| actor.target() != shot.owner);
            others.filter_map(hurt).collect()
        } else {
            Vec::new()
        };
        // The player's own blast does half its harm at home.
        let own = damage(is_player_hit, world.body(self.player.body).copied())
            .map(|own| if shot.is_players { own / 2 } else { own });
        wounds.into_iter().for_each(|(number, damage)| self.wound(number, damage, eye));
        self.hurt(self.rules.harm(own.unwrap_or(0)));
        if let Some(sprite) = weapon.impact.as_ref().filter(|_| weapon.projectile.is_some() || !is_player_hit)
        {
            self.effects.puff(&mut self.world, sprite, at, eye, weapon.blast);
        }
        self.cue(weapon.impact_sound.as_ref(), Some(at));
    }

    fn wound(&mut self, number: usize, damage: u32, shooter: Point) {
        let (actor, is_first) = (&mut self.actors[number], !self.world.edition().has_hunters());
        let Some(health) = actor.health.map(|health| health.saturating_sub(damage)) else { return };
        let (kind, is_steady) =
            (actor.role.kind.clone(), actor.state != State::Asleep && actor.since_hit < STEADY_TICKS);
        let chest = actor.shape(&self.world).map(|body| vector::chest(&body));
        actor.wake(&mut self.world, !is_first);
        (actor.health, actor.quarry, actor.since_hit) = (Some(health), shooter, 0);
        if is_first || !is_steady && ticks(kind.flinch) > 0 {
            actor.enter(State::Flinching);
        }
        if health > 0 {
            return self.cue(kind.sounds.get("pain").and_then(Option::as_ref), chest);
        }
        actor.die(&mut self.world);
        let ([x, y, z], name) = (actor.was, actor.thing.name.clone());
        self.cue(kind.sounds.get("death").and_then(Option::as_ref), chest);
        if kind.speed == 0.0 {
            self.paths.forget();
        }
        if let Some(drop) = &kind.drops {
            let dropped = self.spawn(drop, [x, y, self.world.rest_height(x, y, z).unwrap_or(z)]);
            dropped.into_iter().for_each(|id| _ = self.admit(id));
        }
        self.mourn(&name);
    }

    /// Fires the triggers on the death of a name, unless something of that name still lives.
    pub(super) fn mourn(&mut self, name: &str) {
        let lives = |other: &Actor| other.health.is_some_and(|health| health > 0) && other.thing.name == name;
        if !name.is_empty() && !self.actors.iter().any(lives) {
            self.fire(Occasion::Death, name);
        }
    }
}
