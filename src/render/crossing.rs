//! Where sixteen rays enter and leave a rectangle on the ground.

use super::kernel::lanes::*;
use super::view::{Rays, View};
use crate::math::Axis;
use crate::world::terrain::{Footprint, Side};

/// Rays, ready to be crossed with many footprints.
pub struct Fan<S: Isa> {
    view: View,
    /// By axis: the depth for each unit travelled up the axis, and down it. It is infinite for
    /// a ray that does not go that way.
    depth_per_unit: [[Floats<S>; 2]; 2],
}

pub struct Crossing<S: Isa> {
    /// The rays that cross. The other lanes of this struct mean nothing.
    pub lanes: Mask<S>,
    /// Depths. Both footprints at a boundary compute its depth alike, so none is lost between them.
    pub enter: Floats<S>,
    pub leave: Floats<S>,
    /// The pixels that a unit covers at those depths.
    pub near: Floats<S>,
    pub far: Floats<S>,
    pub holds_eye: bool,
    /// The rays that enter by the east or west side.
    along_x: Mask<S>,
    /// By axis, whether the footprint lies further up it than the eye.
    is_ahead: [bool; 2],
}

impl<S: Isa> Fan<S> {
    #[cfg_attr(optimized, inline(always))]
    pub fn new(view: &View, rays: &Rays<S>) -> Self {
        let never = rays.offset.simd.floats(f32::INFINITY);
        let mut depth_per_unit = [[never; 2]; 2];
        for (depths, speed) in depth_per_unit.iter_mut().zip(rays.direction) {
            let depth = speed.simd.floats(1.0) / speed.abs();
            *depths = [speed.simd_gt(0.0).select(depth, never), speed.simd_lt(0.0).select(depth, never)];
        }
        Self { view: *view, depth_per_unit }
    }

    #[cfg_attr(optimized, inline(always))]
    pub fn cross(&self, footprint: Footprint) -> Crossing<S> {
        let ((x_in, x_out, x_place), (y_in, y_out, y_place)) =
            (self.slab(footprint, 0), self.slab(footprint, 1));
        let (enter, leave) = (x_in.max(y_in), x_out.min(y_out));
        Crossing {
            // A ray exactly through a corner steps in x first, so it cannot slip between two walls.
            lanes: x_in.simd_le(y_out) & y_in.simd_lt(x_out) & x_in.simd_lt(f32::INFINITY),
            enter,
            leave,
            near: self.view.scale(enter),
            far: self.view.scale(leave),
            holds_eye: x_place == 0 && y_place == 0,
            along_x: x_in.simd_gt(y_in),
            is_ahead: [x_place > 0, y_place > 0],
        }
    }

    /// The depths between which the rays are within a footprint on one axis, and whether it lies
    /// up that axis from the eye (1), down it (−1) or around the eye (0).
    #[cfg_attr(optimized, inline(always))]
    fn slab(&self, footprint: Footprint, axis: usize) -> (Floats<S>, Floats<S>, i8) {
        let [up, down] = self.depth_per_unit[axis];
        let (min, max) = (
            (footprint.min[axis] - self.view.eye[axis]) as f32,
            (footprint.max[axis] - self.view.eye[axis]) as f32,
        );
        // The eye may be on the boundary behind it, and zero times infinity is not a number.
        let behind = |at: f32| if -at > View::NEAREST { -at } else { View::NEAREST };
        if min > 0.0 {
            (up * min, up * max, 1)
        } else if max <= 0.0 {
            (down * behind(max), down * behind(min), -1)
        } else {
            (up.simd.floats(0.0), (up * max).min(down * behind(min)), 0)
        }
    }
}

impl<S: Isa> Crossing<S> {
    /// The side that faces the eye on one axis, and the rays that enter by it.
    #[cfg_attr(optimized, inline(always))]
    pub fn entering(&self, across: Axis) -> (Side, Mask<S>) {
        let lanes = if across == Axis::X { self.along_x } else { !self.along_x };
        (Side::met(across, self.is_ahead[across.index()]), lanes & self.lanes)
    }
}
