//! Scenery sprites.

use crate::canvas::{Picture, animation, grounded, layered};
use crate::effects::flame;
use crate::math::{PI, TAU, Vec3, atan2, cos, hypot, sin, smoothstep, vec3};
use crate::model::*;
use crate::noise::{hash, solid};
use crate::palette::*;
use crate::studio::Camera;

const WROUGHT: Material = Material::shiny(IRON, -0.04);
const BRASS: Material = Material::shiny(GOLD, -0.06);
const VOID: Material = Material::matte(BASALT, -0.5);

pub fn brazier() -> Picture {
    let mut model = Model::default();
    model.add(WROUGHT, |p: Vec3| ball(vec3(0.0, 39.0, 0.0), 12.5)(p).max(p.y - 35.0));
    model.add(BRASS, hoop(35.0, 12.0, 1.4));
    model.add(BRASS, ellipsoid(vec3(0.0, 18.0, 0.0), vec3(4.0, 2.2, 4.0)));
    model.chain(WROUGHT, &[(vec3(0.0, 28.0, 0.0), 2.6), (vec3(0.0, 9.0, 0.0), 1.6)]);
    for third in 0..3 {
        let at = |out, up| vec3(0.0, up, out).yawed(third as f32 * TAU / 3.0);
        model.chain(
            WROUGHT,
            &[(at(1.0, 14.0), 1.5), (at(8.0, 9.0), 1.5), (at(10.0, 2.0), 1.3), (at(13.0, 1.0), 1.4)],
        );
    }
    for sixth in 0..6 {
        let at = |out, up| vec3(out, up, 0.0).yawed(sixth as f32 * TAU / 6.0);
        model.chain(WROUGHT, &[(at(9.0, 30.0), 1.2), (at(13.0, 36.0), 1.3), (at(14.0, 41.0), 0.5)]);
    }
    let stand = Camera::new(32, 64).shoot(&model);
    animation(4, |time| layered(flame((32, 64), (16.0, 29.0), 11.0, 29.0, time), &stand))
}

pub fn lamp() -> Picture {
    let mut model = Model::default();
    for link in 0..3 {
        let y = 31.0 + link as f32 * 7.0;
        model.add(WROUGHT, ring(vec3(0.0, y, 0.0), 2.2, 0.8));
        model.chain(WROUGHT, &[(vec3(0.0, y + 2.0, 1.0), 0.9), (vec3(0.0, y + 5.0, 1.0), 0.9)]);
    }
    model.add(BRASS, |p: Vec3| ((hypot(p.x, p.z) + (p.y - 30.0) * 1.2) * 0.6).max(21.5 - p.y));
    model.add(Material::glowing(FIRE, 0.62), ellipsoid(vec3(0.0, 14.0, 0.0), vec3(7.0, 11.0, 6.0)));
    model.add(BRASS, ellipsoid(vec3(0.0, 5.0, 0.0), vec3(7.5, 2.2, 7.5)));
    model.add(BRASS, ball(vec3(0.0, 2.0, 0.0), 1.7));
    for sixth in 0..6 {
        let at = |out, up| vec3(out, up, 0.0).yawed(sixth as f32 * TAU / 6.0);
        model.chain(WROUGHT, &[(at(6.2, 6.0), 0.8), (at(8.4, 21.0), 0.8)]);
    }
    Camera::new(24, 48).shoot(&model)
}

