//! Which cell or shape the points of a surface belong to.

use super::cast::surface::{Flat, Wall};
use super::gbuffer::label;
use super::kernel::cells::Row;
use crate::math::{self, Point};
use crate::world::pose::Pose;
use crate::world::solid::Solid;
use crate::world::stack::Stack;
use crate::world::terrain::Terrain;

/// The cell of the grid that is nearest to a point, which rounding may have put just off it.
fn nearest_cell(terrain: &Terrain, [x, y]: Point) -> (i32, i32) {
    let cells = terrain.cells();
    ((x as i32).clamp(0, cells.width as i32 - 1), (y as i32).clamp(0, cells.height as i32 - 1))
}

/// The label of the first solid of a stack that passes a test.
fn of_solid(cell: (i32, i32), stack: &Stack, is_it: impl FnMut(&&Solid) -> bool) -> u32 {
    let shape = stack.solids.iter().find(is_it).and_then(|solid| stack.sector(solid.storey)?.shape);
    shape.map_or(label::of_cell(cell), |shape| label::SHAPE | shape)
}

/// The label of a point of a wall, door or pane.
pub fn wall(terrain: &Terrain, wall: &Wall, point: Point) -> u32 {
    /// Further than any rounding, and less than any wall is thick.
    const INSIDE: f64 = 1e-6;
    let behind = math::advanced(point, wall.plane.normal, -INSIDE);
    let cell = nearest_cell(terrain, behind);
    if terrain.blueprint.shapes.is_empty() {
        return label::of_cell(cell);
    }
    if let Some(line) = wall.line {
        return label::SHAPE | line;
    }
    if wall.extent.ends.is_some() {
        // One that stands on a cell's side is in the plot of either neighbour.
        let cells = [cell, nearest_cell(terrain, math::advanced(point, wall.plane.normal, INSIDE))];
        let own = cells
            .into_iter()
            .flat_map(|cell| &terrain.plot(cell, Pose::Drawn).leaves)
            .find(|leaf| std::ptr::eq(&leaf.texture, wall.texture));
        let alike =
            || {
                terrain.plot(cell, Pose::Drawn).leaves.iter().find(|leaf| {
                    leaf.heights == wall.extent.heights && leaf.plane.distance(point).abs() < INSIDE
                })
            };
        return own
            .or_else(alike)
            .and_then(|leaf| leaf.shape)
            .map_or(label::of_cell(cell), |shape| label::SHAPE | shape);
    }
    let plot = terrain.plot(cell, Pose::Drawn);
    let piece = &plot.pieces[plot.locate(math::sub(behind, plot.origin(cell)))];
    of_solid(cell, &terrain[piece.stack], |solid| {
        solid.drawn_bottom < wall.top && wall.bottom < solid.upside(Pose::Drawn).peak()
    })
}

/// A row of a flat whose pixels show `start`, and each a `step` further, as the kernel takes it.
pub fn row(terrain: &Terrain, depth: f64, start: Point, step: Point, pixels: usize) -> Row {
    let end = math::advanced(start, step, pixels as f64);
    let (x, y) = nearest_cell(terrain, [math::lesser(start[0], end[0]), math::lesser(start[1], end[1])]);
    Row {
        depth: (depth as f32).to_bits(),
        corner: [x as u32, y as u32],
        last: [terrain.cells().width as u32 - 1, terrain.cells().height as u32 - 1],
        start: [(start[0] - f64::from(x)) as f32, (start[1] - f64::from(y)) as f32],
        step: [step[0] as f32, step[1] as f32],
        first_label: label::CELL,
    }
}

/// Writes the depths' bits and the cells' labels of a row of a slope, given what each pixel shows and its depth.
pub fn slope(
    terrain: &Terrain,
    meeting: impl Fn(usize) -> (Point, f64),
    depths: &mut [u32],
    labels: &mut [u32],
) {
    for (pixel, (bits, label)) in depths.iter_mut().zip(labels).enumerate() {
        let (point, depth) = meeting(pixel);
        (*bits, *label) = ((depth as f32).to_bits(), label::of_cell(nearest_cell(terrain, point)));
    }
}

/// A row of the sky, or of its ground.
pub fn nothing(depth: f32) -> Row {
    Row {
        depth: depth.to_bits(),
        corner: [0; 2],
        last: [0; 2],
        start: [0.0; 2],
        step: [0.0; 2],
        first_label: label::NOTHING,
    }
}

/// Turns the labels of such a row's cells into those of the shapes that lie over them. `shown` gives each pixel's point.
pub fn shapes(terrain: &Terrain, flat: &Flat, shown: impl Fn(usize) -> Point, labels: &mut [u32]) {
    let mut done = 0;
    while let Some(&first) = labels.get(done) {
        let end = done + labels[done..].partition_point(|&label| label == first).max(1);
        in_cell(terrain, flat, label::cell(first), |pixel| shown(done + pixel), &mut labels[done..end]);
        done = end;
    }
}

fn in_cell(
    terrain: &Terrain,
    flat: &Flat,
    cell: (i32, i32),
    shown: impl Fn(usize) -> Point,
    labels: &mut [u32],
) {
    let plot = terrain.plot(cell, Pose::Drawn);
    if terrain[plot.pieces[0].stack].shapes.is_empty() && !plot.is_placed {
        return;
    }
    let (piece_at, mut done) = (|pixel: usize| plot.locate(math::sub(shown(pixel), plot.origin(cell))), 0);
    while done < labels.len() {
        // A piece is convex, so its pixels are one run, whose end is found by halving.
        let (number, mut inside, mut outside) = (piece_at(done), done, labels.len());
        let mut probe = outside - 1;
        while inside + 1 < outside {
            *if piece_at(probe) == number { &mut inside } else { &mut outside } = probe;
            probe = inside.midpoint(outside);
        }
        let height = |solid: &Solid| {
            if flat.is_ceiling { solid.underside_at(Pose::Drawn) } else { solid.upside(Pose::Drawn) }.plane()
        };
        labels[done..outside]
            .fill(of_solid(cell, &terrain[plot.pieces[number].stack], |solid| height(solid) == flat.plane()));
        done = outside;
    }
}
