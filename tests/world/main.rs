//! A world in motion: bodies, doors, lifts, rays and edits.

mod arguments;
#[path = "../common/mod.rs"]
mod common;
mod control;
mod editing;
mod lighting;
mod movers;
mod random_walk;
mod rays;
mod shapes;
mod snapshots;
mod walking;

use skycaster::{Body, BodyId, World};

/// A body of the player's size that has come to rest at or below a point.
fn stand(world: &mut World, [x, y, z]: [f64; 3]) -> BodyId {
    let id = world.add_body(Body::new(x, y, z)).unwrap();
    world.tick();
    id
}

/// Walks for a time at a velocity east and south, stops, and tells where the body is.
fn walk(world: &mut World, id: BodyId, [east, south]: [f64; 2], seconds: f64) -> [f64; 3] {
    world.body_mut(id).unwrap().velocity[..2].copy_from_slice(&[east, south]);
    for _ in 0..(seconds / World::TICK).round() as u32 {
        world.tick();
        assert!(world.fits(world.body(id).unwrap()), "{:?} is in a solid", world.body(id));
    }
    let body = world.body_mut(id).unwrap();
    body.velocity[..2].fill(0.0);
    [body.x, body.y, body.z]
}

fn wait(world: &mut World, id: BodyId, seconds: f64) -> [f64; 3] {
    walk(world, id, [0.0; 2], seconds)
}

#[track_caller]
fn assert_near(found: [f64; 3], expected: [f64; 3]) {
    assert!((0..3).all(|axis| (found[axis] - expected[axis]).abs() < 1e-5), "{found:?} is not {expected:?}");
}
