//! Natural ground: rock, soil, lava and water.

use image::Rgba;

use crate::canvas::{Picture, animation, paint};
use crate::cells::polygons;
use crate::math::{TAU, cos, hypot, mix, sin, smoothstep};
use crate::palette::{BASALT, EARTH, FIRE, MOSS, PAVING, PELT};
use crate::relief::{Texel, bake, mottle};

pub fn basalt(x: f32, y: f32) -> Texel {
    let (u, v) = (x + 2.5 * mottle(x, y, (4, 8), 101), y + 5.0 * mottle(x, y, (8, 3), 108));
    let crag = polygons(u, v, (4, 2), 109);
    let facet = polygons(u, v + crag.id as f32 * 7.0 + x, (5, 6), 103);
    let grain = 0.06 * mottle(x, y, (20, 28), 104);
    if crag.edge < 0.4 + 0.5 * mottle(x, y, (5, 5), 102) {
        return Texel::new(BASALT, 0.22 + grain, 0.0);
    }
    let slope = 0.011 * (crag.dx + facet.dy) + 0.005 * crag.dy;
    let height = 1.8 + (crag.edge * 0.5).min(1.0) + crag.random(106) + 0.9 * facet.random(107);
    Texel::new(BASALT, 0.57 + 0.06 * facet.random(105) - slope + grain, height)
}

pub fn dirt(x: f32, y: f32) -> Texel {
    let pebble = polygons(x, y, (7, 8), 111);
    let bulge = 3.6 * pebble.random(112) - hypot(pebble.dx * 0.8, pebble.dy);
    if bulge > 0.0 && pebble.random(112) > 0.45 {
        return Texel::new(PAVING, 0.52, 1.2 + 0.4 * bulge);
    }
    let (clod, grain) = (mottle(x, y, (8, 10), 113), mottle(x, y, (32, 32), 114));
    if mottle(x, y, (5, 5), 115) + 0.5 * mottle(x, y, (32, 12), 116) > 0.6 {
        return Texel::new(MOSS, 0.42 + 0.1 * grain, 0.9);
    }
    let crust = polygons(x + 2.0 * clod, y + grain, (6, 6), 118);
    let parched = smoothstep(-0.3, 0.2, mottle(x, y, (3, 3), 119));
    let fissure = parched * smoothstep(1.0, 0.2, crust.edge);
    let tone = 0.52 + 0.05 * parched + 0.04 * crust.random(117) + 0.07 * grain - 0.15 * fissure;
    Texel::new(EARTH, tone, (clod * 2.5).round() * 0.4 - 0.8 * fissure)
}

/// Rafts of crust rocking on a molten flow.
pub fn lava() -> Picture {
    animation(8, |time| {
        bake(|x, y| {
            // Every point moves in a circle, so the last frame leads into the first.
            let phase = TAU * time + 4.0 * mottle(x, y, (2, 2), 121);
            let (u, v) = (x + 1.2 * cos(phase), y + 1.2 * sin(phase));
            let bend = |seed| 3.0 * mottle(u, v, (6, 6), seed);
            let raft = polygons(u + bend(122), v + bend(123), (3, 4), 124);
            let inland = raft.edge - 2.2 - 2.4 * mottle(u, v, (3, 3), 125);
            let grain = mottle(u, v, (16, 16), 126);
            if inland > 2.2 {
                return Texel::new(PELT, 0.45 + 0.1 * grain, 1.0 + 0.7 * grain);
            }
            let heat = 0.1 + 0.68 * smoothstep(2.6, -3.0, inland);
            Texel::glowing(FIRE, heat + 0.08 * sin(phase) + 0.08 * grain, 0.5)
        })
    })
}

/// Ripples, with a net of light on them.
pub fn water() -> Picture {
    animation(8, |time| {
        paint(64, 64, |x, y| {
            let phase = TAU * time + 5.0 * mottle(x, y, (2, 3), 131);
            let (u, v) = (x + 1.6 * cos(phase), y + 1.6 * sin(phase));
            let bend = |seed| 4.0 * mottle(u, v, (5, 5), seed);
            let net = smoothstep(1.8, 0.0, polygons(u + bend(132), v + bend(133), (4, 5), 134).edge);
            let swell = 0.5 + 0.3 * mottle(u, v, (3, 4), 135) + 0.1 * sin(phase);
            let glint = net * smoothstep(0.25, 0.8, swell);
            let level = |deep: f32, shallow: f32, crest: f32| {
                (mix(mix(deep, shallow, swell), crest, 0.5 * glint) / 4.0) as u8 * 4
            };
            Rgba([level(16.0, 40.0, 170.0), level(58.0, 108.0, 214.0), level(96.0, 142.0, 224.0), 255])
        })
    })
}
