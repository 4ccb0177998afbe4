//! Noise that goes through the air, by any opening however small or high.

use std::collections::VecDeque;

use rustc_hash::{FxHashMap, FxHashSet};

use super::vector::Point;
use crate::grid;
use crate::math;
use crate::world::plot::Piece;
use crate::world::pose::Pose;
use crate::world::terrain::Terrain;
use crate::world::trace::Ray;

/// The gaps that one noise may fill, which is more than Doom's largest levels have within earshot.
const MOST_GAPS: usize = 40_000;
/// In units: from an edge to a point that is surely beyond it, and the least opening.
const HAIR: f64 = 1e-5;

/// The air under one solid of one piece of a cell: that cell, and the numbers of the piece and the solid.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Gap((i32, i32), u32, u32);

/// Where one noise is heard.
pub struct Earshot<'a> {
    terrain: &'a Terrain,
    /// Each with whether it has come over a line that muffles.
    heard: FxHashMap<Gap, bool>,
    /// Each with the place that its distance counts from.
    pending: VecDeque<(Gap, math::Point)>,
    /// The named shapes, and the names that it has been to.
    parts: FxHashMap<&'a str, Vec<u32>>,
    named: FxHashSet<(&'a str, bool)>,
}

impl<'a> Earshot<'a> {
    /// That of a noise at a point, which goes `reach` units from there, and as far again from each shape that
    /// shares a name with one that it comes to.
    pub fn new(terrain: &'a Terrain, source: Point, reach: f64) -> Self {
        let (heard, pending, mut parts, named) = <(_, _, FxHashMap<_, Vec<_>>, _)>::default();
        for (number, shape) in (0..).zip(&terrain.blueprint.shapes[..]) {
            if !shape.name().is_empty() && !shape.is_line() {
                parts.entry(shape.name()).or_default().push(number);
            }
        }
        let mut earshot = Self { terrain, heard, pending, parts, named };
        earshot.fill(earshot.gap_at(source), [source[0], source[1]], false);
        while let Some((gap, from)) = earshot.pending.pop_front().filter(|_| earshot.heard.len() < MOST_GAPS)
        {
            let (piece, origin) = earshot.piece(gap);
            earshot.enter_namesakes(gap);
            if math::length([from, math::add(piece.middle(), origin)]) <= reach {
                earshot.spread(gap, from);
            }
        }
        earshot
    }

    pub fn holds(&self, point: Point) -> bool {
        self.heard.contains_key(&self.gap_at(point))
    }

    fn gap_at(&self, [x, y, z]: Point) -> Gap {
        let gap = self.lowest_gap([x, y]);
        Gap(gap.0, gap.1, self.terrain[self.piece(gap).0.stack].gap_at([x, y], z as f32) as u32)
    }

    fn lowest_gap(&self, point: math::Point) -> Gap {
        let cell = grid::cell_at(point);
        let plot = self.terrain.plot(cell, Pose::Now);
        Gap(cell, plot.locate(math::sub(point, plot.origin(cell))) as u32, 1)
    }

    /// With its plot's origin.
    fn piece(&self, Gap(cell, piece, _): Gap) -> (&'a Piece, math::Point) {
        let plot = self.terrain.plot(cell, Pose::Now);
        (&plot.pieces[piece as usize], plot.origin(cell))
    }

    /// The floor and the ceiling of a gap at a point, if it has a floor.
    fn air(&self, gap: Gap, point: math::Point) -> Option<[f64; 2]> {
        let (solids, over) = (&self.terrain[self.piece(gap).0.stack].solids, gap.2 as usize);
        let floor = solids.get(over.checked_sub(1)?)?.upside(Pose::Now).at(point);
        Some([floor, solids.get(over).map_or(f64::INFINITY, |it| it.underside_at(Pose::Now).at(point))])
    }

    /// A gap is gone through again if it is reached unmuffled at last.
    fn fill(&mut self, gap: Gap, from: math::Point, is_muffled: bool) {
        if self.heard.get(&gap).is_none_or(|&was_muffled| was_muffled && !is_muffled) {
            self.heard.insert(gap, is_muffled);
            self.pending.push_back((gap, from));
        }
    }

