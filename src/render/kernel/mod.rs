//! The inner loops: texels in, pixels out. Nothing here knows about maps.
//!
//! The renderer is written once, on vectors of sixteen lanes, and compiled for each instruction
//! set. Pixels are identical on all of them because only exactly rounded operations are used:
//! no fused multiply-add, no approximate reciprocal, and no conversion that is out of range.

pub mod cache;
pub mod column;
pub mod fetch;
pub mod lanes;
pub mod levels;
pub mod plane;
pub mod shade;
#[cfg(target_arch = "x86_64")]
mod x86;

use std::fmt;
use std::str::FromStr;

use fearless_simd::{Fallback, Level};

use crate::error::Error;
use lanes::Isa;

/// The instruction set that a [`Renderer`](crate::Renderer) draws with. All draw the same pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kernel {
    /// The fastest that this CPU has.
    #[default]
    Auto,
    /// Plain code that works on one pixel at a time. It runs anywhere.
    Scalar,
    /// AVX2, on x86-64.
    Avx2,
    /// AVX-512 as in Ice Lake, Zen 4 and later, on x86-64.
    Avx512,
    /// NEON, on 64-bit Arm.
    Neon,
}

/// Slowest first.
const NAMES: [(Kernel, &str); 5] = [
    (Kernel::Auto, "auto"),
    (Kernel::Scalar, "scalar"),
    (Kernel::Neon, "neon"),
    (Kernel::Avx2, "avx2"),
    (Kernel::Avx512, "avx512"),
];

/// Work that can be compiled for any instruction set.
pub trait Vectorized {
    fn run<S: Isa>(self, simd: S);
}

impl Kernel {
    /// The kernels that this CPU can run, slowest first. `Auto` is not among them.
    pub fn available() -> Vec<Self> {
        struct Nothing;
        impl Vectorized for Nothing {
            fn run<S: Isa>(self, _: S) {}
        }
        NAMES.into_iter().map(|(kernel, _)| kernel).filter(|kernel| kernel.run(Nothing).is_some()).collect()
    }

    /// Does the work with this instruction set, unless it is `Auto` or the CPU lacks it.
    pub(crate) fn run(self, work: impl Vectorized) -> Option<()> {
        match (self, Level::new()) {
            (Self::Scalar, _) => work.run(Fallback::new()),
            #[cfg(target_arch = "x86_64")]
            (Self::Avx2, level) => work.run(level.as_avx2()?),
            #[cfg(target_arch = "x86_64")]
            (Self::Avx512, level) => work.run(level.as_avx512()?),
            #[cfg(target_arch = "aarch64")]
            (Self::Neon, level) => work.run(level.as_neon()?),
            _ => return None,
        }
        Some(())
    }
}

impl fmt::Display for Kernel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        NAMES.iter().filter(|(kernel, _)| kernel == self).try_for_each(|(_, name)| f.pad(name))
    }
}

impl FromStr for Kernel {
    type Err = Error;

    /// Takes `auto`, `scalar`, `neon`, `avx2` or `avx512`, in any case.
    fn from_str(text: &str) -> Result<Self, Error> {
        let known = NAMES.iter().find(|(_, name)| name.eq_ignore_ascii_case(&text.replace('-', "")));
        known
            .map(|&(kernel, _)| kernel)
            .ok_or_else(|| Error::new(format!("the kernels are {}", NAMES.map(|(_, name)| name).join(", "))))
    }
}
