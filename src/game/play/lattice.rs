//! Finding ways over the floors, on a lattice of half units.

use std::collections::VecDeque;
use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::vector::{self, Point};
use crate::grid::Area;
use crate::map::rules::Rules;
use crate::old_rules::Edition;
use crate::physics::{Course, Passage};
use crate::sorting::Arrange;
use crate::{Body, MoverId, MoverState, Thing, World};

/// The nodes that a search may reach, which is some 3,000 cells of floor.
pub const MOST_NODES: usize = 12_000;
/// The nodes along a way among which its next corner is looked for.
pub const LOOK_AHEAD: usize = 4;
/// Heights are counted in these parts of a unit.
pub const GRAIN: f64 = 1024.0;

/// x and y in halves, and the floor's height in [`GRAIN`]s.
pub type Node = [i32; 3];
/// A node, for bodies of one size.
pub type Stance = (Size, Node);
type Link = Option<(Node, Option<MoverId>)>;

/// A body's measures, in thousandths.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Size {
    pub radius: u32,
    height: u32,
    step: u32,
}

#[derive(Clone, Copy)]
pub struct Ground<'a> {
    pub world: &'a World,
    pub rules: &'a Rules,
}

/// The links of each node to its four neighbours, as far as they have been needed. Near what can move, they
/// come with the stamp that they hold for.
#[derive(Default)]
pub struct Lattice(pub FxHashMap<Stance, ([Link; 4], Option<u64>)>);

/// The corners of the areas that a search has been through in which something can move, each with its stamp at the time.
pub type Stamps = FxHashMap<[[i32; 2]; 2], u64>;

/// Whether nothing has moved in them since.
pub fn still_hold(stamps: &Stamps, world: &World) -> bool {
    stamps.iter().all(|(&[min, max], &stamp)| world.terrain.stamp(Area { min, max }) == Some(stamp))
}

pub struct Search {
    size: Size,
    /// For each node so far: the steps to the goal, and the first of them.
    pub reached: FxHashMap<Node, (u32, Link)>,
    /// Each with its steps.
    frontier: VecDeque<(Node, u32)>,
    pub stamps: Stamps,
    /// Whether it starts beside its goal, at places that depend on how far the doors are open.
    pub is_beside: bool,
}

pub struct Way {
    /// The furthest point ahead that a straight walk leads to, and a door that is about to be met.
    pub next: Point,
    pub door: Option<MoverId>,
    /// In units, along the lattice.
    pub length: f64,
}

/// Whether a body of some radius may touch an area, on its way from a point of the lattice to the next.
pub fn is_near(area: Area, halves: [i32; 2], radius: f64) -> bool {
    Area::around(halves.map(|at| f64::from(at) / 2.0), radius + 1.0).overlaps(area)
}

/// Whether a creature can get through a door.
pub fn can_pass(door: MoverState) -> bool {
    door.lock.is_none() || door.travel == 1.0
}

pub fn point([x, y, z]: Node) -> Point {
    [f64::from(x) / 2.0, f64::from(y) / 2.0, f64::from(z) / GRAIN]
}

impl Size {
    /// That of a sound.
    pub const LEAST: Self = Self { radius: 100, height: 500, step: 350 };

    pub fn of(body: &Body, edition: Edition) -> Self {
        let [radius, height, step] =
            [body.radius, body.height, body.step].map(|it| (it * 1000.0 + 1e-6) as u32);
        let [radius, height] =
            edition.size_for_ways(body.radius, body.height).unwrap_or([radius, height.max(1)]);
        Self { radius, height, step }
    }

    /// Rounded up to twentieths, so that few sizes need ways of their own.
    pub fn coarse(self) -> Self {
        Self { radius: self.radius.next_multiple_of(50), height: self.height.next_multiple_of(50), ..self }
    }

    /// The corners of the area that a walk of some length from a point may touch, and its stamp if it has one.
    fn stamp(self, ground: Ground, [x, y, _]: Point, length: f64) -> Option<([[i32; 2]; 2], u64)> {
        let area = Area::around([x, y], f64::from(self.radius) / 1000.0 + length);
        Some(([area.min, area.max], ground.world.terrain.stamp(area)?))
    }

    fn step(self) -> f64 {
        f64::from(self.step) / 1000.0
    }

    fn body(self, [x, y, z]: Point) -> Body {
        let [radius, height] = [self.radius, self.height].map(|it| f64::from(it) / 1000.0);
        Body { radius, height, step: self.step(), ..Body::new(x, y, z) }
    }
}

