//! The sky's layer of clouds: a ceiling one unit above the eye, laid over the sky along rows.
//!
//! Clouds are soft, so they are sampled only at knots, and the kernel steps between those as it
//! does for fog.

use std::ops::Range;

use crate::color;
use crate::math;
use crate::render::kernel::Loops;
use crate::render::kernel::fetch::LONGEST;
use crate::render::kernel::shade;
use crate::render::kernel::span::{Buffers, SPACING};
use crate::render::view::View;
use crate::sky::Sky;
use crate::texture::mips::{Mip, Mips};
use crate::texture::placement::Ruler;
use crate::world::repaints::Repaints;

/// The distance at which the layer has thinned out to nothing, in units.
const REACH: f64 = 7.0;
/// The most pixels from knot to knot.
const WIDEST_SPACING: u32 = 16;
/// One copy of a picture, in fixed point.
const COPY: f64 = 4_294_967_296.0;

pub struct Clouds<'w> {
    picture: &'w Mips,
    rulers: [Ruler; 2],
    /// Red, green and blue, in 256ths.
    tint: [u64; 3],
}

impl<'w> Clouds<'w> {
    pub fn new(sky: &'w Sky, repaints: &'w Repaints, time: f64) -> Option<Self> {
        let texture = sky.clouds.as_ref()?;
        let shown = repaints.shown(texture);
        let (picture, rulers) =
            (shown.picture(shown.frame_at(time), 0), texture.placement().on_flat([0.0; 2], time));
        let tint = color::fractions(sky.cloud_tint()).map(|share| (share * 256.0) as u64);
        Some(Self { picture, rulers, tint })
    }

    /// Whether any show in a row.
    pub fn reach(view: &View, row: i32) -> bool {
        view.rise(row) * REACH > 1.0
    }

    /// Lays them over some columns of a row that they reach. `pixels` is that row.
    pub fn paint(
        &self,
        view: &View,
        loops: &dyn Loops,
        buffers: &mut Buffers,
        row: i32,
        columns: Range<i32>,
        pixels: &mut [u32],
    ) {
        let (depth, full) = (1.0 / view.rise(row), self.picture.levels[0]);
        let density = math::greater(
            f64::from(full.width) * self.rulers[0].scale,
            f64::from(full.height) * self.rulers[1].scale,
        );
        let texels = depth * view.pixel * density;
        let spacing = if texels * f64::from(WIDEST_SPACING) < 6.0 { WIDEST_SPACING } else { SPACING[0] };
        let mip = *Mip::choose(&self.picture.levels, texels * f64::from(spacing) / 2.0);
        // At the middle of the row, and for each unit aside, in 2³²ths of a copy.
        let along = |axis: usize| {
            let Ruler { scale, start } = self.rulers[axis];
            let middle = (start + scale * depth * view.forward[axis]).fract();
            (middle * COPY, scale * depth * view.right[axis] * COPY)
        };
        let (east, south) = (along(0), along(1));
        let thinning = depth * depth / (REACH * REACH);
        for left in columns.clone().step_by(LONGEST) {
            let length = (columns.end - left).min(LONGEST as i32) as u32;
            for knot in 0..=length.div_ceil(spacing) {
                let aside = view.aside(f64::from(left + length.min(knot * spacing) as i32));
                let place = |(middle, step): (f64, f64)| math::nearest(middle + step * aside) as u32;
                let texel = self.sample(mip, place(east), place(south));
                let rest = math::greater(1.0 - thinning * (1.0 + aside * aside), 0.0);
                let thickness = math::nearest((rest * rest * 1.1).min(1.0) * 257.0) as u64;
                // In 65536ths.
                let cover = (texel >> 48) * thickness;
                let haze = |channel: usize, shift: u32| {
                    (((texel >> shift & 0xff) * self.tint[channel] * cover) >> 17) as u32 + 64
                };
                let clear = shade::ONE - (cover as u32).div_ceil(2);
                buffers.set_knot(
                    knot as usize,
                    shade::tint([clear; 3]),
                    shade::tint([haze(0, 16), haze(1, 32), haze(2, 0)]),
                );
            }
            loops.overlay(spacing, buffers, &mut pixels[left as usize..][..length as usize]);
        }
    }

    /// Four texels blended: blue, red, green and alpha, in 16 bits each.
    #[inline]
    fn sample(&self, mip: Mip, east: u32, south: u32) -> u64 {
        const CHANNELS: u64 = 0x00ff_00ff_00ff_00ff;
        // A texel's number, and 256ths of the way from its middle to the next one's.
        let split = |copies: u32, size: u32| {
            let texels = u64::from(copies) * u64::from(size) + (u64::from(size) << 32) - (1 << 31);
            let number = (texels >> 32) as u32;
            (if number < size { number } else { number - size }, texels >> 24 & 0xff)
        };
        let ((column, across), (row, down)) = (split(east, mip.width), split(south, mip.height));
        let mix = |from: u64, to: u64, share: u64| (from * (256 - share) + to * share) >> 8 & CHANNELS;
        let texel = |column: u32, row: u32| {
            let texel = u64::from(self.picture.texels[mip.index(column, row)]);
            (texel | texel << 24) & CHANNELS
        };
        let in_column = |column: u32| mix(texel(column, row), texel(column, row + 1), down);
        mix(in_column(column), in_column(if column + 1 == mip.width { 0 } else { column + 1 }), across)
    }
}
