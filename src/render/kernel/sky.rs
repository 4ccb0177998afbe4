//! The loops for the three kinds of sky. The strip's own part is in `sky_column.rs`.

use std::f32::consts::{PI, TAU};
use std::ops::Range;

use super::band::{Band, Clip, Group, Target};
use super::column::{self, PLACE_BITS, Pace, Run};
use super::fetch::Texels;
use super::lanes::*;
use super::sky_column;
use super::track::{self, Bearing, Track, Tracks};
use crate::render::view::View;
use crate::sky::rotated::Rotated;
use crate::sky::{Filter, Layout};

/// How a sky stands around the eye in one frame.
pub struct Outlook<'a> {
    pub view: &'a View,
    pub layout: Layout,
    pub filter: Filter,
    /// The view's forward vector in the sky's own frame.
    pub forward: [f32; 2],
    pub horizon: f32,
    pub repeat: f32,
    /// The eye in a cube that reaches from −1 to 1: east, up and north.
    pub eye: [f32; 3],
}

/// Where a group of screen columns reads one of a sky's images.
pub struct SkyColumns<'a> {
    pub clip: Clip,
    pub image: &'a Rotated,
    pub tracks: Tracks,
    /// 1 for the top of a cube and −1 for its bottom, which have no use for tracks.
    pub cap: Option<f32>,
}

impl Outlook<'_> {
    /// Of the columns from one on.
    #[inline(always)]
    pub fn bearing<S: Isa>(&self, simd: S, column: i32) -> Bearing<S> {
        let columns = simd.to_floats(simd.ramp()) + (f64::from(column) - self.view.middle_column) as f32;
        let (aside, [east, south]) = (columns * self.view.pixel as f32, self.forward);
        Bearing {
            east: aside * -south + east,
            north: aside * -east - south,
            length: (aside * aside + 1.0).sqrt(),
        }
    }

    /// How much lower in a painting each slope looks, for a horizon that is not in the middle.
    pub fn painting_sink(&self) -> f32 {
        // A built-in strip's height is a quarter of its circumference.
        (self.horizon - 0.5) * if self.layout == Layout::Strip { TAU / 4.0 } else { 2.0 }
    }

    /// How much less each ray rises, for a horizon that is not in the middle of a cube or a panorama.
    #[inline(always)]
    fn sink<S: Isa>(&self, bearing: &Bearing<S>) -> Floats<S> {
        bearing.length * (2.0 * self.horizon - 1.0)
    }
}

/// The first and last row of a strip with its margins at which four texels can be read.
fn end_rows(strip: &Rotated) -> [i32; 2] {
    [-(strip.margin as i32), (strip.height + strip.margin - Rotated::LEAST_MARGIN) as i32]
}

/// Finds a group's tracks. For a cube, it gives the number of the side that each column meets.
#[inline(always)]
pub fn aim<S: Isa>(simd: S, outlook: &Outlook, sky: &mut SkyColumns) -> Group<u32> {
    let (&Outlook { view, filter, .. }, image) = (outlook, sky.image);
    let (mut sides, mut steepest) = ([0; WIDEST], simd.floats(0.0));
    for lane in (0..WIDEST).step_by(S::LANES) {
        let (bearing, height) = (outlook.bearing(simd, sky.clip.left + lane as i32), image.height as f32);
        let (track, ends) = match outlook.layout {
            Layout::Strip => {
                let ends = end_rows(image).map(|row| row as f32 + track::centering(filter));
                (sky_column::aim(simd, image, outlook.repeat, outlook.horizon, &bearing), ends)
            }
            Layout::Cube => {
                (aim_at_cube(simd, outlook, &bearing, height / 2.0, &mut sides[lane..]), [0.0, height])
            }
            // Its rows are steepest at the horizon. Elsewhere, only the column counts.
            Layout::Panorama => {
                let column =
                    (simd.atan2(bearing.east, bearing.north) * (1.0 / TAU) + 0.5) * image.width as f32;
                (Track { column, level_row: simd.floats(0.0), per_rise: simd.floats(height / PI) }, [0.0; 2])
            }
        };
        sky.tracks.set(lane, view, (image, filter), &track, ends);
        steepest = steepest.max(track.per_rise);
    }
    sky.tracks.pace = Pace::new(steepest.reduce_max() * view.pixel as f32, filter != Filter::Nearest);
    sides
}

