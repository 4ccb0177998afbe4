//! Faults that raycasters are prone to. Unless a test says otherwise, the eye is in the middle of
//! a walled 7×7 room facing east, and the frame is 320×200 with a field of view of 90°.

use skycaster::{Cell, Texture, Thing, UseOutcome, World};

use crate::common::pictures::{Picture, Size, gap, plain, renderer, shaded};
use crate::common::scenes::*;

const SIZE: Size = (320, 200);
const MIDDLE: [f64; 3] = [3.5, 3.5, 0.5];

fn wall_height(picture: &Picture, column: usize) -> usize {
    picture.column(column).filter(|&pixel| pixel == WALL).count()
}

/// Fails unless a wall one unit high is `depth` away, in a frame with a column that looks dead ahead.
#[track_caller]
fn assert_wall_ahead(world: &World, at: [f64; 3], heading: f64, depth: f64) {
    let found = wall_height(&plain(world, &eye(at, heading), (1001, 600)), 500) as f64;
    assert!((found - 500.5 / depth).abs() <= 1.0, "{found} rows from {at:?} at heading {heading}");
}

/// Each texel's red is its column, and its green its row.
fn graph_paper(side: usize, blue: u32) -> Texture {
    let texels = Picture::from_fn((side, side), |(i, j)| 0xff00_0000 | (i << 16 | j << 8) as u32 | blue);
    Texture::from_pixels(side as u32, side as u32, &texels.pixels).unwrap()
}

#[test]
fn walls_do_not_curve() {
    let world = world_of(&ROOM, &[]);
    let facing = plain(&world, &eye(MIDDLE, 90.0), SIZE);
    assert!((0..320).all(|i| wall_height(&facing, i) == 64));
    let beside = plain(&world, &eye([1.5, 2.0, 0.5], 90.0), SIZE);
    for i in 0..120 {
        assert!((wall_height(&beside, i) as f64 - (159.5 - i as f64)).abs() <= 1.0, "column {i}");
    }
}

#[test]
fn the_floor_stays_in_place() {
    let world = world_of(&ROOM, &[('.', floor(|cell| cell.floor = graph_paper(256, 0)))]);
    // The point (5.475, 3.506).
    assert_eq!(plain(&world, &eye(MIDDLE, 90.0), SIZE)[(160, 140)], 121 << 16 | 129 << 8);
}

#[test]
fn no_pixel_is_left_undrawn() {
    let world = world_of(&["#####", "#.r.#", "#rD #", "## ##"], &[]);
    for size in [(1, 1), (1, 50), (50, 1), (2, 2), (15, 17), (17, 15), (33, 31), (319, 201), SIZE] {
        for heading in [0.0, 45.0, 90.0, 137.0] {
            let picture = shaded(&world, &eye([1.5, 1.5, 0.5], heading), size);
            assert_eq!(picture.count(u32::MAX), 0);
        }
    }
}

#[test]
fn the_axes_are_not_mixed_up() {
    assert_wall_ahead(&world_of(&["#########", "#.......#", "#########"], &[]), [1.5, 1.5, 0.5], 90.0, 6.5);
    let mut transposed = ["#.#"; 9];
    (transposed[0], transposed[8]) = ("###", "###");
    assert_wall_ahead(&world_of(&transposed, &[]), [1.5, 1.5, 0.5], 180.0, 6.5);
}

#[test]
fn rays_along_an_axis_find_their_wall() {
    let world = world_of(&ROOM, &[]);
    for (heading, from_corner) in [(0.0, 2.0), (90.0, 3.0), (180.0, 3.0), (270.0, 2.0)] {
        assert_wall_ahead(&world, MIDDLE, heading, 2.5);
        assert_wall_ahead(&world, [3.0, 3.0, 0.5], heading, from_corner);
    }
}

#[test]
fn a_ray_along_an_axis_misses_what_is_behind_the_eye() {
    let world = world_of(&["#####", "#.D.#", "#####"], &[]);
    assert_wall_ahead(&world, [2.25, 1.5, 0.5], 270.0, 1.25);
    assert_wall_ahead(&world, [2.75, 1.5, 0.5], 90.0, 1.25);
}

