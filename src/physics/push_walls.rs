//! Secret walls that slide away, one cell after another.

use super::obstacles::{Bounds, Obstacle, any_body_in};
use crate::grid::{self, Area, Compass, Footprint};
use crate::map::Cell;
use crate::math::add;
use crate::world::mover::{Motion, Mover, Slide};
use crate::world::pose::Pose;
use crate::world::solid::{Address, Anchor};
use crate::world::terrain::Terrain;
use crate::world::{Event, MoverId, World};

/// Units a second.
const SPEED: f64 = 1.0;
/// How many cells a push wall slides, if nothing stops it.
const CELLS: u32 = 2;

/// What comes of pushing a wall.
#[derive(PartialEq)]
enum Push {
    Slides,
    /// Something that may go is in its way.
    Waits,
    Stops,
}

/// Sets a wall sliding away from its `pushed` side, if the next cell is free.
pub fn start(world: &mut World, here: Address, pushed: Compass) -> bool {
    !world.terrain.movers.contains_key(&Anchor::Cell(here)) && push(world, here, pushed, None) == Push::Slides
}

/// `onward` continues a slide: what the wall stands on, and how many more cells it has to go.
fn push(world: &mut World, here: Address, pushed: Compass, onward: Option<(Cell, f64, u32)>) -> Push {
    let (terrain, next) = (&world.terrain, here.beside(pushed, -1));
    let (Some(wall), Some(free)) = (terrain.blueprint.cell(here), terrain.blueprint.cell(next)) else {
        return Push::Stops;
    };
    let (wall_top, free_top) = (top_of(terrain, here), top_of(terrain, next));
    // Under a higher roof the wall grows to meet it, or the roof would have a hole.
    let top = f64::from(wall_top.max(free_top));
    let plot = terrain.plot(next.cell, Pose::Rest);
    let is_free = |cell: &Cell| {
        cell.wall.is_none()
            && cell.is_plain()
            && !(terrain.moves_in(here.cell) || terrain.moves_in(next.cell))
            && !cell.has_slopes()
            && cell.has_floor
            && (cell.floor_height as f32) < wall_top
    };
    let room = prism(
        terrain,
        next,
        f64::NEG_INFINITY,
        if world.edition().push_walls_reach_the_sky(terrain.blueprint.coverage.is_empty()) {
            f64::INFINITY
        } else {
            top
        },
    );
    let is_blocked =
        !plot.pieces.iter().all(|piece| {
            terrain[piece.stack].sector(next.storey).is_some_and(|sector| is_free(&sector.keys))
        }) || plot.leaves.iter().any(|leaf| leaf.storey == next.storey);
    let is_occupied = any_body_in(world, prism(terrain, here, wall_top.into(), top))
        || (world.things.obstacles(Area::cell(next.cell.0, next.cell.1)))
            .any(|(key, thing)| Obstacle::of_thing(key, thing, terrain).overlaps(&room));
    let middle = terrain.spot(add(grid::corner(next.cell), [0.5; 2]), Pose::Rest).stack;
    let Some(shaped) = middle.sector(next.storey).map(|sector| &sector.keys).filter(|_| !is_blocked) else {
        return Push::Stops;
    };
    if is_occupied {
        return Push::Waits;
    }
    let is_first = onward.is_none();
    let (left, left_top, further) = onward.unwrap_or_else(|| (shaped.clone(), free_top.into(), CELLS - 1));
    let leaving = Slide { pushed, arriving: false, under: left, under_top: left_top, further };
    let arriving = Slide { pushed, arriving: true, under: free.clone(), under_top: free_top.into(), further };
    let moved = Cell { top: Some(top), ..wall.clone() };
    if is_first {
        // Shapes go on leaving alone the cell that a push wall has left, and the one that it stops in.
        world.terrain.blueprint.bare.insert(here);
    }
    // Both cells are lit as floor while the wall passes over them.
    world.replace_cell(here, Some(leaving.under.clone()));
    for (at, slide) in [(here, leaving), (next, arriving)] {
        world.terrain.set(at, Some(moved.clone()));
        world.terrain.movers.insert(Anchor::Cell(at), Mover::new(Motion::Slide(Box::new(slide))));
    }
    world.terrain.place_movers();
    Push::Slides
}

