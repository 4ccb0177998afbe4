//! Working out what one point light adds to each square of surface, shadows included.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::height::Height;
use super::lightmaps::{FULL, Facing, Samples, Square};
use super::plot::{Edge, Piece, Plot};
use super::pose::Pose;
use super::shadows::{Beam, Blockers, Volume};
use super::solid::{Anchor, Clearance, Solid};
use super::terrain::Terrain;
use super::trace::Ray;
use crate::color;
use crate::grid::{self, Area, Compass, Footprint};
use crate::map::{Light, Opens};
use crate::math::{self, Plane, Point, add, dot3};

/// How far samples stand off from their surface and its edges, so that it does not shadow them.
const STANDOFF: f64 = 0.01;
/// The share of a light that a surface gets even at a grazing angle, in place of bounced light.
const WRAP: f64 = 0.4;
const THIRDS: [f64; 4] = [STANDOFF, 1.0 / 3.0, 2.0 / 3.0, 1.0 - STANDOFF];
/// How far outside its piece a sample may lie and still be blended into it.
const OVERHANG: f64 = 0.35;

#[derive(Clone)]
pub struct Share {
    pub square: Square,
    pub samples: Samples<u16>,
}

/// A place where something that stops light has come or gone.
#[derive(Clone, Copy)]
pub struct Change {
    volume: Volume,
    /// The cells that have been cut again, and so name their squares anew.
    recut: Option<Area>,
}

/// What a light adds after some changes, to the squares that those bear on.
pub struct Rebaked<'a> {
    pub shares: Vec<Share>,
    changes: &'a [Change],
    /// The gaps that were baked, each by the square of its floor.
    gaps: FxHashSet<Square>,
}

impl Change {
    pub fn of_cells(area: Area) -> Self {
        Self { volume: Volume::of_cells(area), recut: Some(area) }
    }

    /// The strips that a door has covered or uncovered since it was lit at the travel `was`.
    pub fn of_door(terrain: &Terrain, door: Anchor, was: f32) -> Vec<Self> {
        let (travels, mut changes) = ([was, terrain.travel(door, Pose::Lit)], Vec::new());
        for cell in terrain.area_of(door).grown(1).clamped(terrain.bounds()).cells() {
            let plot = terrain.plot(cell, Pose::Lit);
            for leaf in plot.leaves.iter().filter(|leaf| leaf.mover(cell) == door && terrain.is_opaque(leaf))
            {
                let edge = |travel| leaf.shut_part(travel).map_or(leaf.ends[1], |[edge, _]| edge);
                let ends = if leaf.opens == Opens::Aside { travels.map(edge) } else { leaf.ends };
                let strip = Footprint::around(ends).moved(plot.origin(cell));
                changes.push(Self {
                    volume: Volume::over(strip, [leaf.bottom, leaf.top].map(f64::from)),
                    recut: None,
                });
            }
        }
        changes
    }

    pub fn is_within(&self, area: Area) -> bool {
        let (Footprint { min, max }, volume) = (area.footprint(), &self.volume);
        (0..2).all(|axis| volume.min[axis] <= max[axis] && min[axis] <= volume.max[axis])
    }
}

impl Rebaked<'_> {
    /// Whether what the light added to a square before no longer holds.
    pub fn replaces(&self, square: &Square) -> bool {
        let cell = Area::cell(square.cell.0, square.cell.1);
        self.gaps.contains(&Square { facing: Facing::Up, ..*square })
            || self.changes.iter().any(|change| change.recut.is_some_and(|area| area.overlaps(cell)))
    }
}

/// The cells whose squares a light may reach.
pub fn reach(light: &Light) -> Area {
    Area::around([light.x, light.y], light.radius).grown(1)
}

/// What a light adds to the squares of an area.
pub fn bake(light: &Light, area: Area, terrain: &Terrain) -> Vec<Share> {
    bake_where(light, area, terrain, |_, _| true)
}

/// Bakes the gaps that have a change between them and a light.
pub fn rebake<'a>(light: &Light, changes: &'a [Change], terrain: &Terrain) -> Rebaked<'a> {
    let mut gaps = FxHashSet::default();
    let shares = bake_where(light, reach(light), terrain, |beam, gap| {
        let is_shaded = changes.iter().any(|change| beam.meets(&change.volume));
        gaps.extend(gap.filter(|_| is_shaded));
        is_shaded
    });
    Rebaked { shares, changes, gaps }
}