#[test]
fn a_roof_hides_the_floor_beneath_it() {
    let mut camera = eye([2.5, 4.5, 3.0], 0.0);
    (camera.pitch, camera.fov) = (-70.0, 30.0);
    assert_eq!(plain(&world_of(&["rrrrr"; 5], &[]), &camera, SIZE).count(CEILING), 320 * 200);
}

#[test]
fn a_very_near_wall_fills_the_screen() {
    for x in [5.999, 6.0 - 1e-9, 6.0_f64.next_down()] {
        assert_eq!(
            plain(&world_of(&ROOM, &[]), &eye([x, 3.5, 0.5], 90.0), SIZE).count(WALL),
            320 * 200,
            "{x}"
        );
    }
}

#[test]
fn no_ray_leaks_between_walls_that_meet_at_a_corner() {
    let hidden = Cell::wall(Texture::from_color(SPRITE));
    let world = world_of(&["h#.#h", "#...#", ".....", "#...#", "h#.#h"], &[('h', hidden)]);
    for heading in [45.0, 135.0, 225.0, 315.0] {
        for at in [[2.5, 2.5, 0.5], [2.0, 2.0, 0.5], [3.0, 2.0, 0.5], [3.7, 3.7, 0.5]] {
            assert_eq!(plain(&world, &eye(at, heading), (321, 200)).count(SPRITE), 0, "{at:?} {heading}");
        }
    }
}

#[test]
fn each_side_has_its_own_texture_and_reads_left_to_right() {
    let mut block = wall();
    block.wall = Some([0, 1, 2, 3].map(|side| graph_paper(8, side)));
    let world = world_of(&["###", "#.#", "###"], &[('#', block)]);
    for (heading, side) in [(0.0, 2), (90.0, 3), (180.0, 0), (270.0, 1)] {
        let expected = Picture::from_fn((8, 8), |(i, j)| (i << 16 | j << 8 | side) as u32);
        plain(&world, &eye([1.5, 1.5, 0.5], heading), (8, 8)).assert_is(&expected, "sides");
    }
}

#[test]
fn a_distant_checker_is_an_even_grey() {
    let texels = Picture::from_fn((64, 64), |(i, j)| if (i + j) % 2 == 0 { 0xff00_0000 } else { u32::MAX });
    let checker = floor(|cell| cell.floor = Texture::from_pixels(64, 64, &texels.pixels).unwrap());
    let world = world_of(&[".".repeat(64).as_str(); 64], &[('.', checker)]);
    let camera = eye([3.5, 32.5, 0.5], 90.0);
    let is_grey =
        |picture: Picture| (103..125).all(|j| picture.row(j).iter().all(|&pixel| gap(pixel, 0x80_8080) <= 1));
    assert!(is_grey(Picture::drawn(&renderer(|settings| settings.fullbright = true), &world, &camera, SIZE)));
    assert!(!is_grey(plain(&world, &camera, SIZE)));
}

#[test]
fn a_shut_door_hides_a_sprite() {
    let (mut world, camera) = (world_of(&["######", "#.D..#", "######"], &[]), eye([1.5, 1.5, 0.5], 90.0));
    for x in [2.51, 3.5] {
        world.add_thing(Thing::new(Texture::from_color(SPRITE), x, 1.5)).unwrap();
    }
    assert_eq!(plain(&world, &camera, SIZE).count(SPRITE), 0);
    assert_eq!(world.use_ahead(&camera, &[]), UseOutcome::Door);
    run(&mut world, 60);
    let open = plain(&world, &camera, SIZE);
    assert!(open.count(SPRITE) > 20_000 && open.count(DOOR) == 0);
}

#[test]
fn sprites_at_one_depth_keep_one_order() {
    let mut world = world_of(&ROOM, &[]);
    for color in [SPRITE, DOOR] {
        world.add_thing(Thing::new(Texture::from_color(color), 5.0, 3.0)).unwrap();
    }
    let picture = plain(&world, &eye([3.0, 3.0, 0.5], 90.0), SIZE);
    assert_eq!((picture.count(SPRITE), picture.count(DOOR)), (80 * 80, 0));
}
