//! Bodies on slopes and under them. A box rests on the highest point that is under it, so it rises and falls
//! smoothly wherever the ground does.

use super::forces::fall;
use super::obstacles::{Bounds, Obstacle, SKIN, Slopes, sweep};
use super::slide;
use crate::math::{self, Point};
use crate::world::{Body, World};

/// How fast a body slips down what is too steep to stand on, in units a second.
pub const SLIP_SPEED: f64 = 4.0;

/// Takes a body through a tick, among obstacles of which some slope.
pub fn advance(body: &mut Body, stride: Point, near: &[Obstacle]) {
    let (before, slip) = (*body, downhill(body, near));
    let stride = math::advanced(stride, slip.unwrap_or_default(), SLIP_SPEED * World::TICK);
    let (bounds, length) = (Bounds::of_body(body), math::length([[0.0; 2], stride]));
    let prisms: Vec<_> = near.iter().filter_map(|other| as_prism(other, body, &bounds, length)).collect();
    slide::walk(body, stride, &prisms);
    if !rise(body, length, near) {
        *body = before;
    }
    // However small its step, it keeps to a slope that it could walk up.
    let deepest = -(length * body.slope + 2.0 * SKIN);
    let drop = sweep(&Bounds::of_body(body), 2, deepest, near);
    if body.on_ground && body.velocity[2] <= 0.0 && drop > deepest {
        body.z += drop;
    }
    fall(body, near);
    if body.on_ground && downhill(body, near).is_some() {
        // It cannot jump from there, unless it is stuck in a gully.
        body.on_ground = slip.is_some() && (body.z - before.z).abs() < SKIN;
    }
}

/// The way that a body slips, if all that it rests on is too steep.
fn downhill(body: &Body, near: &[Obstacle]) -> Option<Point> {
    let pressed = Bounds::of_body(body).moved(2, -4.0 * SKIN);
    let mut way = None;
    for other in near.iter().filter(|other| other.overlaps(&pressed)) {
        let top = other.slopes.as_ref().filter(|slopes| slopes.is_steep(body))?.top;
        way = Some(math::advanced(way.unwrap_or_default(), top.gradient, -1.0 / top.steepness()));
    }
    way.map(|way| way.map(|part| part / math::length([[0.0; 2], way]).max(1.0)))
}

/// What an obstacle is to a body that goes no further than `length`, with level faces alone. A steep floor
/// and a sloped ceiling are walls, along the lines where they reach its feet and its head.
fn as_prism(other: &Obstacle, body: &Body, bounds: &Bounds, length: f64) -> Option<Obstacle> {
    let Some(slopes) = other.slopes.as_deref() else { return Some(other.clone()) };
    let (Slopes { bottom, top, .. }, [feet, head]) = (slopes, [bounds.min[2], bounds.max[2]]);
    let around = Bounds::of_body(&Body { radius: body.radius + length, ..*body });
    let (mut prism, mut slants) = (other.bounds, other.slants().to_vec());
    other.overlaps(&around).then_some(())?;
    if slopes.is_steep(body) {
        slants.extend(top.contour(feet).map(|contour| contour.reversed()));
        prism.max[2] = slopes.peak;
    } else if other.is_beside(bounds) || other.levelled(bounds).max[2] > feet + SKIN {
        // What it gains by the slope itself is no step.
        prism.max[2] = other.levelled(&around).max[2] - 2.0 * length * top.steepness();
    } else {
        return None;
    }
    slants.extend(bottom.contour(head));
    Some(Obstacle { bounds: prism, slants: Some(slants.into()), slopes: None, ..other.clone() })
}

/// Lifts a body that has gone `length` onto the slopes that it is now in, and says whether it then fits.
fn rise(body: &mut Body, length: f64, near: &[Obstacle]) -> bool {
    let (bounds, feet) = (Bounds::of_body(body), body.z);
    for other in near.iter().filter(|other| other.overlaps(&bounds)) {
        let top = other.levelled(&bounds).max[2];
        let can_walk_up = |slopes: &Slopes| {
            !slopes.is_steep(body) && top - feet <= body.step + 2.0 * length * slopes.top.steepness() + SKIN
        };
        if !other.slopes.as_deref().is_some_and(can_walk_up) {
            return false;
        }
        body.z = body.z.max(top);
    }
    !near.iter().any(|other| other.overlaps(&Bounds::of_body(body)))
}
