//! The armoured giant: one body, posed for marching, casting and dying, in any livery.

use crate::canvas::{CLEAR, Picture, grounded, layered, opaque, paint, sheet};
use crate::effects::starburst;
use crate::figure::{FACINGS, SIDES, camera, joint};
use crate::math::{TAU, Vec3, cos, sin, vec3};
use crate::model::*;
use crate::palette::{ARCANE, GOLD, IRON, Ramp, SLATE, VORTEX};
use crate::studio::Camera;

/// From the fist to the centre of the mace's head.
const HAFT: f32 = 17.0;

const MAIL: Material = Material { grain: 0.3, ..Material::matte(IRON, -0.2) };
pub const TRIM: Material = Material::shiny(GOLD, -0.04);

/// What tells one giant from another.
#[derive(Clone, Copy)]
pub struct Livery {
    pub plate: Material,
    pub cloth: Material,
    /// That of its core, its eyes and its mace.
    pub glow: Ramp,
    /// The pixels along a side of its picture, and to a unit of its model.
    pub side: u32,
    pub zoom: f32,
    /// What it wears besides: on its trunk, from the hips, and on its helm, from the neck.
    pub regalia: fn(Material) -> [Model; 2],
}

pub const WARDEN: Livery = Livery {
    plate: Material { grain: 0.08, ..Material::shiny(SLATE, -0.02) },
    cloth: Material::matte(VORTEX, -0.42),
    glow: ARCANE,
    side: 88,
    zoom: 1.0,
    regalia: |_| Default::default(),
};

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
    /// How far the mace, which is in the first hand, tips forward from upright.
    swing: f32,
    /// The tone of the core, the eyes and the mace. At 0 they are dead.
    charge: f32,
}

const STANDING: Pose = Pose {
    hips: vec3(0.0, 35.0, -2.0),
    lean: 0.1,
    twist: 0.0,
    nod: 0.0,
    hands: [vec3(-28.0, 36.0, 11.0), vec3(29.0, 33.0, 5.0)],
    feet: [vec3(-12.0, 4.0, 0.0), vec3(12.0, 4.0, 0.0)],
    swing: 0.42,
    charge: 0.5,
};

impl Pose {
    fn mace(self) -> Mount {
        Mount::new(self.hands[0], |axis| axis.pitched(self.swing))
    }
}

/// The fist is at the origin.
fn mace(light: Material) -> Model {
    let mut model = Model::default();
    model.chain(MAIL, &[(vec3(0.0, -8.0, 0.0), 1.7), (vec3(0.0, HAFT, 0.0), 1.7)]);
    model.add(TRIM, ball(vec3(0.0, -8.5, 0.0), 2.5));
    model.add(light, ball(vec3(0.0, HAFT, 0.0), 5.8));
    for claw in 0..4 {
        let at = |x, y: f32| vec3(x, HAFT + y, 0.0).yawed(claw as f32 * TAU / 4.0);
        model.chain(
            TRIM,
            &[(at(0.5, -8.0), 1.8), (at(6.2, -3.0), 1.4), (at(6.8, 2.0), 1.1), (at(5.0, 7.0), 0.5)],
        );
    }
    model
}

impl Livery {
    fn view(self, facing: u32) -> Camera {
        Camera { zoom: self.zoom, ..camera(self.side, facing) }
    }

    /// The hips are at the origin.
    fn cuirass(self, light: Material) -> Model {
        let mut model = Model::default();
        model.add(MAIL, ellipsoid(vec3(0.0, 3.0, 0.0), vec3(11.5, 10.0, 9.0)));
        model.add(self.plate, ellipsoid(vec3(0.0, 10.0, 0.5), vec3(13.0, 5.5, 10.5)));
        model.add(self.plate, ellipsoid(vec3(0.0, 22.0, 0.0), vec3(17.5, 13.0, 13.0)));
        model.add(light, ball(vec3(0.0, 20.5, 10.0), 5.6));
        model.add(TRIM, ring(vec3(0.0, 20.5, 12.3), 6.0, 1.4));
        model.add(TRIM, ellipsoid(vec3(0.0, 3.5, 0.0), vec3(13.0, 2.4, 10.8)));
        model.add(TRIM, ball(vec3(0.0, 3.5, 9.5), 3.0));
        for z in [-9.5, 9.5] {
            model.add(self.cloth, slab(vec3(0.0, -7.0, z), vec3(5.0, 10.0, 1.2)));
            model.add(TRIM, slab(vec3(0.0, -16.5, z), vec3(5.2, 1.1, 1.4)));
        }
        for (y, z) in [(17.0, -11.3), (21.5, -12.2), (26.0, -11.6)] {
            model.chain(light, &[(vec3(-4.0, y, z), 1.2), (vec3(4.0, y, z), 1.2)]);
        }
        model.add(self.plate, mirrored(limb((vec3(11.0, 0.0, 0.0), 5.0), (vec3(14.0, -5.0, 0.0), 5.5))));
        let pauldron = ellipsoid(vec3(21.0, 28.0, 0.0), vec3(11.0, 10.5, 10.5));
        model.add(self.plate, mirrored(move |p: Vec3| pauldron(p).max(26.0 - p.y)));
        model.add(TRIM, mirrored(moved(vec3(21.0, 0.0, 0.0), hoop(26.5, 10.2, 1.3))));
        for (base, tip) in
            [(vec3(21.0, 37.0, 0.0), vec3(23.0, 45.0, 0.0)), (vec3(28.0, 34.0, 0.0), vec3(34.0, 39.0, 0.0))]
        {
            model.add(TRIM, mirrored(limb((base, 2.3), (tip, 0.5))));
        }
        model
    }

