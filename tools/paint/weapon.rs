//! The hand cannon as its holder sees it.

use crate::armoury::{BRASS, GUNMETAL, in_hand, muzzle_flash, tube};
use crate::canvas::{Picture, layered, sheet};
use crate::math::{TAU, cos, sin, vec3};
use crate::model::{Material, Model, ball, crystal, limb, mirrored, ring, slab};
use crate::palette::{ARCANE, WOOD};

fn add_cannon(model: &mut Model, charge: f32) {
    let magic = Material::glowing(ARCANE, charge);

    model.add(GUNMETAL, tube(-72.0, 0.0, 12.0));
    model.add(GUNMETAL, limb((vec3(0.0, 0.0, -14.0), 15.0), (vec3(0.0, 0.0, 4.0), 15.5)));
    for (z, radius, thickness) in
        [(-72.0, 12.5, 3.0), (-48.0, 12.2, 1.8), (-22.0, 14.0, 2.2), (9.0, 14.6, 2.2)]
    {
        model.add(BRASS, ring(vec3(0.0, 0.0, z), radius, thickness));
    }
    model.add(BRASS, limb((vec3(0.0, 14.0, -71.0), 2.2), (vec3(0.0, 20.0, -72.0), 0.9)));
    model.add(BRASS, ball(vec3(0.0, 0.0, 20.0), 4.5));
    for stud in 0..10 {
        let angle = stud as f32 * TAU / 10.0;
        model.add(BRASS, ball(vec3(10.5 * sin(angle), 10.5 * cos(angle), 15.5), 1.4));
    }
    model.add(magic, mirrored(limb((vec3(6.0, 10.0, -67.0), 1.2), (vec3(6.0, 10.0, -27.0), 1.2))));
    model.add(magic, mirrored(limb((vec3(17.5, 3.0, -16.0), 3.0), (vec3(17.5, 3.0, 2.0), 3.0))));
    for z in [-17.0, 3.0] {
        model.add(BRASS, mirrored(ball(vec3(17.5, 3.0, z), 4.2)));
    }
    model.add(magic, crystal(vec3(0.0, 10.0, 6.0), vec3(0.0, 23.0, -18.0), 5.2));
    for z in [-11.0, 1.0] {
        model.add(BRASS, mirrored(limb((vec3(8.5, 12.0, z), 2.2), (vec3(5.5, 19.5, z - 3.0), 1.1))));
    }
    model.add(Material::matte(WOOD, -0.1), slab(vec3(0.0, -22.0, 12.0), vec3(6.0, 16.0, 9.0)));
}

fn view(charge: f32, tilt: f32, lift: f32) -> Picture {
    let mut model = Model::default();
    add_cannon(&mut model, charge);
    in_hand(model, tilt, lift)
}

/// Idle, firing and recoiling.
pub fn frames() -> Picture {
    sheet(3, 1, |frame, _| match frame {
        0 => view(0.3, 0.55, 35.0),
        1 => layered(muzzle_flash(ARCANE, 26.0), &view(0.58, 0.53, 32.0)),
        _ => view(0.14, 0.76, 28.0),
    })
}
