//! What all weapons share: metals, the gloved hand, the flash and the two views.

use crate::canvas::{CLEAR, Picture, grounded, opaque, paint};
use crate::effects::starburst;
use crate::math::{PI, Vec3, hypot, vec3};
use crate::model::{Material, Model, Mount, Shape, ball};
use crate::palette::{CRIMSON, GOLD, IRON, LEATHER, Ramp};
use crate::studio::Camera;

const WIDTH: u32 = 128;
const HEIGHT: u32 = 96;

pub const BRASS: Material = Material::shiny(GOLD, -0.1);
pub const GUNMETAL: Material = Material::shiny(IRON, -0.1);
const GLOVE: Material = Material { gloss: 0.2, grain: 0.12, ..Material::matte(LEATHER, -0.03) };

/// A length of barrel from `far` to `near` along the line of fire, which is -z.
pub fn tube(far: f32, near: f32, radius: f32) -> impl Shape {
    move |p: Vec3| (hypot(p.x, p.y) - radius).max(far - p.z).max(p.z - near)
}

fn add_hand(model: &mut Model) {
    model.chain(GLOVE, &[(vec3(9.0, -12.0, 22.0), 10.0), (vec3(17.0, -14.0, 38.0), 9.5)]);
    model.chain(
        GLOVE,
        &[(vec3(3.0, -12.0, 28.0), 7.5), (vec3(-11.0, -8.0, 24.0), 5.2), (vec3(-18.0, -4.0, 14.0), 4.2)],
    );
    for finger in 0..4 {
        let step = vec3(1.6, -6.0, 2.2) * finger as f32;
        let knuckle = vec3(19.0, -2.0, 15.0) + step;
        model.chain(
            GLOVE,
            &[(vec3(13.0, -10.0, 30.0), 5.0), (knuckle, 4.4), (knuckle + vec3(1.0, -4.0, -11.0), 3.6)],
        );
        model.chain(GUNMETAL, &[(knuckle + vec3(0.0, 0.5, 6.0), 3.6), (knuckle + vec3(0.5, 1.5, 1.5), 3.6)]);
        model.add(BRASS, ball(knuckle + vec3(0.5, 4.0, 3.5), 1.5));
    }
    model.chain(GUNMETAL, &[(vec3(-8.0, -7.5, 26.0), 4.6), (vec3(-12.0, -6.0, 23.0), 4.4)]);
    model.add(BRASS, ball(vec3(-11.0, -3.0, 26.5), 1.5));
    model.chain(BRASS, &[(vec3(18.0, -14.0, 41.0), 11.0), (vec3(19.0, -14.0, 44.0), 11.5)]);
    model.chain(
        Material::matte(CRIMSON, -0.15),
        &[(vec3(21.0, -14.0, 50.0), 11.0), (vec3(28.0, -16.0, 70.0), 13.0)],
    );
}

/// A weapon as its holder sees it. `tilt` and `lift` are those of a [`Camera`].
pub fn in_hand(mut weapon: Model, tilt: f32, lift: f32) -> Picture {
    add_hand(&mut weapon);
    Camera { tilt, lift, zoom: 1.12, perspective: 1.0 / 135.0, ..Camera::new(WIDTH, HEIGHT) }.shoot(&weapon)
}

/// A weapon from the side, to be picked up. `middle` is the z of its centre.
pub fn on_ground(weapon: Model, middle: f32, zoom: f32) -> Picture {
    let mut model = Model::default();
    model.attach(Mount::new(vec3(middle, 0.0, 0.0), |axis| axis.yawed(-PI / 2.0)), weapon);
    grounded(&Camera { tilt: 0.3, lift: 18.0, zoom, ..Camera::new(64, 32) }.shoot(&model))
}

/// A flash whose centre is `row` pixels from the top.
pub fn muzzle_flash(ramp: Ramp, row: f32) -> Picture {
    paint(WIDTH, HEIGHT, |x, y| {
        let heat = starburst((x - 64.0) / 52.0, (y - row) / 28.0, 601);
        if heat > 0.0 { opaque(ramp.shade(0.45 + 1.3 * heat)) } else { CLEAR }
    })
}
