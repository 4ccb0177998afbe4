//! A layer of clouds as seen from below, in greys that a sky tints.

use image::Rgba;

use crate::canvas::{Picture, paint};
use crate::math::smoothstep;
use crate::noise::tiling;

const SIDE: u32 = 512;

fn thickness(u: f32, v: f32) -> f32 {
    let (bend_u, bend_v) = (tiling(u, v, (6, 6), 3, 301), tiling(u, v, (6, 6), 3, 302));
    tiling(u + 0.025 * bend_u, v + 0.025 * bend_v, (7, 9), 6, 303) + 0.35 * tiling(u, v, (3, 3), 1, 304)
}

pub fn layer() -> Picture {
    paint(SIDE, SIDE, |x, y| {
        let (u, v) = (x / SIDE as f32, y / SIDE as f32);
        let here = thickness(u, v);
        // Thin edges let the light through, and so does the side that faces it.
        let lit = 2.2 * (here - thickness(u + 0.006, v - 0.004));
        let tone = (0.92 - 0.5 * smoothstep(0.1, 0.75, here) + 0.45 * lit).clamp(0.3, 1.0);
        let grey = (tone * 63.0) as u8 * 4 + 3;
        // Wisps cross the gaps, so that no part of the sky overhead is blank.
        let wisps = smoothstep(-0.35, 0.6, tiling(u + 0.03 * here, v + 0.03 * here, (12, 24), 4, 305));
        let cover = smoothstep(-0.12, 0.32, here);
        Rgba([grey, grey, grey, ((cover + (1.0 - cover) * 0.4 * wisps) * 59.0) as u8 * 4])
    })
}
