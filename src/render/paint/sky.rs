//! Aiming each screen column at the sky's images.

use super::clouds::Clouds;
use super::groups;
use super::stars::{self, Speck};
use crate::limits;
use crate::math::{self, Point};
use crate::render::cast::surface::Surface;
use crate::render::kernel::Loops;
use crate::render::kernel::band::{Band, Clip, Group};
use crate::render::kernel::lanes::WIDEST;
use crate::render::kernel::painting::PaintedColumns;
use crate::render::kernel::sky::{Outlook, SkyColumns};
use crate::render::kernel::track::Tracks;
use crate::render::view::View;
use crate::sky::painting::Painting;
use crate::sky::rotated::Rotated;
use crate::sky::{Layout, Sky, cube};
use crate::world::repaints::Repaints;

/// A sky at one moment, from one view.
pub struct SkyView<'a, 'w> {
    pub outlook: Outlook<'a>,
    pub clouds: Option<Clouds<'w>>,
    /// There are none where there is a painting.
    images: &'w [Rotated],
    painting: Option<&'w Painting>,
}

/// A group of columns, and where they read the sky.
#[allow(clippy::large_enum_variant, reason = "a box would have a steady frame allocate")]
pub enum SkyPaint<'w> {
    Image(SkyColumns<'w>),
    Painting(PaintedColumns<'w>),
}

impl SkyPaint<'_> {
    pub fn clip(&self) -> &Clip {
        match self {
            Self::Image(SkyColumns { clip, .. }) | Self::Painting(PaintedColumns { clip, .. }) => clip,
        }
    }
}

impl<'a, 'w> SkyView<'a, 'w> {
    /// `middle` is the map's, which a fixed box surrounds.
    pub fn new(sky: &'w Sky, repaints: &'w Repaints, view: &'a View, time: f64, middle: Point) -> Self {
        /// An eye that leaves the box stops this close to its wall, and still sees all of it around.
        const INSIDE: f64 = 0.95;
        let finite = |value: f64, default: f64| if value.is_finite() { value } else { default };
        let turn = finite(sky.rotate % 360.0, 0.0) + finite(sky.drift * time % 360.0, 0.0);
        let (north, offset) = (math::forward(turn), math::sub(view.eye, middle));
        let eye = [math::dot(offset, [-north[1], north[0]]), view.eye_height - 0.5, math::dot(offset, north)];
        let distance = sky.distance.filter(|&distance| distance > 0.0).unwrap_or(f64::INFINITY);
        let repeat = if sky.layout() == Layout::Strip { sky.repeat } else { 1 };
        let outlook = Outlook {
            view,
            layout: sky.layout(),
            filter: sky.filter,
            forward: math::forward(view.heading - turn).map(|part| part as f32),
            horizon: finite(sky.horizon, 0.5).clamp(-1e4, 1e4) as f32,
            repeat: repeat.clamp(*limits::SKY_REPEAT.start(), *limits::SKY_REPEAT.end()) as f32,
            eye: eye.map(|at| (at / distance).clamp(-INSIDE, INSIDE) as f32),
        };
        let painting = sky.painting();
        let images = if painting.is_some() { &[] } else { sky.filtered().images() };
        Self { outlook, clouds: Clouds::new(sky, repaints, time), images, painting }
    }

    pub fn aim(&self, loops: &dyn Loops, surface: &Surface, skies: &mut Vec<SkyPaint<'w>>) {
        let clips = groups::clips(self.outlook.view, surface, WIDEST as i32);
        if let Some(painting) = self.painting {
            let level = painting.level(self.outlook.most_columns());
            return skies.extend(clips.map(|clip| {
                let mut columns = PaintedColumns::new(clip, level);
                loops.aim_at_painting(&self.outlook, &mut columns);
                SkyPaint::Painting(columns)
            }));
        }
        for clip in clips {
            let mut columns =
                SkyColumns { clip, image: &self.images[0], tracks: Tracks::default(), cap: None };
            let sides = loops.aim(&self.outlook, &mut columns);
            match self.images {
                [_] => skies.push(SkyPaint::Image(columns)),
                faces => skies.extend(
                    (0..6)
                        .filter_map(|face| on_face(&columns, &sides, face, &faces[face]))
                        .map(SkyPaint::Image),
                ),
            }
        }
    }

    /// Gives the specks of the stars on a surface. A sky that repeats has none.
    pub fn stars(&self, surface: &Surface, found: impl FnMut(Speck)) {
        if let Some(painting) = self.painting.filter(|it| it.is_starry && self.outlook.repeat == 1.0) {
            stars::specks(painting.stars(), &self.outlook, surface, found);
        }
    }

    pub fn paint(&self, loops: &dyn Loops, band: &mut Band, sky: &SkyPaint) {
        match sky {
            SkyPaint::Image(columns) => loops.sky(band, &self.outlook, columns),
            SkyPaint::Painting(columns) => loops.painting(band, &self.outlook, columns),
        }
    }
}

/// The part of a group that shows one face of a cube.
fn on_face<'w>(
    columns: &SkyColumns,
    sides: &Group<u32>,
    face: usize,
    image: &'w Rotated,
) -> Option<SkyColumns<'w>> {
    let SkyColumns { clip: Clip { left, mut tops, mut bottoms, .. }, ref tracks, .. } = *columns;
    let (firsts, ends) = (tracks.tops.map(|row| row as i16), tracks.bottoms.map(|row| row as i16));
    let cap = match face {
        cube::TOP => Some(1.0),
        cube::BOTTOM => Some(-1.0),
        _ => None,
    };
    for lane in 0..WIDEST {
        let (top, bottom) = match face {
            cube::TOP => (0, firsts[lane]),
            cube::BOTTOM => (ends[lane], i16::MAX),
            _ => (firsts[lane], if sides[lane] == face as u32 { ends[lane] } else { 0 }),
        };
        (tops[lane], bottoms[lane]) = (tops[lane].max(top), bottoms[lane].min(bottom));
    }
    Some(SkyColumns { clip: groups::clip(left, tops, bottoms)?, image, tracks: tracks.clone(), cap })
}
