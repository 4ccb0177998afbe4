//! Where each screen column meets a wall or a sprite: its depth, mip level and texture column.

use super::band::{Clip, Group};
use super::column::Pace;
use super::coordinate;
use super::lanes::*;
use super::shade::Fog;
use crate::texture::mips::Mip;

/// How a group's rays meet an upright picture. Places on that are in copies of it. Each pair is a
/// value in the group's first column, and what a column adds.
pub struct Projection<'a> {
    /// Those that may be chosen.
    pub mips: &'a [Mip],
    pub fog: Fog,
    /// The eye's from the picture's plane.
    pub distance: f32,
    /// For each unit of depth: how far right the rays go, how much they near the plane, and how
    /// much they add to `u`.
    pub aside: [f32; 2],
    pub nearing: [f32; 2],
    pub passing: [f32; 2],
    /// That of the plane's point nearest to the eye, and the bounds on every `u`.
    pub u: f32,
    pub u_bounds: [f32; 2],
    /// At a depth of 0, and what each unit of depth adds in the clip's first row.
    pub v: [f32; 2],
    /// What one pixel covers of a picture that faces the eye at a depth of 1, across and down.
    pub pixel: [f32; 2],
}

/// Where each column of a group reads a picture, and the fog before it.
#[derive(Default)]
#[repr(align(64))]
pub struct Columns {
    /// The index of its first texel, and how many it has. Those differ by mip level.
    pub starts: Group<u32>,
    pub heights: Group<u32>,
    /// The [`coordinate`] in the screen's first row, and what each row adds.
    pub v: Group<u32>,
    pub steps: Group<u32>,
    pub clarity: Group<u32>,
    /// How far it is from the first column that is drawn to the last, in 65536ths in both halves.
    pub across: Group<u32>,
    pub pace: Pace,
}

#[inline(always)]
pub fn project<S: Isa>(simd: S, clip: &Clip, projection: &Projection, columns: &mut Columns) {
    /// Levels change as a pixel comes to cover 1.5 texels down a column, or more across it, where
    /// an oblique face would otherwise blur.
    const BIAS: [f32; 2] = [0.8, 4.0 / 3.0];
    let Projection { mips, fog, distance, aside, nearing, passing, u, u_bounds, v, pixel } = *projection;
    let ([first, last], mut fastest) = (clip.lanes.map(|lane| lane as i32 as f32), simd.floats(0.0));
    let texels = [pixel[0] * mips[0].width as f32 * BIAS[0], pixel[1] * mips[0].height as f32 * BIAS[1]];
    for lane in clip.vectors::<S>() {
        // Columns that are not drawn follow one that is, so that they cost nothing extra.
        let at = simd.to_floats(simd.ramp() + lane as u32).max(first).min(last);
        let obliquity = simd.floats(1.0) / (at * nearing[1] + nearing[0]).max(1e-12);
        let depth = obliquity * distance;

        // A float's exponent is its logarithm, rounded down.
        let covered = ((obliquity * texels[0]).max(texels[1]) * depth).to_bits().cast_signed();
        let halvings = ((covered >> 23) - 127).max(0).min(mips.len() as i32 - 1);
        let [mut start, mut width, mut height, mut stride] = [simd.words(0); 4];
        for level in halvings.reduce_min()..halvings.reduce_max() + 1 {
            let (has_it, mip) = (halvings.simd_eq(level), mips[level as usize]);
            (start, stride) =
                (has_it.select(simd.words(mip.start), start), has_it.select(simd.words(mip.stride), stride));
            (width, height) =
                (has_it.select(simd.words(mip.width), width), has_it.select(simd.words(mip.height), height));
        }

        let u = (depth * (at * passing[1] + passing[0]) + u).max(u_bounds[0]).min(u_bounds[1]);
        let column = coordinate::split(simd, coordinate::from_vector(simd, u), width).0;
        let step = coordinate::from_vector(simd, depth * pixel[1]);
        let v = coordinate::from_vector(simd, depth * v[1] + v[0]) - step * clip.rows.start as u32;
        let across = simd.whole((at - first) * (65535.0 / (last - first).max(1.0)), 65535.0);
        fastest = fastest.max(depth * pixel[1] * simd.to_floats(height));
        simd.store(column * stride + start, &mut columns.starts[lane..]);
        simd.store(height, &mut columns.heights[lane..]);
        simd.store(v, &mut columns.v[lane..]);
        simd.store(step, &mut columns.steps[lane..]);
        simd.store(
            fog.clarity(simd, depth, at * aside[1] + aside[0]).bitcast(),
            &mut columns.clarity[lane..],
        );
        simd.store(simd.twice(across).bitcast(), &mut columns.across[lane..]);
    }
    columns.pace = Pace::new(fastest.reduce_max(), false);
}