/// On a cube's four sides, a screen column is one column of a face with a constant step, just as
/// on the strip. `half` is half of a face's texels.
#[inline(always)]
fn aim_at_cube<S: Isa>(
    simd: S,
    outlook: &Outlook,
    bearing: &Bearing<S>,
    half: f32,
    sides: &mut [u32],
) -> Track<S> {
    let (&Bearing { east, north, .. }, eye) = (bearing, outlook.eye);
    let to_x = (simd.floats(1.0).copysign(east) - eye[0]).abs() / east.abs();
    let to_z = (simd.floats(1.0).copysign(north) - eye[2]).abs() / north.abs();
    let (on_x, depth, eastward, northward) =
        (to_x.simd_lt(to_z), to_x.min(to_z), east.simd_gt(0.0), north.simd_gt(0.0));
    let (x, z) = (east * depth + eye[0], north * depth + eye[2]);
    let s = on_x.select(eastward.select(-z, z), northward.select(x, -x));
    let (on_x_side, on_z_side) =
        (eastward.select(simd.words(0), simd.words(1)), northward.select(simd.words(4), simd.words(5)));
    simd.store(on_x.select(on_x_side, on_z_side), sides);
    let level_row = (depth * outlook.sink(bearing) + (1.0 - eye[1])) * half;
    Track { column: (s + 1.0) * half, level_row, per_rise: depth * half }
}

/// Draws a strip, or a side of a cube.
#[inline(always)]
pub fn draw_straight<S: Isa, const BLENDED: bool>(
    simd: S,
    band: &mut Band,
    outlook: &Outlook,
    sky: &SkyColumns,
) {
    for lane in sky.clip.vectors::<S>() {
        let (target, Tracks { rows, steps, .. }) =
            (&mut Target::new(simd, band, &sky.clip, lane), &sky.tracks);
        let line = [simd.lanes(rows, lane), simd.lanes(steps, lane)];
        follow::<S, BLENDED>(target, sky, lane, target.rows.clone(), line, outlook.layout == Layout::Strip);
    }
}

/// Draws some rows along a line: the image's row in the screen's first, and what each screen row adds.
#[inline(always)]
fn follow<S: Isa, const BLENDED: bool>(
    target: &mut Target<S>,
    &SkyColumns { image, ref tracks, .. }: &SkyColumns,
    lane: usize,
    mut rows: Range<i32>,
    [first, steps]: [Words<S>; 2],
    is_strip: bool,
) {
    let simd = first.token();
    let (texels, step) =
        (Texels::new(simd, &image.texels, image.stride), steps << (PLACE_BITS - track::FRACTION));
    let last = tracks.starts[(lane + S::LANES - 1) % WIDEST];
    let row = (first + steps * rows.start as u32).cast_signed()[0] >> track::FRACTION;
    texels.ask_ahead(last.wrapping_add_signed(row));
    while !rows.is_empty() {
        let fixed = first + steps * rows.start as u32;
        let mut row = fixed.cast_signed() >> track::FRACTION;
        if is_strip {
            // Each margin ends in four rows of one colour, which goes on for ever.
            let ([highest, lowest], at) = (end_rows(image), simd.words(rows.start as u32));
            let (highest, lowest) = (simd.words(highest as u32), simd.words(lowest as u32));
            let within = row.max(highest.cast_signed()).min(lowest.cast_signed()).cast_unsigned();
            let below_top = simd.by_sign(at - simd.lanes(&tracks.bottoms, lane), within, lowest);
            row = simd.by_sign(at - simd.lanes(&tracks.tops, lane), highest, below_top).cast_signed();
        }
        let indices = simd.lanes(&tracks.starts, lane) + row.cast_unsigned();
        let place = fixed << (32 - track::FRACTION) >> (32 - PLACE_BITS);
        let run = rows.start..rows.end.min(rows.start + tracks.pace.run_rows);
        rows.start = run.end;
        if !BLENDED {
            let pair_rows = tracks.pace.pair_rows;
            sky_column::draw(
                simd,
                target,
                run,
                Run { texels: texels.quads(indices), place, step, pair_rows },
            );
            continue;
        }
        // Half of the least weight, so that blending rounds to the nearest.
        let mut place = place + (1 << (PLACE_BITS - 8));
        let texels = texels.mixed_quads(indices, simd.lanes(&tracks.across, lane));
        target.put(
            run,
            #[inline(always)]
            || {
                let colors = column::blended(simd, &texels, place);
                place += step;
                colors
            },
        );
    }
}

