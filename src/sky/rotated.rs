//! A sky image turned 90°, so that the texels of one screen column are contiguous.

/// Texels are `0x00RRGGBB`. Around the image lies a border, so that no sampler wraps or clamps.
pub struct Rotated {
    pub texels: Box<[u32]>,
    pub width: u32,
    pub height: u32,
    /// Border rows above the image, and as many below.
    pub margin: u32,
    /// Distance from a texel to its right-hand neighbour.
    pub stride: u32,
    /// Index of the image's top-left texel.
    pub origin: u32,
}

impl Rotated {
    /// Border columns on each side of the image.
    pub const SIDE_COLUMNS: u32 = 2;
    /// The least `margin`: a kernel loads four rows at once.
    pub const LEAST_MARGIN: u32 = 4;

    /// `texel` takes a column and a row, and is asked for the border too.
    pub fn new(width: u32, height: u32, margin: u32, texel: impl Fn(i32, i32) -> u32) -> Self {
        /// Columns copied side by side, so that a row-major source is read in whole cache lines.
        const BLOCK: usize = 32;
        assert!(margin >= Self::LEAST_MARGIN);
        let stride = (height + 2 * margin) as usize;
        let mut texels = vec![0; (width + 2 * Self::SIDE_COLUMNS) as usize * stride].into_boxed_slice();
        for (block, texels) in texels.chunks_mut(BLOCK * stride).enumerate() {
            let first = (block * BLOCK) as i32 - Self::SIDE_COLUMNS as i32;
            for row in 0..stride {
                for (column, slot) in (first..).zip(texels[row..].iter_mut().step_by(stride)) {
                    *slot = texel(column, row as i32 - margin as i32);
                }
            }
        }
        let stride = stride as u32;
        Self { texels, width, height, margin, stride, origin: Self::SIDE_COLUMNS * stride + margin }
    }

    /// A texel of the image or its border.
    #[inline]
    pub fn texel(&self, column: i32, row: i32) -> u32 {
        self.texels[(self.origin as i32 + column * self.stride as i32 + row) as usize]
    }
}
