//! Tile layers as the grids of the ground and the storeys.

use rustc_hash::FxHashMap;

use super::context::Context;
use super::element::Element;
use super::layer_data::{self, CELLS, Chunk, REACH};
use super::layers::Layer;
use super::roles::{self, Role};
use super::tilesets::Gid;
use crate::error::{Problem, quote};
use crate::format::native::cell_keys::{self, CELL_KEYS};
use crate::format::report::Report;
use crate::format::survey::KINDS;
use crate::grid::Area;
use crate::limits::GRID_SIDE;
use crate::map::{Cell, CellKey, Cells, Map, Placing};
use crate::math::{self, Point};

/// The help for a tile's collision shape.
pub const WHOLE_TILES: &str =
    "a tile is solid all over or not at all; draw a smaller wall as an object of the class `wall`";

/// A layer that is read.
struct Tiles<'a> {
    layer: Layer<'a>,
    role: Option<Role>,
    chunks: Vec<Chunk>,
}

struct Storey<'a> {
    base: Option<f64>,
    layers: Vec<Tiles<'a>>,
    has_named_floor: bool,
}

/// A cell's top tile, and the place in the list of what lies below it. The first in a list is the bare cell.
#[derive(Clone, Copy)]
struct Pile {
    below: u32,
    layer: usize,
    gid: Gid,
}

/// A map with its grids, and where their corner lies among Tiled's cells.
pub fn read<'a>(
    root: &Element,
    layers: &[Layer<'a>],
    defaults: Cell,
    context: &mut Context<'a>,
) -> Option<(Map, Point)> {
    let report = context.report;
    let mut storeys = storeys(root, layers, report)?;
    // The grid's corner is that of the walls, and other layers are placed from there.
    let all = || storeys.iter().flat_map(|storey| &storey.layers);
    let anchor = all().find(|tiles| tiles.role == Some(Role::Wall)).or(all().next());
    let anchor = context.projection.cells(anchor.map_or([0.0; 2], |tiles| tiles.layer.offset));
    for tiles in storeys.iter_mut().flat_map(|storey| &mut storey.layers) {
        tiles.shift(math::sub(context.projection.cells(tiles.layer.offset), anchor), report);
    }
    let area = area(root, &storeys, report)?;
    let ground = storeys[0].cells(area, &defaults, context)?;
    let mut map = Map { defaults, ..Map::from_cells(ground) };
    for storey in &storeys[1..] {
        let (cells, base) = (storey.cells(area, &map.defaults.upstairs(), context)?, storey.base?);
        match map.storey_grid(base, cells.bounds()) {
            Ok(grid) => *grid = cells,
            Err(cause) => return report.refuse(Problem::passing_on(&cause)),
        }
    }
    Some((map, math::add(anchor, area.min.map(f64::from))))
}

/// The ground is the first, even if it has no layer.
fn storeys<'a>(root: &Element, layers: &[Layer<'a>], report: &Report) -> Option<Vec<Storey<'a>>> {
    let (layers, mut bases, mut room) =
        (layers.iter().filter(|it| it.element.name == "layer"), vec![None], CELLS);
    for layer in layers.clone() {
        bases.extend((!bases.contains(&layer.base)).then_some(layer.base));
    }
    let is_full = |layer: &Layer| {
        // Whatever is wrong with it is told when it is read for use.
        let chunks = layer_data::read(layer.element, root, &mut { CELLS }, &report.unheard());
        let count = |chunks: &[Chunk]| {
            chunks.iter().flat_map(|it| &it.tiles).filter(|&&gid| gid != Gid::NONE).count()
        };
        chunks.is_some_and(|chunks| {
            let [width, height] = finite_area(root).or_else(|| extent(&chunks)).map_or([1; 2], Area::size);
            count(&chunks) >= width.saturating_mul(height)
        })
    };
    let storey = |base| {
        let roles =
            roles::assign(layers.clone().filter(|it| it.base == base).cloned().collect(), is_full, report);
        let read = |(layer, role): (Layer<'a>, _)| {
            Some(Tiles { chunks: layer_data::read(layer.element, root, &mut room, report)?, layer, role })
        };
        let layers = roles.layers.into_iter().map(read).collect::<Option<_>>()?;
        Some(Storey { base, layers, has_named_floor: roles.has_named_floor })
    };
    bases.into_iter().map(storey).collect()
}

fn finite_area(root: &Element) -> Option<Area> {
    let max = ["width", "height"].map(|key| root.count(key).unwrap_or(0).min(1 << 30) as i32 - 1);
    (!root.flag("infinite")).then_some(Area { min: [0; 2], max })
}

