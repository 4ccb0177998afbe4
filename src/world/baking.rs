//! Working out what one point light adds to each square of surface, shadows included.

use std::ops::Range;

use super::lightmaps::{FULL, Facing, Samples, Square};
use super::plot::{Edge, Piece};
use super::solid::Solid;
use super::terrain::{Pose, Terrain};
use super::trace::Ray;
use crate::color;
use crate::grid::{self, Area};
use crate::map::Light;
use crate::math::{Plane, add};

/// How far above the floor a light hangs when it is given no height.
const DEFAULT_HEIGHT: f64 = 0.7;
/// How far samples stand off from their surface and its edges, so that it does not shadow them.
const STANDOFF: f64 = 0.01;
/// The share of a light that a surface gets even at a grazing angle, in place of bounced light.
const WRAP: f64 = 0.4;
const THIRDS: [f64; 4] = [STANDOFF, 1.0 / 3.0, 2.0 / 3.0, 1.0 - STANDOFF];

#[derive(Clone)]
pub struct Share {
    pub square: Square,
    pub samples: Samples<u16>,
}

/// The cells whose squares a light may reach.
pub fn reach(light: &Light) -> Area {
    Area::around([light.x, light.y], light.radius).grown(1)
}

pub fn bake(light: &Light, terrain: &Terrain) -> Vec<Share> {
    let hanging = || match &terrain.spot([light.x, light.y], Pose::Rest).stack.solids[..] {
        [] => DEFAULT_HEIGHT,
        [ground] => f64::from(ground.top) + DEFAULT_HEIGHT,
        [ground, slab, ..] => {
            f64::from(ground.top) + DEFAULT_HEIGHT * f64::from(slab.bottom - ground.top).min(1.0)
        }
    };
    let position = [light.x, light.y, light.z.unwrap_or_else(hanging)];
    let mut baker = Baker { light, position, terrain, shares: Vec::new() };
    // The outer faces of the grid look into the void around it.
    for cell in reach(light).clamped(terrain.bounds().grown(1)).cells() {
        for (number, piece) in terrain.plot(cell, Pose::Rest).pieces.iter().enumerate() {
            let solids = &piece.stack.solids;
            for gap in 0..=solids.len() {
                let square = Square { cell, piece: number as u32, gap: gap as u32, facing: Facing::Up };
                let floor = gap.checked_sub(1).map(|below| &solids[below]);
                baker.gap(&Gap { square, piece, floor, ceiling: solids.get(gap) });
            }
        }
    }
    baker.shares
}

struct Baker<'a> {
    light: &'a Light,
    position: [f64; 3],
    terrain: &'a Terrain,
    shares: Vec<Share>,
}

/// The air between two solids of one piece.
struct Gap<'a> {
    /// That of its floor.
    square: Square,
    piece: &'a Piece,
    floor: Option<&'a Solid>,
    ceiling: Option<&'a Solid>,
}

impl Gap<'_> {
    /// From its floor at its lowest to its ceiling.
    fn heights(&self) -> Range<f32> {
        let bottom = self.floor.map_or(f32::NEG_INFINITY, |floor| floor.top_range()[0]);
        bottom..self.ceiling.map_or(f32::INFINITY, |ceiling| ceiling.bottom)
    }

    /// Moves a height into the gap. A buried sample would be dark, and would darken the visible
    /// part of its square.
    fn nearest_air(&self, z: f64) -> f64 {
        let floor = self.floor.map_or(f64::NEG_INFINITY, |floor| floor.top.into());
        z.min(f64::from(self.heights().end) - STANDOFF).max(floor + STANDOFF)
    }
}

