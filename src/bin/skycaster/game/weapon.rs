//! The one weapon. Its bolt arrives at once, and aims up and down by itself.

use skycaster::{Camera, Probe, World};

use super::effects::Effects;
use super::enemy::Enemy;
use super::vector::{self, Point};

const FIRST_AMMO: u32 = 20;
const MOST_AMMO: u32 = 99;
const TICKS_A_SHOT: u32 = 20;
/// An empty weapon gathers one shot in this time, so the player is never helpless.
const RECHARGE_TICKS: u32 = 120;
/// In units.
const RANGE: f64 = 40.0;
/// How far to the side of the line of fire an enemy is still aimed at: units, and units a unit.
const AIM_WIDTH: f64 = 0.3;
const AIM_SPREAD: f64 = 0.03;

pub struct Weapon {
    pub ammo: u32,
    ticks_since_shot: u32,
}

impl Default for Weapon {
    fn default() -> Self {
        Self { ammo: FIRST_AMMO, ticks_since_shot: TICKS_A_SHOT }
    }
}

impl Weapon {
    pub fn cool(&mut self) {
        self.ticks_since_shot = self.ticks_since_shot.saturating_add(1);
        if self.ammo == 0 && self.ticks_since_shot >= RECHARGE_TICKS {
            self.ammo = 1;
        }
    }

    /// Spends a shot if one is ready, and says whether it was.
    pub fn fire(&mut self) -> bool {
        let ready = self.ammo > 0 && self.ticks_since_shot >= TICKS_A_SHOT;
        if ready {
            *self = Self { ammo: self.ammo - 1, ticks_since_shot: 0 };
        }
        ready
    }

    /// Says whether there was room for more.
    pub fn load(&mut self, shots: u32) -> bool {
        let room = self.ammo < MOST_AMMO;
        self.ammo = (self.ammo + shots).min(MOST_AMMO);
        room
    }

    /// The frame of the weapon's sprite: idle, firing or recoiling.
    pub fn frame(&self) -> u32 {
        match self.ticks_since_shot {
            0..5 => 1,
            5..13 => 2,
            _ => 0,
        }
    }
}

/// Sends a bolt from the player's eye.
pub fn shoot(world: &mut World, pose: &Camera, enemies: &mut [Enemy], effects: &mut Effects) {
    let eye = [pose.x, pose.y, pose.z];
    let direction = aim(world, pose, enemies);
    effects.flash(world, eye);
    let Some(hit) = world.cast_ray(eye, direction, RANGE, Probe::Shot) else { return };
    if let Some(enemy) = enemies.iter_mut().find(|enemy| enemy.target() == Some(hit.target)) {
        enemy.wound(world, eye);
    }
    effects.spark(world, vector::advanced(hit.point, direction, -0.15), eye);
}

/// Towards the nearest enemy that lies ahead and can be hit, or else where the player looks.
fn aim(world: &World, pose: &Camera, enemies: &[Enemy]) -> Point {
    let (eye, [east, south]) = ([pose.x, pose.y, pose.z], pose.forward());
    let clear_shot = |enemy: &Enemy| {
        let body = enemy.shape(world)?;
        let (x, y) = (body.x - pose.x, body.y - pose.y);
        let (ahead, aside) = (x * east + y * south, y * east - x * south);
        if !(0.0..RANGE).contains(&ahead) || aside.abs() > AIM_WIDTH + AIM_SPREAD * ahead {
            return None;
        }
        // The head may show over a ledge that hides the chest.
        [vector::chest(&body), [body.x, body.y, body.z + 0.95 * body.height]].into_iter().find_map(|mark| {
            let direction = vector::direction(eye, mark);
            let hit = world.cast_ray(eye, direction, RANGE, Probe::Shot)?;
            (Some(hit.target) == enemy.target()).then_some((hit.distance, direction))
        })
    };
    let nearest = enemies.iter().filter_map(clear_shot).min_by(|a, b| a.0.total_cmp(&b.0));
    let straight = || vector::direction([0.0; 3], [east, south, libm::tan(pose.pitch.to_radians())]);
    nearest.map_or_else(straight, |(_, direction)| direction)
}
