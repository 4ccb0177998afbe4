//! A straight walk, tried without a body: through the world at rest, with every door taken to be open.

use super::obstacles::{self, Bounds, Obstacle, SKIN, highest_step};
use crate::grid::{Area, Footprint};
use crate::map::Thing;
use crate::math::{self, Point};
use crate::world::pose::Pose;
use crate::world::{Body, MoverId, World};

/// What lies along a walk.
pub(crate) struct Course {
    near: Vec<Obstacle>,
    doors: Vec<(Obstacle, MoverId)>,
}

impl Course {
    /// For a body on its way to a point. Of the solid things, only those that `stay` count.
    pub fn new(world: &World, body: &Body, to: Point, stays: impl Fn(&Thing) -> bool) -> Self {
        let (area, mut near, mut doors) = (swept(body, to), Vec::with_capacity(16), Vec::new());
        for cell in area.cells() {
            obstacles::of_cell(&world.terrain, cell, Pose::Rest, |obstacle, leaf| match leaf {
                Some(leaf) if leaf.is_door => doors.push((obstacle, MoverId(leaf.mover(cell)))),
                _ => near.push(obstacle),
            });
        }
        let things = world.things.obstacles(area).filter(|(_, thing)| stays(thing));
        near.extend(things.map(|(key, thing)| Obstacle::of_thing(key, thing, &world.terrain)));
        Self { near, doors }
    }

    /// Whether there is only a level floor on the way, at the body's feet. Most walks are so.
    pub fn is_bare(world: &World, body: &Body, to: Point) -> bool {
        let (area, terrain) = (swept(body, to), &world.terrain);
        let is_bare = |cell| {
            let clearance = terrain.clearance(cell);
            let plot = terrain.plot(cell, Pose::Rest);
            plot.is_plain
                && !terrain[plot.pieces[0].stack].slopes
                && terrain[plot.pieces[0].stack].solids.iter().all(|solid| solid.water.is_none())
                && (f64::from(clearance.floor) - body.z).abs() < 1e-3
                && body.z + body.height <= clearance.ceiling.into()
        };
        area.cells().all(is_bare) && world.things.obstacles(area).next().is_none()
    }

    /// The height that a body stands at: on the highest of the stairs that lead up from its feet, or else on
    /// what it falls to. There is none if it does not fit.
    pub fn stance(&self, body: &Body) -> Option<f64> {
        let mut body = *body;
        loop {
            let bounds = Bounds::of_body(&body);
            let tops = self
                .near
                .iter()
                .filter(|it| it.overlaps(&bounds))
                .map(|it| (it.levelled(&bounds).max[2], it));
            let Some((top, lowest)) = tops.min_by(|one, other| one.0.total_cmp(&other.0)) else {
                return obstacles::support(&bounds, &self.near).map(|under| under.levelled(&bounds).max[2]);
            };
            let foot = lowest.slopes.as_ref().filter(|slopes| !slopes.is_steep(body.step));
            let foot = foot.map_or(top, |slopes| slopes.top.at([body.x, body.y]).min(top));
            (foot - body.z <= highest_step(body.step, body.z) + 1e-3).then_some(())?;
            body.z = top;
        }
    }

    /// The height at which a standing body gets to a point with no more than a step up or down at a time, and
    /// a door that it passes.
    pub fn walk(&self, body: &Body, to: Point) -> Option<(f64, Option<MoverId>)> {
        let (bounds, stride) = (Bounds::of_body(body), math::sub(to, [body.x, body.y]));
        let spans: Vec<_> =
            self.near.iter().filter_map(|it| Some((span(&bounds, stride, it)?, it))).collect();
        let mut turns: Vec<f64> = spans.iter().flat_map(|(span, _)| *span).chain([0.0, 1.0]).collect();
        turns.sort_by(f64::total_cmp);
        turns.dedup();
        let mut z = body.z;
        // Between two turns it is over the same solids. If any slopes, it is tried at both ends of that.
        let slopes = spans.iter().any(|(_, it)| it.slopes.is_some());
        let shares = turns.windows(2).flat_map(|pair| {
            let inset = ((pair[1] - pair[0]) / 4.0).min(1e-4);
            let (ends, middle) = ([pair[0] + inset, pair[1] - inset], pair[0].midpoint(pair[1]));
            if slopes { ends.map(Some) } else { [Some(middle), None] }
        });
        let mut last = 0.0;
        for share in shares.flatten().chain(slopes.then_some(1.0)) {
            let gone = (share - std::mem::replace(&mut last, share)) * math::length([[0.0; 2], stride]);
            let there = bounds.moved(0, share * stride[0]).moved(1, share * stride[1]);
            // Levelling a slope is slow, so those that are wholly above or below some heights are passed over.
            let met = |low: f64, high: f64| {
                let is_near = move |it: &Obstacle| low < it.bounds.max[2] && it.bounds.min[2] < high;
                spans
                    .iter()
                    .filter(move |([from, to], it)| (*from..=*to).contains(&share) && is_near(it))
                    .map(|(_, it)| (it.levelled(&there), it))
            };
            let underfoot =
                met(f64::NEG_INFINITY, z + body.height).filter(|(it, _)| it.min[2] + SKIN < z + body.height);
            let (top, on) =
                underfoot.map(|(it, on)| (it.max[2], on)).max_by(|one, other| one.0.total_cmp(&other.0))?;
            let gain = match on.slopes.as_deref() {
                Some(slopes) if slopes.is_steep(body.step) => return None,
                Some(slopes) => slopes.top.steepness() * gone,
                None => 0.0,
            };
            z = Some(top).filter(|top| (top - z).abs() <= highest_step(body.step, z) + gain + SKIN)?;
            if met(z, z + body.height)
                .any(|(it, _)| it.min[2] + SKIN < z + body.height && z + SKIN < it.max[2])
            {
                return None;
            }
        }
        let raised = bounds.moved(2, z - body.z);
        let is_passed =
            |door: &Obstacle| door.bounds.overlaps_on(&raised, 2) && span(&bounds, stride, door).is_some();
        Some((z, self.doors.iter().find(|(door, _)| is_passed(door)).map(|(_, id)| *id)))
    }
}

fn swept(body: &Body, to: Point) -> Area {
    let Footprint { min, max } = Footprint::around([[body.x, body.y], to]);
    Area::around(min, body.radius).with(Area::around(max, body.radius))
}

/// From what share of a stride to what share a box is over or under an obstacle, or in it.
fn span(bounds: &Bounds, stride: Point, other: &Obstacle) -> Option<[f64; 2]> {
    other.sides().try_fold([0.0_f64, 1.0], |[from, to], side| {
        let (gap, approach) = (bounds.clearance(side) + SKIN, -math::dot(side.normal, stride));
        let [from, to] = match gap / approach {
            share if approach > 0.0 => [from.max(share), to],
            share if approach < 0.0 => [from, to.min(share)],
            _ => [from, if gap < 0.0 { to } else { from }],
        };
        (from < to).then_some([from, to])
    })
}
