//! Comparing heights along a side. Where they slope, their order may change from column to column.

use super::edge;
use super::trapezoid::{Divider, Linear, Trapezoid};
use crate::math::Point;
use crate::render::view::View;
use crate::world::height::Height;

/// Some of a window, over which the heights that bear on it keep one order.
pub struct Gauge<'a> {
    view: &'a View,
    pub shape: Trapezoid,
    /// That of the side.
    pub scale: Linear,
    /// The point of the side that is in its middle column, if any height slopes.
    middle: Point,
}

impl<'a> Gauge<'a> {
    /// Cuts a window wherever its floor or its ceiling crosses one of some other heights. `slopes` is whether any may.
    pub fn along<'h>(
        view: &'a View,
        mut rest: Trapezoid,
        scale: Linear,
        slopes: bool,
        (own, others): ([Height<'h>; 2], impl Iterator<Item = Height<'h>> + Clone),
    ) -> impl Iterator<Item = Self> {
        std::iter::from_fn(move || {
            let mut gauge =
                (rest.left < rest.right).then_some(Self { view, shape: rest, scale, middle: [0.0; 2] })?;
            if slopes {
                gauge.end_at_crossing(own, others.clone());
            }
            rest.left = gauge.shape.right;
            Some(gauge)
        })
    }

    #[inline(never)]
    fn end_at_crossing<'h>(&mut self, own: [Height; 2], others: impl Iterator<Item = Height<'h>>) {
        /// In rows. Heights that meet along all of a side still differ by rounding.
        const NEAR: f64 = 1e-5;
        for other in others.filter(|other| other.low.is_finite()) {
            for one in own.into_iter().filter(|one| one.low.is_finite() && one.tilt.or(other.tilt).is_some())
            {
                let (Trapezoid { left, right, .. }, [one, other]) =
                    (self.shape, [one, other].map(|it| self.rows(it)));
                let [first, last] = [left, right - 1].map(|column| one.at(column) - other.at(column));
                if first.min(last) < -NEAR && first.max(last) > NEAR {
                    let lower = one.exceeds(other, left..right);
                    self.shape.right = if first > 0.0 { lower.end } else { lower.start };
                }
            }
        }
        let column = self.shape.left.midpoint(self.shape.right - 1);
        let depth = self.view.focal / self.scale.at(column).max(1e-9);
        self.middle = self.view.point(self.view.aside(column.into()), depth);
    }

    #[inline]
    pub fn is_below(&self, one: Height, other: Height) -> bool {
        match one.tilt.or(other.tilt) {
            None => one.low < other.low,
            Some(_) => one.at(self.middle) + Height::NEAR < other.at(self.middle),
        }
    }

    #[inline]
    fn rows(&self, height: Height) -> Linear {
        edge::rows_of(self.view, self.scale, height.low, height.slope())
    }

    /// Where a height on the side lies across it.
    #[inline]
    pub fn divider(&self, height: Height) -> Divider {
        self.shape.divider(self.rows(height))
    }
}
