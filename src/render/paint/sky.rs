//! Aiming each screen column at the sky's images.

use std::f64::consts::{PI, TAU};

use super::groups;
use crate::limits;
use crate::math::{self, Point};
use crate::render::cast::surface::Surface;
use crate::render::kernel::band::Clip;
use crate::render::kernel::column::run_rows;
use crate::render::kernel::lanes::WIDEST;
use crate::render::kernel::sky::{Cap, Dome, Mapping, SkyColumns};
use crate::render::kernel::sky_column;
use crate::render::kernel::track::{Track, TrackGroup};
use crate::render::view::View;
use crate::sky::rotated::Rotated;
use crate::sky::{Filter, Sky, Texels, cube};

/// A sky at one moment, from one view.
pub struct Backdrop<'a, 'w> {
    view: &'a View,
    sky: &'w Sky,
    /// The view's forward vector, turned back by as much as the sky has turned.
    forward: Point,
    horizon: f64,
    /// The eye in a cube that reaches from −1 to 1: east, up and north in the sky's own frame.
    eye: [f64; 3],
}

/// The rays of one column, seen from above in the sky's own frame.
struct Bearing {
    direction: Point,
    length: f64,
    /// How much less each rises, for a horizon that is not in the middle.
    sink: f64,
}

impl<'a, 'w> Backdrop<'a, 'w> {
    /// `middle` is the map's, which a fixed box surrounds.
    pub fn new(sky: &'w Sky, view: &'a View, time: f64, middle: Point) -> Self {
        /// An eye that leaves the box stops this close to its wall, and still sees all of it around.
        const INSIDE: f64 = 0.95;
        let finite = |value: f64, default: f64| if value.is_finite() { value } else { default };
        let turn = finite(sky.rotate % 360.0, 0.0) + finite(sky.drift * time % 360.0, 0.0);
        let (north, offset) = (math::forward(turn), math::sub(view.eye, middle));
        let eye = [math::dot(offset, [-north[1], north[0]]), view.eye_height - 0.5, math::dot(offset, north)];
        let distance = sky.distance.filter(|&distance| distance > 0.0).unwrap_or(f64::INFINITY);
        Self {
            view,
            sky,
            forward: math::forward(view.heading - turn),
            horizon: finite(sky.horizon, 0.5).clamp(-1e4, 1e4),
            eye: eye.map(|at| (at / distance).clamp(-INSIDE, INSIDE)),
        }
    }

    pub fn aim(&self, surface: &Surface, skies: &mut Vec<SkyColumns<'w>>) {
        let mut add =
            |mapping, clip, image| skies.push(SkyColumns { clip, image, filter: self.sky.filter, mapping });
        let repeat = self.sky.repeat.clamp(*limits::SKY_REPEAT.start(), *limits::SKY_REPEAT.end()).into();
        for clip in groups::clips(self.view, surface, WIDEST as i32) {
            match &*self.sky.texels {
                Texels::Strip(strip) => {
                    let track = |column| {
                        let Bearing { direction, length, .. } = self.bearing(column);
                        sky_column::aim(strip, repeat, self.horizon, direction, length)
                    };
                    add(self.straight(&clip, strip, track), clip, strip);
                }
                Texels::Panorama(image) => add(self.dome(&clip, image), clip, image),
                Texels::Cube(faces) => self.cube(&clip, faces, &mut add),
            }
        }
    }

    fn bearing(&self, column: i32) -> Bearing {
        let ([east, south], aside) = (self.forward, self.view.aside(column.into()));
        let length = (1.0 + aside * aside).sqrt();
        Bearing {
            direction: [east - south * aside, south + east * aside],
            length,
            sink: length * (2.0 * self.horizon - 1.0),
        }
    }

    fn straight(&self, clip: &Clip, image: &Rotated, track: impl Fn(i32) -> Track) -> Mapping {
        let (mut group, mut steepest) = (TrackGroup::default(), 0.0);
        for (lane, column) in groups::lanes(clip) {
            let track = track(column);
            group.set(lane, self.view, image, &track, self.sky.filter);
            steepest = track.per_rise.max(steepest);
        }
        group.run_rows = run_rows((steepest * self.view.pixel) as f32, self.sky.filter != Filter::Nearest);
        Mapping::Straight(group)
    }