impl Ground<'_> {
    /// Walkers do not stay in the way.
    pub fn stays(self, thing: &Thing) -> bool {
        self.rules.kinds.get(&thing.kind).is_none_or(|kind| kind.speed == 0.0)
    }

    /// Whether a walk between two points can be tried as a [`Course`], which knows nothing of lifts.
    fn is_firm(self, size: Size, from: Point, to: Point) -> bool {
        let is_lift = |share| {
            let [x, y, _] = vector::between(from, to, share);
            self.world
                .floor_at_rest(x, y, from[2] + 1e-3, size.step())
                .is_some_and(|(_, lift)| lift.is_some())
        };
        self.world.edition().sweeps_ways()
            && !(self.world.terrain.has_lifts() && [0.0, 0.5, 1.0].into_iter().any(is_lift))
    }

    /// The floor that a straight walk leads to over a place, and a door on the way. It keeps its middle off
    /// floors that hurt, and off the brink of a drop.
    fn walk(self, size: Size, from: Point, to @ [east, south, _]: Point) -> Option<(f64, Option<MoverId>)> {
        let (mut body, mut end) = (size.body(from), (from[2], None));
        if let Some([low, high]) = Course::open_ground(self.world, &body, [east, south]) {
            let [x, y, _] = vector::between(from, to, 1.0);
            let floor = if low == high { low } else { self.world.floor_at_rest(x, y, high, 0.0)?.0 };
            return Some((floor, None));
        }
        let course = Course::new(self.world, &body, [east, south], |thing| self.stays(thing));
        body.z = course.stance(&body)?;
        let strides = (vector::level_distance(from, to) / 0.25).ceil().max(1.0);
        for stride in 1..=strides as u32 {
            let [x, y, _] = vector::between(from, to, f64::from(stride) / strides);
            let (z, door) = course.walk(&body, [x, y])?;
            let (floor, _) = self.floor(size, [x, y, z])?;
            (z == floor || course.stance(&body.at([x, y, floor])) == Some(z)).then_some(())?;
            (body, end) = (body.at([x, y, z]), (floor, door.or(end.1)));
        }
        Some(end)
    }

    /// What a body meets that stands at a point, above the steps that it could climb.
    fn passage(self, size: Size, [x, y, z]: Point) -> Passage {
        let mut body = size.body([x, y, z + size.step() + 1e-3]);
        body.height = (body.height - size.step() - 3e-3).max(1e-3);
        self.world.passage(&body, |thing| self.stays(thing))
    }

    /// The floor at a place that is one step from a height, unless it hurts, and where that goes if it is a lift.
    fn floor(self, size: Size, [x, y, z]: Point) -> Option<(f64, Option<f64>)> {
        let (floor, lift) = self.world.floor_at_rest(x, y, z + 1e-3, size.step())?;
        (vector::damage_at(self.world, [x, y, floor]) == 0).then_some((floor, lift))
    }

    /// Whether a straight walk leads over a place, and past no door that is shut.
    pub fn is_open(self, size: Size, mut from: Point, to: Point) -> bool {
        if self.is_firm(size, from, to) {
            let is_open = |door| self.world.mover(door).is_some_and(|door| door.travel == 1.0);
            return self.walk(size, from, to).is_some_and(|(_, door)| door.is_none_or(is_open));
        }
        let (start, steps) = (from, (vector::level_distance(from, to) / 0.25).ceil().max(1.0));
        (1..=steps as u32).all(|step| {
            let [x, y, _] = vector::between(start, to, f64::from(step) / steps);
            let Some((z, _)) =
                self.floor(size, [x, y, from[2]]).filter(|(z, _)| from[2] - z <= size.step() + 1e-3)
            else {
                return false;
            };
            from = [x, y, z];
            match self.passage(size, from) {
                Passage::Door(door) => self.world.mover(door).is_some_and(|door| door.travel == 1.0),
                other => other == Passage::Clear,
            }
        })
    }

    /// The step from a neighbour to a node. A lift leads from where it rests to the floor beside its other end.
    fn link(self, size: Size, node: Node, [east, south]: [i32; 2]) -> Link {
        let ([x, y, mut z], mut door) = (point(node), None);
        let next = |z: f64| [node[0] + east, node[1] + south, (z * GRAIN).round() as i32];
        if self.is_firm(size, point(node), point(next(z))) {
            return self.walk(size, point(node), point(next(z))).map(|(z, door)| (next(z), door));
        }
        for share in [0.25, 0.5] {
            let place = [x + share * f64::from(east), y + share * f64::from(south), z];
            let (floor, lift) = self.floor(size, place)?;
            let is_level = |height: &f64| (z - height).abs() <= size.step() + 2e-3;
            let stance = Some(floor).filter(is_level).or(lift.filter(is_level))?;
            match self.passage(size, [place[0], place[1], stance]) {
                Passage::Blocked if lift.is_none() || share == 0.5 => return None,
                Passage::Door(met) => door = Some(met),
                _ => {}
            }
            // A lift is boarded well inside its edge.
            let is_inside = || {
                [[0.3, 0.3], [-0.3, 0.3], [0.3, -0.3], [-0.3, -0.3]].iter().all(|[east, south]| {
                    self.floor(size, [place[0] + east, place[1] + south, z]) == Some((floor, lift))
                })
            };
            z = if stance != floor && share == 0.5 && is_inside() { floor } else { stance };
        }
        Some((next(z), door))
    }

    /// All four of a node's, with the stamp that they hold for.
    pub fn links(self, size: Size, node: Node) -> ([Link; 4], Option<u64>) {
        let links = [[1, 0], [0, 1], [-1, 0], [0, -1]].map(|way| self.link(size, node, way));
        (links, size.stamp(self, point(node), 1.0).map(|(_, stamp)| stamp))
    }

    /// The nodes for a `size` around the feet of a body of its `own` size, nearest first.
    fn nodes(self, size: Size, own: Size, feet @ [x, y, z]: Point) -> Vec<Node> {
        let [column, row] = [x, y].map(|at| (2.0 * at).floor() as i32);
        let around = |most: i32| {
            (1 - most..=most).flat_map(move |j| (1 - most..=most).map(move |i| [column + i, row + j]))
        };
        let place = |[i, j]: [i32; 2]| [f64::from(i) / 2.0, f64::from(j) / 2.0, z];
        let reached = |corner @ [i, j]: [i32; 2]| {
            let (floor, door) = self.walk(own, feet, place(corner))?;
            let node = [i, j, (floor * GRAIN).round() as i32];
            // The search has to come through a door, to know of it.
            let is_shut = |door| {
                self.passage(own, point(node)) != Passage::Door(door)
                    && self.passage(own, feet) != Passage::Door(door)
            };
            (!door.is_some_and(is_shut) && self.walk(size, point(node), point(node)).is_some())
                .then_some(node)
        };
        let mut nodes = match around(1).all(|corner| self.is_firm(own, feet, place(corner))) {
            true => [1, 2]
                .into_iter()
                .map(|most| around(most).filter_map(reached).collect::<Vec<_>>())
                .find(|it| !it.is_empty()),
            false => None,
        }
        .unwrap_or_else(|| self.corners(size, feet));
        nodes.arrange_by(|&one, &other| {
            vector::level_distance(point(one), feet).total_cmp(&vector::level_distance(point(other), feet))
        });
        nodes
    }

    /// The four nodes around some feet, as far as there is room on their floors, or at the ends of their lifts.
    pub fn corners(self, size: Size, feet @ [x, y, z]: Point) -> Vec<Node> {
        let corners = [[0, 0], [1, 0], [0, 1], [1, 1]]
            .map(|[east, south]| [(2.0 * x).floor() as i32 + east, (2.0 * y).floor() as i32 + south]);
        let own = self.world.floor_at_rest(x, y, z + 1e-3, size.step()).map_or(z, |(floor, _)| floor);
        let floors = |[i, j]: [i32; 2]| {
            let [x, y, _] = point([i, j, 0]);
            let (floor, lift) =
                self.floor(size, [x, y, z]).filter(|(floor, _)| *floor >= own - 2.0 * size.step()).unzip();
            // Whoever rides a lift is as good as at its end.
            let end = lift.flatten().filter(|_| floor.is_some_and(|floor| z > floor + 0.05));
            floor.into_iter().chain(end).map(move |floor| ([i, j], floor))
        };
        let node = |([i, j], floor): ([i32; 2], f64)| {
            let [x, y, _] = point([i, j, 0]);
            // Not one beyond a thin wall.
            let is_beside = self.passage(
                Size { radius: Size::LEAST.radius, ..size },
                vector::between([feet[0], feet[1], floor.max(own)], [x, y, floor.max(own)], 0.5),
            ) != Passage::Blocked;
            (is_beside && self.passage(size, [x, y, floor]) != Passage::Blocked).then_some([
                i,
                j,
                (floor * GRAIN).round() as i32,
            ])
        };
        corners.into_iter().flat_map(floors).filter_map(node).collect()
    }
}

