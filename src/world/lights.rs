//! Baking point lights into lightmaps. Each light is baked alone, so moving one costs only its own reach.

use slotmap::SlotMap;

use super::lightmaps::{Lightmaps, Share, Square};
use super::terrain::{Block, Side, Terrain};
use super::trace::Ray;
use crate::color;
use crate::grid::{self, Area};
use crate::map::Light;

/// How far above the floor a light hangs when it is given no height.
const DEFAULT_HEIGHT: f64 = 0.7;
/// How far samples stand off from their surface and its edges, so that it does not shadow them.
const STANDOFF: f64 = 0.01;
/// The share of a light that a surface gets even at a grazing angle, in place of bounced light.
const WRAP: f64 = 0.4;

slotmap::new_key_type! {
    pub struct LightKey;
}

#[derive(Clone, Default)]
pub struct Lights {
    pub all: SlotMap<LightKey, Baked>,
    pub maps: Lightmaps,
}

/// A light, and what it adds to each square that it reaches.
#[derive(Clone)]
pub struct Baked {
    pub light: Light,
    shares: Vec<(usize, Square, Share)>,
}

impl Baked {
    pub fn new(light: Light, terrain: &Terrain) -> Self {
        let ground = terrain.at_rest(grid::floor(light.x), grid::floor(light.y));
        let hanging = |block: Block| {
            let (floor, ceiling) = (f64::from(block.floor), f64::from(block.ceiling));
            floor + DEFAULT_HEIGHT * (ceiling - floor).min(1.0)
        };
        let z = light.z.unwrap_or_else(|| ground.map_or(DEFAULT_HEIGHT, hanging));
        let mut baker = Baker { light, position: [light.x, light.y, z], terrain, shares: Vec::new() };
        reach(&light).clamped(terrain.bounds()).cells().for_each(|(x, y)| baker.cell(x, y));
        Self { light, shares: baker.shares }
    }
}

fn reach(light: &Light) -> Area {
    Area::around([light.x, light.y], light.radius).grown(1)
}

impl Lights {
    pub fn insert(&mut self, baked: Baked, terrain: &Terrain) -> LightKey {
        self.maps.cover(terrain.cells.indices.len());
        let key = self.all.insert(baked);
        self.apply(key, 1);
        key
    }

    /// `key` is live.
    pub fn replace(&mut self, key: LightKey, light: Light, terrain: &Terrain) {
        self.apply(key, -1);
        self.all[key] = Baked::new(light, terrain);
        self.apply(key, 1);
    }

    pub fn remove(&mut self, key: LightKey) -> Option<Light> {
        self.apply(key, -1);
        self.all.remove(key).map(|baked| baked.light)
    }

    /// Bakes again every light that reaches a changed area.
    pub fn update(&mut self, changed: Area, terrain: &Terrain) {
        let near = self.all.iter().filter(|(_, baked)| reach(&baked.light).overlaps(changed));
        for (key, light) in near.map(|(key, baked)| (key, baked.light)).collect::<Vec<_>>() {
            self.replace(key, light, terrain);
        }
    }

    fn apply(&mut self, key: LightKey, sign: i32) {
        for (offset, square, share) in self.all.get(key).into_iter().flat_map(|baked| &baked.shares) {
            self.maps.apply(*offset, *square, share, sign);
        }
    }
}

struct Baker<'a> {
    light: Light,
    position: [f64; 3],
    terrain: &'a Terrain,
    shares: Vec<(usize, Square, Share)>,
}

