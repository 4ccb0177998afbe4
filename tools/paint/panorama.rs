//! Skies painted on a cylinder, with the horizon halfway down.

use crate::canvas::{Picture, opaque, paint};
use crate::math::{TAU, Vec3, cos, exp, hypot, mix, repeat, sin, smoothstep};
use crate::noise::{hash, planar, tiling};
use crate::palette::{FIRE, Ramp, rgb};

const WIDTH: f32 = 512.0;
const HEIGHT: f32 = 128.0;
const HORIZON: f32 = 64.0;

const INFERNO: Ramp = Ramp(&[0x1e0812, 0x480c1a, 0x82161c, 0xbe2c1a, 0xec641e, 0xffa83c, 0xffe696]);
const MIDNIGHT: Ramp = Ramp(&[0x060818, 0x0e1634, 0x1c2c56, 0x304c7c, 0x5878a4, 0x98b4d0, 0xf0f4ec]);

/// Noise that wraps round the cylinder, with features of about `size` pixels.
fn wrapped(x: f32, y: f32, size: (f32, f32), octaves: i32, seed: i32) -> f32 {
    let cells = ((WIDTH / size.0) as i32, (HEIGHT / size.1) as i32);
    tiling(x / WIDTH, y / HEIGHT, cells, octaves, seed)
}

/// A row of mountains.
struct Range {
    foot: f32,
    /// The height of the tallest peak.
    rise: f32,
    peaks: i32,
    /// The tones of the summits and of the mist at the foot.
    tones: (f32, f32),
}

/// From the farthest to the nearest: each is darker and clearer than the last.
const RANGES: [Range; 5] = [
    Range { foot: 65.0, rise: 17.0, peaks: 21, tones: (0.24, 0.58) },
    Range { foot: 66.0, rise: 13.0, peaks: 27, tones: (0.13, 0.4) },
    Range { foot: 68.0, rise: 10.0, peaks: 31, tones: (0.04, 0.2) },
    Range { foot: 74.0, rise: 7.0, peaks: 17, tones: (0.03, 0.16) },
    Range { foot: 86.0, rise: 11.0, peaks: 7, tones: (0.02, 0.1) },
];

impl Range {
    /// How far the skirts of the range reach towards the viewer; nearer ones reach more.
    fn spread(&self, x: f32, seed: i32) -> f32 {
        (self.foot - HORIZON) * 0.3 * wrapped(x, 0.0, (24.0, 8.0), 2, seed + 1)
    }

    /// The tone of the rock at a point, if the range covers it.
    fn tone(&self, x: f32, y: f32, seed: i32) -> Option<f32> {
        let spacing = WIDTH / self.peaks as f32;
        let crags = self.rise * 0.3 * (wrapped(x, 0.0, (9.0, 8.0), 2, seed).abs() - 0.35);
        let below_peak = |peak: i32| {
            let dx = repeat(x - (peak as f32 + 0.4 * hash(peak, 0, seed)) * spacing, WIDTH);
            let summit = self.foot - self.rise * (0.7 + 0.3 * hash(peak, 1, seed));
            // Flanks are steep at the summit and flatten towards the valley.
            let flank = self.rise * (1.0 - exp(-dx.abs() / spacing * (1.45 + 0.4 * hash(peak, 2, seed))));
            (y - summit - flank + crags * smoothstep(0.0, 4.0, dx.abs()), dx, y - summit)
        };
        let (depth, dx, descent) = (0..self.peaks).map(below_peak).max_by(|a, b| a.0.total_cmp(&b.0))?;
        if depth < 0.0 || y > self.foot + self.spread(x, seed) {
            return None;
        }
        // Gullies fan out from the summit, and their left sides catch the light.
        let gullies = planar(dx / (descent + 3.0) * 3.5, y * 0.22 + (x - dx).rem_euclid(WIDTH), 2, seed + 2);
        let lit = 0.12 * smoothstep(0.04, -0.04, dx / (descent + 1.0) * 0.5 + gullies)
            + 0.04 * smoothstep(1.5, 0.0, depth);
        let mist = smoothstep(self.foot - self.rise * 0.7, self.foot + 2.0, y);
        Some(mix(self.tones.0 + lit, self.tones.1, mist))
    }
}

/// The plain, crossed by rivers whose colour is `river(brightness)`.
fn plain(x: f32, y: f32, ramp: Ramp, river: impl Fn(f32) -> Vec3) -> Vec3 {
    let distance = 150.0 / (y - HORIZON + 5.0);
    let (east, north) = (distance * sin(x / WIDTH * TAU), distance * cos(x / WIDTH * TAU));
    let calm = smoothstep(HEIGHT - 4.0, 96.0, y);
    let terrain = |scale: f32| planar(east * scale * 2.2, north * scale * 2.2, 3, 701);
    let relief = (terrain(1.0) - terrain(1.03)) * 0.2;
    let ground = ramp.blend(0.06 + 0.14 * smoothstep(90.0, HORIZON, y) + relief * calm);
    let bank = planar(east * 0.42, north * 0.42, 3, 702).abs()
        + 0.2 * (1.0 - calm)
        + 0.05 * smoothstep(82.0, 68.0, y);
    let glow = ground.mix(river(0.1), 0.6 * smoothstep(0.2, 0.02, bank));
    glow.mix(river(smoothstep(0.07, 0.0, bank)), smoothstep(0.075, 0.05, bank))
}