    /// The neck is at the origin.
    fn helm(self, light: Material) -> Model {
        let mut model = Model::default();
        let shell = limb((vec3(0.0, 1.0, 0.0), 7.4), (vec3(0.0, 7.0, 0.0), 7.0));
        let visor = slab(vec3(0.0, 5.5, 6.0), vec3(6.0, 1.9, 5.0));
        model.add(self.plate, carved(carved(shell, visor), slab(vec3(0.0, 1.5, 7.0), vec3(1.3, 4.0, 4.0))));
        model.add(Material::matte(IRON, -0.6), limb((vec3(0.0, 1.0, 0.0), 6.0), (vec3(0.0, 6.0, 0.0), 5.9)));
        model.add(light, mirrored(limb((vec3(2.0, 5.2, 5.8), 1.1), (vec3(4.2, 5.7, 4.6), 1.1))));
        model.add(TRIM, hoop(8.6, 6.6, 1.0));
        model.add(TRIM, ellipsoid(vec3(0.0, 12.0, -1.0), vec3(1.4, 6.5, 8.0)));
        model
    }

    fn add_arm(self, model: &mut Model, side: f32, shoulder: Vec3, hand: Vec3) {
        let elbow = joint(shoulder, hand, 14.5, vec3(side * 0.7, -0.3, -0.8));
        model.chain(MAIL, &[(shoulder, 6.0), (elbow, 4.6)]);
        model.add(TRIM, ball(elbow, 5.0));
        model.chain(self.plate, &[(elbow.mix(hand, 0.25), 6.0), (elbow.mix(hand, 0.7), 4.8)]);
        model.add(MAIL, ball(hand, 5.0));
        for finger in [-3.0, 0.0, 3.0] {
            model.add(self.plate, ball(hand + (hand - elbow).unit() * 3.4 + vec3(finger, 0.0, 1.0), 2.2));
        }
    }

    fn add_leg(self, model: &mut Model, side: f32, hip: Vec3, foot: Vec3) {
        let knee = joint(hip, foot, 15.2, vec3(side * 0.3, 0.3, 1.0));
        model.chain(MAIL, &[(hip, 6.6), (knee, 5.0)]);
        model.add(TRIM, ball(knee + vec3(0.0, 0.8, 3.0), 3.9));
        model.chain(self.plate, &[(knee.mix(foot, 0.25), 6.2), (foot, 5.0)]);
        let boot = ellipsoid(foot + vec3(side * 0.5, -3.0, 3.0), vec3(7.0, 6.0, 10.0));
        model.add(self.plate, move |p: Vec3| boot(p).max(foot.y - 4.0 - p.y));
    }

    fn body(self, pose: Pose) -> Model {
        let light = if pose.charge > 0.0 {
            Material::glowing(self.glow, pose.charge)
        } else {
            Material::shiny(IRON, -0.35)
        };
        let trunk = Mount::new(pose.hips, |axis| axis.yawed(pose.twist).pitched(pose.lean));
        let mut model = Model::default();
        model.attach(trunk, self.cuirass(light));
        let (neck, [robes, crown]) =
            (Mount::new(trunk.at(0.0, 33.0, 3.5), |axis| axis.pitched(pose.nod)), (self.regalia)(light));
        model.attach(neck, self.helm(light));
        model.attach(trunk, robes);
        model.attach(neck, crown);
        model.attach(pose.mace(), mace(light));
        for (index, side) in SIDES.into_iter().enumerate() {
            self.add_arm(&mut model, side, trunk.at(side * 21.0, 26.0, 0.0), pose.hands[index]);
            self.add_leg(&mut model, side, trunk.at(side * 7.5, -2.0, 0.0), pose.feet[index]);
        }
        model
    }

