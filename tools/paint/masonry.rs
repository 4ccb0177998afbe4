//! Walls and floors built of stone and clay.

use crate::cells::{Block, Cell, blocks, cracked, polygons, running_bond};
use crate::math::{TAU, atan2, cos, hypot, repeat, sin, smoothstep, to_stroke};
use crate::palette::*;
use crate::relief::{SIZE, Texel, mottle};

/// A worn stone set in mortar. `wear` is how many pixels its chips bite off.
fn dressed(x: f32, y: f32, cell: Cell, ramp: Ramp, wear: f32, seed: i32) -> Texel {
    let grain = mottle(x, y, (32, 32), seed);
    let edge = cell.edge - wear * smoothstep(0.15, 0.8, mottle(x, y, (12, 12), seed + 1));
    if cell.edge < 0.6 || edge < 0.0 {
        return Texel::new(PAVING, 0.24 + 0.08 * grain, 0.0);
    }
    // Flakes break off in flat terraces, which read as chisel work.
    let flake = mottle(x + cell.id as f32 * 11.0, y, (6, 9), seed + 2);
    let terrace = (flake * 2.0).round() * 0.45;
    let stain = 0.07 * mottle(x, y, (6, 6), seed + 3) + 0.04 * mottle(x, y, (20, 3), seed + 4);
    let grime = 0.05 * smoothstep(3.5, 1.0, edge) + 0.005 * cell.dy + 0.002 * cell.dx;
    let tone = 0.56 + 0.08 * cell.random(seed) + stain + 0.055 * grain - grime;
    let face = Texel::new(ramp, tone, 0.7 + (edge * 0.55).min(1.2) + terrace);
    if cracked(x, y, seed) || grain < -0.85 { face.lightened(-0.12).raised(-0.7) } else { face }
}

pub fn brick(x: f32, y: f32) -> Texel {
    let cell = blocks(x, y, running_bond(16, 8), 1.5);
    let overfired = if cell.random(40) > 0.7 { -0.05 } else { 0.0 };
    dressed(x, y, cell, BRICK, 1.5, 3).lightened(overfired + 0.03)
}

pub fn stone(x: f32, y: f32) -> Texel {
    #[rustfmt::skip]
    const ASHLAR: [Block; 9] = [
        (0, 0, 36, 16), (36, 0, 28, 16),
        (14, 16, 32, 16), (46, 16, 32, 16),
        (2, 32, 22, 16), (24, 32, 16, 16), (40, 32, 26, 16),
        (17, 48, 34, 16), (51, 48, 30, 16),
    ];
    dressed(x, y, blocks(x, y, ASHLAR, 2.5), STONE, 2.0, 11)
}

pub fn moss(x: f32, y: f32) -> Texel {
    #[rustfmt::skip]
    const RUBBLE: [Block; 13] = [
        (0, 0, 24, 14), (24, 0, 18, 14), (42, 0, 22, 14),
        (10, 14, 26, 18), (36, 14, 16, 18), (52, 14, 22, 18),
        (2, 32, 16, 13), (18, 32, 26, 13), (44, 32, 22, 13),
        (8, 45, 22, 19), (30, 45, 22, 10), (30, 55, 22, 9), (52, 45, 20, 19),
    ];
    let cell = blocks(x, y + mottle(x, y, (6, 4), 5), RUBBLE, 4.5);
    let wall = dressed(x, y, cell, STONE, 2.0, 21);
    // Moss roots in the joints and hangs down in strands.
    let growth =
        mottle(x, y, (3, 3), 27) + 0.4 * mottle(x, y, (24, 7), 23) - 0.07 * cell.edge - 0.025 * cell.dy;
    if growth < 0.0 {
        return wall.lightened(-0.07 * smoothstep(-0.3, 0.0, growth));
    }
    let tuft = mottle(x, y, (24, 24), 24);
    Texel::new(MOSS, 0.4 + 0.07 * wall.height + 0.1 * tuft, wall.height * 0.7 + 1.0 + 0.5 * tuft)
}

