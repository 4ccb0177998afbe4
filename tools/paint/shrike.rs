//! The one-eyed flyer: one body, posed for flapping, spitting and falling.

use crate::canvas::{Picture, grounded, sheet};
use crate::figure::FACINGS;
use crate::math::{TAU, Vec3, cos, mix, sin, vec3};
use crate::model::*;
use crate::palette::{BONE, CRIMSON, DUSK, HIDE, IRON, VENOM};
use crate::studio::Camera;

const SKIN: Material = Material { gloss: 0.2, ..Material::matte(DUSK, 0.02) };
const WEB: Material = Material::matte(HIDE, 0.0);
const CLAW: Material = Material::matte(BONE, 0.3);
const MAW: Material = Material::matte(CRIMSON, -0.3);

#[derive(Clone, Copy)]
struct Pose {
    height: f32,
    /// How far the body tips forward.
    pitch: f32,
    /// The angles above level of the inner and the outer wings.
    wings: [f32; 2],
    /// From 0 to 1: how wide the mouth is.
    gape: f32,
    /// The tone of the eye. At 0 it is dead.
    glare: f32,
}

const HOVERING: Pose = Pose { height: 27.0, pitch: 0.1, wings: [0.3, 0.0], gape: 0.3, glare: 0.5 };

/// A skin over a triangle, with a bite out of the edge that faces away from `hub`.
fn web(hub: Vec3, one: Vec3, other: Vec3) -> impl Shape {
    let (u, v) = (one - hub, other - hub);
    let normal = vec3(u.y * v.z - u.z * v.y, u.z * v.x - u.x * v.z, u.x * v.y - u.y * v.x).unit();
    let outward = |from: Vec3, to: Vec3, opposite: Vec3| {
        let (edge, away) = ((to - from).unit(), from - opposite);
        (from, (away - edge * away.dot(edge)).unit())
    };
    let edges = [outward(hub, one, other), outward(hub, other, one), outward(one, other, hub)];
    let span = (one - other).length();
    let bite = ball(one.mix(other, 0.5) + edges[2].1 * (0.56 * span), 0.74 * span);
    let skin = move |p: Vec3| {
        edges.iter().map(|&(on, out)| (p - on).dot(out)).fold((p - hub).dot(normal).abs() - 0.6, f32::max)
    };
    carved(skin, bite)
}

fn add_wings(model: &mut Model, [inner, outer]: [f32; 2]) {
    let along = |angle: f32, length: f32, z: f32| vec3(length * cos(angle), length * sin(angle), z);
    let shoulder = vec3(7.0, 3.0, -2.0);
    let wrist = shoulder + along(inner, 13.0, 3.0);
    let fingers = [(0.0, 19.0, -2.0), (-0.65, 18.0, -7.0), (-1.35, 15.5, -10.0)];
    let [first, second, third] = fingers.map(|(spread, length, z)| wrist + along(outer + spread, length, z));
    let hip = vec3(4.0, -7.0, -7.0);
    model.add(SKIN, mirrored(limb((shoulder, 2.6), (wrist, 1.7))));
    model.add(CLAW, mirrored(limb((wrist, 1.4), (wrist + vec3(-0.5, 4.5, 2.0), 0.3))));
    for (tip, next) in [(first, second), (second, third), (third, hip)] {
        model.add(SKIN, mirrored(limb((wrist, 1.4), (tip, 0.6))));
        model.add(WEB, mirrored(web(wrist, tip, next)));
    }
    model.add(WEB, mirrored(web(hip, wrist + vec3(0.0, 1.5, 0.0), shoulder + vec3(-3.0, 1.5, 0.0))));
}

