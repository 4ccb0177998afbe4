//! The lines that are crossed, bumped, used or shot.

use std::collections::BTreeMap;

use super::actor::State;
use super::level::Level;
use super::vector::{self, Point};
use crate::grid::{self, Area, Compass, Footprint};
use crate::map::trigger::{Approach, Crosser, Occasion};
use crate::math::{self, Plane, dot};
use crate::world::pose::Pose;
use crate::world::trace::Ray;
use crate::{Body, Probe, Target, ThingId, World};

/// A name that a ray has come to.
#[derive(PartialEq)]
pub(super) struct Met {
    pub distance: f64,
    pub name: String,
    /// A bit for each [`Approach`] that it is met from. What is no line is met from all.
    pub sides: u8,
}

impl Level {
    /// Whether creatures can set off any trigger.
    pub(super) fn heeds_creatures(&self) -> bool {
        self.rules.triggers.iter().any(|trigger| trigger.by != Crosser::Player)
    }

    /// The creatures whose crossings count, each with its feet.
    pub(super) fn crossers(&self) -> Vec<(ThingId, Point)> {
        let mut triggers = self.rules.triggers.iter();
        let counts = triggers.any(|trigger| trigger.on == Occasion::Cross && trigger.by != Crosser::Player);
        let actors = self.actors.iter().take_while(|_| counts);
        actors.filter_map(|actor| Some((actor.id, vector::feet(self.world.body(actor.body?)?)))).collect()
    }

    /// Fires for the lines that the player and some creatures have crossed, each since it was at a point.
    pub(super) fn fire_crossings(&mut self, from: Point, crossers: &[(ThingId, Point)]) {
        if !self.listens(Occasion::Cross) {
            return;
        }
        let mut strides = vec![(None, [from, self.player.feet(&self.world)])];
        // The two lists are in one order, though some may have died since.
        let mut actors = self.actors.iter();
        for &(id, from) in crossers {
            let body = actors.find(|actor| actor.id == id).and_then(|actor| self.world.body(actor.body?));
            strides.extend(body.map(|body| (Some(id), [from, vector::feet(body)])));
        }
        for (who, stride) in strides {
            for (name, sides) in crossings(&self.world, stride) {
                self.fire_for(who, Occasion::Cross, &name, |trigger| trigger.suits(who.is_some(), sides));
            }
        }
    }

    /// Fires for the lines that the player and the creatures are pushing against.
    pub(super) fn fire_bumps(&mut self) {
        if !self.listens(Occasion::Bump) {
            return;
        }
        let counts = self.rules.triggers.iter().any(|it| it.on == Occasion::Bump && it.by != Crosser::Player);
        let actors = self.actors.iter().take_while(|_| counts);
        let creatures = actors.filter_map(|actor| Some((Some(actor.id), actor.body?)));
        let bodies: Vec<_> = [(None, self.player.body)].into_iter().chain(creatures).collect();
        for (who, body) in bodies {
            for (name, sides) in
                self.world.body(body).map(|body| bumps(&self.world, body)).unwrap_or_default()
            {
                self.fire_for(who, Occasion::Bump, &name, |trigger| trigger.suits(who.is_some(), sides));
            }
        }
    }

    /// Has each creature on the hunt use the lines that it has come up against, on its way or towards its quarry.
    pub(super) fn let_creatures_use(&mut self) {
        /// Each tries once in so many ticks, and reaches so many units beyond its side.
        const PERIOD: usize = 12;
        const REACH: f64 = 0.2;
        if !self.rules.triggers.iter().any(|it| it.on == Occasion::Use && it.by != Crosser::Player) {
            return;
        }
        let mut used = Vec::new();
        let hunters = self.actors.iter().skip(self.ticks as usize % PERIOD).step_by(PERIOD);
        for actor in hunters.filter(|actor| actor.state == State::Chasing) {
            let Some(body) = actor.body.and_then(|id| self.world.body(id)) else { continue };
            let (feet, range) = (vector::feet(body), std::f64::consts::SQRT_2 * body.radius + REACH);
            for heading in [actor.heading, vector::bearing(feet, actor.quarry)] {
                let ray = Ray { origin: vector::chest(body), direction: vector::ahead(heading), range };
                used.extend(self.lines_at_hand(ray).into_iter().map(|met| (actor.id, met)));
            }
        }
        for (id, Met { name, sides, .. }) in used {
            self.fire_for(Some(id), Occasion::Use, &name, |trigger| trigger.suits(true, sides));
        }
    }

