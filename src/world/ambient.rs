//! The cells' own light, with daylight spilling in under roofs, made smooth from cell to cell.

use super::compile::blueprint::Blueprint;
use super::solid::Address;
use super::stack::Stack;
use super::terrain::{Pose, Terrain};
use crate::grid::{Area, Compass};
use crate::map::{Cell, CellKey, Cells};
use crate::math::Plane;

/// Full brightness, in a byte. It is a multiple of 20 so that round values are exact.
const FULL: u8 = 240;
/// The level of a wall or of void, which takes no part in smoothing.
const NO_AIR: u8 = u8::MAX;
/// Daylight loses a fifth of full brightness with each cell that it goes under a roof.
const SPILL_CELLS: i32 = 5;

#[derive(Clone)]
pub struct Ambient {
    /// The ground's, and then each storey's.
    fields: Vec<Field>,
    /// Whether a shape has other light than the ground's open cells, or any light comes and goes.
    has_lit_shapes: bool,
}

/// The light of one grid.
#[derive(Clone)]
struct Field {
    /// That of most open cells.
    usual: f32,
    origin: [i32; 2],
    /// Each cell's light, in rows with a border of [`NO_AIR`]. Empty while all cells have the same.
    levels: Vec<u8>,
    /// The daylight in each cell, laid out as `levels` is.
    daylight: Vec<u8>,
    stride: usize,
}

/// The ambient light across one cell.
#[derive(Clone, Copy)]
pub struct CellLight {
    middle: f32,
    /// By `[east][south]`. Neighbouring cells agree on them, which is what makes light smooth.
    corners: [[f32; 2]; 2],
}

fn level(cell: &Cell) -> u8 {
    (cell.light * f64::from(FULL)).round() as u8
}

impl Ambient {
    /// The first grids may be given their [usual levels](Self::usual_levels), which edits do not change.
    pub fn new(blueprint: &Blueprint, usual: &[u8]) -> Self {
        let grids = blueprint.storeys.iter().enumerate();
        let fields: Vec<_> =
            grids.map(|(number, storey)| Field::new(&storey.cells, usual.get(number).copied())).collect();
        let keys = blueprint.shapes.iter().flat_map(|shape| &shape.keys);
        let given = keys.filter_map(|key| if let CellKey::Light(light) = key { Some(*light) } else { None });
        // A shape may carve a wall, whose light then shows.
        let kinds = blueprint.storeys.iter().flat_map(|storey| &storey.cells.kinds).map(|kind| kind.light);
        let mut lights = given.chain(kinds).chain([blueprint.defaults(0).light]);
        let has_lit_shapes = !blueprint.coverage.is_empty()
            && lights.any(|light| (light as f32 - fields[0].usual).abs() > 0.003)
            || blueprint
                .shapes
                .iter()
                .flat_map(|shape| &shape.keys)
                .any(|key| matches!(key, CellKey::Wave(Some(_))))
            || blueprint
                .storeys
                .iter()
                .flat_map(|storey| &storey.cells.kinds)
                .any(|kind| kind.wave.is_some());
        Self { fields, has_lit_shapes }
    }

    pub fn usual_levels(&self) -> Vec<u8> {
        self.fields.iter().map(|field| (field.usual * f32::from(FULL)).round() as u8).collect()
    }

    /// The light on roofs and above them.
    pub fn outdoors(&self) -> f32 {
        self.fields[0].usual
    }

    /// Whether everything has the light of `outdoors`.
    pub fn is_uniform(&self) -> bool {
        self.fields[0].levels.is_empty() && !self.has_lit_shapes
    }

    /// Follows changes to the keys in an area.
    pub fn update(&mut self, terrain: &Terrain, area: Area) {
        for (field, storey) in self.fields.iter_mut().zip(&terrain.blueprint.storeys) {
            field.update(&storey.cells, area);
        }
        let pieces = area.cells().flat_map(|cell| &terrain.plot(cell, Pose::Rest).pieces);
        let (outdoors, mut sectors) =
            (self.outdoors(), pieces.flat_map(|piece| &terrain[piece.stack].sectors));
        let has_shapes = !terrain.blueprint.coverage.is_empty();
        self.has_lit_shapes = self.has_lit_shapes
            || sectors.any(|it| {
                it.keys.wave.is_some() || has_shapes && (it.keys.light as f32 - outdoors).abs() > 0.003
            });
    }