fn body(pose: Pose) -> Model {
    let mut model = Model::default();
    let mouth = || ellipsoid(vec3(0.0, -5.0, 8.0), vec3(6.2, mix(1.2, 4.2, pose.gape), 5.0));
    model.add(SKIN, carved(ellipsoid(vec3(0.0, -0.5, 0.0), vec3(9.5, 10.0 + pose.gape, 9.5)), mouth()));
    model.add(MAW, ball(vec3(0.0, -3.5, 0.0), 6.0));
    let eye =
        if pose.glare > 0.0 { Material::glowing(VENOM, pose.glare) } else { Material::shiny(IRON, -0.2) };
    model.add(eye, ellipsoid(vec3(0.0, 2.6, 6.6), vec3(5.0, 3.8, 3.8)));
    model.add(Material::matte(IRON, -0.7), ellipsoid(vec3(0.0, 2.6, 9.8), vec3(1.0, 2.9, 1.1)));
    model.add(SKIN, mirrored(limb((vec3(0.0, 5.6, 9.0), 1.3), (vec3(6.2, 7.0, 6.0), 1.8))));
    model.add(CLAW, mirrored(limb((vec3(5.0, 8.0, 2.0), 2.0), (vec3(7.5, 13.0, 1.0), 1.2))));
    model.add(CLAW, mirrored(limb((vec3(7.5, 13.0, 1.0), 1.2), (vec3(6.0, 17.5, 2.5), 0.3))));
    let lip = mix(1.0, 3.8, pose.gape);
    for (x, z, side, length) in [(1.5, 8.6, 1.0, 2.2), (4.2, 7.2, 1.0, 3.6), (2.8, 6.6, -1.0, 2.2)] {
        let root = vec3(x, -5.0 + side * lip, z);
        model.add(CLAW, mirrored(limb((root, 1.0), (root + vec3(0.0, -side * length, 0.5), 0.35))));
    }
    if pose.gape > 0.9 {
        model.add(Material::glowing(VENOM, 0.7), ball(vec3(0.0, -5.0, 8.0), 2.8));
    }
    let sway = 4.0 * sin(pose.wings[0] * 1.5);
    let tail =
        [(0.0, -6.0, -5.0, 4.0), (0.3, -12.0, -11.0, 2.2), (1.0, -18.0, -12.0, 1.3), (0.6, -21.0, -8.0, 0.9)];
    let tail = tail.map(|(share, y, z, radius)| (vec3(share * sway, y, z), radius));
    model.chain(SKIN, &tail);
    model.chain(CLAW, &[(tail[3].0, 1.7), (tail[3].0 + vec3(0.0, -2.5, 5.0), 0.3)]);
    add_wings(&mut model, pose.wings);
    let mut posed = Model::default();
    posed.attach(Mount::new(vec3(0.0, pose.height, 0.0), |axis| axis.pitched(pose.pitch)), model);
    posed
}

fn view(facing: u32) -> Camera {
    Camera { turn: facing as f32 * TAU / FACINGS as f32, ..Camera::new(84, 56) }
}

pub fn flight() -> Picture {
    sheet(4, FACINGS, |frame, facing| {
        let phase = frame as f32 * TAU / 4.0;
        // The outer wing trails the inner, and the body rises as they fall.
        let wings = [0.3 + 0.65 * cos(phase), 0.15 + 0.6 * cos(phase - 0.9)];
        view(facing).shoot(&body(Pose { height: 27.0 - 1.5 * cos(phase), wings, ..HOVERING }))
    })
}

pub fn attack() -> Picture {
    let rear = Pose { height: 25.0, pitch: -0.25, wings: [0.95, 0.85], gape: 0.7, glare: 0.8 };
    let spit = Pose { height: 28.0, pitch: 0.0, wings: [0.1, -0.35], gape: 1.0, glare: 0.65 };
    sheet(2, FACINGS, |frame, facing| view(facing).shoot(&body([rear, spit][frame as usize])))
}

pub fn death() -> Picture {
    /// Per frame: height, pitch, the two angles of the wings, and glare.
    const FALL: [[f32; 5]; 6] = [
        [26.0, -0.45, 0.7, -0.2, 0.9],
        [24.0, -0.7, 1.0, 0.8, 0.5],
        [19.0, -0.9, 1.1, 0.3, 0.25],
        [13.0, -1.1, 0.7, -0.2, 0.1],
        [9.0, -1.45, 0.3, -0.1, 0.0],
        [7.5, -1.75, 0.1, 0.4, 0.0],
    ];
    sheet(6, 1, |frame, _| {
        let [height, pitch, inner, outer, glare] = FALL[frame as usize];
        let progress = frame as f32 / 5.0;
        let mut model = body(Pose { height, pitch, wings: [inner, outer], gape: 0.8, glare }).above_ground();
        if frame >= 4 {
            model.add(
                Material::shiny(VENOM, -0.3),
                ellipsoid(vec3(0.0, 0.0, 2.0), vec3(15.0, 1.2, 16.0) * progress),
            );
        }
        let picture = Camera { turn: 0.4 * progress, tilt: 0.4 * progress, lift: 12.0 * progress, ..view(0) }
            .shoot(&model);
        if frame >= 3 { grounded(&picture) } else { picture }
    })
}
