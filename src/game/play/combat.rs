//! Shots: where they are aimed, and what they meet.

use std::sync::Arc;

use super::actor::Actor;
use super::level::Level;
use super::projectile::Projectile;
use super::vector::{self, Point};
use crate::map::rules::Weapon;
use crate::{Camera, Hit, Probe, Target};

/// What `aim` widens by, for each unit of distance.
const AIM_SPREAD: f64 = 0.03;
/// In units. A shot at something nearer is too steep a line for what follows it, which goes level.
const POINT_BLANK: f64 = 3.0;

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
            // A barrel does not draw a shot that was meant to pass it.
            let is_trap = actor.role.kind.explodes.is_some() && !actor.role.is_active();
            let width = if is_trap { weapon.aim.min(body.radius) } else { weapon.aim + AIM_SPREAD * ahead };
            let width = if weapon.aims_sideways { width } else { width.max(body.radius) };
            if !(0.0..furthest).contains(&ahead) || aside.abs() > width {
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
        match nearest {
            Some((_, direction)) if weapon.aims_sideways => direction,
            Some((_, [x, y, up])) => [east * libm::hypot(x, y), south * libm::hypot(x, y), up],
            None => straight(),
        }
    }

    pub(super) fn discharge(&mut self, weapon: &Arc<Weapon>, shot: Shot) {
        self.cue(weapon.sound.as_ref(), Some(shot.from).filter(|_| !shot.is_players));
        if let Some(color) = weapon.flash {
            self.effects.flash(shot.from, color);
        }
        let kind = weapon.projectile.as_ref().and_then(|name| self.rules.kinds.get(name)).cloned();
        let is_after_player =
            weapon.homing > 0.0 && self.shooter(shot).is_some_and(|it| self.actors[it].foe.is_none());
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
                    homing: if is_after_player { weapon.homing * crate::World::TICK } else { 0.0 },
                    ..it
                }));
                continue;
            }
            self.summon_beside(weapon, shot, pellet);
            if weapon.spawns.is_some() && weapon.damage == 0 {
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
        vector::direction([0.0; 3], vector::turned([east, south, up + rise], aside))
    }

    pub(super) fn run_projectiles(&mut self) {
        let prey = self.player_as_prey();
        for mut projectile in std::mem::take(&mut self.projectiles) {
            if let Some(prey) = prey.filter(|_| projectile.homing > 0.0) {
                projectile.turn_to(prey.chest);
            }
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
                (Some(hit), Some(weapon)) => {
                    self.strike(&weapon, shot, hit.map(|hit| hit.target), from);
                    self.summon(&weapon, self.shooter(shot), from);
                    let sequel =
                        weapon.then.as_ref().filter(|_| is_players).and_then(|it| self.rules.weapon(it));
                    // One with a projectile of its own could go on for ever.
                    if let Some(sequel) = sequel.filter(|it| it.projectile.is_none()).cloned() {
                        let (eye, level) = (self.eye(), vector::ahead(vector::bearing([0.0; 3], direction)));
                        let direction =
                            if vector::distance(eye, from) < POINT_BLANK { level } else { direction };
                        self.discharge(&sequel, Shot { from: eye, direction, ..shot });
                    }
                }
                (Some(_), None) => {}
            }
        }
    }

    /// The number of the creature that fired a shot, while that lives.
    pub(super) fn shooter(&self, shot: Shot) -> Option<usize> {
        let owner = shot.owner.filter(|_| !shot.is_players)?;
        self.actors.iter().position(|actor| actor.target() == Some(owner))
    }
}
