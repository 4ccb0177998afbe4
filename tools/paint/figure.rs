//! What all creatures share: two sides, jointed limbs and eight facings.

use crate::math::{TAU, Vec3};
use crate::studio::Camera;

pub const FACINGS: u32 = 8;
pub const SIDES: [f32; 2] = [-1.0, 1.0];

/// The middle joint of a limb, pushed towards `bend` as far as its bones allow.
pub fn joint(from: Vec3, to: Vec3, bone: f32, bend: Vec3) -> Vec3 {
    let (axis, half) = ((to - from).unit(), (to - from).length() / 2.0);
    let slack = (bone * bone - half * half).max(0.0).sqrt();
    from.mix(to, 0.5) + (bend - axis * bend.dot(axis)).unit() * slack
}

/// A square view, `side` pixels wide, of one of the facings.
pub fn camera(side: u32, facing: u32) -> Camera {
    Camera { turn: facing as f32 * TAU / FACINGS as f32, ..Camera::new(side, side) }
}
