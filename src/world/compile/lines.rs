//! The doors and panes of one cell: its own, and the parts of lines that pass through it.

use super::blueprint::Blueprint;
use super::coverage::EdgeId;
use super::fault::Fault;
use crate::grid;
use crate::map::{Cell, Placing};
use crate::math::{self, Plane, Point};
use crate::world::leaf::Leaf;
use crate::world::solid::Address;

/// The keys of the first of some points that has a floor on a storey.
fn floor_near(blueprint: &Blueprint, storey: u8, points: impl IntoIterator<Item = Point>) -> Option<Cell> {
    let parts = points.into_iter().flat_map(|point| blueprint.parts_at(point));
    parts.filter(|part| part.storey == storey).map(|part| part.cell).find(|cell| cell.wall.is_none())
}

/// A line with the heights that it lacks, which are those at the middle of its first edge.
pub fn keys(blueprint: &Blueprint, number: usize) -> Result<Cell, Fault> {
    /// That point may be on an outline or a grid line, so it looks to each side.
    const NUDGES: [Point; 4] = [[2e-6, 1e-6], [-1e-6, 2e-6], [1e-6, -2e-6], [-2e-6, -1e-6]];
    let shape = &blueprint.shapes[number];
    let (storey, middle) = (blueprint.storey(shape.base), math::between(shape.edge(0), 0.5));
    let there = floor_near(blueprint, storey, NUDGES.map(|nudge| math::add(middle, nudge)));
    let Cell { floor_height, ceiling_height, .. } = there.unwrap_or_else(|| blueprint.defaults(storey));
    let keys = Cell { floor_height, ceiling_height, ..Cell::default() }.with(&shape.keys);
    keys.validate(Placing::Ground)
        .map_err(|cause| Fault { point: Some(middle), ..Fault::of_shape(number, cause) })?;
    Ok(keys)
}

/// One edge of a line that has these keys.
pub fn of_edge(blueprint: &Blueprint, EdgeId { shape: id, number }: EdgeId, keys: &Cell) -> Option<Leaf> {
    let (shape, distances) = (&blueprint.shapes[id as usize], &blueprint.coverage.distances[id as usize]);
    let ([from, to], length) = (shape.edge(number as usize), distances[distances.len() - 1]);
    let leaf = Leaf::new(keys, [from, to], blueprint.storey(shape.base), shape.base.unwrap_or(0.0))?;
    let leaf = Leaf { before: distances[number as usize], length, shape: Some(id), ..leaf };
    // A door slides towards its first point.
    Some(if leaf.is_door {
        Leaf { ends: [to, from], plane: Plane::through([to, from]), ..leaf }
    } else {
        leaf
    })
}

/// A cell's own door or pane. Its heights are those that the shapes leave at the cell's middle.
pub fn of_cell(blueprint: &Blueprint, address @ Address { cell: (x, y), storey }: Address) -> Option<Leaf> {
    let own = blueprint.cell(address).filter(|cell| cell.leaf().is_some())?;
    let (storey_grid, corner) = (&blueprint.storeys[usize::from(storey)], grid::corner((x, y)));
    let there = floor_near(blueprint, storey, [math::add(corner, [0.500_002, 0.500_001])]);
    let keys = there.as_ref().filter(|cell| cell.leaf().is_some()).unwrap_or(own);
    let ends = Leaf::across_cell(storey_grid.cells.along(x, y, own)).map(|end| math::add(end, corner));
    Leaf::new(keys, ends, storey, storey_grid.base)
}
