//! Ambient light where shapes lie over a grid. It follows the rules for cells, but piece by piece, so a
//! shape's roof lets daylight under it and a shape's wall keeps it out, however thin that is.

use std::ops::Range;

use super::cell_light::{CellLight, FULL, SPILL_CELLS, SPILL_LOSS, is_as_its_cell, level, opening};
use super::leaf::Leaf;
use super::pose::Pose;
use super::solid::Address;
use super::terrain::Terrain;
use crate::grid::{self, Area};
use crate::map::Cell;
use crate::math::{self, Point};

/// The light in an area's air.
pub struct Daylight {
    area: Area,
    /// Where each cell's entries start, in rows, and where the last one's end.
    starts: Vec<u32>,
    /// By piece and storey. Light that is even, and no more than its sector's own, has none.
    entries: Vec<(u32, u8, CellLight)>,
}

/// What one storey has over one piece, unless that is a wall.
struct Air<'a> {
    cell: (i32, i32),
    piece: u32,
    storey: u8,
    keys: &'a Cell,
    is_as_its_cell: bool,
    /// In cells.
    size: f64,
    own: u8,
    daylight: u8,
}

/// Two airs that share an edge, by their numbers.
struct Link {
    airs: [usize; 2],
    /// Whether there is an opening between their floors and their ceilings.
    is_open: bool,
}

/// All the air of an area, cell by cell in rows, and the links from it in the same order.
struct Survey<'a> {
    area: Area,
    airs: Vec<Air<'a>>,
    links: Vec<Link>,
    /// Where each cell's start in those, and where the last one's end.
    air_starts: Vec<usize>,
    link_starts: Vec<usize>,
}

fn offset(area: Area, (x, y): (i32, i32)) -> usize {
    (y - area.min[1]) as usize * area.size()[0] + (x - area.min[0]) as usize
}

impl Daylight {
    /// How many cells away anything can bear on a cell's light.
    pub const REACH: i32 = SPILL_CELLS;

    /// There is none for an area so far from any shape that its grids tell all.
    pub fn new(terrain: &Terrain, area: Area) -> Option<Self> {
        let around = area.grown(Self::REACH).clamped(terrain.bounds());
        let mut pieces = around.cells().flat_map(|cell| &terrain.plot(cell, Pose::Rest).pieces);
        pieces.find(|piece| !terrain[piece.stack].shapes.is_empty())?;
        let mut survey = Survey::new(terrain, around);
        survey.spill();
        let lights = survey.smoothed(area);
        let (mut starts, mut entries) = (vec![0], Vec::new());
        for cell in area.cells() {
            let airs = survey.airs_in(cell).map(|number| (&survey.airs[number], lights[number]));
            let uneven = airs.filter(|(air, light)| !light.is_even_at(air.own));
            entries.extend(uneven.map(|(air, light)| (air.piece, air.storey, light)));
            starts.push(entries.len() as u32);
        }
        Some(Self { area, starts, entries })
    }

    /// That of a storey over a piece of one of its cells, unless it is just the sector's own.
    pub fn at(&self, cell: (i32, i32), piece: u32, storey: u8) -> Option<CellLight> {
        let offset = offset(self.area, cell);
        let entries = &self.entries[self.starts[offset] as usize..self.starts[offset + 1] as usize];
        entries.iter().find(|entry| (entry.0, entry.1) == (piece, storey)).map(|entry| entry.2)
    }
}

impl Air<'_> {
    /// Shapes of different light have sharp edges, except where daylight crosses those.
    fn blends_with(&self, other: &Self) -> bool {
        let is_daylit = |air: &Self| air.daylight > air.own;
        self.own == other.own
            || self.is_as_its_cell && other.is_as_its_cell
            || self.keys.is_roofed() != other.keys.is_roofed()
            || is_daylit(self)
            || is_daylit(other)
    }
}

impl<'a> Survey<'a> {
    fn new(terrain: &'a Terrain, area: Area) -> Self {
        let (airs, links) = Default::default();
        let mut survey = Self { area, airs, links, air_starts: vec![0], link_starts: vec![0] };
        area.cells().for_each(|cell| survey.add_airs(terrain, cell));
        area.cells().for_each(|cell| survey.add_links(terrain, cell));
        survey
    }

    fn airs_in(&self, cell: (i32, i32)) -> Range<usize> {
        let offset = offset(self.area, cell);
        self.air_starts[offset]..self.air_starts[offset + 1]
    }

    fn add_airs(&mut self, terrain: &'a Terrain, cell: (i32, i32)) {
        let plot = terrain.plot(cell, Pose::Rest);
        for (number, piece) in (0..).zip(&plot.pieces) {
            let size = if plot.pieces.len() == 1 { 1.0 } else { piece.area().max(1e-12) };
            for sector in &terrain[piece.stack].sectors {
                let address = Address { cell, storey: sector.storey };
                // A cell is lit as floor while a push wall passes over it.
                let (keys, is_as_its_cell) = match terrain.passed_over(address) {
                    Some(under) => (under, true),
                    None => (&sector.keys, is_as_its_cell(&terrain.blueprint, address, &sector.keys)),
                };
                let (own, storey) = (level(keys), sector.storey);
                let daylight = if keys.is_roofed() { 0 } else { own };
                let air = Air { cell, piece: number, storey, keys, is_as_its_cell, size, own, daylight };
                self.airs.extend(keys.wall.is_none().then_some(air));
            }
        }
        self.air_starts.push(self.airs.len());
    }

