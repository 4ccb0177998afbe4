//! The points of an object that becomes a shape.

use super::object::Object;
use crate::limits;
use crate::map::Shape;
use crate::math::{self, Point};

/// `is_line` is for a door or a pane, which runs along a rectangle's longer middle, or round any other form.
pub fn outline(object: &Object, is_line: bool, sides: u32) -> Vec<Point> {
    let shares = match object.form() {
        "polyline" => return object.points().take(limits::POINTS + 1).collect(),
        "rectangle" if is_line && object.size[0] >= object.size[1] => {
            return vec![object.at([0.0, 0.5]), object.at([1.0, 0.5])];
        }
        "rectangle" if is_line => return vec![object.at([0.5, 0.0]), object.at([0.5, 1.0])],
        "rectangle" => vec![[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]],
        "polygon" => Vec::new(),
        "capsule" if object.size[0] != object.size[1] => capsule(object.size, sides),
        _ => Shape::circle([0.5; 2], 0.5, sides as usize).points,
    };
    let mut points: Vec<Point> =
        shares.into_iter().map(|it| object.at(it)).chain(object.points()).take(limits::POINTS + 1).collect();
    points.extend(points.first().copied().filter(|_| is_line));
    points
}

/// Half a circle at each of a rectangle's shorter ends, in shares of its size.
fn capsule(size: Point, sides: u32) -> Vec<Point> {
    let (long, steps) = (usize::from(size[1] > size[0]), sides.div_ceil(2));
    let radius = size[1 - long] / size[long] / 2.0;
    let corner = |(end, step): (u32, u32)| {
        let [along, across] = math::forward(180.0 * (f64::from(end) + f64::from(step) / f64::from(steps)));
        let point = [[1.0 - radius, radius][end as usize] + radius * along, 0.5 + 0.5 * across];
        [point[long], point[1 - long]]
    };
    (0..2).flat_map(|end| (0..=steps).map(move |step| (end, step))).map(corner).collect()
}
