//! Finding the way out of a level with no route: by trying each line, lift and key, and minding what led where.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use super::Pilot;
use super::errands::{self, Deed, Errand};
use super::flood::{Column, Flood, Links};
use crate::game::play::input::{Button, Input};
use crate::game::play::level::{Level, Outcome};
use crate::game::play::vector::{self, Point};
use crate::map::trigger::Occasion;
use crate::math;

/// The errands that it sets out on before it gives up, and those that it spends on the way to any one.
const MOST_OUTINGS: usize = 1500;
const MOST_DETOURS: u32 = 12;

/// What it has learnt of an errand.
#[derive(Clone, Default)]
struct Lesson {
    /// The errands that could be come to just after it was last done.
    leads_to: Vec<usize>,
    /// How often it was done or given up, and how often the pilot has set out for it since.
    tries: u32,
    detours: u32,
}

type Stands = BTreeMap<usize, (u32, Column, math::Point)>;

/// The errand that is most worth doing, and that to do first on the way to it.
fn choose(level: &Level, errands: &[Errand], lessons: &[Lesson], stands: &Stands) -> Option<[usize; 2]> {
    /// As much as a walk of 10 units.
    const HOP: u32 = 200;
    let mut frontier: BinaryHeap<_> =
        stands.iter().map(|(&number, stand)| Reverse((stand.0, number, number))).collect();
    let (mut seen, mut found) = (vec![false; errands.len()], Vec::new());
    while let Some(Reverse((cost, number, first))) = frontier.pop() {
        let (errand, lesson) = (&errands[number], &lessons[number]);
        if !std::mem::replace(&mut seen[number], true) && errand.is_ready(level) {
            found.push((lesson.tries, Reverse(errand.urgency(level)), cost, [number, first]));
            let onward = cost + HOP * (1 + lesson.tries);
            frontier.extend(lesson.leads_to.iter().map(|&next| Reverse((onward, next, first))));
        }
    }
    found.into_iter().min().map(|(.., pair)| pair)
}

