//! All the light on a surface: ambient light as its facing takes it, and what the point lights add.

use super::lightmaps::{FULL, Facing, Samples, Square};
use super::plot::{Edge, Piece};
use super::pose::Pose;
use super::state::World;
use crate::color;
use crate::grid;
use crate::math::{self, Incline, Plane, Point};

/// Which way a surface looks, and into which air.
#[derive(Clone, Copy, PartialEq)]
pub enum Aspect {
    /// At this height.
    Floor(f32),
    Ceiling(f32),
    /// A floor or a ceiling in this plane.
    Slope {
        plane: Incline,
        is_ceiling: bool,
    },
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
            // A little tilt shows a good deal, or hills would look flat.
            Self::Slope { plane, is_ceiling } => {
                let (level, sign) = if is_ceiling { (0.8, 1.0) } else { (1.0, -1.0) };
                let [east, south] = plane.gradient.map(|part| (sign * part) as f32);
                let [along_x, along_y] =
                    [if east > 0.0 { 0.72 } else { 0.5 }, if south > 0.0 { 1.0 } else { 0.6 }];
                level * (1.0 + along_x * east.abs() + along_y * south.abs())
                    / (1.0 + east.abs() + south.abs())
            }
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
        let is_even = self.ambient.is_uniform() && self.lights.are_dark();
        is_even.then(|| self.outdoor_light(aspect))
    }

    /// The light on a surface with this aspect, far from any lamp or roof.
    pub(crate) fn outdoor_light(&self, aspect: Aspect) -> [u8; 3] {
        self.ambient_tint(aspect).map(|tint| (tint * self.ambient.outdoors() + 0.5) as u8)
    }

    /// The number of the piece that has a point of a cell, unless the cell is all one piece.
    pub(crate) fn piece_at(&self, cell: (i32, i32), within: Point) -> Option<u32> {
        let plot = self.terrain.plot(cell, Pose::Rest);
        let point = if plot.is_placed { math::add(within, grid::corner(cell)) } else { within };
        (plot.pieces.len() > 1).then(|| plot.locate(point) as u32)
    }

    /// The number of the piece that a wall looks into, at a point of a cell that is just before it. `guess`
    /// is tried first.
    pub(crate) fn piece_before(&self, wall: Plane, cell: (i32, i32), within: Point, guess: u32) -> u32 {
        let plot = self.terrain.plot(cell, Pose::Rest);
        if !plot.is_placed {
            return plot.locate(within) as u32;
        }
        let (point, back) = (math::add(within, grid::corner(cell)), wall.reversed());
        let is_before = |edge: &Edge| {
            let [left, right] = edge.ends.map(|end| math::dot(wall.right(), math::sub(point, end)));
            edge.plane.is_near(back) && left * right <= 0.0
        };
        let reaches = |piece: &Piece| piece.edges.iter().any(is_before);
        if plot.pieces.get(guess as usize).is_some_and(reaches) {
            return guess;
        }
        let found = plot.locate(point) as u32;
        if reaches(&plot.pieces[found as usize]) {
            return found;
        }
        // Beside a corner or a sliver, the point may be in a piece that does not reach the wall there.
        let distance = |piece: &Piece| {
            let edges = piece.edges.iter().filter(|edge| edge.plane.is_near(back));
            edges.map(|edge| math::length([point, math::nearest_on(edge.ends, point)])).reduce(f64::min)
        };
        let beside = (0..).zip(&plot.pieces).filter_map(|(number, piece)| Some((number, distance(piece)?)));
        beside.min_by(|one, other| one.1.total_cmp(&other.1)).map_or(found, |(number, _)| number)
    }

    pub(crate) fn samples(&self, Site { cell, piece: number, unit }: Site, aspect: Aspect) -> Samples<u8> {
        let plot = self.terrain.plot(cell, Pose::Rest);
        let (piece, origin) = (&plot.pieces[number as usize], plot.origin(cell));
        let stack = &self.terrain[piece.stack];
        let middle = if stack.slopes { math::add(piece.middle(), origin) } else { origin };
        let (z, facing) = match aspect {
            Aspect::Floor(z) => (z, Facing::Up),
            Aspect::Ceiling(z) => (z.next_down(), Facing::Down),
            Aspect::Slope { plane, is_ceiling: false } => {
                ((plane.at(middle) as f32 + 1e-5).next_up(), Facing::Up)
            }
            Aspect::Slope { plane, .. } => ((plane.at(middle) as f32 - 1e-5).next_down(), Facing::Down),
            Aspect::Wall { plane, air } => (air, Facing::sideways(plane.normal, unit)),
        };
        let gap = stack.gap_in(Pose::Drawn, middle, z);
        let light = self.ambient.in_gap(&self.terrain, cell, number, gap, self.time());
        let baked = self.lights.at(&Square { cell, piece: number, gap: gap as u32, facing }, self.time());
        // Light that diminishes is added as each pixel's depth is known. This leaves room for it.
        let Some(light) = light else {
            return baked.map(|sample| sample.map(|lamps| lamps.min(FULL as u32 - 1) as u8));
        };
        let tint = self.ambient_tint(aspect);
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