/// The cells from the first tile to the last.
fn extent<'c>(chunks: impl IntoIterator<Item = &'c Chunk>) -> Option<Area> {
    let rows = chunks.into_iter().flat_map(|chunk| {
        (chunk.corner[1]..).zip(chunk.tiles.chunks(chunk.width)).map(move |row| (chunk.corner[0], row))
    });
    let spans = rows.filter_map(|(left, (y, row))| {
        let is_tile = |gid: &Gid| *gid != Gid::NONE;
        let [first, last] =
            [row.iter().position(is_tile)?, row.iter().rposition(is_tile)?].map(|x| left + x as i32);
        Some(Area { min: [first, y], max: [last, y] })
    });
    spans.reduce(Area::with)
}

/// The part of Tiled's plane that becomes the grid. An infinite map is cropped to its tiles.
fn area(root: &Element, storeys: &[Storey], report: &Report) -> Option<Area> {
    let chunks = storeys.iter().flat_map(|storey| &storey.layers).flat_map(|tiles| &tiles.chunks);
    let area = finite_area(root).or_else(|| extent(chunks));
    let [width, height] = area.map_or([0; 2], Area::size);
    if ![width, height].iter().all(|side| (1..=GRID_SIDE).contains(side)) {
        let limit = format!("from 1×1 to the limit of {GRID_SIDE}×{GRID_SIDE}");
        return report
            .refuse(Problem::too_large(format!("the map is {width}×{height} cells, but must be {limit}")));
    }
    if (storeys.len() - 1) * width * height > crate::limits::COVERAGE as usize {
        let limit = crate::limits::COVERAGE;
        return report
            .refuse(Problem::too_large(format!("the storeys cover more than the limit of {limit} cells")));
    }
    area
}

impl Tiles<'_> {
    fn warn(&self, what: &str, report: &Report) {
        report.add_once(
            self.layer.element.place,
            Problem::warning(format!("the layer {} {what}", quote(self.layer.name()))),
        );
    }

    fn shift(&mut self, cells: Point, report: &Report) {
        if cells.iter().any(|by| (by - by.round()).abs() > 1e-6) {
            self.warn("is offset from the walls by part of a cell, which is rounded", report);
        }
        let [east, south] = cells.map(|by| by.round().clamp(-REACH, REACH) as i32);
        for Chunk { corner, .. } in &mut self.chunks {
            *corner = [corner[0] + east, corner[1] + south];
        }
    }

    /// Puts its tiles on the piles that `indices` names for each cell of `area`.
    fn lay(&self, layer: usize, area: Area, indices: &mut [u32], piles: &mut Vec<Pile>, report: &Report) {
        let ([width, height], mut known, mut is_clipped) = (area.size(), FxHashMap::default(), false);
        let mut last = ((0, Gid::NONE), 0);
        for Chunk { corner, width: across, tiles } in &self.chunks {
            for (y, row) in (corner[1] - area.min[1]..).zip(tiles.chunks(*across)) {
                for (x, &gid) in (corner[0] - area.min[0]..).zip(row).filter(|(_, gid)| gid.number() != 0) {
                    if x as usize >= width || y as usize >= height || piles.len() > KINDS {
                        is_clipped = true;
                        continue;
                    }
                    let index = &mut indices[y as usize * width + x as usize];
                    if last.0 != (*index, gid) {
                        let pile = known.entry((*index, gid)).or_insert_with(|| {
                            piles.push(Pile { below: *index, layer, gid });
                            piles.len() as u32 - 1
                        });
                        last = ((*index, gid), *pile);
                    }
                    *index = last.1;
                }
            }
        }
        if is_clipped {
            self.warn("has tiles off the grid, which are left out", report);
        }
    }

    /// What one of its tiles does to a cell. Among walls, a tile may say that it is something else.
    fn keys(&self, gid: Gid, mut role: Option<Role>, context: &mut Context) -> Vec<CellKey> {
        let (report, mut own) = (context.report, context.tilesets.properties(gid));
        let class = context.tilesets.tile(gid).and_then(|tile| tile.class()).and_then(Role::named);
        let flags: Vec<Role> = Role::ALL.into_iter().filter(|role| own.take_flag(role.name())).collect();
        if role == Some(Role::Wall) {
            role = flags.last().copied().or(class).or(role);
        }
        let mut keys = Vec::from_iter(role.map(|role| {
            let picture = context.picture(gid);
            if picture.sheet().transparent.is_some() && !picture.is_opaque() && !role.is_leaf() {
                self.warn(
                    &format!(
                        "has a tile with a transparent colour, but a {} cannot be seen through",
                        role.name()
                    ),
                    report,
                );
            }
            if self.layer.opacity < 1.0 {
                self.warn("has an opacity, which is left out", report);
            }
            if let Some(tile) = context.tilesets.tile(gid) {
                tile.warn_of_collision(role.is_solid(), WHOLE_TILES, report);
            }
            role.key(picture)
        }));
        let mut properties = self.layer.properties.under(&own);
        keys.extend(
            properties
                .take(&CELL_KEYS)
                .attempt_each(report, |item| cell_keys::read(item, &mut context.textures)),
        );
        properties.warn_unused("a tile layer's cells", &Default::default(), report);
        keys
    }
}

