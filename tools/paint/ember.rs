//! The default sky: a burning dusk, whose clouds are lit from below.

use crate::canvas::Picture;
use crate::math::{TAU, Vec3, cos, exp, hypot, repeat, smoothstep, vec3};
use crate::noise::rolling;
use crate::outlook::{self, Look};
use crate::palette::{FIRE, Ramp, rgb};
use crate::panorama::landscape;

const INFERNO: Ramp = Ramp(&[0x1e0812, 0x480c1a, 0x82161c, 0xbe2c1a, 0xec641e, 0xffa83c, 0xffe696]);
/// From overhead down to the sun.
const AIR: Ramp = Ramp(&[0x24102e, 0x4a1432, 0x8c1c28, 0xcc3c1c, 0xf47c24, 0xffb848, 0xfff0b0]);
const CLOUD: Ramp = Ramp(&[0x200a1a, 0x440e20, 0x7e1820, 0xc2321c, 0xf06c24, 0xffac48, 0xffe6a0]);

const SUN: Look = Look { bearing: 0.52, slope: 0.2 };
const SUN_RADIUS: f32 = 0.05;

/// How much brighter than the mean the sky is at a bearing. A second fire burns behind the far mountains.
fn blaze(look: Look) -> f32 {
    0.05 * cos(look.bearing - SUN.bearing) + 0.045 * cos(2.0 * (look.bearing - SUN.bearing))
}

/// Positive inside a cloud.
fn density(look: Look, octaves: i32) -> f32 {
    let point = look.on_layer();
    let bend = vec3(rolling(point * 1.3, 2, 711), rolling(point * 1.3, 2, 712), 0.0);
    let cover = 0.13 - 0.5 * smoothstep(0.42, 0.05, look.slope);
    rolling(point * 1.05 + bend * 0.22, octaves, 713) + cover
}

fn sky(look: Look) -> Vec3 {
    let to_sun = hypot(repeat(look.bearing - SUN.bearing, TAU), look.slope - SUN.slope);
    let glow = blaze(look) + 0.3 * exp(-to_sun * 5.0);
    let low = exp(-look.slope.max(0.0) * 1.45);
    let air = AIR
        .blend(0.06 + (0.76 + glow) * low)
        .mix(rgb(0xfffae0), smoothstep(0.004, -0.004, to_sun - SUN_RADIUS));

    // High streaks catch the last of the light.
    let layer = look.on_layer();
    let ripples = rolling(vec3(layer.x * 1.6, layer.y * 5.0, layer.z * 1.6), 5, 714);
    let high = CLOUD.blend(0.45 + (0.5 + glow) * low);
    let air = air.mix(high, 0.55 * smoothstep(0.0, 0.7, ripples) * smoothstep(0.03, 0.25, look.slope));

    // Light comes from the horizon, through whatever cloud lies below.
    let (here, step) = (density(look, 7), 0.004 + 0.016 * look.slope.max(0.0));
    let shadow = |steps: f32, octaves| density(look.raised(-step * steps), octaves);
    let depth = shadow(1.0, 6).max(0.0) + shadow(2.5, 4).max(0.0) + shadow(5.0, 3).max(0.0);
    let relief = (here - shadow(1.0, 6)) * 0.75 + (here - shadow(3.5, 4)) * 0.35;
    let light = 0.4 * exp(-depth * 2.2) + relief * 0.62;
    let cloud = CLOUD.blend(0.13 + 0.2 * low + light * (0.85 + 0.3 * low) + glow * (0.3 + low * 0.5));
    air.mix(cloud.mix(air, 0.6 * smoothstep(0.35, 0.0, look.slope)), smoothstep(-0.04, 0.16, here))
}

fn scenery(look: Look) -> Vec3 {
    landscape(look, (INFERNO, 1.5 * blaze(look)), 740, sky, |heat| FIRE.blend(0.2 + 0.55 * heat))
}

pub fn strip() -> Picture {
    outlook::strip(scenery)
}

pub fn painting() -> Picture {
    outlook::painting(scenery)
}
