//! Finding an area's sides: the edges of its pieces, less those between equal stacks, joined end to end.

use super::{District, LeafPart};
use crate::grid::{self, Area};
use crate::math::{self, Plane, Point, dot};
use crate::world::plot::Plot;
use crate::world::pose::Pose;
use crate::world::side::{Side, Trim};
use crate::world::stacks::StackId;
use crate::world::terrain::Terrain;

/// Two places on a line that are this near are one. Cutting moves a corner by less.
const NEAR: f64 = 4e-7;

/// A point, with its distance along its line.
type Stop = (f64, Point);

/// A piece's edge.
struct Stretch<'a> {
    /// The same for all on one line, whichever way they face.
    line: [i64; 3],
    /// Whether it faces as [`canonical`] has that line face.
    is_forward: bool,
    /// In the order of the line.
    stops: [Stop; 2],
    plane: Plane,
    stack: StackId,
    trims: &'a [Trim],
    /// Whether its piece is in the area, and whether what lies before it is not.
    is_inside: bool,
    is_border: bool,
}

/// One of the two ways that a plane can face, and whether that is its own.
fn canonical(plane: Plane) -> (Plane, bool) {
    let is_forward = plane.normal[0] > 0.0 || plane.normal[0] == 0.0 && plane.normal[1] > 0.0;
    (if is_forward { plane } else { plane.reversed() }, is_forward)
}

fn stretches(terrain: &Terrain, area: Area) -> Vec<Stretch<'_>> {
    let (mut found, has) = (Vec::new(), |(x, y)| area.overlaps(Area::cell(x, y)));
    for cell in area.grown(1).cells() {
        let plot = terrain.plot(cell, Pose::Drawn);
        for (piece, edge) in
            plot.pieces.iter().flat_map(|piece| piece.edges.iter().map(move |edge| (piece, edge)))
        {
            let (trims, edge) = (plot.trims(edge), edge.moved(plot.origin(cell)));
            let next = grid::cell_at(math::advanced(math::between(edge.ends, 0.5), edge.plane.normal, NEAR));
            let is_twin = |other: &Plot| plot.pieces.len() == 1 && std::ptr::eq(plot, other) && next != cell;
            if !has(cell) && !has(next) || has(cell) && has(next) && is_twin(terrain.plot(next, Pose::Drawn))
            {
                continue;
            }
            let (line, is_forward) = canonical(edge.plane);
            let mut stops = edge.ends.map(|end| (dot(line.right(), end), end));
            stops.rotate_left(usize::from(!is_forward));
            // Outlines that share an edge work out its plane from opposite ends, to other last bits.
            let line =
                [line.normal[0] * 1e11, line.normal[1] * 1e11, line.offset * 1e8].map(|it| it.round() as i64);
            let (plane, stack, is_inside, is_border) = (edge.plane, piece.stack, has(cell), !has(next));
            found.push(Stretch { line, is_forward, stops, plane, stack, trims, is_inside, is_border });
        }
    }
    found.sort_unstable_by(|one, other| {
        (one.line, one.is_forward)
            .cmp(&(other.line, other.is_forward))
            .then(one.stops[0].0.total_cmp(&other.stops[0].0))
    });
    found
}

/// `trims` is given those of the sides.
fn sides(terrain: &Terrain, area: Area, trims: &mut Vec<Trim>) -> Vec<Side> {
    let mut sides = Vec::new();
    for line in stretches(terrain, area).chunk_by(|one, other| one.line == other.line) {
        let (backward, forward) = line.split_at(line.partition_point(|stretch| !stretch.is_forward));
        for (own, opposite) in [(backward, forward), (forward, backward)] {
            let first = sides.len();
            face(own, opposite, |stretch, before, ends| {
                let is_hung =
                    stretch.trims.iter().any(|trim| trim.middle(&terrain.blueprint.shapes).is_some());
                let is_alike = |other: StackId| terrain[other].always_looks_like(&terrain[stretch.stack]);
                if !stretch.is_border && !is_hung && before.is_some_and(is_alike) {
                    return;
                }
                let before = before.unwrap_or(stretch.stack);
                let goes_on = |last: &&mut Side| {
                    math::length([last.ends[1], ends[0]]) < NEAR
                        && is_alike(last.behind)
                        && (!is_hung || last.before == before)
                        && trims[last.trims.start as usize..] == *stretch.trims
                };
                match sides[first..].last_mut().filter(goes_on) {
                    Some(last) => last.ends[1] = ends[1],
                    None => {
                        let places = trims.len() as u32..(trims.len() + stretch.trims.len()) as u32;
                        trims.extend(stretch.trims);
                        sides.push(Side {
                            ends,
                            plane: own[0].plane,
                            before,
                            behind: stretch.stack,
                            trims: places,
                        });
                    }
                }
            });
            if own.first().is_some_and(|stretch| !stretch.is_forward) {
                sides[first..].iter_mut().for_each(|side| side.ends.reverse());
            }
        }
    }
    sides
}

/// Divides the stretches that face one way wherever those that face them change, and gives each part
/// to `found`, with the stack before it. All come in the order of the line.
fn face(
    own: &[Stretch],
    mut opposite: &[Stretch],
    mut found: impl FnMut(&Stretch, Option<StackId>, [Point; 2]),
) {
    for stretch in own.iter().filter(|stretch| stretch.is_inside) {
        let [mut from, end] = stretch.stops;
        loop {
            opposite =
                &opposite[opposite.iter().take_while(|other| other.stops[1].0 <= from.0 + NEAR).count()..];
            let (before, change) = match opposite.first() {
                Some(other) if other.stops[0].0 <= from.0 + NEAR => (Some(other.stack), other.stops[1]),
                next => (None, next.map_or(end, |other| other.stops[0])),
            };
            let to = if change.0 < end.0 - NEAR { change } else { end };
            found(stretch, before, [from.1, to.1]);
            if to == end {
                break;
            }
            from = to;
        }
    }
}

/// Those that can be seen.
fn leaves(terrain: &Terrain, area: Area) -> Vec<LeafPart> {
    let in_cell = |cell| {
        let plot = terrain.plot(cell, Pose::Drawn);
        let origin = plot.origin(cell);
        (0..).zip(&plot.leaves).filter(|(_, leaf)| !leaf.is_barrier).map(move |(number, leaf)| {
            let ends = leaf.ends.map(|end| math::add(end, origin));
            LeafPart { ends, plane: leaf.plane.moved(origin), cell, number }
        })
    };
    area.cells().flat_map(in_cell).collect()
}

impl District {
    /// All along the area's border there are sides that lead in, even where nothing changes. They tell
    /// rays that have leapt over other districts what stack they are now in.
    pub fn new(terrain: &Terrain, area: Area) -> Self {
        let mut district = Self::default();
        let sides = sides(terrain, area, &mut district.trims);
        district.split_from_border(area.footprint(), sides, leaves(terrain, area));
        district
    }
}
