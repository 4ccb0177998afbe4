//! Which cell or shape the points of a surface belong to.

use super::cast::surface::{Flat, Wall};
use super::gbuffer::label;
use crate::grid;
use crate::math::{self, Point};
use crate::world::plot::Piece;
use crate::world::solid::Solid;
use crate::world::terrain::{Pose, Terrain};

/// The cell of the grid that is nearest to a point, which rounding may have put just off it.
fn nearest_cell(terrain: &Terrain, [x, y]: Point) -> (i32, i32) {
    let cells = terrain.cells();
    ((x as i32).clamp(0, cells.width as i32 - 1), (y as i32).clamp(0, cells.height as i32 - 1))
}

/// The label of the first solid of a piece that passes a test.
fn of_solid(cell: (i32, i32), piece: &Piece, is_it: impl FnMut(&&Solid) -> bool) -> u32 {
    let storey = piece.stack.solids.iter().find(is_it).map(|solid| solid.storey);
    let shape = piece.parts.iter().find(|part| Some(part.storey) == storey).and_then(|part| part.shape);
    shape.map_or(label::of_cell(cell), |shape| label::SHAPE | shape)
}

/// The label of a point of a wall, door or pane.
pub fn wall(terrain: &Terrain, wall: &Wall, point: Point) -> u32 {
    /// Further than any rounding, and less than any wall is thick.
    const INSIDE: f64 = 1e-6;
    let behind = math::advanced(point, wall.plane.normal, -INSIDE);
    let cell = nearest_cell(terrain, behind);
    if terrain.is_one_grid() {
        return label::of_cell(cell);
    }
    if wall.extent.ends.is_some() {
        // One that stands on a cell's side is in the plot of either neighbour.
        let cells = [cell, nearest_cell(terrain, math::advanced(point, wall.plane.normal, INSIDE))];
        let own = cells
            .into_iter()
            .flat_map(|cell| &terrain.plot(cell, Pose::Drawn).leaves)
            .find(|leaf| std::ptr::eq(&leaf.texture, wall.texture));
        let alike = || {
            terrain.plot(cell, Pose::Drawn).leaves.iter().find(|leaf| {
                [leaf.bottom, leaf.top] == wall.extent.heights && leaf.plane.distance(point).abs() < INSIDE
            })
        };
        return own
            .or_else(alike)
            .and_then(|leaf| leaf.shape)
            .map_or(label::of_cell(cell), |shape| label::SHAPE | shape);
    }
    let plot = terrain.plot(cell, Pose::Drawn);
    let piece = &plot.pieces[plot.locate(math::sub(behind, plot.origin(cell)))];
    of_solid(cell, piece, |solid| {
        solid.bottom < wall.top && wall.bottom < terrain.top(solid, cell, Pose::Drawn)
    })
}

/// Labels a row of a flat. Its pixels show `start`, and each a `step` further.
pub fn flat(terrain: &Terrain, flat: &Flat, start: Point, step: Point, labels: &mut [u32]) {
    let (mut cell, mut done) = (<[i32; 2]>::from(nearest_cell(terrain, start)), 0);
    let last = terrain.bounds().max;
    // On each axis: the pixels from one cell to the next, and the place where the next begins.
    let apart = step.map(|part| (1.0 / part).abs().min(1e9));
    let mut next = [0, 1].map(|axis| {
        let within = start[axis] - f64::from(cell[axis]);
        apart[axis] * if step[axis] < 0.0 { within } else { 1.0 - within }
    });
    if apart[0].min(apart[1]) < 1.0 {
        for (pixel, label) in labels.iter_mut().enumerate() {
            let point = math::advanced(start, step, pixel as f64);
            in_cell(terrain, flat, nearest_cell(terrain, point), point, step, std::slice::from_mut(label));
        }
        return;
    }
    let (ways, is_one_grid) = (step.map(|part| if part < 0.0 { -1 } else { 1 }), terrain.is_one_grid());
    while done < labels.len() {
        let axis = usize::from(next[1] < next[0]);
        let end = ((next[axis] + 1.0) as usize).clamp(done, labels.len());
        if is_one_grid {
            labels[done..end].fill(label::of_cell(cell.into()));
        } else if done < end {
            in_cell(
                terrain,
                flat,
                cell.into(),
                math::advanced(start, step, done as f64),
                step,
                &mut labels[done..end],
            );
        }
        cell[axis] = (cell[axis] + ways[axis]).clamp(0, last[axis]);
        (next[axis], done) = (next[axis] + apart[axis], end);
    }
}

/// As [`flat`], for at least one pixel, all in one cell.
fn in_cell(terrain: &Terrain, flat: &Flat, cell: (i32, i32), start: Point, step: Point, labels: &mut [u32]) {
    let plot = terrain.plot(cell, Pose::Drawn);
    if plot.pieces[0].parts.is_empty() && !plot.is_placed {
        return labels.fill(label::of_cell(cell));
    }
    let start = math::sub(start, if plot.is_placed { [0.0; 2] } else { grid::corner(cell) });
    let (piece_at, mut done) = (|pixel: usize| plot.locate(math::advanced(start, step, pixel as f64)), 0);
    while done < labels.len() {
        // A piece is convex, so its pixels are one run, whose end is found by halving.
        let (number, mut inside, mut outside) = (piece_at(done), done, labels.len());
        let mut probe = outside - 1;
        while inside + 1 < outside {
            *if piece_at(probe) == number { &mut inside } else { &mut outside } = probe;
            probe = inside.midpoint(outside);
        }
        let height = |solid: &Solid| {
            if flat.is_ceiling { solid.bottom } else { terrain.top(solid, cell, Pose::Drawn) }
        };
        labels[done..outside].fill(of_solid(cell, &plot.pieces[number], |solid| height(solid) == flat.z));
        done = outside;
    }
}
