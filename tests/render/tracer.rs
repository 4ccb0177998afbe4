//! The definition of a picture, as a slow ray tracer: a pixel shows the first solid that its ray
//! meets, or else the sky. It works in `f64`, one pixel at a time, and shares no code with the renderer.

use std::collections::HashMap;
use std::f64::consts::TAU;

use skycaster::{Axis, Camera, Cell, Texture, Thing};

use crate::common::levels::Level;
use crate::common::pictures::{Picture, Size, channels};

/// A sprite nearer than this is not drawn.
const NEAREST_SPRITE: f64 = 0.01;

pub struct Tracer<'a> {
    pub level: &'a Level,
    /// A strip whose top and bottom rows are each of one colour, which is then what it fades to.
    pub sky: &'a Picture,
    /// How far each door that is not shut has slid, from 0 to 1.
    pub openings: &'a HashMap<(i32, i32), f64>,
}

/// One step along `direction` is one unit of depth.
#[derive(Clone, Copy)]
struct Ray {
    origin: [f64; 3],
    direction: [f64; 3],
}

/// A point on a surface, and where it lies in the surface's texture, which repeats every unit.
#[derive(Clone, Copy)]
struct Spot<'a> {
    depth: f64,
    texels: &'a Picture,
    place: [f64; 2],
    opacity: f64,
}

/// Everything that one ray meets.
pub struct Sight<'a> {
    /// The solid, or the sky.
    back: Spot<'a>,
    /// The panes, doors and sprites before it, nearest first.
    veils: Vec<Spot<'a>>,
}

impl Ray {
    fn at(&self, depth: f64) -> [f64; 3] {
        [0, 1, 2].map(|axis| self.origin[axis] + self.direction[axis] * depth)
    }

    /// The depth at which one coordinate has a value.
    fn reaches(&self, axis: usize, value: f64) -> f64 {
        (value - self.origin[axis]) / self.direction[axis]
    }

    /// The place in a texture on a vertical face that `axis` passes through. It reads from left to
    /// right as the viewer sees it, after sliding `slid` east or south.
    fn on_face(&self, depth: f64, axis: usize, slid: f64) -> [f64; 2] {
        let point = self.at(depth);
        let rightwards = self.direction[axis].signum() * [1.0, -1.0][axis];
        [(point[1 - axis] - slid) * rightwards, -point[2]]
    }
}

impl Spot<'_> {
    /// The texel that contains the point, and any others within `slack` texels of it.
    fn texels_within(&self, slack: f64) -> Vec<u32> {
        let (width, height) = self.texels.size;
        let indices = |at: f64, count: usize| {
            let [first, last] = [-slack, slack].map(|nudge| (at * count as f64 + nudge).floor() as i64);
            (first..=last).take(count).map(move |index| index.rem_euclid(count as i64) as usize)
        };
        let column = |i| indices(self.place[1], height).map(move |j| self.texels[(i, j)]);
        indices(self.place[0], width).flat_map(column).collect()
    }
}

impl Sight<'_> {
    /// How many texels of the solid one pixel spans, in a view with this focal length.
    pub fn texels_per_pixel(&self, focal: f64) -> f64 {
        let (width, height) = self.back.texels.size;
        if self.back.depth.is_finite() { self.back.depth / focal * width.max(height) as f64 } else { 0.0 }
    }

    /// Every colour that comes of moving each texture by up to `slack` texels, and the number of
    /// layers that were blended into it. Without slack there is one.
    pub fn colors(&self, slack: f64) -> impl Iterator<Item = (u32, u8)> {
        let back = self.back.texels_within(slack).into_iter();
        let mut colors: Vec<_> = back.map(|texel| (channels(texel).map(f64::from), 0)).collect();
        for veil in self.veils.iter().rev() {
            let over = |texel: u32, (below, blends): ([f64; 3], u8)| {
                let alpha = f64::from(texel >> 24) / 255.0 * veil.opacity;
                let color =
                    [0, 1, 2].map(|n| below[n] * (1.0 - alpha) + f64::from(channels(texel)[n]) * alpha);
                (color, if alpha == 1.0 { 0 } else { blends + u8::from(alpha > 0.0) })
            };
            let texels = veil.texels_within(slack).into_iter();
            colors = texels.flat_map(|texel| colors.iter().map(move |&below| over(texel, below))).collect();
        }
        let pack =
            |color: [f64; 3]| color.iter().fold(0, |packed, channel| packed << 8 | channel.round() as u32);
        colors.into_iter().map(move |(color, blends)| (pack(color), blends))
    }
}

