//! All the light on a surface: ambient light as its facing takes it, and what the point lights add.

use super::ambient::CellLight;
use super::lightmaps::{FULL, Facing, Samples, Square};
use super::state::World;
use super::terrain::Pose;
use crate::color;
use crate::grid;
use crate::math::{Plane, Point};

/// Which way a surface looks, and into which air.
#[derive(Clone, Copy, PartialEq)]
pub enum Aspect {
    /// At this height.
    Floor(f32),
    Ceiling(f32),
    /// `air` is a height in the solid under the gap that it looks into.
    Wall {
        plane: Plane,
        air: f32,
    },
}

/// Names the samples that light a point. A point beside it mostly has the same.
#[derive(Clone, Copy, PartialEq)]
pub struct Site {
    pub cell: (i32, i32),
    pub piece: u32,
    /// On a wall, the whole height below the point.
    pub unit: i32,
}

impl Aspect {
    /// The share of ambient light that each way of facing gets, so that corners read without any lamp.
    fn exposure(self) -> f32 {
        match self {
            Self::Floor(_) => 1.0,
            Self::Ceiling(_) => 0.8,
            Self::Wall { plane: Plane { normal: [east, south], .. }, .. } => {
                let along_x = if east > 0.0 { 0.78 } else { 0.72 };
                let along_y = if south > 0.0 { 1.0 } else { 0.92 };
                (along_x * east * east + along_y * south * south) as f32
            }
        }
    }
}

impl World {
    /// The light on every surface with this aspect, unless it differs from place to place.
    pub(crate) fn even_light(&self, aspect: Aspect) -> Option<[u8; 3]> {
        let is_even = self.ambient.is_uniform() && self.lights.maps.is_empty();
        is_even.then(|| self.ambient_tint(aspect).map(|tint| (tint * self.ambient.outdoors + 0.5) as u8))
    }

    /// The number of the piece that has a point of a cell, unless the cell is all one piece.
    pub(crate) fn piece_at(&self, cell: (i32, i32), within: Point) -> Option<u32> {
        let plot = self.terrain.plot(cell, Pose::Rest);
        (plot.pieces.len() > 1).then(|| plot.locate(within) as u32)
    }

    pub(crate) fn samples(&self, Site { cell, piece, unit }: Site, aspect: Aspect) -> Samples<u8> {
        let stack = &self.terrain.plot(cell, Pose::Rest).pieces[piece as usize].stack;
        let (gap, facing) = match aspect {
            Aspect::Floor(z) => (stack.gap_at(z), Facing::Up),
            Aspect::Ceiling(z) => (stack.gap_at(z.next_down()), Facing::Down),
            Aspect::Wall { plane, air } => (stack.gap_at(air), Facing::sideways(plane.normal, unit)),
        };
        let light = if gap > 1 { CellLight::even(self.ambient.outdoors) } else { self.ambient.in_cell(cell) };
        let baked = self.lights.maps.get(&Square { cell, piece, gap: gap as u32, facing });
        let (tint, baked) = (self.ambient_tint(aspect), baked.unwrap_or(&[[0; 3]; 16]));
        let levels = match aspect {
            Aspect::Wall { plane, .. } => light.along(plane.moved(grid::corner(cell).map(|at| -at))),
            _ => light.across(),
        };
        std::array::from_fn(|n| {
            let lit = |channel: usize| u32::from((tint[channel] * levels[n] + 0.5) as u8) + baked[n][channel];
            [lit(0).min(255) as u8, lit(1).min(255) as u8, lit(2).min(255) as u8]
        })
    }

    /// What full ambient light gives a surface, as [`Samples`] count.
    fn ambient_tint(&self, aspect: Aspect) -> [f32; 3] {
        let exposure = aspect.exposure();
        color::fractions(self.atmosphere.ambient).map(|channel| channel * exposure * FULL)
    }
}
