//! The lord of the wardens: their body in black iron, with a cloak and a horned crown.

use crate::math::{TAU, Vec3, hypot, sin, vec3};
use crate::model::*;
use crate::palette::{BONE, CRIMSON, FIRE, IRON};
use crate::warden::{Livery, TRIM};

const VELVET: Material = Material::matte(CRIMSON, -0.12);
const HORN: Material = Material::matte(BONE, 0.15);

pub const CASTELLAN: Livery = Livery {
    plate: Material { grain: 0.06, gloss: 0.45, ..Material::shiny(IRON, -0.2) },
    cloth: VELVET,
    glow: FIRE,
    side: 112,
    zoom: 1.17,
    regalia: |light| [cloak(), crown(light)],
};

/// It hangs from the shoulders, and spreads into folds towards its hem.
fn cloak() -> Model {
    let mut model = Model::default();
    model.add(VELVET, |p: Vec3| {
        let fall = ((32.0 - p.y) / 60.0).clamp(0.0, 1.0);
        let round = hypot(p.x * 0.62, p.z + 1.0) - 13.0 - 8.0 * fall - 1.6 * fall * sin(0.62 * p.x);
        (0.7 * (round.abs() - 1.0)).max(p.y - 32.0).max(-27.0 + 1.5 * sin(0.62 * p.x) - p.y).max(p.z + 4.0)
    });
    // A collar stands up behind the head.
    let collar = |p: Vec3| (hypot(p.x, p.z - 2.0) - 10.0 - 0.45 * (p.y - 32.0)).abs() * 0.8 - 0.9;
    model.add(VELVET, move |p: Vec3| collar(p).max(31.0 - p.y).max(p.y - 44.0).max(p.z));
    model
}

fn crown(light: Material) -> Model {
    let mut model = Model::default();
    for point in 0..7 {
        let at = |out, up| vec3(0.0, up, out).yawed(point as f32 * TAU / 7.0);
        model.chain(TRIM, &[(at(6.4, 9.0), 1.7), (at(7.8, if point == 0 { 20.0 } else { 16.5 }), 0.4)]);
    }
    model.add(light, ball(vec3(0.0, 10.5, 7.6), 1.7));
    let horn = [(6.0, 6.0, 3.0), (13.0, 9.0, 2.6), (16.5, 15.0, 1.9), (15.5, 21.0, 1.1), (12.5, 25.5, 0.3)];
    for pair in horn.map(|(x, y, radius)| (vec3(x, y, 0.15 * y), radius)).windows(2) {
        model.add(HORN, mirrored(limb(pair[0], pair[1])));
    }
    model
}