impl Storey<'_> {
    fn cells(&self, area: Area, defaults: &Cell, context: &mut Context) -> Option<Cells> {
        let (report, [width, height]) = (context.report, area.size());
        let (mut indices, mut piles) =
            (vec![0; width * height], vec![Pile { below: 0, layer: 0, gid: Gid::NONE }]);
        for (number, tiles) in self.layers.iter().enumerate() {
            tiles.lay(number, area, &mut indices, &mut piles, report);
        }
        if piles.len() > KINDS {
            return report.refuse(Problem::too_large(format!(
                "the layers make more than the limit of {KINDS} different cells"
            )));
        }
        let mut counts = vec![0; piles.len()];
        indices.iter().for_each(|&index| counts[index as usize] += 1);
        piles[1..]
            .iter()
            .try_for_each(|pile| context.tilesets.reserve(pile.gid, &mut context.textures.images))?;
        let floor = self.floor_among_walls(&piles, &counts, [indices[0], indices[width - 1]], context);

        // Each pile's cell, and whether it has something to stand on or in.
        let is_filled = self.base.is_none() && !self.has_named_floor;
        let (mut made, mut keys) = (vec![(defaults.clone(), is_filled)], FxHashMap::default());
        for &Pile { below, layer, gid } in &piles[1..] {
            let tiles = &self.layers[layer];
            let role = if tiles.role == Some(Role::Wall) && Some(gid) == floor {
                Some(Role::Floor)
            } else {
                tiles.role
            };
            let keys: &Vec<CellKey> =
                keys.entry((layer, gid)).or_insert_with(|| tiles.keys(gid, role, context));
            let (cell, is_there) = &made[below as usize];
            made.push((cell.with(keys), *is_there || role.is_some_and(|role| role != Role::Ceiling)));
        }
        let (mut kinds, placing) =
            (Vec::new(), if self.base.is_some() { Placing::Storey } else { Placing::Ground });
        let mut kind = |((cell, is_there), count): ((Cell, bool), usize)| {
            let mut cell = Some(cell).filter(|_| is_there && count > 0)?;
            mend(&mut cell, placing, report);
            kinds.push(cell);
            Some(kinds.len() as u32 - 1)
        };
        let moved: Vec<u32> =
            made.into_iter().zip(counts).map(|pile| kind(pile).unwrap_or(Cells::VOID)).collect();
        indices.iter_mut().for_each(|index| *index = moved[*index as usize]);
        Some(Cells::new(width, height, indices, kinds))
    }

    /// Walls without a gap hold the floor too: it is the commonest tile that is not at a corner.
    fn floor_among_walls(
        &self,
        piles: &[Pile],
        counts: &[usize],
        corners: [u32; 2],
        context: &mut Context,
    ) -> Option<Gid> {
        if self.has_named_floor || self.base.is_some() {
            return None;
        }
        let mut walls = vec![None];
        for pile in &piles[1..] {
            let is_wall = self.layers[pile.layer].role == Some(Role::Wall);
            walls.push(if is_wall { Some(pile.gid) } else { walls[pile.below as usize] });
        }
        let mut totals = FxHashMap::<Gid, usize>::default();
        for (wall, count) in walls.iter().zip(counts).filter(|(_, count)| **count > 0) {
            *totals.entry((*wall)?).or_default() += count;
        }
        for &gid in totals.keys() {
            let class = context.tilesets.tile(gid).and_then(|tile| tile.class()).and_then(Role::named);
            if class == Some(Role::Floor) || context.tilesets.properties(gid).take_flag("floor") {
                return None;
            }
        }
        totals.retain(|gid, _| corners.iter().all(|&corner| walls[corner as usize] != Some(*gid)));
        let (floor, _) = totals.into_iter().max_by_key(|&(gid, count)| (count, gid))?;
        let problem = Problem::warning(format!(
            "every cell is a wall, so tile {} is read as the floor",
            floor.number() - 1
        ));
        context.report.add(problem.help("move the floor's tiles to a layer named `floor`"));
        Some(floor)
    }
}

/// Leaves a cell whose keys do not go together with its pictures alone.
pub fn mend(cell: &mut Cell, placing: Placing, report: &Report) {
    let Err(cause) = cell.validate(placing) else { return };
    report
        .add_once("", Problem::warning(format!("some cells' properties are left out: {}", cause.summary())));
    let Cell { wall, floor, ceiling, .. } = std::mem::take(cell);
    *cell = Cell { wall, floor, ceiling, ..Cell::default() };
}