pub fn flagstone(x: f32, y: f32) -> Texel {
    #[rustfmt::skip]
    const SLABS: [Block; 7] = [
        (0, 0, 32, 24), (32, 56, 32, 32), (52, 24, 32, 20), (20, 24, 32, 20),
        (0, 44, 32, 20), (32, 44, 16, 12), (48, 44, 16, 12),
    ];
    dressed(x, y, blocks(x, y, SLABS, 3.0), PAVING, 2.2, 33)
}

pub fn cobble(x: f32, y: f32) -> Texel {
    let cell = polygons(x, y, (5, 6), 41);
    let round = cell.edge.min(8.0 - hypot(cell.dx * 0.9, cell.dy));
    let grain = 0.06 * mottle(x, y, (20, 20), 42);
    if round < 0.7 {
        return Texel::new(EARTH, 0.3 + grain, 0.0);
    }
    let ramp = if cell.random(43) > 0.1 { STONE } else { PAVING };
    let tone = 0.55 + 0.08 * cell.random(44) + grain - 0.014 * (cell.dx + cell.dy);
    Texel::new(ramp, tone, 2.2 * smoothstep(-1.0, 3.5, round))
}

pub fn sandstone(x: f32, y: f32) -> Texel {
    const KEY_PATTERN: [&[u8; 8]; 7] =
        [b"######.#", b"#....#.#", b"#.##.#.#", b"#.#..#.#", b"#.####.#", b"#......#", b"########"];
    const COURSES: [Block; 5] =
        [(0, 0, 32, 22), (32, 0, 32, 22), (0, 22, 64, 20), (16, 42, 32, 22), (48, 42, 32, 22)];
    let strata = 0.05 * mottle(x, y + 2.0 * mottle(x, y, (3, 2), 52), (2, 20), 51);
    let wall = dressed(x, y, blocks(x, y, COURSES, 2.0), SAND, 2.0, 53).lightened(strata);
    if !(25.0..39.0).contains(&y) {
        return wall;
    }
    match KEY_PATTERN[(y as usize - 25) / 2][x as usize / 2 % 8] {
        b'#' => Texel::new(SAND, 0.56 + strata, 1.6),
        _ => Texel::new(BRICK, 0.36 + strata, 0.8),
    }
}

pub fn marble(x: f32, y: f32) -> Texel {
    let vein = sin((x + 2.0 * y) / SIZE * TAU + 4.0 * mottle(x, y, (4, 4), 61)).abs();
    let tone = 0.52 + 0.09 * mottle(x, y, (6, 6), 62) + 0.2 * smoothstep(0.25, 0.0, vein)
        - 0.08 * smoothstep(0.9, 1.0, vein);
    let slab = blocks(x, y, [(0, 0, 64, 64)], 0.0);
    let (radius, angle) = (hypot(slab.dx, slab.dy), atan2(slab.dy, slab.dx));
    let petal = 11.0 + 7.0 * cos(angle * 4.0).abs() - radius;
    let corner = hypot(slab.dx.abs() - 25.0, slab.dy.abs() - 25.0);
    let (shade, height) = match slab.edge {
        ..0.5 => (-0.25, 1.5),
        ..5.5 => (0.03, 3.0),
        ..6.5 => return Texel::new(GOLD, 0.48, 2.2),
        _ if radius < 4.2 => return Texel::new(GOLD, 0.55, 5.0 - radius * radius * 0.1),
        _ if petal > 0.0 => {
            (0.1, 1.4 + (petal * 0.45).min(1.4) - 0.6 * smoothstep(0.95, 1.0, cos(angle * 4.0).abs()))
        }
        _ if (radius - 21.0).abs() < 1.7 || (corner - 6.0).abs() < 1.2 => (0.06, 1.8),
        _ if radius < 21.0 => (-0.16, 0.3),
        _ => (-0.05, 0.6),
    };
    Texel::new(JADE, tone + shade, height)
}

