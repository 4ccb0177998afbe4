//! Floors, ceilings and tops on their way.

use super::shifting::{self, Occupant};
use super::tenants::Sleeper;
use crate::grid::Area;
use crate::sorting::Arrange;
use crate::world::piston::{Drive, Site};
use crate::world::pose::Pose;
use crate::world::terrain::Terrain;
use crate::world::{BodyId, Target, World, things};

/// One who is in the way of a move, with the health a second that that takes.
pub type Crush = (Target, u32);

/// One end of a piston, in one tick.
#[derive(Clone, Copy)]
struct Stroke {
    gang: u64,
    piston: usize,
    /// The heights that its ends are to have, if they are in this gang.
    wanted: [Option<f64>; 2],
    before: [f32; 2],
    after: [f32; 2],
}

pub fn tick(world: &mut World, sleepers: &[Sleeper]) -> Vec<Crush> {
    let (mut strokes, mut crushes) = (strokes(&mut world.terrain), Vec::new());
    world.terrain.machinery.stalled.clear();
    if strokes.is_empty() {
        return crushes;
    }
    let occupants = occupants(world, sleepers);
    let mut later = &occupants[..];
    for gang in strokes.chunk_by_mut(|one, other| one.gang == other.gang) {
        let own;
        (own, later) =
            later.split_at(later.iter().take_while(|(number, ..)| *number <= gang[0].gang).count());
        // An earlier gang may have carried them.
        let own: Vec<_> = own.iter().map(|&(_, _, occupant)| as_now(world, occupant)).collect();
        let in_the_way = shifting::shift(world, &own, |terrain, share| go(terrain, gang, share));
        let mut crush = 0;
        for stroke in &*gang {
            crush = crush.max(follow(&mut world.terrain, stroke, in_the_way.is_empty()));
            world.terrain.machinery.stalled.extend((!in_the_way.is_empty()).then_some(stroke.piston));
        }
        crushes.extend(in_the_way.into_iter().map(|target| (target, crush)).filter(|_| crush > 0));
    }
    world.terrain.place_lifts();
    carry_things(world);
    crushes
}

/// Starts a tick, and gives what each drive wants of it, in the order of the gangs.
fn strokes(terrain: &mut Terrain) -> Vec<Stroke> {
    let mut strokes = Vec::<Stroke>::new();
    for (number, piston) in terrain.machinery.pistons.iter_mut().enumerate() {
        piston.earlier = piston.heights;
        for end in 0..2 {
            let Some(Drive { at, goal, speed, gang, .. }) = piston.drives[end] else { continue };
            let at = if at as f32 == piston.heights[end] { at } else { piston.heights[end].into() };
            let step = speed * World::TICK;
            let wanted = if (goal - at).abs() <= step + 1e-9 { goal } else { at + step.copysign(goal - at) };
            if strokes.last().is_none_or(|last| (last.gang, last.piston) != (gang, number)) {
                strokes.push(Stroke {
                    gang,
                    piston: number,
                    wanted: [None; 2],
                    before: [0.0; 2],
                    after: [0.0; 2],
                });
            }
            strokes.last_mut().into_iter().for_each(|stroke| stroke.wanted[end] = Some(wanted));
        }
    }
    strokes.arrange_by_key(|stroke| stroke.gang);
    strokes
}

/// Each gang with each body or sleeper that it may meet, in the order of the gangs.
fn occupants(world: &World, sleepers: &[Sleeper]) -> Vec<(u64, usize, Occupant)> {
    let (terrain, mut found) = (&world.terrain, Vec::new());
    let bodies = world.bodies.all.iter().map(|(key, body)| (Target::Body(BodyId(key)), *body));
    let sleepers = sleepers.iter().map(|&(thing, body)| (Target::Thing(thing), body));
    for (place, occupant @ (_, body)) in bodies.chain(sleepers).enumerate() {
        let area = Area::around([body.x, body.y], body.radius);
        let pieces = area.cells().filter(|&cell| terrain.moves_in(cell));
        let stacks = pieces.flat_map(|cell| &terrain.plot(cell, Pose::Rest).pieces).map(|piece| piece.stack);
        // A solid thing that rides may hang over it, or be under it.
        let loads = world.things.obstacles(area).map(|(_, it)| terrain.stack_at([it.x, it.y], Pose::Rest));
        for piston in stacks.chain(loads).flat_map(|stack| terrain.pistons_in(stack)) {
            let drives = terrain.machinery.pistons[piston].drives.into_iter().flatten();
            found.extend(drives.map(|drive| (drive.gang, place, occupant)));
        }
    }
    found.sort_unstable_by_key(|&(gang, place, _)| (gang, place));
    found.dedup_by_key(|&mut (gang, place, _)| (gang, place));
    found
}

