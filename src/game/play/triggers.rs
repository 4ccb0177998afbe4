//! What sets a trigger off.

use std::collections::BTreeSet;

use super::combat::Shot;
use super::crossing::Met;
use super::level::{Level, Running};
use super::tick::REACH;
use super::vector::{self, Point};
use crate::map::trigger::{Occasion, Trigger};
use crate::math::{self, dot};
use crate::sorting::{Arrange, Inserted};
use crate::world::pose::Pose;
use crate::world::trace::Ray;
use crate::{Hit, Probe, Shape, Target, Thing, ThingId};

/// The triggers that may be part of the way through their actions at once. Any more do not fire.
const MOST_RUNNING: usize = 8192;

impl Level {
    fn is_ready(&self, number: usize, trigger: &Trigger) -> bool {
        let is_barred = trigger.unless.iter().any(|(item, &count)| self.inventory.count(item) >= count);
        let holds_it_up =
            |running: &Running| running.trigger == number && (trigger.alone || running.is_asking);
        let is_busy = trigger.repeat && self.wiring.running.iter().any(holds_it_up)
            || !trigger.reverses && self.is_busy(&trigger.group);
        !(self.wiring.spent[number] || is_barred || is_busy) && self.inventory.has(&trigger.needs)
    }

    pub(super) fn is_busy(&self, group: &str) -> bool {
        let is_of_it = |running: &Running| {
            let trigger = &self.rules.triggers[running.trigger];
            trigger.group == group && running.action < trigger.actions.len()
        };
        !group.is_empty() && self.wiring.running.iter().any(is_of_it)
    }

    pub(super) fn listens(&self, on: Occasion) -> bool {
        self.rules.triggers.iter().zip(&self.wiring.spent).any(|(trigger, spent)| trigger.on == on && !spent)
    }

    /// Fires the triggers that wait for an occasion at a name, and says whether any was ready. All
    /// their needs are looked at before any of them acts.
    pub fn fire(&mut self, on: Occasion, name: &str) -> bool {
        self.fire_for(None, on, name, |_| true)
    }

    /// As `fire`, for those triggers that it `suits`. A creature may be `who` sets them off.
    pub(super) fn fire_for(
        &mut self,
        who: Option<ThingId>,
        on: Occasion,
        name: &str,
        suits: impl Fn(&Trigger) -> bool,
    ) -> bool {
        let waiting = self
            .rules
            .triggers
            .iter()
            .enumerate()
            .filter(|(_, trigger)| trigger.on == on && trigger.at == name && suits(trigger));
        let ready: Vec<_> = waiting
            .filter(|(number, trigger)| self.is_ready(*number, trigger))
            .map(|(number, it)| (number, it.repeat))
            .collect();
        let room = MOST_RUNNING.saturating_sub(self.wiring.running.len());
        if ready.len() > room && self.edition().tells_of_limits() {
            self.tell_once(format!("A trigger is left out: {MOST_RUNNING} are running already"));
        }
        for &(trigger, repeat) in ready.iter().take(room) {
            let own = self.rules.triggers[trigger].clone();
            if self.is_busy(&own.group) {
                if own.reverses {
                    self.turn_round(&own.group, who.is_none());
                }
                continue;
            }
            self.wiring.spent[trigger] = !repeat;
            self.find_secret(trigger);
            let (from, is_asking, has_looped) = (self.ticks, false, false);
            self.wiring.running.push_back(Running {
                trigger,
                action: 0,
                done: 0,
                from,
                who,
                is_asking,
                has_looped,
            });
        }
        !ready.is_empty()
    }

    /// The names of the cell and the shapes at a point, on its storey.
    fn names_at(&self, [x, y, z]: Point) -> Vec<&str> {
        let Some((base, shaped)) = self.world.cell_at(x, y, z) else { return Vec::new() };
        let (column, row) = crate::grid::cell_at([x, y]);
        let own = base.map_or(self.world.cell(column, row), |base| self.world.storey_cell(base, column, row));
        let shapes = self.world.shapes_at([x, y]).filter(|shape| shape.base == base).map(Shape::name);
        [&*shaped.name]
            .into_iter()
            .chain(own.map(|cell| &*cell.name))
            .chain(shapes)
            .filter(|name| !name.is_empty())
            .collect()
    }

