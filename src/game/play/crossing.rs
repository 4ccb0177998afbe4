//! Triggers on crossing a line.

use std::collections::BTreeMap;

use super::level::Level;
use super::vector::{self, Point};
use crate::grid::{self, Compass, Footprint};
use crate::map::trigger::{Approach, Crosser, Occasion, Trigger};
use crate::math::{self, Plane, dot};
use crate::physics::Lodger;
use crate::world::terrain::Pose;
use crate::{ThingId, World};

impl Level {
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
                let suits = |trigger: &Trigger| {
                    trigger.from.is_none_or(|side| sides >> side as u8 & 1 == 1)
                        && trigger.by != if who.is_some() { Crosser::Player } else { Crosser::Enemies }
                };
                self.fire_for(who, Occasion::Cross, &name, suits);
            }
        }
    }

    /// Takes a creature to the room that is nearest to a point, if it lives and there is any.
    pub(super) fn teleport_creature(&mut self, id: ThingId, feet: Point, heading: Option<f64>) {
        let Some(actor) = self.actors.iter_mut().find(|actor| actor.id == id) else { return };
        let Some((key, body)) = actor.body.and_then(|key| Some((key, *self.world.body(key)?))) else {
            return;
        };
        let Some(room) = Lodger::new(&self.world, body.at(feet)).room(&self.world) else { return };
        self.world.body_mut(key).into_iter().for_each(|body| *body = body.at(room.feet));
        (actor.was, actor.waypoint) = (room.feet, room.feet);
        actor.heading = heading.unwrap_or(actor.heading);
        self.cue_own("teleport", Some(room.feet));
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

/// The sides from which a stride crosses a line, if it does. A point on the line is behind it, so one who stops
/// there crosses it just once.
fn approaches(ends: [math::Point; 2], stride: [math::Point; 2]) -> Option<u8> {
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
