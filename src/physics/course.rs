//! A straight walk, tried without a body: through the world at rest, with every door taken to be open.

use super::obstacles::{self, Bounds, Obstacle, SKIN, highest_step};
use crate::grid::Footprint;
use crate::map::Thing;
use crate::math::{self, Point};
use crate::world::pose::Pose;
use crate::world::sector::Sector;
use crate::world::{Body, MoverId, World};

/// What lies along a walk.
pub(crate) struct Course {
    near: Vec<Obstacle>,
    doors: Vec<(Obstacle, MoverId)>,
}

impl Course {
    /// For a body on its way to a point. Of the solid things, only those that `stay` count.
    pub fn new(world: &World, body: &Body, to: Point, stays: impl Fn(&Thing) -> bool) -> Self {
        let (swept, mut near, mut doors) = (swept(body, to), Vec::with_capacity(16), Vec::new());
        let area = swept.area();
        for cell in area.cells() {
            obstacles::of_cell(&world.terrain, cell, Pose::Rest, |obstacle, leaf| match leaf {
                _ if !obstacle.bounds.footprint().overlaps(swept) => {}
                Some(leaf) if leaf.is_door => doors.push((obstacle, MoverId(leaf.mover(cell)))),
                _ => near.push(obstacle),
            });
        }
        let things = world.things.obstacles(area).filter(|(_, thing)| stays(thing));
        near.extend(things.map(|(key, thing)| Obstacle::of_thing(key, thing, &world.terrain)));
        Self { near, doors }
    }

    /// The lowest and the highest floor on the way, if the walk is sure to succeed: it is over ground that is level
    /// and harmless, within one step, with room overhead and nothing on it. Most walks are so, and need no course.
    pub fn open_ground(world: &World, body: &Body, to: Point) -> Option<[f64; 2]> {
        let (swept, terrain) = (swept(body, to), &world.terrain);
        let (area, mut last) = (swept.area(), None);
        let (mut low, mut high, mut ceiling) = (f32::INFINITY, f32::NEG_INFINITY, f32::INFINITY);
        for y in area.min[1]..area.max[1].saturating_add(1) {
            for x in area.min[0]..area.max[0].saturating_add(1) {
                let plot = Some(terrain.plot((x, y), Pose::Rest)).filter(|plot| plot.leaves.is_empty())?;
                for piece in &plot.pieces {
                    let is_touched = || piece.bounds.moved(plot.origin((x, y))).overlaps(swept);
                    if last == Some(piece.stack) || !is_touched() {
                        continue;
                    }
                    let (stack, harms) =
                        (&terrain[piece.stack], |it: &Sector| world.edition().damage(&it.keys) > 0);
                    let floor =
                        stack.solids.first().filter(|_| !stack.slopes && !stack.sectors.iter().any(harms))?;
                    (low, high, last) = (low.min(floor.top), high.max(floor.top), Some(piece.stack));
                    ceiling = stack.solids.get(1).map_or(ceiling, |over| ceiling.min(over.bottom));
                }
            }
        }
        let [low, high, ceiling] = [f64::from(low), high.into(), ceiling.into()];
        // What is overhead must be too high to step onto, as well.
        let is_open = (0.0..=body.step).contains(&(high - low))
            && high - body.z < body.step + 1e-3
            && high.max(body.z) + body.height.max(body.step + 0.01) <= ceiling;
        (is_open && world.things.obstacles(area).next().is_none()).then_some([low, high])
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
            let foot = lowest.slopes.as_ref().filter(|slopes| !slopes.is_steep(&body));
            let foot = foot.map_or(top, |slopes| slopes.top.at([body.x, body.y]).min(top));
            (foot - body.z <= highest_step(body.step, body.z) + 1e-3).then_some(())?;
            body.z = top;
        }
    }

    /// The height at which a standing body gets to a point with no more than a step up or down at a time, and
    /// a door that it passes.
    pub fn walk(&self, body: &Body, to: Point) -> Option<(f64, Option<MoverId>)> {
        let (bounds, stride) = (Bounds::of_body(body), math::sub(to, [body.x, body.y]));
        let (mut spans, mut turns) = (Vec::with_capacity(self.near.len()), Vec::with_capacity(8));
        turns.extend([0.0, 1.0]);
        for obstacle in &self.near {
            let Some(span) = span(&bounds, stride, obstacle) else { continue };
            spans.push((span, obstacle));
            turns.extend(span.into_iter().filter(|&share| 0.0 < share && share < 1.0));
        }
        turns.sort_unstable_by(f64::total_cmp);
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
                Some(slopes) if slopes.is_steep(body) => return None,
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

/// The rectangle that a body passes over.
fn swept(body: &Body, [x, y]: Point) -> Footprint {
    let min = [body.x.min(x) - body.radius, body.y.min(y) - body.radius];
    Footprint { min, max: [body.x.max(x) + body.radius, body.y.max(y) + body.radius] }
}

/// From what share of a stride to what share a box is over or under an obstacle, or in it.
fn span(bounds: &Bounds, stride: Point, other: &Obstacle) -> Option<[f64; 2]> {
    let (Bounds { min, max }, mut from, mut to) = (other.bounds, 0.0, 1.0);
    let mut pass = |clearance: f64, approach: f64| {
        let gap = clearance + SKIN;
        // A side that it is behind at both ends needs no division.
        if gap < 0.0 && gap <= approach {
            return true;
        }
        match gap / approach {
            share if approach > 0.0 => from = share.max(from),
            share if approach < 0.0 => to = share.min(to),
            _ => to = from,
        }
        from < to
    };
    let is_met = (0..2).all(|axis| {
        pass(min[axis] - bounds.max[axis], stride[axis]) && pass(bounds.min[axis] - max[axis], -stride[axis])
    }) && other
        .slants()
        .iter()
        .all(|&side| pass(bounds.clearance(side), -math::dot(side.normal, stride)));
    is_met.then_some([from, to])
}
