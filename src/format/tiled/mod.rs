//! Tiled maps (`.tmx`).

mod layer_data;
mod roles;
mod screen;
mod tilesets;
mod xml;

use std::io::{self, Cursor};
use std::path::Path;

use rustc_hash::{FxHashMap, FxHashSet};
use tiled::{ChunkData, TileLayer};

use super::report::Report;
use super::survey::KINDS;
use super::{border, start};
use crate::error::{Problem, quote};
use crate::limits::GRID_SIDE;
use crate::map::{Cell, Cells, Map, Start};
use roles::Role;
use tilesets::Tile;

/// The tiles of one cell, by [`Role`].
type Stack = [Option<Tile>; 3];

pub fn is_xml(text: &str) -> bool {
    let text = text.trim_ascii_start();
    ["<?xml", "<map", "<!", "<tileset"].iter().any(|start| text.starts_with(start))
}

pub fn read(report: &Report) -> Option<Map> {
    let root = xml::tags(report.text).next().or_else(|| screen::cut_off(report))?;
    if root.name != "map" {
        let problem =
            Problem::error(format!("is XML that starts with {}, not a Tiled map", quote(root.name)));
        return report.refuse_at(root.text, problem.help("give the `.tmx` file"));
    }
    if let Some(orientation) = root.get("orientation").filter(|name| *name != "orthogonal") {
        report.add_at(
            orientation,
            Problem::warning(format!("the {} map is read as a square grid", quote(orientation))),
        );
    }
    let is_infinite = root.get("infinite") == Some("1");
    let roles = roles::assign(report, |layer| is_full(layer, is_infinite, report) == Some(true));
    let screened = screen::map(report, &roles.layers)?;
    let source = load(screened.xml, report)?;
    if roles.layers.iter().all(Option::is_none) {
        return report.refuse(Problem::error("has no tile layer").help("add one named `walls`"));
    }
    let frame = Frame::new(&source, is_infinite, report)?;
    let mut map = Map::from_cells(cells(&source, &frame, roles.has_named_floor, report)?);
    border::warn_if_open(&map.cells, report, |_, _| "");
    match marked_start(&source, &frame, &map.cells) {
        Some(start) => start::place(&mut map, start, screened.start_tag, report),
        None => start::choose(&mut map, report),
    }
    Some(map)
}

/// Whether one layer has a tile in every cell. Whatever is wrong with it is told when it is read for use.
fn is_full(layer: usize, is_infinite: bool, report: &Report) -> Option<bool> {
    let unheard = &Report::new(report.text, report.path);
    let roles: Vec<_> = (0..=layer).map(|index| (index == layer).then_some(Role::Wall)).collect();
    let source = load(screen::map(unheard, &roles)?.xml, unheard)?;
    let (frame, mut tiles) = (Frame::new(&source, is_infinite, unheard)?, 0);
    for_each_tile(&source, |_, _, _| tiles += 1);
    Some(tiles >= frame.width * frame.height)
}

fn load(screened: String, report: &Report) -> Option<tiled::Map> {
    // The map is asked for first, and then its tilesets.
    let screened = std::cell::Cell::new(Some(screened));
    let reader = |path: &Path| -> io::Result<_> {
        Ok(Cursor::new(screened.take().unwrap_or_else(|| tilesets::external(path, report))))
    };
    let loaded = tiled::Loader::with_reader(reader).load_tmx_map(report.folder().join("map.tmx"));
    loaded.map(Some).unwrap_or_else(|cause| {
        let cause = match cause {
            tiled::Error::InvalidTileFound => "a layer has fewer tiles than its size needs".into(),
            other => other.to_string(),
        };
        report.refuse(
            Problem::error(format!("is not a valid Tiled map: {cause}")).help("save it again from Tiled"),
        )
    })
}