    /// Each edge is linked to what lies beyond its middle.
    fn add_links(&mut self, terrain: &Terrain, cell: (i32, i32)) {
        /// Further than any rounding, and less than any wall is thick.
        const BEYOND: f64 = 1e-6;
        let (plot, mut rest) = (terrain.plot(cell, Pose::Rest), self.airs_in(cell));
        while let Some(piece) = rest.clone().next().map(|first| self.airs[first].piece) {
            let count = self.airs[rest.clone()].iter().take_while(|air| air.piece == piece).count();
            let own = rest.start..rest.start + count;
            rest.start = own.end;
            for edge in &plot.pieces[piece as usize].edges {
                let middle = math::add(math::between(edge.ends, 0.5), plot.origin(cell));
                let point = math::advanced(middle, edge.plane.normal, BEYOND);
                let next @ (x, y) = grid::cell_at(point);
                if !self.area.overlaps(Area::cell(x, y)) {
                    continue;
                }
                let its_plot = terrain.plot(next, Pose::Rest);
                let beyond = its_plot.locate(math::sub(point, its_plot.origin(next))) as u32;
                let others = self.airs_in(next);
                let first =
                    others.start + self.airs[others.clone()].partition_point(|air| air.piece < beyond);
                for other in (first..others.end).take_while(|&other| self.airs[other].piece == beyond) {
                    let Air { storey, keys, .. } = self.airs[other];
                    let Some(one) = own.clone().find(|&one| self.airs[one].storey == storey) else {
                        continue;
                    };
                    let (heights, base) =
                        (opening(self.airs[one].keys, keys), terrain.blueprint.base(storey));
                    let heights = heights.map(|height| (height + base.unwrap_or(0.0)) as f32);
                    let mut leaves = plot.leaves.iter().chain(&its_plot.leaves);
                    if !leaves.any(|leaf| leaf.storey == storey && shuts(leaf, middle, heights)) {
                        self.links.push(Link { airs: [one, other], is_open: heights[0] < heights[1] });
                    }
                }
            }
        }
        self.link_starts.push(self.links.len());
    }

    /// Daylight loses its share as it goes under a roof, and again with each further cell.
    fn spill(&mut self) {
        let mut is_spreading = true;
        while std::mem::take(&mut is_spreading) {
            for &Link { airs: [one, other], .. } in self.links.iter().filter(|link| link.is_open) {
                for [from, to] in [[one, other], [other, one]] {
                    let (source, air) = (&self.airs[from], &self.airs[to]);
                    if source.daylight > air.daylight && air.keys.is_roofed() && air.keys.door.is_none() {
                        let is_a_step = source.cell != air.cell || !source.keys.is_roofed();
                        let spilt = source.daylight.saturating_sub(SPILL_LOSS * u8::from(is_a_step));
                        is_spreading |= spilt > air.daylight;
                        self.airs[to].daylight = spilt.max(air.daylight);
                    }
                }
            }
        }
    }

    /// The light of each air. Only that within `area` is right.
    fn smoothed(&self, area: Area) -> Vec<CellLight> {
        let mut lights = vec![CellLight::even(0.0); self.airs.len()];
        let mut groups = Groups(vec![(0, [0.0; 2]); self.airs.len()]);
        for (x, y) in area.cells() {
            self.means(Area::cell(x, y), &mut groups, |air, mean| lights[air].middle = mean);
        }
        for (x, y) in (Area { min: area.min, max: area.grown(1).max }).cells() {
            let around = Area { min: [x - 1, y - 1], max: [x, y] }.clamped(self.area);
            self.means(around, &mut groups, |air, mean| {
                let cell = self.airs[air].cell;
                lights[air].corners[usize::from(cell.0 < x)][usize::from(cell.1 < y)] = mean;
            });
        }
        lights
    }

    /// Gives each air of some cells the mean level of all that it blends with there, directly or through others.
    fn means(&self, cells: Area, groups: &mut Groups, mut found: impl FnMut(usize, f32)) {
        let airs = || cells.cells().flat_map(|cell| self.airs_in(cell));
        airs().for_each(|air| groups.0[air] = (air, [0.0; 2]));
        for offset in cells.cells().map(|cell| offset(self.area, cell)) {
            for link in &self.links[self.link_starts[offset]..self.link_starts[offset + 1]] {
                let [one, other] = link.airs.map(|air| &self.airs[air]);
                if cells.overlaps(Area::cell(other.cell.0, other.cell.1)) && one.blends_with(other) {
                    let [one, other] = link.airs.map(|air| groups.root(air));
                    groups.0[one].0 = other;
                }
            }
        }
        airs().for_each(|air| {
            let (Air { size, own, daylight, .. }, root) = (&self.airs[air], groups.root(air));
            groups.0[root].1 = math::add(groups.0[root].1, [f64::from(*own.max(daylight)) * size, *size]);
        });
        airs().for_each(|air| {
            let root = groups.root(air);
            let [sum, size] = groups.0[root].1;
            found(air, (sum / (size * f64::from(FULL))) as f32);
        });
    }
}

/// Disjoint sets of airs. Each has its parent, and a root the sums of its set's light and size.
struct Groups(Vec<(usize, [f64; 2])>);

impl Groups {
    fn root(&mut self, mut air: usize) -> usize {
        while self.0[air].0 != air {
            self.0[air].0 = self.0[self.0[air].0].0;
            air = self.0[air].0;
        }
        air
    }
}

/// Whether a line's leaf keeps daylight out of an opening at a point: a door does, as a cell's would, and so
/// does a pane with no holes that fills it.
fn shuts(leaf: &Leaf, point: Point, [floor, ceiling]: [f32; 2]) -> bool {
    let fills = || leaf.texture.is_opaque() && leaf.bottom <= floor && ceiling <= leaf.top;
    leaf.shape.is_some()
        && !leaf.is_barrier
        && math::length([point, math::nearest_on(leaf.ends, point)]) < 1e-6
        && (leaf.is_door || fills())
}
