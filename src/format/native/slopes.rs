//! A plane in place of a height, and rolling ground.

use rustc_hash::FxHashMap;

use super::item::Item;
use super::layers::Layer;
use super::tables;
use super::textures::Textures;
use crate::error::{Problem, quote};
use crate::format::images::resolve;
use crate::format::rows::Spacing;
use crate::format::survey::KINDS;
use crate::limits::COORDINATE;
use crate::map::{CellKey, Cells, Slope};

/// The layer that makes rolling ground.
pub const CORNERS: &str = "corners";

/// A table of sides or corners, or a list of three points.
pub fn slope(item: Item) -> Option<Slope> {
    let slope = if item.value.is_array() {
        let points = exactly(item, "three points", |point| {
            exactly(point, "points of three numbers, x, y and z", height)
        });
        Slope::Through(points?)
    } else {
        let table = item.table(&tables::names(&[tables::PLANE]))?;
        let both = |sides: [&str; 2]| {
            let [first, second] = sides.map(|side| table.require(side).and_then(height));
            Some([first?, second?])
        };
        let has = |keys: &[&str]| keys.iter().any(|key| table.get(key).is_some());
        match (has(&["west", "east"]), has(&["north", "south"]), table.get(CORNERS)) {
            (true, false, None) => Slope::WestToEast(both(["west", "east"])?),
            (false, true, None) => Slope::NorthToSouth(both(["north", "south"])?),
            (false, false, Some(corners)) => Slope::Corners(exactly(corners, "four heights", height)?),
            _ => {
                let message =
                    format!("{} needs `west` and `east`, or else `north` and `south`", quote(item.key));
                let help = "for a slope in any other direction, give three points: [[x, y, z], [x, y, z], [x, y, z]]";
                return item.refuse(Problem::error(message).help(help));
            }
        }
    };
    item.accept(slope.validate(item.key)).map(|()| slope)
}

fn height(item: Item) -> Option<f64> {
    item.number_in(COORDINATE)
}

fn exactly<T, const N: usize>(item: Item, what: &str, read: impl FnMut(Item) -> Option<T>) -> Option<[T; N]> {
    let all: Vec<T> = item.list()?.take(N + 1).map(read).collect::<Option<_>>()?;
    all.try_into()
        .ok()
        .or_else(|| item.refuse(Problem::error(format!("{} must be a list of {what}", quote(item.key)))))
}

/// Gives every cell that is no wall the heights at its corners, from a layer of them or a grey image.
pub fn roll(item: Item, cells: &mut Cells, textures: &mut Textures) -> Option<()> {
    let size @ [across, _] = [cells.width + 1, cells.height + 1];
    if cells.indices.len() > KINDS {
        return item
            .refuse(Problem::too_large(format!("rolling ground has more than the limit of {KINDS} cells")));
    }
    let heights =
        if item.value.is_table() { from_image(item, size, textures)? } else { from_rows(item, size)? };
    let (below, mut kinds) = (std::mem::take(&mut cells.kinds), FxHashMap::default());
    for (offset, kind) in cells.indices.iter_mut().enumerate().filter(|(_, kind)| **kind != Cells::VOID) {
        let (first, cell) = (offset + offset / cells.width, &below[*kind as usize]);
        let corners = [0, 1, across, across + 1].map(|further| heights[first + further]);
        let key = match corners.iter().all(|&height| height == corners[0]) {
            _ if cell.wall.is_some() => None,
            true => Some(CellKey::FloorHeight(corners[0])),
            false => Some(CellKey::FloorSlope(Slope::Corners(corners))),
        };
        *kind =
            *kinds.entry((*kind, key.is_some().then(|| corners.map(f64::to_bits)))).or_insert_with(|| {
                cells.kinds.push(cell.with(key.as_slice()));
                cells.kinds.len() as u32 - 1
            });
    }
    Some(())
}

fn from_rows(item: Item, [across, down]: [usize; 2]) -> Option<Vec<f64>> {
    const HELP: &str =
        "give a height for every corner: one more than there are cells, each way, with spaces between them";
    let layer = Layer::new(item)?;
    let (lines, spacing) = (&layer.rows.lines, layer.rows.delimiter().unwrap_or(Spacing::Blanks));
    if lines.len() != down {
        let message = format!("the `{CORNERS}` layer has {} rows, but needs {down}", lines.len());
        return item.refuse(Problem::error(message).help(HELP));
    }
    let mut heights = Vec::with_capacity(across * down);
    for line in lines {
        if spacing.count(line) != across {
            let message = format!(
                "this row of the `{CORNERS}` layer has {} heights, but needs {across}",
                spacing.count(line)
            );
            return item.report.refuse_at(layer.locate(line), Problem::error(message).help(HELP));
        }
        for text in spacing.cells(line) {
            let height = text.trim_ascii().parse().ok().filter(|height| COORDINATE.contains(height));
            let problem =
                || Problem::error(format!("{} is not a height within ±{}", quote(text), COORDINATE.end()));
            heights.push(height.or_else(|| item.report.refuse_at(layer.locate(text), problem()))?);
        }
    }
    Some(heights)
}

/// The image is stretched, so that its corner pixels lie on the map's corners.
fn from_image(item: Item, [across, down]: [usize; 2], textures: &mut Textures) -> Option<Vec<f64>> {
    let table = item.table(&tables::names(&[tables::HILLS]))?;
    let [black, white] =
        [("black", 0.0), ("white", 1.0)].map(|(key, usual)| table.get(key).map_or(Some(usual), height));
    let (black, white, source) = (black?, white?, table.require("image")?);
    let image = source.accept(textures.images.greys(&resolve(item.report.folder(), source.text()?)))?;
    let sample = |at: usize| {
        let place = |corner: usize, corners: usize, pixels: u32| {
            (corner * (pixels as usize - 1)) as f32 / (corners - 1) as f32
        };
        let (x, y) = (place(at % across, across, image.width()), place(at / across, down, image.height()));
        let grey = image::imageops::interpolate_bilinear(&image, x, y).map_or(0, |pixel| pixel[0]);
        black + (white - black) * f64::from(grey) / f64::from(u16::MAX)
    };
    Some((0..across * down).map(sample).collect())
}