    /// The light in a gap of a stack in a cell. Where a shape has changed the light, the wall or the roof of
    /// a grid's cell, it is even, and so is light that comes and goes. There is none here if it diminishes.
    pub fn in_gap(
        &self,
        blueprint: &Blueprint,
        cell: (i32, i32),
        stack: &Stack,
        gap: usize,
        time: f64,
    ) -> Option<CellLight> {
        let Some(sector) = gap.checked_sub(1).and_then(|floor| stack.sector_over(&stack.solids[floor]))
        else {
            return Some(CellLight::even(self.outdoors()));
        };
        let (keys, storey) = (sector.air(), sector.storey);
        let is_alike =
            |own: &Cell| own.wall.is_none() && (own.light, own.is_roofed()) == (keys.light, keys.is_roofed());
        let is_smooth = keys.wave.is_none() && blueprint.cell(Address { cell, storey }).is_some_and(is_alike);
        (!keys.diminish).then(|| match is_smooth {
            true => self.fields[usize::from(storey)].in_cell(cell),
            false => CellLight::even(sector.brightness().at(time)),
        })
    }
}

impl Field {
    fn new(cells: &Cells, usual: Option<u8>) -> Self {
        let counts = cells.uses();
        let floors =
            || cells.kinds.iter().zip(&counts).filter(|&(kind, &count)| kind.wall.is_none() && count > 0);
        // Open cells outvote roofed ones, however few they are.
        let mut votes = [(0, 0); FULL as usize + 1];
        for (kind, count) in floors() {
            let (open, roofed) = &mut votes[usize::from(level(kind))];
            *if kind.is_roofed() { roofed } else { open } += count;
        }
        let usual =
            usual.or_else(|| (0..=FULL).max_by_key(|&level| votes[usize::from(level)])).unwrap_or(FULL);

        let mut field = Self {
            usual: f32::from(usual) / f32::from(FULL),
            origin: cells.origin,
            levels: Vec::new(),
            daylight: Vec::new(),
            stride: cells.width + 2,
        };
        if floors().any(|(kind, _)| level(kind) != usual) {
            field.spread_all(cells);
        }
        field
    }

    fn update(&mut self, cells: &Cells, area: Area) {
        let differs =
            |cell: &Cell| cell.wall.is_none() && f32::from(level(cell)) / f32::from(FULL) != self.usual;
        if !self.levels.is_empty() {
            self.spread(cells, area.grown(SPILL_CELLS).clamped(cells.bounds()));
        } else if area.cells().any(|(x, y)| cells.get(x, y).is_some_and(differs)) {
            self.spread_all(cells);
        }
    }

    fn spread_all(&mut self, cells: &Cells) {
        let count = self.stride * (cells.height + 2);
        (self.levels, self.daylight) = (vec![NO_AIR; count], vec![0; count]);
        self.spread(cells, cells.bounds());
    }

    fn spread(&mut self, cells: &Cells, area: Area) {
        let mut shaded = Vec::new();
        area.cells().for_each(|(x, y)| {
            let offset = self.offset(x, y);
            let cell = cells.get(x, y).filter(|cell| cell.wall.is_none());
            self.levels[offset] = cell.map_or(NO_AIR, level);
            self.daylight[offset] = cell.filter(|cell| !cell.is_roofed()).map_or(0, level);
            if cell.is_some_and(|cell| cell.is_roofed() && cell.door.is_none()) {
                shaded.push([x as u16, y as u16]);
            }
        });
        for _ in 1..SPILL_CELLS {
            shaded.iter().for_each(|&[x, y]| self.spill_into(cells, x.into(), y.into()));
        }
    }

