//! A vertical plane as the eye sees it.

use super::trapezoid::{Columns, Linear};
use crate::grid::Footprint;
use crate::math::{Incline, Plane, Point, dot};
use crate::render::view::View;

/// The scale in each column of a plane that faces the eye.
pub fn scale(view: &View, plane: Plane) -> Linear {
    /// It keeps products finite where the eye touches a wall.
    const NEAREST: f64 = 1e-12;
    let nearness = -1.0 / plane.distance(view.eye).max(NEAREST);
    let slope = dot(plane.normal, view.right) * nearness;
    Linear {
        start: dot(plane.normal, view.forward) * nearness * view.focal - slope * view.middle_column,
        slope,
    }
}

/// The rows of a height along a plane with this scale.
pub fn rows(view: &View, scale: Linear, z: f64) -> Linear {
    Linear { start: view.row(z, scale.start), slope: (view.eye_height - z) * scale.slope }
}

/// The rows that a plane would reach far away.
pub fn horizon(view: &View, plane: Incline) -> Linear {
    let aside = dot(plane.gradient, view.right);
    Linear {
        start: view.level_row - view.focal * dot(plane.gradient, view.forward) + aside * view.middle_column,
        slope: -aside,
    }
}

/// As [`rows`], for a height that has a slope in place of `z`, if it has one. That is a straight line too.
#[inline]
pub fn rows_of(view: &View, scale: Linear, z: f32, slope: Option<Incline>) -> Linear {
    let Some(plane) = slope else { return rows(view, scale, z.into()) };
    let (horizon, drop) = (horizon(view, plane), view.eye_height - plane.at(view.eye));
    Linear { start: horizon.start + drop * scale.start, slope: horizon.slope + drop * scale.slope }
}

/// The columns whose rays pass between two points, of which the eye has the first on its left.
pub fn columns(view: &View, [left, right]: [Point; 2]) -> Columns {
    let (left, right) = (view.relative(left), view.relative(right));
    match (left[1] > 0.0, right[1] > 0.0) {
        (true, true) => view.column(left)..view.column(right),
        (true, false) => view.column(left)..view.width,
        (false, true) => 0..view.column(right),
        (false, false) => 0..0,
    }
}

/// The side of a thin wall that faces the eye, and its columns. Its ends are those of its front.
pub fn either_side(view: &View, plane: Plane, [left, right]: [Point; 2]) -> (Plane, Columns) {
    match plane.distance(view.eye) > 0.0 {
        true => (plane, columns(view, [left, right])),
        false => (plane.reversed(), columns(view, [right, left])),
    }
}

/// The columns whose rays cross a rectangle, and the least and greatest depth in it.
pub fn extent(view: &View, Footprint { min, max }: Footprint) -> (Columns, [f64; 2]) {
    let middle = view.relative([(min[0] + max[0]) / 2.0, (min[1] + max[1]) / 2.0])[1];
    let reach = ((max[0] - min[0]) * view.forward[0].abs() + (max[1] - min[1]) * view.forward[1].abs()) / 2.0;
    let depths = [if middle > reach { middle - reach } else { 0.0 }, middle + reach];
    let ([x, y], north_east, south_west) = (view.eye, [max[0], min[1]], [min[0], max[1]]);
    let outline = match (x < min[0], x > max[0], y < min[1], y > max[1]) {
        (true, _, true, _) => [north_east, south_west],
        (true, _, _, true) => [min, max],
        (true, ..) => [min, south_west],
        (_, true, true, _) => [max, min],
        (_, true, _, true) => [south_west, north_east],
        (_, true, ..) => [max, north_east],
        (.., true, _) => [north_east, min],
        (.., true) => [south_west, max],
        _ => return (0..view.width, depths),
    };
    (columns(view, outline), depths)
}
