//! Choosing a mip level for each lane.

use super::lanes::*;
use crate::texture::mips::{Mips, PAD};

/// A [`Level`](crate::texture::mips::Level) in each lane.
#[derive(Clone, Copy)]
pub struct Levels<S: Isa> {
    pub start: Ints<S>,
    pub width: Ints<S>,
    pub height: Ints<S>,
    pub stride: Ints<S>,
}

/// The levels of one picture that may be chosen.
pub struct Ladder<S: Isa> {
    starts: Words<S>,
    /// Of the full-size level.
    width: i32,
    height: i32,
    last: i32,
}

impl<S: Isa> Ladder<S> {
    #[cfg_attr(optimized, inline(always))]
    pub fn new(simd: S, picture: &Mips, mipmaps: bool) -> Self {
        Self {
            starts: Words::load_array_ref(simd, &picture.starts),
            width: picture.levels[0].width as i32,
            height: picture.levels[0].height as i32,
            last: if mipmaps { picture.levels.len() as i32 - 1 } else { 0 },
        }
    }

    /// For pixels that cover `texels` full-size texels: the halvings that bring that under 2.
    #[cfg_attr(optimized, inline(always))]
    pub fn levels(&self, texels: Floats<S>) -> Levels<S> {
        // A float's exponent is its logarithm, rounded down.
        let (simd, bits): (S, Ints<S>) = (texels.simd, texels.bitcast());
        let halvings = ((bits >> 23) - 127).max(0).min(self.last);
        let height = (simd.ints(self.height) >> halvings).max(1);
        Levels {
            start: simd.lookup(self.starts, halvings.cast_unsigned()).cast_signed(),
            width: (simd.ints(self.width) >> halvings).max(1),
            height,
            stride: height + 2 * PAD as i32,
        }
    }
}
