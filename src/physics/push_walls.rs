//! Secret walls that slide away, one cell after another.

use super::obstacles::{Bounds, any_body_in};
use crate::grid::{Area, Footprint, Side};
use crate::map::Cell;
use crate::world::World;
use crate::world::mover::{Motion, Mover, Slide};

/// Units a second.
const SPEED: f64 = 1.0;
/// How many cells a push wall slides, if nothing stops it.
const CELLS: u32 = 2;

/// Sets the wall at (x, y) sliding away from its `pushed` side, if the next cell is free.
/// `onward` continues a slide: what the wall stands on, and how many more cells it has to go.
pub fn start(world: &mut World, x: i32, y: i32, pushed: Side, onward: Option<(Cell, f32, u32)>) -> bool {
    let [dx, dy] = pushed.outward();
    let next = (x - dx, y - dy);
    let (Some(wall), Some(free)) = (world.cell(x, y), world.cell(next.0, next.1)) else { return false };
    let (wall_top, free_top) = (top_of(world, x, y), top_of(world, next.0, next.1));
    let cell_bounds = Bounds::of_cell(next.0, next.1);
    // Under a higher roof the wall grows to meet it, or the roof would have a hole.
    let top = f64::from(wall_top.max(free_top));
    let growth = Bounds::prism(Footprint::of_cell(x, y), wall_top.into(), top);
    let mut things = world.things.within(Area::cell(next.0, next.1));
    let is_blocked = free.wall.is_some()
        || !free.is_plain()
        || free.floor_height as f32 >= wall_top
        || world.terrain.movers.contains_key(&(x, y))
        || any_body_in(world, growth)
        || things
            .any(|(_, thing)| thing.solid && Bounds::of_thing(thing, &world.terrain).overlaps(&cell_bounds));
    drop(things);
    if is_blocked {
        return false;
    }
    let (left, left_top, further) = onward.unwrap_or_else(|| (free.clone(), free_top, CELLS - 1));
    let leaving = Slide { pushed, arriving: false, under: left, under_top: left_top, further };
    let arriving = Slide { pushed, arriving: true, under: free.clone(), under_top: free_top, further };
    let moved = Cell { top: Some(top), ..wall.clone() };
    // Both cells are lit as floor while the wall passes over them.
    world.replace_cell(x, y, Some(leaving.under.clone()));
    world.terrain.set(x, y, Some(moved.clone()));
    world.terrain.set(next.0, next.1, Some(moved));
    for (at, slide) in [((x, y), leaving), (next, arriving)] {
        world.terrain.movers.insert(at, Mover::new(Motion::Slide(Box::new(slide))));
    }
    world.terrain.place_push_walls();
    true
}

/// The highest solid point of a cell.
fn top_of(world: &World, x: i32, y: i32) -> f32 {
    world.cell(x, y).map_or(0.0, |cell| world.terrain.cells.top(x, y, cell) as f32)
}

/// Moves a push wall on into (x, y), unless a body is in its way.
pub fn tick(world: &mut World, x: i32, y: i32, pushed: Side) {
    let [dx, dy] = pushed.outward();
    let (from, mover) = ((x + dx, y + dy), &world.terrain.movers[&(x, y)]);
    let top = top_of(world, x, y).into();
    let is_waiting = any_body_in(world, Bounds::prism(Footprint::of_cell(x, y), f64::NEG_INFINITY, top));
    let (previous, travel) = (mover.travel, if is_waiting { mover.travel } else { mover.next_travel(SPEED) });
    if previous < 1.0 {
        for at in [from, (x, y)] {
            world
                .terrain
                .movers
                .entry(at)
                .and_modify(|mover| (mover.previous, mover.travel) = (previous, travel));
        }
        return;
    }
    let mut finish = |at| match world.terrain.movers.remove(&at)?.motion {
        Motion::Slide(slide) => Some(*slide),
        _ => None,
    };
    let (left, arrived) = (finish(from), finish((x, y)));
    if let Some(left) = left {
        world.replace_cell(from.0, from.1, Some(left.under));
    }
    let onward =
        arrived.and_then(|slide| Some((slide.under, slide.under_top, slide.further.checked_sub(1)?)));
    if !onward.is_some_and(|onward| start(world, x, y, pushed, Some(onward))) {
        let settled = world.cell(x, y).map(|wall| Cell { push: false, ..wall.clone() });
        world.replace_cell(x, y, settled);
    }
}