    /// The named lines that a ray passes over, at any height on its storey. Doors and panes are not among them.
    pub(super) fn lines_passed(&self, ray: Ray) -> Vec<Met> {
        /// In units. A ray that ends on a wall meets the line that lies there.
        const BEYOND: f64 = 1e-3;
        let ([x, y, z], terrain) = (ray.origin, &self.world.terrain);
        let (blueprint, mut found) = (&terrain.blueprint, Vec::new());
        let Some((base, _)) = self.world.cell_at(x, y, z) else { return found };
        let ray = Ray { range: ray.range + BEYOND, ..ray };
        let stride = [ray.origin, ray.point(ray.range)].map(|[x, y, _]| [x, y]);
        ray.find_cell(terrain, |x, y| {
            for edge in blueprint.coverage.edges((x, y)) {
                let shape = &blueprint.shapes[edge.shape as usize];
                if shape.name().is_empty() || !shape.is_line() || shape.leaf().is_some() || shape.base != base
                {
                    continue;
                }
                let ends = shape.edge(edge.number as usize);
                let [before, after] = stride.map(|point| Plane::through(ends).distance(point));
                let distance = ray.range * before / (before - after);
                let met = |sides| Met { distance, name: shape.name().into(), sides };
                found.extend(approaches(ends, stride).map(met).filter(|met| !found.contains(met)));
            }
            None::<()>
        });
        found
    }

    /// Those of the lines on a level ray that no wall, door, pane or shut opening comes before.
    pub(super) fn lines_at_hand(&self, ray: Ray) -> Vec<Met> {
        /// In units, from one place that is tried to the next.
        const APART: f64 = 1.0 / 32.0;
        let (mut lines, terrain) = (self.lines_passed(ray), &self.world.terrain);
        let [x, y, z] = ray.origin;
        let Some((base, _)) = self.world.cell_at(x, y, z).filter(|_| !lines.is_empty()) else { return lines };
        let air = |distance: f64| {
            let [x, y, _] = ray.point(distance);
            terrain.spot([x, y], Pose::Now).stack.air(terrain.blueprint.storey(base), Pose::Now)
        };
        let is_open = |distance: &f64| {
            let pair = air((distance - APART).max(0.0)).zip(air(*distance));
            pair.is_some_and(|(one, other)| one[0].max(other[0]) < one[1].min(other[1]))
        };
        let places = (1..).map(|step| APART * f64::from(step)).take_while(|&distance| distance < ray.range);
        let shut = places.into_iter().find(|distance| !is_open(distance));
        let leaf = self.world.cast_ray(ray.origin, ray.direction, ray.range, Probe::Shot).filter(|hit| {
            matches!(hit.target, Target::Cell(..) | Target::Shape(_))
                && !self.world.is_solid(vector::advanced(hit.point, hit.normal, -2e-3))
        });
        let range = shut.into_iter().chain(leaf.map(|hit| hit.distance)).fold(ray.range, f64::min);
        lines.retain(|line| line.distance <= range + 1e-6);
        lines
    }
}

