//! A built-in sky's painting: its scene in fine detail, from straight down to straight up.
//!
//! Columns are a strip's. Rows are a strip's at the horizon, and further apart away from it, so that
//! every slope has one. `tools/paint/outlook.rs` paints to the same measures.

use std::sync::OnceLock;

use crate::color;

pub const WIDTH: u32 = 2048;
/// The rows above the horizon, and those below it.
pub const ROWS: [f32; 2] = [512.0, 192.0];
/// At the horizon.
pub const ROWS_PER_SLOPE: f32 = 256.0;
/// The last halving that leaves a whole number of rows.
const MOST_HALVINGS: usize = 6;

pub struct Painting {
    webp: &'static [u8],
    pub is_starry: bool,
    levels: [OnceLock<Level>; MOST_HALVINGS + 1],
}

/// A painting or one of its halvings, row by row. Each row goes on with a copy of its start.
pub struct Level {
    pub texels: Box<[u32]>,
    /// A power of two.
    pub width: u32,
    pub height: u32,
    pub stride: u32,
}

impl Painting {
    pub const fn new(webp: &'static [u8], is_starry: bool) -> Self {
        Self { webp, is_starry, levels: [const { OnceLock::new() }; _] }
    }

    /// The finest level that has at most so many columns, or else the coarsest.
    pub fn level(&self, columns: f32) -> &Level {
        self.halved((0..MOST_HALVINGS).take_while(|halvings| (WIDTH >> halvings) as f32 > columns).count())
    }

    pub fn finest(&self) -> &Level {
        self.halved(0)
    }

    fn halved(&self, halvings: usize) -> &Level {
        self.levels[halvings].get_or_init(|| match halvings {
            0 => Level::decoded(self.webp),
            _ => self.halved(halvings - 1).half(),
        })
    }
}

impl Level {
    fn new<Row: Iterator<Item = u32>>(width: u32, rows: impl ExactSizeIterator<Item = Row>) -> Self {
        /// One cache line, which also keeps the texels of a column out of one cache set.
        const PAD: u32 = 16;
        let (height, stride) = (rows.len() as u32, width + PAD);
        let mut texels = Vec::with_capacity((height * stride) as usize);
        for row in rows {
            let start = texels.len();
            texels.extend(row);
            texels.extend_from_within(start..start + PAD as usize);
        }
        Self { texels: texels.into(), width, height, stride }
    }

    fn decoded(webp: &[u8]) -> Self {
        let image = crate::files::decode_image(webp).expect("a painting is a valid WebP").into_rgb8();
        let rows = image.as_chunks().0.chunks(WIDTH as usize);
        Self::new(WIDTH, rows.map(|row| row.iter().map(|&[r, g, b]| color::pack([r, g, b, 0]))))
    }

    fn half(&self) -> Self {
        let rows = self.texels.chunks(2 * self.stride as usize).map(|two| {
            let (upper, lower) = two.split_at(self.stride as usize);
            let pairs = upper[..self.width as usize].as_chunks().0.iter().zip(lower.as_chunks().0);
            pairs.map(|(&[a, b], &[c, d])| {
                let mean = |mask: u32| {
                    ((a & mask) + (b & mask) + (c & mask) + (d & mask) + (0x02_0202 & mask)) >> 2 & mask
                };
                mean(0xff_00ff) | mean(0xff00)
            })
        });
        Self::new(self.width / 2, rows)
    }

    /// Columns go round, and rows stop at the poles.
    pub fn texel(&self, column: i32, row: i32) -> u32 {
        let row = row.clamp(0, self.height as i32 - 1) as u32;
        self.texels[(row * self.stride + (column as u32 & (self.width - 1))) as usize]
    }
}

/// How far down the finest level a slope is, in rows.
pub fn row(slope: f64) -> f64 {
    let (rise, [above, below]) = (slope * f64::from(ROWS_PER_SLOPE), ROWS.map(f64::from));
    above - rise / (1.0 + (rise / above).max(-rise / below))
}