/// Draws a panorama. A screen column is one of the image's, but the rows follow an arctangent, so
/// they are found exactly at the ends of chords and stepped in between.
#[inline(always)]
pub fn draw_dome<S: Isa, const BLENDED: bool>(simd: S, band: &mut Band, outlook: &Outlook, sky: &SkyColumns) {
    // A chord of n pixels strays from the curve by at most 0.026 · height · (n / focal)² texels.
    // This keeps that under a twentieth of a texel.
    let longest = 1.38 * outlook.view.focal as f32 / (sky.image.height as f32).sqrt();
    let chord = 1 << (longest as i32).clamp(1, Band::ROWS as i32).ilog2();
    for lane in sky.clip.vectors::<S>() {
        let (target, bearing) = (
            &mut Target::new(simd, band, &sky.clip, lane),
            outlook.bearing(simd, sky.clip.left + lane as i32),
        );
        let Range { start, end } = target.rows;
        let mut anchor = start & -chord;
        let mut row = dome_row(simd, outlook, sky.image, &bearing, anchor);
        while anchor < end {
            let next = dome_row(simd, outlook, sky.image, &bearing, anchor + chord);
            let steps = (next.max(row) - row).cast_unsigned() >> chord.ilog2();
            let line = [row.cast_unsigned() - steps * anchor as u32, steps];
            follow::<S, BLENDED>(target, sky, lane, start.max(anchor)..end.min(anchor + chord), line, false);
            (anchor, row) = (anchor + chord, next);
        }
    }
}

/// The image's row that a screen row shows, in fixed point.
#[inline(always)]
fn dome_row<S: Isa>(simd: S, outlook: &Outlook, image: &Rotated, bearing: &Bearing<S>, row: i32) -> Ints<S> {
    let down =
        simd.atan2(outlook.sink(bearing) - outlook.view.rise(row) as f32, bearing.length) * (1.0 / PI) + 0.5;
    let height = image.height as f32 * track::ONE;
    simd.whole(down * height, height).cast_signed() - (track::centering(outlook.filter) * track::ONE) as i32
}

/// Draws the top or the bottom of a cube, pixel by pixel.
#[inline(always)]
pub fn draw_cap<S: Isa>(simd: S, band: &mut Band, outlook: &Outlook, sky: &SkyColumns, up: f32) {
    let (&Outlook { view, filter, eye, .. }, image) = (outlook, sky.image);
    // In 256ths of a texel, counted from the border's, so that rounding towards zero rounds down.
    let (half, texels) = (image.width as f32 * 128.0, Texels::new(simd, &image.texels, image.stride));
    let (middle, most) = (half + 256.0 - track::centering(filter) * 256.0, 2.0 * half + 255.0);
    for lane in sky.clip.vectors::<S>() {
        let (target, bearing) = (
            &mut Target::new(simd, band, &sky.clip, lane),
            outlook.bearing(simd, sky.clip.left + lane as i32),
        );
        let (mut row, sink) = (target.rows.start, outlook.sink(&bearing));
        target.put(
            target.rows.clone(),
            #[inline(always)]
            || {
                let depth = simd.floats(1.0 - eye[1] * up) / ((-sink + view.rise(row) as f32) * up).max(1e-9);
                let x = simd.whole((bearing.east * depth + eye[0]) * half + middle, most);
                let y = simd.whole((bearing.north * depth + eye[2]) * (half * up) + middle, most);
                let indices = (x >> 8) * image.stride + (y >> 8) + (image.origin - image.stride - 1);
                row += 1;
                if filter == Filter::Nearest {
                    return texels.quads(indices)[0];
                }
                let [upper, lower, ..] = texels.mixed_quads(indices, ((x & 255) + 1) >> 1);
                simd.mix(upper, lower, ((y & 255) + 1) >> 1)
            },
        );
    }
}
