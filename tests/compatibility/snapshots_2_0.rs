//! Version 2.0 stored the two levels of `v2.0/game` in play: the hall while its block sank, and the hill with its slopes.

use skycaster::{Probe, World};

use crate::frozen_2_0;

/// The world as it was stored, and as it is after being stored again.
fn restored(name: &str) -> [World; 2] {
    let world = World::from_bytes(&std::fs::read(frozen_2_0(name)).unwrap()).unwrap();
    [World::from_bytes(&world.to_bytes()).unwrap(), world]
}

/// The height of the floor, a quarter of the way into a cell of the row that the player walks along.
fn floor(world: &World, column: i32) -> f32 {
    let from = [f64::from(column) + 0.25, 1.5, 1.25];
    world.cast_ray(from, [0.0, 0.0, -1.0], 4.0, Probe::Shot).unwrap().point[2] as f32
}

fn bodies(world: &World) -> Vec<[f64; 3]> {
    world.bodies().map(|(_, body)| [body.x, body.y, body.z]).collect()
}

#[test]
fn a_floor_that_was_sinking_goes_on_to_the_bottom() {
    for mut world in restored("hall.snapshot") {
        assert_eq!(
            (world.time(), world.shapes().len(), world.things().count()),
            (2.199_999_999_999_997, 3, 1)
        );
        assert_eq!((floor(&world, 5), bodies(&world)), (0.775, vec![[4.798_792_360_243_985, 1.5, 0.0]]));
        (0..300).for_each(|_| world.tick());
        assert_eq!((floor(&world, 5), bodies(&world)), (0.0, vec![[4.944_096_031_881_702, 1.5, 0.0]]));
    }
}

#[test]
fn slopes_keep_their_heights() {
    for world in restored("hill.snapshot") {
        assert_eq!([1, 2, 3, 4, 8].map(|column| floor(&world, column)), [0.0, 0.125, 0.5, 0.53125, 0.59375]);
        assert_eq!(bodies(&world), [[1.5, 1.5, 0.0], [7.5, 1.5, 0.5]]);
    }
}
