//! Natural ground: rock, soil and lava.

use crate::canvas::{Picture, animation};
use crate::cells::{cracked, polygons};
use crate::math::{TAU, cos, hypot, sin, smoothstep};
use crate::palette::{BASALT, EARTH, FIRE, MOSS, PAVING};
use crate::relief::{Texel, bake, mottle};

pub fn basalt(x: f32, y: f32) -> Texel {
    let column = polygons(x + 1.5 * mottle(x, y, (4, 10), 101), y, (5, 2), 102);
    let facet = polygons(x, y + column.id as f32 * 7.0, (6, 6), 103);
    let grain = 0.05 * mottle(x, y, (16, 24), 104);
    if column.edge < 0.55 {
        return Texel::new(BASALT, 0.22 + grain, 0.0);
    }
    let tone = 0.57 + 0.07 * facet.random(105) - 0.018 * column.dx - 0.006 * column.dy + grain;
    let height = 1.2 + (column.edge * 0.5).min(1.0) + column.random(106) + 0.4 * facet.random(107);
    Texel::new(BASALT, tone, height)
}

pub fn dirt(x: f32, y: f32) -> Texel {
    let pebble = polygons(x, y, (7, 8), 111);
    let bulge = 3.1 * pebble.random(112) - hypot(pebble.dx * 0.8, pebble.dy);
    if bulge > 0.0 && pebble.random(112) > 0.35 {
        return Texel::new(PAVING, 0.52, 1.2 + 0.4 * bulge);
    }
    let (clod, grain) = (mottle(x, y, (8, 10), 113), mottle(x, y, (32, 32), 114));
    if mottle(x, y, (5, 5), 115) + 0.5 * mottle(x, y, (32, 12), 116) > 0.72 {
        return Texel::new(MOSS, 0.42 + 0.1 * grain, 0.9);
    }
    let tone = 0.53 + 0.06 * mottle(x, y, (4, 4), 117) + 0.05 * grain;
    let soil = Texel::new(EARTH, tone, (clod * 2.5).round() * 0.35);
    if cracked(x, y, 118) { soil.lightened(-0.13).raised(-0.6) } else { soil }
}

/// Rafts of crust rocking on a molten flow.
pub fn lava() -> Picture {
    animation(8, |time| {
        bake(|x, y| {
            // Every point moves in a circle, so the last frame leads into the first.
            let phase = TAU * time + 4.0 * mottle(x, y, (2, 2), 121);
            let (u, v) = (x + 1.2 * cos(phase), y + 1.2 * sin(phase));
            let bend = |seed| 3.0 * mottle(u, v, (6, 6), seed);
            let raft = polygons(u + bend(122), v + bend(123), (4, 4), 124);
            let inland = raft.edge - 2.6 - 2.0 * mottle(u, v, (3, 3), 125);
            let grain = mottle(u, v, (16, 16), 126);
            if inland > 1.8 {
                return Texel::new(BASALT, 0.3 + 0.08 * grain, 1.0 + 0.7 * grain);
            }
            let heat = 0.1 + 0.68 * smoothstep(2.6, -3.0, inland);
            Texel::glowing(FIRE, heat + 0.08 * sin(phase) + 0.08 * grain, 0.5)
        })
    })
}
