//! Sliding, steps, falls and ceilings.

use skycaster::{Body, Cell, Map, Texture, Thing, World};

use crate::common::scenes::*;
use crate::{assert_near, stand, wait, walk};

fn step(height: f64) -> Cell {
    floor(|cell| cell.floor_height = height)
}

/// Where a body ends that walks east for five seconds from the first cell of one row.
fn walk_east(row: &str, legend: &[(char, Cell)]) -> [f64; 3] {
    let mut world = world_of(&[row], legend);
    let body = stand(&mut world, [0.5, 0.5, 0.0]);
    walk(&mut world, body, [3.0, 0.0], 5.0)
}

/// The highest that a body's feet get in a jump.
fn jump_height(world: &mut World) -> f64 {
    let body = stand(world, [0.5, 0.5, 0.0]);
    world.body_mut(body).unwrap().jump();
    let heights: Vec<_> = (0..60).map(|_| wait(world, body, World::TICK)[2]).collect();
    assert!(heights[59].abs() < 1e-9 && world.body(body).unwrap().on_ground());
    heights.into_iter().fold(0.0, f64::max)
}

#[test]
fn a_body_slides_along_a_wall_at_full_speed_and_stops_in_the_corner() {
    let mut world = world_of(&ROOM, &[]);
    let body = stand(&mut world, [1.5, 1.5, 0.0]);
    assert_near(walk(&mut world, body, [2.0, -3.0], 1.0), [3.5, 1.2, 0.0]);
    assert_near(walk(&mut world, body, [2.0, -3.0], 2.0), [5.8, 1.2, 0.0]);
    assert_near(walk(&mut world, body, [1.0, 2.0], 1.0), [5.8, 3.2, 0.0]);
}

#[test]
fn a_body_climbs_a_step_but_not_a_ledge() {
    assert_near(walk_east(".ab", &[('a', step(Body::STEP)), ('b', step(2.0 * Body::STEP))]), [2.8, 0.5, 0.7]);
    assert_near(walk_east(".a", &[('a', step(Body::STEP + 0.01))]), [0.8, 0.5, 0.0]);
}

#[test]
fn the_highest_step_is_climbed_at_any_altitude() {
    for base in [3.1, 100.0, 1000.3, -7000.7] {
        let mut world = world_of(&["ab"], &[('a', step(base)), ('b', step(base + Body::STEP))]);
        let body = stand(&mut world, [0.5, 0.5, base]);
        assert!(walk(&mut world, body, [3.0, 0.0], 1.0)[0] > 1.5, "{base}");
    }
}

#[test]
fn a_step_needs_headroom() {
    let under = |ceiling| {
        let mut cell = roofed(ceiling, 2.0);
        cell.floor_height = 0.25;
        walk_east("ra", &[('a', cell)])
    };
    assert_near(under(0.96), [1.8, 0.5, 0.25]);
    assert_near(under(0.94), [0.8, 0.5, 0.0]);
    assert_near(walk_east("ab", &[('a', roofed(0.8, 2.0)), ('b', step(0.25))]), [0.8, 0.5, 0.0]);
}

#[test]
fn a_walker_keeps_to_stairs_going_down_and_falls_off_a_cliff() {
    let mut world = world_of(&[".abc"], &[('a', step(-0.25)), ('b', step(-0.5)), ('c', step(-5.0))]);
    let body = stand(&mut world, [0.5, 0.5, 0.0]);
    while walk(&mut world, body, [3.0, 0.0], World::TICK)[0] < 3.19 {
        assert!(world.body(body).unwrap().on_ground());
    }
    assert!((-1.5..-0.6).contains(&walk(&mut world, body, [3.0, 0.0], 0.25)[2]));
    assert!(!world.body(body).unwrap().on_ground());
    assert_near(wait(&mut world, body, 1.0), [3.8, 0.5, -5.0]);
}

#[test]
fn a_jump_is_half_a_unit_high_unless_a_ceiling_stops_it() {
    assert!((0.5..0.55).contains(&jump_height(&mut world_of(&["."], &[]))));
    assert!((jump_height(&mut world_of(&["r"], &[])) - 0.3).abs() < 1e-9);
}

#[test]
fn a_body_cannot_jump_from_the_air() {
    let mut world = world_of(&["."], &[]);
    let body = stand(&mut world, [0.5, 0.5, 3.0]);
    world.body_mut(body).unwrap().jump();
    assert!(wait(&mut world, body, 0.1)[2] < 3.0);
}

