//! A status bar of dark stone and brass, with wells for its parts, and a crosshair to match.

use crate::canvas::{CLEAR, Picture, Pixel, opaque, paint, translucent};
use crate::math::hypot;
use crate::noise::tiling;
use crate::palette::{ARCANE, CRIMSON, GOLD, IRON, Ramp, SLATE};

const HEIGHT: u32 = 32;
const WIDTH: u32 = 320;
/// The stone repeats after so many pixels, which the bar's width is a multiple of.
const BLOCK: f32 = 32.0;
/// The left and right edges of each well in the left half. The right half is its mirror image.
const WELLS: [[f32; 2]; 4] = [[4.0, 42.0], [46.0, 115.0], [119.0, 145.0], [147.0, 173.0]];
const WELL_ROWS: [f32; 2] = [5.0, 30.0];

/// How far a point is inside a rectangle whose corners are cut off, and whether it is nearer the top or the left.
fn inside(x: f32, y: f32, [left, right]: [f32; 2], [top, bottom]: [f32; 2]) -> (f32, bool) {
    let (across, down) = ((x - left).min(right - x), (y - top).min(bottom - y));
    (across.min(down).min(across + down - 2.0), (x - left).min(y - top) < (right - x).min(bottom - y))
}

/// Stone under a rail of brass.
fn ground(x: f32, y: f32) -> Pixel {
    let grain = tiling(x / BLOCK, y / BLOCK, (8, 8), 3, 61) - 0.5;
    opaque(match y as u32 {
        0 => IRON.shade(0.0),
        1 => GOLD.shade(0.72 + 0.3 * grain),
        2 => GOLD.shade(0.42 + 0.3 * grain),
        3 => SLATE.shade(0.04),
        _ => SLATE.shade(0.33 - 0.005 * y + 0.12 * grain),
    })
}

pub fn bar() -> Picture {
    paint(WIDTH, HEIGHT, |x, y| {
        let mirrored = WELLS.map(|[left, right]| [WIDTH as f32 - right, WIDTH as f32 - left]);
        let wells = WELLS.iter().chain(&mirrored).map(|&well| inside(x, y, well, WELL_ROWS));
        match wells.max_by(|one, other| one.0.total_cmp(&other.0)) {
            Some((1.0.., _)) => opaque(IRON.blend(0.01 + 0.004 * (y - WELL_ROWS[0]).floor())),
            Some((0.0.., true)) => opaque(IRON.shade(0.0)),
            Some((0.0.., false)) => opaque(SLATE.shade(0.5)),
            _ => ground(x, y),
        }
    })
}

/// A sunken lozenge with a stud in it.
pub fn side() -> Picture {
    paint(BLOCK as u32, HEIGHT, |x, y| {
        let (across, down) = (x - BLOCK / 2.0, y - 17.5);
        match across.abs() * 0.7 + down.abs() {
            _ if hypot(across, down) < 2.4 => opaque(GOLD.shade(0.45 - 0.11 * (across + down))),
            ..9.0 => opaque(SLATE.shade(if hypot(across - 1.0, down - 1.0) < 2.6 { 0.0 } else { 0.13 })),
            ..10.0 => opaque(SLATE.shade(if down < 0.0 { 0.03 } else { 0.45 })),
            _ => ground(x, y),
        }
    })
}

/// It lies over one of the three middle wells.
pub fn highlight() -> Picture {
    paint(26, 25, |x, y| match inside(x, y, [0.0, 26.0], [0.0, 25.0]) {
        (1.0.., _) => translucent(GOLD.shade(0.5), 0.008 * y.floor() + 0.1),
        (0.0.., is_lit) => opaque(GOLD.shade(if is_lit { 0.8 } else { 0.55 })),
        _ => CLEAR,
    })
}

/// Ten beads of glass.
fn beads(ramp: Ramp) -> Picture {
    paint(60, 3, |x, y| match x % 6.0 {
        5.0.. => CLEAR,
        along => opaque(ramp.shade(0.88 - 0.17 * y - 0.03 * along)),
    })
}

pub fn red_gauge() -> Picture {
    beads(CRIMSON)
}

pub fn blue_gauge() -> Picture {
    beads(ARCANE)
}

/// The corners of a lozenge and a dot, with a shadow so that they show against the sky.
pub fn crosshair() -> Picture {
    let is_inked = |x: i32, y: i32| {
        let (near, far) = (x.abs().min(y.abs()), x.abs().max(y.abs()));
        far == 0 || near + far == 5 && near <= 1
    };
    paint(13, 13, |x, y| {
        let (x, y) = (x as i32 - 6, y as i32 - 6);
        match [(1, 0), (-1, 0), (0, 1), (0, -1)].iter().any(|(across, down)| is_inked(x + across, y + down)) {
            _ if is_inked(x, y) => opaque(GOLD.shade(0.9)),
            true => translucent(IRON.shade(0.0), 0.45),
            false => CLEAR,
        }
    })
}
