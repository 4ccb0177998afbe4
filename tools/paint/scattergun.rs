//! The double-barrelled scattergun.

use crate::armoury::{BRASS, GUNMETAL, in_hand, muzzle_flash, on_ground, tube};
use crate::canvas::{Picture, layered, sheet};
use crate::math::vec3;
use crate::model::{Material, Model, ball, ellipsoid, limb, mirrored, moved, ring, slab};
use crate::palette::{BRICK, FIRE, STEEL};

const BARREL: Material = Material { gloss: 0.45, ..Material::shiny(STEEL, -0.14) };
const ROSEWOOD: Material = Material { gloss: 0.2, grain: 0.14, ..Material::matte(BRICK, -0.24) };

/// All but the butt and the trigger guard, which its holder cannot see.
fn gun(is_cocked: bool) -> Model {
    let mut model = Model::default();
    let axis = vec3(6.8, 4.0, 0.0);
    model.add(BARREL, mirrored(moved(axis, tube(-88.0, -4.0, 6.4))));
    for (z, thickness) in [(-87.0, 1.4), (-46.0, 1.2), (-6.0, 1.8)] {
        model.add(BRASS, mirrored(ring(axis + vec3(0.0, 0.0, z), 6.2, thickness)));
    }
    model.add(BRASS, ball(vec3(0.0, 12.5, -86.0), 2.0));
    model.add(ROSEWOOD, mirrored(limb((vec3(7.5, -3.0, -52.0), 7.0), (vec3(9.0, -3.0, -8.0), 8.5))));
    model.add(GUNMETAL, mirrored(limb((vec3(6.8, 3.5, -4.0), 7.0), (vec3(6.0, 2.5, 3.0), 7.4))));
    model.add(GUNMETAL, slab(vec3(0.0, -3.0, 3.0), vec3(12.5, 7.0, 9.0)));
    model.add(BRASS, mirrored(ellipsoid(vec3(12.5, -2.0, 3.0), vec3(2.0, 4.5, 8.0))));
    model.chain(
        BRASS,
        &[(vec3(0.0, 9.5, -2.0), 1.8), (vec3(0.0, 6.5, 12.0), 1.8), (vec3(0.0, 3.5, 21.0), 2.4)],
    );
    let spur = if is_cocked { vec3(10.0, 14.0, 13.0) } else { vec3(9.0, 15.0, 3.0) };
    model.add(BRASS, mirrored(limb((vec3(9.0, 3.0, 12.0), 2.4), (spur, 1.5))));
    model.add(BRASS, mirrored(ball(spur, 2.3)));
    model.chain(
        ROSEWOOD,
        &[(vec3(0.0, -2.0, 12.0), 8.5), (vec3(0.0, -4.0, 25.0), 6.5), (vec3(0.0, -7.0, 50.0), 7.0)],
    );
    model
}

/// Idle, firing and recoiling.
pub fn frames() -> Picture {
    sheet(3, 1, |frame, _| match frame {
        0 => in_hand(gun(true), 0.62, 32.0),
        1 => layered(muzzle_flash(FIRE, 26.0), &in_hand(gun(false), 0.6, 28.0)),
        _ => in_hand(gun(false), 0.86, 25.0),
    })
}

pub fn pickup() -> Picture {
    let mut model = gun(true);
    for (y, radius) in [(-9.0, 6.5), (-17.0, 7.0)] {
        model.chain(ROSEWOOD, &[(vec3(0.0, -5.0, 25.0), 6.0), (vec3(0.0, y, 54.0), radius)]);
    }
    model.chain(BRASS, &[(vec3(0.0, -6.0, 59.0), 4.0), (vec3(0.0, -21.0, 58.0), 4.0)]);
    let guard = [(-10.0, 0.0), (-20.0, 3.0), (-21.0, 12.0), (-12.0, 19.0)];
    model.chain(BRASS, &guard.map(|(y, z)| (vec3(0.0, y, z), 1.7)));
    on_ground(model, -12.5, 0.39)
}
