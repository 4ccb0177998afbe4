//! The horned demon: one body, posed for walking, attacking and dying.

use crate::canvas::{Picture, grounded, layered, sheet};
use crate::effects::flame;
use crate::figure::{FACINGS, SIDES, camera, joint};
use crate::math::{TAU, Vec3, cos, sin, vec3};
use crate::model::{Material, Model, ball, ellipsoid};
use crate::palette::{BONE, CRIMSON, FIRE, HIDE, PELT};
use crate::studio::Camera;

const SIDE: u32 = 64;

const SKIN: Material = Material { gloss: 0.14, ..Material::matte(HIDE, 0.0) };
const BELLY: Material = Material::matte(HIDE, 0.1);
const FUR: Material = Material { grain: 0.25, ..Material::matte(PELT, 0.0) };
const HORN: Material = Material::matte(BONE, 0.12);
const MAW: Material = Material::matte(CRIMSON, -0.45);

/// Where the ends of the body are. Pairs follow the order of `SIDES`.
#[derive(Clone, Copy)]
struct Pose {
    hips: Vec3,
    /// How far the trunk tips forward.
    lean: f32,
    /// How far the shoulders turn.
    twist: f32,
    /// How far the head tips forward.
    nod: f32,
    hands: [Vec3; 2],
    feet: [Vec3; 2],
    alive: bool,
}

const STANDING: Pose = Pose {
    hips: vec3(0.0, 25.0, -2.0),
    lean: 0.28,
    twist: 0.0,
    nod: 0.05,
    hands: [vec3(-17.0, 25.0, 7.0), vec3(17.0, 25.0, 7.0)],
    feet: [vec3(-7.5, 2.0, 0.0), vec3(7.5, 2.0, 0.0)],
    alive: true,
};

impl Pose {
    /// Places a point given relative to the hips of an upright trunk.
    fn trunk(self, x: f32, y: f32, z: f32) -> Vec3 {
        self.hips + vec3(x, y, z).yawed(self.twist).pitched(self.lean)
    }

    /// Places a point given relative to the centre of the skull.
    fn head(self, x: f32, y: f32, z: f32) -> Vec3 {
        self.trunk(0.0, 23.5, 2.0) + (vec3(x, y, z) * 1.08).pitched(self.nod)
    }
}

fn add_trunk(model: &mut Model, pose: Pose) {
    let at = |x, y, z| pose.trunk(x, y, z);
    model.chain(
        SKIN,
        &[(at(0.0, 2.0, 0.0), 4.4), (at(0.0, 14.0, -1.0), 6.6), (pose.head(0.0, -1.0, -1.0), 3.4)],
    );
    model.add(FUR, ball(at(0.0, -1.0, 0.0), 5.4));
    for side in SIDES {
        model.chain(SKIN, &[(at(side * 2.0, 6.0, -1.0), 2.8), (at(side * 6.0, 14.5, -2.0), 4.4)]);
        model.chain(BELLY, &[(at(side * 3.4, 13.6, 3.6), 3.6), (at(side * 7.0, 15.5, 2.0), 3.0)]);
        for y in [4.5, 8.0] {
            model.add(BELLY, ball(at(side * 1.8, y, 3.3), 2.1));
        }
    }
    for y in [6.0, 11.0, 16.0] {
        model.chain(HORN, &[(at(0.0, y, -3.5 - y * 0.2), 1.6), (at(0.0, y + 3.0, -7.5 - y * 0.3), 0.4)]);
    }
    let tail = |wag: f32, y: f32, z: f32| {
        let point = pose.hips + vec3(wag * (0.5 + pose.twist * 4.0), y, z);
        vec3(point.x, point.y.max(1.5), point.z)
    };
    let barb = tail(9.0, 1.0, -19.0);
    model.chain(
        SKIN,
        &[
            (tail(0.0, 0.0, -4.0), 2.2),
            (tail(3.0, -3.0, -11.0), 1.6),
            (tail(7.0, -3.0, -16.0), 1.2),
            (barb, 0.9),
        ],
    );
    model.chain(HORN, &[(barb, 1.7), (tail(10.0, 6.0, -20.0), 0.3)]);
}