fn as_now(world: &World, (target, mut body): Occupant) -> Occupant {
    match target {
        Target::Body(BodyId(key)) => body = world.bodies.all[key],
        Target::Thing(id) => {
            let feet = world.thing(id).map_or(body.z, |thing| things::base(thing, &world.terrain, Pose::Now));
            let has_own_height = world.thing(id).is_some_and(|thing| thing.z.is_some());
            body.z = if has_own_height { world.terrain.carried([body.x, body.y, feet]) } else { feet };
        }
        _ => {}
    }
    (target, body)
}

/// Takes a gang a share of the way through its tick. The whole way comes first.
fn go(terrain: &mut Terrain, gang: &mut [Stroke], share: f64) {
    if share < 1.0 {
        for &mut Stroke { piston, before, after, .. } in gang {
            let between =
                |end: usize| before[end] + ((f64::from(after[end]) - f64::from(before[end])) * share) as f32;
            terrain.machinery.pistons[piston].heights =
                [0, 1].map(|end| if after[end] == before[end] { before[end] } else { between(end) });
            terrain.place_piston(piston);
        }
        return;
    }
    gang.iter_mut().for_each(|stroke| stroke.before = terrain.machinery.pistons[stroke.piston].heights);
    // A floor and the ceiling that it touches may be going the same way, and the one behind needs a second turn.
    for _ in 0..gang.len().min(2) {
        for stroke in &mut *gang {
            terrain.push_piston(stroke.piston, stroke.wanted.map(|wanted| wanted.map(|z| z as f32)));
            stroke.after = terrain.machinery.pistons[stroke.piston].heights;
        }
    }
}

/// Ends the drives that have arrived or can go no further, and gives the most that any of them crushes.
fn follow(terrain: &mut Terrain, stroke: &Stroke, is_free: bool) -> u32 {
    let mut crush = 0;
    for end in 0..2 {
        let piston = &terrain.machinery.pistons[stroke.piston];
        let (Some(wanted), Some(drive)) = (stroke.wanted[end], piston.drives[end]) else { continue };
        let (height, is_short) = (piston.heights[end], piston.heights[end] != wanted as f32);
        let is_up = wanted as f32 > height;
        let is_over = match is_short {
            true => is_free && !gives_way(terrain, stroke.piston, end, is_up),
            false => wanted == drive.goal,
        };
        let at = if is_short { height.into() } else { wanted };
        terrain.machinery.pistons[stroke.piston].drives[end] = (!is_over).then_some(Drive { at, ..drive });
        crush = crush.max(drive.crush);
    }
    crush
}

/// Whether the face that is next in the way of an end is itself going that way.
fn gives_way(terrain: &Terrain, piston: usize, end: usize, is_up: bool) -> bool {
    terrain.machinery.housings[piston].sites.iter().any(|&Site { stack, solid, .. }| {
        let (solid, end) = match (is_up, end) {
            (true, _) => (solid + 1, 0),
            (false, 1) => (solid, 0),
            (false, _) => (solid.wrapping_sub(1), 1),
        };
        let other = terrain[stack].solids.get(solid).and_then(|solid| solid.piston);
        other.is_some_and(|other| terrain.machinery.pistons[other as usize].is_going(end, is_up))
    })
}

/// A thing with no height of its own follows the lowest floor by itself.
fn carry_things(world: &mut World) {
    let World { things, terrain, .. } = world;
    let carried = things.all.iter().filter_map(|(key, thing)| {
        let z = thing.z.filter(|_| terrain.moves_in(crate::grid::cell_at([thing.x, thing.y])))?;
        let feet = [thing.x, thing.y, terrain.carried([thing.x, thing.y, z])];
        (feet[2] != z && !things.riders.contains_key(&key)).then_some((key, feet))
    });
    carried.collect::<Vec<_>>().into_iter().for_each(|(key, feet)| things.place(key, feet, terrain));
}

