//! The sky's layer of clouds: a ceiling one unit above the eye, laid over the sky along rows.

use std::ops::Range;

use crate::color;
use crate::math;
use crate::render::kernel::Loops;
use crate::render::kernel::clouds::{CloudRow, SPACING};
use crate::render::kernel::fetch::LONGEST;
use crate::render::kernel::shade::{self, Tint};
use crate::render::view::View;
use crate::sky::Sky;
use crate::texture::mips::{Mip, Mips};
use crate::texture::placement::Ruler;
use crate::world::repaints::Repaints;

/// The distance at which the layer has thinned out to nothing, in units.
const REACH: f64 = 7.0;
/// One copy of a picture, in fixed point.
const COPY: f64 = 4_294_967_296.0;

pub struct Clouds<'w> {
    picture: &'w Mips,
    rulers: [Ruler; 2],
    tint: Tint,
}

impl<'w> Clouds<'w> {
    pub fn new(sky: &'w Sky, repaints: &'w Repaints, time: f64) -> Option<Self> {
        let texture = sky.clouds.as_ref()?;
        let shown = repaints.shown(texture);
        let (picture, rulers) =
            (shown.picture(shown.frame_at(time), 0), texture.placement().on_flat([0.0; 2], time));
        let tint = shade::tint(
            color::fractions(sky.cloud_tint()).map(|share| (f64::from(share) * f64::from(shade::ONE)) as u32),
        );
        Some(Self { picture, rulers, tint })
    }

    /// Whether any show in a row.
    pub fn reach(view: &View, row: i32) -> bool {
        view.rise(row) * REACH > 1.0
    }

    /// Lays them over some columns of a row that they reach. `pixels` is that row.
    pub fn paint(&self, view: &View, loops: &dyn Loops, row: i32, columns: Range<i32>, pixels: &mut [u32]) {
        let (depth, full) = (1.0 / view.rise(row), self.picture.levels[0]);
        let density = math::greater(
            f64::from(full.width) * self.rulers[0].scale,
            f64::from(full.height) * self.rulers[1].scale,
        );
        let texels = depth * view.pixel * density;
        let spacing = SPACING[usize::from(texels * f64::from(SPACING[1]) < 6.0)];
        let aside = [view.aside(0.0), view.pixel * f64::from(spacing)];
        let along = |axis: usize| {
            let Ruler { scale, start } = self.rulers[axis];
            let first = start + scale * depth * (view.forward[axis] + view.right[axis] * aside[0]);
            [first, scale * depth * view.right[axis] * aside[1]]
                .map(|copies| (copies.fract() * COPY) as i64 as u32)
        };
        let clouds = CloudRow {
            texels: &self.picture.texels,
            mip: *Mip::choose(&self.picture.levels, texels * f64::from(spacing) / 2.0),
            tint: self.tint,
            spacing,
            places: [along(0), along(1)],
            aside: aside.map(|aside| aside as f32),
            thinning: (depth * depth / (REACH * REACH)) as f32,
        };
        let parts = pixels[columns.start as usize..columns.end as usize].chunks_mut(LONGEST);
        for (left, part) in columns.step_by(LONGEST).zip(parts) {
            loops.clouds(&clouds, left as u32, part);
        }
    }
}
