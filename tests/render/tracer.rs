//! The definition of a picture, as a slow ray tracer: a pixel shows the first solid that its ray
//! meets, or else the sky. It works in `f64`, one pixel at a time, and shares no code with the renderer.

use std::f64::consts::TAU;

use skycaster::{Camera, Placement, Texture, Thing};

use crate::common::levels::Level;
use crate::common::pictures::{Picture, Size, channels};
use crate::keys::Point;
use crate::solids::{self, Sheet, Solids};

/// A sprite nearer than this is not drawn.
const NEAREST_SPRITE: f64 = 0.01;
/// A flat thing shows in front of any face within 0.01 of it, however that was rounded.
const PROUD: f64 = 0.0101;

pub struct Tracer<'a> {
    pub level: &'a Level,
    pub solids: &'a Solids<'a>,
    /// A strip whose top and bottom rows are each of one colour, which is then what it fades to.
    pub sky: &'a Picture,
    /// The world's clock.
    pub time: f64,
}

/// For a pixel's ray, one step along `direction` is one unit of depth.
#[derive(Clone, Copy)]
pub struct Ray {
    pub origin: [f64; 3],
    pub direction: [f64; 3],
}

/// A point on a surface, and where it lies in the surface's texture, in copies of that.
#[derive(Clone, Copy)]
pub struct Spot<'a> {
    pub depth: f64,
    /// That of a solid's face, as if it did not slope. Other surfaces have none.
    pub normal: [f64; 3],
    pub texels: &'a Picture,
    pub place: [f64; 2],
    opacity: f64,
}

/// Everything that one ray meets.
pub struct Sight<'a> {
    pub ray: Ray,
    /// The solid, or the sky.
    pub back: Spot<'a>,
    /// The panes, doors and sprites before it, nearest first.
    masked: Vec<Spot<'a>>,
}

impl Ray {
    pub fn at(&self, depth: f64) -> [f64; 3] {
        [0, 1, 2].map(|axis| self.origin[axis] + self.direction[axis] * depth)
    }

    fn over(&self, depth: f64) -> Point {
        [0, 1].map(|axis| self.origin[axis] + self.direction[axis] * depth)
    }

    /// The depth at which one coordinate has a value.
    fn reaches(&self, axis: usize, value: f64) -> f64 {
        (value - self.origin[axis]) / self.direction[axis]
    }

