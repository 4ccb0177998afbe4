//! How rules 1 and 2 move a body: an axis at a time, unless a slanted wall is near.

use super::easing;
use crate::math;
use crate::physics::forces::{JOSTLE_SPEED, fall, jostle};
use crate::physics::obstacles::{self, Bounds, Obstacle, SKIN, SLACK, highest_step, sweep};
use crate::physics::slide;
use crate::world::body::BodyKey;
use crate::world::{Body, Target, World};

/// Moves a body by a tick, and leaves in `near` what it may have touched.
pub fn advance(world: &World, key: BodyKey, body: &mut Body, near: &mut Vec<Obstacle>) {
    let mut strides = [body.velocity[0] * World::TICK, body.velocity[1] * World::TICK];
    let nudge = if body.jostles { 2.0 * JOSTLE_SPEED * World::TICK } else { 0.0 };
    let stride_reach = strides[0].abs() + strides[1].abs();
    // Only easing aside takes a body further than its stride, which is rare even in a crowd.
    let reach = [stride_reach + body.radius + nudge, stride_reach + nudge + SLACK];
    obstacles::gather(world, body, reach, key, near);
    let is_blocking = |other: &Obstacle| !(body.jostles && matches!(other.target, Target::Body(_)));
    let can_ease_aside = easing::may_go_aside(body, near.iter().filter(|other| is_blocking(other)));
    if can_ease_aside {
        obstacles::gather(world, body, [reach[0]; 2], key, near);
    }
    if can_ease_aside || body.jostles {
        obstacles::sort(near);
    }
    if body.jostles {
        strides = math::advanced(strides, jostle(body, key.index, near), JOSTLE_SPEED * World::TICK);
    }
    easing::ease_out(body, near, can_ease_aside);
    // Whatever it is still inside cannot hold it, or it would never get out.
    let bounds = Bounds::of_body(body);
    let mut kept = 0;
    for place in 0..near.len() {
        near.swap(kept, place);
        kept += usize::from(!near[kept].overlaps(&bounds));
    }
    near.truncate(kept);
    let has_slants = near.iter().any(|other| other.slants.is_some());
    if has_slants || body.reports_touches {
        obstacles::sort(near);
    }
    if has_slants {
        slide::walk(body, strides, near);
    } else {
        // One axis at a time: what blocks one leaves the other free.
        stride(body, 0, strides[0], near);
        stride(body, 1, strides[1], near);
    }
    fall(body, near);
}

fn shift(body: &mut Body, axis: usize, distance: f64) {
    *[&mut body.x, &mut body.y, &mut body.z][axis] += distance;
}

/// Walks along one axis, over a step if that gets further.
fn stride(body: &mut Body, axis: usize, distance: f64, near: &[Obstacle]) {
    let bounds = Bounds::of_body(body);
    let level = sweep(&bounds, axis, distance, near);
    if level != distance {
        let rise = sweep(&bounds, 2, highest_step(body.step, body.z), near);
        // The lowest way through, so that a step is taken even under a low ceiling.
        let ahead = bounds.moved(axis, distance);
        let steps =
            near.iter().filter(|other| other.overlaps(&ahead)).map(|other| other.bounds.max[2] - body.z);
        let climb = steps.filter(|&climb| climb <= rise + SKIN).fold(0.0, f64::max);
        let raised = sweep(&bounds.moved(2, climb), axis, distance, near);
        if raised.abs() > level.abs() + SKIN {
            body.z += climb;
            return shift(body, axis, raised);
        }
    }
    shift(body, axis, level);
}
