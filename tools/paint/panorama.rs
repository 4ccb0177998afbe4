//! The land under the strips' skies. It is measured in a strip's texels, with the horizon halfway down.

use crate::math::{TAU, Vec3, exp, mix, repeat, smoothstep};
use crate::noise::{hash, rolling, tiling};
use crate::outlook::{Look, STRIP};
use crate::palette::Ramp;

const WIDTH: f32 = STRIP.0 as f32;
const HEIGHT: f32 = STRIP.1 as f32;
const HORIZON: f32 = HEIGHT / 2.0;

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
    /// The tone of the rock at a point, and how much of the point the range covers.
    fn tone(&self, look: Look, seed: i32) -> Option<(f32, f32)> {
        let (x, y) = (look.bearing / TAU * WIDTH, HORIZON - look.slope * WIDTH / TAU);
        let skirt = smoothstep(self.foot + 7.0, self.foot + 1.0, y);
        if y < self.foot - 1.3 * self.rise || skirt == 0.0 {
            return None;
        }
        let spacing = WIDTH / self.peaks as f32;
        let crags = self.rise * 0.3 * (wrapped(x, 0.0, (9.0, 8.0), 4, seed).abs() - 0.35);
        let below_peak = |peak: i32| {
            let dx = repeat(x - (peak as f32 + 0.4 * hash(peak, 0, seed)) * spacing, WIDTH);
            let summit = self.foot - self.rise * (0.7 + 0.3 * hash(peak, 1, seed));
            // Flanks are steep at the summit and flatten towards the valley.
            let flank = self.rise * (1.0 - exp(-dx.abs() / spacing * (1.45 + 0.4 * hash(peak, 2, seed))));
            (y - summit - flank + crags * smoothstep(0.0, 4.0, dx.abs()), dx, y - summit)
        };
        let (depth, dx, descent) = (0..self.peaks).map(below_peak).max_by(|a, b| a.0.total_cmp(&b.0))?;
        // Spurs and gullies run down the slopes, and their left sides catch the light.
        let rock = |aside: f32| {
            let along = look.turned(aside + dx.signum() * (descent * -0.004).max(-0.03));
            rolling(along.on_cylinder(22.0, 13.0), 4, seed).abs()
        };
        let facing = dx / (descent + 2.0) * 0.35 + 4.0 * (rock(-0.002) - rock(0.002));
        let lit = 0.085 * smoothstep(0.5, -0.5, facing) + 0.035 * smoothstep(1.2, 0.0, depth);
        let mist = smoothstep(self.foot - self.rise * 0.75, self.foot + 3.0, y);
        Some((mix(self.tones.0 + lit, self.tones.1, mist), smoothstep(-0.22, 0.22, depth) * skirt))
    }
}

/// The plain, crossed by rivers whose colour is `river(brightness)`.
fn plain(look: Look, ramp: Ramp, river: fn(f32) -> Vec3) -> Vec3 {
    let below = Look { slope: -look.slope, ..look };
    let terrain = |by: f32| rolling(below.raised(by).on_layer() * 2.2, 4, 701);
    let ground = 0.07 + 0.2 * smoothstep(0.4, 0.0, below.slope) + (terrain(0.0) - terrain(0.012)) * 0.16;
    let bank = rolling(below.on_layer() * 0.55, 4, 702).abs() + 0.08 * smoothstep(0.3, 0.05, below.slope);
    let glow = ramp.blend(ground).mix(river(0.1), 0.7 * exp(-bank * 9.0));
    glow.mix(river(smoothstep(0.05, 0.0, bank) + 0.3 * terrain(0.0)), smoothstep(0.06, 0.035, bank))
}

/// Land in the colours of `ramp`, in front of `sky`. `glow` is added to the tone of its mist.
pub fn landscape(
    look: Look,
    (ramp, glow): (Ramp, f32),
    seed: i32,
    sky: fn(Look) -> Vec3,
    river: fn(f32) -> Vec3,
) -> Vec3 {
    let behind = if look.slope < -0.02 { plain(look, ramp, river) } else { sky(look) };
    let ranges = RANGES.iter().zip((seed..).step_by(3)).filter_map(|(range, seed)| range.tone(look, seed));
    ranges.fold(behind, |behind, (tone, cover)| behind.mix(ramp.blend(tone * (1.0 + glow)), cover))
}
