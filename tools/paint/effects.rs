//! Fire and magic, painted flat as fields of heat.

use crate::canvas::{CLEAR, Picture, animation, opaque, paint, translucent};
use crate::math::{TAU, atan2, cos, hypot, sin, smoothstep};
use crate::noise::{planar, tiling};
use crate::palette::{ARCANE, BASALT, FIRE, Ramp, VENOM, VORTEX};

/// A hard-edged flame that rises from `base` in a picture of `size`.
pub fn flame(size: (u32, u32), base: (f32, f32), radius: f32, height: f32, time: f32) -> Picture {
    paint(size.0, size.1, |x, y| {
        let (across, up) = ((x - base.0) / radius, (base.1 - y) / height);
        // The noise scrolls one whole period in a loop.
        let lick = tiling(across / 4.0, up * 0.9 - time, (12, 2), 1, 501);
        let sway = 0.25 * up * sin(TAU * (up - time));
        let reach = hypot(across + sway, up.min(0.0) * height / radius * 2.0);
        let heat = 1.0 - reach * reach * 0.75 - up.max(0.0) * (0.95 + reach * 0.5)
            + 0.55 * lick * smoothstep(-0.1, 0.4, up) * smoothstep(1.0, 0.7, up);
        if heat > 0.1 && y > 1.0 { opaque(FIRE.shade(0.3 + heat * 0.85)) } else { CLEAR }
    })
}

/// The heat of a star with uneven rays, at an offset measured in its radii.
pub fn starburst(dx: f32, dy: f32, seed: i32) -> f32 {
    let angle = atan2(dy, dx);
    let ray = 1.0 - sin(angle * 4.0).abs();
    let reach = 0.55 + ray * ray * (0.33 + 0.2 * tiling(angle / TAU, 0.0, (8, 1), 1, seed));
    1.0 - hypot(dx, dy) / reach
}

pub fn fireball() -> Picture {
    blazing(FIRE)
}

pub fn venom() -> Picture {
    blazing(VENOM)
}

fn blazing(ramp: Ramp) -> Picture {
    animation(4, |time| {
        paint(32, 32, |x, y| {
            let radius = hypot(x - 16.0, y - 16.0) / 15.5;
            let turn = atan2(y - 16.0, x - 16.0) / TAU + radius * 0.15;
            let tongues = tiling(turn, radius * 0.7 - time, (10, 2), 2, 511);
            let heat = 1.25 - radius * (1.35 - 0.5 * tongues);
            translucent(ramp.shade(heat + 0.12), smoothstep(0.0, 0.35, heat) * smoothstep(1.0, 0.88, radius))
        })
    })
}

/// An explosion, which billows out and cools to smoke.
pub fn blast() -> Picture {
    animation(8, |time| {
        paint(64, 64, |x, y| {
            let size = 20.0 + 11.0 * smoothstep(0.0, 0.5, time);
            let (dx, dy) = ((x - 32.0) / size, (y - 32.0) / size);
            // Folding the noise makes round billows with creases between them.
            let billow = |dx: f32, dy: f32| planar(2.2 * dx + 9.0, 2.2 * dy + 9.0 + time, 2, 551).abs();
            let (depth, relief) = (billow(dx, dy), billow(dx + 0.06, dy + 0.08) - billow(dx, dy));
            let radius = hypot(dx, dy) + 0.16 - 0.32 * depth;
            let heat = 1.3 - 0.75 * radius * radius - 1.05 * time + 0.55 * depth + 0.8 * relief;
            let colour =
                if heat > 0.16 { FIRE.shade(heat) } else { BASALT.shade(0.16 + 0.35 * depth + relief) };
            translucent(colour, smoothstep(1.0, 0.9, radius.max(hypot(x - 32.0, y - 32.0) / 32.0)))
        })
    })
}

/// A ball of lightning.
pub fn orb() -> Picture {
    animation(4, |time| {
        paint(32, 32, |x, y| {
            let radius = hypot(x - 16.0, y - 16.0) / 15.5;
            let turn = atan2(y - 16.0, x - 16.0) / TAU;
            let core = 1.3 - radius * (1.2 + 0.08 * sin(TAU * time));
            // Three arcs turn by a third in a loop, which brings each to the place of the next.
            let sweep = (3.0 * turn - time).rem_euclid(1.0);
            let path = 0.88 - 0.3 * sweep + 0.08 * tiling(turn, time, (14, 4), 1, 541);
            let arc = smoothstep(0.13, 0.03, (radius - path).abs()) * (1.0 - 0.35 * sweep);
            let heat = core.max(arc);
            translucent(ARCANE.shade(heat), smoothstep(0.15, 0.65, heat) * smoothstep(1.02, 0.92, radius))
        })
    })
}

pub fn spark() -> Picture {
    animation(4, |time| {
        paint(32, 32, |x, y| {
            let size = 13.0 + 3.0 * smoothstep(0.0, 0.5, time);
            let (dx, dy) = ((x - 16.0) / size, (y - 16.0) / size);
            let core = 1.8 * starburst(dx, dy, 521) - time * 1.9;
            let beads = 0.6 + 0.4 * cos(atan2(dy, dx) * 9.0);
            let wave = beads * smoothstep(0.15, 0.0, (hypot(dx, dy) - 0.25 - time * 0.72).abs());
            let heat = core.max(wave * (1.2 - time));
            translucent(ARCANE.shade(0.4 + 0.65 * heat), smoothstep(0.0, 0.5, heat) * (1.0 - 0.4 * time))
        })
    })
}

pub fn portal() -> Picture {
    animation(8, |time| {
        paint(64, 96, |x, y| {
            let (dx, dy) = ((x - 32.0) / 32.0, (y - 48.0) / 48.5);
            let (radius, turn) = (hypot(dx, dy), atan2(dy, dx) / TAU);
            let wisps = tiling(turn + radius * 0.6, radius + time, (9, 3), 2, 531);
            let arms = sin(TAU * (turn * 3.0 + radius * 2.2 + time) + wisps);
            let rim = smoothstep(0.12, 0.0, (radius - 0.85 - 0.04 * wisps).abs());
            let core = smoothstep(0.4, 0.0, radius);
            let energy = 0.36 + 0.2 * arms * (1.0 - rim) + 0.12 * wisps + 0.48 * rim + 0.65 * core;
            let fade = smoothstep(1.0, 0.88, radius);
            translucent(VORTEX.shade(energy), fade * (0.55 + 0.45 * energy.min(1.0)))
        })
    })
}