pub fn barrel() -> Picture {
    const STAVES: i32 = 14;
    let girth = |y: f32| 18.0 - (y - 21.0) * (y - 21.0) * 0.009;
    let mut model = Model::default();
    for stave in 0..STAVES {
        let wood = Material::matte(WOOD, 0.06 * hash(stave, 0, 401));
        let heading = vec3(0.0, 0.0, 1.0).yawed(stave as f32 * TAU / STAVES as f32);
        model.add(wood, move |p: Vec3| {
            let (out, aside) = (p.dot(heading), p.x * heading.z - p.z * heading.x);
            let plank = slab(vec3(0.0, 21.0, -1.0), vec3(girth(p.y) * 0.195, 21.0, 1.2));
            plank(vec3(aside, p.y, out - girth(p.y)))
        });
    }
    model.add(Material::matte(WOOD, -0.2), move |p: Vec3| {
        (hypot(p.x, p.z) - girth(p.y) + 1.5).max((p.y - 21.0).abs() - 20.0)
    });
    for height in [4.0, 14.0, 28.0, 38.0] {
        model.add(WROUGHT, move |p: Vec3| {
            (hypot(p.x, p.z) - girth(p.y) - 0.9).max((p.y - height).abs() - 1.5)
        });
        model.add(BRASS, ball(vec3(0.0, height, girth(height) + 0.6).yawed(0.3), 1.1));
    }
    grounded(&Camera { tilt: 0.15, lift: 2.5, ..Camera::new(40, 48) }.shoot(&model))
}

const GNARLED: Material = Material { grain: 0.16, ..Material::matte(BARK, 0.0) };

/// Grows a crooked bough, leaning `lean` from upright, and then its forks.
fn bough(model: &mut Model, from: Vec3, lean: f32, radius: f32, seed: i32) {
    let length = 3.0 + radius * 1.5;
    let step = |lean: f32| vec3(sin(lean), cos(lean), 0.3 * hash(seed, 1, 411)) * length;
    let kink = 0.5 * hash(seed, 2, 411);
    let elbow = from + step(lean + kink);
    let end = elbow + step(lean - kink);
    model.chain(GNARLED, &[(from, radius), (elbow, radius * 0.8), (end, (radius * 0.66).max(0.55))]);
    if radius > 1.0 {
        bough(model, end, lean * 0.7 - 0.6, radius * (0.62 + 0.08 * hash(seed, 3, 411)), seed * 2);
        bough(model, end, lean * 0.7 + 0.6, radius * (0.62 + 0.08 * hash(seed, 4, 411)), seed * 2 + 1);
    }
}

pub fn tree() -> Picture {
    let spine = [
        (vec3(0.0, 0.0, 0.0), 10.5),
        (vec3(-4.0, 22.0, 0.0), 8.0),
        (vec3(3.0, 42.0, 0.0), 7.5),
        (vec3(-1.0, 62.0, 0.0), 5.6),
    ];
    let mut model = Model::default();
    for pair in spine.windows(2) {
        let trunk = limb(pair[0], pair[1]);
        let furrowed =
            move |p: Vec3| trunk(p) + 1.2 * solid(vec3(p.x * 0.45 + p.y * 0.12, p.y * 0.05, p.z * 0.3), 1);
        model.add(GNARLED, carved(furrowed, ellipsoid(vec3(0.5, 35.0, 7.0), vec3(3.2, 6.0, 6.0))));
    }
    model.add(VOID, ellipsoid(vec3(0.5, 35.0, 1.5), vec3(3.2, 6.0, 2.0)));
    for (x, z) in [(-27.0, 2.0), (24.0, 0.0), (-12.0, 16.0), (11.0, 17.0)] {
        let knee = vec3(x * 0.5, 4.5, z * 0.6);
        model.chain(GNARLED, &[(vec3(-2.0, 16.0, 0.0), 5.5), (knee, 3.8), (vec3(x, 0.0, z), 1.4)]);
    }
    bough(&mut model, spine[3].0, -0.15, 5.2, 1);
    bough(&mut model, vec3(4.0, 48.0, 0.0), 0.8, 3.7, 37);
    bough(&mut model, vec3(-1.0, 50.0, 0.0), -1.05, 3.4, 59);
    Camera::new(96, 128).shoot(&model)
}