impl<'a> Tracer<'a> {
    /// What is seen through a point of the frame, where the first pixel's centre is (½, ½).
    pub fn look(&self, camera: &Camera, (width, height): Size, [i, j]: [f64; 2]) -> Sight<'a> {
        let (sin, cos) = camera.heading.to_radians().sin_cos();
        let focal = focal_length(camera, width);
        let aside = (i - width as f64 / 2.0) / focal;
        let rise = (height as f64 / 2.0 - j) / focal + camera.pitch.to_radians().tan();
        let ray = Ray {
            origin: [camera.x, camera.y, camera.z],
            direction: [sin + cos * aside, -cos + sin * aside, rise],
        };
        let mut veils = Vec::new();
        let back = self.walk(&ray, &mut veils).unwrap_or_else(|| self.sky(&ray));
        veils.extend(self.level.map.things.iter().filter_map(|thing| self.sprite(&ray, [sin, cos], thing)));
        veils.retain(|veil| veil.depth < back.depth);
        veils.sort_by(|a, b| a.depth.total_cmp(&b.depth));
        Sight { back, veils }
    }

    /// Whether a point is in a solid, a door or a pane, or so near one that its view is undefined.
    pub fn touches_solid(&self, [x, y, z]: [f64; 3]) -> bool {
        const NEAR: f64 = 1e-4;
        [[-NEAR, -NEAR], [-NEAR, NEAR], [NEAR, -NEAR], [NEAR, NEAR]].into_iter().any(|[dx, dy]| {
            let at = ((x + dx).floor() as i32, (y + dy).floor() as i32);
            self.level.map.cell(at.0, at.1).is_some_and(|cell| {
                let across = if cell.along == Some(Axis::X) { y } else { x };
                z < self.ground(at, cell) + NEAR
                    || is_roofed(cell) && (cell.ceiling_height - NEAR..self.top(at, cell) + NEAR).contains(&z)
                    || leaf_of(cell).is_some() && (across.fract() - 0.5).abs() < NEAR
            })
        })
    }

    /// Visits the cells on a ray until one has a solid on it, and notes the panes and doors.
    fn walk(&self, ray: &Ray, veils: &mut Vec<Spot<'a>>) -> Option<Spot<'a>> {
        let map = &self.level.map;
        let mut at = [0, 1].map(|axis| ray.origin[axis].floor() as i32);
        let steps = [0, 1].map(|axis| if ray.direction[axis] < 0.0 { -1 } else { 1 });
        let (mut enter, mut entered_by) = (0.0, None);
        loop {
            let is_past = |axis: usize, side: usize| {
                at[axis] < 0 && steps[axis] < 0 || at[axis] >= side as i32 && steps[axis] > 0
            };
            if is_past(0, map.width()) || is_past(1, map.height()) {
                return None;
            }
            let exits = [0, 1].map(|axis| ray.reaches(axis, (at[axis] + steps[axis].max(0)).into()).abs());
            let axis = usize::from(exits[1] < exits[0]);
            if let Some(cell) = map.cell(at[0], at[1]) {
                veils.extend(self.leaf(ray, at.into(), cell));
                let side = entered_by.and_then(|axis| self.side(ray, at.into(), cell, enter, axis));
                if let Some(spot) = side.or_else(|| self.flat(ray, at.into(), cell, enter, exits[axis])) {
                    return Some(spot);
                }
            }
            at[axis] += steps[axis];
            (enter, entered_by) = (exits[axis], Some(axis));
        }
    }

    /// The vertical face that a ray meets as it enters a cell along `axis`.
    fn side(&self, ray: &Ray, at: (i32, i32), cell: &Cell, depth: f64, axis: usize) -> Option<Spot<'a>> {
        let z = ray.at(depth)[2];
        let texture = match (&cell.wall, &cell.ceiling) {
            (Some([north, east, south, west]), _) if z < self.top(at, cell) => {
                [[east, west], [south, north]][axis][usize::from(ray.direction[axis] > 0.0)]
            }
            (None, _) if z < cell.floor_height => cell.side.as_ref().unwrap_or(&cell.floor),
            (None, Some(ceiling)) if (cell.ceiling_height..self.top(at, cell)).contains(&z) => {
                cell.side.as_ref().unwrap_or(ceiling)
            }
            _ => return None,
        };
        Some(self.spot(depth, texture, ray.on_face(depth, axis, 0.0)))
    }

    /// The level face that a ray meets between entering a cell's air and leaving the cell.
    fn flat(&self, ray: &Ray, at: (i32, i32), cell: &Cell, enter: f64, leave: f64) -> Option<Spot<'a>> {
        let (z, is_falling, top) = (ray.at(enter)[2], ray.direction[2] < 0.0, self.top(at, cell));
        let (height, texture) = match (&cell.wall, &cell.ceiling) {
            (Some([north, ..]), _) if is_falling => (top, cell.roof.as_ref().unwrap_or(north)),
            (None, Some(ceiling)) if is_falling && z >= top => (top, cell.roof.as_ref().unwrap_or(ceiling)),
            (None, _) if is_falling => (cell.floor_height, &cell.floor),
            (None, Some(ceiling)) if z < cell.ceiling_height => (cell.ceiling_height, ceiling),
            _ => return None,
        };
        let depth = ray.reaches(2, height).abs();
        let [x, y, _] = ray.at(depth);
        (depth <= leave).then(|| self.spot(depth, texture, [x, y]))
    }

    fn leaf(&self, ray: &Ray, at: (i32, i32), cell: &Cell) -> Option<Spot<'a>> {
        let texture = leaf_of(cell)?;
        let (axis, corner) = (usize::from(cell.along? == Axis::X), [at.0, at.1].map(f64::from));
        let depth = ray.reaches(axis, corner[axis] + 0.5);
        let (point, opening) = (ray.at(depth), self.openings.get(&at).copied().unwrap_or(0.0));
        let is_met = depth > 0.0
            && (opening..1.0).contains(&(point[1 - axis] - corner[1 - axis]))
            && (cell.floor_height..cell.ceiling_height).contains(&point[2]);
        is_met.then(|| self.spot(depth, texture, ray.on_face(depth, axis, opening)))
    }

    /// A sprite stands parallel to the screen, at the depth of its centre.
    fn sprite(&self, ray: &Ray, [sin, cos]: [f64; 2], thing: &Thing) -> Option<Spot<'a>> {
        let depth = (thing.x - ray.origin[0]) * sin - (thing.y - ray.origin[1]) * cos;
        let [x, y, z] = ray.at(depth);
        let width = thing.height * f64::from(thing.sprite.width()) / f64::from(thing.sprite.height());
        let u = ((x - thing.x) * cos + (y - thing.y) * sin) / width + 0.5;
        if depth < NEAREST_SPRITE || !(0.0..1.0).contains(&u) {
            return None;
        }
        let at = (thing.x as i32, thing.y as i32);
        let ground = || self.level.map.cell(at.0, at.1).map_or(0.0, |cell| self.ground(at, cell));
        let v = 1.0 - (z - thing.z.unwrap_or_else(ground)) / thing.height;
        (0.0..1.0)
            .contains(&v)
            .then(|| Spot { opacity: thing.opacity, ..self.spot(depth, &thing.sprite, [u, v]) })
    }

    fn sky(&self, ray: &Ray) -> Spot<'a> {
        let (sky, [dx, dy, dz]) = (&self.level.map.sky, ray.direction);
        let (width, height) = (self.sky.size.0 as f64, self.sky.size.1 as f64);
        let (bearing, repeat) = (dx.atan2(-dy) - sky.rotate.to_radians(), f64::from(sky.repeat));
        let row = sky.horizon * height - dz / dx.hypot(dy) * repeat * width / TAU;
        let place = [repeat * bearing / TAU, row.clamp(0.5, height - 0.5) / height];
        Spot { depth: f64::INFINITY, texels: self.sky, place, opacity: 1.0 }
    }

    fn spot(&self, depth: f64, texture: &Texture, place: [f64; 2]) -> Spot<'a> {
        Spot { depth, texels: &self.level.texels[texture], place, opacity: 1.0 }
    }

    /// Where a wall or slab ends.
    fn top(&self, (x, y): (i32, i32), cell: &Cell) -> f64 {
        cell.top.unwrap_or_else(|| {
            let around = (0..9).filter_map(|n| self.level.map.cell(x - 1 + n % 3, y - 1 + n / 3));
            let least = if cell.wall.is_some() { 1.0 } else { f64::NEG_INFINITY };
            around.filter(|near| is_roofed(near)).map(|near| near.ceiling_height).fold(least, f64::max)
        })
    }

    fn ground(&self, at: (i32, i32), cell: &Cell) -> f64 {
        if cell.wall.is_some() { self.top(at, cell) } else { cell.floor_height }
    }
}

/// The pixels that one unit covers at a depth of 1.
pub fn focal_length(camera: &Camera, width: usize) -> f64 {
    width as f64 / 2.0 / (camera.fov / 2.0).to_radians().tan()
}

fn is_roofed(cell: &Cell) -> bool {
    cell.wall.is_none() && cell.ceiling.is_some()
}

fn leaf_of(cell: &Cell) -> Option<&Texture> {
    cell.pane.as_ref().or(cell.door.as_ref()).filter(|_| cell.wall.is_none())
}
