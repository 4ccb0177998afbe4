//! One picture at every level of detail, laid out for the kernels.

use crate::color;

/// Rows and columns on every side of a level, which repeat it. With them a row of sixteen pixels
/// that starts on the level may run off it for as far as its windows reach, without wrapping.
pub const PAD: u32 = 7;

/// A picture and its successive halvings, down to one texel.
///
/// Texels are `0xAARRGGBB` and column-major, so a wall's screen column reads them in order.
pub struct Mips {
    pub texels: Box<[u32]>,
    pub levels: Box<[Level]>,
    /// The `start` of each level, as one vector. The largest texture has thirteen levels.
    pub starts: [u32; 16],
}

#[derive(Clone, Copy)]
pub struct Level {
    /// Index of the top-left texel.
    pub start: u32,
    pub width: u32,
    pub height: u32,
    /// Distance from a texel to its right-hand neighbour.
    pub stride: u32,
}

impl Level {
    pub fn index(self, column: u32, row: u32) -> usize {
        (self.start + column * self.stride + row) as usize
    }
}

impl Mips {
    /// `texel` takes a column and a row. Neither size is zero.
    pub fn new(width: u32, height: u32, texel: impl Fn(u32, u32) -> u32) -> Self {
        let mut end = 0;
        let levels: Box<[Level]> = (0..=width.max(height).ilog2())
            .map(|halvings| {
                let (width, height) = ((width >> halvings).max(1), (height >> halvings).max(1));
                let stride = height + 2 * PAD;
                let level = Level { start: end + PAD * stride + PAD, width, height, stride };
                end += (width + 2 * PAD) * stride;
                level
            })
            .collect();
        let mut texels = vec![0; end as usize].into_boxed_slice();
        fill(&mut texels, levels[0], texel);
        for pair in levels.windows(2) {
            let (larger, level) = (pair[0], pair[1]);
            let (done, rest) = texels.split_at_mut((level.start - PAD * level.stride - PAD) as usize);
            fill(rest, level, |column, row| average(done, larger, level, column, row));
        }
        let starts = std::array::from_fn(|index| levels.get(index).map_or(0, |level| level.start));
        Self { texels, levels, starts }
    }

    /// The full-size texel that contains (u, v), where the picture repeats every unit.
    pub fn sample(&self, u: f64, v: f64) -> u32 {
        let level = self.levels[0];
        let cell = |at: f64, size: u32| ((at - at.floor()) * f64::from(size)) as u32;
        self.texels[level.index(cell(u, level.width), cell(v, level.height))]
    }
}

/// Writes a level and its padding at the start of `texels`.
fn fill(texels: &mut [u32], level: Level, texel: impl Fn(u32, u32) -> u32) {
    let padded =
        |size: u32| (0..size).cycle().skip((size - PAD % size) as usize).take((size + 2 * PAD) as usize);
    for (column, texels) in padded(level.width).zip(texels.chunks_exact_mut(level.stride as usize)) {
        for (row, slot) in padded(level.height).zip(texels) {
            *slot = texel(column, row);
        }
    }
}

/// The mean of the texels of `larger` under one texel of `level`. Colours count by their
/// alpha, so that what is transparent does not tint an edge.
fn average(texels: &[u32], larger: Level, level: Level, column: u32, row: u32) -> u32 {
    let under = |at: u32, from: u32, to: u32| at * from / to..((at + 1) * from).div_ceil(to);
    let (mut sums, mut weight, mut alpha, mut count) = ([0; 3], 0, 0, 0);
    for x in under(column, larger.width, level.width) {
        for y in under(row, larger.height, level.height) {
            let [r, g, b, a] = color::unpack(texels[larger.index(x, y)]).map(u32::from);
            // Never zero: a wall shows the colour of its transparent texels too.
            let share = a * 16 + 1;
            sums = [sums[0] + r * share, sums[1] + g * share, sums[2] + b * share];
            (weight, alpha, count) = (weight + share, alpha + a, count + 1);
        }
    }
    let [r, g, b] = sums.map(|sum| ((sum + weight / 2) / weight) as u8);
    color::pack([r, g, b, ((alpha + count / 2) / count) as u8])
}
