//! The one way in which a solid goes up or down among bodies, be it a lift, a door, a stair or a crusher.
//!
//! Each body is between a highest thing under it and a lowest thing over it. What is under it stays so, however
//! far it goes in a tick. So a body is carried by the one, is never passed by the other, and stops both if they
//! come too near each other.

use super::obstacles::{self, Bounds, Obstacle, SKIN};
use crate::grid::Area;
use crate::sorting::Arrange;
use crate::world::body::BodyKey;
use crate::world::pose::Pose;
use crate::world::solid::Anchor;
use crate::world::terrain::Terrain;
use crate::world::{Body, BodyId, Target, World};

/// What is left over the head of one who stops a solid, in units. It is more than heights are rounded by.
const SPARE: f64 = 1e-4;

/// A body or a sleeper, and the room that it takes up.
pub type Occupant = (Target, Body);

/// An occupant as it was before the solid went.
struct Rider {
    occupant: Occupant,
    /// For each of its [`surroundings`], whether that is over it. There is no answer for what it is partly in.
    is_over: Vec<Option<bool>>,
    /// The bodies that are wholly over it or under it, each with whether it is over.
    pile: Vec<(BodyKey, bool)>,
    /// The height of what it would stand on, and of what its head would meet.
    room: [f64; 2],
}

/// The bottoms and the tops of the solids and things in a body's column, in an order that no height bears on,
/// and then of the doors and panes, which come and go.
fn surroundings(world: &World, (own, body): &Occupant) -> [Vec<[f64; 2]>; 2] {
    let (bounds, area) = (Bounds::of_body(body), Area::around([body.x, body.y], body.radius));
    let mut found = [Vec::new(), Vec::new()];
    let mut add = |other: Obstacle, is_leaf: bool| {
        if !other.is_beside(&bounds) && other.target != *own {
            let Bounds { min, max } = other.levelled(&bounds);
            found[usize::from(is_leaf)].push([min[2], max[2]]);
        }
    };
    for cell in area.cells() {
        obstacles::of_cell(&world.terrain, cell, Pose::Now, |other, leaf| add(other, leaf.is_some()));
    }
    for (key, thing) in world.things.obstacles(area) {
        add(Obstacle::of_thing(key, thing, &world.terrain), false);
    }
    found
}

impl Rider {
    /// Those of the `others` that are over it are no ceiling, since it takes them along.
    fn new(world: &World, occupant @ (own, body): Occupant, others: &[Occupant]) -> Self {
        let (surroundings, bounds, mut pile) =
            (surroundings(world, &occupant), Bounds::of_body(&body), Vec::new());
        let is_over = surroundings[0].iter().map(|&heights| Self::side(&body, heights)).collect();
        world.bodies.each_within(bounds.footprint(), |key, other| {
            let (its, target) = (Bounds::of_body(other), Target::Body(BodyId(key)));
            let is_in_column = its.overlaps_on(&bounds, 0) && its.overlaps_on(&bounds, 1) && target != own;
            if is_in_column && !its.overlaps_on(&bounds, 2) && matches!(own, Target::Body(_)) {
                let is_over = other.z > body.z;
                pile.extend((!is_over || others.iter().all(|it| it.0 != target)).then_some((key, is_over)));
            }
        });
        let rider = Self { occupant, is_over, pile, room: [0.0; 2] };
        Self { room: rider.room_among(world, &surroundings), ..rider }
    }

    fn side(body: &Body, [bottom, top]: [f64; 2]) -> Option<bool> {
        if top <= body.z + 2.0 * SKIN { Some(false) } else { (bottom > body.z).then_some(true) }
    }

