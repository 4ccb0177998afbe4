//! Finding ways through the air, on the same `lattice` of half units as those on foot.
//!
//! Over each point of the lattice a flyer has a few *airs*, one above another. As with the ways on foot, all that is
//! kept follows from the level alone.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::lattice::{Ground, LOOK_AHEAD, MOST_NODES, Stamps, Way, can_pass, is_near, still_hold};
use super::vector::{self, Point};
use crate::grid::Area;
use crate::physics::obstacles::{self, Bounds, Footing, Obstacle, SKIN};
use crate::sorting::Arrange;
use crate::world::pose::Pose;
use crate::{Body, MoverId, Thing, World};

/// How far it likes its feet to be above its goal, and above whatever is under it, in units.
pub const HOVER: f64 = 0.35;
/// With a waypoint further above or below it than this, it rises or sinks before it flies on.
pub const STEEP: f64 = HOVER + 0.05;
/// It goes over a wall, a roof or a thing only if that is no more than this above its goal, so a maze still holds it.
const HURDLE: f64 = 0.85;
/// In units: how far a straight flight is tried, and how far short of its goal that may stop.
const FURTHEST: f64 = 10.0;
const SHORT: f64 = 0.7;

/// The heights between which a flyer's feet may be, all the way between two points.
#[derive(Clone, Copy)]
struct Air {
    low: f64,
    high: f64,
    is_over_floor: bool,
    door: Option<MoverId>,
}

/// x and y in halves, and the place of an air from the lowest.
type Node = (i32, i32, usize);
type Link = Option<(Node, Option<MoverId>)>;
/// They come with the stamp that they hold for, if something near can move.
type Links = (Vec<(Node, Air)>, Option<u64>);
/// The bits of a radius and a height.
type Size = [u64; 2];

struct Search {
    /// For each node so far: the steps to the goal, and the first of them with its door.
    reached: FxHashMap<Node, (u32, Link)>,
    frontier: VecDeque<Node>,
    stamps: Stamps,
}

#[derive(Default)]
pub struct Airways {
    /// The neighbours of each node, each with the air that leads to it.
    links: FxHashMap<(Size, Node), Links>,
    /// By their goals, in eighths of a unit.
    searches: FxHashMap<(Size, [i32; 3]), Search>,
}

impl Air {
    fn meets(&self, other: &Self) -> bool {
        self.low <= other.high + SKIN && other.low <= self.high + SKIN
    }

    /// How far a height is outside it.
    fn distance(&self, z: f64) -> f64 {
        (self.low - z).max(z - self.high).max(0.0)
    }

    fn leads_to(&self, goal: Point) -> bool {
        self.is_over_floor || self.low <= goal[2] + HURDLE
    }

    /// The height in it that is nearest to a wish, and clear of what is under it.
    fn altitude(&self, wish: f64) -> f64 {
        let margin = HOVER.min((self.high - self.low) / 2.0);
        wish.min(self.high - margin.min(0.05)).max(self.low + margin)
    }

    /// The height of a waypoint in it, for feet at `z`. If those are in it already, they can fly on as they climb.
    fn waypoint(&self, z: f64, goal: Point) -> f64 {
        let altitude = self.altitude(goal[2] + HOVER);
        if self.distance(z) < 0.01 { altitude.clamp(z - HOVER, z + HOVER) } else { altitude }
    }
}