    /// The depth at which it crosses a line on the ground, and the line's normal on the eye's side.
    fn crosses(&self, [from, to]: [Point; 2]) -> Option<(f64, Point)> {
        let ([x, y, _], [dx, dy, _]) = (self.origin, self.direction);
        let (run, offset) = ([to[0] - from[0], to[1] - from[1]], [from[0] - x, from[1] - y]);
        let turn = dx * run[1] - dy * run[0];
        let (depth, share) =
            ((offset[0] * run[1] - offset[1] * run[0]) / turn, (offset[0] * dy - offset[1] * dx) / turn);
        let length = run[0].hypot(run[1]) * turn.signum();
        (depth > 0.0 && (0.0..=1.0).contains(&share)).then(|| (depth, [-run[1] / length, run[0] / length]))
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
        for spot in self.masked.iter().rev() {
            let over = |texel: u32, (below, blends): ([f64; 3], u8)| {
                let alpha = f64::from(texel >> 24) / 255.0 * spot.opacity;
                let color =
                    [0, 1, 2].map(|n| below[n] * (1.0 - alpha) + f64::from(channels(texel)[n]) * alpha);
                (color, if alpha == 1.0 { 0 } else { blends + u8::from(alpha > 0.0) })
            };
            let texels = spot.texels_within(slack).into_iter();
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
        let mut masked = Vec::new();
        let back = self.walk(&ray, &mut masked).unwrap_or_else(|| self.sky(&ray));
        masked.extend(self.solids.lines().iter().filter_map(|sheet| self.sheet(&ray, sheet)));
        masked.extend(self.level.map.things.iter().filter_map(|thing| match thing.flat {
            true => self.flat_thing(&ray, thing),
            false => self.sprite(&ray, [sin, cos], thing),
        }));
        // One that lies on a wall shows.
        masked.retain(|spot| spot.depth < back.depth + 1e-9);
        masked.sort_by(|a, b| a.depth.total_cmp(&b.depth));
        Sight { ray, back, masked }
    }

    /// Follows a ray from border to border until it meets a solid, and notes the panes and doors.
    pub fn walk(&self, ray: &Ray, masked: &mut Vec<Spot<'a>>) -> Option<Spot<'a>> {
        let map = &self.level.map;
        let mut at = [0, 1].map(|axis| ray.origin[axis].floor() as i32);
        let steps = [0, 1].map(|axis| if ray.direction[axis] < 0.0 { -1 } else { 1 });
        let mut borders: Vec<_> =
            self.solids.borders().into_iter().filter_map(|line| ray.crosses(line)).collect();
        borders.sort_by(|a, b| b.0.total_cmp(&a.0));
        let (mut enter, mut normal, mut floor) = (0.0, None, f64::NEG_INFINITY);
        loop {
            let is_past = |axis: usize, side: usize| {
                at[axis] < 0 && steps[axis] < 0 || at[axis] >= side as i32 && steps[axis] > 0
            };
            if is_past(0, map.width()) || is_past(1, map.height()) {
                return self.solid(ray, [enter, f64::INFINITY], normal, &mut floor);
            }
            let exits = [0, 1].map(|axis| ray.reaches(axis, (at[axis] + steps[axis].max(0)).into()).abs());
            let axis = usize::from(exits[1] < exits[0]);
            masked.extend(self.solids.sheets(at.into()).filter_map(|sheet| self.sheet(ray, &sheet)));
            let grid_line = (exits[axis], [0, 1].map(|it| if it == axis { -steps[axis] } else { 0 }.into()));
            let within = std::iter::from_fn(|| borders.pop_if(|&mut (depth, _)| depth < exits[axis]));
            for (leave, next_normal) in within.chain([grid_line]) {
                // Where borders coincide, there is nothing between them.
                if leave - enter > 1e-11 {
                    if let Some(spot) = self.solid(ray, [enter, leave], normal, &mut floor) {
                        return Some(spot);
                    }
                    enter = leave;
                }
                normal = Some(next_normal);
            }
            at[axis] += steps[axis];
        }
    }

    /// The face that a ray meets between two borders, of which the first has this normal. It keeps
    /// `floor` at the height of the one that the ray is over.
    fn solid(
        &self,
        ray: &Ray,
        [enter, leave]: [f64; 2],
        normal: Option<Point>,
        floor: &mut f64,
    ) -> Option<Spot<'a>> {
        let end = if leave.is_finite() { leave } else { enter + 1.0 };
        let Some(runs) = self.solids.between([enter, end].map(|depth| ray.over(depth))) else {
            let middle = Some(enter.midpoint(end)).filter(|_| end - enter > 1e-4)?;
            return self
                .solid(ray, [enter, middle], normal, floor)
                .or_else(|| self.solid(ray, [middle, leave], normal, floor));
        };
        let [x, y, z] = ray.at(enter);
        if let Some((block, _)) = runs.iter().find(|(block, _)| (block.bottom..block.top).contains(&z)) {
            let [east, south] = normal?;
            let (texture, u) = self.solids.outline(block.storey, [x, y], [south, -east]);
            // A face at 45° counts as facing north or south.
            let side =
                if east.abs() > south.abs() + 1e-9 { 2.0 - east.signum() } else { 1.0 + south.signum() };
            let texture = texture.unwrap_or(block.sides[side as usize]);
            let u = u.unwrap_or((x - block.slid[0]) * south - (y - block.slid[1]) * east);
            let bottom = if block.is_slab { block.bottom } else { block.bottom.max(*floor) };
            let spot = self.placed(
                enter,
                texture,
                [u, block.risen - z],
                [
                    None,
                    bottom
                        .is_finite()
                        .then_some([-block.top, -bottom - block.risen.min(0.0)].map(|v| v + block.risen)),
                ],
            );
            return Some(Spot { normal: [east, south, 0.0], ..spot });
        }
        let under = runs.iter().rfind(|(it, _)| it.top <= z);
        *floor = under.map_or(f64::NEG_INFINITY, |(block, _)| block.top);
        let faces = [
            under.map(|(it, gains)| (it, it.top, gains[1], it.upper, 1.0)),
            runs.iter()
                .find(|(it, _)| it.bottom > z)
                .map(|(it, gains)| (it, it.bottom, gains[0], it.lower, -1.0)),
        ];
        let spots = faces.into_iter().flatten().filter_map(|(block, height, gain, texture, up)| {
            let pace = gain / (end - enter);
            let depth = ((height - pace * enter - ray.origin[2]) / (ray.direction[2] - pace)).abs();
            let place = [0, 1].map(|axis| ray.at(depth)[axis] - block.slid[axis]);
            ((ray.direction[2] - pace) * up < 0.0 && depth <= leave)
                .then(|| Spot { normal: [0.0, 0.0, up], ..self.placed(depth, texture, place, [None; 2]) })
        });
        spots.min_by(|a, b| a.depth.total_cmp(&b.depth))
    }

    fn sheet(&self, ray: &Ray, sheet: &Sheet) -> Option<Spot<'a>> {
        let (depth, [east, south]) = ray.crosses(sheet.line)?;
        let ([x, y, z], along) = (ray.at(depth), |point| solids::place(sheet.line, point)[0]);
        let sign = (along([x + south, y - east]) - along([x, y])).signum();
        let [one, other] = sheet.whole.map(|end| sign * end);
        let whole = [Some([one.min(other), one.max(other)]), Some([-sheet.top, -sheet.bottom])];
        ((sheet.bottom..sheet.top).contains(&z)
            && !self.solids.is_claimed(sheet.storey, [x, y, z], [east, south]))
        .then(|| self.placed(depth, sheet.texture, [sign * (sheet.u + along([x, y])), -z], whole))
    }

