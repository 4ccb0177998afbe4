//! The sky's layer of clouds: a ceiling one unit above the eye, laid over the sky along rows.
//!
//! Clouds are soft, so they are sampled only at knots, and the kernel steps between those as it
//! does for fog.

use std::ops::Range;

use crate::color;
use crate::math::{self, Point};
use crate::render::kernel::Loops;
use crate::render::kernel::fetch::LONGEST;
use crate::render::kernel::shade;
use crate::render::kernel::span::{Buffers, SPACING};
use crate::render::view::View;
use crate::sky::Sky;
use crate::texture::mips::{Mip, Mips};
use crate::texture::placement::Ruler;

/// The distances over which the layer thins out to nothing, in units.
const THINNING: Range<f64> = 1.2..7.0;
/// The most pixels from knot to knot.
const WIDEST_SPACING: f64 = 16.0;

pub struct Clouds<'w> {
    picture: &'w Mips,
    rulers: [Ruler; 2],
    /// Red, green and blue, from 0 to 1.
    tint: [f32; 3],
}

impl<'w> Clouds<'w> {
    pub fn new(sky: &'w Sky, time: f64) -> Option<Self> {
        let texture = sky.clouds.as_ref()?;
        let (picture, rulers) =
            (texture.picture(texture.frame_at(time), 0), texture.placement().on_flat([0.0; 2], time));
        Some(Self { picture, rulers, tint: color::fractions(sky.cloud_tint()) })
    }

    /// Whether any show in a row.
    pub fn reach(view: &View, row: i32) -> bool {
        view.rise(row) * THINNING.end > 1.0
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
        let spacing = if texels * WIDEST_SPACING < 2.0 { WIDEST_SPACING as u32 } else { SPACING[0] };
        let mip = *Mip::choose(&self.picture.levels, texels * f64::from(spacing) / 2.0);
        for left in columns.clone().step_by(LONGEST) {
            let length = (columns.end - left).min(LONGEST as i32) as u32;
            for knot in 0..=length.div_ceil(spacing) {
                let aside = view.aside(f64::from(left) + f64::from(length.min(knot * spacing)));
                let offset = [0, 1].map(|axis| depth * (view.forward[axis] + view.right[axis] * aside));
                let left = ((THINNING.end - math::dot(offset, offset).sqrt())
                    / (THINNING.end - THINNING.start))
                    .clamp(0.0, 1.0) as f32;
                let [red, green, blue, alpha] = self.sample(mip, offset);
                let cover = alpha * (left * left * (3.0 - 2.0 * left) / 255.0);
                let clear = ((1.0 - cover) * shade::ONE as f32) as u32;
                let haze = [red * self.tint[0], green * self.tint[1], blue * self.tint[2]];
                buffers.set_knot(
                    knot as usize,
                    shade::tint([clear; 3]),
                    shade::haze(haze.map(|level| level * cover)),
                );
            }
            loops.overlay(spacing, buffers, &mut pixels[left as usize..][..length as usize]);
        }
    }

    /// Red, green, blue and alpha at an offset from the eye, blended from four texels.
    fn sample(&self, mip: Mip, offset: Point) -> [f32; 4] {
        let [(column, across), (row, down)] = [(0, mip.width), (1, mip.height)].map(|(axis, size)| {
            let copies = math::nearest(self.rulers[axis].at(offset[axis]) * 4_294_967_296.0) as u32;
            // In 2³²ths of a texel, from the middle of the first.
            let texels = u64::from(copies.wrapping_sub((1 << 31) / size)) * u64::from(size);
            ((texels >> 32) as u32, (texels as u32 >> 24) as f32 / 256.0)
        });
        let mix = |from: [f32; 4], to: [f32; 4], share: f32| {
            [0, 1, 2, 3].map(|n| from[n] + (to[n] - from[n]) * share)
        };
        let [left, right] = [column, if column + 1 == mip.width { 0 } else { column + 1 }].map(|column| {
            let [upper, lower] = [row, row + 1]
                .map(|row| color::unpack(self.picture.texels[mip.index(column, row)]).map(f32::from));
            mix(upper, lower, down)
        });
        mix(left, right, across)
    }
}