    /// Goes over each edge of a gap's piece, into each piece that lies along that.
    fn spread(&mut self, gap: Gap, from: math::Point) {
        let ((piece, origin), was_muffled) = (self.piece(gap), self.heard[&gap]);
        for edge in piece.edges.iter().map(|edge| edge.moved(origin)) {
            let ([x, y], [east, south]) =
                (math::advanced(edge.ends[0], edge.plane.normal, HAIR), edge.plane.right());
            let ray =
                Ray { origin: [x, y, 0.0], direction: [east, south, 0.0], range: math::length(edge.ends) };
            let mut along = HAIR;
            while along < ray.range {
                let next = self.lowest_gap(math::advanced([x, y], [east, south], along));
                let (other, origin) = self.piece(next);
                let end = ray.over_piece(other, origin).map_or(along, |part| part.end.max(along));
                let point = math::advanced(edge.ends[0], [east, south], along.midpoint(end.min(ray.range)));
                along = end + HAIR;
                let muffles = other.stack != piece.stack && self.muffles([gap, next], point);
                for over in 1..=self.terrain[other.stack].solids.len() as u32 {
                    let next = Gap(next.0, next.1, over);
                    if !(muffles && was_muffled) && self.is_open([gap, next], point) {
                        self.fill(next, from, muffles || was_muffled);
                    }
                }
            }
        }
    }

    /// Whether two gaps meet at a point, with no pane or shut door over all of the opening.
    fn is_open(&self, gaps: [Gap; 2], point: math::Point) -> bool {
        let [Some(one), Some(other)] = gaps.map(|gap| self.air(gap, point)) else { return false };
        let (floor, ceiling) = (one[0].max(other[0]), one[1].min(other[1]));
        let is_shut = |Gap(cell, ..): Gap| {
            let plot = self.terrain.plot(cell, Pose::Now);
            plot.leaves.iter().filter(|leaf| !leaf.is_barrier).any(|leaf| {
                is_on(leaf.ends, math::sub(point, plot.origin(cell)))
                    && f64::from(leaf.bottom) < floor + HAIR
                    && f64::from(leaf.top) > ceiling - HAIR
                    && self.terrain.opening(leaf, cell, Pose::Now) == 0.0
            })
        };
        ceiling - floor > HAIR && !gaps.into_iter().any(is_shut)
    }

    fn muffles(&self, gaps: [Gap; 2], point: math::Point) -> bool {
        let blueprint = &self.terrain.blueprint;
        gaps.iter().flat_map(|gap| blueprint.coverage.edges(gap.0)).any(|edge| {
            let shape = &blueprint.shapes[edge.shape as usize];
            shape.muffles && is_on(shape.edge(edge.number as usize), point)
        })
    }

    /// Shapes of one name are one room, wherever they lie.
    fn enter_namesakes(&mut self, gap: Gap) {
        let (terrain, is_muffled) = (self.terrain, self.heard[&gap]);
        let shape_of = |gap: Gap, piece: &Piece| {
            let stack = &terrain[piece.stack];
            stack.sector_over(stack.solids.get((gap.2 as usize).checked_sub(1)?)?)?.shape
        };
        let Some(own) = shape_of(gap, self.piece(gap).0) else { return };
        let name = terrain.blueprint.shapes[own as usize].name();
        let Some(parts) =
            self.parts.get(name).filter(|it| it.len() > 1 && self.named.insert((name, is_muffled)))
        else {
            return;
        };
        for number in parts.clone().into_iter().filter(|&number| number != own) {
            let shape = &terrain.blueprint.shapes[number as usize];
            let beside = (0..shape.edge_count()).map(|edge| shape.edge(edge)).flat_map(|ends| {
                let normal = math::Plane::through(ends).normal;
                [HAIR, -HAIR].map(|side| math::advanced(math::between(ends, 0.5), normal, side))
            });
            let inside = beside.into_iter().find_map(|point| {
                let lowest = self.lowest_gap(point);
                let (piece, _) = self.piece(lowest);
                let mut gaps =
                    (1..=terrain[piece.stack].solids.len() as u32).map(|over| Gap(lowest.0, lowest.1, over));
                Some((gaps.find(|&gap| shape_of(gap, piece) == Some(number))?, point))
            });
            inside.into_iter().for_each(|(gap, point)| self.fill(gap, point, is_muffled));
        }
    }
}

fn is_on(ends: [math::Point; 2], point: math::Point) -> bool {
    math::length([point, math::nearest_on(ends, point)]) < HAIR
}
