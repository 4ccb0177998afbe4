//! Things the player collects, and the icon for health.

use crate::canvas::{Picture, animation, grounded};
use crate::math::{TAU, Vec3, cos, sin, vec3};
use crate::model::*;
use crate::noise::solid;
use crate::palette::{ARCANE, BASALT, CRIMSON, FIRE, GOLD, IRON, LEATHER, STEEL, VENOM, WOOD};
use crate::studio::Camera;

const POLISHED: Material = Material::shiny(GOLD, 0.1);
const RUBY: Material = Material { gloss: 0.5, ..Material::shiny(CRIMSON, 0.03) };

pub fn key() -> Picture {
    let mut model = Model::default();
    model.add(POLISHED, ring(vec3(0.0, 23.5, 0.0), 5.0, 1.6));
    model.add(POLISHED, mirrored(ball(vec3(6.8, 23.5, 0.0), 1.8)));
    model.add(RUBY, ball(vec3(0.0, 23.5, 0.0), 2.6));
    model.add(POLISHED, hoop(15.5, 1.8, 1.2));
    model.chain(POLISHED, &[(vec3(0.0, 18.0, 0.0), 1.6), (vec3(0.0, 2.0, 0.0), 1.6)]);
    for y in [3.5, 8.5] {
        model.add(POLISHED, slab(vec3(4.0, y, 0.0), vec3(3.5, 1.5, 1.2)));
    }
    model.add(POLISHED, slab(vec3(2.5, 6.0, 0.0), vec3(1.5, 3.0, 1.0)));
    animation(8, |time| Camera { turn: time * TAU, ..Camera::new(32, 32) }.shoot(&model))
}

pub fn health() -> Picture {
    let glass = Material::shiny(STEEL, 0.18);
    let flask = || ball(vec3(0.0, 10.0, 0.0), 10.0);
    let mut model = Model::default();
    model.add(RUBY, move |p: Vec3| flask()(p).max(p.y - 16.0));
    model.add(glass, move |p: Vec3| flask()(p).max(16.0 - p.y));
    model.chain(glass, &[(vec3(0.0, 18.0, 0.0), 3.4), (vec3(0.0, 24.0, 0.0), 2.8)]);
    model.add(POLISHED, hoop(25.0, 3.2, 1.3));
    model.add(Material::matte(WOOD, 0.1), slab(vec3(0.0, 28.0, 0.0), vec3(2.8, 3.0, 2.5)));
    for half in [vec3(4.0, 1.2, 1.2), vec3(1.2, 4.0, 1.2)] {
        model.add(POLISHED, slab(vec3(0.0, 9.0, 9.8), half));
    }
    Camera::new(24, 32).shoot(&model)
}

pub fn ammo() -> Picture {
    let charge = Material::glowing(ARCANE, 0.36);
    let mut model = Model::default();
    model.add(charge, crystal(vec3(0.0, -2.0, 2.0), vec3(0.0, 32.0, 2.0), 4.0));
    for side in [-1.0, 1.0] {
        model.add(
            charge,
            crystal(vec3(side * 2.0, -1.0, -1.0), vec3(side * 13.0, 26.0 + side * 2.0, -1.0), 3.5),
        );
    }
    model.add(Material::matte(LEATHER, 0.1), slab(vec3(0.0, 8.5, 0.0), vec3(10.0, 2.6, 7.0)));
    model.add(POLISHED, ring(vec3(0.0, 8.5, 7.5), 2.6, 1.0));
    grounded(&Camera::new(32, 32).shoot(&model))
}

pub fn shells() -> Picture {
    let mut model = Model::default();
    for (x, z) in [(-9.9, 0.0), (-3.3, 1.5), (3.3, 1.5), (9.9, 0.0)] {
        model.add(RUBY, drum(vec3(x, 5.0, z), 2.7, 17.0));
        model.add(POLISHED, drum(vec3(x, 1.0, z), 3.0, 5.5));
        model.add(Material::matte(CRIMSON, -0.35), ball(vec3(x, 21.0, z), 1.7));
    }
    model.add(Material::matte(LEATHER, 0.1), slab(vec3(0.0, 11.5, 0.5), vec3(13.6, 2.2, 4.6)));
    model.add(POLISHED, ring(vec3(0.0, 11.5, 5.6), 2.3, 0.9));
    grounded(&Camera { tilt: 0.3, lift: 3.0, ..Camera::new(32, 32) }.shoot(&model))
}