pub fn tiles(x: f32, y: f32) -> Texel {
    let (dx, dy) = (repeat(x - 0.5, 32.0), repeat(y - 0.5, 32.0));
    let inset = 9.0 - dx.abs() - dy.abs();
    let id = (x / 32.0) as i32 + (y / 32.0) as i32 * 2;
    let edge = dx.abs().min(dy.abs()).min(-inset);
    let (ramp, edge, shade) = match inset {
        5.5.. => (SAND, inset, 0.05),
        0.0.. => (BRICK, inset, -0.12),
        _ if id % 3 == 0 => (BONE, edge, 0.03),
        _ => (SLATE, edge, -0.06),
    };
    let vein = smoothstep(0.1, 0.0, mottle(x + y + id as f32 * 9.0, y, (3, 5), 72).abs());
    let border = if (3.0..4.0).contains(&edge) && inset < 0.0 { 0.09 } else { 0.0 };
    let tile =
        dressed(x, y, Cell { id, edge, dx: 0.0, dy: 0.0 }, ramp, 1.0, 71).lightened(0.06 * vein - border);
    // Feet have polished these flatter than any wall.
    tile.raised(-0.4 * tile.height).lightened(shade)
}

pub fn shingles(x: f32, y: f32) -> Texel {
    const WIDTH: f32 = 16.0;
    const LAP: f32 = SIZE / 6.0;
    let slate = |row: i32| {
        let along = x + row.rem_euclid(2) as f32 * WIDTH / 2.0;
        let id = row.rem_euclid(6) * 4 + (along / WIDTH).round() as i32 % 4;
        let (dx, dy) = (repeat(along, WIDTH), y - row as f32 * LAP);
        Cell { id, edge: 7.7 - hypot(dx, (dy - 7.0).max(0.0)), dx, dy }
    };
    // The highest row that reaches the point lies on top of the others.
    let row = (y / LAP) as i32;
    let Some(cell) = [slate(row - 1), slate(row)].into_iter().find(|cell| cell.edge > 0.0) else {
        return Texel::new(SLATE, 0.2, 0.0);
    };
    let streak = 0.06 * mottle(x, y, (24, 6), 81);
    let tone = 0.3 + 0.028 * cell.dy + 0.08 * cell.random(82) + streak;
    let lichen = mottle(x, y, (5, 5), 83) + 3.0 * streak > 0.66;
    Texel::new(if lichen { MOSS } else { SLATE }, tone, cell.dy * 0.22)
}

pub fn runes(x: f32, y: f32) -> Texel {
    type Stroke = &'static [(f32, f32)];
    #[rustfmt::skip]
    const GLYPHS: [[Stroke; 2]; 4] = [
        [&[(-9.0, 0.0), (0.0, -6.0), (9.0, 0.0), (0.0, 6.0), (-9.0, 0.0)], &[(0.0, -1.0), (0.0, 11.0)]],
        [&[(-7.0, -9.0), (-7.0, -2.0), (7.0, -2.0), (7.0, -9.0)], &[(0.0, -10.0), (0.0, 10.0), (6.0, 5.0)]],
        [&[(5.0, -9.0), (-3.0, -9.0), (-8.0, 0.0), (-3.0, 9.0), (5.0, 9.0)], &[(0.0, 0.0), (8.0, 0.0)]],
        [&[(0.0, 9.0), (-8.0, -4.0), (8.0, -4.0), (0.0, 9.0)], &[(-4.0, -10.0), (4.0, -10.0)]],
    ];
    let cell = blocks(x, y, running_bond(32, 32), 3.0);
    let wall = dressed(x, y, cell, BASALT, 2.0, 91).lightened(0.05);
    let [first, second] = GLYPHS[cell.id as usize].map(|stroke| to_stroke(cell.dx, cell.dy, stroke));
    match first.min(second) {
        near @ ..1.3 => Texel::glowing(FIRE, 0.82 - 0.28 * near + 0.12 * mottle(x, y, (10, 10), 92), 1.0),
        ..2.3 => Texel::new(HIDE, 0.3, 1.6),
        _ => wall,
    }
}
