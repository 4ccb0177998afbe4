//! Points and directions, as `[x, y, z]`.

use std::array;

use crate::{Body, Camera, Probe, Thing, World};

pub type Point = [f64; 3];

pub fn between(from: Point, to: Point, fraction: f64) -> Point {
    array::from_fn(|axis| from[axis] + (to[axis] - from[axis]) * fraction)
}

pub fn advanced(from: Point, direction: Point, distance: f64) -> Point {
    array::from_fn(|axis| from[axis] + direction[axis] * distance)
}

pub fn distance(from: Point, to: Point) -> f64 {
    let [x, y, z] = advanced(to, from, -1.0);
    (x * x + y * y + z * z).sqrt()
}

/// The unit vector from one point to another, or zero if they are the same.
pub fn direction(from: Point, to: Point) -> Point {
    let length = distance(from, to).max(f64::MIN_POSITIVE);
    advanced(to, from, -1.0).map(|part| part / length)
}

/// In degrees clockwise from north.
pub fn bearing(from: Point, to: Point) -> f64 {
    libm::atan2(to[0] - from[0], from[1] - to[1]).to_degrees()
}

/// The level unit vector of a heading in degrees.
pub fn ahead(heading: f64) -> Point {
    let (sin, cos) = libm::sincos(heading.to_radians());
    [sin, -cos, 0.0]
}

/// A direction turned clockwise by some degrees.
pub fn turned([east, south, up]: Point, degrees: f64) -> Point {
    let (sin, cos) = libm::sincos(degrees.to_radians());
    [east * cos - south * sin, east * sin + south * cos, up]
}

pub fn feet(body: &Body) -> Point {
    [body.x, body.y, body.z]
}

pub fn chest(body: &Body) -> Point {
    [body.x, body.y, body.z + 0.6 * body.height]
}

/// Where a thing stands.
pub fn base(world: &World, thing: &Thing) -> Point {
    [thing.x, thing.y, thing.z.or_else(|| world.ground(thing.x, thing.y)).unwrap_or(0.0)]
}

pub fn stand(thing: &mut Thing, [x, y, z]: Point) {
    (thing.x, thing.y, thing.z) = (x, y, Some(z));
}

pub fn in_sight(world: &World, from: Point, to: Point) -> bool {
    world.cast_ray(from, direction(from, to), distance(from, to), Probe::Sight).is_none()
}

/// The health that the floor takes each second from feet at this point.
pub fn damage_at(world: &World, [x, y, z]: Point) -> u32 {
    let Some((base, cell)) = world.cell_at(x, y, z) else { return 0 };
    let floor = match cell.floor_slope.is_some() || world.terrain.moves_in(crate::grid::cell_at([x, y])) {
        true => world.rest_height(x, y, z).unwrap_or(f64::INFINITY),
        false => base.unwrap_or(0.0) + cell.floor_height,
    };
    let is_on_floor = cell.wall.is_none() && cell.has_floor && (z - floor).abs() < 0.01;
    if is_on_floor { world.edition().damage(cell) } else { 0 }
}

pub fn level_distance(from: Point, to: Point) -> f64 {
    distance(from, [to[0], to[1], from[2]])
}

pub fn eye(camera: &Camera) -> Point {
    [camera.x, camera.y, camera.z]
}

/// The whole ticks nearest to some seconds.
pub fn ticks(seconds: f64) -> u32 {
    (seconds / World::TICK).round() as u32
}