fn add_head(model: &mut Model, pose: Pose) {
    let at = |x, y, z| pose.head(x, y, z);
    let eye = if pose.alive { Material::glowing(FIRE, 0.64) } else { MAW };
    model.chain(SKIN, &[(at(0.0, 0.5, 0.0), 5.6), (at(0.0, -6.4, 3.2), 2.6)]);
    model.chain(BELLY, &[(at(0.0, 0.5, 5.0), 0.9), (at(0.0, -1.4, 5.6), 1.1)]);
    model.chain(MAW, &[(at(-1.6, -4.2, 4.4), 1.7), (at(1.6, -4.2, 4.4), 1.7)]);
    for side in SIDES {
        let at = |x: f32, y, z| at(side * x, y, z);
        model.chain(eye, &[(at(1.9, -0.1, 5.1), 0.85), (at(3.1, 0.6, 4.4), 0.85)]);
        model.chain(MAW, &[(at(1.2, 1.0, 5.0), 0.8), (at(4.2, 2.4, 3.6), 0.9)]);
        model.chain(HORN, &[(at(1.6, -3.0, 5.9), 0.75), (at(1.5, -5.0, 6.2), 0.45)]);
        model.chain(SKIN, &[(at(4.5, -0.5, 0.0), 1.6), (at(8.8, 1.2, -2.0), 0.4)]);
        let horn = [
            (at(3.2, 3.6, 0.5), 2.2),
            (at(7.4, 5.8, -0.5), 1.9),
            (at(9.0, 9.0, 0.5), 1.3),
            (at(7.2, 12.2, 3.5), 0.4),
        ];
        model.chain(HORN, &horn);
    }
}

fn add_arm(model: &mut Model, pose: Pose, side: f32, hand: Vec3) {
    let shoulder = pose.trunk(side * 10.0, 16.5, 0.0);
    let elbow = joint(shoulder, hand, 10.5, vec3(side * 0.8, -0.2, -0.8));
    model.add(SKIN, ball(shoulder, 4.2));
    model.chain(
        SKIN,
        &[
            (shoulder, 2.6),
            (shoulder.mix(elbow, 0.55), 3.3),
            (elbow, 2.2),
            (elbow.mix(hand, 0.35), 2.9),
            (hand, 1.7),
        ],
    );
    model.chain(
        HORN,
        &[(pose.trunk(side * 11.5, 19.0, 0.0), 1.5), (pose.trunk(side * 15.5, 24.0, -1.5), 0.4)],
    );
    let reach = (hand - elbow).unit();
    model.add(SKIN, ball(hand + reach, 2.5));
    for finger in [-1.0, 0.0, 1.0] {
        let knuckle = hand + reach * 3.5 + vec3(finger * 2.7, 0.0, 1.0 - finger * side * 1.5);
        model.chain(HORN, &[(knuckle, 0.85), (knuckle + reach * 3.2 + vec3(finger * 0.4, -0.5, 0.5), 0.4)]);
    }
}

/// A goat's leg: the knee points forward and the hock back.
fn add_leg(model: &mut Model, pose: Pose, side: f32, foot: Vec3) {
    let (hip, hock) = (pose.trunk(side * 3.8, -1.0, 0.0), foot + vec3(0.0, 6.0, -3.5));
    let knee = joint(hip, hock, 10.5, vec3(side * 0.5, 0.3, 1.0));
    model.chain(FUR, &[(hip, 4.6), (knee, 3.3)]);
    model.chain(FUR, &[(knee, 3.2), (hock, 2.1), (foot, 2.0)]);
    for tuft in [hip.mix(knee, 0.2), hip.mix(knee, 0.7), knee.mix(hock, 0.5)] {
        model.chain(FUR, &[(tuft, 2.6), (tuft + vec3(side * 5.0, -4.5, -3.5), 0.4)]);
    }
    for toe in SIDES {
        model.chain(
            HORN,
            &[(foot + vec3(toe * 1.2, -0.3, 1.0), 1.5), (foot + vec3(toe * 2.4, -1.3, 5.0), 0.5)],
        );
    }
}