/// Over a cell, between two heights from its storey's base. On a storey, it starts no lower than that.
fn prism(terrain: &Terrain, Address { cell: (x, y), storey }: Address, bottom: f64, top: f64) -> Bounds {
    let base = terrain.blueprint.base(storey);
    let bottom = base.map_or(bottom, |base| base + bottom.max(0.0));
    Bounds::prism(Footprint::of_cell(x, y), bottom, base.unwrap_or(0.0) + top)
}

/// The highest solid point of a storey's cell, from its base.
fn top_of(terrain: &Terrain, address: Address) -> f32 {
    let pieces = terrain.plot(address.cell, Pose::Rest).pieces.iter();
    let tops = pieces.filter_map(|piece| Some(terrain[piece.stack].sector(address.storey)?.top));
    tops.reduce(f64::max).unwrap_or(0.0) as f32
}

/// Moves a push wall on into a cell, unless a body is in its way.
pub fn tick(world: &mut World, here: Address, pushed: Compass) {
    let (from, mover) = (here.beside(pushed, 1), &world.terrain.movers[&Anchor::Cell(here)]);
    let is_waiting = any_body_in(
        world,
        prism(&world.terrain, here, f64::NEG_INFINITY, top_of(&world.terrain, here).into()),
    );
    let (previous, travel) = (mover.travel, if is_waiting { mover.travel } else { mover.next_travel(SPEED) });
    if travel != previous {
        world.events.push(Event::Moved {
            mover: MoverId(Anchor::Cell(from)),
            from: previous.into(),
            to: travel.into(),
        });
    }
    if previous < 1.0 {
        for at in [from, here].map(Anchor::Cell) {
            world
                .terrain
                .movers
                .entry(at)
                .and_modify(|mover| (mover.previous, mover.travel) = (previous, travel));
        }
        return;
    }
    let mut finish = |at| match world.terrain.movers.remove(&Anchor::Cell(at))?.motion {
        Motion::Slide(slide) => Some(*slide),
        _ => None,
    };
    let (left, arrived) = (finish(from), finish(here));
    if let Some(left) = left {
        world.replace_cell(from, Some(left.under));
    }
    go_on(world, here, arrived, false);
}

/// Tries a wall that has been waiting again.
pub fn resume(world: &mut World, here: Address) {
    if let Some(Mover { motion: Motion::Stalled(slide), .. }) =
        world.terrain.movers.remove(&Anchor::Cell(here))
    {
        go_on(world, here, Some(*slide), true);
    }
}

/// Sends a wall that has `arrived` in a cell into the next, or leaves it to wait or for good.
fn go_on(world: &mut World, here: Address, arrived: Option<Slide>, is_at_rest: bool) {
    let onward = |slide: &Slide| {
        Some((slide.pushed, (slide.under.clone(), slide.under_top, slide.further.checked_sub(1)?)))
    };
    let outcome = arrived
        .as_ref()
        .and_then(onward)
        .map_or(Push::Stops, |(side, onward)| push(world, here, side, Some(onward)));
    let stalled = arrived.filter(|_| outcome == Push::Waits && world.edition().push_walls_wait());
    if outcome != Push::Slides && !(is_at_rest && stalled.is_some()) {
        let settled =
            world.terrain.blueprint.cell(here).map(|wall| Cell { push: stalled.is_some(), ..wall.clone() });
        world.terrain.blueprint.bare.insert(here);
        world.replace_cell(here, settled);
    }
    let waiting = stalled.map(|slide| (Anchor::Cell(here), Mover::new(Motion::Stalled(Box::new(slide)))));
    world.terrain.movers.extend(waiting);
}
