//! Going everywhere that a player could, with every lift and leap.

use std::collections::VecDeque;

use super::footing::{Footing, Footings, PieceId, Tread};
use super::ground::{Barrier, Ground, Terrain};
use crate::grid::{self, Area};
use crate::map::Map;
use crate::map::physique::{GRAVITY, Physique};
use crate::math::{self, Point};

/// In units. A longer leap is taken to be so long, or each edge of a level would cost too much.
const LONGEST_LEAP: f64 = 32.0;

pub struct Explorer<'a> {
    pub ground: Ground<'a>,
    pub reached: Footings,
    pending: VecDeque<Footing>,
    /// Whether it is kept out of gaps that are narrower than the player. What one can only look into is often
    /// meant so.
    pub has_width: bool,
}

/// A step onto a footing, and the lock and the name of a locked door that it passes.
pub type Step<'a> = (Footing, Option<[&'a str; 2]>);

impl<'a> Explorer<'a> {
    pub fn new(terrain: &'a Terrain, player: Physique) -> Self {
        let ground = Ground::new(terrain, player);
        Self {
            reached: Footings::new(ground.bounds().size()),
            ground,
            pending: VecDeque::new(),
            has_width: false,
        }
    }

    /// Goes on from the floor at a point that is at or below a height, or else from the lowest.
    pub fn arrive(&mut self, point: Point, z: Option<f64>) {
        let mut found = None;
        self.ground.footings(self.ground.piece_at(point, 0), |footing| {
            if found.is_none() || z.is_some_and(|z| footing.at(point, [0.0; 2]).lowest <= z + 1e-3) {
                found = Some(footing);
            }
        });
        // One who does not fit there is put in the nearest room, which may be beyond any narrow way.
        let (ground, half) = (&self.ground, self.ground.player.width / 2.0 - 1e-4);
        let mut covered =
            Area::cell(0, 0).grown(4).cells().map(|way| math::advanced(point, grid::corner(way), half / 4.0));
        self.has_width &= found.is_none_or(|here| covered.all(|point| has_room(ground, &here, point)));
        found.into_iter().for_each(|footing| self.enter(footing));
    }

    pub fn enter(&mut self, footing: Footing) {
        self.pending.extend(self.reached.insert(&footing).then_some(footing));
    }

    /// Lets some cells also be as another map has them, and looks again from all that is within a leap of them.
    pub fn add_version(&mut self, map: &Map, cells: &[(i32, i32)]) {
        self.ground.add_version(map, cells);
        self.look_again(cells);
    }

    pub fn look_again(&mut self, cells: &[(i32, i32)]) {
        let Self { ground, reached, pending, .. } = self;
        let leap = ground.player.leap().min(LONGEST_LEAP) as i32;
        let around = |&(x, y): &(i32, i32)| Area::cell(x, y).grown(leap + 1).clamped(ground.bounds());
        let near: rustc_hash::FxHashSet<_> = cells.iter().map(around).flat_map(Area::cells).collect();
        for id in near.into_iter().flat_map(|cell| ground.pieces_in(cell)) {
            ground.footings(id, |footing| pending.extend(reached.contains(&footing).then_some(footing)));
        }
    }

    /// Takes every step that `allows` lets it.
    pub fn run(&mut self, mut allows: impl FnMut(Step) -> bool) {
        let Self { ground, reached, pending, has_width } = self;
        // A leap must not miss a thin wall.
        let strides = if ground.has_thick_walls() { 1 } else { 16 };
        let longest = (ground.player.leap().min(LONGEST_LEAP) * f64::from(strides)) as u32;
        while let Some(here) = pending.pop_front() {
            if ground.is_changed(here.id.cell) {
                pending.extend(rides(ground, &here).into_iter().filter(|next| reached.insert(next)));
            }
            // Most of a large map is open ground, where a footing simply goes on.
            if let Some(alike) =
                ground.alike_neighbours(here.id).filter(|_| here.has_headroom(&ground.player))
            {
                let alike = alike.into_iter().map(|id| Footing { id, ..here });
                pending.extend(alike.filter(|next| allows((*next, None)) && reached.insert(next)));
                continue;
            }
            ground.neighbours(here.id, |id, outward, point| {
                let along = [-outward[1], outward[0]];
                let mut is_new = false;
                if *has_width {
                    let opens =
                        |next: &Footing| !reached.contains(next) && here.leads_to(next, &ground.player);
                    ground.footings(id, |next| is_new |= opens(&next));
                }
                if is_new && is_pinched(ground, &here, id, point, outward) {
                    return;
                }
                let here = here.at(point, along);
                // Whether the piece is lower ground, which a leap goes on over.
                let mut land = |id: PieceId, point: Point| {
                    let mut is_lower = false;
                    ground.footings(id, |next| {
                        let there = next.at(point, along);
                        let is_allowed = here.leads_to(&there, &ground.player)
                            && match ground.barrier(&here, &there, point) {
                                Some(Barrier::Pane) => false,
                                Some(Barrier::Locked { lock, name }) => allows((next, Some([lock, name]))),
                                None => allows((next, None)),
                            };
                        if is_allowed {
                            is_lower |= there.lowest < here.highest;
                            pending.extend(reached.insert(&next).then_some(next));
                        }
                    });
                    is_lower
                };
                if !land(id, point) {
                    return;
                }
                // Among shapes, one also leaps aslant off a ledge that is too high to climb back onto.
                let mut drop = 0.0;
                ground.footings(id, |next| drop = (here.highest - next.lowest).max(drop));
                let is_ledge = drop > ground.player.climb() && strides > 1;
                // A longer fall carries one further.
                let flight = ground.player.width + ground.player.run * (2.0 * drop / GRAVITY).sqrt();
                let flight = (flight.min(LONGEST_LEAP) * f64::from(strides)) as u32;
                let longest = if is_ledge { longest.max(flight) } else { longest };
                let slants: &[f64] = if is_ledge { &[0.0, -1.0, 1.0] } else { &[0.0] };
                for &slant in slants {
                    let way =
                        math::advanced(outward, along, slant).map(|it| it / (1.0 + slant * slant).sqrt());
                    let mut leap = (1..=longest)
                        .map(|step| math::advanced(point, way, f64::from(step) / f64::from(strides) + 1e-6));
                    leap.all(|point| ground.pieces_at(point).filter(|&id| land(id, point)).count() > 0);
                }
            });
        }
    }

