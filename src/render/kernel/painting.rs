//! The loop for a built-in sky's painting: one `atan2` a column, and one halving add a pixel.
//!
//! A column is filtered only at knots, a few rows apart. Each pixel in between is the mean of two
//! that are known. The four columns of a *block* fall within four neighbouring texels, so they share
//! one load from each of two rows.

use std::f32::consts::TAU;

use super::band::{Band, Clip, Group, Target};
use super::fetch::{Confined, Texels};
use super::lanes::*;
use super::sky::Outlook;
use crate::sky::painting::{Level, ROWS, ROWS_PER_SLOPE, WIDTH};

/// With so many texels to a pixel, a block's last column is two texels from its first.
const MOST_TEXELS: f32 = 2.0 / 3.0;

/// Where a group of screen columns reads a painting.
pub struct PaintedColumns<'a> {
    pub clip: Clip,
    level: &'a Level,
    /// The block's first texel column, and the 128ths from there to each screen column's own place.
    firsts: Group<u32>,
    offsets: Group<u32>,
    /// That of the ray in the block's middle, seen from above.
    lengths: [f32; WIDEST],
}

impl<'a> PaintedColumns<'a> {
    /// `level` has at most [`Outlook::most_columns`].
    pub fn new(clip: Clip, level: &'a Level) -> Self {
        Self { clip, level, firsts: [0; _], offsets: [0; _], lengths: [0.0; _] }
    }
}

impl Outlook<'_> {
    /// Of a level that can be drawn.
    pub fn most_columns(&self) -> f32 {
        self.view.focal as f32 * (MOST_TEXELS * TAU) / self.repeat
    }

    /// Whether knots are four rows apart, and not two: whether that is about a texel's height or less.
    pub fn has_sparse_knots(&self) -> bool {
        self.view.focal as f32 / self.repeat >= 2.4 * ROWS_PER_SLOPE
    }
}

#[inline(always)]
pub fn aim<S: Isa>(simd: S, outlook: &Outlook, sky: &mut PaintedColumns) {
    let lap = sky.level.width * 128;
    for lane in (0..WIDEST).step_by(S::LANES) {
        let bearing = outlook.bearing(simd, sky.clip.left + lane as i32);
        let laps = simd.atan2(bearing.east, bearing.north) * (outlook.repeat / TAU);
        // Counted from the middle of the first texel.
        let place = (simd.whole((laps - laps.floor()) * lap as f32, lap as f32) - 64) & (lap - 1);
        let first = simd.pick(place, simd.picks(simd.words(0))) & !127;
        // Rounding may put a column just before its block's first.
        let offset = ((place - first + 128) & (lap - 1)).max(128).min(511) - 128;
        simd.store(first >> 7, &mut sky.firsts[lane..]);
        simd.store(offset, &mut sky.offsets[lane..]);
        let lengths: Words<S> = bearing.length.bitcast();
        let second: Floats<S> = simd.pick(lengths, simd.picks(simd.words(1))).bitcast();
        let third: Floats<S> = simd.pick(lengths, simd.picks(simd.words(2))).bitcast();
        ((second + third) * 0.5).store_slice(&mut sky.lengths[lane..][..S::LANES]);
    }
}

/// The ways of a vector of columns down a level.
struct Descent<'a, S: Isa> {
    texels: Texels<'a, S>,
    level: &'a Level,
    firsts: Words<S>,
    /// Which two of its block's texels each column blends, and the second's weight.
    pair: [Words<S>; 2],
    across: Words<S>,
    /// How many of the finest level's rows a strip would rise by in screen row 0, and lose in each row.
    rise: Floats<S>,
    fall: Floats<S>,
}

/// Four knots, one in each lane of a block: the upper texels' index, and the lower ones' weight.
struct Knots<S: Isa> {
    indices: Confined,
    weights: Words<S>,
}

impl<S: Isa> Descent<'_, S> {
    /// This is [`crate::sky::painting::row`] on vectors.
    #[inline(always)]
    fn knots(&self, rows: Floats<S>) -> Knots<S> {
        let (simd, rise) = (rows.token(), self.rise - self.fall * rows);
        let row = -(rise / ((rise * (1.0 / ROWS[0])).max(rise * (-1.0 / ROWS[1])) + 1.0)) + ROWS[0];
        let scale = (self.level.width * 128) as f32 / WIDTH as f32;
        let place = simd.whole(row * scale - 64.0, (self.level.height * 128 - 129) as f32);
        Knots {
            indices: self.texels.confined((place >> 7) * self.level.stride + self.firsts),
            weights: place & 127,
        }
    }

    #[inline(always)]
    fn colors(&self, knots: &Knots<S>, knot: usize) -> Words<S> {
        let (simd, [upper, lower]) = (self.across.token(), self.texels.blocks(&knots.indices, knot));
        let texels = simd.mix(upper, lower, simd.pick(knots.weights, simd.picks(simd.words(knot as u32))));
        simd.mix(simd.pick(texels, self.pair[0]), simd.pick(texels, self.pair[1]), self.across)
    }
}

/// Knots are in every `SPACING`th row of the screen, which is 2 or 4.
#[inline(always)]
pub fn draw<S: Isa, const SPACING: i32>(simd: S, band: &mut Band, outlook: &Outlook, sky: &PaintedColumns) {
    let (view, level) = (outlook.view, sky.level);
    for lane in sky.clip.vectors::<S>() {
        let (target, offsets) =
            (&mut Target::new(simd, band, &sky.clip, lane), simd.lanes(&sky.offsets, lane));
        let lengths: Floats<S> = simd.load(&sky.lengths[lane..]);
        let fall = simd.floats(view.pixel as f32 * outlook.repeat * ROWS_PER_SLOPE) / lengths;
        let descent = Descent {
            texels: Texels::new(simd, &level.texels, level.stride),
            level,
            firsts: simd.lanes(&sky.firsts, lane),
            pair: [simd.picks(offsets >> 7), simd.picks((offsets >> 7) + 1)],
            across: offsets & 127,
            rise: fall * view.level_row as f32 - outlook.painting_sink() * ROWS_PER_SLOPE,
            fall,
        };
        let mut row = target.rows.start & -SPACING;
        let mut rows = simd.to_floats(simd.ramp() & 3) * SPACING as f32 + (row + SPACING) as f32;
        let mut above = descent.colors(&descent.knots(simd.floats(row as f32)), 0);
        let mut knots = descent.knots(rows);
        while row < target.rows.end {
            // Found early, so that the division is done by the time that they are wanted.
            rows += 4.0 * SPACING as f32;
            let next = descent.knots(rows);
            for knot in 0..4 {
                let below = descent.colors(&knots, knot);
                let middle = simd.mean(above, below);
                if SPACING == 2 {
                    target.put_rows(row, [above, middle]);
                } else {
                    target.put_rows(row, [above, simd.mean(above, middle), middle, simd.mean(middle, below)]);
                }
                (above, row) = (below, row + SPACING);
            }
            knots = next;
        }
    }
}