    /// A flat thing counts as a little nearer than it is.
    fn flat_thing(&self, ray: &Ray, thing: &Thing) -> Option<Spot<'a>> {
        let ((sin, cos), half) = (thing.heading.to_radians().sin_cos(), width(thing) / 2.0);
        let (depth, [east, south]) =
            ray.crosses([half, -half].map(|aside| [thing.x + cos * aside, thing.y + sin * aside]))?;
        let [x, y, z] = ray.at(depth);
        let place =
            [((x - thing.x) * south - (y - thing.y) * east) / width(thing) + 0.5, self.down(thing, z)?];
        let depth = depth + PROUD / (ray.direction[0] * east + ray.direction[1] * south);
        Some(Spot { opacity: thing.opacity, ..self.spot(depth, &thing.sprite, place) })
    }

    /// How far down a thing's picture a height is.
    fn down(&self, thing: &Thing, z: f64) -> Option<f64> {
        let ground = || {
            let blocks = self.solids.at([thing.x, thing.y]);
            let has_air = |&n: &usize| {
                blocks[n].is_lift || blocks.get(n + 1).is_none_or(|next| blocks[n].top < next.bottom)
            };
            (0..blocks.len()).find(has_air).map_or(0.0, |n| blocks[n].top)
        };
        Some(1.0 - (z - thing.z.unwrap_or_else(ground)) / thing.height).filter(|v| (0.0..1.0).contains(v))
    }

    /// A sprite stands parallel to the screen, at the depth of its centre.
    fn sprite(&self, ray: &Ray, [sin, cos]: [f64; 2], thing: &Thing) -> Option<Spot<'a>> {
        let depth = (thing.x - ray.origin[0]) * sin - (thing.y - ray.origin[1]) * cos;
        let [x, y, z] = ray.at(depth);
        let u = ((x - thing.x) * cos + (y - thing.y) * sin) / width(thing) + 0.5;
        if depth < NEAREST_SPRITE || !(0.0..1.0).contains(&u) {
            return None;
        }
        Some(Spot { opacity: thing.opacity, ..self.spot(depth, &thing.sprite, [u, self.down(thing, z)?]) })
    }

    /// The point (u, v) of a face. On an axis with ends, a texture that fits reaches from one to the other.
    fn placed(&self, depth: f64, texture: &Texture, point: Point, ends: [Option<[f64; 2]>; 2]) -> Spot<'a> {
        let Placement { size, offset, scroll, fit, .. } = *texture.placement();
        let place = [0, 1].map(|axis| {
            let [first, last] = ends[axis].filter(|_| fit).unwrap_or([0.0, size[axis]]);
            (point[axis] - first + offset[axis] + scroll[axis] * self.time) / (last - first)
        });
        self.spot(depth, texture, place)
    }

    fn sky(&self, ray: &Ray) -> Spot<'a> {
        let (sky, [dx, dy, dz]) = (&self.level.map.sky, ray.direction);
        let (width, height) = (self.sky.size.0 as f64, self.sky.size.1 as f64);
        let (bearing, repeat) = (dx.atan2(-dy) - sky.rotate.to_radians(), f64::from(sky.repeat));
        let row = sky.horizon * height - dz / dx.hypot(dy) * repeat * width / TAU;
        let place = [repeat * bearing / TAU, row.clamp(0.5, height - 0.5) / height];
        Spot { depth: f64::INFINITY, normal: [0.0; 3], texels: self.sky, place, opacity: 1.0 }
    }

    fn spot(&self, depth: f64, texture: &Texture, place: [f64; 2]) -> Spot<'a> {
        Spot { depth, normal: [0.0; 3], texels: &self.level.texels[texture], place, opacity: 1.0 }
    }
}

fn width(thing: &Thing) -> f64 {
    thing.height * f64::from(thing.sprite.width()) / f64::from(thing.sprite.height())
}

/// The pixels that one unit covers at a depth of 1.
pub fn focal_length(camera: &Camera, width: usize) -> f64 {
    width as f64 / 2.0 / (camera.fov / 2.0).to_radians().tan()
}