/// Calls `visit` with the role, column and row of every tile.
fn for_each_tile(source: &tiled::Map, mut visit: impl FnMut(Role, [i32; 2], &tiled::LayerTileData)) {
    let (width, height) = (ChunkData::WIDTH as i32, ChunkData::HEIGHT as i32);
    for layer in source.layers() {
        let role = Role::ALL.into_iter().find(|role| role.name() == layer.name);
        let (Some(role), Some(TileLayer::Infinite(tiles))) = (role, layer.as_tile_layer()) else { continue };
        let mut chunks: Vec<_> = tiles.chunk_data().collect();
        chunks.sort_unstable_by_key(|&((column, row), _)| (row, column));
        for ((column, row), chunk) in chunks {
            for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
                if let Some(tile) = chunk.get_tile_data(x, y) {
                    visit(role, [column * width + x, row * height + y], tile);
                }
            }
        }
    }
}

/// The part of Tiled's plane that becomes the grid.
struct Frame {
    origin: [i32; 2],
    width: usize,
    height: usize,
}

impl Frame {
    /// An infinite map is cropped to its tiles.
    fn new(source: &tiled::Map, is_infinite: bool, report: &Report) -> Option<Self> {
        let mut frame = Self { origin: [0, 0], width: source.width as usize, height: source.height as usize };
        if is_infinite {
            let (mut least, mut most) = ([i32::MAX; 2], [i32::MIN; 2]);
            for_each_tile(source, |_, [x, y], _| {
                (least, most) = ([least[0].min(x), least[1].min(y)], [most[0].max(x), most[1].max(y)]);
            });
            let side = |axis: usize| (i64::from(most[axis]) - i64::from(least[axis]) + 1).max(0) as usize;
            frame = Self { origin: least, width: side(0), height: side(1) };
        }
        let Self { width, height, .. } = frame;
        if [width, height].iter().all(|side| (1..=GRID_SIDE).contains(side)) {
            return Some(frame);
        }
        let limit = format!("from 1×1 to the limit of {GRID_SIDE}×{GRID_SIDE}");
        report.refuse(Problem::error(format!("the map is {width}×{height} cells, but must be {limit}")))
    }

    fn offset(&self, [x, y]: [i32; 2]) -> Option<usize> {
        let (x, y) = ((x - self.origin[0]) as usize, (y - self.origin[1]) as usize);
        (x < self.width && y < self.height).then(|| y * self.width + x)
    }
}

fn cells(source: &tiled::Map, frame: &Frame, has_floor: bool, report: &Report) -> Option<Cells> {
    let (mut indices, mut stacks) = stacks(source, frame, report)?;
    if !has_floor {
        open_up(&indices, &mut stacks, frame.width, report);
    }
    let tiles: FxHashSet<Tile> = stacks.iter().flatten().flatten().copied().collect();
    let textures = tilesets::textures(source, &tiles, report)?;
    let cell = |stack: &Stack| {
        let [wall, floor, ceiling] = stack.map(|tile| tile.map(|tile| textures[&tile].clone()));
        let base = wall.map_or_else(|| Cell { ceiling, ..Cell::default() }, Cell::wall);
        Cell { floor: floor.unwrap_or_else(|| base.floor.clone()), ..base }
    };
    let is_void =
        |stack: &Stack| has_floor && stack[Role::Wall as usize].or(stack[Role::Floor as usize]).is_none();
    indices
        .iter_mut()
        .filter(|index| is_void(&stacks[**index as usize]))
        .for_each(|index| *index = Cells::VOID);
    Some(Cells {
        origin: [0; 2],
        width: frame.width,
        height: frame.height,
        indices,
        kinds: stacks.iter().map(cell).collect(),
    })
}