    fn room_among(&self, world: &World, [solids, leaves]: &[Vec<[f64; 2]>; 2]) -> [f64; 2] {
        let leaves = leaves.iter().map(|&leaf| (leaf, Self::side(&self.occupant.1, leaf)));
        let pile = self.pile.iter().map(|&(key, is_over)| {
            let Body { z, height, .. } = world.bodies.all[key];
            ([z, z + height], Some(is_over))
        });
        let all = solids.iter().copied().zip(self.is_over.iter().copied()).chain(leaves).chain(pile);
        all.fold([f64::NEG_INFINITY, f64::INFINITY], |[floor, ceiling], ([bottom, top], is_over)| {
            match is_over {
                Some(true) => [floor, ceiling.min(bottom)],
                Some(false) => [floor.max(top), ceiling],
                None => [floor, ceiling],
            }
        })
    }

    /// The share of the way to another room at which it would still fit, unless it fits in that.
    fn limit(&self, [floor, ceiling]: [f64; 2]) -> Option<f64> {
        let (before, after) = (self.room[1] - self.room[0], ceiling - floor);
        // A map may stand a sleeper under a ceiling that is too low for it.
        let needed = self.occupant.1.height.min(before);
        let share = || (before - needed - SPARE * floor.abs().max(16.0) / 16.0) / (before - after);
        (after < needed - SKIN).then(|| Some(share()).filter(|&share| share > 0.0).unwrap_or(0.0))
    }

    fn settle(&self, world: &mut World, [floor, ceiling]: [f64; 2]) {
        let (Target::Body(BodyId(key)), was) = self.occupant else { return };
        let stands = was.on_ground && was.velocity[2] <= 0.0 && was.z - self.room[0] < SPARE;
        world.bodies.all[key].z = match () {
            () if [floor, ceiling] == self.room => was.z,
            () if stands && floor.is_finite() => floor,
            () => was.z.min(ceiling - was.height).max(floor),
        };
    }
}

/// Has a solid go as far as some occupants let it, takes them along, and gives those who have stopped it.
///
/// `go` puts the solid a share of the way through its step. It is first called with 1.
pub fn shift(
    world: &mut World,
    occupants: &[Occupant],
    mut go: impl FnMut(&mut Terrain, f64),
) -> Vec<Target> {
    let mut riders: Vec<_> =
        occupants.iter().map(|&occupant| Rider::new(world, occupant, occupants)).collect();
    // Each is put in its place before any that stands on it.
    riders.arrange_by(|one, other| one.occupant.1.z.total_cmp(&other.occupant.1.z));
    let (mut share, mut in_the_way) = (1.0, Vec::new());
    loop {
        go(&mut world.terrain, share);
        let mut limits = Vec::new();
        for rider in &riders {
            let room = rider.room_among(world, &surroundings(world, &rider.occupant));
            limits.extend(rider.limit(room).map(|limit| (rider.occupant.0, limit)));
            rider.settle(world, room);
        }
        if limits.is_empty() || share == 0.0 {
            return in_the_way;
        }
        if in_the_way.is_empty() {
            share = limits.iter().fold(1.0, |least: f64, &(_, limit)| least.min(limit));
            in_the_way = limits.into_iter().map(|(target, _)| target).collect();
        } else {
            share = 0.0;
        }
    }
}

/// Takes a lift or a door from one travel to another, and says whether it has. It goes all the way or not at all.
pub fn shift_mover(world: &mut World, id: Anchor, [from, to]: [f32; 2]) -> bool {
    let go = |terrain: &mut Terrain, share: f64| {
        terrain.movers.entry(id).and_modify(|mover| mover.travel = if share < 1.0 { from } else { to });
        terrain.place_lift(id);
    };
    go(&mut world.terrain, 0.0);
    shift(world, &bodies_near(world, world.terrain.area_of(id)), go).is_empty()
}

/// The bodies that are over an area, or that a solid thing there may reach.
fn bodies_near(world: &World, area: Area) -> Vec<Occupant> {
    let loads = world.things.obstacles(area).map(|(_, it)| Area::around([it.x, it.y], it.radius));
    let mut found = Vec::new();
    world.bodies.each_within(loads.fold(area, Area::with).footprint(), |key, body| {
        found.push((Target::Body(BodyId(key)), *body));
    });
    found
}
