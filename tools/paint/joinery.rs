//! Surfaces of wood and sheet metal.

use crate::cells::{Block, Cell, blocks, running_bond};
use crate::math::{hypot, repeat, sin, smoothstep};
use crate::palette::{BARK, GOLD, IRON, RUST, Ramp, STEEL, WOOD};
use crate::relief::{Texel, mottle};

/// Wood whose grain runs along `along` and parts round a knot.
fn timber(across: f32, along: f32, ramp: Ramp, seed: i32) -> Texel {
    let knot =
        hypot(repeat(across - seed as f32 * 13.0, 32.0), repeat(along - seed as f32 * 23.0, 64.0) * 0.5);
    let drift = 1.5 * mottle(across, along, (5, 3), seed);
    let fibre = mottle(across + drift, along, (28, 2), seed + 1);
    let figure = if knot < 3.6 { 0.1 * sin(knot * 2.6 - 2.0) - 0.05 } else { 0.13 * fibre };
    let split = if fibre < -0.45 { -0.45 } else { 0.0 };
    Texel::new(ramp, 0.58 + figure + 0.03 * mottle(across, along, (32, 12), seed + 2), split)
}

/// One board among others, with a dark gap round it.
fn board(across: f32, along: f32, cell: Cell) -> Texel {
    if cell.edge < 0.5 {
        return Texel::new(WOOD, 0.18, 0.0);
    }
    timber(across, along, WOOD, 200 + cell.id).lightened(0.06 * cell.random(201)).raised(1.1)
}

/// Full-height boards eight pixels wide.
pub fn staves(x: f32, y: f32) -> Texel {
    let dx = repeat(x - 4.5, 8.0);
    board(x, y, Cell { id: x as i32 / 8, edge: 4.0 - dx.abs(), dx, dy: 0.0 })
}

/// Hammered metal at the given height.
pub fn forged(x: f32, y: f32, ramp: Ramp, height: f32) -> Texel {
    let dents = mottle(x, y, (14, 14), 211);
    Texel::new(ramp, 0.48 + 0.06 * mottle(x, y, (5, 5), 212) + 0.05 * dents, height + 0.35 * dents)
}

pub fn planks(x: f32, y: f32) -> Texel {
    const BOARDS: [Block; 5] =
        [(6, 0, 64, 13), (38, 13, 64, 13), (20, 26, 64, 12), (52, 38, 64, 13), (28, 51, 64, 13)];
    let cell = blocks(x, y, BOARDS, 1.0);
    board(y, x, cell).riveted(cell.dx.abs() - 28.5, cell.dy.abs() - 3.0, 0.8, IRON)
}

pub fn panel(x: f32, y: f32) -> Texel {
    const BAYS: [Block; 4] = [(0, 0, 32, 42), (32, 0, 32, 42), (0, 42, 32, 22), (32, 42, 32, 22)];
    let bay = blocks(x, y, BAYS, 0.0);
    let lozenge = 7.0 - bay.dx.abs() - bay.dy.abs() * 0.55;
    let face = timber(x, y, WOOD, 221 + bay.id);
    let frame = match bay.edge {
        ..3.5 if bay.dx.abs() > 12.5 => timber(x, y, BARK, 226).raised(3.2),
        ..3.5 => timber(y, x, BARK, 227).raised(2.8),
        ..5.5 => face.lightened(-0.12).raised(0.6),
        _ if bay.id < 2 && lozenge > 0.0 => face.lightened(0.08).raised(2.3 + lozenge * 0.3),
        _ => face.lightened(0.05).raised(1.6),
    };
    let to_rail = repeat(y - 0.5, 64.0).abs().min((y - 42.5).abs());
    frame.riveted(repeat(x - 0.5, 32.0), to_rail, 1.5, GOLD)
}

pub fn metal(x: f32, y: f32) -> Texel {
    let plate = blocks(x, y, running_bond(32, 32), 1.5);
    if plate.edge < 0.5 {
        return Texel::new(STEEL, 0.15, 0.0);
    }
    let sheen = 0.04 * mottle(x, y, (32, 3), 231) - 0.004 * (plate.dx + plate.dy);
    let (dx, dy) = (repeat(plate.dx, 12.0), repeat(plate.dy, 12.0));
    let face = forged(x, y, STEEL, 1.3).lightened(sheen + 0.04 + 0.05 * plate.random(232));
    match plate.edge {
        ..1.5 if mottle(x, y, (6, 6), 233) > 0.3 => Texel::new(RUST, 0.36, 1.0),
        ..7.5 => face.riveted(dx, dy, 1.6, STEEL),
        _ => face.raised(-0.7).lightened(-0.04),
    }
}

pub fn rust(x: f32, y: f32) -> Texel {
    let sheet = blocks(x, y, [(0, 0, 64, 32), (32, 32, 64, 32)], 1.0);
    if sheet.edge < 0.5 {
        return Texel::new(RUST, 0.15, 0.0);
    }
    let ribs = 1.2 * smoothstep(3.0, 1.0, repeat(x - 4.5, 8.0).abs());
    let height = if sheet.dy < -9.0 { 2.6 } else { 0.4 + ribs };
    // Water runs down from the seams, so the decay is streaked and worst there.
    let decay = mottle(x, y, (6, 6), 241) + 0.45 * mottle(x, y, (20, 4), 242) + 0.02 * sheet.dy.abs();
    let pitting = 0.09 * mottle(x, y, (28, 28), 243);
    let face = match decay {
        ..0.02 => forged(x, y, STEEL, height + 0.4).lightened(-0.03),
        _ => Texel::new(RUST, 0.45 + 0.2 * decay + pitting, height),
    };
    face.riveted(repeat(x - 4.5, 8.0), sheet.dy + 13.0, 1.5, RUST)
}

pub fn lift(x: f32, y: f32) -> Texel {
    let deck = blocks(x, y, [(0, 0, 64, 64)], 0.0);
    let (dx, dy) = (repeat(x - 4.5, 8.0), repeat(y - 4.5, 8.0));
    let slant = if (x as i32 / 8 + y as i32 / 8) % 2 == 0 { dy } else { -dy };
    let tread = (dx - slant).abs() < 1.5 && (dx + slant).abs() < 4.0;
    let radius = hypot(deck.dx, deck.dy);
    let chevron = (repeat(deck.dy - deck.dx.abs() + 1.0, 7.0)).abs() < 1.6;
    match deck.edge {
        ..0.5 => Texel::new(IRON, 0.2, 0.0),
        ..6.5 => forged(x, y, GOLD, 2.4).lightened(-0.05).riveted(
            repeat(deck.dx, 14.0),
            repeat(deck.dy, 14.0),
            1.6,
            IRON,
        ),
        _ if radius < 11.0 && !chevron => forged(x, y, IRON, 0.8),
        _ if radius < 13.5 => forged(x, y, GOLD, 1.8),
        _ => forged(x, y, STEEL, if tread { 1.4 } else { 0.5 }),
    }
}