/// The named lines between two points, on the storey of the second. Each name has a bit for each [`Approach`]
/// that it is crossed from.
fn crossings(world: &World, [from, to @ [x, y, z]]: [Point; 2]) -> BTreeMap<String, u8> {
    let (terrain, stride) = (&world.terrain, [from, to].map(|[x, y, _]| [x, y]));
    let (mut found, blueprint) = (BTreeMap::<String, u8>::new(), &terrain.blueprint);
    let Some((base, _)) = (stride[0] != stride[1]).then(|| world.cell_at(x, y, z)).flatten() else {
        return found;
    };
    let mut try_line = |name: &str, ends| {
        if let Some(sides) = approaches(ends, stride).filter(|_| !name.is_empty()) {
            *found.entry(name.into()).or_default() |= sides;
        }
    };
    // A line on a cell's side may be filed under its neighbour.
    let around = stride.into_iter().flat_map(|end| [-1e-6, 1e-6].map(|slack| math::add(end, [slack; 2])));
    for cell in Footprint::around(around).area().clamped(terrain.bounds()).cells() {
        for edge in blueprint.coverage.edges(cell) {
            let shape = &blueprint.shapes[edge.shape as usize];
            if shape.is_line() && shape.base == base {
                try_line(shape.name(), shape.edge(edge.number as usize));
            }
        }
        let plot = terrain.plot(cell, Pose::Rest);
        for leaf in
            plot.leaves.iter().filter(|leaf| leaf.shape.is_none() && blueprint.base(leaf.storey) == base)
        {
            let ends = leaf.ends.map(|end| math::add(end, plot.origin(cell)));
            let own = blueprint.address(base, cell).and_then(|address| blueprint.cell(address));
            let shaped =
                terrain.spot(math::add(grid::corner(cell), [0.5; 2]), Pose::Rest).stack.sector(leaf.storey);
            own.into_iter()
                .chain(shaped.map(|sector| &sector.keys))
                .for_each(|keys| try_line(&keys.name, ends));
        }
    }
    found
}

/// The named lines that a body has been stopped at and still heads for, each with its bits as for [`crossings`].
fn bumps(world: &World, body: &Body) -> BTreeMap<String, u8> {
    /// In units. A body that is stopped is nearer than this, and one that is passing hardly ever is.
    const TOUCHING: f64 = 1e-5;
    let (blueprint, middle, mut found) = (&world.terrain.blueprint, [body.x, body.y], BTreeMap::new());
    let base = world.cell_at(body.x, body.y, body.z).and_then(|(base, _)| base);
    let cells = Area::around(middle, body.radius + TOUCHING).cells();
    for edge in cells.flat_map(|cell| blueprint.coverage.edges(cell)) {
        let shape = &blueprint.shapes[edge.shape as usize];
        let ends = shape.edge(edge.number as usize);
        let (plane, Footprint { min, max }) = (Plane::through(ends), Footprint::around(ends));
        let (distance, [east, south]) = (plane.distance(middle), plane.normal);
        let is_alongside = (0..2).all(|axis| {
            (min[axis] - body.radius - TOUCHING..=max[axis] + body.radius + TOUCHING).contains(&middle[axis])
        });
        let is_pushed = (distance.abs() - body.radius * (east.abs() + south.abs())).abs() < TOUCHING
            && distance * dot(plane.normal, [body.velocity[0], body.velocity[1]]) < -TOUCHING;
        if is_alongside && is_pushed && shape.is_line() && shape.base == base && !shape.name().is_empty() {
            let stride =
                [distance, -distance].map(|it| math::advanced(math::between(ends, 0.5), plane.normal, it));
            *found.entry(shape.name().into()).or_default() |= approaches(ends, stride).unwrap_or(0);
        }
    }
    found
}

/// The sides from which a stride crosses a line, if it does. A point on the line is behind it, so one who stops
/// there crosses it just once.
pub(super) fn approaches(ends: [math::Point; 2], stride: [math::Point; 2]) -> Option<u8> {
    /// In units. Lines that join overlap by this, so that no stride slips between them.
    const OVERLAP: f64 = 1e-9;
    let plane = Plane::through(ends);
    let [before, after] = stride.map(|point| plane.distance(point));
    let along = dot(plane.right(), math::sub(math::between(stride, before / (before - after)), ends[0]));
    ((before > 0.0) != (after > 0.0) && (-OVERLAP..=math::length(ends) + OVERLAP).contains(&along)).then(
        || {
            let (side, sign) = if before > 0.0 { (Approach::Front, 1.0) } else { (Approach::Back, -1.0) };
            let points = [Approach::North, Approach::East, Approach::South, Approach::West];
            let ways = [Compass::North, Compass::East, Compass::South, Compass::West]
                .map(|it| it.outward().map(f64::from));
            let facing =
                points.into_iter().zip(ways).filter(|&(_, way)| sign * dot(plane.normal, way) > 1e-9);
            facing.fold(1 << side as u8, |sides, (point, _)| sides | 1 << point as u8)
        },
    )
}
