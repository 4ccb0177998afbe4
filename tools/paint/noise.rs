//! Seeded randomness: hashes and smooth noise, all centred on zero.

use crate::math::{Vec3, mix, smoothstep, vec3};

/// A repeatable value from -1 to 1 for a lattice point.
pub fn hash(x: i32, y: i32, seed: i32) -> f32 {
    let mut bits = (x as u32).wrapping_mul(0x9e37_79b1)
        ^ (y as u32).wrapping_mul(0x85eb_ca77)
        ^ (seed as u32).wrapping_add(1).wrapping_mul(0xc2b2_ae3d);
    bits = (bits ^ (bits >> 16)).wrapping_mul(0x7feb_352d);
    bits = (bits ^ (bits >> 15)).wrapping_mul(0x846c_a68b);
    (bits >> 8) as f32 / (1 << 23) as f32 - 1.0
}

/// Blends the values at the four lattice points around a position.
fn interpolate(x: f32, y: f32, corner: impl Fn(i32, i32) -> f32) -> f32 {
    let (left, top) = (x.floor(), y.floor());
    let across = smoothstep(0.0, 1.0, x - left);
    let row = |j| mix(corner(left as i32, j), corner(left as i32 + 1, j), across);
    let down = smoothstep(0.0, 1.0, y - top);
    mix(row(top as i32), row(top as i32 + 1), down)
}

/// Sums `layer(frequency)` over octaves, each twice as fine and half as strong.
fn fractal(octaves: i32, layer: impl Fn(i32) -> f32) -> f32 {
    let octave = |index: i32| layer(1 << index) / (1 << index) as f32;
    (0..octaves).map(octave).sum::<f32>() * 0.75
}

/// Fractal noise that repeats when `u` or `v` grows by one, with `cells`
/// features across and down.
pub fn tiling(u: f32, v: f32, cells: (i32, i32), octaves: i32, seed: i32) -> f32 {
    fractal(octaves, |frequency| {
        let (across, down) = (cells.0 * frequency, cells.1 * frequency);
        interpolate(u * across as f32, v * down as f32, |i, j| {
            hash(i.rem_euclid(across), j.rem_euclid(down), seed * 64 + frequency)
        })
    })
}

/// Fractal noise over an endless plane, with features one unit wide.
pub fn planar(x: f32, y: f32, octaves: i32, seed: i32) -> f32 {
    fractal(octaves, |frequency| {
        let scale = frequency as f32;
        // Turning the lattice hides its rows and columns.
        let (u, v) = (0.8 * x + 0.6 * y, 0.8 * y - 0.6 * x);
        interpolate(u * scale, v * scale, |i, j| hash(i, j, seed * 64 + frequency))
    })
}

/// Fractal noise through space, with features one unit wide.
pub fn solid(point: Vec3, octaves: i32) -> f32 {
    fractal(octaves, |frequency| {
        let p = point * frequency as f32;
        let near = p.z.floor();
        let slice = |k: i32| interpolate(p.x, p.y, |i, j| hash(i, j, k * 64 + frequency));
        let between = smoothstep(0.0, 1.0, p.z - near);
        mix(slice(near as i32), slice(near as i32 + 1), between)
    })
}

/// Fractal noise through space, as [`solid`], but made of slopes, so that no lattice shows when it is magnified.
pub fn rolling(mut point: Vec3, octaves: i32, seed: i32) -> f32 {
    let (mut sum, mut strength) = (0.0, 1.0);
    for octave in 0..octaves {
        let Vec3 { x, y, z } = point;
        point = vec3(0.8 * y + 0.6 * z, -0.8 * x + 0.36 * y - 0.48 * z, -0.6 * x - 0.48 * y + 0.64 * z);
        let slice = |k: i32| {
            interpolate(point.x, point.y, |i, j| {
                let bits = (hash(i, j, k * 4099 + seed * 16 + octave) * (1 << 23) as f32) as i32;
                let slope = |shift: i32| f32::from((bits >> shift) as i8) / 128.0;
                vec3(slope(0), slope(8), slope(16)).dot(point - vec3(i as f32, j as f32, k as f32))
            })
        };
        let near = point.z.floor();
        sum +=
            strength * mix(slice(near as i32), slice(near as i32 + 1), smoothstep(0.0, 1.0, point.z - near));
        (point, strength) = (point * 2.03, strength * 0.52);
    }
    sum * 1.4
}
