//! Going everywhere that a player could, with every lift and leap.

use std::collections::VecDeque;

use super::footing::{Footing, Footings, PieceId};
use crate::math::{self, Point};
use crate::world::leaf::Leaf;
use crate::world::terrain::Terrain;

/// The units of lower ground that a running jump clears.
const LEAP: u32 = 3;

pub struct Explorer<'a> {
    pub terrain: &'a Terrain,
    pub reached: Footings,
    pending: VecDeque<Footing>,
}

/// A step onto a footing, and the door that it passes, with that one's cell.
pub type Step<'a> = (Footing, Option<(&'a Leaf, (i32, i32))>);

impl<'a> Explorer<'a> {
    pub fn new(terrain: &'a Terrain) -> Self {
        Self { terrain, reached: Footings::new(terrain), pending: VecDeque::new() }
    }

    /// Goes on from the floor at a point that is at or below a height, or else from the lowest.
    pub fn arrive(&mut self, point: Point, z: Option<f64>) {
        let mut found = None;
        PieceId::at(self.terrain, point).footings(self.terrain, |footing| {
            if found.is_none() || z.is_some_and(|z| footing.lowest <= z + 1e-3) {
                found = Some(footing);
            }
        });
        found.into_iter().for_each(|footing| self.enter(footing));
    }

    pub fn enter(&mut self, footing: Footing) {
        self.pending.extend(self.reached.insert(&footing).then_some(footing));
    }

    /// Takes every step that `allows` lets it.
    pub fn run(&mut self, mut allows: impl FnMut(Step<'a>) -> bool) {
        let Self { terrain, reached, pending } = self;
        let terrain: &'a Terrain = terrain;
        // A grid's walls are a cell thick, but a leap must not miss a shape's.
        let strides = if terrain.is_one_grid() { 1 } else { 16 };
        while let Some(here) = pending.pop_front() {
            // Most of a large map is open ground, where a footing simply goes on.
            if let Some(alike) = here.id.alike_neighbours(terrain).filter(|_| here.has_headroom()) {
                pending.extend(
                    alike
                        .map(|id| Footing { id, ..here })
                        .filter(|next| allows((*next, None)) && reached.insert(next)),
                );
                continue;
            }
            here.id.neighbours(terrain, |id, edge, point| {
                // Whether the piece is lower ground, which a leap goes on over.
                let mut land = |id: PieceId, point: Point| {
                    let mut is_lower = false;
                    id.footings(terrain, |next| {
                        let barrier = || here.barrier(terrain, &next, point);
                        if here.leads_to(&next)
                            && barrier().is_none_or(|(leaf, _)| leaf.is_door)
                            && allows((next, barrier()))
                        {
                            is_lower |= next.lowest < here.highest;
                            pending.extend(reached.insert(&next).then_some(next));
                        }
                    });
                    is_lower
                };
                let mut leap = (1..=LEAP * strides).map(|step| {
                    math::advanced(point, edge.plane.normal, f64::from(step) / f64::from(strides) + 1e-6)
                });
                let _ = land(id, point) && leap.all(|point| land(PieceId::at(terrain, point), point));
            });
        }
    }

    /// Whether it has reached a footing in a cell that passes a test.
    pub fn has_reached(&self, cell: (i32, i32), test: impl Fn(&Footing) -> bool) -> bool {
        let pieces = self.terrain.plot(cell, crate::world::terrain::Pose::Rest).pieces.len() as u32;
        (0..pieces).any(|piece| self.has_reached_piece(PieceId { cell, piece }, &test))
    }

    pub fn has_reached_piece(&self, id: PieceId, test: impl Fn(&Footing) -> bool) -> bool {
        let mut found = false;
        id.footings(self.terrain, |footing| found |= self.reached.contains(&footing) && test(&footing));
        found
    }
}
