//! What triggers do.

use std::collections::BTreeSet;

use super::actor::State;
use super::level::{Level, Running};
use super::questions::end_of_choices;
use super::vector::{self, Point, ticks};
use crate::map::trigger::{Action, Occasion};
use crate::world::pose::Pose;
use crate::world::solid::{Role, Solid};
use crate::{Cell, CellKey, Error, ErrorKind, MoverKind, Order, ThingId};

/// The actions, and the places that they work on, that one tick has time for.
const BUDGET: usize = 1024;
/// The ticks between two tries of an action that has no room.
const RETRY_TICKS: u32 = 15;
/// The spawned things that may be about at once. A kind that is spawned at its own name doubles each time.
const MOST_SPAWNED: usize = 4096;
/// Those of them that may walk. In a heap, each jostles all the others.
const MOST_WALKERS: usize = 512;

/// A cell, with its storey's base.
type StoreyCell = (Option<f64>, (i32, i32));

impl Level {
    /// Sets off what waits for the level's start.
    pub fn begin(&mut self) {
        self.park_lifts();
        self.note_entries(None);
        self.fire(Occasion::Start, "");
        self.run_actions();
    }

    /// A lift that a trigger opens waits for it, unless its map says that it works by hand too.
    fn park_lifts(&mut self) {
        let actions = self.rules.triggers.iter().flat_map(|trigger| &trigger.actions);
        let opened = actions
            .filter_map(|action| if let Action::Open(name) = action { Some(name.as_str()) } else { None });
        let opened: BTreeSet<_> = opened.filter(|_| self.edition().lifts_wait_for_triggers()).collect();
        for id in self.world.movers_where(|mover| {
            mover.kind == MoverKind::Lift && mover.by_hand.is_none() && opened.contains(mover.name)
        }) {
            self.world.operate(id, Order::Close);
        }
    }

    /// Goes on with each trigger until it ends or waits, or the tick's time is spent.
    pub(super) fn run_actions(&mut self) {
        let (rules, mut budget) = (self.rules.clone(), BUDGET);
        for _ in 0..self.wiring.running.len() {
            let Some(mut running) = self.wiring.running.pop_front() else { break };
            let actions = &rules.triggers[running.trigger].actions;
            while let Some(action) =
                actions.get(running.action).filter(|_| running.from <= self.ticks && budget > 0)
            {
                // Waiting takes none of the tick's time.
                match action {
                    Action::Await(name) if self.waits_for(name, actions, &mut running) => break,
                    Action::Ask(_) if running.is_asking => break,
                    _ => budget -= 1,
                }
                if self.perform(action, &mut running, &mut budget) {
                    (running.action, running.done) = (running.action + 1, 0);
                }
            }
            self.wiring.running.extend((running.action < actions.len()).then_some(running));
        }
    }

    /// Says whether the action is finished.
    fn perform(&mut self, action: &Action, running: &mut Running, budget: &mut usize) -> bool {
        match action {
            Action::Open(name) | Action::Close(name) => {
                let (opens, feet) = (matches!(action, Action::Open(_)), self.player.feet(&self.world));
                let movers = self.world.movers_named(name);
                *budget = budget.saturating_sub(movers.len() + self.search_cost());
                for id in movers {
                    let away =
                        self.world.mover(id).map_or(0.0, |mover| vector::bearing(feet, mover.position));
                    let _ = self.world.operate(id, if opens { Order::Open } else { Order::Close })
                        || opens && self.world.operate(id, Order::Push(away));
                }
            }
            Action::Set(name, keys) => return self.set(name, keys, running, budget),
            Action::Spawn { kind, at } => return self.spawn_at(kind, at, running, budget),
            Action::Remove(name) => {
                *budget = budget.saturating_sub(self.search_cost());
                self.remove(name);
            }
            Action::Teleport { to, heading } => {
                *budget = budget.saturating_sub(self.search_cost());
                self.send(running, to, *heading);
            }
            Action::Paint { name, front, back } => {
                *budget = budget.saturating_sub(self.search_cost());
                if let Err(cause) = self.world.paint_named(name, [front.as_deref(), back.as_deref()]) {
                    self.tell_of_refusal("paint", name, &cause);
                }
                self.forget_disturbed_ways();
            }
            Action::Give(items) => self.transfer(items, true),
            Action::Take(items) => self.transfer(items, false),
            Action::Say(text) => {
                self.said.push(text.clone());
                self.announce(text.clone());
            }
            Action::Sound(sound) => self.cue(sound.as_ref(), None),
            Action::Sky(sky) => self.world.set_sky(*sky.clone()),
            Action::Wait(seconds) => running.from = self.ticks.saturating_add(ticks(*seconds)),
            Action::Move { .. } => *budget = budget.saturating_sub(self.start_move(action)),
            Action::Fade { name, light, seconds } => {
                *budget = budget.saturating_sub(self.search_cost());
                self.start_fade(name, *light, *seconds);
            }
            Action::Stop(name) => self.stop(name),
            Action::Await(_) | Action::Asked => {}
            Action::Ask(_) => {
                (running.is_asking, running.from) = (true, self.ticks);
                return false;
            }
            Action::Choice(_) => {
                running.action =
                    end_of_choices(&self.rules.triggers[running.trigger].actions, running.action);
            }
            Action::Again => {
                (running.action, running.from, running.has_looped) = (0, self.ticks + 1, true);
                return false;
            }
            // Of the ways out that one tick takes, the first that names its level counts.
            Action::Exit(level) => self.exit = Some(self.exit.take().flatten().or(level.clone())),
            // No level's entry is empty, and an exit that leads to no level wins.
            Action::Win => self.exit = Some(Some(String::new())),
        }
        true
    }

