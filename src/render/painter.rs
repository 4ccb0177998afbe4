//! What every kind of surface needs in order to fill a span.

use super::Settings;
use super::canvas::Canvas;
use super::flat::Expanse;
use super::kernel::lanes::*;
use super::lighting::Air;
use super::sky::Backdrop;
use super::span::Span;
use super::view::{Rays, View};
use crate::world::World;
use crate::world::terrain::Side;

/// Paints on one strip of the frame. Its methods are in `flat`, `face` and `veil`.
pub struct Painter<'a, S: Isa> {
    pub simd: S,
    pub world: &'a World,
    pub view: &'a View,
    pub settings: &'a Settings,
    pub air: &'a Air,
    pub backdrop: &'a Backdrop<'a>,
    pub rays: Rays<S>,
    pub canvas: Canvas<'a>,
    /// Level surfaces that may still grow before they are painted: below the eye, and above it.
    pub expanses: [Option<Expanse<'a, S>>; 2],
}

impl<S: Isa> Painter<'_, S> {
    #[cfg_attr(optimized, inline(always))]
    pub fn sky(&mut self, span: &Span<S>) {
        self.backdrop.draw(&mut self.canvas, self.view, &self.rays, span);
    }

    /// Where rays are along one side of a cell at these depths: from 0, north or west, to just under 1.
    #[cfg_attr(optimized, inline(always))]
    pub fn along(&self, cell: (i32, i32), side: Side, depth: Floats<S>) -> Floats<S> {
        let axis = side.across().other().index();
        let eye = (self.view.eye[axis] - f64::from([cell.0, cell.1][axis])) as f32;
        (self.rays.direction[axis] * depth + eye).max(0.0).min(1.0 - f32::EPSILON)
    }
}
