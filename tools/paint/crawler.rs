//! The six-legged biter: one body, posed for scuttling, biting and dying.

use crate::canvas::{Picture, grounded, sheet};
use crate::figure::{FACINGS, SIDES, camera, joint};
use crate::math::{PI, TAU, Vec3, cos, sin, vec3};
use crate::model::{Material, Model, Mount, ball, ellipsoid, limb, mirrored};
use crate::palette::{BONE, CRIMSON, FIRE, JADE, MOSS, VENOM};
use crate::studio::Camera;

const SIDE: u32 = 52;

const SHELL: Material = Material::shiny(JADE, -0.04);
const SKIN: Material = Material { gloss: 0.2, ..Material::matte(MOSS, 0.12) };
const FANG: Material = Material::matte(BONE, 0.3);
const MAW: Material = Material::matte(CRIMSON, -0.15);

#[derive(Clone, Copy)]
struct Pose {
    waist: Vec3,
    /// How far the body tips forward.
    pitch: f32,
    /// How far it has rolled on to its back.
    roll: f32,
    /// The angle between the jaws.
    gape: f32,
    /// The place in the stride, as an angle.
    phase: f32,
    /// From 0 to 1: how far the front legs are raised.
    threat: f32,
    /// From 0 to 1: how far the legs have curled up in death.
    curl: f32,
}

const STANDING: Pose = Pose {
    waist: vec3(0.0, 15.0, 0.0),
    pitch: 0.0,
    roll: 0.0,
    gape: 0.5,
    phase: 0.0,
    threat: 0.0,
    curl: 0.0,
};

/// Half a mouth, hinged at the origin. `up` is 1 for the skull and -1 for the jaw.
fn jaw(up: f32) -> Model {
    let mut model = Model::default();
    let dome = ellipsoid(vec3(0.0, 0.0, 5.5), vec3(8.3 + 0.7 * up, 6.0 + 2.0 * up, 9.0));
    model.add(SKIN, move |p: Vec3| dome(p).max(-up * p.y));
    model.add(MAW, ellipsoid(vec3(0.0, 0.0, 5.0), vec3(6.6, 1.2, 7.6)));
    let teeth: &[_] =
        if up > 0.0 { &[(2.3, 13.2, 4.6), (6.6, 9.8, 3.4)] } else { &[(4.6, 11.6, 3.4), (6.6, 6.5, 2.2)] };
    for &(x, z, length) in teeth {
        model.add(FANG, mirrored(limb((vec3(x, 0.0, z), 1.2), (vec3(x, -up * length, z + 0.4), 0.45))));
    }
    model
}

fn skull(is_alive: bool) -> Model {
    let mut model = jaw(1.0);
    let eye = if is_alive { Material::glowing(FIRE, 0.6) } else { SHELL };
    model.add(eye, mirrored(limb((vec3(2.8, 3.6, 12.0), 1.3), (vec3(5.2, 4.8, 9.8), 1.7))));
    model.add(SHELL, mirrored(limb((vec3(1.0, 5.2, 12.0), 0.9), (vec3(6.0, 7.4, 8.5), 1.3))));
    model.add(SHELL, mirrored(limb((vec3(6.0, 7.0, 8.0), 1.5), (vec3(9.0, 11.5, 3.0), 0.4))));
    model
}

fn abdomen() -> Model {
    let mut model = Model::default();
    model.add(SKIN, ellipsoid(vec3(0.0, 0.0, -4.0), vec3(6.5, 5.5, 11.0)));
    for (y, z, radius) in [(4.0, -2.0, 7.5), (7.5, -8.0, 8.8), (7.0, -13.5, 6.8)] {
        model.add(SHELL, ellipsoid(vec3(0.0, y, z), vec3(radius * 1.1, radius, radius * 0.7)));
        let top = vec3(0.0, y + radius - 1.0, z);
        model.chain(FANG, &[(top, 1.7), (top + vec3(0.0, 6.0, -3.0), 0.4)]);
        model.add(Material::glowing(VENOM, 0.45), mirrored(ball(vec3(radius * 0.9, y + 3.0, z), 1.6)));
    }
    model
}

/// Tips the top towards +x.
fn rolled(v: Vec3, angle: f32) -> Vec3 {
    vec3(v.x * cos(angle) + v.y * sin(angle), v.y * cos(angle) - v.x * sin(angle), v.z)
}