    /// The figure, with a star of `radius` pixels at the point `source` of its model.
    fn flaring(self, camera: Camera, pose: Pose, source: Vec3, radius: f32) -> Picture {
        let (figure, centre) = (camera.shoot(&self.body(pose)), camera.project(source));
        let radius = radius * self.zoom;
        let flare = paint(self.side, self.side, |x, y| {
            let heat = starburst((x - centre.x) / radius, (y - centre.y) / radius, 701);
            if heat > 0.0 { opaque(self.glow.shade(0.5 + 1.2 * heat)) } else { CLEAR }
        });
        if centre.z > -18.0 { layered(figure, &flare) } else { layered(flare, &figure) }
    }

    pub fn walk(self) -> Picture {
        sheet(4, FACINGS, |frame, facing| {
            let phase = frame as f32 * TAU / 4.0;
            let (stride, lift) = (cos(phase), -sin(phase));
            let [armed, free] = STANDING.hands;
            let pose = Pose {
                hips: STANDING.hips + vec3(-2.0 * lift, 1.5 * lift.abs() - 1.5, 0.0),
                twist: 0.13 * stride,
                hands: [armed + vec3(-lift, 0.0, 2.0 * stride), free + vec3(-lift, 0.0, -7.0 * stride)],
                feet: SIDES
                    .map(|side| vec3(side * 12.0, 4.0 + 6.0 * (side * lift).max(0.0), side * stride * 9.0)),
                ..STANDING
            };
            self.view(facing).shoot(&self.body(pose))
        })
    }

    pub fn attack(self) -> Picture {
        let feet = [vec3(-14.0, 4.0, -7.0), vec3(14.0, 4.0, 7.0)];
        let hands = [vec3(-32.0, 59.0, 13.0), vec3(27.0, 45.0, 17.0)];
        let hips = vec3(0.0, 33.0, -2.0);
        let wind_up =
            Pose { hips, lean: -0.08, twist: -0.2, hands, feet, swing: -0.1, charge: 0.75, ..STANDING };
        let hands = [vec3(-15.0, 42.0, 14.0), vec3(30.0, 35.0, -12.0)];
        let cast =
            Pose { hips: vec3(0.0, 31.0, -8.0), lean: 0.3, twist: 0.35, hands, swing: 1.35, ..wind_up };
        sheet(2, FACINGS, |frame, facing| {
            let (pose, radius) = [(wind_up, 9.0), (cast, 15.0)][frame as usize];
            self.flaring(self.view(facing), pose, pose.mace().at(0.0, HAFT, 0.0), radius)
        })
    }

    pub fn death(self) -> Picture {
        /// Per frame: hip height, lean, hand height, hand depth, foot depth, swing and charge.
        const FALL: [[f32; 7]; 6] = [
            [32.0, -0.35, 50.0, 8.0, 4.0, 0.2, 0.7],
            [29.0, -0.4, 55.0, 2.0, 7.0, -0.2, 0.85],
            [23.0, -0.5, 42.0, 0.0, 13.0, 0.5, 0.45],
            [14.0, -0.8, 26.0, 0.0, 23.0, 0.9, 0.2],
            [10.0, -1.15, 12.0, 0.0, 30.0, 1.3, 0.05],
            [8.0, -1.45, 5.0, 0.0, 34.0, 1.5, 0.0],
        ];
        sheet(6, 1, |frame, _| {
            let [hip, lean, hand_y, hand_z, foot_z, swing, charge] = FALL[frame as usize];
            let progress = frame as f32 / 5.0;
            let pose = Pose {
                hips: vec3(0.0, hip, 6.0 * progress),
                lean,
                twist: 0.2 * (1.0 - progress),
                nod: lean - 0.15,
                hands: SIDES.map(|side| vec3(side * (32.0 - 5.0 * progress), hand_y, hand_z)),
                feet: SIDES.map(|side| vec3(side * 12.0, 4.0, foot_z)),
                swing,
                charge,
            };
            // The body swings side-on as it falls, so that the corpse reads as one, and shrinks to fit.
            let view = Camera {
                turn: 1.1 * progress,
                tilt: 0.35 * progress,
                lift: 20.0 * progress * self.zoom,
                zoom: self.zoom * (1.0 - 0.13 * progress),
                ..self.view(0)
            };
            let core = pose.hips + vec3(0.0, 20.5, 13.0).yawed(pose.twist).pitched(lean);
            grounded(&match frame {
                1 => self.flaring(view, pose, core, 22.0),
                2 => self.flaring(view, pose, core, 11.0),
                _ => view.shoot(&self.body(pose)),
            })
        })
    }
}
