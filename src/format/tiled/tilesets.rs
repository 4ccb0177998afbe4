//! The textures of a Tiled map's tiles.

use std::path::{Path, PathBuf};

use rustc_hash::{FxHashMap, FxHashSet};

use super::screen;
use super::xml::tags;
use crate::error::{Error, Problem, Result};
use crate::format::images::Images;
use crate::format::report::Report;
use crate::texture::{Sheet, Texture, builtin};
use crate::{files, limits};

/// A tileset's place in the map's list, and a tile's number in it.
pub type Tile = (u32, u32);

/// The text of an external tileset. One that cannot be read is replaced by one without images.
pub fn external(path: &Path, report: &Report) -> String {
    report.depends_on(path);
    let read = || {
        if !path.is_file() {
            return Err(Error::in_file(path, "no such file"));
        }
        let text = files::read_text(path, limits::MAP_FILE_BYTES)?;
        let mut tags = tags(&text);
        let root = tags.next().filter(|tag| tag.name == "tileset" && tag.get("source").is_none());
        let root = root.ok_or_else(|| Error::in_file(path, "is not a tileset in Tiled's XML format"))?;
        Ok(screen::tileset(&root, &mut tags))
    };
    read().unwrap_or_else(|cause| {
        warn_replaced(&cause, report);
        screen::MISSING_TILESET.into()
    })
}

fn warn_replaced(cause: &Error, report: &Report) {
    let problem = Problem::warning(format!("built-in textures stand in for {}", cause.summary()));
    report.add(problem.help("keep a map's tilesets and images where Tiled saved them"));
}

/// The texture of each of the `tiles`.
pub fn textures(
    map: &tiled::Map,
    tiles: &FxHashSet<Tile>,
    report: &Report,
) -> Option<FxHashMap<Tile, Texture>> {
    let mut tiles: Vec<Tile> = tiles.iter().copied().collect();
    tiles.sort_unstable();
    let mut images = Images::new(report);
    let mut sources = Vec::new();
    for &(tileset, id) in &tiles {
        let source = source(&map.tilesets()[tileset as usize], id, &mut images);
        if let Ok((path, sheet)) = &source
            && let Err(excess) = images.reserve(path, *sheet)
        {
            return report.refuse(Problem::error(excess.summary()));
        }
        sources.push(source);
    }
    // One warning tells of each file, or of each tileset's bad tiles.
    let mut told = FxHashSet::default();
    let mut texture = |tile: Tile, source: Result<(PathBuf, Sheet)>| {
        let texture = source.and_then(|(path, sheet)| images.texture(&path, sheet));
        texture.unwrap_or_else(|cause| {
            let path = cause.problems()[0].path().map(Path::to_path_buf);
            if map.tilesets()[tile.0 as usize].name.is_empty() && told.insert((tile.0, path)) {
                warn_replaced(&cause, report);
            }
            builtin::numbered(u64::from(tile.1) + 1)
        })
    };
    Some(tiles.iter().zip(sources).map(|(&tile, source)| (tile, texture(tile, source))).collect())
}

/// The image that holds a tile, and its part of it.
fn source(tileset: &tiled::Tileset, id: u32, images: &mut Images) -> Result<(PathBuf, Sheet)> {
    let tile = tileset.get_tile(id);
    if let Some(image) = tile.as_ref().and_then(|tile| tile.image.as_ref()) {
        let rect = tile
            .as_ref()
            .and_then(|tile| tile.image_rect)
            .map(|rect| [rect.x, rect.y, rect.width, rect.height]);
        // Without a rectangle of its own, a tile has the 1×1 one that screening gave its image.
        let rect = rect.filter(|rect| *rect != [0, 0, 1, 1]).map(|rect| rect.map(|side| side as u32));
        return Ok((image.source.clone(), Sheet { rect, ..Sheet::STILL }));
    }
    let image = tileset.image.as_ref().ok_or_else(|| Error::new(format!("tile {id}, which has no image")))?;
    let &tiled::Tileset { tile_width, tile_height, margin, spacing, .. } = tileset;
    let (image_width, _) = images.size(&image.source)?;
    let columns = match tileset.columns {
        0 => image_width.saturating_sub(margin).saturating_add(spacing) / tile_width.saturating_add(spacing),
        columns => columns,
    };
    let corner =
        |index: u32, side: u32| index.saturating_mul(side.saturating_add(spacing)).saturating_add(margin);
    let rect = [
        corner(id % columns.max(1), tile_width),
        corner(id / columns.max(1), tile_height),
        tile_width,
        tile_height,
    ];
    Ok((image.source.clone(), Sheet { rect: Some(rect), ..Sheet::STILL }))
}
