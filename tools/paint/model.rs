//! Solid models made of signed distance fields.
//!
//! A unit is about one pixel. +x is right, +y is up from the ground and +z is
//! towards the viewer, which is the way a model faces.

use crate::math::{Vec3, hypot, mix, vec3};
use crate::palette::Ramp;

#[derive(Clone, Copy, PartialEq)]
pub struct Material {
    pub ramp: Ramp,
    /// Added to the lit tone.
    pub tone: f32,
    /// The strength of the highlight.
    pub gloss: f32,
    /// The strength of the mottling.
    pub grain: f32,
    pub glows: bool,
}

impl Material {
    pub const fn matte(ramp: Ramp, tone: f32) -> Self {
        Self { ramp, tone, gloss: 0.08, grain: 0.09, glows: false }
    }

    pub const fn shiny(ramp: Ramp, tone: f32) -> Self {
        Self { gloss: 0.35, grain: 0.04, ..Self::matte(ramp, tone) }
    }

    pub const fn glowing(ramp: Ramp, tone: f32) -> Self {
        Self { glows: true, ..Self::shiny(ramp, tone) }
    }
}

/// A shape, as the distance from a point to its surface; negative inside.
pub trait Shape: Fn(Vec3) -> f32 + Sync + 'static {}
impl<F: Fn(Vec3) -> f32 + Sync + 'static> Shape for F {}

/// Where a rigid piece sits in a model, and how it is turned.
#[derive(Clone, Copy)]
pub struct Mount {
    origin: Vec3,
    axes: [Vec3; 3],
}

impl Mount {
    /// `turn` takes a direction in the piece to one in the model, and must keep its length.
    pub fn new(origin: Vec3, turn: impl Fn(Vec3) -> Vec3) -> Self {
        Self { origin, axes: [vec3(1.0, 0.0, 0.0), vec3(0.0, 1.0, 0.0), vec3(0.0, 0.0, 1.0)].map(turn) }
    }

    /// Where a point of the piece is in the model.
    pub fn at(self, x: f32, y: f32, z: f32) -> Vec3 {
        self.origin + self.axes[0] * x + self.axes[1] * y + self.axes[2] * z
    }

    fn to_piece(self, point: Vec3) -> Vec3 {
        let [x, y, z] = self.axes.map(|axis| axis.dot(point - self.origin));
        vec3(x, y, z)
    }
}

#[derive(Default)]
pub struct Model {
    parts: Vec<(Material, Box<dyn Shape>)>,
}

impl Model {
    pub fn add(&mut self, material: Material, shape: impl Shape) {
        self.parts.push((material, Box::new(shape)));
    }

    /// Adds limbs joining `joints`, each a position and a radius.
    pub fn chain(&mut self, material: Material, joints: &[(Vec3, f32)]) {
        for pair in joints.windows(2) {
            self.add(material, limb(pair[0], pair[1]));
        }
    }

    pub fn attach(&mut self, mount: Mount, piece: Self) {
        for (material, shape) in piece.parts {
            self.add(material, move |p: Vec3| shape(mount.to_piece(p)));
        }
    }

    /// Leaves out all that has sunk into the ground.
    pub fn above_ground(self) -> Self {
        let mut model = Self::default();
        self.parts
            .into_iter()
            .for_each(|(material, shape)| model.add(material, move |p: Vec3| shape(p).max(-p.y)));
        model
    }

    pub fn distance(&self, point: Vec3) -> f32 {
        self.parts.iter().map(|(_, shape)| shape(point)).fold(f32::MAX, f32::min)
    }

    /// The material of the part nearest to `point`.
    pub fn material(&self, point: Vec3) -> Material {
        let nearest = self.parts.iter().min_by(|a, b| a.1(point).total_cmp(&b.1(point)));
        nearest.expect("a model has parts").0
    }

    pub fn normal(&self, point: Vec3) -> Vec3 {
        let slope = |axis: Vec3| self.distance(point + axis) - self.distance(point - axis);
        vec3(slope(vec3(0.2, 0.0, 0.0)), slope(vec3(0.0, 0.2, 0.0)), slope(vec3(0.0, 0.0, 0.2))).unit()
    }
}

pub fn ball(centre: Vec3, radius: f32) -> impl Shape {
    move |p: Vec3| (p - centre).length() - radius
}

pub fn ellipsoid(centre: Vec3, radii: Vec3) -> impl Shape {
    let least = radii.x.min(radii.y).min(radii.z);
    move |p: Vec3| {
        let d = p - centre;
        (vec3(d.x / radii.x, d.y / radii.y, d.z / radii.z).length() - 1.0) * least
    }
}

/// A tapering rod with round ends.
pub fn limb((from, from_radius): (Vec3, f32), (to, to_radius): (Vec3, f32)) -> impl Shape {
    let axis = to - from;
    let projector = axis * (1.0 / axis.dot(axis));
    move |p: Vec3| {
        let along = (p - from).dot(projector).clamp(0.0, 1.0);
        (p - from - axis * along).length() - mix(from_radius, to_radius, along)
    }
}

/// A box with slightly worn edges, reaching `half` each way from its centre.
pub fn slab(centre: Vec3, half: Vec3) -> impl Shape {
    const ROUNDING: f32 = 0.7;
    move |p: Vec3| {
        let d = p - centre;
        let over = |offset: f32, reach: f32| (offset.abs() - reach + ROUNDING).max(0.0);
        vec3(over(d.x, half.x), over(d.y, half.y), over(d.z, half.z)).length() - ROUNDING
    }
}

/// An upright cylinder with flat ends, standing on `base`.
pub fn drum(base: Vec3, radius: f32, height: f32) -> impl Shape {
    move |p: Vec3| {
        let d = p - base;
        (hypot(d.x, d.z) - radius).max(-d.y).max(d.y - height)
    }
}

/// A level ring round the vertical axis.
pub fn hoop(height: f32, radius: f32, thickness: f32) -> impl Shape {
    move |p: Vec3| hypot(hypot(p.x, p.z) - radius, p.y - height) - thickness
}

/// An upright ring that faces the viewer.
pub fn ring(centre: Vec3, radius: f32, thickness: f32) -> impl Shape {
    move |p: Vec3| {
        let d = p - centre;
        hypot(hypot(d.x, d.y) - radius, d.z) - thickness
    }
}

/// A pointed, six-sided crystal along the line from `base` to `tip`.
pub fn crystal(base: Vec3, tip: Vec3, radius: f32) -> impl Shape {
    let (axis, half) = ((tip - base).unit(), (tip - base).length() / 2.0);
    let side = (vec3(1.0, 0.0, 0.0) - axis * axis.x).unit();
    move |p: Vec3| {
        let d = p - base.mix(tip, 0.5);
        let (along, across) = (d.dot(axis), d.dot(side).abs());
        let depth = (d.dot(d) - along * along - across * across).max(0.0).sqrt();
        let girth = depth.max(0.866 * across + 0.5 * depth);
        (girth - radius).max(0.82 * girth + 0.57 * (along.abs() - half))
    }
}

/// `shape` with `cavity` cut out of it.
pub fn carved(shape: impl Shape, cavity: impl Shape) -> impl Shape {
    move |p: Vec3| shape(p).max(-cavity(p))
}

pub fn moved(by: Vec3, shape: impl Shape) -> impl Shape {
    move |p: Vec3| shape(p - by)
}

/// `shape`, which lies on the right, and its reflection on the left.
pub fn mirrored(shape: impl Shape) -> impl Shape {
    move |p: Vec3| shape(vec3(p.x.abs(), p.y, p.z))
}
