//! The surface of water, which closes no window.
//!
//! Rays that come into a gap with water are divided where they enter, into those that are still on the eye's
//! side of the surface and the rest. Those of the first that are past it at the next side have met it in between.

use super::edge;
use super::gap::Gap;
use super::surface::{Face, Flat, Patch};
use super::trapezoid::{Columns, Linear, Trapezoid};
use super::window::Windows;
use crate::math::Plane;

impl<'w> Windows<'_, 'w> {
    /// Shows the water that the rays of some columns have crossed by the time that they reach a plane.
    #[inline]
    pub fn ford(&mut self, columns: &Columns, plane: Plane) {
        if self.terrain.has_water() {
            let scale = edge::scale(self.view, plane);
            self.replace(
                columns,
                |gap| gap.awaits_water,
                |windows, shape, gap| {
                    let Some(water) = gap.water_face(windows.view.eye_height) else { return };
                    windows.divide(shape, *gap, &water, scale, |windows, shape| {
                        windows.masked.push(Patch { shape, face: Face::Flat(water) });
                    });
                },
            );
        }
    }

    /// Opens a window whose rays come into a gap at a side with this scale.
    #[inline]
    pub fn open_into(&mut self, shape: Trapezoid, gap: Gap<'w>, scale: Linear) {
        match gap.water_face(self.view.eye_height) {
            Some(water) => self.divide(&shape, gap, &water, scale, |_, _| {}),
            None => self.reopen(shape, gap),
        }
    }

    /// Opens a window's two parts: that which is yet to reach some water at a side, and that which is `past` it.
    #[inline(never)]
    fn divide(
        &mut self,
        shape: &Trapezoid,
        gap: Gap<'w>,
        water: &Flat,
        scale: Linear,
        past: impl Fn(&mut Self, Trapezoid),
    ) {
        let line = shape.divider(edge::rows(self.view, scale, water.z.into()));
        let parts = [(shape.top_divider(), line.clone()), (line, shape.bottom_divider())];
        for ((upper, lower), is_past) in parts.into_iter().zip([water.is_ceiling, !water.is_ceiling]) {
            shape.between(&upper, &lower, |part| {
                self.reopen(part, Gap { awaits_water: !is_past, ..gap });
                if is_past {
                    past(self, part);
                }
            });
        }
    }
}
