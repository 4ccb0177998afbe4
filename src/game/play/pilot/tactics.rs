//! What the pilot shoots at, what with, and which way it dodges.

use crate::Probe;
use crate::game::play::actor::{Actor, State};
use crate::game::play::arms;
use crate::game::play::inventory::HEALTH;
use crate::game::play::lattice::{Ground, Size};
use crate::game::play::level::Level;
use crate::game::play::vector::{self, Point};
use crate::map::rules::Weapon;
use crate::sorting::Arrange;

/// In units: how far off it fights, and how near it lets an enemy come.
const RANGE: f64 = 10.0;
const TOO_NEAR: f64 = 3.0;

/// Something that it has a clear shot at.
pub struct Mark {
    pub chest: Point,
    /// In degrees: how well it must face that to fire.
    pub tolerance: f64,
    distance: f64,
    health: u32,
    summons: bool,
}

/// The enemies that are after anyone, each with its chest.
fn enemies(level: &Level) -> impl Iterator<Item = (&Actor, Point)> {
    let awake = level.actors.iter().filter(|actor| actor.is_enemy() && !actor.is_unaware());
    awake.filter_map(|actor| Some((actor, vector::chest(&actor.shape(&level.world)?))))
}

/// What would explode, each with its chest and the radius of its blast.
fn barrels(level: &Level) -> impl Iterator<Item = (&Actor, Point, f64)> {
    level.actors.iter().filter(|actor| actor.state != State::Dead).filter_map(|actor| {
        let blast = level.rules.weapon(actor.role.kind.explodes.as_ref()?)?.blast;
        Some((actor, vector::chest(&actor.shape(&level.world)?), blast))
    })
}

/// Whether an enemy is near, and on much the same floor.
pub fn is_threatened(level: &Level) -> bool {
    let eye = level.eye();
    enemies(level)
        .any(|(_, chest)| vector::distance(eye, chest) < 1.5 * RANGE && (chest[2] - eye[2]).abs() < 1.5)
}

/// A barrel that an enemy stands by, or else the nearest enemy. One that summons others counts as near.
pub fn mark(level: &Level) -> Option<Mark> {
    let eye = level.eye();
    let exposed = |actor: &Actor, chest: Point, tolerance: f64| {
        let hit = level.world.cast_ray(eye, vector::direction(eye, chest), RANGE, Probe::Shot)?;
        let mut weapons = actor.role.kind.weapon.iter().filter_map(|name| level.rules.weapon(name));
        let summons = weapons.any(|weapon| weapon.spawns.is_some());
        let mark = Mark { chest, tolerance, distance: hit.distance, health: actor.health?, summons };
        (Some(hit.target) == actor.target()).then_some(mark)
    };
    let is_safe = || barrels(level).all(|(_, chest, blast)| vector::distance(eye, chest) > blast + 0.3);
    let mut traps = barrels(level).filter(|&(_, at, blast)| {
        enemies(level).any(|(_, chest)| vector::distance(at, chest) < 0.6 * blast) && is_safe()
    });
    traps.find_map(|(barrel, chest, _)| exposed(barrel, chest, 1.0)).or_else(|| {
        let marks = enemies(level).filter_map(|(enemy, chest)| {
            exposed(enemy, chest, 4.0_f64.min(14.0 / vector::distance(eye, chest)))
        });
        let rank = |mark: &Mark| if mark.summons { mark.distance.min(TOO_NEAR) } else { mark.distance };
        marks.min_by(|one, other| rank(one).total_cmp(&rank(other)))
    })
}

