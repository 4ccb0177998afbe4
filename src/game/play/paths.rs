//! The searches for ways that a level keeps, and when it forgets them.
//!
//! One search spreads from the player, and only as far as anyone has asked. All that is kept follows
//! from the level alone, so a loaded game finds the same ways as the one that was saved.

use std::collections::VecDeque;

use rustc_hash::{FxHashMap, FxHashSet};

use super::airways::Airways;
use super::lattice::{
    GRAIN, Ground, Lattice, MOST_NODES, Node, Search, Size, Stance, Way, can_pass, is_near, point, still_hold,
};
use super::vector::{self, Point};
use crate::grid::Area;
use crate::map::rules::Rules;
use crate::{Event, MoverKind, MoverState, Thing, World};

#[derive(Default)]
pub struct Paths {
    pub goal: Point,
    /// Ticks for which a push wall may yet change the cells.
    pub unsettled: u32,
    lattice: Lattice,
    searches: FxHashMap<Size, Search>,
    /// Those to other goals than the player, by the nodes nearest to them.
    errands: FxHashMap<(Size, Node), Search>,
    pub airways: Airways,
    /// The nodes that [`Paths::scout`] is to come to next, and those that it has been to.
    unscouted: Option<(VecDeque<Stance>, FxHashSet<Stance>)>,
}

impl Paths {
    pub fn lead_to(&mut self, goal: Point) {
        if vector::distance(goal, self.goal) > 0.5 {
            self.goal = goal;
            self.searches.clear();
        }
    }

    /// To be called when the level's solids have changed.
    pub fn forget(&mut self) {
        (self.lattice, self.searches, self.errands, self.airways, self.unscouted) = Default::default();
    }

    /// The same, if they have changed only in an area.
    pub fn forget_near(&mut self, area: Area) {
        self.lattice
            .0
            .retain(|&(size, [x, y, _]), _| !is_near(area, [x, y], f64::from(size.radius) / 1000.0));
        self.airways.forget_near(area);
        (self.searches, self.errands) = Default::default();
    }

    /// To be called when a solid thing has come or gone. No way depends on where a walker is.
    pub fn forget_thing(&mut self, thing: &Thing, rules: &Rules) {
        if rules.kinds.get(&thing.kind).is_none_or(|kind| kind.speed == 0.0) {
            self.forget_near(Area::around([thing.x, thing.y], thing.radius.max(thing.width() / 2.0)));
        }
    }

    /// Finds a few more links before they are needed, so that no tick has to find thousands. That changes no way.
    /// `seeds` gives the places to spread from, for each size, whenever it has to start afresh.
    pub fn scout(&mut self, ground: Ground, seeds: impl FnOnce() -> Vec<(Size, Point)>) {
        const NODES_A_TICK: usize = 24;
        let pending = self.unscouted.get_or_insert_with(|| {
            let nodes = |(size, feet): (Size, Point)| {
                ground.corners(size.coarse(), feet).into_iter().map(move |node| (size.coarse(), node))
            };
            (seeds().into_iter().flat_map(nodes).collect(), FxHashSet::default())
        });
        let ((frontier, seen), mut found) = (pending, 0);
        while found < NODES_A_TICK && seen.len() < 5 * MOST_NODES {
            let Some(key @ (size, node)) = frontier.pop_front() else { break };
            if seen.insert(key) {
                let known = self.lattice.0.entry(key).or_insert_with(|| ground.links(size, node));
                frontier.extend(known.0.iter().flatten().map(|&(next, _)| (size, next)));
                found += 1;
            }
        }
    }

    /// Keeps up with a tick's doors, push walls and moves.
    pub fn follow(&mut self, world: &World) {
        if world.terrain.machinery.pistons.iter().any(|piston| piston.heights != piston.earlier) {
            self.searches.retain(|_, search| still_hold(&search.stamps, world));
            self.errands.retain(|_, search| still_hold(&search.stamps, world));
            self.airways.follow_moves(world);
        }
        for event in world.events() {
            let &Event::Moved { mover, from, to } = event else { continue };
            self.searches.retain(|_, search| !search.is_beside);
            self.errands.retain(|_, search| !search.is_beside);
            match world.mover(mover) {
                Some(MoverState { kind: MoverKind::PushWall, .. }) => self.unsettled = 2,
                Some(MoverState { lock: Some(_), .. }) if from == 1.0 || to == 1.0 => {
                    (self.searches, self.errands) = Default::default();
                    self.airways.forget_searches();
                }
                _ => {}
            }
        }
        if self.unsettled > 0 {
            self.unsettled -= 1;
            self.forget();
        }
    }

    /// An enemy's way to the goal.
    pub fn way(&mut self, ground: Ground, size: Size, feet: Point) -> Option<Way> {
        if self.lattice.0.len() > 20 * MOST_NODES {
            self.lattice = Lattice::default();
        }
        let search =
            self.searches.entry(size.coarse()).or_insert_with(|| Search::new(ground, size, self.goal));
        search.way(ground, &mut self.lattice, (size, feet), f64::INFINITY, can_pass)
    }

    /// A creature's way from its feet to any point, of at most so many units.
    pub fn way_to(&mut self, ground: Ground, size: Size, [feet, goal]: [Point; 2], most: f64) -> Option<Way> {
        // A search costs memory even if it has reached nothing.
        let held = || self.errands.values().map(|search| search.reached.len() + 200).sum::<usize>();
        let node = [2.0 * goal[0], 2.0 * goal[1], GRAIN * goal[2]].map(|at| at.round() as i32);
        if !self.errands.contains_key(&(size.coarse(), node))
            && held().max(self.lattice.0.len()) > 20 * MOST_NODES
        {
            (self.errands, self.lattice) = Default::default();
        }
        let search = self
            .errands
            .entry((size.coarse(), node))
            .or_insert_with(|| Search::near(ground, size, point(node)));
        // A longer way may be known from another's asking, which a loaded game would not know.
        search.way(ground, &mut self.lattice, (size, feet), most, can_pass).filter(|way| way.length <= most)
    }

    /// Whether a sound gets from one point of the floors to another. `echo` keeps the search from the first.
    pub fn carries(
        &mut self,
        ground: Ground,
        echo: &mut Option<Search>,
        [from, to]: [Point; 2],
        reach: f64,
    ) -> bool {
        let search = echo.get_or_insert_with(|| Search::new(ground, Size::LEAST, from));
        search.way(ground, &mut self.lattice, (Size::LEAST, to), reach, |door| door.travel > 0.0).is_some()
    }
}