/// `is_wanted` is asked of the rays to each cell, and then of those to each of its gaps, with that one's floor.
fn bake_where(
    light: &Light,
    area: Area,
    terrain: &Terrain,
    mut is_wanted: impl FnMut(&Beam, Option<Square>) -> bool,
) -> Vec<Share> {
    let hanging = || {
        let at = |height: Height| height.at([light.x, light.y]) as f32;
        let stack = terrain.spot([light.x, light.y], Pose::Rest).stack;
        let (floor, ceiling) = stack.floors().next().map_or((0.0, 1.0), |(floor, _)| {
            let over = stack.solids.iter().skip_while(|solid| !std::ptr::eq(*solid, floor)).nth(1);
            (at(floor.upside(Pose::Lit)), over.map_or(f32::INFINITY, |over| at(over.underside_at(Pose::Lit))))
        });
        f64::from(floor) + Light::DEFAULT_HEIGHT * f64::from(ceiling - floor).min(1.0)
    };
    let position = [light.x, light.y, light.z.unwrap_or_else(hanging)];
    let mut baker = Baker {
        light,
        position,
        tint: color::fractions(light.color),
        terrain,
        between: Clearance::EMPTY,
        beam: None,
        blockers: Blockers::default(),
        shares: Vec::new(),
    };
    // The outer faces of the grid look into the void around it.
    let reach = reach(light).clamped(terrain.bounds().grown(1));
    let between = clearances(terrain, reach, grid::cell_at([light.x, light.y]));
    baker.shares.reserve(2 * between.len());
    for (cell, between) in reach.cells().zip(between).filter(|&((x, y), _)| area.overlaps(Area::cell(x, y))) {
        let plot = terrain.plot(cell, Pose::Rest);
        // No sample that counts is further above or below the light.
        let [lowest, highest] = [-1.0, 1.0].map(|up| position[2] + up * (light.radius + 2.0));
        let overhang = if plot.pieces.len() > 1 { OVERHANG } else { 0.0 };
        let beam = |Footprint { min, max }, heights| {
            let footprint = Footprint { min: math::sub(min, [overhang; 2]), max: add(max, [overhang; 2]) };
            Beam::new(position, Volume::over(footprint, heights))
        };
        let whole = beam(Footprint::of_cell(cell.0, cell.1), [lowest, highest]);
        if !is_wanted(&whole, None) {
            continue;
        }
        (baker.between, baker.beam) = (between, Some(whole));
        for (number, piece) in plot.pieces.iter().enumerate() {
            let solids = &terrain[piece.stack].solids;
            for gap in 0..=solids.len() {
                let square = Square { cell, piece: number as u32, gap: gap as u32, facing: Facing::Up };
                let floor = gap.checked_sub(1).map(|below| &solids[below]);
                let gap = Gap { square, plot, piece, floor, ceiling: solids.get(gap) };
                let Range { start, end } = gap.heights();
                let heights = [f64::from(start) - STANDOFF, f64::from(end) + STANDOFF];
                let heights = heights.map(|height| height.clamp(lowest, highest));
                if start < end
                    && is_wanted(&beam(piece.bounds.moved(plot.origin(cell)), heights), Some(square))
                {
                    baker.gap(&gap);
                }
            }
        }
    }
    baker.shares
}

/// For each cell of an area, in rows, the clearance of the rectangle from there to the light's cell.
fn clearances(terrain: &Terrain, area: Area, (x, y): (i32, i32)) -> Vec<Clearance> {
    let mut all: Vec<_> = area.cells().map(|cell| terrain.clearance(cell)).collect();
    let ([width, height], home) = (area.size(), Area::cell(x, y).clamped(area).min);
    let mut spread = |first: usize, step: usize, home: usize, length: usize| {
        for (to, from) in
            (home + 1..length).map(|at| (at, at - 1)).chain((0..home).rev().map(|at| (at, at + 1)))
        {
            all[first + to * step] = all[first + to * step].with(all[first + from * step]);
        }
    };
    (0..height).for_each(|row| spread(row * width, 1, (home[0] - area.min[0]) as usize, width));
    (0..width).for_each(|column| spread(column, width, (home[1] - area.min[1]) as usize, height));
    all
}

