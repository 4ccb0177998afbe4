//! The doors and panes of one cell: its own, and the parts of lines that pass through it.

use super::blueprint::Blueprint;
use super::bsp::SNAP;
use super::coverage::EdgeId;
use super::fault::Fault;
use crate::grid;
use crate::map::{Cell, Placing};
use crate::math::{self, Plane, Point};
use crate::world::height::Tract;
use crate::world::leaf::Leaf;
use crate::world::plot::{Edge, Piece};
use crate::world::sector::Sector;
use crate::world::solid::Address;
use crate::world::stack;
use crate::world::stacks::Stacks;

/// The keys of the first of some points that has a floor on a storey. Its floor is as low, and its ceiling as
/// high, as they slope.
fn floor_near(blueprint: &Blueprint, storey: u8, points: impl IntoIterator<Item = Point>) -> Option<Cell> {
    let mut sectors = points
        .into_iter()
        .flat_map(|point| blueprint.sectors_at(point).into_iter().zip([point].into_iter().cycle()));
    let (mut sector, point) =
        sectors.find(|(sector, _)| sector.storey == storey && sector.keys.wall.is_none())?;
    let (cell, corners) = (grid::cell_at(point), [point]);
    blueprint.tilt(cell, &mut sector, &Tract::new(&corners));
    Some(Cell { ceiling_height: blueprint.ceiling_peak(cell, &sector), ..sector.keys })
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

/// One edge of a line that `blocks`: from its storey's base, or from any depth, up to any height.
pub fn barrier(blueprint: &Blueprint, edge: EdgeId) -> Option<Leaf> {
    let (floor_height, ceiling_height) = match blueprint.shapes[edge.shape as usize].base {
        Some(_) => (0.0, f64::INFINITY),
        None => (f64::NEG_INFINITY, f64::INFINITY),
    };
    let plain = Cell::default();
    let keys = Cell { floor_height, ceiling_height, pane: Some(plain.floor.clone()), ..plain };
    Some(Leaf { is_barrier: true, ..of_edge(blueprint, edge, &keys)? })
}

/// What the storeys over a leaf leave of it. `pieces` are those of its cell.
pub fn cut_by_storeys(leaf: Leaf, pieces: &[Piece], stacks: &Stacks) -> Vec<Leaf> {
    let is_over = |sector: &&Sector| sector.storey > leaf.storey && (sector.base as f32) < leaf.top;
    if !pieces.iter().any(|piece| stacks[piece.stack].sectors.iter().any(|sector| is_over(&sector))) {
        return vec![leaf];
    }
    let is_along = |edge: &&Edge| edge.ends.iter().all(|&end| leaf.plane.distance(end).abs() < 4.0 * SNAP);
    let beside: Vec<_> = (pieces.iter())
        .flat_map(|piece| {
            piece
                .edges
                .iter()
                .filter(is_along)
                .map(|edge| (edge.ends.map(|end| leaf.place(end)), piece.stack))
        })
        .collect();
    let length = leaf.place(leaf.ends[1]);
    let mut stops: Vec<_> =
        beside.iter().flat_map(|it| it.0).filter(|at| (SNAP..length - SNAP).contains(at)).collect();
    stops.sort_unstable_by(f64::total_cmp);
    stops.dedup_by(|later, earlier| *later - *earlier < SNAP);
    let (mut from, mut parts) = (leaf.ends[0], Vec::new());
    for to in
        stops.iter().map(|&at| math::advanced(leaf.ends[0], leaf.plane.right(), at)).chain([leaf.ends[1]])
    {
        let middle = leaf.place(from).midpoint(leaf.place(to));
        let here = beside.iter().filter(|([one, other], _)| (*one < middle) != (*other < middle));
        // On the brink of a storey it stays whole, and on the line between two of its sectors it loses what both claim.
        let claim = |storey: u8| {
            let claims = here
                .clone()
                .map(|&(_, stack)| stacks[stack].sector(storey).map(|it| stack::claim(it, &it.solids())));
            claims.reduce(|one, other| Some([one?[0], one?[1].min(other?[1])]))?
        };
        let storeys = here.clone().take(1).flat_map(|&(_, stack)| &stacks[stack].sectors).filter(is_over);
        let mut left = vec![leaf.part([from, to])];
        for [low, high] in storeys.filter_map(|sector| claim(sector.storey)) {
            let around = |part: Leaf| {
                [
                    Leaf { top: part.top.min(low), ..part.clone() },
                    Leaf { bottom: part.bottom.max(high), ..part },
                ]
            };
            left = left.into_iter().flat_map(around).filter(|part| part.bottom < part.top).collect();
        }
        parts.extend(left);
        from = to;
    }
    parts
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
