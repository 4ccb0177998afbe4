//! Walls, doors, panes and sprites. Down a screen column their depth, and so their texture column
//! and mip level, is constant.

use super::groups::{self, Part, lane};
use super::light::{KNOT_DISTANCE, Light, LightCache, Sampled, Source};
use super::scene::Scene;
use crate::math::{self, Point, add, dot};
use crate::render::cast::surface::{Sprite, Surface, Wall};
use crate::render::kernel::band::{Band, Clip};
use crate::render::kernel::column::run_rows;
use crate::render::kernel::coordinate;
use crate::render::kernel::lanes::WIDEST;
use crate::render::kernel::shade::Shade;
use crate::render::kernel::wall::{Columns, Gradient};
use crate::texture::Texture;
use crate::texture::mips::Mips;
use crate::world::illumination::Aspect;

/// The fewest rows or columns from one knot to the next.
const LEAST_SPACING: i32 = 8;
/// How far inside its edges, and in front of it, a wall's light is looked up.
const MARGIN: f64 = 1e-3;

/// A group of columns, ready to paint.
pub struct WallPaint<'w> {
    columns: Columns<'w>,
    lanes: [u32; 2],
    shading: Shading,
}

/// The light and fog in a group's first column and its last.
enum Shading {
    Steady([Shade; 2]),
    Graded { sampled: Sampled, ends: [End; 2], heights: [f64; 2], opacity: u32 },
}

#[derive(Clone, Copy)]
struct End {
    point: Point,
    depth: f64,
    clarity: u32,
}

/// How one screen column meets a picture, in copies of that.
struct Mapping {
    u: f64,
    /// In a given row.
    v: f64,
    /// What one pixel covers.
    width: f64,
    height: f64,
}

pub fn wall<'w>(
    scene: &Scene,
    lights: &mut LightCache,
    surface: &Surface,
    wall: &Wall<'w>,
    mut group: impl FnMut(Clip, WallPaint<'w>),
) {
    let (Scene { view, lighting, .. }, plane, texture) = (scene, wall.plane, &wall.material.texture);
    let (distance, right) = (plane.distance(view.eye), plane.right());
    // How fast a ray nears the wall and moves along it: when it looks straight ahead, and for each unit aside.
    let nearing = [-dot(plane.normal, view.forward), -dot(plane.normal, view.right)];
    let passing = [dot(right, view.forward), dot(right, view.right)];
    let obliquity = |aside: f64| 1.0 / (nearing[0] + nearing[1] * aside).max(1e-12);
    let end = |column: i32| {
        let aside = view.aside(column.into());
        let depth = distance * obliquity(aside);
        let point = add(view.point(aside, depth), plane.normal.map(|part| part * MARGIN));
        End { point, depth, clarity: lighting.clarity(depth * (1.0 + aside * aside).sqrt()) }
    };

    let mut source = lighting.source(texture, Aspect::Wall { plane, air: wall.air });
    let mut width = WIDEST as i32;
    if matches!(source, Source::Sampled(_)) {
        let [first, last] = [0, surface.rows.len() as i32 - 1].map(|offset| end(surface.left + offset).point);
        if wall.material.shift != [0.0; 2] {
            // No light is baked for a wall that slides, so it takes that of the floor.
            source = Source::Even(standing_light(scene, lights, texture, first, wall.bottom.into()));
        } else if dot(right, math::sub(last, first)) * f64::from(width)
            > KNOT_DISTANCE * surface.rows.len() as f64
        {
            width = LEAST_SPACING;
        }
    }
    let (picture, u) = (scene.picture(texture), wall.u + dot(right, view.eye));
    let opacity = if wall.is_masked { Shade::ONE } else { 0 };
    for part in groups::parts(surface.left, surface.rows, width) {
        let (clip, ends) = (part.clip(), [end(part.left), end(part.columns().end - 1)]);
        let rise = view.rise(clip.rows.start);
        let columns = columns(scene, picture, &part, clip.rows.start, wall.is_masked, |aside| {
            let obliquity = obliquity(aside);
            let (depth, height) = (distance * obliquity, distance * obliquity * view.pixel);
            let u = u + depth * (passing[0] + passing[1] * aside);
            Mapping { u, v: -view.eye_height - depth * rise, width: height * obliquity, height }
        });
        let heights = [f64::from(wall.bottom) + MARGIN, f64::from(wall.top) - MARGIN];
        let shading = match source {
            Source::Even(light) => {
                Shading::Steady(ends.map(|end| lighting.shade(light, end.clarity, opacity)))
            }
            Source::Sampled(sampled) => Shading::Graded { sampled, ends, heights, opacity },
        };
        group(clip, WallPaint { columns, lanes: lanes(&part), shading });
    }
}