/// A pot of live coals.
pub fn cinders() -> Picture {
    let mut model = Model::default();
    model.add(Material::shiny(IRON, -0.05), |p: Vec3| ball(vec3(0.0, 12.0, 0.0), 11.0)(p).max(p.y - 14.0));
    model.add(POLISHED, hoop(14.0, 10.8, 1.2));
    model.add(POLISHED, mirrored(ring(vec3(12.0, 10.5, 0.0), 2.0, 0.8)));
    model.add(POLISHED, mirrored(limb((vec3(6.0, 5.0, 4.0), 1.8), (vec3(8.0, 0.5, 5.0), 1.2))));
    let round = |index: u8| (f32::from(index) + 0.5) * TAU / 5.0;
    let heap = (0..5).map(|index| vec3(6.0 * sin(round(index)), 16.5, -6.0 * cos(round(index))));
    for centre in heap.chain([vec3(0.0, 22.5, 0.0)]) {
        model.add(Material::glowing(FIRE, 0.5), ball(centre, 4.2));
        let crust = move |p: Vec3| ball(centre, 4.6)(p).max(2.0 * (0.12 - solid(p * 0.4, 1)));
        model.add(Material::matte(BASALT, -0.25), crust);
    }
    grounded(&Camera { tilt: 0.3, lift: 3.0, ..Camera::new(32, 32) }.shoot(&model))
}

/// A brilliant with eight sides.
pub fn gem() -> Picture {
    let cut = |p: Vec3| {
        let (x, z, above) = (p.x.abs(), p.z.abs(), p.y - 15.0);
        let girth = x.max(z).max((x + z) * 0.707) - 10.5;
        (0.8 * girth - 0.6 * above).max(0.75 * girth + 0.66 * above).max(above - 5.0)
    };
    let mut model = Model::default();
    model.add(Material::glowing(VENOM, 0.42), cut);
    grounded(&Camera { tilt: 0.3, lift: 1.0, ..Camera::new(24, 24) }.shoot(&model))
}

/// A breastplate.
pub fn armour() -> Picture {
    let steel = Material { gloss: 0.5, ..Material::shiny(STEEL, 0.05) };
    let mut model = Model::default();
    let chest =
        carved(ellipsoid(vec3(0.0, 22.0, 0.0), vec3(12.5, 11.5, 9.5)), ball(vec3(0.0, 33.5, 2.0), 6.2));
    model.add(steel, chest);
    model.add(Material::matte(LEATHER, -0.25), ball(vec3(0.0, 26.0, -1.0), 5.5));
    model.add(POLISHED, |p: Vec3| hoop(0.0, 5.6, 1.1)((p - vec3(0.0, 30.6, 1.5)).pitched(-0.45)));
    for (y, width) in [(12.5, 9.6), (7.0, 10.4), (3.5, 11.6)] {
        let lame = ellipsoid(vec3(0.0, y - 1.0, 0.0), vec3(width, 5.5, 0.8 * width));
        model.add(steel, move |p: Vec3| lame(p).max(y - 2.5 - p.y));
    }
    model.add(Material::matte(LEATHER, 0.15), ellipsoid(vec3(0.0, 9.8, 0.0), vec3(10.6, 1.9, 9.0)));
    model.add(POLISHED, slab(vec3(0.0, 9.8, 8.8), vec3(2.2, 1.9, 1.0)));
    let pauldron = ball(vec3(13.0, 25.5, 0.0), 6.2);
    model.add(steel, mirrored(move |p: Vec3| pauldron(p).max(24.0 - p.y)));
    model.add(POLISHED, mirrored(moved(vec3(13.0, 0.0, 0.0), hoop(24.0, 5.7, 0.9))));
    model.add(POLISHED, ring(vec3(0.0, 21.0, 9.4), 3.1, 1.0));
    model.add(Material::glowing(ARCANE, 0.4), ball(vec3(0.0, 21.0, 8.6), 2.6));
    grounded(&Camera { tilt: 0.12, lift: 1.0, ..Camera::new(42, 36) }.shoot(&model))
}

/// A small sun in a ring of golden rays, which turns and bobs.
pub fn sunstone() -> Picture {
    animation(8, |time| {
        let centre = vec3(0.0, 24.0 + 1.5 * sin(TAU * time), 0.0);
        let mut model = Model::default();
        model.add(Material::glowing(FIRE, 0.55 + 0.1 * cos(TAU * time)), ball(centre, 7.0));
        model.add(POLISHED, ring(centre, 9.6, 1.4));
        for ray in 0..12 {
            // Two rays go by in a loop, which brings each long one to the place of the next.
            let angle = TAU * (ray as f32 + 2.0 * time) / 12.0;
            let at = |out: f32| centre + vec3(sin(angle), cos(angle), 0.0) * out;
            let (material, length) =
                if ray % 2 == 0 { (POLISHED, 18.5) } else { (Material::glowing(FIRE, 0.3), 15.0) };
            model.chain(material, &[(at(11.0), 1.9), (at(length), 0.35)]);
        }
        Camera::new(40, 46).shoot(&model)
    })
}

pub fn heart() -> Picture {
    let mut model = Model::default();
    model.add(RUBY, mirrored(limb((vec3(3.1, 10.6, 0.0), 4.0), (vec3(0.0, 2.4, 0.0), 1.2))));
    Camera::new(16, 16).shoot(&model)
}
