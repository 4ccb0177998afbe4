//! Finding doors, lifts and push walls, and giving them orders.

use std::collections::BTreeSet;

use super::movers::LINGER;
use super::{lifts, push_walls};
use crate::grid::{self, Area, Compass};
use crate::map::{Cell, CellKey};
use crate::math::{self, Point};
use crate::world::mover::{Motion, Mover};
use crate::world::pose::Pose;
use crate::world::solid::{Address, Anchor, Lift};
use crate::world::terrain::Spot;
use crate::world::{MoverId, World};

/// What sort of mover one is. See [`World::mover`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MoverKind {
    /// A cell's door, or a line's.
    Door,
    /// A cell's lift, or a shape's.
    Lift,
    /// A wall that has yet to be pushed, or is sliding.
    PushWall,
}

/// A door, lift or push wall as it is now. See [`World::mover`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct MoverState<'a> {
    /// Which of the three it is.
    pub kind: MoverKind,
    /// The [`name`](Cell::name) of its cell or shape.
    pub name: &'a str,
    /// The key that is needed to use it.
    pub lock: Option<&'a str>,
    /// From 0, at rest, to 1: open, at its `lift` height, or in the next cell.
    pub travel: f64,
    /// Whether an order keeps it from being used: a door's to stay open, or either of a lift's. A lift
    /// whose [`by_hand`](Cell::by_hand) is `false` is always parked.
    pub is_parked: bool,
    pub(crate) by_hand: Option<bool>,
    /// Its middle on the ground plan, and the height of its floor at rest.
    pub position: [f64; 3],
}

/// What a mover can be told to do, whatever its lock. See [`World::operate`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Order {
    /// Opens a door, or sends a lift to its `lift` height. It stays so.
    Open,
    /// Shuts a door once no body is in it, or sends a lift back, where it stays.
    Close,
    /// Does to a door or a lift what using it does, and lets it go back by itself again.
    Cycle,
    /// Slides a push wall towards the compass point nearest to this heading, in degrees.
    Push(f64),
    /// Gives it a lock of this name, or none. A locked lift does not start when it is stood on.
    Lock(Option<String>),
}

impl World {
    /// The door, lift or push wall at a point, on that point's storey. A line's door counts within half a unit.
    ///
    /// ```
    /// use skycaster::{Cell, Map, MoverKind, Texture, World};
    ///
    /// let (mut map, mut gate) = (Map::new(3, 3)?, Cell::default());
    /// gate.door = Some(Texture::builtin("gate")?);
    /// map.set_cell(1, 0, Some(gate))?;
    /// let world = World::new(&map)?;
    /// let found = world.mover_at(1.5, 0.5, 0.0).and_then(|id| world.mover(id));
    /// assert_eq!(found.map(|gate| (gate.kind, gate.travel)), Some((MoverKind::Door, 0.0)));
    /// # Ok::<(), skycaster::Error>(())
    /// ```
    pub fn mover_at(&self, x: f64, y: f64, z: f64) -> Option<MoverId> {
        let Spot { cell, stack } = self.terrain.spot([x, y], Pose::Rest);
        let storey = self.terrain.blueprint.storey(self.cell_at(x, y, z)?.0);
        let lift =
            stack.solids.iter().filter(|solid| solid.storey == storey).find_map(|solid| solid.mover(cell));
        let lines =
            Area::around([x, y], 0.5).cells().flat_map(|cell| &self.terrain.plot(cell, Pose::Rest).leaves);
        let lines = lines.filter(|leaf| {
            leaf.is_door
                && leaf.storey == storey
                && math::length([[x, y], math::nearest_on(leaf.ends, [x, y])]) <= 0.5
        });
        let own = Anchor::Cell(Address { cell, storey });
        let anchors = lines.filter_map(|leaf| leaf.shape.map(Anchor::Shape)).chain(lift).chain([own]);
        anchors.map(MoverId).find(|&id| self.mover(id).is_some())
    }

    /// Those whose cells or shapes have this name. `""` gives those with none. It looks at every cell.
    /// See the example on [`operate`](Self::operate).
    pub fn movers_named(&self, name: &str) -> Vec<MoverId> {
        self.movers_where(|mover| mover.name == name)
    }

    pub(crate) fn movers_where(&self, is_wanted: impl Fn(MoverState) -> bool) -> Vec<MoverId> {
        let (blueprint, mut anchors) = (&self.terrain.blueprint, BTreeSet::new());
        for (storey, grid) in (0..).zip(&blueprint.storeys) {
            let moves: Vec<bool> = grid.cells.kinds.iter().map(|kind| !kind.is_plain()).collect();
            let cells = grid.cells.bounds().cells().zip(&grid.cells.indices);
            let cells = cells.filter(|(_, kind)| moves.get(**kind as usize) == Some(&true));
            anchors.extend(cells.map(|(cell, _)| Anchor::Cell(Address { cell, storey })));
        }
        anchors.extend((0..blueprint.shapes.len() as u32).map(Anchor::Shape));
        anchors.into_iter().map(MoverId).filter(|&id| self.mover(id).is_some_and(&is_wanted)).collect()
    }

