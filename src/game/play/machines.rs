//! Moves and fades: starting them, waiting for them, and what they do to those in the level.

use super::actor::State;
use super::fade::Fade;
use super::level::{Level, Running};
use super::vector::{self, Point, ticks};
use super::wounds::Blame;
use crate::map::trigger::Action;
use crate::{Target, grid, math};

/// In units a second.
const USUAL_SPEED: f64 = 1.0;
/// One who is being crushed cries out once in so many ticks.
const CRY_TICKS: u32 = 24;
/// A fade takes a step once in so many ticks.
const FADE_TICKS: u32 = 3;

impl Level {
    /// Starts a `move`, and gives what that counts as among a tick's actions.
    pub(super) fn start_move(&mut self, action: &Action) -> usize {
        let (Some((name, route)), Action::Move { speed, crush, sound, quiet, .. }) = (action.route(), action)
        else {
            return 0;
        };
        let started = self.world.start_move(name, route, (speed.unwrap_or(USUAL_SPEED), crush.unwrap_or(0)));
        match (self.nearest_of(&started).filter(|_| *quiet != Some(true)), sound) {
            (None, _) => {}
            (place, None) => self.cue_own("lift", place),
            (place, sound) => self.cue(sound.as_ref(), place),
        }
        started.iter().map(|&it| self.world.terrain.machinery.housings[it].cells.len()).sum::<usize>() / 256
    }

    /// Where some pistons are nearest to the player.
    fn nearest_of(&self, pistons: &[usize]) -> Option<Point> {
        let (machinery, ear) = (&self.world.terrain.machinery, self.eye());
        let places = pistons.iter().flat_map(|&number| {
            let ([bottom, top], cells) =
                (machinery.pistons[number].heights, &machinery.housings[number].cells);
            let z = ear[2].min(top.into()).max(bottom.into());
            cells
                .iter()
                .map(move |&cell| math::add(grid::corner(cell), [0.5; 2]))
                .map(move |[x, y]| [x, y, z])
        });
        places.min_by(|&one, &other| vector::distance(one, ear).total_cmp(&vector::distance(other, ear)))
    }

    /// Says whether a list must go on waiting for a name. The move of that name that it made last may bounce, or
    /// be heard to end.
    pub(super) fn waits_for(&mut self, name: &str, actions: &[Action], running: &mut Running) -> bool {
        let is_own = |action: &&Action| action.aims().is_some_and(|(own, _)| own == name);
        let (is_moving, machinery) = (self.is_moving(name), &self.world.terrain.machinery);
        if let Some(Action::Move { bounce, end_sound, .. }) = actions[..running.action].iter().rfind(is_own) {
            let has_waited = std::mem::replace(&mut running.done, 1) > 0;
            if !is_moving && has_waited && end_sound.is_some() {
                let place = self.nearest_of(machinery.named(name));
                self.cue(end_sound.as_ref(), place);
            } else if is_moving
                && *bounce == Some(true)
                && machinery.named(name).iter().any(|piston| machinery.stalled.contains(piston))
            {
                (running.action, running.done) = (0, 0);
            }
        }
        is_moving
    }

    /// Has the running list of a group start over if it has made its move with `bounce`. If not, and it `may_hurry`,
    /// it goes straight on to that move.
    pub(super) fn turn_round(&mut self, group: &str, may_hurry: bool) {
        let triggers = &self.rules.triggers;
        for running in self.wiring.running.iter_mut().filter(|it| triggers[it.trigger].group == group) {
            let bounces = |action: &Action| matches!(action, Action::Move { bounce: Some(true), .. });
            let Some(turn) = triggers[running.trigger].actions.iter().position(bounces) else { continue };
            if running.action > turn || may_hurry {
                running.action = if running.action > turn { 0 } else { turn };
                (running.done, running.from, running.is_asking) = (0, self.ticks, false);
            }
        }
    }

    pub(super) fn start_fade(&mut self, name: &str, light: f64, seconds: Option<f64>) {
        self.wiring.fades.retain(|fade| fade.name != name);
        match ticks(seconds.unwrap_or(0.0)) {
            0 => self.world.fade_named(name, light, 1.0),
            length => {
                let (since, until) = (self.ticks, self.ticks.saturating_add(length));
                self.wiring.fades.push(Fade { name: name.into(), light, since, until });
            }
        }
    }

    pub(super) fn is_moving(&self, name: &str) -> bool {
        self.world.is_moving(name) || self.wiring.fades.iter().any(|fade| fade.name == name)
    }

    pub(super) fn stop(&mut self, name: &str) {
        self.world.stop_moves(name);
        self.wiring.fades.retain(|fade| fade.name != name);
        let is_for_it = |action: &Action| matches!(action, Action::Await(own) if own == name);
        for running in &mut self.wiring.running {
            let trigger = &self.rules.triggers[running.trigger];
            let actions = &trigger.actions;
            // One that is about to start over is only between two waits. One of a group would hold that up.
            let is_between = (running.action == 0 && running.has_looped || !trigger.group.is_empty())
                && actions.iter().any(is_for_it);
            if is_between || actions.get(running.action).is_some_and(is_for_it) && running.from <= self.ticks
            {
                running.action = actions.len();
            }
        }
    }

    /// The world's tick, and what follows from its moves and its conveyors.
    pub(super) fn move_world(&mut self) {
        let has_moves = self.world.has_moves();
        let sleepers = if has_moves { self.sleepers() } else { Vec::new() };
        let upshot = self.world.tick_among(&sleepers);
        if upshot.has_moved_solids {
            self.paths.forget();
        }
        if has_moves || self.world.terrain.has_conveyors() {
            self.follow_sleepers();
            for corpse in self.actors.iter_mut().filter(|actor| actor.state == State::Dead) {
                corpse.was[2] = self.world.terrain.carried(corpse.was);
                corpse.was = self.world.conveyed(corpse.was, corpse.thing.radius, None).unwrap_or(corpse.was);
            }
        }
        upshot.crushes.into_iter().for_each(|(target, rate)| self.crush(target, rate));
        self.fade();
    }

    /// Takes a tick's share of so much health a second.
    fn crush(&mut self, target: Target, rate: u32) {
        let dealt_by = |tick: u32| u64::from(rate) * u64::from(tick) / 60;
        let (damage, heard) = ((dealt_by(self.ticks) - dealt_by(self.ticks - 1)) as u32, self.cues.len());
        // Hits come far oftener than cries should, so only the first of each while is heard.
        let mut is_heard = dealt_by(self.ticks - 1) == dealt_by((self.ticks - 1) / CRY_TICKS * CRY_TICKS);
        if target == Target::Body(self.player.body) {
            self.hurt(damage);
        } else if let Some(number) =
            self.actors.iter().position(|it| damage > 0 && it.target() == Some(target))
        {
            self.wound(number, damage, Blame::Nobody);
            is_heard |= self.actors[number].state == State::Dead;
        }
        if !is_heard {
            self.cues.truncate(heard);
        }
    }

    fn fade(&mut self) {
        let now = self.ticks;
        for fade in &mut self.wiring.fades {
            let passed = now.saturating_sub(fade.since);
            if passed >= FADE_TICKS || now >= fade.until {
                let share = f64::from(passed) / f64::from(fade.until.saturating_sub(fade.since).max(1));
                self.world.fade_named(&fade.name, math::tame(fade.light, 0.0, 0.0..=1.0), share.min(1.0));
                fade.since = now;
            }
        }
        self.wiring.fades.retain(|fade| now < fade.until);
    }
}
