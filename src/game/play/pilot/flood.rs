//! Where the pilot can walk or drop to as the level now stands, on a lattice of quarter units.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use crate::game::play::crossing::approaches;
use crate::game::play::lattice::Ground;
use crate::game::play::level::Level;
use crate::game::play::vector::{self, Point};
use crate::grid::Area;
use crate::map::trigger::{Action, Occasion};
use crate::math;
use crate::physics::Course;

/// x and y in quarters.
pub type Column = [i32; 2];
/// With the bits of the feet's height, which must be exact where there is just room to stand.
pub type Node = (Column, u64);
/// Where it leads, and what it costs.
type Step = (Node, u32);

const WAYS: [Column; 8] = [[1, 0], [0, 1], [-1, 0], [0, -1], [1, 1], [-1, 1], [-1, -1], [1, -1]];

pub fn column([x, y]: math::Point) -> Column {
    [x, y].map(|at| (4.0 * at).round() as i32)
}

pub fn point(([x, y], z): Node) -> Point {
    [f64::from(x) / 4.0, f64::from(y) / 4.0, f64::from_bits(z)]
}

fn node([x, y, z]: Point) -> Node {
    (column([x, y]), z.to_bits())
}

/// Where the player's feet come to rest after a stride of less than their width.
pub fn stride(level: &Level, from: Point, to @ [x, y]: math::Point) -> Option<Point> {
    let (world, body) = (&level.world, level.world.start_body().at(from));
    if let Some([floor, _]) = Course::open_ground(world, &body, to).filter(|[low, high]| low == high) {
        return Some([x, y, floor]);
    }
    let course = Course::new(world, &body, to, |thing| Ground { world, rules: &level.rules }.stays(thing));
    let body = body.at([from[0], from[1], course.stance(&body)?]);
    let fall = || course.stance(&body.at([x, y, body.z])).filter(|&z| z < body.z - body.step);
    Some([x, y, course.walk(&body, to).map(|(z, _)| z).or_else(fall)?])
}

/// The steps from each node with their costs, and the stamp that those hold for.
pub struct Links {
    known: FxHashMap<Node, (Vec<Step>, Option<u64>)>,
    /// The lines that would take the player elsewhere, each with the trigger that does.
    teleports: Vec<([math::Point; 2], usize)>,
}

impl Links {
    pub fn new(level: &Level) -> Self {
        let triggers = level.rules.triggers.iter().enumerate().filter(|(_, trigger)| {
            trigger.on == Occasion::Cross
                && trigger.actions.iter().any(|it| matches!(it, Action::Teleport { .. }))
        });
        let teleports = triggers.flat_map(|(number, trigger)| {
            let lines = level.world.shapes().iter().filter(|shape| shape.name() == trigger.at);
            lines.map(move |line| (line.edge(0), number))
        });
        Self { known: FxHashMap::default(), teleports: teleports.collect() }
    }

    fn from(&mut self, level: &Level, start: Node) -> &[Step] {
        let from @ [x, y, _] = point(start);
        let stamp =
            || level.world.terrain.stamp(Area::around([x, y], level.world.start_body().radius + 0.25));
        let find = || {
            let step = |[east, south]: Column| {
                let to = math::advanced([x, y], [east, south].map(f64::from), 0.25);
                let takes = |&(ends, number): &([math::Point; 2], usize)| {
                    let trigger = &level.rules.triggers[number];
                    trigger.repeat
                        && approaches(ends, [[x, y], to]).is_some_and(|it| trigger.suits(false, it))
                };
                let to = stride(level, from, to).filter(|_| !self.teleports.iter().any(takes))?;
                let length = if east * south == 0 { 5 } else { 7 };
                Some((node(to), if vector::damage_at(&level.world, to) > 0 { 12 * length } else { length }))
            };
            let mut steps: Vec<_> = WAYS.into_iter().filter_map(step).collect();
            // It keeps away from walls and brinks where it can.
            let is_tight =
                steps.len() < WAYS.len() || steps.iter().any(|&(to, _)| from[2] - point(to)[2] > 0.5);
            steps.iter_mut().for_each(|(_, cost)| *cost *= 1 + 2 * u32::from(is_tight));
            (steps, stamp())
        };
        let known = self.known.entry(start).or_insert_with(find);
        if known.1.is_some() && known.1 != stamp() {
            *known = find();
        }
        &known.0
    }
}

/// For each column that can be come to: the cheapest node there, what it costs, and the column before it.
pub struct Flood(FxHashMap<Column, (Node, u32, Option<Column>)>);

impl Flood {
    pub fn new(level: &Level, links: &mut Links) -> Self {
        let feet @ [x, y, _] = level.player.feet(&level.world);
        let corners = [[-1.0, -1.0], [1.0, -1.0], [-1.0, 1.0], [1.0, 1.0]].map(|way| {
            let [x, y, _] = point((column(math::advanced([x, y], way, 0.124)), 0));
            stride(level, feet, [x, y])
        });
        let first = |to: Point| Reverse(((20.0 * vector::distance(feet, to)) as u32, node(to), None));
        let (mut frontier, mut reached) =
            (corners.into_iter().flatten().map(first).collect::<BinaryHeap<_>>(), FxHashMap::default());
        while let Some(Reverse((cost, node, before))) = frontier.pop() {
            if let Entry::Vacant(entry) = reached.entry(node.0) {
                entry.insert((node, cost, before));
                let steps = links.from(level, node).iter().filter(|(next, _)| !reached.contains_key(&next.0));
                frontier.extend(steps.map(|&(next, more)| Reverse((cost + more, next, Some(node.0)))));
            }
        }
        Self(reached)
    }

    /// The feet at a column, and the cost of getting there.
    pub fn at(&self, column: Column) -> Option<(Point, u32)> {
        self.0.get(&column).map(|&(node, cost, _)| (point(node), cost))
    }

    /// The way to a column, from its end back to the player.
    pub fn way_back(&self, end: Column) -> Vec<Point> {
        std::iter::successors(Some(end), |column| self.0[column].2).map(|it| point(self.0[&it].0)).collect()
    }
}