fn body(pose: Pose) -> Model {
    let mount = |origin, pitch: f32| Mount::new(origin, |axis| rolled(axis.pitched(pitch), pose.roll));
    let trunk = mount(pose.waist, pose.pitch);
    let hinge = trunk.at(0.0, 0.5, 5.0);
    let mut model = Model::default();
    model.attach(trunk, abdomen());
    // The head stays nearly level, with its eyes on the prey.
    model.attach(mount(hinge, 0.3 * pose.pitch - 0.45 * pose.gape), skull(pose.curl < 0.6));
    model.attach(mount(hinge, 0.3 * pose.pitch + 0.55 * pose.gape), jaw(-1.0));
    for side in SIDES {
        for (row, beat) in [(1.0, 0.0), (0.0, PI), (-1.0, 0.0)] {
            // Two tripods take turns, as an insect's do.
            let phase = pose.phase + beat + side * PI / 2.0;
            let (x, z) = (side * (19.5 - 4.5 * row * row), 12.0 * row - 1.0);
            let planted =
                vec3(x, 0.8 + 5.0 * cos(phase).max(0.0) * (1.0 - pose.threat), z + 3.5 * sin(phase));
            let raised = planted.mix(vec3(side * 18.0, 29.0, 14.0), pose.threat * f32::from(row > 0.0));
            let foot = raised.mix(trunk.at(side * 6.0, -17.0, 8.0 * row - 2.0), pose.curl);
            let hip = trunk.at(side * 5.5, -1.0, 4.0 * row - 2.0);
            let bend = rolled(vec3(side * 0.6, 1.0 - pose.curl, 0.3 * row), pose.roll);
            let knee = joint(hip, foot, 13.5 - 3.0 * pose.curl, bend);
            model.chain(SKIN, &[(hip, 2.0), (knee, 1.4)]);
            model.chain(SHELL, &[(knee, 2.1), (knee.mix(foot, 0.7), 1.2)]);
            model.chain(FANG, &[(knee.mix(foot, 0.7), 1.1), (foot, 0.5)]);
        }
    }
    model
}

/// It is low, so it is seen from a little above.
fn view(facing: u32) -> Camera {
    Camera { tilt: 0.16, lift: 2.0, ..camera(SIDE, facing) }
}

pub fn walk() -> Picture {
    sheet(4, FACINGS, |frame, facing| {
        let phase = frame as f32 * TAU / 4.0;
        let waist = STANDING.waist + vec3(0.7 * cos(phase), 0.6 * cos(2.0 * phase), 0.0);
        view(facing).shoot(&body(Pose { waist, gape: 0.6 + 0.12 * sin(phase), phase, ..STANDING }))
    })
}

pub fn attack() -> Picture {
    let rear = Pose { waist: vec3(0.0, 21.0, -1.0), pitch: -0.55, gape: 1.25, threat: 1.0, ..STANDING };
    let snap = Pose { waist: vec3(0.0, 16.0, 2.0), pitch: 0.3, gape: 0.38, threat: 0.3, ..STANDING };
    sheet(2, FACINGS, |frame, facing| view(facing).shoot(&body([rear, snap][frame as usize])))
}

pub fn death() -> Picture {
    /// Per frame: waist height, pitch, roll, gape and curl.
    const FALL: [[f32; 5]; 6] = [
        [18.0, -0.4, 0.25, 1.1, 0.0],
        [22.0, -0.6, 0.6, 1.3, 0.3],
        [21.0, -0.4, 1.3, 1.0, 0.55],
        [16.0, -0.3, 2.0, 0.9, 0.75],
        [13.0, -0.3, 2.6, 0.8, 0.85],
        [10.0, -0.35, 2.9, 0.6, 1.0],
    ];
    sheet(6, 1, |frame, _| {
        let [height, pitch, roll, gape, curl] = FALL[frame as usize];
        let progress = frame as f32 / 5.0;
        let waist = vec3(0.0, height, 0.0);
        let mut model = body(Pose { waist, pitch, roll, gape, curl, threat: 0.6, ..STANDING });
        if frame >= 3 {
            let pool = vec3(17.0 * progress, 1.2, 20.0 * progress);
            model.add(Material::shiny(VENOM, -0.3), ellipsoid(vec3(0.0, 0.0, 0.0), pool));
        }
        grounded(
            &Camera { turn: progress, tilt: 0.16 + 0.14 * progress, lift: 2.0 + 6.0 * progress, ..view(0) }
                .shoot(&model),
        )
    })
}