pub fn statue() -> Picture {
    let (granite, pale) = (Material::matte(PAVING, -0.03), Material::matte(STONE, 0.04));
    let mut model = Model::default();
    for (y, half_width, half_height) in [(2.5, 18.0, 2.5), (10.0, 14.5, 6.0), (17.5, 17.0, 2.0)] {
        let course = slab(vec3(0.0, y, 0.0), vec3(half_width, half_height, half_width * 0.8));
        model.add(granite, carved(course, slab(vec3(0.0, 10.0, 12.0), vec3(10.0, 2.5, 1.6))));
    }
    model.add(pale, |p: Vec3| {
        let pleats = sin(atan2(p.x, p.z) * 11.0 + p.y * 0.07) * smoothstep(75.0, 30.0, p.y);
        let robe = hypot(p.x, p.z * 1.3) - 14.0 + (p.y - 19.0) * 0.11 + 1.1 * pleats;
        (robe * 0.7).max((p.y - 46.0).abs() - 27.0)
    });
    model.add(pale, ellipsoid(vec3(0.0, 71.0, 0.0), vec3(13.5, 7.0, 8.5)));
    let hood = limb((vec3(0.0, 82.0, 1.5), 8.0), (vec3(0.0, 92.0, -1.0), 2.6));
    model.add(pale, carved(hood, ellipsoid(vec3(0.0, 81.5, 8.0), vec3(4.8, 6.5, 7.0))));
    model.add(VOID, ellipsoid(vec3(0.0, 81.5, 2.5), vec3(5.0, 6.5, 2.5)));
    model.add(Material::glowing(FIRE, 0.45), mirrored(ball(vec3(2.0, 82.5, 5.0), 0.9)));
    let elbow = (vec3(13.0, 58.0, 3.0), 4.4);
    model.add(pale, mirrored(limb((vec3(10.5, 70.0, 0.0), 4.2), elbow)));
    model.add(pale, mirrored(limb(elbow, (vec3(5.0, 59.0, 10.0), 3.4))));
    model.add(pale, mirrored(limb((vec3(10.0, 56.0, 6.0), 4.2), (vec3(10.0, 42.0, 7.0), 1.4))));
    model.add(pale, mirrored(ball(vec3(1.6, 60.0, 13.0), 2.5)));
    model.add(BRASS, ball(vec3(0.0, 65.0, 13.0), 2.0));
    model.add(BRASS, slab(vec3(0.0, 54.5, 14.0), vec3(7.5, 1.3, 1.5)));
    model.add(Material::shiny(STEEL, 0.1), |p: Vec3| {
        let blade = p.x.abs() * 0.6 + (p.z - 13.5).abs() * 0.8 - ((p.y - 18.0) * 0.25).min(1.6);
        blade.max(p.y - 55.0)
    });
    Camera::new(48, 96).shoot(&model)
}

pub fn bones() -> Picture {
    let bone = Material::matte(BONE, 0.1);
    let mut model = Model::default();
    let skull = vec3(-13.0, 8.5, 6.0);
    model.add(bone, ball(skull, 6.4));
    model.add(bone, move |p: Vec3| {
        slab(skull + vec3(0.0, -5.5, 2.5), vec3(3.8, 3.0, 3.0))(p) + 0.4 * cos(p.x * PI - 1.5)
    });
    for (x, y, radius) in [(-2.4, -0.8, 2.1), (2.6, -0.8, 2.1), (0.0, -3.6, 1.1)] {
        model.add(VOID, ball(skull + vec3(x, y, 5.0), radius));
    }
    for rib in 0..4 {
        let (x, rise) = (rib as f32 * 4.6 - 1.0, 15.0 - rib as f32 * 1.8);
        let arch = [
            (vec3(x, 1.5, -6.0), 1.0),
            (vec3(x + 2.5, rise * 0.45, -6.0), 1.0),
            (vec3(x + 2.0, rise * 0.8, -6.0), 0.9),
            (vec3(x - 0.5, rise, -6.0), 0.6),
        ];
        model.chain(bone, &arch);
        model.add(bone, ball(vec3(x, 1.8, -5.0), 2.0));
    }
    let thigh = [vec3(10.0, 2.0, 12.0), vec3(20.5, 4.5, 12.0)];
    model.chain(bone, &thigh.map(|end| (end, 1.1)));
    for end in thigh {
        model.chain(bone, &[(end - vec3(0.0, 0.9, 0.0), 1.5), (end + vec3(0.0, 1.0, 0.0), 1.5)]);
    }
    Camera::new(48, 20).shoot(&model)
}
