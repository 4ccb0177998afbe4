//! The inner loops: texels in, pixels out. Nothing here knows about maps.
//!
//! Each loop is written once, on vectors of the instruction set's own width, and compiled for each
//! set behind [`Loops`]. Pixels are identical on all of them because no result depends on that
//! width, and only exactly rounded operations are used: no fused multiply-add, no approximate
//! reciprocal, and no conversion that is out of range.

pub mod band;
pub mod bend;
pub mod cells;
pub mod clouds;
pub mod column;
pub mod coordinate;
pub mod crossing;
pub mod fetch;
pub mod lanes;
pub mod painting;
pub mod projection;
pub mod shade;
pub mod sky;
pub mod sky_column;
pub mod span;
pub mod track;
pub mod wall;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
mod wasm;
#[cfg(target_arch = "x86_64")]
mod x86;

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use fearless_simd::{Fallback, Level};

use crate::error::Error;
use crate::sky::{Filter, Layout};
use band::{Band, Clip, Group};
use lanes::Isa;
use painting::PaintedColumns;
use projection::{Columns, Projection};
use sky::{Outlook, SkyColumns};
use wall::Wall;

/// The instruction set that a [`Renderer`](crate::Renderer) draws with. All draw the same pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kernel {
    /// The fastest that this CPU has.
    #[default]
    Auto,
    /// Plain code that asks for no vector instruction. It runs anywhere.
    Scalar,
    /// AVX2, on x86-64.
    Avx2,
    /// AVX-512 as in Ice Lake, Zen 4 and later, on x86-64.
    Avx512,
    /// NEON, on 64-bit Arm.
    Neon,
    /// SSE4.2, on x86-64.
    Sse42,
    /// WebAssembly's vectors, in a build with `-C target-feature=+simd128`.
    Simd128,
}

/// Slowest first.
const NAMES: [(Kernel, &str); 7] = [
    (Kernel::Auto, "auto"),
    (Kernel::Scalar, "scalar"),
    (Kernel::Neon, "neon"),
    (Kernel::Simd128, "simd128"),
    (Kernel::Sse42, "sse4.2"),
    (Kernel::Avx2, "avx2"),
    (Kernel::Avx512, "avx512"),
];

/// All the vector code, compiled for one instruction set.
pub trait Loops: Send + Sync {
    fn span(&self, span: &span::Span, buffers: &mut span::Buffers, pixels: &mut [u32]);
    fn cloud_knots(&self, row: &clouds::CloudRow, wanted: Range<usize>, knots: &mut [u32]);
    fn clouds(&self, span: &clouds::CloudSpan, knots: &mut [u32], pixels: &mut [u32]);
    fn project(&self, clip: &Clip, projection: &Projection, columns: &mut Columns);
    fn wall(&self, band: &mut Band, wall: &Wall);
    fn stamp(&self, band: &mut Band, wall: &Wall, values: &Group<u32>);
    fn cells(&self, row: &cells::Row, depths: &mut [u32], labels: &mut [u32]);
    fn aim(&self, outlook: &Outlook, columns: &mut SkyColumns) -> Group<u32>;
    fn sky(&self, band: &mut Band, outlook: &Outlook, columns: &SkyColumns);
    fn aim_at_painting(&self, outlook: &Outlook, columns: &mut PaintedColumns);
    fn painting(&self, band: &mut Band, outlook: &Outlook, columns: &PaintedColumns);
}

/// Runs `$body` as a function of its own, compiled for an instruction set. Vector code gets that
/// set by being inlined here, which is why all of it is `inline(always)`.
macro_rules! vectorized {
    ($simd:expr, $body:expr) => {
        $simd.vectorize(
            #[inline(always)]
            || $body,
        )
    };
}

impl<S: Isa> Loops for S {
    fn span(&self, span: &span::Span, buffers: &mut span::Buffers, pixels: &mut [u32]) {
        match span.bend {
            None => vectorized!(self, span::draw(*self, span, None, buffers, pixels)),
            Some(bend) => vectorized!(self, span::draw(*self, span, Some(bend), buffers, pixels)),
        }
    }

    fn project(&self, clip: &Clip, projection: &Projection, columns: &mut Columns) {
        vectorized!(self, projection::project(*self, clip, projection, columns));
    }

    fn cloud_knots(&self, row: &clouds::CloudRow, wanted: Range<usize>, knots: &mut [u32]) {
        vectorized!(self, clouds::find(*self, row, wanted, knots));
    }