/// Paints land in the colours of `ramp` in front of `sky`, a field of tones.
fn landscape(ramp: Ramp, seed: i32, sky: fn(f32, f32) -> f32, river: fn(f32) -> Vec3) -> Picture {
    let colour = |x: f32, y: f32| {
        let mut nearest_first = RANGES.iter().zip(0..RANGES.len() as i32).rev();
        match nearest_first.find_map(|(range, index)| range.tone(x, y, seed + index * 3)) {
            Some(tone) => ramp.blend(tone),
            None if y > HORIZON => plain(x, y, ramp, river),
            None => ramp.blend(sky(x, y)),
        }
    };
    // The sky is seen much magnified, where unsmoothed edges would be staircases.
    paint(WIDTH as u32, HEIGHT as u32, |x, y| {
        let pair = |dx: f32, dy: f32| colour(x + dx, y + dy).mix(colour(x - dx, y - dy), 0.5);
        opaque(pair(0.3, 0.1).mix(pair(-0.1, 0.3), 0.5))
    })
}

/// A field of overlapping domes `size` pixels tall and somewhat wider, 0 to 1.
fn billows(x: f32, y: f32, size: f32, seed: i32) -> f32 {
    let columns = (WIDTH / (size * 1.6)) as i32;
    let (u, v) = (x / WIDTH * columns as f32, y / size);
    let dome = |n: i32| {
        let (i, j) = (u.floor() as i32 + n % 3 - 1, v.floor() as i32 + n / 3 - 1);
        let jitter = |salt| 0.5 + 0.45 * hash(i.rem_euclid(columns), j, seed + salt);
        1.0 - hypot(u - i as f32 - jitter(0), v - j as f32 - jitter(100)).powi(2) * 1.5
    };
    (0..9).map(dome).fold(0.0, f32::max)
}

fn ember_sky(x: f32, y: f32) -> f32 {
    /// The row of each cloud bank's belly and the size of its billows, farthest first.
    const BANKS: [(f32, f32); 5] = [(47.0, 4.0), (41.0, 5.5), (33.0, 7.5), (24.0, 10.0), (13.0, 12.0)];
    let blaze = 0.07 * cos(x / WIDTH * TAU * 2.0 - 1.0) + 0.03 * cos(x / WIDTH * TAU * 5.0);
    let clear = 0.3 + (0.56 + blaze) * smoothstep(8.0, 68.0, y);
    let mut tone = clear + 0.05 * wrapped(x, y, (48.0, 2.5), 2, 711);
    for ((row, size), seed) in BANKS.into_iter().zip(721..) {
        let belly = row + size * 0.6 * wrapped(x, 0.0, (50.0, 8.0), 1, seed);
        let cover = 1.1 * wrapped(x, 0.0, (size * 3.0 + 25.0, 8.0), 1, seed + 10) + (45.0 - row) * 0.022;
        let lumps = |y: f32| 0.85 * billows(x, y, size, seed) + 0.34 * billows(x, y, size * 0.42, seed + 20);
        let above = (belly - y) / size;
        let density = cover.min(0.2) + lumps(y) - 0.15 - (above * 0.7).max(-above * 1.5);
        // Light comes from the horizon, so it catches the lower side of each billow.
        let underside = (lumps(y - 0.8) - lumps(y + 0.8)) * size * 0.5;
        let fringe = smoothstep(0.75, -0.05, density) * smoothstep(0.5, -0.1, above);
        let body = 0.1 + 0.0042 * row + 0.13 * smoothstep(1.0, -0.4, above);
        let cloud = body + 0.095 * underside.clamp(-0.5, 1.5) + (0.24 + blaze) * fringe;
        tone = mix(tone, cloud, smoothstep(0.0, 0.08 + 0.4 * above.max(0.0), density));
    }
    mix(0.19, tone, smoothstep(1.0, 16.0, y))
}

fn night_sky(x: f32, y: f32) -> f32 {
    const MOON: (f32, f32) = (140.0, 39.0);
    const MOON_RADIUS: f32 = 7.0;
    let to_moon = hypot(repeat(x - MOON.0, WIDTH), y - MOON.1);
    let halo = 0.42 * exp(-to_moon / 17.0);
    let twinkle = smoothstep(0.972, 1.0, hash(x as i32, y as i32, 801));
    let stars = twinkle * twinkle * 0.65 * smoothstep(4.0, 14.0, y) * smoothstep(56.0, 30.0, y);
    let sky = 0.08 + 0.6 * smoothstep(3.0, 62.0, y) + halo;
    let moon = 0.99 - 0.1 * smoothstep(-0.05, 0.3, wrapped(x, y, (4.0, 4.0), 2, 802));
    let clear = mix(sky + stars, moon, smoothstep(0.6, -0.6, to_moon - MOON_RADIUS));
    let veil = |y: f32| wrapped(x, y + 2.0 * wrapped(x, y, (24.0, 12.0), 2, 804), (56.0, 6.0), 4, 803);
    let cloud = sky + 0.07 + (veil(y) - veil(y - 1.5)) * (0.2 + halo);
    mix(clear, cloud, 0.9 * smoothstep(0.1, 0.4, veil(y)) * smoothstep(8.0, 26.0, y))
}

pub fn ember() -> Picture {
    landscape(INFERNO, 740, ember_sky, |heat| FIRE.blend(0.2 + 0.55 * heat))
}

pub fn night() -> Picture {
    landscape(MIDNIGHT, 840, night_sky, |gleam| rgb(0x16244a).mix(rgb(0x486898), gleam))
}