fn body(pose: Pose) -> Model {
    let mut model = Model::default();
    add_trunk(&mut model, pose);
    add_head(&mut model, pose);
    for (index, side) in SIDES.into_iter().enumerate() {
        add_arm(&mut model, pose, side, pose.hands[index]);
        add_leg(&mut model, pose, side, pose.feet[index]);
    }
    model
}

pub fn walk() -> Picture {
    sheet(4, FACINGS, |frame, facing| {
        let phase = frame as f32 * TAU / 4.0;
        let (stride, lift) = (cos(phase), -sin(phase));
        let pose = Pose {
            hips: STANDING.hips + vec3(-lift, 1.5 * lift.abs() - 0.5, 0.0),
            twist: 0.2 * stride,
            hands: SIDES.map(|side| vec3(side * 17.0, 27.0 - side * stride * 2.5, 6.0 - side * stride * 7.0)),
            feet: SIDES.map(|side| vec3(side * 7.0, 2.0 + 5.0 * (side * lift).max(0.0), side * stride * 8.0)),
            ..STANDING
        };
        camera(SIDE, facing).shoot(&body(pose))
    })
}

pub fn attack() -> Picture {
    let feet = [vec3(-9.0, 2.0, -6.0), vec3(9.0, 2.0, 6.0)];
    let hands = [vec3(-19.0, 48.0, -5.0), vec3(15.0, 33.0, 13.0)];
    let wind_up = Pose { lean: 0.0, twist: -0.45, nod: -0.1, hands, feet, ..STANDING };
    let hands = [vec3(-12.0, 28.0, 21.0), vec3(19.0, 28.0, -6.0)];
    let throw = Pose { hips: vec3(0.0, 23.0, -1.0), lean: 0.55, twist: 0.45, hands, ..wind_up };
    sheet(2, FACINGS, |frame, facing| {
        let camera = camera(SIDE, facing);
        if frame == 1 {
            return camera.shoot(&body(throw));
        }
        let figure = camera.shoot(&body(wind_up));
        let palm = camera.project(wind_up.hands[0] + vec3(0.0, 3.0, 0.0));
        let fire = flame((SIDE, SIDE), (palm.x, palm.y), 6.0, 14.0, 0.0);
        if palm.z > -8.0 { layered(figure, &fire) } else { layered(fire, &figure) }
    })
}

pub fn death() -> Picture {
    /// Per frame: hip height, lean, hand height, hand depth and foot depth.
    const FALL: [[f32; 5]; 6] = [
        [25.0, -0.1, 36.0, 8.0, 1.0],
        [23.0, -0.35, 48.0, -2.0, 3.0],
        [17.0, -0.6, 38.0, -4.0, 8.0],
        [10.0, -0.9, 26.0, -6.0, 14.0],
        [6.0, -1.25, 13.0, -10.0, 18.0],
        [4.5, -1.52, 3.0, -10.0, 20.0],
    ];
    sheet(6, 1, |frame, _| {
        let [hip, lean, hand_y, hand_z, foot_z] = FALL[frame as usize];
        let progress = frame as f32 / 5.0;
        let mut model = body(Pose {
            hips: vec3(0.0, hip, 2.0 * progress),
            lean,
            twist: 0.25 * (1.0 - progress),
            nod: lean * 0.7 - 0.25,
            hands: SIDES.map(|side| vec3(side * 20.0, hand_y + side * 3.0 * (1.0 - progress), hand_z)),
            feet: SIDES.map(|side| vec3(side * 8.0, 2.0, foot_z)),
            alive: frame < 4,
        });
        if frame >= 3 {
            let pool = vec3(22.0 * progress, 1.2, 20.0 * progress);
            model.add(Material::shiny(CRIMSON, -0.25), ellipsoid(vec3(0.0, 0.0, -2.0), pool));
        }
        // The body swings side-on as it falls, so that the corpse reads as one.
        let view = Camera { turn: progress, tilt: 0.3 * progress, lift: 8.0 * progress, ..camera(SIDE, 0) };
        grounded(&view.shoot(&model))
    })
}
