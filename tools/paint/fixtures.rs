//! Things set into walls: doors, windows, hangings and bars.

use crate::cells::{blocks, polygons};
use crate::joinery::{forged, staves};
use crate::masonry::stone;
use crate::math::{PI, TAU, atan2, cos, hypot, repeat, sin};
use crate::palette::*;
use crate::relief::{Texel, mottle};

/// A gap in a cut-out texture, low enough to give the bars bevelled edges.
fn hole() -> Texel {
    Texel::new(IRON, 0.0, 0.0).with_opacity(0.0)
}

pub fn door(x: f32, y: f32) -> Texel {
    let leaf = blocks(x, y, [(0, 0, 64, 64)], 0.0);
    let strap = leaf.dy.abs() - 18.0;
    let spearhead = 5.5 - (x - 48.0).abs() * 0.7 - strap.abs();
    let ring = hypot(x - 48.5, y - 35.5) - 4.5;
    if leaf.edge < 0.5 {
        Texel::new(IRON, 0.15, 1.0)
    } else if leaf.edge < 3.5 {
        forged(x, y, IRON, 3.2)
    } else if (strap.abs() < 3.5 && x < 46.0) || spearhead > 0.0 {
        forged(x, y, IRON, 2.8).riveted(repeat(x - 8.5, 10.0), strap, 1.5, STEEL)
    } else if ring.abs() < 1.1 {
        forged(x, y, GOLD, 3.6).lightened(0.1)
    } else if (x - 48.5).abs() + (y - 30.5).abs() < 5.5 {
        forged(x, y, IRON, 2.2)
    } else {
        staves(x, y).lightened(-0.0022 * y + 0.05)
    }
}

pub fn gate(x: f32, y: f32) -> Texel {
    let (dx, dy) = (x - 32.0, y - 32.0);
    let (radius, border) = (hypot(dx, dy), 32.0 - dx.abs().max(dy.abs()));
    let keyhole = hypot(dx, dy + 2.0) < 2.6 || ((0.0..6.0).contains(&dy) && dx.abs() < 0.8 + dy * 0.3);
    let sunburst = 13.0 + 2.5 * cos(atan2(dy, dx) * 8.0);
    let (across, down) = (dx.abs() - 15.5, dy.abs() - 17.0);
    let curl = hypot(across, down);
    let scroll = curl < 10.5 && repeat(curl - atan2(down, across) / TAU * 5.0, 5.0).abs() < 1.1;
    if keyhole {
        Texel::new(IRON, 0.05, 3.0)
    } else if radius < 9.0 {
        forged(x, y, GOLD, 5.0).lightened(0.2 - 0.014 * (dx + dy))
    } else if radius < sunburst {
        forged(x, y, GOLD, 3.6)
    } else if dx.abs() < 1.0 && dx > 0.0 {
        Texel::new(IRON, 0.1, 1.0)
    } else if border < 5.0 || dx.abs() < 4.0 || dy.abs() < 3.0 {
        forged(x, y, IRON, 2.6).riveted(repeat(dx, 9.85), dy.abs().min((dy.abs() - 29.5).abs()), 1.2, GOLD)
    } else if scroll {
        forged(x, y, GOLD, 2.0).lightened(0.04)
    } else {
        Texel { ramp: CRIMSON, ..staves(x, y) }.lightened(-0.16)
    }
}

pub fn banner(x: f32, y: f32) -> Texel {
    /// The left half of a crowned eagle; the right half mirrors it.
    const EAGLE: [&str; 24] = [
        ".......#..#",
        ".......####",
        "...........",
        ".#.......##",
        ".##.....#.#",
        ".###.....##",
        "..###.....#",
        "#..###...##",
        "###########",
        ".##########",
        "...########",
        "###########",
        ".##.##.####",
        "##.##.#.###",
        "#..#..#.###",
        "...#....###",
        ".......####",
        "......##.##",
        "....###...#",
        ".....#...##",
        "....#...###",
        ".......##.#",
        "..........#",
        "..........#",
    ];
    let across = (x - 32.0).abs();
    let hem = (17.0 - across).min(60.0 - across * 0.6 - y);
    if hem < 0.0 || y < 3.0 {
        let rod = across < 22.0 && (y - 5.5).abs() < 1.5;
        let back = if rod { forged(x, y, IRON, 4.0) } else { stone(x, y) };
        return back.riveted(across - 22.5, y - 5.5, 2.4, GOLD);
    }
    let fold = sin(x * 0.62 + sin(y * 0.08)) * (0.35 + y / 70.0);
    let emblem = y > 16.0
        && across < 11.0
        && EAGLE.get(y as usize - 16).is_some_and(|row| row.as_bytes()[10 - across as usize] == b'#');
    let braid = (1.0..3.0).contains(&hem) && y > 9.0 || (9.0..11.0).contains(&y);
    let (ramp, tone) = if emblem || braid { (GOLD, 0.64) } else { (CRIMSON, 0.46) };
    Texel::new(ramp, tone + 0.09 * fold + 0.025 * mottle(x, y, (32, 32), 301), 5.0)
}

