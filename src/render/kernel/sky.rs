//! The loops for every sky but a plain strip, which is in `sky_column.rs`.

use std::f32::consts::PI;
use std::ops::Range;

use super::band::{Band, Clip, Group, Target};
use super::column::{self, PLACE_BITS};
use super::fetch::Texels;
use super::lanes::*;
use super::sky_column;
use super::track::{self, ImageColumns, TrackGroup, Tracks};
use crate::render::view::View;
use crate::sky::Filter;
use crate::sky::rotated::Rotated;

/// Where a group of screen columns reads one of a sky's images.
pub struct SkyColumns<'a> {
    pub clip: Clip,
    pub image: &'a Rotated,
    pub filter: Filter,
    pub mapping: Mapping,
}

pub enum Mapping {
    /// A strip, or a side of a cube.
    Straight(TrackGroup),
    Dome(Dome),
    Cap(Cap),
}

/// A panorama. A screen column is one of the image's, but the rows follow an arctangent, so they
/// are found exactly at the ends of chords and stepped in between.
#[derive(Default)]
pub struct Dome {
    pub columns: ImageColumns,
    /// The rays' lengths on the ground, and what is taken off their rise.
    pub lengths: Group<f32>,
    pub sinks: Group<f32>,
    /// In screen rows.
    pub chord: i32,
    pub run_rows: i32,
}

/// The top or the bottom of a cube, which is sampled pixel by pixel.
#[derive(Default)]
pub struct Cap {
    /// The rays' directions in the sky's own frame, and what is taken off their rise.
    pub east: Group<f32>,
    pub north: Group<f32>,
    pub sinks: Group<f32>,
    /// East, up and north in the cube, which reaches from −1 to 1.
    pub eye: [f32; 3],
    /// 1 for the top, and −1 for the bottom.
    pub up: f32,
}

#[inline(always)]
pub fn draw_straight<S: Isa>(simd: S, band: &mut Band, sky: &SkyColumns, group: &TrackGroup) {
    for lane in sky.clip.vectors::<S>() {
        let target = &mut Target::new(simd, band, &sky.clip, lane);
        follow(
            simd,
            target,
            sky,
            &group.vector(simd, sky.image, lane),
            simd.lanes(&group.columns.across, lane),
        );
    }
}

#[inline(always)]
fn follow<S: Isa>(simd: S, target: &mut Target<S>, sky: &SkyColumns, tracks: &Tracks<S>, across: Words<S>) {
    let image = Texels::new(simd, &sky.image.texels, sky.image.stride);
    if sky.filter == Filter::Nearest {
        return sky_column::draw(simd, target, &image, tracks);
    }
    for rows in tracks.runs(target.rows.clone()) {
        let (indices, place) = tracks.at(rows.start);
        // Half of the least weight, so that blending rounds to the nearest.
        let (texels, mut place) = (image.mixed_quads(indices, across), place + (1 << (PLACE_BITS - 8)));
        target.put(
            rows,
            #[inline(always)]
            || {
                let colors = column::blended(simd, &texels, place);
                place += tracks.place_step;
                colors
            },
        );
    }
}

#[inline(always)]
pub fn draw_dome<S: Isa>(simd: S, band: &mut Band, view: &View, sky: &SkyColumns, dome: &Dome) {
    for lane in sky.clip.vectors::<S>() {
        let target = &mut Target::new(simd, band, &sky.clip, lane);
        let (Range { start, end }, chord) = (target.rows.clone(), dome.chord);
        let mut anchor = start & -chord;
        let mut row = dome_row(simd, view, sky, dome, lane, anchor);
        while anchor < end {
            let next = dome_row(simd, view, sky, dome, lane, anchor + chord);
            let steps = (next.max(row) - row).cast_unsigned() >> chord.ilog2();
            let tracks = Tracks {
                starts: simd.lanes(&dome.columns.starts, lane),
                rows: row.cast_unsigned() - steps * anchor as u32,
                steps,
                ends: None,
                run_rows: dome.run_rows,
                place_step: steps << (PLACE_BITS - track::FRACTION),
            };
            target.rows = start.max(anchor)..end.min(anchor + chord);
            follow(simd, target, sky, &tracks, simd.lanes(&dome.columns.across, lane));
            (anchor, row) = (anchor + chord, next);
        }
    }
}

/// The image's row that a screen row shows, in fixed point.
#[inline(always)]
fn dome_row<S: Isa>(simd: S, view: &View, sky: &SkyColumns, dome: &Dome, lane: usize, row: i32) -> Ints<S> {
    let sinks: Floats<S> = simd.load(&dome.sinks[lane..]);
    let down = simd.atan2(sinks - view.rise(row) as f32, simd.load(&dome.lengths[lane..])) * (1.0 / PI) + 0.5;
    let height = (f64::from(sky.image.height) * track::ONE) as f32;
    simd.whole(down * height, height).cast_signed() - (track::centering(sky.filter) * track::ONE) as i32
}

#[inline(always)]
pub fn draw_cap<S: Isa>(simd: S, band: &mut Band, view: &View, sky: &SkyColumns, cap: &Cap) {
    let (&SkyColumns { image, filter, .. }, &Cap { eye, up, .. }) = (sky, cap);
    // In 256ths of a texel, counted from the border's, so that rounding towards zero rounds down.
    let (half, texels) = (image.width as f32 * 128.0, Texels::new(simd, &image.texels, image.stride));
    let (middle, most) = (half + (256.0 - track::centering(filter) * 256.0) as f32, 2.0 * half + 255.0);
    for lane in sky.clip.vectors::<S>() {
        let target = &mut Target::new(simd, band, &sky.clip, lane);
        let [east, north, sinks]: [Floats<S>; 3] =
            [simd.load(&cap.east[lane..]), simd.load(&cap.north[lane..]), simd.load(&cap.sinks[lane..])];
        let mut row = target.rows.start;
        target.put(
            target.rows.clone(),
            #[inline(always)]
            || {
                let depth =
                    simd.floats(1.0 - eye[1] * up) / ((-sinks + view.rise(row) as f32) * up).max(1e-9);
                let x = simd.whole((east * depth + eye[0]) * half + middle, most);
                let y = simd.whole((north * depth + eye[2]) * (half * up) + middle, most);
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