    /// Whether it has reached any footing in a cell.
    pub fn has_reached(&self, cell: (i32, i32)) -> bool {
        self.ground.pieces_in(cell).any(|id| self.has_reached_piece(id, |_| true))
    }

    /// Whether it has reached both sides of some part of a line.
    pub fn can_cross(&self, ends: [Point; 2]) -> bool {
        /// In units: from one place that is tried to the next, and from the line to each side.
        const APART: f64 = 0.2;
        const BESIDE: f64 = 1e-3;
        let (normal, places) = (math::Plane::through(ends).normal, (math::length(ends) / APART).ceil());
        (0..places as u32).map(|place| math::between(ends, (f64::from(place) + 0.5) / places)).any(|point| {
            let sides = [-BESIDE, BESIDE].map(|side| math::advanced(point, normal, side));
            sides
                .into_iter()
                .all(|side| self.ground.pieces_at(side).any(|id| self.has_reached_piece(id, |_| true)))
        })
    }

    /// Whether it has been within `reach` of a line with open floor between, on one of some sides: 1 is the front.
    pub fn can_use(&self, ends: [Point; 2], sides: &[f64], reach: f64) -> bool {
        /// In units, from one place that is tried to the next.
        const APART: f64 = 0.125;
        let (normal, places) = (math::Plane::through(ends).normal, (math::length(ends) / APART).ceil());
        let is_open = |point: &Point| {
            let mut found = false;
            for id in self.ground.pieces_at(*point) {
                self.ground
                    .footings(id, |it| found |= it.tread == Tread::Floor && it.ceiling > it.lowest + 1e-3);
            }
            found
        };
        let points = (0..places as u32).map(|place| math::between(ends, (f64::from(place) + 0.5) / places));
        points.flat_map(|point| sides.iter().map(move |&side| (point, side))).any(|(point, side)| {
            let distances = (0..).map(|step| 1e-3 + APART * f64::from(step)).take_while(|&it| it <= reach);
            let way =
                distances.map(|distance| math::advanced(point, normal, side * distance)).take_while(is_open);
            way.flat_map(|point| self.ground.pieces_at(point)).any(|id| self.has_reached_piece(id, |_| true))
        })
    }

    pub fn has_reached_piece(&self, id: PieceId, test: impl Fn(&Footing) -> bool) -> bool {
        let mut found = false;
        self.ground.footings(id, |footing| found |= self.reached.contains(&footing) && test(&footing));
        found
    }
}

/// Whether a part of a player on a footing could be over a point.
fn has_room(ground: &Ground, here: &Footing, point: Point) -> bool {
    let mut found = false;
    for id in ground.pieces_at(point) {
        ground.footings(id, |other| found |= here.leads_to(&other, &ground.player));
    }
    found
}

/// Whether the opening from a footing into a piece, at a point of their edge, is too narrow for the player.
fn is_pinched(ground: &Ground, here: &Footing, next: PieceId, point: Point, outward: Point) -> bool {
    /// The places that are tried within the player's width.
    const TRIES: u32 = 16;
    let (player, along) = (&ground.player, [-outward[1], outward[0]]);
    // The line through the middle of a square is longer aslant.
    let chord = player.width / along[0].abs().max(along[1].abs());
    let cells = [here.id.cell, next.cell];
    if chord <= 1.0 && cells.iter().all(|&cell| ground.is_whole(cell)) {
        return false;
    }
    let free = |way: f64| {
        let places = (1..=TRIES).map(move |step| way * chord * f64::from(step) / f64::from(TRIES));
        let is_open = |distance: &f64| {
            let point = math::advanced(point, along, *distance);
            [-1e-6, 1e-6].into_iter().all(|side| has_room(ground, here, math::advanced(point, outward, side)))
        };
        places.take_while(is_open)
    };
    // The opening ends somewhere before the first place on each side that is not free, so three are forgiven.
    free(1.0).chain(free(-1.0)).nth(TRIES as usize - 3).is_none()
}

/// Where a `set` leaves a body that stands on a footing: on the same floor at its new height, or on
/// what it falls to.
fn rides(ground: &Ground, here: &Footing) -> Vec<Footing> {
    let is_under = |other: &PieceId| {
        ground.piece_at(ground.middle(*other), here.id.version) == here.id
            || ground.piece_at(ground.middle(here.id), other.version) == *other
    };
    let others = ground.pieces_in(here.id.cell).filter(|id| ![0, here.id.version].contains(&id.version));
    let ride = |id| {
        let (mut same, mut below) = (None, None);
        ground.footings(id, |next| {
            if (next.storey, next.tread) == (here.storey, here.tread) {
                same = Some(next);
            } else if next.lowest <= here.highest {
                below = Some(next);
            }
        });
        same.or(below)
    };
    others.filter(is_under).filter_map(ride).collect()
}