struct Baker<'a> {
    light: &'a Light,
    position: [f64; 3],
    tint: [f32; 3],
    terrain: &'a Terrain,
    /// That of all the ground between the light and the cell in hand.
    between: Clearance,
    /// The rays to that cell, until `blockers` have been gathered for them.
    beam: Option<Beam>,
    blockers: Blockers<'a>,
    shares: Vec<Share>,
}

/// The air between two solids of one piece.
struct Gap<'a> {
    /// That of its floor.
    square: Square,
    plot: &'a Plot,
    piece: &'a Piece,
    floor: Option<&'a Solid>,
    ceiling: Option<&'a Solid>,
}

impl Gap<'_> {
    /// From its floor at its lowest to its ceiling at its highest. One that can move may go anywhere.
    fn heights(&self) -> Range<f32> {
        let floor = self.floor.filter(|floor| !floor.moves[1]);
        let ceiling = self.ceiling.filter(|ceiling| !ceiling.moves[0]);
        floor.map_or(f32::NEG_INFINITY, |floor| floor.top_range()[0])
            ..ceiling.map_or(f32::INFINITY, |ceiling| ceiling.underside().peak())
    }

    /// Whether the map has it too low to be seen into, until a move opens it.
    fn is_shut(&self) -> bool {
        /// In units.
        const CRACK: f32 = 0.25;
        self.floor.zip(self.ceiling).is_some_and(|(floor, ceiling)| {
            (floor.moves[1] || ceiling.moves[0]) && ceiling.built[0] - floor.built[1] < CRACK
        })
    }

    /// Its floor and its ceiling as they are lit. If it is shut, it is taken to have opened by a unit.
    fn faces(&self) -> [Option<Height<'_>>; 2] {
        let floor = self.floor.map(|floor| floor.upside(Pose::Lit));
        let ceiling = self.ceiling.map(|ceiling| ceiling.underside_at(Pose::Lit));
        match self.ceiling.filter(|_| self.is_shut()).map(|ceiling| ceiling.moves[0]) {
            Some(true) => [floor, ceiling.map(|face| Height { low: face.low + 1.0, ..face })],
            Some(false) => [floor.map(|face| Height { low: face.low - 1.0, ..face }), ceiling],
            None => [floor, ceiling],
        }
    }

    /// Moves a height into the gap. A buried sample would be dark, and would darken the visible
    /// part of its square.
    fn nearest_air(&self, point: Point, z: f64) -> f64 {
        let [floor, ceiling] = self.faces().map(|face| face.map(|face| face.at(point)));
        let (floor, ceiling) = (floor.unwrap_or(f64::NEG_INFINITY), ceiling.unwrap_or(f64::INFINITY));
        z.min(ceiling - STANDOFF).max(floor + STANDOFF)
    }

    /// A square spans its cell, so a sample may lie outside the piece. It stays where it is if it
    /// can be reached from there, and otherwise stops short of what is in the way. None is needed
    /// that is too far off to be blended into the piece.
    fn within_reach(&self, terrain: &Terrain, [x, y, z]: [f64; 3]) -> Option<[f64; 3]> {
        let Piece { edges, bounds, .. } = self.piece;
        let point = math::sub([x, y], self.plot.origin(self.square.cell));
        if edges.iter().all(|edge| edge.plane.distance(point) < -STANDOFF / 2.0) {
            return Some([x, y, z]);
        }
        if (0..2)
            .any(|axis| !(bounds.min[axis] - OVERHANG..bounds.max[axis] + OVERHANG).contains(&point[axis]))
        {
            return None;
        }
        let on_edges = edges.iter().map(|edge| math::nearest_on(edge.ends, point));
        let on_edges = on_edges.map(|nearest| (math::length([point, nearest]), nearest));
        let (_, nearest) = on_edges.min_by(|one, other| one.0.total_cmp(&other.0))?;
        let inwards = [nearest, self.piece.middle()];
        let from = math::between(inwards, (STANDOFF / math::length(inwards)).min(1.0));
        let [east, south] = math::sub(point, from);
        let start = self.nearest_air([x - east, y - south], z);
        let ray =
            Ray { origin: [x - east, y - south, start], direction: [east, south, z - start], range: 1.0 };
        let free = ray
            .shadow(terrain)
            .map_or(1.0, |distance| (distance - STANDOFF / math::length([from, point])).max(0.0));
        Some(ray.point(free))
    }
}