/// The different stacks of tiles, and for each cell the place of its own among them.
fn stacks(source: &tiled::Map, frame: &Frame, report: &Report) -> Option<(Vec<u32>, Vec<Stack>)> {
    let mut indices = vec![0; frame.width * frame.height];
    let mut stacks = vec![Stack::default()];
    let mut known = FxHashMap::default();
    let mut is_flipped = false;
    for_each_tile(source, |role, position, tile| {
        let Some(offset) = frame.offset(position).filter(|_| stacks.len() <= KINDS) else { return };
        is_flipped |= tile.flip_h || tile.flip_v || tile.flip_d;
        let (below, tile) = (indices[offset], (tile.tileset_index() as u32, tile.id()));
        indices[offset] = *known.entry((below, role as u8, tile)).or_insert_with(|| {
            let mut stack = stacks[below as usize];
            stack[role as usize] = Some(tile);
            stacks.push(stack);
            stacks.len() as u32 - 1
        });
    });
    if stacks.len() > KINDS {
        return report.refuse(Problem::error(format!(
            "the layers make more than the limit of {KINDS} different cells"
        )));
    }
    if is_flipped {
        report.add(
            Problem::warning("flipped and rotated tiles are drawn upright")
                .help("add such tiles to the tileset"),
        );
    }
    Some((indices, stacks))
}

/// A wall layer without a gap holds the floor too: it is the commonest tile that is not at a corner.
fn open_up(indices: &[u32], stacks: &mut [Stack], width: usize, report: &Report) {
    let wall = |index: &u32| stacks[*index as usize][Role::Wall as usize];
    if indices.iter().any(|index| wall(index).is_none()) {
        return;
    }
    let mut counts = FxHashMap::<Tile, usize>::default();
    indices.iter().filter_map(wall).for_each(|tile| *counts.entry(tile).or_default() += 1);
    counts.retain(|tile, _| [0, width - 1].iter().all(|&corner| wall(&indices[corner]) != Some(*tile)));
    let Some((floor, _)) = counts.into_iter().max_by_key(|&(tile, count)| (count, tile)) else { return };
    for stack in stacks.iter_mut().filter(|stack| stack[Role::Wall as usize] == Some(floor)) {
        stack.swap(Role::Wall as usize, Role::Floor as usize);
    }
    let problem = Problem::warning(format!("every cell is a wall, so tile {} is read as the floor", floor.1));
    report.add(problem.help("move the floor's tiles to a layer named `floor`"));
}

/// The middle of the start object. Its rotation is the heading, if it has one.
fn marked_start(source: &tiled::Map, frame: &Frame, cells: &Cells) -> Option<Start> {
    let (layer, object) =
        source.layers().find_map(|layer| Some((layer, layer.as_object_layer()?.get_object(0)?)))?;
    let (width, height) = match object.shape {
        // Older files leave out a tile's size.
        tiled::ObjectShape::Rect { width: 0.0, .. } if object.tile_data().is_some() => {
            (f64::from(source.tile_width), f64::from(source.tile_height))
        }
        tiled::ObjectShape::Rect { width, height } => (f64::from(width), f64::from(height)),
        _ => (0.0, 0.0),
    };
    // An object turns about its origin: its top left corner, or a tile's bottom left.
    let (across, down) = (width / 2.0, if object.tile_data().is_some() { -height } else { height } / 2.0);
    let rotation = Some(f64::from(object.rotation)).filter(|degrees| degrees.is_finite()).unwrap_or(0.0);
    let [sin, minus_cos] = crate::math::forward(rotation);
    let x = (f64::from(object.x + layer.offset_x) - across * minus_cos - down * sin)
        / f64::from(source.tile_width);
    let y = (f64::from(object.y + layer.offset_y) + across * sin - down * minus_cos)
        / f64::from(source.tile_height);
    let (x, y) = (x - f64::from(frame.origin[0]), y - f64::from(frame.origin[1]));
    let view = || start::facing_longest_view(cells, (x as usize).min(GRID_SIDE), (y as usize).min(GRID_SIDE));
    Some(Start {
        x,
        y,
        heading: if rotation == 0.0 { view().heading } else { rotation.rem_euclid(360.0) },
        z: None,
    })
}