pub fn window(x: f32, y: f32) -> Texel {
    let (dx, rise) = (x - 32.0, (29.0 - y).max(0.0));
    // Two arcs, each centred beyond the middle, meet in a Gothic point.
    let outside = hypot(dx.abs() + 8.0, rise) - 20.0;
    if (51.0..56.0).contains(&y) && dx.abs() < 20.0 {
        return forged(x, y, PAVING, 4.5).lightened(0.14);
    }
    if outside > 5.5 || y > 51.0 {
        return stone(x, y);
    }
    if outside > 0.0 {
        let along = if rise > 0.0 { atan2(rise, dx.abs() + 8.0) * 22.0 } else { y - 29.0 };
        let joint = repeat(along, 7.3).abs() < 0.6;
        let ramp = if outside < 1.2 { SAND } else { PAVING };
        return forged(x, y, ramp, if joint { 2.6 } else { 3.4 }).lightened(if joint { -0.15 } else { 0.14 });
    }
    if dx.abs() < 1.0 || (y - 30.0).abs() < 1.0 || outside > -1.0 {
        return Texel::new(LEATHER, 0.26, 1.5);
    }
    let lead = repeat(dx + y, 8.0).abs() < 0.5 || repeat(dx - y + 1.0, 8.0).abs() < 0.5;
    let glow = 0.95 - 0.012 * hypot(dx * 1.5, y - 41.0) + 0.05 * mottle(x, y, (12, 12), 311);
    Texel::glowing(FIRE, if lead { glow - 0.3 } else { glow }, 1.0)
}

/// Iron with rust breaking through.
fn weathered(x: f32, y: f32, height: f32) -> Texel {
    let rusty = mottle(x, y, (12, 6), 321) > 0.5;
    if rusty {
        forged(x, y, RUST, height).lightened(-0.16)
    } else {
        forged(x, y, IRON, height).lightened(0.06)
    }
}

pub fn grate(x: f32, y: f32) -> Texel {
    let (bar, rail) = (repeat(x - 6.4, 12.8), repeat(y - 16.5, 32.0));
    if rail.abs() < 2.5 {
        weathered(x, y, 2.5).riveted(bar, rail, 1.4, STEEL)
    } else if bar.abs() < 2.0 {
        weathered(x, y, 1.5).lightened(-0.06 * bar)
    } else {
        hole()
    }
}

pub fn fence(x: f32, y: f32) -> Texel {
    let offset = repeat(x - 4.5, 8.0);
    let bar = offset.abs();
    let tip = if (x as i32 / 8) % 2 == 0 { 36.0 } else { 38.0 };
    let spike = y > tip && bar < ((y - tip) * 0.45).min((tip + 8.0 - y) * 1.2);
    let rail = (y - 48.0).abs() < 1.0 || (y - 60.0).abs() < 1.0;
    let collar = (y - 54.0).abs() < 1.0 && (-2.5..1.5).contains(&offset);
    if spike {
        forged(x, y, STEEL, 1.0).lightened(0.1)
    } else if rail || collar {
        weathered(x, y, 1.4)
    } else if y > tip + 5.0 && (-1.5..0.5).contains(&offset) {
        weathered(x, y, 1.0).lightened(-0.05)
    } else {
        hole()
    }
}

/// A rose window.
pub fn glass(x: f32, y: f32) -> Texel {
    const PANE_OPACITY: f32 = 130.0 / 255.0;
    let (dx, dy) = (x - 32.0, y - 32.0);
    let (radius, angle) = (hypot(dx, dy), atan2(dy, dx));
    let spoke = repeat(angle, PI / 4.0) * radius;
    let petal = 5.6 - hypot((radius - 15.0) * 0.62, spoke);
    let shard = polygons(dx.abs(), dy.abs(), (6, 6), 331);
    let (ramp, tone, to_lead) = match radius {
        ..6.5 => (GOLD, 0.8, 6.5 - radius),
        ..24.0 if petal > 0.0 => (CRIMSON, 0.62, petal.min(radius - 6.5)),
        ..24.0 => (ARCANE, 0.42, (-petal).min(24.0 - radius)),
        ..29.0 => {
            (GOLD, 0.7, (2.5 - (radius - 26.5).abs()).min(repeat(angle + PI / 16.0, PI / 8.0).abs() * radius))
        }
        _ => (if shard.random(332) > 0.0 { JADE } else { VORTEX }, 0.5, shard.edge.min(radius - 29.0)),
    };
    if dx.abs().max(dy.abs()) > 30.0 || to_lead < 0.6 {
        return Texel::new(IRON, 0.27, 0.6);
    }
    let ripple = 0.08 * mottle(x, y, (10, 10), 333) + 0.025 * to_lead;
    Texel::glowing(ramp, tone + ripple, 0.0).with_opacity(PANE_OPACITY)
}