    /// The names of the solid, the door or the pane that a ray along `direction` has met.
    pub(super) fn names_hit(&self, hit: &Hit, direction: Point) -> Vec<&str> {
        if self.world.is_pinched(hit.point, direction) {
            return Vec::new();
        }
        let [x, y, z] = hit.point;
        let is_met = |line: &&Shape| {
            let keys = crate::Cell::default().with(&line.keys);
            let is_on = |ends: &[[f64; 2]]| {
                math::length([[x, y], math::nearest_on([ends[0], ends[1]], [x, y])]) < 1e-6
            };
            line.points.windows(2).any(is_on)
                && (keys.floor_height..=keys.ceiling_height).contains(&(z - line.base.unwrap_or(0.0)))
        };
        let lines = self
            .world
            .shapes()
            .iter()
            .filter(|shape| shape.leaf().is_some() && !shape.name().is_empty())
            .filter(is_met);
        lines.map(Shape::name).chain(self.names_at(vector::advanced(hit.point, hit.normal, -2e-3))).collect()
    }

    /// The named things that a ray passes, each with its distance.
    fn names_passed(&self, ray: Ray, is_level: bool) -> Vec<(f64, String)> {
        let passes = |thing: &Thing| {
            let ([x, y, z], half) =
                (vector::base(&self.world, thing), thing.radius.max(thing.width().min(1.0) / 2.0));
            // Within reach, what lies at the feet or hangs overhead counts too.
            let slack = if is_level { 0.6 } else { 0.0 };
            let over = ray.clip(ray.clip(0.0..ray.range, 0, x - half, x + half)?, 1, y - half, y + half)?;
            let is_ahead =
                dot([x - ray.origin[0], y - ray.origin[1]], [ray.direction[0], ray.direction[1]]) > -0.1;
            ray.clip(over, 2, z - slack, z + thing.height + slack)
                .filter(|inside| {
                    // One that is set into a wall is met where it sticks out.
                    let middle = [x, y, ray.point(inside.start)[2]];
                    let is_bare = || {
                        !self.world.is_pinched(ray.point(inside.start), ray.direction)
                            && (thing.flat
                                || self.world.is_solid(middle)
                                || self.world.is_at_hand(ray.point((inside.start - 1e-3).max(0.0)), middle))
                    };
                    is_ahead && is_bare()
                })
                .map(|inside| (inside.start, thing.name.clone()))
        };
        self.wiring.named.iter().filter_map(|&id| passes(&*self.placed(id)?)).collect()
    }

    /// The nearest name ahead with a trigger that using it could fire, now or once its needs are met.
    pub(super) fn usable_name(&self, must_be_ready: bool) -> Option<String> {
        self.usable(must_be_ready).into_iter().next().map(|met| met.name)
    }

    /// All such names, the nearest first.
    fn usable(&self, must_be_ready: bool) -> Vec<Met> {
        if !self.listens(Occasion::Use) {
            return Vec::new();
        }
        let (eye, [east, south]) = (self.eye(), self.pose().forward());
        let hit = self.world.cast_ray(eye, [east, south, 0.0], self.world.arm(), Probe::Shot);
        let ray = Ray {
            origin: eye,
            direction: [east, south, 0.0],
            range: hit.map_or(self.world.arm(), |hit| hit.distance + 1e-6),
        };
        let mut names = self.names_passed(ray, true);
        let places =
            (1..).map(|step| 0.1 * f64::from(step)).take_while(|&distance| distance < ray.range - 1e-3);
        let crossed = places.flat_map(|distance| {
            self.names_at(ray.point(distance)).into_iter().map(move |name| (distance, name))
        });
        let met = hit
            .iter()
            .filter(|hit| matches!(hit.target, Target::Cell(..) | Target::Shape(_)))
            .flat_map(|hit| self.names_hit(hit, ray.direction));
        names.extend(
            crossed.chain(met.map(|name| (ray.range, name))).map(|(distance, name)| (distance, name.into())),
        );
        let names = names.into_iter().map(|(distance, name)| Met { distance, name, sides: u8::MAX });
        let mut all: Vec<_> =
            names.chain(self.lines_at_hand(Ray { range: self.world.arm(), ..ray })).collect();
        all.arrange_by(|one, other| one.distance.total_cmp(&other.distance));
        all.dedup_by(|later, earlier| (&later.name, later.sides) == (&earlier.name, earlier.sides));
        all.retain(|met| {
            let mut triggers = self.rules.triggers.iter().enumerate().filter(|(_, it)| is_used(it, met));
            triggers.any(|(number, trigger)| {
                if must_be_ready { self.is_ready(number, trigger) } else { !self.wiring.spent[number] }
            })
        });
        all
    }

