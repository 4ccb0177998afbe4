//! What each storey has at a point, once the shapes are laid over its grid.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::coverage::Coverage;
use super::fault::Fault;
use crate::error::Error;
use crate::grid::{self, Area, Compass};
use crate::limits;
use crate::map::moves::Moved;
use crate::map::{self, Cell, CellKey, Cells, Map, Placing, Shape, Storey};
use crate::math::Point;
use crate::old_rules::Edition;
use crate::world::height::Tract;
use crate::world::sector::Sector;
use crate::world::solid::Address;

/// The highest ceiling over each storey of one cell.
pub type Ceilings = Arc<Vec<(u8, f64)>>;

/// How many cells away a low wall looks for the roof that it stands under.
pub const SHELTER_REACH: i32 = 4;

#[derive(Clone)]
pub struct Blueprint {
    pub edition: Edition,
    /// The ground, whose base is 0, and then the rest from the lowest up.
    pub storeys: Vec<Storey>,
    pub shapes: Arc<[Shape]>,
    pub coverage: Arc<Coverage>,
    /// Cells that shapes leave alone, because a push wall has come or gone there.
    pub bare: BTreeSet<Address>,
    /// By cell, in rows. It is empty where `coverage` is.
    pub ceilings: Vec<Option<Ceilings>>,
    /// For each shape, the highest ceiling in and beside the cells that it touches.
    pub shape_ceilings: Vec<f64>,
    /// What the map's triggers move.
    pub moved: Arc<Moved>,
    defaults: Cell,
}

impl Blueprint {
    pub fn new(map: &Map, edition: Edition) -> Result<Self, Fault> {
        let (mut points, mut bases) = (0, map.storeys.iter().map(|storey| storey.base).collect::<Vec<_>>());
        for (number, shape) in map.shapes.iter().enumerate() {
            points += shape.points.len();
            bases.extend(shape.base.filter(|base| !bases.contains(base)));
            let limit = |what: &str, most: usize| {
                Err(Error::too_large(format!("the {what} go past the limit of {most}")))
            };
            let checked = match () {
                () if number == limits::SHAPES => limit("shapes", limits::SHAPES),
                () if points > limits::POINTS => limit("`points` of all shapes", limits::POINTS),
                () if bases.len() > limits::STOREYS => Err(map::storey::too_many()),
                () => shape.validate([map.width(), map.height()]),
            };
            checked.map_err(|cause| Fault::of_shape(number, cause))?;
        }
        let upper = map.storeys().into_iter().map(|base| {
            let with_cells = map.storeys.iter().find(|storey| storey.base == base).cloned();
            with_cells.unwrap_or_else(|| Storey { base, cells: Cells::void(Area::cell(0, 0)) })
        });
        let storeys: Vec<_> =
            [Storey { base: 0.0, cells: map.cells.clone() }].into_iter().chain(upper).collect();
        let coverage = Coverage::new(&storeys, &map.shapes)?;
        Ok(Self {
            edition,
            ceilings: vec![None; if coverage.is_empty() { 0 } else { map.cells.indices.len() }],
            shape_ceilings: vec![f64::NEG_INFINITY; map.shapes.len()],
            shapes: map.shapes.as_slice().into(),
            coverage: Arc::new(coverage),
            bare: BTreeSet::new(),
            moved: map.rules.moved().into(),
            defaults: Cell { pane: None, door: None, push: false, ..map.defaults.clone() },
            storeys,
        })
    }

    pub fn ground(&self) -> &Cells {
        &self.storeys[0].cells
    }

    /// As its storey's grid has it.
    pub fn cell(&self, Address { cell: (x, y), storey }: Address) -> Option<&Cell> {
        self.storeys.get(usize::from(storey))?.cells.get(x, y)
    }

    /// Whether it is on the grid, and on a storey that there is.
    pub fn has(&self, Address { cell: (x, y), storey }: Address) -> bool {
        usize::from(storey) < self.storeys.len() && self.ground().offset(x, y).is_some()
    }

    /// That of a cell on the storey with a base, if there is one.
    pub fn address(&self, base: Option<f64>, cell: (i32, i32)) -> Option<Address> {
        let storey = self.storey(base);
        (usize::from(storey) < self.storeys.len() && self.base(storey) == base)
            .then_some(Address { cell, storey })
    }

    /// Replaces a cell of a grid, unless that does not reach so far.
    pub fn set(&mut self, Address { cell: (x, y), storey }: Address, cell: Option<Cell>) {
        let cells = &mut self.storeys[usize::from(storey)].cells;
        if let Some(offset) = cells.offset(x, y) {
            cells.set(offset, cell);
        }
    }

    /// The number of the storey with a base, which is one of the map's. `None` is the ground.
    pub fn storey(&self, base: Option<f64>) -> u8 {
        base.map_or(0, |base| self.storeys[1..].partition_point(|storey| storey.base < base) as u8 + 1)
    }

