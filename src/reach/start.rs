//! Where to start in a map that does not say: in the largest open area, facing the longest view.

use super::expanse::Expanse;
use crate::error::Problem;
use crate::grid::Area;
use crate::map::physique::Physique;
use crate::map::{Cell, Cells, Map, Start};
use crate::math::{self, Point};
use crate::world::plot::Piece;
use crate::world::pose::Pose;
use crate::world::solid::Role;
use crate::world::terrain::Terrain;

/// North, east, south and west.
const COMPASS: [(i32, i32); 4] = [(0, -1), (1, 0), (0, 1), (-1, 0)];

const SHUT: &str = "where the floor meets the ceiling";

/// How many cells of the area are tried as the start.
const CANDIDATES: usize = 256;

/// Whether the player fits in the middle of a cell, and in no doorway.
fn has_room(cells: &Cells, (x, y): (i32, i32), player: &Physique) -> bool {
    let floor = cells.get(x, y).map_or(0.0, |cell| cell.floor_height);
    let is_free = |cell: &Cell| {
        let has_headroom = !cell.has_slab() || cell.ceiling_height - floor >= player.height - 1e-9;
        cell.wall.is_none() && cell.door.is_none() && cell.floor_height <= floor && has_headroom
    };
    let covered = Area::cell(x, y).grown((player.width / 2.0 - 0.5).ceil() as i32);
    covered.cells().all(|(x, y)| cells.get(x, y).is_some_and(is_free))
}

/// It looks at the ground's cells that are floor all over, and failing those, at the largest piece of floor.
pub fn best_on(map: &Map, terrain: &Terrain, player: &Physique) -> Option<Start> {
    let (mut cells, mut largest) = (Cells::void(terrain.bounds()), None::<(f64, Point)>);
    let is_floor = |piece: &Piece| {
        terrain[piece.stack].floors().next().is_some_and(|(solid, _)| solid.role == Role::Floor)
    };
    let mut last = None;
    for (offset, cell) in terrain.bounds().cells().enumerate() {
        let plot = terrain.plot(cell, Pose::Rest);
        if last.replace(plot).is_some_and(|last| std::ptr::eq(last, plot)) {
            cells.indices[offset] = cells.indices[offset - 1];
            continue;
        }
        if plot.pieces.iter().all(is_floor) && plot.leaves.iter().all(|leaf| leaf.shape.is_none()) {
            cells.set(offset, terrain[plot.pieces[0].stack].sector(0).map(|sector| sector.keys.clone()));
        }
        for piece in plot.pieces.iter().filter(|piece| is_floor(piece)) {
            if largest.is_none_or(|(area, _)| piece.area() > area) {
                largest = Some((piece.area(), math::add(piece.middle(), plot.origin(cell))));
            }
        }
    }
    best_cell(map, &cells, player).or(largest.map(|(_, [x, y])| Start { x, y, ..Start::default() }))
}

pub fn best_cell(map: &Map, cells: &Cells, player: &Physique) -> Option<Start> {
    let area = largest_area(cells, player);
    let taken: rustc_hash::FxHashSet<_> =
        map.things.iter().map(|thing| (thing.x as i32, thing.y as i32)).collect();
    // An odd stride does not keep to a few columns of a grid whose width is a power of two.
    let best = area.positions(cells, (area.size() / CANDIDATES) | 1).min_by_key(|&(x, y)| {
        let is_free = has_room(cells, (x, y), player);
        std::cmp::Reverse((is_free, !taken.contains(&(x, y)), appeal(cells, x, y, player.eye)))
    });
    best.map(|(x, y)| facing(cells, x as usize, y as usize, player.eye))
}

pub fn fault(cells: &Cells, start: Start) -> Option<Problem> {
    complain(cells, start, || match cells.get(start.x as i32, start.y as i32) {
        Some(cell) if cell.wall.is_some() => Some("inside a wall"),
        Some(cell) => (start.z.is_none()
            && cell.lift.is_none()
            && cell.has_slab()
            && !cell.has_slopes()
            && cell.floor_height == cell.ceiling_height)
            .then_some(SHUT),
        None => Some("in the void"),
    })
}