pub fn sprite<'w>(
    scene: &Scene,
    lights: &mut LightCache,
    surface: &Surface,
    &Sprite { thing, left, depth, feet }: &Sprite<'w>,
    mut group: impl FnMut(Clip, WallPaint<'w>),
) {
    /// Keeps rounding from wrapping the picture's edges around.
    const INSIDE: [f64; 2] = [1e-6, 1.0 - 1e-6];
    let Scene { view, lighting, .. } = scene;
    let frame = thing.frame.unwrap_or(thing.sprite.frame_at(scene.time));
    let picture = thing.sprite.picture(frame, thing.facing_from(view.eye[0], view.eye[1]));
    let light = standing_light(scene, lights, &thing.sprite, [thing.x, thing.y], feet + thing.height / 2.0);
    let opacity = (thing.opacity * f64::from(Shade::ONE)) as u32;
    let (per_width, height) = (1.0 / thing.width(), depth * view.pixel / thing.height);
    for part in groups::parts(surface.left, surface.rows, WIDEST as i32) {
        let clip = part.clip();
        let below_top = feet + thing.height - view.eye_height - depth * view.rise(clip.rows.start);
        let v = (below_top / thing.height).clamp(INSIDE[0], INSIDE[1]);
        let columns = columns(scene, picture, &part, clip.rows.start, true, |aside| Mapping {
            u: ((aside * depth - left) * per_width).clamp(INSIDE[0], INSIDE[1]),
            v,
            width: 0.0,
            height,
        });
        let shades = [part.left, part.columns().end - 1].map(|column| {
            let aside = view.aside(column.into());
            lighting.shade(light, lighting.clarity(depth * (1.0 + aside * aside).sqrt()), opacity)
        });
        group(clip, WallPaint { columns, lanes: lanes(&part), shading: Shading::Steady(shades) });
    }
}

/// The light on something that stands at a point: that on the floor or roof beneath it.
fn standing_light(scene: &Scene, lights: &mut LightCache, texture: &Texture, point: Point, z: f64) -> Light {
    match scene.lighting.source(texture, Aspect::Floor(z as f32)) {
        Source::Even(light) => light,
        Source::Sampled(sampled) => lights.at(&scene.lighting, &sampled, point, z),
    }
}

fn lanes(part: &Part) -> [u32; 2] {
    [part.left, part.columns().end - 1].map(|column| lane(column) as u32)
}

/// Picks each column's mip level and texels. `mapping` takes how far aside it looks, and gives `v` in `row`.
fn columns<'w>(
    scene: &Scene,
    picture: &'w Mips,
    part: &Part,
    row: i32,
    is_masked: bool,
    mapping: impl Fn(f64) -> Mapping,
) -> Columns<'w> {
    /// Levels change as a pixel comes to cover 1.5 texels down a column, or more across it, where
    /// an oblique face would otherwise blur.
    const BIAS: [f64; 2] = [0.8, 4.0 / 3.0];
    let full = [f64::from(picture.levels[0].width) * BIAS[0], f64::from(picture.levels[0].height) * BIAS[1]];
    let [mut starts, mut heights, mut v, mut steps] = [[0; WIDEST]; 4];
    let mut fastest = 0.0;
    for column in part.columns() {
        let (lane, mapping) = (lane(column), mapping(scene.view.aside(column.into())));
        let mip = scene.level(picture, (mapping.width * full[0]).max(mapping.height * full[1]));
        let texel = (u64::from(coordinate::from_copies(mapping.u)) * u64::from(mip.width)) >> 32;
        // Rounded down, so that the last row stays in the picture.
        let step = coordinate::from_copies(mapping.height).saturating_sub(1);
        (starts[lane], heights[lane], steps[lane]) = (mip.index(texel as u32, 0) as u32, mip.height, step);
        v[lane] = coordinate::from_copies(mapping.v).wrapping_sub(step.wrapping_mul(row as u32));
        fastest = (mapping.height * f64::from(mip.height)).max(fastest);
    }
    Columns {
        texels: &picture.texels,
        starts,
        heights,
        v,
        steps,
        run_rows: run_rows(fastest, false),
        is_masked,
    }
}

impl WallPaint<'_> {
    pub fn paint(&self, scene: &Scene, lights: &mut LightCache, clip: &Clip, band: &mut Band) {
        const MOST_KNOTS: usize = Band::ROWS / LEAST_SPACING as usize + 1;
        let draw = |band: &mut Band, knots: &[[Shade; 2]], spacing| {
            scene.loops.wall(band, clip, &self.columns, &Gradient { lanes: self.lanes, knots, spacing });
        };
        let (sampled, ends, heights, opacity) = match &self.shading {
            Shading::Steady(shades) => return draw(band, std::slice::from_ref(shades), 0),
            Shading::Graded { sampled, ends, heights, opacity } => (sampled, ends, heights, *opacity),
        };
        let (Scene { view, lighting, .. }, rows) = (scene, clip.rows_in(band));
        let mut knot = |row: i32| {
            ends.each_ref().map(|end| {
                let z = (view.eye_height + end.depth * view.rise(row)).min(heights[1]).max(heights[0]);
                lighting.shade(lights.at(lighting, sampled, end.point, z), end.clarity, opacity)
            })
        };
        let reach = (KNOT_DISTANCE * view.focal / ends[0].depth) as i32;
        let spacing = 1 << reach.clamp(LEAST_SPACING, Band::ROWS as i32).ilog2();
        let (mut knots, mut count, mut row) = ([knot(rows.start); MOST_KNOTS], 1, rows.start);
        while row < rows.end {
            row = rows.end.min(row + spacing);
            (knots[count], count) = (knot(row), count + 1);
        }
        let is_steady = knots[1..count].iter().all(|knot| *knot == knots[0]);
        draw(band, &knots[..if is_steady { 1 } else { count }], spacing);
    }
}
