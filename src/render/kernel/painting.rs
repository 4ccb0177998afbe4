//! The loop for a built-in sky's painting: one `atan2` a column, and one halving add a pixel.
//!
//! A column is filtered only at knots, a few rows apart. Each pixel in between is the mean of two
//! that are known. The four columns of a *block* fall within four neighbouring texels, so they share
//! one load from each of two rows. Across, each takes the nearest quarter of a texel, which is two more means.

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
    /// The block's first texel column, and which of the texels from there each screen column takes. The first
    /// two picks weigh a quarter each, and the last a half.
    firsts: Group<u32>,
    picks: [Group<u32>; 3],
    /// How many of the finest level's rows a strip would fall by in each screen row, in the block's middle.
    falls: [f32; WIDEST],
}

impl<'a> PaintedColumns<'a> {
    /// `level` has at most [`Outlook::most_columns`].
    pub fn new(clip: Clip, level: &'a Level) -> Self {
        Self { clip, level, firsts: [0; _], picks: [[0; _]; _], falls: [0.0; _] }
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
        let quarters = (((place - first + 128) & (lap - 1)).max(128).min(511) - 112) >> 5;
        simd.store(first >> 7, &mut sky.firsts[lane..]);
        let half = (quarters + 1) >> 2;
        let rest = quarters - (half << 1);
        for (texels, picks) in [rest >> 1, (rest + 1) >> 1, half].into_iter().zip(&mut sky.picks) {
            simd.store(simd.picks(texels), &mut picks[lane..]);
        }
        let lengths: Words<S> = bearing.length.bitcast();
        let second: Floats<S> = simd.pick(lengths, simd.picks(simd.words(1))).bitcast();
        let third: Floats<S> = simd.pick(lengths, simd.picks(simd.words(2))).bitcast();
        let fall =
            simd.floats(2.0 * outlook.view.pixel as f32 * outlook.repeat * ROWS_PER_SLOPE) / (second + third);
        fall.store_slice(&mut sky.falls[lane..][..S::LANES]);
    }
}

/// The ways of a vector of columns down a level.
struct Descent<'a, S: Isa> {
    texels: Texels<'a, S>,
    stride: u32,
    firsts: Words<S>,
    picks: [Words<S>; 3],
    /// How many of the finest level's rows a strip would rise by in screen row 0, and lose in each row.
    rise: Floats<S>,
    fall: Floats<S>,
    /// The level's 128ths of a row to one of those, and the last place that has a row under it.
    scale: f32,
    last: f32,
}

/// Four knots, one in each lane of a block: the upper texels' index, and the [weights](Isa::weights) of the two rows.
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
        let place = simd.whole(row * self.scale - 64.0, self.last);
        Knots {
            indices: self.texels.confined((place >> 7) * self.stride + self.firsts),
            weights: simd.weights(place & 127),
        }
    }

    #[inline(always)]
    fn colors(&self, knots: &Knots<S>, knot: usize) -> Words<S> {
        let (simd, [upper, lower]) = (self.firsts.token(), self.texels.blocks(&knots.indices, knot));
        let texels = simd.mix_by(upper, lower, simd.pick(knots.weights, simd.picks(simd.words(knot as u32))));
        let [one, other, half] = self.picks;
        simd.mean(simd.mean(simd.pick(texels, one), simd.pick(texels, other)), simd.pick(texels, half))
    }

    /// The rows from one knot down to the next, whose colours then take the place of those `above`.
    #[inline(always)]
    fn rows<const SPACING: usize>(
        &self,
        above: &mut Words<S>,
        knots: &Knots<S>,
        knot: usize,
    ) -> [Words<S>; SPACING] {
        let (simd, below) = (above.token(), self.colors(knots, knot));
        let (mut rows, middle) = ([*above; SPACING], simd.mean(*above, below));
        rows[SPACING / 2] = middle;
        if SPACING == 4 {
            (rows[1], rows[SPACING - 1]) = (simd.mean(*above, middle), simd.mean(middle, below));
        }
        *above = below;
        rows
    }
}

/// Knots are in every `SPACING`th row of the screen, which is 2 or 4.
#[inline(always)]
pub fn draw<S: Isa, const SPACING: usize>(simd: S, band: &mut Band, outlook: &Outlook, sky: &PaintedColumns) {
    let (view, level, spacing) = (outlook.view, sky.level, SPACING as i32);
    for lane in sky.clip.vectors::<S>() {
        let target = &mut Target::new(simd, band, &sky.clip, lane);
        let (fall, [one, other, half]): (Floats<S>, _) = (simd.load(&sky.falls[lane..]), &sky.picks);
        let descent = Descent {
            texels: Texels::new(simd, &level.texels, level.stride),
            stride: level.stride,
            firsts: simd.lanes(&sky.firsts, lane),
            picks: [simd.lanes(one, lane), simd.lanes(other, lane), simd.lanes(half, lane)],
            rise: fall * view.level_row as f32 - outlook.painting_sink() * ROWS_PER_SLOPE,
            fall,
            scale: level.width as f32 * (128.0 / WIDTH as f32),
            last: (level.height * 128 - 129) as f32,
        };
        let (mut row, four) = (target.rows.start & -spacing, 4.0 * SPACING as f32);
        let above = &mut descent.colors(&descent.knots(simd.floats(row as f32)), 0);
        while row < target.rows.end {
            // Sixteen knots are found together, so that few pixels wait for a division.
            let rows = simd.to_floats(simd.ramp() & 3) * SPACING as f32 + (row + spacing) as f32;
            let (first, second) = (descent.knots(rows), descent.knots(rows + four));
            let (third, fourth) = (descent.knots(rows + 2.0 * four), descent.knots(rows + 3.0 * four));
            for knots in [&first, &second, &third, &fourth] {
                if let Some(mut whole) = target.whole(row, 4 * SPACING) {
                    whole.put::<S, SPACING>(descent.rows(above, knots, 0));
                    whole.put::<S, SPACING>(descent.rows(above, knots, 1));
                    whole.put::<S, SPACING>(descent.rows(above, knots, 2));
                    whole.put::<S, SPACING>(descent.rows(above, knots, 3));
                } else if row < target.rows.end {
                    for knot in 0..4 {
                        target.put_rows::<SPACING>(
                            row + knot * spacing,
                            descent.rows(above, knots, knot as usize),
                        );
                    }
                }
                row += 4 * spacing;
            }
        }
    }
}
