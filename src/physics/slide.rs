//! Walking among walls at any angle: up to the first in the way, and then along it.

use super::obstacles::{Bounds, Obstacle, SKIN, highest_step, sweep};
use crate::math::{self, Plane, Point, dot};
use crate::world::Body;

/// The most walls and steps that one tick turns a body by.
const TURNS: usize = 5;

/// Where a moving box first touches something.
#[derive(Clone, Copy)]
struct Contact {
    /// Of the whole move.
    share: f64,
    /// The side that it touches.
    plane: Plane,
    top: f64,
}

pub fn walk(body: &mut Body, wanted: Point, near: &[Obstacle]) {
    let mut left = wanted;
    for _ in 0..TURNS {
        let bounds = Bounds::of_body(body);
        let Some(contact) = first_contact(&bounds, left, near) else { return go(body, left, 1.0) };
        go(body, left, contact.share);
        left = left.map(|part| part * (1.0 - contact.share));
        let (bounds, climb) = (Bounds::of_body(body), contact.top - body.z);
        // A step is taken if there is room to rise, and the way on is then open.
        let is_open = |next: Contact| {
            next.share * math::length([[0.0; 2], left]) > SKIN
                || next.top > contact.top && next.top - body.z <= highest_step(body.step, body.z)
        };
        if climb <= sweep(&bounds, 2, highest_step(body.step, body.z), near) + SKIN
            && first_contact(&bounds.moved(2, climb), left, near)
                .is_none_or(|next| is_open(next) || dot(next.plane.normal, contact.plane.normal) < 0.99)
        {
            body.z += climb;
            continue;
        }
        // Rounding may have let it sink in a little, which it makes up for.
        let (normal, sunk) = (contact.plane.normal, (-bounds.clearance(contact.plane)).max(0.0));
        left = math::advanced(left, normal, sunk - dot(left, normal));
        if dot(left, wanted) <= 0.0 {
            return;
        }
    }
}

fn go(body: &mut Body, stride: Point, share: f64) {
    [body.x, body.y] = math::advanced([body.x, body.y], stride, share);
}

fn first_contact(bounds: &Bounds, stride: Point, near: &[Obstacle]) -> Option<Contact> {
    /// More than the skin and any rounding.
    const MARGIN: f64 = 1e-4;
    let mut swept = *bounds;
    for (axis, part) in stride.into_iter().enumerate() {
        swept.min[axis] += part.min(0.0) - MARGIN;
        swept.max[axis] += part.max(0.0) + MARGIN;
    }
    near.iter()
        .filter(|other| other.bounds.overlaps(&swept))
        .filter_map(|other| contact(bounds, stride, other))
        .min_by(|one, other| one.share.total_cmp(&other.share))
}

/// A box is inside a prism while it reaches behind all its sides. It has to get half a skin deep,
/// so that it glides over the joints of a wall, and it is then stopped at the surface.
fn contact(bounds: &Bounds, stride: Point, other: &Obstacle) -> Option<Contact> {
    let top = other.bounds.max[2];
    let (mut enters, mut leaves, mut first) = (f64::NEG_INFINITY, 1.0_f64, None);
    for plane in other.sides() {
        let (gap, approach) = (bounds.clearance(plane), -dot(plane.normal, stride));
        let deep = (gap + SKIN / 2.0) / approach;
        if gap < -SKIN {
            leaves = if approach < 0.0 { leaves.min(deep) } else { leaves };
        } else if approach <= 0.0 {
            // One that is in the skin already may move any way but deeper.
            return None;
        } else if deep > enters {
            (enters, first) = (deep, Some(Contact { share: (gap / approach).max(0.0), plane, top }));
        }
    }
    first.filter(|_| enters < leaves)
}