#[test]
fn a_bridge_is_crossed_and_passed_under() {
    let mut world = world_of(&[".#.", ".b.", ".#."], &[('b', roofed(0.8, 1.0))]);
    let (over, under) = (stand(&mut world, [1.5, 0.5, 1.0]), stand(&mut world, [0.5, 1.5, 0.0]));
    assert_near(walk(&mut world, over, [0.0, 1.0], 1.0), [1.5, 1.5, 1.0]);
    assert_near(walk(&mut world, under, [2.0, 0.0], 1.0), [2.5, 1.5, 0.0]);
    assert_near(walk(&mut world, over, [0.0, 1.0], 1.0), [1.5, 2.5, 1.0]);
    let supports = [0.0, 0.7, 9.0, -1.0].map(|z| world.rest_height(1.5, 1.5, z));
    assert_eq!(supports, [Some(0.0), Some(1.0), Some(1.0), None]);
}

#[test]
fn the_thinnest_solids_stop_the_fastest_and_smallest_body() {
    let pane = floor(|cell| cell.pane = Some(Texture::from_color(DOOR)));
    let mut world = world_of(&["r#.", ".p.", ".#."], &[('p', pane)]);
    let (faller, runner) = (stand(&mut world, [0.5, 0.5, 500.0]), stand(&mut world, [0.3, 1.5, 0.0]));
    for id in [faller, runner] {
        let body = world.body_mut(id).unwrap();
        (body.radius, body.height) = (0.01, 0.001);
    }
    assert_near(walk(&mut world, runner, [60.0, 0.0], 1.0), [1.49, 1.5, 0.0]);
    assert_near(wait(&mut world, faller, 15.0), [0.5, 0.5, 1.0]);
}

#[test]
fn no_body_leaks_between_walls_that_meet_at_a_corner() {
    for (radius, speed) in [(0.2, 3.0), (0.01, 0.7), (0.01, 60.0)] {
        for [east, south] in [[1.0, 1.0], [1.0, -1.0], [-1.0, 1.0], [-1.0, -1.0]] {
            let mut world = world_of(&[".#.", "#.#", ".#."], &[]);
            let body = stand(&mut world, [1.5, 1.5, 0.0]);
            world.body_mut(body).unwrap().radius = radius;
            let corner = [1.5 + east * (0.5 - radius), 1.5 + south * (0.5 - radius), 0.0];
            assert_near(walk(&mut world, body, [east * speed, south * speed], 2.0), corner);
        }
    }
}

#[test]
fn void_and_the_edge_stop_a_body_at_any_height() {
    assert_near(walk_east(".. .", &[]), [1.8, 0.5, 0.0]);
    let mut world = world_of(&[".."], &[]);
    let body = stand(&mut world, [0.5, 0.5, 50.0]);
    assert_eq!(walk(&mut world, body, [9.0, -9.0], 1.0).map(|at| (at * 10.0).round())[..2], [18.0, 2.0]);
}

#[test]
fn solid_things_and_other_bodies_block_the_way() {
    let mut world = world_of(&["......"], &[]);
    let mut post = Thing::new(Texture::from_color(SPRITE), 1.5, 0.5);
    world.add_thing(post.clone()).unwrap();
    (post.x, post.solid) = (3.5, true);
    let (post, body) = (world.add_thing(post).unwrap(), stand(&mut world, [0.5, 0.5, 0.0]));
    stand(&mut world, [4.5, 0.5, 0.0]);
    assert_near(walk(&mut world, body, [3.0, 0.0], 2.0), [3.05, 0.5, 0.0]);
    world.remove_thing(post);
    assert_near(walk(&mut world, body, [3.0, 0.0], 2.0), [4.1, 0.5, 0.0]);
}

#[test]
fn a_body_placed_in_a_solid_goes_to_the_nearest_room() {
    for (placed, freed) in [
        ([1.05, 1.05, 0.0], [1.2, 1.2, 0.0]),
        ([3.5, 3.5, -2.0], [3.5, 3.5, 0.0]),
        ([0.5, 0.5, 0.0], [1.2, 1.2, 0.0]),
        ([-70.0, 3.5, 0.0], [1.2, 3.5, 0.0]),
    ] {
        let mut world = world_of(&ROOM, &[]);
        let body = stand(&mut world, placed);
        assert_near(wait(&mut world, body, 0.1), freed);
    }
}

#[test]
fn the_player_can_leave_the_start_and_come_back() {
    for (text, name) in [("#####\n#P..#\n#####", "a.txt"), ("11111\n1E001\n11111", "a.cub")] {
        let mut world = World::new(&Map::parse(text, name).unwrap()).unwrap();
        let camera = world.start_camera();
        let body = stand(&mut world, [camera.x, camera.y, 0.0]);
        assert_near(walk(&mut world, body, [2.0, 0.0], 1.0), [3.5, 1.5, 0.0]);
        assert_near(walk(&mut world, body, [-2.0, 0.0], 1.0), [1.5, 1.5, 0.0]);
    }
}

#[test]
fn a_start_inside_a_wall_is_refused_in_those_words() {
    let error = Map::parse("[map]\nstart = { x = 0.5, y = 0.5 }\ngrid = '10'", "a.toml").unwrap_err();
    assert!(error.problems()[0].message().contains("inside a wall"), "{error}");
}
