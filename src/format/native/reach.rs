//! Finds the areas that the player cannot reach.
//!
//! A false alarm is worse than a miss, so the player is granted every key, lift and leap, and
//! ground that is merely too high to climb is taken for scenery.

use std::collections::VecDeque;

use super::footing::{Footing, Footings, PieceId};
use super::grid::Origins;
use crate::error::Problem;
use crate::format::area::JUMP_REACH;
use crate::format::report::Report;
use crate::map::Start;
use crate::math::{self, Point};
use crate::world::solid::{Address, Role};
use crate::world::terrain::{Pose, Terrain};

/// The units of lower ground that a running jump clears.
const LEAP: u32 = 3;
/// In square units. Less floor than this is a crack between shapes, and no room.
const LEAST_AREA: f64 = 0.25;

pub fn review(terrain: &Terrain, start: Start, origins: &Origins, report: &Report) {
    let mut seen = explore(terrain, start);
    for cell in terrain.bounds().cells().take_while(|_| report.takes_warnings()) {
        for piece in 0..terrain.plot(cell, Pose::Rest).pieces.len() as u32 {
            PieceId { cell, piece }.footings(terrain, |seed| {
                if is_room(terrain, &seed)
                    && seen.insert(&seed)
                    && let Some(area) = room_area(terrain, seed, &mut seen)
                {
                    warn(terrain, &seed, area, origins, report);
                }
            });
        }
    }
}

fn warn(terrain: &Terrain, seed: &Footing, area: f64, origins: &Origins, report: &Report) {
    let (cell @ (x, y), base) = (seed.id.cell, terrain.blueprint.base(seed.storey));
    let size = if area < 1.5 { "1 cell".into() } else { format!("{} cells", area.round()) };
    let storey = base.map_or_else(String::new, |base| format!(" on the storey at {base}"));
    let problem =
        Problem::warning(format!("an area of {size} at ({x}, {y}){storey} cannot be reached from the start"));
    let shape = seed
        .id
        .get(terrain)
        .1
        .parts
        .iter()
        .find(|part| part.storey == seed.storey)
        .and_then(|part| part.shape);
    let place = shape.map_or_else(|| origins.cell(base, cell), |shape| origins.shapes[shape as usize].place);
    report
        .add_at(place, problem.help("open a way in, or fill it with walls").on_cell(x as usize, y as usize));
}

fn is_room(terrain: &Terrain, footing: &Footing) -> bool {
    let is_fitted = || {
        footing
            .id
            .get(terrain)
            .0
            .leaves
            .iter()
            .any(|leaf| leaf.shape.is_none() && leaf.storey == footing.storey)
    };
    footing.role == Role::Floor && footing.has_headroom() && !is_fitted()
}

/// The area of the unseen floors that join one on about its level, which are marked seen. There is
/// none if they are a crack, or a ledge. A storey's floor under its own ceiling is never a ledge.
fn room_area(terrain: &Terrain, seed: Footing, seen: &mut Footings) -> Option<f64> {
    let (mut pending, mut area, mut is_ledge, mut is_indoors) = (VecDeque::from([seed]), 0.0, false, false);
    while let Some(here) = pending.pop_front() {
        let piece = here.id.get(terrain).1;
        let keys = terrain.keys(piece, Address { cell: here.id.cell, storey: here.storey });
        (area, is_indoors) =
            (area + piece.area(), is_indoors || here.storey > 0 && keys.is_some_and(|keys| keys.is_roofed()));
        here.id.neighbours(terrain, |id, _, _| {
            id.footings(terrain, |next| {
                let drop = here.lowest - next.lowest;
                is_ledge |= drop > JUMP_REACH
                    && (next.role == Role::Floor && next.storey == here.storey
                        || here.storey > 0 && here.leads_to(&next));
                if drop.abs() <= JUMP_REACH
                    && next.lowest < here.ceiling
                    && here.lowest < next.ceiling
                    && is_room(terrain, &next)
                    && seen.insert(&next)
                {
                    pending.push_back(next);
                }
            });
        });
    }
    (area >= LEAST_AREA && (is_indoors || !is_ledge)).then_some(area)
}

fn explore(terrain: &Terrain, Start { x, y, z, .. }: Start) -> Footings {
    let (mut reached, mut first) = (Footings::new(terrain), None);
    PieceId::at(terrain, [x, y]).footings(terrain, |footing| {
        if first.is_none() || z.is_some_and(|z| footing.lowest <= z + 1e-3) {
            first = Some(footing);
        }
    });
    let mut pending: VecDeque<_> = first.into_iter().filter(|first| reached.insert(first)).collect();
    // A grid's walls are a cell thick, but a leap must not miss a shape's.
    let strides = if terrain.is_one_grid() { 1 } else { 16 };
    while let Some(here) = pending.pop_front() {
        // Most of a large map is open ground, where a footing simply goes on.
        if let Some(alike) = here.id.alike_neighbours(terrain).filter(|_| here.has_headroom()) {
            pending.extend(alike.map(|id| Footing { id, ..here }).filter(|next| reached.insert(next)));
            continue;
        }
        here.id.neighbours(terrain, |id, edge, point| {
            // Whether the piece is lower ground, which a leap goes on over.
            let mut land = |id: PieceId, point: Point| {
                let mut is_lower = false;
                id.footings(terrain, |next| {
                    if here.leads_to(&next) && !here.is_barred(terrain, &next, point) {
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
    reached
}
