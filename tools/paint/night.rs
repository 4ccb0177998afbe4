//! The night sky: the moon, thin cloud and the Milky Way. The engine adds the painting's stars as points.

use crate::canvas::Picture;
use crate::math::{TAU, Vec3, cos, exp, hypot, repeat, smoothstep, vec3};
use crate::noise::{hash, rolling};
use crate::outlook::{self, Look, STRIP};
use crate::palette::{Ramp, rgb};
use crate::panorama::landscape;

const MIDNIGHT: Ramp = Ramp(&[0x060818, 0x0e1634, 0x1c2c56, 0x304c7c, 0x5878a4, 0x98b4d0, 0xf0f4ec]);
/// What the Milky Way adds.
const GALAXY: Ramp = Ramp(&[0x000000, 0x0c0c22, 0x241c44, 0x4c3c64, 0x887484]);

const MOON: Look = Look { bearing: 1.718, slope: 0.307 };
const MOON_RADIUS: f32 = 0.075;

/// Its light, in two arches so that some is overhead at every bearing.
fn galaxy(look: Look) -> Vec3 {
    let point = Look { slope: 3.0 * libm::logf(1.0 + look.slope / 3.0), ..look }.on_cylinder(1.0, 1.0);
    let off = point.y - 1.0 - 0.42 * cos(2.0 * look.bearing + 2.2) + 0.12 * rolling(point * 2.5, 3, 811);
    let band = exp(-off * off * 14.0);
    let dust =
        smoothstep(-0.25, 0.45, rolling(point * 5.0, 6, 812)) * exp(-(off - 0.03) * (off - 0.03) * 70.0);
    let veil = smoothstep(-0.4, 0.9, rolling(point * 2.2, 6, 813));
    let light = band * (0.62 + 0.42 * rolling(point * 7.0, 5, 814)) * (1.0 - 0.8 * dust) + 0.42 * veil;
    let teal = vec3(-6.0, 14.0, 16.0) * (veil * smoothstep(-0.2, 0.5, rolling(point * 1.3, 2, 815)));
    (GALAXY.blend(light) + teal) * smoothstep(0.2, 0.75, look.slope)
}

fn sky(look: Look) -> Vec3 {
    let (aside, up) = (repeat(look.bearing - MOON.bearing, TAU), look.slope - MOON.slope);
    let to_moon = hypot(aside, up);
    let halo = 0.3 * exp(-to_moon * 4.5) + 0.17 * exp(-(to_moon - MOON_RADIUS).max(0.0) * 28.0);
    let tone = 0.09 + 0.55 * exp(-look.slope.max(0.0) * 3.0) + halo;
    let mut clear = MIDNIGHT.blend(tone) + galaxy(look);
    if to_moon < 2.0 * MOON_RADIUS {
        let disc = vec3(aside, up, 0.0) * (1.0 / MOON_RADIUS);
        let ball = Vec3 { z: (1.0 - disc.dot(disc)).max(0.0).sqrt(), ..disc };
        let seas = smoothstep(-0.1, 0.3, rolling(ball * 1.7, 4, 802));
        let moon = MIDNIGHT.blend(1.0 - 0.085 * seas - 0.04 * rolling(ball * 7.0, 2, 805).abs());
        clear = clear.mix(moon, smoothstep(0.003, -0.003, to_moon - MOON_RADIUS));
    }
    let veil = |look: Look, octaves| {
        let point = look.on_layer();
        let thinning = 0.7 * smoothstep(0.25, 0.8, look.slope) + 0.3 * smoothstep(0.2, 0.05, to_moon);
        rolling(vec3(point.x * 0.8, point.y * 1.7, point.z * 0.8), octaves, 803) - thinning
    };
    let (here, reach) = (veil(look, 7), -0.012 / to_moon.max(0.05));
    let moonward = here - veil(look.turned(aside * reach).raised(up * reach), 5);
    let silver = (0.6 * smoothstep(0.35, 0.0, here) + 1.3 * moonward) * (0.16 + 0.9 * halo);
    clear.mix(MIDNIGHT.blend(tone * 0.8 + 0.07 + silver), 0.92 * smoothstep(-0.04, 0.25, here))
}

fn scenery(look: Look) -> Vec3 {
    let glow = 0.12 * cos(look.bearing - MOON.bearing);
    landscape(look, (MIDNIGHT, glow), 840, sky, |gleam| rgb(0x16244a).mix(rgb(0x486898), gleam))
}

pub fn strip() -> Picture {
    outlook::strip(|look| {
        let texel = |radians: f32| (radians / TAU * STRIP.0 as f32) as i32;
        let twinkle = smoothstep(0.972, 1.0, hash(texel(look.bearing), texel(look.slope), 801));
        let star = twinkle * twinkle * smoothstep(0.72, 0.6, look.slope) * smoothstep(0.2, 0.42, look.slope);
        scenery(look).mix(MIDNIGHT.blend(1.0), 0.7 * star)
    })
}

pub fn painting() -> Picture {
    outlook::painting(scenery)
}