impl Search {
    pub fn new(ground: Ground, size: Size, goal: Point) -> Self {
        let size = size.coarse();
        let mut nodes = ground.nodes(size, Size::LEAST, goal);
        let is_beside = nodes.is_empty();
        // A wide body cannot stand where the player does, beside a wall.
        for [east, south] in [[0.5, 0.5], [-0.5, 0.5], [0.5, -0.5], [-0.5, -0.5]] {
            let beside = [goal[0] + east, goal[1] + south, goal[2]];
            if nodes.is_empty() && ground.is_open(Size::LEAST, goal, beside) {
                nodes = ground.nodes(size, Size::LEAST, beside);
            }
        }
        let stamps = size.stamp(ground, goal, 2.0).into_iter().collect();
        Self {
            size,
            stamps,
            is_beside,
            reached: nodes.iter().map(|&node| (node, (0, None))).collect(),
            frontier: nodes.into_iter().map(|node| (node, 0)).collect(),
        }
    }

    /// As [`new`](Self::new), but a goal that is in a solid thing is reached from any side of that.
    pub fn near(ground: Ground, size: Size, goal: Point) -> Self {
        let raised = |point| vector::advanced(point, [0.0, 0.0, 1.0], 0.3);
        let ring = |radius| {
            let sides =
                [0.0, 90.0, 180.0, 270.0].map(|turn| vector::advanced(goal, vector::ahead(turn), radius));
            let sides = sides.into_iter().filter(|&side| ground.world.is_at_hand(raised(goal), raised(side)));
            sides
                .filter_map(|side| Self::new(ground, size, side).frontier.pop_front())
                .collect::<VecDeque<_>>()
        };
        let mut search = Self::new(ground, size, goal);
        if search.frontier.is_empty() {
            search.frontier =
                [0.6, 1.0, 1.5].into_iter().map(ring).find(|it| !it.is_empty()).unwrap_or_default();
            search.stamps.extend(search.size.stamp(ground, goal, 3.5));
            search.reached = search.frontier.iter().map(|&(node, _)| (node, (0, None))).collect();
        }
        search
    }