    /// How many more things of a kind may be spawned.
    pub(super) fn room_for(&mut self, kind: &str) -> usize {
        let (world, spawned) = (&self.world, &mut self.wiring.spawned);
        // The dead have no kind.
        spawned.retain(|&id| world.thing(id).is_some_and(|thing| !thing.kind.is_empty()));
        let walks = |kind: &str| self.rules.kinds.get(kind).is_some_and(|kind| kind.speed > 0.0);
        let walkers = spawned.iter().filter_map(|&id| world.thing(id)).filter(|it| walks(&it.kind)).count();
        let room = MOST_SPAWNED.saturating_sub(spawned.len());
        if walks(kind) { room.min(MOST_WALKERS.saturating_sub(walkers)) } else { room }
    }

    /// What looking for a name counts as.
    pub(crate) fn search_cost(&self) -> usize {
        (self.world.width() * self.world.height() + 16 * self.world.things.all.len()) / 8192
    }

    pub(crate) fn cells_named(&self, name: &str) -> Vec<StoreyCell> {
        self.world
            .grids()
            .flat_map(|(base, cells)| cells.named(name).map(move |(at, _)| (base, at)))
            .collect()
    }

    /// Where one would stand at each thing, shape, cell and light of a name. A point that is `for_a_body`
    /// is at the foot of a wall, unless the map has stood a thing on that.
    pub(super) fn points_named(&self, name: &str, for_a_body: bool) -> Vec<Point> {
        let world = &self.world;
        let foot = |point, is_sunk: &dyn Fn(&Cell) -> bool| {
            if for_a_body { self.indoors(point, is_sunk) } else { point }
        };
        let is_built = |cell: &Cell| {
            let mut actions = self.rules.triggers.iter().flat_map(|trigger| &trigger.actions);
            let builds = |keys: &[CellKey]| keys.iter().any(|key| matches!(key, CellKey::Wall(Some(_))));
            actions
                .any(|action| matches!(action, Action::Set(own, keys) if *own == cell.name && builds(keys)))
        };
        let floor = |[x, y]: [f64; 2], base: Option<f64>| {
            let own = base.and_then(|base| world.cell_at(x, y, base)).filter(|_| base.is_some());
            let height = own.and_then(|(base, cell)| {
                world.rest_height(x, y, base? + cell.floor_height.max(cell.lift.unwrap_or(0.0)))
            });
            let solids = &world.terrain.spot([x, y], Pose::Now).stack.solids;
            let is_own =
                |it: &&Solid| it.role == Role::Floor && world.terrain.blueprint.base(it.storey) == base;
            let moved = solids.iter().filter(|solid| solid.can_move()).find(is_own);
            let height = moved.map(|floor| floor.upside(Pose::Now).at([x, y])).or(height);
            foot([x, y, height.or(base).or(world.ground(x, y)).unwrap_or(0.0)], &|_| true)
        };
        let things = world
            .things()
            .filter(|(_, thing)| thing.name == name)
            .filter_map(|(id, _)| Some(vector::base(world, &*self.placed(id)?)))
            .map(|point| foot(point, &is_built));
        let shapes = world
            .shapes()
            .iter()
            .filter(|shape| shape.name() == name)
            .map(|shape| floor(shape.middle(), shape.base));
        let cells = self
            .cells_named(name)
            .into_iter()
            .map(|(base, (x, y))| floor([x, y].map(|at| f64::from(at) + 0.5), base));
        let lights = world.lights().filter(|(_, light)| light.name.as_str() == name);
        let lights = lights.map(|(_, it)| {
            it.z.and_then(|z| Some([it.x, it.y, world.rest_height(it.x, it.y, z)?]))
                .unwrap_or(floor([it.x, it.y], None))
        });
        things.chain(shapes).chain(cells).chain(lights).collect()
    }

