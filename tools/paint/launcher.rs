//! The launcher: a furnace with a flared mouth, which throws cinders.

use crate::armoury::{BRASS, GUNMETAL, in_hand, muzzle_flash, on_ground, tube};
use crate::canvas::{Picture, layered, sheet};
use crate::math::{Vec3, repeat, vec3};
use crate::model::{Material, Model, ball, carved, limb, mirrored, ring};
use crate::palette::{BONE, FIRE, RUST, WOOD};

const COPPER: Material = Material { grain: 0.1, ..Material::shiny(RUST, -0.1) };
const TUSK: Material = Material::matte(BONE, 0.1);

/// `heat` is the tone of the fire inside.
fn gun(heat: f32) -> Model {
    let mut model = Model::default();
    let fire = Material::glowing(FIRE, heat);
    let furnace = vec3(0.0, 3.0, -4.0);
    let vents = |p: Vec3| {
        (repeat(p.x, 6.6).abs() - 1.9).max(p.x.abs() - 15.0).max((p.z - 3.0).abs() - 8.0).max(4.0 - p.y)
    };
    model.add(GUNMETAL, carved(ball(furnace, 20.0), vents));
    model.add(fire, ball(furnace, 19.0));
    model.add(BRASS, ring(vec3(0.0, 3.0, -10.0), 19.0, 2.0));
    model.add(BRASS, ring(vec3(0.0, 3.0, 13.0), 10.0, 2.0));
    model.add(BRASS, ball(vec3(0.0, 3.0, 16.0), 4.0));
    model.add(COPPER, tube(-62.0, -10.0, 16.0));
    let flare = limb((vec3(0.0, 0.0, -48.0), 14.0), (vec3(0.0, 0.0, -74.0), 23.0));
    model.add(COPPER, move |p: Vec3| flare(p).max(-72.0 - p.z));
    model.add(GUNMETAL, ring(vec3(0.0, 0.0, -72.0), 21.5, 3.0));
    model.add(GUNMETAL, ring(vec3(0.0, 0.0, -46.0), 16.0, 2.2));
    for (z, y) in [(-72.0, 23.0), (-46.0, 17.0)] {
        model.add(TUSK, limb((vec3(0.0, y, z), 2.8), (vec3(0.0, y + 7.0, z + 2.0), 0.7)));
    }
    let tusk = [
        (vec3(17.0, 2.0, -10.0), 5.0),
        (vec3(27.0, 4.0, -22.0), 4.0),
        (vec3(31.0, 8.0, -38.0), 2.8),
        (vec3(29.0, 13.0, -54.0), 0.8),
    ];
    for pair in tusk.windows(2) {
        model.add(TUSK, mirrored(limb(pair[0], pair[1])));
    }
    model.chain(Material::matte(WOOD, -0.1), &[(vec3(0.0, -12.0, 8.0), 6.5), (vec3(0.0, -26.0, 22.0), 6.5)]);
    model
}

/// Idle, firing and recoiling.
pub fn frames() -> Picture {
    sheet(3, 1, |frame, _| match frame {
        0 => in_hand(gun(0.34), 0.55, 31.0),
        1 => layered(muzzle_flash(FIRE, 26.0), &in_hand(gun(0.56), 0.5, 25.0)),
        _ => in_hand(gun(0.08), 0.78, 21.0),
    })
}

pub fn pickup() -> Picture {
    on_ground(gun(0.45), -23.0, 0.42)
}
