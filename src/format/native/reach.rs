//! Finds the areas that the player cannot reach.
//!
//! A false alarm is worse than a miss, so the player is granted every key, lift and leap, and
//! ground that is merely too high to climb is taken for scenery.

use crate::error::Problem;
use crate::format::area::{Area, JUMP_REACH};
use crate::format::report::Report;
use crate::format::rows::Rows;
use crate::format::start::{BODY_HEIGHT, COMPASS, has_headroom};
use crate::map::{Cell, Cells, Map};
use crate::math::Axis;

/// The cells of lower ground that a running jump clears.
const LEAP: i32 = 3;
/// Forgives the rounding of heights that are written in decimals.
const SLACK: f64 = 1e-6;

/// A cell has up to two places to stand: its floor, and the top of its wall or slab.
#[derive(Clone, Copy)]
enum Perch {
    Floor,
    Top,
}

struct Footing {
    /// These two differ only on a lift.
    lowest: f64,
    highest: f64,
    ceiling: f64,
}

impl Footing {
    fn at(cells: &Cells, x: i32, y: i32, perch: Perch) -> Option<Self> {
        let cell = cells.get(x, y)?;
        match perch {
            Perch::Floor => (cell.wall.is_none() || cell.push).then(|| {
                let lift = cell.lift.unwrap_or(cell.floor_height);
                let ceiling = if cell.ceiling.is_some() { cell.ceiling_height } else { f64::INFINITY };
                Self { lowest: cell.floor_height.min(lift), highest: cell.floor_height.max(lift), ceiling }
            }),
            Perch::Top => (cell.wall.is_some() || cell.ceiling.is_some()).then(|| {
                let top = cells.top(x, y, cell);
                Self { lowest: top, highest: top, ceiling: f64::INFINITY }
            }),
        }
    }

    fn leads_to(&self, next: &Self) -> bool {
        let gap = self.ceiling.min(next.ceiling) - self.lowest.max(next.lowest);
        next.lowest <= self.highest + JUMP_REACH + SLACK && gap >= BODY_HEIGHT - SLACK
    }
}

pub fn review(map: &Map, rows: &Rows, report: &Report) {
    let cells = &map.cells;
    let is_room = |cell: &Cell| cell.wall.is_none() && cell.leaf().is_none() && has_headroom(cell);
    let mut unreached: Vec<bool> = (explore(map).iter().enumerate())
        .map(|(offset, reached)| !reached[Perch::Floor as usize] && cells.at(offset).is_some_and(is_room))
        .collect();
    let mut area = Area::default();

    for seed in 0..unreached.len() {
        if !unreached[seed] || !report.takes_warnings() {
            continue;
        }
        area.flood(cells, seed, &mut unreached);
        if area.positions(cells, 1).any(|(x, y)| is_ledge(cells, x, y)) {
            continue;
        }
        let (x, y) = (seed % cells.width, seed / cells.width);
        let size = if area.size() == 1 { "1 cell".into() } else { format!("{} cells", area.size()) };
        let problem =
            Problem::warning(format!("an area of {size} at ({x}, {y}) cannot be reached from the start"));
        report.add_at(rows.place(x, y), problem.help("open a way in, or fill it with walls").on_cell(x, y));
    }
}

/// Whether the cell stands too high above a neighbour's floor to be climbed from it.
fn is_ledge(cells: &Cells, x: i32, y: i32) -> bool {
    let floor = |x, y| cells.get(x, y).filter(|cell| cell.wall.is_none()).map(|cell| cell.floor_height);
    let drop = |(dx, dy): &(i32, i32)| Some(floor(x, y)? - floor(x + dx, y + dy)?);
    COMPASS.iter().filter_map(drop).any(|drop| drop > JUMP_REACH)
}

/// For each cell, whether each [`Perch`] can be reached.
fn explore(map: &Map) -> Vec<[bool; 2]> {
    let cells = &map.cells;
    let mut reached = vec![[false; 2]; cells.indices.len()];
    let mut pending = std::collections::VecDeque::new();
    let mut visit = |x, y, perch: Perch| {
        let offset = cells.offset(x, y)?;
        (!std::mem::replace(&mut reached[offset][perch as usize], true)).then_some((x, y, perch))
    };
    pending.extend(visit(map.start.x as i32, map.start.y as i32, Perch::Floor));
    while let Some((x, y, perch)) = pending.pop_front() {
        let Some(here) = Footing::at(cells, x, y, perch) else { continue };
        for (dx, dy) in COMPASS {
            for (x, y) in (1..=LEAP + 1).map(|step| (x + dx * step, y + dy * step)) {
                let mut is_lower = false;
                for perch in [Perch::Floor, Perch::Top] {
                    if let Some(next) = Footing::at(cells, x, y, perch).filter(|next| here.leads_to(next))
                        && (matches!(perch, Perch::Top) || !pane_bars(cells, x, y, dx, &here))
                    {
                        pending.extend(visit(x, y, perch));
                        is_lower |= next.lowest < here.highest;
                    }
                }
                if !is_lower {
                    break;
                }
            }
        }
    }
    reached
}

/// Whether a pane at (x, y) lies across the way of a body that moves by `dx`, too high to jump.
fn pane_bars(cells: &Cells, x: i32, y: i32, dx: i32, from: &Footing) -> bool {
    cells.get(x, y).filter(|cell| cell.pane.is_some()).is_some_and(|cell| {
        let can_clear =
            cell.ceiling.is_none() && cell.ceiling_height <= from.highest.max(cell.floor_height) + JUMP_REACH;
        (cells.along(x, y, cell) == Axis::X) == (dx == 0) && !can_clear
    })
}