    /// Says whether the player is using something that has a trigger. Holding the key fires it once.
    pub(super) fn use_triggers(&mut self, is_using: bool) -> bool {
        let all = if is_using { self.usable(true) } else { Vec::new() };
        let last = std::mem::replace(&mut self.wiring.used, all.first().map(|met| met.name.clone()));
        for met in all.iter().take(if last == self.wiring.used { 0 } else { usize::MAX }) {
            self.fire_for(None, Occasion::Use, &met.name, |trigger| is_used(trigger, met));
            if !self.rules.triggers.iter().any(|trigger| trigger.passes && is_used(trigger, met)) {
                break;
            }
        }
        !all.is_empty()
    }

    /// Fires for what the player's shot has passed through and what it has hit.
    pub(super) fn shoot_triggers(&mut self, shot: Shot, range: f64, hit: Option<Hit>) {
        if !shot.is_players || !self.listens(Occasion::Shoot) {
            return;
        }
        let ray = Ray {
            origin: shot.from,
            direction: shot.direction,
            range: hit.map_or(range.min(1e6), |hit| hit.distance + 1e-6),
        };
        let met = hit
            .iter()
            .filter(|hit| matches!(hit.target, Target::Cell(..) | Target::Shape(_)))
            .flat_map(|hit| self.names_hit(hit, ray.direction));
        let mut names: Vec<(String, u8)> = self
            .names_passed(ray, false)
            .into_iter()
            .map(|(_, name)| name)
            .chain(met.map(Into::into))
            .map(|name| (name, u8::MAX))
            .chain(self.lines_passed(ray).into_iter().map(|met| (met.name, met.sides)))
            .collect();
        names.sort_unstable();
        // A shot that is still at the same thing in its next tick, or another pellet of it, is the same shot.
        for (met, sides) in names.into_iter().map(|(name, sides)| ((shot.fired, name), sides)) {
            if !self.wiring.shot.contains(&met) {
                self.fire_for(None, Occasion::Shoot, &met.1, |trigger| trigger.suits(false, sides));
                self.wiring.shot.push(met);
            }
        }
    }

    /// Notes where the player is, and gives the names of the places and things that are newly met,
    /// there or on the way `from` a point.
    pub(super) fn note_entries(&mut self, from: Option<Point>) -> Vec<String> {
        if !self.listens(Occasion::Enter) && !self.listens(Occasion::Stay) {
            return Vec::new();
        }
        let things = self.wiring.named.iter().filter_map(|&id| self.placed(id));
        let touched = things
            .filter(|thing| self.player.touches(&self.world, thing, REACH))
            .map(|thing| thing.name.clone());
        let mut names: Vec<String> =
            self.names_at(self.player.feet(&self.world)).into_iter().map(Into::into).chain(touched).collect();
        names.sort_unstable();
        names.dedup();
        let before = std::mem::replace(&mut self.wiring.inside, names);
        let crossed = from.filter(|_| self.edition().traces_strides()).map(|from| self.names_crossed(from));
        let met = crossed.into_iter().flatten().chain(self.wiring.inside.iter().map(String::as_str));
        let entered: BTreeSet<_> = met.filter(|name| !before.iter().any(|old| old == name)).inserted();
        entered.into_iter().map(Into::into).collect()
    }

    /// The names of all the places between a point and the player's feet, however thin.
    fn names_crossed(&self, origin: Point) -> Vec<&str> {
        let (feet, terrain, mut names) = (self.player.feet(&self.world), &self.world.terrain, Vec::new());
        let ray = Ray { origin, direction: vector::advanced(feet, origin, -1.0), range: 1.0 };
        ray.find_cell(terrain, |x, y| {
            let plot = terrain.plot((x, y), Pose::Rest);
            let parts = plot.pieces.iter().filter_map(|piece| ray.over_piece(piece, plot.origin((x, y))));
            for part in parts.filter(|part| part.end - part.start > 1e-6) {
                // On a stair, the straight line between two places runs under the higher.
                let [x, y, _] = ray.point(part.start.midpoint(part.end));
                let point = [x, y, origin[2].max(feet[2]) + 1e-3];
                names.extend(if self.world.is_solid(point) { Vec::new() } else { self.names_at(point) });
            }
            None::<()>
        });
        names
    }

    pub(super) fn fire_entries(&mut self, names: &[String]) {
        names.iter().for_each(|name| _ = self.fire(Occasion::Enter, name));
        if !self.wiring.inside.is_empty() && self.listens(Occasion::Stay) {
            self.wiring.inside.clone().iter().for_each(|name| _ = self.fire(Occasion::Stay, name));
        }
    }
}

/// Whether a trigger is for the player's use of what has been met.
fn is_used(trigger: &Trigger, met: &Met) -> bool {
    trigger.on == Occasion::Use
        && trigger.at == met.name
        && trigger.suits(false, met.sides)
        && trigger.reach.is_none_or(|reach| met.distance <= reach)
}
