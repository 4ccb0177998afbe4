//! The cells' own light, with daylight spilling in under roofs, made smooth from cell to cell.

use std::sync::{Arc, OnceLock};

use super::cell_light::{CellLight, FULL, SPILL_CELLS, SPILL_LOSS, is_as_its_cell, level, opening};
use super::compile::blueprint::Blueprint;
use super::daylight::Daylight;
use super::district;
use super::pose::Pose;
use super::pyramid::Block;
use super::solid::{Address, Role};
use super::terrain::Terrain;
use crate::grid::{Area, Compass};
use crate::map::{Cell, CellKey, Cells};

/// The level of a wall or of void, which takes no part in smoothing.
const NO_AIR: u8 = u8::MAX;

#[derive(Clone)]
pub struct Ambient {
    /// The ground's, and then each storey's.
    fields: Vec<Field>,
    /// Whether a shape has other light than the ground's open cells, or any light comes and goes.
    has_lit_shapes: bool,
    /// For each district in rows, what takes the place of the fields near shapes. It is made when it is first
    /// needed, so light that diminishes never pays for it. Without shapes, the list is empty.
    districts: Vec<OnceLock<Option<Arc<Daylight>>>>,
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
        let [across, down] = blueprint.ground().bounds().blocks(district::SHIFT).size();
        let districts = vec![OnceLock::new(); if blueprint.shapes.is_empty() { 0 } else { across * down }];
        Self { fields, has_lit_shapes, districts }
    }

    /// Works out the daylight among the shapes of a level that is not vast, so that no frame has to.
    pub fn prepare(&self, terrain: &Terrain) {
        const MOST_DISTRICTS: usize = 64;
        if (1..=MOST_DISTRICTS).contains(&self.districts.len()) {
            for cell in terrain.bounds().cells() {
                let pieces = terrain.plot(cell, Pose::Rest).pieces.iter();
                let mut sectors = pieces.flat_map(|piece| &terrain[piece.stack].sectors);
                if sectors.any(|sector| sector.keys.wall.is_none() && !sector.keys.diminish) {
                    self.daylight(terrain, cell);
                }
            }
        }
    }

    /// That of the district which has a cell, unless the fields tell all there.
    fn daylight(&self, terrain: &Terrain, (x, y): (i32, i32)) -> Option<&Daylight> {
        terrain.cells().offset(x, y).filter(|_| !self.is_uniform())?;
        let (bounds, place) = (terrain.bounds(), Area::cell(x, y).blocks(district::SHIFT).min);
        let area = Block { shift: district::SHIFT, x: place[0], y: place[1] }.area().clamped(bounds);
        let district = self.districts.get(district_offset(bounds, place))?;
        district.get_or_init(|| Daylight::new(terrain, area).map(Arc::new)).as_deref()
    }

    /// Has the daylight around an area worked out again.
    pub fn forget(&mut self, terrain: &Terrain, area: Area) {
        // A push wall changes the cell beside the one that is named, too.
        let near = area.grown(Daylight::REACH + 1).clamped(terrain.bounds());
        for (x, y) in near.blocks(district::SHIFT).cells() {
            self.districts.get_mut(district_offset(terrain.bounds(), [x, y])).map(OnceLock::take);
        }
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
        self.forget(terrain, area);
        for (field, storey) in self.fields.iter_mut().zip(&terrain.blueprint.storeys) {
            field.update(&storey.cells, area);
        }
        let pieces = area.cells().flat_map(|cell| &terrain.plot(cell, Pose::Rest).pieces);
        let (outdoors, mut sectors) =
            (self.outdoors(), pieces.flat_map(|piece| &terrain[piece.stack].sectors));
        let differs = |air: &Cell| air.wall.is_none() && (air.light as f32 - outdoors).abs() > 0.003;
        self.has_lit_shapes =
            self.has_lit_shapes || sectors.any(|it| it.keys.wave.is_some() || differs(it.air()));
    }

    /// The light in a gap over a piece of a cell. Light that comes and goes is even, and there is none here
    /// if it diminishes.
    pub fn in_gap(
        &self,
        terrain: &Terrain,
        cell: (i32, i32),
        piece: u32,
        gap: usize,
        time: f64,
    ) -> Option<CellLight> {
        let stack = &terrain[terrain.plot(cell, Pose::Rest).pieces[piece as usize].stack];
        let floor = gap.checked_sub(1).map(|floor| &stack.solids[floor]);
        let Some(sector) = floor.and_then(|floor| stack.sector_over(floor)) else {
            // Only a push wall that is passing over a floor has any light but the outdoors'.
            let passed = floor.filter(|floor| floor.role == Role::Wall).and_then(|wall| {
                let under = terrain.passed_over(Address { cell, storey: wall.storey })?;
                Some(match self.daylight(terrain, cell) {
                    Some(daylight) => {
                        daylight.at(cell, piece, wall.storey).unwrap_or(CellLight::of_cell(under))
                    }
                    None => self.fields[usize::from(wall.storey)].in_cell(cell),
                })
            });
            return Some(passed.unwrap_or(CellLight::even(self.outdoors())));
        };
        let (keys, storey) = (sector.air(), sector.storey);
        let own = || CellLight::even(sector.brightness().at(time));
        if keys.diminish || keys.wave.is_some() {
            return (!keys.diminish).then(own);
        }
        let is_as_its_cell = is_as_its_cell(&terrain.blueprint, Address { cell, storey }, keys);
        Some(match self.daylight(terrain, cell) {
            Some(daylight) => (daylight.at(cell, piece, storey))
                .unwrap_or_else(|| if is_as_its_cell { CellLight::of_cell(keys) } else { own() }),
            None if is_as_its_cell => self.fields[usize::from(storey)].in_cell(cell),
            None => own(),
        })
    }
}

fn district_offset(bounds: Area, [x, y]: [i32; 2]) -> usize {
    y as usize * bounds.blocks(district::SHIFT).size()[0] + x as usize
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
        for [dx, dy] in Compass::ALL.map(Compass::outward) {
            let spilt = self.daylight[self.offset(x + dx, y + dy)].saturating_sub(SPILL_LOSS);
            if spilt > self.daylight[offset]
                && let (Some(here), Some(there)) = (cells.get(x, y), cells.get(x + dx, y + dy))
                && let [floor, ceiling] = opening(here, there)
                && floor < ceiling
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
