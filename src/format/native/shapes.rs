//! `[[shapes]]`.

use super::cell_keys::{self, CELL_KEYS};
use super::item::{Item, Table};
use super::tables;
use super::textures::Textures;
use crate::error::Problem;
use crate::limits;
use crate::map::Shape;

/// Those of a circle that does not say.
pub const SIDES: u32 = 24;

/// The valid shapes, each with its table. `size` is the grid's, unless that could not be read.
pub fn read<'a>(list: Item<'a>, size: Option<[usize; 2]>, textures: &mut Textures) -> Vec<(Shape, Item<'a>)> {
    let (known, mut shapes, mut points) = (
        [&tables::names(&[tables::POINTS, Shape::KEYS])[..], &CELL_KEYS, &super::marks::KEYS].concat(),
        Vec::new(),
        0,
    );
    for item in list.entries(limits::SHAPES) {
        let Some((table, shape)) =
            item.table(&known).and_then(|table| Some((table, shape(table, textures)?)))
        else {
            continue;
        };
        points += shape.points.len();
        if points > limits::POINTS {
            let message = format!("the shapes have more than the limit of {} points in all", limits::POINTS);
            table.get("points").or(table.get("circle")).unwrap_or(item).report(Problem::too_large(message));
            return Vec::new();
        }
        if table.validate(shape.validate(size.unwrap_or([limits::GRID_SIDE; 2]))).is_some() {
            shapes.push((shape, item));
        }
    }
    shapes
}

fn shape(table: Table, textures: &mut Textures) -> Option<Shape> {
    let mut shape = match (table.get("points"), table.get("circle")) {
        (Some(_), Some(circle)) => {
            return circle.refuse(Problem::error("a shape has `points` or a `circle`, not both"));
        }
        (None, Some(item)) => circle(item)?,
        (Some(item), None) => {
            Shape::new(item.list()?.map(|point| point.pair(Item::number)).collect::<Option<_>>()?)
        }
        (None, None) => return table.item.refuse(Problem::error("a shape needs `points` or a `circle`")),
    };
    read_keys(table, &mut shape, textures);
    if table.get("circle").is_some() && shape.is_line() {
        shape.points.push(shape.points[0]);
    }
    Some(shape)
}

/// Gives a shape all the table's keys but its points.
pub fn read_keys(table: Table, shape: &mut Shape, textures: &mut Textures) {
    shape.keys = cell_keys::overrides(table, textures);
    table.read_keys(shape, &[], &mut |item, key| textures.value(item, key));
}

fn circle(item: Item) -> Option<Shape> {
    let table = item.table(&tables::names(&[tables::CIRCLE]))?;
    let [x, y, radius] = ["x", "y", "radius"].map(|key| table.require(key)?.number_in(limits::COORDINATE));
    let radius = radius?;
    if radius <= 0.0 {
        return table.get("radius")?.expected("above 0");
    }
    let sides = table.get("sides").map_or(Some(SIDES), |item| item.count_in(3..=limits::POINTS as u32))?;
    let mut shape = Shape::circle([x?, y?], radius, sides as usize);
    shape.points.as_flattened_mut().iter_mut().for_each(|at| *at = snapped(*at));
    Some(shape)
}

/// A computed point that just touches the grid's edge must not be rounded off it.
pub fn snapped(at: f64) -> f64 {
    if (at.round() - at).abs() < 1e-9 { at.round() + 0.0 } else { at }
}
