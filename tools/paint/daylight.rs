//! The daytime sky: heaps of cloud over fields and hills.

use crate::canvas::Picture;
use crate::math::{Vec3, exp, hypot, smoothstep, vec3};
use crate::noise::{planar, rolling, solid};
use crate::outlook::{self, Look};
use crate::palette::{Ramp, rgb};

const SUN: Vec3 = vec3(0.8, 0.44, 0.408);
const HAZE: u32 = 0xc8dce6;
const AIR: Ramp = Ramp(&[HAZE, 0x88b8e8, 0x5c98e0, 0x4480d4, 0x366cc4]);
const CLOUD: Ramp = Ramp(&[0x8494b8, 0xb0bcd4, 0xe8e8ec, 0xfffcf2]);
const FIELDS: Ramp = Ramp(&[0x2c4c34, 0x446a3a, 0x6c8c48, 0x98a25c]);

/// The heights of the clouds' flat bases and of their tallest tops.
const CLOUD_BASE: f32 = 1.0;
const CLOUD_TOP: f32 = 1.9;

/// Positive inside a cloud. None is right overhead, where looking up would draw it out into streaks.
fn cloud_density(point: Vec3) -> f32 {
    let height = (point.y - CLOUD_BASE) / (CLOUD_TOP - CLOUD_BASE);
    let heap = planar(point.x * 0.6, point.z * 0.6, 2, 905)
        - 0.26
        - 0.6 * height * height
        - 0.3 * smoothstep(0.12, 0.0, height)
        - 0.9 * smoothstep(1.7, 0.8, hypot(point.x, point.z));
    // Far from any heap, the costly detail cannot change the answer.
    if heap < -0.25 { heap } else { heap + 0.25 * solid(point * 3.6, 5) }
}

/// Marches through the cloud layer, front to back, over the colour `behind`.
fn clouds(direction: Vec3, behind: Vec3) -> Vec3 {
    const FARTHEST: f32 = 18.0;
    let (mut colour, mut clearness) = (vec3(0.0, 0.0, 0.0), 1.0);
    let mut distance = CLOUD_BASE / direction.y;
    while distance < (CLOUD_TOP / direction.y).min(FARTHEST) && clearness > 0.02 {
        let (point, step) = (direction * distance, 0.012 + 0.008 * distance);
        let density = cloud_density(point);
        if density > 0.0 {
            let sunward = density - cloud_density(point + SUN * 0.14);
            let light = 0.47 + 2.0 * sunward + 1.1 * (point.y - CLOUD_BASE);
            let hazed = CLOUD.blend(light).mix(behind, smoothstep(0.0, FARTHEST, distance));
            let absorbed = clearness * (1.0 - exp(-density * step * 110.0));
            colour = colour + hazed * absorbed;
            clearness -= absorbed;
        }
        distance += step;
    }
    colour + behind * clearness
}

fn sky(direction: Vec3) -> Vec3 {
    let to_sun = (direction - SUN).length();
    let glare = (0.75 * exp(-to_sun * 6.0) + smoothstep(0.06, 0.035, to_sun)).min(1.0);
    let air = AIR.blend(direction.y.max(0.0).sqrt()).mix(rgb(0xfffce8), glare);
    if direction.y <= 0.0 {
        return air;
    }
    clouds(direction, air.mix(rgb(0xf8faff), fleece(direction)))
}

/// How much of the sky the high, thin clouds cover.
fn fleece(direction: Vec3) -> f32 {
    let look = Look::along(direction);
    let point = look.on_layer();
    let (sheets, bend) = (rolling(point * 0.8, 3, 931), rolling(point * 2.0, 3, 932));
    let flocks = rolling(point * 6.5 + vec3(bend, bend, -bend) * 0.8, 4, 933);
    let cover = 0.25 * smoothstep(-0.3, 0.6, sheets) + 0.6 * smoothstep(-0.05, 0.75, sheets + 0.6 * flocks);
    cover * smoothstep(0.15, 0.7, look.slope)
}

fn land(direction: Vec3) -> Vec3 {
    let ground = direction * (-1.0 / direction.y);
    let meadow = planar(ground.x * 2.4, ground.z * 2.4, 5, 911);
    let forest = |shift: f32| smoothstep(0.1, 0.2, planar((ground.x + shift) * 3.5, ground.z * 3.5, 6, 912));
    // Trees shade the ground on the side away from the sun.
    let woods = forest(0.0) + 0.6 * (forest(0.015) - forest(0.0) * 0.9);
    let river = smoothstep(0.03, 0.018, planar(ground.x * 0.35 + 3.3, ground.z * 0.35, 3, 913).abs());
    let haze = 0.8 - 0.65 * exp(-ground.length() * 0.14);
    FIELDS.blend(0.62 + 0.35 * meadow - 0.35 * woods).mix(rgb(0x5c94c8), river).mix(rgb(HAZE), haze)
}

fn scenery(direction: Vec3) -> Vec3 {
    /// Mean height, roughness and colour of each line of hills, farthest first.
    const HILLS: [(f32, f32, u32); 3] =
        [(0.085, 0.1, 0x7c9cc8), (0.04, 0.06, 0x7094a8), (0.008, 0.03, 0x648c80)];
    let level = hypot(direction.x, direction.z).max(1e-6);
    let slope = direction.y / level;
    let mut colour = sky(direction);
    for ((height, roughness, tint), seed) in HILLS.into_iter().zip(920..) {
        let crest =
            height + roughness * planar(direction.x / level * 4.0, direction.z / level * 4.0, 5, seed);
        let mist = 0.55 * smoothstep(0.0, 0.09, crest - slope) + 0.1 * solid(direction * 30.0, 2);
        colour = colour.mix(rgb(tint).mix(rgb(HAZE), mist), smoothstep(-0.002, 0.002, crest - slope));
    }
    if slope < -0.02 { colour.mix(land(direction), smoothstep(-0.02, -0.07, slope)) } else { colour }
}

pub fn painting() -> Picture {
    outlook::painting(|look| scenery(look.direction()))
}