impl Pilot<'_> {
    /// Says whether it has left the level by an exit.
    pub(super) fn explore(&mut self) -> bool {
        let (mut errands, mut links) = (errands::of_shapes(&self.run.level), Links::new(&self.run.level));
        let (mut lessons, mut last) = (Vec::new(), None::<usize>);
        self.run.finished = None;
        for _ in 0..MOST_OUTINGS {
            let level = &self.run.level;
            if self.run.finished.is_some() || level.outcome != Outcome::Playing {
                break;
            }
            errands::add_pickups(level, &mut errands);
            lessons.resize(errands.len(), Lesson::default());
            let flood = Flood::new(level, &mut links);
            let stands = errands
                .iter()
                .enumerate()
                .filter_map(|(number, it)| Some((number, it.stand(level, &flood)?)));
            let stands: Stands = stands.collect();
            last.take()
                .into_iter()
                .for_each(|done| lessons[done].leads_to = stands.keys().copied().collect());
            let Some([goal, first]) = choose(level, &errands, &lessons, &stands) else {
                self.rest(60, |_| false);
                continue;
            };
            let (_, column, aim) = stands[&first];
            let is_there = self.follow(flood.way_back(column));
            if is_there {
                let began = self.inputs.len();
                self.carry_out(errands[first].deed, aim);
                last = Some(first).filter(|_| self.fought < began);
            }
            lessons[goal].detours += 1;
            let given_up = Some(goal).filter(|&goal| lessons[goal].detours > MOST_DETOURS);
            for number in last.into_iter().chain(given_up) {
                (lessons[number].tries, lessons[number].detours) = (lessons[number].tries + 1, 0);
            }
        }
        self.run.finished.is_some()
    }

    fn feet(&self) -> Point {
        self.run.level.player.feet(&self.run.level.world)
    }

    fn velocity(&self) -> Point {
        self.run.level.world.body(self.run.level.player.body).unwrap().velocity
    }

    /// The keys that bring its velocity nearest to so many units a second towards a point.
    fn thrust(&self, input: Input, to: Point, speed: f64) -> Input {
        let wish = vector::ahead(vector::bearing(self.feet(), to)).map(|part| part * speed);
        let lack = vector::advanced(wish, self.velocity(), -1.0);
        match vector::level_distance([0.0; 3], lack) {
            ..0.15 => input,
            ..1.0 => self.pushing(input, vector::bearing([0.0; 3], lack)),
            _ => self.pushing(input.with(Button::Run), vector::bearing([0.0; 3], lack)),
        }
    }

    /// Goes along a way, which is given from its end. It gives up once it is stuck, off the way, or out of a fight.
    fn follow(&mut self, mut way: Vec<Point>) -> bool {
        let (began, mut progressed, mut is_there) = (self.inputs.len(), self.inputs.len(), false);
        self.until(|pilot| {
            let (feet, now) = (pilot.feet(), pilot.inputs.len());
            let away = |to: &Point| vector::level_distance(feet, *to);
            while way.len() > 1 && away(&way[way.len() - 2]) < away(&way[way.len() - 1]).max(0.2) {
                (_, progressed) = (way.pop(), now);
            }
            let [x, y, _] = *way.last()?;
            is_there = way.len() == 1 && away(&way[0]) < 0.06 && (way[0][2] - feet[2]).abs() < 0.5;
            let is_lost = now > progressed + 60 || away(&[x, y, 0.0]) > 0.8;
            if pilot.run.finished.is_some() || (is_there || is_lost) && now > pilot.fought + 1 && now > began
            {
                return None;
            }
            // The furthest point to which the way runs straight.
            let is_straight = |&end: &usize| {
                let line = [[feet[0], feet[1]], [way[end][0], way[end][1]]];
                way[end..]
                    .iter()
                    .all(|&[x, y, _]| math::length([[x, y], math::nearest_on(line, [x, y])]) < 0.13)
            };
            let ends = (0..way.len()).rev().skip(1).take(12).take_while(is_straight);
            // Caught on a corner, it goes back to the middle of the way and tries again.
            let is_caught = (now - progressed) / 12 % 2 == 1;
            let next = way[ends.last().filter(|_| !is_caught).unwrap_or(way.len() - 1)];
            let (input, _) = if away(&next) > 0.3 { pilot.face(next) } else { Default::default() };
            Some(pilot.thrust(input, next, (5.0 * away(&next) + 0.2).min(8.0)))
        });
        is_there
    }

    /// Stands still for up to so many ticks, or until it `is_over`.
    fn rest(&mut self, most: usize, mut is_over: impl FnMut(&Self) -> bool) {
        let end = self.inputs.len() + most;
        self.until(|pilot| {
            let goes_on = pilot.inputs.len() < end && pilot.run.finished.is_none() && !is_over(pilot);
            goes_on.then(|| pilot.thrust(Input::default(), pilot.feet(), 0.0))
        });
    }

    fn carry_out(&mut self, deed: Deed, [x, y]: math::Point) {
        let moving = |pilot: &Self| -> Vec<bool> {
            let pistons = &pilot.run.level.world.terrain.machinery.pistons;
            pistons.iter().map(|piston| piston.drives.iter().any(Option::is_some)).collect()
        };
        let is_still = |pilot: &Self| vector::distance([0.0; 3], pilot.velocity()) < 0.2;
        let (start, mut before, end) = (self.feet(), moving(self), self.inputs.len() + 30);
        match deed {
            Deed::Fire(Occasion::Cross, _) | Deed::Take(_) => {
                self.until(|pilot| {
                    let left = vector::level_distance(pilot.feet(), [x, y, 0.0]);
                    let goes_on = (0.05..1.0).contains(&left) && pilot.inputs.len() < end;
                    goes_on.then(|| pilot.thrust(Input::default(), [x, y, 0.0], 1.5))
                });
            }
            Deed::Fire(on, number) => {
                // Using a door that is open would shut it.
                let group = self.run.level.rules.triggers[number].group.clone();
                self.rest(600, |pilot| is_still(pilot) && !pilot.run.level.is_busy(&group));
                before = moving(self);
                self.press([x, y, 0.0], if on == Occasion::Shoot { Button::Fire } else { Button::Use });
            }
            Deed::Ride if self.run.level.wiring.running.is_empty() => {}
            Deed::Ride => self.rest(240, |pilot| (pilot.feet()[2] - start[2]).abs() > 0.05),
        }
        self.rest(if matches!(deed, Deed::Fire(Occasion::Shoot, _)) { 20 } else { 2 }, |_| false);
        let has_settled = |pilot: &Self| moving(pilot).iter().zip(&before).all(|(now, then)| !now || *then);
        self.rest(900, |pilot| has_settled(pilot) && is_still(pilot));
    }
}
