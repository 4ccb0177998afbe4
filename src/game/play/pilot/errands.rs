//! What there is to try in a level whose triggers are on lines, and where to stand for each.

use super::flood::{self, Column, Flood};
use super::tactics;
use crate::game::play::crossing::approaches;
use crate::game::play::inventory::HEALTH;
use crate::game::play::level::Level;
use crate::game::play::tick::REACH;
use crate::game::play::vector::{self, Point};
use crate::map::trigger::{Action, Occasion};
use crate::math::{self, Plane};
use crate::sorting::Arrange;
use crate::world::trace::Ray;
use crate::{Probe, Shape, ThingId};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Deed {
    /// Uses, crosses or shoots a line, for the sake of this trigger.
    Fire(Occasion, usize),
    Take(ThingId),
    /// Stands on a floor that can move, until it has.
    Ride,
}

pub struct Errand {
    pub deed: Deed,
    /// The places from which it might be done, each with the point to face or to walk to from there.
    stands: Vec<(Column, math::Point)>,
}

/// Those of the lines and of the floors that can move.
pub fn of_shapes(level: &Level) -> Vec<Errand> {
    let (triggers, mut errands) = (&level.rules.triggers, Vec::new());
    for shape in level.world.shapes().iter().filter(|shape| !shape.name().is_empty()) {
        let mut actions = triggers.iter().flat_map(|trigger| &trigger.actions);
        let leads_on = |it: &Action| {
            it.aims().is_some() || matches!(it, Action::Teleport { .. } | Action::Exit(_) | Action::Win)
        };
        if shape.is_line() {
            let own = triggers.iter().enumerate().filter(|(_, it)| it.at == shape.name());
            for (number, trigger) in own.filter(|(_, it)| it.actions.iter().any(leads_on)).take(1) {
                let is_taken = |&(from, to): &(Column, math::Point)| {
                    let [x, y, _] = flood::point((from, 0));
                    approaches(shape.edge(0), [[x, y], to]).is_some_and(|sides| trigger.suits(false, sides))
                };
                for side in [1.0, -1.0] {
                    let stands = before(shape.edge(0), side, trigger.on).filter(is_taken).collect();
                    errands.push(Errand { deed: Deed::Fire(trigger.on, number), stands });
                }
            }
        } else if actions
            .any(|it| it.aims().is_some_and(|(name, aims)| name == shape.name() && aims[0].is_some()))
        {
            errands.push(Errand { deed: Deed::Ride, stands: middle(level, shape).into_iter().collect() });
        }
    }
    errands
}

/// Adds those of the pickups that have none yet. Enemies drop new ones.
pub fn add_pickups(level: &Level, errands: &mut Vec<Errand>) {
    for &id in &level.pickups {
        let is_new = errands.iter().all(|errand| errand.deed != Deed::Take(id));
        let Some(thing) = level.world.thing(id).filter(|_| is_new) else { continue };
        let at = [thing.x, thing.y];
        let around = (-2..=2).flat_map(|east| (-2..=2).map(move |south| [east, south].map(f64::from)));
        let stands = around.map(|way| (flood::column(math::advanced(at, way, 0.25)), at)).collect();
        errands.push(Errand { deed: Deed::Take(id), stands });
    }
}

/// Places on one side of a line, each with a point just beyond it.
fn before(ends: [math::Point; 2], side: f64, on: Occasion) -> impl Iterator<Item = (Column, math::Point)> {
    let distances: &[f64] = match on {
        Occasion::Cross => &[0.2, 0.3],
        Occasion::Shoot => &[0.5, 1.0, 2.0, 3.0, 5.0],
        _ => &[0.35, 0.55, 0.8],
    };
    let (normal, count) = (Plane::through(ends).normal, (4.0 * math::length(ends)).clamp(2.0, 16.0).round());
    (1..count as u32).flat_map(move |part| {
        let on = math::between(ends, f64::from(part) / count);
        let away = move |distance: f64| math::advanced(on, normal, side * distance);
        distances.iter().map(move |&distance| (flood::column(away(distance)), away(-0.1)))
    })
}

