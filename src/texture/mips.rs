//! One picture at every level of detail, laid out for the kernels.

use crate::color;

/// Rows below each column of a level, which repeat it from the top. A kernel loads four at once.
const PAD: u32 = 3;

/// A picture and its successive halvings, down to one texel.
///
/// Texels are `0xAARRGGBB` and column-major, so a wall's screen column reads them in order.
pub struct Mips {
    pub texels: Box<[u32]>,
    /// Largest first.
    pub levels: Box<[Mip]>,
    /// Whether no texel lets anything through.
    pub is_opaque: bool,
}

#[derive(Clone, Copy)]
pub struct Mip {
    /// Index of the top-left texel.
    pub start: u32,
    pub width: u32,
    pub height: u32,
    /// Distance from a texel to its right-hand neighbour.
    pub stride: u32,
}

impl Mip {
    /// The level for pixels that cover `texels` full-size texels: the halvings that bring that under 2.
    pub fn choose(levels: &[Self], texels: f64) -> &Self {
        // A float's exponent is its logarithm, rounded down.
        let halvings = (texels.to_bits() >> 52).saturating_sub(1023) as usize;
        &levels[halvings.min(levels.len() - 1)]
    }

    fn end(self) -> u32 {
        self.start + self.width * self.stride
    }

    pub fn index(self, column: u32, row: u32) -> usize {
        (self.start + column * self.stride + row) as usize
    }
}

impl Mips {
    /// `texel` takes a column and a row. Neither size is zero.
    pub fn new(width: u32, height: u32, texel: impl Fn(u32, u32) -> u32) -> Self {
        let levels: Box<[Mip]> = levels(width, height).collect();
        let mut texels = vec![0; levels[levels.len() - 1].end() as usize].into_boxed_slice();
        fill(&mut texels, levels[0], texel);
        for pair in levels.windows(2) {
            let (larger, level) = (pair[0], pair[1]);
            let (done, rest) = texels.split_at_mut(level.start as usize);
            fill(rest, level, |column, row| average(done, larger, level, column, row));
        }
        Self {
            is_opaque: texels.iter().fold(color::OPAQUE, |all, texel| all & texel) == color::OPAQUE,
            texels,
            levels,
        }
    }

    /// The bytes that one of this size takes, with an allowance for its three allocations.
    pub fn memory(width: u32, height: u32) -> u64 {
        const OVERHEAD: usize = size_of::<Mips>() + 80;
        let level = |level: Mip| 4 * u64::from(level.width * level.stride) + size_of::<Mip>() as u64;
        levels(width, height).map(level).sum::<u64>() + OVERHEAD as u64
    }

    /// The full-size texel that contains (u, v), which are in copies of the picture.
    pub fn sample(&self, u: f64, v: f64) -> u32 {
        let level = self.levels[0];
        let cell = |at: f64, size: u32| ((at - at.floor()) * f64::from(size)) as u32;
        self.texels[level.index(cell(u, level.width), cell(v, level.height))]
    }
}

/// Largest first.
fn levels(width: u32, height: u32) -> impl Iterator<Item = Mip> {
    let level = |start, width: u32, height: u32| Mip { start, width, height, stride: height + PAD };
    let half = move |larger: &Mip| {
        (larger.width.max(larger.height) > 1)
            .then(|| level(larger.end(), (larger.width / 2).max(1), (larger.height / 2).max(1)))
    };
    std::iter::successors(Some(level(0, width, height)), half)
}

/// Writes a level and its padding at the start of `texels`.
fn fill(texels: &mut [u32], level: Mip, texel: impl Fn(u32, u32) -> u32) {
    for (column, texels) in (0..level.width).zip(texels.chunks_exact_mut(level.stride as usize)) {
        let height = level.height as usize;
        (0..level.height).zip(&mut *texels).for_each(|(row, slot)| *slot = texel(column, row));
        (height..texels.len()).for_each(|row| texels[row] = texels[row - height]);
    }
}

/// The mean of the texels of `larger` under one texel of `level`. Colours count by their
/// alpha, so that what is transparent does not tint an edge.
fn average(texels: &[u32], larger: Mip, level: Mip, column: u32, row: u32) -> u32 {
    // The usual case, four texels of one alpha, comes to the same without a division.
    if (larger.width, larger.height) == (2 * level.width, 2 * level.height) {
        let (left, right) = (larger.index(2 * column, 2 * row), larger.index(2 * column + 1, 2 * row));
        let four = [texels[left], texels[left + 1], texels[right], texels[right + 1]];
        if four.iter().all(|texel| texel >> 24 == four[0] >> 24) {
            let mean = |shift: u32| {
                let sums: u32 = four.iter().map(|texel| texel >> shift & 0xff_00ff).sum();
                ((sums + 0x2_0002) >> 2 & 0xff_00ff) << shift
            };
            return mean(0) | mean(8);
        }
    }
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn padding_repeats_each_level() {
        for (width, height) in [(1, 1), (3, 5), (16, 2), (20, 33)] {
            let mips = Mips::new(width, height, |x, y| color::OPAQUE | (x * 12) << 8 | (y * 7));
            for &level in &mips.levels {
                for (x, y) in (0..level.width).flat_map(|x| (0..level.stride).map(move |y| (x, y))) {
                    assert_eq!(mips.texels[level.index(x, y)], mips.texels[level.index(x, y % level.height)]);
                }
            }
        }
    }

    #[test]
    fn halving_rounds_and_weighs_colours_by_alpha() {
        let halved = |four: [u32; 4]| {
            let mips = Mips::new(2, 2, |x, y| four[(2 * x + y) as usize]);
            mips.texels[mips.levels[1].index(0, 0)]
        };
        assert_eq!(halved([0xffff_0100, 0xffff_0101, 0xffff_0000, 0xffff_0000]), 0xffff_0100);
        assert_eq!(halved([0x0040_0000, 0x0000_8000, 0, 0]), 0x0010_2000);
        assert_eq!(halved([0xff00_00c0, 0x00ff_0000, 0x00ff_0000, 0x00ff_0000]), 0x4000_00c0);
    }
}
