//! The hand cannon as its holder sees it.

use crate::canvas::{CLEAR, Picture, layered, opaque, paint, sheet};
use crate::effects::starburst;
use crate::math::{TAU, Vec3, cos, hypot, sin, vec3};
use crate::model::{Material, Model, Shape, ball, crystal, limb, mirrored, ring, slab};
use crate::palette::{ARCANE, CRIMSON, GOLD, IRON, LEATHER, WOOD};
use crate::studio::Camera;

const WIDTH: u32 = 128;
const HEIGHT: u32 = 96;

const BRASS: Material = Material::shiny(GOLD, -0.1);
const GUNMETAL: Material = Material::shiny(IRON, -0.1);
const GLOVE: Material = Material { gloss: 0.2, grain: 0.12, ..Material::matte(LEATHER, -0.03) };

/// A length of barrel from `far` to `near` along the line of fire, which is -z.
fn tube(far: f32, near: f32, radius: f32) -> impl Shape {
    move |p: Vec3| (hypot(p.x, p.y) - radius).max(far - p.z).max(p.z - near)
}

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

fn view(charge: f32, tilt: f32, lift: f32) -> Picture {
    let mut model = Model::default();
    add_cannon(&mut model, charge);
    add_hand(&mut model);
    Camera { tilt, lift, zoom: 1.12, perspective: 1.0 / 135.0, ..Camera::new(WIDTH, HEIGHT) }.shoot(&model)
}

fn muzzle_flash() -> Picture {
    paint(WIDTH, HEIGHT, |x, y| {
        let heat = starburst((x - 64.0) / 52.0, (y - 26.0) / 28.0, 601);
        if heat > 0.0 { opaque(ARCANE.shade(0.45 + 1.3 * heat)) } else { CLEAR }
    })
}

/// Idle, firing and recoiling.
pub fn frames() -> Picture {
    sheet(3, 1, |frame, _| match frame {
        0 => view(0.3, 0.55, 35.0),
        1 => layered(muzzle_flash(), &view(0.58, 0.53, 32.0)),
        _ => view(0.14, 0.76, 28.0),
    })
}