/// The airs of a body over the box round two points, from the lowest. Doors count as open.
fn airs(world: &World, stays: impl Fn(&Thing) -> bool, body: &Body, [from, to]: [Point; 2]) -> Vec<Air> {
    let [from, to] = [from, to].map(|[x, y, _]| [x, y]);
    let corner = |pick: fn(f64, f64) -> f64, out: f64| {
        [pick(from[0], to[0]) + out * body.radius, pick(from[1], to[1]) + out * body.radius, out * 1e9]
    };
    let shaft = Bounds { min: corner(f64::min, -1.0), max: corner(f64::max, 1.0) };
    let area = Area::around(from, body.radius).with(Area::around(to, body.radius));
    let (mut solids, mut doors) = (Vec::new(), Vec::new());
    for cell in area.cells() {
        obstacles::of_cell(&world.terrain, cell, Pose::Rest, |obstacle, leaf| match leaf {
            _ if !obstacle.overlaps(&shaft) => {}
            Some(leaf) if leaf.is_door => doors.push((obstacle.bounds, MoverId(leaf.mover(cell)))),
            _ => solids.push(obstacle),
        });
    }
    let things = world.things.obstacles(area).filter(|(_, thing)| stays(thing));
    let things = things.map(|(key, thing)| Obstacle::of_thing(key, thing, &world.terrain));
    solids.extend(things.filter(|thing| thing.overlaps(&shaft)));
    solids.arrange_by(|one, other| one.bounds.min[2].total_cmp(&other.bounds.min[2]));
    let (mut airs, mut under) = (Vec::new(), (f64::NEG_INFINITY, Footing::Roof));
    let spans = solids.iter().map(|it| (it.bounds.min[2], (it.bounds.max[2], it.footing)));
    for (bottom, top) in spans.chain([(f64::INFINITY, under)]) {
        let (low, is_over_floor) = (under.0, under.1 == Footing::Floor);
        if low.is_finite() && low + body.height <= bottom + SKIN {
            let door = doors.iter().find(|(door, _)| door.min[2] < bottom && low < door.max[2]);
            airs.push(Air {
                low,
                high: (bottom - body.height).max(low),
                is_over_floor,
                door: door.map(|it| it.1),
            });
        }
        under = if top > under { top } else { under };
    }
    airs
}

/// The one of some airs that holds a height, or is nearest to it.
fn nearest(airs: Vec<Air>, z: f64) -> Option<Air> {
    airs.into_iter().min_by(|one, other| one.distance(z).total_cmp(&other.distance(z)))
}

/// The height at which a body hovers where it is, as near as may be to a wish.
pub fn aloft(world: &World, body: &Body, wish: f64) -> f64 {
    let air = nearest(airs(world, |_| false, body, [vector::feet(body); 2]), body.z);
    air.filter(|air| air.distance(body.z) < body.height).map_or(body.z, |air| air.altitude(wish))
}

/// Whether a body can fly straight to a point without rising or sinking, and past no door.
pub fn is_open(ground: Ground, body: &Body, to: Point) -> bool {
    let airs = Flyer { ground, body }.airs([vector::feet(body), to]);
    airs.iter().any(|air| air.distance(body.z) < 1e-3 && air.door.is_none())
}

/// The way to a goal, if a body can fly straight towards it, only rising and sinking.
pub fn straight(ground: Ground, body: &Body, goal: Point) -> Option<Way> {
    let (flyer, feet) = (Flyer { ground, body }, vector::feet(body));
    let (length, direction) =
        (vector::level_distance(feet, goal), vector::direction(feet, [goal[0], goal[1], body.z]));
    let along = |distance: f64| vector::advanced(feet, direction, distance);
    let (own, reach) = (flyer.own_air()?, (length - SHORT).clamp(length.min(0.3), FURTHEST));
    let is_fit = |air: &Air| air.leads_to(goal) || air.low <= own.low;
    let is_unbarred = |air: &Air| air.door.is_none_or(|door| ground.world.mover(door).is_some_and(can_pass));
    let onward = |last: Air, ends: [Point; 2]| {
        let mut airs = flyer.airs(ends);
        airs.retain(|air| air.meets(&last) && is_fit(air) && is_unbarred(air));
        nearest(airs, goal[2] + HOVER)
    };
    let [x, y, _] = along(reach.min(1.0));
    let first = onward(own, [feet, [x, y, 0.0]])?;
    let mut hops = (2..).map(|hop| 0.5 * f64::from(hop)).take_while(|&from| from < reach);
    let last =
        hops.try_fold(first, |last, from| onward(last, [along(from), along(reach.min(from + 0.5))]))?;
    (length > FURTHEST || last.distance(goal[2]) < 1.0).then(|| Way {
        next: [x, y, first.waypoint(body.z, goal)],
        door: first.door,
        length,
    })
}