/// The number key of the weapon that kills it soonest, or 0 if pressing that would put it away.
pub fn weapon_slot(level: &Level, &Mark { distance, health, .. }: &Mark) -> Option<u8> {
    let worth = |weapon: &Weapon| {
        let hits = f64::from(weapon.pellets) * (0.3 / (distance * weapon.spread.to_radians()).max(0.3));
        let is_fit = arms::is_loaded(weapon, &level.inventory)
            && weapon.range.is_none_or(|range| distance < range)
            && (weapon.blast == 0.0 || distance > weapon.blast + 0.7 && health >= 40);
        let worth = (f64::from(weapon.damage * (1 + weapon.dice)) / 2.0 * hits).min(health.into())
            / weapon.interval.max(0.6);
        // An empty weapon that recharges is the last resort.
        is_fit.then_some(worth).or(weapon.recharge.map(|_| 0.0))
    };
    let held = arms::held(&level.rules, &level.inventory).enumerate();
    let rated = held.filter_map(|(place, weapon)| Some((worth(weapon)?, place, weapon)));
    let (_, place, best) = rated.min_by(|one, other| other.0.total_cmp(&one.0))?;
    let is_drawn = best.slot.is_some() && level.weapon().is_some_and(|own| own.name == best.name);
    Some(if is_drawn { 0 } else { arms::key(best, place) as u8 })
}

/// The bearing to move on, over safe ground: across the line of fire, away from what is near or could explode,
/// and towards what it is short of. It tends to keep to its `last`.
pub fn course(level: &Level, mark: &Mark, last: f64) -> Option<f64> {
    let (feet, mut pull) = (level.player.feet(&level.world), [0.0; 3]);
    let mut draw = |to: Point, strength: f64| {
        pull = vector::advanced(pull, vector::ahead(vector::bearing(feet, to)), strength)
    };
    let closeness = |to: Point, reach: f64| (1.0 - vector::distance(feet, to) / reach).max(0.0);
    enemies(level).for_each(|(_, chest)| draw(chest, -3.0 * closeness(chest, TOO_NEAR)));
    barrels(level).for_each(|(_, chest, blast)| draw(chest, -3.0 * closeness(chest, blast + 0.5)));
    draw(mark.chest, 0.3 * (mark.distance - 5.0).max(0.0));
    let (ground, size) = (
        Ground { world: &level.world, rules: &level.rules },
        Size::of(&level.world.start_body(), level.edition()),
    );
    let supplies = supplies(level).filter(|&at| closeness(at, 8.0) > 0.0 && (at[2] - feet[2]).abs() < 0.4);
    let supplies = supplies.filter(|&at| ground.is_open(size, feet, at));
    let nearest = supplies.min_by(|&one, &other| closeness(other, 8.0).total_cmp(&closeness(one, 8.0)));
    nearest.into_iter().for_each(|at| draw(at, 3.0));
    let worth = |bearing: f64| {
        let [east, south, _] = vector::ahead(bearing);
        let across = (bearing - vector::bearing(feet, mark.chest)).to_radians();
        east * pull[0]
            + south * pull[1]
            + libm::sin(across).abs()
            + 0.7 * libm::cos((bearing - last).to_radians())
    };
    let mut bearings = [0, 1, 2, 3, 4, 5, 6, 7].map(|eighth| level.pose().heading + 45.0 * f64::from(eighth));
    bearings.arrange_by(|&one, &other| worth(other).total_cmp(&worth(one)));
    // It cannot stop at once, so it wants room to either side too, and it keeps off steps.
    let is_safe = |bearing: f64, length| {
        let to @ [x, y, z] = vector::advanced(feet, vector::ahead(bearing), length);
        ground.is_open(size, feet, to)
            && level.world.rest_height(x, y, z).is_some_and(|floor| (floor - z).abs() < 0.3)
    };
    let turns = [(0.0, 1.0), (-25.0, 0.6), (25.0, 0.6)];
    bearings.into_iter().find(|bearing| turns.iter().all(|&(turn, length)| is_safe(bearing + turn, length)))
}

/// Whether a weapon that it has uses an item.
pub fn is_ammunition(level: &Level, item: &String) -> bool {
    arms::held(&level.rules, &level.inventory).any(|weapon| weapon.ammo.as_ref() == Some(item))
}

/// Where the pickups are that give health or ammunition of which it has little.
fn supplies(level: &Level) -> impl Iterator<Item = Point> {
    let is_short = |item: &String| match level.inventory.count(item) {
        count if item == HEALTH => count < 50,
        count => count < 3 && is_ammunition(level, item),
    };
    let things = level.pickups.iter().filter_map(|&id| level.world.thing(id));
    let wanted = things.filter(move |thing| level.rules.kinds[&thing.kind].gives.keys().any(is_short));
    wanted.map(|thing| vector::base(&level.world, thing))
}