pub fn fault_on(terrain: &Terrain, start: Start) -> Option<Problem> {
    complain(terrain.cells(), start, || {
        let stack = terrain.spot([start.x, start.y], Pose::Rest).stack;
        let Some((lowest, _)) = stack.floors().next() else { return Some("in the void") };
        // Heights are kept as `f32`.
        let Some(z) = start.z.map(|z| z as f32 + 1e-3) else {
            let is_shut = stack.ground().is_some_and(|ground| !std::ptr::eq(ground, lowest));
            return if is_shut { Some(SHUT) } else { (lowest.role == Role::Wall).then_some("inside a wall") };
        };
        match stack.solids[..stack.gap_at([start.x, start.y], z)].last() {
            Some(solid) if solid.upside(Pose::Rest).at([start.x, start.y]) as f32 <= z => None,
            Some(solid) if solid.role == Role::Wall => Some("inside a wall, at its `z`"),
            Some(_) => Some("inside a floor or a slab, at its `z`"),
            None => Some("in the void, at its `z`"),
        }
    })
}

/// `fault` says what is wrong with a start that is on the grid.
fn complain(
    cells: &Cells,
    Start { x, y, .. }: Start,
    fault: impl FnOnce() -> Option<&'static str>,
) -> Option<Problem> {
    let problem = |fault: &str| {
        Problem::error(format!("the start ({x:?}, {y:?}) is {fault}"))
            .help("move it to a floor cell: x counts columns and y rows from 0, and a cell's middle is at .5")
    };
    if !(0.0..cells.width as f64).contains(&x) || !(0.0..cells.height as f64).contains(&y) {
        return Some(problem(&format!("outside the {}×{} grid", cells.width, cells.height)));
    }
    Some(problem(fault()?).on_cell(x as usize, y as usize))
}

/// A start in the middle of cell (x, y).
pub fn facing_longest_view(cells: &Cells, x: usize, y: usize) -> Start {
    facing(cells, x, y, Physique::USUAL.eye)
}

fn facing(cells: &Cells, x: usize, y: usize, eye: f64) -> Start {
    let heading = 90.0 * longest(&views(cells, x as i32, y as i32, eye)) as f64;
    Start { x: x as f64 + 0.5, y: y as f64 + 0.5, heading, z: None }
}

fn largest_area(cells: &Cells, player: &Physique) -> Expanse {
    let is_open: Vec<bool> =
        cells.kinds.iter().map(|kind| kind.wall.is_none() && kind.pane.is_none()).collect();
    let mut unseen: Vec<bool> =
        cells.indices.iter().map(|&kind| is_open.get(kind as usize) == Some(&true)).collect();
    let corners = [0, cells.width - 1, unseen.len() - cells.width, unseen.len() - 1];
    let (mut best, mut best_worth, mut area) = (Expanse::default(), 0, Expanse::default());
    for seed in 0..unseen.len() {
        if !unseen[seed] {
            continue;
        }
        area.flood(cells, seed, player.climb(), &mut unseen);
        // Ground that runs all round a building is its outside, which counts for less.
        let is_outside = seed == 0 && corners.iter().all(|&corner| area.contains(corner));
        let worth = area.size() * if is_outside { 1 } else { 3 };
        if worth > best_worth {
            best_worth = worth;
            std::mem::swap(&mut best, &mut area);
        }
    }
    best
}

/// How many cells one sees along each point of the compass from (x, y).
fn views(cells: &Cells, x: i32, y: i32, eye: f64) -> [usize; 4] {
    let eye = cells.get(x, y).map_or(0.0, |cell| cell.floor_height) + eye;
    let is_clear = |cell: &Cell| cell.wall.is_none() && cell.door.is_none() && cell.floor_height < eye;
    COMPASS.map(|(dx, dy)| {
        (1..).take_while(|step| cells.get(x + dx * step, y + dy * step).is_some_and(is_clear)).count()
    })
}

fn longest(views: &[usize; 4]) -> usize {
    (0..4).rev().max_by_key(|&direction| views[direction]).unwrap_or(0)
}

/// Favours a long view ahead, with room at the back and on both sides.
fn appeal(cells: &Cells, x: i32, y: i32, eye: f64) -> (usize, usize) {
    let mut views = views(cells, x, y, eye);
    let ahead = longest(&views);
    views.rotate_left(ahead);
    let [ahead, right, behind, left] = views;
    let beside = left.min(right);
    (ahead.min(16) + 3 * behind.min(1) + 4 * beside.min(1) + beside.min(4), beside)
}