/// The column of an area that is furthest from its edges.
fn middle(level: &Level, area: &Shape) -> Option<(Column, math::Point)> {
    let bounds = crate::grid::Footprint::around(area.points.iter().copied());
    let [min, max] = [bounds.min, bounds.max].map(flood::column);
    let columns = (min[0]..=max[0]).flat_map(|x| (min[1]..=max[1]).map(move |y| [x, y]));
    let places = columns.map(|column| (column, column.map(|at| f64::from(at) / 4.0)));
    let depth = |at| {
        let edges = (0..area.edge_count()).map(|number| area.edge(number));
        edges.map(|ends| math::length([at, math::nearest_on(ends, at)])).fold(f64::INFINITY, f64::min)
    };
    places
        .filter(|&(_, at)| level.world.shapes_at(at).any(|shape| shape.name() == area.name()))
        .max_by(|one, other| depth(one.1).total_cmp(&depth(other.1)))
}

impl Errand {
    /// The cheapest of its stands that will do, after that cost.
    pub fn stand(&self, level: &Level, flood: &Flood) -> Option<(u32, Column, math::Point)> {
        let reached = self.stands.iter().filter_map(|&(column, aim)| Some((flood.at(column)?, column, aim)));
        let mut stands: Vec<_> = reached.collect();
        // A pickup is walked up to, and a line is met squarely.
        let rank = |&((feet, cost), _, [x, y]): &((Point, u32), Column, math::Point)| {
            cost + (60.0 * vector::level_distance(feet, [x, y, 0.0])) as u32
        };
        stands.arrange_by_key(rank);
        let found = stands.into_iter().find(|&((feet, _), _, aim)| self.works_from(level, feet, aim))?;
        Some((found.0.1, found.1, found.2))
    }

    fn works_from(&self, level: &Level, feet: Point, aim @ [x, y]: math::Point) -> bool {
        let eye = [feet[0], feet[1], feet[2] + level.world.eye_height()];
        let (direction, range) =
            (vector::direction(eye, [x, y, eye[2]]), vector::distance(eye, [x, y, eye[2]]));
        match self.deed {
            Deed::Fire(Occasion::Cross, _) => flood::stride(level, feet, aim).is_some(),
            Deed::Fire(Occasion::Shoot, _) => {
                level.world.cast_ray(eye, direction, range - 0.15, Probe::Shot).is_none()
            }
            Deed::Fire(_, number) => {
                let (trigger, ray) = (&level.rules.triggers[number], Ray { origin: eye, direction, range });
                let is_near = |distance| trigger.reach.is_none_or(|reach| distance < reach - 0.1);
                level.lines_at_hand(ray).iter().any(|met| met.name == trigger.at && is_near(met.distance))
            }
            Deed::Take(id) => level.world.thing(id).is_some_and(|thing| {
                let base = vector::base(&level.world, thing);
                range < REACH + level.world.physique().girth()
                    && (-thing.height..level.world.start_body().height).contains(&(base[2] - feet[2]))
                    && vector::in_sight(&level.world, eye, [x, y, base[2] + thing.height])
            }),
            Deed::Ride => level.world.ground(x, y).is_some_and(|floor| (floor - feet[2]).abs() < 0.5),
        }
    }

    /// Whether doing it now would do anything.
    pub fn is_ready(&self, level: &Level) -> bool {
        match self.deed {
            Deed::Fire(_, number) => {
                let (at, triggers) =
                    (&level.rules.triggers[number].at, level.rules.triggers.iter().enumerate());
                let mut own = triggers.filter(|(_, it)| it.at == *at && it.unless.is_empty());
                own.any(|(number, it)| !level.wiring.spent[number] && level.inventory.has(&it.needs))
            }
            Deed::Take(_) => self.urgency(level) > 0,
            Deed::Ride => true,
        }
    }

    /// 2 for an exit, 1 for a key, a weapon or supplies that it lacks, or else 0.
    pub fn urgency(&self, level: &Level) -> u8 {
        let triggers = &level.rules.triggers;
        match self.deed {
            Deed::Fire(_, number) => {
                2 * u8::from(
                    triggers[number].actions.iter().any(|it| matches!(it, Action::Exit(_) | Action::Win)),
                )
            }
            Deed::Take(id) => {
                let kind = level.world.thing(id).map(|thing| &level.rules.kinds[&thing.kind]);
                let is_key = |item: &String| triggers.iter().any(|trigger| trigger.needs.contains_key(item));
                let is_kept = |item: &String| is_key(item) || level.rules.weapon(item).is_some();
                let is_wanted = |item: &String| match level.inventory.count(item) {
                    count if item == HEALTH || level.rules.player.absorb.contains_key(item) => count < 75,
                    count if is_kept(item) => count == 0,
                    count => count < 30 && tactics::is_ammunition(level, item),
                };
                u8::from(kind.is_some_and(|kind| kind.gives.keys().any(is_wanted)))
            }
            Deed::Ride => 0,
        }
    }
}
