//! The ambient light of one cell, and the rules by which daylight spills into the next.

use super::compile::blueprint::Blueprint;
use super::solid::Address;
use crate::map::Cell;
use crate::math::Plane;

/// Full brightness, in a byte. It is a multiple of 20 so that round values are exact.
pub const FULL: u8 = 240;

/// Daylight loses a fifth of full brightness with each cell that it goes under a roof.
pub const SPILL_CELLS: i32 = 5;
pub const SPILL_LOSS: u8 = FULL / SPILL_CELLS as u8;

/// The ambient light across one cell.
#[derive(Clone, Copy)]
pub struct CellLight {
    pub middle: f32,
    /// By `[east][south]`. Neighbouring cells agree on them, which is what makes light smooth.
    pub corners: [[f32; 2]; 2],
}

pub fn level(cell: &Cell) -> u8 {
    (cell.light * f64::from(FULL)).round() as u8
}

/// The floor and the ceiling of the way from one cell to another.
pub fn opening(one: &Cell, other: &Cell) -> [f64; 2] {
    let ceiling = |cell: &Cell| if cell.is_roofed() { cell.ceiling_height } else { f64::INFINITY };
    [one.floor_height.max(other.floor_height), ceiling(one).min(ceiling(other))]
}

/// Whether the shapes that gave a cell some keys have left its light and its roof as they were.
pub fn is_as_its_cell(blueprint: &Blueprint, address: Address, keys: &Cell) -> bool {
    let is_alike =
        |own: &Cell| own.wall.is_none() && (own.light, own.is_roofed()) == (keys.light, keys.is_roofed());
    blueprint.cell(address).is_some_and(is_alike)
}

impl CellLight {
    pub fn even(level: f32) -> Self {
        Self { middle: level, corners: [[level; 2]; 2] }
    }

    pub fn of_cell(keys: &Cell) -> Self {
        Self::even(f32::from(level(keys)) / f32::from(FULL))
    }

    /// Whether it has one level all over, but for rounding.
    pub fn is_even_at(&self, level: u8) -> bool {
        let mut all = self.corners.as_flattened().iter().chain([&self.middle]);
        all.all(|light| (light * f32::from(FULL) - f32::from(level)).abs() < 1e-3)
    }

    /// The light at the sixteen samples of a level square.
    pub fn across(&self) -> [f32; 16] {
        std::array::from_fn(|n| self.at((n / 4) as f32 / 3.0, (n % 4) as f32 / 3.0))
    }

    /// The light at the sixteen samples of a vertical square. `plane` counts from the cell's corner.
    pub fn along(&self, plane: Plane) -> [f32; 16] {
        let levels = [0.0, 1.0, 2.0, 3.0].map(|thirds| {
            let [east, south] = plane.point_at(thirds / 3.0).map(|at| at.clamp(0.0, 1.0) as f32);
            self.at(east, south)
        });
        std::array::from_fn(|n| levels[n / 4])
    }

    /// The light at a place in the cell, where both coordinates are from 0 to 1. The middle third
    /// shows the cell's own.
    pub fn at(&self, east: f32, south: f32) -> f32 {
        let [west_edge, east_edge] =
            self.corners.map(|[north, south_corner]| north + (south_corner - north) * south);
        let excess = self.middle - self.corners.as_flattened().iter().sum::<f32>() / 4.0;
        let inside = |at: f32| (3.0 * at.min(1.0 - at)).min(1.0);
        west_edge + (east_edge - west_edge) * east + excess * inside(east) * inside(south)
    }
}
