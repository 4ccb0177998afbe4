//! Walls, doors, panes and sprites. Down a screen column their depth, and so their texture column
//! and mip level, is constant.

use super::groups;
use super::light::{self, KNOT_DISTANCE, LightCache, Plumb, Sampled, SurfaceLight};
use super::scene::Scene;
use crate::math::{self, Point, add, dot};
use crate::render::cast::surface::{Sprite, Surface, Wall};
use crate::render::kernel::band::{Band, Clip, Group};
use crate::render::kernel::lanes::WIDEST;
use crate::render::kernel::projection::{Columns, Projection};
use crate::render::kernel::shade::{self, Tint};
use crate::render::kernel::wall;
use crate::render::view::View;
use crate::texture::{Placement, Texture};
use crate::world::illumination::Aspect;
use crate::world::pose::Pose;

/// The fewest rows or columns from one knot to the next.
const LEAST_SPACING: i32 = 8;
/// How far inside its top and bottom, and how far in front of it, a wall's light is looked up.
const MARGIN: f64 = 1e-3;
const STANDOFF: f64 = 2e-5;
/// In copies. A row that lies exactly between two texels shows the lower one in every column.
const V_BIAS: f64 = 1e-6;

/// A group of columns, ready to paint.
pub struct WallPaint<'w> {
    pub clip: Clip,
    columns: Columns,
    texels: &'w [u32],
    opacity: Option<u32>,
    /// The light in the first column and the last, and any more that is sampled.
    even: [Tint; 2],
    sampled: Option<Sampled<'w>>,
    /// Where sampled light is looked up: in the first column and the last, and between two heights.
    ends: [End; 2],
    heights: [f64; 2],
}

#[derive(Clone, Copy, Default)]
struct End {
    plumb: Plumb,
    depth: f64,
}

impl End {
    /// That which a row shows, held between two others.
    fn height(&self, view: &View, row: i32, [bottom, top]: [f64; 2]) -> f64 {
        math::greater(math::lesser(view.eye_height + self.depth * view.rise(row), top), bottom)
    }
}