fn place((i, j, _): Node) -> Point {
    [f64::from(i) / 2.0, f64::from(j) / 2.0, 0.0]
}

#[derive(Clone, Copy)]
struct Flyer<'a> {
    ground: Ground<'a>,
    body: &'a Body,
}

impl Flyer<'_> {
    fn airs(self, ends: [Point; 2]) -> Vec<Air> {
        airs(self.ground.world, |thing| self.ground.stays(thing), self.body, ends)
    }

    fn own_air(self) -> Option<Air> {
        nearest(self.airs([vector::feet(self.body); 2]), self.body.z)
    }

    /// The nodes over a point of the lattice, each with its air.
    fn nodes(self, i: i32, j: i32) -> impl Iterator<Item = (Node, Air)> {
        self.airs([place((i, j, 0)); 2]).into_iter().enumerate().map(move |(level, air)| ((i, j, level), air))
    }

    fn air_of(self, node: Node) -> Option<Air> {
        self.airs([place(node); 2]).get(node.2).copied()
    }

    /// The corners of the area that a flight of some length from a point may touch, and its stamp if it has one.
    fn stamp(self, [x, y, _]: Point, length: f64) -> Option<([[i32; 2]; 2], u64)> {
        let area = Area::around([x, y], self.body.radius + length);
        Some(([area.min, area.max], self.ground.world.terrain.stamp(area)?))
    }

    fn links(self, node @ (i, j, _): Node) -> Links {
        let (own, mut links) = (self.air_of(node), Vec::new());
        for (i, j) in [(i + 1, j), (i, j + 1), (i - 1, j), (i, j - 1)] {
            for air in self.airs([place(node), place((i, j, 0))]) {
                let ends = own
                    .filter(|own| own.meets(&air))
                    .and_then(|_| self.nodes(i, j).find(|it| it.1.meets(&air)));
                links.extend(ends.map(|(next, _)| (next, air)));
            }
        }
        (links, self.stamp(place(node), 0.5).map(|(_, stamp)| stamp))
    }

    /// The nodes round a point that a speck could fly to from it, nearest first.
    fn moorings(self, point @ [x, y, z]: Point) -> Vec<Node> {
        let speck = Body { radius: 0.01, height: 0.01, ..*self.body };
        let [column, row] = [x, y].map(|at| (2.0 * at).floor() as i32);
        let moored = |i, j| {
            let airs = airs(self.ground.world, |_| false, &speck, [point, place((i, j, 0))]);
            let way = airs.into_iter().find(|air| air.distance(z + 0.05) == 0.0);
            self.nodes(i, j)
                .filter(move |(_, air)| way.is_some_and(|way| way.meets(air)) && air.low < z + HURDLE)
        };
        let within = |most: i32| {
            let around =
                (1 - most..=most).flat_map(|j| (1 - most..=most).map(move |i| (column + i, row + j)));
            around.flat_map(|(i, j)| moored(i, j)).map(|(node, _)| node).collect::<Vec<_>>()
        };
        let mut nodes = [1, 2].into_iter().map(within).find(|nodes| !nodes.is_empty()).unwrap_or_default();
        let away = |node: &Node| vector::level_distance(place(*node), point);
        nodes.arrange_by(|one, other| away(one).total_cmp(&away(other)));
        nodes
    }

    /// The point at which to make for a node, if a straight flight from some air over a point leads to it.
    fn run_to(self, (from, own): (Point, Air), node: Node, goal: Point) -> Option<(Point, Option<MoverId>)> {
        let (end, to @ [x, y, _]) = (self.air_of(node)?, place(node));
        let is_fit =
            |air: &Air| air.meets(&own) && air.meets(&end) && (air.leads_to(goal) || air.low <= own.low);
        let air = self.airs([from, to]).into_iter().find(is_fit)?;
        Some(([x, y, air.waypoint(self.body.z, goal)], air.door))
    }
}

