//! The powder keg: whole, bursting and burnt out.

use crate::canvas::{Picture, grounded, layered, sheet};
use crate::effects::flame;
use crate::math::{TAU, Vec3, atan2, hypot, repeat, smoothstep, vec3};
use crate::model::*;
use crate::noise::hash;
use crate::palette::{BASALT, BONE, CRIMSON, FIRE, GOLD, IRON};
use crate::studio::Camera;

const STAVES: i32 = 12;
const HOOP: Material = Material::shiny(IRON, -0.1);
const SOOT: Material = Material::matte(BASALT, -0.28);
const SIZE: (u32, u32) = (56, 56);

fn girth(y: f32) -> f32 {
    17.5 - (y - 20.0) * (y - 20.0) * 0.009
}

/// A stave that has been pushed `out` from its place, and ends at `top`.
fn stave(number: i32, out: f32, top: f32) -> impl Shape {
    let heading = vec3(0.0, 0.0, 1.0).yawed(number as f32 * TAU / STAVES as f32);
    move |p: Vec3| {
        let (ahead, aside) = (p.dot(heading), p.x * heading.z - p.z * heading.x);
        let plank = slab(vec3(0.0, 20.0, -1.0), vec3(girth(p.y) * 0.245, 20.0, 1.2));
        let jag = 1.2 * repeat(aside + number as f32, 5.0).abs();
        (0.8 * plank(vec3(aside, p.y, ahead - girth(p.y) - out * p.y / 20.0))).max(0.6 * (p.y - top + jag))
    }
}

/// `swell` is how far the fire inside has pushed the staves apart.
fn cask(swell: f32) -> Model {
    let mut model = Model::default();
    for number in 0..STAVES {
        model.add(Material::matte(CRIMSON, 0.05 * hash(number, 0, 811) - 0.03), stave(number, swell, 50.0));
    }
    let filling = if swell > 0.0 { Material::glowing(FIRE, 0.7) } else { SOOT };
    model.add(filling, move |p: Vec3| (hypot(p.x, p.z) - girth(p.y) + 1.5).max((p.y - 20.0).abs() - 19.0));
    for y in [3.0, 8.5, 31.5, 37.0] {
        let radius = girth(y) + swell * y / 20.0;
        model.add(HOOP, move |p: Vec3| ((hypot(p.x, p.z) - radius).abs() - 0.9).max((p.y - y).abs() - 1.4));
    }
    // A skull is painted on its belly.
    let front = girth(20.0) + swell + 0.2;
    let paint = move |p: Vec3| 0.8 * ((hypot(p.x, p.z) - front).abs() - 0.7).max(-p.z);
    let skull = |p: Vec3| {
        let (x, y) = (atan2(p.x, p.z).abs() * 17.0, p.y);
        let bone = (hypot(x, y - 22.0) - 6.2).min((x - 3.6).max((y - 15.5).abs() - 3.0));
        let holes = (hypot(x - 2.7, y - 21.2) - 1.9).min(hypot(x, y - 17.6) - 0.9);
        bone.max(-holes).max(-((x - 1.5).abs() - 0.5).max(y - 14.8))
    };
    model.add(Material::matte(BONE, 0.35), move |p: Vec3| paint(p).max(0.7 * skull(p)));
    model.add(Material::shiny(GOLD, 0.0), drum(vec3(0.0, 39.0, 0.0), 3.2, 3.0));
    let fuse = [vec3(0.0, 41.0, 0.0), vec3(1.0, 46.0, 0.0), vec3(4.5, 48.5, 0.0), vec3(8.0, 47.0, 0.0)];
    model.chain(Material::matte(BONE, 0.0), &fuse.map(|joint| (joint, 0.9)));
    model
}

fn wreck() -> Model {
    let mut model = Model::default();
    for number in 0..STAVES {
        let top = 10.0 + 5.0 * hash(number, 1, 812) + if (4..9).contains(&number) { 4.0 } else { 0.0 };
        let wood = if number % 3 == 0 { Material::matte(CRIMSON, -0.28) } else { SOOT };
        model.add(wood, stave(number, 7.0 + 3.0 * hash(number, 2, 813), top));
    }
    model.add(HOOP, hoop(3.0, 16.2, 1.2));
    model.add(Material::glowing(FIRE, 0.1), ellipsoid(vec3(0.0, 2.0, 0.0), vec3(13.0, 4.0, 13.0)));
    model
}

fn shoot(model: &Model) -> Picture {
    grounded(&Camera { tilt: 0.2, lift: 4.0, ..Camera::new(SIZE.0, SIZE.1) }.shoot(model))
}

pub fn whole() -> Picture {
    shoot(&cask(0.0))
}

pub fn death() -> Picture {
    sheet(6, 1, |frame, _| {
        let fire = smoothstep(5.5, 1.5, frame as f32);
        match frame {
            0 | 1 => shoot(&cask(1.5 + 2.5 * frame as f32)),
            5 => shoot(&wreck()),
            _ => layered(
                shoot(&wreck()),
                &flame(SIZE, (28.0, 44.0), 9.0 + 9.0 * fire, 44.0 * fire + 6.0, fire),
            ),
        }
    })
}