impl Baker<'_> {
    fn gap(&mut self, gap: &Gap) {
        let origin = grid::corner(gap.square.cell);
        let [floor, ceiling] = gap.faces();
        let floor = floor.map(|floor| (Facing::Up, floor, 1.0));
        let ceiling = ceiling.map(|ceiling| (Facing::Down, ceiling, -1.0));
        for (facing, height, up) in floor.into_iter().chain(ceiling) {
            let plane = height.plane();
            self.square(gap, facing, plane.normal().map(|part| up * part), None, |a, b| {
                let [x, y] = add(origin, [a, b]);
                [x, y, plane.at([x, y]) + up * STANDOFF]
            });
        }
        // Among its like, a plain cell has no faces to look at it.
        let is_alike = |side: Compass| {
            let ((x, y), [east, south]) = (gap.square.cell, side.outward());
            std::ptr::eq(self.terrain.plot((x + east, y + south), Pose::Rest), gap.plot)
        };
        if gap.plot.is_plain && Compass::ALL.into_iter().all(is_alike) {
            return;
        }
        // Outlines may have divided a side into several edges.
        let edges = &gap.piece.edges;
        for side in edges.chunk_by(|one, other| one.plane == other.plane) {
            let ends = [side[0].ends[0], side[side.len() - 1].ends[1]];
            self.edge(gap, &Edge { ends, ..side[0] }.moved(gap.plot.origin(gap.square.cell)));
        }
    }

    /// Bakes the faces that look into a gap across one of its edges.
    fn edge(&mut self, gap: &Gap, edge: &Edge) {
        let (face, air) = (edge.plane.reversed(), gap.heights());
        let bottom = f64::from(air.start).max(self.position[2] - self.light.radius);
        let top = f64::from(air.end).min(self.position[2] + self.light.radius);
        if face.distance([self.position[0], self.position[1]]) <= 0.0 || bottom >= top {
            return;
        }
        let faces = self.heights_beyond(gap, edge);
        let (major, origin) = (face.major_axis().index(), grid::corner(gap.square.cell));
        for unit in grid::floor(bottom)..-grid::floor(-top) {
            let (low, high) = (air.start.max(unit as f32), air.end.min((unit + 1) as f32));
            if faces.iter().any(|face| face.start < high && low < face.end) {
                self.square(
                    gap,
                    Facing::sideways(face.normal, unit),
                    [face.normal[0], face.normal[1], 0.0],
                    Some(face),
                    |a, b| {
                        let [x, y] =
                            add(face.point_at(origin[major] + a), face.normal.map(|part| part * STANDOFF));
                        [x, y, gap.nearest_air([x, y], f64::from(unit) + b)]
                    },
                );
            }
        }
    }

    /// The heights of every solid and leaf that may lie against the outside of an edge.
    fn heights_beyond(&self, gap: &Gap, edge: &Edge) -> Vec<Range<f32>> {
        let cell = grid::cell_at(math::advanced(math::between(edge.ends, 0.5), edge.plane.normal, 1e-9));
        let mut heights = Vec::new();
        for (plot, cell) in [(self.terrain.plot(cell, Pose::Rest), cell), (gap.plot, gap.square.cell)] {
            let opposes = |plane: Plane| {
                let (plane, [left, right]) = (plane.moved(plot.origin(cell)), edge.ends);
                math::dot(plane.normal, edge.plane.normal) < 0.0
                    && plane.distance(left).abs() + plane.distance(right).abs() < 1e-6
            };
            let pieces =
                plot.pieces.iter().filter(|piece| piece.edges.iter().any(|other| opposes(other.plane)));
            heights.extend(pieces.flat_map(|piece| &self.terrain[piece.stack].solids).map(|solid| {
                let bottom = if solid.moves[0] { f32::NEG_INFINITY } else { solid.bottom };
                bottom..if solid.moves[1] { f32::INFINITY } else { solid.top_range()[1] }
            }));
            let leaves =
                plot.leaves.iter().filter(|leaf| opposes(leaf.plane) || opposes(leaf.plane.reversed()));
            heights.extend(leaves.filter(|leaf| !leaf.is_barrier).map(|leaf| leaf.bottom..leaf.top));
        }
        heights
    }

    /// `point` places a sample, given its two coordinates. A vertical square lies on `face`.
    fn square(
        &mut self,
        gap: &Gap,
        facing: Facing,
        normal: [f64; 3],
        face: Option<Plane>,
        point: impl Fn(f64, f64) -> [f64; 3],
    ) {
        let (terrain, square) = (self.terrain, Square { facing, ..gap.square });
        let ray = |to: [f64; 3]| Ray {
            origin: self.position,
            direction: [0, 1, 2].map(|axis| to[axis] - self.position[axis]),
            range: 1.0,
        };
        let middle = ray(point(0.5, 0.5)).direction;
        if dot3(middle, normal) > STANDOFF || dot3(middle, middle).sqrt() > self.light.radius + 1.0 {
            return;
        }
        let heights = [(0, 0), (0, 3), (3, 0), (3, 3)].map(|(a, b)| point(THIRDS[a], THIRDS[b])[2]);
        let [low, high] = [f64::min, f64::max].map(|pick| heights.into_iter().fold(self.position[2], pick));
        let mut strengths = [0.0; 16];
        if gap.plot.pieces.len() == 1 && self.between.admits(low, high) {
            let mut offsets = [[0.0; 16]; 3];
            for n in 0..16 {
                let point = point(THIRDS[n / 4], THIRDS[n % 4]);
                (0..3).for_each(|axis| offsets[axis][n] = point[axis] - self.position[axis]);
            }
            for (n, strength) in strengths.iter_mut().enumerate() {
                *strength = self.strength([offsets[0][n], offsets[1][n], offsets[2][n]], normal);
            }
            return self.share(square, strengths);
        }
        let points: [Option<[f64; 3]>; 16] = std::array::from_fn(|n| {
            let point = point(THIRDS[n / 4], THIRDS[n % 4]);
            if gap.plot.pieces.len() > 1 { gap.within_reach(terrain, point) } else { Some(point) }
        });
        let rays = points.map(|point| point.map(ray));
        strengths = rays.map(|ray| ray.map_or(0.0, |ray| self.strength(ray.direction, normal)));
        if strengths == [0.0; 16] {
            return;
        }
        let lit =
            strengths.iter_mut().zip(&rays).filter_map(|(strength, ray)| Some((strength, ray.as_ref()?)));
        let lit = lit.filter(|(strength, _)| **strength > 0.0);
        let is_shut = gap.is_shut();
        if is_shut || !terrain.blueprint.coverage.is_empty() {
            if let Some(beam) = self.beam.take() {
                self.blockers.gather(terrain, &beam, Area::cell(square.cell.0, square.cell.1));
            }
            self.blockers.choose(self.position, Volume::around(points.into_iter().flatten()), face);
            lit.filter(|(_, ray)| self.blockers.stop(ray, |solid| !(is_shut && solid.can_move())))
                .for_each(|(strength, _)| *strength = 0.0);
        } else if [0, 3, 6, 12, 15].iter().any(|&n| rays[n].is_none_or(|ray| ray.shadow(terrain).is_some())) {
            // A grid's solids are a cell wide, so a square lit at its corners and middle is taken to be lit all over.
            lit.filter(|(_, ray)| ray.shadow(terrain).is_some()).for_each(|(strength, _)| *strength = 0.0);
        }
        self.share(square, strengths);
    }

    fn share(&mut self, square: Square, strengths: [f32; 16]) {
        /// Adding this leaves a small number's nearest whole in the low bits, and unlike a cast it is done in vectors.
        const ROUNDER: f32 = (1 << 23) as f32;
        let mut samples = [[0; 3]; 16];
        for (channel, tint) in self.tint.into_iter().enumerate() {
            for (sample, strength) in samples.iter_mut().zip(strengths) {
                sample[channel] = (tint * strength * FULL + ROUNDER).to_bits() as u16;
            }
        }
        if samples != [[0; 3]; 16] {
            self.shares.push(Share { square, samples });
        }
    }

    /// The brightness at `offset` from the light.
    #[inline(always)]
    fn strength(&self, offset: [f64; 3], normal: [f64; 3]) -> f32 {
        let distance = math::greater(dot3(offset, offset).sqrt(), STANDOFF);
        let nearness = math::greater(1.0 - distance / self.light.radius, 0.0);
        let incidence = WRAP + (1.0 - WRAP) * dot3(offset, normal).abs() / distance;
        // Eases in from the rim, so that no ring shows there, and then rises steadily.
        (self.light.intensity * nearness * nearness * (2.0 - nearness) * incidence) as f32
    }
}