impl Airways {
    /// To be called when the level's solids have changed in an area.
    pub fn forget_near(&mut self, area: Area) {
        self.links.retain(|&([radius, _], (x, y, _)), _| !is_near(area, [x, y], f64::from_bits(radius)));
        self.forget_searches();
    }

    /// Forgets the searches that a moving floor or ceiling has outdated.
    pub fn follow_moves(&mut self, world: &World) {
        self.searches.retain(|_, search| still_hold(&search.stamps, world));
    }

    /// To be called when a locked door has opened or shut.
    pub fn forget_searches(&mut self) {
        self.searches.clear();
    }

    /// A body's way to a goal, of at most so many units.
    pub fn way(&mut self, ground: Ground, body: &Body, goal: Point, most: f64) -> Option<Way> {
        let (flyer, size, feet) =
            (Flyer { ground, body }, [body.radius, body.height].map(f64::to_bits), vector::feet(body));
        let key = (size, goal.map(|at| (8.0 * at).round() as i32));
        let goal = key.1.map(|at| f64::from(at) / 8.0);
        // A search costs memory even if it has reached nothing.
        let held = || self.searches.values().map(|search| search.reached.len() + 200).sum::<usize>();
        if !self.searches.contains_key(&key) && held().max(self.links.len()) > 10 * MOST_NODES {
            *self = Self::default();
        }
        let Search { reached, frontier, stamps } = self.searches.entry(key).or_insert_with(|| {
            let nodes = flyer.moorings(vector::advanced(goal, [0.0, 0.0, 1.0], 0.1));
            Search {
                reached: nodes.iter().map(|&node| (node, (0, None))).collect(),
                frontier: nodes.into(),
                stamps: flyer.stamp(goal, 1.0).into_iter().collect(),
            }
        });
        let starts = flyer.moorings(feet);
        let best = |reached: &FxHashMap<Node, (u32, _)>| {
            starts.iter().filter_map(|node| Some((reached.get(node)?.0, *node))).min_by_key(|it| it.0)
        };
        while let Some(&node) = frontier.front().filter(|_| !starts.is_empty() && reached.len() < MOST_NODES)
        {
            let steps = reached[&node].0;
            if f64::from(steps) > 2.0 * most || best(reached).is_some_and(|(least, _)| least <= steps) {
                break;
            }
            frontier.pop_front();
            let known = self.links.entry((size, node)).or_insert_with(|| flyer.links(node));
            if let Some((area, now)) = known.1.and_then(|_| flyer.stamp(place(node), 0.5)) {
                stamps.insert(area, now);
                if known.1 != Some(now) {
                    *known = flyer.links(node);
                }
            }
            for &(next, air) in &known.0 {
                if !reached.contains_key(&next)
                    && air.leads_to(goal)
                    && air.door.is_none_or(|door| ground.world.mover(door).is_some_and(can_pass))
                {
                    reached.insert(next, (steps + 1, Some((node, air.door))));
                    frontier.push_back(next);
                }
            }
        }
        let (steps, first) = best(reached).filter(|(steps, _)| f64::from(*steps) <= 2.0 * most)?;
        let ahead = std::iter::successors(Some((first, None)), |(node, _)| reached[node].1).take(LOOK_AHEAD);
        let ahead: Vec<_> = ahead.collect();
        let beyond =
            || ahead.iter().map(|it| it.0).filter(|&it| vector::level_distance(feet, place(it)) > 0.25);
        let (own, moored) = ((feet, flyer.own_air()?), (place(first), flyer.air_of(first)?));
        // Failing a clear flight, it presses on, and slides along what it brushes.
        let (next, door) = (beyond().rev().find_map(|node| flyer.run_to(own, node, goal)))
            .or_else(|| flyer.run_to(moored, beyond().next().unwrap_or(first), goal))?;
        Some(Way { next, door: ahead.iter().find_map(|it| it.1).or(door), length: f64::from(steps) / 2.0 })
    }
}
