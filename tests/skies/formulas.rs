//! The formulas of docs/skies.md in `f64`, sharing nothing with the engine.

use std::f64::consts::{PI, TAU};

use image::{Rgb, RgbImage};
use skycaster::{Camera, Sky};

/// A direction: radians clockwise from north, and the rise for each unit of level distance.
#[derive(Clone, Copy, Debug)]
pub struct Ray {
    pub bearing: f64,
    pub t: f64,
}

impl Ray {
    pub fn towards([east, up, north]: [f64; 3]) -> Self {
        Self { bearing: east.atan2(north), t: up / east.hypot(north).max(1e-12) }
    }

    pub fn through_pixel(camera: &Camera, (width, height): (usize, usize), i: usize, j: usize) -> Self {
        let (width, height) = (width as f64, height as f64);
        let focal = width / 2.0 / (camera.fov.to_radians() / 2.0).tan();
        let across = (i as f64 + 0.5 - width / 2.0) / focal;
        let rise = (height / 2.0 - j as f64 - 0.5) / focal + camera.pitch.to_radians().tan();
        Self { bearing: camera.heading.to_radians() + across.atan(), t: rise / across.hypot(1.0) }
    }

    /// Through a point of a face whose `s` and `t` run from −1 to 1.
    pub fn through_face(face: usize, s: f64, t: f64) -> Self {
        Self::towards(
            [[1.0, -t, -s], [-1.0, -t, s], [s, 1.0, t], [s, -1.0, -t], [s, -t, 1.0], [-s, -t, -1.0]][face],
        )
    }

    /// East, up and north, of length 1.
    pub fn unit(self) -> [f64; 3] {
        [self.bearing.sin(), self.t, self.bearing.cos()].map(|part| part / self.t.hypot(1.0))
    }

    /// The colour that encodes this direction.
    pub fn color(self) -> Rgb<u8> {
        Rgb(self.unit().map(|part| (127.5 * (1.0 + part)).round() as u8))
    }

    /// Where a sky that has turned for `time` seconds is sampled.
    pub fn turned(self, sky: &Sky, time: f64) -> Self {
        Self { bearing: self.bearing - (sky.rotate + sky.drift * time).to_radians(), ..self }
    }

    /// Where a cube or a panorama is sampled.
    pub fn lowered(self, sky: &Sky) -> Self {
        Self { t: self.t - 2.0 * (sky.horizon - 0.5), ..self }
    }

    pub fn on_strip(self, sky: &Sky, image: &RgbImage) -> [f64; 2] {
        let (repeat, width) = (f64::from(sky.repeat), f64::from(image.width()));
        let column = (repeat * self.bearing / TAU).rem_euclid(1.0) * width;
        [column, sky.horizon * f64::from(image.height()) - self.t * repeat * width / TAU]
    }

    pub fn on_panorama(self, image: &RgbImage) -> [f64; 2] {
        let column = (0.5 + self.bearing / TAU).rem_euclid(1.0) * f64::from(image.width());
        [column, (0.5 - self.t.atan() / PI) * f64::from(image.height())]
    }

    /// The face, and the column and row on it.
    pub fn on_cube(self, side: u32) -> (usize, [f64; 2]) {
        let [x, y, z] = self.unit();
        let depth = x.abs().max(y.abs()).max(z.abs());
        let face = [x, -x, y, -y, z, -z].iter().position(|&part| part == depth).unwrap();
        let point = [[-z, -y], [z, -y], [x, z], [x, -z], [x, -y], [-x, -y]][face];
        (face, point.map(|part| (part / depth + 1.0) / 2.0 * f64::from(side)))
    }

    /// The direction from a box's centre to where this ray leaves it, from `eye` (east, up, north) inside it.
    pub fn leaving_box(self, eye: [f64; 3], half_size: f64) -> Self {
        let unit = self.unit();
        let exits = (0..3).map(|axis| (half_size.copysign(unit[axis]) - eye[axis]) / unit[axis]);
        let length = exits.fold(f64::INFINITY, f64::min);
        Self::towards([0, 1, 2].map(|axis| eye[axis] + length * unit[axis]))
    }
}

/// The texel that contains a point, with columns wrapping round.
pub fn nearest(image: &RgbImage, [x, y]: [f64; 2]) -> Rgb<u8> {
    image[((x.floor() as i64).rem_euclid(image.width().into()) as u32, y as u32)]
}

pub fn bilinear(image: &RgbImage, [x, y]: [f64; 2]) -> Rgb<u8> {
    let [across, down] = [x, y].map(|place| (place - 0.5).rem_euclid(1.0));
    let corners = [(-0.5, 1.0 - across), (0.5, across)].into_iter().flat_map(|(dx, wx)| {
        [(-0.5, 1.0 - down), (0.5, down)].map(|(dy, wy)| (nearest(image, [x + dx, y + dy]), wx * wy))
    });
    Rgb([0, 1, 2].map(|channel| {
        corners.clone().map(|(texel, weight)| f64::from(texel[channel]) * weight).sum::<f64>().round() as u8
    }))
}