    /// A change that would break a rule of the map format is left out, with a message. One that
    /// would leave somebody with no room waits.
    fn set(&mut self, name: &str, keys: &[CellKey], running: &mut Running, budget: &mut usize) -> bool {
        if keys.iter().any(|key| matches!(key, CellKey::Light(_))) {
            self.wiring.fades.retain(|fade| fade.name != name);
        }
        if !self.edition().sets_at_once() {
            self.paths.forget();
            return self.set_in_turns(name, keys, &mut running.done, budget);
        }
        let sleepers = self.sleepers();
        let cost = self.world.set_named(name, keys, &sleepers);
        self.forget_disturbed_ways();
        *budget = budget.saturating_sub(cost.as_ref().unwrap_or(&0) + self.search_cost());
        match cost {
            Ok(_) => self.follow_sleepers(),
            Err(cause) if cause.kind() == ErrorKind::NoRoom => return self.wait_for_room(running),
            Err(cause) => self.tell_of_refusal("set", name, &cause),
        }
        true
    }

    fn forget_disturbed_ways(&mut self) {
        let Some(area) = self.world.disturbed.take() else { return };
        // A wide thing that stands there may have risen or sunk.
        let widest = self.world.things().filter(|(_, it)| it.solid).map(|(_, it)| it.radius.max(it.width()));
        self.paths.forget_near(area.grown(widest.fold(0.0, f64::max).ceil() as i32));
    }

    /// Has an action tried again in a while, and says that it is not finished.
    fn wait_for_room(&self, running: &mut Running) -> bool {
        running.from = self.ticks.saturating_add(RETRY_TICKS);
        false
    }

    /// Goes on from the first of the places that has had no thing yet.
    fn spawn_at(&mut self, kind: &str, at: &str, running: &mut Running, budget: &mut usize) -> bool {
        let walks = self.rules.kinds.get(kind).is_some_and(|kind| kind.speed > 0.0);
        let places = self.points_named(at, walks);
        *budget = budget.saturating_sub(places.len() + self.search_cost());
        let room = self.room_for(kind);
        if places.len() > running.done + room && self.edition().tells_of_limits() {
            let limit = format!("a level holds {MOST_SPAWNED} spawned things, and {MOST_WALKERS} that walk");
            self.tell_of_refusal("spawn", kind, &Error::too_large(limit));
        }
        for place in places.into_iter().skip(running.done).take(room) {
            let Some(id) = self.spawn(kind, place) else { break };
            if !self.admit(id) {
                self.withdraw(id);
                return self.wait_for_room(running);
            }
            self.wiring.spawned.push(id);
            running.done += 1;
        }
        true
    }

    fn tell_of_refusal(&mut self, verb: &str, name: &str, cause: &Error) {
        self.tell_once(format!(
            "A `{verb}` of {} is left out: {}",
            crate::error::quote(name),
            cause.summary()
        ));
    }

    /// What goes on happening stays on the screen, and is one message.
    pub(super) fn tell_once(&mut self, news: String) {
        if !self.notices.iter().any(|(old, until)| *old == news && *until > self.ticks) {
            self.said.push(news.clone());
        }
        self.announce(news);
    }

    fn remove(&mut self, name: &str) {
        let things: Vec<_> =
            self.world.things().filter(|(_, thing)| thing.name == name).map(|(id, _)| id).collect();
        things.into_iter().for_each(|id| self.remove_thing(id));
        let lights: Vec<_> =
            self.world.lights().filter(|(_, light)| light.name.as_str() == name).map(|(id, _)| id).collect();
        lights.into_iter().for_each(|id| _ = self.world.remove_light(id));
        if self.rules.sounds.iter().any(|sound| sound.name == name)
            && !self.silenced.iter().any(|old| old == name)
        {
            self.silenced.push(name.into());
        }
    }

    /// Takes back the thing that was spawned last, as if it had never been.
    pub(super) fn withdraw(&mut self, id: ThingId) {
        self.actors.pop_if(|actor| actor.id == id).and_then(|actor| self.world.remove_body(actor.body?));
        self.remove_thing(id);
    }

    /// The dead still count among the kills.
    pub(super) fn remove_thing(&mut self, id: ThingId) {
        let Some(thing) = self.world.remove_thing(id) else { return };
        if thing.solid {
            self.paths.forget_thing(&thing, &self.rules);
        }
        let mut was_alive = false;
        if super::actor::Role::of(&thing.kind, &self.rules).is_some() {
            for actor in self.actors.extract_if(.., |actor| actor.id == id && actor.state != State::Dead) {
                actor.body.map(|body| self.world.remove_body(body));
                was_alive = actor.health.is_some();
            }
        }
        if was_alive && self.edition().removal_is_death() {
            self.mourn(&thing.name);
        }
        if !thing.name.is_empty() {
            self.wiring.named.retain(|&named| named != id);
        }
    }
}