    pub fn base(&self, storey: u8) -> Option<f64> {
        (storey > 0).then(|| self.storeys[usize::from(storey)].base)
    }

    pub fn placing(&self, storey: u8) -> Placing {
        match (storey, self.coverage.is_empty()) {
            (0, true) => Placing::Only,
            (0, false) => Placing::Ground,
            _ => Placing::Storey,
        }
    }

    /// What a shape starts from over void.
    pub fn defaults(&self, storey: u8) -> Cell {
        if storey == 0 { self.defaults.clone() } else { self.defaults.upstairs() }
    }

    /// The ground, and the storeys whose grids have a cell here.
    pub fn grids_over(&self, cell: (i32, i32)) -> impl Iterator<Item = u8> + use<> {
        let bits = std::iter::successors(Some(self.coverage.cover(cell).storeys), |bits| {
            Some(bits & bits.wrapping_sub(1))
        });
        [0].into_iter().chain(bits.take_while(|&bits| bits != 0).map(|bits| bits.trailing_zeros() as u8 + 1))
    }

    /// Whether shapes leave a cell alone.
    pub fn is_bare(&self, address: Address) -> bool {
        self.cell(address).is_some_and(|cell| cell.push && cell.wall.is_some())
            || self.bare.contains(&address)
    }

    /// The kind of the roofed cell whose roof goes on over a low wall. That is the nearest, if along its
    /// row and its column the wall borders on such cells, and on nothing that is open to the sky.
    pub fn shelter(&self, Address { cell: (x, y), storey }: Address) -> Option<u32> {
        let cells = &self.storeys[usize::from(storey)].cells;
        let top =
            cells.get(x, y).filter(|cell| cell.wall.is_some() && self.edition.shelters_low_walls())?.top?;
        let mut nearest = None;
        for [east, south] in Compass::ALL.map(Compass::outward) {
            let is_alike = |cell: &Cell| cell.wall.is_some() && cell.top == Some(top);
            let mut way = (1..=SHELTER_REACH).map(|steps| (steps, x + east * steps, y + south * steps));
            let Some((steps, x, y)) = way.find(|&(_, x, y)| !cells.get(x, y).is_some_and(is_alike)) else {
                continue;
            };
            let next = cells.get(x, y).filter(|cell| cell.wall.is_some() || cell.has_slab())?;
            if next.has_slab() && next.ceiling_height > top && nearest.is_none_or(|(least, _)| steps < least)
            {
                nearest = Some((steps, cells.indices[cells.offset(x, y)?]));
            }
        }
        nearest.map(|(_, kind)| kind)
    }

    /// The sectors at a point, lowest first, without their tops.
    pub fn sectors_at(&self, point: Point) -> Vec<Sector> {
        let (x, y) = grid::cell_at(point);
        let shapes = || self.coverage.shapes_at(&self.shapes, (x, y), point);
        self.ground().offset(x, y).map_or_else(Vec::new, |_| self.sectors((x, y), &shapes(), &[]))
    }

    /// The sectors of a cell that lie in some shapes, without their tops. `uncovered` stand in for the
    /// cells of their storeys.
    pub fn sectors(&self, cell: (i32, i32), shapes: &[u32], uncovered: &[(u8, Cell)]) -> Vec<Sector> {
        let storey_of = |&number: &u32| self.storey(self.shapes[number as usize].base);
        let mut storeys: Vec<u8> = self.grids_over(cell).chain(shapes.iter().map(storey_of)).collect();
        storeys.sort_unstable();
        storeys.dedup();
        let sector = |storey: u8| {
            let (address, Storey { base, cells }) =
                (Address { cell, storey }, &self.storeys[usize::from(storey)]);
            let start = |keys: &Cell| {
                let mut sector = Sector::new(storey, *base, keys.clone());
                if !(keys.push && keys.wall.is_some()) {
                    sector.take_name(&keys.name, None, &self.moved);
                }
                sector
            };
            let uncovered = uncovered.iter().find(|(own, _)| *own == storey).map(|(_, cell)| cell);
            let shelter = || self.shelter(address).map(|kind| start(&cells.kinds[kind as usize]).into());
            let mut sector = uncovered
                .map(start)
                .or_else(|| Some(Sector { shelter: shelter(), ..start(self.cell(address)?) }));
            if if uncovered.is_some() { self.bare.contains(&address) } else { self.is_bare(address) } {
                return sector;
            }
            for &number in shapes.iter().filter(|number| storey_of(number) == storey) {
                let shape = &self.shapes[number as usize];
                if shape.void {
                    sector = None;
                    continue;
                }
                let was = sector.as_ref().map(|sector| (sector.keys.wall.is_some(), sector.keys.has_slab()));
                let sector = sector.get_or_insert_with(|| start(&self.defaults(storey)));
                let shelter =
                    self.edition.shelters_low_walls().then(|| shelter_under(sector, was, number, shape));
                lay(sector, was, number, shape);
                sector.shelter = shelter.flatten().filter(|_| sector.keys.wall.is_some());
                if !self.moved.is_empty() {
                    sector.take_name(shape.name(), Some(number), &self.moved);
                    sector
                        .shelter
                        .iter_mut()
                        .for_each(|roof| roof.take_name(shape.name(), Some(number), &self.moved));
                }
            }
            sector
        };
        storeys.into_iter().filter_map(sector).collect()
    }