#[cfg(feature = "game")]
impl World {
    /// Starts the floors, ceilings and tops of a name towards their aims, and gives the pistons that have a way to go.
    pub(crate) fn start_move(
        &mut self,
        name: &str,
        route: crate::map::moves::Route,
        (speed, crush): (f64, u32),
    ) -> Vec<usize> {
        let terrain = &mut self.terrain;
        let parts = (0..3)
            .filter_map(|plane| Some((terrain.parts(name, plane, route.is_together), route.aims[plane]?)));
        let parts = parts.flat_map(|(parts, aim)| parts.into_iter().map(move |part| (part, aim)));
        let parts: Vec<_> = parts.map(|(part, aim)| (terrain.goals(&part, aim), part)).collect();
        let (mut gangs, mut started) = (std::collections::BTreeMap::new(), Vec::new());
        for (goals, part) in &parts {
            let next = terrain.machinery.gangs + gangs.len() as u64;
            let gang = *gangs.entry(part.shape).or_insert(next);
            for (&(number, end), &goal) in part.ends.iter().zip(goals) {
                let piston = &mut terrain.machinery.pistons[number];
                let (at, has_a_way) = (piston.heights[end].into(), goal as f32 != piston.heights[end]);
                if !route.allows(goal - at) {
                    continue;
                }
                piston.drives[end] = has_a_way.then_some(Drive { at, goal, speed, crush, gang });
                piston.began[end] = piston.heights[end];
                started.extend(has_a_way.then_some(number));
            }
        }
        terrain.machinery.gangs += gangs.len() as u64;
        parts
            .iter()
            .filter(|(_, part)| part.is_rigid)
            .for_each(|(_, part)| stop_together(terrain, &part.ends));
        for area in terrain.stir(started.iter().copied()) {
            self.things.refile(area, &self.terrain);
        }
        started
    }

    pub(crate) fn stop_moves(&mut self, name: &str) {
        for number in self.terrain.machinery.named(name).to_vec() {
            let piston = &mut self.terrain.machinery.pistons[number];
            for end in 0..2 {
                let is_own = piston.label.names.iter().any(|((own, _), ends)| own == name && ends[end]);
                piston.drives[end].take_if(|_| is_own);
            }
        }
    }

    /// Whether a floor, a ceiling, a top, a door, a lift or a push wall of a name is on its way.
    pub(crate) fn is_moving(&self, name: &str) -> bool {
        use crate::world::mover::{Motion, Mover};
        let machinery = &self.terrain.machinery;
        let is_under_way = |mover: &Mover| match mover.motion {
            Motion::Slide(_) | Motion::Stalled(_) => true,
            _ => mover.travel != f32::from(mover.goal.unwrap_or(mover.outbound)),
        };
        let mut movers = self.terrain.movers.iter().filter(|(_, mover)| is_under_way(mover));
        machinery
            .named(name)
            .iter()
            .any(|&number| machinery.pistons[number].drives.iter().any(Option::is_some))
            || movers.any(|(&id, _)| self.mover(crate::MoverId(id)).is_some_and(|mover| mover.name == name))
    }

    /// Whether any move is under way.
    pub(crate) fn has_moves(&self) -> bool {
        self.terrain.machinery.pistons.iter().any(|piston| piston.drives.iter().any(Option::is_some))
    }
}

/// Shortens the drives of some ends that shift equally, to the least room that any of them has.
#[cfg(feature = "game")]
fn stop_together(terrain: &mut Terrain, ends: &[(usize, usize)]) {
    let room = |&(number, end): &(usize, usize)| {
        let Drive { at, goal, .. } = terrain.machinery.pistons[number].drives[end]?;
        let limit = f64::from(terrain.room_of(number, end)[usize::from(goal > at)]);
        (!gives_way(terrain, number, end, goal > at)).then_some((limit - at).abs())
    };
    let least = ends.iter().filter_map(room).fold(f64::INFINITY, f64::min);
    for &(number, end) in ends {
        if let Some(Drive { at, goal, .. }) = &mut terrain.machinery.pistons[number].drives[end] {
            *goal = goal.clamp(*at - least, *at + least);
        }
    }
}