impl Baker<'_> {
    fn cell(&mut self, x: i32, y: i32) {
        let Some(block) = self.terrain.at_rest(x, y) else { return };
        self.level_square(x, y, Square::Ground, block.floor, 1.0);
        if block.has_slab() {
            self.level_square(x, y, Square::Ceiling, block.ceiling, -1.0);
            self.level_square(x, y, Square::Roof, block.top, 1.0);
        }
        for side in Side::ALL {
            self.flank(x, y, &block, side);
            if block.cell.leaf().is_some() && self.terrain.cells.along(x, y, block.cell) != side.across() {
                for unit in self.units(block.floor, block.cell.ceiling_height as f32) {
                    self.upright_square(x, y, Square::Leaf(side, unit), Some(block));
                }
            }
        }
    }

    /// Bakes the parts of a cell's side that its neighbour leaves exposed.
    fn flank(&mut self, x: i32, y: i32, block: &Block, side: Side) {
        let [dx, dy] = side.outward();
        let front = self.terrain.at_rest(x + dx, y + dy);
        let lifted = |block: &Block| block.cell.lift.map_or(block.floor, |lift| lift as f32);
        let lowest = front.map_or(f32::NEG_INFINITY, |front| front.floor.min(lifted(&front)));
        let ground = block.floor.max(lifted(block));
        let same_slab = front.is_some_and(|front| front.ceiling <= block.ceiling && front.top >= block.top);
        let has_slab_face = block.has_slab() && !same_slab;
        for unit in self.units(lowest, if has_slab_face { block.top } else { ground }) {
            if (unit as f32) < ground || (unit + 1) as f32 > block.ceiling {
                self.upright_square(x, y, Square::Flank(side, unit), front);
            }
        }
    }

    /// The whole heights at which squares start that lie between two heights and within reach.
    fn units(&self, bottom: f32, top: f32) -> std::ops::Range<i32> {
        let bottom = f64::from(bottom).max(self.position[2] - self.light.radius);
        let top = f64::from(top).min(self.position[2] + self.light.radius);
        if bottom < top { grid::floor(bottom)..-grid::floor(-top) } else { 0..0 }
    }

    /// `facing` is 1 for up and −1 for down.
    fn level_square(&mut self, x: i32, y: i32, square: Square, height: f32, facing: f64) {
        let z = f64::from(height) + facing * STANDOFF;
        self.square(x, y, square, (2, facing), |a, b| [f64::from(x) + a, f64::from(y) + b, z]);
    }

    /// `front` is what the square looks into.
    fn upright_square(&mut self, x: i32, y: i32, square: Square, front: Option<Block>) {
        let (side, unit, inset) = match square {
            Square::Flank(side, unit) => (side, unit, 0.0),
            Square::Leaf(side, unit) => (side, unit, 0.5),
            _ => return,
        };
        let (across, along) = (side.across().index(), side.across().other().index());
        let facing = f64::from(side.outward()[across]);
        self.square(x, y, square, (across, facing), |a, b| {
            let z = f64::from(unit) + b;
            let mut point = [x.into(), y.into(), front.map_or(z, |front| nearest_air(&front, z))];
            point[across] += 0.5 + facing * (0.5 - inset + STANDOFF);
            point[along] += a;
            point
        });
    }

    /// `normal` is an axis and a sign. `point` places a sample, given its two coordinates.
    fn square(
        &mut self,
        x: i32,
        y: i32,
        square: Square,
        normal: (usize, f64),
        point: impl Fn(f64, f64) -> [f64; 3],
    ) {
        const THIRDS: [f64; 4] = [STANDOFF, 1.0 / 3.0, 2.0 / 3.0, 1.0 - STANDOFF];
        let ray = |to: [f64; 3]| Ray {
            origin: self.position,
            direction: [0, 1, 2].map(|axis| to[axis] - self.position[axis]),
            range: 1.0,
        };
        let (axis, sign) = normal;
        let middle = ray(point(0.5, 0.5)).direction;
        if middle[axis] * sign > STANDOFF || length(middle) > self.light.radius + 1.0 {
            return;
        }
        let rays: [Ray; 16] = std::array::from_fn(|n| ray(point(THIRDS[n / 4], THIRDS[n % 4])));
        // Solids are a cell wide, so a square lit at its corners and middle is taken to be lit all over.
        let in_the_open = [0, 3, 6, 12, 15].iter().all(|&n| !rays[n].is_shadowed(self.terrain));
        let tint = color::fractions(self.light.color);
        let share: Share = rays.map(|ray| {
            let strength = self.strength(ray.direction, axis);
            let lit = strength > 0.0 && (in_the_open || !ray.is_shadowed(self.terrain));
            tint.map(|channel| if lit { (channel * strength * 128.0 + 0.5) as u16 } else { 0 })
        });
        if share != Share::default() {
            self.shares.push((y as usize * self.terrain.cells.width + x as usize, square, share));
        }
    }

    /// The brightness at `offset` from the light, on a surface across `axis`.
    fn strength(&self, offset: [f64; 3], axis: usize) -> f32 {
        let distance = length(offset).max(STANDOFF);
        let nearness = (1.0 - distance / self.light.radius).max(0.0);
        let incidence = WRAP + (1.0 - WRAP) * offset[axis].abs() / distance;
        // Eases in from the rim, so that no ring shows there, and then rises steadily.
        (self.light.intensity * nearness * nearness * (2.0 - nearness) * incidence) as f32
    }
}

fn length(vector: [f64; 3]) -> f64 {
    vector.iter().map(|part| part * part).sum::<f64>().sqrt()
}

/// Moves a height out of a block's solids. A buried sample would be dark, and would darken the
/// visible part of its square.
fn nearest_air(block: &Block, z: f64) -> f64 {
    let (below, above) = (f64::from(block.ceiling) - STANDOFF, f64::from(block.top) + STANDOFF);
    if !block.has_slab() || z <= below || z >= above {
        z.max(f64::from(block.floor) + STANDOFF)
    } else if z - below <= above - z {
        below
    } else {
        above
    }
}