    /// The highest ceiling of a storey in and beside a cell, or −∞.
    pub fn highest_ceiling(&self, Address { cell: (x, y), storey }: Address) -> f64 {
        if self.ceilings.is_empty() {
            return self.ground().highest_ceiling(x, y);
        }
        let mut highest = f64::NEG_INFINITY;
        Area::cell(x, y).grown(1).clamped(self.ground().bounds()).cells().for_each(|(x, y)| {
            for &(own, height) in
                self.ceilings[y as usize * self.ground().width + x as usize].iter().flat_map(|all| &**all)
            {
                highest = if own == storey { highest.max(height) } else { highest };
            }
        });
        highest
    }

    /// Where a sector's wall or slab ends in a cell, from its base.
    pub fn top(&self, cell: (i32, i32), sector: &Sector) -> f64 {
        sector.keys.top_under(|| match sector.maker {
            Some(shape) => self.shape_ceilings[shape as usize],
            None => self.highest_ceiling(Address { cell, storey: sector.storey }),
        })
    }

    /// A sector with its tilts and its top, over a tract of a cell. Only a wall that ends below its shelter keeps that.
    pub fn topped(&self, cell: (i32, i32), sector: &Sector, tract: &Tract) -> Sector {
        let mut sector = sector.clone();
        self.tilt(cell, &mut sector, tract);
        sector.top = self.top(cell, &sector);
        let peak = sector.top + sector.tilts[2].as_ref().map_or(0.0, |tilt| tilt.rise.into());
        let shelter = sector.shelter.take().map(|roof| self.topped(cell, &roof, tract));
        Sector { shelter: shelter.filter(|roof| peak < roof.keys.ceiling_height).map(Box::new), ..sector }
    }
}

/// The roof that a wall would stand under, once a shape has been laid over a sector.
fn shelter_under(
    sector: &Sector,
    was: Option<(bool, bool)>,
    number: u32,
    shape: &Shape,
) -> Option<Box<Sector>> {
    let makes_wall = shape.keys.iter().any(|key| matches!(key, CellKey::Wall(Some(_))));
    let roofs = shape.keys.iter().any(|key| matches!(key, CellKey::Ceiling(Some(_))));
    let mut roof = match (was?, &sector.shelter) {
        ((false, true), _) if makes_wall => sector.clone(),
        ((true, _), Some(roof)) => Sector::clone(roof),
        ((true, _), None) if roofs && !makes_wall => {
            Sector { keys: sector.keys.with(&[CellKey::Wall(None), CellKey::Top(None)]), ..sector.clone() }
        }
        _ => return None,
    };
    // What a shape says of the wall that it makes is not said of the roof.
    let is_roof_s = |key: &&CellKey| match key {
        CellKey::Wall(_) => false,
        CellKey::Top(_) | CellKey::TopSlope(_) | CellKey::Roof(_) | CellKey::Side(_) => !makes_wall && roofs,
        _ => true,
    };
    shape.keys.iter().filter(is_roof_s).for_each(|key| roof.take_key(key, number));
    // A wall may take the ceiling up past the roof's own top.
    let is_level = roof.keys.ceiling_slope.is_none() && roof.keys.top_slope.is_none();
    roof.keys.top = roof.keys.top.filter(|&top| !is_level || top >= roof.keys.ceiling_height);
    roof.maker = if roofs { Some(number) } else { roof.maker };
    roof.keys.has_slab().then(|| roof.into())
}

/// Lays a shape's keys over a sector, which `was` a wall, or roofed, or neither, or void.
fn lay(sector: &mut Sector, was: Option<(bool, bool)>, number: u32, shape: &Shape) {
    let mut makes = false;
    for key in shape.keys.iter().filter(|key| !matches!(key, CellKey::Pane(_) | CellKey::Door(_))) {
        sector.take_key(key, number);
    }
    for key in &shape.keys {
        makes |= matches!(key, CellKey::Wall(Some(_)))
            || matches!(key, CellKey::Ceiling(_)) && sector.keys.has_slab();
    }
    if makes || was != Some((sector.keys.wall.is_some(), sector.keys.has_slab())) {
        sector.maker = Some(number);
    }
    // A wall that a shape has made or cut is no push wall.
    (sector.shape, sector.keys.push) = (Some(number), false);
}