    /// The way from the feet of a body of some size, of at most so many units, through the doors that `can_pass`.
    pub fn way(
        &mut self,
        ground: Ground,
        lattice: &mut Lattice,
        (own, feet): (Size, Point),
        most: f64,
        can_pass: impl Fn(MoverState) -> bool,
    ) -> Option<Way> {
        let (size, starts) = (self.size, ground.nodes(self.size, own, feet));
        // Nodes are reached in one order whoever asks, so the first of these to be reached is always the same.
        let best = |reached: &FxHashMap<Node, (u32, Link)>| {
            starts.iter().filter_map(|node| Some((reached.get(node)?.0, *node))).min_by_key(|it| it.0)
        };
        let mut found = best(&self.reached);
        while let Some(&(node, steps)) =
            self.frontier.front().filter(|_| !starts.is_empty() && self.reached.len() < MOST_NODES)
        {
            if f64::from(steps) > 2.0 * most || found.is_some_and(|(least, _)| least <= steps) {
                break;
            }
            self.frontier.pop_front();
            let known = lattice.0.entry((size, node)).or_insert_with(|| ground.links(size, node));
            if let Some((area, now)) = known.1.and_then(|_| size.stamp(ground, point(node), 1.0)) {
                self.stamps.insert(area, now);
                if known.1 != Some(now) {
                    *known = ground.links(size, node);
                }
            }
            for &(next, door) in known.0.iter().flatten() {
                if let Entry::Vacant(entry) = self.reached.entry(next)
                    && door.is_none_or(|door| ground.world.mover(door).is_some_and(&can_pass))
                {
                    entry.insert((steps + 1, Some((node, door))));
                    self.frontier.push_back((next, steps + 1));
                    found = if starts.contains(&next) { best(&self.reached) } else { found };
                }
            }
        }
        let (steps, first) = found?;
        let ahead: Vec<_> = std::iter::successors(Some((first, None)), |(node, _)| self.reached[node].1)
            .take(LOOK_AHEAD)
            .collect();
        let clear =
            ahead.iter().rev().map(|&(node, _)| point(node)).find(|&to| ground.is_open(own, feet, to));
        // Failing a clear walk, it presses on: into a door as that opens, or along with a lift.
        let next = clear
            .filter(|&to| vector::level_distance(feet, to) > 0.25)
            .or(ahead.iter().map(|it| point(it.0)).find(|&to| vector::level_distance(feet, to) > 0.25));
        let door = ahead.iter().find_map(|&(_, door)| door);
        Some(Way { next: next.unwrap_or(point(first)), door, length: f64::from(steps) / 2.0 })
    }
}
