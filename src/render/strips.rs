//! One thread's share of a frame: strip after strip, until none is left.

use super::canvas::{Canvas, Strips};
use super::kernel::Vectorized;
use super::kernel::lanes::*;
use super::lighting::Air;
use super::painter::Painter;
use super::sky::Backdrop;
use super::span::{Span, Stretches};
use super::veil::Veil;
use super::view::View;
use super::{Settings, cast};
use crate::world::World;

/// What a thread keeps between frames, so that a steady frame allocates nothing.
pub struct Scratch {
    open: Stretches,
    veils: Vec<Veil>,
    spare: Vec<[u32; LANES]>,
}

impl Default for Scratch {
    fn default() -> Self {
        Self { open: Stretches::new(), veils: Vec::with_capacity(512), spare: Vec::new() }
    }
}

/// What stands in front of the sky.
pub struct Scene<'a> {
    pub world: &'a World,
    pub air: Air,
    pub settings: Settings,
}

pub struct Job<'a> {
    pub view: &'a View,
    pub backdrop: &'a Backdrop<'a>,
    pub scene: Option<&'a Scene<'a>>,
    pub strips: &'a Strips<'a>,
    pub scratch: &'a mut Scratch,
}

impl Vectorized for Job<'_> {
    fn run<S: Isa>(mut self, simd: S) {
        let mut spare = std::mem::take(&mut self.scratch.spare);
        // Made ready now, as any thread may get the narrow strip in any frame.
        spare.resize(self.view.height, [0; LANES]);
        let strips = self.strips;
        for band in std::iter::repeat_with(|| strips.claim()).take_while(|band| band.len() > 0) {
            for (column, strip) in band {
                strip.paint(simd, &mut spare, |canvas| vectorized!(simd, self.draw(simd, column, canvas)));
            }
        }
        self.scratch.spare = spare;
    }
}

impl Job<'_> {
    /// Draws the sixteen columns from `column` on.
    #[cfg_attr(optimized, inline(always))]
    fn draw<S: Isa>(&mut self, simd: S, column: usize, mut canvas: Canvas) {
        let Self { view, backdrop, .. } = *self;
        let rays = view.rays(simd, column);
        let on_frame = simd.ramp().simd_lt((view.width - column) as f32);
        let screen = Span { top: simd.floats(0.0), bottom: simd.floats(view.height as f32) }.only(on_frame);
        let Some(Scene { world, air, settings }) = self.scene else {
            return backdrop.draw(&mut canvas, view, &rays, &screen);
        };
        let mut painter =
            Painter { simd, world, view, settings, air, backdrop, rays, canvas, expanses: [None, None] };
        cast::draw(&mut painter, &screen, &mut self.scratch.open, &mut self.scratch.veils);
    }
}