    fn clouds(&self, span: &clouds::CloudSpan, knots: &mut [u32], pixels: &mut [u32]) {
        if span.spacing == clouds::SPACING[0] {
            vectorized!(self, clouds::draw::<S, { clouds::SPACING[0] }>(*self, span, knots, pixels));
        } else {
            vectorized!(self, clouds::draw::<S, { clouds::SPACING[1] }>(*self, span, knots, pixels));
        }
    }

    fn wall(&self, band: &mut Band, wall: &Wall) {
        match (wall.knots.len() == 1, wall.opacity.is_some()) {
            (true, false) => vectorized!(self, wall::draw_steady::<S, false>(*self, band, wall)),
            (true, true) => vectorized!(self, wall::draw_steady::<S, true>(*self, band, wall)),
            (false, false) => vectorized!(self, wall::draw_graded::<S, false>(*self, band, wall)),
            (false, true) => vectorized!(self, wall::draw_graded::<S, true>(*self, band, wall)),
        }
    }

    fn stamp(&self, band: &mut Band, wall: &Wall, values: &Group<u32>) {
        vectorized!(self, wall::stamp(*self, band, wall, values));
    }

    fn cells(&self, row: &cells::Row, depths: &mut [u32], labels: &mut [u32]) {
        vectorized!(self, cells::draw(*self, row, depths, labels));
    }

    fn aim(&self, outlook: &Outlook, columns: &mut SkyColumns) -> Group<u32> {
        vectorized!(self, sky::aim(*self, outlook, columns))
    }

    fn aim_at_painting(&self, outlook: &Outlook, columns: &mut PaintedColumns) {
        vectorized!(self, painting::aim(*self, outlook, columns));
    }

    fn painting(&self, band: &mut Band, outlook: &Outlook, columns: &PaintedColumns) {
        if outlook.has_sparse_knots() {
            vectorized!(self, painting::draw::<S, 4>(*self, band, outlook, columns));
        } else {
            vectorized!(self, painting::draw::<S, 2>(*self, band, outlook, columns));
        }
    }

    fn sky(&self, band: &mut Band, outlook: &Outlook, sky: &SkyColumns) {
        let simd = *self;
        match (sky.cap, outlook.layout == Layout::Panorama, outlook.filter == Filter::Nearest) {
            (Some(up), ..) => vectorized!(simd, sky::draw_cap(simd, band, outlook, sky, up)),
            (_, true, true) => vectorized!(simd, sky::draw_dome::<S, false>(simd, band, outlook, sky)),
            (_, true, false) => vectorized!(simd, sky::draw_dome::<S, true>(simd, band, outlook, sky)),
            (_, false, true) => vectorized!(simd, sky::draw_straight::<S, false>(simd, band, outlook, sky)),
            (_, false, false) => vectorized!(simd, sky::draw_straight::<S, true>(simd, band, outlook, sky)),
        }
    }
}

impl Kernel {
    /// The kernels that this CPU can run, slowest first. `Auto` is not among them.
    pub fn available() -> Vec<Self> {
        NAMES.into_iter().map(|(kernel, _)| kernel).filter(|kernel| kernel.loops().is_some()).collect()
    }

    /// The one dispatch. There are none for `Auto`, or for an instruction set that the CPU lacks.
    pub(crate) fn loops(self) -> Option<Box<dyn Loops>> {
        Some(match (self, Level::new()) {
            (Self::Scalar, _) => Box::new(Fallback::new()),
            #[cfg(target_arch = "x86_64")]
            (Self::Sse42, level) => Box::new(level.as_sse4_2()?),
            #[cfg(target_arch = "x86_64")]
            (Self::Avx2, level) => Box::new(level.as_avx2()?),
            #[cfg(target_arch = "x86_64")]
            (Self::Avx512, level) => Box::new(level.as_avx512()?),
            #[cfg(target_arch = "aarch64")]
            (Self::Neon, level) => Box::new(level.as_neon()?),
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            (Self::Simd128, level) => Box::new(level.as_wasm_simd128()?),
            _ => return None,
        })
    }
}

impl fmt::Display for Kernel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        NAMES.iter().filter(|(kernel, _)| kernel == self).try_for_each(|(_, name)| f.pad(name))
    }
}

impl FromStr for Kernel {
    type Err = Error;

    /// Takes `auto`, `scalar`, `neon`, `simd128`, `sse4.2`, `avx2` or `avx512`, in any case.
    fn from_str(text: &str) -> Result<Self, Error> {
        let bare = |name: &str| name.replace(['-', '_', '.'], "");
        let known = NAMES.iter().find(|(_, name)| bare(name).eq_ignore_ascii_case(&bare(text)));
        known
            .map(|&(kernel, _)| kernel)
            .ok_or_else(|| Error::new(format!("the kernels are {}", NAMES.map(|(_, name)| name).join(", "))))
    }
}