    /// A mover's state, unless it is gone. See the example on [`operate`](Self::operate).
    pub fn mover(&self, MoverId(anchor): MoverId) -> Option<MoverState<'_>> {
        let (terrain, blueprint) = (&self.terrain, &self.terrain.blueprint);
        let (kind, name, lock, by_hand, [x, y], z) = match anchor {
            Anchor::Cell(address) => {
                let (own, middle) =
                    (blueprint.has(address).then(|| blueprint.cell(address))??, middle(address));
                let keys = terrain
                    .spot(middle, Pose::Rest)
                    .stack
                    .sector(address.storey)
                    .map_or(own, |sector| &sector.keys);
                let kind = match own {
                    Cell { wall: Some(_), push, .. } => push.then_some(MoverKind::PushWall)?,
                    Cell { door: Some(_), .. } => MoverKind::Door,
                    _ => self.lift(anchor).map(|_| MoverKind::Lift)?,
                };
                let base = blueprint.base(address.storey).unwrap_or(0.0);
                (
                    kind,
                    keys.name.as_str(),
                    keys.lock.as_deref(),
                    keys.by_hand,
                    middle,
                    base + keys.floor_height,
                )
            }
            Anchor::Shape(number) => {
                let shape = blueprint.shapes.get(number as usize)?;
                let Cell { floor_height: floor, by_hand, .. } = Cell::default().with(&shape.keys);
                let (kind, z) = match shape.leaf() {
                    Some((_, is_door)) => {
                        (is_door.then_some(MoverKind::Door)?, shape.base.unwrap_or(0.0) + floor)
                    }
                    None => (MoverKind::Lift, self.lift(anchor)?.rest),
                };
                (kind, shape.name(), shape.lock(), by_hand, shape.middle(), z)
            }
        };
        let lock = lock.filter(|_| kind == MoverKind::Door || self.edition().locks_every_mover());
        let lock = terrain.locks.get(&anchor).map_or(lock, Option::as_deref);
        let goal = terrain.movers.get(&anchor).and_then(|mover| mover.goal);
        let is_parked =
            goal == Some(true) || kind == MoverKind::Lift && (goal.is_some() || by_hand == Some(false));
        Some(MoverState {
            kind,
            name,
            lock,
            is_parked,
            by_hand,
            travel: terrain.travel(anchor, Pose::Now).into(),
            position: [x, y, z],
        })
    }

    /// Gives a mover an order, and says whether it took it. One that is gone takes none, and a push
    /// wall needs room to slide.
    ///
    /// ```
    /// use skycaster::{Cell, Map, Order, Texture, World};
    ///
    /// let (mut map, mut gate) = (Map::new(3, 3)?, Cell::default());
    /// (gate.door, gate.name) = (Some(Texture::builtin("gate")?), "portcullis".into());
    /// map.set_cell(1, 0, Some(gate))?;
    /// let mut world = World::new(&map)?;
    /// let gate = world.movers_named("portcullis")[0];
    /// assert!(world.operate(gate, Order::Open));
    /// (0..600).for_each(|_| world.tick());
    /// assert_eq!(world.mover(gate).map(|gate| gate.travel), Some(1.0));
    /// # Ok::<(), skycaster::Error>(())
    /// ```
    pub fn operate(&mut self, id @ MoverId(anchor): MoverId, order: Order) -> bool {
        let Some(kind) = self.mover(id).map(|mover| mover.kind) else { return false };
        let goal = match (order, kind, anchor) {
            (Order::Lock(lock), ..) => {
                self.terrain.locks.insert(anchor, lock);
                return true;
            }
            (Order::Push(heading), MoverKind::PushWall, Anchor::Cell(address)) if heading.is_finite() => {
                let pushed = Compass::facing(math::forward(heading % 360.0).map(|part| -part));
                return push_walls::start(self, address, pushed);
            }
            (Order::Push(_), ..) | (_, MoverKind::PushWall, _) => return false,
            (Order::Open, ..) => Some(true),
            (Order::Close, ..) => Some(false),
            (Order::Cycle, ..) => None,
        };
        let is_door = kind == MoverKind::Door;
        let motion = self.lift(anchor).filter(|_| !is_door).map_or(Motion::Door, lifts::motion);
        let mover =
            self.terrain.movers.entry(anchor).or_insert(Mover { outbound: false, ..Mover::new(motion) });
        mover.outbound = goal.unwrap_or(is_door || !mover.outbound);
        (mover.goal, mover.pause) =
            (goal, if goal.is_none() && is_door && mover.travel == 1.0 { LINGER } else { 0 });
        true
    }

    /// The lift that is anchored somewhere, if anything is left of it.
    fn lift(&self, anchor: Anchor) -> Option<Lift> {
        if let Anchor::Shape(number) = anchor {
            self.shapes()[number as usize].keys.iter().find(|key| matches!(key, CellKey::Lift(Some(_))))?;
        }
        self.terrain.area_of(anchor).cells().find_map(|cell| {
            let mut solids = self
                .terrain
                .plot(cell, Pose::Rest)
                .pieces
                .iter()
                .flat_map(|piece| &self.terrain[piece.stack].solids);
            solids.find(|solid| solid.mover(cell) == Some(anchor))?.lift
        })
    }
}

fn middle(address: Address) -> Point {
    math::add(grid::corner(address.cell), [0.5; 2])
}