pub fn wall<'w>(
    scene: &Scene<'_, 'w>,
    lights: &mut LightCache,
    surface: &Surface,
    wall: &Wall<'w>,
    groups: &mut Vec<WallPaint<'w>>,
) {
    let (view, plane, texture) = (scene.view, wall.plane, wall.texture);
    let (distance, right) = (plane.distance(view.eye), plane.right());
    // How fast a ray nears the wall and moves along it: when it looks straight ahead, and for each unit aside.
    let nearing = [-dot(plane.normal, view.forward), -dot(plane.normal, view.right)];
    let passing = [dot(right, view.forward), dot(right, view.right)];
    let meeting = |column: i32| {
        let aside = view.aside(column.into());
        let depth = distance / math::greater(nearing[0] + nearing[1] * aside, 1e-12);
        (add(view.point(aside, depth), plane.normal.map(|part| part * STANDOFF)), depth)
    };

    let (light, mut width) = match wall.air {
        Some(air) => {
            (SurfaceLight::new(scene.lit_by, texture, Aspect::Wall { plane, air }, wall.light), WIDEST as i32)
        }
        // No light is baked for what moves about, so it takes that of the floor.
        None => {
            let point = wall.thing.map_or_else(|| meeting(surface.left).0, |thing| [thing.x, thing.y]);
            let (point, z) = (math::advanced(point, plane.normal, 0.02), f64::from(wall.bottom) + MARGIN);
            let around = || standing_light(scene, lights, texture, point, z);
            (
                SurfaceLight::steady(wall.thing.and_then(|thing| thing.flash).map_or_else(around, flash)),
                WIDEST as i32,
            )
        }
    };
    if light.sampled.is_some() {
        let columns = surface.columns();
        let length = dot(right, math::sub(meeting(columns.end - 1).0, meeting(columns.start).0));
        if length * f64::from(width) > KNOT_DISTANCE * f64::from(columns.end - columns.start) {
            width = LEAST_SPACING;
        }
    }
    let (picture, [across, down]) = match wall.thing {
        Some(thing) => {
            let whole = Placement { fit: true, ..*texture.placement() };
            (scene.picture_of(thing), whole.on_wall(&wall.extent, false, scene.time))
        }
        None => (scene.picture(texture), texture.on_wall(&wall.extent, scene.time)),
    };
    let heights = [f64::from(wall.bottom) + MARGIN, f64::from(wall.top) - MARGIN];
    let [u, v] = [across.at(dot(right, view.eye)), down.at(-view.eye_height) + V_BIAS].map(fraction);
    let opacity = wall.opacity.map(|opacity| (opacity * shade::ONE as f32) as u32);
    let mut last = Plumb::default();
    for clip in groups::clips(view, surface, width) {
        let aside = view.aside(clip.left.into());
        let by_column = |[ahead, per_aside]: [f64; 2]| {
            [(ahead + per_aside * aside) as f32, (per_aside * view.pixel) as f32]
        };
        let projection = Projection {
            mips: scene.mips(picture),
            fog: scene.fog,
            distance: distance as f32,
            aside: by_column([0.0, 1.0]),
            nearing: by_column(nearing),
            passing: by_column(passing.map(|part| part * across.scale)),
            u,
            u_bounds: [f32::MIN, f32::MAX],
            v: [v, (-view.rise(clip.rows.start) * down.scale) as f32],
            pixel: [across, down].map(|ruler| (view.pixel * ruler.scale.abs()) as f32),
        };
        let depth = |lane: u32| {
            distance / math::greater(nearing[0] + nearing[1] * (aside + f64::from(lane) * view.pixel), 1e-12)
        };
        let (texels, mut ends) = (&picture.texels, [End::default(); 2]);
        let (mut even, mut sampled) = (clip.lanes.map(|lane| light.even(|| depth(lane))), light.sampled);
        if let Some(source) = &light.sampled {
            for (end, lane) in ends.iter_mut().zip(clip.lanes) {
                let (point, depth) = meeting(clip.left + lane as i32);
                last = Plumb::new(source, plane, point, &last);
                *end = End { plumb: last, depth };
            }
            // Away from lamps and roofs, no band need look the light up again.
            let mut even_at = |end: &End| {
                let seen = [clip.rows.end, clip.rows.start].map(|row| end.height(view, row, heights));
                lights.even_on_wall(source, &end.plumb, seen)
            };
            if let Some(left) = even_at(&ends[0])
                && let Some(right) = even_at(&ends[1])
            {
                (even, sampled) = ([light::sum(even[0], left), light::sum(even[1], right)], None);
            }
        }
        let group = pushed(
            groups,
            WallPaint { clip, columns: Columns::default(), texels, opacity, even, sampled, ends, heights },
        );
        scene.loops.project(&group.clip, &projection, &mut group.columns);
    }
}

pub fn sprite<'w>(
    scene: &Scene<'_, 'w>,
    lights: &mut LightCache,
    surface: &Surface,
    &Sprite { thing, left, depth, feet, top, size: [width, height] }: &Sprite<'w>,
    groups: &mut Vec<WallPaint<'w>>,
) {
    /// Keeps rounding from wrapping the picture's edges around.
    const INSIDE: [f32; 2] = [1e-6, 1.0 - 1e-6];
    let (view, picture) = (scene.view, scene.picture_of(thing));
    let around =
        || standing_light(scene, lights, &thing.sprite, [thing.x, thing.y], feet + thing.height / 2.0);
    let (even, sampled) = ([thing.flash.map_or_else(around, flash); 2], None);
    let opacity = Some((thing.opacity * f64::from(shade::ONE)) as u32);
    for clip in groups::clips(view, surface, WIDEST as i32) {
        let aside = view.aside(clip.left.into());
        let below_top = top - view.eye_height - depth * view.rise(clip.rows.start);
        let projection = Projection {
            mips: scene.mips(picture),
            fog: scene.fog,
            distance: depth as f32,
            aside: [aside as f32, view.pixel as f32],
            nearing: [1.0, 0.0],
            passing: [0.0, (view.pixel / width) as f32],
            u: ((aside * depth - left) / width) as f32,
            u_bounds: INSIDE,
            v: [((below_top / height) as f32).clamp(INSIDE[0], INSIDE[1]), 0.0],
            pixel: [0.0, (view.pixel / height * (1.0 - 2e-6)) as f32],
        };
        let (texels, ends, heights) = (&picture.texels, Default::default(), [0.0; 2]);
        let group = pushed(
            groups,
            WallPaint { clip, columns: Columns::default(), texels, opacity, even, sampled, ends, heights },
        );
        scene.loops.project(&group.clip, &projection, &mut group.columns);
    }
}