    fn dome(&self, clip: &Clip, image: &Rotated) -> Mapping {
        let height = f64::from(image.height);
        // A chord of n pixels strays from the curve by at most 0.026 · height · (n / focal)² texels.
        // This keeps that under a twentieth of a texel.
        let chord = 1 << ((1.38 * self.view.focal / height.sqrt()) as i32).clamp(1, 32).ilog2();
        let run_rows = run_rows((height / PI * self.view.pixel) as f32, self.sky.filter != Filter::Nearest);
        let mut dome = Dome { chord, run_rows, lengths: [1.0; WIDEST], ..Dome::default() };
        for (lane, column) in groups::lanes(clip) {
            let Bearing { direction: [east, south], length, sink } = self.bearing(column);
            let laps = f64::from(libm::atan2f(east as f32, -south as f32)) / TAU + 0.5;
            dome.columns.set(lane, image, laps * f64::from(image.width), self.sky.filter);
            (dome.lengths[lane], dome.sinks[lane]) = (length as f32, sink as f32);
        }
        Mapping::Dome(dome)
    }

    /// On a cube's four sides, a screen column is one column of a face with a constant step, just
    /// as on the strip.
    fn cube(&self, clip: &Clip, faces: &'w [Rotated; 6], add: &mut impl FnMut(Mapping, Clip, &'w Rotated)) {
        let size = f64::from(faces[0].width);
        // For each face, the rows that show it in each column.
        let (mut tops, mut bottoms) = ([[0; WIDEST]; 6], [[0; WIDEST]; 6]);
        for (lane, column) in groups::lanes(clip).filter(|&(lane, _)| clip.tops[lane] < clip.bottoms[lane]) {
            let ((side, track), top, bottom) =
                (self.cube_side(column, size / 2.0), clip.tops[lane], clip.bottoms[lane]);
            let [first, end] =
                [0.0, size].map(|row| (track.screen_row(self.view, row) as i16).clamp(top, bottom));
            for (face, rows) in
                [(cube::TOP, (top, first)), (side, (first, end)), (cube::BOTTOM, (end, bottom))]
            {
                (tops[face][lane], bottoms[face][lane]) = rows;
            }
        }
        for (face, image) in faces.iter().enumerate().filter(|&(face, _)| tops[face] != bottoms[face]) {
            let Some(clip) = groups::clip(clip.left, tops[face], bottoms[face]) else { continue };
            let mapping = match face {
                cube::TOP => self.cap(&clip, 1.0),
                cube::BOTTOM => self.cap(&clip, -1.0),
                _ => self.straight(&clip, image, |column| self.cube_side(column, size / 2.0).1),
            };
            add(mapping, clip, image);
        }
    }

    /// The side that a column meets, and its track down that. `half` is half of a face's texels.
    fn cube_side(&self, column: i32, half: f64) -> (usize, Track) {
        let (Bearing { direction: [east, south], sink, .. }, [x, y, z]) = (self.bearing(column), self.eye);
        let depth_to_side = |speed: f64, eye: f64| (1.0_f64.copysign(speed) - eye).abs() / speed.abs();
        let (to_x, to_z) = (depth_to_side(east, x), depth_to_side(-south, z));
        let (side, depth, s) = match (to_x < to_z, east > 0.0, south < 0.0) {
            (true, true, _) => (0, to_x, south * to_x - z),
            (true, false, _) => (1, to_x, z - south * to_x),
            (false, _, true) => (4, to_z, x + east * to_z),
            (false, _, false) => (5, to_z, -x - east * to_z),
        };
        (
            side,
            Track {
                column: (s + 1.0) * half,
                level_row: (depth * sink + 1.0 - y) * half,
                per_rise: depth * half,
            },
        )
    }

    fn cap(&self, clip: &Clip, up: f32) -> Mapping {
        let mut cap = Cap { eye: self.eye.map(|at| at as f32), up, ..Cap::default() };
        for (lane, column) in groups::lanes(clip) {
            let Bearing { direction: [east, south], sink, .. } = self.bearing(column);
            (cap.east[lane], cap.north[lane], cap.sinks[lane]) = (east as f32, -south as f32, sink as f32);
        }
        Mapping::Cap(cap)
    }
}