impl Baker<'_> {
    fn gap(&mut self, gap: &Gap) {
        if gap.heights().is_empty() {
            return;
        }
        let origin = grid::corner(gap.square.cell);
        let floor = gap.floor.map(|floor| (Facing::Up, floor.top, 1.0));
        let ceiling = gap.ceiling.map(|ceiling| (Facing::Down, ceiling.bottom, -1.0));
        for (facing, height, up) in floor.into_iter().chain(ceiling) {
            let z = f64::from(height) + up * STANDOFF;
            self.square(Square { facing, ..gap.square }, [0.0, 0.0, up], |a, b| {
                [origin[0] + a, origin[1] + b, z]
            });
        }
        gap.piece.edges.iter().for_each(|edge| self.edge(gap, &edge.moved(origin)));
    }

    /// Bakes the faces that look into a gap across one of its edges.
    fn edge(&mut self, gap: &Gap, edge: &Edge) {
        let (face, air) = (edge.plane.reversed(), gap.heights());
        let bottom = f64::from(air.start).max(self.position[2] - self.light.radius);
        let top = f64::from(air.end).min(self.position[2] + self.light.radius);
        if face.distance([self.position[0], self.position[1]]) <= 0.0 || bottom >= top {
            return;
        }
        let faces = self.heights_beyond(edge);
        let (major, origin) = (face.major_axis().index(), grid::corner(gap.square.cell));
        for unit in grid::floor(bottom)..-grid::floor(-top) {
            let (low, high) = (air.start.max(unit as f32), air.end.min((unit + 1) as f32));
            if faces.iter().any(|face| face.start < high && low < face.end) {
                let square = Square { facing: Facing::sideways(face.normal, unit), ..gap.square };
                self.square(square, [face.normal[0], face.normal[1], 0.0], |a, b| {
                    let [x, y] =
                        add(face.point_at(origin[major] + a), face.normal.map(|part| part * STANDOFF));
                    [x, y, gap.nearest_air(f64::from(unit) + b)]
                });
            }
        }
    }

    /// The heights of every solid and leaf that may lie against the outside of an edge.
    fn heights_beyond(&self, edge: &Edge) -> Vec<Range<f32>> {
        let middle = [0, 1].map(|axis| edge.ends[0][axis].midpoint(edge.ends[1][axis]));
        let cell = self.terrain.spot(add(middle, edge.plane.normal.map(|part| part * 1e-7)), Pose::Rest).cell;
        let (plot, origin) = (self.terrain.plot(cell, Pose::Rest), grid::corner(cell));
        let opposes = |plane: Plane| plane.moved(origin) == edge.plane.reversed();
        let pieces = plot.pieces.iter().filter(|piece| piece.edges.iter().any(|other| opposes(other.plane)));
        let solids =
            pieces.flat_map(|piece| &piece.stack.solids).map(|solid| solid.bottom..solid.top_range()[1]);
        let leaves = plot.leaves.iter().filter(|leaf| opposes(leaf.plane) || opposes(leaf.plane.reversed()));
        solids.chain(leaves.map(|leaf| leaf.bottom..leaf.top)).collect()
    }

    /// `point` places a sample, given its two coordinates.
    fn square(&mut self, square: Square, normal: [f64; 3], point: impl Fn(f64, f64) -> [f64; 3]) {
        let ray = |to: [f64; 3]| Ray {
            origin: self.position,
            direction: [0, 1, 2].map(|axis| to[axis] - self.position[axis]),
            range: 1.0,
        };
        let middle = ray(point(0.5, 0.5)).direction;
        if dot(middle, normal) > STANDOFF || dot(middle, middle).sqrt() > self.light.radius + 1.0 {
            return;
        }
        let rays: [Ray; 16] = std::array::from_fn(|n| ray(point(THIRDS[n / 4], THIRDS[n % 4])));
        // Solids are a cell wide, so a square lit at its corners and middle is taken to be lit all over.
        let in_the_open = [0, 3, 6, 12, 15].iter().all(|&n| !rays[n].is_shadowed(self.terrain));
        let tint = color::fractions(self.light.color);
        let samples = rays.map(|ray| {
            let strength = self.strength(ray.direction, normal);
            let lit = strength > 0.0 && (in_the_open || !ray.is_shadowed(self.terrain));
            tint.map(|channel| if lit { (channel * strength * FULL + 0.5) as u16 } else { 0 })
        });
        if samples != [[0; 3]; 16] {
            self.shares.push(Share { square, samples });
        }
    }

    /// The brightness at `offset` from the light.
    fn strength(&self, offset: [f64; 3], normal: [f64; 3]) -> f32 {
        let distance = dot(offset, offset).sqrt().max(STANDOFF);
        let nearness = (1.0 - distance / self.light.radius).max(0.0);
        let incidence = WRAP + (1.0 - WRAP) * dot(offset, normal).abs() / distance;
        // Eases in from the rim, so that no ring shows there, and then rises steadily.
        (self.light.intensity * nearness * nearness * (2.0 - nearness) * incidence) as f32
    }
}

fn dot(one: [f64; 3], other: [f64; 3]) -> f64 {
    one[0] * other[0] + one[1] * other[1] + one[2] * other[2]
}