fn pushed<T>(list: &mut Vec<T>, item: T) -> &mut T {
    let index = list.len();
    list.push(item);
    &mut list[index]
}

/// What a place has beyond whole copies of a picture, which is all that an `f32` need keep.
fn fraction(copies: f64) -> f32 {
    (copies - f64::from(math::nearest(copies))) as f32
}

fn flash(color: u32) -> Tint {
    shade::tint([16, 8, 0].map(|shift| (color >> shift & 0xff) << 8))
}

/// The light on something that stands at a point: that on the floor or roof beneath it.
fn standing_light(scene: &Scene, lights: &mut LightCache, texture: &Texture, point: Point, z: f64) -> Tint {
    let level = scene.lit_by.and_then(|world| {
        let stack = world.terrain.spot(point, Pose::Drawn).stack;
        stack.solids[..stack.gap_in(Pose::Drawn, point, z as f32)]
            .iter()
            .rev()
            .find_map(|solid| solid.light)
            .map(|light| light.at(scene.time))
    });
    let source = SurfaceLight::new(scene.lit_by, texture, Aspect::Floor(z as f32), level);
    let even = source.even(|| math::greater(scene.view.relative(point)[1], 1e-12));
    source.sampled.map_or(even, |sampled| light::sum(even, lights.on_flat(&sampled, point.map(light::place))))
}

impl WallPaint<'_> {
    /// Writes each column's value in place of its colours.
    pub fn stamp(&self, scene: &Scene, band: &mut Band, values: &Group<u32>) {
        let Self { ref clip, ref columns, texels, opacity, .. } = *self;
        let wall = wall::Wall { clip, columns, texels, fog: scene.fog, opacity, knots: &[], spacing: 0 };
        scene.loops.stamp(band, &wall, values);
    }

    pub fn paint(&self, scene: &Scene, lights: &mut LightCache, band: &mut Band) {
        let Self { ref clip, ref columns, texels, opacity, ref ends, heights, .. } = *self;
        let draw = |band: &mut Band, knots: &[[Tint; 2]], spacing| {
            scene
                .loops
                .wall(band, &wall::Wall { clip, columns, texels, fog: scene.fog, opacity, knots, spacing });
        };
        let Some(sampled) = &self.sampled else { return draw(band, &[self.even], 0) };
        let (view, rows) = (scene.view, clip.rows_in(band));
        let reach =
            math::nearest(math::lesser(KNOT_DISTANCE * view.focal / ends[0].depth, Band::ROWS as f64));
        let spacing = 1 << reach.max(LEAST_SPACING).ilog2();
        let mut knots = [[[0; 2]; 2]; Band::ROWS / LEAST_SPACING as usize + 1];
        let knots = &mut knots[..(rows.end - rows.start + 2 * spacing - 1) as usize >> spacing.ilog2()];
        for (side, end) in ends.iter().enumerate() {
            let mut row = rows.start;
            for knot in &mut *knots {
                let light = lights.on_wall(sampled, &end.plumb, end.height(view, row, heights));
                (knot[side], row) = (light::sum(self.even[side], light), rows.end.min(row + spacing));
            }
        }
        let is_steady = knots[1..].iter().all(|knot| *knot == knots[0]);
        draw(band, if is_steady { &knots[..1] } else { knots }, spacing);
    }
}
