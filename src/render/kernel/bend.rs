//! A row of a slope. It crosses the texture in a straight line, as any row does, but at a pace that changes.

use super::coordinate;
use super::crossing::TexelLine;
use super::fetch::{LONGEST, List, Listed};
use super::lanes::*;

/// Pixel `x` lies `x / (1 + rate·x)` of the first pixel's steps along the line, and its depth is that of the
/// first over the same divisor.
#[derive(Clone, Copy, Default)]
pub struct Bend {
    pub rate: f32,
    /// The last pixel, for which the divisor is still about 1.
    pub last: f32,
    /// The first pixel's step, in copies of the picture.
    pub copies: [f32; 2],
    /// If entries are texels: the steps to the first of them, from one to the next, and to the last pixel.
    pub texels: Option<[f32; 3]>,
}

impl Bend {
    /// The pixels at which some entries lie.
    #[inline(always)]
    pub fn pixels<S: Isa>(&self, entries: Floats<S>) -> Floats<S> {
        let Some([first, apart, most]) = self.texels else { return entries.min(self.last) };
        let steps = (entries * apart + first).max(0.0).min(most);
        steps / (steps * -self.rate + 1.0)
    }

    #[inline(always)]
    pub fn divisor<S: Isa>(&self, pixels: Floats<S>) -> Floats<S> {
        pixels * self.rate + 1.0
    }

    /// Gives the steps to each next vector of pixels.
    #[inline(always)]
    fn steps<S: Isa>(self, simd: S) -> impl FnMut() -> Floats<S> {
        let mut next = simd.to_floats(simd.ramp());
        #[inline(always)]
        move || {
            let pixels = next.min(self.last);
            next += S::LANES as f32;
            pixels / self.divisor::<S>(pixels)
        }
    }

    /// Lists the texel of each of `length` pixels.
    #[inline(always)]
    pub fn list<'a, S: Isa>(
        &self,
        simd: S,
        line: &TexelLine<'a>,
        length: usize,
        list: (&'a mut List, *const u32),
    ) -> Listed<'a> {
        let (TexelLine { texels, stride, size, start, .. }, mut steps) = (*line, self.steps(simd));
        Listed::new(
            simd,
            texels,
            list,
            length,
            #[inline(always)]
            || {
                let steps = steps();
                let u = coordinate::from_vector(simd, steps * self.copies[0]) + start[0];
                let v = coordinate::from_vector(simd, steps * self.copies[1]) + start[1];
                coordinate::split(simd, u, simd.words(size[0])).0 * stride
                    + coordinate::split(simd, v, simd.words(size[1])).0
            },
        )
    }

    /// Gives each of `length` pixels its texel from a crossing's list. `axes` are that crossing's.
    #[inline(always)]
    pub fn spread<S: Isa>(
        &self,
        simd: S,
        axes: [[f32; 2]; 2],
        list: &List,
        length: usize,
        pixels: &mut [u32],
    ) {
        let ([u, v], mut steps) = (axes, self.steps(simd));
        let mut next = std::convert::identity(
            #[inline(always)]
            || {
                let steps = steps();
                let numbers = ((steps * u[1] + u[0]).to_int::<Ints<S>>()
                    + (steps * v[1] + v[0]).to_int::<Ints<S>>())
                .cast_unsigned();
                let first = numbers[0];
                simd.permute(simd.load(&list[first as usize % LONGEST..]), (numbers - first) << 24)
            },
        );
        for vector in pixels[..length].chunks_exact_mut(S::LANES) {
            next().store_slice(vector);
        }
        let left = length % S::LANES;
        if left > 0 {
            simd.store_first(next(), left, &mut pixels[length - left..]);
        }
    }
}