    /// Brightens a roofed cell from those of its neighbours that it opens onto.
    fn spill_into(&mut self, cells: &Cells, x: i32, y: i32) {
        let offset = self.offset(x, y);
        let ceiling = |cell: &Cell| if cell.is_roofed() { cell.ceiling_height } else { f64::INFINITY };
        for [dx, dy] in Compass::ALL.map(Compass::outward) {
            let spilt = self.daylight[self.offset(x + dx, y + dy)].saturating_sub(FULL / SPILL_CELLS as u8);
            if spilt > self.daylight[offset]
                && let (Some(here), Some(there)) = (cells.get(x, y), cells.get(x + dx, y + dy))
                && here.floor_height.max(there.floor_height) < ceiling(here).min(ceiling(there))
            {
                self.daylight[offset] = spilt;
                self.levels[offset] = self.levels[offset].max(spilt);
            }
        }
    }

    fn offset(&self, x: i32, y: i32) -> usize {
        (y - self.origin[1] + 1) as usize * self.stride + (x - self.origin[0] + 1) as usize
    }

    /// The light in any cell. On a wall or in void it is the usual.
    fn in_cell(&self, (x, y): (i32, i32)) -> CellLight {
        let is_near_grid = (0..self.stride as i32 - 2).contains(&(x - self.origin[0])) && y >= self.origin[1];
        let offset = if is_near_grid { self.offset(x, y) } else { 0 };
        let own = self.levels.get(offset).copied().unwrap_or(NO_AIR);
        if own == NO_AIR {
            return CellLight::even(self.usual);
        }
        let row = |middle: usize| [self.levels[middle - 1], self.levels[middle], self.levels[middle + 1]];
        let near = [row(offset - self.stride), row(offset), row(offset + self.stride)];
        if near.as_flattened().iter().all(|&level| level == own || level == NO_AIR) {
            return CellLight::even(f32::from(own) / f32::from(FULL));
        }
        let corner = |east: usize, south: usize| {
            let (beside, below) = (near[1][2 * east], near[2 * south][1]);
            // Light does not pass between two walls that meet at this corner.
            let opposite =
                if beside == NO_AIR && below == NO_AIR { NO_AIR } else { near[2 * south][2 * east] };
            let airy = [own, beside, below, opposite].into_iter().filter(|&level| level != NO_AIR);
            let (sum, count) =
                airy.fold((0, 0), |(sum, count), level| (sum + u16::from(level), count + u16::from(FULL)));
            f32::from(sum) / f32::from(count)
        };
        let corners = [[corner(0, 0), corner(0, 1)], [corner(1, 0), corner(1, 1)]];
        CellLight { middle: f32::from(own) / f32::from(FULL), corners }
    }
}

impl CellLight {
    pub fn even(level: f32) -> Self {
        Self { middle: level, corners: [[level; 2]; 2] }
    }

    /// The light at the sixteen samples of a level square.
    pub fn across(&self) -> [f32; 16] {
        std::array::from_fn(|n| self.at((n / 4) as f32 / 3.0, (n % 4) as f32 / 3.0))
    }

    /// The light at the sixteen samples of a vertical square. `plane` counts from the cell's corner.
    pub fn along(&self, plane: Plane) -> [f32; 16] {
        let levels = [0.0, 1.0, 2.0, 3.0].map(|thirds| {
            let [east, south] = plane.point_at(thirds / 3.0).map(|at| at.clamp(0.0, 1.0) as f32);
            self.at(east, south)
        });
        std::array::from_fn(|n| levels[n / 4])
    }

    /// The light at a place in the cell, where both coordinates are from 0 to 1. The middle third
    /// shows the cell's own.
    fn at(&self, east: f32, south: f32) -> f32 {
        let [west_edge, east_edge] =
            self.corners.map(|[north, south_corner]| north + (south_corner - north) * south);
        let excess = self.middle - self.corners.as_flattened().iter().sum::<f32>() / 4.0;
        let inside = |at: f32| (3.0 * at.min(1.0 - at)).min(1.0);
        west_edge + (east_edge - west_edge) * east + excess * inside(east) * inside(south)
    }
}
